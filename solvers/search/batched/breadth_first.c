/* Breadth-first search by layers, on any number of threads.
 *
 * A layer is a range of the store's chunks, and a chunk is a batch. Each *worker* takes the next
 * chunk of the layer, expands it, and adds what is new to the shared store. Workers on lent threads
 * go on between the engine's slices. They return when the layer has no chunk left, or the store no
 * room. The solving thread then waits for them all, and has the store enlarged or starts the next
 * layer. It also redoes any chunk that a worker was stopped in, so that no position is lost. */
#include "core/child_budget.h"
#include "search/batched/key_store.h"
#include "search/batched/searches.h"

enum {
    MAX_WORKERS = 64,
    CHUNKS_PER_WORKER = 2,    /* a layer with fewer chunks left is not worth another thread */
    THREAD_DELAY = 400000,    /* steps before asking for threads: a millisecond or two */
    ASKING_INTERVAL = 400000, /* steps before asking again after a refusal */
};

typedef struct breadth_first breadth_first;

typedef struct {
    breadth_first *search;
    pz_budget *budget;
    pz_arena arena;
    void *state; /* the expander's */
    key_writer writer;
    bool has_chunk; /* one that it has taken and not finished */
    size_t chunk;
    uint32_t winning_id; /* the position that it has found a winning move from, or NO_KEY */
    uint8_t winning_move;
    uint64_t expanded; /* not yet reported */
} worker;

struct breadth_first {
    pz_batched_search *context;
    key_store store;
    int depth; /* of the layer */
    size_t layer_end;
    bool is_last_layer; /* the next could not lead to a better solution, so it is not stored */
    atomic_size_t next_chunk;
    atomic_bool is_won;

    worker *workers[MAX_WORKERS]; /* the first is the solving thread's */
    size_t worker_count;

    int64_t next_ask;
};

/* ---- A worker ---- */

static bool has_room(const breadth_first *search) {
    return pz_keys_have_room(&search->store, search->store.expander->batch);
}

static bool take_chunk(worker *w) {
    breadth_first *search = w->search;
    if (!search->is_won && has_room(search) && search->next_chunk < search->layer_end) {
        w->chunk = search->next_chunk++;
        w->has_chunk = w->chunk < search->layer_end;
    }
    return w->has_chunk;
}

/* False if it was stopped, and so still has the chunk. */
static bool expand_chunk(worker *w) {
    breadth_first *search = w->search;
    size_t count = search->store.chunks[w->chunk].count;
    uint32_t ids[MAX_BATCH];
    pz_key keys[MAX_BATCH];
    for (size_t i = 0; i < count; i++) {
        ids[i] = (uint32_t)(w->chunk << BATCH_BITS | i);
        keys[i] = key_of(&search->store, ids[i]);
    }
    if (count > 0) {
        pz_detail detail = search->is_last_layer ? ONLY_WINS : WITH_KEYS;
        const pz_successors *next = search->store.expander->expand(w->state, keys, count, detail);
        if (!next || (!next->wins && !pz_keys_add(&w->writer, next, ids))) {
            return false;
        }
        if (next->wins) {
            w->winning_id = (uint32_t)(w->chunk << BATCH_BITS | next->winner.parent);
            w->winning_move = next->winner.move;
            search->is_won = true;
        }
    }
    w->expanded += count;
    w->has_chunk = false;
    return true;
}

static void run_on_lent_thread(pz_budget *budget, void *argument) {
    bool goes_on = true;
    while (goes_on && pz_spend(budget, 1)) {
        goes_on = take_chunk(argument) && expand_chunk(argument);
    }
}

/* `state` is NULL if the worker needs its own. */
static bool add_worker(breadth_first *search, pz_budget *budget, void *state) {
    worker *w = PZ_NEW(search->store.arena, worker, 1);
    if (!w) {
        return false;
    }
    const pz_expander *expander = search->store.expander;
    *w = (worker){search, budget, pz_arena_open(budget), .winning_id = NO_KEY};
    w->state = state ? state : expander->open(expander->puzzle, &w->arena);
    if (!w->state || !pz_keys_open_writer(&w->writer, &search->store, &w->arena)) {
        pz_arena_close(&w->arena);
        return false;
    }
    search->workers[search->worker_count++] = w;
    return true;
}

/* ---- The solving thread ---- */

static pz_budget *budget_of(const breadth_first *search) {
    return search->store.arena->budget;
}

static bool start_worker(breadth_first *search, size_t index) {
    if (index == search->worker_count) {
        pz_budget *child = pz_child_new(budget_of(search));
        if (!child || !add_worker(search, child, NULL)) {
            pz_child_free(child);
            return false;
        }
    }
    worker *w = search->workers[index];
    return pz_child_is_running(w->budget) || w->has_chunk ||
           pz_child_start(w->budget, run_on_lent_thread, w);
}

static void ask_for_threads(breadth_first *search) {
    int64_t now = pz_work_done(budget_of(search));
    for (size_t i = 1; i < search->store.writers && now >= search->next_ask; i++) {
        if (search->next_chunk + i * CHUNKS_PER_WORKER > search->layer_end) {
            return;
        }
        if (!start_worker(search, i)) {
            search->next_ask = now + ASKING_INTERVAL;
        }
    }
}

static void report_expanded(worker *w) {
    budget_of(w->search)->progress.expanded += w->expanded;
    w->expanded = 0;
}

