/* The pz_grid_builder, through which every format's reader makes its grid. It checks each cost and
 * the length of each row, and stores a byte a cell until some cost needs a double. */
#include <string.h>

#include "core/budget_internal.h"
#include "grid/terrain/cells.h"
#include "text/reader.h"

/* Marks the builder as failed, and returns a reader on which to report why. */
static pz_reader failing_reader(pz_grid_builder *builder) {
    builder->failed = true;
    return pz_reader_open(builder->budget, NULL, builder->report);
}

static size_t next_index(const pz_grid_builder *builder) {
    return builder->row * (size_t)builder->cols + builder->col;
}

/* Whether `count` more cells are to be stored. After a fault, cells are only checked. */
static bool has_room(const pz_grid_builder *builder, size_t count) {
    return !builder->failed && builder->row < (size_t)builder->rows &&
           builder->col + count <= (size_t)builder->cols;
}

bool pz_grid_begin(pz_grid_builder *builder, pz_budget *budget, size_t rows, size_t cols,
                   pz_report *report) {
    *builder = (pz_grid_builder){.budget = budget, .report = report};
    if (rows == 0 || cols == 0) {
        pz_reader reader = failing_reader(builder);
        pz_error(&reader, "empty_board", PZ_NO_CELL,
                 "%s: give rows of costs, such as [[1, 9], [1, 1]].",
                 rows ? "The grid's first row is empty" : "The grid is empty");
        return false;
    }
    if (cols > PZ_GRID_MAX_CELLS / rows) {
        pz_reader reader = failing_reader(builder);
        pz_limit_error(&reader, "The grid has %zu rows and %zu columns; the limit is %d cells.",
                       rows, cols, PZ_GRID_MAX_CELLS);
        return false;
    }
    builder->rows = (int)rows;
    builder->cols = (int)cols;
    builder->byte_costs = PZ_NEW(&budget->kept, uint8_t, rows * cols);
    builder->failed = !builder->byte_costs;
    return !builder->failed;
}

/* Changes from a byte a cell to a double a cell. */
static void widen(pz_grid_builder *builder) {
    pz_arena *arena = &builder->budget->kept;
    size_t cell_count = (size_t)builder->rows * (size_t)builder->cols;
    builder->costs = PZ_NEW(arena, double, cell_count);
    builder->failed = !builder->costs;
    for (size_t i = 0; !builder->failed && i < next_index(builder); i++) {
        builder->costs[i] = builder->byte_costs[i];
        builder->failed = !pz_spend(builder->budget, 1);
    }
    pz_release(arena, builder->byte_costs);
    builder->byte_costs = NULL;
}

void pz_grid_add_fault(pz_grid_builder *builder, const char *code, const char *what) {
    pz_reader reader = failing_reader(builder);
    pz_pos cell = {(int)builder->row, (int)builder->col++};
    pz_cell_error(&reader, code, cell,
                  "The cell [%d, %d] is %s. A cost is a number from 0 to 1e9, and 0 is a wall.",
                  cell.row, cell.col, what);
}

static void refuse_cost(pz_grid_builder *builder, double cost) {
    pz_reader reader = failing_reader(builder);
    pz_pos cell = {(int)builder->row, (int)builder->col++};
    pz_cell_error(&reader, "cost_out_of_range", cell,
                  "The cell [%d, %d] is %s: %.15g. A cost is a number from 0 to 1e9, and 0 is a "
                  "wall. If this value marks a wall, say so in legend, as in legend=-1:wall.",
                  cell.row, cell.col, cost < 0 ? "negative" : "too large", cost);
}

void pz_grid_add(pz_grid_builder *builder, double cost) {
    if (is_tiny_cost(cost)) {
        pz_grid_add_fault(builder, "cost_out_of_range", "above 0 but below 1e-300, the least cost");
        return;
    }
    if (!is_valid_cost(cost)) {
        refuse_cost(builder, cost);
        return;
    }
    bool is_stored = has_room(builder, 1);
    if (is_stored && !builder->costs && (cost > UINT8_MAX || cost != (int)cost)) {
        widen(builder);
        is_stored = !builder->failed;
    }
    if (is_stored && builder->costs) {
        builder->costs[next_index(builder)] = cost + 0; /* -0 becomes 0: equal grids hash alike */
    } else if (is_stored) {
        builder->byte_costs[next_index(builder)] = (uint8_t)cost;
    }
    builder->col++;
}

void pz_grid_add_bytes(pz_grid_builder *builder, const uint8_t *costs, size_t count) {
    if (has_room(builder, count) && builder->costs) {
        double *wide = builder->costs + next_index(builder);
        for (size_t i = 0; i < count; i++) {
            wide[i] = costs[i];
        }
    } else if (has_room(builder, count)) {
        memcpy(builder->byte_costs + next_index(builder), costs, count);
    }
    builder->col += count;
}

bool pz_grid_end_row(pz_grid_builder *builder) {
    if (builder->col != (size_t)builder->cols) {
        pz_reader reader = failing_reader(builder);
        pz_cell_error(
            &reader, "ragged_rows", (pz_pos){(int)builder->row, -1},
            "The length of row %zu is %zu, but that of row 0 is %d. All rows must be equally long.",
            builder->row, builder->col, builder->cols);
    }
    builder->row++;
    builder->col = 0;
    if (!pz_spend(builder->budget, 4 + (size_t)builder->cols / 4)) {
        builder->failed = true;
        return false;
    }
    return !pz_report_is_full(builder->report);
}

const pz_grid *pz_grid_finish(pz_grid_builder *builder) {
    if (!builder->failed && builder->row != (size_t)builder->rows &&
        !pz_budget_expired(builder->budget)) {
        pz_reader reader = failing_reader(builder);
        pz_error(&reader, "wrong_size", PZ_NO_CELL, "The grid has %zu rows, not the %d it should.",
                 builder->row, builder->rows);
    }
    bool whole = !builder->failed && builder->row == (size_t)builder->rows;
    pz_grid *grid = whole ? PZ_NEW(&builder->budget->kept, pz_grid, 1) : NULL;
    if (grid) {
        *grid = (pz_grid){builder->rows, builder->cols, builder->costs, builder->byte_costs};
    }
    return grid;
}
