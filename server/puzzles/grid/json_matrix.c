/* Feeds the cells of a JSON matrix to the library's grid builder, from text or from jansson. */
#include "puzzles/grid/json_matrix.h"

#include "puzzled/text.h"

enum { RUN = 1024 };

/* The matrix is valid JSON and ends in "]]", so looking two bytes past a digit stays inside it. */
typedef struct {
    const char *at, *end;
    pz_grid_builder builder;
} scanner;

/* The common case: a run of costs of one or two digits, each with a comma and perhaps a space. */
static void scan_small_costs(scanner *s) {
    uint8_t costs[RUN];
    size_t count = 0;
    const char *at = s->at;
    while (count < RUN && is_json_digit(at[0])) {
        if (at[1] == ',') {
            costs[count++] = (uint8_t)(at[0] - '0');
            at += 2;
        } else if (is_json_digit(at[1]) && at[2] == ',') {
            costs[count++] = (uint8_t)((at[0] - '0') * 10 + at[1] - '0');
            at += 3;
        } else {
            break;
        }
        /* The hint keeps this a branch, which is always predicted. Without it the compiler adds the
         * comparison's result to `at`, and each cell has to wait for the one before. */
        if (__builtin_expect_with_probability(*at == ' ', 1, 0.99)) {
            at++;
        }
    }
    if (count > 0) {
        pz_grid_add_bytes(&s->builder, costs, count);
        s->at = skip_json_space(at, s->end);
    }
}

static void add_non_number(pz_grid_builder *builder, bool is_null) {
    pz_grid_add_fault(builder, is_null ? "empty_cell" : "not_a_number",
                      is_null ? "empty (null)" : "not a number");
}

/* Reads any one cell: a number, null, true or false. */
static void scan_cell(scanner *s) {
    double cost = 0;
    size_t size = pz_text_number((pz_text){s->at, (size_t)(s->end - s->at)}, '.', &cost);
    if (size > 0) {
        pz_grid_add(&s->builder, cost);
    } else {
        add_non_number(&s->builder, *s->at == 'n');
        size = *s->at == 'f' ? strlen("false") : strlen("true");
    }
    s->at = skip_json_space(s->at + size, s->end);
}

/* Reads from just inside a row's opening bracket to its closing one. */
static bool scan_row(scanner *s) {
    s->at = skip_json_space(s->at, s->end);
    while (*s->at != ']') {
        const char *before = s->at;
        scan_small_costs(s);
        scan_cell(s);
        if (*s->at == ',') {
            s->at = skip_json_space(s->at + 1, s->end);
        }
        if (!pz_budget_spend(s->builder.budget, 8 + (size_t)(s->at - before) / 8)) {
            return false;
        }
    }
    return pz_grid_end_row(&s->builder);
}

const pz_grid *scan_matrix(pz_budget *budget, const json_span *span, pz_report *report) {
    scanner s = {.at = span->text.bytes + 1, .end = span->text.bytes + span->text.size};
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
        add_non_number(builder, json_is_null(cell));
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
