/* Checks a query, chooses an engine, and turns its marks into a path. */
#include <errno.h>

#include "core/budget.h"
#include "grid/grid.h"

enum { SURVEY_CHUNK = 16384 };

typedef struct {
    double least, greatest; /* of the open cells */
    bool whole, valid;
} cost_range;

static void survey_bytes(const uint8_t *costs, size_t count, cost_range *range) {
    uint8_t below_least = UINT8_MAX; /* a wall wraps round to this, and so never counts */
    uint8_t greatest = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t below = (uint8_t)(costs[i] - 1);
        below_least = below < below_least ? below : below_least;
        greatest = costs[i] > greatest ? costs[i] : greatest;
    }
    range->least = below_least + 1 < range->least ? below_least + 1 : range->least;
    range->greatest = greatest > range->greatest ? greatest : range->greatest;
}

static void survey_doubles(const double *costs, size_t count, cost_range *range) {
    for (size_t i = 0; i < count && range->valid; i++) {
        double cost = costs[i];
        range->valid = is_valid_cost(cost);
        range->whole = range->whole && range->valid && cost == (int32_t)cost;
        range->least = cost > 0 && cost < range->least ? cost : range->least;
        range->greatest = cost > range->greatest ? cost : range->greatest;
    }
}

static bool survey(pz_budget *budget, const pz_grid *grid, cost_range *range) {
    *range = (cost_range){.least = PZ_GRID_MAX_COST, .whole = true, .valid = true};
    size_t cells = (size_t)grid->rows * (size_t)grid->cols;
    for (size_t at = 0; at < cells; at += SURVEY_CHUNK) {
        size_t count = cells - at < SURVEY_CHUNK ? cells - at : SURVEY_CHUNK;
        if (grid->costs) {
            survey_doubles(grid->costs + at, count, range);
        } else {
            survey_bytes(grid->byte_costs + at, count, range);
        }
        if (!pz_spend(budget, grid->costs ? count : count / 16)) {
            return false;
        }
    }
    return true;
}

static search_end run_engine(grid_search *search, pz_grid_algorithm algorithm,
                             const cost_range *range) {
    search->marks = PZ_NEW_ZEROED(search->arena, uint8_t, (size_t)search->frame.size);
    if (!search->marks) {
        return SEARCH_STOPPED;
    }
    if (same_cell(search->start, search->goal)) {
        return SEARCH_FOUND;
    }
    if (algorithm == PZ_GRID_AUTO && range->whole && range->greatest <= MAX_SMALL_COST) {
        return pz_grid_push_once(search);
    }
    return pz_grid_astar(search);
}

/* Follows the marks back from the goal, and then turns the cells round. */
static bool trace_path(const grid_search *search, pz_result *result) {
    pz_budget *budget = search->arena->budget;
    PZ_ARRAY(pz_pos) path = {0};
    pz_pos cell = search->goal;
    for (;;) {
        if (!pz_spend(budget, 2) || !PZ_APPEND(&budget->kept, &path, cell)) {
            return false;
        }
        if (same_cell(cell, search->start)) {
            break;
        }
        cell = neighbour(cell,
                         opposite(search->marks[frame_index(&search->frame, cell)] - ENTERED_BY));
    }
    PZ_REVERSE(&path)
    result->path = path.items;
    result->path_length = path.count;
    return true;
}

static pz_result solve(pz_arena *arena, const pz_grid *grid, const pz_grid_query *query) {
    pz_budget *budget = arena->budget;
    cost_range range;
    if (!pz_begin_search(budget) || !survey(budget, grid, &range)) {
        return pz_stopped(budget);
    }
    if (!range.valid) {
        return pz_invalid("cost_out_of_range", "A cost is not a number from 0 to 1e9.");
    }
    if (grid_cost(grid, query->start) == 0) {
        return pz_blame(budget, pz_unsolvable(budget, "start_on_wall", "The start is on a wall."),
                        &query->start, 1);
    }
    if (grid_cost(grid, query->goal) == 0) {
        return pz_blame(budget, pz_unsolvable(budget, "goal_on_wall", "The goal is on a wall."),
                        &query->goal, 1);
    }
    grid_search search = {.arena = arena,
                          .grid = grid,
                          .frame = frame_around(grid->rows, grid->cols),
                          .start = query->start,
                          .goal = query->goal,
                          .least_cost = range.least,
                          .greatest_cost = range.greatest};
    search_end end = run_engine(&search, query->algorithm, &range);
    if (end == SEARCH_EXHAUSTED) {
        return pz_unsolvable(budget, "no_path", "Walls shut the start off from the goal.");
    }
    pz_result result = pz_solved(budget, search.cost);
    if (end == SEARCH_STOPPED || !trace_path(&search, &result)) {
        return pz_stopped(budget);
    }
    return pz_confirmed(result, pz_grid_replay(grid, query, result.path, result.path_length));
}

pz_result pz_grid_solve(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query) {
    if (grid->rows < 1 || grid->cols < 1 || !grid->costs == !grid->byte_costs) {
        return pz_invalid("empty_board", "A grid needs a row, a column, and one array of costs.");
    }
    if ((int64_t)grid->rows * grid->cols > PZ_GRID_MAX_CELLS) {
        return pz_invalid("limit_exceeded", "The grid has over 16777216 cells.");
    }
    if (!grid_holds(grid, query->start) || !grid_holds(grid, query->goal)) {
        return pz_invalid("outside_grid", "The start or the goal is outside the grid.");
    }
    pz_arena scratch = pz_arena_open(budget);
    pz_result result = solve(&scratch, grid, query);
    pz_arena_close(&scratch);
    return result;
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
