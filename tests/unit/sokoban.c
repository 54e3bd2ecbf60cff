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
    ck_assert(result.cost == 10 && result.pushes == 10 && result.moves == 27);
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

void add_sokoban_tests(TCase *tests) {
    tcase_add_test(tests, one_box_breaks_ties_in_pushes_by_moves);
    tcase_add_test(tests, a_solution_is_lurd_with_the_players_path);
    tcase_add_loop_test(tests, unsolvable_says_why_and_where, 0, COUNT(UNSOLVABLE));
    tcase_add_test(tests, the_replay_names_the_bad_step);
}
