/* Draws a board of coloured squares or hexagons on a canvas, and walks over it. */
#ifndef DRAWING_CELL_DRAWING_H
#define DRAWING_CELL_DRAWING_H

#include "drawing/canvas.h"

/* Hexagons have every other row pushed right by half a cell, or every other column down. They are a
 * little stretched, so that their rows and columns are as far apart as those of squares. */
typedef struct {
    bool pushes_rows, pushes_columns;
    int pushed_parity; /* 1 if those are the odd ones */
} cell_layout;

#define SQUARES ((cell_layout){0})

static inline bool is_pushed(cell_layout layout, pz_pos cell) {
    return (layout.pushes_rows && cell.row % 2 == layout.pushed_parity) ||
           (layout.pushes_columns && cell.col % 2 == layout.pushed_parity);
}

point centre_in(cell_layout layout, pz_pos cell);

static inline point centre_of(pz_pos square) {
    return centre_in(SQUARES, square);
}

/* The colours of a board's cells. */
typedef struct {
    pz_pos size;
    cell_layout layout;
    const colour *palette; /* the first is BACKGROUND, and no more than MOST_IMAGE_COLOURS */
    int colours;
    int (*index_of)(const void *context, pz_pos cell); /* into the palette */
    const void *context;
} cell_colours;

/* A board that would take very many shapes is drawn as an image, in which a hexagon is a square in
 * the same place. */
void draw_cells(canvas *c, const cell_colours *board);

/* Draws the squares whose index is 1 as one shape. The board needs no palette. */
void mark_cells(canvas *c, const cell_colours *board, shape_style style);

/* The group of a piece that is on `cells[i]` after i steps. It has no frames if memory is refused.
 */
group walker_on(canvas *c, cell_layout layout, const pz_pos *cells, size_t count);

/* Draws a line along the way of such a group, wide enough to be seen on any board. */
void draw_trail(canvas *c, const group *walker, colour stroke);

#endif
