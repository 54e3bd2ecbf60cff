/* The words and numbers of one line of a tile board's text. */
#include "tiles/tile_words.h"

#include <math.h>

#include "core/budget_internal.h"

enum { NUMBER_CAP = 1000000000, LONGEST_NUMBER = 32 };

static bool is_separator(char c) {
    return is_blank(c) || is_one_of(c, ",[({\"" ROW_END_MARKS);
}

bool pz_next_tile_word(pz_budget *budget, pz_text *line, pz_text *word) {
    size_t start = 0;
    while (start < line->size && is_separator(line->bytes[start]) && pz_spend(budget, 2)) {
        start++;
    }
    /* A slash separates only numbers, so that "n/a" and "#DIV/0!" stay one word. */
    bool is_numeric =
        start < line->size && (is_digit(line->bytes[start]) || line->bytes[start] == '_');
    size_t end = start;
    while (end < line->size &&
           (!is_separator(line->bytes[end]) || (line->bytes[end] == '/' && !is_numeric)) &&
           pz_spend(budget, 2)) {
        end++;
    }
    *word = (pz_text){line->bytes + start, end - start};
    *line = text_after(*line, end);
    return word->size > 0;
}

int pz_tile_number(pz_text word) {
    if (is_word(word, "_") || is_word(word, "__")) {
        return 0;
    }
    double number = 0;
    if (word.size > LONGEST_NUMBER || pz_text_number(word, '.', &number) != word.size ||
        number < 0 || number != floor(number)) {
        return NOT_A_NUMBER;
    }
    return number < NUMBER_CAP ? (int)number : NUMBER_CAP;
}

int pz_side_of_square(size_t cells) {
    size_t side = 2;
    while (side * side < cells) {
        side++;
    }
    return side * side == cells ? (int)side : 0;
}

line_summary pz_summarise_tile_line(pz_budget *budget, pz_text line) {
    line_summary summary = {0};
    size_t words_in_first_row = 0;
    int previous = 0;
    const char *previous_end = line.bytes;
    for (pz_text word; pz_next_tile_word(budget, &line, &word); summary.words++) {
        int number = pz_tile_number(word);
        pz_text gap = text_between(previous_end, word.bytes);
        if (words_in_first_row == 0 && span_at_start(gap, ends_no_row) < gap.size) {
            words_in_first_row = summary.words;
        }
        if (number >= 0 && number < MAX_TILE_CELLS) {
            summary.tiles.bits[number / 64] |= UINT64_C(1) << (number % 64);
        }
        summary.numbers += number != NOT_A_NUMBER;
        summary.has_blank = summary.has_blank || number == 0;
        summary.counts = summary.words == 0 ? number == 0 || number == 1
                                            : summary.counts && number == previous + 1;
        previous = number;
        previous_end = text_end(word);
    }
    summary.has_rows = words_in_first_row >= 2;
    return summary;
}

static bool is_in_border(char c) {
    return is_blank(c) + (c == '+') + (c == '-') + (c == '=') + (c == '|') + (c == ':');
}

bool pz_is_table_border(pz_text line) {
    return span_at_start(line, is_in_border) == line.size &&
           (text_holds_string(line, "---") || text_holds_string(line, "===") ||
            text_holds_string(line, "+-"));
}
