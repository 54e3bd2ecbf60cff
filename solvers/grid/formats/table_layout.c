/* Finds the cells of a table among its header row and header column.
 *
 * The rows start at the first line that is mostly values. That line itself, or the one above it,
 * may be a header. Something is dropped only if it can't be cells. Where it could be either, the
 * refusal names the option `header`. */
#include "grid/formats/table_layout.h"

#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"

typedef struct {
    grid_reader *file;
    pz_reader *reader;
    const pz_board_text *board;
    text_line first_values; /* the first line that is mostly values */
    text_line above;        /* the last line before it that holds something; number 0 if none */
    size_t header_line;     /* the number of the line that is dropped as a header */
    bool drops_column;
    table_block block;
} layout_search;

static text_line before_first_line(const layout_search *s) {
    return (text_line){.rest = s->board->rows, .number = s->board->line - 1};
}

/* Finds the first line that is mostly values; if there is none, the last that has a digit, so that
 * the rows above it are found too and their faults can be reported. */
static bool find_first_values(layout_search *s) {
    pz_budget *budget = s->reader->budget;
    text_line previous = {0};
    text_line first_text = {0};
    for (text_line at = before_first_line(s); pz_advance(budget, &at);) {
        bool is_comment = pz_is_comment(s->file->legend, at.text);
        bool is_values = !is_comment && pz_is_mostly_values(s->file->legend, at.text);
        if (is_values || (!is_comment && text_holds_any(at.text, "0123456789"))) {
            s->first_values = at;
            s->above = previous;
        }
        if (is_values) {
            return true;
        }
        previous = pz_is_empty_row(at.text) || pz_is_border(at.text) ? previous : at;
        first_text = first_text.number ? first_text : previous;
    }
    if (!s->first_values.number && pz_spend(budget, 1)) {
        pz_error(s->reader, "empty_board", PZ_NO_CELL,
                 "The grid is empty%s%s. Give rows of costs, such as [[1, 9], [1, 1]], or say in "
                 "legend what its symbols stand for.",
                 first_text.number ? ": no line holds a number, and the first is " : "",
                 first_text.number ? pz_quote(first_text.text).string : "");
    }
    return s->first_values.number > 0;
}

static table_block block_from(const layout_search *s, const text_line *at) {
    return pz_measure_block(s->file, text_between(at->text.bytes, text_end(at->rest)), at->number);
}

static table_block block_after(const layout_search *s, const text_line *at) {
    return pz_measure_block(s->file, at->rest, at->number + 1);
}

static size_t cols_of(const table_block *block) {
    return block->width - block->margin;
}

/* The finder leaves a size line among the rows if it may be one of them. */
static void check_size_line(layout_search *s) {
    const table_block *block = &s->block;
    pz_pos size;
    if (block->rows > 2 && cols_of(block) == 2 && !s->board->has_size &&
        pz_read_size_line(block->first_row, &size) == 2 && (size.row == 2 || size.col == 2) &&
        (size_t)size.row * (size_t)size.col == 2 * (block->rows - 1)) {
        pz_ambiguous(s->reader, "size_line", PZ_NO_CELL,
                     "Line %zu, %s, may be a row, or the size of the rows below it. Set header to "
                     "row to drop it, or to none to keep it.",
                     block->first_line, pz_quote(block->first_row).string);
    }
}

/* A header of numbers. */

/* If the cells of a line count up from the one numbered `first_cell` on, their first number, which
 * is 0 or 1. Else NO_COUNT. */
enum { NO_COUNT = -1 };
static int start_of_count(const table_syntax *syntax, pz_text line, size_t first_cell) {
    cell_cursor cursor = pz_cells_of(syntax->between, line);
    label_run run = {.counts = syntax->between != EACH_CHARACTER};
    pz_text cell;
    for (size_t i = 0;
         run.counts && pz_next_cell(syntax->budget, &cursor, &cell) && pz_spend(syntax->budget, 8);
         i++) {
        cell = pz_without_quotes(cell);
        if (i >= first_cell && cell.size > 0) {
            pz_add_label(&run, cell, true);
        }
    }
    return run.counts && run.size > 0 ? (int)run.first_number : NO_COUNT;
}

static bool has_row_names(const table_block *block) {
    return block->first_column.are_names && block->rows > 1;
}

/* pandas writes ",0,1" above "0,5,6", and prints "0 1" above "0 5 6". If the first line of values
 * is such a header, takes it and the first column, and returns true. */
