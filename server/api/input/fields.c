/* Reads typed values from JSON and from query strings. */
#include "api/input/fields.h"

#include <inttypes.h>
#include <strings.h>

#include "api/puzzle.h"

static uint64_t field_bit(const char *name) {
    return UINT64_C(1) << (name[0] ? (name[0] * 5 + name[1]) & 63 : 0);
}

uint64_t absent_field_bits(json_t *object) {
    uint64_t absent = json_object_size(object) < 64 ? UINT64_MAX : 0;
    for (void *at = json_object_iter(object); at && absent;
         at = json_object_iter_next(object, at)) {
        absent &= ~field_bit(json_object_iter_key(at));
    }
    return absent;
}

/* In a body that is a bare array, an item that is not an object stands for the board field. */
static const json_t *field_in_item(const call *c, const char *name) {
    bool is_bare = c->root_is_items && (json_is_array(c->item) || json_is_string(c->item));
    return is_bare && strcmp(name, c->puzzle->board_field) == 0 ? c->item
                                                                : json_object_get(c->item, name);
}

/* A body that is a bare array stands for the field "items", or for the board field. */
static const json_t *field_in_body(const call *c, const char *name) {
    if (c->file_items && strcmp(name, "items") == 0) {
        return c->file_items;
    }
    if (!json_is_array(c->root)) {
        return c->absent_fields & field_bit(name) ? NULL : json_object_get(c->root, name);
    }
    return strcmp(name, c->root_is_items ? "items" : c->puzzle->board_field) == 0 ? c->root : NULL;
}

const json_t *field_in_json(const call *c, const char *name) {
    const json_t *value = c->item ? field_in_item(c, name) : NULL;
    if (!value || json_is_null(value)) {
        value = field_in_body(c, name);
    }
    return json_is_null(value) ? NULL : value;
}

const char *field_in_query(const call *c, const char *name) {
    for (size_t i = 0; i < c->request->query_count; i++) {
        if (strcmp(c->request->query[i].name, name) == 0) {
            return c->request->query[i].value;
        }
    }
    return NULL;
}

bool item_has(const call *c, const char *name) {
    const json_t *value = field_in_item(c, name);
    return value && !json_is_null(value);
}

bool require(call *c, const char *name, const char *hint) {
    if (is_given(c, name)) {
        return true;
    }
    bool is_command = c->request->is_from_command_line;
    if (c->text.size == 0 && strcmp(name, c->puzzle->board_field) == 0) {
        return refuse(c, EMPTY_BODY, NULL,
                      "The %s is empty. Send the puzzle as text, or as JSON such as %s.",
                      is_command ? "input" : "body", c->puzzle->example);
    }
    if (is_command && !c->root) {
        return refuse(c, INVALID_REQUEST, name, "The flag --%s is missing: give %s.", name, hint);
    }
    return refuse(c, INVALID_REQUEST, name, "The field %s is missing%s: give %s.", name,
                  c->root ? "" : " from the query string", hint);
}

static bool refuse_value(call *c, const char *name, const char *wanted) {
    const json_t *json = field_in_json(c, name);
    if (json_is_number(json)) {
        return refuse(c, INVALID_REQUEST, name, "The field %s must be %s, not %.15g.", name, wanted,
                      json_number_value(json));
    }
    if (!json || json_is_string(json)) {
        return refuse(c, INVALID_REQUEST, name, "The field %s must be %s, not the text \"%.*s\".",
                      name, wanted, MAX_QUOTED,
                      json ? json_string_value(json) : field_in_query(c, name));
    }
    return refuse(c, INVALID_REQUEST, name, "The field %s must be %s, not %s.", name, wanted,
                  json_is_array(json)    ? "this array"
                  : json_is_object(json) ? "this object"
                                         : "a boolean");
}

bool read_truth(const char *text, bool *value) {
    bool yes = !*text || strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0;
    bool no = strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0;
    *value = yes || (*value && !no);
    return yes || no;
}

/* The field where it could only be sent as text: in a query string or a CSV table. Else NULL. */
static const char *untyped_value(const call *c, const char *name) {
    const json_t *json = field_in_json(c, name);
    if (!json) {
        return field_in_query(c, name);
    }
    return c->table ? json_string_value(json) : NULL;
}

