/* A board of tiles as a table of words. A board holds each number once, so of the ways to read a
 * table (with or without a header, with or without its empty cells) the one that does is right.
 * Nothing here reports a fault. */
#ifndef PZ_TILES_TILE_TABLE_H
#define PZ_TILES_TILE_TABLE_H

#include "text/boards/titles.h"
#include "tiles/tile_board.h"

enum { NOT_A_NUMBER = -1, EMPTY_CELL = -2 };

/* Room for a size line or a header, and for a number before and after a board on one line. */
enum { MOST_TILE_LINES = PZ_TILES_MAX_SIDE + 1, MOST_TILE_WORDS = MAX_TILE_CELLS + 4 };

typedef struct {
    pz_text text;
    int number; /* 0 for the blank; or NOT_A_NUMBER, or EMPTY_CELL */
} tile_word;

typedef struct {
    pz_text text;       /* without its comment */
    int count;          /* of `words` */
    int width, numbers; /* the words that are not empty, and those that are numbers */
    bool has_rows;      /* marks divide it into rows, as in "1 2;3 0" or "(1,2),(3,0)" */
    bool is_too_long;
    tile_word words[MOST_TILE_WORDS];
} tile_line;

/* Takes the next word off a line. Returns false at its end. */
bool pz_next_tile_word(pz_text *line, pz_text *word);

void pz_split_tile_line(pz_budget *budget, pz_text text, tile_line *line);

typedef struct {
    int rows, cols, count;
    bool is_whole; /* it is at least 2 by 2, or one line of a square, and holds each number once */
    bool is_too_large;
    pz_text ragged_row; /* if its bytes are set, the row after `rows`, which has `ragged_width` */
    int ragged_width;
    tile_word cells[MOST_TILE_WORDS];
} tile_table;

/* With `rows_only`, every line is a row. If no reading is whole, this gives the plainest. */
void pz_lay_out_tiles(pz_budget *budget, pz_text text, bool rows_only, tile_table *table);

bool pz_is_whole_tile_board(pz_budget *budget, pz_text text);

/* Whether so many words hold each number from 0 once, and make a square. */
bool pz_is_square_of_tiles(const tile_word *words, int count);

/* The side of a square of so many cells, or 0 if there is none of 2 or more. */
int pz_side_of_square(int cells);

#endif
