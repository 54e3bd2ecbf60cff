/* Breadth-first search for puzzles with so few frogs or colours that every row has a byte in a
 * table. solve.c solves small puzzles with it, and merged_colours.c builds its tables with it.
 *
 * pz_frogs_count_orders must be above 0 for the puzzle, and its longest jump at least 2. */
#ifndef PZ_FROGS_DENSE_H
#define PZ_FROGS_DENSE_H

#include "frogs/ranking.h"
#include "search/incumbent.h"

/* Searches until `best` is proven. The start must not be the goal. Returns false if the budget
 * stops it. */
bool pz_frogs_dense_solve(const frog_puzzle *puzzle, pz_incumbent *best);

/* The fewest jumps from every row to one goal. */
typedef struct {
    frog_ranking ranking;
    const uint8_t *jumps_plus_one; /* by the order's rank times the cups, plus the empty cup */
} frog_distances;

/* Fills a table in `arena` for the puzzle's goal. Returns false if the budget stops it. */
bool pz_frogs_dense_distances(pz_arena *arena, const frog_puzzle *puzzle,
                              frog_distances *distances);

#endif
