/* Describes the lines of a table of costs, and measures the block of rows that they form.
 * Nothing here reports a fault, so a caller may try several layouts. */
#ifndef PZ_GRID_FORMATS_TABLE_ROWS_H
#define PZ_GRID_FORMATS_TABLE_ROWS_H

#include "grid/formats/formats.h"
#include "text/boards/titles.h"
#include "text/table_cells.h"
#include "text/table_labels.h"

/* How the lines of one table are split. */
typedef struct {
    pz_budget *budget;
    const pz_grid_legend *legend;
    separator between;
    bool keeps_empty_cells; /* the legend gives the empty cell a meaning, so none is padding */
    bool rows_only;
} table_syntax;

/* What the cells of one line are like. */
typedef struct {
    size_t width;         /* up to the last cell that is not padding */
    size_t leading_empty; /* the empty cells before the first that holds something */
    size_t values;        /* the cells that are values, or start with a number */
    bool are_names;       /* the other cells all look like the names of columns */
    pz_text first;        /* the first cell that holds something, with its quotes */
} line_shape;

line_shape pz_shape_of(const table_syntax *syntax, pz_text line);

/* Whether a line is a comment, and not a row of '#', or a row in which the legend names '#'. */
bool pz_is_comment(const pz_grid_legend *legend, pz_text line);

/* Whether a line among a table's rows is passed over: it is blank, a border, or a comment that
 * could not be a row. */
bool pz_is_skipped(const table_syntax *syntax, size_t width, pz_text line);

/* A block of rows. */
typedef struct {
    table_syntax syntax;
    pz_text text; /* from the first row to the end of the last */
    pz_text first_row;
    size_t first_line; /* the number of that row's line, from 1 */
    size_t rows;
    size_t width;           /* of the first row */
    size_t margin;          /* the empty cells that every row starts with */
    label_run first_column; /* after the margin */
} table_block;

/* Measures the rows of `text`, which starts with the first of them. If the budget stops it, the
 * result is incomplete. */
table_block pz_measure_block(const grid_reader *r, pz_text text, size_t first_line);

#endif
