/* Splits the cells of a table into the words of tiles, and tries the ways to read them. */
#include "tiles/tile_table.h"

#include <math.h>

#include "text/table_cells.h"
#include "text/table_labels.h"

enum { NUMBER_CAP = 1000000000, LONGEST_NUMBER = 32, LONGEST_LINE = 1 << 16 };

/* ---- The words of a line ---- */

enum { PARTS_WORDS = 1, ENDS_ROW = 2 };

static const uint8_t MARKS[UINT8_MAX + 1] = {
    [' '] = PARTS_WORDS, ['\t'] = PARTS_WORDS, [','] = PARTS_WORDS, ['['] = PARTS_WORDS,
    ['('] = PARTS_WORDS, ['{'] = PARTS_WORDS,  ['"'] = PARTS_WORDS, ['\''] = PARTS_WORDS,
    [';'] = ENDS_ROW,    ['|'] = ENDS_ROW,     ['/'] = ENDS_ROW,    [')'] = ENDS_ROW,
    [']'] = ENDS_ROW,    ['}'] = ENDS_ROW};

static bool ends_no_row(char c) {
    return MARKS[(uint8_t)c] != ENDS_ROW;
}

static bool is_separator(char c) {
    return MARKS[(uint8_t)c] != 0;
}

static bool is_in_text(char c) {
    return !is_separator(c) + (c == '/');
}

static bool is_one_tile(char c) {
    return is_digit(c) + (c == '_') + (c == 'x') + (c == 'X');
}

/* A slash separates only numbers, so that "n/a" and "#DIV/0!" stay one word. */
bool pz_next_tile_word(pz_text *line, pz_text *word) {
    skip_prefix(line, "array("); /* as NumPy prints one */
    *line = text_after(*line, span_at_start(*line, is_separator));
    bool is_numeric = line->size > 0 && is_one_tile(line->bytes[0]);
    *word = first_bytes(*line, is_numeric ? span_before(*line, is_separator)
                                          : span_at_start(*line, is_in_text));
    *line = text_after(*line, word->size);
    return word->size > 0;
}

static int number_of(pz_text word) {
    if (span_at_start(word, is_digit) == word.size) {
        return (int)pz_take_digits(&word, NUMBER_CAP);
    }
    if ((word.size == 1 && is_one_tile(word.bytes[0])) || texts_equal(word, pz_text_of("__"))) {
        return 0;
    }
    double number = 0;
    bool may_be_number = is_digit(word.bytes[0]) + (word.bytes[0] == '+') + (word.bytes[0] == '-') +
                         (word.bytes[0] == '.');
    if (!may_be_number || word.size > LONGEST_NUMBER ||
        pz_text_number(word, '.', &number) != word.size || number < 0 || number != floor(number)) {
        return NOT_A_NUMBER;
    }
    return number < NUMBER_CAP ? (int)number : NUMBER_CAP;
}

static void add_word(tile_line *line, pz_text word) {
    if (line->count == MOST_TILE_WORDS) {
        line->is_too_long = line->is_too_long || word.size > 0;
        return;
    }
    int number = word.size > 0 ? number_of(word) : EMPTY_CELL;
    line->words[line->count++] = (tile_word){word, number};
    line->width += number != EMPTY_CELL;
    line->numbers += number >= 0;
}

/* A spreadsheet's error code, such as "#N/A", starts no comment. */
static pz_text without_comment(pz_text line) {
    const char *mark = line.size > 0 ? memchr(line.bytes, '#', line.size) : NULL;
    pz_text comment = mark ? text_between(mark, text_end(line)) : first_bytes(line, 0);
    bool is_code = comment.size > 1 && is_letter(comment.bytes[1]) && !pz_is_comment_line(comment);
    return mark && !is_code ? text_between(line.bytes, mark) : line;
}

