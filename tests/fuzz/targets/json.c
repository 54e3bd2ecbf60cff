/* Holds the prescan and the matrix reader against jansson reading the whole text by itself: they
 * must accept the same documents, and agree on every count, matrix and id. */
#include "fuzz/exchange.h"
#include "fuzz/fuzz.h"
#include "puzzles/grid/json_matrix.h"

#define MATRIX_FIELD "grid"

typedef struct {
    size_t depth, objects, values;
} shape;

/* NOLINTNEXTLINE(misc-no-recursion): the prescan limits the depth */
static shape shape_of(const json_t *value) {
    size_t children = json_array_size(value) + json_object_size(value);
    shape whole = {0, json_is_object(value), children};
    void *member = json_object_iter((json_t *)value);
    for (size_t i = 0; i < children; i++) {
        shape part = shape_of(member ? json_object_iter_value(member) : json_array_get(value, i));
        member = member ? json_object_iter_next((json_t *)value, member) : NULL;
        whole.depth = part.depth > whole.depth ? part.depth : whole.depth;
        whole.objects += part.objects;
        whole.values += part.values;
    }
    whole.depth += json_is_array(value) || json_is_object(value);
    return whole;
}

static bool same_faults(const pz_faults *a, const pz_faults *b) {
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        if (strcmp(a->items[i].detail, b->items[i].detail) != 0) {
            return false;
        }
    }
    return a->count == b->count;
}

static bool is_plain_matrix(const json_t *rows) {
    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        if (!json_is_array(row) || shape_of(row).depth > 1) {
            return false;
        }
        for (size_t c = 0; c < json_array_size(row); c++) {
            if (json_is_string(json_array_get(row, c))) {
                return false;
            }
        }
    }
    return json_array_size(rows) > 0;
}

/* The prescan found `rows` if and only if it is a plain matrix, and both read as the same grid. */
static bool compare_matrix(pz_budget *budget, const json_span *span, const json_t *rows) {
    EXPECT((span != NULL) == is_plain_matrix(rows));
    if (!span) {
        return false;
    }
    pz_report scanned = {0};
    pz_report converted = {0};
    const pz_grid *quick = scan_matrix(budget, span, NULL, &scanned);
    const pz_grid *slow = convert_matrix(budget, rows, NULL, &converted);
    EXPECT(same_faults(&scanned.errors, &converted.errors));
    expect_fair_report(quick != NULL, &scanned);
    EXPECT(!quick || same_grid(quick, slow));
    return true;
}

static void compare_id(pz_budget *budget, pz_text recorded, const json_t *id) {
    EXPECT((recorded.size > 0) == json_is_number(id));
    EXPECT(recorded.size == 0 || json_equal(parse_plainly(budget, recorded), id));
}

static void compare_items(pz_budget *budget, const json_prescan *found, const json_t *root) {
    bool is_array = json_is_array(root);
    size_t matrices = compare_matrix(budget, matrix_of(found, TOP_LEVEL),
                                     is_array ? root : json_object_get(root, MATRIX_FIELD));
    const json_t *items = json_object_get(root, "items");
    if (is_array && matrices == 0) {
        items = root;
    }
    EXPECT(found->items == json_array_size(items));
    for (size_t i = 0; i < found->items; i++) {
        const json_t *item = json_array_get(items, i);
        const json_t *rows =
            is_array && json_is_array(item) ? item : json_object_get(item, MATRIX_FIELD);
        matrices += compare_matrix(budget, matrix_of(found, (int)i), rows);
        compare_id(budget, numeric_id_of(found, (int)i), json_object_get(item, "id"));
    }
    EXPECT(matrices == found->matrix_count);
}

/* `quick` lacks what is inside the matrices, and so does the prescan's count of values. */
static void compare_counts(const json_prescan *found, const json_t *quick, const json_t *slow) {
    shape whole = shape_of(slow);
    EXPECT(found->objects == whole.objects && found->depth == whole.depth);
    EXPECT(found->values == shape_of(quick).values);
}

/* peek_number is only a guess where the name occurs twice, or the text has escapes. */
static void compare_peek(pz_text input, const json_t *root) {
    static const char name[] = "time_limit_ms";
    const char *first = memmem(input.bytes, input.size, name, strlen(name));
    bool is_plain =
        first && !memchr(input.bytes, '\\', input.size) &&
        !memmem(first + 1, input.size - (size_t)(first + 1 - input.bytes), name, strlen(name));
    const json_t *given = json_object_get(root, name);
    double peeked = peek_number(input, name);
    EXPECT(!is_plain || !given || peeked == json_number_value(given));
}

void check_json(pz_budget *budget, pz_text input) {
    json_prescan found;
    EXPECT(prescan_json(budget, input, MATRIX_FIELD, &found));
    if (found.depth > MAX_JSON_DEPTH) {
        return;
    }
    syntax_error error;
    syntax_error slow_error;
    const json_t *quick = parse_document(budget, input, &found, &error);
    const json_t *slow = parse_document(budget, input, &(json_prescan){0}, &slow_error);
    EXPECT(quick || (error.at >= input.bytes && error.at <= input.bytes + input.size));
    if (memchr(input.bytes, '\0', input.size)) {
        /* It is never JSON, although jansson overlooks a NUL that follows a number. */
        EXPECT(!quick);
    } else if (slow) {
        EXPECT(quick && (found.matrix_count + found.id_count > 0 || json_equal(quick, slow)));
        compare_counts(&found, quick, slow);
        compare_peek(input, slow);
        compare_items(budget, &found, slow);
    } else {
        /* JSON allows numbers too large for jansson, and a matrix or an id may hold one. */
        EXPECT(!quick || strstr(slow_error.message, "too big") ||
               strstr(slow_error.message, "overflow"));
    }
}
