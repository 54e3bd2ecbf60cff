/* Chooses a table's separator, splits its lines into cells, and measures its rows. */
#include "grid/formats/table_rows.h"

#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"

/* The separator. */

/* Whether a line with both commas and blanks has the blanks between its cells, as "0,5 1,5" has.
 * Then every comma stands between two digits, and some blank does not follow a comma. */
static bool has_decimal_commas(pz_budget *budget, pz_text line) {
    for (size_t i = 0; i < line.size && pz_spend_in_loop(budget, i); i++) {
        if (line.bytes[i] == ',' && (i == 0 || i + 1 == line.size || !is_digit(line.bytes[i - 1]) ||
                                     !is_digit(line.bytes[i + 1]))) {
            return false;
        }
    }
    return true;
}

/* Whether some word of the line has two commas, as no number with a decimal comma does. */
static bool has_word_with_two_commas(pz_budget *budget, pz_text line) {
    size_t commas = 0;
    for (size_t i = 0; i < line.size && commas < 2 && pz_spend_in_loop(budget, i); i++) {
        commas = is_blank(line.bytes[i]) ? 0 : commas + (line.bytes[i] == ',');
    }
    return commas >= 2;
}

/* `line` is trimmed, and has a comma or a blank. */
static separator separator_in(const grid_reader *r, pz_text line, bool is_only_row) {
    pz_budget *budget = r->reader.budget;
    if (!text_holds(line, ',')) {
        return text_holds(line, '\t') ? TABS : BLANKS;
    }
    if (!has_decimal_commas(budget, line)) {
        return COMMAS;
    }
    if (text_holds(line, '\t')) {
        return TABS;
    }
    bool blanks_are_likely = text_holds(line, ' ') && !is_only_row && !text_holds(line, '"');
    bool comma_is_decimal = r->decimal == PZ_DECIMAL_COMMA && !text_holds(line, '"');
    return (blanks_are_likely || comma_is_decimal) && !has_word_with_two_commas(budget, line)
               ? BLANKS
               : COMMAS;
}

static separator separator_of(const grid_reader *r, pz_text rows) {
    bool has_point = false;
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
        if (text_holds(line, ';') || text_holds(line, '|')) {
            return text_holds(line, ';') ? SEMICOLONS : BARS;
        }
        if (text_holds(line, ',') || text_holds(line, ' ') || text_holds(line, '\t')) {
            return separator_in(r, line, is_first && pz_is_empty_row(rest));
        }
        has_point = has_point || text_holds(line, '.');
    }
    /* A point is not a cell unless the legend says so, so it shows a single column of numbers. */
    bool point_is_cell = pz_legend_cost_of_text(r->legend, pz_text_of("."), &(double){0});
    return has_point && !point_is_cell ? BLANKS : EACH_CHARACTER;
}

table_syntax pz_table_syntax(const grid_reader *r, pz_text rows) {
    return (table_syntax){.budget = r->reader.budget,
                          .legend = r->legend,
                          .between = r->has_tabs ? TABS : separator_of(r, rows),
                          .keeps_empty_cells =
                              pz_legend_cost_of_text(r->legend, pz_text_of(""), &(double){0}),
                          .rows_only = r->reader.options.rows_only};
}

/* Cells. */

cell_cursor pz_cells_of(const table_syntax *syntax, pz_text line) {
    line = syntax->between == EACH_CHARACTER ? trim(line) : line;
    return (cell_cursor){line, line.size == 0};
}

bool pz_next_cell(const table_syntax *syntax, cell_cursor *cursor, pz_text *cell) {
    pz_text *rest = &cursor->rest;
    if (cursor->is_done) {
        return false;
    }
    if (syntax->between == BLANKS) {
        return pz_next_word(rest, cell);
    }
    if (syntax->between == EACH_CHARACTER) {
        *cell = first_character(*rest);
        *rest = text_after(*rest, cell->size);
        cursor->is_done = rest->size == 0;
        return true;
    }
    size_t size = 0;
    for (bool quoted = false;
         size < rest->size && (quoted || rest->bytes[size] != (char)syntax->between) &&
         pz_spend_in_loop(syntax->budget, size);
         size++) {
        quoted ^= rest->bytes[size] == '"';
    }
    *cell = (pz_text){rest->bytes, size};
    cursor->is_done = size == rest->size;
    *rest = text_after(*rest, size + !cursor->is_done);
    return true;
}

