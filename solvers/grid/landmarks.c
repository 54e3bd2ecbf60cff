/* Places the landmarks, and fills in their rows. */
#include <float.h>

#include "grid/prepared_map.h"
#include "grid/sweep.h"

enum { CACHE_LINE = 64 };

/* The wide rows take 16 sweeps on a heap, which beyond this would outlast a request. */
enum { MOST_WIDE_CELLS = 2500000 };

static void *new_rows(pz_arena *arena, size_t cells, void **block) {
    char *bytes = *block = pz_alloc_zeroed(arena, cells + 1, CACHE_LINE);
    return bytes ? bytes + (CACHE_LINE - (uintptr_t)bytes % CACHE_LINE) : NULL;
}

/* On open ground the best landmarks are behind the goal, so they go evenly round the edge. */
static pz_pos edge_landmark(const pz_grid_map *map, int number) {
    const pz_grid *grid = &map->terrain.grid;
    int side = number / (NARROW_COUNT / 4);
    double along = (double)(number % (NARROW_COUNT / 4)) * 4 / NARROW_COUNT;
    double row = (double[]){0, along, 1, 1 - along}[side] * (grid->rows - 1);
    double col = (double[]){along, 1, 1 - along, 0}[side] * (grid->cols - 1);
    for (int i = 0, steps = max_int(grid->rows, grid->cols); i < steps; i++) {
        double part = (double)i / steps;
        pz_pos cell = {(int)(row + (grid->rows - 1 - 2 * row) * part),
                       (int)(col + (grid->cols - 1 - 2 * col) * part)};
        if (map->components[grid_index(grid, cell)] == map->largest) {
            return cell;
        }
    }
    return map->in_largest;
}

/* SEARCH_EXHAUSTED if a distance needs over 16 bits. */
static search_end fill_narrow(pz_arena *scratch, const pz_grid_map *map, narrow_row *rows,
                              double *costs) {
    const pz_grid *grid = &map->terrain.grid;
    for (int number = 0; number < NARROW_COUNT; number++) {
        pz_pos landmark = edge_landmark(map, number);
        if (!pz_sweep(scratch->budget, &map->terrain,
                      &(sweep){.from = &landmark, .count = 1, .costs = costs})) {
            return SEARCH_STOPPED;
        }
        double first = grid_cost(grid, landmark);
        for (size_t cell = 0; cell < grid_cells(grid); cell++) {
            double length =
                costs[cell] < 0 ? 0 : 2 * costs[cell] + first - pz_grid_cost(grid, cell);
            if (length > UINT16_MAX || !pz_spend(scratch->budget, 2)) {
                return length > UINT16_MAX ? SEARCH_EXHAUSTED : SEARCH_STOPPED;
            }
            rows[cell].to[number] = (uint16_t)length;
        }
    }
    return SEARCH_FOUND;
}

/* In mazes the best landmarks are at the far ends, so each goes where the others are furthest. */
static pz_pos furthest_cell(const pz_grid *grid, const double *nearest) {
    size_t best = 0;
    for (size_t cell = 0; cell < grid_cells(grid); cell++) {
        best = nearest[cell] > nearest[best] ? cell : best;
    }
    return (pz_pos){(int)(best / (size_t)grid->cols), (int)(best % (size_t)grid->cols)};
}

static bool fill_wide(pz_budget *budget, pz_grid_map *map, wide_row *rows, double *costs,
                      double *nearest) {
    const terrain *t = &map->terrain;
    bool is_symmetric = t->least == t->greatest;
    double greatest = 0;
    pz_pos landmark = map->in_largest;
    bool swept = pz_sweep(budget, t, &(sweep){.from = &landmark, .count = 1, .costs = nearest});
    for (int column = 0; swept && column < WIDE_COUNT; column++) {
        bool backward = column % 2;
        landmark = backward ? landmark : furthest_cell(&t->grid, nearest);
        swept =
            (backward && is_symmetric) ||
            pz_sweep(budget, t,
                     &(sweep){.from = &landmark, .count = 1, .backward = backward, .costs = costs});
        for (size_t cell = 0; swept && cell < grid_cells(&t->grid); cell++) {
            double cost = costs[cell] < 0 ? 0 : costs[cell];
            rows[cell].of[column] = (float)(backward ? -cost : cost);
            nearest[cell] =
                column == 0 || costs[cell] < nearest[cell] ? costs[cell] : nearest[cell];
            greatest = cost > greatest ? cost : greatest;
            swept = pz_spend(budget, 3);
        }
    }
    map->landmarks.slack = 4 * FLT_EPSILON * greatest + FLT_MIN;
    return swept;
}

static bool place(pz_arena *arena, pz_arena *scratch, pz_grid_map *map) {
    size_t cells = grid_cells(&map->terrain.grid);
    if (!has_small_costs(&map->terrain) && cells > MOST_WIDE_CELLS) {
        return true;
    }
    void *block = NULL;
    void *rows = new_rows(arena, cells, &block);
    double *costs = PZ_NEW(scratch, double, cells);
    search_end end = !rows || !costs                  ? SEARCH_STOPPED
                     : has_small_costs(&map->terrain) ? fill_narrow(scratch, map, rows, costs)
                                                      : SEARCH_EXHAUSTED;
    double *nearest =
        end == SEARCH_EXHAUSTED && cells <= MOST_WIDE_CELLS ? PZ_NEW(scratch, double, cells) : NULL;
    if (end == SEARCH_FOUND) {
        map->landmarks.narrow = rows;
    } else if (nearest && fill_wide(arena->budget, map, rows, costs, nearest)) {
        map->landmarks.wide = rows;
    } else {
        pz_release(arena, block);
    }
    return !pz_budget_expired(arena->budget);
}

bool pz_place_landmarks(pz_arena *arena, pz_grid_map *map) {
    pz_arena scratch = pz_arena_open(arena->budget);
    pz_choose_bounds(&map->landmarks, true);
    bool placed = map->largest == 0 || place(arena, &scratch, map);
    pz_arena_close(&scratch);
    return placed;
}
