/* pz_find_best_moves: finds every first move of a cheapest solution.
 *
 * A move is one exactly when its cost and the least cost after it add up to the least cost before
 * it. So each legal move is made, and the position after it is solved. A solution that is cheap
 * enough proves that the move is one, and a lower bound that is too high proves that it is not. */
#include <stdlib.h>
#include <string.h>

#include "core/budget_internal.h"
#include "play/replay.h"

/* Costs with fractions that are equal on paper differ by less than this share of their size. */
#define ROUNDING 1e-12

typedef enum { IS_BEST, IS_NOT_BEST, UNDECIDED } move_verdict;

static int compare(int a, int b) {
    return (a > b) - (a < b);
}

static int in_ascending_order(const void *a, const void *b) {
    const pz_move *one = a;
    const pz_move *other = b;
    return 4 * compare(one->letter, other->letter) + 2 * compare(one->cell.row, other->cell.row) +
           compare(one->cell.col, other->cell.col);
}

/* Makes a move on `position`, and leaves it in its standard spelling. */
static move_verdict judge_move(pz_budget *budget, const pz_game *game, void *position,
                               const pz_result *best, pz_move *move) {
    pz_step step = game->rules->make_move(budget, game, position, *move);
    if (!step.legal) {
        return step.code ? IS_NOT_BEST : UNDECIDED;
    }
    *move = step.move;
    pz_move known = pz_move_at(pz_moves_of(game, best), 0);
    if (in_ascending_order(move, &known) == 0) {
        return IS_BEST;
    }
    pz_result rest = game->rules->solve(budget, game, position, PZ_BEST_SOLUTION);
    bool is_whole = best->cost == (double)(int64_t)best->cost && best->cost >= 1 / ROUNDING;
    double most = best->cost * (is_whole ? 1 : 1 + ROUNDING) - step.cost;
    if (rest.status == PZ_SOLVED && rest.cost <= most) {
        return IS_BEST;
    }
    return rest.status == PZ_UNSOLVABLE || rest.lower_bound > most ? IS_NOT_BEST : UNDECIDED;
}

pz_best_moves pz_find_best_moves(pz_budget *budget, const pz_game *game, const void *position,
                                 const pz_result *solved) {
    pz_result best = solved && solved->optimal
                         ? *solved
                         : game->rules->solve(budget, game, position, PZ_BEST_SOLUTION);
    pz_move *moves = PZ_NEW(&budget->kept, pz_move, game->most_moves);
    void *after = pz_new_position(budget, game, position);
    if (!moves || !after || (best.status != PZ_UNSOLVABLE && !best.optimal)) {
        return (pz_best_moves){0};
    }
    bool has_moves = best.optimal && pz_moves_of(game, &best).count > 0;
    size_t listed = has_moves ? pz_list_moves(game, position, moves) : 0;
    size_t count = 0;
    for (size_t i = 0; i < listed; i++) {
        memcpy(after, position, game->position_size);
        moves[count] = moves[i];
        move_verdict verdict = judge_move(budget, game, after, &best, &moves[count]);
        if (verdict == UNDECIDED) {
            return (pz_best_moves){0};
        }
        count += verdict == IS_BEST;
    }
    pz_budget_release(budget, after);
    qsort(moves, count, sizeof *moves, in_ascending_order);
    return (pz_best_moves){moves, count};
}
