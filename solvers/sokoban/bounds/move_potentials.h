/* A lower bound on moves that counts the walking too. It is a *potential* (Pommerening and others,
 * "From non-negative to general operator cost partitioning", 2015): each cell of the player has a
 * weight of its own, and one for a box on each square. A position's potential is the sum of its
 * weights, so it takes one addition for each box.
 *
 * The proof. Take any weights for the boxes, and let a step's *fall* be the most that it can lower
 * their sum. That is the fall of the pushed box, plus that of each square where a box may stand by
 * (step_graph.h) and whose weight falls. Give each cell of the player a weight such that
 *
 *   - no step lowers the player's weight by more than one move less the step's fall, and
 *   - no position in which the last push solves the level has a positive potential.
 *
 * Then no move of any solution lowers the potential by more than 1, and it ends at 0 or less. So
 * the potential never exceeds the moves that are left, and the start's less a position's never
 * exceeds the moves that have been made. Both bounds are consistent along every solution.
 *
 * move_flow.h suggests the boxes' weights in floating point, and the two conditions are then met in
 * integers. So a poor suggestion gives a weak bound, but never a wrong one. */
#ifndef PZ_SOKOBAN_MOVE_POTENTIALS_H
#define PZ_SOKOBAN_MOVE_POTENTIALS_H

#include "sokoban/board/symmetry.h"

/* A move weighs 2 to this power. */
enum { MOVE_WEIGHT_BITS = 14 };

typedef struct {
    const search_direction *search_dir;
    const int *spot_of; /* by cell */
    size_t width;
    int32_t *box_weights;    /* by the player's spot, and then by square */
    int64_t *player_weights; /* by spot */
    int at_start;            /* the potential of the start, in moves */
    bool is_fitted;          /* more fitting would gain little */
    struct fitting *fitting; /* what refitting needs */
} move_potentials;

/* About the work of opening and fitting. */
int64_t pz_move_potentials_work(const search_direction *sd);

/* `sd` is the forward direction. False if the budget stops the work, or the level is huge or
 * plainly unsolvable. */
bool pz_move_potentials_open(move_potentials *mp, pz_arena *arena, const search_direction *sd,
                             const symmetry_group *symmetries);

/* Looks for potentials that are high at the start, and equal for a position and its images, until
 * `is_fitted` is set or pz_work_done reaches `until`. Meanwhile `at_start` is a proven bound, or
 * negative. False if the budget stops the work. */
bool pz_fit_potentials(move_potentials *mp, int64_t until);

/* Potentials that are as high as possible at the start may be low close by, where a search then
 * wanders. Note a sample of the positions that it expands on each side, and refit. The new
 * potentials give up a little at the start to set those positions further apart. Refitting returns
 * false if the budget stops the work. */
void pz_note_sample(move_potentials *mp, bool is_backward, const position *p);
bool pz_refit_potentials(move_potentials *mp);

/* Writes the square of each box, for potential_of. */
static inline void list_squares(const search_direction *sd, const uint64_t *boxes, int *squares) {
    FOR_EACH_CELL (box, sd->board, boxes) {
        *squares++ = sd->square_of[box];
    }
}

/* The weights of the boxes by square, with the player on a cell. */
static inline const int32_t *box_weights_at(const move_potentials *mp, int player) {
    return mp->box_weights + (size_t)mp->spot_of[player] * mp->width;
}

/* The sum of a position's weights. */
static inline int64_t weight_of(const move_potentials *mp, const int *squares, int player) {
    const int32_t *weights = box_weights_at(mp, player);
    int64_t sum = mp->player_weights[mp->spot_of[player]];
    for (int i = 0, count = mp->search_dir->board->box_count; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.*): it can't see that each box has been listed */
        sum += weights[squares[i]];
    }
    return sum;
}

/* A potential, from the sum of its weights. Moves are whole, so it is rounded up. */
static inline int in_moves(int64_t weight) {
    return (int)((weight + (1 << MOVE_WEIGHT_BITS) - 1) >> MOVE_WEIGHT_BITS);
}

#endif
