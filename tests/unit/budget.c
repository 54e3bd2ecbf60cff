/* Every solver under a budget that is short of memory or time, and memory pools. */
#include "unit.h"

static pz_result solve_level(const char *text, pz_objective objective) {
    const pz_sokoban_level *level =
        pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_DETECT, NULL, &(pz_report){0});
    return level ? pz_sokoban_solve(budget, level, &(pz_sokoban_options){.objective = objective})
                 : (pz_result){.stopped_by = pz_budget_stopped_by(budget)};
}

#define THREE_BOXES "#########\n#   #   #\n# $   $ #\n#  #$#  #\n#. .@  .#\n#########"

static pz_result sokoban_moves(void) {
    return solve_level(THREE_BOXES, PZ_OBJECTIVE_MOVES);
}

static pz_result sokoban_pushes(void) {
    return solve_level(THREE_BOXES, PZ_OBJECTIVE_PUSHES);
}

static pz_result sokoban_optimized(void) {
    const pz_sokoban_level *level =
        pz_sokoban_read(budget, pz_text_of("#######\n#@$ . #\n# $ . #\n#######"),
                        PZ_NOTATION_DETECT, NULL, &(pz_report){0});
    return level ? pz_sokoban_optimize(budget, level, "rldrlurrlldrr", NULL)
                 : (pz_result){.stopped_by = pz_budget_stopped_by(budget)};
}

static pz_result one_box(void) {
    return solve_level("P........\n...####..\n....B.#..\n.........\n........F", PZ_OBJECTIVE_MOVES);
}

static pz_result frogs(void) {
    return pz_frogs_solve(budget, &(pz_frogs){.start = "WWWW*BBBB", .goal = "BBBB*WWWW"});
}

static pz_result tiles(void) {
    pz_tiles puzzle;
    return pz_tiles_read(budget, pz_text_of("4 1 3\n7 2 6\n5 8 _"), NULL, &puzzle, &(pz_report){0})
               ? pz_tiles_solve(budget, &puzzle, NULL)
               : (pz_result){.stopped_by = pz_budget_stopped_by(budget)};
}

static pz_result pacman(void) {
    const pz_pacman_map *map =
        pz_pacman_read(budget, pz_text_of("XP\n.S\nB."), NULL, &(pz_report){0});
    return map ? pz_pacman_solve(budget, map)
               : (pz_result){.stopped_by = pz_budget_stopped_by(budget)};
}

static pz_result solve_grid(const char *text) {
    const pz_grid *grid = pz_grid_read(budget, pz_text_of(text), NULL, &(pz_report){0});
    return grid ? pz_grid_solve(budget, grid, &(pz_grid_query){.goal = {0, 2}})
                : (pz_result){.stopped_by = pz_budget_stopped_by(budget)};
}

static pz_result small_costs(void) {
    return solve_grid("191\n191\n111");
}

static pz_result fractions(void) {
    return solve_grid("1,9,1\n1,9,1\n1,0.5,1");
}

static pz_result solve_prepared(const char *text, pz_diagonal diagonal) {
    const pz_grid *grid = pz_grid_read(budget, pz_text_of(text), NULL, &(pz_report){0});
    const pz_grid_map *map = grid ? pz_grid_prepare(budget, grid, diagonal, SIZE_MAX) : NULL;
    return map ? pz_grid_map_solve(budget, map,
                                   &(pz_grid_query){.goal = {0, 2},
                                                    .diagonal = diagonal,
                                                    .include_explored = true})
               : (pz_result){.stopped_by = pz_budget_stopped_by(budget)};
}

static pz_result landmarks(void) {
    return solve_prepared("191\n191\n111", PZ_DIAGONAL_NEVER);
}

static pz_result jump_points(void) {
    return solve_prepared("101\n101\n111", PZ_DIAGONAL_BOTH_SIDES_OPEN);
}

static pz_result (*const SOLVES[])(void) = {sokoban_moves, sokoban_pushes,    one_box,   frogs,
                                            pacman,        small_costs,       fractions, landmarks,
                                            jump_points,   sokoban_optimized, tiles};

/* The limit rises in steps smaller than any block, so each allocation in turn is refused. */
START_TEST(a_solve_short_of_memory_is_right_or_says_so) {
    pz_result full = SOLVES[_i]();
    ck_assert(full.optimal);
    int refusals = 0;
    pz_result result = {0};
    for (size_t limit = 0; !result.optimal; limit += 24) {
        renew_budget();
        pz_budget_limit_memory(budget, limit);
        result = SOLVES[_i]();
        REQUIRE(pz_budget_memory_used(budget) <= limit, "over the limit of %zu", limit);
        REQUIRE(result.lower_bound <= full.cost, "bound %g at %zu bytes", result.lower_bound,
                limit);
        REQUIRE(result.optimal ||
                    (result.status <= PZ_SOLVED && result.stopped_by == PZ_STOPPED_BY_MEMORY),
                "status %d at %zu bytes", result.status, limit);
        refusals += !result.optimal;
    }
    ck_assert(result.cost == full.cost && refusals > 0);
}
END_TEST

