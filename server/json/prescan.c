/* Steps through a JSON text by its punctuation, skipping strings and matrices whole. On a text that
 * is not JSON the counts mean nothing, but jansson then refuses that text. */
#include "json/prescan.h"

#include <stdlib.h>

#include "text/lines.h"

enum { STEPS_BETWEEN_POLLS = 256, LONG_STRING = 64 };

typedef struct {
    pz_budget *budget;
    const char *end;
    const char *matrix_field;
    json_prescan *found;
    buffer matrices, ids, strings, metas; /* lists of json_span */
    int strings_passed;
    const char *meta_start; /* while an item's "meta" is open; else NULL */
    size_t depth;           /* how many arrays and objects are open */
    size_t items_depth;     /* the depth inside the array of items while that is open; else 0 */
    pz_text last_string;    /* without its quotes, still escaped */
} scanner;

/* `at` is just inside a string. Returns its closing quote; or the end of the text, if there is no
 * such quote or the budget stops the search. */
static const char *string_end(const scanner *s, const char *at) {
    while (pz_budget_spend(s->budget, 2)) {
        const char *quote = memchr(at, '"', (size_t)(s->end - at));
        if (!quote) {
            break;
        }
        const char *backslashes = quote;
        while (backslashes > at && backslashes[-1] == '\\') {
            backslashes--;
        }
        if ((quote - backslashes) % 2 == 0) {
            return quote;
        }
        at = quote + 1;
    }
    return s->end;
}

/* Whether the last string is `name`. A name has only letters, digits and underscores, so the only
 * escape that can stand for one of its characters is \u00XX. */
static bool key_is(const scanner *s, const char *name) {
    enum { ESCAPE_SIZE = sizeof "\\u0000" - 1 };
    const char *at = s->last_string.bytes;
    size_t left = s->last_string.size;
    for (; *name; name++) {
        size_t size = 1;
        if (left >= ESCAPE_SIZE && memcmp(at, "\\u00", 4) == 0) {
            size = ESCAPE_SIZE;
            if (strtol((char[]){at[4], at[5], '\0'}, NULL, 16) != *name) {
                return false;
            }
        } else if (left == 0 || *at != *name) {
            return false;
        }
        at += size;
        left -= size;
    }
    return left == 0;
}

/* Each scan function below deals with the text at its argument, and returns where to go on. */

static const char *note_fault(scanner *s, const char *value_start, const char *at,
                              const char *message) {
    s->found->fault.at = at;
    s->found->fault.message = message;
    s->found->fault.value_start = value_start;
    return s->end;
}

static void note_depth(scanner *s, size_t depth) {
    if (depth > s->found->depth) {
        s->found->depth = depth;
    }
}

static int current_item(const scanner *s) {
    return s->items_depth ? (int)s->found->items - 1 : TOP_LEVEL;
}

/* Records and skips the value if it is a plain matrix. */
static const char *scan_possible_matrix(scanner *s, const char *value) {
    matrix_check matrix = check_matrix(s->budget, value, s->end);
    if (matrix.kind == BROKEN_MATRIX) {
        return note_fault(s, value, matrix.end, matrix.message);
    }
    if (matrix.kind == OTHER_VALUE) {
        return value;
    }
    json_span span = {
        {value, (size_t)(matrix.end - value)}, current_item(s), matrix.rows, matrix.cols};
    put_bytes(&s->matrices, (const char *)&span, sizeof span);
    note_depth(s, s->depth + 2);
    return matrix.end;
}

/* Records and skips the value if it is a number. */
static const char *scan_id(scanner *s, const char *value) {
    const char *after = skip_json_number(value, s->end);
    if (after > value) {
        json_span span = {.text = {value, (size_t)(after - value)}, .item = current_item(s)};
        put_bytes(&s->ids, (const char *)&span, sizeof span);
    }
    return after;
}

/* `at` is just after a member's colon. */
static const char *scan_member_value(scanner *s, const char *at) {
    const char *value = skip_json_space(at, s->end);
    bool is_in_body = s->depth == 1;
    bool is_in_item = s->items_depth && s->depth == s->items_depth + 1;
    if (is_in_body && key_is(s, "items") && value < s->end && *value == '[') {
        s->items_depth = 2;
    } else if (is_in_item && key_is(s, "id")) {
        return scan_id(s, value);
    } else if (is_in_item && key_is(s, "meta")) {
        s->meta_start = value;
    } else if ((is_in_body || is_in_item) && s->matrix_field && key_is(s, s->matrix_field)) {
        return scan_possible_matrix(s, value);
    }
    return value;
}

/* Counts the element or member that follows an opening bracket or a comma, if one does. */
static const char *scan_element_start(scanner *s, const char *at) {
    at = skip_json_space(at, s->end);
    if (at == s->end || *at == ']' || *at == '}') {
        return at;
    }
    s->found->values++;
    if (!s->items_depth || s->depth != s->items_depth) {
        return at;
    }
    s->found->items++;
    bool body_is_array = s->items_depth == 1;
    return body_is_array && s->matrix_field ? scan_possible_matrix(s, at) : at;
}

static inline bool is_plain_character(char c) {
    return ((signed char)c >= ' ') & (c != '\\');
}

static bool is_plain_string(const scanner *s, pz_text rest) {
    enum { WINDOW = 16384 };
    while (rest.size > 0) {
        size_t size = span_at_start(first_bytes(rest, WINDOW), is_plain_character);
        rest = text_after(rest, size);
        if (!pz_budget_spend(s->budget, 4 + size / 16) ||
            (size == 0 && !skip_prefix(&rest, "\\n"))) {
            return false;
        }
    }
    return true;
}

