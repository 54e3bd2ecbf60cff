/* Waypoints, by which best_first.c makes the forward and the backward search meet. Left alone, each
 * heads for the far end of the level, and the two pass each other.
 *
 * The *waypoint* of a direction is a position that one of its searches has reached, and recorded
 * with pz_meet. A search in the other direction can take that position's boxes as its targets, and
 * has a solution when it arrives. This is retargeting, after Politowski and Pohl (1984). */
#ifndef PZ_SOKOBAN_WAYPOINTS_H
#define PZ_SOKOBAN_WAYPOINTS_H

#include "sokoban/solve_context.h"

/* Makes the position with this key the waypoint of its direction. False if it was not recorded. */
bool pz_set_waypoint(solve_context *ctx, const search_direction *sd, const uint64_t *key);

/* A copy of a direction whose targets are the boxes of the other direction's waypoint, which must
 * exist. A search with it proves nothing about the level. NULL if there is no memory. */
const search_direction *pz_aim_at_waypoint(const solve_context *ctx, pz_arena *arena,
                                           const search_direction *sd);

typedef PZ_ARRAY(const position_record *) record_list;

/* Sets an empty list to the positions from a start to the direction's own waypoint, if it has one.
 * False if there is no memory. */
bool pz_path_to_waypoint(const solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         record_list *path);

#endif
