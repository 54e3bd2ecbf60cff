/* Finds the cells of a table among its titles, size line, header row and header column.
 *
 * The rows start at the first line that is mostly values. That line itself, or the one above it,
 * may be a header. Something is dropped without a word only if it can't be cells. Where it could be
 * either, it keeps the plainest reading, and a warning names the option `header`. */
#include "grid/formats/table_layout.h"

#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"

/* A line of the text, with all that follows it. */
typedef struct {
    pz_text line, from_here, after;
    size_t number; /* from 1; 0 if there is no such line */
} place;

typedef struct {
    grid_reader *file;
    pz_reader *reader;
    pz_text text;
    place first_values; /* the first line that is mostly values */
    place above;        /* the last line before it that holds something */
    size_t header_line; /* the number of the line that is dropped as a header or size line */
    bool drops_column;
    table_block block;
} layout_search;

static bool next_place(pz_budget *budget, place *at) {
    at->from_here = at->after;
    at->number++;
    return pz_next_line(&at->after, &at->line) && pz_spend(budget, 64 + at->line.size / 4);
}

static bool has_digit(pz_budget *budget, pz_text line) {
    for (size_t i = 0; i < line.size && pz_spend_in_loop(budget, i); i++) {
        if (is_digit(line.bytes[i])) {
            return true;
        }
    }
    return false;
}

/* Finds the first line that is mostly values; if there is none, the last that has a digit, so that
 * the rows above it are found too and their faults can be reported. */
static bool find_first_values(layout_search *s) {
    pz_budget *budget = s->reader->budget;
    place previous = {0};
    place first_text = {0};
    for (place at = {.after = s->text}; next_place(budget, &at);) {
        bool is_comment = pz_is_comment(s->file->legend, at.line);
        bool is_values = !is_comment && pz_is_mostly_values(s->file->legend, at.line);
        if (is_values || (!is_comment && has_digit(budget, at.line))) {
            s->first_values = at;
            s->above = previous;
        }
        if (is_values) {
            return true;
        }
        previous = pz_is_empty_row(at.line) ? previous : at;
        first_text = first_text.number ? first_text : previous;
    }
    if (!s->first_values.number && pz_spend(budget, 1)) {
        pz_error(s->reader, "empty_board", PZ_NO_CELL,
                 "The grid is empty%s%s. Give rows of costs, such as [[1, 9], [1, 1]], or say in "
                 "legend what its symbols stand for.",
                 first_text.number ? ": no line holds a number, and the first is " : "",
                 first_text.number ? pz_quote(first_text.line).string : "");
    }
    return s->first_values.number > 0;
}

static table_block block_from(const layout_search *s, const place *at) {
    return pz_measure_block(s->file, at->from_here, at->number);
}

static table_block block_after(const layout_search *s, const place *at) {
    return pz_measure_block(s->file, at->after, at->number + 1);
}

static size_t cols_of(const table_block *block) {
    return block->width - block->margin;
}

/* A size line. */

static bool is_between_sizes(char c) {
    return is_blank(c) + (c == ',') + (c == ';') + (c == 'x');
}

/* Reads "rows cols", "cols rows", or one number for both. Returns how many numbers there were. */
static int read_sizes(pz_text line, size_t sizes[2]) {
    int count = 0;
    for (line = trim(line); count < 2 && line.size > 0 && is_digit(line.bytes[0]); count++) {
        sizes[count] = pz_take_digits(&line, PZ_GRID_MAX_CELLS + 1);
        sizes[1] = sizes[count];
        line = text_after(line, span_at_start(line, is_between_sizes));
    }
    return line.size == 0 ? count : 0;
}

/* If the first line of values gives the size of the rows below it and can't be one of them, takes
 * it for a size line and returns true. */
static bool take_size_line(layout_search *s) {
    const place *line = &s->first_values;
    size_t sizes[2] = {0};
    int count = read_sizes(line->line, sizes);
    if (count == 0 || sizes[0] * sizes[1] > line->after.size) {
        return false;
    }
    table_block below = block_after(s, line);
    bool fits = (below.rows == sizes[0] && cols_of(&below) == sizes[1]) ||
                (below.rows == sizes[1] && cols_of(&below) == sizes[0]);
    if (!fits || below.rows == 0) {
        return false;
    }
    line_shape shape = pz_shape_of(&below.syntax, line->line);
    table_syntax own_syntax = pz_table_syntax(s->file, line->from_here);
    if (shape.width != below.width || own_syntax.between != below.syntax.between) {
        s->block = below;
        s->header_line = line->number;
        return true;
    }
    if (count == 2 && below.rows > 1 && s->file->header == PZ_HEADER_AUTO) {
        pz_ambiguous(s->reader, "size_line", PZ_NO_CELL,
                     "Line %zu, %s, is read as a row, but may give the size of the rows below it. "
                     "Set header to row to drop it, or to none to keep it.",
                     line->number, pz_quote(line->line).string);
    }
    return false;
}

