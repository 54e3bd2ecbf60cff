/* Making and freeing a budget, its deadline and cancel flag, and polling. Its memory is counted in
 * memory_limits.c. */
#include "core/budget_internal.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { STEPS_BETWEEN_POLLS = 32768 }; /* about 0.1 ms */

void pz_budget_init(pz_budget *budget, pz_budget *root) {
    *budget = (pz_budget){.steps_until_poll = STEPS_BETWEEN_POLLS,
                          .steps_granted = STEPS_BETWEEN_POLLS,
                          .progress = {.cost = -1},
                          .kept = {.budget = budget},
                          .root = root ? root : budget,
                          .deadline_ns = INT64_MAX,
                          .byte_limit = SIZE_MAX,
                          .most_threads = 1};
}

pz_budget *pz_budget_new(void) {
    pz_budget *budget = malloc(sizeof *budget);
    if (budget) {
        pz_budget_init(budget, NULL);
    }
    return budget;
}

void pz_budget_free(pz_budget *budget) {
    if (budget) {
        pz_arena_close(&budget->kept);
        free(budget);
    }
}

void *pz_budget_resize(pz_budget *budget, void *block, size_t bytes) {
    return pz_resize(&budget->kept, block, bytes, 1);
}

void pz_budget_release(pz_budget *budget, void *block) {
    pz_release(&budget->kept, block);
}

void pz_budget_lend_threads(pz_budget *budget, int most_threads, pz_lend_fn *lend, void *context) {
    budget->most_threads = lend && most_threads > 1 ? most_threads : 1;
    budget->lend = lend;
    budget->lend_context = context;
}

void pz_budget_delay_threads(pz_budget *budget, int milliseconds) {
    budget->thread_delay_ns = milliseconds * INT64_C(1000000);
}

int64_t pz_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

void pz_budget_limit_time(pz_budget *budget, int64_t milliseconds) {
    int64_t now = pz_now_ns();
    bool endless = milliseconds > (INT64_MAX - now) / 1000000;
    int64_t allowed = milliseconds > 0 ? milliseconds : 0;
    pz_budget_set_deadline(budget, endless ? INT64_MAX : now + allowed * 1000000);
}

void pz_budget_set_deadline(pz_budget *budget, int64_t deadline_ns) {
    budget->root->deadline_ns = deadline_ns;
}

int64_t pz_budget_deadline(const pz_budget *budget) {
    return budget->root->deadline_ns;
}

void pz_budget_cancel(pz_budget *budget) {
    budget->cancelled = true;
}

void pz_budget_on_progress(pz_budget *budget, pz_progress_fn *callback, void *context) {
    budget->on_progress = callback;
    budget->progress_context = context;
}

static void poll_after(pz_budget *budget, int64_t steps) {
    budget->steps_granted = pz_work_done(budget) + steps;
    budget->steps_until_poll = steps;
}

bool pz_budget_expired(pz_budget *budget) {
    int64_t deadline = pz_budget_deadline(budget);
    if (deadline != INT64_MAX && pz_now_ns() >= deadline) {
        budget->stopped_by = PZ_STOPPED_BY_TIME;
    } else if (budget->cancelled || budget->root->cancelled) {
        budget->stopped_by = PZ_STOPPED_BY_CANCEL;
    } else {
        return false;
    }
    /* From now on every pz_spend polls and fails, so that nested loops all return. */
    poll_after(budget, 0);
    return true;
}

bool pz_poll(pz_budget *budget) {
    /* A child that runs on the solving thread polls in its root's place. */
    pz_budget *reporting = budget->is_lent ? budget : budget->root;
    if (reporting->on_progress &&
        !reporting->on_progress(reporting->progress_context, &reporting->progress)) {
        pz_budget_cancel(reporting);
    }
    poll_after(budget, STEPS_BETWEEN_POLLS);
    return !pz_budget_expired(budget);
}

bool pz_budget_spend(pz_budget *budget, size_t steps) {
    return pz_spend(budget, steps);
}

static void forget_best_solution(pz_budget *budget) {
    pz_release(&budget->kept, budget->best_solution);
    budget->best_solution = NULL;
}

void pz_report_solution(pz_budget *budget, double cost, const char *solution) {
    pz_report_cost(budget, cost);
    if (budget != budget->root || !budget->on_progress || cost != budget->progress.cost) {
        return;
    }
    forget_best_solution(budget);
    size_t size = strlen(solution) + 1;
    pz_stop stopped_by = budget->stopped_by;
    char *copy = PZ_NEW(&budget->kept, char, size);
    budget->stopped_by = stopped_by; /* the search loses nothing if the copy is refused */
    if (copy) {
        budget->best_solution = memcpy(copy, solution, size);
        budget->best_solution_cost = cost;
    }
}

const char *pz_budget_best_solution(const pz_budget *budget) {
    return budget->best_solution_cost == budget->progress.cost ? budget->best_solution : NULL;
}

bool pz_begin_search(pz_budget *budget) {
    forget_best_solution(budget);
    budget->progress = (pz_progress){.cost = -1};
    budget->stopped_by = PZ_NOT_STOPPED;
    budget->alone_until_ns =
        budget->thread_delay_ns > 0 ? pz_now_ns() + budget->thread_delay_ns : 0;
    return !pz_budget_expired(budget);
}

pz_stop pz_budget_stopped_by(const pz_budget *budget) {
    return budget->stopped_by;
}
