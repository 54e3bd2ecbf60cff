/* A flood fill from the start, which measures each cell's distance to the goals. With many goals
 * the distances come from a breadth-first search that ignores walls. */
#include "grid/queries/nearest_cells.h"

#include "grid/terrain/cell_pages.h"

/* Up to this many goals, it is quicker to measure the distance to each. */
enum { FEW_GOALS = 8 };

typedef struct {
    terrain layout; /* without diagonals */
    pz_cells goals;
    int *by_cell; /* NULL for few goals */
} goal_distances;

/* Gives a distance to a cell that has none yet. Here they are counted from 1. */
static bool reach(pz_arena *arena, goal_distances *d, cell_list *ring, pz_pos cell, int distance) {
    const pz_grid *grid = &d->layout.grid;
    if (grid_holds(grid, cell) && d->by_cell[grid_index(grid, cell)] == 0) {
        d->by_cell[grid_index(grid, cell)] = distance;
        return PZ_APPEND(arena, ring, cell) && pz_spend(arena->budget, 8);
    }
    return true;
}

static bool spread_distances(pz_arena *arena, goal_distances *d) {
    cell_list rings[2] = {0};
    step_list steps = steps_of(&d->layout);
    d->by_cell = PZ_NEW_ZEROED(arena, int, grid_cells(&d->layout.grid));
    bool going = d->by_cell != NULL;
    for (size_t i = 0; going && i < d->goals.count; i++) {
        going = reach(arena, d, &rings[1], d->goals.items[i], 1);
    }
    for (int distance = 1; going && rings[distance % 2].count > 0; distance++) {
        for (cell_list *ring = &rings[distance % 2]; going && ring->count > 0;) {
            pz_pos cell = ring->items[--ring->count];
            for (int i = 0; going && i < steps.count; i++) {
                going = reach(arena, d, &rings[1 - distance % 2],
                              step_on(d->layout.hex, cell, steps.headings[i]), distance + 1);
            }
        }
    }
    return going;
}

static int distance_to_goals(const goal_distances *d, pz_pos cell) {
    if (d->by_cell) {
        return d->by_cell[grid_index(&d->layout.grid, cell)] - 1;
    }
    int least = INT32_MAX;
    for (size_t i = 0; i < d->goals.count; i++) {
        least = min_int(least, (int)least_distance(&d->layout, cell, d->goals.items[i]));
    }
    return least;
}

typedef struct {
    const terrain *terrain;
    cell_pages is_seen; /* a bool for each cell */
    cell_list stack;
} flood;

static bool push_if_new(flood *f, pz_pos cell) {
    size_t index = grid_index(&f->terrain->grid, cell);
    bool *page = touch_page(&f->is_seen, index);
    if (!page || page[index % PAGE_CELLS]) {
        return page != NULL;
    }
    page[index % PAGE_CELLS] = true;
    return PZ_APPEND(f->is_seen.arena, &f->stack, cell);
}

static bool follow_moves(flood *f, pz_pos cell) {
    const terrain *t = f->terrain;
    step_list steps = t->passages ? steps_of(t) : connecting_steps(t);
    link_list links = pz_links_at(t, cell, false);
    bool going = true;
    for (int i = 0; going && i < steps.count; i++) {
        pz_pos next = step_on(t->hex, cell, steps.headings[i]);
        going = cost_of_step(t, cell, next, steps.headings[i]) == 0 || push_if_new(f, next);
    }
    for (size_t i = 0; going && i < links.count; i++) {
        going = push_if_new(f, links.items[i].to);
    }
    return going;
}

bool pz_find_nearest_cells(pz_arena *arena, const terrain *t, pz_pos start, pz_cells goals,
                           cell_list *nearest) {
    goal_distances distances = {.layout = {.grid = t->grid, .hex = t->hex}, .goals = goals};
    if (goals.count > FEW_GOALS && !spread_distances(arena, &distances)) {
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
        going = pz_spend(arena->budget, 8) &&
                (distance > least || PZ_APPEND(arena, nearest, cell)) && follow_moves(&f, cell);
    }
    return going;
}
