/* Collects the layers, tile sets and properties of a Tiled map in JSON. jansson reads numbers too
 * slowly for a large layer, so it gets a copy of the text in which each array of tiles is replaced
 * by its index in a list. */
#include "base/text_position.h"
#include "puzzles/grid/files/tiled_map.h"
#include "text/lines.h"

/* Of the groups round a layer, only so many bytes are kept. */
enum { MAX_GROUPS_SIZE = 400 };

typedef struct {
    call *call;
    tiled_map *map;
    buffer arrays; /* of pz_text: what was between the brackets of each */
} json_reader;

static const char *string_in(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

static uint32_t number_in(const json_t *object, const char *key) {
    json_int_t number = json_integer_value(json_object_get(object, key));
    return number > 0 && number < UINT32_MAX ? (uint32_t)number : 0;
}

/* A value as TMX would write it. NULL if there is no memory. */
static const char *as_text(call *c, const json_t *value) {
    if (json_is_number(value)) {
        buffer text = {.budget = c->budget};
        put_format(&text, "%.17g", json_number_value(value));
        return buffer_string(&text);
    }
    if (json_is_boolean(value)) {
        return json_is_true(value) ? "true" : "false";
    }
    return json_is_string(value) ? json_string_value(value) : "";
}

static bool take_tile(const json_reader *r, uint32_t first_id, const json_t *tile) {
    const json_t *properties = json_object_get(tile, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *each = json_array_get(properties, i);
        if (strcmp(string_in(each, "name"), r->map->property_name) == 0) {
            tiled_property property = {first_id + number_in(tile, "id"),
                                       as_text(r->call, json_object_get(each, "value"))};
            put_bytes(&r->map->properties, (const char *)&property, sizeof property);
            return property.value != NULL;
        }
    }
    return pz_budget_spend(r->call->budget, 16);
}

static bool take_sets(const json_reader *r, const json_t *sets) {
    bool is_taken = true;
    for (size_t i = 0; is_taken && i < json_array_size(sets); i++) {
        const json_t *each = json_array_get(sets, i);
        const json_t *tiles = r->map->property_name ? json_object_get(each, "tiles") : NULL;
        tiled_set set = {number_in(each, "firstgid"), string_in(each, "source")};
        put_bytes(&r->map->sets, (const char *)&set, sizeof set);
        for (size_t j = 0; is_taken && j < json_array_size(tiles); j++) {
            is_taken = take_tile(r, set.first_id, json_array_get(tiles, j));
        }
    }
    return is_taken;
}

/* What is no id becomes a character that the reader of the data refuses. */
static bool take_data(const json_reader *r, const json_t *data, pz_text *text) {
    size_t index = json_is_integer(data) ? (size_t)json_integer_value(data) : SIZE_MAX;
    if (index < r->arrays.size / sizeof(pz_text)) {
        *text = ((const pz_text *)(const void *)r->arrays.bytes)[index];
        return true;
    }
    if (json_is_string(data)) {
        *text = (pz_text){json_string_value(data), json_string_length(data)};
        return true;
    }
    buffer ids = {.budget = r->call->budget};
    for (size_t i = 0; i < json_array_size(data) && !ids.failed; i++) {
        const json_t *id = json_array_get(data, i);
        put(&ids, i > 0 ? "," : "");
        put_int(&ids, json_is_integer(id) ? json_integer_value(id) : -1);
        ids.failed |= !pz_budget_spend(ids.budget, 8);
    }
    *text = buffer_text(&ids);
    return !ids.failed;
}

static bool take_layer(const json_reader *r, const json_t *json, const char *groups) {
    tiled_layer layer = {.name = string_in(json, "name"),
                         .groups = groups,
                         .width = number_in(json, "width"),
                         .height = number_in(json, "height"),
                         .encoding = string_in(json, "encoding"),
                         .compression = string_in(json, "compression")};
    r->map->is_infinite |= json_object_get(json, "chunks") != NULL;
    bool is_taken = take_data(r, json_object_get(json, "data"), &layer.data);
    put_bytes(&r->map->layers, (const char *)&layer, sizeof layer);
    return is_taken;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_JSON_DEPTH */
static bool take_layers(const json_reader *r, const json_t *parent, const char *groups) {
    const json_t *layers = json_object_get(parent, "layers");
    bool is_taken = true;
    for (size_t i = 0; is_taken && i < json_array_size(layers); i++) {
        const json_t *each = json_array_get(layers, i);
        if (json_object_get(each, "layers")) {
            buffer inner = {.budget = r->call->budget};
            put_format(&inner, "%.*s%.*s/", MAX_GROUPS_SIZE, groups, MAX_GROUPS_SIZE,
                       string_in(each, "name"));
            is_taken = buffer_string(&inner) && take_layers(r, each, inner.bytes);
        } else if (json_object_get(each, "data") || json_object_get(each, "chunks")) {
            is_taken = take_layer(r, each, groups);
        }
        is_taken = is_taken && pz_budget_spend(r->call->budget, 64);
    }
    return is_taken;
}

static bool take_map(const json_reader *r, const json_t *root) {
    tiled_map *map = r->map;
    map->orientation = string_in(root, "orientation");
    map->stagger_axis = string_in(root, "staggeraxis");
    map->stagger_index = string_in(root, "staggerindex");
    map->width = number_in(root, "width");
    map->height = number_in(root, "height");
    map->is_infinite = json_is_true(json_object_get(root, "infinite"));
    return take_sets(r, json_object_get(root, "tilesets")) && take_layers(r, root, "");
}

bool take_tiled_json(call *c, const json_t *root, tiled_map *map) {
    return take_map(&(json_reader){.call = c, .map = map}, root);
}

static bool is_in_ids(char c) {
    return is_digit(c) + (c == ',') + (c == ' ') + (c == '\n') + (c == '\r') + (c == '\t');
}

/* If `rest` goes on with a colon and an array of whole numbers, returns what is in its brackets. */
static pz_text array_after_key(pz_text rest) {
    for (const char *mark = ":["; *mark; mark++) {
        rest = text_between(skip_json_space(rest.bytes, text_end(rest)), text_end(rest));
        if (rest.size == 0 || rest.bytes[0] != *mark) {
            return (pz_text){0};
        }
        rest = text_after(rest, 1);
    }
    size_t size = span_at_start(rest, is_in_ids);
    return size < rest.size && rest.bytes[size] == ']' ? first_bytes(rest, size) : (pz_text){0};
}

/* The copy keeps the line breaks, so that an error has the right line. Inside a string, the key's
 * last quote would have a backslash before it. */
static bool copy_without_arrays(json_reader *r, pz_text rest, buffer *copy) {
    static const char KEY[] = "\"data\"";
    for (const char *key; (key = memmem(rest.bytes, rest.size, KEY, strlen(KEY)));) {
        size_t size = (size_t)(key - rest.bytes) + strlen(KEY);
        put_bytes(copy, rest.bytes, size);
        rest = text_after(rest, size);
        pz_text ids = array_after_key(rest);
        if (ids.bytes) {
            put_format(copy, ":%zu ", r->arrays.size / sizeof ids);
            put_bytes(&r->arrays, (const char *)&ids, sizeof ids);
            for (const char *at = rest.bytes; (at = memchr(at, '\n', (size_t)(text_end(ids) - at)));
                 at++) {
                put_char(copy, '\n');
            }
            rest = text_between(text_end(ids) + 1, text_end(rest));
        }
        if (!pz_budget_spend(copy->budget, 32 + (size + ids.size) / 8)) {
            return false;
        }
    }
    put_bytes(copy, rest.bytes, rest.size);
    return !copy->failed && !r->arrays.failed;
}

bool parse_tiled_json(call *c, pz_text text, tiled_map *map) {
    json_reader r = {.call = c, .map = map, .arrays = {.budget = c->budget}};
    buffer copy = {.budget = c->budget};
    json_prescan found = {0};
    if (!copy_without_arrays(&r, text, &copy) ||
        !prescan_json(c->budget, buffer_text(&copy), NULL, &found)) {
        return false;
    }
    if (found.depth > MAX_JSON_DEPTH || found.objects > MAX_JSON_OBJECTS ||
        found.values > MAX_JSON_VALUES || found.items > MAX_BATCH_ITEMS) {
        return refuse(c, LIMIT_EXCEEDED, "grid",
                      "Outside its tiles, a Tiled map may have %d levels of nesting, %d objects "
                      "and %d values. This one has more.",
                      MAX_JSON_DEPTH, MAX_JSON_OBJECTS, MAX_JSON_VALUES);
    }
    syntax_error error;
    const json_t *root = parse_document(c->budget, buffer_text(&copy), &found, &error);
    if (!root && error.at) {
        refuse(c, INVALID_PUZZLE, "grid", "The JSON of the Tiled map is broken at line %d: %s.",
               text_position_of(buffer_text(&copy), error.at).row + 1, error.message);
    }
    return root && take_map(&r, root);
}
