/* The engines that divide a Sokoban level into sublevels, and the count of stuck boxes. */
#include "poll_limit.h"
#include "small_level.h"
#include "sokoban/engines/best_first/stuck_boxes.h"
#include "sokoban/engines/divide/digging_order.h"
#include "sokoban/engines/divide/sublevel.h"
#include "sokoban/engines/engines.h"

static const char CHAIN[] = "#####################\n"
                            "#                   #\n"
                            "#+************      #\n"
                            "#              $    #\n"
                            "################    #\n"
                            "               ######\n";

static const char TWO_ROOMS[] = "#################\n"
                                "#      ###      #\n"
                                "# $$ . ### . $$ #\n"
                                "# $..   @   ..$ #\n"
                                "#      ###      #\n"
                                "#################\n";

static const char ONE_ROOM[] = "########\n"
                               "#      #\n"
                               "# $..$ #\n"
                               "# .$$. #\n"
                               "#  @   #\n"
                               "########\n";

enum { DIVE_ALONE = USE_DIVE | USE_BACKWARD | USE_FREEZE };

static const pz_sokoban_level *read_level(const char *text) {
    return pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_DETECT, NULL, &(pz_report){0});
}

static pz_result solve_by(unsigned parts, const char *text) {
    return pz_sokoban_solve_by_parts(budget, read_level(text), PZ_OBJECTIVE_ANY, parts);
}

START_TEST(the_dive_solves_a_chain) {
    ck_assert_int_eq(solve_by(DIVE_ALONE, CHAIN).status, PZ_SOLVED);
}
END_TEST

START_TEST(splitting_solves_two_rooms) {
    ck_assert_int_eq(solve_by(USE_SPLITTING, TWO_ROOMS).status, PZ_SOLVED);
}
END_TEST

START_TEST(a_level_of_another_kind_costs_them_no_search) {
    pz_result result = solve_by(DIVE_ALONE | USE_SPLITTING, ONE_ROOM);
    ck_assert(result.status == PZ_UNKNOWN && result.expanded == 0);
    ck_assert_int_eq(solve_by(USE_EVERYTHING, ONE_ROOM).status, PZ_SOLVED);
}
END_TEST

START_TEST(short_of_memory_they_solve_or_say_so) {
    int refusals = 0;
    pz_result result = {0};
    for (size_t limit = 0; result.status != PZ_SOLVED; limit += 200) {
        renew_budget();
        const pz_sokoban_level *level = read_level(_i ? CHAIN : TWO_ROOMS);
        pz_budget_limit_memory(budget, limit);
        result = pz_sokoban_solve_by_parts(budget, level, PZ_OBJECTIVE_ANY,
                                           _i ? DIVE_ALONE : USE_SPLITTING);
        REQUIRE(result.status == PZ_SOLVED ||
                    (result.status == PZ_UNKNOWN && result.stopped_by == PZ_STOPPED_BY_MEMORY),
                "status %d at %zu bytes", result.status, limit);
        refusals += result.status == PZ_UNKNOWN;
    }
    ck_assert_int_gt(refusals, 100);
}
END_TEST

/* A part that can't be solved says nothing about the level. */
START_TEST(splitting_claims_nothing_false) {
    pz_random random = {31};
    int solved = 0;
    for (int round = 0; round < 1500 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 4, 6));
        int optimum = plain_search(&l, PZ_OBJECTIVE_MOVES).moves;
        stop_after_polls(10);
        pz_result result =
            pz_sokoban_solve_by_parts(budget, level_of(&l), PZ_OBJECTIVE_ANY, USE_SPLITTING);
        REQUIRE(result.status == PZ_UNKNOWN ||
                    result.status == (optimum < 0 ? PZ_UNSOLVABLE : PZ_SOLVED),
                "status %d\n%s", result.status, level_text(&l));
        REQUIRE(optimum < 0 || result.lower_bound <= optimum, "%s", level_text(&l));
        solved += result.cost > 0;
    }
    ck_assert_int_gt(solved, 30);
}
END_TEST

static prepared_level *prepare(const char *text) {
    prepared_level *prepared = PZ_NEW(&budget->kept, prepared_level, 1);
    ck_assert(prepared && pz_prepare_level(prepared, &budget->kept, read_level(text)));
    return prepared;
}

START_TEST(a_chain_is_dug_from_its_open_end) {
    const prepared_level *chain = prepare(CHAIN);
    digging_order order;
    ck_assert(pz_find_digging_order(&order, &budget->kept, &chain->backward));
    ck_assert_int_eq(order.deepest, 13);
    for (int col = 1; col <= 13; col++) {
        ck_assert_int_eq(order.turn[pz_board_cell(&chain->board, (pz_pos){2, col})], 14 - col);
    }
    ck_assert_int_eq(order.pulls_from_goals[pz_board_cell(&chain->board, (pz_pos){2, 16})], 3);
}
END_TEST

/* The box on its goal shuts the corridor, so the player ends on the side from which he pushed. */
START_TEST(a_sublevel_ends_with_the_player_where_he_is_wanted) {
    const prepared_level *prepared = prepare("#########\n"
                                             "#@$ .   #\n"
                                             "#########\n");
    const board *b = &prepared->board;
    solve_context whole = {.budget = budget, .prepared = prepared};
    sublevel sub = {b->boxes, b->goals, NULL, pz_board_cell(b, (pz_pos){1, _i ? 7 : 1})};
    sublevel_search search;
    pz_sublevel_start(&search, &whole, sub, &(pz_random){0});
    push_list pushes = {0};
    sublevel_status status = STILL_SEARCHING;
    while (search.solve) {
        status = pz_sublevel_step(&search, INT64_MAX, &budget->kept, &pushes);
    }
    ck_assert_int_eq(status, _i ? SUBLEVEL_UNSOLVABLE : SUBLEVEL_SOLVED);
    ck_assert_uint_eq(pushes.count, _i ? 0 : 2);
}
END_TEST

static const struct {
    const char *level;
    int stuck;
} STUCK[] = {
    {TWO_ROOMS, 0},
    /* The lower box can go once the upper one has left the doorway. */
    {"#######\n"
     "# @   #\n"
     "#.$   #\n"
     "## ####\n"
     "## $ .#\n"
     "##    #\n"
     "#######\n",
     0},
    /* The first box can't pass the second, which the player can't reach. */
    {"########\n"
     "#@$ $..#\n"
     "########\n",
     2},
};

START_TEST(stuck_boxes_are_those_that_no_removals_free) {
    const prepared_level *prepared = prepare(STUCK[_i].level);
    const board *b = &prepared->board;
    DECLARE_POSITION(p, b);
    place_boxes(b, &p, b->boxes);
    normalise_player(b, &p, b->player);
    ck_assert_int_eq(pz_count_stuck_boxes(budget, &prepared->forward, &p), STUCK[_i].stuck);
}
END_TEST

void add_sokoban_divide_tests(TCase *tests) {
    tcase_add_test(tests, the_dive_solves_a_chain);
    tcase_add_test(tests, splitting_solves_two_rooms);
    tcase_add_test(tests, a_level_of_another_kind_costs_them_no_search);
    tcase_add_loop_test(tests, short_of_memory_they_solve_or_say_so, 0, 2);
    tcase_add_test(tests, splitting_claims_nothing_false);
    tcase_add_test(tests, a_chain_is_dug_from_its_open_end);
    tcase_add_loop_test(tests, a_sublevel_ends_with_the_player_where_he_is_wanted, 0, 2);
    tcase_add_loop_test(tests, stuck_boxes_are_those_that_no_removals_free, 0, COUNT(STUCK));
}
