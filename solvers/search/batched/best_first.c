/* Best-first search with several open lists, which take turns to supply a batch. Every position is
 * in the first, so the search is complete. The others hold only *novel* positions (Lipovetzky and
 * Geffner): those whose key has a pair of bits that no position with as many unmet goals had. They
 * lead the search off the plateaus and out of the dead ends that the estimate can't see. */
#include <string.h>

#include "core/bucket_queue.h"
#include "search/batched/key_store.h"
#include "search/batched/searches.h"

enum { BY_ESTIMATE, NOVEL_BY_ESTIMATE, NOVEL_BY_DEPTH, OPEN_LISTS };

enum {
    NOVELTY_WORDS = 16,  /* a longer key is folded */
    NOVELTY_TABLES = 32, /* counts of unmet goals share them in rotation */
    SMALLEST_BATCH = 32,
    BATCH_GROWTH = 32, /* a batch is this many times smaller than all that has been expanded */
};

typedef struct {
    uint64_t words[NOVELTY_WORDS];
} folded_key;

typedef struct {
    pz_batched_search *context;
    pz_arena *arena;
    key_store store;
    key_writer writer;
    pz_bucket_queue open[OPEN_LISTS];
    size_t turn, expanded;
    folded_key *seen_with[NOVELTY_TABLES]; /* for each bit, those that it has been seen with */
} best_first;

static folded_key fold(pz_key key) {
    folded_key folded = {0};
    for (size_t i = 0; i < key.width; i++) {
        folded.words[i % NOVELTY_WORDS] |= key.words[i];
    }
    return folded;
}

/* Records the pairs that a move has made, and returns whether any is new. */
static bool is_novel(best_first *search, pz_key key, pz_key parent, size_t unmet) {
    folded_key **table = &search->seen_with[unmet % NOVELTY_TABLES];
    *table = *table ? *table : PZ_NEW_ZEROED(search->arena, folded_key, (size_t)NOVELTY_WORDS * 64);
    folded_key own = fold(key);
    size_t width = key.width < NOVELTY_WORDS ? key.width : NOVELTY_WORDS;
    uint64_t unseen = 0;
    for (size_t word = 0; *table && word < key.width; word++) {
        uint64_t gained = key.words[word] & ~(word < parent.width ? parent.words[word] : 0);
        for (; gained; gained &= gained - 1) {
            folded_key *seen =
                &(*table)[word % NOVELTY_WORDS * 64 + (size_t)__builtin_ctzll(gained)];
            for (size_t i = 0; i < width; i++) {
                unseen |= own.words[i] & ~seen->words[i];
                seen->words[i] |= own.words[i];
            }
        }
    }
    pz_count_steps(search->arena->budget, 8 + width);
    return unseen != 0;
}

static bool push(best_first *search, int list, size_t priority, uint32_t id) {
    return bucket_queue_push(search->arena, &search->open[list], priority, id);
}

/* A record's note is its depth. */
static bool open_position(best_first *search, uint32_t id, pz_estimate estimate) {
    const key_store *store = &search->store;
    key_link *link = link_of(store, id);
    uint16_t parent_depth = link_of(store, link->parent)->note;
    link->note = parent_depth < MAX_PRIORITY ? parent_depth + 1 : parent_depth;
    size_t priority = priority_of(estimate);
    return push(search, BY_ESTIMATE, priority, id) &&
           (!is_novel(search, key_of(store, id), key_of(store, link->parent), estimate.unmet) ||
            (push(search, NOVEL_BY_ESTIMATE, priority, id) &&
             push(search, NOVEL_BY_DEPTH, link->note, id)));
}

static size_t take_batch(best_first *search, uint32_t *ids) {
    size_t size = SMALLEST_BATCH + search->expanded / BATCH_GROWTH;
    size = size < search->context->expander.batch ? size : search->context->expander.batch;
    size_t count = 0;
    search->turn++;
    for (size_t i = 0; i < OPEN_LISTS; i++) {
        pz_bucket_queue *open = &search->open[(search->turn + i) % OPEN_LISTS];
        while (count < size && open->count > 0) {
            ids[count] = bucket_queue_pop(search->arena, open);
            key_link *link = link_of(&search->store, ids[count]);
            count += !link->is_expanded;
            link->is_expanded = true;
        }
    }
    search->expanded += count;
    return count;
}

/* False if the search has ended. */
static bool expand_batch(best_first *search) {
    uint32_t ids[MAX_BATCH];
    size_t count = take_batch(search, ids);
    if (count == 0) {
        pz_offer_bound(search->context->best, NO_SOLUTION);
        return false;
    }
    const pz_successors *next =
        pz_keys_expand(&search->writer, search->context, ids, count, WITH_ESTIMATES);
    for (size_t i = 0; next && i < next->count; i++) {
        uint32_t id = search->writer.ids[i];
        if (id != NO_KEY && !open_position(search, id, next->estimates[i])) {
            return false;
        }
    }
    return next != NULL;
}

static slice_end run(void *self, int64_t until) {
    best_first *search = self;
    while (pz_work_done(search->arena->budget) < until) {
        if (!expand_batch(search) || !pz_spend(search->arena->budget, 1)) {
            return ENGINE_ENDED;
        }
    }
    return SLICE_USED;
}

static void *open_search(void *context, pz_arena *arena, const void *settings, int variant) {
    (void)settings;
    (void)variant;
    best_first *search = PZ_NEW(arena, best_first, 1);
    if (!search) {
        return NULL;
    }
    *search = (best_first){.context = context, .arena = arena};
    bool is_open = pz_keys_open(&search->store, arena, &search->context->expander) &&
                   pz_keys_open_writer(&search->writer, &search->store, arena) &&
                   push(search, BY_ESTIMATE, 0, START_ID);
    return is_open ? search : NULL;
}

pz_engine pz_best_first_engine(pz_schedule schedule) {
    return (pz_engine){open_search, run, NULL, .schedule = schedule};
}