static bool is_value(const table_syntax *syntax, pz_text content) {
    return pz_text_number(content, '.', &(double){0}) > 0 ||
           pz_is_cell_value(syntax->legend, content);
}

/* Whether the text starts with a letter of any script. Punctuation, shapes, emoji and full-width
 * digits are told by their first bytes in UTF-8. */
static bool starts_with_letter(pz_text text) {
    unsigned char first = (unsigned char)text.bytes[0];
    if (first < 0x80) {
        return is_letter(text.bytes[0]);
    }
    bool is_symbol = first == 0xC2 || first == 0xE2 || first == 0xF0;
    bool is_wide_digit =
        skip_prefix(&text, "\xEF\xBC") && text.size > 0 && (unsigned char)text.bytes[0] <= 0xA0;
    return starts_character((char)first) && !is_symbol && !is_wide_digit;
}

/* A name has a letter, differs from the one before it, and is no word for a missing value. */
static bool may_be_name(pz_text content, pz_text previous) {
    static const char *const not_names[] = {"true", "false", "null", "none", "nil", "n/a", "wall"};
    for (size_t i = 0; i < sizeof not_names / sizeof *not_names; i++) {
        if (is_word(content, not_names[i])) {
            return false;
        }
    }
    bool has_letter = false;
    for (size_t i = 0; i < content.size && i < 64; i++) {
        has_letter = has_letter || starts_with_letter(text_after(content, i));
    }
    return has_letter && !texts_equal(content, previous);
}

line_shape pz_shape_of(const table_syntax *syntax, pz_text line) {
    line_shape shape = {.are_names = syntax->between != EACH_CHARACTER};
    cell_cursor cursor = pz_cells_of(syntax, line);
    pz_text previous = {0};
    pz_text before_previous = {0};
    pz_text cell;
    for (size_t count = 1;
         pz_next_cell(syntax, &cursor, &cell) && pz_spend(syntax->budget, steps_for(cell));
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
            shape.are_names = shape.are_names && may_be_name(content, previous) &&
                              !texts_equal(content, before_previous);
        }
        before_previous = previous;
        previous = content;
    }
    return shape;
}

/* Lines. */

static bool is_padding(char c) {
    return is_blank(c) + (c == ',') + (c == ';') + (c == '"') + (c == '\n') + (c == '\r');
}

bool pz_is_empty_row(pz_text line) {
    return span_at_start(line, is_padding) == line.size;
}

static bool is_in_first_cell(char c) {
    return !is_padding(c);
}

static bool is_hash_or_blank(char c) {
    return (c == '#') + is_blank(c);
}

bool pz_is_comment(const pz_grid_legend *legend, pz_text line) {
    line = trim(line);
    if (line.size < 2 || line.bytes[0] != '#' ||
        (line.bytes[1] != ' ' && !is_letter(line.bytes[1]))) {
        return false;
    }
    pz_text first_cell = {line.bytes, span_at_start(line, is_in_first_cell)};
    bool is_cells = pz_is_cell_value(legend, first_cell) &&
                    (first_cell.size > 1 || pz_is_mostly_values(legend, line));
    return !is_cells && span_at_start(line, is_hash_or_blank) < line.size;
}

bool pz_is_skipped(const table_syntax *syntax, size_t width, pz_text line) {
    if (syntax->rows_only) {
        return false;
    }
    pz_text content = trim_start(line);
    if (content.size == 0) {
        return !(syntax->keeps_empty_cells && syntax->between == TABS && line.size > 0);
    }
    if (!pz_is_comment(syntax->legend, content)) {
        return false;
    }
    line_shape shape = pz_shape_of(syntax, line);
    return shape.width != width || shape.values == 0;
}

