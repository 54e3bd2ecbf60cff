/* The frogs for the beam search of search/beam.h, which proves nothing. Homes are matched as in
 * jump_bound.h.
 *
 * A row's score is mostly its inversions: the pairs of frogs that must still pass each other.
 * Unlike the distance from home, that can always be lowered by a few jumps, so the beam does not
 * stall. The width of the unfinished part is added so that no work is left behind at the ends. */
#include "frogs/frog_beam.h"

#include <string.h>

#include "core/direction.h"
#include "frogs/jump_bound.h"

enum {
    SCORE_PER_INVERSION = 16,
    SCORE_PER_UNFINISHED_CUP = 12,
    SEARCH_MAX_MOVES = PZ_FROGS_MAX_CUPS
};

typedef frog_puzzle search_puzzle;

typedef struct {
    uint8_t homes[PZ_FROGS_MAX_CUPS]; /* of the frog in each cup */
    uint64_t away;                    /* a bit for each cup whose frog is not at home */
    int inversions;                   /* less those of the start, since scores are only compared */
    int16_t distance;                 /* of all the frogs from home */
    uint8_t gap;
} search_state;

#include "search/beam.h"
#include "search/empty_cell.h"

static inline int empty_cell(const search_state *state) {
    return state->gap;
}

static inline int list_moves(const search_puzzle *puzzle, const search_state *state,
                             uint8_t *moves) {
    return list_jumpers(puzzle, state->gap, moves);
}

static inline void move_frog(search_state *state, int home, int from, int to) {
    state->homes[to] = (uint8_t)home;
    state->away = (state->away & ~(UINT64_C(1) << from)) | (uint64_t)(to != home) << to;
    state->distance = (int16_t)(state->distance + abs(home - to) - abs(home - from));
}

/* The frogs of a colour keep their homes in order. So a jump over others of its own colour counts
 * as each of them, and then the jumper, moving up into the cup ahead of it. */
static inline void make_move(const search_puzzle *puzzle, const search_state *from, int move,
                             search_state *to) {
    const uint8_t *colour_at_home = puzzle->goal.cups;
    *to = *from;
    to->gap = (uint8_t)move;
    to->homes[move] = (uint8_t)puzzle->goal.gap;
    int step = move > from->gap ? 1 : -1;
    int colour = colour_at_home[from->homes[move]];
    int ahead = from->gap;
    for (int cup = ahead + step; ahead != move; cup += step) {
        int home = from->homes[cup];
        if (colour_at_home[home] == colour) {
            for (int passed = ahead + step; passed != cup; passed += step) {
                bool was_inverted = (from->homes[passed] > home) == (step > 0);
                to->inversions += was_inverted ? -1 : 1;
            }
            move_frog(to, home, cup, ahead);
            ahead = cup;
        }
    }
}

static inline int bound_to_goal(const search_puzzle *puzzle, const search_state *state) {
    return (state->distance + puzzle->max_jump - 1) / puzzle->max_jump;
}

static inline size_t steps_per_move(const search_puzzle *puzzle) {
    return 4 + (size_t)puzzle->max_jump;
}

static inline int beam_score(const search_puzzle *puzzle, const search_state *state) {
    (void)puzzle;
    uint64_t unfinished = state->away | UINT64_C(1) << state->gap;
    int span = 64 - __builtin_clzll(unfinished) - __builtin_ctzll(unfinished);
    return SCORE_PER_INVERSION * state->inversions + state->distance +
           SCORE_PER_UNFINISHED_CUP * span;
}

static inline uint64_t beam_hash(const search_puzzle *puzzle, const search_state *state) {
    uint64_t hash = 0;
    for (int cup = 0; cup < puzzle->cups; cup += 8) {
        uint64_t word = 0;
        memcpy(&word, state->homes + cup, sizeof word);
        hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    hash *= UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ hash >> 32;
}

static search_state start_state(const frog_puzzle *frogs) {
    frog_target goal;
    pz_frog_target_init(&goal, frogs, &frogs->goal);
    search_state start = {.gap = (uint8_t)frogs->start.gap};
    pz_find_homes(&goal, &frogs->start, start.homes);
    for (int cup = 0; cup < frogs->cups; cup++) {
        if (cup != start.gap && start.homes[cup] != cup) {
            start.distance = (int16_t)(start.distance + abs(start.homes[cup] - cup));
            start.away |= UINT64_C(1) << cup;
        }
    }
    return start;
}

bool pz_frogs_beam(const frog_puzzle *puzzle, size_t width, pz_incumbent *best) {
    search_state start = start_state(puzzle);
    return beam_improve(puzzle, &start, width, best);
}
