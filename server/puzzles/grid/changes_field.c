/* The two forms of the field `changes`: JSON, and the text of a query string. */
#include "puzzles/grid/changes_field.h"

#include <math.h>

#include "api/input/fields.h"

#define FIELD "changes"

static bool add_change(call *c, buffer *list, pz_grid_change change) {
    if (!(change.cost >= 0 && change.cost <= PZ_GRID_MAX_COST)) {
        return refuse(c, INVALID_PUZZLE, FIELD,
                      "In changes, the cost of [%d, %d] is %s. A cost is a number from 0 to 1e9, "
                      "and 0 is a wall.",
                      change.at.row, change.at.col, change.cost < 0 ? "negative" : "too large");
    }
    put_bytes(list, (const char *)&change, sizeof change);
    return !list->failed && pz_budget_spend(c->budget, 32);
}

/* An entry is read as if it were a batch item, so that `at` takes every form of a position. */
static bool read_entry(const call *c, const json_t *entry, pz_grid_change *change) {
    const json_t *cost = json_object_get(entry, "cost");
    if (json_object_size(entry) != 2 || !json_is_number(cost) || !json_object_get(entry, "at")) {
        return false;
    }
    call as_item = {.request = c->request, .puzzle = c->puzzle, .budget = c->budget, .item = entry};
    change->cost = json_number_value(cost);
    return get_position(&as_item, "at", &change->at);
}

static bool read_json(call *c, const json_t *entries, buffer *list) {
    if (!json_is_array(entries)) {
        return refuse(c, INVALID_REQUEST, FIELD,
                      "The field changes must be a list, such as [{\"at\": [0, 1], \"cost\": 5}].");
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        pz_grid_change change;
        if (!read_entry(c, json_array_get(entries, i), &change)) {
            return refuse(c, INVALID_REQUEST, FIELD,
                          "Entry %zu of changes must have a position `at` and a number `cost`, and "
                          "nothing else, such as {\"at\": [0, 1], \"cost\": 5}.",
                          i);
        }
        if (!add_change(c, list, change)) {
            return false;
        }
    }
    return true;
}

static const char *skip_separators(const char *text) {
    return text + strspn(text, " ,;[]()\r\n");
}

static bool is_coordinate(double number) {
    return number == floor(number) && fabs(number) <= INT32_MAX;
}

static bool read_text(call *c, const char *text, buffer *list) {
    const char *end = text + strlen(text);
    for (text = skip_separators(text); text < end;) {
        double numbers[3] = {0};
        size_t size = 1;
        for (int i = 0; i < 3 && size > 0; i++) {
            size = pz_text_number((pz_text){text, (size_t)(end - text)}, '.', &numbers[i]);
            text = skip_separators(text + size);
        }
        if (size == 0 || !is_coordinate(numbers[0]) || !is_coordinate(numbers[1])) {
            return refuse(c, INVALID_REQUEST, FIELD,
                          "In a query string, changes is row,col,cost for each cell, such as "
                          "0,1,5;2,2,0.");
        }
        if (!add_change(c, list,
                        (pz_grid_change){{(int)numbers[0], (int)numbers[1]}, numbers[2]})) {
            return false;
        }
    }
    return true;
}

bool get_changes(call *c, const pz_grid_change **changes, size_t *count) {
    if (!is_given(c, FIELD)) {
        return false;
    }
    const json_t *entries = field_in_json(c, FIELD);
    buffer list = {.budget = c->budget};
    if (!(entries ? read_json(c, entries, &list) : read_text(c, field_in_query(c, FIELD), &list))) {
        return false;
    }
    *changes = (const pz_grid_change *)(void *)list.bytes;
    *count = list.size / sizeof **changes;
    return true;
}
