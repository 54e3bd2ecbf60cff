/* The weighted grid in the API. */
#include "api/grid.h"

#include "api/board.h"
#include "api/fields.h"
#include "api/json_out.h"
#include "api/matrix.h"
#include "api/render/picture.h"

/* In the order of pz_grid_algorithm. */
static const char *const ALGORITHMS[] = {"auto", "astar", NULL};

static bool item_has_grid(const call *c) {
    const json_t *grid = json_object_get(c->item, "grid");
    return grid && !json_is_null(grid);
}

static const pz_grid *read_grid(call *c) {
    pz_report *report = &c->problem.report;
    const matrix_span *span = matrix_of(&c->skim, item_has_grid(c) ? c->item_index : TOP_LEVEL);
    const json_t *rows = json_value(c, "grid");
    bool is_matrix = span || json_is_array(json_array_get(rows, 0));
    pz_text text = {0};
    if (!is_matrix && !get_board(c, &text)) {
        return NULL;
    }
    warn_if_flattened(c);
    size_t known = report->errors.count;
    syntax_error error = {0};
    const pz_grid *grid = span        ? scan_matrix(c->budget, span, report, &error)
                          : is_matrix ? convert_matrix(c->budget, rows, report)
                                      : pz_grid_read(c->budget, text, &c->reading, report);
    if (error.at) {
        c->problem = (problem){0};
        refuse_syntax(c, &error);
    } else {
        refuse_board(c, "grid", known);
    }
    return grid;
}

static bool share_grid(call *c) {
    return !is_given(c, "grid") || (c->shared = read_grid(c)) != NULL;
}

static void check_inside(call *c, const pz_grid *grid, const char *name, pz_pos cell) {
    if (cell.row < 0 || cell.row >= grid->rows || cell.col < 0 || cell.col >= grid->cols) {
        refuse(c, INVALID_PUZZLE, name,
               "The %s [%d, %d] is outside the grid. A position is [row, col], and the last cell "
               "is [%d, %d].",
               name, cell.row, cell.col, grid->rows - 1, grid->cols - 1);
    }
}

static const void *read_puzzle(call *c) {
    int algorithm = PZ_GRID_AUTO;
    get_choice(c, "algorithm", ALGORITHMS, &algorithm);
    grid_puzzle puzzle = {.grid = c->shared && !item_has_grid(c) ? c->shared : read_grid(c),
                          .query = {PZ_NO_CELL, PZ_NO_CELL, (pz_grid_algorithm)algorithm}};
    const char *const names[] = {"start", "goal"};
    pz_pos *cells[] = {&puzzle.query.start, &puzzle.query.goal};
    for (size_t i = 0; i < 2 && c->problem.code != EMPTY_BODY && c->problem.code != MALFORMED_JSON;
         i++) {
        if ((c->board_is_enough ||
             require(c, names[i],
                     c->root ? "a position as [row, col]" : "a position as row,col")) &&
            get_position(c, names[i], cells[i]) && puzzle.grid) {
            check_inside(c, puzzle.grid, names[i], *cells[i]);
        }
    }
    return puzzle.grid && !has_problem(c) ? call_keep(c, &puzzle, sizeof puzzle) : NULL;
}

static pz_result solve(pz_budget *budget, const void *self) {
    const grid_puzzle *puzzle = self;
    return pz_grid_solve(budget, puzzle->grid, &puzzle->query);
}

static void describe(buffer *out, const void *self) {
    const pz_grid *grid = ((const grid_puzzle *)self)->grid;
    int64_t walls = 0;
    for (size_t i = 0, cells = (size_t)grid->rows * (size_t)grid->cols; i < cells; i++) {
        walls += grid->costs ? grid->costs[i] == 0 : grid->byte_costs[i] == 0;
    }
    out_int(out, "rows", grid->rows);
    out_int(out, "cols", grid->cols);
    out_int(out, "walls", walls);
}

static bool replay(call *c, const void *self, attempt *a) {
    const grid_puzzle *puzzle = self;
    if (!get_positions(c, "path", &a->cells, &a->count)) {
        return false;
    }
    a->replay = pz_grid_replay(puzzle->grid, &puzzle->query, a->cells, a->count);
    return true;
}

const puzzle_kind GRID = {
    .name = "grid",
    .summary = "Find the cheapest path over a grid of costs, where 0 is a wall.",
    .fields = (const char *const[]){"grid", "start", "goal", "algorithm", NULL},
    .board_field = "grid",
    .attempt_field = "path",
    .limits = "{\"cells\":16777216,\"cost\":1000000000}",
    .example = "{\"grid\":[[1,9,1],[1,9,1],[1,1,1]],\"start\":[0,0],\"goal\":[0,2]}",
    .read = read_puzzle,
    .share = share_grid,
    .solve = solve,
    .describe = describe,
    .replay = replay,
    .draw = draw_grid,
};
