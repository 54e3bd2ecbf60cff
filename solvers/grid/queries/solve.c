/* pz_grid_solve and its variants. A query is split into legs, one to each `via` cell and one to the
 * goals. engine_choice.c searches each leg, and the whole path is then replayed under the rules. */
#include <errno.h>
#include <math.h>

#include "core/compensated_sum.h"
#include "grid/engines/engine_choice.h"
#include "grid/prepared/prepared_map.h"
#include "grid/queries/nearest_cells.h"
#include "grid/queries/query_setup.h"
#include "grid/queries/smoothing.h"
#include "grid/queries/via_plan.h"
#include "grid/rules.h"
#include "grid/terrain/octile_line.h"
#include "play/replay.h"

typedef struct {
    pz_budget *budget;
    const pz_grid_query *query;
    query_setup setup;
    via_plan plan;
    path_search search;
    size_t leg;   /* the first that the path lacks */
    double cost;  /* of the path so far */
    double *legs; /* NULL without `via` */
    cell_list waypoints;
} solver;

/* By this share, two sums of the same steps may differ through rounding alone. */
#define ROUNDING 1e-9

/* Sums a leg as the replay will, and notes how the mover faces at its end. That can be less than
 * the search's cost, which may include a turn on the last cell. */
static void measure_leg(path_search *search, pz_cells leg) {
    compensated_sum sum = {0};
    for (size_t i = 1; i < leg.count; i++) {
        move_outcome move =
            pz_judge_move(search->terrain, search->facing, leg.items[i - 1], leg.items[i]);
        search->facing = move.facing;
        add_to_sum(&sum, move.cost);
    }
    search->cost = min_double(value_of_sum(sum), search->cost * (1 + 2 * ROUNDING));
    pz_count_steps(search->arena->budget, 4 * leg.count);
}

/* Extends the path to the cheapest of `goals`, which may be walls. */
static search_end add_leg(solver *s, pz_cells goals) {
    path_search *search = &s->search;
    size_t first = search->path.count - 1;
    pz_arena scratch = pz_arena_open(s->budget);
    search->arena = &scratch;
    search->start = search->path.items[first];
    search_end end = pz_search_leg(search, goals, s->query->algorithm);
    if (end == SEARCH_FOUND) {
        pz_cells leg = {search->path.items + first, search->path.count - first};
        if (s->legs && (!has_exact_sums(search->terrain) || !has_plain_steps(search->terrain))) {
            measure_leg(search, leg);
        }
        s->cost += search->cost;
        if (s->query->smooth && !pz_smooth_leg(&scratch, search->terrain, leg, &s->waypoints)) {
            end = SEARCH_STOPPED;
        }
    }
    pz_arena_close(&scratch);
    search->arena = NULL;
    return end;
}

/* Extends the path through the rest of the plan's cells, and then to the cheapest of `goals`. */
static search_end add_legs(solver *s, pz_cells goals) {
    for (pz_cells via = s->plan.via; s->leg <= via.count; s->leg++) {
        bool is_via = s->leg < via.count;
        s->search.final_costs =
            is_via && s->plan.final_costs ? s->plan.final_costs[s->leg].by_side : NULL;
        search_end end = add_leg(s, is_via ? (pz_cells){&via.items[s->leg], 1} : goals);
        if (end != SEARCH_FOUND) {
            return end;
        }
        if (s->legs) {
            s->legs[s->leg] = s->search.cost;
        }
    }
    return SEARCH_FOUND;
}

/* Runs are replayed as they are, and then expanded if the query wants every cell. */
static pz_replay replay_path(solver *s) {
    cell_list *path = &s->search.path;
    pz_cells cells = {path->items, path->count};
    if (!s->search.has_runs) {
        return pz_replay_on(s->budget, &s->setup.terrain, s->query, cells);
    }
    pz_replay replay = pz_replay_runs(s->budget, &s->setup.terrain,
                                      &s->setup.map->hierarchy->subgoals.steps, s->query, cells);
    bool is_whole = !replay.legal || s->query->may_skip_cells || pz_expand_runs(s->budget, path, 0);
    return is_whole ? replay : (pz_replay){0};
}

