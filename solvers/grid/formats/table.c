/* Reads a grid from a table of numbers, as spreadsheets, R, pandas and NumPy save it, or from rows
 * of digits. table_layout.c finds the cells among the other lines; this file reads them. */
#include <endian.h>

#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"
#include "grid/formats/table_layout.h"
#include "grid/formats/table_numbers.h"

enum { RUN = 2048 };

#define EACH_BYTE UINT64_C(0x0101010101010101)

typedef struct {
    grid_reader *file;
    table_layout layout;
    number_reader numbers;
    pz_grid_builder builder;
} table_reader;

/* Adds a run of digits that are a cell each. */
static void read_digits(table_reader *t, cell_cursor *cursor) {
    uint8_t values[RUN];
    pz_text *rest = &cursor->rest;
    size_t count = span_at_start(first_bytes(*rest, RUN), is_digit);
    for (size_t i = 0; i < count; i++) {
        values[i] = (uint8_t)(rest->bytes[i] - '0');
    }
    pz_grid_add_byte_values(&t->builder, t->file->legend, values, count);
    *rest = text_after(*rest, count);
    cursor->is_done = cursor->is_done || rest->size == 0;
}

size_t pz_grid_add_short_values(pz_grid_builder *builder, const pz_grid_legend *legend,
                                pz_text text, char separator, bool allows_space) {
    uint8_t values[RUN];
    size_t count = 0;
    const char *at = text.bytes;
    /* Each value takes at least 2 bytes, and each turn looks up to 3 bytes ahead. */
    pz_text run = first_bytes(text, 2 * (size_t)RUN);
    const char *end = at + (run.size > 3 ? run.size - 3 : 0);
    int space = allows_space ? ' ' : INT32_MAX;
    while (at < end && is_digit(at[0])) {
        if (at[1] == separator) {
            values[count++] = (uint8_t)(at[0] - '0');
            at += 2;
        } else if (is_digit(at[1]) && at[2] == separator) {
            values[count++] = (uint8_t)((at[0] - '0') * 10 + at[1] - '0');
            at += 3;
        } else {
            break;
        }
        /* The hint keeps this a branch, which is always predicted. Without it the compiler adds the
         * comparison's result to `at`, and each cell has to wait for the one before. */
        if (__builtin_expect_with_probability(at[0] == space, 1, 0.99)) {
            at++;
        }
    }
    if (count > 0) {
        pz_grid_add_byte_values(builder, legend, values, count);
    }
    return (size_t)(at - text.bytes);
}

/* The place of the first byte of a word that is `c`; 8 if there is none. */
static inline size_t find_byte(uint64_t word, uint8_t c) {
    word ^= c * EACH_BYTE;
    uint64_t found = (word - EACH_BYTE) & ~word & 0x80 * EACH_BYTE;
    return found ? (size_t)__builtin_ctzll(found) / 8 : 8;
}

/* Reads a number such as "7" or "12.5", if the next 8 bytes hold it and a comma after it. Returns
 * its size with that comma, or 0. Lengths vary from cell to cell, so no branch depends on them. */
static inline size_t read_decimal(const char *at, double *value) {
    static const double POWERS[] = {1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1};
    uint64_t word = 0;
    memcpy(&word, at, sizeof word);
    word = le64toh(word);
    size_t size = find_byte(word, ',');
    size_t point = find_byte(word, '.');
    size_t whole = point < size ? point : size;
    if (size >= 8 || whole == 0) {
        return 0;
    }
    /* Without the point, and with zeros after them, the digits are a number of eight. */
    uint64_t before_point = (UINT64_C(1) << 8 * whole) - 1;
    word = (word ^ '0' * EACH_BYTE) & ((UINT64_C(1) << 8 * size) - 1);
    word = (word & before_point) | (word >> 8 & ~before_point);
    if (((word + (0x80 - 10) * EACH_BYTE) | word) & 0x80 * EACH_BYTE) {
        return 0;
    }
    word = (word * 10 + (word >> 8)) & UINT64_C(0x00FF00FF00FF00FF);
    word = (word * 100 + (word >> 16)) & UINT64_C(0x0000FFFF0000FFFF);
    *value = (double)(uint32_t)(word * 10000 + (word >> 32)) / POWERS[whole];
    return size + 1;
}

