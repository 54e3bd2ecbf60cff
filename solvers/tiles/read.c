/* Reads a board of sliding tiles from the lines that tile_finder.c has found, and checks that it
 * holds every number once. docs/formats.md describes the format. */
#include <stdio.h>

#include "core/budget_internal.h"
#include "text/reader.h"
#include "tiles/tile_words.h"

#define ALLOWED "A cell holds a whole number, with 0 or _ for the blank."

/* ---- The lines of a board ---- */

/* Room for a line above and one below the largest board, and for a name before each row. */
enum { MOST_LINES = PZ_TILES_MAX_SIDE + 2, MOST_WORDS = MOST_LINES * (PZ_TILES_MAX_SIDE + 1) };

typedef struct {
    pz_text text;
    size_t number; /* in the whole text, from 1 */
    line_summary summary;
    int first_word, width;
} board_line;

typedef struct {
    const char *name; /* "board" or "goal" */
    board_line lines[MOST_LINES];
    pz_text words[MOST_WORDS];
    int line_count, word_count;
} split_text;

/* The part of the lines that holds the cells. */
typedef struct {
    int first_line, end_line, first_col;
} cell_range;

static bool refuse_size(pz_reader *reader, const char *name) {
    pz_limit_error(reader,
                   "The %s has too many rows or cells; the limit is 10 by 10. In a list of boards, "
                   "each line may have one number before its tiles, and none after them.",
                   name);
    return false;
}

static bool add_line(pz_reader *reader, split_text *split, pz_text text, size_t number) {
    board_line line = {text, number, pz_summarise_tile_line(reader->budget, text),
                       split->word_count, 0};
    if (!reader->options.rows_only && (line.summary.words == 0 || pz_is_table_border(text))) {
        return pz_spend(reader->budget, steps_for(text));
    }
    if (split->line_count == MOST_LINES ||
        line.summary.words > (size_t)(MOST_WORDS - split->word_count)) {
        return refuse_size(reader, split->name);
    }
    for (; (size_t)line.width < line.summary.words; line.width++) {
        pz_next_tile_word(reader->budget, &text, &split->words[split->word_count++]);
    }
    split->lines[split->line_count++] = line;
    return pz_spend(reader->budget, 8);
}

/* Reads the only line again, as the rows that ROW_END_MARKS divide it into. */
static bool split_only_line(pz_reader *reader, split_text *split) {
    board_line line = split->lines[0];
    split->line_count = split->word_count = 0;
    for (pz_text rest = line.text; rest.size > 0;) {
        pz_text row = {rest.bytes, span_at_start(rest, ends_no_row)};
        if (!add_line(reader, split, row, line.number)) {
            return false;
        }
        rest = text_after(rest, row.size + (row.size < rest.size));
    }
    return true;
}

static bool split_lines(pz_reader *reader, const pz_board_text *board, split_text *split) {
    pz_text line;
    size_t number = board->line;
    for (pz_text rest = board->rows; pz_next_line(&rest, &line); number++) {
        if (!add_line(reader, split, trim(line), number)) {
            return false;
        }
    }
    bool has_rows = split->line_count == 1 && split->lines[0].summary.has_rows;
    return !has_rows || reader->options.rows_only || split_only_line(reader, split);
}

/* ---- Telling the cells from a header, a size line and a note ----
 *
 * Nothing that could be cells is dropped unless the rest is a whole board. */

static int number_at(const split_text *split, int line, int col) {
    return pz_tile_number(split->words[split->lines[line].first_word + col]);
}

/* Whether the range is two or more equally long rows that hold each number once. */
static bool is_whole_board(const split_text *split, cell_range range) {
    int rows = range.end_line - range.first_line;
    int width = rows >= 2 ? split->lines[range.first_line].width : 0;
    int cells = rows * (width - range.first_col);
    bool is_taken[MOST_WORDS] = {0};
    for (int line = range.first_line; line < range.end_line; line++) {
        if (split->lines[line].width != width) {
            return false;
        }
        for (int col = range.first_col; col < width; col++) {
            int number = number_at(split, line, col);
            if (number < 0 || number >= cells || is_taken[number]) {
                return false;
            }
            is_taken[number] = true;
        }
    }
    return rows >= 2 && width - range.first_col >= 2;
}

