/* Proves a corral dead by a small search with only the boxes that fence it.
 *
 * Taking a box away never makes a position harder. So after each push the search keeps just the
 * boxes round what is still fenced off, and the position is dead if no pushes get rid of them all
 * or put them on goals. Keeps both optima. For the forward way only. */
#ifndef PZ_SOKOBAN_CORRAL_DEADLOCK_H
#define PZ_SOKOBAN_CORRAL_DEADLOCK_H

#include "core/heap.h"
#include "sokoban/position.h"

/* Start from {.arena, .way}. It remembers its verdicts. */
typedef struct {
    pz_arena *arena;
    const search_direction *search_dir;
    pz_state_table subproblems;
    pz_heap open;
    PZ_ARRAY(uint32_t) visited;
} corral_detector;

/* Looks at the corrals beside the box that has moved. `p` needs its region. When the budget stops
 * it, nothing is proven. */
bool pz_has_corral_deadlock(corral_detector *s, const position *p, int moved);

#endif
