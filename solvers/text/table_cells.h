/* Splits the lines of a table into cells, as spreadsheets, R, pandas and NumPy save them. */
#ifndef PZ_TEXT_TABLE_CELLS_H
#define PZ_TEXT_TABLE_CELLS_H

#include "text/lines.h"

/* Each value is the character that stands between two cells. */
typedef enum {
    EACH_CHARACTER = 0, /* none does: every character is a cell */
    BLANKS = ' ',       /* any number of spaces and tabs */
    TABS = '\t',
    COMMAS = ',',
    SEMICOLONS = ';',
    BARS = '|'
} separator;

/* The separator that a line shows. "0,5 1,5" has blanks between its cells, unless it is the only
 * row, and so has "0,5" if the comma is known to be the decimal mark. */
separator pz_separator_in(pz_budget *budget, pz_text line, bool comma_is_decimal, bool is_only_row);

/* A position in a line. Start with pz_cells_of. */
typedef struct {
    pz_text rest;
    separator between;
    bool is_done;
} cell_cursor;

cell_cursor pz_cells_of(separator between, pz_text line);

/* Gives the next cell, with its quotes. Returns false at the end of the line. */
bool pz_next_cell(pz_budget *budget, cell_cursor *cursor, pz_text *cell);

#endif
