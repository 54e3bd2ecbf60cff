/* How a portfolio shares out its work when engines and threads come and go. */
#include "lender.h"
#include "search/portfolio.h"

enum { COUNTED_SLICES = 2000 };

/* The slices on the solving thread, from the first that it gives to the second engine. */
static int slices[2];

typedef struct {
    pz_incumbent *best;
    int number;
} counter;

static void *open_counter(void *best, pz_arena *arena, const void *settings, int variant) {
    (void)settings;
    counter *c = PZ_NEW(arena, counter, 1);
    *c = (counter){best, variant % VARIANTS_PER_THREAD};
    return c;
}

static slice_end count_slice(void *self, int64_t until) {
    const counter *c = self;
    pz_budget *own = c->best->arena->budget;
    pz_spend(own, (size_t)(until - pz_work_done(own)));
    if (!own->is_lent && (c->number == 1 || slices[1] > 0) &&
        ++slices[c->number] + slices[!c->number] == COUNTED_SLICES) {
        pz_offer_bound(c->best, NO_SOLUTION);
    }
    return SLICE_USED;
}

static pz_workspace new_workspace(void *context, pz_arena *arena) {
    (void)context;
    pz_incumbent *best = PZ_NEW(arena, pz_incumbent, 1);
    *best = pz_no_incumbent(arena, NULL, NULL);
    return (pz_workspace){best, best};
}

START_TEST(an_engine_whose_thread_is_taken_back_keeps_its_share) {
    const int share = (int[]){1, 10, 30}[_i];
    const pz_engine engines[] = {
        {open_counter, count_slice, .schedule = {FINDING, 10, .options = PER_THREAD}},
        {open_counter, count_slice, .schedule = {FINDING, share, .variant = 1}}};
    slices[0] = slices[1] = 0;
    lender from = {.max_loans = 2, .polls_per_loan = 1};
    pz_budget_lend_threads(budget, 2, lend, &from);
    pz_run_portfolio(&(pz_portfolio){engines, 2, new_workspace(NULL, &budget->kept),
                                     .new_workspace = new_workspace});
    join_loans(&from);
    ck_assert_int_eq(from.count, 2);
    ck_assert_int_lt(abs(slices[1] - COUNTED_SLICES * share / (10 + share)), 10);
}
END_TEST

static void *fail_to_open(void *best, pz_arena *arena, const void *settings, int variant) {
    (void)best, (void)arena, (void)settings, (void)variant;
    slices[1] = 1;
    return NULL;
}

START_TEST(an_engine_replaces_the_first_only_if_it_opens) {
    bool opens = _i;
    const pz_engine engines[] = {{open_counter, count_slice, .schedule = {FINDING, .share = 1}},
                                 {opens ? open_counter : fail_to_open, count_slice,
                                  .schedule = {FINDING, 1, 100000, REPLACES_FIRST, 1}}};
    slices[0] = slices[1] = 0;
    pz_run_portfolio(&(pz_portfolio){engines, 2, .own = new_workspace(NULL, &budget->kept)});
    ck_assert_int_eq(slices[0], opens ? 0 : COUNTED_SLICES - 1);
}
END_TEST

void add_portfolio_thread_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_engine_whose_thread_is_taken_back_keeps_its_share, 0, 3);
    tcase_add_loop_test(tests, an_engine_replaces_the_first_only_if_it_opens, 0, 2);
}
