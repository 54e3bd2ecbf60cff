/* Gives out the turns of a layered search, and takes them in. One lock guards the open lists and
 * all decisions. Nothing polls a budget while it holds that lock, since a poll may block. */
#include "search/layered/layered_search.h"

#include <pthread.h>

#include "core/direction.h"
#include "search/layered/layer_queue.h"

/* The expansions in a turn. Turns shorten toward the end of a layer, so that all end together. */
enum { SHORTEST_TURN = 8, LONGEST_TURN = 256 };

/* How often a worker looks for the lock, or for a turn, before it gives up its processor or its
 * slice. Each takes some tens of microseconds, which is about a turn. */
enum { TRIES_FOR_LOCK = 1000, LOOKS_FOR_TURN = 50000 };

/* About the work of an expansion, and the least that a rank is given before it may be left. */
enum { WORK_PER_STATE = 300, PATIENCE = 100000 };

enum { CACHE_LINE = 64, PREFETCH_DEPTH = 3 };

struct layered_search {
    layered_puzzle puzzle;
    shared_table table;
    char padding[CACHE_LINE];
    atomic_uint changes; /* rises whenever a turn may have become free */
    char more_padding[CACHE_LINE];

    pthread_mutex_t lock;
    int turns;                   /* that have not been handed in */
    size_t crowd;                /* the most workers that have wanted one at once */
    int side;                    /* that is being expanded */
    int64_t work_in_rank[SIDES]; /* since the side's lowest rank last rose */
    counts ceiling;
    uint32_t meeting; /* whose solution is still to be offered, or NO_STATE */
    size_t next_part; /* of the growing table */
    bool is_exhausted, lacks_memory;
    layer_queue open[SIDES];
    pz_budget memory; /* owns the table and the lists, whichever thread enlarges them */
};

typedef struct {
    enum { NO_TURN, EXPAND, OFFER, GROW, SEARCH_ENDED } kind;
    size_t number; /* of expansions, or of the meeting's state, or of the table's part */
    bool is_done;
    int64_t work; /* that its expansions took */
} turn;

static void lock(layered_search *search) {
    for (int tries = 0; tries < TRIES_FOR_LOCK; tries++) {
        if (pthread_mutex_trylock(&search->lock) == 0) {
            return;
        }
    }
    pthread_mutex_lock(&search->lock);
}

/* ---- Under the lock ---- */

/* Each worker prunes by its own incumbent too, so the bounds must know of them all. */
static void share_ceiling(layer_worker *w) {
    layered_search *search = w->search;
    if (w->meeting != NO_STATE && is_less(w->ceiling, search->ceiling)) {
        search->meeting = w->meeting;
        search->ceiling = w->ceiling;
    }
    counts own = {w->best->cost, w->breaks_ties ? w->best->second_count : 0};
    if (is_less(own, search->ceiling)) {
        search->ceiling = own;
    }
    w->ceiling = search->ceiling;
    w->meeting = NO_STATE;
}

static void hand_in_states(layer_worker *w) {
    layered_search *search = w->search;
    pz_arena *arena = &search->memory.kept;
    layer_queue *open = &search->open[w->side];
    for (size_t i = 0; i < w->layer.count && !search->lacks_memory; i++) {
        search->lacks_memory = !layer_queue_add(arena, open, w->lowest, w->layer.items[i]);
    }
    for (size_t i = 0; i < w->later.count && !search->lacks_memory; i++) {
        placed_state state = w->later.items[i];
        search->lacks_memory = !layer_queue_add(arena, open, state.place, state.id);
    }
    w->layer.count = w->later.count = 0;
}

static void hand_in(layer_worker *w, turn t) {
    layered_search *search = w->search;
    hand_in_states(w);
    search->work_in_rank[w->side] += t.work;
    if (t.kind == OFFER && t.is_done) {
        search->meeting = NO_STATE;
    }
    share_ceiling(w);
    if (t.kind != NO_TURN) {
        search->turns--;
        search->changes++;
    }
}

/* A guess at the work that it takes to raise a side's rank. A rank that has taken long already is
 * likely to take long still, since its states may keep adding others of the same rank. */
static int64_t work_to_rise(const layered_search *search, int side) {
    return (int64_t)search->open[side].count * WORK_PER_STATE + search->work_in_rank[side];
}

static int easier_side(const layered_search *search) {
    const bool *expands = search->puzzle.expands;
    bool is_easier = work_to_rise(search, BACKWARD) < work_to_rise(search, FORWARD);
    bool backward = expands[FORWARD] == expands[BACKWARD] ? is_easier : expands[BACKWARD];
    return backward ? BACKWARD : FORWARD;
}

/* Whether to leave a rank unfinished. */
static bool is_on_wrong_side(const layered_search *search) {
    return work_to_rise(search, search->side) >
           2 * work_to_rise(search, easier_side(search)) + PATIENCE;
}

