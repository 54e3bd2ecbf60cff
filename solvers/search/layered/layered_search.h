/* An exact bidirectional search that any number of threads work on together. It uses balanced
 * potentials (Ikeda and others, "A fast algorithm for finding better routes by AI search
 * techniques", 1994). The puzzle supplies the steps and the bounds.
 *
 * Each side has a consistent lower bound on the first count, from a state to its far end. A state's
 * *rank* is twice its count from that side's start, plus that side's bound, minus the other side's
 * bound. Taking states in order of rank is Dijkstra's algorithm on reweighted steps. So the lowest
 * open ranks of the two sides add up to at most twice the cost of any solution not yet found, which
 * is the proof. With a tie-break, states of equal rank are taken in order of the second count, and
 * the same argument holds for the pair of counts.
 *
 * The states of one layer (layer_queue.h) may be expanded in any order, so that is what threads
 * share. Each has a *worker*, which takes *turns*: it takes some states of the lowest layer,
 * expands them, and hands in their children together with whatever it has not finished. The next
 * layer begins when the last turn has been handed in. A worker holds nothing between its slices,
 * and an expansion that is cut short is done again, so a thread may leave at any poll. */
#ifndef PZ_SEARCH_LAYERED_SEARCH_H
#define PZ_SEARCH_LAYERED_SEARCH_H

#include "search/layered/best_paths.h"
#include "search/layered/shared_table.h"
#include "search/portfolio.h"

enum { FORWARD, BACKWARD, SIDES };

typedef struct layered_search layered_search;
typedef struct layer_worker layer_worker;

typedef struct {
    size_t key_words;
    bool breaks_ties;
    int cost_step; /* the first counts of any two solutions differ by a multiple of this */
    bool expands[SIDES];

    /* Calls layer_reach for the children of a state of the worker's side, or else layer_postpone
     * for the state, and closes it. False if any of those fails. */
    bool (*expand)(layer_worker *w, uint32_t id);
    /* Offers the solution through a state that both sides have reached. No other worker has a turn
     * meanwhile. False if the budget stops it. */
    bool (*offer)(layer_worker *w, uint32_t id);
} layered_puzzle;

typedef struct {
    uint32_t id;
    counts place;
} placed_state;

struct layer_worker {
    layered_search *search;
    pz_arena *arena;
    pz_incumbent *best;

    /* Copied from the search for each turn. */
    pz_state_table states;
    bool breaks_ties;
    int side;
    counts lowest;     /* the place of the layer */
    counts ceiling;    /* the cost of the best solution that any worker knows of */
    int64_t last_rank; /* see is_too_late */

    /* To be handed in. */
    PZ_ARRAY(uint32_t) layer; /* a stack of the states that it is to expand */
    PZ_ARRAY(placed_state) later;
    uint32_t meeting; /* the state at which it has lowered the ceiling, or NO_STATE */

    id_range ids;
};

/* Makes an empty search, whose first worker is `w`. `arena` and `best` are the solving thread's.
 * False if there is no memory. Call pz_layered_close in either case. */
bool pz_layered_open(layer_worker *w, pz_arena *arena, pz_incumbent *best,
                     const layered_puzzle *puzzle);

/* Frees the search. No worker may be running. */
void pz_layered_close(layer_worker *first);

/* Put these round the calls of layer_reach for each side's starts, forward first. There may be up
 * to `count`, none with a rank below `first_rank`. False if there is no memory. */
bool pz_begin_starts(layer_worker *w, int side, int first_rank, size_t count);
bool pz_end_starts(layer_worker *w);

/* A further worker, with the arena and the incumbent of its own thread. */
layer_worker pz_layered_join(layered_search *search, pz_arena *arena, pz_incumbent *best);

/* The `run` function of an engine whose struct starts with a layer_worker. */
slice_end pz_layered_run(void *self, int64_t until);

/* ---- For `expand` and `offer` ---- */

static inline best_paths *paths_to(const layer_worker *w, uint32_t id) {
    return state_data(&w->states, id);
}

static inline path path_to(const layer_worker *w, uint32_t id, int side) {
    return read_path(paths_to(w, id), side, w->breaks_ties);
}

