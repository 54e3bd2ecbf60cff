/* Finds the boards of sliding tiles in a text, and their titles.
 *
 * A line is a row if most of its words are numbers. Another line that touches the rows and is as
 * wide as they are may be a mistyped row or a header. It stays among the board's lines, so that
 * read.c can quote it in an error or a warning. */
#include "core/budget_internal.h"
#include "tiles/tile_words.h"

/* Lines of numbers that belong together: one board, or a board on each line. */
typedef struct {
    pz_board_text text;
    size_t lines;       /* of numbers */
    size_t board_lines; /* those that have the shape of a whole board */
    size_t lines_with_blank;
    line_summary first;
    size_t width; /* the words of the last line */
    tile_set tiles;
    pz_text line_above; /* a line of text that touches the first row */
    bool follows_text;  /* a title or a comment lies between this block and the one before */
} block;

typedef struct {
    pz_budget *budget;
    PZ_ARRAY(pz_board_text) boards;
    block ended; /* waits for the next block, which may hold the rest of its rows */
    block open;
} board_finder;

/* Published sets of 4 by 4 and 5 by 5 boards put a number before each. */
static bool is_numbered_board(size_t words) {
    return words == 1 + 4 * 4 || words == 1 + 5 * 5;
}

/* A valid board in rows has its blank on one line only, so no valid text has two readings. pandas
 * adds zeros, but its header is one word short. */
static bool has_board_on_each_line(const block *b) {
    bool has_header = b->first.counts && b->first.words + 1 == b->width;
    return 2 * b->board_lines > b->lines && !has_header &&
           (b->lines_with_blank > 1 || b->width > PZ_TILES_MAX_SIDE + 1);
}

static bool keep_each_line(board_finder *f, pz_board_text board) {
    for (pz_text rest = board.rows; pz_next_line(&rest, &board.rows); board.line++) {
        if (is_numbered_board(pz_summarise_tile_line(f->budget, board.rows).words)) {
            pz_next_tile_word(f->budget, &board.rows, &board.title);
        }
        if (!pz_spend(f->budget, steps_for(board.rows)) ||
            !PZ_APPEND(&f->budget->kept, &f->boards, board)) {
            return false;
        }
        board.title = (pz_text){0};
    }
    return true;
}

/* One number on a line of its own is the side of the board below it, or else its title. With
 * a separator beside it, or above rows of two, it may be a row that lacks cells, and stays one. */
static void take_single_number(block *b) {
    pz_text line;
    pz_text rest = b->text.rows;
    pz_next_line(&rest, &line);
    int number = pz_tile_number(trim(line));
    if (number == NOT_A_NUMBER || (b->width == 2 && number != 2)) {
        return;
    }
    b->text.rows = rest;
    b->lines--;
    if ((size_t)number == b->width && !has_board_on_each_line(b)) {
        b->text.has_size = true;
        b->text.size = (pz_pos){number, number};
    } else {
        b->text.title = trim(line);
    }
    b->text.line++;
    b->line_above = (pz_text){0};
}

/* A line that starts with a word such as "Puzzle" is a title, however wide it is. */
static bool may_be_row_or_header(board_finder *f, pz_text line, size_t width) {
    enum { SHORTEST_TITLE_WORD = 4 };
    size_t words = pz_summarise_tile_line(f->budget, line).words;
    return words > 1 && (words == width || words + 1 == width) &&
           span_at_start(line, is_letter) < SHORTEST_TITLE_WORD;
}

static bool keep_block(board_finder *f, block b) {
    if (b.lines == 0) {
        return true;
    }
    if (b.first.words == 1 && b.width > 1) {
        take_single_number(&b);
    }
    if (has_board_on_each_line(&b)) {
        return keep_each_line(f, b.text);
    }
    if (b.lines > 1 && b.line_above.bytes && may_be_row_or_header(f, b.line_above, b.width)) {
        b.text.rows = text_between(b.line_above.bytes, text_end(b.text.rows));
        b.text.line--;
    }
    return PZ_APPEND(&f->budget->kept, &f->boards, b.text);
}

static void add_tiles(tile_set *set, const tile_set *more) {
    for (size_t i = 0; i < sizeof set->bits / sizeof *set->bits; i++) {
        set->bits[i] |= more->bits[i];
    }
}

/* Two boards always share a number, so equally wide blocks that share none are parts of one. */
static bool are_one_board(const block *above, const block *below) {
    uint64_t shared = 0;
    for (size_t i = 0; i < sizeof above->tiles.bits / sizeof *above->tiles.bits; i++) {
        shared |= above->tiles.bits[i] & below->tiles.bits[i];
    }
    return above->lines > 0 && !below->follows_text && shared == 0 &&
           above->width == below->width && above->width <= PZ_TILES_MAX_SIDE &&
           above->lines_with_blank + below->lines_with_blank <= 1;
}

