/* Splits the lines of a table into cells, and measures the block of rows that they form. The other
 * table_*.c files use it. Nothing here reports a fault, so a caller may try several layouts. */
#ifndef PZ_GRID_FORMATS_TABLE_ROWS_H
#define PZ_GRID_FORMATS_TABLE_ROWS_H

#include "grid/formats/formats.h"

/* Each value is the character that stands between two cells. */
typedef enum {
    EACH_CHARACTER = 0, /* none does: every character is a cell */
    BLANKS = ' ',       /* any number of spaces and tabs */
    TABS = '\t',
    COMMAS = ',',
    SEMICOLONS = ';',
    BARS = '|'
} separator;

/* How the lines of one table are split. */
typedef struct {
    pz_budget *budget;
    const pz_grid_legend *legend;
    separator between;
    bool keeps_empty_cells; /* the legend gives the empty cell a meaning, so none is padding */
    bool rows_only;
} table_syntax;

/* Chooses the separator, from the first line of `rows` that has one. */
table_syntax pz_table_syntax(const grid_reader *r, pz_text rows);

/* A position in a line. Start with pz_cells_of. */
typedef struct {
    pz_text rest;
    bool is_done;
} cell_cursor;

cell_cursor pz_cells_of(const table_syntax *syntax, pz_text line);

/* Gives the next cell, with its quotes. Returns false at the end of the line. */
bool pz_next_cell(const table_syntax *syntax, cell_cursor *cursor, pz_text *cell);

/* What the cells of one line are like. */
typedef struct {
    size_t width;         /* up to the last cell that is not padding */
    size_t leading_empty; /* the empty cells before the first that holds something */
    size_t values;        /* the cells that are values, or start with a number */
    bool are_names;       /* the other cells all look like the names of columns */
    pz_text first;        /* the first cell that holds something, with its quotes */
} line_shape;

line_shape pz_shape_of(const table_syntax *syntax, pz_text line);

/* Whether a line holds only separators and quotes, as a spreadsheet saves an empty row. */
bool pz_is_empty_row(pz_text line);

/* Whether a line starts as NumPy starts a comment, with "# " or with '#' and a word, and is not
 * cells that start so: an error code, a row of '#', or a row in which the legend names '#'. */
bool pz_is_comment(const pz_grid_legend *legend, pz_text line);

/* Whether a line between a table's rows is passed over: it is blank, or is a comment that could not
 * be a row. */
bool pz_is_skipped(const table_syntax *syntax, size_t width, pz_text line);

/* Whether the text is exactly the whole number `number`. */
bool pz_is_written_number(pz_text text, size_t number);

/* A block of rows. */
typedef struct {
    table_syntax syntax;
    pz_text text; /* from the first row to the end of the last */
    pz_text first_row;
    size_t first_line; /* the number of that row's line, from 1 */
    size_t rows;
    size_t width;  /* of the first row */
    size_t margin; /* the empty cells that every row starts with */

    /* The first column after the margin. */
    bool column_counts;    /* 0, 1, 2 and so on, or the same from 1 */
    bool column_has_names; /* no values, and no name twice in succession */

    /* The numbers of these lines; 0 if there is none. */
    size_t blank_line; /* the first blank one between rows, unless all the rows are so spaced */
    size_t note_line;  /* the first one after the rows that is neither empty nor a comment */
    pz_text note;
} table_block;

/* Measures the rows of `text`, which starts with the first of them. If the budget stops it, the
 * result is incomplete. */
table_block pz_measure_block(const grid_reader *r, pz_text text, size_t first_line);

#endif
