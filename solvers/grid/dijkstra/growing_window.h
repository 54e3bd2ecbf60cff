/* A window that grows with a search, and keeps the bytes that the search has changed. */
#ifndef PZ_GRID_GROWING_WINDOW_H
#define PZ_GRID_GROWING_WINDOW_H

#include "grid/dijkstra/window.h"

typedef struct {
    window window;
    uint8_t open;                 /* the byte that an open cell starts with */
    pz_pos inner_low, inner_high; /* between these, a cell's neighbours need no larger window */
    int offsets[2][HEADINGS];     /* by whether a cell is pushed: what a step adds to its index */
} growing_window;

/* A window that holds no cell yet, and will grow from this one. */
static inline growing_window window_growing_from(pz_pos cell, uint8_t open) {
    return (growing_window){.window.corner = cell, .open = open, .inner_high = {-1, -1}};
}

/* Whether the window has bytes for a cell of the grid and for all its neighbours. */
static inline bool window_surrounds(const growing_window *g, pz_pos cell) {
    return cell.row >= g->inner_low.row && cell.row <= g->inner_high.row &&
           cell.col >= g->inner_low.col && cell.col <= g->inner_high.col;
}

/* Makes that so. The bytes move, and the offsets change. False if the budget stops it. */
bool pz_grow_window(growing_window *g, pz_arena *arena, const terrain *t, pz_pos cell);

#endif
