/* Guesses how far each lane is from a win, from the win conditions alone: how many cells break
 * them, how far each of those is from a cell that could mend it, and how far the player is from
 * the nearest thing to do. Distances go round the walls, and are found by flooding. */
#ifndef PZ_PUZZLESCRIPT_ESTIMATE_H
#define PZ_PUZZLESCRIPT_ESTIMATE_H

#include "puzzlescript/fast/lane_board.h"

/* The rows of the matrix that the two sliced counters of a pz_estimate are in. */
enum { COUNTER_BITS = 16, UNMET_ROW = 0, DISTANCE_ROW = COUNTER_BITS };

enum { LONGEST_DISTANCE = 64 };

/* The cell sets. */
enum { FLOODED, NEXT_FLOODED, SEEKING, TO_DO };

static inline void add_one(lanes *counter, lanes where) {
    for (int bit = 0; bit < COUNTER_BITS && any(where); bit++) {
        counter[bit] ^= where;
        where &= ~counter[bit];
    }
}

/* Spreads `from` by one step, to the `count` cells of the list. Returns the lanes that it grew in.
 */
static inline lanes flood_one_step(board *b, size_t count, const lanes *from, lanes *to) {
    const ps_plan *plan = b->plan;
    lanes grown = NO_LANES;
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = b->cell_list[i];
        const uint32_t *next = plan->neighbours[cell];
        to[cell] = from[cell] | from[next[0]] | from[next[1]] | from[next[2]] | from[next[3]];
        grown |= to[cell] ^ from[cell];
    }
    b->steps += count / 2;
    return grown;
}

/* Adds to a counter the distance from FLOODED to each cell of SEEKING, or to the nearest one. */
static void add_distances(board *b, lanes *counter, bool to_nearest, lanes where) {
    uint32_t *seekers = b->seekers;
    size_t seeker_count = 0;
    size_t count = 0;
    lanes *flooded = cell_set(b, FLOODED);
    lanes *next = cell_set(b, NEXT_FLOODED);
    const lanes *seeking = cell_set(b, SEEKING);
    for (uint32_t cell = 0; cell < b->plan->cells; cell++) {
        bool seeks = any(seeking[cell] & where);
        next[cell] = flooded[cell];
        seekers[seeker_count] = b->cell_list[count] = cell;
        seeker_count += seeks;
        count += seeks || !has_bit(b->plan->walls, cell);
    }
    b->steps += b->plan->cells;
    for (int distance = 0; distance < LONGEST_DISTANCE && any(where) && poll_budget(b);
         distance++) {
        lanes reached = NO_LANES;
        lanes unreached = NO_LANES;
        for (size_t i = 0; i < seeker_count; i++) {
            lanes own = seeking[seekers[i]] & where;
            reached |= own & flooded[seekers[i]];
            unreached |= own & ~flooded[seekers[i]];
            add_one(counter, to_nearest ? NO_LANES : own & ~flooded[seekers[i]]);
        }
        b->steps += 2 * seeker_count;
        where = to_nearest ? unreached & ~reached : unreached;
        add_one(counter, to_nearest ? where : NO_LANES);
        where &= flood_one_step(b, count, flooded, next);
        lanes *swapped = flooded;
        flooded = next;
        next = swapped;
    }
}

static inline void estimate_condition(board *b, const plan_condition *condition, lanes *rows,
                                      lanes where) {
    ps_quantifier quantifier = condition->quantifier;
    lanes is_met = NO_LANES;
    for (size_t cell = 0; cell < b->plan->cells; cell++) {
        lanes subject = passing(b, condition->subject, cell) & where;
        lanes on = passing(b, condition->on, cell) & where;
        lanes loose_subject = quantifier == PS_NO ? subject & on : subject & ~on;
        cell_set(b, SEEKING)[cell] = loose_subject;
        cell_set(b, FLOODED)[cell] = on & ~subject;
        is_met |= subject & on;
        add_one(rows + UNMET_ROW, quantifier == PS_SOME ? NO_LANES : loose_subject);
    }
    b->steps += 2 * b->plan->cells;
    if (quantifier == PS_SOME) {
        where &= ~is_met;
        add_one(rows + UNMET_ROW, where);
    }
    bool moves_subject = quantifier == PS_NO || !condition->subject_is_fixed;
    for (size_t cell = 0; cell < b->plan->cells; cell++) {
        cell_set(b, TO_DO)[cell] |= cell_set(b, moves_subject ? SEEKING : FLOODED)[cell] & where;
    }
    if (quantifier != PS_NO) {
        add_distances(b, rows + DISTANCE_ROW, quantifier == PS_SOME, where);
    }
}

/* Fills in a matrix whose words are then each lane's two counters. */
static inline void estimate(board *b, lane_matrix *matrix, lanes where) {
    const ps_plan *plan = b->plan;
    memset(matrix, 0, sizeof *matrix);
    memset(cell_set(b, TO_DO), 0, plan->cells * sizeof(lanes));
    for (size_t i = 0; i < plan->condition_count && poll_budget(b); i++) {
        estimate_condition(b, &plan->conditions[i], matrix->rows, where);
    }
    for (size_t cell = 0; cell < plan->cells; cell++) {
        lanes player = passing(b, plan->player, cell);
        cell_set(b, FLOODED)[cell] = player;
        cell_set(b, SEEKING)[cell] = cell_set(b, TO_DO)[cell] & ~player;
    }
    add_distances(b, matrix->rows + DISTANCE_ROW, true, where);
    transpose(matrix);
}

#endif
