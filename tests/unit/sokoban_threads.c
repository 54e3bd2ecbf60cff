/* Sokoban solves on lent threads: the answers stay right, however the threads come and go. */
#include "lender.h"
#include "small_level.h"
#include "sokoban/engines/engines.h"

enum { AT_ONCE = USE_EVERYTHING & ~USE_DELAYED_START };

static pz_result solve_with_lender(lender *from, const pz_sokoban_level *level,
                                   pz_objective objective, unsigned parts) {
    pz_budget_lend_threads(budget, THREADS, lend, from);
    pz_result result = pz_sokoban_solve_by_parts(budget, level, objective, parts);
    join_loans(from);
    return result;
}

START_TEST(every_proof_holds_on_many_threads) {
    pz_objective objective = (pz_objective)_i;
    pz_random random = {40 + (uint64_t)_i};
    int loans = 0;
    for (int round = 0; round < 40 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 3, 5));
        plain_answer answer = plain_search(
            &l, pz_objective_counts_pushes(objective) ? PZ_OBJECTIVE_PUSHES : PZ_OBJECTIVE_MOVES);
        counts least = counts_for(objective, answer.moves, answer.pushes);
        lender from = {.max_loans = random_between(&random, 0, 12),
                       .polls_per_loan = round % 2 ? 1 : INT32_MAX};
        pz_budget_limit_memory(budget, 16 << 20);
        pz_result result = solve_with_lender(&from, level_of(&l), objective, AT_ONCE);
        loans += from.count;
        REQUIRE(result.status == (least.first < 0 ? PZ_UNSOLVABLE : PZ_SOLVED), "%s",
                level_text(&l));
        if (least.first >= 0 && objective != PZ_OBJECTIVE_ANY) {
            REQUIRE(result.optimal && result.cost == least.first, "%s", level_text(&l));
            REQUIRE(!has_tie_break(objective) ||
                        (result.tie_break.optimal && result.tie_break.cost == least.second),
                    "%s", level_text(&l));
        }
    }
    ck_assert_int_gt(loans, 100);
}
END_TEST

/* Its proofs take some milliseconds, so the threads have time to come and go. */
static const pz_sokoban_level *two_rooms(void) {
    const char *text =
        "##########\n#   #    #\n# $ $ $  #\n#  ## #$ #\n# ..#  $ #\n# ...  @ #\n##########";
    return pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_XSB, NULL, &(pz_report){0});
}

START_TEST(a_proof_survives_the_recall_of_its_threads) {
    pz_objective objective = (pz_objective)_i;
    pz_result alone = pz_sokoban_solve_by_parts(budget, two_rooms(), objective, AT_ONCE);
    lender from = {.max_loans = 20, .polls_per_loan = 2};
    pz_result result = solve_with_lender(&from, two_rooms(), objective, AT_ONCE);
    ck_assert(alone.status == PZ_SOLVED && result.status == PZ_SOLVED && from.count >= THREADS - 1);
    if (objective != PZ_OBJECTIVE_ANY) {
        ck_assert(result.optimal && result.cost == alone.cost);
        ck_assert(result.tie_break.cost == alone.tie_break.cost);
    }
}
END_TEST

START_TEST(threads_share_the_search_for_moves) {
    const pz_objective objectives[] = {PZ_OBJECTIVE_MOVES, PZ_OBJECTIVE_MOVES_THEN_PUSHES};
    const unsigned parts = USE_EXACT_ONLY & AT_ONCE & ~USE_POTENTIAL_SEARCH; /* one search */
    pz_result alone = pz_sokoban_solve_by_parts(budget, two_rooms(), objectives[_i], parts);
    lender from = {.max_loans = MAX_LOANS, .polls_per_loan = 5};
    pz_result result = solve_with_lender(&from, two_rooms(), objectives[_i], parts);
    ck_assert(result.optimal && result.cost == alone.cost && from.count >= THREADS);
    ck_assert(result.tie_break.cost == alone.tie_break.cost);
    ck_assert_uint_lt(result.expanded, alone.expanded * 3 / 2);
}
END_TEST

static const unsigned LATER_ENGINES =
    USE_POTENTIAL_SEARCH | USE_PUSH_MEETING | USE_FREEZE | USE_CORRAL_SEARCH;

START_TEST(threads_share_the_later_exact_searches) {
    pz_objective objective = (pz_objective)_i;
    pz_result first = pz_sokoban_solve_by_parts(budget, two_rooms(), objective, AT_ONCE);
    lender from = {.max_loans = MAX_LOANS, .polls_per_loan = 5};
    pz_result result = solve_with_lender(&from, two_rooms(), objective, LATER_ENGINES);
    ck_assert(result.optimal && result.cost == first.cost && from.count > 0);
}
END_TEST

/* Solves with more and more memory, from `bytes` on, until the proof fits. */
static void require_nothing_false_without_memory(pz_objective objective, unsigned parts,
                                                 size_t bytes, int max_loans) {
    double least = pz_sokoban_solve_by_parts(budget, two_rooms(), objective, AT_ONCE).cost;
    for (pz_result result = {0}; !result.optimal; bytes += bytes / 10) {
        renew_budget();
        const pz_sokoban_level *level = two_rooms();
        lender from = {.max_loans = max_loans, .polls_per_loan = 5};
        pz_budget_limit_memory(budget, bytes);
        result = solve_with_lender(&from, level, objective, parts);
        REQUIRE(
            result.status != PZ_UNSOLVABLE && result.lower_bound <= least &&
                (result.optimal ? result.cost == least : result.stopped_by == PZ_STOPPED_BY_MEMORY),
            "with %zu bytes", bytes);
    }
}

