/* Beam search (Lowerre, 1976), for a puzzle that follows puzzle_interface.h.
 *
 * It is a breadth-first search that keeps only the `width` most promising positions at each depth.
 * It proves nothing, but its time is in proportion to its width, and wider beams find cheaper
 * solutions. */
#ifndef PZ_SEARCH_BEAM_H
#define PZ_SEARCH_BEAM_H

#include <string.h>

#include "search/beam_selection.h"
#include "search/puzzle_interface.h"

/* How far a position looks from the goal, in any unit. The beam keeps the lowest. */
static inline int beam_score(const search_puzzle *puzzle, const search_state *state);

/* A hash of a position, with all its bits well mixed. A collision only loses a position. */
static inline uint64_t beam_hash(const search_puzzle *puzzle, const search_state *state);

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
    beam_selection selection;
} beam_search;

/* Lists and scores every move from the layer. Returns false when the budget stops it. */
static inline bool beam_list_candidates(beam_search *search) {
    const search_puzzle *puzzle = search->puzzle;
    beam_candidates *candidates = &search->selection.candidates;
    candidates->count = 0;
    for (size_t parent = 0; parent < search->layer_size; parent++) {
        const search_state *state = state_at(puzzle, search->states, parent);
        uint8_t moves[SEARCH_MAX_MOVES] = {0};
        size_t count = (size_t)list_onward_moves(puzzle, state, search->layer[parent].undo, moves);
        if (!PZ_RESERVE(search->arena, candidates, count) ||
            !pz_spend(search->arena->budget, count * (steps_per_move(puzzle) + 4))) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            search_state local; /* where it fits, the compiler leaves out what no score reads */
            search_state *next = state_size(puzzle) == sizeof local ? &local : search->next_states;
            make_move(puzzle, state, moves[i], next);
            candidates->items[candidates->count++] =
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
    beam_selection *selection = &search->selection;
    beam_member *parents = search->layer;
    search->layer = search->next_layer;
    search->next_layer = parents;
    search_state *parent_states = search->states;
    search->states = search->next_states;
    search->next_states = parent_states;
    search->layer_size = 0;
    for (size_t i = 0; i < selection->candidates.count && search->layer_size < search->width; i++) {
        if (!pz_spend(search->arena->budget, steps_per_move(puzzle) + 8)) {
            return false;
        }
        beam_link link = selection->ranked.items[i];
        const search_state *parent = state_at(puzzle, parent_states, link.parent);
        search_state *state = state_at(puzzle, search->states, search->layer_size);
        make_move(puzzle, parent, link.move, state);
        int cost = parents[link.parent].cost + move_cost(puzzle, parent, link.move);
        if (!beam_is_new(selection, beam_hash(puzzle, state)) ||
            cost + bound_to_goal(puzzle, state) >= search->best->cost) {
            continue;
        }
        if (is_goal(puzzle, state)) {
            search->layer_size = 0;
            return pz_beam_offer_path(selection, link, cost, search->best);
        }
        search->layer[search->layer_size] =
            (beam_member){cost, (uint8_t)inverse_move(puzzle, parent, link.move)};
        selection->new_links[search->layer_size++] = link;
    }
    return pz_beam_keep_links(selection, search->layer_size);
}

static inline bool beam_run(beam_search *search, const search_state *start) {
    search->layer = PZ_NEW(search->arena, beam_member, search->width);
    search->next_layer = PZ_NEW(search->arena, beam_member, search->width);
    search->states = new_states(search->arena, search->puzzle, search->width);
    search->next_states = new_states(search->arena, search->puzzle, search->width);
    if (!search->layer || !search->next_layer || !search->states || !search->next_states ||
        !pz_beam_selection_init(&search->selection, search->arena, search->width)) {
        return false;
    }
    search->layer[0] = (beam_member){.undo = NO_MOVE};
    memcpy(search->states, start, state_size(search->puzzle));
    search->layer_size = 1;
    while (search->layer_size > 0) {
        if (!beam_list_candidates(search) || !pz_beam_rank(&search->selection) ||
            !beam_fill_layer(search)) {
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
