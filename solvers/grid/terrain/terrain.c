/* Checks and measures a grid, and applies changes and an agent's size to it. */
#include "grid/terrain/terrain.h"

#include "grid/terrain/avx2.h"

/* Loops over a whole grid poll the budget after this many cells. */
enum { CHUNK_CELLS = 16384 };

static const pz_reason OUTSIDE = {.code = "outside_grid",
                                  .detail = "A position is outside the grid."};

pz_reason pz_check_grid(const pz_grid *grid, const pz_pos *cells, size_t count) {
    if (grid->rows < 1 || grid->cols < 1 || !grid->costs == !grid->byte_costs) {
        return (pz_reason){.code = "empty_board",
                           .detail = "A grid needs a row, a column, and one array of costs."};
    }
    if ((int64_t)grid->rows * grid->cols > PZ_GRID_MAX_CELLS) {
        return (pz_reason){.code = "limit_exceeded", .detail = "The grid has over 16777216 cells."};
    }
    for (size_t i = 0; i < count; i++) {
        if (!grid_holds(grid, cells[i])) {
            return OUTSIDE;
        }
    }
    return (pz_reason){0};
}

pz_reason pz_check_changes(const pz_grid *grid, const pz_grid_change *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!grid_holds(grid, changes[i].at)) {
            return OUTSIDE;
        }
        if (!is_valid_cost(changes[i].cost)) {
            return (pz_reason){.code = "cost_out_of_range",
                               .detail = "A change's cost is not a number from 0 to 1e9."};
        }
    }
    return pz_check_grid(grid, NULL, 0);
}

static size_t chunk_at(size_t first, size_t total) {
    return total - first < CHUNK_CELLS ? total - first : CHUNK_CELLS;
}

static inline void measure_cost(terrain *t, double cost) {
    t->whole = t->whole && cost == (int32_t)cost;
    t->least = cost > 0 && cost < t->least ? cost : t->least;
    t->greatest = max_double(t->greatest, cost);
}

/* Written so that the compiler makes vector code of it. */
static void measure_bytes(terrain *t, const uint8_t *costs, size_t count) {
    uint8_t below_least = UINT8_MAX; /* a wall wraps round to this, and so never counts */
    uint8_t greatest = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint8_t below = (uint8_t)(costs[i] - 1);
        below_least = below < below_least ? below : below_least;
        greatest = costs[i] > greatest ? costs[i] : greatest;
    }
    measure_cost(t, (uint8_t)(below_least + 1));
    measure_cost(t, greatest);
}

FOR_AVX2 static void measure_bytes_avx2(terrain *t, const uint8_t *costs, size_t count) {
    measure_bytes(t, costs, count);
}

/* The same on the bits of doubles, among which negative numbers and NaN come last. */
static void measure_doubles(terrain *t, const double *costs, size_t count) {
    uint64_t below_least = UINT64_MAX;
    uint64_t greatest = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = priority_of(costs[i] + 0); /* -0 becomes 0 */
        below_least = bits - 1 < below_least ? bits - 1 : below_least;
        greatest = bits > greatest ? bits : greatest;
    }
    if (greatest > priority_of(PZ_GRID_MAX_COST)) {
        measure_cost(t, 2 * PZ_GRID_MAX_COST);
        return;
    }
    measure_cost(t, cost_of_priority(below_least + 1));
    measure_cost(t, cost_of_priority(greatest));
    for (size_t i = 0; t->whole && i < count; i++) {
        t->whole = costs[i] == (int32_t)costs[i];
    }
}

bool pz_measure_costs(terrain *t, pz_budget *budget) {
    const pz_grid *grid = &t->grid;
    t->least = PZ_GRID_MAX_COST;
    t->greatest = 0;
    t->whole = true;
    for (size_t first = 0, cells = grid_cells(grid); first < cells; first += CHUNK_CELLS) {
        size_t count = chunk_at(first, cells);
        if (grid->costs) {
            measure_doubles(t, grid->costs + first, count);
        } else if (has_avx2()) {
            measure_bytes_avx2(t, grid->byte_costs + first, count);
        } else {
            measure_bytes(t, grid->byte_costs + first, count);
        }
        if (!pz_spend(budget, grid->costs ? count : count / 64)) {
            return false;
        }
    }
    return true;
}

static bool change_cell(terrain *t, pz_budget *budget, pz_pos cell, double cost) {
    if (grid_holds(&t->grid, cell) && cost_at(t, cell) != cost) {
        cell_values_set(&t->changes, cell, cost + 0); /* -0 becomes 0 */
    }
    return pz_spend(budget, 8);
}

static void measure_changes(terrain *t) {
    t->lowers_a_cost = t->opens_a_wall = false;
    for (size_t i = 0; i < t->changes.count; i++) {
        double before = grid_cost(&t->grid, t->changes.items[i].at);
        double after = t->changes.items[i].value;
        t->opens_a_wall |= after > 0 && before == 0;
        t->lowers_a_cost |= is_lower_cost(after, before);
        measure_cost(t, after);
    }
}

