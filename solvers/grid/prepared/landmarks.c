/* Chooses the landmarks, and fills in their rows by a sweep from each. */
#include "grid/prepared/landmarks.h"

#include <float.h>
#include <math.h>

#include "grid/dijkstra/sweep.h"

typedef struct {
    pz_budget *budget;
    const terrain *terrain;
    const components *connected;
    landmarks *table;
    int column;      /* of the rows, which the current sweep fills */
    pz_pos landmark; /* of the current sweep */

    bool overflowed;  /* narrow: a length needs over 16 bits */
    int32_t *nearest; /* wide: by cell, the units from the nearest landmark so far */
    double furthest;  /* wide: the cost of the last cell that the first sweep visited */

    /* Wide: sums over that sweep's cells, of their costs and of what those would be on open ground.
     */
    double all_costs, open_costs;
} placement;

/* If paths cost no more than this many times their open distance, A* goes nearly straight as it is,
 * and reading the landmarks would only slow it. */
#define LEAST_DETOUR 1.04

/* On open ground the best landmarks lie behind the goal, so they go evenly round the edge. Each
 * moves towards the opposite side until it is in the largest component. */
static pz_pos edge_landmark(const placement *p, int number) {
    const pz_grid *grid = &p->terrain->grid;
    int side = number / (NARROW_COUNT / 4);
    double along = (double)(number % (NARROW_COUNT / 4)) * 4 / NARROW_COUNT;
    double row = (double[]){0, along, 1, 1 - along}[side] * (grid->rows - 1);
    double col = (double[]){along, 1, 1 - along, 0}[side] * (grid->cols - 1);
    for (int i = 0, steps = max_int(grid->rows, grid->cols); i < steps; i++) {
        double part = (double)i / steps;
        pz_pos cell = {(int)(row + (grid->rows - 1 - 2 * row) * part),
                       (int)(col + (grid->cols - 1 - 2 * col) * part)};
        if (are_connected(p->connected, grid, cell, p->connected->in_largest)) {
            return cell;
        }
    }
    return p->connected->in_largest;
}

/* One column of the narrow rows, kept apart so that a sweep's writes stay in the cache. */
typedef struct {
    placement *placement;
    uint16_t *lengths;
} narrow_column;

static bool store_length(void *context, pz_pos cell, double cost) {
    narrow_column *column = context;
    placement *p = column->placement;
    const pz_grid *grid = &p->terrain->grid;
    double length = 2 * cost + grid_cost(grid, p->landmark) - grid_cost(grid, cell);
    p->overflowed = length > UINT16_MAX;
    column->lengths[grid_index(grid, cell)] = (uint16_t)(p->overflowed ? 0 : length);
    return !p->overflowed;
}

static bool fill_narrow(placement *p, pz_arena *scratch) {
    size_t cells = grid_cells(&p->terrain->grid);
    narrow_column column = {p, PZ_NEW_ZEROED(scratch, uint16_t, cells)};
    const sweep s = {.from = {&p->landmark, 1},
                     .visit = store_length,
                     .context = &column,
                     .distance = PZ_GRID_MAX_CELLS};
    for (; column.lengths && p->column < NARROW_COUNT; p->column++) {
        p->landmark = edge_landmark(p, p->column);
        if (!pz_sweep(p->budget, p->terrain, &s) || p->overflowed) {
            return false;
        }
        for (size_t cell = 0; cell < cells; cell++) {
            p->table->narrow[cell].length[p->column] = column.lengths[cell];
            if (!pz_spend(p->budget, 1)) {
                return false;
            }
        }
    }
    return column.lengths != NULL;
}

static bool note_furthest(void *context, pz_pos cell, double cost) {
    placement *p = context;
    p->landmark = cell;
    p->furthest = cost;
    p->all_costs += cost;
    p->open_costs += least_distance(p->terrain, p->connected->in_largest, cell) * p->terrain->least;
    return true;
}

