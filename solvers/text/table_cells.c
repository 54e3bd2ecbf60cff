/* Chooses the separator of a line, and walks through its cells. */
#include "text/table_cells.h"

#include "core/budget_internal.h"

/* Whether a line with both commas and blanks has the blanks between its cells, as "0,5 1,5" has.
 * Then every comma stands between two digits, and some blank does not follow a comma. */
static bool has_decimal_commas(pz_budget *budget, pz_text line) {
    for (size_t i = 0; i < line.size && pz_spend_in_loop(budget, i); i++) {
        if (line.bytes[i] == ',' && (i == 0 || i + 1 == line.size || !is_digit(line.bytes[i - 1]) ||
                                     !is_digit(line.bytes[i + 1]))) {
            return false;
        }
    }
    return true;
}

/* Whether some word of the line has two commas, as no number with a decimal comma does. */
static bool has_word_with_two_commas(pz_budget *budget, pz_text line) {
    size_t commas = 0;
    for (size_t i = 0; i < line.size && commas < 2 && pz_spend_in_loop(budget, i); i++) {
        commas = is_blank(line.bytes[i]) ? 0 : commas + (line.bytes[i] == ',');
    }
    return commas >= 2;
}

separator pz_separator_in(pz_budget *budget, pz_text line, bool comma_is_decimal,
                          bool is_only_row) {
    if (text_holds(line, ';') || text_holds(line, '|')) {
        return text_holds(line, ';') ? SEMICOLONS : BARS;
    }
    if (!text_holds(line, ',')) {
        return text_holds(line, '\t') ? TABS : text_holds(line, ' ') ? BLANKS : EACH_CHARACTER;
    }
    if (!has_decimal_commas(budget, line)) {
        return COMMAS;
    }
    if (text_holds(line, '\t')) {
        return TABS;
    }
    bool blanks_are_likely = text_holds(line, ' ') && !is_only_row && !text_holds(line, '"');
    comma_is_decimal = comma_is_decimal && !text_holds(line, '"');
    return (blanks_are_likely || comma_is_decimal) && !has_word_with_two_commas(budget, line)
               ? BLANKS
               : COMMAS;
}

cell_cursor pz_cells_of(separator between, pz_text line) {
    line = between == EACH_CHARACTER ? trim(line) : line;
    return (cell_cursor){line, between, line.size == 0};
}

bool pz_next_cell(pz_budget *budget, cell_cursor *cursor, pz_text *cell) {
    pz_text *rest = &cursor->rest;
    if (cursor->is_done) {
        return false;
    }
    if (cursor->between == BLANKS) {
        return pz_next_word(rest, cell);
    }
    if (cursor->between == EACH_CHARACTER) {
        *cell = first_character(*rest);
        *rest = text_after(*rest, cell->size);
        cursor->is_done = rest->size == 0;
        return true;
    }
    size_t size = 0;
    for (bool quoted = false;
         size < rest->size && (quoted || rest->bytes[size] != (char)cursor->between) &&
         pz_spend_in_loop(budget, size);
         size++) {
        quoted ^= rest->bytes[size] == '"';
    }
    *cell = (pz_text){rest->bytes, size};
    cursor->is_done = size == rest->size;
    *rest = text_after(*rest, size + !cursor->is_done);
    return true;
}
