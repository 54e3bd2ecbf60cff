/* A legend that has been checked and sorted for lookup, and the copying of a text through one. */
#ifndef PZ_TEXT_LEGEND_TABLE_H
#define PZ_TEXT_LEGEND_TABLE_H

#include "puzzled/legend.h"
#include "text/boards/titles.h"
#include "text/reader.h"

typedef struct {
    pz_text symbol;
    bool is_number;
    double number;  /* the value of the symbol, if it is a number */
    double meaning; /* what the puzzle's legend_vocabulary made of it */
} legend_row;

/* {0} is the empty legend. */
typedef struct {
    const legend_row *rows; /* the numbers first */
    size_t count, number_count;
    const legend_row
        *fallback; /* the default, which is not among the rows; NULL if there is none */
} legend_table;

/* What one puzzle allows in a legend. */
typedef struct {
    /* Turns a meaning into a number of the puzzle's choice. False if there is no such meaning. */
    bool (*read_meaning)(const char *meaning, double *value);
    const char *meanings; /* lists them, for a message */
    bool allows_words;    /* a symbol may be longer than one character without being a number */
} legend_vocabulary;

/* Checks a legend and builds its table. Returns false on failure. */
bool pz_legend_table_open(pz_reader *reader, pz_legend legend, const legend_vocabulary *vocabulary,
                          legend_table *table);

/* Writes a line in the puzzle's own symbols, and returns its end; NULL if the line is no row. */
typedef char *row_translator(pz_budget *budget, const void *legend, text_line line, char *out);

/* Replaces a tidied text by a copy with its rows translated, so that titles and line numbers stay
 * the same. A row grows to at most `growth` times its size. False if the budget stops it. */
bool pz_translate_lines(pz_budget *budget, pz_text *text, const void *legend, size_t growth,
                        row_translator *translate);

/* Each returns the row for a symbol, or NULL. A text that is a number is looked up as one. */
const legend_row *pz_legend_find_number(const legend_table *table, double number);
const legend_row *pz_legend_find_text(const legend_table *table, pz_text symbol);

/* The row that names a symbol, or else the default, or else NULL. */
const legend_row *pz_legend_meaning_of(const legend_table *table, pz_text symbol);

#endif
