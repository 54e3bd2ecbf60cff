/* Reads boards of sliding tiles from text, and checks that each holds every number once.
 * docs/puzzles.md describes the format. */
#include <stdio.h>

#include "core/budget_internal.h"
#include "text/lines.h"
#include "text/reader.h"
#include "tiles/tile_board.h"

#define ALLOWED "A cell holds a whole number, with 0 or _ for the blank."

enum { NOT_A_NUMBER = -1, NUMBER_CAP = 1000000000 };

/* ---- The words of a line ---- */

static bool is_separator(char c) {
    return is_blank(c) || is_one_of(c, ",;|[](){}\"");
}

/* Takes the next word off a line. Returns false at its end, or when the budget stops it. */
static bool next_word(pz_budget *budget, pz_text *line, pz_text *word) {
    size_t start = 0;
    while (start < line->size && is_separator(line->bytes[start]) && pz_spend(budget, 2)) {
        start++;
    }
    size_t end = start;
    while (end < line->size && !is_separator(line->bytes[end]) && pz_spend(budget, 2)) {
        end++;
    }
    *word = (pz_text){line->bytes + start, end - start};
    *line = text_after(*line, end);
    return word->size > 0;
}

static int number_in(pz_text word) {
    enum { LONGEST = 20 };
    if (is_word(word, "_") || is_word(word, "__")) {
        return 0;
    }
    size_t number = word.size <= LONGEST ? pz_take_digits(&word, NUMBER_CAP) : 0;
    return word.size == 0 ? (int)number : NOT_A_NUMBER;
}

/* The side of a square of so many cells, or 0 if there is none of 2 or more. */
static int side_of_square(size_t cells) {
    size_t side = 2;
    while (side * side < cells) {
        side++;
    }
    return side * side == cells ? (int)side : 0;
}

typedef struct {
    size_t words, numbers;
    int first_number;
    bool has_blank;
} line_summary;

static line_summary summarise(pz_budget *budget, pz_text line) {
    line_summary summary = {0};
    for (pz_text word; next_word(budget, &line, &word); summary.words++) {
        int number = number_in(word);
        if (summary.words == 0) {
            summary.first_number = number;
        }
        summary.numbers += number != NOT_A_NUMBER;
        summary.has_blank = summary.has_blank || number == 0;
    }
    return summary;
}

/* ---- Finding the boards ---- */

/* Lines of numbers that touch each other: one board, or a board on each line. */
typedef struct {
    pz_board_text text;
    size_t lines, square_lines, lines_with_blank;
    line_summary first;
} block;

typedef struct {
    pz_budget *budget;
    PZ_ARRAY(pz_board_text) boards;
    block block;
} board_finder;

/* A valid board in rows has its blank on one line only, so no valid text has two readings. */
static bool has_board_on_each_line(const block *lines) {
    return 2 * lines->square_lines > lines->lines &&
           (lines->lines_with_blank > 1 || lines->first.words > PZ_TILES_MAX_SIDE);
}

/* Whether the first line is just the side of the square board below it. */
static bool starts_with_side(const block *lines) {
    return lines->first.words == 1 && lines->lines > 1 &&
           (size_t)lines->first.first_number == lines->lines - 1;
}

static bool end_block(board_finder *finder) {
    block ended = finder->block;
    if (ended.lines == 0) {
        return true;
    }
    finder->block = (block){0};
    pz_arena *kept = &finder->budget->kept;
    pz_board_text board = ended.text;
    if (has_board_on_each_line(&ended)) {
        for (; pz_next_line(&ended.text.rows, &board.rows); board.line++) {
            if (!pz_spend(finder->budget, steps_for(board.rows)) ||
                !PZ_APPEND(kept, &finder->boards, board)) {
                return false;
            }
            board.title = (pz_text){0};
        }
        return true;
    }
    if (starts_with_side(&ended)) {
        pz_text side_line;
        pz_next_line(&board.rows, &side_line);
        board.line++;
        board.has_size = true;
        board.size = (pz_pos){ended.first.first_number, ended.first.first_number};
    }
    return PZ_APPEND(kept, &finder->boards, board);
}

