/* Splits a line of a tile board's text into words, and reads them as numbers. tile_finder.c uses it
 * to tell rows from other lines, and read.c to read the rows. */
#ifndef PZ_TILES_TILE_WORDS_H
#define PZ_TILES_TILE_WORDS_H

#include "text/lines.h"
#include "tiles/tile_board.h"

enum { NOT_A_NUMBER = -1 };

/* The marks that end a row when a whole board is on one line, as in "1 2;3 0" or "(1,2),(3,0)". */
#define ROW_END_MARKS ";|/)]}"

static inline bool ends_no_row(char c) {
    return !is_one_of(c, ROW_END_MARKS);
}

/* Takes the next word off a line. Returns false at its end, or when the budget stops it. */
bool pz_next_tile_word(pz_budget *budget, pz_text *line, pz_text *word);

/* The whole number that a word spells, such as "7" or "7.0"; 0 for "_"; or else NOT_A_NUMBER. */
int pz_tile_number(pz_text word);

/* The side of a square of so many cells, or 0 if there is none of 2 or more. */
int pz_side_of_square(size_t cells);

typedef struct {
    uint64_t bits[(MAX_TILE_CELLS + 63) / 64];
} tile_set;

typedef struct {
    size_t words, numbers;
    tile_set tiles; /* those of its numbers that a board can have */
    bool has_blank;
    bool counts;   /* its words are 0, 1, 2, ... or 1, 2, 3, ..., as a header's may be */
    bool has_rows; /* ROW_END_MARKS divide it, first after two words or more */
} line_summary;

line_summary pz_summarise_tile_line(pz_budget *budget, pz_text line);

static inline bool is_mostly_numbers(const line_summary *line) {
    return 2 * line->numbers > line->words;
}

/* Whether the line is a border of a drawn table, such as "+---+---+". */
bool pz_is_table_border(pz_text line);

#endif
