/* What a row of tiles looks like to the finder. In a list, a line is a whole board, and may hold
 * more: a number before or after the tiles, or the other columns of a table. */
#include <stdlib.h>

#include "text/boards/finder.h"
#include "text/table_cells.h"
#include "tiles/tile_table.h"

/* A line of this many tiles is seldom a row; one of more than the widest can't be. */
enum { SHORTEST_LISTED = 9, WIDEST_ROW = PZ_TILES_MAX_SIDE + 1 };

/* Where a line has a number that is no tile, as a set of the places that fit. */
enum { BEFORE = 1, AFTER = 2, BOTH = 4 };

typedef struct {
    pz_budget *budget;
    bool is_list;    /* some line is a board of at least SHORTEST_LISTED tiles */
    unsigned places; /* those that fit all the lines */
} tile_rows;

/* One number alone is a title or a size, unless it is a whole board. A line such as
 * "Goal: 123804765" must not pass for a title either. */
static bool is_split_row(const tile_line *line) {
    bool is_run_together = line->width == 3 && trim(line->text).size == 3;
    bool is_goal = starts_with_word(line->text, "goal") &&
                   span_at_end(trim(line->text), is_digit) == SHORTEST_LISTED;
    return (2 * line->numbers > line->width || is_goal) && !pz_is_comment_line(line->text) &&
           line->count > 1 && !is_run_together;
}

static bool is_row(const void *context, pz_text text) {
    tile_line line;
    pz_split_tile_line(((const tile_rows *)context)->budget, text, &line);
    return is_split_row(&line);
}

static size_t width_of(const void *context, pz_text text) {
    tile_line line;
    pz_split_tile_line(((const tile_rows *)context)->budget, text, &line);
    return (size_t)line.width;
}

static bool may_be_row(const void *context, pz_text text, pz_text row) {
    size_t width = width_of(context, text);
    size_t row_width = width_of(context, row);
    bool is_size =
        pz_read_size_line(text, &(pz_pos){0}) > 0 && !is_row(context, text) && is_row(context, row);
    bool lacks_corner = text.bytes < row.bytes && width + 1 == row_width && !is_row(context, text);
    bool lacks_cell = width + 1 == row_width && width == 1 && is_row(context, text);
    return (width > 1 || lacks_cell) && (lacks_cell || width == row_width || lacks_corner) &&
           !is_size && !pz_is_border(text) && !pz_is_comment_line(text) &&
           !pz_starts_as_title(text);
}

/* ---- A board on one line ---- */

static unsigned places_that_fit(const tile_line *line) {
    if (line->width <= SHORTEST_LISTED || line->has_rows || line->width != line->count) {
        return 0;
    }
    return (pz_is_square_of_tiles(line->words + 1, line->count - 1) ? BEFORE : 0U) |
           (pz_is_square_of_tiles(line->words, line->count - 1) ? AFTER : 0U) |
           (pz_is_square_of_tiles(line->words + 1, line->count - 2) ? BOTH : 0U);
}

/* The one cell of a table's line that is a whole board; else an empty text. */
static pz_text board_in_cell(pz_budget *budget, pz_text line) {
    separator between = pz_separator_in(budget, line, false, true);
    cell_cursor cursor = pz_cells_of(between, line);
    pz_text board = {0};
    int count = 0;
    for (pz_text cell; between != EACH_CHARACTER && pz_next_cell(budget, &cursor, &cell);) {
        if (cell.size >= SHORTEST_LISTED && pz_is_whole_tile_board(budget, cell)) {
            board = cell;
            count++;
        }
    }
    return count == 1 ? board : (pz_text){0};
}

static void survey_lines(tile_rows *t, pz_text text) {
    size_t boards = 0;
    tile_line line;
    for (text_line at = {.rest = text}; boards <= PZ_MAX_BOARDS && pz_advance(t->budget, &at);) {
        if (at.text.size >= SHORTEST_LISTED) {
            pz_split_tile_line(t->budget, at.text, &line);
            unsigned places = places_that_fit(&line);
            bool is_header = line.width > 0 &&
                             line.words[line.count - 1].number == line.width - 1 &&
                             line.words[0].number <= 0;
            t->places &= places ? places : t->places;
            t->is_list |= places || (line.width >= SHORTEST_LISTED && !is_header &&
                                     line.width == line.count &&
                                     pz_is_square_of_tiles(line.words, line.count));
            boards += line.width >= SHORTEST_LISTED;
        }
    }
}

