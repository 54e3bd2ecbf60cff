/* The readers of the grid formats, one to a file in this folder. grid/formats/read.c calls the
 * pz_is_* functions to tell a file's format, and then its pz_read_* function.
 *
 * Each reader returns NULL on failure, and a grid is also void if the reader in `r` has failed. All
 * check a grid's size before they take memory for it. The text formats get tidied UTF-8. */
#ifndef PZ_GRID_FORMATS_FORMATS_H
#define PZ_GRID_FORMATS_FORMATS_H

#include "puzzled/grid_formats.h"
#include "text/boards/finder.h"

/* One reading of a grid file. */
typedef struct {
    pz_reader reader;
    const pz_grid_legend *legend; /* NULL if there is none */
    pz_header header;
    pz_decimal decimal;
    int64_t threshold;               /* 0 if none was given */
    const pz_grey_costs *grey_costs; /* NULL if there are none */
    bool has_tabs;                   /* the table is known to have tabs between its cells */
    pz_grid_file file;               /* a reader notes the start, goal and diagonal rule here */
} grid_reader;

bool pz_is_npy(pz_text file);
const pz_grid *pz_read_npy(grid_reader *r, pz_text file);

bool pz_is_raw_pgm(pz_text file);
bool pz_is_plain_pgm(pz_budget *budget, pz_text text);
const pz_grid *pz_read_pgm(grid_reader *r, pz_text file);

bool pz_is_esri_ascii(const grid_reader *r, pz_text text);
const pz_grid *pz_read_esri_ascii(grid_reader *r, pz_text text);

/* Its test, pz_grid_is_moving_ai, is public. */
const pz_grid *pz_read_moving_ai_map(grid_reader *r, pz_text text);

bool pz_is_maze(const grid_reader *r, pz_text text);
bool pz_find_mazes(const grid_reader *r, pz_text text, pz_collection *found);
const pz_grid *pz_read_maze(grid_reader *r, const pz_board_text *board);

bool pz_holds_printed_matrices(const grid_reader *r, pz_text text);
row_format pz_printed_matrix_format(const grid_reader *r);
bool pz_is_printed_matrix(pz_budget *budget, pz_text text);
const pz_grid *pz_read_printed_matrix(grid_reader *r, pz_text text);

/* Takes any text that is in none of the other formats. */
row_format pz_table_format(const grid_reader *r);
const pz_grid *pz_read_table(grid_reader *r, const pz_board_text *board);

#endif
