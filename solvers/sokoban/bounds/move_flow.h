/* A linear program that every solution of a level satisfies, and a quick approximate solver for it.
 * Its dual solution gives the weights of move_potentials.h. Nothing here need be exact, since that
 * module makes a proof of any weights whatever.
 *
 * The program asks how often each step (step_graph.h) is made, and how often while each square
 * holds a box. It minimises the sum of the first counts. They are a flow of the player from his
 * start to an end. The counts of one square are a flow too, and lie within the player's: it begins
 * wherever a push brings a box to that square, and ends wherever one takes it off. So the player
 * must walk back for each box, round a box at each turn, and to every box that has to move; and he
 * can't pass a square until he has cleared it. */
#ifndef PZ_SOKOBAN_MOVE_FLOW_H
#define PZ_SOKOBAN_MOVE_FLOW_H

#include "sokoban/bounds/envelope.h"
#include "sokoban/bounds/step_graph.h"

typedef struct {
    const step_graph *graph;
    pz_budget *budget;
    int iterations; /* in the mean */

    float *counts;       /* a row for each step */
    float *end_counts;   /* by index in `ends` */
    float *weights;      /* a row for each spot: the dual variables */
    float *mean_weights; /* the same, averaged over the later iterations. This is the result */

    /* A row for each spot: the positions where the flows begin, less those where they end, other
     * than the solved ones. At first it is the start. It may be changed between iterations. */
    float *supply;

    float *goal_row;  /* 1 for each goal and for the player */
    float *imbalance; /* a row for each spot */
    float *wanted;    /* one row of scratch */
    envelope laplacians;
} move_flow;

/* Sets up the solver in `arena`. False if the budget stops the work. */
bool pz_move_flow_open(move_flow *f, pz_arena *arena, const step_graph *g);

/* Improves the weights. Some hundreds of iterations suffice. False if the budget stops the work. */
bool pz_move_flow_iterate(move_flow *f, int iterations);

/* Adds a position to rows that are like `supply`. It is spread equally over its images, so that the
 * weights come out symmetric. */
void pz_add_supply(const step_graph *g, float *rows, const uint64_t *boxes, int player);

#endif