static bool take_numbered_header(layout_search *s) {
    const text_line *line = &s->first_values;
    const table_syntax *syntax = &s->block.syntax;
    line_shape shape = pz_shape_of(syntax, first_bytes(line->text, 256));
    bool has_named_corner = !pz_is_cell_value(syntax->legend, pz_without_quotes(shape.first));
    size_t first_cell = shape.leading_empty + has_named_corner;
    int start = start_of_count(syntax, line->text, first_cell);
    bool counts = start != NO_COUNT;
    if (!counts && shape.leading_empty == 0) {
        return false;
    }
    table_block below = block_after(s, line);
    size_t width = pz_shape_of(syntax, line->text).width;
    bool has_corner = width == below.width && first_cell == below.margin + 1;
    bool lacks_corner = width + 1 == below.width && first_cell == below.margin && width > 1;
    bool is_sure =
        (counts && below.first_column.counts && !has_named_corner) || has_row_names(&below);
    bool is_likely = has_corner && start == 0 && !has_named_corner && cols_of(&below) > 2;
    if (below.rows == 0 || !(has_corner || lacks_corner) || !(is_sure || is_likely)) {
        return false;
    }
    if (!is_sure) {
        pz_ambiguous(s->reader, "header", PZ_NO_CELL,
                     "Line %zu, %s, and the first column may be a header, as pandas writes it, or "
                     "cells. Set header to both if they are a header, or to none.",
                     line->number, pz_quote(line->text).string);
    }
    s->block = below;
    s->header_line = line->number;
    s->drops_column = true;
    return true;
}

/* A header of names. */

static bool is_quoted(pz_text cell) {
    return cell.size > 0 && cell.bytes[0] == '"';
}

/* R puts the name of a row in quotes, and not its numbers. */
static bool quotes_only_first_cell(const table_block *block) {
    pz_text first = pz_shape_of(&block->syntax, block->first_row).first;
    return is_quoted(first) &&
           !text_holds(text_between(text_end(first), text_end(block->first_row)), '"');
}

static void refuse_counting_column(layout_search *s) {
    pz_ambiguous(s->reader, "header_column", (pz_pos){0, 0},
                 "The first column counts the rows from line %zu, %s. If it holds row numbers, "
                 "set header to %s; if it holds cells, to %s.",
                 s->block.first_line, pz_quote(s->block.first_row).string,
                 s->header_line ? "both" : "column", s->header_line ? "row" : "none");
}

static bool is_between_words(char c) {
    return is_letter(c) + is_digit(c) == 0;
}

/* Whether one of the first few names of a header has this word in it, as "pos_x" has "x". */
static bool names_column(const table_syntax *syntax, pz_text names, const char *wanted) {
    enum { MOST_COLUMNS = 4, LONGEST_NAME = 64 }; /* a row's name, two coordinates and a cost */
    cell_cursor cursor = pz_cells_of(syntax->between, names);
    pz_text cell;
    for (int i = 0; i < MOST_COLUMNS && pz_next_cell(syntax->budget, &cursor, &cell); i++) {
        cell = first_bytes(cell, LONGEST_NAME);
        for (pz_text word; next_token(&cell, is_between_words, &word);) {
            if (is_word(word, wanted)) {
                return true;
            }
        }
    }
    return false;
}

/* R calls the coordinates of a melted matrix Var1 and Var2, but MATLAB calls any columns so. */
static bool names_coordinates(const table_syntax *syntax, pz_text names) {
    static const char *const PAIRS[][2] = {
        {"x", "y"},        {"i", "j"},           {"r", "c"},      {"row", "col"},
        {"row", "column"}, {"lat", "lon"},       {"lat", "lng"},  {"latitude", "longitude"},
        {"from", "to"},    {"source", "target"}, {"Var1", "Var2"}};
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++) {
        if (names_column(syntax, names, PAIRS[i][0]) && names_column(syntax, names, PAIRS[i][1])) {
            return !names_column(syntax, names, "Var3");
        }
    }
    return false;
}

/* NumPy saves a header as a comment. */
static pz_text names_above(const layout_search *s) {
    pz_text line = s->above.text;
    return pz_is_comment(s->file->legend, line) ? trim_start(text_after(trim_start(line), 1))
                                                : line;
}

/* A table under a header such as "x,y,cost" lists one cell on each line, and is not the grid. */
static void check_cell_list(layout_search *s) {
    if (cols_of(&s->block) > 1 && names_coordinates(&s->block.syntax, names_above(s))) {
        pz_ambiguous(s->reader, "cell_list", PZ_NO_CELL,
                     "Line %zu, %s, names coordinates. If each line below it is one cell, pivot "
                     "the table; if they are the rows of a grid, set header to %s.",
                     s->above.number, pz_quote(s->above.text).string,
                     s->drops_column ? "both" : "row");
    }
}

