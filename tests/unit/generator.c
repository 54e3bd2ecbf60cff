/* The level generator: a seed gives the same level in every release, and a set has no level twice.
 */
#include <pthread.h>

#include "unit.h"

/* The levels of the seeds from 0 up, as an FNV-1a hash of their text, from release 0.1.0. */
static const struct {
    int side, boxes;
    pz_difficulty difficulty;
    uint32_t seeds;
    uint32_t hash;
} RELEASED[] = {
    {5, 1, PZ_EASY, 10, 0x25EFF8EDU},   {6, 2, PZ_HARD, 4, 0x1F0471FCU},
    {8, 3, PZ_MEDIUM, 8, 0x6126A5E8U},  {8, 3, PZ_HARD, 1, 0x4EB52629U},
    {10, 4, PZ_MEDIUM, 3, 0x0FE1DFE1U}, {16, 2, PZ_EASY, 4, 0x1ACFB84FU},
    {9, 6, PZ_EASY, 3, 0x3ECABEA6U},
};

START_TEST(a_seed_gives_the_level_that_it_always_gave) {
    pz_sokoban_order order = {RELEASED[_i].side, RELEASED[_i].side, RELEASED[_i].boxes,
                              RELEASED[_i].difficulty, 0};
    uint32_t hash = 2166136261U;
    for (; order.seed < RELEASED[_i].seeds; order.seed++) {
        const pz_sokoban_level *level = pz_sokoban_generate(budget, &order).level;
        REQUIRE(level, "seed %d gave no level", (int)order.seed);
        for (const char *at = pz_sokoban_write(budget, level, PZ_NOTATION_XSB); *at; at++) {
            hash = (hash ^ (unsigned char)*at) * 16777619U;
        }
    }
    ck_assert_uint_eq(hash, RELEASED[_i].hash);
}
END_TEST

START_TEST(a_set_has_distinct_levels_that_their_seeds_give_again) {
    pz_sokoban_order order = {6, 6, 1, PZ_EASY, 5};
    pz_sokoban_level_set set = pz_sokoban_generate_set(budget, &order, 100);
    ck_assert(set.count == 100 && set.levels[0].seed == 5 && set.stopped_by == PZ_NOT_STOPPED);
    for (size_t i = 0; i < set.count; i++) {
        order.seed = set.levels[i].seed;
        pz_sokoban_generated alone = pz_sokoban_generate(budget, &order);
        REQUIRE(strcmp(pz_sokoban_write(budget, alone.level, PZ_NOTATION_XSB),
                       set.levels[i].text) == 0 &&
                    alone.moves == set.levels[i].moves,
                "level %zu is not its seed's", i);
        for (size_t earlier = 0; earlier < i; earlier++) {
            REQUIRE(strcmp(set.levels[earlier].canonical_form, set.levels[i].canonical_form) != 0,
                    "levels %zu and %zu are the same", earlier, i);
        }
    }
}
END_TEST

static bool allow_polls(void *polls_left, const pz_progress *progress) {
    (void)progress;
    return --*(int *)polls_left > 0;
}

START_TEST(a_set_that_is_stopped_keeps_its_levels) {
    int polls_left = 200;
    pz_budget_on_progress(budget, allow_polls, &polls_left);
    pz_sokoban_level_set set =
        pz_sokoban_generate_set(budget, &(pz_sokoban_order){8, 8, 2, PZ_EASY, 1}, 10000);
    ck_assert(set.count > 0 && set.count < 10000 && set.stopped_by == PZ_STOPPED_BY_CANCEL);
}
END_TEST

/* Starts a thread for each loan, and takes every other one back after a few polls. */
typedef struct {
    pthread_t thread;
    pz_work_fn *work;
    pz_budget *child;
    int polls_left;
} loan;

typedef struct {
    loan loans[64];
    int count;
} lender;

static void *run_loan(void *argument) {
    loan *l = argument;
    pz_budget_on_progress(l->child, allow_polls, &l->polls_left);
    l->work(l->child);
    return NULL;
}

static bool lend(void *context, pz_work_fn *work, pz_budget *child) {
    lender *from = context;
    if (from->count == COUNT(from->loans)) {
        return false;
    }
    loan *l = &from->loans[from->count++];
    *l = (loan){.work = work, .child = child, .polls_left = from->count % 2 ? 3 : INT32_MAX};
    return pthread_create(&l->thread, NULL, run_loan, l) == 0;
}

START_TEST(threads_do_not_change_a_set) {
    const pz_sokoban_order order = {6, 6, 2, PZ_EASY, 9};
    pz_sokoban_level_set alone = pz_sokoban_generate_set(budget, &order, 80);
    lender from = {0};
    pz_budget_lend_threads(budget, 4, lend, &from);
    pz_sokoban_level_set together = pz_sokoban_generate_set(budget, &order, 80);
    for (int i = 0; i < from.count; i++) {
        pthread_join(from.loans[i].thread, NULL);
    }
    ck_assert(from.count > 1 && alone.count == 80 && together.count == 80);
    for (size_t i = 0; i < alone.count; i++) {
        REQUIRE(strcmp(alone.levels[i].text, together.levels[i].text) == 0, "level %zu differs", i);
    }
}
END_TEST

void add_generator_tests(TCase *tests) {
    tcase_add_test(tests, a_set_has_distinct_levels_that_their_seeds_give_again);
    tcase_add_test(tests, a_set_that_is_stopped_keeps_its_levels);
    tcase_add_test(tests, threads_do_not_change_a_set);
    tcase_add_loop_test(tests, a_seed_gives_the_level_that_it_always_gave, 0, COUNT(RELEASED));
}
