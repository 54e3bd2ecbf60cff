/* Turns the field `legend` into a pz_legend. The library checks what its entries mean. */
#include "api/input/legend_input.h"

#include <strings.h>

#include "api/input/fields.h"
#include "api/puzzle.h"

void refuse_board_or_legend(call *c, const char *field, size_t known) {
    pz_faults *errors = &c->problem.report.errors;
    if (errors->count > known && strcmp(errors->items[known].code, "bad_legend") == 0) {
        errors->count = known;
        const char *detail = errors->items[known].detail;
        bool is_default = strstr(detail, "The legend_default ") == detail;
        refuse(c, INVALID_REQUEST, is_default ? "legend_default" : "legend", "%s", detail);
    } else {
        refuse_board(c, field, known);
    }
}

static const char *number_as_text(call *c, const json_t *value) {
    buffer number = {.budget = c->budget};
    put_format(&number, "%.17g", json_number_value(value));
    return buffer_string(&number);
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
    return number_as_text(c, value);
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

static bool get_entries(call *c, pz_legend *legend) {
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

static bool add_default(call *c, pz_legend *legend) {
    const json_t *json = field_in_json(c, "legend_default");
    pz_text meaning = {0};
    if (json_is_number(json)) {
        meaning.bytes = number_as_text(c, json);
    } else {
        get_text(c, "legend_default", &meaning);
    }
    pz_legend_entry *entries =
        meaning.bytes ? call_allocate(c, (legend->count + 1) * sizeof *entries) : NULL;
    if (!entries) {
        return false;
    }
    for (size_t i = 0; i < legend->count; i++) {
        entries[i] = legend->entries[i];
    }
    entries[legend->count] = (pz_legend_entry){.meaning = meaning.bytes};
    *legend = (pz_legend){entries, legend->count + 1};
    return true;
}

bool get_legend(call *c, pz_legend *legend) {
    *legend = (pz_legend){0};
    return get_entries(c, legend) && (!is_given(c, "legend_default") || add_default(c, legend));
}

bool get_missing_cells(call *c) {
    pz_legend legend = {0};
    bool is_read = get_entries(c, &legend);
    for (size_t i = 0; is_read && i < legend.count; i++) {
        const pz_legend_entry *entry = &legend.entries[i];
        bool is_wall = strcasecmp(entry->meaning, "wall") == 0;
        if (entry->symbol[0] == '\0') {
            c->reading.missing_cells = is_wall ? PZ_MISSING_WALL : PZ_MISSING_FLOOR;
            is_read = is_wall || strcasecmp(entry->meaning, "floor") == 0 ||
                      refuse(c, INVALID_REQUEST, "legend",
                             "In the legend, the empty symbol names what short rows leave out, "
                             "which is wall or floor.");
        }
    }
    return is_read;
}

bool apply_given_legend(call *c, legend_applier *apply, pz_text *text) {
    pz_legend legend;
    if (!get_legend(c, &legend)) {
        return false;
    }
    size_t known = c->problem.report.errors.count;
    bool is_ready = legend.count == 0 || apply(c->budget, text, legend, &c->problem.report);
    refuse_board_or_legend(c, c->puzzle->board_field, known);
    return is_ready;
}
