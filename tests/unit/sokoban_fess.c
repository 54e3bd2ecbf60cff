/* The feature-space search calls a level unsolvable when its queue is empty. So whatever its
 * configuration, it must have played every move by then. */
#include "small_level.h"
#include "sokoban/engines/engines.h"

/* Runs one variant to its end on an unsolvable level, and returns how many positions it entered. */
static uint64_t count_positions(const small_level *l, bool pulls, int variant) {
    renew_budget();
    pz_arena arena = pz_arena_open(budget);
    prepared_level prepared;
    solve_context ctx = {
        .arena = &arena, .budget = budget, .objective = PZ_OBJECTIVE_ANY, .prepared = &prepared};
    ck_assert(pz_prepare_level(&prepared, &arena, level_of(l)) && pz_context_open(&ctx));
    position_set reached = {.key_words = prepared.forward.key_words};
    ctx.reached = (position_writer){.set = &reached, .arena = &arena};
    if (!pz_diagnose(&ctx, &(pz_result){0})) {
        void *search =
            pz_fess.open(&ctx, &arena, pulls ? &prepared.backward : &prepared.forward, variant);
        ck_assert(search && pz_fess.run(search, INT64_MAX) == ENGINE_ENDED);
        REQUIRE(ctx.best.lower_bound == NO_SOLUTION, "variant %d\n%s", variant, level_text(l));
    }
    pz_arena_close(&arena);
    return budget->progress.expanded;
}

START_TEST(every_configuration_reaches_the_same_positions) {
    enum { VARIANTS = 8 };
    pz_random random = {21};
    int large = 0;
    for (int round = 0; round < 1000 * rounds(); round++) {
        small_level l = random_level(&random, random_between(&random, 3, 5));
        if (plain_search(&l, PZ_OBJECTIVE_MOVES).moves >= 0) {
            continue;
        }
        bool pulls = round % 2;
        uint64_t expected = count_positions(&l, pulls, 0);
        for (int i = 1; i < VARIANTS && expected > 4; i++) {
            int variant = round * VARIANTS + i;
            REQUIRE(count_positions(&l, pulls, variant) == expected, "variant %d\n%s", variant,
                    level_text(&l));
        }
        large += expected > 50;
    }
    ck_assert_int_gt(large, 10);
}
END_TEST

void add_sokoban_fess_tests(TCase *tests) {
    tcase_add_test(tests, every_configuration_reaches_the_same_positions);
}
