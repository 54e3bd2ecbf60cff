/* Thins out the labels at which the two halves of a query enter the core of a subgoal graph, before
 * hierarchy_search.c looks up every pair of them. An open square can have dozens of corners in
 * sight, and most lie in the wrong direction. */
#ifndef PZ_GRID_LABEL_PRUNING_H
#define PZ_GRID_LABEL_PRUNING_H

#include "grid/prepared/hierarchy/map_hierarchy.h"

/* Drops core labels that lie on no cheapest path from `start` to `goal`. `halves` are the finished
 * searches from those two cells, by search_direction. */
void pz_prune_core_labels(const map_hierarchy *h, upward_search halves[2], pz_pos start,
                          pz_pos goal);

#endif
