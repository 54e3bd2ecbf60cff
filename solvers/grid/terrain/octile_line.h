/* The path between two cells that takes all its diagonal steps first, and then its straight ones.
 * Where it meets no wall it is a shortest path on uniform terrain. Jump point search and the
 * subgoal graph build their paths from such lines. */
#ifndef PZ_GRID_OCTILE_LINE_H
#define PZ_GRID_OCTILE_LINE_H

#include "grid/terrain/bit_planes.h"

typedef struct {
    pz_pos diagonal, straight; /* what a step of each kind adds to a cell */
    int diagonal_steps, straight_steps;
} octile_line;

/* The line from one cell to another. */
static inline octile_line octile_line_between(pz_pos from, pz_pos to) {
    int rows = abs(to.row - from.row);
    int cols = abs(to.col - from.col);
    pz_pos diagonal = {sign_of(to.row - from.row), sign_of(to.col - from.col)};
    pz_pos straight = {rows > cols ? diagonal.row : 0, rows > cols ? 0 : diagonal.col};
    return (octile_line){diagonal, straight, min_int(rows, cols), abs(rows - cols)};
}

/* How many steps the line from one cell to another has. */
static inline size_t octile_steps(pz_pos from, pz_pos to) {
    return (size_t)max_int(abs(to.row - from.row), abs(to.col - from.col));
}

/* Writes the cells that equal steps reach from `from`, and returns the last. */
static inline pz_pos write_steps(pz_pos *out, pz_pos from, pz_pos step, int count) {
    for (int i = 0; i < count; i++) {
        from = (pz_pos){from.row + step.row, from.col + step.col};
        out[i] = from;
    }
    return from;
}

/* Writes the cells of the line that follow `from`. If `reversed`, it is the line from `to` walked
 * backward, whose straight steps come first. */
static inline void write_octile_line(pz_pos *out, pz_pos from, pz_pos to, bool reversed) {
    octile_line line = octile_line_between(from, to);
    int before = reversed ? line.straight_steps : 0;
    from = write_steps(out, from, line.straight, before);
    from = write_steps(out + before, from, line.diagonal, line.diagonal_steps);
    write_steps(out + before + line.diagonal_steps, from, line.straight,
                line.straight_steps - before);
}

/* Extends a path from its last cell by such a line. False when the budget refuses the memory. */
static inline bool append_octile_line(pz_arena *arena, cell_list *path, pz_pos to, bool reversed) {
    pz_pos from = path->items[path->count - 1];
    size_t steps = octile_steps(from, to);
    if (!PZ_RESERVE(arena, path, steps)) {
        return false;
    }
    write_octile_line(path->items + path->count, from, to, reversed);
    path->count += steps;
    return true;
}

/* Whether a diagonal step enters an open cell and cuts no corner. */
static inline bool is_open_diagonal(const bit_planes *planes, pz_pos from, pz_pos step) {
    return is_open_bit(planes, from.row + step.row, from.col) &&
           is_open_bit(planes, from.row, from.col + step.col) &&
           is_open_bit(planes, from.row + step.row, from.col + step.col);
}

/* Whether every step of the line is legal. */
static inline bool is_open_octile_line(const bit_planes *planes, pz_pos from, pz_pos to) {
    octile_line line = octile_line_between(from, to);
    for (int i = 0; i < line.diagonal_steps; i++) {
        if (!is_open_diagonal(planes, from, line.diagonal)) {
            return false;
        }
        from = (pz_pos){from.row + line.diagonal.row, from.col + line.diagonal.col};
    }
    for (int i = 0; i < line.straight_steps; i++) {
        from = (pz_pos){from.row + line.straight.row, from.col + line.straight.col};
        if (!is_open_bit(planes, from.row, from.col)) {
            return false;
        }
    }
    return true;
}

#endif
