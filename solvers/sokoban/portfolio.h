/* Which engines work on each objective, when, and with what share of the effort. */
#ifndef PZ_SOKOBAN_PORTFOLIO_H
#define PZ_SOKOBAN_PORTFOLIO_H

#include "sokoban/engines.h"

typedef enum { THROUGHOUT, UNTIL_SOLVED, ONCE_SOLVED } solve_phase;

typedef struct {
    const engine *engine;
    unsigned needs; /* USE_* parts; with USE_BACKWARD the engine pulls */
    int share;      /* of the work, beside the other roles' */
    int64_t starts; /* once the first role has done this much work, or no other is left */
    solve_phase phase;
    int variant;
    bool restarts_often; /* after a while, or when it retires, with the next variant */
    bool share_decays;   /* its share shrinks while it brings the cost and the bound no closer */
} portfolio_entry;

/* It ends with a role that has no engine. */
const portfolio_entry *pz_portfolio_for(pz_objective objective);

#endif
