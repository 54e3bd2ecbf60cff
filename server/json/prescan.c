#include "json/prescan.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text_position.h"
#include "puzzled/text.h"

enum { ITEM_DEPTH = 3 };

typedef struct {
    pz_budget *budget;
    const char *end;
    json_prescan *found;
    buffer matrices;
    size_t depth;
    pz_text last_string;
    bool in_items;
} scanner;

const char *skip_long_json_space(const char *at, const char *end) {
    for (uint8_t others = 0; end - at >= LONG_SPACE; at += LONG_SPACE) {
        for (size_t i = 0; i < LONG_SPACE; i++) {
            /* As a sum, since is_json_space compiles to a bit test that can't be vectorised. */
            others |=
                (uint8_t)((at[i] == ' ') + (at[i] == '\n') + (at[i] == '\r') + (at[i] == '\t') - 1);
        }
        if (others) {
            break;
        }
    }
    return at;
}

static const char *find(const char *from, const char *end, char c) {
    return memchr(from, c, (size_t)(end - from));
}

/* `at` is just inside the string. Returns its closing quote; or the end, also if it is stopped. */
static const char *string_end(const scanner *s, const char *at) {
    for (const char *quote = NULL; (quote = find(at, s->end, '"')) && pz_budget_spend(s->budget, 2);
         at = quote + 1) {
        const char *escapes = quote;
        while (escapes > at && escapes[-1] == '\\') {
            escapes--;
        }
        if ((quote - escapes) % 2 == 0) {
            return quote;
        }
    }
    return s->end;
}

static size_t count_cells(const char *row, const char *row_end) {
    return (skip_json_space(row + 1, row_end) < row_end) + count_byte(row, row_end, ',');
}

/* Hops from bracket to bracket, and reads no number. False if there is no plain matrix at `at`. */
static bool measure_matrix(const scanner *s, const char *at, matrix_span *m) {
    const char *start = at;
    do {
        const char *row = skip_json_space(at + 1, s->end);
        const char *close = row < s->end && *row == '[' ? find(row, s->end, ']') : NULL;
        if (!close || find(row + 1, close, '[') || find(row, close, '"') || find(row, close, '{') ||
            !pz_budget_spend(s->budget, 8)) {
            return false;
        }
        m->cols = m->rows++ == 0 ? count_cells(row, close) : m->cols;
        at = skip_json_space(close + 1, s->end);
    } while (at < s->end && *at == ',');
    m->text = (pz_text){start, (size_t)(at + 1 - start)};
    return at < s->end && *at == ']';
}

static bool key_is(const scanner *s, const char *name) {
    return s->last_string.size == strlen(name) &&
           memcmp(s->last_string.bytes, name, strlen(name)) == 0;
}

/* Returns the last character that it has dealt with. */
static const char *note_field(scanner *s, const char *colon) {
    const char *value = skip_json_space(colon + 1, s->end);
    pz_text rest = {value, (size_t)(s->end - value)};
    if (s->depth == 1) {
        s->in_items = key_is(s, "items") && rest.size > 0 && *value == '[';
    }
    matrix_span m = {.item = s->depth == 1 ? TOP_LEVEL : (int)s->found->items - 1};
    if ((s->depth == 1 || (s->depth == ITEM_DEPTH && s->in_items)) && key_is(s, "grid") &&
        rest.size > 0 && *value == '[' && measure_matrix(s, value, &m)) {
        put_bytes(&s->matrices, (const char *)&m, sizeof m);
        return m.text.bytes + m.text.size - 1;
    }
    return value - 1;
}

static void note_value(scanner *s) {
    s->found->values++;
    s->found->items += s->in_items && s->depth == ITEM_DEPTH - 1;
}

static const char *note_character(scanner *s, const char *at) {
    switch (*at) {
    case '"':
        s->last_string = (pz_text){at + 1, (size_t)(string_end(s, at + 1) - at - 1)};
        return at + s->last_string.size + (at + 1 + s->last_string.size < s->end);
    case ':':
        return note_field(s, at);
    case '{':
    case '[':
        s->found->objects += *at == '{';
        s->found->depth = ++s->depth > s->found->depth ? s->depth : s->found->depth;
        note_value(s);
        return at;
    case '}':
    case ']':
        s->depth -= s->depth > 0;
        return at;
    case ',':
        note_value(s);
        return at;
    default:
        return at;
    }
}

static bool is_within_limits(const json_prescan *found) {
    return found->depth <= MAX_JSON_DEPTH && found->objects <= MAX_JSON_OBJECTS &&
           found->values <= MAX_JSON_VALUES && found->items <= MAX_BATCH_ITEMS;
}

bool prescan_json(pz_budget *budget, pz_text text, json_prescan *found) {
    *found = (json_prescan){0};
    scanner s = {.budget = budget,
                 .end = text.bytes + text.size,
                 .found = found,
                 .matrices = {.budget = budget}};
    size_t seen = 0;
    for (const char *at = text.bytes; at < s.end && is_within_limits(found); at++) {
        at = note_character(&s, at);
        if (++seen % 256 == 0 && !pz_budget_spend(budget, 256)) {
            return false;
        }
    }
    found->matrices = (matrix_span *)(void *)s.matrices.bytes;
    found->matrix_count = s.matrices.size / sizeof(matrix_span);
    return !s.matrices.failed && pz_budget_stopped_by(budget) == PZ_NOT_STOPPED;
}

double peek_number(pz_text text, const char *field) {
    const char *end = text.bytes + text.size;
    const char *at = skip_json_space(text.bytes, end);
    char key[64];
    size_t size = (size_t)snprintf(key, sizeof key, "\"%s\"", field);
    at = at < end && *at == '{' ? memmem(at, (size_t)(end - at), key, size) : NULL;
    at = at ? skip_json_space(at + size, end) : end;
    double number = 0;
    if (at < end && *at == ':') {
        at = skip_json_space(at + 1, end);
        pz_text_number((pz_text){at, (size_t)(end - at)}, '.', &number);
    }
    return number;
}

static int compare_items(const void *item, const void *span) {
    return *(const int *)item - ((const matrix_span *)span)->item;
}

/* The items' matrices are in order, with the top-level one before them or after. */
const matrix_span *matrix_of(const json_prescan *found, int item) {
    if (found->matrix_count == 0) {
        return NULL;
    }
    const matrix_span *last = &found->matrices[found->matrix_count - 1];
    if (last->item == item) {
        return last;
    }
    return bsearch(&item, found->matrices, found->matrix_count - 1, sizeof *last, compare_items);
}
