/* The one place where an engine is chosen. docs/grids.md has the choices as a table. */
#include "grid/engines/engine_choice.h"

#include <math.h>

#include "grid/dijkstra/bucket_dijkstra.h"
#include "grid/dijkstra/general_search.h"
#include "grid/dijkstra/ordered_path.h"
#include "grid/dijkstra/sweep.h"
#include "grid/dijkstra/turning_dijkstra.h"
#include "grid/engines/path_engines.h"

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

static search_end search_by_dijkstra(path_search *s) {
    return pz_has_small_moves(s->terrain) ? pz_grid_bucket_dijkstra(s) : pz_ordered_path(s);
}

typedef search_end path_engine(path_search *s);

/* Gives an engine so many steps of work. If it gives up, the second takes over, with no limit. */
static search_end try_first(path_search *s, int64_t steps, path_engine *first,
                            path_engine *second) {
    s->give_up_at = pz_work_done(s->arena->budget) + steps;
    search_end end = first(s);
    bool gave_up = s->gave_up;
    s->gave_up = false;
    s->give_up_at = INT64_MAX;
    return gave_up ? second(s) : end;
}

/* A* goes straight to the goal where the ground is open and cheap, or where landmarks help.
 * Elsewhere Dijkstra's search is quicker, since it takes several times less work for each cell. A
 * search that is itself being tried has no work to spare for both. */
static search_end search_any_costs(path_search *s) {
    enum { STEPS_PER_CELL_OF_DISTANCE = 32, STEPS_FOR_NEAR_GOALS = 20000, STEPS_PER_GOAL = 16 };
    if (s->lists_explored) {
        return pz_grid_astar(s);
    }
    if (s->give_up_at < INT64_MAX) {
        return search_by_dijkstra(s);
    }
    int64_t steps = STEPS_FOR_NEAR_GOALS + STEPS_PER_GOAL * (int64_t)s->goals.count +
                    STEPS_PER_CELL_OF_DISTANCE * (int64_t)distance_to_nearest_goal(s);
    return try_first(s, steps, pz_grid_astar_while_ahead, search_by_dijkstra);
}

/* The general search needs no copy of the grid, and its A* goes straight over open ground. It gets
 * about the work of those two. */
static search_end search_small_turns(path_search *s) {
    enum { CELLS_COPIED_PER_STEP = 8, STEPS_PER_CELL_OF_DISTANCE = 32 };
    int64_t steps = (int64_t)grid_cells(&s->terrain->grid) / CELLS_COPIED_PER_STEP +
                    STEPS_PER_CELL_OF_DISTANCE * (int64_t)distance_to_nearest_goal(s);
    return try_first(s, steps, pz_general_path, pz_turning_path);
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
    return search_any_costs(s);
}

static search_end search_cells_within(path_search *s, int64_t steps) {
    s->give_up_at = pz_work_done(s->arena->budget) + steps;
    return search_cells(s);
}

/* Sets the portals that the terrain needs, and returns whether the hierarchy can be used. Those for
 * a query's own changes take three searches each, and are made only if that beats a plain search.
 */
static bool find_portals(path_search *s, int64_t plain_steps) {
    const map_hierarchy *h = s->map->hierarchy;
    if (!s->terrain->lowers_a_cost || s->portals) {
        return true;
    }
    int64_t portal_steps = 3 * h->search_steps + 2 * extension_steps(&h->graph);
    size_t count = pz_count_portals(s->terrain);
    if (!s->terrain->lowers_again && s->map->portals) {
        s->portals = s->map->portals;
    } else if (count <= MOST_PORTALS && (int64_t)count * portal_steps < plain_steps / 3) {
        s->portals = pz_find_portals(s->query_arena, h, s->terrain);
    }
    return s->portals != NULL;
}

/* A prepared map must not be much slower than none. A near goal is found sooner among the cells, so
 * that is tried first, for twice as long as the hierarchy would take: if it fails, the two together
 * take at most half as long again as it would have. Likewise, the hierarchy and a detour together
 * get a third of the work that a plain search is expected to take. */
static search_end search_with_hierarchy(path_search *s) {
    const map_hierarchy *h = s->map->hierarchy;
    int64_t hierarchy_steps = h->search_steps * (7 + (int64_t)s->goals.count) / 4;
    int64_t plain_steps = expected_sweep_steps(s->terrain, distance_to_nearest_goal(s));
    bool is_near = plain_steps < 2 * hierarchy_steps && (!h->has_subgoals || s->goals.count > 1);
    if (is_near) {
        search_end end = search_cells_within(s, 2 * hierarchy_steps);
        if (!s->gave_up) {
            return end;
        }
    }
    int64_t detour_steps = plain_steps / 3 - hierarchy_steps;
    s->gave_up = !find_portals(s, h->has_subgoals ? 0 : plain_steps);
    return s->gave_up ? SEARCH_STOPPED : pz_search_hierarchy(s, h, s->portals, detour_steps);
}

/* Even with the best tables, a query takes about this many steps times the square root of the
 * grid's side. Only work beyond that counts as avoidable. */
enum { STEPS_WITH_TABLES = 400 };

static search_end search_fastest(path_search *s) {
    if (!s->map || s->lists_explored) {
        return search_cells(s);
    }
    int64_t before = pz_work_done(s->arena->budget);
    if (s->map->hierarchy) {
        search_end end = search_with_hierarchy(s);
        if (!s->gave_up) {
            return end;
        }
        s->gave_up = false;
        s->give_up_at = INT64_MAX;
    }
    search_end end = search_cells(s);
    double unavoidable = STEPS_WITH_TABLES * sqrt(sqrt((double)grid_cells(&s->terrain->grid)));
    int64_t avoidable = pz_work_done(s->arena->budget) - before - (int64_t)unavoidable;
    s->avoidable_steps += avoidable > 0 ? avoidable : 0;
    return end;
}

static search_end search_by(path_search *s, pz_grid_algorithm algorithm) {
    const terrain *t = s->terrain;
    if (pz_has_small_turns(t) && algorithm == PZ_GRID_AUTO && !s->lists_explored) {
        return search_small_turns(s);
    }
    if (t->turn_cost > 0 || (t->passages && (algorithm == PZ_GRID_ASTAR || s->lists_explored))) {
        return pz_general_path(s);
    }
    if (t->passages) {
        bool has_bound = t->passages->links.all.count == 0;
        return has_bound && !has_small_costs(t) ? search_any_costs(s) : search_by_dijkstra(s);
    }
    return algorithm == PZ_GRID_ASTAR ? pz_grid_astar(s) : search_fastest(s);
}

search_end pz_search_leg(path_search *search, pz_cells goals, pz_grid_algorithm algorithm) {
    pz_pos only_goal;
    pz_pos *kept = goals.count == 1 ? &only_goal : PZ_NEW(search->arena, pz_pos, goals.count);
    search->cost = 0;
    search->give_up_at = INT64_MAX;
    search_end end = kept ? keep_possible_goals(search, goals, kept) : SEARCH_STOPPED;
    if (end == SEARCH_EXHAUSTED && search->goals.count > 0) {
        end = search_by(search, algorithm);
    }
    search->goals = (pz_cells){0};
    return end;
}
