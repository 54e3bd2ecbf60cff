/* The geometry of hexagons in offset coordinates. A hexagon's six steps are six of the eight
 * headings. Where a diagonal one leads depends on whether the cell's row or column is pushed. */
#ifndef PZ_GRID_HEXAGONS_H
#define PZ_GRID_HEXAGONS_H

#include "grid/terrain/cells.h"

enum { HEX_STEPS = 6 };

static inline bool pushes_rows(pz_hex hex) {
    return hex == PZ_HEX_ODD_R || hex == PZ_HEX_EVEN_R;
}

/* Whether the cell's row is pushed right, or its column down. */
static inline bool is_pushed(pz_hex hex, pz_pos cell) {
    bool is_odd = (pushes_rows(hex) ? cell.row : cell.col) & 1;
    return is_odd == (hex == PZ_HEX_ODD_R || hex == PZ_HEX_ODD_Q);
}

/* step_from, on hexagons or on squares. */
static inline pz_pos step_on(pz_hex hex, pz_pos cell, int heading) {
    pz_pos next = step_from(cell, heading);
    if (hex == PZ_HEX_NONE) {
        return next;
    }
    /* A slanting step against the push stays in its column, or its row. No branch depends on it. */
    int against = is_pushed(hex, cell) ? -1 : 1;
    int is_slanting = heading >= DIRECTIONS;
    if (pushes_rows(hex)) {
        next.col -= against * (is_slanting & (next.col - cell.col == against));
    } else {
        next.row -= against * (is_slanting & (next.row - cell.row == against));
    }
    return next;
}

/* The least number of steps between two hexagons. */
static inline int hex_distance(pz_hex hex, pz_pos a, pz_pos b) {
    int lines = abs(pushes_rows(hex) ? a.row - b.row : a.col - b.col);
    int along = pushes_rows(hex) ? a.col - b.col : a.row - b.row;
    int halves = abs(2 * along + is_pushed(hex, a) - is_pushed(hex, b));
    return lines + max_int(halves - lines, 0) / 2; /* a step to the next line gains half a cell */
}

#endif