/* Whether the first column numbers the rows below the first line, as R and pandas write it. */
static bool has_row_numbers(const split_text *split) {
    int first = number_at(split, 1, 0);
    for (int line = 1; line < split->line_count; line++) {
        if (number_at(split, line, 0) != first + line - 1) {
            return false;
        }
    }
    return first == 0 || first == 1;
}

static bool starts_with_size(const split_text *split) {
    int rows = split->line_count - 1;
    int cols = split->lines[1].width;
    if (split->lines[0].width != 2) {
        return false;
    }
    pz_pos size = {number_at(split, 0, 0), number_at(split, 0, 1)};
    return same_cell(size, (pz_pos){rows, cols}) || same_cell(size, (pz_pos){cols, rows});
}

static void warn_of_line(pz_reader *reader, const char *code, const board_line *line) {
    pz_ambiguous(reader, code, PZ_NO_CELL,
                 "Line %zu, %s, touches the board and is as wide as it, but is not read as a row. "
                 "If it is one, correct it; if not, start it with \"; \".",
                 line->number, pz_quote(line->text).string);
}

static cell_range find_cells(pz_reader *reader, const split_text *split) {
    int count = split->line_count;
    if (reader->options.rows_only || count < 3) {
        return (cell_range){0, count, 0};
    }
    const board_line *first = &split->lines[0];
    const board_line *last = &split->lines[count - 1];
    bool starts_with_text = !is_mostly_numbers(&first->summary);
    bool may_be_header = starts_with_text || first->summary.counts;
    bool is_as_wide = first->width == split->lines[1].width;
    if (may_be_header && has_row_numbers(split) &&
        is_whole_board(split, (cell_range){1, count, 1})) {
        return (cell_range){1, count, 1};
    }
    if (starts_with_size(split) &&
        (!is_as_wide || is_whole_board(split, (cell_range){1, count, 0}))) {
        return (cell_range){1, count, 0};
    }
    cell_range rows = {starts_with_text && !is_as_wide, count, 0};
    cell_range inner = {starts_with_text, count - !is_mostly_numbers(&last->summary), 0};
    if (may_be_header && !is_whole_board(split, inner)) {
        inner.first_line = 1;
    }
    if (!is_whole_board(split, inner)) {
        return rows;
    }
    if (inner.first_line > rows.first_line) {
        warn_of_line(reader, "line_above", first);
    }
    if (inner.end_line < count) {
        warn_of_line(reader, "line_below", last);
    }
    return inner;
}

/* ---- Reading the cells ---- */

typedef struct {
    const char *name; /* "board" or "goal" */
    int rows, cols;
    int count;
    pz_text words[MAX_TILE_CELLS];
} word_matrix;

static bool read_words(pz_reader *reader, const pz_board_text *board, word_matrix *matrix) {
    split_text split = {.name = matrix->name};
    if (!split_lines(reader, board, &split)) {
        return false;
    }
    cell_range range = find_cells(reader, &split);
    for (int i = range.first_line; i < range.end_line; i++, matrix->rows++) {
        const board_line *line = &split.lines[i];
        int length = line->width - range.first_col;
        if (matrix->rows > 0 && length != matrix->cols) {
            pz_error(reader, "ragged_rows", (pz_pos){matrix->rows, -1},
                     "Row %d of the %s, %s, has %d numbers, and row 0 has %d. " ALLOWED,
                     matrix->rows, matrix->name, pz_quote(line->text).string, length, matrix->cols);
            return false;
        }
        if (matrix->count + length > MAX_TILE_CELLS) {
            return refuse_size(reader, matrix->name);
        }
        for (int col = range.first_col; col < line->width; col++) {
            matrix->words[matrix->count++] = split.words[line->first_word + col];
        }
        matrix->cols = length;
    }
    return !reader->failed;
}

