/* The grid's routes that give many costs at once: matrix, field and range. */
#include <math.h>

#include "api/input/fields.h"
#include "puzzles/grid/grid_input.h"
#include "puzzles/grid/grid_operations.h"
#include "puzzles/grid/grid_puzzle.h"
#include "json/writer.h"

enum { MAX_PAIRS = 1000000 };

static bool write_costs(call *c, buffer *out, const double *costs, size_t rows, size_t cols) {
    enum { RUN = 256 };
    json_add_raw(out, "costs", "[");
    for (size_t row = 0; row < rows; row++) {
        json_add_raw(out, NULL, "[");
        for (size_t col = 0; col < cols; col += RUN) {
            size_t count = cols - col < RUN ? cols - col : RUN;
            json_add_numbers(out, costs + row * cols + col, count);
            if (!pz_budget_spend(c->budget, 8 + 4 * count)) {
                return false;
            }
        }
        put_char(out, ']');
    }
    put_char(out, ']');
    return true;
}

static bool get_list(call *c, const char *name, const pz_grid *grid, pz_cells *cells) {
    return require(c, name, "a list of positions, such as [[0, 0], [2, 3]]") &&
           get_cells(c, name, grid, cells);
}

static bool write_matrix(buffer *out, call *c, const answer *a) {
    const grid_puzzle *puzzle = a->input;
    pz_cells sources = {0};
    pz_cells targets = {0};
    if (!get_list(c, "sources", puzzle->grid, &sources) ||
        !get_list(c, "targets", puzzle->grid, &targets) ||
        !check_starts_on_land(c, puzzle->grid, puzzle->water, &sources)) {
        return false;
    }
    if ((uint64_t)sources.count * targets.count > MAX_PAIRS) {
        return refuse(c, LIMIT_EXCEEDED, NULL,
                      "There are %zu sources and %zu targets; the limit is %d pairs.",
                      sources.count, targets.count, MAX_PAIRS);
    }
    double *costs =
        pz_budget_resize(c->budget, NULL, sources.count * targets.count * sizeof *costs);
    if (!costs) {
        return false;
    }
    int64_t steps = 0;
    pz_grid_query query = search_query(puzzle, &steps);
    pz_status status = pz_grid_matrix(c->budget, puzzle->grid, &query, sources, targets, costs);
    report_work(c->budget, puzzle, steps);
    return status == PZ_SOLVED && write_costs(c, out, costs, sources.count, targets.count);
}

static bool write_directions(call *c, buffer *out, const char *digits, size_t rows, size_t cols) {
    json_add_raw(out, "directions", "[");
    for (size_t row = 0; row < rows; row++) {
        json_add_text(out, NULL, (pz_text){digits + row * cols, cols});
        if (!pz_budget_spend(c->budget, 4 + cols / 2)) {
            return false;
        }
    }
    put_char(out, ']');
    return true;
}

static bool write_field(buffer *out, call *c, const answer *a) {
    const grid_puzzle *puzzle = a->input;
    double max_cost = INFINITY;
    bool has_goal = puzzle->query.goal_count > 0 || puzzle->query.goal.row >= 0;
    if (!has_goal && !require(c, "goals", "a list of positions, such as [[0, 0]]")) {
        return false;
    }
    get_amount(c, "max_cost", &max_cost);
    check_starts_on_land(c, puzzle->grid, puzzle->water, NULL);
    size_t rows = (size_t)puzzle->grid->rows;
    size_t cols = (size_t)puzzle->grid->cols;
    double *costs = has_problem(c)
                        ? NULL
                        : pz_budget_resize(c->budget, NULL, rows * cols * (sizeof *costs + 1));
    if (!costs) {
        return false;
    }
    char *directions = (char *)(costs + rows * cols);
    pz_grid_query query = search_query(puzzle, NULL);
    if (pz_grid_field(c->budget, puzzle->grid, &query, max_cost, costs, directions) != PZ_SOLVED) {
        return false;
    }
    return write_costs(c, out, costs, rows, cols) &&
           write_directions(c, out, directions, rows, cols);
}

static bool write_range(buffer *out, call *c, const answer *a) {
    const grid_puzzle *puzzle = a->input;
    double max_cost = 0;
    if (puzzle->query.start.row < 0) {
        require(c, "start", "a position as [row, col]");
    }
    if (require(c, "max_cost", "the most that a path may cost")) {
        get_amount(c, "max_cost", &max_cost);
    }
    if (has_problem(c)) {
        return false;
    }
    pz_grid_query query = search_query(puzzle, NULL);
    pz_grid_range_result range = pz_grid_range(c->budget, puzzle->grid, &query, max_cost);
    json_add_raw(out, "cells", "[");
    for (size_t i = 0; i < range.count; i++) {
        json_add_raw(out, NULL, "[");
        json_add_int(out, NULL, range.cells[i].at.row);
        json_add_int(out, NULL, range.cells[i].at.col);
        json_add_number(out, NULL, range.cells[i].cost);
        put_char(out, ']');
        if (!pz_budget_spend(c->budget, 32)) {
            return false;
        }
    }
    put_char(out, ']');
    return range.status == PZ_SOLVED;
}

#define TABLE_FIELDS                                                                               \
    GRID_READING_FIELDS, "grid", "map_id", MOVEMENT_FIELDS, "agent_size", "blocked", "changes",    \
        "time_limit_ms", "memory_limit_mb", "strict"

/* An operation on a grid alone, which also takes the fields that follow its writer. */
#define TABLE_OPERATION(route, writer, ...)                                                        \
    {                                                                                              \
        .method = "POST", .name = (route),                                                         \
        .fields = (const char *const[]){__VA_ARGS__, TABLE_FIELDS, NULL},                          \
        .has_only_own_fields = true, .time_field = "time_limit_ms",                                \
        .default_time_ms = DEFAULT_TIME_MS, .board_is_enough = true, .read = read_puzzle_input,    \
        .write_json = (writer)                                                                     \
    }

const operation MATRIX = TABLE_OPERATION("matrix", write_matrix, "sources", "targets");
const operation FIELD =
    TABLE_OPERATION("field", write_field, "goals", "goal", "goal_m", "max_cost");
const operation RANGE = TABLE_OPERATION("range", write_range, "start", "start_m", "max_cost");
