/* Textbook A*. The heuristic is the open distance times the least cost of a cell, which never
 * overestimates, however cheap the cells are; on a prepared map, the landmarks may raise it. A cell
 * that is improved is queued again, and its stale entry is skipped when it comes up. */
#include <math.h>

#include "core/heap.h"
#include "grid/pages.h"
#include "grid/prepared_map.h"

/* For more goals than this, the heuristic is the distance to the box round them. */
enum { FEW_GOALS = 8 };

enum { HEADING_MASK = 7, REACHED = 8, EXPANDED = 16, IS_GOAL = 32 };

typedef struct {
    double cost[PAGE_CELLS];
    uint8_t mark[PAGE_CELLS];
} page;

typedef struct {
    grid_search *search;
    const terrain *terrain;
    pages cells;
    pz_heap open;
    pz_pos low, high; /* the corners of that box */
} astar;

static double bound_to(const astar *a, pz_pos cell, pz_pos low, pz_pos high) {
    int rows = max_int(max_int(low.row - cell.row, cell.row - high.row), 0);
    int cols = max_int(max_int(low.col - cell.col, cell.col - high.col), 0);
    return open_distance(a->terrain->diagonal, rows, cols) * a->terrain->least;
}

static double bound_of(const astar *a, pz_pos cell) {
    const grid_search *s = a->search;
    if (s->goal_count == 0 || s->goal_count > FEW_GOALS) {
        return s->goal_count ? bound_to(a, cell, a->low, a->high) : 0;
    }
    double least = INFINITY;
    for (const pz_pos *goal = s->goals; goal < s->goals + s->goal_count; goal++) {
        double bound = bound_to(a, cell, *goal, *goal);
        double known =
            s->map ? landmark_bound(&s->map->landmarks, &a->terrain->grid, cell, *goal) : 0;
        bound = known > bound ? known : bound;
        least = bound < least ? bound : least;
    }
    return least;
}

static bool reach(astar *a, pz_pos cell, int heading, double cost) {
    size_t index = grid_index(&a->terrain->grid, cell);
    page *p = touch_page(&a->cells, index);
    index %= PAGE_CELLS;
    if (!p || (p->mark[index] & REACHED && p->cost[index] <= cost)) {
        return p != NULL;
    }
    p->mark[index] = (uint8_t)((p->mark[index] & IS_GOAL) | REACHED | heading);
    p->cost[index] = cost;
    return heap_push(a->search->arena, &a->open,
                     (heap_entry){priority_of(cost + bound_of(a, cell)), cell_key(cell)});
}

static bool expand(astar *a, pz_pos cell, double cost) {
    double costs[HEADINGS];
    for (int heading = 0, count = look_around(a->terrain, cell, costs); heading < count;
         heading++) {
        if (costs[heading] > 0 && !reach(a, step_from(cell, heading), heading,
                                         cost + step_cost(costs[heading], heading))) {
            return false;
        }
    }
    a->search->arena->budget->progress.expanded++;
    return pz_spend(a->search->arena->budget, 32);
}

static int heading_of(const void *self, pz_pos cell) {
    const astar *a = self;
    size_t index = grid_index(&a->terrain->grid, cell);
    const page *p = page_of(&a->cells, index);
    return p ? p->mark[index % PAGE_CELLS] & HEADING_MASK : 0;
}

typedef struct {
    pz_pos cell;
    double cost, estimate;
    bool is_goal;
} settled;

/* False when none is left. */
static bool take_next(astar *a, settled *next) {
    while (a->open.count > 0) {
        heap_entry entry = heap_pop(&a->open);
        size_t index = grid_index(&a->terrain->grid, cell_of_key(entry.value));
        page *p = page_of(&a->cells, index);
        index %= PAGE_CELLS;
        if (p && !(p->mark[index] & EXPANDED)) {
            p->mark[index] |= EXPANDED;
            *next =
                (settled){cell_of_key(entry.value), p->cost[index], 0, p->mark[index] & IS_GOAL};
            memcpy(&next->estimate, &entry.priority, sizeof next->estimate);
            return true;
        }
    }
    return false;
}

static bool open_astar(astar *a, grid_search *search) {
    *a = (astar){.search = search, .terrain = search->terrain, .low = {INT32_MAX, INT32_MAX}};
    if (!pages_open(&a->cells, search->arena, grid_cells(&a->terrain->grid), sizeof(page))) {
        return false;
    }
    for (size_t i = 0; i < search->goal_count; i++) {
        pz_pos goal = search->goals[i];
        size_t index = grid_index(&a->terrain->grid, goal);
        page *p = touch_page(&a->cells, index);
        if (!p || !pz_spend(search->arena->budget, 16)) {
            return false;
        }
        p->mark[index % PAGE_CELLS] = IS_GOAL;
        a->low = (pz_pos){min_int(a->low.row, goal.row), min_int(a->low.col, goal.col)};
        a->high = (pz_pos){max_int(a->high.row, goal.row), max_int(a->high.col, goal.col)};
    }
    return reach(a, search->start, 0, 0);
}

search_end pz_grid_astar(grid_search *search) {
    astar a;
    if (!open_astar(&a, search)) {
        return SEARCH_STOPPED;
    }
    for (settled next; take_next(&a, &next);) {
        if (next.is_goal) {
            search->cost = next.cost;
            return trace_back(search, next.cell, heading_of, &a);
        }
        pz_report_bound(search->arena->budget, next.estimate);
        if (!note_explored(search, next.cell) || !expand(&a, next.cell, next.cost)) {
            return SEARCH_STOPPED;
        }
    }
    return SEARCH_EXHAUSTED;
}

/* With no goal to aim for, the cells come up in order of cost: the first of the nearest is
 * cheapest. */
search_end pz_grid_approach(grid_search *search, const pz_pos *goals, size_t count) {
    astar a;
    search->goal_count = 0;
    if (!open_astar(&a, search)) {
        return SEARCH_STOPPED;
    }
    pz_pos best = search->start;
    int least = INT32_MAX;
    for (settled next; take_next(&a, &next);) {
        for (size_t i = 0; i < count; i++) {
            if (manhattan(next.cell, goals[i]) < least) {
                least = manhattan(next.cell, goals[i]);
                best = next.cell;
                search->cost = next.cost;
            }
        }
        pz_count_steps(search->arena->budget, count / 2);
        if (!expand(&a, next.cell, next.cost)) {
            return SEARCH_STOPPED;
        }
    }
    return trace_back(search, best, heading_of, &a);
}