/* Refuses a line of one word, such as "123456780", which has no blanks between its numbers. */
static bool check_separators(pz_reader *reader, const word_matrix *matrix) {
    if (matrix->cols == 1 && matrix->words[0].size > 1) {
        pz_error(reader, "too_small", (pz_pos){0, 0},
                 "Row 0 of the %s is one word, %s, and a board is at least 2 by 2. Put blanks or "
                 "commas between its numbers. " ALLOWED,
                 matrix->name, pz_quote(matrix->words[0]).string);
    }
    return !reader->failed;
}

/* Folds one line of numbers into rows: in the board's shape if this is its goal, or else square. */
static bool fold_line(pz_reader *reader, word_matrix *matrix, const pz_tiles *board) {
    int side = pz_side_of_square((size_t)matrix->count);
    if (board && matrix->count == board->rows * board->cols) {
        matrix->rows = board->rows;
        matrix->cols = board->cols;
    } else if (side) {
        matrix->rows = matrix->cols = side;
    } else if (!board) {
        pz_error(reader, "not_square", PZ_NO_CELL,
                 "The board is one line of %d numbers, which make no square. Give a board that is "
                 "not square as rows, one on each line.",
                 matrix->count);
        return false;
    }
    return true;
}

static bool check_shape(pz_reader *reader, const word_matrix *matrix, const pz_tiles *board) {
    if (board && (matrix->rows != board->rows || matrix->cols != board->cols)) {
        pz_error(reader, "unequal_sizes", PZ_NO_CELL,
                 "The board is %d by %d and the goal %d by %d; they must have the same shape.",
                 board->rows, board->cols, matrix->rows, matrix->cols);
    } else if (max_int(matrix->rows, matrix->cols) > PZ_TILES_MAX_SIDE) {
        pz_limit_error(reader, "The board is %d by %d; the limit is 10 by 10.", matrix->rows,
                       matrix->cols);
    } else if (min_int(matrix->rows, matrix->cols) < PZ_TILES_MIN_SIDE) {
        pz_error(reader, "too_small", PZ_NO_CELL,
                 "The board is %d by %d; it must be at least 2 by 2. " ALLOWED, matrix->rows,
                 matrix->cols);
    }
    return !reader->failed;
}

/* The numbers that no cell holds, as a list such as "3, 7". */
typedef struct {
    char string[4 * MAX_TILE_CELLS];
} number_list;

static number_list list_missing(const word_matrix *matrix) {
    bool is_present[MAX_TILE_CELLS] = {0};
    for (int cell = 0; cell < matrix->count; cell++) {
        int number = pz_tile_number(matrix->words[cell]);
        if (number >= 0 && number < matrix->count) {
            is_present[number] = true;
        }
    }
    number_list list = {""};
    size_t size = 0;
    for (int number = 0; number < matrix->count; number++) {
        if (!is_present[number]) {
            size += (size_t)snprintf(list.string + size, sizeof list.string - size, "%s%d",
                                     size ? ", " : "", number);
        }
    }
    return list;
}