/* The digits of a 3 by 3 board, or of one of its rows, may be run together. */
static void split_digits(tile_line *line) {
    pz_text word = line->words[0].text;
    if (line->count == 1 && (word.size == 3 || word.size == 9) &&
        span_at_start(word, is_one_tile) == word.size) {
        line->count = line->width = line->numbers = 0;
        for (size_t i = 0; i < word.size; i++) {
            add_word(line, (pz_text){word.bytes + i, 1});
        }
    }
}

static bool has_rows(pz_text text) {
    pz_text first_row = first_bytes(text, span_at_start(text, ends_no_row));
    pz_text others = text_after(text, first_row.size);
    pz_text word;
    return pz_next_tile_word(&others, &word) && pz_next_tile_word(&first_row, &word) &&
           pz_next_tile_word(&first_row, &word);
}

void pz_split_tile_line(pz_budget *budget, pz_text text, tile_line *line) {
    text = without_comment(text);
    line->is_too_long = trim(text).size > LONGEST_LINE;
    line->text = text = text.size > LONGEST_LINE ? first_bytes(trim(text), LONGEST_LINE) : text;
    line->count = line->width = line->numbers = 0;
    line->has_rows = has_rows(text);
    separator between = pz_separator_in(budget, text, false, true);
    between = between == EACH_CHARACTER ? BLANKS : between;
    cell_cursor cursor = pz_cells_of(between, text);
    for (pz_text cell; !line->is_too_long && pz_next_cell(budget, &cursor, &cell);) {
        if (pz_is_empty_row(cell)) {
            add_word(line, first_bytes(cell, 0));
        }
        for (pz_text word; pz_next_tile_word(&cell, &word);) {
            add_word(line, word);
        }
    }
    if (line->count > 0) {
        split_digits(line);
    }
    pz_count_steps(budget, 16 + text.size);
}

/* ---- The readings of a table ---- */

int pz_side_of_square(int cells) {
    int side = 2;
    while (side * side < cells) {
        side++;
    }
    return side * side == cells ? side : 0;
}

static bool holds_each_number_once(const tile_word *words, int count) {
    bool is_taken[MOST_TILE_WORDS] = {false};
    for (int i = 0; i < count; i++) {
        int number = words[i].number;
        if (number < 0 || number >= count || is_taken[number]) {
            return false;
        }
        is_taken[number] = true;
    }
    return true;
}

bool pz_is_square_of_tiles(const tile_word *words, int count) {
    return pz_side_of_square(count) && holds_each_number_once(words, count);
}

typedef struct {
    int count;
    bool is_too_large;
    tile_line lines[MOST_TILE_LINES + 1];
} tile_lines;

static void add_line(pz_budget *budget, tile_lines *all, pz_text text, bool rows_only) {
    tile_line *line = &all->lines[all->count];
    pz_split_tile_line(budget, text, line);
    bool is_row =
        rows_only || (line->width > 0 && !pz_is_border(text) && !pz_is_comment_line(text));
    all->count += is_row;
    all->is_too_large = is_row && (line->is_too_long || all->count > MOST_TILE_LINES);
}

static void split_lines(pz_budget *budget, pz_text text, bool rows_only, tile_lines *all) {
    all->count = 0;
    all->is_too_large = false;
    for (text_line at = {.rest = text}; !all->is_too_large && pz_advance(budget, &at);) {
        add_line(budget, all, at.text, rows_only);
    }
    if (all->count == 1 && all->lines[0].has_rows && !rows_only) {
        all->count = 0;
        for (pz_text rest = all->lines[0].text; rest.size > 0 && !all->is_too_large;) {
            pz_text row = first_bytes(rest, span_at_start(rest, ends_no_row));
            rest = text_after(rest, row.size + (row.size < rest.size));
            add_line(budget, all, row, false);
        }
    }
}

typedef struct {
    int first_line;         /* 1 under a header */
    int names_in_row;       /* 1 beside a column of labels */
    bool keeps_empty_cells; /* as the blank, except in columns at the sides that hold nothing */
} reading;

