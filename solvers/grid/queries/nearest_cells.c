/* A flood fill from the start, which measures each cell's distance to the goals. With many goals
 * the distances come from a distance transform (Rosenfeld and Pfaltz, 1966). */
#include "grid/queries/nearest_cells.h"

#include "grid/terrain/cell_pages.h"

/* Up to this many goals, it is quicker to measure the distance to each. */
enum { FEW_GOALS = 8 };

typedef struct {
    const pz_grid *grid;
    pz_cells goals;
    int *by_cell; /* NULL for few goals */
} goal_distances;

/* One pass over the grid: from the top left if `step` is 1, from the bottom right if it is -1. Each
 * cell takes one more than the two neighbours that the pass has already seen, if that is less. */
static bool spread_distances(pz_budget *budget, const pz_grid *grid, int *distances, int step) {
    ptrdiff_t cell = step > 0 ? 0 : (ptrdiff_t)grid_cells(grid) - 1;
    for (int row = 0; row < grid->rows; row++) {
        for (int col = 0; col < grid->cols; col++, cell += step) {
            int beside = col > 0 ? distances[cell - step] : INT32_MAX - 1;
            int above = row > 0 ? distances[cell - (ptrdiff_t)step * grid->cols] : INT32_MAX - 1;
            distances[cell] = min_int(distances[cell], min_int(beside, above) + 1);
            if (!pz_spend_in_loop(budget, (size_t)cell)) {
                return false;
            }
        }
    }
    return true;
}

static bool transform(pz_arena *arena, goal_distances *d) {
    size_t cells = grid_cells(d->grid);
    d->by_cell = PZ_NEW(arena, int, cells);
    if (!d->by_cell) {
        return false;
    }
    for (size_t cell = 0; cell < cells; cell++) {
        d->by_cell[cell] = d->grid->rows + d->grid->cols;
        if (!pz_spend_in_loop(arena->budget, cell)) {
            return false;
        }
    }
    for (size_t i = 0; i < d->goals.count; i++) {
        d->by_cell[grid_index(d->grid, d->goals.items[i])] = 0;
    }
    return spread_distances(arena->budget, d->grid, d->by_cell, 1) &&
           spread_distances(arena->budget, d->grid, d->by_cell, -1);
}

static int distance_to_goals(const goal_distances *d, pz_pos cell) {
    if (d->by_cell) {
        return d->by_cell[grid_index(d->grid, cell)];
    }
    int least = INT32_MAX;
    for (size_t i = 0; i < d->goals.count; i++) {
        least = min_int(least, manhattan(cell, d->goals.items[i]));
    }
    return least;
}

typedef struct {
    const terrain *terrain;
    cell_pages is_seen; /* a bool for each cell */
    cell_list stack;
} flood;

static bool push_if_new(flood *f, pz_pos cell) {
    if (cost_at(f->terrain, cell) == 0) {
        return true;
    }
    size_t index = grid_index(&f->terrain->grid, cell);
    bool *page = touch_page(&f->is_seen, index);
    if (!page || page[index % PAGE_CELLS]) {
        return page != NULL;
    }
    page[index % PAGE_CELLS] = true;
    return PZ_APPEND(f->is_seen.arena, &f->stack, cell);
}

bool pz_find_nearest_cells(pz_arena *arena, const terrain *t, pz_pos start, pz_cells goals,
                           cell_list *nearest) {
    goal_distances distances = {.grid = &t->grid, .goals = goals};
    if (goals.count > FEW_GOALS && !transform(arena, &distances)) {
        return false;
    }
    flood f = {.terrain = t};
    bool going = cell_pages_open(&f.is_seen, arena, grid_cells(&t->grid), PAGE_CELLS) &&
                 push_if_new(&f, start);
    for (int least = INT32_MAX; going && f.stack.count > 0;) {
        pz_pos cell = f.stack.items[--f.stack.count];
        int distance = distance_to_goals(&distances, cell);
        if (distance < least) {
            least = distance;
            nearest->count = 0;
        }
        going = pz_spend(arena->budget, 8) && (distance > least || PZ_APPEND(arena, nearest, cell));
        for (int heading = 0; going && heading < connecting_headings(t); heading++) {
            going = push_if_new(&f, step_from(cell, heading));
        }
    }
    return going;
}