size_t pz_grid_add_decimals(pz_grid_builder *builder, const pz_grid_legend *legend, pz_text text) {
    enum { MOST_VALUES = 256, LOOK_AHEAD = 9 };
    double values[MOST_VALUES];
    size_t cols = (size_t)builder->cols;
    size_t room = builder->costs && builder->col < cols ? cols - builder->col : 0;
    size_t count = 0;
    size_t used = 0;
    for (; count < MOST_VALUES && count < room && used + LOOK_AHEAD <= text.size; count++) {
        size_t size = read_decimal(text.bytes + used, &values[count]);
        if (size == 0) {
            break;
        }
        used += size;
        if (__builtin_expect_with_probability(text.bytes[used] == ' ', 1, 0.99)) {
            used++;
        }
    }
    if (count > 0) {
        pz_grid_add_values(builder, legend, values, count);
    }
    return used;
}

/* Empty cells past the last column are padding, as spreadsheets save it. */
static void read_cell(table_reader *t, pz_text cell) {
    if (t->layout.block.syntax.between != EACH_CHARACTER) {
        cell = pz_without_quotes(cell);
    }
    if (cell.size > 0 || t->builder.col < (size_t)t->builder.cols) {
        pz_add_table_cell(&t->numbers, &t->builder, cell);
    }
}

static bool read_cells(table_reader *t, pz_text line) {
    const table_syntax *syntax = &t->layout.block.syntax;
    cell_cursor cursor = pz_cells_of(syntax->between, line);
    pz_text cell;
    for (size_t col = 0; col < t->layout.first_col && pz_spend(syntax->budget, 4); col++) {
        pz_next_cell(syntax->budget, &cursor, &cell);
    }
    for (bool has_more = true; has_more;) {
        size_t size_before = cursor.rest.size;
        if (syntax->between == EACH_CHARACTER) {
            read_digits(t, &cursor);
        } else {
            size_t used = pz_grid_add_short_values(&t->builder, t->file->legend, cursor.rest,
                                                   (char)syntax->between, false);
            cursor.rest = text_after(cursor.rest, used);
        }
        has_more = pz_next_cell(syntax->budget, &cursor, &cell);
        if (!pz_spend(syntax->budget, 16 + (size_before - cursor.rest.size) / 4)) {
            return false;
        }
        if (has_more) {
            read_cell(t, cell);
        }
    }
    return true;
}

/* Reports a row of the wrong length, with more detail than the builder could. */
static void refuse_length(table_reader *t, pz_text line, size_t number) {
    pz_grid_builder *builder = &t->builder;
    bool may_be_header = builder->row == 1 && !t->layout.block.syntax.rows_only;
    pz_cell_error(&t->file->reader, "ragged_rows", (pz_pos){(int)builder->row, -1},
                  "The length of row %zu is %zu, but that of row 0 is %d. All rows must be equally "
                  "long. That row is line %zu, %s, and row 0 is %s.%s",
                  builder->row, builder->col, builder->cols, number, pz_quote(line).string,
                  pz_quote(t->layout.block.first_row).string,
                  may_be_header ? " If the first line is a header, set header to row." : "");
    builder->failed = true;
    builder->col = (size_t)builder->cols;
}

static bool read_row(table_reader *t, pz_text line, size_t number) {
    const table_syntax *syntax = &t->layout.block.syntax;
    pz_grid_builder *builder = &t->builder;
    pz_reader *reader = &t->file->reader;
    /* An empty string in an array of rows keeps its place, so that positions count it. */
    bool is_blank_row = trim(line).size == 0 && syntax->rows_only;
    bool is_padding = is_blank_row && line.bytes < t->layout.block.first_row.bytes;
    bool is_empty = is_blank_row || (pz_is_empty_row(line) && syntax->between != EACH_CHARACTER);
    if ((is_empty && !is_padding && !syntax->keeps_empty_cells) ||
        (is_blank_row && reader->options.strict)) {
        pz_ambiguous(
            reader, "empty_row", (pz_pos){(int)builder->row, -1},
            "Line %zu is a row of empty cells. If they are walls, say so with legend=:wall; "
            "if the line parts two grids, send them as text with a blank line between, and "
            "pick one with index.",
            number);
        return false;
    }
    if (is_padding && builder->row == 0) {
        reader->failed |=
            !pz_faults_add(builder->budget, &reader->report->warnings, "empty_row", PZ_NO_CELL,
                           "Row 0 is empty, and keeps its place as walls.");
    }
    while (is_blank_row && builder->col < (size_t)builder->cols && pz_spend(builder->budget, 1)) {
        pz_grid_add(builder, 0);
    }
    if (!(is_blank_row ? pz_spend(builder->budget, 1) : read_cells(t, line))) {
        return false;
    }
    if (t->builder.col != (size_t)t->builder.cols) {
        refuse_length(t, line, number);
    }
    return pz_grid_end_row(&t->builder);
}

