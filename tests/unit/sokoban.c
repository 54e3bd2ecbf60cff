#include "sokoban/engines/engines.h"
#include "unit.h"

static const pz_sokoban_level *read_level(const char *text) {
    const pz_sokoban_level *level =
        pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_DETECT, NULL, &(pz_report){0});
    REQUIRE(level, "not read:\n%s", text);
    return level;
}

static pz_result solve(const char *text, pz_objective objective) {
    return pz_sokoban_solve(budget, read_level(text),
                            &(pz_sokoban_options){.objective = objective});
}

START_TEST(one_box_breaks_ties_in_pushes_by_moves) {
    const char *level = "P........\n...####..\n....B.#..\n.........\n........F";
    ck_assert(solve(level, PZ_OBJECTIVE_MOVES).cost == 25);
    pz_result result = solve(level, PZ_OBJECTIVE_PUSHES);
    ck_assert(result.cost == 10 && pushes_in(result) == 10 && moves_in(result) == 27);
}
END_TEST

START_TEST(a_solution_is_lurd_with_the_players_path) {
    pz_result result = solve("#######\n#F....#\n####B.#\n#...P.#\n#######", PZ_OBJECTIVE_MOVES);
    ck_assert_str_eq(result.solution, "UruLLL");
    ck_assert_uint_eq(result.path_length, 7);
    ck_assert(result.path[0].row == 3 && result.path[0].col == 4 && result.path[6].row == 1 &&
              result.path[6].col == 2);
}
END_TEST

static const struct {
    const char *level, *code;
    size_t cell_count;
    pz_pos first_cell;
} UNSOLVABLE[] = {
    {"B..\n.P.\n..F", "dead_square", 1, {0, 0}},
    {"######\n#$   #\n#@$..#\n######", "dead_square", 1, {1, 1}},
    {"########\n#@$$ ..#\n#      #\n#      #\n########", "frozen", 2, {1, 2}},
    {"########\n#      #\n# $ $ .#\n#@     #\n########\n#.######", "unreachable_goal", 1, {5, 1}},
    {"#########\n#@$ $ ..#\n#########", "exhausted", 0, {0, 0}},
};

START_TEST(unsolvable_says_why_and_where) {
    for (pz_objective objective = PZ_OBJECTIVE_MOVES; objective <= PZ_OBJECTIVE_ANY; objective++) {
        pz_result result = solve(UNSOLVABLE[_i].level, objective);
        ck_assert_int_eq(result.status, PZ_UNSOLVABLE);
        ck_assert_str_eq(result.reason.code, UNSOLVABLE[_i].code);
        ck_assert_uint_eq(result.reason.cell_count, UNSOLVABLE[_i].cell_count);
        ck_assert(result.reason.cell_count == 0 ||
                  memcmp(result.reason.cells, &UNSOLVABLE[_i].first_cell, sizeof(pz_pos)) == 0);
    }
}
END_TEST

START_TEST(the_replay_names_the_bad_step) {
    const pz_sokoban_level *level = read_level("######\n#@$. #\n######");
    ck_assert(pz_sokoban_replay(budget, level, "r").solved);
    ck_assert(pz_sokoban_replay(budget, level, "RR").legal &&
              !pz_sokoban_replay(budget, level, "RR").solved);
    ck_assert_str_eq(pz_sokoban_replay(budget, level, "RRR").code, "box_blocked");
    ck_assert_uint_eq(pz_sokoban_replay(budget, level, "Ru").step, 1);
}
END_TEST

/* 1,024 boxes on 256 by 256 cells, each some pushes from a goal. */
static const char *largest_level(int pushes) {
    enum { SIDE = 256, STRIDE = SIDE + 1 };
    char *text = pz_budget_resize(budget, NULL, SIDE * STRIDE + 1);
    for (int i = 0; i <= SIDE * STRIDE; i++) {
        text[i] = (char)(i == SIDE * STRIDE   ? '\0'
                         : i % STRIDE == SIDE ? '\n'
                         : i == 0             ? '@'
                                              : '-');
    }
    for (int i = 0; i < 1024; i++) {
        int cell = (4 + i / 32 * 7) * STRIDE + 4 + i % 32 * 7;
        text[cell] = '$';
        text[cell + pushes] = '.';
    }
    return text;
}

