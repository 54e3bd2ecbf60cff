/* Converts between (row, column) and array indices, for searches that store a board with a border
 * of walls around it. A step is then one addition, and needs no bounds check. One column of walls
 * serves as both the right edge of a row and the left edge of the next. */
#ifndef PZ_CORE_FRAME_H
#define PZ_CORE_FRAME_H

#include "core/direction.h"

typedef struct {
    int rows, cols;
    int stride;           /* the difference in index between two rows */
    int size;             /* cells, the walls included */
    int step[DIRECTIONS]; /* what a step in each direction adds to an index */
} pz_frame;

/* The frame of a board of this size. */
static inline pz_frame frame_around(int rows, int cols) {
    int stride = cols + 1;
    return (pz_frame){rows, cols, stride, (rows + 2) * stride + 1, {-1, -stride, 1, stride}};
}

/* Whether a cell is on the board, and not in the border or beyond. */
static inline bool frame_holds(const pz_frame *frame, pz_pos cell) {
    return cell.row >= 0 && cell.row < frame->rows && cell.col >= 0 && cell.col < frame->cols;
}

static inline int frame_index(const pz_frame *frame, pz_pos cell) {
    return (cell.row + 1) * frame->stride + cell.col + 1;
}

static inline pz_pos frame_pos(const pz_frame *frame, int index) {
    return (pz_pos){index / frame->stride - 1, index % frame->stride - 1};
}

#endif
