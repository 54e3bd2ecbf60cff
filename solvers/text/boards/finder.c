/* Goes through a text once. At each row that starts a board, it follows the rows down, takes in the
 * doubtful lines above them, and has the text since the last board read for titles. */
#include "text/boards/finder.h"

#include "core/budget_internal.h"
#include "text/boards/titles.h"

typedef struct {
    pz_budget *budget;
    const row_format *format;
    PZ_ARRAY(pz_board_text) boards;
    bool is_counted;      /* a count of cases came first */
    text_line last_taken; /* the last row of the last board; at first, the line before the text */
    const char *floor;    /* no board reaches above this */
} finder;

static bool is_table(const finder *f) {
    return f->format->width_of != NULL;
}

static bool is_row(const finder *f, pz_text line) {
    return line.size > 0 && f->format->is_row(f->format->context, line);
}

static bool may_be_row(const finder *f, pz_text line, pz_text row) {
    return line.size > 0 && f->format->may_be_row(f->format->context, line, row);
}

static size_t height_at(const finder *f, const text_line *first) {
    if (!f->format->height_of || first->text.size == 0) {
        return 0;
    }
    return f->format->height_of(f->format->context,
                                text_between(first->text.bytes, text_end(first->rest)));
}

static bool is_gap(const finder *f, pz_text line) {
    return is_table(f) ? pz_is_empty_row(line) || pz_is_border(line)
                       : trim(unquote(line)).size == 0;
}

static bool is_above_row(const finder *f, text_line line) {
    return pz_advance(f->budget, &line) && is_row(f, line.text);
}

/* ---- The rows of one board ---- */

typedef struct {
    text_line first, last;
    size_t count;
    size_t height; /* as the cells show it; 0 if they don't */
    pz_pos size;   /* as a size line gives it; 0 if none does */
} row_run;

/* NumPy saves the slices of an array with only a comment above each. Elsewhere a comment between a
 * table's rows is passed over. */
static bool passes_comment(const finder *f, const row_run *run) {
    pz_text above = text_between(f->floor, run->first.text.bytes);
    pz_text line;
    return is_table(f) &&
           (run->count == 1 || !pz_previous_line(&above, &line) || !pz_is_comment_line(line));
}

/* A size line may give the rows first, or the columns. */
static size_t declared_height(const row_run *run, size_t width) {
    return (size_t)((size_t)run->size.col == width ? run->size.row : run->size.col);
}

static size_t width_of(const finder *f, const row_run *run) {
    return is_table(f) ? f->format->width_of(f->format->context, run->first.text) : 0;
}

/* One row and one column may be names. */
static size_t most_rows_of(const finder *f, size_t width) {
    return f->format->most_cells ? f->format->most_cells / (width > 1 ? width - 1 : 1) + 1
                                 : SIZE_MAX;
}

static row_run follow_rows(const finder *f, text_line first, pz_pos size) {
    row_run run = {first, first, 1, height_at(f, &first), size};
    size_t width = width_of(f, &run);
    size_t declared = size.row ? declared_height(&run, width) : SIZE_MAX;

    size_t most_rows = most_rows_of(f, width);
    size_t widest_gap = f->format->may_be_double_spaced ? SIZE_MAX : 0;
    size_t gap = 0;
    pz_text sure_row = first.text;
    for (text_line at = first;
         run.count != run.height && run.count <= most_rows && pz_advance(f->budget, &at);) {
        if (run.count >= declared && pz_read_size_line(at.text, &(pz_pos){0})) {
            break;
        }
        bool is_sure = is_row(f, at.text);
        if (is_sure || may_be_row(f, at.text, sure_row)) {
            if (gap > 0 && !run.height && (gap > widest_gap || is_above_row(f, at))) {
                break;
            }
            widest_gap = gap;
            gap = 0;
            sure_row = is_sure ? at.text : sure_row;
            run.last = at;
            run.count++;
        } else if (is_gap(f, at.text)) {
            gap++;
        } else if (!run.height &&
                   (gap > 0 || !pz_is_comment_line(at.text) || !passes_comment(f, &run))) {
            break;
        }
    }
    if (run.count > most_rows) {
        run.last.rest = text_after(run.last.rest, run.last.rest.size);
    }
    return run;
}

/* Moves the start of a board up over the lines that may be rows. A table's header may stand apart.
 */
static void take_lines_above(const finder *f, row_run *run) {
    pz_text row = run->first.text;
    pz_text above = text_between(f->floor, row.bytes);
    bool may_cross_gap = is_table(f);
    pz_text line;
    for (size_t number = run->first.number - 1;
         pz_previous_line(&above, &line) && pz_spend(f->budget, steps_for(line)); number--) {
        if (may_be_row(f, line, row)) {
            run->first = (text_line){.text = line, .number = number};
            may_cross_gap = may_cross_gap && is_gap(f, line);
        } else if (!may_cross_gap || !is_gap(f, line)) {
            break;
        }
    }
}

/* A line on its own such as "-----" or "* * *". Dots, or "#   #", may be a row that a blank line
 * has cut off. */
static bool is_ornament(const finder *f, const row_run *run) {
    pz_text line = trim(unquote(run->first.text));
    if (run->first.number < run->last.number || run->height || f->format->may_be_double_spaced) {
        return false;
    }
    for (size_t i = 0; i < line.size && pz_spend_in_loop(f->budget, i); i++) {
        if (line.bytes[i] == '.' || line.bytes[i] != line.bytes[i % 2] ||
            (line.bytes[i] != line.bytes[0] && !is_blank(line.bytes[i]))) {
            return false;
        }
    }
    return true;
}

/* ---- Numbers above a table ---- */