bool get_bool(call *c, const char *name, bool *value) {
    if (!is_given(c, name)) {
        return false;
    }
    const json_t *json = field_in_json(c, name);
    const char *text = untyped_value(c, name);
    if (json_is_boolean(json)) {
        *value = json_is_true(json);
        return true;
    }
    return (text && read_truth(text, value)) || refuse_value(c, name, "true or false");
}

static bool is_whole(double number) {
    return number >= 0x1p53 || number <= -0x1p53 || number == (double)(int64_t)number;
}

static bool read_number(const call *c, const char *name, double *number) {
    const char *untyped = untyped_value(c, name);
    if (!untyped) {
        const json_t *json = field_in_json(c, name);
        *number = json_number_value(json);
        return json_is_number(json);
    }
    pz_text text = pz_text_of(untyped);
    return text.size > 0 && pz_text_number(text, '.', number) == text.size;
}

bool get_int(call *c, const char *name, int64_t least, int64_t most, int64_t *value) {
    double number = 0;
    if (!is_given(c, name)) {
        return false;
    }
    if (!read_number(c, name, &number) || !is_whole(number)) {
        return refuse_value(c, name, "a whole number");
    }
    if (number < (double)least || number > (double)most) {
        return refuse(c, INVALID_REQUEST, name,
                      "The field %s must be from %" PRId64 " to %" PRId64 ", not %.15g.", name,
                      least, most, number);
    }
    *value = (int64_t)number;
    return true;
}

bool get_amount(call *c, const char *name, double *value) {
    double number = 0;
    if (!is_given(c, name)) {
        return false;
    }
    if (!read_number(c, name, &number) || number < 0) {
        return refuse_value(c, name, "a number that is not negative");
    }
    *value = number;
    return true;
}

bool get_time_limit(call *c, const char *name, int64_t *value) {
    int64_t most = c->request->service->max_time_ms;
    double number = 0;
    *value = *value < most ? *value : most;
    if (is_given(c, name) && read_number(c, name, &number) && number > (double)most) {
        return refuse(c, LIMIT_EXCEEDED, name, "The field %s is %.15g; the limit is %" PRId64 ".",
                      name, number, most);
    }
    return get_int(c, name, 1, most, value);
}

static const char *string_value(const call *c, const char *name) {
    const json_t *json = field_in_json(c, name);
    return json ? json_string_value(json) : field_in_query(c, name);
}

bool get_text(call *c, const char *name, pz_text *value) {
    if (!is_given(c, name)) {
        return false;
    }
    const char *string = string_value(c, name);
    if (!string) {
        return refuse_value(c, name, "a string");
    }
    *value = pz_text_of(string);
    return true;
}

