/* The solutions that a pack stores with a level: replaying them, and choosing the best.
 * sokoban_puzzle.c reads them with every level, and pack_writer.c compares a new one with them. */
#ifndef PUZZLES_SOKOBAN_STORED_SOLUTIONS_H
#define PUZZLES_SOKOBAN_STORED_SOLUTIONS_H

#include "api/call.h"
#include "puzzled/sokoban.h"

typedef struct {
    bool is_solved;
    size_t move_count, push_count; /* as far as its moves are legal */
    const char *moves;             /* set only in the best, and only if it solves the level */
} stored_solution;

typedef struct {
    const stored_solution *items;
    size_t count;
    /* The best under the objective, or the first if none solves the level; NULL if there is none.
     */
    const stored_solution *best;
} stored_solutions;

/* Replays each solution that is stored with the call's board, and adds a warning for each that does
 * not solve the level. Returns false if the budget stops it. */
bool read_stored_solutions(call *c, const pz_sokoban_level *level, pz_objective objective,
                           stored_solutions *stored);

/* Whether one of them solves the level with no more moves and no more pushes than these. */
bool stores_as_good(const stored_solutions *stored, size_t moves, size_t pushes);

/* Whether the best beats the result in the objective's count, or ties and beats it in the other. */
bool stores_better(const stored_solutions *stored, pz_objective objective, const pz_result *result);

/* Writes the best as the JSON member "stored", if there is one. */
void write_stored_solution(buffer *out, const stored_solutions *stored);

#endif