/* Adds the path to a result, if its replay agrees. An engine may add up the steps in another order
 * than the replay, so their sums may differ by rounding; the result has the replay's. */
static pz_result with_checked_path(solver *s, pz_result result) {
    pz_replay replay = replay_path(s);
    result.path = s->search.path.items;
    result.path_length = s->search.path.count;
    s->cost = fabs(replay.cost - s->cost) <= ROUNDING * s->cost ? replay.cost : s->cost;
    if (result.status == PZ_SOLVED) {
        result.cost = s->cost;
        result.optimal = !s->plan.is_unproven || s->plan.lower_bound >= s->cost;
        result.lower_bound = result.optimal ? s->cost : s->plan.lower_bound;
        result.stopped_by = result.optimal ? PZ_NOT_STOPPED : s->budget->stopped_by;
    } else if (replay.legal && replay.cost == s->cost) {
        return result;
    }
    return pz_checked_by_replay(s->budget, result, replay);
}

static pz_result explain_failure(const solver *s, pz_cells goals, bool is_via) {
    bool any_open = false;
    for (size_t i = 0; !any_open && i < goals.count; i++) {
        any_open = cost_at(&s->setup.terrain, goals.items[i]) > 0;
    }
    pz_result result;
    if (any_open && s->setup.terrain.passages) {
        return pz_unsolvable(s->budget, "no_path",
                             is_via ? "Walls and one-way moves leave no path through the via cells."
                                    : "Walls and one-way moves leave no path to the goal.");
    }
    if (is_via && any_open) {
        result = pz_unsolvable(s->budget, "no_path", "Walls shut the start off from a via cell.");
    } else if (is_via) {
        result = pz_unsolvable(s->budget, "via_on_wall", "A via cell is on a wall.");
    } else if (any_open) {
        return pz_unsolvable(s->budget, "no_path", "Walls shut the start off from the goal.");
    } else {
        result = pz_unsolvable(s->budget, "goal_on_wall", "The goal is on a wall.");
    }
    return pz_with_reason_cells(s->budget, result, goals.items, goals.count);
}

/* Drops the legs that the path lacks, and extends it to the cheapest of `ends`. With a turn cost,
 * the best way to arrive at a `via` cell depends on where the path goes next, so it starts again.
 */
static bool end_path_early(solver *s, pz_cells ends) {
    s->plan.via.count = s->leg;
    s->search.lists_explored = s->search.may_give_runs = false;
    if (s->plan.final_costs && s->leg > 0) {
        s->leg = 0;
        s->cost = 0;
        s->search.facing = s->setup.terrain.facing;
        s->search.path.count = 1;
        s->waypoints.count = s->query->smooth ? 1 : 0;
        if (!pz_find_final_costs(&s->setup, &s->plan, ends)) {
            return false;
        }
    }
    return add_legs(s, ends) == SEARCH_FOUND;
}

/* The result when a leg has no path. With `allow_partial`, the path goes to the cell that is
 * nearest to that leg's end. */
static pz_result unreachable_result(solver *s) {
    bool is_via = s->leg < s->plan.via.count;
    pz_cells goals = is_via ? (pz_cells){&s->plan.via.items[s->leg], 1} : pz_goals_of(s->query);
    pz_result result = explain_failure(s, goals, is_via);
    if (!s->query->allow_partial) {
        return result;
    }
    cell_list nearest = {0};
    if (pz_find_nearest_cells(&s->setup.arena, &s->setup.terrain, s->search.start, goals,
                              &nearest) &&
        end_path_early(s, (pz_cells){nearest.items, nearest.count})) {
        return with_checked_path(s, result);
    }
    result.stopped_by = s->budget->stopped_by;
    return result;
}

/* Starts the path and the waypoints, and makes room for the legs. */
static bool begin_path(solver *s) {
    pz_arena *kept = &s->budget->kept;
    size_t via_count = s->query->via_count;
    /* Most paths then need no second allocation. */
    size_t likely_length = 2 * (size_t)manhattan(s->query->start, pz_goals_of(s->query).items[0]);
    likely_length /= s->query->may_skip_cells ? 8 : 1;
    if (!PZ_RESERVE(kept, &s->search.path, likely_length < 1024 ? likely_length + 32 : 1024)) {
        return false;
    }
    s->search.path.items[s->search.path.count++] = s->query->start;
    if (via_count > 0 && !(s->legs = PZ_NEW(kept, double, via_count + 1))) {
        return false;
    }
    return !s->query->smooth || PZ_APPEND(kept, &s->waypoints, s->query->start);
}

