/* Recognises the lines of a .sok file that hold a stored solution. The board finder uses it so as
 * not to take them for boards or titles, and the Sokoban pack reader to collect them. */
#ifndef PZ_TEXT_SOLUTION_LINES_H
#define PZ_TEXT_SOLUTION_LINES_H

#include "text/lines.h"

/* A run length, a bracket, or the * that marks how far a saved game has been played. */
static inline bool is_mark_in_moves(char c) {
    return is_digit(c) + (c == '(') + (c == ')') + (c == '[') + (c == ']') + (c == '*');
}

static inline bool is_in_moves(char c) {
    char letter = (char)(c | 0x20);
    return (letter == 'l') + (letter == 'u') + (letter == 'r') + (letter == 'd') +
           is_mark_in_moves(c);
}

/* Whether a trimmed line is LURD letters with their marks. Wrapping may leave a last line of marks
 * alone, but "***" is a row and "[1]" a title. */
static inline bool is_line_of_moves(pz_text line) {
    return span_at_start(line, is_in_moves) == line.size &&
           (span_at_start(line, is_mark_in_moves) < line.size || is_word(line, "*") ||
            is_word(line, "[]") || text_holds(line, ')') || text_holds(line, '('));
}

/* Whether a trimmed line announces a solution, as "Solution/Moves 40/10" does. */
static inline bool is_solution_heading(pz_text line) {
    return starts_with_word(line, "solution") || starts_with_word(line, "best solution");
}

/* Whether a trimmed line announces moves that need not solve the level. */
static inline bool is_saved_game_heading(pz_text line) {
    return starts_with_word(line, "savegame") || starts_with_word(line, "saved game") ||
           starts_with_word(line, "snapshot");
}

#endif