bool pz_change_terrain(terrain *t, pz_arena *arena, const pz_grid_change *changes, size_t count,
                       pz_cells blocked) {
    t->lowers_again = false;
    if (count + blocked.count == 0) {
        return true;
    }
    const cell_values earlier = t->changes; /* it may belong to a map, which others share */
    size_t most = earlier.count + count + blocked.count;
    bool going = cell_values_open(&t->changes, arena,
                                  most < grid_cells(&t->grid) ? most : grid_cells(&t->grid));
    for (size_t i = 0; going && i < earlier.count; i++) {
        going = change_cell(t, arena->budget, earlier.items[i].at, earlier.items[i].value);
    }
    for (size_t i = 0; going && i < count; i++) {
        t->lowers_again |= is_lower_cost(changes[i].cost, cost_at(t, changes[i].at));
        going = change_cell(t, arena->budget, changes[i].at, changes[i].cost);
    }
    for (size_t i = 0; going && i < blocked.count; i++) {
        going = change_cell(t, arena->budget, blocked.items[i], 0);
    }
    measure_changes(t);
    return going;
}

/* The grid must be our own copy, and able to hold the cost. */
static void set_cost(const pz_grid *copy, size_t cell, double cost) {
    if (copy->costs) {
        ((double *)copy->costs)[cell] = cost;
    } else {
        ((uint8_t *)copy->byte_costs)[cell] = (uint8_t)cost;
    }
}

/* Sets whether every cost of the changed terrain fits a byte. False if the budget stops it. */
static bool check_fit(const terrain *t, pz_budget *budget, bool *fits) {
    *fits = true;
    for (size_t i = 0; *fits && i < t->changes.count; i++) {
        *fits = fits_a_byte(t->changes.items[i].value);
    }
    size_t cols = (size_t)t->grid.cols;
    for (size_t i = 0; *fits && t->grid.costs && i < grid_cells(&t->grid); i++) {
        *fits = fits_a_byte(t->grid.costs[i]) ||
                cell_values_find(&t->changes, (pz_pos){(int)(i / cols), (int)(i % cols)});
        if (!pz_spend_in_loop(budget, i)) {
            return false;
        }
    }
    return true;
}

static void copy_cells(const pz_grid *from, const pz_grid *to, size_t first, size_t count) {
    if (from->costs && to->costs) {
        memcpy((double *)to->costs + first, from->costs + first, count * sizeof(double));
    } else if (from->byte_costs && to->byte_costs) {
        memcpy((uint8_t *)to->byte_costs + first, from->byte_costs + first, count);
    } else {
        for (size_t i = first; i < first + count; i++) {
            double cost = pz_grid_cost(from, i);
            /* A cost that does not fit is about to be changed. */
            set_cost(to, i, to->costs || fits_a_byte(cost) ? cost : 0);
        }
    }
}

bool pz_flatten_terrain(terrain *t, pz_arena *arena) {
    size_t cells = grid_cells(&t->grid);
    pz_grid copy = {.rows = t->grid.rows, .cols = t->grid.cols};
    bool as_bytes = false;
    if (!check_fit(t, arena->budget, &as_bytes)) {
        return false;
    }
    if (as_bytes) {
        copy.byte_costs = PZ_NEW(arena, uint8_t, cells);
    } else {
        copy.costs = PZ_NEW(arena, double, cells);
    }
    if (!copy.costs && !copy.byte_costs) {
        return false;
    }
    for (size_t first = 0; first < cells; first += CHUNK_CELLS) {
        size_t count = chunk_at(first, cells);
        copy_cells(&t->grid, &copy, first, count);
        if (!pz_spend(arena->budget, copy.costs || t->grid.costs ? count / 2 : count / 16)) {
            return false;
        }
    }
    for (size_t i = 0; i < t->changes.count; i++) {
        set_cost(&copy, grid_index(&copy, t->changes.items[i].at), t->changes.items[i].value);
    }
    t->grid = copy;
    t->changes = (cell_values){0};
    measure_changes(t);
    return true;
}

/* One pass from the bottom right. `open_right` counts the open cells from here to the right, and
 * `wide_rows` counts for each column the rows from here down in which that was at least `size`. */
bool pz_fit_terrain_to_agent(terrain *t, pz_arena *arena, int size) {
    const pz_grid *grid = &t->grid;
    int *wide_rows = PZ_NEW_ZEROED(arena, int, (size_t)grid->cols);
    if (!wide_rows || !pz_flatten_terrain(t, arena)) {
        return false;
    }
    for (pz_pos at = {grid->rows - 1, 0}; at.row >= 0; at.row--) {
        int open_right = 0;
        for (at.col = grid->cols - 1; at.col >= 0; at.col--) {
            open_right = grid_cost(grid, at) != 0 ? open_right + 1 : 0;
            wide_rows[at.col] = open_right >= size ? wide_rows[at.col] + 1 : 0;
            if (wide_rows[at.col] < size) {
                set_cost(grid, grid_index(grid, at), 0);
            }
            if (!pz_spend(arena->budget, 1)) {
                return false;
            }
        }
    }
    return true;
}