static pz_result search_legs(solver *s) {
    if (cost_at(&s->setup.terrain, s->query->start) == 0) {
        pz_result result = pz_unsolvable(s->budget, "start_on_wall", "The start is on a wall.");
        return pz_with_reason_cells(s->budget, result, &s->query->start, 1);
    }
    if (!begin_path(s) || !pz_plan_via(&s->setup, &s->plan)) {
        return pz_stopped(s->budget);
    }
    search_end end = add_legs(s, pz_goals_of(s->query));
    if (end != SEARCH_FOUND) {
        return end == SEARCH_STOPPED ? pz_stopped(s->budget) : unreachable_result(s);
    }
    return with_checked_path(s, pz_solved(s->budget, s->cost));
}

/* Keeps only the first listing of a cell that several legs have explored. */
static bool drop_repeats(pz_arena *arena, const pz_grid *grid, cell_list *cells) {
    uint8_t *is_listed = PZ_NEW_ZEROED(arena, uint8_t, grid_cells(grid) / 8 + 1);
    size_t count = 0;
    for (size_t i = 0; is_listed && i < cells->count; i++) {
        size_t index = grid_index(grid, cells->items[i]);
        cells->items[count] = cells->items[i];
        count += !(is_listed[index / 8] >> index % 8 & 1);
        is_listed[index / 8] |= (uint8_t)(1 << index % 8);
    }
    cells->count = count;
    return is_listed != NULL;
}

static pz_result solve(solver *s) {
    s->search = (path_search){.query_arena = &s->setup.arena,
                              .packed_rows = s->setup.packed_rows,
                              .terrain = &s->setup.terrain,
                              .map = s->setup.map,
                              .lists_explored = s->query->include_explored,
                              .may_give_runs = s->query->via_count == 0 && !s->query->smooth,
                              .facing = s->setup.terrain.facing};
    pz_result result = search_legs(s);
    if (result.status == PZ_UNKNOWN && s->plan.is_unproven) {
        result.lower_bound = s->plan.lower_bound; /* a leg's bound is only for this order */
    }
    const pz_grid_query *query = s->query;
    if (query->avoidable_steps) {
        *query->avoidable_steps += s->search.avoidable_steps;
    }
    if (query->include_explored || query->allow_partial || query->smooth || query->via_count > 0) {
        pz_grid_details *details = PZ_NEW(&s->budget->kept, pz_grid_details, 1);
        bool may_repeat = query->include_explored && query->via_count > 0;
        if (!details || (may_repeat && !drop_repeats(&s->setup.arena, &s->setup.terrain.grid,
                                                     &s->search.explored))) {
            return pz_stopped(s->budget);
        }
        *details = (pz_grid_details){{s->search.explored.items, s->search.explored.count},
                                     s->cost,
                                     result.status == PZ_SOLVED ? s->legs : NULL,
                                     {s->waypoints.items, result.path ? s->waypoints.count : 0},
                                     result.status == PZ_SOLVED ? s->plan.order : NULL};
        result.details = details;
    }
    return result;
}

pz_result pz_grid_solve(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query) {
    solver s = {.budget = budget, .query = query};
    const pz_cells ends[] = {{&query->start, 1}, pz_goals_of(query)};
    pz_status status = pz_set_up_query(&s.setup, budget, grid, query, ends);
    pz_result result;
    if (status == PZ_SOLVED) {
        result = solve(&s);
    } else if (status == PZ_INVALID) {
        result = pz_invalid(s.setup.fault.code, s.setup.fault.detail);
    } else {
        result = pz_stopped(budget);
    }
    pz_arena_close(&s.setup.arena);
    return result;
}

pz_result pz_grid_map_solve(pz_budget *budget, const pz_grid_map *map, const pz_grid_query *query) {
    pz_grid_query on_map = *query;
    on_map.map = map;
    return pz_grid_solve(budget, NULL, &on_map);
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
