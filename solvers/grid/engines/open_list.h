/* The open list of a search over cells: the best known cost of each cell, the step that reached it,
 * and a binary heap of the cells to expand. A cell whose cost improves is pushed again, and its
 * older entry is skipped when it is popped. */
#ifndef PZ_GRID_OPEN_LIST_H
#define PZ_GRID_OPEN_LIST_H

#include "core/heap.h"
#include "grid/terrain/cell_pages.h"
#include "grid/terrain/cells.h"

typedef struct {
    uint8_t heading : 4; /* of the step into the cell; NO_HEADING where the search starts */
    bool is_reached : 1;
    bool is_expanded : 1;
    bool is_goal : 1;
} cell_state;

typedef struct {
    double cost[PAGE_CELLS];
    cell_state state[PAGE_CELLS];
} open_list_page;

typedef struct {
    const pz_grid *grid;
    cell_pages cells;
    pz_heap heap;
    bool failed; /* the budget has refused memory */
} open_list;

/* A cell as it is popped. */
typedef struct {
    pz_pos cell;
    double cost, priority;
    cell_state state;
} popped_cell;

/* Makes an empty list. False when the budget refuses the memory. */
static inline bool open_list_init(open_list *list, pz_arena *arena, const pz_grid *grid) {
    *list = (open_list){.grid = grid};
    return cell_pages_open(&list->cells, arena, grid_cells(grid), sizeof(open_list_page));
}

/* The state of a cell, to read or write. NULL when the budget refuses the memory. */
static inline cell_state *open_list_state(open_list *list, pz_pos cell) {
    size_t index = grid_index(list->grid, cell);
    open_list_page *page = touch_page(&list->cells, index);
    return page ? &page->state[index % PAGE_CELLS] : NULL;
}

/* Records a way to a cell, if it is cheaper than any before. The caller must then push the cell. */
static inline bool open_list_improve(open_list *list, pz_pos cell, int heading, double cost) {
    size_t index = grid_index(list->grid, cell);
    open_list_page *page = touch_page(&list->cells, index);
    if (!page) {
        list->failed = true;
        return false;
    }
    cell_state *state = &page->state[index % PAGE_CELLS];
    if (state->is_reached && (state->is_expanded || page->cost[index % PAGE_CELLS] <= cost)) {
        return false;
    }
    page->cost[index % PAGE_CELLS] = cost;
    *state = (cell_state){
        .heading = (uint8_t)heading & 15U, .is_reached = true, .is_goal = state->is_goal};
    return true;
}

/* Queues a cell that has just been improved. */
static inline void open_list_push(open_list *list, pz_pos cell, double priority) {
    heap_entry entry = {priority_of(priority), cell_key(cell)};
    list->failed |= !heap_push(list->cells.arena, &list->heap, entry);
}

/* Takes the cell of the lowest priority, and marks it as expanded. False if there is none. */
static inline bool open_list_pop(open_list *list, popped_cell *next) {
    while (list->heap.count > 0) {
        heap_entry entry = heap_pop(&list->heap);
        pz_pos cell = cell_of_key(entry.value);
        size_t index = grid_index(list->grid, cell);
        open_list_page *page = page_of(&list->cells, index);
        index %= PAGE_CELLS;
        if (page && !page->state[index].is_expanded) {
            page->state[index].is_expanded = true;
            *next = (popped_cell){cell, page->cost[index], cost_of_priority(entry.priority),
                                  page->state[index]};
            return true;
        }
    }
    return false;
}

#endif
