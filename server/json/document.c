#include "json/document.h"

#include <setjmp.h>
#include <stdio.h>

#include "api/request.h"
#include "json/writer.h"

#define PLACEHOLDER "[]"

/* Small values are cut from chunks and never freed one by one. A word before each says which. */
enum { SMALL_VALUE = 512, FIRST_CHUNK = 4096, LARGEST_CHUNK = 8 << 20 };
typedef uint64_t is_own_block;

typedef struct {
    pz_budget *budget;
    char *chunk;
    size_t chunk_left, chunk_size;
    bool refused;
    jmp_buf way_out;

    const char *at, *end;
    const matrix_span *matrix, *matrices_end;
    size_t placeholder_sent;
} parse;

/* jansson's hooks are the same for the whole process. */
static _Thread_local parse *current;

static void *cut(parse *p, size_t size) {
    if (size > p->chunk_left) {
        p->chunk = pz_budget_resize(p->budget, NULL, p->chunk_size);
        p->chunk_left = p->chunk_size;
        p->chunk_size *= p->chunk_size < LARGEST_CHUNK ? 2 : 1;
    }
    p->chunk_left -= size;
    return p->chunk ? p->chunk + p->chunk_left : NULL;
}

/* jansson corrupts the heap if an allocation succeeds after one has failed. */
static void *allocate(size_t size) {
    parse *p = current;
    if (!p || p->refused) {
        return NULL;
    }
    size = (size + 2 * sizeof(is_own_block) - 1) / sizeof(is_own_block) * sizeof(is_own_block);
    is_own_block *block =
        size > SMALL_VALUE ? pz_budget_resize(p->budget, NULL, size) : cut(p, size);
    p->refused = !block;
    if (!block) {
        return NULL;
    }
    *block = size > SMALL_VALUE;
    return block + 1;
}

static void release(void *value) {
    if (value && ((is_own_block *)value)[-1]) {
        pz_budget_release(current->budget, (is_own_block *)value - 1);
    }
}

void api_init(void) {
    json_set_alloc_funcs(allocate, release);
    json_object_seed(0);
}

/* Gives jansson the next piece of the text, with a placeholder for each matrix. */
static size_t feed(void *to, size_t room, void *context) {
    parse *p = context;
    const char *stop = p->matrix < p->matrices_end ? p->matrix->text.bytes : p->end;
    if (p->at == stop && stop < p->end) {
        *(char *)to = PLACEHOLDER[p->placeholder_sent++];
        if (p->placeholder_sent == strlen(PLACEHOLDER)) {
            p->at += p->matrix++->text.size;
            p->placeholder_sent = 0;
        }
        return 1;
    }
    size_t size = (size_t)(stop - p->at) < room ? (size_t)(stop - p->at) : room;
    if (p->refused || !pz_budget_spend(p->budget, 16 * size)) {
        longjmp(p->way_out, 1);
    }
    memcpy(to, p->at, size);
    p->at += size;
    return size;
}

/* jansson would take a tenth of a second to undo a large document that it has half read. All that
 * it holds is the budget's, so a parse that must stop jumps out of it. */
static json_t *load(parse *p, json_error_t *fault) {
    if (setjmp(p->way_out)) {
        p->refused = true;
        return NULL;
    }
    return json_load_callback(feed, p, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, fault);
}

/* `position` counts the bytes that jansson had read, the bad one included. */
static const char *place_in_text(pz_text text, const json_prescan *found, size_t position) {
    size_t offset = position > 0 ? position - 1 : 0;
    for (size_t i = 0; i < found->matrix_count; i++) {
        pz_text matrix = found->matrices[i].text;
        if ((size_t)(matrix.bytes - text.bytes) < offset) {
            offset += matrix.size - strlen(PLACEHOLDER);
        }
    }
    return text.bytes + (offset < text.size ? offset : text.size);
}

json_t *parse_document(pz_budget *budget, pz_text text, const json_prescan *found,
                       syntax_error *error) {
    parse p = {.budget = budget,
               .chunk_size = FIRST_CHUNK,
               .at = text.bytes,
               .end = text.bytes + text.size,
               .matrix = found->matrices,
               .matrices_end =
                   found->matrix_count ? found->matrices + found->matrix_count : found->matrices};
    json_error_t fault;
    current = &p;
    json_t *root = load(&p, &fault);
    current = NULL;
    error->at = NULL;
    if (!root && !p.refused) {
        error->at = place_in_text(text, found, (size_t)fault.position);
        bool has_nul = json_error_code(&fault) == json_error_null_character;
        (void)snprintf(error->message, sizeof error->message, "%s",
                       has_nul ? "a string holds \\u0000" : fault.text);
    }
    return p.refused ? NULL : root;
}

void json_add_scalar(buffer *out, const char *key, const json_t *value) {
    if (json_is_string(value)) {
        json_add_text(out, key, (pz_text){json_string_value(value), json_string_length(value)});
    } else if (json_is_integer(value)) {
        json_add_int(out, key, json_integer_value(value));
    } else {
        json_add_number(out, key, json_number_value(value));
    }
}
