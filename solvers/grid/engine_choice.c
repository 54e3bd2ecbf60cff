/* The one place where an engine is chosen. docs/grids.md has the choices as a table. */
#include "grid/engine_choice.h"

#include <math.h>

#include "grid/astar.h"
#include "grid/bucket_dijkstra.h"
#include "grid/jump_points.h"
#include "grid/landmark_astar.h"
#include "grid/prepared_map.h"

/* Sets the search's goals to those that are open, and that the map does not know to be cut off.
 * SEARCH_FOUND if the start is one of them. */
static search_end keep_possible_goals(path_search *s, pz_cells all, pz_pos *kept) {
    const components *connected = usable_components(s->map, s->terrain);
    s->goals = (pz_cells){kept, 0};
    for (size_t i = 0; i < all.count; i++) {
        pz_pos goal = all.items[i];
        if (!pz_spend_in_loop(s->arena->budget, i)) {
            return SEARCH_STOPPED;
        }
        if (same_cell(goal, s->start)) {
            return SEARCH_FOUND;
        }
        if (cost_at(s->terrain, goal) > 0 &&
            (!connected || are_connected(connected, &s->terrain->grid, s->start, goal))) {
            kept[s->goals.count++] = goal;
        }
    }
    return SEARCH_EXHAUSTED;
}

/* The engines that search cells, with the landmarks if the map has them. */
static search_end search_cells(path_search *s) {
    const terrain *t = s->terrain;
    if (s->goals.count == 1 && is_uniform(t)) {
        return pz_grid_jump_points(s);
    }
    if (s->goals.count == 1 && has_small_costs(t)) {
        const landmarks *table = usable_landmarks(s->map, t, s->start);
        return table && table->narrow ? pz_grid_landmark_astar(s, table)
                                      : pz_grid_bucket_dijkstra(s);
    }
    return pz_grid_astar(s);
}

/* A hierarchy answers in about this many steps, times the square root of the grid's side. */
enum { STEPS_WITH_TABLES = 600 };

static search_end search_fastest(path_search *s) {
    const pz_grid *grid = &s->terrain->grid;
    int64_t before = pz_work_done(s->arena->budget);
    search_end end = search_cells(s);
    int64_t avoidable = pz_work_done(s->arena->budget) - before -
                        (int64_t)(STEPS_WITH_TABLES * sqrt(sqrt((double)grid_cells(grid))));
    if (s->map && !s->lists_explored && avoidable > 0) {
        s->avoidable_steps += avoidable;
    }
    return end;
}

search_end pz_search_leg(path_search *search, pz_cells goals, pz_grid_algorithm algorithm) {
    pz_pos only_goal;
    pz_pos *kept = goals.count == 1 ? &only_goal : PZ_NEW(search->arena, pz_pos, goals.count);
    search->cost = 0;
    search->give_up_at = INT64_MAX;
    search_end end = kept ? keep_possible_goals(search, goals, kept) : SEARCH_STOPPED;
    if (end == SEARCH_EXHAUSTED && search->goals.count > 0) {
        end = algorithm == PZ_GRID_ASTAR ? pz_grid_astar(search) : search_fastest(search);
    }
    search->goals = (pz_cells){0};
    return end;
}
