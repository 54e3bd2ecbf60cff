/* The json_prescan and the matrix scanner, held against jansson. */
#include "fuzz/exchange.h"
#include "fuzz/fuzz.h"
#include "puzzles/grid/json_matrix.h"

typedef struct {
    size_t depth, objects;
} shape;

static shape
shape_of(const json_t *value) { /* NOLINT(misc-no-recursion): the json_prescan limits it */
    shape whole = {0, json_is_object(value)};
    void *member = json_object_iter((json_t *)value);
    for (size_t i = 0; i < json_array_size(value) + json_object_size(value); i++) {
        shape part = shape_of(member ? json_object_iter_value(member) : json_array_get(value, i));
        member = member ? json_object_iter_next((json_t *)value, member) : NULL;
        whole.depth = part.depth > whole.depth ? part.depth : whole.depth;
        whole.objects += part.objects;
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

static void compare_matrix(pz_budget *budget, const matrix_span *span, const json_t *rows) {
    pz_report scanned = {0};
    pz_report converted = {0};
    syntax_error error;
    const pz_grid *quick = scan_matrix(budget, span, &scanned, &error);
    const pz_grid *slow = convert_matrix(budget, rows, &converted);
    EXPECT(!error.at && same_faults(&scanned.errors, &converted.errors));
    expect_fair_report(quick != NULL, &scanned);
    EXPECT(!quick || same_grid(quick, slow));
}

/* Every matrix that was found is the one that its item has, and can be found again. */
static void compare_matrices(pz_budget *budget, const json_prescan *found, const json_t *root) {
    for (size_t i = 0; i < found->matrix_count; i++) {
        const matrix_span *span = &found->matrices[i];
        const json_t *owner =
            span->item == TOP_LEVEL
                ? root
                : json_array_get(json_object_get(root, "items"), (size_t)span->item);
        EXPECT(matrix_of(found, span->item) == span);
        compare_matrix(budget, span, json_object_get(owner, "grid"));
    }
}

static void compare_facts(const json_prescan *found, const json_t *root) {
    shape whole = shape_of(root);
    EXPECT(found->objects == whole.objects);
    EXPECT(found->depth == whole.depth || (found->matrix_count && found->depth < whole.depth));
    size_t items = json_array_size(json_object_get(root, "items"));
    EXPECT(found->items == 0 || found->items == (items ? items : 1));
}

/* It may be misled by another mention of the name, and does not see through escapes. */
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

/* jansson refuses integers past 64 bits, where the scanner sees a cost that is out of range. Either
 * way there is no grid. */
static bool scanner_refuses(pz_budget *budget, const json_prescan *found) {
    for (size_t i = 0; i < found->matrix_count; i++) {
        pz_text text = found->matrices[i].text;
        syntax_error error;
        if (!scan_matrix(budget, &found->matrices[i], &(pz_report){0}, &error)) {
            EXPECT(!error.at || (error.at > text.bytes && error.at < text.bytes + text.size));
            return true;
        }
    }
    return false;
}

void check_json(pz_budget *budget, pz_text input) {
    json_prescan found;
    EXPECT(prescan_json(budget, input, &found));
    /* jansson passes over a NUL after a number, so it is no judge of a text that has one. */
    if (found.depth > MAX_JSON_DEPTH || memchr(input.bytes, '\0', input.size)) {
        return;
    }
    syntax_error error;
    const json_t *quick = parse_document(budget, input, &found, &error);
    const json_t *slow = parse_plainly(budget, input);
    EXPECT(quick || (error.at >= input.bytes && error.at <= input.bytes + input.size));
    if (slow) {
        EXPECT(quick && (found.matrix_count > 0 || json_equal(quick, slow)));
        compare_facts(&found, slow);
        compare_peek(input, slow);
        compare_matrices(budget, &found, slow);
    } else {
        EXPECT(!quick || scanner_refuses(budget, &found));
    }
}
