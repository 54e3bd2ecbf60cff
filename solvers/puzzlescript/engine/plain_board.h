/* The board of the plain engine during a key press: a plane of bits for each fact, laid out as in a
 * position, and how many cells have each. */
#ifndef PZ_PUZZLESCRIPT_ENGINE_PLAIN_BOARD_H
#define PZ_PUZZLESCRIPT_ENGINE_PLAIN_BOARD_H

#include <string.h>

#include "core/budget_internal.h"
#include "puzzlescript/program.h"

/* Where a pattern matches: its first cell, and how many cells each ellipsis skips. */
typedef struct {
    int row, col;
    int gaps[2];
} ps_match;

/* The matches of one pattern, as places in the board's `matches`. */
typedef struct {
    size_t first, end, current;
} ps_match_range;

typedef struct {
    pz_arena arena;
    const pz_puzzlescript *game;
    int rows, cols;
    size_t plane_words;
    uint64_t *planes;
    uint32_t *counts;
    uint8_t *rigid_tags; /* for each cell, for each layer; NULL in a game without rigid rules */
    unsigned commands;
    bool stopped; /* by the budget: the board then means nothing */

    bool *fired_lines; /* optional: set for each of the game's `rule_lines` that fires */

    PZ_ARRAY(ps_match) matches;
    PZ_ARRAY(ps_match_range) ranges;
} ps_board;

static inline uint64_t *plane_of(const ps_board *board, size_t fact) {
    return board->planes + fact * board->plane_words;
}

static inline bool cell_has(const ps_board *board, size_t cell, size_t fact) {
    return plane_of(board, fact)[cell / 64] >> cell % 64 & 1;
}

/* Gives a cell a fact, or takes it away. Returns whether that changed the cell. */
static inline bool set_fact(ps_board *board, size_t cell, size_t fact, bool value) {
    if (cell_has(board, cell, fact) == value) {
        return false;
    }
    plane_of(board, fact)[cell / 64] ^= UINT64_C(1) << cell % 64;
    board->counts[fact] += value ? 1 : UINT32_MAX;
    return true;
}

/* The bits of one word of a plane that stand for cells. */
static inline uint64_t cells_in_word(const ps_board *board, size_t word) {
    size_t left = (size_t)board->rows * (size_t)board->cols - word * 64;
    return left >= 64 ? UINT64_MAX : (UINT64_C(1) << left) - 1;
}

/* Of the cells in one word of a plane, those with any of the facts, and those with all. */
static inline uint64_t cells_with_any(const ps_board *board, size_t word, ps_facts facts) {
    uint64_t cells = 0;
    for (size_t i = 0; i < facts.count; i++) {
        cells |= plane_of(board, facts.items[i])[word];
    }
    return cells;
}

static inline uint64_t cells_with_all(const ps_board *board, size_t word, ps_facts facts) {
    uint64_t cells = cells_in_word(board, word);
    for (size_t i = 0; i < facts.count; i++) {
        cells &= plane_of(board, facts.items[i])[word];
    }
    return cells;
}

static inline size_t first_cell_of(size_t word, uint64_t cells) {
    return word * 64 + (size_t)__builtin_ctzll(cells);
}

/* Spends from the budget. False once it has stopped the work. */
static inline bool board_spend(ps_board *board, size_t steps) {
    board->stopped = board->stopped || !pz_spend(board->arena.budget, steps);
    return !board->stopped;
}

/* Runs the groups of a phase, but none whose rigid tag is a bit of `banned_tags`. */
void pz_ps_run_phase(ps_board *board, const ps_phase *phase, uint32_t banned_tags);

/* Moves what can move, and removes all movements and tags. Returns the tags to ban, as bits. */
uint32_t pz_ps_resolve_movements(ps_board *board);

#endif
