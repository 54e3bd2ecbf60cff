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

/* The goals can't be filled without putting a box aside first. */
static const char STOREROOM[] = "###########\n"
                                "#   #.    #\n"
                                "# $ #.    #\n"
                                "#@ $   # ##\n"
                                "# $ #.. $ #\n"
                                "#   # #   #\n"
                                "###########\n";

/* The boxes are in each other's way, so none can go straight to a goal. */
static const char JAM[] = "###########\n"
                          "#   ## @  #\n"
                          "#.  # $   #\n"
                          "#.    $ $ #\n"
                          "#.  ## #  #\n"
                          "#   #  # ##\n"
                          "###########\n";

typedef struct {
    const engine *engine;
    bool pulls;
    const char *level;
} level_kind;

static const level_kind KINDS[] = {{&pz_splitting, false, TWO_ROOMS},
                                   {&pz_parking, false, JAM},
                                   {&pz_parking, true, STOREROOM},
                                   {&pz_dive, true, CHAIN}};

static const char ONE_ROOM[] = "########\n"
                               "#      #\n"
                               "# $..$ #\n"
                               "# .$$. #\n"
                               "#  @   #\n"
                               "########\n";

static const pz_sokoban_level *read_level(const char *text) {
    return pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_DETECT, NULL, &(pz_report){0});
}

static pz_status status_of(const solve_context *ctx, const pz_sokoban_level *level) {
    if (!has_solution(ctx)) {
        return pz_is_decided(&ctx->best) ? PZ_UNSOLVABLE : PZ_UNKNOWN;
    }
    const char *moves = (const char *)ctx->best.moves.items;
    pz_budget *own = pz_budget_new();
    ck_assert(pz_sokoban_play(own, level, moves, strlen(moves)).replay.solved);
    pz_budget_free(own);
    return PZ_SOLVED;
}

/* Runs no other engine on the whole level. Its sublevels get all the parts. */
static pz_result solve_by(const level_kind *kind, const pz_sokoban_level *level) {
    pz_arena *arena = &budget->kept;
    prepared_level prepared;
    walk_finder walks;
    solve_context ctx = {.arena = arena,
                         .budget = budget,
                         .objective = PZ_OBJECTIVE_ANY,
                         .parts = USE_EVERYTHING,
                         .prepared = &prepared,
                         .walks = &walks};
    if (!pz_walk_finder_open(&walks, arena, level) || !pz_prepare_level(&prepared, arena, level) ||
        !pz_context_open(&ctx)) {
        return pz_stopped(budget);
    }
    position_set reached = {.key_words = prepared.forward.key_words};
    ctx.reached = (position_writer){.set = &reached, .arena = arena};
    pz_result result = {0};
    if (pz_diagnose(&ctx, &result)) {
        return result;
    }
    const engine *e = kind->engine;
    void *state = e->open(&ctx, arena, kind->pulls ? &prepared.backward : &prepared.forward, 0);
    if (state) {
        e->run(state, INT64_MAX);
        e->close(state);
    }
    return (pz_result){.status = status_of(&ctx, level),
                       .stopped_by = budget->stopped_by,
                       .lower_bound = ctx.best.lower_bound};
}

START_TEST(each_solves_a_level_of_its_kind) {
    ck_assert_int_eq(solve_by(&KINDS[_i], read_level(KINDS[_i].level)).status, PZ_SOLVED);
}
END_TEST

START_TEST(a_level_of_another_kind_costs_them_no_search) {
    const pz_sokoban_level *level = read_level(ONE_ROOM);
    ck_assert_int_eq(solve_by(&KINDS[_i], level).status, PZ_UNKNOWN);
    ck_assert_uint_eq(budget->progress.expanded, 0);
    ck_assert_int_eq(pz_sokoban_solve(budget, level, NULL).status, PZ_SOLVED);
}
END_TEST

START_TEST(parking_gives_up_when_it_can_not_clear_the_goals) {
    const pz_sokoban_level *level = read_level("###########\n"
                                               "#   ##    #\n"
                                               "#@$ #..   #\n"
                                               "# $  ..#  #\n"
                                               "# $ ####$ #\n"
                                               "#   ####  #\n"
                                               "###########\n");
    pz_result result =
        pz_sokoban_solve_by_parts(budget, level, PZ_OBJECTIVE_ANY, USE_PARKING | USE_BACKWARD);
    ck_assert(result.status == PZ_UNKNOWN && result.expanded > 0);
}
END_TEST

START_TEST(a_sublevel_uses_only_the_parts_of_the_whole_solve) {
    stop_after_polls(50);
    pz_result result =
        pz_sokoban_solve_by_parts(budget, read_level(TWO_ROOMS), PZ_OBJECTIVE_ANY, USE_SPLITTING);
    ck_assert(result.status == PZ_UNKNOWN && result.expanded == 0);
}
END_TEST

START_TEST(short_of_memory_they_solve_or_say_so) {
    int refusals = 0;
    pz_result result = {0};
    for (size_t limit = 0; result.status != PZ_SOLVED; limit += 200) {
        renew_budget();
        const pz_sokoban_level *level = read_level(KINDS[_i].level);
        pz_budget_limit_memory(budget, limit);
        result = solve_by(&KINDS[_i], level);
        REQUIRE(result.status == PZ_SOLVED ||
                    (result.status == PZ_UNKNOWN && result.stopped_by == PZ_STOPPED_BY_MEMORY),
                "status %d at %zu bytes", result.status, limit);
        refusals += result.status == PZ_UNKNOWN;
    }
    ck_assert_int_gt(refusals, 100);
}
END_TEST

/* A sublevel that can't be solved says nothing about the level. */
START_TEST(splitting_and_forward_parking_claim_nothing_false) {
    pz_random random = {31};
    int solved = 0;
    for (int round = 0; round < 1500 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 4, 6));
        int optimum = plain_search(&l, PZ_OBJECTIVE_MOVES).moves;
        stop_after_polls(10);
        pz_result result = solve_by(&KINDS[_i], level_of(&l));
        REQUIRE(result.status == PZ_UNKNOWN ||
                    result.status == (optimum < 0 ? PZ_UNSOLVABLE : PZ_SOLVED),
                "status %d\n%s", result.status, level_text(&l));
        REQUIRE(optimum < 0 || result.lower_bound <= optimum, "%s", level_text(&l));
        solved += optimum > 0 && result.status == PZ_SOLVED;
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
    solve_context whole = {.budget = budget, .parts = USE_EVERYTHING, .prepared = prepared};
    sublevel sub = {b->boxes, b->goals, NULL, b->player, pz_board_cell(b, (pz_pos){1, _i ? 7 : 1})};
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
    tcase_add_loop_test(tests, each_solves_a_level_of_its_kind, 0, COUNT(KINDS));
    tcase_add_loop_test(tests, a_level_of_another_kind_costs_them_no_search, 0, COUNT(KINDS));
    tcase_add_test(tests, a_sublevel_uses_only_the_parts_of_the_whole_solve);
    tcase_add_loop_test(tests, short_of_memory_they_solve_or_say_so, 0, COUNT(KINDS));
    tcase_add_loop_test(tests, splitting_and_forward_parking_claim_nothing_false, 0, 2);
    tcase_add_test(tests, parking_gives_up_when_it_can_not_clear_the_goals);
    tcase_add_test(tests, a_chain_is_dug_from_its_open_end);
    tcase_add_loop_test(tests, a_sublevel_ends_with_the_player_where_he_is_wanted, 0, 2);
    tcase_add_loop_test(tests, stuck_boxes_are_those_that_no_removals_free, 0, COUNT(STUCK));
}