static bool is_name_of_key(pz_text name) {
    static const char *const KEYS[] = {"id", "index", "row", "name", "Unnamed: 0", NULL};
    return is_any_word(name, KEYS);
}

/* Takes the line above the rows for the names of the columns if it fits them, and with it the first
 * column if that holds the names of the rows, as R and pandas write them. */
static void take_named_header(layout_search *s) {
    const table_block *block = &s->block;
    line_shape names = pz_shape_of(&block->syntax, s->above.text);
    if (pz_is_comment(s->file->legend, s->above.text)) {
        check_cell_list(s);
        return;
    }
    if (names.values > 0 || !names.are_names || cols_of(block) < 2) {
        return;
    }
    bool lacks_corner = names.width + 1 == block->width;
    if (names.width == block->width) {
        s->drops_column = names.leading_empty == block->margin + 1 || has_row_names(block);
        s->header_line = s->above.number;
    } else if (lacks_corner) {
        bool is_from_r =
            block->first_column.counts && is_quoted(names.first) && quotes_only_first_cell(block);
        s->drops_column = has_row_names(block) || is_from_r;
        s->header_line = s->drops_column ? s->above.number : 0;
    }
    if (s->header_line) {
        check_cell_list(s);
    }
    bool fits = s->header_line || (lacks_corner && names.width > 1);
    if (fits && !s->drops_column && block->first_column.counts && block->rows > 1) {
        refuse_counting_column(s);
    } else if (s->header_line && !s->drops_column &&
               is_name_of_key(pz_without_quotes(names.first))) {
        pz_ambiguous(s->reader, "header_column", (pz_pos){0, 0},
                     "The first column is named %s. If it holds the names of the rows, set header "
                     "to both; if it holds cells, to row.",
                     pz_quote(pz_without_quotes(names.first)).string);
    }
}

/* pandas without its header or its index leaves a row or a column that counts from 0. */
static void check_counting(layout_search *s) {
    const table_block *block = &s->block;
    if (s->header_line || block->rows < 2 || cols_of(block) < 2) {
        return;
    }
    pz_text first_cell = pz_shape_of(&block->syntax, first_bytes(block->first_row, 256)).first;
    pz_text other_rows = text_between(text_end(block->first_row), text_end(block->text));
    bool alone_is_quoted = is_quoted(first_cell) && !text_holds(other_rows, '"');
    if (start_of_count(&block->syntax, block->first_row, 0) == 0 || alone_is_quoted) {
        pz_ambiguous(s->reader, "header_row", (pz_pos){0, 0},
                     "Line %zu, %s, may be a row of cells, or may number the columns. Set "
                     "header to row to drop it, or to none to keep it.",
                     block->first_line, pz_quote(block->first_row).string);
    }
    if (block->first_column.counts &&
        block->rows >= (block->first_column.first_number == 0 ? 3U : 5U)) {
        refuse_counting_column(s);
    }
}

/* The lines above the rows. */

/* Whether a line above the first line of values is a row too: it is as wide, and holds a value.
 * With header=none, being as wide is enough. */
static bool is_earlier_row(const layout_search *s, pz_text line) {
    const table_syntax *syntax = &s->block.syntax;
    if (pz_is_comment(s->file->legend, line) ||
        (pz_is_empty_row(line) && !syntax->keeps_empty_cells)) {
        return false;
    }
    line_shape shape = pz_shape_of(syntax, line);
    bool needs_no_value = pz_is_empty_row(line) || s->file->header == PZ_HEADER_NONE;
    return shape.width == s->block.width && (shape.values > 0 || needs_no_value);
}

/* Moves the start of the rows up to the first such line. */
static void include_earlier_rows(layout_search *s) {
    text_line previous = {0};
    for (text_line at = before_first_line(s);
         pz_advance(s->reader->budget, &at) && at.number < s->first_values.number;) {
        if (is_earlier_row(s, at.text)) {
            s->first_values = at;
            s->above = previous;
            s->block = block_from(s, &at);
            return;
        }
        previous = pz_is_empty_row(at.text) ? previous : at;
    }
}

