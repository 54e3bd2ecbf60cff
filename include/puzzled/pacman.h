/* The Pac-Man puzzle: reading a map, solving it, and checking a solution. Pac-Man walks on a grid
 * and eats the bean by shooting his tongue at it; a solve finds the least time that this takes.
 *
 * Every cost here is in tenths of a second. A step takes 10, or 5 once he has stepped onto the
 * speed prop. The tongue takes 2 a cell, in a straight line that no obstacle crosses. */
#ifndef PUZZLED_PACMAN_H
#define PUZZLED_PACMAN_H

#include "puzzled/play.h"
#include "puzzled/text.h"

PZ_BEGIN_DECLS

#define PZ_PACMAN_MAX_CELLS 16777216

typedef struct pz_pacman_map pz_pacman_map;

/* Reads a map: `.` is ground, `X` an obstacle, `P` Pac-Man, `B` the bean and `S` the speed prop.
 * NULL on failure, with the errors in `report`. */
const pz_pacman_map *pz_pacman_read(pz_budget *budget, pz_text text, const pz_read_options *options,
                                    pz_report *report);

/* Reading in two steps, for a text with many maps: the first function finds them, and the second
 * reads one. The boards point into `text`. */
bool pz_pacman_find(pz_budget *budget, pz_text text, pz_collection *collection);
const pz_pacman_map *pz_pacman_read_board(pz_budget *budget, const pz_board_text *board,
                                          const pz_read_options *options, pz_report *report);

/* The character of a cell; `X` outside the map. */
char pz_pacman_cell(const pz_pacman_map *map, pz_pos cell);

/* The size of a map, and where its three pieces are. */
typedef struct {
    pz_pos size;               /* rows and columns */
    pz_pos pacman, bean, prop; /* PZ_NO_CELL where there is no prop */
} pz_pacman_layout;

/* The layout of a map that has been read. */
pz_pacman_layout pz_pacman_layout_of(const pz_pacman_map *map);

/* Finds the quickest solution. It is `lurd` for the steps, then one capital for the direction of
 * the tongue. */
pz_result pz_pacman_solve(pz_budget *budget, const pz_pacman_map *map);

pz_game pz_pacman_as_game(const pz_pacman_map *map);

/* Plays a solution under the rules. */
pz_replay pz_pacman_replay(pz_budget *budget, const pz_pacman_map *map, const char *solution);

PZ_END_DECLS

#endif
