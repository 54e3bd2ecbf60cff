/* Chooses a table's separator, tells its rows from other lines, and measures its rows. */
#include "grid/formats/table_rows.h"

#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"
#include "text/boards/board_text.h"

/* The separator. */

static separator separator_of(const grid_reader *r, pz_text rows, bool has_other_rows) {
    bool has_point = false;
    bool has_word = false;
    pz_text line;
    for (pz_text rest = rows;
         pz_next_line(&rest, &line) && pz_spend(r->reader.budget, 2 * steps_for(line));) {
        bool is_first = line.bytes == rows.bytes;
        bool is_saved_empty_row = pz_is_empty_row(line) && trim(line).size > 0;
        if (!is_first && !is_saved_empty_row &&
            (pz_is_comment(r->legend, line) || !pz_is_mostly_values(r->legend, line))) {
            continue;
        }
        line = trim(line);
        separator between = pz_separator_in(r->reader.budget, line, r->decimal == PZ_DECIMAL_COMMA,
                                            is_first && pz_is_empty_row(rest) && !has_other_rows);
        if (between != EACH_CHARACTER) {
            return between;
        }
        has_point = has_point || text_holds(line, '.');
        has_word = has_word || (r->legend && pz_text_number(line, '.', &(double){0}) < line.size);
    }
    /* A point shows a single column of numbers, unless the legend or its default makes it a cell.
     */
    bool point_is_cell = pz_legend_cost_of_text(r->legend, pz_text_of("."), &(double){0}) ||
                         (has_word && pz_legend_default_or(r->legend, NO_MEANING) != NO_MEANING);
    return has_point && !point_is_cell ? BLANKS : EACH_CHARACTER;
}

static table_syntax syntax_of(const grid_reader *r, pz_text rows, bool has_other_rows) {
    return (table_syntax){.budget = r->reader.budget,
                          .legend = r->legend,
                          .between = r->has_tabs ? TABS : separator_of(r, rows, has_other_rows),
                          .keeps_empty_cells =
                              pz_legend_cost_of_text(r->legend, pz_text_of(""), &(double){0}),
                          .rows_only = r->reader.options.rows_only};
}

/* Cells. */

static bool is_value(const table_syntax *syntax, pz_text content) {
    return pz_text_number(content, '.', &(double){0}) > 0 ||
           pz_is_cell_value(syntax->legend, content);
}

line_shape pz_shape_of(const table_syntax *syntax, pz_text line) {
    line_shape shape = {.are_names = syntax->between != EACH_CHARACTER};
    cell_cursor cursor = pz_cells_of(syntax->between, line);
    pz_text previous = {0};
    pz_text before_previous = {0};
    pz_text cell;
    for (size_t count = 1;
         pz_next_cell(syntax->budget, &cursor, &cell) && pz_spend(syntax->budget, steps_for(cell));
         count++) {
        pz_text content = syntax->between == EACH_CHARACTER ? cell : pz_without_quotes(cell);
        if (content.size == 0 && !syntax->keeps_empty_cells) {
            continue;
        }
        if (shape.width == 0) {
            shape.leading_empty = count - 1;
            shape.first = trim(cell);
        }
        shape.width = count;
        if (is_value(syntax, content)) {
            shape.values += content.size > 0;
        } else {
            shape.are_names = shape.are_names && pz_may_be_name(content, previous) &&
                              !texts_equal(content, before_previous);
        }
        before_previous = previous;
        previous = content;
    }
    return shape;
}

/* Lines. */

static bool is_hash_or_blank(char c) {
    return (c == '#') + is_blank(c);
}

bool pz_is_comment(const pz_grid_legend *legend, pz_text line) {
    line = trim(line);
    if (!pz_is_comment_line(line) || pz_is_empty_row(line)) {
        return false;
    }
    bool is_cells = line.bytes[0] == ';' ? text_holds(text_after(line, 1), ';')
                                         : pz_is_cell_value(legend, first_bytes(line, 1));
    return !(is_cells && pz_is_mostly_values(legend, line)) &&
           span_at_start(line, is_hash_or_blank) < line.size;
}

bool pz_is_skipped(const table_syntax *syntax, size_t width, pz_text line) {
    pz_text content = trim_start(line);
    if (syntax->rows_only || (content.size > 0 && is_digit(content.bytes[0]))) {
        return false;
    }
    if (content.size == 0) {
        return syntax->between != TABS || !text_holds(line, '\t');
    }
    if (!pz_is_comment(syntax->legend, content)) {
        return pz_is_border(content) &&
               !pz_is_cell_value(syntax->legend, first_bytes(content, 1)) &&
               (syntax->between != EACH_CHARACTER || content.size != width);
    }
    line_shape shape = pz_shape_of(syntax, line);
    return shape.width != width || shape.values == 0;
}