START_TEST(a_cancelled_budget_proves_nothing) {
    pz_budget_cancel(budget);
    pz_result result = SOLVES[_i]();
    ck_assert(result.status == (SOLVES[_i] == sokoban_optimized ? PZ_SOLVED : PZ_UNKNOWN) &&
              !result.optimal);
    ck_assert_int_eq(result.stopped_by, PZ_STOPPED_BY_CANCEL);
}
END_TEST

START_TEST(a_deadline_in_the_past_proves_nothing) {
    pz_budget_limit_time(budget, 0);
    pz_result result = SOLVES[_i]();
    ck_assert(result.status == (SOLVES[_i] == sokoban_optimized ? PZ_SOLVED : PZ_UNKNOWN) &&
              !result.optimal);
    ck_assert_int_eq(result.stopped_by, PZ_STOPPED_BY_TIME);
}
END_TEST

static bool stop_at_bound(void *last, const pz_progress *progress) {
    *(pz_progress *)last = *progress;
    return progress->lower_bound < 30;
}

START_TEST(progress_can_stop_a_search_with_its_bound) {
    pz_progress last = {0};
    pz_budget_on_progress(budget, stop_at_bound, &last);
    pz_result result = pz_frogs_solve(
        budget, &(pz_frogs){.start = "WWWWWWWWW*BBBBBBBBB", .goal = "BBBBBBBBB*WWWWWWWWW"});
    ck_assert_int_eq(result.stopped_by, PZ_STOPPED_BY_CANCEL);
    ck_assert(result.lower_bound >= 30 && result.lower_bound == last.lower_bound &&
              last.expanded > 0);
}
END_TEST

START_TEST(a_pool_keeps_its_last_eighth_for_small_work) {
    const size_t mb = 1 << 20;
    pz_memory_pool *pool = pz_memory_pool_new(16 * mb);
    pz_budget *hungry = pz_budget_new();
    pz_budget *small = pz_budget_new();
    pz_budget_draw_on(hungry, pool);
    pz_budget_draw_on(small, pool);
    ck_assert_ptr_nonnull(pz_budget_resize(hungry, NULL, 13 * mb + mb / 2));
    ck_assert_ptr_null(pz_budget_resize(hungry, NULL, mb));
    ck_assert_ptr_nonnull(pz_budget_resize(small, NULL, mb - mb / 8));
    pz_budget_free(hungry);
    ck_assert_ptr_nonnull(pz_budget_resize(small, NULL, 12 * mb));
    pz_budget_free(small);
    pz_memory_pool_free(pool);
}
END_TEST

START_TEST(a_share_of_a_pool_is_held_to_both) {
    const size_t mb = 1 << 20;
    pz_memory_pool *whole = pz_memory_pool_new(32 * mb);
    pz_memory_pool *share = pz_memory_pool_within(whole, 16 * mb);
    pz_budget *inside = pz_budget_new();
    pz_budget *outside = pz_budget_new();
    pz_budget_draw_on(inside, share);
    pz_budget_draw_on(outside, whole);
    ck_assert_ptr_null(pz_budget_resize(inside, NULL, 15 * mb));
    ck_assert_ptr_nonnull(pz_budget_resize(outside, NULL, 20 * mb));
    ck_assert_ptr_null(pz_budget_resize(inside, NULL, 10 * mb));
    ck_assert_uint_eq(pz_memory_pool_used(share), 0);
    ck_assert_ptr_nonnull(pz_budget_resize(inside, NULL, 6 * mb));
    ck_assert_uint_eq(pz_memory_pool_used(whole) / mb, 26);
    pz_budget_free(inside);
    pz_budget_free(outside);
    ck_assert_uint_eq(pz_memory_pool_used(share) + pz_memory_pool_used(whole), 0);
    pz_memory_pool_free(share);
    pz_memory_pool_free(whole);
}
END_TEST

void add_budget_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_solve_short_of_memory_is_right_or_says_so, 0, COUNT(SOLVES));
    tcase_add_loop_test(tests, a_cancelled_budget_proves_nothing, 0, COUNT(SOLVES));
    tcase_add_loop_test(tests, a_deadline_in_the_past_proves_nothing, 0, COUNT(SOLVES));
    tcase_add_test(tests, progress_can_stop_a_search_with_its_bound);
    tcase_add_test(tests, a_pool_keeps_its_last_eighth_for_small_work);
    tcase_add_test(tests, a_share_of_a_pool_is_held_to_both);
}
