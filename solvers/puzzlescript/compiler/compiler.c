/* Errors, warnings, limits and kept memory, for all the passes. */
#include "puzzlescript/compiler/compiler.h"

#include <stdarg.h>
#include <stdio.h>

enum { BLOCK_SIZE = 16384, MOST_EXPANDED_WORDS = 40000000 };

static bool add_fault(ps_compiler *compiler, pz_faults *faults, const char *code,
                      const char *format, va_list arguments) {
    char detail[320];
    (void)vsnprintf(detail, sizeof detail, format, arguments);
    pz_fault *fault = pz_faults_add(compiler->budget, faults, code, PZ_NO_CELL, "Line %zu: %s",
                                    compiler->line, detail);
    if (fault) {
        fault->line = compiler->line;
    }
    return fault != NULL;
}

bool pz_ps_error(ps_compiler *compiler, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_fault(compiler, &compiler->report->errors, code, format, arguments);
    va_end(arguments);
    return false;
}

bool pz_ps_warn(ps_compiler *compiler, const char *code, const char *format, ...) {
    pz_faults *warnings = &compiler->report->warnings;
    va_list arguments;
    va_start(arguments, format);
    bool has_memory = warnings->count >= PZ_MAX_CELL_FAULTS ||
                      add_fault(compiler, warnings, code, format, arguments);
    va_end(arguments);
    return has_memory;
}

bool pz_ps_over_limit(ps_compiler *compiler, const char *what, size_t limit) {
    compiler->report->over_limit = true;
    return pz_ps_error(compiler, "too_large", "the game has too many %s; the limit is %zu.", what,
                       limit);
}

bool pz_ps_bad_word(ps_compiler *compiler, pz_text word, const char *problem) {
    return pz_ps_error(compiler, "syntax_error", "%s %s",
                       pz_quote(as_written(compiler, word)).string, problem);
}

void *pz_ps_allocate(ps_compiler *compiler, size_t size) {
    size = (size + 7) / 8 * 8;
    if (size > BLOCK_SIZE / 4) {
        return PZ_NEW(&compiler->budget->kept, char, size);
    }
    if (!compiler->spare || size > compiler->spare_size) {
        compiler->spare = PZ_NEW(&compiler->budget->kept, char, BLOCK_SIZE);
        compiler->spare_size = BLOCK_SIZE;
    }
    char *memory = compiler->spare;
    if (memory) {
        compiler->spare += size;
        compiler->spare_size -= size;
    }
    return memory;
}

void *pz_ps_keep(ps_compiler *compiler, const void *items, size_t count, size_t item_size) {
    void *copy = pz_ps_allocate(compiler, count * item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

const char *pz_ps_keep_string(ps_compiler *compiler, pz_text text) {
    char *copy = pz_ps_allocate(compiler, text.size + 1);
    if (copy) {
        memcpy(copy, text.bytes, text.size);
        copy[text.size] = '\0';
    }
    return copy;
}

bool pz_ps_grow_program(ps_compiler *compiler, size_t words) {
    compiler->expanded_size += words;
    if (compiler->expanded_size > MOST_EXPANDED_WORDS) {
        return pz_ps_over_limit(compiler, "words once its names and rules are expanded",
                                MOST_EXPANDED_WORDS);
    }
    return pz_spend(compiler->budget, words);
}

bool pz_ps_keep_facts(ps_compiler *compiler, const ps_fact_set *set, ps_facts *facts) {
    ps_fact items[MOST_FACTS];
    size_t count = 0;
    for (size_t word = 0; word * 64 < compiler->game->fact_count; word++) {
        for (uint64_t bits = set->words[word]; bits; bits &= bits - 1) {
            items[count++] = (ps_fact)(word * 64 + (size_t)__builtin_ctzll(bits));
        }
    }
    *facts = (ps_facts){pz_ps_keep(compiler, items, count, sizeof *items), count};
    return facts->items && pz_ps_grow_program(compiler, 1 + count);
}

bool pz_ps_keep_objects_of(ps_compiler *compiler, const ps_name *name, ps_facts *objects) {
    ps_fact_set set = {0};
    add_facts(&set, objects_of(name));
    return pz_ps_keep_facts(compiler, &set, objects);
}
