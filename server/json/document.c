/* Runs jansson with two hooks: an allocator that draws on the budget, and a reader that feeds it
 * the text with a placeholder in place of each hidden value, and polls the budget. Hidden strings
 * are then put into the document that it has made. */
#include "json/document.h"

#include <setjmp.h>
#include <stdio.h>

#include "text/lines.h"

/* The space keeps what follows an id from being read as more of the number. */
#define MATRIX_PLACEHOLDER "[]"
#define ID_PLACEHOLDER "0 "
#define STRING_PLACEHOLDER "\"\""
enum { PLACEHOLDER_SIZE = 2 };

/* Values of up to SMALL_VALUE bytes are cut from chunks, and are not freed one by one. The first
 * chunks, which are all that a typical request needs, are small enough for malloc's per-thread
 * cache. Later ones double in size. */
enum { SMALL_VALUE = 512, FIRST_CHUNK = 992, SMALL_CHUNKS = 4, LARGEST_CHUNK = 8 << 20 };

/* Precedes every allocation. */
typedef struct {
    uint64_t has_own_block; /* else it is in a chunk */
} value_header;

/* The hidden values of one kind that are yet to come. */
typedef struct {
    const json_span *next;
    size_t left;
    const char *placeholder;
} hidden_list;

enum { MATRICES, IDS, STRINGS, HIDDEN_KINDS };

/* Walks through the hidden values in the order of the text. */
typedef struct {
    hidden_list kinds[HIDDEN_KINDS];
} hidden_values;

typedef struct {
    pz_budget *budget;
    char *chunk;
    size_t chunk_left, chunk_count, next_chunk_size;
    bool was_stopped; /* by the budget */
    jmp_buf on_stop;

    const char *at, *end; /* what jansson has yet to read */
    hidden_values hidden;
    const json_span *next_hidden; /* NULL after the last */
    const char *next_placeholder;
} parser;

/* jansson's allocator hooks are process-wide and take no context. */
static _Thread_local parser *current;

static void *cut_from_chunk(parser *p, size_t size) {
    if (size > p->chunk_left) {
        p->chunk = pz_budget_resize(p->budget, NULL, p->next_chunk_size);
        if (!p->chunk) {
            return NULL;
        }
        p->chunk_left = p->next_chunk_size;
        if (++p->chunk_count >= SMALL_CHUNKS && p->next_chunk_size < LARGEST_CHUNK) {
            p->next_chunk_size *= 2;
        }
    }
    p->chunk_left -= size;
    return p->chunk + p->chunk_left;
}

/* jansson corrupts the heap if an allocation succeeds after one has failed, so none does. */
static void *allocate(size_t size) {
    parser *p = current;
    if (!p || p->was_stopped) {
        return NULL;
    }
    size_t words = (size + sizeof(value_header) - 1) / sizeof(value_header);
    size_t with_header = (1 + words) * sizeof(value_header);
    bool is_large = with_header > SMALL_VALUE;
    value_header *header =
        is_large ? pz_budget_resize(p->budget, NULL, with_header) : cut_from_chunk(p, with_header);
    if (!header) {
        p->was_stopped = true;
        return NULL;
    }
    header->has_own_block = is_large;
    return header + 1;
}

static void release(void *value) {
    value_header *header = value ? (value_header *)value - 1 : NULL;
    if (header && header->has_own_block) {
        pz_budget_release(current->budget, header);
    }
}

void init_json_parser(void) {
    json_set_alloc_funcs(allocate, release);
    json_object_seed(0);
}

static hidden_values hidden_values_of(const json_prescan *found) {
    return (hidden_values){{[MATRICES] = {found->matrices, found->matrix_count, MATRIX_PLACEHOLDER},
                            [IDS] = {found->ids, found->id_count, ID_PLACEHOLDER},
                            [STRINGS] = {found->strings, found->string_count, STRING_PLACEHOLDER}}};
}

/* Returns the next hidden value of any kind, and its placeholder. NULL after the last. */
static const json_span *take_hidden_value(hidden_values *h, const char **placeholder) {
    hidden_list *first = NULL;
    for (hidden_list *list = h->kinds; list < h->kinds + HIDDEN_KINDS; list++) {
        if (list->left > 0 && (!first || list->next->text.bytes < first->next->text.bytes)) {
            first = list;
        }
    }
    if (!first) {
        return NULL;
    }
    *placeholder = first->placeholder;
    first->left--;
    return first->next++;
}

/* Copies the text up to the next hidden value, or that value's placeholder. jansson offers `room`
 * for a kilobyte. Returning 0 ends the text. */
static size_t feed(void *to, size_t room, void *context) {
    parser *p = context;
    if (p->next_hidden && p->at == p->next_hidden->text.bytes) {
        memcpy(to, p->next_placeholder, PLACEHOLDER_SIZE);
        p->at += p->next_hidden->text.size;
        p->next_hidden = take_hidden_value(&p->hidden, &p->next_placeholder);
        return PLACEHOLDER_SIZE;
    }
    const char *stop = p->next_hidden ? p->next_hidden->text.bytes : p->end;
    size_t size = (size_t)(stop - p->at) < room ? (size_t)(stop - p->at) : room;
    if (p->was_stopped || !pz_budget_spend(p->budget, 16 * size)) {
        longjmp(p->on_stop, 1);
    }
    memcpy(to, p->at, size);
    p->at += size;
    return size;
}

/* Puts the hidden strings in place of their placeholders. */
typedef struct {
    hidden_list strings;
    int passed; /* strings and keys */
    buffer unescaped;
} restorer;

