/* Copies costs into a window, in loops that the compiler vectorises. */
#include "grid/dijkstra/window.h"

static inline uint8_t byte_of(double cost, uint8_t open) {
    return (uint8_t)(int)(open == OWN_COST ? cost : cost > 0 ? open : 0.0);
}

static void copy_row(uint8_t *restrict bytes, pz_grid grid, size_t first, size_t count,
                     uint8_t open) {
    if (grid.costs) {
        for (size_t i = 0; i < count; i++) {
            bytes[i] = byte_of(grid.costs[first + i], open);
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            uint8_t cost = grid.byte_costs[first + i];
            bytes[i] = open == OWN_COST || cost == 0 ? cost : open;
        }
    }
}

/* Goes through the changes or through the window's cells, whichever is quicker. */
static void copy_changes(const window *w, const terrain *t, uint8_t open) {
    int cells = w->frame.rows * w->frame.cols;
    bool are_many = t->changes.count > 4 * (size_t)cells;
    for (int i = 0; are_many && i < cells; i++) {
        pz_pos cell = {w->corner.row + i / w->frame.cols, w->corner.col + i % w->frame.cols};
        *window_byte(w, cell) = byte_of(cost_at(t, cell), open);
    }
    for (size_t i = 0; !are_many && i < t->changes.count; i++) {
        cell_value change = t->changes.items[i];
        if (window_holds(w, change.at)) {
            *window_byte(w, change.at) = byte_of(change.value, open);
        }
    }
}

bool pz_open_window(window *w, pz_arena *arena, const terrain *t, pz_pos low, pz_pos high,
                    uint8_t open) {
    w->corner = (pz_pos){max_int(low.row, 0), max_int(low.col, 0)};
    w->frame = frame_around(min_int(high.row + 1, t->grid.rows) - w->corner.row,
                            min_int(high.col + 1, t->grid.cols) - w->corner.col);
    if ((size_t)w->frame.rows * (size_t)w->frame.cols > grid_cells(&t->grid) / 4) {
        *w = (window){.frame = frame_around(t->grid.rows, t->grid.cols)};
    }
    w->bytes = PZ_NEW_ZEROED(arena, uint8_t, (size_t)w->frame.size);
    if (!w->bytes) {
        return false;
    }
    size_t cols = (size_t)w->frame.cols;
    for (int row = 0; row < w->frame.rows; row++) {
        pz_pos first = {w->corner.row + row, w->corner.col};
        copy_row(window_byte(w, first), t->grid, grid_index(&t->grid, first), cols, open);
        if (!pz_spend(arena->budget, 2 + cols / 32)) {
            return false;
        }
    }
    copy_changes(w, t, open);
    return true;
}
