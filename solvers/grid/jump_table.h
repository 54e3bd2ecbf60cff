/* Where the run from each cell ends, for each heading, worked out beforehand. A diagonal run
 * "jumps" at the first cell from which one of its two straight runs does. */
#ifndef PZ_GRID_JUMP_TABLE_H
#define PZ_GRID_JUMP_TABLE_H

#include "grid/bit_planes.h"

typedef struct {
    uint16_t by[HEADINGS]; /* twice the steps, plus 1 if it jumps */
} jump_row;

static inline run_end stored_run(const jump_row *row, int heading) {
    return (run_end){row->by[heading] / 2, row->by[heading] % 2};
}

/* A row for each cell. NULL if a side of the grid is too long for it, or the budget stops it. */
const jump_row *pz_make_jump_table(pz_arena *arena, const pz_grid *grid, const bit_planes *planes);

#endif
