/* walk_distances_to, with a faster way for boards of up to 3 by 3 tiles, which most levels are. The
 * searches that count moves spend much of their time here. */
#ifndef PZ_SOKOBAN_FIND_WALKS_H
#define PZ_SOKOBAN_FIND_WALKS_H

#include "sokoban/board/walk_distances.h"

/* For a board of more than one tile. */
int pz_find_walks_across_tiles(const board *b, pz_budget *budget, const position *p,
                               const uint64_t *wanted, visit *visits);

static inline int find_walks(const board *b, pz_budget *budget, const position *p,
                             const uint64_t *wanted, visit *visits) {
    return b->tiles == 1 ? walk_one_tile(p, wanted[0], visits)
                         : pz_find_walks_across_tiles(b, budget, p, wanted, visits);
}

#endif
