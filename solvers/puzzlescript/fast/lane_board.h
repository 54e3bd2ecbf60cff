/* The boards of all the lanes, with a journal of what a key press has written on them. */
#ifndef PZ_PUZZLESCRIPT_LANE_BOARD_H
#define PZ_PUZZLESCRIPT_LANE_BOARD_H

#include "puzzlescript/fast/fast_engine.h"
#include "puzzlescript/fast/lanes.h"

/* The moments that the journal can compare the board with. */
typedef enum { PRESS_START, TURN_START, CYCLE_START, MOMENTS } moment;

typedef struct {
    uint32_t cells[MAX_SEGMENTS];
} match_site;

/* A pattern's matches are a range of the board's. */
typedef struct {
    size_t first, end, next;
} match_range;

/* The lanes in which a turn's rules gave each command. */
typedef struct {
    lanes again, cancel, checkpoint, restart, win;
} commands;

typedef struct {
    commands given;
    lanes banned[PS_MAX_TAGS + 1]; /* for each tag */
    ps_fast_engine *engine;
    const ps_plan *plan;
    pz_arena *arena;
    bool is_stopped; /* by the budget, or it has given up: the press is then worthless */
    size_t steps;    /* not yet counted in the budget */

    lanes *at;          /* for each place */
    uint64_t *occupied; /* the places that have any lane set */

    /* Each place that outlasts a turn and has been written, with what it held at each moment. One
     * that was first written after a moment held then what it held at the start of the press. */
    size_t journal_count;
    ps_place *journal;
    bool *is_in_journal;
    lanes *held[MOMENTS];
    size_t held_count[MOMENTS];

    /* Scratch for running a rule. */
    uint64_t *candidates;          /* a set of cells for each segment of each pattern */
    uint64_t *in_row_order;        /* a set of cells */
    uint64_t *player_cells;        /* another */
    uint32_t *cell_list, *seekers; /* lists of cells */
    lane_array matches;
    PZ_ARRAY(match_site) sites;
    size_t match_count;
    match_range *ranges; /* for each pattern */
    lanes *combined;     /* for each pattern, and one more */

    lanes *waiting; /* for each group of a phase: the lanes that have left the loop that it ends */
    lanes *cell_sets; /* CELL_SETS arrays with a vector for each cell, as scratch */
} board;

enum { CELL_SETS = 4, STEPS_AT_A_TIME = 256 };

static inline lanes *cell_set(const board *b, size_t which) {
    return b->cell_sets + which * b->plan->stride;
}

/* Returns false if the engine must stop. */
static inline bool poll_budget(board *b) {
    if (b->steps >= STEPS_AT_A_TIME) {
        b->is_stopped |= !pz_spend(b->arena->budget, b->steps);
        b->steps = 0;
    }
    return !b->is_stopped;
}

static inline void give_up(board *b) {
    b->engine->has_given_up = true;
    b->is_stopped = true;
}

static inline void put(board *b, ps_place place, lanes value) {
    b->at[place] = value;
    uint64_t *word = &b->occupied[place / 64];
    *word = (*word & ~(UINT64_C(1) << place % 64)) | (uint64_t)any(value) << place % 64;
}

static inline void enter_in_journal(board *b, ps_place place) {
    if (place < b->plan->kept_end && !b->is_in_journal[place]) {
        b->is_in_journal[place] = true;
        b->held[PRESS_START][b->journal_count] = b->at[place];
        b->journal[b->journal_count++] = place;
    }
}

/* These two return the lanes that they change. */
static inline lanes add_at(board *b, ps_place place, lanes where) {
    enter_in_journal(b, place);
    lanes old = b->at[place];
    b->at[place] = old | where; /* which must not be empty */
    add_bit(b->occupied, place);
    return where & ~old;
}

static inline lanes remove_at(board *b, ps_place place, lanes where) {
    lanes changed = b->at[place] & where;
    if (any(changed)) {
        enter_in_journal(b, place);
        put(b, place, b->at[place] ^ changed);
    }
    return changed;
}

static inline void mark_moment(board *b, moment when) {
    b->held_count[when] = b->journal_count;
    for (size_t i = 0; i < b->journal_count; i++) {
        b->held[when][i] = b->at[b->journal[i]];
    }
    b->steps += b->journal_count / 2;
}

static inline lanes held_at(const board *b, moment when, size_t entry) {
    return b->held[entry < b->held_count[when] ? when : PRESS_START][entry];
}

static inline lanes changed_since(const board *b, moment when) {
    lanes changed = NO_LANES;
    for (size_t i = 0; i < b->journal_count; i++) {
        changed |= held_at(b, when, i) ^ b->at[b->journal[i]];
    }
    return changed;
}