/* What a row looks like to the finder. */

static bool is_in_plain_row(char c) {
    return is_digit(c) + (c == ',') + is_blank(c);
}

static bool is_digits_and_symbols(const grid_reader *r, pz_text line) {
    for (line = trim_end(line); line.size > 0 && pz_spend(r->reader.budget, 8);
         line = text_after(line, first_character(line).size)) {
        if (!pz_is_cell_value(r->legend, first_character(line))) {
            return false;
        }
    }
    return true;
}

/* A legend's default would make cells of any word. */
static bool is_title(const pz_grid_legend *legend, pz_text line) {
    return pz_is_numbered_title(line) &&
           !pz_legend_cost_of_text(legend, first_bytes(line, span_before(line, is_blank)),
                                   &(double){0});
}

static bool is_row(const void *context, pz_text line) {
    const grid_reader *r = context;
    line = trim_start(line);
    if (span_at_start(first_bytes(line, 64), is_in_plain_row) == first_bytes(line, 64).size) {
        return !pz_is_empty_row(line);
    }
    return !pz_is_comment(r->legend, line) && !is_title(r->legend, line) &&
           (pz_is_mostly_values(r->legend, line) || (r->legend && is_digits_and_symbols(r, line)));
}

static size_t width_of(const void *context, pz_text row) {
    table_syntax syntax = syntax_of(context, row, true);
    line_shape shape = pz_shape_of(&syntax, row);
    return shape.width - shape.leading_empty;
}

/* A comment is a row if its '#' may be a wall. NumPy saves a header as a comment. */
static bool comment_may_be_row(const grid_reader *r, const table_syntax *syntax, pz_text line,
                               pz_text row) {
    size_t width = pz_shape_of(syntax, row).width;
    line_shape shape = pz_shape_of(syntax, line);
    line_shape names = pz_shape_of(syntax, trim_start(text_after(trim(line), 1)));
    bool may_name_coordinates = names.width == 3 && names.values == 0;
    bool is_header =
        r->header == PZ_HEADER_ROW || r->header == PZ_HEADER_BOTH || may_name_coordinates;
    return (shape.width == width && shape.values + 1 == width && width > 1 &&
            trim(line).bytes[0] == '#') ||
           (is_header && line.bytes < row.bytes && names.width == width);
}

static bool may_be_row_of_digits(const grid_reader *r, pz_text line, pz_text row) {
    bool is_as_wide = pz_count_characters(trim(line)) == pz_count_characters(trim(row));
    if (span_at_start(trim(line), is_digit) == trim(line).size) {
        return is_as_wide;
    }
    bool is_symbol[256] = {false};
    memset(is_symbol + '0', true, 10);
    is_symbol['#'] = is_symbol['.'] = is_as_wide; /* the digits may be a mistyped row of a maze */
    return (is_as_wide && r->legend && !pz_is_comment(r->legend, line) &&
            !pz_starts_as_title(line) && !pz_is_numbered_title(line)) ||
           pz_resembles_row(r->reader.budget, is_symbol, line, row);
}

static bool may_be_row(const void *context, pz_text line, pz_text row) {
    const grid_reader *r = context;
    table_syntax syntax = syntax_of(r, row, true);
    if (syntax.between == EACH_CHARACTER) {
        return may_be_row_of_digits(r, line, row);
    }
    if (pz_is_empty_row(line)) {
        return syntax.between != BLANKS && text_holds(line, (char)syntax.between);
    }
    if (pz_is_comment(r->legend, line)) {
        return comment_may_be_row(r, &syntax, line, row);
    }
    line_shape shape = pz_shape_of(&syntax, line);
    line_shape cells = pz_shape_of(&syntax, row);
    bool is_above = line.bytes < row.bytes;
    bool is_words =
        syntax.between == BLANKS && pz_starts_as_title(line) && is_value(&syntax, cells.first);
    /* pandas indents the names that it prints. */
    if (is_words && (shape.values > 0 || !is_above || pz_starts_with_key(trim(line)) ||
                     (shape.width != cells.width && !is_blank(line.bytes[0])))) {
        return shape.width == cells.width && 2 * shape.values > shape.width;
    }
    bool lacks_corner =
        is_above && shape.values == 0 && shape.width + 1 == cells.width && shape.width > 1;
    bool has_empty_column = is_above && shape.values == 0 && shape.width > cells.width &&
                            syntax.between != BLANKS && text_end(row)[-1] == (char)syntax.between;
    return shape.width == cells.width || lacks_corner || has_empty_column ||
           (!is_above && shape.values > 0 && shape.width > 1 && syntax.between != BLANKS);
}