bool get_choice(call *c, const char *name, const char *const *choices, int *value) {
    if (!is_given(c, name)) {
        return false;
    }
    const char *string = string_value(c, name);
    for (int i = 0; string && choices[i]; i++) {
        if (strcasecmp(string, choices[i]) == 0) {
            *value = i;
            return true;
        }
    }
    buffer list = {.budget = c->budget};
    for (int i = 0; choices[i]; i++) {
        put_format(&list, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    }
    return refuse_value(c, name, buffer_string(&list) ? list.bytes : "another word");
}

/* "2,3", and also "[2, 3]", "(2, 3)" and "2 3". */
static bool pair_in_text(const char *text, double pair[2]) {
    text += strspn(text, " [(");
    size_t size = pz_text_number(pz_text_of(text), '.', &pair[0]);
    const char *second = text + size + strspn(text + size, " ");
    second += *second == ',';
    second += strspn(second, " ");
    if (size == 0 || second == text + size) {
        return false;
    }
    size = pz_text_number(pz_text_of(second), '.', &pair[1]);
    return size > 0 && second[size + strspn(second + size, " ])")] == '\0';
}

/* A number, or a string that is one, as when it comes from a form or a CSV file. */
static bool coordinate_in_json(const json_t *json, double *number) {
    const char *text = json_string_value(json);
    if (!text) {
        *number = json_number_value(json);
        return json_is_number(json);
    }
    text += strspn(text, " ");
    size_t size = pz_text_number(pz_text_of(text), '.', number);
    return size > 0 && text[size + strspn(text + size, " ")] == '\0';
}

static bool pair_in_json(const json_t *json, double pair[2]) {
    if (json_is_string(json)) {
        return pair_in_text(json_string_value(json), pair);
    }
    bool by_xy = json_object_get(json, "x") != NULL;
    const json_t *row =
        json_is_array(json) ? json_array_get(json, 0) : json_object_get(json, by_xy ? "y" : "row");
    const json_t *col =
        json_is_array(json) ? json_array_get(json, 1) : json_object_get(json, by_xy ? "x" : "col");
    return coordinate_in_json(row, &pair[0]) && coordinate_in_json(col, &pair[1]) &&
           json_array_size(json) + json_object_size(json) == 2;
}

/* What is too large for an int is outside every board all the same. */
static int to_coordinate(double number) {
    return number > INT32_MAX ? INT32_MAX : number < -INT32_MAX ? -INT32_MAX : (int)number;
}

bool get_position(call *c, const char *name, pz_pos *value) {
    if (!is_given(c, name)) {
        return false;
    }
    double pair[2] = {0};
    const char *string = string_value(c, name);
    if (!(string ? pair_in_text(string, pair) : pair_in_json(field_in_json(c, name), pair)) ||
        !is_whole(pair[0]) || !is_whole(pair[1])) {
        return refuse_value(c, name,
                            "a position in whole numbers: [row, col], {\"row\", \"col\"} or "
                            "{\"x\", \"y\"}, or row,col in a query string");
    }
    *value = (pz_pos){to_coordinate(pair[0]), to_coordinate(pair[1])};
    return true;
}

bool get_xy(call *c, const char *name, double *x, double *y) {
    if (!is_given(c, name)) {
        return false;
    }
    double pair[2] = {0};
    const char *string = string_value(c, name);
    const json_t *json = field_in_json(c, name);
    bool has_keys = json_is_object(json);
    if (!(string ? pair_in_text(string, pair) : pair_in_json(json, pair)) ||
        (has_keys && !json_object_get(json, "x"))) {
        return refuse_value(c, name, "a point: [x, y] or {\"x\", \"y\"}, or x,y in a query string");
    }
    *x = pair[has_keys]; /* an object's y is read first, as the row */
    *y = pair[!has_keys];
    return true;
}

/* False if the numbers are not whole. If the budget stops it, the buffer fails. */
static bool add_position(buffer *cells, const double pair[2]) {
    pz_pos cell = {to_coordinate(pair[0]), to_coordinate(pair[1])};
    put_bytes(cells, (const char *)&cell, sizeof cell);
    cells->failed = cells->failed || !pz_budget_spend(cells->budget, 16);
    return is_whole(pair[0]) && is_whole(pair[1]);
}

static bool positions_in_text(pz_text text, buffer *cells) {
    double pair[2] = {0};
    size_t numbers = 0;
    for (size_t at = 0, size = 0;
         (at += size + strspn(text.bytes + at + size, " ,;[]()\r\n")) < text.size; numbers++) {
        size = pz_text_number((pz_text){text.bytes + at, text.size - at}, '.', &pair[numbers % 2]);
        if (size == 0 || (numbers % 2 && !add_position(cells, pair))) {
            return false;
        }
        if (cells->failed) {
            return true;
        }
    }
    return numbers % 2 == 0;
}

bool get_positions(call *c, const char *name, const pz_pos **cells, size_t *count) {
    if (!is_given(c, name)) {
        return false;
    }
    const json_t *list = field_in_json(c, name);
    const char *string = string_value(c, name);
    buffer found = {.budget = c->budget};
    if (string ? !positions_in_text(pz_text_of(string), &found) : !json_is_array(list)) {
        return refuse_value(c, name, "a list of positions, such as [[0, 0], [0, 1]]");
    }
    for (size_t i = 0; !found.failed && i < json_array_size(list); i++) {
        double pair[2] = {0};
        if (!pair_in_json(json_array_get(list, i), pair) || !add_position(&found, pair)) {
            return refuse(c, INVALID_REQUEST, name,
                          "Entry %zu of %s must be a position in whole numbers, such as [0, 1].", i,
                          name);
        }
    }
    *cells = (const pz_pos *)(void *)found.bytes;
    *count = found.size / sizeof **cells;
    return !found.failed;
}

void apply_threads_field(call *c) {
    enum { DEFAULT_DELAY_MS = 100 };
    const api_service *service = c->request->service;
    int64_t threads = service->default_threads;
    get_int(c, "threads", 1, INT32_MAX, &threads);
    if (threads > 0) {
        call_allow_threads(c, (int)threads, 0);
    } else {
        call_allow_threads(c, service->cpus, DEFAULT_DELAY_MS);
    }
}
