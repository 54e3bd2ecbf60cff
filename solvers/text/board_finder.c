/* Finds the boards in a text, and tells their rows from the titles, comments and stored solutions
 * around them. It reads the text once, a line at a time; a board is a run of rows.
 *
 * A line that may be either a mistyped row or a title counts as a row. A title taken for a row
 * gives an error that the user sees, but a row taken for a title changes the puzzle. The exception
 * is a word that happens to be spelt in a notation's letters, such as the title "BBC" or the
 * solution "dD": it is text if it lies outside the walls of a board that is whole without it. */
#include "core/budget_internal.h"
#include "text/board_text.h"
#include "text/solution_lines.h"
#include "text/symbol_table.h"

enum { MAX_KEY_SIZE = 40 };

typedef enum {
    LINE_BLANK,
    LINE_COMMENT, /* starts with ';' */
    LINE_KEY,     /* "Key: value" */
    LINE_SIZE,    /* "rows cols" */
    LINE_MOVES,   /* part of a stored solution */
    LINE_NOTES,   /* between "Comment:" and "Comment-End:" */
    LINE_ROW,
    LINE_OTHER
} line_kind;

typedef struct {
    pz_text raw;
    pz_text trimmed; /* without blanks and e-mail quoting */
    size_t number;
    line_kind kind;
    alphabet_set alphabets; /* of a row: those that have all its characters */
} text_line;

/* Lines that are neither rows nor marked as text. If a row comes next, they may be mistyped rows.
 */
typedef struct {
    pz_text lines;
    size_t first_number;
    pz_text title_before; /* the coming board's title and stray line, as they were before them */
    size_t stray_line_before;
} doubtful_lines;

typedef struct {
    pz_budget *budget;
    symbol_table symbols;
    bool text_has_walls, text_has_xsb_boxes;

    PZ_ARRAY(pz_board_text) boards;
    bool blank_since_board;
    bool follows_comment; /* the line before this one starts with ';' */

    /* The board that is being collected, or what is known of the one to come. */
    pz_board_text next;
    alphabet_set row_alphabets; /* of its rows so far; 0 between boards */
    piece_sets pieces;
    pz_text last_row;
    bool has_title_key; /* its title is from a "Title:" line */
    doubtful_lines doubtful;

    pz_text pending_title; /* a "Title:" that may belong to the board before it or after it */
    bool expects_moves;    /* the last line of text was a solution's heading, or its moves */
    pz_text title_before_solution;
    size_t last_line_of_notes; /* of the latest block that "Comment:" has opened */
} finder;

/* What one line may be. */

static bool starts_with_key(pz_text line) {
    pz_text start = first_bytes(line, MAX_KEY_SIZE + 1);
    size_t size = 0;
    while (size < start.size && (is_letter(start.bytes[size]) || is_digit(start.bytes[size]) ||
                                 is_one_of(start.bytes[size], " -_/"))) {
        size++;
    }
    return is_letter(start.bytes[0]) && size < start.size && start.bytes[size] == ':';
}

/* A line such as "-----" or "* * *". Dots are never one: they may be a row cut off by a blank. */
static bool is_ornament(const finder *f, pz_text line) {
    for (size_t i = 0; i < line.size && pz_spend_in_loop(f->budget, i); i++) {
        if (line.bytes[i] != line.bytes[0] && !is_blank(line.bytes[i])) {
            return false;
        }
    }
    return line.bytes[0] != '.';
}

static bool is_in_words(char c) {
    return is_letter(c) + is_digit(c) + (c == ' ');
}

static bool is_words(pz_text line) {
    return span_at_start(line, is_in_words) == line.size;
}

/* Whether the line is words that come after the bottom wall of a whole board. */
static bool is_text_below_board(const finder *f, pz_text line) {
    if (!f->row_alphabets || !pz_is_whole_board(&f->pieces) || !is_words(line)) {
        return false;
    }
    char wall = pz_outer_wall_of(&f->symbols, f->last_row);
    return wall && !text_holds(line, wall);
}

static line_kind classify(const finder *f, text_line *line) {
    pz_text text = line->trimmed;
    line->alphabets = 0;
    if (line->number <= f->last_line_of_notes) {
        return LINE_NOTES;
    }
    if (text.size == 0) {
        return LINE_BLANK;
    }
    if (text.bytes[0] == ';') {
        return LINE_COMMENT;
    }
    if (f->expects_moves && is_line_of_moves(text)) {
        return LINE_MOVES;
    }
    int size[2];
    if (pz_line_of_numbers(text, size, 2)) {
        return LINE_SIZE;
    }
    if (is_text_below_board(f, text)) {
        return LINE_OTHER;
    }
    line->alphabets = pz_alphabets_of(&f->symbols, text);
    if (line->alphabets) {
        return LINE_ROW;
    }
    if (starts_with_key(text)) {
        return LINE_KEY;
    }
    return f->row_alphabets && pz_may_be_mistyped_row(&f->symbols, text, f->row_alphabets)
               ? LINE_ROW
               : LINE_OTHER;
}

/* Collecting the rows of a board. */