static void add_to_block(block *lines, pz_text line, size_t number, line_summary summary) {
    if (lines->lines++ == 0) {
        lines->text.rows = line;
        lines->text.line = number;
        lines->first = summary;
    }
    lines->text.rows = text_between(lines->text.rows.bytes, text_end(line));
    lines->square_lines += side_of_square(summary.words) > 0;
    lines->lines_with_blank += summary.has_blank;
}

/* A line is a row if most of its words are numbers. A comment, or any other line with words, is the
 * title of the next board. */
bool pz_tiles_find(pz_budget *budget, pz_text text, pz_collection *collection) {
    board_finder finder = {.budget = budget};
    if (!pz_text_tidy(budget, &text)) {
        return false;
    }
    pz_text line;
    for (size_t number = 1; pz_next_line(&text, &line); number++) {
        line = trim(line);
        bool is_comment = line.size > 0 && is_one_of(line.bytes[0], ";#");
        line_summary summary = is_comment ? (line_summary){0} : summarise(budget, line);
        if (2 * summary.numbers > summary.words) {
            add_to_block(&finder.block, line, number, summary);
        } else if (!end_block(&finder)) {
            return false;
        } else if (is_comment || summary.words > 0) {
            finder.block.text.title = trim(text_after(line, is_comment));
            if (!is_comment && !finder.block.text.stray_line) {
                finder.block.text.stray_line = number;
            }
        }
        if (!pz_spend(budget, steps_for(line))) {
            return false;
        }
    }
    size_t last_stray_line = finder.block.lines == 0 ? finder.block.text.stray_line : 0;
    if (!end_block(&finder)) {
        return false;
    }
    if (last_stray_line && finder.boards.count > 0) {
        finder.boards.items[finder.boards.count - 1].stray_line = last_stray_line;
    }
    *collection = (pz_collection){finder.boards.items, finder.boards.count};
    return true;
}

/* ---- Reading one board ---- */

typedef struct {
    const char *name; /* "board" or "goal" */
    int rows, cols;
    int count;
    pz_text words[MAX_TILE_CELLS];
} word_matrix;

static bool read_words(pz_reader *reader, pz_text text, word_matrix *matrix) {
    for (pz_text line; pz_next_line(&text, &line); matrix->rows++) {
        int before = matrix->count;
        for (pz_text word; next_word(reader->budget, &line, &word);) {
            if (matrix->count == MAX_TILE_CELLS) {
                pz_limit_error(reader, "The %s has over 100 cells; the limit is 10 by 10.",
                               matrix->name);
                return false;
            }
            matrix->words[matrix->count++] = word;
        }
        if (!pz_spend(reader->budget, 8)) {
            return false;
        }
        int length = matrix->count - before;
        if (matrix->rows > 0 && length != matrix->cols) {
            pz_error(reader, "ragged_rows", (pz_pos){matrix->rows, -1},
                     "Row %d of the %s has %d numbers, and row 0 has %d. " ALLOWED, matrix->rows,
                     matrix->name, length, matrix->cols);
            return false;
        }
        matrix->cols = length;
    }
    return true;
}

/* Folds one line of numbers into rows: in the board's shape if this is its goal, or else square. */
static bool fold_line(pz_reader *reader, word_matrix *matrix, const pz_tiles *board) {
    int side = side_of_square((size_t)matrix->count);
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
        int number = number_in(matrix->words[cell]);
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
        int number = number_in(word);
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
    if (!read_words(reader, text->rows, &matrix)) {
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
    if (boards.count == 0) {
        *board = (pz_board_text){.rows = text}; /* reading it all says best what is wrong */
        return true;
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
