/* pz_find_hint: solves a game from where the player has got to and, if it is lost, finds how many
 * moves to take back.
 *
 * A lost game stays lost, and only some moves may lose it. So the losing move is found among those
 * by an exponential search backward to a solvable position, and then a binary search. */
#include "core/budget_internal.h"
#include "play/aside.h"
#include "play/replay.h"

/* The places in a list of the moves that may lose. */
typedef struct {
    pz_arena *arena;
    PZ_ARRAY(size_t) places;
} risks;

static bool note_risk(void *context, size_t index, const pz_step *step) {
    risks *found = context;
    return !step->may_lose || PZ_APPEND(found->arena, &found->places, index);
}

/* Whether the game can be solved after the first `count` moves. It overwrites `position`. */
static pz_status status_after(pz_budget *budget, const pz_game *game, void *position,
                              pz_moves played, size_t count) {
    played.count = count;
    game->rules->set_start(game, position);
    return pz_play(budget, game, position, played, NULL, NULL).legal && pz_spend(budget, count)
               ? pz_solve_aside(budget, game, position, PZ_ANY_SOLUTION, NULL).status
               : PZ_UNKNOWN;
}

static size_t moves_to_undo(pz_budget *budget, const pz_game *game, void *position, pz_moves played,
                            const risks *taken) {
    /* The game can be solved after fewer than `low` risks, and is lost after `lost` of them. */
    size_t low = 0;
    size_t lost = taken->places.count;
    for (size_t stride = 1; low < lost; stride *= 2) {
        size_t risk = low + (lost - low) / 2;
        if (low == 0) {
            risk = lost > stride ? lost - stride : 0;
        }
        pz_status status = status_after(budget, game, position, played, taken->places.items[risk]);
        if (status == PZ_SOLVED) {
            low = risk + 1;
        } else if (status == PZ_UNSOLVABLE) {
            lost = risk;
        } else {
            return 0;
        }
    }
    return lost > 0 ? played.count - taken->places.items[lost - 1] : 0;
}

/* It overwrites `position`. */
static size_t moves_to_show(pz_budget *budget, const pz_game *game, void *position, pz_moves best) {
    size_t count = best.count > 0;
    while (game->rules->hints_to_next_risk && count < best.count &&
           !game->rules->make_move(budget, game, position, pz_move_at(best, count - 1)).may_lose) {
        count++;
    }
    return count;
}

static pz_hint find_hint(pz_arena *arena, const pz_game *game, pz_moves played) {
    pz_budget *budget = arena->budget;
    void *position = pz_resize(arena, NULL, game->position_size, 1);
    if (!position) {
        return (pz_hint){.result = pz_stopped(budget)};
    }
    game->rules->set_start(game, position);
    risks taken = {.arena = arena};
    pz_replay replay = pz_play(budget, game, position, played, note_risk, &taken);
    if (!replay.legal) {
        return (pz_hint){.result = pz_was_stopped(replay)
                                       ? pz_stopped(budget)
                                       : pz_invalid("illegal_move", "The moves break the rules.")};
    }
    pz_hint hint = {.result = game->rules->solve(budget, game, position, PZ_BEST_SOLUTION)};
    if (hint.result.status == PZ_SOLVED) {
        hint.next = moves_to_show(budget, game, position, pz_moves_of(game, &hint.result));
    } else if (hint.result.status == PZ_UNSOLVABLE) {
        hint.undo = moves_to_undo(budget, game, position, played, &taken);
    }
    return hint;
}

pz_hint pz_find_hint(pz_budget *budget, const pz_game *game, pz_moves played) {
    pz_arena scratch = pz_arena_open(budget);
    pz_hint hint = find_hint(&scratch, game, played);
    pz_arena_close(&scratch);
    return hint;
}