/* Makes `lines` reach to the end of `line`, which comes later in the same text. */
static void extend(pz_text *lines, pz_text line) {
    *lines = text_between(lines->bytes ? lines->bytes : line.bytes, text_end(line));
}

static void note_stray_line(finder *f, size_t number) {
    if (!f->next.stray_line) {
        f->next.stray_line = number;
    }
}

/* Makes rows of the doubtful lines above the first row, back to the last that can't be one. */
static void take_doubtful_rows(finder *f) {
    pz_text rest = f->doubtful.lines;
    pz_text line;
    f->next.title = f->doubtful.title_before;
    f->next.stray_line = f->doubtful.stray_line_before;
    for (size_t number = f->doubtful.first_number;
         pz_next_line(&rest, &line) && pz_spend(f->budget, steps_for(line)); number++) {
        pz_text trimmed = trim(unquote(line));
        if (!pz_may_be_mistyped_row(&f->symbols, trimmed, f->row_alphabets)) {
            f->next.rows = (pz_text){0};
            f->next.title = trimmed;
            note_stray_line(f, number);
        } else if (!f->next.rows.bytes) {
            f->next.rows = line;
            f->next.line = number;
        }
    }
    f->doubtful.lines = (pz_text){0};
}

static void begin_board(finder *f, const text_line *first_row) {
    f->row_alphabets = first_row->alphabets;
    f->pieces = (piece_sets){0};
    f->expects_moves = false;
    if (f->doubtful.lines.bytes) {
        take_doubtful_rows(f);
    }
    if (!f->next.rows.bytes) {
        f->next.line = first_row->number;
    }
    if (f->pending_title.bytes) {
        f->next.title = f->pending_title;
        f->has_title_key = true;
        f->pending_title = (pz_text){0};
    }
}

static void add_row(finder *f, const text_line *line) {
    if (!f->row_alphabets) {
        begin_board(f, line);
    }
    alphabet_set shared = f->row_alphabets & line->alphabets;
    f->row_alphabets = shared ? shared : f->row_alphabets | line->alphabets;
    f->last_row = line->trimmed;
    pz_add_pieces(&f->symbols, line->trimmed, &f->pieces);
    extend(&f->next.rows, line->raw);
}

/* Takes a line that was collected as a row for the title after all. */
static void take_as_title(finder *f, pz_text line) {
    if (!f->has_title_key) {
        f->next.title = line;
    }
    note_stray_line(f, f->next.line);
}

/* If the board starts with words above its top wall and is whole without them, drops them. */
static void drop_text_above_board(finder *f) {
    pz_text rest = f->next.rows;
    pz_text words = {0};
    size_t count = 0;
    for (pz_text line; pz_next_line(&rest, &line) && pz_spend(f->budget, steps_for(line));) {
        pz_text trimmed = trim(unquote(line));
        char wall = pz_outer_wall_of(&f->symbols, trimmed);
        if (wall && count > 0 && !text_holds(words, wall)) {
            piece_sets pieces = {0};
            pz_add_pieces(&f->symbols, rest, &pieces);
            if (pz_is_whole_board(&pieces)) {
                take_as_title(f, words);
                f->next.rows = text_between(line.bytes, text_end(f->next.rows));
                f->next.line += count;
            }
        }
        if (wall || !is_words(trimmed)) {
            return;
        }
        words = trimmed;
        count++;
    }
}

static bool has_walls(pz_text text) {
    return text_holds(text, '#') || text_holds_string(text, "HH") || text_holds_string(text, "hh");
}

/* Whether the collected rows are text among walled levels: they have no walls and lack a piece.
 * Dots may be a pbf row that a blank line has cut off, so they are text only among xsb levels. */
static bool is_text_between_boards(const finder *f) {
    return f->text_has_walls && !has_walls(f->next.rows) && !pz_is_whole_board(&f->pieces) &&
           (f->text_has_xsb_boxes || !text_holds(f->next.rows, '.'));
}

/* Ends the run of rows, if there is one, and keeps it if it is a board. False without memory. */
static bool end_board(finder *f) {
    if (!f->row_alphabets) {
        return true;
    }
    f->row_alphabets = 0;
    bool is_one_line = trim(unquote(f->next.rows)).size == f->last_row.size;
    bool is_text = is_text_between_boards(f);
    if (is_text || (is_one_line && is_ornament(f, f->last_row))) {
        if (is_text && is_words(f->last_row)) {
            take_as_title(f, f->last_row);
        }
        f->next.rows = (pz_text){0};
        return true;
    }
    if (f->symbols.with_pieces) {
        drop_text_above_board(f);
    }
    pz_board_text board = f->next;
    f->next = (pz_board_text){0};
    f->has_title_key = false;
    f->blank_since_board = false;
    f->follows_comment = false;
    return PZ_APPEND(&f->budget->kept, &f->boards, board);
}

/* The text between boards. */

/* Gives the pending title to the last board; before the first board, to that one. */
static void settle_pending_title(finder *f) {
    if (f->pending_title.bytes) {
        pz_board_text *board = f->boards.count ? &f->boards.items[f->boards.count - 1] : &f->next;
        board->title = f->pending_title;
        f->pending_title = (pz_text){0};
    }
}

