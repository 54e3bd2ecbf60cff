/* Joins the rows of a JSON array into a text. */
#include "api/input/json_rows.h"

#include <ctype.h>

#include "api/input/legend_input.h"
#include "api/puzzle.h"

typedef struct {
    call *call;
    buffer text;
    bool legend_has_numbers;
    bool separates_cells; /* with commas, because some cell is a number of several characters */
} row_joiner;

static pz_text text_in(const json_t *string) {
    return (pz_text){json_string_value(string), json_string_length(string)};
}

/* Whether a cell is a number, or a string that holds one. */
static bool read_number(const json_t *cell, double *number) {
    pz_text text = text_in(cell);
    *number = json_number_value(cell);
    return json_is_number(cell) ||
           (text.size > 0 && pz_text_number(text, '.', number) == text.size);
}

static bool is_one_digit(double number) {
    return number >= 0 && number <= 9 && number == (int)number;
}

static bool has_long_number(call *c, const json_t *rows) {
    for (size_t row = 0; row < json_array_size(rows); row++) {
        const json_t *cells = json_array_get(rows, row);
        for (size_t col = 0; col < json_array_size(cells) && pz_budget_spend(c->budget, 8); col++) {
            double number = 0;
            if (read_number(json_array_get(cells, col), &number) && !is_one_digit(number)) {
                return true;
            }
        }
    }
    return false;
}

static bool learn_legend(row_joiner *j, const json_t *rows) {
    pz_legend legend;
    if (!get_legend(j->call, &legend)) {
        return false;
    }
    for (size_t i = 0; i < legend.count; i++) {
        const char *symbol = legend.entries[i].symbol; /* NULL for the default */
        j->legend_has_numbers |=
            symbol && pz_text_number(pz_text_of(symbol), '.', &(double){0}) > 0;
    }
    j->separates_cells = j->legend_has_numbers && has_long_number(j->call, rows);
    return true;
}

/* A cell must stay one cell in the text: a line break, a bar or a bracket would not. */
static bool put_cell(row_joiner *j, const json_t *cell, size_t row, size_t col) {
    const char *field = j->call->puzzle->board_field;
    pz_text text = text_in(cell);
    double number = 0;
    if (read_number(cell, &number)) {
        put_format(&j->text, j->separates_cells ? "%.17g," : "%.0f", number + 0);
        return j->legend_has_numbers ||
               refuse(j->call, INVALID_REQUEST, field,
                      "The cell [%zu, %zu] of %s is the number %.15g. Say what each number stands "
                      "for in legend, such as {\"0\": \"wall\", \"1\": \"floor\"}.",
                      row, col, field, number);
    }
    if (text.size == 0 || pz_text_character_size(text) != text.size || j->separates_cells ||
        strchr("\r\n|()", text.bytes[0]) || pz_text_find_untidy(text)) {
        return refuse(j->call, INVALID_REQUEST, field, "The cell [%zu, %zu] of %s must be %s.%s",
                      row, col, field,
                      j->separates_cells ? "a number, as others are"
                                         : "a string of one board character",
                      text.size > 2 ? " To send several boards, use batch." : "");
    }
    put_bytes(&j->text, text.bytes, text.size);
    return true;
}

static bool put_cells(row_joiner *j, const json_t *cells, size_t row) {
    for (size_t col = 0; col < json_array_size(cells); col++) {
        if (!put_cell(j, json_array_get(cells, col), row, col) ||
            !pz_budget_spend(j->call->budget, 32)) {
            return false;
        }
    }
    return true;
}

/* A row may still end in its line break, as Python's readlines leaves it. */
static void put_line(row_joiner *j, pz_text row) {
    while (row.size > 0 && (row.bytes[row.size - 1] == '\n' || row.bytes[row.size - 1] == '\r')) {
        row.size--;
    }
    bool is_comment = row.size > 0 && row.bytes[0] == ';';
    if (is_comment && !j->call->puzzle->matrix_field) {
        j->call->reading.rows_only = false;
    } else if (is_comment && (row.size == 1 || !isdigit((unsigned char)row.bytes[1]))) {
        row.size = 0;
    }
    put_bytes(&j->text, row.bytes, row.size);
}

/* The size of the text if all rows are strings, so that a large one is not copied as it grows. */
static size_t likely_size(const json_t *rows) {
    size_t size = 1;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        size += json_string_length(json_array_get(rows, i)) + 1;
    }
    return size;
}

bool join_rows(call *c, const json_t *rows, pz_text *joined) {
    const char *field = c->puzzle->board_field;
    row_joiner j = {.call = c, .text = {.budget = c->budget}};
    c->reading.rows_only = true;
    if (!learn_legend(&j, rows) || !buffer_resize(&j.text, likely_size(rows))) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (json_is_string(row)) {
            put_line(&j, text_in(row));
        } else if (!json_is_array(row)) {
            return refuse(c, INVALID_REQUEST, field,
                          "Row %zu of %s must be a string, or an array of its cells.", i, field);
        } else if (!put_cells(&j, row, i)) {
            return false;
        }
        put_char(&j.text, '\n');
        if (!pz_budget_spend(c->budget, 8 + json_string_length(row) / 8)) {
            return false;
        }
    }
    *joined = buffer_text(&j.text);
    return !j.text.failed;
}