/* Moves on to a layer that has states, if there is one. No turn may be out. */
static void find_layer(layered_search *search) {
    search->is_exhausted = search->open[FORWARD].count == 0 || search->open[BACKWARD].count == 0;
    while (!search->is_exhausted && !search->lacks_memory &&
           pz_layer_size(&search->open[search->side]) == 0) {
        layer_queue *open = &search->open[search->side];
        int rank = open->lowest.first;
        search->lacks_memory = !pz_next_layer(&search->memory.kept, open);
        if (open->lowest.first != rank) {
            search->work_in_rank[search->side] = 0;
            search->side = easier_side(search);
        }
    }
}

/* What can be done only while no turn is out. */
static void prepare_turns(layered_search *search) {
    shared_table *table = &search->table;
    if (table->parts > 0 && search->next_part == table->parts) {
        pz_end_growth(table);
        search->next_part = 0;
    }
    if (table->parts > 0 || search->meeting != NO_STATE) {
        return;
    }
    find_layer(search);
    if (is_on_wrong_side(search)) {
        search->side = !search->side;
        find_layer(search);
    }
    if (shared_table_is_full(table) && !search->is_exhausted && !pz_begin_growth(table)) {
        search->lacks_memory = true;
    }
}

/* Turns the lowest open ranks into lower bounds. */
static void raise_bounds(const layered_search *search, pz_incumbent *best) {
    counts forward = search->open[FORWARD].lowest;
    counts backward = search->open[BACKWARD].lowest;
    counts ceiling = search->ceiling;
    int64_t ranks = search->is_exhausted ? INT64_MAX - 1 : (int64_t)forward.first + backward.first;
    int bound = (ranks + 1) / 2 < ceiling.first ? (int)((ranks + 1) / 2) : ceiling.first;
    if (ceiling.first != NO_SOLUTION) {
        bound += (ceiling.first - bound) % search->puzzle.cost_step;
    }
    pz_offer_bound(best, bound);
    if (!search->puzzle.breaks_ties || ranks / 2 < ceiling.first || best->cost != ceiling.first ||
        best->cost == NO_SOLUTION) {
        return;
    }
    int second =
        ranks > 2 * (int64_t)ceiling.first ? NO_SOLUTION : forward.second + backward.second;
    best->second_bound = max_int(best->second_bound, min_int(second, ceiling.second));
}

static turn take_states(layer_worker *w) {
    layered_search *search = w->search;
    layer_queue *open = &search->open[search->side];
    size_t size = pz_layer_size(open);
    size_t length = size / (2 * search->crowd) + SHORTEST_TURN;
    length = length > LONGEST_TURN || search->crowd == 1 ? LONGEST_TURN : length;
    size_t count = size < length ? size : length;
    if (count == 0) {
        return (turn){.kind = NO_TURN};
    }
    if (!PZ_RESERVE(w->arena, &w->layer, count)) {
        return (turn){.kind = SEARCH_ENDED};
    }
    memcpy(w->layer.items, pz_layer_take(open, count), count * sizeof *w->layer.items);
    w->layer.count = count;
    w->side = search->side;
    w->lowest = open->lowest;
    int64_t least_gain = search->puzzle.breaks_ties ? 0 : search->puzzle.cost_step;
    w->last_rank = 2 * (search->ceiling.first - least_gain) - search->open[!w->side].lowest.first;
    return (turn){.kind = EXPAND, .number = length};
}

static turn choose_turn(layer_worker *w) {
    layered_search *search = w->search;
    if (search->table.parts > 0) {
        bool is_left = search->next_part < search->table.parts;
        return is_left ? (turn){.kind = GROW, .number = search->next_part++} : (turn){0};
    }
    if (search->meeting != NO_STATE) {
        return (turn){.kind = search->turns == 0 ? OFFER : NO_TURN, .number = search->meeting};
    }
    if (search->is_exhausted) {
        return (turn){.kind = SEARCH_ENDED};
    }
    bool must_wait =
        shared_table_is_full(&search->table) || (search->turns > 0 && is_on_wrong_side(search));
    return must_wait ? (turn){.kind = NO_TURN} : take_states(w);
}

static turn take_turn(layer_worker *w) {
    layered_search *search = w->search;
    if (search->turns == 0 && !search->lacks_memory) {
        prepare_turns(search);
    }
    if (search->lacks_memory) {
        pz_note_no_memory(w->arena->budget);
        return (turn){.kind = SEARCH_ENDED};
    }
    raise_bounds(search, w->best);
    if (pz_is_decided(w->best)) {
        return (turn){.kind = SEARCH_ENDED};
    }
    search->crowd += (size_t)search->turns == search->crowd;
    w->states = search->table.states;
    turn t = choose_turn(w);
    search->turns += t.kind != NO_TURN && t.kind != SEARCH_ENDED;
    return t;
}

/* ---- A worker's turns ---- */

