/* A beam search that brings the tiles of one outer row or column home, for line_by_line.c. */
#ifndef PZ_TILES_LINE_BEAM_H
#define PZ_TILES_LINE_BEAM_H

#include "search/incumbent.h"
#include "tiles/tile_board.h"

/* A board that is partly solved, and the line to finish next. */
typedef struct {
    const tile_board *board;
    const uint8_t *tiles; /* on each cell now */
    int blank;
    const bool *is_finished;   /* by cell: the blank may not enter it */
    int first, stride, length; /* the line is `length` cells from `first` on, `stride` apart */
} tile_line;

/* Offers moves that finish the line to `found`, which has no solution yet, or offers none if the
 * beam fails. Returns false if the budget stops it. */
bool pz_line_beam(const tile_line *line, size_t width, pz_incumbent *found);

#endif