static bool wait_for_workers(void *self) {
    breadth_first *search = self;
    for (size_t i = 1; i < search->worker_count; i++) {
        while (pz_child_is_running(search->workers[i]->budget)) {
            if (!pz_child_wait(search->workers[i]->budget)) {
                return false;
            }
        }
        report_expanded(search->workers[i]);
    }
    return true;
}

static void grow_on_lent_thread(pz_budget *budget, void *store) {
    pz_keys_help_to_grow(store, budget);
}

static void start_growing(void *self) {
    breadth_first *search = self;
    for (size_t i = 1; i < search->worker_count; i++) {
        pz_child_start(search->workers[i]->budget, grow_on_lent_thread, &search->store);
    }
}

static bool make_room(breadth_first *search) {
    growth_helpers helpers = {search, start_growing, wait_for_workers};
    return pz_keys_make_room(&search->store, search->store.expander->batch, &helpers);
}

static bool redo_unfinished_chunks(breadth_first *search) {
    worker *own = search->workers[0];
    for (size_t i = 1; i < search->worker_count && !search->is_won; i++) {
        if (search->workers[i]->has_chunk) {
            search->workers[i]->has_chunk = false;
            own->chunk = search->workers[i]->chunk;
            if (!make_room(search) || !expand_chunk(own)) {
                return false;
            }
        }
    }
    return true;
}

static void offer_win(const breadth_first *search) {
    for (size_t i = 0; i < search->worker_count; i++) {
        const worker *w = search->workers[i];
        if (w->winning_id != NO_KEY) {
            pz_keys_offer_path(&search->store, w->winning_id, w->winning_move,
                               search->context->best);
        }
    }
}

/* A store with several writers is slower and larger, so it waits until there is a thread. */
static void share_store_if_useful(breadth_first *search) {
    pz_budget *budget = budget_of(search);
    if (pz_work_done(budget) < search->next_ask) {
        return;
    }
    if (pz_has_idle_thread(budget)) {
        size_t threads = (size_t)pz_most_threads(budget);
        search->store.writers = threads < MAX_WORKERS ? threads : MAX_WORKERS;
    } else {
        search->next_ask = pz_work_done(budget) + ASKING_INTERVAL;
    }
}

static void start_next_layer(breadth_first *search) {
    pz_incumbent *best = search->context->best;
    for (size_t i = 0; i < search->worker_count; i++) {
        search->workers[i]->writer.has_chunk = false;
    }
    search->next_chunk = search->layer_end;
    search->layer_end = search->store.chunk_count;
    search->depth++;
    search->is_last_layer = search->depth + 2 >= best->cost;
    pz_offer_bound(best, search->next_chunk < search->layer_end ? search->depth + 1 : NO_SOLUTION);
    if (search->store.writers == 1 && search->layer_end - search->next_chunk >= CHUNKS_PER_WORKER) {
        share_store_if_useful(search);
    }
}

/* What must be done while no other thread works. False if the search has ended. */
static bool synchronise(breadth_first *search) {
    if (!wait_for_workers(search) || !redo_unfinished_chunks(search)) {
        return false;
    }
    if (search->is_won) {
        offer_win(search);
        return false;
    }
    if (search->next_chunk >= search->layer_end) {
        start_next_layer(search);
    }
    return !pz_is_proven(search->context->best) && make_room(search);
}

static slice_end run(void *self, int64_t until) {
    breadth_first *search = self;
    worker *own = search->workers[0];
    while (pz_work_done(own->budget) < until) {
        bool goes_on = false;
        if (take_chunk(own)) {
            ask_for_threads(search);
            goes_on = expand_chunk(own);
        } else {
            goes_on = synchronise(search);
        }
        report_expanded(own);
        if (!goes_on || (!search->is_won && !pz_spend(own->budget, 1))) {
            return ENGINE_ENDED;
        }
    }
    return SLICE_USED;
}

/* Every thread must have returned before any records are freed. */
static void close_search(void *self) {
    breadth_first *search = self;
    for (size_t i = 1; i < search->worker_count; i++) {
        pz_budget_cancel(search->workers[i]->budget);
    }
    for (size_t i = 1; i < search->worker_count; i++) {
        pz_child_recall(search->workers[i]->budget);
    }
    for (size_t i = 0; i < search->worker_count; i++) {
        report_expanded(search->workers[i]);
        pz_arena_close(&search->workers[i]->arena);
        pz_child_free(i > 0 ? search->workers[i]->budget : NULL);
    }
}

static void *open_search(void *context, pz_arena *arena, const void *settings, int variant) {
    (void)settings;
    (void)variant;
    pz_batched_search *shared = context;
    breadth_first *search = PZ_NEW(arena, breadth_first, 1);
    if (!search) {
        return NULL;
    }
    *search = (breadth_first){shared, .layer_end = 1,
                              .next_ask = pz_work_done(arena->budget) + THREAD_DELAY};
    pz_offer_bound(shared->best, 1);
    bool is_open = pz_keys_open(&search->store, arena, &shared->expander) &&
                   add_worker(search, arena->budget, shared->state);
    return is_open ? search : NULL;
}

pz_engine pz_breadth_first_engine(pz_schedule schedule) {
    return (pz_engine){open_search, run, close_search, .schedule = schedule};
}
