/* Reads a board of sliding tiles, and checks that it holds every number once. */
#include <stdio.h>

#include "text/boards/finder.h"
#include "text/legends/legend_table.h"
#include "tiles/tile_table.h"

#define ALLOWED                                                                                    \
    "A cell holds a whole number, with 0, _ or x for the blank. For others, give a legend."

static const char *name_of(const pz_reader *reader) {
    return reader->field ? reader->field : "board";
}

/* Folds one line of numbers into rows: in the board's shape if this is its goal, or else square. */
static void fold_line(pz_reader *reader, pz_text line, tile_table *table, const pz_tiles *board) {
    int side = pz_side_of_square(table->count);
    pz_extra_number extra = reader->options.extra_number;
    if (board && table->count == board->rows * board->cols) {
        table->rows = board->rows;
        table->cols = board->cols;
    } else if (side) {
        table->rows = table->cols = side;
    } else if (table->count > 9 && pz_side_of_square(table->count - 1) && extra) {
        table->count--;
        table->rows = table->cols = pz_side_of_square(table->count);
        memmove(table->cells, table->cells + (extra == PZ_EXTRA_FIRST),
                (size_t)table->count * sizeof *table->cells);
    } else if (table->count > 9 && (pz_is_square_of_tiles(table->cells, table->count - 1) ||
                                    pz_is_square_of_tiles(table->cells + 1, table->count - 1))) {
        pz_ambiguous(reader, "extra_number", PZ_NO_CELL,
                     "The line %s has one number more than its tiles. That may be a title before "
                     "them or a length after them, and the other lines do not settle it. Set "
                     "extra_number to first or last.",
                     pz_quote(line).string);
    } else if (table->count == 1) {
        pz_error(reader, "not_square", PZ_NO_CELL,
                 "The %s is only %s. Digits that are run together must be all nine, and a "
                 "spreadsheet drops a 0 from their start. Else put blanks or commas between the "
                 "numbers.",
                 name_of(reader), pz_quote(table->cells[0].text).string);
    } else if (!board) {
        pz_error(reader, "not_square", PZ_NO_CELL,
                 "The board is one line of %d numbers, which make no square. Give a board that is "
                 "not square as rows, one on each line, with blanks or commas between its numbers.",
                 table->count);
    }
}

static void check_shape(pz_reader *reader, const tile_table *table, const pz_tiles *board) {
    if (table->is_too_large) {
        pz_limit_error(reader, "The %s has too many rows or cells; the limit is 10 by 10.",
                       name_of(reader));
    } else if (table->ragged_row.bytes) {
        pz_error(reader, "ragged_rows", (pz_pos){table->rows, -1},
                 "Row %d of the %s, %s, has %d numbers, and row 0 has %d. " ALLOWED, table->rows,
                 name_of(reader), pz_quote(trim(table->ragged_row)).string, table->ragged_width,
                 table->cols);
    } else if (board && (table->rows != board->rows || table->cols != board->cols)) {
        pz_error(reader, "unequal_sizes", PZ_NO_CELL,
                 "The board is %d by %d and the goal %d by %d; they must have the same shape.",
                 board->rows, board->cols, table->rows, table->cols);
    } else if (max_int(table->rows, table->cols) > PZ_TILES_MAX_SIDE) {
        pz_limit_error(reader, "The board is %d by %d; the limit is 10 by 10.", table->rows,
                       table->cols);
    } else if (min_int(table->rows, table->cols) < PZ_TILES_MIN_SIDE) {
        pz_error(reader, "too_small", PZ_NO_CELL,
                 "The board is %d by %d; it must be at least 2 by 2. " ALLOWED, table->rows,
                 table->cols);
    }
}

/* The numbers that no cell holds, as a list such as "3, 7". */
typedef struct {
    char string[4 * MAX_TILE_CELLS];
} number_list;

static number_list list_missing(const tile_table *table) {
    bool is_present[MAX_TILE_CELLS] = {0};
    for (int cell = 0; cell < table->count; cell++) {
        int number = table->cells[cell].number;
        if (number >= 0 && number < table->count) {
            is_present[number] = true;
        }
    }
    number_list list = {""};
    size_t size = 0;
    for (int number = 0; number < table->count; number++) {
        if (!is_present[number]) {
            size += (size_t)snprintf(list.string + size, sizeof list.string - size, "%s%d",
                                     size ? ", " : "", number);
        }
    }
    return list;
}