/* Whether a solution with at least this cost could be better than the best one. */
static inline bool may_improve(const layer_worker *w, counts cost) {
    return is_less(cost, w->ceiling);
}

/* Whether a child with at least this rank may be dropped, without even being looked up. Its rank
 * and the other side's lowest add up to more than a better solution allows. So if one leads through
 * it, the other side has expanded it already, and the two sides have met at its parent. */
static inline bool is_too_late(const layer_worker *w, int rank) {
    return rank > w->last_rank;
}

/* A path to a state. */
typedef struct {
    const uint64_t *key;
    uint32_t hash;
    uint32_t id; /* as state_find gave it */
    path path;
} arrival;

/* Whether the worker's side has a path to that state which costs no more. */
static inline bool is_no_better(const layer_worker *w, const arrival *a) {
    return a->id != NO_STATE && !is_less(a->path.cost, path_to(w, a->id, w->side).cost);
}

/* Whether a state with this rank and cost is in a later layer than the worker's. */
static inline bool is_for_later(const layer_worker *w, int rank, counts cost) {
    return rank > w->lowest.first || cost.second > w->lowest.second;
}

/* A state must never have a path that is not queued, so the memory comes first. The stack keeps one
 * more place, for putting back the state that is being expanded. */
static inline bool has_room_to_queue(layer_worker *w) {
    return PZ_RESERVE(w->arena, &w->layer, 2) && PZ_RESERVE(w->arena, &w->later, 1);
}

static inline void queue_state(layer_worker *w, uint32_t id, int rank, counts cost) {
    if (is_for_later(w, rank, cost)) {
        counts place = {rank > w->lowest.first ? rank : w->lowest.first, cost.second};
        w->later.items[w->later.count++] = (placed_state){id, place};
    } else {
        w->layer.items[w->layer.count++] = id;
    }
}

/* Queues a state again, whose rank was underestimated. False if there is no memory. */
static inline bool layer_postpone(layer_worker *w, uint32_t id, int rank, counts cost) {
    if (!has_room_to_queue(w)) {
        return false;
    }
    queue_state(w, id, rank, cost);
    return true;
}

/* Notes that a state needs no further expansion. False if the budget has stopped the work at any
 * time in this slice, since children may then be missing. */
static inline bool layer_close(layer_worker *w, uint32_t id) {
    if (w->arena->budget->stopped_by != PZ_NOT_STOPPED) {
        return false;
    }
    close_path(paths_to(w, id), w->side);
    return true;
}

/* pz_reserve_ids for the worker. */
bool pz_layered_reserve_ids(layer_worker *w);

/* Records and queues a path, unless another worker has just found one as cheap. `rank` may be an
 * underestimate. False if there is no room for it. */
static inline bool layer_reach(layer_worker *w, const arrival *a, int rank) {
    counts cost = a->path.cost;
    if (cost.first >= UNREACHED) {
        pz_note_no_memory(w->arena->budget);
        return false;
    }
    if (!has_room_to_queue(w)) {
        return false;
    }
    uint32_t id = a->id;
    if (id == NO_STATE) {
        if (w->ids.next == w->ids.end && !pz_layered_reserve_ids(w)) {
            return false;
        }
        for (size_t i = 0; i < w->states.key_words; i++) {
            state_key(&w->states, w->ids.next)[i] = a->key[i];
        }
        set_first_path(paths_to(w, w->ids.next), w->side, w->breaks_ties, a->path);
        id = publish_state(&w->states, w->ids.next, a->hash);
        if (id == w->ids.next) {
            w->ids.next++;
            queue_state(w, id, rank, cost);
            return true;
        }
    }
    if (improve_path(paths_to(w, id), w->side, w->breaks_ties, a->path)) {
        queue_state(w, id, rank, cost);
        counts rest = path_to(w, id, !w->side).cost;
        counts total = {cost.first + rest.first, cost.second + rest.second};
        if (rest.first != UNREACHED && may_improve(w, total)) {
            w->ceiling = total;
            w->meeting = id;
        }
    }
    return true;
}

#endif
