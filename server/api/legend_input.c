/* Turns the field `legend` into a pz_legend. The library checks what its entries mean. */
#include "api/legend_input.h"

#include "api/fields.h"

void refuse_board_or_legend(call *c, const char *field, size_t known) {
    pz_faults *errors = &c->problem.report.errors;
    if (errors->count > known && strcmp(errors->items[known].code, "bad_legend") == 0) {
        errors->count = known;
        refuse(c, INVALID_REQUEST, "legend", "%s", errors->items[known].detail);
    } else {
        refuse_board(c, field, known);
    }
}

static const char *meaning_in(call *c, const char *symbol, const json_t *value) {
    if (json_is_string(value)) {
        return json_string_value(value);
    }
    if (!json_is_number(value)) {
        refuse(
            c, INVALID_REQUEST, "legend",
            "In the legend, the meaning of \"%.*s\" must be a word, such as \"wall\", or a cost.",
            MAX_QUOTED, symbol);
        return NULL;
    }
    buffer number = {.budget = c->budget};
    put_format(&number, "%.17g", json_number_value(value));
    return buffer_string(&number);
}

static bool read_object(call *c, json_t *object, pz_legend *legend) {
    size_t count = json_object_size(object);
    if (count > PZ_LEGEND_MAX_ENTRIES) {
        return refuse(c, INVALID_REQUEST, "legend", "The legend has more than %d entries.",
                      PZ_LEGEND_MAX_ENTRIES);
    }
    pz_legend_entry *entries = call_allocate(c, (count + 1) * sizeof *entries);
    if (!entries) {
        return false;
    }
    *legend = (pz_legend){entries, count};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        entries->symbol = json_object_iter_key(at);
        entries->meaning = meaning_in(c, entries->symbol, json_object_iter_value(at));
        if (!entries->meaning) {
            return false;
        }
        entries++;
    }
    return true;
}

bool get_legend(call *c, pz_legend *legend) {
    *legend = (pz_legend){0};
    const json_t *json = field_in_json(c, "legend");
    if (json_is_object(json)) {
        return read_object(c, (json_t *)json, legend);
    }
    if (json && !json_is_string(json)) {
        return refuse(c, INVALID_REQUEST, "legend",
                      "The field legend must be an object that maps symbols to meanings, such as "
                      "{\"X\": \"wall\"}.");
    }
    pz_text text = {0};
    if (!is_given(c, "legend")) {
        return true;
    }
    size_t known = c->problem.report.errors.count;
    bool is_read =
        get_text(c, "legend", &text) && pz_legend_read(c->budget, text, legend, &c->problem.report);
    refuse_board_or_legend(c, "legend", known);
    return is_read;
}
