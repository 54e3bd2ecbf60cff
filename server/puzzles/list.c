/* The list of the puzzles. It is the only place outside a puzzle's own folder that names one. */
#include "api/puzzle.h"

extern const puzzle_descriptor SOKOBAN, GRID, PACMAN, FROGS, TILES, PUZZLESCRIPT;

const puzzle_descriptor *const PUZZLES[] = {&SOKOBAN, &GRID,         &PACMAN, &FROGS,
                                            &TILES,   &PUZZLESCRIPT, NULL};

_Static_assert(sizeof PUZZLES / sizeof(const puzzle_descriptor *) <= MAX_PUZZLES + 1,
               "api_service has room for the state of MAX_PUZZLES puzzles");
