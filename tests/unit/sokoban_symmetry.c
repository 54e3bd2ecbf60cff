/* Compares the exact search on symmetric levels with a search that knows no symmetry. */
#include "small_level.h"
#include "sokoban/engines/engines.h"

/* The cells and all their images under two of turned_level's symmetries, on a square. */
static uint64_t with_images(int side, const int symmetries[2], uint64_t cells) {
    small_level l = {.rows = side, .cols = side, .floor = cells};
    for (int i = 0; i < 8; i++) {
        l.floor |= turned_level(&l, symmetries[i % 2]).floor;
    }
    return l.floor;
}

static uint64_t random_cells(pz_random *random, int side, const int symmetries[2], int count) {
    uint64_t cells = 0;
    for (int i = 0; i < count; i++) {
        cells |= UINT64_C(1) << random_between(random, 0, side * side - 1);
    }
    return with_images(side, symmetries, cells);
}

/* The most floor cells times boxes. On larger levels the plain search is slow. */
enum { MAX_SIZE = 88 };

/* The floor, goals and boxes are symmetric. The player is anywhere. */
static small_level symmetric_level(pz_random *random) {
    const int symmetries[2] = {random_between(random, 1, 7), random_between(random, 0, 7)};
    for (;;) {
        int side = random_between(random, 5, 6);
        uint64_t square = (UINT64_C(1) << side * side) - 1;
        uint64_t walls = random_cells(random, side, symmetries, random_between(random, 0, 6));
        small_level l = {.rows = side, .cols = side, .floor = square & ~walls};
        l.goals = l.floor & random_cells(random, side, symmetries, random_between(random, 1, 2));
        l.boxes = l.floor & random_cells(random, side, symmetries, random_between(random, 1, 2));
        l.player = random_between(random, 0, side * side - 1);
        int boxes = __builtin_popcountll(l.boxes);
        if (boxes >= 2 && boxes <= 4 && __builtin_popcountll(l.floor) * boxes <= MAX_SIZE &&
            boxes == __builtin_popcountll(l.goals) && (l.floor & ~l.boxes) >> l.player & 1) {
            return l;
        }
    }
}

static pz_result require_least(const small_level *l, pz_objective objective, unsigned parts,
                               plain_answer least) {
    pz_result result = pz_sokoban_solve_by_parts(budget, level_of(l), objective, parts);
    bool right = least.moves < 0 ? result.status == PZ_UNSOLVABLE
                                 : result.optimal && (int)moves_in(result) == least.moves;
    REQUIRE(right, "objective %d, parts %#x: status %d and %zu moves, but the least is %d\n%s",
            objective, parts, result.status, moves_in(result), least.moves, level_text(l));
    return result;
}

/* The engines that would start only after the first exact one had decided so small a level. */
static void require_later_engines_agree(const small_level *l) {
    const unsigned later = USE_POTENTIAL_SEARCH | USE_PUSH_MEETING | USE_SYMMETRY | USE_PI_CORRALS;
    const pz_objective objectives[] = {PZ_OBJECTIVE_PUSHES, PZ_OBJECTIVE_MOVES_THEN_PUSHES};
    for (int i = 0; i < COUNT(objectives); i++) {
        pz_result first =
            pz_sokoban_solve_by_parts(budget, level_of(l), objectives[i], USE_EXACT_ONLY);
        pz_result result = pz_sokoban_solve_by_parts(budget, level_of(l), objectives[i], later);
        REQUIRE(result.optimal && result.cost == first.cost &&
                    result.tie_break.cost == first.tie_break.cost &&
                    result.tie_break.optimal == first.tie_break.optimal,
                "objective %d\n%s", objectives[i], level_text(l));
    }
}

START_TEST(storing_one_image_of_each_position_keeps_the_optimum) {
    const unsigned exact = USE_EXACT_SEARCH | USE_WALK_BOUND | USE_FREEZE;
    pz_random random = {40};
    uint64_t expanded_with = 0;
    uint64_t expanded_without = 0;
    for (int solved = 0; solved < 150 * rounds();) {
        renew_budget();
        small_level l = symmetric_level(&random);
        plain_answer least = plain_search(&l, PZ_OBJECTIVE_MOVES);
        for (unsigned ways = USE_FORWARD; ways <= (USE_FORWARD | USE_BACKWARD); ways++) {
            expanded_without += require_least(&l, PZ_OBJECTIVE_MOVES, exact | ways, least).expanded;
            expanded_with +=
                require_least(&l, PZ_OBJECTIVE_MOVES, exact | ways | USE_SYMMETRY, least).expanded;
        }
        require_least(&l, PZ_OBJECTIVE_MOVES_THEN_PUSHES, USE_EVERYTHING, least);
        require_least(&l, PZ_OBJECTIVE_PUSHES_THEN_MOVES, USE_EVERYTHING,
                      plain_search(&l, PZ_OBJECTIVE_PUSHES));
        if (least.moves > 0) {
            require_later_engines_agree(&l);
        }
        solved += least.moves > 0;
    }
    ck_assert_uint_lt(expanded_with, expanded_without * 3 / 4);
}
END_TEST

void add_sokoban_symmetry_tests(TCase *tests) {
    tcase_add_test(tests, storing_one_image_of_each_position_keeps_the_optimum);
}
