/* Breadth-first search through the neighbourhood of a solution (after Nakhost and Müller). It keeps
 * only the positions within some moves of the solution's own, so it finds the short cuts between
 * them. It first follows the solution, to learn its positions. */
#include "search/batched/key_store.h"
#include "search/batched/searches.h"

enum { FIRST_RADIUS = 3 };

typedef struct {
    pz_batched_search *context;
    pz_arena *arena;
    size_t radius;

    /* The solution's positions are those that are marked as expanded. */
    key_store path;
    key_writer path_writer;
    uint32_t path_end;
    size_t followed;
    int cost; /* of the solution that is followed */

    /* A record's note is the number of moves since it left the solution. */
    key_store store;
    key_writer writer;
    PZ_ARRAY(uint32_t) queue;
    size_t next, layer_end;
    int depth;
} shortening;

/* Follows the solution by one move. False if the search has ended. */
static bool follow(shortening *search) {
    pz_incumbent *best = search->context->best;
    if (best->cost != search->cost) {
        return false;
    }
    const pz_successors *next =
        pz_keys_expand(&search->path_writer, search->context, &search->path_end, 1, WITH_KEYS);
    for (size_t i = 0; next && i < next->count; i++) {
        if (next->origins[i].move == best->moves.items[search->followed]) {
            search->path_end = pz_keys_find(&search->path, successor_key(next, i));
            link_of(&search->path, search->path_end)->is_expanded = true;
        }
    }
    search->followed++;
    return next != NULL;
}

static bool enqueue(shortening *search, uint32_t id) {
    key_link *link = link_of(&search->store, id);
    uint32_t on_path = pz_keys_find(&search->path, key_of(&search->store, id));
    if (on_path == NO_KEY || !link_of(&search->path, on_path)->is_expanded) {
        link->note = link_of(&search->store, link->parent)->note + 1;
    }
    pz_count_steps(search->arena->budget, 8);
    return link->note > search->radius || PZ_APPEND(search->arena, &search->queue, id);
}

/* False if the search has ended. */
static bool expand_batch(shortening *search) {
    if (search->next == search->layer_end) {
        search->layer_end = search->queue.count;
        search->depth++;
    }
    size_t count = search->layer_end - search->next;
    count = count < search->context->expander.batch ? count : search->context->expander.batch;
    if (count == 0 || search->depth >= search->context->best->cost) {
        return false;
    }
    const pz_successors *next = pz_keys_expand(
        &search->writer, search->context, search->queue.items + search->next, count, WITH_KEYS);
    search->next += count;
    for (size_t i = 0; next && i < next->count; i++) {
        if (search->writer.ids[i] != NO_KEY && !enqueue(search, search->writer.ids[i])) {
            return false;
        }
    }
    return next != NULL;
}

static slice_end run(void *self, int64_t until) {
    shortening *search = self;
    while (pz_work_done(search->arena->budget) < until) {
        bool knows_path = (int)search->followed + 1 >= search->cost;
        if (!(knows_path ? expand_batch(search) : follow(search)) ||
            !pz_spend(search->arena->budget, 1)) {
            return ENGINE_ENDED;
        }
    }
    return SLICE_USED;
}

static void *open_search(void *context, pz_arena *arena, const void *settings, int variant) {
    (void)settings;
    pz_batched_search *shared = context;
    shortening *search = PZ_NEW(arena, shortening, 1);
    if (!search) {
        return NULL;
    }
    *search = (shortening){shared, arena, .radius = FIRST_RADIUS + (size_t)variant % 32,
                           .path_end = START_ID, .cost = shared->best->cost};
    bool is_open = pz_keys_open(&search->path, arena, &shared->expander) &&
                   pz_keys_open_writer(&search->path_writer, &search->path, arena) &&
                   pz_keys_open(&search->store, arena, &shared->expander) &&
                   pz_keys_open_writer(&search->writer, &search->store, arena) &&
                   PZ_APPEND(arena, &search->queue, START_ID);
    return is_open ? search : NULL;
}

pz_engine pz_shortening_engine(pz_schedule schedule) {
    return (pz_engine){open_search, run, NULL, .schedule = schedule};
}
