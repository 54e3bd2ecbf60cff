/* Beam search (Lowerre, 1976), for a puzzle that follows puzzle_interface.h.
 *
 * It is a breadth-first search that keeps only the `width` most promising positions at each depth.
 * It proves nothing, but its time is in proportion to its width, and wider beams find cheaper
 * solutions. */
#ifndef PZ_SEARCH_BEAM_H
#define PZ_SEARCH_BEAM_H

#include <string.h>

#include "search/puzzle_interface.h"

/* How far a position looks from the goal, in any unit. The beam keeps the lowest. */
static inline int beam_score(const search_puzzle *puzzle, const search_state *state);

/* A hash of a position, with all its bits well mixed. A collision only loses a position. */
static inline uint64_t beam_hash(const search_puzzle *puzzle, const search_state *state);

enum { BEAM_MAX_INDEX = (1 << 24) - 1, SCORE_BUCKETS = 512 };

/* How a position was reached: by a move from a member of the layer before. */
typedef struct {
    unsigned parent : 24;
    unsigned move : 8;
} beam_link;

typedef struct {
    beam_link link;
    int score;
} beam_candidate;

typedef struct {
    int cost;     /* from the start */
    uint8_t undo; /* the move that leads back to its parent */
} beam_member;

typedef struct {
    const search_puzzle *puzzle;
    pz_incumbent *best;
    pz_arena *arena;
    size_t width;
    beam_member *layer, *next_layer;
    search_state *states, *next_states; /* of those members */
    size_t layer_size;
    PZ_ARRAY(beam_candidate) candidates;
    PZ_ARRAY(beam_link) ranked;   /* the candidates' links, lowest score first */
    beam_link *new_links;         /* of the layer that is being filled */
    PZ_ARRAY(beam_link *) layers; /* the links of each finished layer */
    uint32_t *recent;             /* hashes of positions; a new one overwrites an old one */
    size_t recent_mask;
} beam_search;

/* Fills `ranked` from `candidates`, with a counting sort. */
static inline bool beam_rank(beam_search *search) {
    const beam_candidate *candidates = search->candidates.items;
    size_t count = search->candidates.count;
    if (count == 0) {
        return true;
    }
    if (!PZ_RESERVE(search->arena, &search->ranked, count)) {
        return false;
    }
    int lowest = INT_MAX;
    int highest = INT_MIN;
    for (size_t i = 0; i < count; i++) {
        lowest = candidates[i].score < lowest ? candidates[i].score : lowest;
        highest = candidates[i].score > highest ? candidates[i].score : highest;
    }
    /* If the scores span more than the buckets, near scores share a bucket. */
    int shift = 0;
    while ((highest - lowest) >> shift >= SCORE_BUCKETS) {
        shift++;
    }
    uint32_t starts[SCORE_BUCKETS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[((candidates[i].score - lowest) >> shift) + 1]++;
    }
    for (int bucket = 0; bucket < (highest - lowest) >> shift; bucket++) {
        starts[bucket + 1] += starts[bucket];
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t place = starts[(candidates[i].score - lowest) >> shift]++;
        search->ranked.items[place] = candidates[i].link;
    }
    return pz_spend(search->arena->budget, count + 64);
}

/* Finishes a layer, whose links are in `new_links`. */
static inline bool beam_keep_links(beam_search *search) {
    size_t count = search->layer_size;
    beam_link *links = PZ_NEW(search->arena, beam_link, count);
    if (!links) {
        return false;
    }
    memcpy(links, search->new_links, count * sizeof *links);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    return PZ_APPEND(search->arena, &search->layers, links);
}

/* Offers the solution whose last move is `link`, from the last finished layer. */
static inline bool beam_offer_path(const beam_search *search, beam_link link, int cost) {
    size_t layers = search->layers.count;
    uint8_t *path = PZ_NEW(search->arena, uint8_t, layers + 1);
    if (!path) {
        return false;
    }
    path[layers] = link.move;
    for (size_t layer = layers; layer-- > 0;) {
        link = search->layers.items[layer][link.parent];
        path[layer] = link.move;
    }
    return pz_offer_solution(search->best, path, layers + 1, cost);
}

/* Notes a position's hash, and returns whether it has not been seen lately. */
static inline bool beam_is_new(beam_search *search, uint64_t hash) {
    uint32_t *slot = &search->recent[hash & search->recent_mask];
    uint32_t check = (uint32_t)(hash >> 32);
    bool is_new = *slot != check;
    *slot = check;
    return is_new;
}

