/* Detects where a forward and a backward search meet, and joins their paths into a solution. The
 * searches record positions in one set, which outlives their restarts and is shared by all threads.
 */
#ifndef PZ_SOKOBAN_MEETING_H
#define PZ_SOKOBAN_MEETING_H

#include "sokoban/engines/trace.h"

typedef enum { FIRST_SIGHTING, SEEN_BEFORE, DIRECTIONS_MET } sighting;

/* Records a state. If the other direction has reached it too, it offers the solution. The state's
 * player must be normalised, and the table must suit pz_trace_pushes. */
sighting pz_record_state(solve_context *ctx, const search_direction *sd,
                         const pz_state_table *table, uint32_t id);

static inline bool pz_meet(solve_context *ctx, const search_direction *sd,
                           const pz_state_table *table, uint32_t id) {
    return pz_record_state(ctx, sd, table, id) == DIRECTIONS_MET;
}

#endif
