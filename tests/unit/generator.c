/* The level generator: a seed's level depends on nothing else, and a set has no level twice. */
#include <pthread.h>

#include "small_level.h"
#include "sokoban/analysis/score.h"
#include "sokoban/engines/engines.h"
#include "sokoban/generator/sketch.h"

/* The levels of the seeds from 0 up, as an FNV-1a hash of their text and figures. Whatever changes
 * one must raise PZ_SOKOBAN_GENERATOR_VERSION, and say so in the changelog. */
static const struct {
    int side, boxes;
    pz_difficulty difficulty;
    uint32_t seeds;
    uint32_t hash;
} PINNED[] = {
    {5, 1, PZ_EASY, 10, 0xC2180F19U},   {6, 2, PZ_HARD, 4, 0x82E67953U},
    {8, 3, PZ_MEDIUM, 8, 0x8BA569F2U},  {8, 3, PZ_HARD, 1, 0xA1E5CF83U},
    {10, 4, PZ_MEDIUM, 3, 0x331929A9U}, {16, 2, PZ_EASY, 4, 0x1FCEA9DFU},
    {9, 6, PZ_EASY, 3, 0x2CADCD4DU},
};

START_TEST(a_seed_gives_its_pinned_level_whatever_parts_the_solver_uses) {
    const unsigned parts[] = {USE_EVERYTHING, USE_EVERYTHING & ~(unsigned)USE_DELAYED_START,
                              USE_EXACT_SEARCH | USE_FORWARD | USE_FREEZE};
    pz_sokoban_generator_options options = {.rows = PINNED[_i].side,
                                            .cols = PINNED[_i].side,
                                            .boxes = PINNED[_i].boxes,
                                            .difficulty = PINNED[_i].difficulty};
    ck_assert_int_eq(PZ_SOKOBAN_GENERATOR_VERSION, 2);
    for (int i = 0; i < COUNT(parts); i++) {
        uint32_t hash = 2166136261U;
        for (options.seed = 0; options.seed < PINNED[_i].seeds; options.seed++) {
            pz_sokoban_generated made = pz_generate_by_parts(budget, &options, parts[i]);
            REQUIRE(made.level, "seed %d gave no level", (int)options.seed);
            char text[400];
            (void)snprintf(text, sizeof text, "%s%zu %zu %d",
                           pz_sokoban_write(budget, made.level, PZ_NOTATION_XSB), made.moves,
                           made.pushes, made.score);
            for (const char *at = text; *at; at++) {
                hash = (hash ^ (unsigned char)*at) * 16777619U;
            }
        }
        REQUIRE(hash == PINNED[_i].hash, "0x%08XU with parts %x", hash, parts[i]);
    }
}
END_TEST

START_TEST(a_level_has_its_fewest_moves_in_the_range) {
    const size_t ranges[][2] = {{25, 25}, {0, 16}, {45, 0}, {30, 35}};
    for (int i = 0; i < 3 * COUNT(ranges); i++) {
        const size_t *range = ranges[i % COUNT(ranges)];
        pz_sokoban_generator_options options = {8,           8,        2,       PZ_MEDIUM,
                                                (uint64_t)i, range[0], range[1]};
        pz_sokoban_generated made = pz_sokoban_generate(budget, &options);
        REQUIRE(made.level && made.moves >= range[0] && (!range[1] || made.moves <= range[1]),
                "seed %d: %zu moves", i, made.moves);
        ck_assert_uint_eq(moves_in(pz_sokoban_solve(budget, made.level, NULL)), made.moves);
    }
    pz_sokoban_generator_options impossible = {6, 6, 1, PZ_EASY, 0, 500, 0};
    ck_assert(!pz_sokoban_generate(budget, &impossible).level);
    ck_assert(pz_budget_stopped_by(budget) == PZ_NOT_STOPPED);
}
END_TEST

START_TEST(a_level_is_scored_by_a_solution_of_the_fewest_pushes) {
    pz_random random = {31};
    int solved = 0;
    for (int round = 0; round < 300 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 1, 4));
        int pushes = plain_search(&l, PZ_OBJECTIVE_PUSHES).pushes;
        solved += pushes > 0;
        REQUIRE(pushes < 0 || pz_score_level(budget, level_of(&l)).pushes == pushes, "%s",
                level_text(&l));
    }
    ck_assert_int_gt(solved, 100);
}
END_TEST

START_TEST(a_set_has_distinct_levels_that_their_seeds_give_again) {
    pz_sokoban_generator_options options = {6, 6, 1, PZ_EASY, 5, 0, 0};
    pz_sokoban_level_set set = pz_sokoban_generate_set(budget, &options, 100);
    ck_assert(set.count == 100 && set.levels[0].seed == 5 && set.stopped_by == PZ_NOT_STOPPED);
    for (size_t i = 0; i < set.count; i++) {
        options.seed = set.levels[i].seed;
        pz_sokoban_generated alone = pz_sokoban_generate(budget, &options);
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
    pz_sokoban_level_set set = pz_sokoban_generate_set(
        budget, &(pz_sokoban_generator_options){8, 8, 2, PZ_EASY, 1, 0, 0}, 10000);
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
    const pz_sokoban_generator_options options = {6, 6, 2, PZ_EASY, 9, 0, 0};
    pz_sokoban_level_set alone = pz_sokoban_generate_set(budget, &options, 80);
    lender from = {0};
    pz_budget_lend_threads(budget, 4, lend, &from);
    pz_sokoban_level_set together = pz_sokoban_generate_set(budget, &options, 80);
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
    tcase_add_test(tests, a_level_has_its_fewest_moves_in_the_range);
    tcase_add_test(tests, a_level_is_scored_by_a_solution_of_the_fewest_pushes);
    tcase_add_loop_test(tests, a_seed_gives_its_pinned_level_whatever_parts_the_solver_uses, 0,
                        COUNT(PINNED));
}
