/* Writes a Sokoban level as text: in any notation that can hold it, or as one line of run lengths.
 */
#include <stdio.h>
#include <string.h>

#include "sokoban/level/level.h"
#include "sokoban/level/notation.h"

/* The first of the notation's characters with these flags; NUL if it has none. */
static char symbol_for(pz_notation notation, const uint8_t *flags_of, unsigned flags) {
    const char *symbol = alphabet_of(notation)->symbols;
    while (*symbol && flags_of[(unsigned char)*symbol] != flags) {
        symbol++;
    }
    return *symbol;
}

bool pz_sokoban_fits(const pz_sokoban_level *level, pz_notation notation) {
    uint8_t flags_of[256];
    pz_notation_flags(notation, flags_of);
    for (int cell = 0; cell < level->frame.size; cell++) {
        if (!symbol_for(notation, flags_of, level->cells[cell])) {
            return false;
        }
    }
    return notation != PZ_NOTATION_PBF || level->box_count == 1;
}

/* Whether floor must be written as '-'. Editors trim spaces at the edge of an open level, and a
 * line of spaces alone is a blank line. */
static bool needs_visible_floor(const pz_sokoban_level *level) {
    bool has_bare_row = false;
    for (int row = 0; row < level->frame.rows; row++) {
        const uint8_t *cells = level->cells + frame_index(&level->frame, (pz_pos){row, 0});
        has_bare_row = has_bare_row || !memchr(cells, PZ_SOKOBAN_WALL, level->row_lengths[row]);
    }
    return has_bare_row || !level->is_enclosed;
}

const char *pz_sokoban_write(pz_budget *budget, const pz_sokoban_level *level,
                             pz_notation notation) {
    notation = notation == PZ_NOTATION_DETECT ? level->notation : notation;
    char *text = pz_sokoban_fits(level, notation)
                     ? PZ_NEW(&budget->kept, char, (size_t)level->frame.size)
                     : NULL;
    if (!text) {
        return NULL;
    }
    uint8_t flags_of[256];
    pz_notation_flags(notation, flags_of);
    bool dashes = notation == PZ_NOTATION_XSB && needs_visible_floor(level);
    char *end = text;
    for (pz_pos at = {0, 0}; at.row < level->frame.rows; at.row++) {
        for (at.col = 0; at.col < max_int(level->row_lengths[at.row], 1); at.col++) {
            unsigned flags = pz_sokoban_cell(level, at);
            *end++ = (char)(flags == 0 && dashes ? '-' : symbol_for(notation, flags_of, flags));
        }
        *end++ = '\n';
    }
    *end = '\0';
    return text;
}

/* A run with its count is never longer than the run itself, so the text is rewritten in place. */
const char *pz_sokoban_write_runs(pz_budget *budget, const pz_sokoban_level *level) {
    char *text = (char *)pz_sokoban_write(budget, level, PZ_NOTATION_XSB);
    if (!text) {
        return NULL;
    }
    char *end = text;
    for (const char *run = text; run[1];) {
        char symbol = *run;
        size_t length = strspn(run, (char[]){symbol, '\0'});
        run += length;
        if (length > 1) {
            char digits[24];
            size_t size = (size_t)snprintf(digits, sizeof digits, "%zu", length);
            end = (char *)memcpy(end, digits, size) + size;
        }
        if (symbol == '\n') {
            symbol = '|';
        } else if (symbol == ' ') {
            symbol = '-';
        }
        *end++ = symbol;
    }
    *end = '\0';
    return text;
}
