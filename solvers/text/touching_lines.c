/* Checks the two lines that touch a board. The board finder takes a line for a title when most of
 * its characters are not in the alphabet. A row that is mistyped throughout, such as "ooo" for
 * "...", looks the same, and dropping it in silence would change the puzzle. */
#include "core/budget_internal.h"
#include "text/board_text.h"

static bool is_inside(pz_text part, pz_text whole) {
    uintptr_t start = (uintptr_t)part.bytes;
    uintptr_t first = (uintptr_t)whole.bytes;
    return whole.size > 0 && start >= first && start + part.size <= first + whole.size;
}

/* "; text", "Key: text" and a size line say themselves that they are not rows. */
static bool is_marked_as_text(pz_text line) {
    int size[2];
    bool is_comment = starts_with_word(line, "; ") && !starts_with_word(line, "; ;");
    bool has_key = is_letter(line.bytes[0]) && text_holds_string(line, ": ");
    return is_comment || has_key || pz_line_of_numbers(line, size, 2);
}

static bool is_half_symbols(pz_budget *budget, pz_text line, const board_alphabet *alphabet) {
    /* A word processor turns three dots into one character. */
    if (is_one_of('.', alphabet->symbols) && is_word(line, "\xE2\x80\xA6")) {
        return true;
    }
    size_t symbols = 0;
    size_t characters = 0;
    for (size_t i = 0; i < line.size && pz_spend_in_loop(budget, i); i++) {
        char c = line.bytes[i];
        if (!is_blank(c) && starts_character(c)) {
            characters++;
            symbols += is_one_of(c, alphabet->symbols);
        }
    }
    return 2 * symbols >= characters;
}

static void check_line(pz_reader *reader, pz_text line, size_t number, pz_text row,
                       const board_alphabet *alphabet, const char *code) {
    line = trim(unquote(row).size < row.size ? unquote(line) : line);
    if (line.size == 0) {
        return;
    }
    bool is_as_wide = pz_count_characters(line) == pz_count_characters(trim(unquote(row)));
    bool has_symbols = is_half_symbols(reader->budget, line, alphabet);
    if (is_marked_as_text(line) ? is_as_wide && has_symbols : is_as_wide || has_symbols) {
        pz_ambiguous(reader, code, PZ_NO_CELL,
                     "Line %zu, %s, touches the board and %s, but is read as a title or a comment. "
                     "If it is a row, correct its characters or name them in legend; if not, start "
                     "it with \"; \".",
                     number, pz_quote(line).string,
                     is_as_wide ? "is as wide as it" : "has some of its characters");
    }
}

void pz_check_touching_lines(pz_reader *reader, pz_text text, const pz_board_text *board,
                             const board_alphabet *alphabet) {
    if (!is_inside(board->rows, text)) {
        return;
    }
    pz_text first_row = {0};
    pz_text last_row = {0};
    size_t row_count = 0;
    for (pz_text rest = board->rows;
         pz_next_line(&rest, &last_row) && pz_spend(reader->budget, steps_for(last_row));) {
        first_row = row_count++ == 0 ? last_row : first_row;
    }
    pz_text line;
    pz_text above = text_between(text.bytes, board->rows.bytes);
    if (pz_previous_line(&above, &line)) {
        check_line(reader, line, board->line - 1, first_row, alphabet, "line_above");
    }
    pz_text below = text_between(text_end(board->rows), text_end(text));
    pz_next_line(&below, &line); /* the line break after the last row */
    if (pz_next_line(&below, &line)) {
        check_line(reader, line, board->line + row_count, last_row, alphabet, "line_below");
    }
    reader->failed = reader->failed || !pz_spend(reader->budget, 1);
}