static const char *scan_string(scanner *s, const char *at) {
    const char *quote = string_end(s, at);
    s->last_string = (pz_text){at, (size_t)(quote - at)};
    if (quote == s->end) {
        return quote;
    }
    const char *next = skip_json_space(quote + 1, s->end);
    bool is_value = next < s->end && *next != ':';
    if (s->last_string.size >= LONG_STRING && is_value && is_plain_string(s, s->last_string)) {
        json_span span = {.text = text_between(at - 1, quote + 1), .item = s->strings_passed};
        put_bytes(&s->strings, (const char *)&span, sizeof span);
    }
    s->strings_passed++;
    return next;
}

/* `at` is a comma or a closing bracket, which ends a "meta" if it belongs to the item itself. */
static void end_meta(scanner *s, const char *at) {
    if (s->meta_start && s->depth == s->items_depth + 1) {
        while (at > s->meta_start && is_json_space(at[-1])) {
            at--;
        }
        json_span span = {{s->meta_start, (size_t)(at - s->meta_start)}, .item = current_item(s)};
        put_bytes(&s->metas, (const char *)&span, sizeof span);
        s->meta_start = NULL;
    }
}

static const char *scan_character(scanner *s, const char *at) {
    switch (*at) {
    case '"':
        return scan_string(s, at + 1);
    case ':':
        return scan_member_value(s, at + 1);
    case '{':
    case '[':
        s->found->objects += *at == '{';
        note_depth(s, ++s->depth);
        return scan_element_start(s, at + 1);
    case ',':
        end_meta(s, at);
        return scan_element_start(s, at + 1);
    case '}':
    case ']':
        end_meta(s, at);
        if (s->depth == s->items_depth) {
            s->items_depth = 0;
        }
        s->depth -= s->depth > 0;
        return at + 1;
    case '\0':
        /* jansson would overlook one that follows a number. */
        return note_fault(s, at, at, "a NUL character");
    default:
        return at + 1;
    }
}

/* A body that is an array is either one matrix or a list of items. */
static const char *scan_body_start(scanner *s, const char *at) {
    at = skip_json_space(at, s->end);
    if (at == s->end || *at != '[') {
        return at;
    }
    const char *next = s->matrix_field ? scan_possible_matrix(s, at) : at;
    if (next == at) {
        s->items_depth = 1;
    }
    return next;
}

static bool is_within_limits(const json_prescan *found) {
    return found->depth <= MAX_JSON_DEPTH && found->objects <= MAX_JSON_OBJECTS &&
           found->values <= MAX_JSON_VALUES && found->items <= MAX_BATCH_ITEMS;
}

bool prescan_json(pz_budget *budget, pz_text text, const char *matrix_field, json_prescan *found) {
    *found = (json_prescan){0};
    scanner s = {.budget = budget,
                 .end = text.bytes + text.size,
                 .matrix_field = matrix_field,
                 .found = found,
                 .matrices = {.budget = budget},
                 .ids = {.budget = budget},
                 .strings = {.budget = budget},
                 .metas = {.budget = budget}};
    const char *at = scan_body_start(&s, text.bytes);
    for (size_t steps = 1; at < s.end && is_within_limits(found); steps++) {
        at = scan_character(&s, at);
        if (steps % STEPS_BETWEEN_POLLS == 0 && !pz_budget_spend(budget, STEPS_BETWEEN_POLLS)) {
            return false;
        }
    }
    found->matrices = (const json_span *)(void *)s.matrices.bytes;
    found->matrix_count = s.matrices.size / sizeof(json_span);
    found->ids = (const json_span *)(void *)s.ids.bytes;
    found->id_count = s.ids.size / sizeof(json_span);
    found->strings = (const json_span *)(void *)s.strings.bytes;
    found->string_count = s.strings.size / sizeof(json_span);
    found->metas = (const json_span *)(void *)s.metas.bytes;
    found->meta_count = s.metas.size / sizeof(json_span);
    return !s.matrices.failed && !s.metas.failed && !s.ids.failed && !s.strings.failed &&
           pz_budget_stopped_by(budget) == PZ_NOT_STOPPED;
}

static int compare_items(const void *item, const void *span) {
    return *(const int *)item - ((const json_span *)span)->item;
}

/* The spans are sorted by item, except that the one of TOP_LEVEL may be the last. */
static const json_span *find_span(const json_span *spans, size_t count, int item) {
    if (count == 0) {
        return NULL;
    }
    const json_span *last = &spans[count - 1];
    return last->item == item ? last
                              : bsearch(&item, spans, count - 1, sizeof *spans, compare_items);
}

const json_span *matrix_of(const json_prescan *found, int item) {
    return find_span(found->matrices, found->matrix_count, item);
}

pz_text numeric_id_of(const json_prescan *found, int item) {
    const json_span *id = find_span(found->ids, found->id_count, item);
    return id ? id->text : (pz_text){"", 0};
}

pz_text meta_of(const json_prescan *found, int item) {
    const json_span *meta = find_span(found->metas, found->meta_count, item);
    return meta ? meta->text : (pz_text){"", 0};
}

double peek_number(pz_text text, const char *field) {
    const char *end = text.bytes + text.size;
    const char *body = skip_json_space(text.bytes, end);
    if (body == end || *body != '{') {
        return 0;
    }
    char key[64] = "\"";
    size_t key_size = strnlen(field, sizeof key - 2) + 2;
    memcpy(key + 1, field, key_size - 2);
    key[key_size - 1] = '"';
    const char *found = memmem(body, (size_t)(end - body), key, key_size);
    const char *colon = found ? skip_json_space(found + key_size, end) : end;
    double number = 0;
    if (colon < end && *colon == ':') {
        const char *value = skip_json_space(colon + 1, end);
        pz_text_number((pz_text){value, (size_t)(end - value)}, '.', &number);
    }
    return number;
}