/* Finds a first landmark, and a power of two as the unit, such that every cost fits in 30 bits. A
 * path can go by way of the sweep's start, and reversing a path costs at most the root of 2 times
 * as much, plus its first cell. */
static bool choose_unit(placement *p) {
    const sweep s = {.from = {&p->connected->in_largest, 1}, .visit = note_furthest, .context = p};
    if (!pz_sweep(p->budget, p->terrain, &s)) {
        return false;
    }
    int exponent = 0;
    (void)frexp(3 * p->furthest + 2 * p->terrain->greatest, &exponent);
    p->table->unit = max_double(ldexp(1, exponent - 30), DBL_MIN);
    return true;
}

static bool store_units_from(void *context, pz_pos cell, double cost) {
    placement *p = context;
    size_t index = grid_index(&p->terrain->grid, cell);
    int32_t units = (int32_t)(cost / p->table->unit);
    p->table->wide[index].units[p->column] = units;
    p->table->wide[index].units[p->column + 1] = -units; /* right if all costs are equal */
    p->nearest[index] = p->column == 0 ? units : min_int(p->nearest[index], units);
    return true;
}

static bool store_units_to(void *context, pz_pos cell, double cost) {
    placement *p = context;
    size_t index = grid_index(&p->terrain->grid, cell);
    p->table->wide[index].units[p->column + 1] = -(int32_t)(cost / p->table->unit);
    return true;
}

/* In mazes the best landmarks are at the far ends, so each goes furthest from the earlier ones. */
static void move_to_furthest_cell(placement *p) {
    const pz_grid *grid = &p->terrain->grid;
    size_t best = grid_index(grid, p->landmark);
    for (size_t cell = 0; cell < grid_cells(grid); cell++) {
        best = p->nearest[cell] > p->nearest[best] ? cell : best;
    }
    p->landmark = (pz_pos){(int)(best / (size_t)grid->cols), (int)(best % (size_t)grid->cols)};
}

static bool fill_wide(placement *p, pz_arena *scratch) {
    const terrain *t = p->terrain;
    p->nearest = PZ_NEW_ZEROED(scratch, int32_t, grid_cells(&t->grid));
    if (!p->nearest || !choose_unit(p) || p->all_costs < LEAST_DETOUR * p->open_costs) {
        return false;
    }
    const sweep forward = {
        .from = {&p->landmark, 1}, .visit = store_units_from, .context = p, .unit = p->table->unit};
    sweep backward = forward;
    backward.backward = true;
    backward.visit = store_units_to;
    for (; p->column < WIDE_COUNT; p->column += 2) {
        if (!pz_sweep(p->budget, t, &forward) ||
            (t->least != t->greatest && !pz_sweep(p->budget, t, &backward))) {
            return false;
        }
        move_to_furthest_cell(p);
    }
    return true;
}

bool pz_place_landmarks(pz_budget *budget, const terrain *t, const components *connected,
                        landmarks *table) {
    char *block = pz_alloc_zeroed(&budget->kept, grid_cells(&t->grid) + 1, LANDMARK_ROW_BYTES);
    if (!block) {
        return false;
    }
    void *rows = block + (LANDMARK_ROW_BYTES - (uintptr_t)block % LANDMARK_ROW_BYTES);
    bool is_narrow = has_small_costs(t);
    *table = (landmarks){.narrow = is_narrow ? rows : NULL, .wide = is_narrow ? NULL : rows};
    pz_choose_bounds(table, true);

    pz_arena scratch = pz_arena_open(budget);
    placement p = {.budget = budget, .terrain = t, .connected = connected, .table = table};
    bool placed = is_narrow ? fill_narrow(&p, &scratch) : fill_wide(&p, &scratch);
    pz_arena_close(&scratch);
    if (!placed) {
        pz_release(&budget->kept, block);
    }
    return placed;
}
