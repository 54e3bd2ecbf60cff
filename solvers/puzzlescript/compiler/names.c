/* The table of names, and the legend, which defines names by earlier ones. */
#include "puzzlescript/compiler/compiler.h"

enum { MOST_NAMES = 20000 };

typedef struct {
    const ps_name *names;
    pz_text text;
} name_query;

static bool is_wanted_name(const void *context, size_t item) {
    const name_query *query = context;
    return texts_equal(query->names[item].text, query->text);
}

const ps_name *pz_ps_find_name(const ps_compiler *compiler, pz_text text) {
    name_query query = {compiler->names.items, text};
    int item = pz_ps_index_find(&compiler->name_index, pz_ps_hash(text.bytes, text.size),
                                is_wanted_name, &query);
    return item < 0 ? NULL : &compiler->names.items[item];
}

const ps_name *pz_ps_known_name(ps_compiler *compiler, pz_text text) {
    const ps_name *name = pz_ps_find_name(compiler, text);
    if (!name) {
        pz_ps_error(compiler, "unknown_name",
                    "%s is neither an object nor a name that the legend has defined.",
                    pz_quote(as_written(compiler, text)).string);
    }
    return name;
}

bool pz_ps_define_name(ps_compiler *compiler, pz_text text, ps_name_kind kind, ps_facts objects) {
    const ps_name *earlier = pz_ps_find_name(compiler, text);
    if (earlier) {
        return pz_ps_error(compiler, "duplicate_name", "%s is already defined, on line %zu.",
                           pz_quote(as_written(compiler, text)).string, earlier->line);
    }
    if (compiler->names.count == MOST_NAMES) {
        return pz_ps_over_limit(compiler, "names", MOST_NAMES);
    }
    ps_name name = {text, compiler->line, kind, NULL, objects.count, -1};
    name.objects = pz_ps_keep(compiler, objects.items, objects.count, sizeof(ps_fact));
    return name.objects && pz_ps_grow_program(compiler, 4 * objects.count) &&
           pz_ps_index_add(&compiler->scratch, &compiler->name_index,
                           pz_ps_hash(text.bytes, text.size), compiler->names.count) &&
           PZ_APPEND(&compiler->scratch, &compiler->names, name);
}

typedef PZ_ARRAY(ps_fact) object_list;

/* Keeps only the last mention of each object, since of equal rules it is the last that counts. */
static ps_facts without_repeats(object_list *list) {
    ps_fact_set seen = {0};
    size_t first = list->count;
    for (size_t i = list->count; i-- > 0;) {
        if (!has_fact(&seen, list->items[i])) {
            add_fact(&seen, list->items[i]);
            list->items[--first] = list->items[i];
        }
    }
    return (ps_facts){list->items + first, list->count - first};
}

/* Adds a part of a definition, and notes in `kind` what that makes of the whole. */
static bool add_part(ps_compiler *compiler, pz_text word, ps_name_kind *kind, object_list *list) {
    const ps_name *part = pz_ps_known_name(compiler, word);
    if (!part || !pz_ps_grow_program(compiler, part->object_count) ||
        !PZ_RESERVE(&compiler->scratch, list, part->object_count)) {
        return false;
    }
    if (part->kind != ONE_OBJECT && *kind != ONE_OBJECT && part->kind != *kind) {
        return pz_ps_bad_word(compiler, word, "would mix \"and\" with \"or\" in one definition.");
    }
    *kind = part->kind == ONE_OBJECT ? *kind : part->kind;
    for (size_t i = 0; i < part->object_count; i++) {
        list->items[list->count++] = part->objects[i];
    }
    return true;
}

static bool read_joint(ps_compiler *compiler, pz_text word, ps_name_kind *kind) {
    if (!is_text(word, "and") && !is_text(word, "or")) {
        return pz_ps_bad_word(compiler, word, "is where \"and\" or \"or\" should be.");
    }
    ps_name_kind joined = is_text(word, "or") ? PROPERTY : AGGREGATE;
    if (*kind != ONE_OBJECT && *kind != joined) {
        return pz_ps_bad_word(compiler, word, "would mix \"and\" with \"or\" in one definition.");
    }
    *kind = joined;
    return true;
}

bool pz_ps_read_legend_line(ps_compiler *compiler, ps_line line) {
    const char *equals = memchr(line.code.bytes + 1, '=', line.code.size - 1);
    pz_text name = trim(text_between(line.code.bytes, equals ? equals : text_end(line.code)));
    if (!equals || text_holds_any(name, " \t")) {
        return pz_ps_bad_word(compiler, name,
                              "starts no definition, such as A = B, A = B or C, or A = B and C.");
    }
    pz_text rest = text_between(equals + 1, text_end(line.code));
    pz_text last = {equals, 1};
    ps_name_kind kind = ONE_OBJECT;
    object_list list = {0};
    bool wants_part = true;
    for (pz_text word; pz_next_word(&rest, &word); wants_part = !wants_part, last = word) {
        if (!(wants_part ? add_part(compiler, word, &kind, &list)
                         : read_joint(compiler, word, &kind))) {
            return false;
        }
    }
    bool defined = wants_part ? pz_ps_bad_word(compiler, last, "needs a name after it.")
                              : pz_ps_define_name(compiler, name, kind, without_repeats(&list));
    pz_release(&compiler->scratch, list.items);
    return defined;
}