static bool find_row_below(const finder *f, text_line *at) {
    while (pz_advance(f->budget, at)) {
        if (is_row(f, at->text) || height_at(f, at)) {
            return true;
        }
        if (!is_gap(f, at->text) && !pz_is_comment_line(at->text)) {
            break;
        }
    }
    return false;
}

/* If a line of one or two numbers is the size or the title of the table below it, follows the rows
 * of that table and returns true. If it may be a row, or is neither, it is left for the reader. */
static bool follow_rows_below_numbers(const finder *f, text_line numbers, row_run *run) {
    pz_pos size;
    int count = is_table(f) ? pz_read_size_line(numbers.text, &size) : 0;
    text_line first = numbers;
    if (!count || height_at(f, &numbers) || !find_row_below(f, &first) ||
        (may_be_row(f, numbers.text, first.text) &&
         !(f->is_counted && count == 2 && size.row > 1))) {
        return false;
    }
    *run = follow_rows(f, first, size);
    size_t width = width_of(f, run);
    bool gives_width = (size_t)size.row == width || (size_t)size.col == width;
    if (gives_width && run->count == declared_height(run, width)) {
        return true;
    }
    bool is_ordinal = count == 1 && (size_t)size.row == f->boards.count + 1;
    run->size = gives_width && !is_ordinal ? size : (pz_pos){0};
    return is_ordinal || (count == 1 && f->format->height_of);
}

/* ---- The whole text ---- */

static void read_titles_up_to(finder *f, const char *end, pz_board_text *next) {
    text_line between = f->last_taken;
    between.rest = text_between(between.rest.bytes, end);
    pz_board_text *previous = f->boards.count ? &f->boards.items[f->boards.count - 1] : NULL;
    pz_read_titles(f->budget, between, previous, next);
}

static void note_doubtful_lines(const finder *f, const row_run *run, pz_board_text *board) {
    const row_format *format = f->format;
    pz_text above = text_between(f->floor, run->first.text.bytes);
    pz_text below = run->last.rest;
    pz_text line;
    if (pz_previous_line(&above, &line) && line.size > 0 &&
        format->is_doubtful(format->context, line, run->first.text)) {
        board->doubtful_above = line;
    }
    if (pz_next_line(&below, &line) && line.size > 0 &&
        format->is_doubtful(format->context, line, run->last.text)) {
        board->doubtful_below = line;
    }
}

static bool add_board(finder *f, const row_run *run, const char *end_of_titles) {
    pz_board_text board = {.rows = text_between(run->first.text.bytes, text_end(run->last.text)),
                           .line = run->first.number};
    read_titles_up_to(f, end_of_titles, &board);
    if (f->format->is_doubtful) {
        note_doubtful_lines(f, run, &board);
    }
    if (is_table(f)) {
        board.has_size = run->size.row > 0;
        board.size = run->size;
    }
    f->last_taken = run->last;
    f->floor = run->last.rest.bytes;
    return PZ_APPEND(&f->budget->kept, &f->boards, board);
}

/* If a board starts at the line, keeps it and moves on to its last row. False without memory. */
static bool take_board(finder *f, text_line *at) {
    row_run run;
    if (follow_rows_below_numbers(f, *at, &run)) {
        const char *end_of_titles = run.size.row ? at->text.bytes : run.first.text.bytes;
        *at = run.last;
        return add_board(f, &run, end_of_titles);
    }
    if (!is_row(f, at->text) && !height_at(f, at)) {
        f->floor = pz_skip_notes(f->budget, at) ? at->rest.bytes : f->floor;
        return true;
    }
    run = follow_rows(f, *at, (pz_pos){0});
    *at = run.last;
    if (run.height != 1) {
        take_lines_above(f, &run);
    }
    return is_ornament(f, &run) || add_board(f, &run, run.first.text.bytes);
}

static bool find_after(finder *f, text_line at) {
    const char *end = text_end(at.rest);
    f->boards.count = 0;
    f->last_taken = at;
    f->floor = at.rest.bytes;
    while (f->boards.count <= PZ_MAX_BOARDS && pz_advance(f->budget, &at)) {
        if (!take_board(f, &at)) {
            return false;
        }
    }
    if (f->boards.count > 0 && f->boards.count <= PZ_MAX_BOARDS && f->last_taken.rest.size > 0) {
        read_titles_up_to(f, end, NULL);
    }
    return pz_spend(f->budget, 1);
}

/* If the text starts with a line that may be a count of cases, moves on to it and returns it. */
static size_t find_count(const finder *f, text_line *at) {
    int count = 0;
    while (pz_advance(f->budget, at) && (is_gap(f, at->text) || pz_is_comment_line(at->text))) {
    }
    return pz_line_of_numbers(at->text, &count, 1) && count <= PZ_MAX_BOARDS ? (size_t)count : 0;
}

/* A first number is a count only if that many boards follow. A 1 may as well be a title or a row.
 */
bool pz_find_boards(pz_budget *budget, pz_text text, const row_format *format,
                    pz_collection *collection) {
    finder f = {.budget = budget, .format = format, .is_counted = true};
    text_line count_line = {.rest = text};
    size_t count = find_count(&f, &count_line);
    if (count > 0 && !find_after(&f, count_line)) {
        return false;
    }
    f.is_counted = count > 0 && f.boards.count == count && (count > 1 || f.boards.items->has_size);
    bool is_past_limit = f.boards.count > PZ_MAX_BOARDS;
    if (!f.is_counted && !is_past_limit && !find_after(&f, (text_line){.rest = text})) {
        return false;
    }
    *collection = (pz_collection){f.boards.items, f.boards.count};
    return true;
}
