/* Numbers the cells of a board that has a wall all round it, so that a step is one addition and
 * needs no bounds check. One wall column serves as the right edge of a row and the left of the
 * next. */
#ifndef PZ_CORE_FRAME_H
#define PZ_CORE_FRAME_H

#include "core/direction.h"

typedef struct {
    int rows, cols;
    int stride;
    int size; /* cells, the walls included */
    int step[DIRECTIONS];
} pz_frame;

static inline pz_frame frame_around(int rows, int cols) {
    int stride = cols + 1;
    return (pz_frame){rows, cols, stride, (rows + 2) * stride + 1, {-1, -stride, 1, stride}};
}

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
