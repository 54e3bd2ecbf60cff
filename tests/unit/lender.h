/* Lends threads to a solve, and can take each back after some polls. */
#ifndef LENDER_H
#define LENDER_H

#include <pthread.h>

#include "unit.h"

enum { THREADS = 8, MAX_LOANS = 256 };

typedef struct {
    pthread_t thread;
    pz_work_fn *work;
    pz_budget *child;
    int polls_left; /* until the thread is wanted back */
} loan;

/* Starts a thread for each request, up to `max_loans` in all. */
typedef struct {
    int max_loans, polls_per_loan;
    int count;
    loan loans[MAX_LOANS];
} lender;

static inline bool count_down(void *polls_left, const pz_progress *progress) {
    (void)progress;
    return --*(int *)polls_left > 0;
}

static inline void *run_loan(void *self) {
    loan *l = self;
    pz_budget_on_progress(l->child, count_down, &l->polls_left);
    l->work(l->child);
    return NULL;
}

static inline bool lend(void *self, pz_work_fn *work, pz_budget *child) {
    lender *from = self;
    if (from->count == from->max_loans) {
        return false;
    }
    loan *l = &from->loans[from->count++];
    *l = (loan){.work = work, .child = child, .polls_left = from->polls_per_loan};
    REQUIRE(pthread_create(&l->thread, NULL, run_loan, l) == 0, "no thread");
    return true;
}

static inline void join_loans(const lender *from) {
    for (int i = 0; i < from->count; i++) {
        pthread_join(from->loans[i].thread, NULL);
    }
}

#endif