/* Whether the rows are equally long and some are only digits, as rows of digits with a stray mark
 * in one of them are. */
static bool may_be_rows_of_digits(const table_block *block) {
    size_t length = trim(block->first_row).size;
    bool has_plain_digits = false;
    pz_text line;
    for (pz_text rest = block->text;
         pz_next_line(&rest, &line) && pz_spend(block->syntax.budget, steps_for(line));) {
        if (trim(line).size != length) {
            return false;
        }
        has_plain_digits = has_plain_digits || span_at_start(trim(line), is_digit) == length;
    }
    return has_plain_digits && length > 1;
}

/* Two kinds of text look like a single column and may not be one. MATLAB ends a row with a
 * semicolon, so "1,2;" may be two cells and not the number 1.2. */
static void check_single_column(table_reader *t) {
    const table_block *block = &t->layout.block;
    pz_text row = trim(block->first_row);
    if (block->width != 1 || t->file->decimal != PZ_DECIMAL_AUTO) {
        return;
    }
    if (block->syntax.between != EACH_CHARACTER && may_be_rows_of_digits(block)) {
        pz_ambiguous(
            &t->file->reader, "decimal", (pz_pos){0, 0},
            "Some line has a point or a separator, so each line, such as %s, may be one number. "
            "If it is, set decimal; if each digit is a cell, take the mark out.",
            pz_quote(row).string);
    } else if (block->syntax.between == SEMICOLONS &&
               (text_holds(row, ',') || text_holds(row, ' '))) {
        pz_ambiguous(&t->file->reader, "decimal", (pz_pos){0, 0},
                     "Line %zu, %s, may be one number. If it is, set decimal to comma; if it "
                     "is several, take the semicolons out.",
                     block->first_line, pz_quote(row).string);
    }
}

/* For the same reason, the one line "1,2;3,4" may be two rows and not the numbers 1.2 and 3.4. */
static void check_single_row(table_reader *t) {
    const table_block *block = &t->layout.block;
    if (block->rows != 1 || block->width < 2 || block->syntax.between != SEMICOLONS ||
        t->file->decimal != PZ_DECIMAL_AUTO) {
        return;
    }
    pz_text cell;
    cell_cursor cursor = pz_cells_of(block->syntax.between, block->first_row);
    for (size_t i = 0; i < block->width && pz_next_cell(block->syntax.budget, &cursor, &cell);
         i++) {
        if (!text_holds(cell, ',') || !pz_spend(block->syntax.budget, 4)) {
            return;
        }
    }
    pz_ambiguous(&t->file->reader, "decimal", (pz_pos){0, 0},
                 "Line %zu, %s, may be one row with decimal commas. If it is, set decimal to "
                 "comma; if each semicolon ends a row, put the line in square brackets.",
                 block->first_line, pz_quote(trim(block->first_row)).string);
}

const pz_grid *pz_read_table(grid_reader *r, const pz_board_text *board) {
    pz_budget *budget = r->reader.budget;
    table_reader t = {.file = r, .numbers = {.file = r, .block = &t.layout.block}};
    const table_block *block = &t.layout.block;
    if (!pz_lay_out_table(r, board, &t.layout) ||
        !pz_grid_begin(&t.builder, budget, block->rows, block->width - t.layout.first_col,
                       r->reader.report)) {
        return NULL;
    }
    check_single_column(&t);
    check_single_row(&t);
    pz_text rest = block->text;
    pz_text line;
    for (size_t number = block->first_line; pz_next_line(&rest, &line); number++) {
        bool is_row = !pz_is_skipped(&block->syntax, block->width, line);
        if (!pz_spend(budget, 8) || (is_row && !read_row(&t, line, number))) {
            return NULL;
        }
    }
    return pz_grid_finish(&t.builder);
}
