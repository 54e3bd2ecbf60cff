/* Opens a larger window, and copies the old one into it. The new margin is as large as the window
 * was, so all the copying is in proportion to the final size. */
#include "grid/dijkstra/growing_window.h"

enum { FIRST_MARGIN = 12 };

static void measure_window(growing_window *g, const terrain *t) {
    const window *w = &g->window;
    pz_pos low = w->corner;
    pz_pos end = {low.row + w->frame.rows, low.col + w->frame.cols};
    g->inner_low = (pz_pos){low.row + (low.row > 0), low.col + (low.col > 0)};
    g->inner_high =
        (pz_pos){end.row - 1 - (end.row < t->grid.rows), end.col - 1 - (end.col < t->grid.cols)};
    for (int i = 1; i <= 2; i++) {
        pz_pos cell = {i, i}; /* on hexagons, just one of the two is pushed */
        int *offsets = g->offsets[t->hex && is_pushed(t->hex, cell)];
        for (int heading = 0; heading < HEADINGS; heading++) {
            offsets[heading] =
                window_index(w, step_on(t->hex, cell, heading)) - window_index(w, cell);
        }
    }
}

bool pz_grow_window(growing_window *g, pz_arena *arena, const terrain *t, pz_pos cell) {
    const window old = g->window;
    pz_pos size = {old.frame.rows, old.frame.cols};
    pz_pos margin = {size.row + FIRST_MARGIN, size.col + FIRST_MARGIN};
    pz_pos low = {min_int(old.corner.row, cell.row - margin.row),
                  min_int(old.corner.col, cell.col - margin.col)};
    pz_pos high = {max_int(old.corner.row + size.row, cell.row + margin.row),
                   max_int(old.corner.col + size.col, cell.col + margin.col)};
    if (!pz_open_window(&g->window, arena, t, low, high, g->open)) {
        return false;
    }
    for (pz_pos at = old.corner; at.row < old.corner.row + size.row; at.row++) {
        memcpy(window_byte(&g->window, at), window_byte(&old, at), (size_t)size.col);
    }
    pz_release(arena, old.bytes);
    measure_window(g, t);
    return true;
}
