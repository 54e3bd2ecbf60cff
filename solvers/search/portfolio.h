/* Runs a portfolio: several engines that work on one puzzle in turns, and share the best solution
 * and the lower bound. It uses as many threads as the budget lends, and on one it repeats exactly.
 * An engine offers what it finds to the incumbent of its own thread, so it needs no locks. */
#ifndef PZ_SEARCH_PORTFOLIO_H
#define PZ_SEARCH_PORTFOLIO_H

#include "search/incumbent.h"

/* The phases of a solve, as flags. */
enum {
    FINDING = 1 << 0,      /* there is no solution yet */
    PROVING = 1 << 1,      /* there is one, but its cost is not proven least */
    BREAKING_TIES = 1 << 2 /* only its second count is not proven */
};

/* Options of an engine, as flags. */
enum {
    DECAYS = 1 << 0,       /* its share shrinks while it improves neither solution nor bound */
    RESTARTS = 1 << 1,     /* it starts again with the next variant after a while, or on ending */
    PER_THREAD = 1 << 2,   /* every thread runs it, with variants of its own; else only one does */
    EXHAUSTIVE = 1 << 3,   /* its share shrinks as it runs, if there are many `position_bits` */
    BRIEF = 1 << 4,        /* with RESTARTS: it ends soon, so fruitless runs never retire it */
    RAISES_BOUND = 1 << 5, /* it gets four times its share once the bound is over half the cost */
    TIRES = 1 << 6,        /* it DECAYS four times as fast, and ten times when near a proof */
    REPLACES_FIRST = 1 << 7, /* once it is ready, the first engine ends on that thread */
};

enum {
    MAX_PORTFOLIO_ENGINES = 26,
    VARIANTS_PER_THREAD = 1 << 20, /* the variants of different threads are this far apart */
    MAX_POSITION_BITS = 56,        /* more make an EXHAUSTIVE share shrink no faster */
};

/* An engine has ended when it has done all that it can, or the budget has stopped it. One that
 * waits can do nothing until another thread has got further, so another engine runs meanwhile.
 * ENGINE_READY comes only from `prepare`. */
typedef enum { SLICE_USED, ENGINE_WAITS, ENGINE_ENDED, ENGINE_READY } slice_end;

/* When an engine runs, and how much. Work is counted in the steps of pz_spend. */
typedef struct {
    unsigned phases; /* in which it runs; it is closed in the others */
    int share;       /* of the work, relative to the other engines; at least 1 */
    int64_t delay;   /* it starts when the first engine has done this much work, or has ended */
    unsigned options;
    int variant; /* the first one that it is opened with */
} pz_schedule;

/* A search that can be run one slice of work at a time. */
typedef struct {
    /* Returns the state of a new instance, all of it in `arena`; NULL if it has ended already. */
    void *(*open)(void *context, pz_arena *arena, const void *settings, int variant);
    /* Works until pz_work_done reaches `until`, or pz_is_decided. */
    slice_end (*run)(void *self, int64_t until);
    void (*close)(void *self); /* optional: frees what `run` has allocated outside the arena */
    const void *settings;
    pz_schedule schedule;

    /* Optional: it makes the engine *split*. The solving thread opens one search, once, and every
     * other thread joins that. This returns that thread's state, for `run` but not for `close`;
     * NULL without memory. `first` is what `open` returned, and is in use on its own thread. */
    void *(*join)(void *context, pz_arena *arena, const void *settings, const void *first);

    /* Optional: for tables that take so long that the other engines must have turns meanwhile. It
     * gets the instance's slices, in place of `run`, until it returns ENGINE_READY. */
    slice_end (*prepare)(void *self);
} pz_engine;

/* What the engines of one thread work with. */
typedef struct {
    void *context;
    pz_incumbent *best; /* in an arena of that thread's budget */
} pz_workspace;

typedef struct {
    const pz_engine *engines;
    size_t engine_count; /* at most MAX_PORTFOLIO_ENGINES */
    pz_workspace own;    /* the solving thread's */
    int position_bits;   /* about the binary logarithm of the number of positions; 0 if unknown */

    /* Makes a further thread's workspace in `arena`, from the solving thread's context and on that
     * thread. It returns {0} without memory. NULL keeps the solve to one thread. */
    pz_workspace (*new_workspace)(void *context, pz_arena *arena);
    bool (*share_context)(void *context); /* optional: readies it for threads, or refuses them */
    int64_t thread_delay;                 /* the work to do before asking for threads */
} pz_portfolio;

/* Runs the engines until the solve is decided, or the budget stops it. If all the engines end
 * before that, it counts as a lack of memory. The outcome is in `own.best`. */
void pz_run_portfolio(const pz_portfolio *portfolio);

#endif
