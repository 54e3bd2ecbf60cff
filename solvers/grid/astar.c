/* Textbook A*. The heuristic is the Manhattan distance times the least cost of a cell, which never
 * overestimates, however cheap the cells are. A cell that is improved is queued again, and its
 * stale entry is skipped when it comes up. */
#include <string.h>

#include "core/budget.h"
#include "core/heap.h"
#include "grid/grid.h"

typedef struct {
    grid_search *search;
    double *cost_to; /* valid where a cell is marked */
    pz_heap open;
} astar;

/* The bits of doubles that are not negative sort as the doubles do. */
static uint64_t priority_of(const astar *a, pz_pos cell, double cost_so_far) {
    int distance = manhattan(cell, a->search->goal);
    double estimate = cost_so_far + distance * a->search->least_cost;
    uint64_t bits = 0;
    memcpy(&bits, &estimate, sizeof bits);
    return bits;
}

static bool reach(astar *a, pz_pos cell, int direction, double cost) {
    int index = frame_index(&a->search->frame, cell);
    if (a->search->marks[index] && a->cost_to[index] <= cost) {
        return true;
    }
    a->search->marks[index] = (uint8_t)(ENTERED_BY + direction);
    a->cost_to[index] = cost;
    heap_entry entry = {priority_of(a, cell, cost), (uint64_t)cell.row << 32 | (uint32_t)cell.col};
    return heap_push(a->search->arena, &a->open, entry);
}

static bool expand(astar *a, pz_pos cell, double cost) {
    const pz_grid *grid = a->search->grid;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        pz_pos next = neighbour(cell, direction);
        double price = grid_holds(grid, next) ? grid_cost(grid, next) : 0;
        if (price > 0 && !reach(a, next, direction, cost + price)) {
            return false;
        }
    }
    return true;
}

search_end pz_grid_astar(grid_search *search) {
    pz_budget *budget = search->arena->budget;
    astar a = {.search = search,
               .cost_to = PZ_NEW(search->arena, double, (size_t)search->frame.size)};
    if (!a.cost_to || !reach(&a, search->start, 0, 0)) {
        return SEARCH_STOPPED;
    }
    while (a.open.count > 0) {
        heap_entry entry = heap_pop(&a.open);
        pz_pos cell = {(int)(entry.value >> 32), (int)(uint32_t)entry.value};
        double cost = a.cost_to[frame_index(&search->frame, cell)];
        if (entry.priority != priority_of(&a, cell, cost)) {
            continue;
        }
        if (same_cell(cell, search->goal)) {
            search->cost = cost;
            return SEARCH_FOUND;
        }
        double estimate = 0;
        memcpy(&estimate, &entry.priority, sizeof estimate);
        pz_prove_bound(budget, estimate);
        budget->progress.expanded++;
        if (!pz_spend(budget, 32) || !expand(&a, cell, cost)) {
            return SEARCH_STOPPED;
        }
    }
    return SEARCH_EXHAUSTED;
}
