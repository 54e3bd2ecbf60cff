/* A limit on work that is the same on every machine, for tests of searches that never end by
 * themselves. */
#ifndef POLL_LIMIT_H
#define POLL_LIMIT_H

#include "unit.h"

static inline bool count_poll(void *polls_left, const pz_progress *progress) {
    (void)progress;
    return --*(int *)polls_left > 0;
}

/* Cancels the test's budget at that poll. Polls are about 0.1 ms apart. */
static inline void stop_after_polls(int polls) {
    static int polls_left;
    polls_left = polls;
    pz_budget_on_progress(budget, count_poll, &polls_left);
}

#endif
