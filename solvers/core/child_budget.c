/* Child budgets, and handing them to lent threads and back. A semaphore says that a run has ended,
 * and orders its writes before the solving thread's reads. */
#include "core/child_budget.h"

#include <semaphore.h>
#include <time.h>

typedef struct {
    pz_budget budget; /* first, so that a pointer to it is a pointer to the whole */
    pz_child_fn *run;
    void *argument;
    sem_t returned;
    char padding[64]; /* keeps the next child's step counter off this one's cache lines */
} child_state;

static child_state *state_of(pz_budget *child) {
    return (child_state *)child;
}

pz_budget *pz_child_new(pz_budget *root) {
    child_state *state = PZ_NEW(&root->kept, child_state, 1);
    if (!state) {
        return NULL;
    }
    pz_budget_init(&state->budget, root);
    sem_init(&state->returned, 0, 0);
    return &state->budget;
}

void pz_child_free(pz_budget *child) {
    if (child) {
        pz_child_recall(child);
        pz_arena_close(&child->kept);
        sem_destroy(&state_of(child)->returned);
        pz_release(&child->root->kept, state_of(child));
    }
}

static void run_on_lent_thread(pz_budget *child) {
    child_state *state = state_of(child);
    state->run(child, state->argument);
    sem_post(&state->returned);
}

/* Makes the child the solving thread's again, without the lender's callback or cancellation. */
static void take_back(pz_budget *child) {
    child->is_lent = false;
    child->cancelled = false;
    pz_budget_on_progress(child, NULL, NULL);
    child->root->threads_lent--;
}

static bool may_ask(const pz_budget *root) {
    return root->threads_lent + 1 < root->most_threads && pz_now_ns() >= root->alone_until_ns;
}

static void do_nothing(pz_budget *child, void *argument) {
    (void)child;
    (void)argument;
}

bool pz_has_idle_thread(pz_budget *root) {
    pz_budget *child = may_ask(root) ? pz_child_new(root) : NULL;
    bool is_idle = child && pz_child_start(child, do_nothing, NULL);
    pz_child_free(child);
    return is_idle;
}

bool pz_child_start(pz_budget *child, pz_child_fn *run, void *argument) {
    pz_budget *root = child->root;
    if (!may_ask(root)) {
        return false;
    }
    state_of(child)->run = run;
    state_of(child)->argument = argument;
    child->stopped_by = PZ_NOT_STOPPED;
    child->is_lent = true;
    root->threads_lent++;
    if (!root->lend(root->lend_context, run_on_lent_thread, child)) {
        take_back(child);
        return false;
    }
    return true;
}

bool pz_child_is_running(pz_budget *child) {
    if (child->is_lent && sem_trywait(&state_of(child)->returned) == 0) {
        take_back(child);
    }
    return child->is_lent;
}

bool pz_child_wait(pz_budget *child) {
    enum { NAPS = 10, NAP_NS = 100000 };
    for (int nap = 0; nap < NAPS && pz_child_is_running(child); nap++) {
        nanosleep(&(struct timespec){.tv_nsec = NAP_NS}, NULL);
    }
    return pz_poll(child->root);
}

void pz_child_recall(pz_budget *child) {
    if (child->is_lent) {
        pz_budget_cancel(child);
        while (sem_wait(&state_of(child)->returned) != 0) {
            /* A signal interrupted the wait. */
        }
        take_back(child);
    }
}