/* It stops early for a solution, since that is offered between turns. */
static void expand_states(layer_worker *w, size_t most, int64_t until) {
    pz_budget *budget = w->arena->budget;
    bool (*expand)(layer_worker *, uint32_t) = w->search->puzzle.expand;
    for (size_t i = 0;
         i < most && w->layer.count > 0 && w->meeting == NO_STATE && pz_work_done(budget) < until;
         i++) {
        uint32_t id = w->layer.items[--w->layer.count];
        if (w->layer.count >= PREFETCH_DEPTH) {
            uint32_t soon = w->layer.items[w->layer.count - PREFETCH_DEPTH];
            __builtin_prefetch(state_key(&w->states, soon));
            __builtin_prefetch(&paths_to(w, soon)->words[w->side]);
        }
        if (!path_to(w, id, w->side).is_closed && !expand(w, id)) {
            w->layer.items[w->layer.count++] = id;
            return;
        }
    }
}

static bool changes_soon(const layered_search *search, unsigned seen) {
    for (int looks = 0; looks < LOOKS_FOR_TURN; looks++) {
        if (atomic_load_explicit(&search->changes, memory_order_relaxed) != seen) {
            return true;
        }
    }
    return false;
}

slice_end pz_layered_run(void *self, int64_t until) {
    layer_worker *w = self;
    layered_search *search = w->search;
    pz_budget *budget = w->arena->budget;
    for (turn t = {.kind = NO_TURN};;) {
        bool is_stopped = !pz_spend(budget, 1) || budget->stopped_by != PZ_NOT_STOPPED;
        lock(search);
        hand_in(w, t);
        if (is_stopped || pz_work_done(budget) >= until) {
            pthread_mutex_unlock(&search->lock);
            return is_stopped ? ENGINE_ENDED : SLICE_USED;
        }
        t = take_turn(w);
        unsigned seen = search->changes;
        pthread_mutex_unlock(&search->lock);
        switch (t.kind) {
        case EXPAND:
            t.work = -pz_work_done(budget);
            expand_states(w, t.number, until);
            t.work += pz_work_done(budget);
            break;
        case OFFER:
            t.is_done = search->puzzle.offer(w, (uint32_t)t.number);
            break;
        case GROW:
            pz_move_part(&search->table, t.number, budget);
            break;
        case NO_TURN:
            if (!changes_soon(search, seen)) {
                return ENGINE_WAITS;
            }
            break;
        case SEARCH_ENDED:
            return ENGINE_ENDED;
        }
    }
}

bool pz_layered_reserve_ids(layer_worker *w) {
    return pz_reserve_ids(&w->search->table, &w->ids);
}

/* ---- Opening and closing ---- */

layer_worker pz_layered_join(layered_search *search, pz_arena *arena, pz_incumbent *best) {
    return (layer_worker){search, arena, best, .breaks_ties = search->puzzle.breaks_ties,
                          .meeting = NO_STATE};
}

bool pz_layered_open(layer_worker *w, pz_arena *arena, pz_incumbent *best,
                     const layered_puzzle *puzzle) {
    layered_search *search = w->search = PZ_NEW(arena, layered_search, 1);
    if (!search) {
        return false;
    }
    *search = (layered_search){.puzzle = *puzzle,
                               .lock = PTHREAD_MUTEX_INITIALIZER,
                               .crowd = 1,
                               .ceiling = {NO_SOLUTION, NO_SOLUTION},
                               .meeting = NO_STATE};
    pz_budget_init(&search->memory, arena->budget->root);
    *w = pz_layered_join(search, arena, best);
    share_ceiling(w);
    return pz_shared_table_open(&search->table, &search->memory.kept, puzzle->key_words,
                                best_paths_size(puzzle->breaks_ties));
}

void pz_layered_close(layer_worker *first) {
    if (first->search) {
        pz_arena_close(&first->search->memory.kept);
        pthread_mutex_destroy(&first->search->lock);
        first->search = NULL;
    }
}

bool pz_begin_starts(layer_worker *w, int side, int first_rank, size_t count) {
    shared_table *table = &w->search->table;
    while (table->states.count - table->reserved < count) {
        if (!pz_begin_growth(table)) {
            pz_note_no_memory(w->arena->budget);
            return false;
        }
        for (size_t part = 0; part < table->parts; part++) {
            pz_move_part(table, part, w->arena->budget);
        }
        pz_end_growth(table);
    }
    w->states = table->states;
    w->side = side;
    w->lowest = (counts){first_rank, 0};
    w->search->open[side] =
        (layer_queue){.breaks_ties = w->breaks_ties, .first_rank = first_rank, .lowest = w->lowest};
    return true;
}

bool pz_end_starts(layer_worker *w) {
    hand_in(w, (turn){.kind = NO_TURN});
    w->search->side = w->search->puzzle.expands[BACKWARD] ? BACKWARD : FORWARD;
    return pz_spend(w->arena->budget, 1) && w->arena->budget->stopped_by == PZ_NOT_STOPPED;
}
