/* Child budgets on lent threads, and the best solution that a progress callback can read. */
#include <pthread.h>

#include "core/child_budget.h"
#include "poll_limit.h"
#include "unit.h"

/* Lends a new thread for each request, and takes it back after so many polls, if that is not 0. */
typedef struct {
    int polls_left;
    pz_work_fn *work;
    pz_budget *child;
    pthread_t thread;
} lender;

static void *run_work(void *self) {
    lender *l = self;
    l->work(l->child);
    return NULL;
}

static bool lend(void *self, pz_work_fn *work, pz_budget *child) {
    lender *l = self;
    l->work = work;
    l->child = child;
    if (l->polls_left > 0) {
        pz_budget_on_progress(child, count_poll, &l->polls_left);
    }
    return pthread_create(&l->thread, NULL, run_work, l) == 0;
}

static void spin(pz_budget *child, void *unused) {
    (void)unused;
    while (pz_spend(child, 1000)) {
    }
}

static void wait_for(pz_budget *child, lender *l) {
    while (pz_child_is_running(child)) {
        pz_child_wait(child);
    }
    pthread_join(l->thread, NULL);
}

START_TEST(a_lender_takes_its_thread_back_and_the_solve_goes_on) {
    lender l = {.polls_left = 3};
    pz_budget_lend_threads(budget, 2, lend, &l);
    pz_budget *child = pz_child_new(budget);
    ck_assert(pz_child_start(child, spin, NULL));
    ck_assert(!pz_child_start(pz_child_new(budget), spin, NULL)); /* it would be a third thread */
    wait_for(child, &l);
    ck_assert(pz_budget_stopped_by(child) == PZ_STOPPED_BY_CANCEL);
    ck_assert(pz_poll(budget) && pz_poll(child));

    ck_assert(pz_child_start(child, spin, NULL));
    pz_child_recall(child);
    pthread_join(l.thread, NULL);
    ck_assert(pz_poll(budget));
    pz_child_free(child);
}
END_TEST

START_TEST(a_running_child_sees_the_deadline_move_and_the_cancel_flag) {
    lender l = {0};
    pz_budget_lend_threads(budget, 2, lend, &l);
    pz_budget *child = pz_child_new(budget);
    ck_assert(pz_child_start(child, spin, NULL));
    if (_i == 0) {
        pz_budget_limit_time(budget, 0);
    } else {
        pz_budget_cancel(budget);
    }
    wait_for(child, &l);
    ck_assert(pz_budget_stopped_by(child) == (_i == 0 ? PZ_STOPPED_BY_TIME : PZ_STOPPED_BY_CANCEL));
}
END_TEST

START_TEST(children_share_the_memory_limit_and_the_pool) {
    pz_memory_pool *pool = pz_memory_pool_new(1 << 30);
    pz_budget_draw_on(budget, pool);
    pz_budget_limit_memory(budget, 100000);
    pz_budget *child = pz_child_new(budget);
    ck_assert(!pz_child_start(child, spin, NULL)); /* no thread has been offered */
    ck_assert_ptr_nonnull(pz_budget_resize(child, NULL, 60000));
    ck_assert_ptr_null(pz_budget_resize(budget, NULL, 60000));
    ck_assert_uint_ge(pz_memory_pool_used(pool), 60000);
    pz_child_free(child);
    ck_assert_uint_eq(pz_budget_memory_used(budget) + pz_memory_pool_used(pool), 0);
    renew_budget();
    pz_memory_pool_free(pool);
}
END_TEST

static bool check_best_solution(void *frogs, const pz_progress *progress) {
    static double last_cost = -1;
    static int costs_seen;
    if (progress->cost != last_cost) {
        last_cost = progress->cost;
        costs_seen++;
        pz_budget *expired = pz_budget_new();
        pz_budget_cancel(expired);
        ck_assert(pz_frogs_improve(expired, frogs, pz_budget_best_solution(budget)).cost ==
                  last_cost);
        pz_budget_free(expired);
    }
    return costs_seen < 2;
}

START_TEST(the_callback_can_read_each_better_solution) {
    pz_frogs frogs = {"ABCDEFGHIJKLMNOPQRSTUVWXYZ*", "*ZYXWVUTSRQPONMLKJIHGFEDCBA", 0};
    pz_budget_on_progress(budget, check_best_solution, &frogs);
    ck_assert(pz_frogs_solve(budget, &frogs).stopped_by == PZ_STOPPED_BY_CANCEL);
}
END_TEST

void add_child_budget_tests(TCase *tests) {
    tcase_add_test(tests, a_lender_takes_its_thread_back_and_the_solve_goes_on);
    tcase_add_loop_test(tests, a_running_child_sees_the_deadline_move_and_the_cancel_flag, 0, 2);
    tcase_add_test(tests, children_share_the_memory_limit_and_the_pool);
    tcase_add_test(tests, the_callback_can_read_each_better_solution);
}
