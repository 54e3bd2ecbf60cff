/* Finds every first move that begins a solution of the fewest moves.
 *
 * If the fewest is N, a move is such a move exactly when the position after it can be solved in
 * N - 1. So each legal move is played, and the position after it is solved. A solution of N - 1
 * proves that the move is one, and a lower bound of N proves that it is not. */
#include <string.h>

#include "core/budget_internal.h"
#include "puzzled/sokoban_analysis.h"

typedef enum { IS_BEST, IS_NOT_BEST, UNDECIDED } move_verdict;

/* `move` is a letter of LURD, and is legal only in the right case: a capital if it pushes. */
static move_verdict judge_move(pz_budget *budget, const pz_sokoban_level *level, char move,
                               size_t fewest) {
    pz_sokoban_game game = pz_sokoban_play(budget, level, &move, 1);
    if (!game.level) {
        return UNDECIDED;
    }
    move_verdict verdict = IS_NOT_BEST;
    if (game.moves[0] == move) {
        pz_result rest = pz_sokoban_solve(budget, game.level, NULL);
        if (rest.status == PZ_SOLVED && rest.moves < fewest) {
            verdict = IS_BEST;
        } else if (rest.status != PZ_UNSOLVABLE && rest.lower_bound < (double)fewest) {
            verdict = UNDECIDED;
        }
    }
    pz_budget_release(budget, (void *)game.level);
    return verdict;
}

const char *pz_sokoban_best_moves(pz_budget *budget, const pz_sokoban_level *level,
                                  const char *fewest_moves) {
    static const char MOVES_IN_ORDER[] = "DLRUdlru";
    if (!fewest_moves) {
        pz_result result = pz_sokoban_solve(budget, level, NULL);
        if (result.status == PZ_UNSOLVABLE) {
            return "";
        }
        if (!result.optimal) {
            return NULL;
        }
        fewest_moves = result.solution;
    }
    size_t fewest = strlen(fewest_moves);
    char *best = PZ_NEW_ZEROED(&budget->kept, char, sizeof MOVES_IN_ORDER);
    size_t count = 0;
    for (const char *move = MOVES_IN_ORDER; best && fewest > 0 && *move; move++) {
        move_verdict verdict =
            *move == fewest_moves[0] ? IS_BEST : judge_move(budget, level, *move, fewest);
        if (verdict == UNDECIDED) {
            return NULL;
        }
        if (verdict == IS_BEST) {
            best[count++] = *move;
        }
    }
    return best;
}
