/* Feeds the cells of a JSON matrix to the library's grid builder, from text or from jansson. */
#include "puzzles/grid/json_matrix.h"

#include <math.h>

#include "text/lines.h"

/* The matrix is valid JSON. */
typedef struct {
    const char *at, *end;
    const pz_grid_legend *legend;
    pz_grid_builder builder;
} scanner;

/* Reads any one cell: a number, null, true or false. */
static void scan_cell(scanner *s) {
    pz_text cell = {s->at, (size_t)(s->end - s->at)};
    double cost = 0;
    cell.size = pz_text_number(cell, '.', &cost);
    if (cell.size == 0) {
        cell.size = *s->at == 'f' ? strlen("false") : strlen("true");
    }
    if (*s->at == 'n') {
        pz_grid_add_value(&s->builder, s->legend, NAN);
    } else if (isnormal(cost)) {
        pz_grid_add_value(&s->builder, s->legend, cost);
    } else {
        pz_grid_add_text(&s->builder, s->legend, cell); /* which tells 0 from 1e-999 */
    }
    s->at = skip_json_space(s->at + cell.size, s->end);
}

/* Reads from just inside a row's opening bracket to its closing one. */
static bool scan_row(scanner *s) {
    s->at = skip_json_space(s->at, s->end);
    while (*s->at != ']') {
        const char *before = s->at;
        s->at += pz_grid_add_short_values(&s->builder, s->legend, text_between(s->at, s->end), ',',
                                          true);
        s->at += pz_grid_add_decimals(&s->builder, s->legend, text_between(s->at, s->end));
        s->at = skip_json_space(s->at, s->end);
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

const pz_grid *scan_matrix(pz_budget *budget, const json_span *span, const pz_grid_legend *legend,
                           pz_report *report) {
    scanner s = {
        .at = span->text.bytes + 1, .end = span->text.bytes + span->text.size, .legend = legend};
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

/* A string is read as the cell of a CSV file is, since it may come of splitting one. */
static void convert_cell(pz_grid_builder *builder, const pz_grid_legend *legend,
                         const json_t *cell) {
    if (json_is_string(cell)) {
        pz_grid_add_text(builder, legend,
                         (pz_text){json_string_value(cell), json_string_length(cell)});
    } else if (json_is_boolean(cell)) {
        pz_grid_add_text(builder, legend, pz_text_of(json_is_true(cell) ? "true" : "false"));
    } else if (json_is_number(cell) || json_is_null(cell)) {
        pz_grid_add_value(builder, legend, json_is_null(cell) ? NAN : json_number_value(cell));
    } else {
        pz_grid_add_fault(builder, "not_a_number", "an array or an object, and not a number");
    }
}

const pz_grid *convert_matrix(pz_budget *budget, const json_t *rows, const pz_grid_legend *legend,
                              pz_report *report) {
    pz_grid_builder builder;
    if (!pz_grid_begin(&builder, budget, json_array_size(rows),
                       json_array_size(json_array_get(rows, 0)), report)) {
        return NULL;
    }
    for (size_t row = 0; row < json_array_size(rows); row++) {
        const json_t *cells = json_array_get(rows, row);
        for (size_t col = 0; col < json_array_size(cells); col++) {
            convert_cell(&builder, legend, json_array_get(cells, col));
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