/* Returns whether each cell holds a tile's number, though it may be a repeated one. */
static bool read_numbers(pz_reader *reader, const tile_table *table, uint8_t *numbers) {
    int filled = 0;
    bool is_taken[MAX_TILE_CELLS] = {0};
    pz_pos cell_of[MAX_TILE_CELLS];
    for (int cell = 0; cell < table->count; cell++) {
        pz_pos at = {cell / table->cols, cell % table->cols};
        pz_text word = table->cells[cell].text;
        int number = table->cells[cell].number;
        if (number == NOT_A_NUMBER) {
            pz_cell_error(reader, "not_a_number", at, "The cell [%d, %d] of the %s is %s. " ALLOWED,
                          at.row, at.col, name_of(reader), pz_quote(word).string);
        } else if (number >= table->count) {
            pz_cell_error(
                reader, "out_of_range", at,
                "The cell [%d, %d] of the %s is %.*s, but its %d cells must hold 0 to %d, "
                "with 0 for the blank.",
                at.row, at.col, name_of(reader), (int)word.size, word.bytes, table->count,
                table->count - 1);
        } else if (is_taken[number]) {
            pz_cell_error(reader, "repeated_number", at,
                          "The %s has the number %d at [%d, %d] and again at [%d, %d].",
                          name_of(reader), number, cell_of[number].row, cell_of[number].col, at.row,
                          at.col);
        } else {
            is_taken[number] = true;
            cell_of[number] = at;
        }
        numbers[cell] = (uint8_t)number;
        filled += number != NOT_A_NUMBER && number < table->count;
    }
    if (reader->failed) {
        pz_error(reader, "missing_number", PZ_NO_CELL,
                 "The %s lacks %s; it needs each number from 0 to %d once.", name_of(reader),
                 list_missing(table).string, table->count - 1);
    }
    return filled == table->count;
}

/* Reads a board or, if `board` is given, its goal. The numbers are the result's `board`. */
static bool read_matrix(pz_reader *reader, const pz_board_text *text, const pz_tiles *board,
                        pz_tiles *result) {
    tile_table table;
    pz_lay_out_tiles(reader->budget, text->rows, reader->options.rows_only, &table);
    pz_check_doubtful_lines(reader, text);
    if (reader->failed || !pz_spend(reader->budget, 1)) {
        return false;
    }
    if (table.rows == 1 && table.count > 0 && !table.ragged_row.bytes && !table.is_too_large &&
        !reader->options.rows_only) {
        fold_line(reader, text->rows, &table, board);
    }
    if (!reader->failed) {
        check_shape(reader, &table, board);
    }
    uint8_t *numbers =
        reader->failed ? NULL : PZ_NEW(&reader->budget->kept, uint8_t, (size_t)table.count);
    if (!numbers) {
        return false;
    }
    if (read_numbers(reader, &table, numbers)) {
        *result = (pz_tiles){table.rows, table.cols, numbers, NULL};
    }
    pz_check_size_line(reader, text, (pz_pos){table.rows, table.cols}, true);
    pz_check_stray_text(reader, text);
    return !reader->failed;
}

bool pz_tiles_read_board(pz_budget *budget, const pz_board_text *board,
                         const pz_read_options *options, pz_tiles *tiles, pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    return read_matrix(&reader, board, NULL, tiles);
}

bool pz_tiles_read(pz_budget *budget, pz_text text, const pz_read_options *options, pz_tiles *tiles,
                   pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    pz_board_text board;
    return pz_find_and_pick(&reader, text, pz_tiles_find, &board) &&
           read_matrix(&reader, &board, NULL, tiles);
}

bool pz_tiles_read_goal(pz_budget *budget, pz_text text, const pz_read_options *options,
                        pz_tiles *tiles, pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    reader.options.index = 0;
    reader.field = "goal";
    pz_board_text board;
    pz_tiles goal = {0};
    if (!pz_find_and_pick(&reader, text, pz_tiles_find, &board) ||
        !read_matrix(&reader, &board, tiles, &goal)) {
        return false;
    }
    tiles->goal = goal.board;
    return true;
}

static bool read_meaning(const char *meaning, double *value) {
    int number = 0;
    bool is_known =
        strcasecmp(meaning, "blank") == 0 || pz_line_of_numbers(pz_text_of(meaning), &number, 1);
    *value = number;
    return is_known && number < MAX_TILE_CELLS;
}

/* A line is a row if most of its words are numbers or named, or it starts with two such. */
static char *translate_row(pz_budget *budget, const void *legend, text_line at, char *out) {
    pz_text line = at.text;
    size_t words = 0;
    size_t tiles = 0;
    bool starts_as_row = false;
    pz_text rest = line;
    const char *copied = line.bytes;
    for (pz_text word; pz_next_tile_word(&rest, &word) && pz_spend(budget, 8); words++) {
        const legend_row *entry = pz_legend_find_text(legend, word);
        tiles += entry || is_digit(word.bytes[0]);
        starts_as_row |= words == 1 && tiles == 2;
        if (entry) {
            out = mempcpy(out, copied, (size_t)(word.bytes - copied));
            out += snprintf(out, sizeof "99", "%d", (int)entry->meaning % MAX_TILE_CELLS);
            copied = text_end(word);
        }
    }
    out = mempcpy(out, copied, (size_t)(text_end(line) - copied));
    return words > 1 && (2 * tiles > words || starts_as_row) && !pz_is_comment_line(line) ? out
                                                                                          : NULL;
}

bool pz_tiles_apply_legend(pz_budget *budget, pz_text *text, pz_legend legend, pz_report *report) {
    static const legend_vocabulary vocabulary = {.read_meaning = read_meaning,
                                                 .meanings = "a tile's number, or blank",
                                                 .allows_words = true};
    pz_reader reader = pz_reader_open(budget, NULL, report);
    legend_table table;
    return pz_legend_table_open(&reader, legend, &vocabulary, &table) &&
           pz_text_tidy(budget, text) && pz_translate_lines(budget, text, &table, 2, translate_row);
}