/* A longer number may be a board with no blanks between its tiles, and gets an error. */
static bool is_numeric_title(const block *b) {
    enum { LONGEST = 5 };
    return b->lines == 1 && b->width == 1 && b->text.rows.size <= LONGEST;
}

/* Ends the open block, if it has lines. Returns false without memory. */
static bool end_block(board_finder *f) {
    if (f->open.lines == 0) {
        return true;
    }
    if (is_numeric_title(&f->open)) {
        f->open = (block){.text = {.title = f->open.text.rows, .stray_line = f->open.text.line},
                          .follows_text = true};
        return true;
    }
    if (are_one_board(&f->ended, &f->open)) {
        f->ended.text.rows = text_between(f->ended.text.rows.bytes, text_end(f->open.text.rows));
        f->ended.lines += f->open.lines;
        f->ended.lines_with_blank += f->open.lines_with_blank;
        add_tiles(&f->ended.tiles, &f->open.tiles);
    } else if (keep_block(f, f->ended)) {
        f->ended = f->open;
    } else {
        return false;
    }
    f->open = (block){0};
    return true;
}

static void add_row(block *b, pz_text line, size_t number, const line_summary *summary) {
    if (b->lines++ == 0) {
        b->text.rows = line;
        b->text.line = number;
        b->first = *summary;
    }
    b->text.rows = text_between(b->text.rows.bytes, text_end(line));
    b->width = summary->words;
    b->board_lines += pz_side_of_square(summary->words) > 0 || summary->has_rows ||
                      is_numbered_board(summary->words);
    b->lines_with_blank += summary->has_blank;
    add_tiles(&b->tiles, &summary->tiles);
}

/* ";1;2" is a row whose first cell is empty. */
static bool is_comment(pz_text line) {
    bool is_cells = line.size > 1 && line.bytes[0] == ';' && is_digit(line.bytes[1]) &&
                    text_holds(text_after(line, 1), ';');
    return is_one_of(line.bytes[0], ";#") && !is_cells;
}

/* "#DIV/0! 5" may be a row, but "# 4 5" is not. */
static bool is_surely_comment(pz_text line) {
    return is_comment(line) && (line.size == 1 || is_blank(line.bytes[1]));
}

static bool is_as_wide(const block *b, const line_summary *summary) {
    return b->lines > 0 && summary->words == b->width && summary->words > 1;
}

/* Whether each line so far may be a whole board. */
static bool may_be_list(const block *b) {
    return b->lines_with_blank == b->lines && b->board_lines == b->lines;
}

/* In a list of boards, half the words are enough, so that a mistyped board keeps its place. */
static bool is_row(const block *b, const line_summary *summary) {
    return is_mostly_numbers(summary) ||
           (may_be_list(b) && is_as_wide(b, summary) && 2 * summary->numbers == summary->words);
}

/* A comment, or any other line with words, is the title of the next board. */
static bool add_text(board_finder *f, pz_text line, size_t number, const line_summary *summary) {
    bool may_be_row =
        !is_surely_comment(line) && is_as_wide(&f->open, summary) && !may_be_list(&f->open);
    if (may_be_row) {
        f->open.text.rows = text_between(f->open.text.rows.bytes, text_end(line));
    }
    if (!end_block(f)) {
        return false;
    }
    f->open.text.title = trim(text_after(line, is_comment(line)));
    f->open.follows_text = f->open.follows_text || !may_be_row;
    f->open.line_above = may_be_row || is_surely_comment(line) ? (pz_text){0} : line;
    if (!is_comment(line) && !f->open.text.stray_line) {
        f->open.text.stray_line = number;
    }
    return true;
}

static bool add_line(board_finder *f, pz_text line, size_t number) {
    line_summary summary = pz_summarise_tile_line(f->budget, line);
    if (summary.words == 0 || pz_is_table_border(line)) {
        bool has_memory = end_block(f);
        f->open.line_above = (pz_text){0};
        return has_memory;
    }
    if (is_comment(line) || !is_row(&f->open, &summary)) {
        return add_text(f, line, number, &summary);
    }
    add_row(&f->open, line, number, &summary);
    return true;
}

bool pz_tiles_find(pz_budget *budget, pz_text text, pz_collection *collection) {
    board_finder f = {.budget = budget};
    if (!pz_text_tidy(budget, &text)) {
        return false;
    }
    pz_text line;
    for (size_t number = 1; pz_next_line(&text, &line); number++) {
        if (!add_line(&f, trim(line), number) || !pz_spend(budget, 4 * steps_for(line))) {
            return false;
        }
    }
    size_t last_stray_line = f.open.lines == 0 ? f.open.text.stray_line : 0;
    if (!end_block(&f) || !keep_block(&f, f.ended)) {
        return false;
    }
    if (last_stray_line && f.boards.count > 0) {
        f.boards.items[f.boards.count - 1].stray_line = last_stray_line;
    }
    *collection = (pz_collection){f.boards.items, f.boards.count};
    return true;
}