static bool is_between_cells(char c) {
    return (c == ',') + (c == ';') + (c == '\t') + (c == '"');
}

/* Cuts a board on one line down to its tiles. A number or a cell before them is its title. */
static void cut_to_tiles(const tile_rows *t, pz_board_text *board) {
    pz_text rest = board->rows;
    pz_text text;
    if (!pz_next_line(&rest, &text) || rest.size > 0 || pz_is_whole_tile_board(t->budget, text)) {
        return;
    }
    tile_line line;
    pz_split_tile_line(t->budget, text, &line);
    pz_text cell = board_in_cell(t->budget, line.text);
    bool before = t->places == BEFORE || t->places == BOTH;
    bool after = t->places == AFTER || t->places == BOTH;
    int tiles = line.count - before - after;
    if (cell.size > 0) {
        pz_text label = first_bytes(text, (size_t)(cell.bytes - text.bytes));
        pz_text title;
        board->title = next_token(&label, is_between_cells, &title) ? title : board->title;
        board->rows = cell;
    } else if ((before || after) && tiles >= SHORTEST_LISTED && pz_side_of_square(tiles) &&
               !line.has_rows) {
        board->title = before ? line.words[0].text : board->title;
        board->rows = text_between(line.words[before].text.bytes,
                                   text_end(line.words[before + tiles - 1].text));
    }
}

/* ---- Where a board ends ---- */

/* Returns whether the number is a tile's, and new. */
static bool take_number(int number, bool is_taken[MAX_TILE_CELLS]) {
    bool is_new = number >= 0 && number < MAX_TILE_CELLS && !is_taken[number];
    if (is_new) {
        is_taken[number] = true;
    }
    return is_new;
}

/* Returns whether the line's numbers are all new. */
static bool take_numbers(const tile_line *line, bool is_taken[MAX_TILE_CELLS]) {
    for (const tile_word *word = line->words; word < line->words + line->count; word++) {
        if (word->number != EMPTY_CELL && !take_number(word->number, is_taken)) {
            return false;
        }
    }
    return true;
}

/* Two boards always share a number, so a board goes on until one is repeated. If the rows after
 * `at` make a whole board so, moves on to the last of them and returns their count; else 0. */
static size_t follow_whole_board(pz_budget *budget, text_line *at) {
    bool is_taken[MAX_TILE_CELLS] = {false};
    const char *start = at->rest.bytes;
    size_t rows = 0;
    int width = 0;
    tile_line line;
    for (text_line next = *at; pz_advance(budget, &next);) {
        pz_split_tile_line(budget, next.text, &line);
        bool is_between =
            line.width == 0 || pz_is_border(next.text) || pz_is_comment_line(next.text);
        if (is_between && rows > 0) {
            continue;
        }
        if (line.width == 0 || line.width > PZ_TILES_MAX_SIDE || (line.count == 1) ||
            (rows > 0 && abs(line.width - width) > 1) || !take_numbers(&line, is_taken)) {
            break;
        }
        width = rows++ ? width : line.width;
        *at = next;
    }
    return rows > 1 && pz_is_whole_tile_board(budget, text_between(start, text_end(at->text)))
               ? rows
               : 0;
}

/* A board that another row touches ends there only if that row starts a whole board too. */
static size_t height_of(const void *context, pz_text text) {
    const tile_rows *t = context;
    text_line at = {.rest = text};
    text_line last = at;
    if (!pz_advance(t->budget, &at) || at.text.size < 2) {
        return 0;
    }
    size_t rows = follow_whole_board(t->budget, &last);
    text_line next = rows > 0 ? last : at;
    if (rows > 0) {
        bool is_touched = pz_advance(t->budget, &next) &&
                          (is_row(t, next.text) || may_be_row(t, next.text, last.text));
        return !is_touched || follow_whole_board(t->budget, &last) ? rows : 0;
    }
    tile_line line;
    pz_split_tile_line(t->budget, at.text, &line);
    if (!is_split_row(&line)) {
        return 0;
    }
    if (line.has_rows || line.width > WIDEST_ROW ||
        (t->is_list && line.width >= SHORTEST_LISTED - 1) ||
        board_in_cell(t->budget, line.text).size > 0) {
        return 1;
    }
    text_line below = at;
    if (t->is_list && pz_advance(t->budget, &below) && width_of(t, below.text) >= SHORTEST_LISTED) {
        return 1; /* a board of the list that has been cut short */
    }
    return pz_is_whole_tile_board(t->budget, at.text) &&
           (!pz_advance(t->budget, &next) ||
            !(is_row(t, next.text) || may_be_row(t, next.text, at.text)) ||
            pz_is_whole_tile_board(t->budget, next.text));
}

