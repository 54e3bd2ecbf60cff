/* What a puzzle's rules and its search need of the replay. */
#ifndef PZ_PLAY_REPLAY_H
#define PZ_PLAY_REPLAY_H

#include "core/result_builder.h"
#include "puzzled/play.h"

static inline pz_step pz_legal_step(pz_move move, double cost) {
    return (pz_step){.legal = true, .move = move, .cost = cost};
}

static inline pz_step pz_illegal_step(const char *code) {
    return (pz_step){.code = code};
}

/* Whether the budget stopped a replay, which then says nothing about the solution. */
static inline bool pz_was_stopped(pz_replay replay) {
    return !replay.legal && !replay.code;
}

/* A position's text, in memory that the budget keeps. NULL if there is none. */
const char *pz_format_position(pz_budget *budget, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The cell beside one, in the direction of a move's letter; the same cell for any other letter. */
pz_pos pz_cell_towards(pz_pos cell, char letter);

/* Reads exactly `count` whole numbers with commas between them. */
bool pz_read_numbers(const char *text, int *numbers, size_t count);

/* pz_replay_moves, which only a lack of memory stops. It is for a solution that must not be lost
 * to the deadline that ended its search. */
pz_replay pz_replay_past_deadline(pz_budget *budget, const pz_game *game, pz_moves moves);

/* Returns `result` if the replay of its solution reached the goal at the same cost, and otherwise
 * PZ_FAILED_REPLAY; or PZ_UNKNOWN if the replay was stopped. */
pz_result pz_checked_by_replay(const pz_budget *budget, pz_result result, pz_replay replay);

#endif
