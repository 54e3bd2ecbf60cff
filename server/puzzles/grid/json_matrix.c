#include "puzzles/grid/json_matrix.h"

#include <stdio.h>

enum { RUN = 1024 };

/* The json_prescan has made sure of the brackets, so a ']' always comes before the end. */
typedef struct {
    const char *at, *end;
    pz_grid_builder builder;
    syntax_error *error;
} scanner;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool fail(scanner *s, const char *expected) {
    s->error->at = s->at;
    (void)snprintf(s->error->message, sizeof s->error->message, "%s expected", expected);
    return false;
}

/* The common case: costs of one or two digits, each with a comma and perhaps a space after it. */
static void scan_small_costs(scanner *s) {
    uint8_t costs[RUN];
    size_t count = 0;
    const char *at = s->at;
    while (count < RUN && is_digit(at[0])) {
        if (at[1] == ',') {
            costs[count++] = (uint8_t)(at[0] - '0');
            at += 2;
        } else if (is_digit(at[1]) && at[2] == ',' && at[0] != '0') {
            costs[count++] = (uint8_t)((at[0] - '0') * 10 + at[1] - '0');
            at += 3;
        } else {
            break;
        }
        /* A branch, as it is always predicted: a sum would make each cell wait for the last. */
        if (__builtin_expect_with_probability(*at == ' ', 1, 0.99)) {
            at++;
        }
    }
    if (count > 0) {
        pz_grid_add_bytes(&s->builder, costs, count);
        s->at = skip_json_space(at, s->end);
    }
}

/* JSON is stricter than the library's reader: no "+1", "01", ".5" or "1.". */
static bool is_json_number(const char *number, size_t size) {
    const char *digits = number + (*number == '-');
    const char *point = memchr(number, '.', size);
    return is_digit(digits[0]) && !(digits[0] == '0' && is_digit(digits[1])) &&
           (!point || is_digit(point[1]));
}

static void add_other(pz_grid_builder *builder, bool is_null) {
    pz_grid_add_fault(builder, is_null ? "empty_cell" : "not_a_number",
                      is_null ? "empty (null)" : "not a number");
}

static bool scan_cell(scanner *s) {
    static const char *const words[] = {"null", "true", "false"};
    pz_text rest = {s->at, (size_t)(s->end - s->at)};
    double cost = 0;
    size_t size = pz_text_number(rest, '.', &cost);
    if (size > 0 && is_json_number(s->at, size)) {
        pz_grid_add(&s->builder, cost);
        s->at += size;
        return true;
    }
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (rest.size > strlen(words[i]) && memcmp(s->at, words[i], strlen(words[i])) == 0) {
            add_other(&s->builder, i == 0);
            s->at += strlen(words[i]);
            return true;
        }
    }
    return fail(s, "a number");
}

/* From just inside the row's bracket to its closing one. */
static bool scan_row(scanner *s) {
    s->at = skip_json_space(s->at, s->end);
    for (bool more = *s->at != ']'; more;) {
        const char *before = s->at;
        scan_small_costs(s);
        if (!scan_cell(s) ||
            !pz_budget_spend(s->builder.budget, 8 + (size_t)(s->at - before) / 8)) {
            return false;
        }
        s->at = skip_json_space(s->at, s->end);
        more = *s->at == ',';
        if (!more && *s->at != ']') {
            return fail(s, "',' or ']'");
        }
        s->at = skip_json_space(s->at + more, s->end);
    }
    return pz_grid_end_row(&s->builder);
}

const pz_grid *scan_matrix(pz_budget *budget, const matrix_span *span, pz_report *report,
                           syntax_error *error) {
    scanner s = {
        .at = span->text.bytes + 1, .end = span->text.bytes + span->text.size, .error = error};
    error->at = NULL;
    if (!pz_grid_begin(&s.builder, budget, span->rows, span->cols, report)) {
        return NULL;
    }
    for (size_t row = 0; row < span->rows; row++) {
        s.at = (const char *)memchr(s.at, '[', (size_t)(s.end - s.at)) + 1;
        if (!scan_row(&s)) {
            return NULL;
        }
    }
    return pz_grid_finish(&s.builder);
}

/* A cell may also be a string that holds a number, as when a CSV file is split and sent. */
static void convert_cell(pz_grid_builder *builder, const json_t *cell) {
    double cost = json_number_value(cell);
    pz_text text = {json_string_value(cell), json_string_length(cell)};
    if (json_is_number(cell) || (text.size > 0 && pz_text_number(text, '.', &cost) == text.size)) {
        pz_grid_add(builder, cost);
    } else {
        add_other(builder, json_is_null(cell));
    }
}

const pz_grid *convert_matrix(pz_budget *budget, const json_t *rows, pz_report *report) {
    pz_grid_builder builder;
    if (!pz_grid_begin(&builder, budget, json_array_size(rows),
                       json_array_size(json_array_get(rows, 0)), report)) {
        return NULL;
    }
    for (size_t row = 0; row < json_array_size(rows); row++) {
        const json_t *cells = json_array_get(rows, row);
        for (size_t col = 0; col < json_array_size(cells); col++) {
            convert_cell(&builder, json_array_get(cells, col));
            if (!pz_budget_spend(budget, 8)) {
                return NULL;
            }
        }
        if (!pz_grid_end_row(&builder)) {
            return NULL;
        }
    }
    return pz_grid_finish(&builder);
}
