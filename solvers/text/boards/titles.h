/* The lines of a text that are not rows: titles, comments, notes, size lines and borders. They are
 * the same for every puzzle. */
#ifndef PZ_TEXT_TITLES_H
#define PZ_TEXT_TITLES_H

#include "core/budget_internal.h"
#include "text/lines.h"

/* A line, and all that follows it. Start with just `rest`. */
typedef struct {
    pz_text text, rest;
    size_t number; /* from 1 */
} text_line;

/* Moves on to the next line. False at the end, or if the budget stops it. */
static inline bool pz_advance(pz_budget *budget, text_line *line) {
    line->number++;
    return pz_next_line(&line->rest, &line->text) && pz_spend(budget, 32 + line->text.size / 2);
}

/* Drops the '>' marks that e-mail puts before a quoted line. */
static inline pz_text unquote(pz_text line) {
    enum { DEEPEST_QUOTE = 64 };
    for (int depth = 0; depth < DEEPEST_QUOTE && line.size > 0 && line.bytes[0] == '>'; depth++) {
        bool nested = line.size > 2 && line.bytes[1] == ' ' && line.bytes[2] == '>';
        line = text_after(line, 1 + nested);
    }
    return line;
}

/* Whether the line starts with ';', or with '#' and a blank or a letter. ";1;2" and "#N/A,2" are
 * cells. */
bool pz_is_comment_line(pz_text line);

/* Whether a trimmed line starts as "Author: " does. */
bool pz_starts_with_key(pz_text line);

/* Whether the line starts with a key, or with a word and a space, as "Puzzle 3" and "The end" do.
 */
bool pz_starts_as_title(pz_text line);

/* Whether the line is a word with a capital and then a number, as "Maze 3" and "Level12" are. Even
 * a legend's default, which gives every character a meaning, makes no row of that. */
bool pz_is_numbered_title(pz_text line);

/* Whether the line holds only separators and quotes, as a spreadsheet saves an empty row. */
bool pz_is_empty_row(pz_text line);

/* Whether the line is a border of a drawn table, such as "+---+---+". */
bool pz_is_border(pz_text line);

/* Reads a line such as "3 5" or "3x5", or one number for both. Returns how many numbers it has; 0
 * if it is no such line. */
int pz_read_size_line(pz_text line, pz_pos *size);

/* All between the lines "Comment:" and "Comment-End:" is text, even a diagram. If the line opens
 * such notes, moves on to their end and returns true. */
bool pz_skip_notes(pz_budget *budget, text_line *line);

/* Reads the lines after `start`, which lie between two boards, for the titles of both, and the size
 * line and stray text of the next. Either board may be NULL. */
void pz_read_titles(pz_budget *budget, text_line start, pz_board_text *previous,
                    pz_board_text *next);

#endif