/* "Title:" names the board before it, unless a blank line separates it from that board and none
 * from the next. */
static void note_key(finder *f, pz_text line) {
    if (starts_with_word(line, "title:")) {
        f->pending_title = trim(text_after(line, strlen("title:")));
        if (f->boards.count && !f->blank_since_board) {
            settle_pending_title(f);
        }
    }
}

/* Some packs put the title under its level: a comment there names a level that has no title yet.
 * Call this at a blank line, and at the end of the text. */
static void take_title_below(finder *f) {
    if (f->boards.count == 0 || f->blank_since_board || !f->follows_comment) {
        return;
    }
    pz_board_text *board = &f->boards.items[f->boards.count - 1];
    if (board->title.size == 0) {
        board->title = f->next.title;
        f->next.title = (pz_text){0};
    }
}

static void note_other(finder *f, const text_line *line) {
    if (!f->doubtful.lines.bytes) {
        f->doubtful = (doubtful_lines){.first_number = line->number,
                                       .title_before = f->next.title,
                                       .stray_line_before = f->next.stray_line};
    }
    extend(&f->doubtful.lines, line->raw);
    f->next.title = line->trimmed;
    if (!pz_line_of_numbers(line->trimmed, &(int){0}, 1)) {
        note_stray_line(f, line->number);
    }
}

static void watch_for_solution(finder *f, const text_line *line) {
    if (line->kind != LINE_MOVES) {
        f->expects_moves = f->symbols.with_pieces && (is_solution_heading(line->trimmed) ||
                                                      is_saved_game_heading(line->trimmed));
        f->title_before_solution = f->next.title;
    }
}

static void note_text(finder *f, const text_line *line) {
    int size[2] = {0};
    watch_for_solution(f, line);
    if (line->kind != LINE_OTHER) {
        f->doubtful.lines = (pz_text){0};
    }
    switch (line->kind) {
    case LINE_BLANK:
        take_title_below(f);
        f->blank_since_board = true;
        settle_pending_title(f);
        break;
    case LINE_COMMENT:
        if (line->trimmed.size > 1) {
            f->next.title = trim(text_after(line->trimmed, 1));
        }
        break;
    case LINE_KEY:
        note_key(f, line->trimmed);
        break;
    case LINE_SIZE:
        f->next.has_size = pz_line_of_numbers(line->trimmed, size, 2);
        f->next.size = (pz_pos){size[0], size[1]};
        break;
    case LINE_MOVES:
        f->next.title = f->title_before_solution;
        break;
    case LINE_NOTES:
        break;
    default:
        note_other(f, line);
    }
    f->follows_comment = line->kind == LINE_COMMENT;
}

/* In a .sok file, all between the lines "Comment:" and "Comment-End:" is text, even a diagram.
 * Returns how many lines of `rest` come before that end; 0 if another comment starts first. */
static size_t count_lines_of_notes(const finder *f, pz_text rest) {
    pz_text line;
    for (size_t count = 0; pz_next_line(&rest, &line) && pz_spend(f->budget, steps_for(line));
         count++) {
        line = trim(unquote(line));
        if (is_word(line, "Comment-End:") || is_word(line, "Comment_End:")) {
            return count;
        }
        if (starts_with_word(line, "Comment") && starts_with_key(line)) {
            break;
        }
    }
    return 0;
}

/* The budget may stop the look at a line halfway, so the result counts only if the last poll
 * succeeds too. */
static bool read_lines(finder *f, pz_text text) {
    text_line line = {0};
    while (pz_next_line(&text, &line.raw)) {
        if (!pz_spend(f->budget, 8 + line.raw.size / 2)) {
            return false;
        }
        line.number++;
        line.trimmed = trim(unquote(line.raw));
        line.kind = classify(f, &line);
        if (line.kind == LINE_ROW) {
            add_row(f, &line);
        } else if (end_board(f)) {
            note_text(f, &line);
        } else {
            return false;
        }
        if (line.kind == LINE_KEY && is_word(line.trimmed, "Comment:")) {
            f->last_line_of_notes = line.number + count_lines_of_notes(f, text);
        }
    }
    return end_board(f) && pz_spend(f->budget, 1);
}

bool pz_find_boards(pz_budget *budget, pz_text text, const board_alphabet *alphabets, size_t count,
                    pz_collection *collection) {
    finder f = {.budget = budget};
    pz_symbol_table_init(&f.symbols, budget, alphabets, count);
    if (!pz_text_tidy(budget, &text)) {
        return false;
    }
    f.text_has_walls = f.symbols.with_pieces && has_walls(text);
    f.text_has_xsb_boxes = f.symbols.with_pieces && text_holds(text, '$');
    if (!read_lines(&f, text)) {
        return false;
    }
    take_title_below(&f);
    settle_pending_title(&f);
    if (f.boards.count && !f.boards.items[f.boards.count - 1].stray_line) {
        f.boards.items[f.boards.count - 1].stray_line = f.next.stray_line;
    }
    *collection = (pz_collection){f.boards.items, f.boards.count};
    return true;
}
