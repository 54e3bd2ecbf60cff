/* Holds the Sokoban engines, and each of their parts, against a search with no pruning at all. */
#include "small_level.h"
#include "sokoban/engines.h"

static int cost_of(plain_answer answer, pz_objective objective) {
    return objective == PZ_OBJECTIVE_PUSHES ? answer.pushes : answer.moves;
}

static void require_optimum(const small_level *l, pz_objective objective, unsigned parts,
                            int optimum) {
    pz_result result = pz_sokoban_solve_with(budget, level_of(l), objective, parts);
    bool right =
        optimum < 0 ? result.status == PZ_UNSOLVABLE
        : objective == PZ_OBJECTIVE_ANY
            ? result.status == PZ_SOLVED && result.lower_bound <= optimum && result.cost >= optimum
            : result.optimal && result.cost == optimum;
    REQUIRE(
        right, "objective %d, parts %#x: status %d, cost %g, bound %g, but the optimum is %d\n%s",
        objective, parts, result.status, result.cost, result.lower_bound, optimum, level_text(l));
}

START_TEST(one_box_is_optimal) {
    dice d = {6};
    for (int round = 0; round < 4000 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&d, 1);
        require_optimum(&l, PZ_OBJECTIVE_MOVES, USE_EVERYTHING,
                        plain_search(&l, PZ_OBJECTIVE_MOVES).moves);
        plain_answer expected = plain_search(&l, PZ_OBJECTIVE_PUSHES);
        pz_result result = pz_sokoban_solve(
            budget, level_of(&l), &(pz_sokoban_options){.objective = PZ_OBJECTIVE_PUSHES});
        REQUIRE(result.cost == expected.pushes &&
                    (expected.moves < 0 || (int)result.moves == expected.moves),
                "%s", level_text(&l));
    }
}
END_TEST

/* Everything; everything at once; and for each direction nothing, and each part alone. */
static void require_of_every_part(const small_level *l, pz_objective objective, int optimum) {
    require_optimum(l, objective, USE_EVERYTHING, optimum);
    require_optimum(l, objective, USE_EVERYTHING & ~(unsigned)USE_SHORT_TRIAL, optimum);
    for (unsigned part = USE_BACKWARD; part < USE_SHORT_TRIAL; part <<= 1) {
        require_optimum(l, objective, USE_FORWARD | (part & ~(unsigned)USE_BACKWARD), optimum);
        require_optimum(l, objective, USE_BACKWARD | part, optimum);
    }
}

START_TEST(every_part_keeps_the_optimum) {
    pz_objective objective = (pz_objective)_i;
    dice d = {7 + (uint64_t)_i};
    int long_ones = 0;
    int subtly_dead = 0;
    for (int round = 0; round < 2500 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&d, roll(&d, 2, 6));
        int optimum = cost_of(plain_search(&l, objective), objective);
        require_of_every_part(&l, objective, optimum);
        pz_result result = pz_sokoban_solve(budget, level_of(&l), NULL);
        long_ones += result.pushes >= 8;
        subtly_dead += optimum < 0 && strcmp(result.reason.code, "exhausted") == 0;
    }
    ck_assert_int_gt(long_ones, 200);
    ck_assert_int_gt(subtly_dead, 20);
}
END_TEST

START_TEST(turning_a_level_keeps_its_optimum) {
    dice d = {10};
    for (int round = 0; round < 600 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&d, roll(&d, 1, 7));
        pz_objective objective = round % 2 ? PZ_OBJECTIVE_MOVES : PZ_OBJECTIVE_PUSHES;
        int optimum = (int)pz_sokoban_solve(budget, level_of(&l),
                                            &(pz_sokoban_options){.objective = objective})
                          .cost;
        for (int symmetry = 1; symmetry < 8; symmetry++) {
            small_level turned = turned_level(&l, symmetry);
            require_optimum(&turned, objective, USE_EVERYTHING & ~(unsigned)USE_SHORT_TRIAL,
                            optimum);
        }
    }
}
END_TEST

/* The rest of an optimal solution is optimal from every position along it. */
START_TEST(no_position_along_a_solution_is_called_dead) {
    dice d = {11};
    for (int round = 0; round < 400 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&d, roll(&d, 2, 7));
        pz_result best = pz_sokoban_solve(budget, level_of(&l),
                                          &(pz_sokoban_options){.objective = PZ_OBJECTIVE_PUSHES});
        int left = (int)best.pushes;
        for (const char *letter = best.solution; letter && *letter; letter++) {
            play_letter(&l, *letter);
            if (*letter < 'a') {
                require_optimum(&l, PZ_OBJECTIVE_PUSHES,
                                USE_EVERYTHING & ~(unsigned)USE_SHORT_TRIAL, --left);
            }
        }
    }
}
END_TEST

void add_sokoban_property_tests(TCase *tests) {
    tcase_add_test(tests, one_box_is_optimal);
    tcase_add_loop_test(tests, every_part_keeps_the_optimum, PZ_OBJECTIVE_MOVES,
                        PZ_OBJECTIVE_ANY + 1);
    tcase_add_test(tests, turning_a_level_keeps_its_optimum);
    tcase_add_test(tests, no_position_along_a_solution_is_called_dead);
}