/* Lists and scores every move from the layer. Returns false when the budget stops it. */
static inline bool beam_list_candidates(beam_search *search) {
    const search_puzzle *puzzle = search->puzzle;
    search->candidates.count = 0;
    for (size_t parent = 0; parent < search->layer_size; parent++) {
        const search_state *state = state_at(puzzle, search->states, parent);
        uint8_t moves[SEARCH_MAX_MOVES] = {0};
        size_t count = (size_t)list_onward_moves(puzzle, state, search->layer[parent].undo, moves);
        if (!PZ_RESERVE(search->arena, &search->candidates, count) ||
            !pz_spend(search->arena->budget, count * (steps_per_move(puzzle) + 4))) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            search_state local; /* where it fits, the compiler leaves out what no score reads */
            search_state *next = state_size(puzzle) == sizeof local ? &local : search->next_states;
            make_move(puzzle, state, moves[i], next);
            search->candidates.items[search->candidates.count++] =
                (beam_candidate){{.parent = (unsigned)parent & BEAM_MAX_INDEX, .move = moves[i]},
                                 beam_score(puzzle, next)};
        }
    }
    search->arena->budget->progress.expanded += search->layer_size;
    return true;
}

/* Fills the next layer with the best candidates that are new and could still beat the
 * incumbent. If one is the goal, it offers that solution and leaves the layer empty. */
static inline bool beam_fill_layer(beam_search *search) {
    const search_puzzle *puzzle = search->puzzle;
    beam_member *parents = search->layer;
    search->layer = search->next_layer;
    search->next_layer = parents;
    search_state *parent_states = search->states;
    search->states = search->next_states;
    search->next_states = parent_states;
    search->layer_size = 0;
    for (size_t i = 0; i < search->candidates.count && search->layer_size < search->width; i++) {
        if (!pz_spend(search->arena->budget, steps_per_move(puzzle) + 8)) {
            return false;
        }
        beam_link link = search->ranked.items[i];
        const search_state *parent = state_at(puzzle, parent_states, link.parent);
        search_state *state = state_at(puzzle, search->states, search->layer_size);
        make_move(puzzle, parent, link.move, state);
        int cost = parents[link.parent].cost + move_cost(puzzle, parent, link.move);
        if (!beam_is_new(search, beam_hash(puzzle, state)) ||
            cost + bound_to_goal(puzzle, state) >= search->best->cost) {
            continue;
        }
        if (is_goal(puzzle, state)) {
            search->layer_size = 0;
            return beam_offer_path(search, link, cost);
        }
        search->layer[search->layer_size] =
            (beam_member){cost, (uint8_t)inverse_move(puzzle, parent, link.move)};
        search->new_links[search->layer_size++] = link;
    }
    return beam_keep_links(search);
}

static inline bool beam_run(beam_search *search, const search_state *start) {
    enum { RECENT_LAYERS = 16, LEAST_RECENT_SLOTS = 8192 };
    size_t slots = LEAST_RECENT_SLOTS;
    while (slots < search->width * RECENT_LAYERS) {
        slots *= 2;
    }
    search->recent_mask = slots - 1;
    search->recent = PZ_NEW_ZEROED(search->arena, uint32_t, slots);
    search->new_links = PZ_NEW(search->arena, beam_link, search->width);
    search->layer = PZ_NEW(search->arena, beam_member, 2 * search->width);
    search->states = new_states(search->arena, search->puzzle, 2 * search->width);
    if (!search->recent || !search->new_links || !search->layer || !search->states) {
        return false;
    }
    search->next_layer = search->layer + search->width;
    search->next_states = state_at(search->puzzle, search->states, search->width);
    search->layer[0] = (beam_member){.undo = NO_MOVE};
    memcpy(search->states, start, state_size(search->puzzle));
    search->layer_size = 1;
    while (search->layer_size > 0) {
        if (!beam_list_candidates(search) || !beam_rank(search) || !beam_fill_layer(search)) {
            return false;
        }
    }
    return true;
}

/* Runs one beam from `start`, and offers what it finds. Only the cost of `best` limits its depth.
 * Returns false if the budget stops it. */
static inline bool beam_improve(const search_puzzle *puzzle, const search_state *start,
                                size_t width, pz_incumbent *best) {
    pz_arena arena = pz_arena_open(best->arena->budget);
    beam_search search = {.puzzle = puzzle, .best = best, .arena = &arena, .width = width};
    bool finished =
        is_goal(puzzle, start) ? pz_offer_solution(best, NULL, 0, 0) : beam_run(&search, start);
    pz_arena_close(&arena);
    return finished;
}

#endif
