/* Checks a query, chooses an engine, and makes the result. */
#include <errno.h>
#include <math.h>

#include "grid/prepared_map.h"

/* The one place where the engine is chosen. */
static search_end run_engine(grid_search *s, pz_grid_algorithm algorithm) {
    const terrain *t = s->terrain;
    if (algorithm == PZ_GRID_ASTAR || s->goal_count != 1 || t->blocked.count > 0 ||
        same_cell(s->start, s->goals[0])) {
        return pz_grid_astar(s);
    }
    if (suits_jump_points(t)) {
        return pz_grid_jump_points(s);
    }
    if (s->map && s->map->landmarks.narrow) {
        return pz_grid_landmark_search(s);
    }
    /* Push-once copies the whole grid, which a map with tables must not cost. */
    return has_small_costs(t) && !(s->map && s->map->components) ? pz_grid_push_once(s)
                                                                 : pz_grid_astar(s);
}

/* Keeps the goals that are open, and that the map does not know to be shut off. */
static bool choose_goals(grid_search *s, pz_cells all, bool *any_open) {
    const pz_grid *grid = &s->terrain->grid;
    const uint32_t *components = s->map ? s->map->components : NULL;
    pz_pos *goals = PZ_NEW(s->arena, pz_pos, all.count);
    for (size_t i = 0; goals && i < all.count; i++) {
        if (!pz_spend_in_loop(s->arena->budget, i)) {
            return false;
        }
        bool is_open = cost_at(s->terrain, all.items[i]) > 0;
        *any_open = *any_open || is_open;
        goals[s->goal_count] = all.items[i];
        s->goal_count += is_open && (!components || components[grid_index(grid, s->start)] ==
                                                        components[grid_index(grid, all.items[i])]);
    }
    s->goals = goals;
    return goals != NULL;
}

/* An engine may sum the steps in another order than the replay, whose sum is the one given. */
static pz_result with_path(grid_search *s, const pz_grid_query *query, pz_result result) {
    PZ_REVERSE(&s->path)
    result.path = s->path.items;
    result.path_length = s->path.count;
    pz_replay replay =
        pz_replay_on(s->arena->budget, s->terrain, query, result.path, result.path_length);
    if (pz_was_stopped(replay)) {
        return pz_stopped(s->arena->budget);
    }
    double cost = fabs(replay.cost - s->cost) <= 1e-9 * s->cost ? replay.cost : s->cost;
    if (result.status == PZ_UNSOLVABLE) {
        result.partial_cost = cost;
        return replay.legal && replay.cost == cost ? result
                                                   : pz_checked_by_replay(result, (pz_replay){0});
    }
    result.cost = result.lower_bound = cost;
    return pz_checked_by_replay(result, replay);
}

static pz_result unreached(grid_search *s, const pz_grid_query *query, bool any_open) {
    pz_budget *budget = s->arena->budget;
    pz_cells goals = pz_goals_of(query);
    pz_result result =
        any_open
            ? pz_unsolvable(budget, "no_path", "Walls shut the start off from the goal.")
            : pz_with_reason_cells(budget,
                                   pz_unsolvable(budget, "goal_on_wall", "The goal is on a wall."),
                                   goals.items, goals.count);
    if (!query->allow_partial) {
        return result;
    }
    if (pz_grid_approach(s, goals.items, goals.count) == SEARCH_FOUND) {
        return with_path(s, query, result);
    }
    result.stopped_by = budget->stopped_by;
    return result;
}

static pz_result search_terrain(grid_search *s, const pz_grid_query *query) {
    pz_budget *budget = s->arena->budget;
    if (cost_at(s->terrain, s->start) == 0) {
        return pz_with_reason_cells(
            budget, pz_unsolvable(budget, "start_on_wall", "The start is on a wall."), &s->start,
            1);
    }
    bool any_open = false;
    if (!choose_goals(s, pz_goals_of(query), &any_open)) {
        return pz_stopped(budget);
    }
    search_end end = s->goal_count > 0 ? run_engine(s, query->algorithm) : SEARCH_EXHAUSTED;
    pz_result result = end == SEARCH_FOUND     ? with_path(s, query, pz_solved(budget, s->cost))
                       : end == SEARCH_STOPPED ? pz_stopped(budget)
                                               : unreached(s, query, any_open);
    result.explored = (pz_cells){s->explored.items, s->explored.count};
    return result;
}

static pz_result solve(pz_arena *arena, const pz_grid *grid, const pz_grid_map *map,
                       const pz_grid_query *query) {
    bool fits = map && query->diagonal == map->terrain.diagonal && query->agent_size <= 1 &&
                query->algorithm == PZ_GRID_AUTO;
    terrain t = map ? map->terrain : (terrain){.grid = *grid};
    if (!pz_begin_search(arena->budget) || (!map && !pz_survey(&t, arena->budget))) {
        return pz_stopped(arena->budget);
    }
    if (!is_valid_cost(t.greatest)) {
        return pz_invalid("cost_out_of_range", "A cost is not a number from 0 to 1e9.");
    }
    if (!pz_terrain_open(&t, arena, grid, query, !fits)) {
        return pz_stopped(arena->budget);
    }
    grid_search search = {.arena = arena,
                          .terrain = &t,
                          .map = fits ? map : NULL,
                          .start = query->start,
                          .lists_explored = query->include_explored};
    return search_terrain(&search, query);
}

static pz_result check_and_solve(pz_budget *budget, const pz_grid *grid, const pz_grid_map *map,
                                 const pz_grid_query *query) {
    const pz_cells lists[] = {
        {&query->start, 1}, pz_goals_of(query), {query->blocked, query->blocked_count}};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        pz_reason fault = pz_check_grid(grid, lists[i].items, lists[i].count);
        if (fault.code) {
            return pz_invalid(fault.code, fault.detail);
        }
    }
    pz_arena scratch = pz_arena_open(budget);
    pz_result result = solve(&scratch, grid, map, query);
    pz_arena_close(&scratch);
    return result;
}

pz_result pz_grid_solve(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query) {
    return check_and_solve(budget, grid, NULL, query);
}

pz_result pz_grid_map_solve(pz_budget *budget, const pz_grid_map *map, const pz_grid_query *query) {
    const pz_grid grid = map->terrain.grid;
    return check_and_solve(budget, &grid, map, query);
}

double pz_a_star_cost(const pz_grid *grid, pz_pos start, pz_pos goal) {
    static const int errors[] = {
        [PZ_UNKNOWN] = ENOMEM, [PZ_INVALID] = EINVAL, [PZ_FAILED_REPLAY] = EDOM};
    pz_result result = {.status = PZ_UNKNOWN, .cost = -1};
    pz_budget *budget = pz_budget_new();
    if (budget) {
        result = pz_grid_solve(budget, grid, &(pz_grid_query){.start = start, .goal = goal});
    }
    pz_budget_free(budget);
    errno = errors[result.status];
    return result.cost;
}