bool pz_is_written_number(pz_text text, size_t number) {
    return text.size > 0 && (text.bytes[0] != '0' || text.size == 1) &&
           pz_take_digits(&text, SIZE_MAX / 10) == number && text.size == 0 &&
           is_digit(text.bytes[-1]);
}

/* The block of rows. */

typedef struct {
    table_block block;
    size_t lines_counted; /* as rows; more than block.rows while they may yet prove to be notes */
    size_t first_count;   /* what the first column starts from */
    pz_text previous_name;
    bool has_touching_rows;
} block_survey;

static void survey_first_column(block_survey *s, pz_text line) {
    table_block *b = &s->block;
    cell_cursor cursor = pz_cells_of(&b->syntax, line);
    pz_text cell = {0};
    size_t empty = 0;
    while (pz_next_cell(&b->syntax, &cursor, &cell) && pz_without_quotes(cell).size == 0 &&
           empty < b->margin && pz_spend(b->syntax.budget, 4)) {
        empty++;
    }
    b->margin = empty;
    cell = pz_without_quotes(cell);
    if (s->lines_counted == 1) {
        s->first_count = pz_is_written_number(cell, 1);
    }
    b->column_counts =
        b->column_counts && pz_is_written_number(cell, s->first_count + s->lines_counted - 1);
    b->column_has_names =
        b->column_has_names && !is_value(&b->syntax, cell) && may_be_name(cell, s->previous_name);
    s->previous_name = cell;
}

/* Whether the line is a row even if no row follows it. */
static bool is_surely_row(const table_block *b, pz_text line) {
    pz_text content = trim_start(line);
    if (content.size > 0 && is_digit(content.bytes[0])) {
        return true;
    }
    if (pz_is_empty_row(line) && b->syntax.between != EACH_CHARACTER) {
        return b->syntax.keeps_empty_cells && line.size > 0;
    }
    line_shape shape = pz_shape_of(&b->syntax, line);
    return shape.width > 0 && (b->syntax.rows_only || shape.values > 0 || shape.width == b->width);
}

static void add_line(block_survey *s, pz_text line, size_t number, size_t blank_above) {
    table_block *b = &s->block;
    s->lines_counted++;
    if (!is_surely_row(b, line)) {
        if (!b->note_line && !pz_is_empty_row(line)) {
            b->note_line = number;
            b->note = line;
        }
        return;
    }
    b->rows = s->lines_counted;
    b->text = text_between(b->text.bytes, text_end(line));
    b->note_line = 0;
    b->blank_line = b->blank_line ? b->blank_line : blank_above;
    s->has_touching_rows = s->has_touching_rows || (b->rows > 1 && !blank_above);
    if (b->margin > 0 || b->column_counts || b->column_has_names) {
        survey_first_column(s, line);
    }
}

table_block pz_measure_block(const grid_reader *r, pz_text text, size_t first_line) {
    table_syntax syntax = pz_table_syntax(r, text);
    bool has_columns = syntax.between != EACH_CHARACTER;
    block_survey s = {.block = {.syntax = syntax,
                                .text = first_bytes(text, 0),
                                .column_counts = has_columns,
                                .column_has_names = has_columns}};
    table_block *b = &s.block;
    size_t blank_above = 0;
    pz_text line;
    for (size_t number = first_line;
         pz_next_line(&text, &line) && pz_spend(syntax.budget, 2 * steps_for(line)); number++) {
        if (pz_is_skipped(&syntax, b->width, line)) {
            blank_above = b->rows > 0 && trim(line).size == 0 ? number : blank_above;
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
        add_line(&s, line, number, blank_above);
        blank_above = 0;
    }
    b->blank_line = s.has_touching_rows ? b->blank_line : 0;
    return *b;
}
