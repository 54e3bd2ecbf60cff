/* Puzzles as text: the options of the readers, and the helpers they share with callers. */
#ifndef PUZZLED_TEXT_H
#define PUZZLED_TEXT_H

#include "puzzled/report.h"

PZ_BEGIN_DECLS

/* Every reader takes NULL for the defaults. */
typedef struct {
    bool strict;        /* refuse what would be tidied: letter case, tabs, spacing, stray text */
    bool rows_only;     /* every line is a row, placed as it stands: look for no title or indent */
    bool notes_tidying; /* add a warning for each kind of thing that was tidied */
    size_t index;       /* which board of a collection, from 1; 0 wants a text with just one */
} pz_read_options;

/* One board of a collection, found but not yet read. */
typedef struct {
    pz_text rows;
    pz_text title; /* empty when it has none */
    size_t line;   /* of its first row, from 1 */
    bool has_size; /* a line "rows cols" came before it */
    pz_pos size;
    size_t stray_line; /* the first line near it that is neither row nor comment; 0 for none */
} pz_board_text;

typedef struct {
    pz_board_text *boards;
    size_t count;
} pz_collection;

/* The board that `index` asks for, as in pz_read_options. NULL, with an error, if there is none. */
pz_board_text *pz_collection_pick(pz_budget *budget, const pz_collection *collection, size_t index,
                                  pz_report *report);

pz_text pz_text_of(const char *string);

/* Turns UTF-8, UTF-16 or Latin-1 into UTF-8 with no byte order mark. It copies only when it has
 * to, and a copy ends in NUL. The readers do this themselves. False when the budget stops it. */
bool pz_text_decode(pz_budget *budget, pz_text *text);

/* The same, and turns no-break spaces into plain ones and drops invisible characters. */
bool pz_text_tidy(pz_budget *budget, pz_text *text);

/* The first character of a decoded text that tidying would change; NULL if there is none. */
const char *pz_text_find_untidy(pz_text text);

/* The length of the UTF-8 character that `text` starts with; 0 if it starts with none. */
size_t pz_text_character_size(pz_text text);

/* Reads the decimal number that `text` starts with, correctly rounded and whatever the locale.
 * Returns its length; 0 if there is none. */
size_t pz_text_number(pz_text text, char decimal_mark, double *value);

#define PZ_MAX_MOVES 16777216

/* Reads the letters of a Sokoban or Pac-Man solution: drops blanks and line breaks, and expands run
 * lengths, as in "3l" and "2(ud)". Whether the letters are moves is left to the replay. NULL on
 * failure. */
const char *pz_moves_read(pz_budget *budget, pz_text text, pz_report *report);

PZ_END_DECLS

#endif