/* A header of numbers. */

/* Whether the cells of a line, from the one numbered `first_cell` on, count up from `start`. */
static bool counts_from(const table_syntax *syntax, pz_text line, size_t first_cell, size_t start) {
    cell_cursor cursor = pz_cells_of(syntax, line);
    size_t counted = 0;
    pz_text cell;
    for (size_t i = 0; pz_next_cell(syntax, &cursor, &cell) && pz_spend(syntax->budget, 8); i++) {
        cell = pz_without_quotes(cell);
        if (i >= first_cell && cell.size > 0 && !pz_is_written_number(cell, start + counted++)) {
            return false;
        }
    }
    return counted > 0 && syntax->between != EACH_CHARACTER;
}

static bool has_row_names(const table_block *block) {
    return block->column_has_names && block->rows > 1;
}

/* pandas writes ",0,1" above "0,5,6", and prints "0 1" above "0 5 6". If the first line of values
 * is such a header, takes it and the first column, and returns true. */
static bool take_numbered_header(layout_search *s) {
    const place *line = &s->first_values;
    const table_syntax *syntax = &s->block.syntax;
    line_shape shape = pz_shape_of(syntax, first_bytes(line->line, 256));
    bool has_named_corner = !pz_is_cell_value(syntax->legend, pz_without_quotes(shape.first));
    size_t first_cell = shape.leading_empty + has_named_corner;
    bool from_0 = counts_from(syntax, line->line, first_cell, 0);
    bool counts = from_0 || counts_from(syntax, line->line, first_cell, 1);
    if (!counts && shape.leading_empty == 0) {
        return false;
    }
    table_block below = block_after(s, line);
    size_t width = pz_shape_of(syntax, line->line).width;
    bool has_corner = width == below.width && first_cell == below.margin + 1;
    bool lacks_corner = width + 1 == below.width && first_cell == below.margin && width > 1;
    bool is_sure = (counts && below.column_counts && !has_named_corner) || has_row_names(&below);
    bool is_likely = has_corner && from_0 && !has_named_corner && cols_of(&below) > 2;
    if (below.rows == 0 || !(has_corner || lacks_corner) || !(is_sure || is_likely)) {
        return false;
    }
    if (!is_sure) {
        pz_ambiguous(s->reader, "header", PZ_NO_CELL,
                     "Line %zu, %s, and the first column are read as a header, as pandas writes "
                     "it. Set header to both if they are, or fill in the first cell.",
                     line->number, pz_quote(line->line).string);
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

static void warn_of_counting_column(layout_search *s) {
    pz_ambiguous(s->reader, "header_column", (pz_pos){0, 0},
                 "The first column counts the rows, and is read as cells. If it holds row numbers, "
                 "set header to %s; if not, to %s.",
                 s->header_line ? "both" : "column", s->header_line ? "row" : "none");
}

static bool names_coordinate(pz_text cell) {
    static const char *const names[] = {"x",         "y",      "i",   "j",   "row",
                                        "col",       "column", "lat", "lon", "latitude",
                                        "longitude", "Var1",   "Var2"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (is_word(pz_without_quotes(cell), names[i])) {
            return true;
        }
    }
    return false;
}

/* A table under a header such as "x,y,cost" lists one cell on each line, and is not the grid. */
static void warn_of_cell_list(layout_search *s) {
    enum { MOST_COLUMNS = 4 }; /* a row's name, two coordinates and a cost */
    const table_syntax *syntax = &s->block.syntax;
    cell_cursor cursor = pz_cells_of(syntax, s->above.line);
    int coordinates = 0;
    pz_text cell;
    for (int i = 0; i < MOST_COLUMNS && pz_next_cell(syntax, &cursor, &cell); i++) {
        coordinates += names_coordinate(cell);
    }
    if (coordinates == 2 && cols_of(&s->block) - s->drops_column == 3 && s->block.rows > 3) {
        pz_ambiguous(
            s->reader, "cell_list", PZ_NO_CELL,
            "Line %zu, %s, names coordinates, but the table is read as a grid of three "
            "columns. If each line is one cell, pivot the table; if not, set header to %s.",
            s->above.number, pz_quote(s->above.line).string, s->drops_column ? "both" : "row");
    }
}

/* Takes the line above the rows for the names of the columns if it fits them, and with it the first
 * column if that holds the names of the rows, as R and pandas write them. */
static void take_named_header(layout_search *s) {
    const table_block *block = &s->block;
    line_shape names = pz_shape_of(&block->syntax, s->above.line);
    if (names.values > 0 || !names.are_names || cols_of(block) < 2 ||
        pz_is_comment(s->file->legend, s->above.line)) {
        return;
    }
    bool lacks_corner = names.width + 1 == block->width;
    if (names.width == block->width) {
        s->drops_column = names.leading_empty == block->margin + 1 || has_row_names(block);
        s->header_line = s->above.number;
    } else if (lacks_corner) {
        bool is_from_r =
            block->column_counts && is_quoted(names.first) && quotes_only_first_cell(block);
        s->drops_column = has_row_names(block) || is_from_r;
        s->header_line = s->drops_column ? s->above.number : 0;
    }
    if (s->header_line) {
        warn_of_cell_list(s);
    }
    bool fits = s->header_line || (lacks_corner && names.width > 1);
    if (fits && !s->drops_column && block->column_counts && block->rows > 1) {
        warn_of_counting_column(s);
    }
}

/* pandas without its header or its index leaves a row or a column that counts from 0. */
static void warn_of_counting(layout_search *s) {
    const table_block *block = &s->block;
    if (s->header_line || block->rows < 2 || cols_of(block) < 2) {
        return;
    }
    pz_text first_cell = pz_shape_of(&block->syntax, first_bytes(block->first_row, 256)).first;
    pz_text other_rows = text_between(text_end(block->first_row), text_end(block->text));
    bool alone_is_quoted = is_quoted(first_cell) && !text_holds(other_rows, '"');
    if (counts_from(&block->syntax, block->first_row, 0, 0) || alone_is_quoted) {
        pz_ambiguous(s->reader, "header_row", (pz_pos){0, 0},
                     "Line %zu, %s, is read as a row of cells, but may number the columns. Set "
                     "header to row to drop it, or to none to keep it.",
                     block->first_line, pz_quote(block->first_row).string);
    }
    bool counts_from_0 = pz_is_written_number(pz_without_quotes(first_cell), 0);
    if (block->column_counts && block->rows >= (counts_from_0 ? 3U : 5U)) {
        warn_of_counting_column(s);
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
    place previous = {0};
    for (place at = {.after = s->text};
         next_place(s->reader->budget, &at) && at.number < s->first_values.number;) {
        if (is_earlier_row(s, at.line)) {
            s->first_values = at;
            s->above = previous;
            s->block = block_from(s, &at);
            return;
        }
        previous = pz_is_empty_row(at.line) ? previous : at;
    }
}

/* Whether a line that is dropped as a title has a value in it, or has the shape of a row. */
static bool may_be_row(const layout_search *s, const place *title) {
    separator between = s->block.syntax.between;
    line_shape shape = pz_shape_of(&s->block.syntax, title->line);
    bool is_as_wide = shape.width == s->block.width;
    bool touches = title->number + 1 == s->block.first_line;
    if (pz_is_comment(s->file->legend, title->line)) {
        return is_as_wide && touches &&
               (between == EACH_CHARACTER || (between == BLANKS && shape.values > 0));
    }
    return shape.values > 0 || (is_as_wide && touches && !shape.are_names);
}

static void check_title(layout_search *s, const place *title) {
    if (s->reader->options.strict) {
        pz_cell_error(s->reader, "stray_text", PZ_NO_CELL,
                      "Line %zu, %s, is neither a row nor a header, which strict reading refuses.",
                      title->number, pz_quote(title->line).string);
    } else if (may_be_row(s, title)) {
        pz_ambiguous(
            s->reader, "line_above", PZ_NO_CELL,
            "Line %zu, %s, is read as a title, but may be a row. If it is one, correct its "
            "cells or name them in legend; if it is a header, set header to row.",
            title->number, pz_quote(title->line).string);
    }
}

/* A column with nothing in it is dropped. That matters if it shifts the others, or has a name. */
static void check_empty_columns(layout_search *s) {
    const table_block *block = &s->block;
    separator between = block->syntax.between;
    pz_text row = block->first_row;
    bool ends_empty = between != BLANKS && row.size > 0 && row.bytes[row.size - 1] == (char)between;
    bool has_name = ends_empty && s->above.number &&
                    pz_shape_of(&block->syntax, s->above.line).width > block->width;
    bool is_indent = between == TABS || between == BARS;
    if (has_name || (block->margin > 0 && !is_indent)) {
        pz_ambiguous(s->reader, "empty_column", PZ_NO_CELL,
                     "The table %s with an empty column, which is dropped: line %zu is %s. Take it "
                     "out; or, if empty cells are walls, say so with legend=:wall.",
                     has_name ? "ends" : "starts", block->first_line, pz_quote(row).string);
    }
}

static void check_other_lines(layout_search *s) {
    const table_block *block = &s->block;
    for (place at = {.after = s->text};
         next_place(s->reader->budget, &at) && at.number < block->first_line;) {
        bool is_empty = block->syntax.between == EACH_CHARACTER ? trim(at.line).size == 0
                                                                : pz_is_empty_row(at.line);
        if (at.number != s->header_line && !is_empty) {
            check_title(s, &at);
        }
    }
    if (block->blank_line) {
        pz_ambiguous(s->reader, "blank_line", PZ_NO_CELL,
                     "Line %zu is blank, and the rows above and below it are read as one grid. If "
                     "they are two, send one; if not, take the line out.",
                     block->blank_line);
    }
    if (block->note_line) {
        pz_ambiguous(s->reader, "line_below", PZ_NO_CELL,
                     "Line %zu, %s, comes after the rows and is read as a note. If it is a row, "
                     "correct it; if not, start it with \"# \".",
                     block->note_line, pz_quote(block->note).string);
    }
}

/* The whole layout. */

/* With header=row or both: the line above the rows is the header if it has a cell for each column,
 * and else the first line of values is. */
static void take_given_header(layout_search *s) {
    pz_text above = s->above.line.bytes ? trim(s->above.line) : pz_text_of("");
    skip_prefix(&above, "# ");
    size_t width = pz_shape_of(&s->block.syntax, above).width;
    if (width > 0 && s->block.syntax.between == TABS) {
        width = pz_shape_of(&s->block.syntax, s->above.line).width;
    }
    if (width > 0 &&
        (width == s->block.width || (s->drops_column && width + 1 == s->block.width))) {
        s->header_line = s->above.number;
    } else {
        s->header_line = s->first_values.number;
        s->block = block_after(s, &s->first_values);
    }
}

static void find_cells(layout_search *s) {
    pz_header header = s->file->header;
    bool has_header_row = header == PZ_HEADER_ROW || header == PZ_HEADER_BOTH;
    s->drops_column = header == PZ_HEADER_COLUMN || header == PZ_HEADER_BOTH;
    if (header != PZ_HEADER_NONE && take_size_line(s)) {
        return;
    }
    s->block = block_from(s, &s->first_values);
    if (has_header_row) {
        take_given_header(s);
        return;
    }
    include_earlier_rows(s);
    if (header != PZ_HEADER_AUTO || take_numbered_header(s)) {
        return;
    }
    if (s->above.number) {
        take_named_header(s);
    }
    warn_of_counting(s);
}

/* Rows that were sent as an array keep their places, so only a header that is asked for is dropped.
 */
static void take_every_row(layout_search *s) {
    pz_header header = s->file->header;
    place first = {.after = s->text};
    next_place(s->reader->budget, &first);
    bool has_header_row = header == PZ_HEADER_ROW || header == PZ_HEADER_BOTH;
    s->drops_column = header == PZ_HEADER_COLUMN || header == PZ_HEADER_BOTH;
    s->block = has_header_row ? block_after(s, &first) : block_from(s, &first);
}

bool pz_lay_out_table(grid_reader *r, pz_text text, table_layout *layout) {
    layout_search s = {.file = r, .reader = &r->reader, .text = text};
    if (r->reader.options.rows_only) {
        take_every_row(&s);
    } else if (find_first_values(&s)) {
        find_cells(&s);
        check_other_lines(&s);
        check_empty_columns(&s);
    } else {
        return false;
    }
    size_t first_col = s.block.margin + s.drops_column;
    *layout = (table_layout){s.block, first_col < s.block.width ? first_col : s.block.width};
    return pz_spend(r->reader.budget, 1);
}