static bool restore_string(restorer *r, json_t *string, pz_text quoted) {
    pz_text text = {quoted.bytes + 1, quoted.size - 2};
    pz_budget *budget = r->unescaped.budget;
    r->unescaped.size = 0;
    for (const char *escape; (escape = memchr(text.bytes, '\\', text.size));) {
        put_bytes(&r->unescaped, text.bytes, (size_t)(escape - text.bytes));
        put_char(&r->unescaped, '\n');
        if (!pz_budget_spend(budget, steps_for(text_between(text.bytes, escape)))) {
            return false;
        }
        text = text_between(escape + 2, text_end(text));
    }
    if (r->unescaped.size > 0) {
        put_bytes(&r->unescaped, text.bytes, text.size);
        text = buffer_text(&r->unescaped);
    }
    return !r->unescaped.failed && json_string_setn_nocheck(string, text.bytes, text.size) == 0 &&
           pz_budget_spend(budget, text.size / 16);
}

/* jansson keeps members in the order of the text. False if the budget stops it. */
/* NOLINTNEXTLINE(misc-no-recursion): jansson limits the depth */
static bool restore_strings(restorer *r, json_t *value) {
    if (json_is_string(value) && r->passed++ == r->strings.next->item) {
        r->strings.left--;
        return restore_string(r, value, r->strings.next++->text);
    }
    bool going = pz_budget_spend(r->unescaped.budget, 4);
    for (size_t i = 0; going && r->strings.left > 0 && i < json_array_size(value); i++) {
        going = restore_strings(r, json_array_get(value, i));
    }
    for (void *at = json_object_iter(value); going && r->strings.left > 0 && at;
         at = json_object_iter_next(value, at)) {
        r->passed++;
        going = restore_strings(r, json_object_iter_value(at));
    }
    return going;
}

/* jansson would take a tenth of a second to free a large document that it has half read. All its
 * memory belongs to the budget, so a parse that must stop jumps out of jansson instead. */
static json_t *run_jansson(parser *p, const json_prescan *found, json_error_t *fault) {
    if (setjmp(p->on_stop)) {
        p->was_stopped = true;
        return NULL;
    }
    /* A "meta" may hold whole numbers of any length. */
    size_t numbers = found->meta_count > 0 ? JSON_DECODE_INT_AS_REAL : 0;
    json_t *root =
        json_load_callback(feed, p, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | numbers, fault);
    if (root && !found->fault.at && found->string_count > 0) {
        restorer r = {hidden_values_of(found).kinds[STRINGS], 0, {.budget = p->budget}};
        p->was_stopped = !restore_strings(&r, root);
        buffer_clear(&r.unescaped);
    }
    return root;
}

/* Finds the byte at which jansson failed, after it had been fed `bytes_read` bytes. */
static const char *place_in_text(pz_text text, const json_prescan *found, size_t bytes_read) {
    size_t offset = bytes_read > 0 ? bytes_read - 1 : 0;
    hidden_values hidden = hidden_values_of(found);
    const char *placeholder = NULL;
    const json_span *span = take_hidden_value(&hidden, &placeholder);
    while (span && (size_t)(span->text.bytes - text.bytes) < offset) {
        offset = offset + span->text.size - PLACEHOLDER_SIZE;
        span = take_hidden_value(&hidden, &placeholder);
    }
    return text.bytes + (offset < text.size ? offset : text.size);
}

static json_t *fail_at(syntax_error *error, const char *at, const char *message) {
    error->at = at;
    (void)snprintf(error->message, sizeof error->message, "%s", message);
    return NULL;
}

json_t *parse_document(pz_budget *budget, pz_text text, const json_prescan *found,
                       syntax_error *error) {
    parser p = {.budget = budget,
                .next_chunk_size = FIRST_CHUNK,
                .at = text.bytes,
                .end = found->fault.at ? found->fault.value_start : text.bytes + text.size,
                .hidden = hidden_values_of(found)};
    p.next_hidden = take_hidden_value(&p.hidden, &p.next_placeholder);
    json_error_t fault;
    current = &p;
    json_t *root = run_jansson(&p, found, &fault);
    current = NULL;
    error->at = NULL;
    if (p.was_stopped) {
        return NULL;
    }
    bool has_read_all = root || json_error_code(&fault) == json_error_premature_end_of_input;
    if (found->fault.at && has_read_all) {
        return fail_at(error, found->fault.at, found->fault.message);
    }
    if (!root) {
        bool has_nul = json_error_code(&fault) == json_error_null_character;
        char *token = strstr(fault.text, " near '" STRING_PLACEHOLDER "'");
        const char *at = place_in_text(text, found, (size_t)fault.position);
        if (token && at[-1] != '"') {
            *token = '\0'; /* jansson quotes no long string */
        }
        return fail_at(error, at, has_nul ? "a string holds \\u0000" : fault.text);
    }
    return root;
}

static bool parses(pz_budget *budget, pz_text text) {
    json_prescan found;
    syntax_error error;
    return prescan_json(budget, text, NULL, &found) && found.depth < MAX_JSON_DEPTH &&
           found.values <= MAX_JSON_VALUES && parse_document(budget, text, &found, &error);
}

/* A parse leaves a kilobyte or more in its budget, so each of many short texts has one of its own.
 */
bool is_json_document(pz_budget *budget, pz_text text) {
    enum { SHORT_TEXT = 16384 };
    pz_budget *own = text.size <= SHORT_TEXT ? pz_budget_new() : NULL;
    bool is_json = parses(own ? own : budget, text);
    pz_budget_free(own);
    return pz_budget_spend(budget, 16 * text.size) && is_json;
}
