/* Waypoints, by which best_first.c makes the forward and the backward search meet. Left alone, each
 * heads for the far end of the level, and the two pass each other.
 *
 * A *waypoint* is the best position of an earlier search, recorded with pz_meet. A search in the
 * same direction can resume from it. A search in the other direction can take its boxes as targets,
 * and has a solution when it arrives. This is retargeting, after Politowski and Pohl (1984). */
#ifndef PZ_SOKOBAN_WAYPOINTS_H
#define PZ_SOKOBAN_WAYPOINTS_H

#include "core/random.h"
#include "sokoban/board/position.h"
#include "sokoban/board/position_set.h"

enum { MAX_WAYPOINTS = 256 };

typedef _Atomic(const position_record *) waypoint;

/* The newest waypoints of one direction, shared by all the threads of a solve. Zeroed, it is empty.
 */
typedef struct {
    waypoint ring[MAX_WAYPOINTS];
    atomic_uint added;
} waypoint_list;

/* Adds a waypoint. The search that has reached it stores better ones in the place returned. */
waypoint *pz_add_waypoint(waypoint_list *list, const position_record *record);

/* Where a search may resume, and the position of the other direction that it may aim at. Either is
 * NULL if its direction has no waypoint. */
typedef struct {
    const position_record *from, *to;
} leg;

/* Draws pairs of positions on the paths to waypoints, which may themselves be dead ends. Returns
 * the pair that seems the easiest to join. `lists` are the forward and the backward waypoints. */
leg pz_draw_leg(waypoint_list lists[2], const search_direction *sd, int pairs, pz_random *random);

/* A copy of a direction whose targets are the boxes of a record. A search with it proves nothing
 * about the level. NULL if there is no memory. */
const search_direction *pz_aim_at(pz_arena *arena, const search_direction *sd,
                                  const position_record *record);

typedef PZ_ARRAY(const position_record *) record_list;

/* Sets an empty list to the positions from a start to a record. False if there is no memory. */
bool pz_path_to(pz_arena *arena, const position_record *record, record_list *path);

#endif
