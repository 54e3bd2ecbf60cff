/* Rewrites directions, however they are spelled, as one letter each. */
#ifndef PZ_TEXT_MOVE_WORDS_H
#define PZ_TEXT_MOVE_WORDS_H

#include "text/reader.h"

/* What a game's moves may be. */
typedef struct {
    bool has_action;      /* the letter x, or the word "action" */
    bool has_shots;       /* a capital is another move, for which "shoot up" stands */
    bool reads_diagonals; /* "northeast" and "up-right" are one move each */
    bool has_diagonals;   /* and so are "NE" and, in a list, "ur" */
    bool has_numbers;     /* a number can name the piece that moves */
} pz_move_vocabulary;

/* The letters that stand for up-left, up-right, down-left and down-right. */
#define PZ_DIAGONAL_LETTERS "yobm"

/* Replaces a tidied text by one of letters, blanks, round brackets, and numbers with the mark that
 * follows each. False if it has anything that is no move, or the budget stops it. */
bool pz_spell_as_letters(pz_reader *reader, pz_move_vocabulary vocabulary, pz_text *text);

/* Reports the word that `rest` starts with as no move. `moves` says what moves are. */
bool pz_refuse_word(pz_reader *reader, pz_text rest, const char *moves);

/* Whether a character only stands between moves, or round them. */
static inline bool is_move_separator(char c) {
    return (c == ' ') + (c >= '\t' && c <= '\r') + (c == ',') + (c == ';') + (c == '.') +
           (c == '\'') + (c == '"') + (c == '`') + (c == '*') + (c == '-') + (c == '|');
}

/* Takes a separator of several bytes off a text, such as a bullet. False if it starts with none. */
bool pz_skip_long_separator(pz_text *text);

/* pz_moves_read, for any vocabulary. */
char *pz_read_letters(pz_budget *budget, pz_text text, pz_move_vocabulary vocabulary,
                      pz_report *report);

#endif
