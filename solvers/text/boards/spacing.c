/* Tells whether the spaces in a drawn board are cells, or only stand between its cells. */
#include <stdio.h>

#include "text/boards/board_text.h"

typedef struct {
    size_t pitch; /* divides all the distances between characters' columns; 0 with one column */
    size_t widest_gap; /* the most blanks between two characters of a row */
    bool cells_touch;  /* then the survey ends early */
} column_survey;

static size_t common_divisor(size_t a, size_t b) {
    while (b > 0) {
        size_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

static column_survey survey_columns(pz_budget *budget, pz_text rows) {
    column_survey s = {0};
    size_t first = SIZE_MAX;
    for (text_line at = {.rest = rows}; !s.cells_touch && pz_advance(budget, &at);) {
        pz_text rest = unquote(at.text);
        size_t column = 0;
        for (pz_text word; !s.cells_touch && pz_next_word(&rest, &word) && pz_spend(budget, 16);) {
            size_t gap = span_at_end(text_between(at.text.bytes, word.bytes), is_blank);
            s.widest_gap = column > 0 && gap > s.widest_gap ? gap : s.widest_gap;
            column += gap + 1;
            first = first == SIZE_MAX ? column : first;
            s.pitch = common_divisor(column > first ? column - first : first - column, s.pitch);
            s.cells_touch = word.size > first_character(word).size;
        }
    }
    return s;
}

bool pz_has_gaps_throughout(pz_budget *budget, pz_text rows) {
    return !survey_columns(budget, rows).cells_touch;
}

/* Whether a row has its first character three times at this pitch, as "# # #" has at 2. */
static bool has_dotted_line(pz_text row, int pitch) {
    char line[32];
    pz_text c = first_character(row);
    (void)snprintf(line, sizeof line, "%.*s%*s%.*s%*s%.*s", (int)c.size, c.bytes, pitch - 1, "",
                   (int)c.size, c.bytes, pitch - 1, "", (int)c.size, c.bytes);
    return text_holds_string(row, line);
}

size_t pz_cell_pitch(pz_reader *reader, pz_text rows, bool has_drawn_floor) {
    column_survey s = survey_columns(reader->budget, rows);
    if (s.cells_touch) {
        return 1;
    }
    pz_text top = {0};
    bool is_one_line = pz_next_line(&rows, &top) && rows.size == 0;
    top = trim(unquote(top));
    while (top.size == 0 && pz_next_line(&rows, &top) && pz_spend(reader->budget, 8)) {
        top = trim(unquote(top));
    }
    bool has_holes = top.size > 0 && has_dotted_line(top, 2);
    if ((has_holes && s.pitch == 2) || (has_drawn_floor && s.pitch == s.widest_gap + 1)) {
        return s.pitch;
    }
    bool is_lone_row = is_one_line && (reader->options.rows_only || s.pitch > 2);
    if (has_holes || (top.size > 0 && has_dotted_line(top, 3)) || (s.pitch > 1 && !is_lone_row)) {
        pz_ambiguous(
            reader, "spaced_cells", PZ_NO_CELL,
            "The spaces in %s and the other rows may be floor, or may only stand between the "
            "cells. If they are floor, name the space in legend, as legend=%%20:floor or "
            "for a grid legend=%%20:1; if not, take them out.",
            pz_quote(top).string);
    }
    return 1;
}
