/* A* over packed rows, for any number of cups and colours. */
#include "core/bucket_queue.h"
#include "core/budget_internal.h"
#include "core/state_table.h"
#include "frogs/frog_row.h"

/* 27 values need 5 bits, and 12 such cups fill a word. */
enum { MAX_KEY_WORDS = (PZ_FROGS_MAX_CUPS + 11) / 12 };

typedef struct {
    uint16_t jumps;    /* from the start */
    uint16_t estimate; /* of the whole way */
    uint8_t previous_gap;
} node;

typedef struct {
    uint64_t words[MAX_KEY_WORDS];
} packed_row;

typedef struct {
    frog_search *search;
    pz_arena *arena;
    int bits; /* for a cup */
    uint8_t word_of[PZ_FROGS_MAX_CUPS], shift_of[PZ_FROGS_MAX_CUPS];
    pz_state_table seen;
    pz_bucket_queue open;
} astar;

static bool lay_out_keys(astar *a) {
    a->bits = 32 - __builtin_clz((unsigned)a->search->colours | 1);
    int per_word = 64 / a->bits;
    for (int cup = 0; cup < a->search->cups; cup++) {
        a->word_of[cup] = (uint8_t)(cup / per_word);
        a->shift_of[cup] = (uint8_t)(cup % per_word * a->bits);
    }
    size_t words = (size_t)((a->search->cups + per_word - 1) / per_word);
    return pz_state_table_init(&a->seen, a->arena, words, sizeof(node));
}

static void toggle(const astar *a, packed_row *key, int cup, uint64_t colour) {
    key->words[a->word_of[cup]] ^= colour << a->shift_of[cup];
}

static packed_row pack(const astar *a, const frog_row *row) {
    packed_row key = {0};
    for (int cup = 0; cup < a->search->cups; cup++) {
        toggle(a, &key, cup, row->cups[cup]);
    }
    return key;
}

static frog_row unpack(const astar *a, const packed_row *key) {
    frog_row row = {0};
    for (int cup = 0; cup < a->search->cups; cup++) {
        row.cups[cup] =
            (uint8_t)(key->words[a->word_of[cup]] >> a->shift_of[cup] & ((1U << a->bits) - 1));
        row.gap = row.cups[cup] ? row.gap : cup;
    }
    return row;
}

static bool reach(astar *a, const frog_row *row, const packed_row *key, int jumps,
                  int previous_gap) {
    uint32_t hash = state_hash(&a->seen, key->words);
    uint32_t id = state_find(&a->seen, key->words, hash);
    int bound = 0;
    if (id != NO_STATE) {
        const node *known = state_data(&a->seen, id);
        if (known->jumps <= jumps) {
            return true;
        }
        bound = known->estimate - known->jumps;
    } else {
        bound = pz_frogs_bound(a->search, row);
        id = pz_state_table_add(&a->seen, key->words, hash);
        if (id == NO_STATE) {
            return false;
        }
    }
    node *reached = state_data(&a->seen, id);
    *reached = (node){(uint16_t)jumps, (uint16_t)(jumps + bound), (uint8_t)previous_gap};
    return bucket_queue_push(a->arena, &a->open, reached->estimate, id);
}

static bool expand(astar *a, uint32_t id, node from) {
    packed_row key = {0};
    memcpy(key.words, state_key(&a->seen, id), a->seen.key_words * sizeof *key.words);
    frog_row row = unpack(a, &key);
    int gap = row.gap;
    for (int cup = first_jumper(a->search, gap); cup <= last_jumper(a->search, gap); cup++) {
        /* A frog that has just jumped gains nothing by jumping back. */
        if (cup == gap || cup == from.previous_gap) {
            continue;
        }
        packed_row next = key;
        toggle(a, &next, cup, row.cups[cup]);
        toggle(a, &next, gap, row.cups[cup]);
        jump_from(&row, cup);
        if (!pz_spend(a->arena->budget, 32 + (size_t)a->search->cups) ||
            !reach(a, &row, &next, from.jumps + 1, gap)) {
            return false;
        }
        jump_from(&row, gap);
    }
    return true;
}

static bool trace_back(astar *a, size_t jumps) {
    frog_search *search = a->search;
    if (!PZ_RESERVE(search->arena, &search->gaps, jumps)) {
        return false;
    }
    search->gaps.count = jumps;
    for (frog_row row = search->goal; jumps-- > 0;) {
        packed_row key = pack(a, &row);
        uint32_t id = state_find(&a->seen, key.words, state_hash(&a->seen, key.words));
        search->gaps.items[jumps] = (uint8_t)row.gap;
        jump_from(&row, ((const node *)state_data(&a->seen, id))->previous_gap);
    }
    return true;
}

search_end pz_frogs_astar(pz_arena *arena, frog_search *search, uint64_t max_expanded) {
    pz_budget *budget = arena->budget;
    astar a = {.search = search, .arena = arena};
    if (!lay_out_keys(&a)) {
        return SEARCH_STOPPED;
    }
    packed_row start = pack(&a, &search->start);
    if (!reach(&a, &search->start, &start, 0, search->start.gap)) {
        return SEARCH_STOPPED;
    }
    while (a.open.count > 0) {
        uint32_t id = bucket_queue_pop(arena, &a.open);
        node best = *(const node *)state_data(&a.seen, id);
        if (best.estimate != a.open.lowest) {
            continue;
        }
        pz_report_bound(budget, best.estimate);
        if (best.estimate == best.jumps) {
            return trace_back(&a, best.jumps) ? SEARCH_FOUND : SEARCH_STOPPED;
        }
        budget->progress.expanded++;
        if (max_expanded-- == 0 || !expand(&a, id, best)) {
            return SEARCH_STOPPED;
        }
    }
    return SEARCH_EXHAUSTED;
}
