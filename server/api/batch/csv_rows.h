/* Splits a CSV text (RFC 4180) into rows and cells. A quoted cell may hold line breaks. */
#ifndef API_CSV_ROWS_H
#define API_CSV_ROWS_H

#include "base/buffer.h"

enum { MAX_CSV_COLUMNS = 1000 };

/* Start with the first three members. */
typedef struct {
    pz_budget *budget;
    pz_text rest;
    char separator;

    /* The row that was read last. */
    const char *start;
    size_t count; /* of its cells; past MAX_CSV_COLUMNS they are counted, and not kept */
    size_t used;  /* the count without any blank cells at its end */
    bool has_open_quote;
    buffer characters;
    size_t ends[MAX_CSV_COLUMNS];
} csv_rows;

/* Reads the next row that has a cell that is not blank. False at the end, or if the budget stops
 * it.
 */
bool csv_next_row(csv_rows *rows);

/* A cell of that row, without its quotes; empty if the row is shorter. */
pz_text csv_cell(const csv_rows *rows, size_t column);

/* A text without the white space at its ends. */
pz_text without_blanks(pz_text text);

#endif