static inline void undo_turn(board *b, lanes where) {
    for (size_t i = 0; i < b->journal_count; i++) {
        ps_place place = b->journal[i];
        put(b, place, (b->at[place] & ~where) | (held_at(b, TURN_START, i) & where));
    }
    b->steps += b->journal_count;
}

static inline void undo_press(board *b) {
    for (size_t i = 0; i < b->journal_count; i++) {
        put(b, b->journal[i], b->held[PRESS_START][i]);
        b->is_in_journal[b->journal[i]] = false;
    }
    b->steps += b->journal_count;
    b->journal_count = 0;
}

/* The lanes in which a cell passes a test. */
static inline lanes passing(const board *b, plan_test test, size_t cell) {
    lanes all = ALL_LANES;
    lanes some = NO_LANES;
    for (size_t i = 0; i < test.planes.count; i++) {
        all &= b->at[test.planes.items[i] + cell];
        some |= b->at[test.planes.items[i] + cell];
    }
    return test.needs_all ? all : some;
}

/* One word of the set of cells that may pass a test in some lane. */
static inline uint64_t may_pass(const board *b, plan_test test, size_t word) {
    uint64_t all = UINT64_MAX;
    uint64_t some = 0;
    for (size_t i = 0; i < test.planes.count; i++) {
        all &= bits_at(b->occupied, test.planes.items[i] + word * 64);
        some |= bits_at(b->occupied, test.planes.items[i] + word * 64);
    }
    return (test.needs_all ? all : some) & b->plan->every_cell[word];
}

/* Puts the cells of a set in `cell_list`, in order, and returns how many there are. */
static inline size_t list_cells(board *b, const uint64_t *set) {
    size_t count = 0;
    for (size_t word = 0; word < b->plan->words; word++) {
        for (uint64_t bits = set[word]; bits; bits &= bits - 1) {
            b->cell_list[count++] = (uint32_t)(word * 64 + lowest_bit(bits));
        }
    }
    return count;
}

/* The same for the cells that may pass a test. */
static inline size_t list_cells_that_may_pass(board *b, plan_test test) {
    for (size_t word = 0; word < b->plan->words; word++) {
        b->candidates[word] = may_pass(b, test, word);
    }
    return list_cells(b, b->candidates);
}

static inline lanes *new_lanes(pz_arena *arena, size_t count, bool zeroed) {
    return aligned_in(zeroed ? pz_alloc_zeroed(arena, count + 1, sizeof(lanes))
                             : pz_resize(arena, NULL, count + 1, sizeof(lanes)));
}

/* Sets up a board with the start in every lane. False without memory. */
static inline bool open_board(board *b, ps_fast_engine *engine, pz_arena *arena) {
    const ps_plan *plan = &engine->plan;
    size_t patterns = plan->most_patterns + 1;
    *b =
        (board){.engine = engine,
                .plan = plan,
                .arena = arena,
                .at = new_lanes(arena, plan->end, true),
                .occupied = PZ_NEW(arena, uint64_t, place_set_words(plan)),
                .journal = PZ_NEW(arena, ps_place, plan->kept_end),
                .is_in_journal = PZ_NEW_ZEROED(arena, bool, plan->kept_end),
                .candidates = PZ_NEW(arena, uint64_t, patterns * MAX_SEGMENTS * plan->words),
                .in_row_order = PZ_NEW(arena, uint64_t, plan->words),
                .player_cells = PZ_NEW(arena, uint64_t, plan->words),
                .cell_list = PZ_NEW(arena, uint32_t, plan->cells),
                .seekers = PZ_NEW(arena, uint32_t, plan->cells),
                .ranges = PZ_NEW_ZEROED(arena, match_range, patterns),
                .combined = new_lanes(arena, patterns, false),

                .waiting = new_lanes(arena, plan->early.group_count + plan->late.group_count, true),
                .cell_sets = new_lanes(arena, CELL_SETS * plan->stride, false)};
    bool is_open = b->at && b->occupied && b->journal && b->is_in_journal && b->candidates &&
                   b->in_row_order && b->cell_list && b->ranges && b->combined && b->waiting &&
                   b->seekers && b->player_cells && b->cell_sets;
    for (moment when = PRESS_START; is_open && when < MOMENTS; when++) {
        bool is_used = when == PRESS_START || plan->commands & (PS_AGAIN | PS_RESTART);
        b->held[when] = new_lanes(arena, is_used ? plan->kept_end : 0, false);
        is_open = b->held[when] != NULL;
    }
    for (size_t word = 0; is_open && word < place_set_words(plan); word++) {
        b->occupied[word] = plan->start[word];
        for (uint64_t bits = plan->start[word]; bits; bits &= bits - 1) {
            b->at[word * 64 + lowest_bit(bits)] = ALL_LANES;
        }
    }
    return is_open;
}

#endif
