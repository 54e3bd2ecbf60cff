/* The one replay: makes a list of moves under a game's rules. */
#include "play/replay.h"

#include <stdalign.h>
#include <string.h>

#include "core/budget_internal.h"
#include "core/compensated_sum.h"

enum {
    MOVES_BETWEEN_POLLS = 4096,
    SMALL_POSITION = 512 /* bytes: one of up to this size is replayed on the stack */
};

void *pz_new_position(pz_budget *budget, const pz_game *game, const void *original) {
    void *position = pz_budget_resize(budget, NULL, game->position_size);
    if (position && original) {
        memcpy(position, original, game->position_size);
    } else if (position) {
        game->rules->set_start(game, position);
    }
    return position;
}

static pz_moves moves_between(pz_moves moves, size_t first, size_t end) {
    return (pz_moves){moves.letters ? moves.letters + first : NULL,
                      moves.letters ? NULL : moves.cells + first, end - first};
}

/* Goes on with the moves up to `end`. False at one that is illegal, or that was stopped. */
static bool play_until(pz_budget *budget, const pz_game *game, void *position, pz_moves moves,
                       size_t end, pz_step_fn *on_step, void *context, pz_replay *replay,
                       compensated_sum *cost) {
    if (game->rules->make_moves_quickly && !on_step) {
        pz_moves rest = moves_between(moves, replay->step, end);
        double quick_cost = 0;
        replay->step += game->rules->make_moves_quickly(game, position, rest, &quick_cost);
        add_to_sum(cost, quick_cost);
    }
    for (; replay->step < end; replay->step++) {
        pz_step step =
            game->rules->make_move(budget, game, position, pz_move_at(moves, replay->step));
        if (!step.legal || (on_step && !on_step(context, replay->step, &step))) {
            replay->code = step.code;
            return false;
        }
        add_to_sum(cost, step.cost);
    }
    return true;
}

pz_replay pz_play(pz_budget *budget, const pz_game *game, void *position, pz_moves moves,
                  pz_step_fn *on_step, void *context) {
    pz_replay replay = {0};
    compensated_sum cost = {0};
    while (replay.step < moves.count) {
        size_t left = moves.count - replay.step;
        size_t end = replay.step + (left < MOVES_BETWEEN_POLLS ? left : MOVES_BETWEEN_POLLS);
        bool going =
            (replay.step == 0 || pz_spend(budget, MOVES_BETWEEN_POLLS)) &&
            play_until(budget, game, position, moves, end, on_step, context, &replay, &cost);
        replay.cost = value_of_sum(cost);
        if (!going) {
            return replay;
        }
    }
    replay.legal = true;
    replay.solved = game->rules->is_solved(game, position);
    return replay;
}

/* `memory` pays for the position, and `time` can stop the replay. */
static pz_replay replay_from_start(pz_budget *memory, pz_budget *time, const pz_game *game,
                                   pz_moves moves) {
    if (!game->rules) {
        return (pz_replay){.code = "invalid_puzzle"};
    }
    alignas(max_align_t) char small[SMALL_POSITION];
    bool is_small = game->position_size <= sizeof small;
    void *position = is_small ? small : pz_budget_resize(memory, NULL, game->position_size);
    if (!position) {
        return (pz_replay){0};
    }
    game->rules->set_start(game, position);
    pz_replay replay = pz_play(time, game, position, moves, NULL, NULL);
    if (!is_small) {
        pz_budget_release(memory, position);
    }
    return replay;
}

pz_replay pz_replay_moves(pz_budget *budget, const pz_game *game, pz_moves moves) {
    return replay_from_start(budget, budget, game, moves);
}

pz_replay pz_replay_past_deadline(pz_budget *budget, const pz_game *game, pz_moves moves) {
    pz_budget unlimited;
    pz_budget_init(&unlimited, NULL);
    return replay_from_start(budget, &unlimited, game, moves);
}

pz_result pz_checked_by_replay(const pz_budget *budget, pz_result result, pz_replay replay) {
    if (replay.solved && replay.cost == result.cost) {
        return result;
    }
    return pz_was_stopped(replay) ? pz_stopped(budget) : pz_failed_replay(budget);
}
