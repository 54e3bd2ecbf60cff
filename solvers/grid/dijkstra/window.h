/* A byte for each cell of a rectangle of the grid, with walls round it. A search keeps its state in
 * one, so that a short query need not copy a large grid. */
#ifndef PZ_GRID_WINDOW_H
#define PZ_GRID_WINDOW_H

#include "core/frame.h"
#include "grid/terrain/terrain.h"

typedef struct {
    pz_pos corner; /* its top left cell in the grid */
    pz_frame frame;
    uint8_t *bytes;
} window;

/* In place of a byte for every open cell: its own cost, which must fit. */
enum { OWN_COST = 0 };

/* Makes a window from `low` to `high`, or as far as the grid goes. One of over a quarter of the
 * grid would save too little, and is made the whole grid. A wall's byte is 0, and that of
 * any other cell is `open`. False if the budget stops it. */
bool pz_open_window(window *w, pz_arena *arena, const terrain *t, pz_pos low, pz_pos high,
                    uint8_t open);

static inline pz_pos within_window(const window *w, pz_pos cell) {
    return (pz_pos){cell.row - w->corner.row, cell.col - w->corner.col};
}

static inline bool window_holds(const window *w, pz_pos cell) {
    return frame_holds(&w->frame, within_window(w, cell));
}

static inline int window_index(const window *w, pz_pos cell) {
    return frame_index(&w->frame, within_window(w, cell));
}

static inline uint8_t *window_byte(const window *w, pz_pos cell) {
    return &w->bytes[window_index(w, cell)];
}

/* The inverse of window_index. */
static inline pz_pos window_cell(const window *w, int index) {
    pz_pos inside = frame_pos(&w->frame, index);
    return (pz_pos){w->corner.row + inside.row, w->corner.col + inside.col};
}

#endif
