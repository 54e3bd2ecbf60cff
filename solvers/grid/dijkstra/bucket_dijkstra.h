/* Dijkstra's search on a bucket queue, for terrain where has_small_costs holds: costs are whole
 * numbers up to about 250, and there are no diagonal steps. engine_choice.c uses it to find
 * paths, and sweep.c to find the costs of many cells. */
#ifndef PZ_GRID_BUCKET_DIJKSTRA_H
#define PZ_GRID_BUCKET_DIJKSTRA_H

#include "grid/dijkstra/sweep_options.h"

/* Whether the terrain has small costs, no turn cost, and only links of modest whole costs. */
bool pz_has_small_moves(const terrain *t);

/* Finds a path; pz_has_small_moves must hold. With several goals, links or one-way cells it can't
 * list the explored cells. */
search_end pz_grid_bucket_dijkstra(path_search *search);

/* The fewest steps from a search's start to a goal, if there were no walls. */
static inline double distance_to_nearest_goal(const path_search *s) {
    double nearest = least_distance(s->terrain, s->start, s->goals.items[0]);
    for (size_t i = 1; i < s->goals.count; i++) {
        nearest = min_double(nearest, least_distance(s->terrain, s->start, s->goals.items[i]));
    }
    return nearest;
}

/* Visits the cells that can be reached from an open cell by plain steps, cheapest first. `distance`
 * is about how many rows and columns away the sweep is expected to end. False if the budget stops
 * it. */
bool pz_bucket_sweep(pz_arena *arena, const terrain *t, pz_pos from, int distance,
                     cell_visitor_fn *visit, void *context);

#endif
