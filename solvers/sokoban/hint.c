/* pz_sokoban_hint: solves a game from where the player has got to and, if it is lost, finds how
 * many moves to take back.
 *
 * Only a push can lose a game, and a lost game stays lost. So the losing push is found by an
 * exponential search backward to a solvable position, and then a binary search. */
#include <string.h>

#include "core/budget_internal.h"
#include "core/result_builder.h"
#include "sokoban/level.h"

/* The index in `moves` of the push with this number, counted from 0. */
static size_t place_of_push(const char *moves, size_t number) {
    size_t place = strcspn(moves, "LURD");
    while (number > 0) {
        number -= moves[++place] < 'a';
    }
    return place;
}

/* Whether the position just before that push can be solved. */
static pz_status status_before(pz_budget *budget, const pz_sokoban_level *level, const char *moves,
                               size_t push) {
    pz_sokoban_game earlier = pz_sokoban_play(budget, level, moves, place_of_push(moves, push));
    pz_status status =
        earlier.level && pz_spend(budget, (size_t)earlier.replay.cost)
            ? pz_sokoban_solve(budget, earlier.level, &(pz_sokoban_options){PZ_OBJECTIVE_ANY})
                  .status
            : PZ_UNKNOWN;
    pz_budget_release(budget, (void *)earlier.level);
    return status;
}

static size_t moves_to_undo(pz_budget *budget, const pz_sokoban_level *level,
                            const pz_sokoban_game *game) {
    /* The game can be solved after fewer than `low` pushes, and is lost after `lost` pushes. */
    size_t low = 0;
    size_t lost = game->replay.pushes;
    for (size_t stride = 1; low < lost; stride *= 2) {
        size_t push = low + (lost - low) / 2;
        if (low == 0) {
            push = lost > stride ? lost - stride : 0;
        }
        pz_status status = status_before(budget, level, game->moves, push);
        if (status == PZ_SOLVED) {
            low = push + 1;
        } else if (status == PZ_UNSOLVABLE) {
            lost = push;
        } else {
            return 0;
        }
    }
    return lost > 0 ? strlen(game->moves) - place_of_push(game->moves, lost - 1) : 0;
}

pz_sokoban_advice pz_sokoban_hint(pz_budget *budget, const pz_sokoban_level *level,
                                  const char *played, const pz_sokoban_options *options) {
    pz_sokoban_game game = pz_sokoban_play(budget, level, played, strlen(played));
    if (!game.level || !game.replay.legal) {
        return (pz_sokoban_advice){
            .result = game.level ? pz_invalid("illegal_move", "The moves break the rules.")
                                 : pz_stopped(budget)};
    }
    pz_sokoban_advice advice = {.result = pz_sokoban_solve(budget, game.level, options)};
    if (advice.result.status == PZ_SOLVED) {
        advice.next = advice.result.pushes > 0 ? place_of_push(advice.result.solution, 0) + 1 : 0;
    } else if (advice.result.status == PZ_UNSOLVABLE) {
        advice.undo = moves_to_undo(budget, level, &game);
    }
    return advice;
}