static void find_columns(const tile_lines *all, reading how, int *first, int *end) {
    *first = MOST_TILE_WORDS;
    *end = 0;
    for (const tile_line *line = all->lines + how.first_line; line < all->lines + all->count;
         line++) {
        for (int col = 0; col < line->count; col++) {
            if (line->words[col].number != EMPTY_CELL || all->count == 1) {
                *first = min_int(*first, col);
                *end = max_int(*end, col + 1);
            }
        }
    }
}

static void read_as(const tile_lines *all, reading how, tile_table *t) {
    int first = 0;
    int end = 0;
    find_columns(all, how, &first, &end);
    t->rows = t->cols = t->count = 0;
    t->ragged_row = (pz_text){0};
    t->is_too_large = all->is_too_large;
    for (int i = how.first_line; i < all->count && !t->ragged_row.bytes; i++) {
        const tile_line *line = &all->lines[i];
        int width = -how.names_in_row;
        for (int col = first; col < min_int(end, line->count); col++) {
            tile_word word = line->words[col];
            if ((word.number != EMPTY_CELL || how.keeps_empty_cells) && width++ >= 0) {
                word.number = word.number == EMPTY_CELL ? 0 : word.number;
                t->is_too_large = t->is_too_large || t->count == MOST_TILE_WORDS;
                t->count -= t->count == MOST_TILE_WORDS;
                t->cells[t->count++] = word;
            }
        }
        if (t->rows > 0 && width != t->cols) {
            t->ragged_row = line->text;
            t->ragged_width = width;
        } else {
            t->cols = width;
            t->rows++;
        }
    }
    t->is_whole = !t->ragged_row.bytes && !t->is_too_large &&
                  (t->rows == 1 ? all->count == 1 && pz_side_of_square(t->count) : t->cols > 1) &&
                  holds_each_number_once(t->cells, t->count);
}

static const tile_word *first_word(const tile_line *line) {
    const tile_word *word = line->words;
    while (word->number == EMPTY_CELL) {
        word++;
    }
    return word;
}

static void add_label(label_run *run, const tile_word *word) {
    pz_add_label(run, word->text, word->number != NOT_A_NUMBER);
}

/* Whether the first line gives the size of the others, or labels the columns. */
static bool may_have_header(const tile_lines *all) {
    const tile_line *line = all->lines;
    pz_pos size;
    if (pz_read_size_line(line->text, &size) == 2 &&
        size.row * (int64_t)size.col == (int64_t)(all->count - 1) * all->lines[1].width) {
        return true;
    }
    label_run run = NEW_LABEL_RUN;
    for (int col = 0; col < line->width; col++) {
        add_label(&run, first_word(line) + col);
    }
    return run.counts || run.are_names;
}

/* Whether the first column labels the rows below the first line. */
static bool may_have_row_labels(const tile_lines *all) {
    label_run run = NEW_LABEL_RUN;
    for (int i = 1; i < all->count; i++) {
        add_label(&run, first_word(&all->lines[i]));
    }
    return run.counts || run.are_names;
}

/* Each reading drops more than the one before. Only labels may be dropped: the rest of a mistyped
 * board can be a whole smaller one. */
void pz_lay_out_tiles(pz_budget *budget, pz_text text, bool rows_only, tile_table *table) {
    tile_lines all;
    split_lines(budget, text, rows_only, &all);
    bool has_header = !rows_only && all.count > 2 && may_have_header(&all);
    int reading_count = !has_header ? 1 : may_have_row_labels(&all) ? 3 : 2;
    for (int dropped = 0; dropped < reading_count; dropped++) {
        for (int keeps_empty = 0; keeps_empty <= 1; keeps_empty++) {
            read_as(&all, (reading){dropped >= 1, dropped >= 2, keeps_empty}, table);
            if (table->is_whole) {
                return;
            }
        }
    }
    read_as(&all, (reading){.first_line = has_header && all.lines[0].numbers == 0}, table);
}

bool pz_is_whole_tile_board(pz_budget *budget, pz_text text) {
    tile_table table;
    pz_lay_out_tiles(budget, text, false, &table);
    return table.is_whole;
}