/* What is left above the rows is names or a title, unless it has the shape of a row. */
static void check_line_above(layout_search *s, const text_line *at) {
    const table_block *block = &s->block;
    line_shape shape = pz_shape_of(&block->syntax, at->text);
    bool is_comment = pz_is_comment(s->file->legend, at->text);
    bool is_words = shape.are_names || pz_starts_as_title(at->text);
    if (pz_is_empty_row(at->text) && block->syntax.between != EACH_CHARACTER) {
        if (text_holds(at->text, (char)block->syntax.between) && block->syntax.between != BLANKS &&
            !s->above.number && !s->header_line && !block->margin && !s->board->title.size &&
            s->file->header == PZ_HEADER_AUTO) {
            pz_ambiguous(s->reader, "empty_row", PZ_NO_CELL,
                         "Line %zu is a row of empty cells. If it is a margin, set header to none; "
                         "if empty cells are walls, say so with legend=:wall.",
                         at->number);
        }
    } else if (shape.width == block->width &&
               !pz_is_skipped(&block->syntax, block->width, at->text) &&
               (is_comment ? shape.values > 0 : !is_words)) {
        pz_ambiguous(s->reader, "line_above", PZ_NO_CELL,
                     "Line %zu, %s, may be a row or a title. If it is a row, correct its cells or "
                     "name them in legend; if not, set header to row.",
                     at->number, pz_quote(at->text).string);
    }
}

/* A column with nothing in it may be a margin, or walls. A header shows that it is a margin by
 * giving it no name; so does the lack of a header, for the last column, since no position depends
 * on that. */
static void check_empty_columns(layout_search *s) {
    const table_block *block = &s->block;
    separator between = block->syntax.between;
    pz_text row = block->first_row;
    line_shape names = pz_shape_of(&block->syntax, s->above.text);
    bool ends_empty = between != BLANKS && row.size > 0 && row.bytes[row.size - 1] == (char)between;
    bool is_first = block->margin > 0 && (!s->header_line || (s->header_line == s->above.number &&
                                                              names.leading_empty < block->margin));
    if (s->file->header == PZ_HEADER_AUTO &&
        (is_first || (ends_empty && names.width > block->width))) {
        pz_ambiguous(
            s->reader, "empty_column", PZ_NO_CELL,
            "The %s column is empty: line %zu is %s. If it is a margin, set header to %s to "
            "drop it; if empty cells are walls, say so with legend=:wall.",
            is_first ? "first" : "last", block->first_line, pz_quote(row).string,
            is_first && !s->header_line ? "none"
            : s->drops_column           ? "both"
                                        : "row");
    }
}

static void check_lines_above(layout_search *s) {
    for (text_line at = before_first_line(s);
         pz_advance(s->reader->budget, &at) && at.number < s->block.first_line;) {
        if (at.number != s->header_line && (s->header_line == 0 || at.number > s->header_line)) {
            check_line_above(s, &at);
        }
    }
}

/* The whole layout. */

/* With header=row or both: the line above the rows is the header if it has a cell for each column,
 * and else the size line is, or the first line of values. */
static void take_given_header(layout_search *s) {
    size_t width = s->above.number ? pz_shape_of(&s->block.syntax, names_above(s)).width : 0;
    if (width >= s->block.width || (width > 0 && s->drops_column && width + 1 == s->block.width)) {
        s->header_line = s->above.number;
    } else if (!s->board->has_size) {
        s->header_line = s->first_values.number;
        s->block = block_after(s, &s->first_values);
    }
}

static bool has_header_row(pz_header header) {
    return header == PZ_HEADER_ROW || header == PZ_HEADER_BOTH;
}

static void find_cells(layout_search *s) {
    s->block = block_from(s, &s->first_values);
    if (has_header_row(s->file->header)) {
        take_given_header(s);
        return;
    }
    include_earlier_rows(s);
    if (s->file->header != PZ_HEADER_AUTO || take_numbered_header(s)) {
        return;
    }
    if (s->above.number) {
        take_named_header(s);
    }
    if (!s->header_line) {
        check_size_line(s);
    }
    check_counting(s);
}

bool pz_lay_out_table(grid_reader *r, const pz_board_text *board, table_layout *layout) {
    layout_search s = {.file = r, .reader = &r->reader, .board = board};
    s.drops_column = r->header == PZ_HEADER_COLUMN || r->header == PZ_HEADER_BOTH;
    if (r->reader.options.rows_only) { /* only a header that is asked for is dropped */
        text_line last_dropped = before_first_line(&s);
        if (has_header_row(r->header)) {
            pz_advance(r->reader.budget, &last_dropped);
        }
        s.block = block_after(&s, &last_dropped);
    } else if (find_first_values(&s)) {
        find_cells(&s);
        check_lines_above(&s);
        check_empty_columns(&s);
    } else {
        return false;
    }
    size_t first_col = s.block.margin + s.drops_column;
    *layout = (table_layout){s.block, first_col < s.block.width ? first_col : s.block.width};
    return pz_spend(r->reader.budget, 1);
}