/* ---- Rows among words ---- */

/* The board that such a row would join. */
typedef struct {
    pz_budget *budget;
    int width;
    bool is_taken[MAX_TILE_CELLS];
} board_numbers;

static bool is_in_numbers(char c) {
    return is_digit(c) + is_blank(c) + is_between_cells(c) + (c == '|');
}

static bool is_no_digit(char c) {
    return !is_digit(c);
}

/* Whether a line has a row's width of numbers side by side that are below `limit`, and that the
 * board lacks. */
static bool holds_new_row(const board_numbers *b, pz_text text, int limit) {
    if (pz_is_comment_line(text)) {
        return false;
    }
    tile_line line;
    pz_split_tile_line(b->budget, text, &line);
    for (pz_text rest = line.text; rest.size > 0 && pz_spend(b->budget, 1);) {
        rest = text_after(rest, span_at_start(rest, is_no_digit));
        pz_text numbers = first_bytes(rest, span_at_start(rest, is_in_numbers));
        rest = text_after(rest, numbers.size);
        pz_split_tile_line(b->budget, numbers, &line);
        board_numbers joined = *b;
        int count = 0;
        for (int i = 0; i < line.count; i++) {
            count +=
                line.words[i].number < limit && take_number(line.words[i].number, joined.is_taken);
        }
        if (count >= b->width) {
            return true;
        }
    }
    return false;
}

/* Counts such lines in a text, and sets `found` to the last. */
static int find_new_rows(const board_numbers *b, pz_text text, int limit, pz_text *found) {
    int count = 0;
    for (text_line at = {.rest = text}; pz_advance(b->budget, &at);) {
        if (holds_new_row(b, at.text, limit)) {
            *found = at.text;
            count++;
        }
    }
    return count;
}

/* A row with a note, as in "6 7 8 <- the last row", is mostly words, and the other rows may be a
 * whole board without it. Its numbers tell it from a title: they are the ones that come next. */
static void note_rows_among_words(pz_budget *budget, pz_text above, pz_board_text *board,
                                  pz_text below) {
    if (span_at_start(above, is_no_digit) == above.size &&
        span_at_start(below, is_no_digit) == below.size) {
        return;
    }
    board_numbers b = {.budget = budget};
    tile_table table;
    pz_lay_out_tiles(budget, board->rows, false, &table);
    b.width = table.cols;
    for (int i = 0; i < table.count; i++) {
        take_number(table.cells[i].number, b.is_taken);
    }
    if (b.width < PZ_TILES_MIN_SIDE || b.width > PZ_TILES_MAX_SIDE) {
        return;
    }
    pz_text any;
    int rows = table.rows + find_new_rows(&b, above, MAX_TILE_CELLS, &any) +
               find_new_rows(&b, below, MAX_TILE_CELLS, &any);
    if (rows > table.rows) {
        int limit = min_int(rows, PZ_TILES_MAX_SIDE) * b.width;
        find_new_rows(&b, above, limit, &board->doubtful_above);
        find_new_rows(&b, below, limit, &board->doubtful_below);
    }
}

bool pz_tiles_find(pz_budget *budget, pz_text text, pz_collection *collection) {
    tile_rows t = {.budget = budget, .places = BEFORE | AFTER | BOTH};
    row_format format = {.context = &t,
                         .is_row = is_row,
                         .may_be_row = may_be_row,
                         .height_of = height_of,
                         .width_of = width_of,
                         .most_cells = 1 << 16,
                         .may_be_double_spaced = true};
    if (!pz_text_tidy(budget, &text)) {
        return false;
    }
    survey_lines(&t, text);
    if (!pz_find_boards(budget, text, &format, collection)) {
        return false;
    }
    pz_board_text *boards = collection->boards;
    size_t count = collection->count <= PZ_MAX_BOARDS ? collection->count : 0;
    const char *start = text.bytes;
    for (size_t i = 0; i < count && pz_spend(budget, 1); i++) {
        const char *end = i + 1 < count ? boards[i + 1].rows.bytes : text_end(text);
        pz_text rows = boards[i].rows;
        note_rows_among_words(budget, text_between(start, rows.bytes), &boards[i],
                              text_between(text_end(rows), end));
        start = text_end(rows);
        cut_to_tiles(&t, &boards[i]);
    }
    return pz_spend(budget, 1);
}
