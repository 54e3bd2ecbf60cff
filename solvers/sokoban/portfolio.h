/* The portfolio of each objective: which engines work on it, when they start, and what share of
 * the work each gets. portfolio_scheduler.c runs it. */
#ifndef PZ_SOKOBAN_PORTFOLIO_H
#define PZ_SOKOBAN_PORTFOLIO_H

#include "sokoban/engines.h"

typedef enum { THROUGHOUT, UNTIL_SOLVED, ONCE_SOLVED } solve_phase;

typedef struct {
    const engine *engine;
    unsigned needs; /* USE_* parts; with USE_BACKWARD the engine pulls */
    int share;      /* of the work, relative to the other entries */
    int64_t starts; /* when the first entry has done this much work, or no other is left */
    solve_phase phase;
    int variant;
    bool restarts_often; /* with the next variant, after a while or when the engine ends */
    bool share_decays;   /* its share shrinks while it narrows the gap between cost and bound no
                            further */
} portfolio_entry;

/* The objective's entries, followed by one without an engine. */
const portfolio_entry *pz_portfolio_for(pz_objective objective);

#endif
