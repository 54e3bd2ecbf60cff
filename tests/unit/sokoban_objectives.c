/* Compares the two-level objectives with a search that prunes nothing. */
#include "small_level.h"
#include "sokoban/engines/engines.h"

static counts least_counts(const small_level *l, pz_objective objective) {
    plain_answer answer = plain_search(
        l, pz_objective_counts_pushes(objective) ? PZ_OBJECTIVE_PUSHES : PZ_OBJECTIVE_MOVES);
    return counts_for(objective, answer.moves, answer.pushes);
}

static void require_both_proven(const small_level *l, pz_result result, counts least) {
    pz_tie_break tie = result.tie_break;
    bool right = least.first < 0
                     ? result.status == PZ_UNSOLVABLE && !tie.optimal
                     : result.optimal && tie.optimal && result.stopped_by == PZ_NOT_STOPPED &&
                           tie.lower_bound == least.second;
    REQUIRE(right && tie.present && result.cost == least.first && tie.cost == least.second,
            "%g then %g, but the least is %d then %d\n%s", result.cost, tie.cost, least.first,
            least.second, level_text(l));
}

START_TEST(both_counts_are_least) {
    pz_objective objective = (pz_objective)_i;
    const unsigned parts[] = {USE_EVERYTHING, USE_EVERYTHING & ~(unsigned)USE_DELAYED_START,
                              USE_EXACT_SEARCH | USE_FORWARD, USE_EXACT_SEARCH | USE_BACKWARD};
    pz_random random = {20 + (uint64_t)_i};
    int ties_that_matter = 0;
    for (int round = 0; round < 300 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 1, 4));
        counts least = least_counts(&l, objective);
        for (int i = 0; i < COUNT(parts); i++) {
            require_both_proven(
                &l, pz_sokoban_solve_by_parts(budget, level_of(&l), objective, parts[i]), least);
        }
        pz_objective first_only =
            pz_objective_counts_pushes(objective) ? PZ_OBJECTIVE_PUSHES : PZ_OBJECTIVE_MOVES;
        pz_result other =
            pz_sokoban_solve_by_parts(budget, level_of(&l), first_only, USE_EXACT_ONLY);
        REQUIRE(!other.tie_break.present, "%s", level_text(&l));
        if (other.status == PZ_SOLVED) {
            ties_that_matter +=
                counts_for(objective, (int)moves_in(other), (int)pushes_in(other)).second >
                least.second;
            require_both_proven(&l,
                                pz_sokoban_optimize(budget, level_of(&l), other.solution,
                                                    &(pz_sokoban_options){objective}),
                                least);
        }
    }
    ck_assert_int_gt(ties_that_matter, 0);
}
END_TEST

static bool count_down(void *polls_left, const pz_progress *progress) {
    (void)progress;
    return --*(int *)polls_left > 0;
}

START_TEST(a_solve_that_is_cut_short_claims_nothing_false) {
    pz_objective objective = (pz_objective)_i;
    pz_random random = {30 + (uint64_t)_i};
    int unproven = 0;
    for (int round = 0; round < 150 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 3, 4));
        counts least = least_counts(&l, objective);
        const pz_sokoban_level *level = level_of(&l);
        int polls_left = 1;
        pz_budget_on_progress(budget, count_down, &polls_left);
        pz_budget_spend(budget, (size_t)random_between(&random, 0, 30000));
        pz_result result = pz_sokoban_solve(budget, level, &(pz_sokoban_options){objective});
        pz_tie_break tie = result.tie_break;
        if (least.first >= 0) {
            REQUIRE(tie.present && result.lower_bound <= least.first &&
                        tie.lower_bound <= least.second,
                    "%s", level_text(&l));
            REQUIRE(!tie.optimal || (result.cost == least.first && tie.cost == least.second), "%s",
                    level_text(&l));
            REQUIRE(tie.optimal || result.stopped_by == PZ_STOPPED_BY_CANCEL, "%s", level_text(&l));
            unproven += !tie.optimal;
        }
    }
    ck_assert_int_gt(unproven, 5);
}
END_TEST

START_TEST(optimize_returns_its_solution_when_the_time_has_run_out) {
    pz_objective objective = (pz_objective)_i;
    const pz_sokoban_level *level =
        pz_sokoban_read(budget, pz_text_of("######\n#@$ .#\n# $ .#\n######"), PZ_NOTATION_XSB, NULL,
                        &(pz_report){0});
    pz_budget_limit_time(budget, 0);
    pz_result result =
        pz_sokoban_optimize(budget, level, "rrlldudrr", &(pz_sokoban_options){objective});
    ck_assert(result.status == PZ_SOLVED && !result.optimal &&
              result.stopped_by == PZ_STOPPED_BY_TIME);
    ck_assert_str_eq(result.solution, "RRlldudRR");
    ck_assert(result.cost == (pz_objective_counts_pushes(objective) ? 4 : 9));
    ck_assert(result.tie_break.present == has_tie_break(objective) && !result.tie_break.optimal);
}
END_TEST

void add_sokoban_objective_tests(TCase *tests) {
    const int first = PZ_OBJECTIVE_MOVES_THEN_PUSHES;
    const int end = PZ_OBJECTIVE_PUSHES_THEN_MOVES + 1;
    tcase_add_loop_test(tests, both_counts_are_least, first, end);
    tcase_add_loop_test(tests, a_solve_that_is_cut_short_claims_nothing_false, first, end);
    tcase_add_loop_test(tests, optimize_returns_its_solution_when_the_time_has_run_out, 0, end);
}
