/* What the readers of all puzzles share: their options, the boards that they find in a text, and
 * the functions that decode text and read numbers and moves. A program needs this header to set
 * the options, or to walk through a collection. docs/formats.md describes the formats. */
#ifndef PUZZLED_TEXT_H
#define PUZZLED_TEXT_H

#include "puzzled/report.h"

PZ_BEGIN_DECLS

/* What the cells are that a short row of a Sokoban level or a Pac-Man map leaves out. */
typedef enum { PZ_MISSING_UNKNOWN, PZ_MISSING_WALL, PZ_MISSING_FLOOR } pz_missing_cells;

/* Which number is no tile, in a line of tiles that has one too many and could be read either way.
 */
typedef enum { PZ_EXTRA_UNKNOWN, PZ_EXTRA_FIRST, PZ_EXTRA_LAST } pz_extra_number;

/* How to read a text. Every reader takes NULL for the defaults. */
typedef struct {
    /* Refuse what would otherwise be tidied: letter case, tabs, spacing and stray text. */
    bool strict;
    /* Every line is a row, even an empty one, and keeps its place: look for no title or indent. */
    bool rows_only;
    bool notes_tidying; /* add a warning for each kind of thing that was tidied */
    size_t index;       /* which board of a collection, from 1; 0 wants a text with just one */
    pz_missing_cells missing_cells; /* unless it is known, a board that depends on it is refused */
    pz_extra_number extra_number;   /* likewise */
} pz_read_options;

/* One board of a collection, found but not yet read. */
typedef struct {
    pz_text rows;
    pz_text title;     /* empty when it has none */
    size_t line;       /* of its first row, from 1 */
    bool has_size;     /* a line "rows cols" came before it */
    pz_pos size;       /* what that line said */
    size_t stray_line; /* the first line near it that is neither row nor comment; 0 for none */
    /* Lines left out above and below it that may be rows after all; empty for none. Its reader
     * refuses the board if they would matter. */
    pz_text doubtful_above, doubtful_below;
} pz_board_text;

#define PZ_MAX_BOARDS 100000

/* The boards of a text, in their order. A search stops at one board more than PZ_MAX_BOARDS, so a
 * count above that means that the text has too many, and that some may be missing. */
typedef struct {
    pz_board_text *boards;
    size_t count;
} pz_collection;

/* Returns the board that `index` asks for, as in pz_read_options. If there is none, adds an error
 * to the report and returns NULL. */
pz_board_text *pz_collection_pick(pz_budget *budget, const pz_collection *collection, size_t index,
                                  pz_report *report);

/* Returns a view of a C string, without its NUL. */
pz_text pz_text_of(const char *string);

/* Turns a text into UTF-8 with no byte order mark: from the encoding that its mark names, or else
 * from UTF-8, or from windows-1252 if it is not UTF-8. Bytes that are invalid in the encoding
 * become U+FFFD. Valid UTF-8 is left where it is; any other text is copied, and the copy ends in
 * NUL. The readers call this themselves. Returns false if the budget stops it. */
bool pz_text_decode(pz_budget *budget, pz_text *text);

/* The same for a text whose encoding is known, such as "windows-1251", "UTF-16LE" or "Shift_JIS".
 * Returns false, and leaves the text alone, if that is not one of those that docs/formats.md lists,
 * the system lacks it, or the budget stops it. */
bool pz_text_decode_from(pz_budget *budget, const char *encoding, pz_text *text);

/* Decodes as pz_text_decode does, then turns no-break spaces into plain ones and drops invisible
 * characters. */
bool pz_text_tidy(pz_budget *budget, pz_text *text);

/* Returns the first character of a decoded text that tidying would change, or NULL. */
const char *pz_text_find_untidy(pz_text text);

/* Returns the length of the UTF-8 character that `text` starts with; 0 if it starts with none. */
size_t pz_text_character_size(pz_text text);

/* Reads the decimal number that `text` starts with, correctly rounded and whatever the locale.
 * Returns its length; 0 if there is none. */
size_t pz_text_number(pz_text text, char decimal_mark, double *value);

#define PZ_MAX_MOVES 16777216

/* Reads directions as the letters of LURD; see pz_read_move_list in play.h, which knows a game's
 * other moves too. Returns NULL on failure. */
const char *pz_moves_read(pz_budget *budget, pz_text text, pz_report *report);

PZ_END_DECLS

#endif
