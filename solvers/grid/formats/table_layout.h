/* Decides which lines and columns of a table are its cells, and which are its header. */
#ifndef PZ_GRID_FORMATS_TABLE_LAYOUT_H
#define PZ_GRID_FORMATS_TABLE_LAYOUT_H

#include "grid/formats/table_rows.h"

typedef struct {
    table_block block;
    size_t first_col; /* the margin and a column of names come before it */
} table_layout;

/* Refuses what has two readings. Returns false if the text has no rows, or the budget stops it. */
bool pz_lay_out_table(grid_reader *r, const pz_board_text *board, table_layout *layout);

#endif