START_TEST(the_largest_level_is_solved_within_a_small_memory_limit) {
    pz_budget_limit_memory(budget, 32 << 20);
    pz_result result = solve(largest_level(2), PZ_OBJECTIVE_PUSHES);
    ck_assert(result.optimal && result.cost == 2048);
}
END_TEST

typedef struct {
    int64_t last_work, longest_gap;
} poll_watch;

static bool watch_polls(void *self, const pz_progress *progress) {
    (void)progress;
    poll_watch *watch = self;
    int64_t work = pz_work_done(budget);
    watch->longest_gap =
        work - watch->last_work > watch->longest_gap ? work - watch->last_work : watch->longest_gap;
    watch->last_work = work;
    return work < 150000000;
}

/* In steps, not in time: two million are about 10 ms. */
START_TEST(the_largest_level_keeps_polling_its_budget) {
    poll_watch watch = {0};
    pz_budget_on_progress(budget, watch_polls, &watch);
    unsigned parts = USE_EVERYTHING & ~(unsigned)USE_GREEDY;
    pz_result result =
        pz_sokoban_solve_by_parts(budget, read_level(largest_level(4)), (pz_objective)_i, parts);
    ck_assert_int_eq(result.stopped_by, PZ_STOPPED_BY_CANCEL);
    ck_assert(result.lower_bound >= 3072 && watch.longest_gap < 2000000);
}
END_TEST

/* The goals must be filled from the back, through one door, and there are too many boxes for A*. */
#define WAREHOUSE                                                                                  \
    "###################\n#@      #   #######\n# $ $ $ # $ #.....#\n#  $ $  $   #.....#\n# $ # $ " \
    "## ##.....#\n"                                                                                \
    "#  $ $  #         #\n# $ $ $   $ #     #\n#       #   #######\n#############"

static bool stop_after(void *work, const pz_progress *progress) {
    (void)progress;
    return pz_work_done(budget) < *(int64_t *)work;
}

START_TEST(a_level_too_hard_to_prove_comes_back_solved_and_shortened) {
    pz_result first = solve(WAREHOUSE, PZ_OBJECTIVE_ANY);
    ck_assert(first.status == PZ_SOLVED && first.stopped_by == PZ_NOT_STOPPED);
    pz_budget_on_progress(budget, stop_after, &(int64_t){100000000});
    pz_result best = solve(WAREHOUSE, PZ_OBJECTIVE_MOVES);
    ck_assert(best.status == PZ_SOLVED && !best.optimal && best.stopped_by == PZ_STOPPED_BY_CANCEL);
    ck_assert(best.lower_bound > 150 && best.lower_bound < best.cost && best.cost < first.cost);
}
END_TEST

START_TEST(a_solve_goes_the_same_way_every_time) {
    pz_result first = solve(WAREHOUSE, PZ_OBJECTIVE_ANY);
    pz_result again = solve(WAREHOUSE, PZ_OBJECTIVE_ANY);
    ck_assert_str_eq(first.solution, again.solution);
    ck_assert_uint_eq(first.expanded, again.expanded);
}
END_TEST

void add_sokoban_tests(TCase *tests) {
    tcase_add_test(tests, the_largest_level_is_solved_within_a_small_memory_limit);
    tcase_add_loop_test(tests, the_largest_level_keeps_polling_its_budget, PZ_OBJECTIVE_MOVES,
                        PZ_OBJECTIVE_ANY + 1);
    tcase_add_test(tests, a_level_too_hard_to_prove_comes_back_solved_and_shortened);
    tcase_add_test(tests, a_solve_goes_the_same_way_every_time);
    tcase_add_test(tests, one_box_breaks_ties_in_pushes_by_moves);
    tcase_add_test(tests, a_solution_is_lurd_with_the_players_path);
    tcase_add_loop_test(tests, unsolvable_says_why_and_where, 0, COUNT(UNSOLVABLE));
    tcase_add_test(tests, the_replay_names_the_bad_step);
}
