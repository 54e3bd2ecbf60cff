/* The portfolio of each objective: which engines work on it, when they start, and what share of the
 * work each gets. scheduler.c runs it. */
#ifndef PZ_SOKOBAN_PORTFOLIO_H
#define PZ_SOKOBAN_PORTFOLIO_H

#include "sokoban/engines/engines.h"

enum { MAX_PORTFOLIO_ENTRIES = 24 };

/* The phases of a solve, as flags. */
enum {
    FINDING = 1 << 0,      /* there is no solution yet */
    PROVING = 1 << 1,      /* there is one, but its first count is not proven */
    BREAKING_TIES = 1 << 2 /* only the second count is not proven */
};

/* Options of an entry, as flags. */
enum {
    /* Its share shrinks while it improves neither the solution nor the bounds. */
    DECAYS = 1 << 0,
    /* It starts again with the next variant after a while, or when it ends. */
    RESTARTS = 1 << 1,
    /* Every thread runs an instance, with variants of its own. Other entries run on one thread. */
    PER_THREAD = 1 << 2,
    /* It can finish only if the level is small, so on a large one its share shrinks as it runs. */
    EXHAUSTIVE = 1 << 3,
    /* With RESTARTS: it is meant to end soon, so it starts again however often that was fruitless.
     */
    BRIEF = 1 << 4,
    /* Its share is four times as large once there is a solution for it to prove. */
    RAISES_BOUND = 1 << 5
};

typedef struct {
    const engine *engine;
    unsigned needs;  /* USE_* parts; with USE_BACKWARD the engine pulls */
    unsigned phases; /* in which it runs */
    int share;       /* of the work, relative to the other entries */
    int delay;       /* it starts when the first entry has done this much work, or has ended */
    unsigned options;
    int variant; /* the first one that the engine is opened with */
} portfolio_entry;

/* The entries for a solve, followed by one without an engine. */
const portfolio_entry *pz_portfolio_for(const solve_context *ctx);

#endif