static bool is_beside_value(char c) {
    return is_blank(c) + (c == ',') + (c == ';') + (c == '|') + (c == '"') + (c == '<') +
           (c == '(');
}

/* Whether a line of words has a row's width of values side by side, as "7 8 9 <- the last row". */
static bool holds_row(const void *context, pz_text line, pz_text row) {
    const grid_reader *r = context;
    if (is_row(r, line) || is_title(r->legend, line) || pz_is_comment(r->legend, line)) {
        return false;
    }
    size_t width = width_of(r, row);
    size_t run = 0;
    for (pz_text word; run < width && next_token(&line, is_beside_value, &word) &&
                       pz_spend(r->reader.budget, 8 + steps_for(word));) {
        run = pz_is_cell_value(r->legend, word) ? run + 1 : 0;
    }
    return width > 1 && run == width;
}

row_format pz_table_format(const grid_reader *r) {
    return (row_format){.context = r,
                        .is_row = is_row,
                        .may_be_row = may_be_row,
                        .is_doubtful = holds_row,
                        .width_of = width_of,
                        .most_cells = PZ_GRID_MAX_CELLS,
                        .may_be_double_spaced = true};
}

/* The block of rows. */

typedef struct {
    table_block block;
    size_t lines_counted; /* as rows; more than block.rows while they may yet prove to be padding */
} block_survey;

static void survey_first_column(block_survey *s, pz_text line) {
    table_block *b = &s->block;
    cell_cursor cursor = pz_cells_of(b->syntax.between, line);
    pz_text cell = {0};
    size_t empty = 0;
    while (pz_next_cell(b->syntax.budget, &cursor, &cell) && pz_without_quotes(cell).size == 0 &&
           empty < b->margin && pz_spend(b->syntax.budget, 4)) {
        empty++;
    }
    b->margin = empty;
    cell = pz_without_quotes(cell);
    pz_add_label(&b->first_column, cell, b->first_column.are_names && is_value(&b->syntax, cell));
}

/* Empty rows after the last that holds something are padding, as spreadsheets save it. */
static void add_line(block_survey *s, pz_text line) {
    table_block *b = &s->block;
    s->lines_counted++;
    if (pz_is_empty_row(line) && (b->syntax.between != EACH_CHARACTER || trim(line).size == 0) &&
        !(b->syntax.keeps_empty_cells && line.size > 0)) {
        return;
    }
    b->rows = s->lines_counted;
    b->text = text_between(b->text.bytes, text_end(line));
    if (b->margin > 0 || b->first_column.counts || b->first_column.are_names) {
        survey_first_column(s, line);
    }
}

table_block pz_measure_block(const grid_reader *r, pz_text text, size_t first_line) {
    table_syntax syntax = syntax_of(r, text, false);
    bool has_columns = syntax.between != EACH_CHARACTER;
    block_survey s = {.block = {.syntax = syntax,
                                .text = first_bytes(text, 0),
                                .first_column = has_columns ? NEW_LABEL_RUN : (label_run){0}}};
    table_block *b = &s.block;
    pz_text line;
    for (size_t number = first_line;
         pz_next_line(&text, &line) && pz_spend(syntax.budget, 2 * steps_for(line)); number++) {
        if (pz_is_skipped(&syntax, b->width, line)) {
            continue;
        }
        if (b->width == 0 && !pz_is_empty_row(line)) {
            line_shape shape = has_columns ? pz_shape_of(&syntax, line)
                                           : (line_shape){.width = pz_count_characters(trim(line))};
            b->width = shape.width;
            b->margin = syntax.rows_only ? 0 : shape.leading_empty;
            b->first_row = line;
        } else if (b->width == 0 && syntax.keeps_empty_cells) {
            b->width = pz_shape_of(&syntax, line).width;
            b->first_row = line;
        }
        if (s.lines_counted == 0) {
            b->text = first_bytes(line, 0);
            b->first_line = number;
        }
        add_line(&s, line);
    }
    return *b;
}
