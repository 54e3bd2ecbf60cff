/* Reads a matrix in square brackets that is not JSON, as programs print it: NumPy's "[[1 2] [3 4]]"
 * or "array([[1., 2.], [3., 4.]])", MATLAB's "[1 2; 3 4]", or a Python list on each line. It writes
 * the cells out as a table with tabs, and passes that to table.c. */
#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"
#include "grid/formats/formats.h"
#include "text/boards/titles.h"

static bool is_in_function_name(char c) {
    return is_letter(c) + (c == '.');
}

/* Takes white space and the start of a call, such as "array(", off a text. True if it had a call.
 */
static bool skip_call(pz_text *text) {
    *text = text_after(*text, span_at_start(*text, is_white_space));
    pz_text arguments = text_after(*text, span_at_start(*text, is_in_function_name));
    bool is_call = skip_prefix(&arguments, "(");
    *text = is_call ? arguments : *text;
    return is_call;
}

/* The text from its first bracket to its last, without a call such as "array(..., dtype=int8)"
 * round it. Empty if it has no such form. */
static pz_text brackets_of(pz_text text) {
    bool is_call = skip_call(&text);
    const char *last = starts_with_word(text, "[") ? memrchr(text.bytes, ']', text.size) : NULL;
    if (!last) {
        return first_bytes(text, 0);
    }
    pz_text after = text_between(last + 1, text_end(text));
    after.size -= span_at_end(after, is_white_space);
    bool ends_well = is_call
                         ? after.size > 0 && text_end(after)[-1] == ')' && !text_holds(after, '\n')
                         : after.size == 0 || is_word(after, ";") || is_word(after, ",");
    return ends_well ? text_between(text.bytes, last + 1) : first_bytes(text, 0);
}

/* A pair of brackets, with all that is in it. */
typedef struct {
    size_t size;   /* 0 if they don't match, or are over two deep */
    bool has_rows; /* it can only be a whole matrix, and not one row */
} bracketed;

/* `text` starts with the first of the pair. */
static bracketed measure_brackets(pz_budget *budget, pz_text text) {
    bool has_rows = false;
    int depth = 0;
    for (size_t i = 0; i < text.size && depth <= 2 && pz_spend_in_loop(budget, i); i++) {
        char c = text.bytes[i];
        depth += (c == '[') - (c == ']');
        has_rows |= (depth == 2) | (c == ';');
        if (depth == 0) {
            return (bracketed){c == ']' ? i + 1 : 0, has_rows};
        }
    }
    return (bracketed){0};
}

static bool is_between_rows(char c) {
    return is_white_space(c) + (c == ',');
}

/* It is one whole matrix, or else rows with only commas and white space between them. So a table
 * between the lines "[start]" and "[end]" is none. */
bool pz_is_printed_matrix(pz_budget *budget, pz_text text) {
    text = brackets_of(text);
    for (pz_text rest = text; rest.size > 0 && pz_spend(budget, 4);) {
        bracketed next = measure_brackets(budget, rest);
        if (next.size == 0 || (next.has_rows && next.size < text.size)) {
            return false;
        }
        rest = text_after(rest, next.size);
        rest = text_after(rest, span_at_start(rest, is_between_rows));
    }
    return text.size > 0;
}

/* Finding several in a text. */

/* Whether the line starts with a bracket, and is no title such as "[Level 1]" or "[1]". */
static bool opens_rows(const grid_reader *r, pz_text line) {
    skip_call(&line);
    if (!skip_prefix(&line, "[")) {
        return false;
    }
    pz_text first = first_bytes(line, span_before(line, is_between_rows));
    return first.size == 0 || first.bytes[0] == '[' || text_holds(first, ';') ||
           (first.size < trim_end(line).size && pz_is_cell_value(r->legend, first));
}

static bool is_row(const void *context, pz_text line) {
    const grid_reader *r = context;
    return opens_rows(r, line) || (!pz_is_comment_line(line) && !pz_is_numbered_title(line) &&
                                   pz_is_mostly_values(r->legend, line));
}

static bool may_be_row(const void *context, pz_text line, pz_text row) {
    (void)context;
    (void)row;
    return text_holds_any(line, "[]") && !pz_is_comment_line(line);
}

/* A whole matrix ends with its bracket. */
static size_t height_of(const void *context, pz_text text) {
    const grid_reader *r = context;
    text_line at = {.rest = text};
    skip_call(&text);
    bracketed matrix = measure_brackets(r->reader.budget, text);
    size_t height = 0;
    while (matrix.has_rows && at.rest.bytes < text.bytes + matrix.size &&
           pz_advance(r->reader.budget, &at)) {
        height += at.text.size > 0 && (is_row(r, at.text) || may_be_row(r, at.text, at.text));
    }
    return height;
}

/* The first row decides, though a count of cases may come before it. */
bool pz_holds_printed_matrices(const grid_reader *r, pz_text text) {
    if (!text_holds(text, '[')) {
        return false;
    }
    int rows = 0;
    for (text_line at = {.rest = text}; pz_advance(r->reader.budget, &at);) {
        if (is_row(r, at.text) && (rows++ > 0 || !pz_line_of_numbers(at.text, &(int){0}, 1))) {
            return opens_rows(r, at.text);
        }
    }
    return false;
}

row_format pz_printed_matrix_format(const grid_reader *r) {
    return (row_format){.context = r,
                        .is_row = is_row,
                        .may_be_row = may_be_row,
                        .height_of = height_of,
                        .may_be_double_spaced = true};
}

/* Reading one. */

typedef struct {
    char *end;
    bool row_has_cells;
    bool cell_is_open;  /* the last character was part of a cell */
    bool follows_comma; /* no cell has come since a comma in this row */
} table_writer;

static void end_row(table_writer *w) {
    if (w->row_has_cells) {
        *w->end++ = '\n';
    }
    *w = (table_writer){.end = w->end};
}

static void put_character(table_writer *w, char c) {
    bool is_in_cell = c != ',' && c != '[' && !is_white_space(c);
    bool starts_cell = is_in_cell && !w->cell_is_open;
    bool ends_empty_cell = c == ',' && w->follows_comma;
    if ((starts_cell && w->row_has_cells) || ends_empty_cell) {
        *w->end++ = '\t';
    }
    if (is_in_cell) {
        *w->end++ = c;
    }
    w->cell_is_open = is_in_cell;
    w->row_has_cells = w->row_has_cells || is_in_cell;
    w->follows_comma = w->row_has_cells && !is_in_cell && (w->follows_comma || c == ',');
}

/* Each tab or line break that is written replaces a character, so the table is no longer than the
 * text. Where rows have their own brackets, a line break only wraps a long row. */
const pz_grid *pz_read_printed_matrix(grid_reader *r, pz_text text) {
    pz_budget *budget = r->reader.budget;
    text = brackets_of(text);
    const char *row_ends = text_holds(text_after(text, 1), '[') ? "];" : "];\n\r";
    char *table = PZ_NEW(&budget->kept, char, text.size);
    if (!table) {
        return NULL;
    }
    table_writer w = {.end = table};
    for (size_t i = 0; i < text.size; i++) {
        if (!pz_spend(budget, 2)) {
            return NULL;
        }
        if (is_one_of(text.bytes[i], row_ends)) {
            end_row(&w);
        } else {
            put_character(&w, text.bytes[i]);
        }
    }
    r->reader.options.rows_only = true;
    r->decimal = PZ_DECIMAL_POINT;
    r->has_tabs = true;
    return pz_read_table(r, &(pz_board_text){.rows = text_between(table, w.end), .line = 1});
}