START_TEST(the_later_exact_searches_claim_nothing_false_without_memory) {
    require_nothing_false_without_memory((pz_objective)_i, LATER_ENGINES, 10000, 0);
}
END_TEST

START_TEST(a_shared_search_claims_nothing_false_without_memory) {
    require_nothing_false_without_memory((pz_objective)_i, USE_EXACT_ONLY & AT_ONCE, 30000, 12);
}
END_TEST

START_TEST(a_solve_that_gets_no_thread_repeats_exactly) {
    pz_objective objective = (pz_objective)_i;
    pz_result alone = pz_sokoban_solve_by_parts(budget, two_rooms(), objective, AT_ONCE);
    for (int is_delayed = 0; is_delayed < 2; is_delayed++) {
        lender from = {.max_loans = is_delayed ? MAX_LOANS : 0};
        pz_budget_delay_threads(budget, is_delayed ? INT32_MAX : 0);
        pz_result result = solve_with_lender(&from, two_rooms(), objective, AT_ONCE);
        ck_assert(from.count == 0 && result.expanded == alone.expanded);
        ck_assert_str_eq(result.solution, alone.solution);
    }
}
END_TEST

static const pz_sokoban_level *too_hard_to_prove(void) {
    const char *text =
        "###################\n#@      #   #######\n# $ $ $ # $ #.....#\n#  $ $  $   #.....#\n"
        "# $ # $ ## ##.....#\n#  $ $  #         #\n# $ $ $   $ #     #\n#       #   "
        "#######\n#############";
    return pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_XSB, NULL, &(pz_report){0});
}

static bool has_no_solution(void *context, const pz_progress *progress) {
    (void)context;
    REQUIRE((progress->cost < 0) == !pz_budget_best_solution(budget),
            "a cost without its solution");
    return progress->cost < 0;
}

START_TEST(a_cancel_stops_every_thread_and_keeps_the_solution) {
    lender from = {.max_loans = MAX_LOANS, .polls_per_loan = INT32_MAX};
    pz_budget_on_progress(budget, has_no_solution, NULL);
    pz_result result = solve_with_lender(&from, too_hard_to_prove(), PZ_OBJECTIVE_MOVES, AT_ONCE);
    ck_assert(result.status == PZ_SOLVED && !result.optimal &&
              result.stopped_by == PZ_STOPPED_BY_CANCEL);
    ck_assert_uint_lt(pz_budget_memory_used(budget), 100000);
}
END_TEST

START_TEST(threads_share_one_memory_limit) {
    lender from = {.max_loans = MAX_LOANS, .polls_per_loan = INT32_MAX};
    const pz_sokoban_level *level = too_hard_to_prove();
    pz_budget_limit_memory(budget, (size_t)40000 << _i);
    pz_result result = solve_with_lender(&from, level, PZ_OBJECTIVE_PUSHES,
                                         USE_EXACT_SEARCH | USE_FORWARD | USE_BACKWARD);
    ck_assert(result.status == PZ_UNKNOWN && result.stopped_by == PZ_STOPPED_BY_MEMORY);
}
END_TEST

START_TEST(an_easy_level_asks_for_no_thread) {
    lender from = {.max_loans = MAX_LOANS};
    const pz_sokoban_level *level =
        pz_sokoban_read(budget, pz_text_of("######\n#@$ .#\n# $ .#\n######"), PZ_NOTATION_XSB, NULL,
                        &(pz_report){0});
    ck_assert(solve_with_lender(&from, level, PZ_OBJECTIVE_MOVES, USE_EVERYTHING).optimal);
    ck_assert_int_eq(from.count, 0);
}
END_TEST

void add_sokoban_thread_tests(TCase *tests) {
    const int objectives = PZ_OBJECTIVE_PUSHES_THEN_MOVES + 1;
    tcase_add_loop_test(tests, every_proof_holds_on_many_threads, 0, objectives);
    tcase_add_loop_test(tests, a_proof_survives_the_recall_of_its_threads, 0, objectives);
    tcase_add_loop_test(tests, threads_share_the_search_for_moves, 0, 2);
    tcase_add_loop_test(tests, threads_share_the_later_exact_searches, 0, 2);
    tcase_add_loop_test(tests, the_later_exact_searches_claim_nothing_false_without_memory, 0, 2);
    tcase_add_loop_test(tests, a_shared_search_claims_nothing_false_without_memory, 0, 2);
    tcase_add_loop_test(tests, a_solve_that_gets_no_thread_repeats_exactly, 0, objectives);
    tcase_add_test(tests, a_cancel_stops_every_thread_and_keeps_the_solution);
    tcase_add_loop_test(tests, threads_share_one_memory_limit, 0, 6);
    tcase_add_test(tests, an_easy_level_asks_for_no_thread);
}
