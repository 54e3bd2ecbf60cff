/* Reads a matrix in square brackets that is not JSON, as programs print it: NumPy's "[[1 2] [3 4]]"
 * or "array([[1., 2.], [3., 4.]])", MATLAB's "[1 2; 3 4]", or a Python list on each line. It writes
 * the cells out as a table with tabs, and passes that to table.c. */
#include "core/budget_internal.h"
#include "grid/formats/formats.h"

static bool is_in_function_name(char c) {
    return is_letter(c) + (c == '.');
}

/* The text from its first bracket to its last, without a call such as "array(..., dtype=int8)"
 * round it. Empty if it has no such form. */
static pz_text brackets_of(pz_text text) {
    text = text_after(text, span_at_start(text, is_white_space));
    pz_text arguments = text_after(text, span_at_start(text, is_in_function_name));
    bool is_call = skip_prefix(&arguments, "(");
    text = is_call ? arguments : text;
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

/* The brackets must match and be at most two deep, with only commas and white space outside them.
 * So a table between the lines "[start]" and "[end]" is no such matrix. */
bool pz_is_printed_matrix(pz_budget *budget, pz_text text) {
    text = brackets_of(text);
    int depth = 0;
    for (size_t i = 0; i < text.size && pz_spend_in_loop(budget, i); i++) {
        char c = text.bytes[i];
        depth += (c == '[') - (c == ']');
        if (depth < 0 || depth > 2 || (depth == 0 && !is_white_space(c) && !is_one_of(c, "],"))) {
            return false;
        }
    }
    return text.size > 0 && depth == 0;
}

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
