/* Looks up the characters of a line in several board alphabets at once. The board finder uses it to
 * judge whether a line may be a row of a board, and in which notation. */
#ifndef PZ_TEXT_SYMBOL_TABLE_H
#define PZ_TEXT_SYMBOL_TABLE_H

#include "text/board_text.h"

/* A set of alphabets has bit i set for the i-th of those that the caller gave. */
typedef uint8_t alphabet_set;

/* For each kind of piece, the alphabets in which some rows hold such a piece. */
typedef struct {
    alphabet_set of_kind[PIECE_KINDS];
} piece_sets;

typedef struct {
    pz_budget *budget; /* may stop the look at a long line halfway */

    /* By character: the alphabets in which it is a symbol, the wall, and each kind of piece. */
    alphabet_set symbol_in[256], wall_in[256];
    piece_sets piece_in[256];
    alphabet_set with_run_lengths, with_pieces;
} symbol_table;

/* Takes up to 8 alphabets. */
void pz_symbol_table_init(symbol_table *t, pz_budget *budget, const board_alphabet *alphabets,
                          size_t count);

/* The alphabets that have all the line's characters. Digits are run lengths only in a line that
 * has a wall and ends in a cell, so that "2024-1-2" and "#7" are text. */
alphabet_set pz_alphabets_of(const symbol_table *t, pz_text line);

/* Whether the line starts and ends with a wall, or most of it is in one of the alphabets. */
bool pz_may_be_mistyped_row(const symbol_table *t, pz_text line, alphabet_set alphabets);

/* If the line is only walls and the floor outside them, as the top and the bottom of a level are,
 * returns its wall character; else NUL. */
char pz_outer_wall_of(const symbol_table *t, pz_text line);

/* Adds the pieces that the rows hold to `pieces`. */
void pz_add_pieces(const symbol_table *t, pz_text rows, piece_sets *pieces);

/* Whether, in some alphabet, there is a piece of every kind. */
bool pz_is_whole_board(const piece_sets *pieces);

#endif