static void read_numbers(pz_reader *reader, const word_matrix *matrix, uint8_t *numbers) {
    bool is_taken[MAX_TILE_CELLS] = {0};
    pz_pos cell_of[MAX_TILE_CELLS];
    for (int cell = 0; cell < matrix->count; cell++) {
        pz_pos at = {cell / matrix->cols, cell % matrix->cols};
        pz_text word = matrix->words[cell];
        int number = pz_tile_number(word);
        if (number == NOT_A_NUMBER) {
            pz_cell_error(reader, "not_a_number", at, "The cell [%d, %d] of the %s is %s. " ALLOWED,
                          at.row, at.col, matrix->name, pz_quote(word).string);
        } else if (number >= matrix->count) {
            pz_cell_error(
                reader, "out_of_range", at,
                "The cell [%d, %d] of the %s is %.*s, but its %d cells must hold 0 to %d, "
                "with 0 for the blank.",
                at.row, at.col, matrix->name, (int)word.size, word.bytes, matrix->count,
                matrix->count - 1);
        } else if (is_taken[number]) {
            pz_cell_error(reader, "repeated_number", at,
                          "The %s has the number %d at [%d, %d] and again at [%d, %d].",
                          matrix->name, number, cell_of[number].row, cell_of[number].col, at.row,
                          at.col);
        } else {
            is_taken[number] = true;
            cell_of[number] = at;
            numbers[cell] = (uint8_t)number;
        }
    }
    if (reader->failed) {
        pz_error(reader, "missing_number", PZ_NO_CELL,
                 "The %s lacks %s; it needs each number from 0 to %d once.", matrix->name,
                 list_missing(matrix).string, matrix->count - 1);
    }
}

static void check_surroundings(pz_reader *reader, const pz_board_text *text,
                               const word_matrix *matrix) {
    if (text->has_size && !same_cell(text->size, (pz_pos){matrix->rows, matrix->cols})) {
        pz_error(reader, "wrong_size", PZ_NO_CELL,
                 "The line before the %s says that it is %d by %d, but it is %d by %d.",
                 matrix->name, text->size.row, text->size.col, matrix->rows, matrix->cols);
    } else if (text->stray_line && reader->options.strict) {
        pz_error(
            reader, "stray_text", PZ_NO_CELL,
            "Line %zu is neither a row of numbers nor a comment, which strict reading refuses.",
            text->stray_line);
    }
}

/* Reads a board or, if `board` is given, its goal. The numbers are the result's `board`. */
static bool read_matrix(pz_reader *reader, const pz_board_text *text, const pz_tiles *board,
                        pz_tiles *result) {
    word_matrix matrix = {.name = board ? "goal" : "board"};
    if (!read_words(reader, text, &matrix) || !check_separators(reader, &matrix)) {
        return false;
    }
    bool is_one_line = matrix.rows == 1 && matrix.count > 0 && !reader->options.rows_only;
    if ((is_one_line && !fold_line(reader, &matrix, board)) ||
        !check_shape(reader, &matrix, board)) {
        return false;
    }
    uint8_t *numbers = PZ_NEW(&reader->budget->kept, uint8_t, (size_t)matrix.count);
    if (!numbers) {
        return false;
    }
    read_numbers(reader, &matrix, numbers);
    check_surroundings(reader, text, &matrix);
    *result = (pz_tiles){matrix.rows, matrix.cols, numbers, NULL};
    return !reader->failed;
}

/* The board of a text that the options ask for. */
static bool pick_board(pz_reader *reader, pz_text text, pz_board_text *board) {
    pz_collection boards = {0};
    if (!pz_text_tidy(reader->budget, &text) ||
        (!reader->options.rows_only && !pz_tiles_find(reader->budget, text, &boards))) {
        return false;
    }
    /* If no line looks like a row, reading them all as rows shows the user why. */
    pz_board_text whole_text = {.rows = text, .line = 1};
    if (boards.count == 0) {
        boards = (pz_collection){&whole_text, 1};
    }
    const pz_board_text *picked =
        pz_collection_pick(reader->budget, &boards, reader->options.index, reader->report);
    if (picked) {
        *board = *picked;
    }
    return picked != NULL;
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
    return pick_board(&reader, text, &board) && read_matrix(&reader, &board, NULL, tiles);
}

bool pz_tiles_read_goal(pz_budget *budget, pz_text text, const pz_read_options *options,
                        pz_tiles *tiles, pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    reader.options.index = 0;
    reader.field = "goal";
    pz_board_text board;
    pz_tiles goal;
    if (!pick_board(&reader, text, &board) || !read_matrix(&reader, &board, tiles, &goal)) {
        return false;
    }
    tiles->goal = goal.board;
    return true;
}
