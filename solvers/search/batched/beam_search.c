/* Beam search: breadth-first, but each layer keeps only the positions with the best estimates. Its
 * solutions are much shorter than a greedy search's. It starts again, twice as wide, whenever it
 * wins, dies out, or gets as deep as the best solution. */
#include "core/bucket_queue.h"
#include "search/batched/key_store.h"
#include "search/batched/searches.h"

enum {
    FIRST_WIDTH = 128,
    LARGEST_WIDTH = 1 << 24,
    FIRST_DEPTH = 100, /* with no solution to beat, it gives up here at first, and then deeper */
};

/* One search, at one width. */
typedef struct {
    key_store store;
    key_writer writer;
    pz_bucket_queue next_layer;
    PZ_ARRAY(uint32_t) layer;
    size_t expanded; /* of the layer */
    int depth;
} beam;

typedef struct {
    pz_batched_search *context;
    pz_arena arena; /* holds the beam */
    beam beam;
    size_t width;
    int deepest;
} widening_beam;

static bool start_beam(widening_beam *search) {
    pz_arena_close(&search->arena);
    beam *b = &search->beam;
    *b = (beam){.depth = 1};
    return pz_keys_open(&b->store, &search->arena, &search->context->expander) &&
           pz_keys_open_writer(&b->writer, &b->store, &search->arena) &&
           PZ_APPEND(&search->arena, &b->layer, START_ID);
}

static bool widen(widening_beam *search) {
    search->width *= 2;
    search->deepest += FIRST_DEPTH / 2;
    return search->width <= LARGEST_WIDTH && start_beam(search);
}

static bool start_next_layer(widening_beam *search) {
    beam *b = &search->beam;
    b->layer.count = b->expanded = 0;
    b->depth++;
    while (b->layer.count < search->width && b->next_layer.count > 0) {
        uint32_t id = bucket_queue_pop(&search->arena, &b->next_layer);
        if (!PZ_APPEND(&search->arena, &b->layer, id)) {
            return false;
        }
    }
    for (size_t i = 0; i < b->next_layer.buckets.count; i++) {
        b->next_layer.buckets.items[i].count = 0;
    }
    b->next_layer.count = 0;
    int cost = search->context->best->cost;
    bool goes_on = b->layer.count > 0 && b->depth < (cost == NO_SOLUTION ? search->deepest : cost);
    return goes_on || widen(search);
}

/* False if the search has ended. */
static bool expand_batch(widening_beam *search) {
    beam *b = &search->beam;
    size_t count = b->layer.count - b->expanded;
    count = count < search->context->expander.batch ? count : search->context->expander.batch;
    int cost = search->context->best->cost;
    const pz_successors *next = pz_keys_expand(&b->writer, search->context,
                                               b->layer.items + b->expanded, count, WITH_ESTIMATES);
    if (!next) {
        return search->context->best->cost < cost && widen(search);
    }
    for (size_t i = 0; i < next->count; i++) {
        if (b->writer.ids[i] != NO_KEY &&
            !bucket_queue_push(&search->arena, &b->next_layer, priority_of(next->estimates[i]),
                               b->writer.ids[i])) {
            return false;
        }
    }
    b->expanded += count;
    return true;
}

static slice_end run(void *self, int64_t until) {
    widening_beam *search = self;
    const pz_incumbent *best = search->context->best;
    while (pz_work_done(search->arena.budget) < until && !pz_is_decided(best)) {
        bool has_layer =
            search->beam.expanded < search->beam.layer.count && search->beam.depth < best->cost;
        if (!(has_layer ? expand_batch(search) : start_next_layer(search)) ||
            !pz_spend(search->arena.budget, 1)) {
            return ENGINE_ENDED;
        }
    }
    return SLICE_USED;
}

static void close_search(void *self) {
    pz_arena_close(&((widening_beam *)self)->arena);
}

static void *open_search(void *context, pz_arena *arena, const void *settings, int variant) {
    (void)settings;
    (void)variant;
    widening_beam *search = PZ_NEW(arena, widening_beam, 1);
    if (!search) {
        return NULL;
    }
    *search = (widening_beam){context, pz_arena_open(arena->budget), .width = FIRST_WIDTH,
                              .deepest = FIRST_DEPTH};
    if (!start_beam(search)) {
        close_search(search);
        return NULL;
    }
    return search;
}

pz_engine pz_beam_engine(pz_schedule schedule) {
    return (pz_engine){open_search, run, close_search, .schedule = schedule};
}
