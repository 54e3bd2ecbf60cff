/* Runs the engines of a portfolio on one thread, a slice at a time.
 *
 * It uses stride scheduling: the engine instance that has had the least work for its share gets the
 * next slice. Work is counted in steps, not in time, so a solve on one thread repeats exactly. */
#ifndef PZ_SEARCH_SCHEDULER_H
#define PZ_SEARCH_SCHEDULER_H

#include "search/portfolio.h"

typedef struct {
    const pz_engine *engine;
    pz_arena arena;
    void *state; /* the engine's; NULL until its first slice */
    int64_t due; /* the instance with the lowest runs next */
    int64_t age; /* the work since it was opened */
    int64_t work_since_progress;
    int restarts, refusals, fruitless_ends;
    bool is_preparing, has_ended;

    /* Of a split engine, on the solving thread: the state that others may join, or NULL; and how
     * many of them are in a slice of it. */
    _Atomic(void *) joinable;
    atomic_int guests;
} engine_instance;

typedef struct scheduler {
    struct scheduler *first; /* the solving thread's */
    const pz_portfolio *portfolio;
    void *context;
    pz_incumbent *best;
    pz_budget *budget;
    int thread_number; /* 0 for the solving thread */
    int division;      /* the schedulers among which the engines that run only once are divided */
    int thread_count;  /* of the threads that are at work now */
    bool is_parked;    /* it has no thread of its own, so it runs only those engines */
    const engine_instance *waiting; /* the last to run, if it returned ENGINE_WAITS */
    engine_instance instances[MAX_PORTFOLIO_ENGINES];
} scheduler;

/* Sets up an instance of each engine, for the solving thread or another. It allocates nothing. */
void pz_scheduler_open(scheduler *s, const pz_portfolio *portfolio);
void pz_scheduler_open_beside(scheduler *s, scheduler *first, pz_workspace workspace,
                              int thread_number);

/* Whether pz_run_slice would find something to do, with a thread of its own and this incumbent. */
bool pz_has_work(const scheduler *s, const pz_incumbent *best);

/* The lowest `due` of the instances that may run, which rises as they do; INT64_MAX if none may. */
int64_t pz_next_due(const scheduler *s);

/* Runs one slice. False if no engine has anything to do in the solve's present phase. */
bool pz_run_slice(scheduler *s);

/* Frees the memory of all the instances. */
void pz_scheduler_close(scheduler *s);

#endif
