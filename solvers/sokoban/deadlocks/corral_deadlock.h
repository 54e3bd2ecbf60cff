/* Detects corral deadlocks for the forward engines, by a small search with only the boxes that
 * border a corral (floor that boxes close off from the player).
 *
 * Removing a box never makes a position harder. So after each push the search keeps only the
 * boxes around what is still closed off. If no pushes remove all the boxes or put them on goals,
 * the whole position is dead. This preserves both the fewest pushes and the fewest moves. */
#ifndef PZ_SOKOBAN_CORRAL_DEADLOCK_H
#define PZ_SOKOBAN_CORRAL_DEADLOCK_H

#include "core/heap.h"
#include "sokoban/board/position.h"
#include "sokoban/board/position_set.h"

/* Initialise `arena` and `search_dir`, and zero the rest. Verdicts are cached between calls. */
typedef struct {
    pz_arena *arena;
    const search_direction *search_dir;
    pz_state_table subproblems;
    pz_heap open;
    PZ_ARRAY(uint32_t) visited;
    position_writer shared; /* optional: dead subproblems, shared by all threads */
} corral_detector;

/* Whether a corral next to the box on `moved` is proven dead. `p` needs its region. False if the
 * budget stops the search. */
bool pz_has_corral_deadlock(corral_detector *s, const position *p, int moved);

#endif
