/* pz_find_best_moves: finds every first move of a cheapest solution.
 *
 * A move is one exactly when its cost and the least cost after it add up to the least cost before
 * it. So each legal move is made, and the position after it is solved, unless its bounds already
 * decide that: an upper bound that is low enough, or a lower bound that is too high. */
#include <stdlib.h>

#include "core/budget_internal.h"
#include "play/aside.h"
#include "play/cost_graph.h"

typedef struct {
    pz_step step;
    uint32_t node; /* of the position after it */
} first_move;

static int compare(int a, int b) {
    return (a > b) - (a < b);
}

static int in_ascending_order(const void *a, const void *b) {
    const pz_move *one = a;
    const pz_move *other = b;
    return 4 * compare(one->letter, other->letter) + 2 * compare(one->cell.row, other->cell.row) +
           compare(one->cell.col, other->cell.col);
}

static bool is_best(const pz_cost_graph *graph, const first_move *move, double least) {
    return pz_is_at_most(move->step.cost + pz_bounds_of(graph, move->node).upper, least);
}

static bool is_decided(const pz_cost_graph *graph, const first_move *move, double least) {
    return is_best(graph, move, least) || pz_is_settled(graph, move->node) ||
           !pz_is_at_most(move->step.cost + pz_bounds_of(graph, move->node).lower, least);
}

/* Adds the legal ones among `count` moves, and counts them. SIZE_MAX if the budget stops it. */
static size_t add_legal_moves(pz_cost_graph *graph, uint32_t root, const pz_move *moves,
                              size_t count, first_move *legal) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        legal[found].node = pz_add_move(graph, root, moves[i], &legal[found].step);
        if (legal[found].node != NO_STATE) {
            found++;
        } else if (!legal[found].step.code) {
            return SIZE_MAX;
        }
    }
    return found;
}

/* Leaves the best of the moves in `moves`, and counts them. SIZE_MAX if the budget stops it. */
static size_t keep_best(pz_arena *arena, const pz_game *game, const void *position,
                        const pz_result *best, pz_move *moves) {
    pz_cost_graph graph;
    first_move *legal = PZ_NEW(arena, first_move, game->most_moves);
    uint32_t root = legal && pz_cost_graph_open(&graph, arena, game)
                        ? pz_add_position(&graph, position)
                        : NO_STATE;
    size_t count = root == NO_STATE ? SIZE_MAX
                                    : add_legal_moves(&graph, root, moves,
                                                      pz_list_moves(game, position, moves), legal);
    if (count == SIZE_MAX || !pz_bound_together(&graph) || !pz_add_result(&graph, root, best)) {
        return SIZE_MAX;
    }
    size_t kept = 0;
    for (const first_move *move = legal; move < legal + count; move++) {
        if (!is_decided(&graph, move, best->cost) && !pz_settle(&graph, move->node) &&
            !is_decided(&graph, move, best->cost)) {
            return SIZE_MAX;
        }
        moves[kept] = move->step.move;
        kept += is_best(&graph, move, best->cost);
    }
    return kept;
}

pz_best_moves pz_find_best_moves(pz_budget *budget, const pz_game *game, const void *position,
                                 const pz_result *solved) {
    pz_result best = solved && (solved->optimal || solved->status == PZ_UNSOLVABLE)
                         ? *solved
                         : pz_solve_aside(budget, game, position, PZ_BEST_SOLUTION, NULL);
    pz_move *moves = PZ_NEW(&budget->kept, pz_move, game->most_moves);
    if (!moves || (best.status != PZ_UNSOLVABLE && !best.optimal)) {
        return (pz_best_moves){0};
    }
    if (!best.optimal || pz_moves_of(game, &best).count == 0) {
        return (pz_best_moves){moves, 0};
    }
    best.status = PZ_SOLVED;
    pz_arena scratch = pz_arena_open(budget);
    size_t count = keep_best(&scratch, game, position, &best, moves);
    pz_arena_close(&scratch);
    if (count == SIZE_MAX) {
        return (pz_best_moves){0};
    }
    qsort(moves, count, sizeof *moves, in_ascending_order);
    return (pz_best_moves){moves, count};
}
