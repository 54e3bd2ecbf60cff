/* The analysis of Sokoban levels, held against a plain search on small random levels. */
#include "puzzled/sokoban_analysis.h"
#include "small_level.h"

static const pz_sokoban_level *read_level(const char *text) {
    const pz_sokoban_level *level =
        pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_DETECT, NULL, &(pz_report){0});
    REQUIRE(level, "no level:\n%s", text);
    return level;
}

static bool have_one_form(const char *one, const char *other) {
    return strcmp(pz_sokoban_canonical_form(budget, read_level(one)),
                  pz_sokoban_canonical_form(budget, read_level(other))) == 0;
}

START_TEST(the_canonical_form_ignores_only_what_plays_no_part) {
    const char *level = "######\n#@ $.#\n# ####\n###";
    ck_assert_str_eq(pz_sokoban_canonical_form(budget, read_level("#.$ @#")),
                     "###\n#.#\n#$#\n#@#\n# #\n###\n");
    ck_assert(have_one_form(level, "HHHHHH\nHW BDH\nH HHHH\nHHHHHH"));
    ck_assert(have_one_form(level, "######\n#  $.#\n#@####\n###"));
    ck_assert(have_one_form(level, " ####  *\n#@ $.# #\n# ######\n### ## #\n#######"));
    ck_assert(!have_one_form(level, "######\n#  $+#\n# ####\n###"));
    ck_assert(!have_one_form(level, "######\n#@$ .#\n# ####\n###"));
    ck_assert(!have_one_form(level, "######\n#@ $.#\n#*####\n###"));
    ck_assert(!have_one_form(level, "######\n#@ $.#\n######"));
    ck_assert(!have_one_form(level, "######\n#@ $.#\n# ####\n###$.#\n######"));
}
END_TEST

START_TEST(the_canonical_form_is_the_same_puzzle_from_every_side) {
    pz_random random = {16};
    for (int round = 0; round < 200 * rounds(); round++, renew_budget()) {
        small_level small = random_level(&random, 1 + round % 3);
        const char *form = pz_sokoban_canonical_form(budget, level_of(&small));
        for (int symmetry = 1; symmetry < 8; symmetry++) {
            small_level turned = turned_level(&small, symmetry);
            REQUIRE(strcmp(form, pz_sokoban_canonical_form(budget, level_of(&turned))) == 0,
                    "symmetry %d of\n%s", symmetry, level_text(&small));
        }
        pz_sokoban_options pushes = {PZ_OBJECTIVE_PUSHES};
        REQUIRE(pz_sokoban_solve(budget, read_level(form), &pushes).cost ==
                    pz_sokoban_solve(budget, level_of(&small), &pushes).cost,
                "%s\nis no form of\n%s", form, level_text(&small));
    }
}
END_TEST

START_TEST(the_best_moves_are_those_that_leave_one_move_fewer) {
    pz_random random = {17};
    for (int round = 0; round < 200 * rounds(); round++, renew_budget()) {
        small_level small = random_level(&random, 1 + round % 3);
        const pz_sokoban_level *level = level_of(&small);
        int fewest = plain_search(&small, PZ_OBJECTIVE_MOVES).moves;
        char expected[9] = "";
        for (const char *move = "DLRUdlru"; *move && fewest > 0; move++) {
            if (pz_sokoban_play(budget, level, move, 1).moves[0] != *move) {
                continue;
            }
            small_level after = small;
            play_letter(&after, *move);
            if (plain_search(&after, PZ_OBJECTIVE_MOVES).moves == fewest - 1) {
                expected[strlen(expected)] = *move;
            }
        }
        const char *best = pz_sokoban_best_moves(budget, level, NULL);
        REQUIRE(strcmp(best, expected) == 0, "%s for %s in\n%s", best, expected,
                level_text(&small));
    }
}
END_TEST

START_TEST(best_moves_are_withheld_unless_they_are_proven) {
    const pz_sokoban_level *level = read_level("#####\n#@  #\n# $ #\n#  .#\n#####");
    ck_assert_str_eq(pz_sokoban_best_moves(budget, level, "rDldR"), "dr");
    pz_budget_cancel(budget);
    ck_assert_ptr_null(pz_sokoban_best_moves(budget, level, "rDldR"));
    ck_assert_ptr_null(pz_sokoban_best_moves(budget, level, NULL));
}
END_TEST

/* Tries the player on every other cell. */
static bool lone_box_reaches_goal(small_level small, int box) {
    small.boxes = UINT64_C(1) << box;
    for (small.player = 0; small.player < small.rows * small.cols; small.player++) {
        bool is_free = (small.floor & ~small.boxes) >> small.player & 1;
        if (is_free && plain_search(&small, PZ_OBJECTIVE_MOVES).moves >= 0) {
            return true;
        }
    }
    return false;
}

/* The cells that the player could walk to if there were no boxes. */
static uint64_t floor_in_reach(const small_level *small) {
    uint64_t reached = UINT64_C(1) << small->player;
    int cells = small->rows * small->cols;
    for (int i = 0; i < cells * cells; i++) {
        int cell = i % cells;
        int col = cell % small->cols;
        bool is_beside = (col > 0 && reached >> (cell - 1) & 1) ||
                         (col + 1 < small->cols && reached >> (cell + 1) & 1) ||
                         (cell >= small->cols && reached >> (cell - small->cols) & 1) ||
                         (cell + small->cols < cells && reached >> (cell + small->cols) & 1);
        reached |= small->floor & (uint64_t)is_beside << cell;
    }
    return reached;
}

START_TEST(a_square_is_dead_when_a_lone_box_on_it_reaches_no_goal) {
    pz_random random = {18};
    for (int round = 0; round < 30 * rounds(); round++, renew_budget()) {
        small_level small = random_level(&random, 1);
        uint64_t floor = floor_in_reach(&small);
        pz_cells dead = {0};
        ck_assert(pz_sokoban_dead_squares(budget, level_of(&small), &dead));
        size_t count = 0;
        for (int cell = 0; cell < small.rows * small.cols; cell++) {
            if (floor >> cell & 1 && !lone_box_reaches_goal(small, cell)) {
                REQUIRE(count < dead.count &&
                            dead.items[count].row * small.cols + dead.items[count].col == cell,
                        "cell %d is dead in\n%s", cell, level_text(&small));
                count++;
            }
        }
        REQUIRE(count == dead.count, "too many dead squares in\n%s", level_text(&small));
    }
}
END_TEST

START_TEST(a_generated_level_gets_its_own_score_and_mostly_its_own_difficulty) {
    int agreeing = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        pz_sokoban_generator_options options = {8, 8, 2, (pz_difficulty)(seed % 3), seed, 0, 0};
        pz_sokoban_generated made = pz_sokoban_generate(budget, &options);
        const char *solution = pz_sokoban_solve(budget, made.level, NULL).solution;
        ck_assert_int_eq(pz_sokoban_score(budget, made.level, solution), made.score);
        agreeing += pz_sokoban_difficulty(made.level, made.score) == options.difficulty;
    }
    ck_assert_int_ge(agreeing, 8);
}
END_TEST

void add_sokoban_analysis_tests(TCase *tests) {
    tcase_add_test(tests, the_canonical_form_ignores_only_what_plays_no_part);
    tcase_add_test(tests, the_canonical_form_is_the_same_puzzle_from_every_side);
    tcase_add_test(tests, the_best_moves_are_those_that_leave_one_move_fewer);
    tcase_add_test(tests, best_moves_are_withheld_unless_they_are_proven);
    tcase_add_test(tests, a_square_is_dead_when_a_lone_box_on_it_reaches_no_goal);
    tcase_add_test(tests, a_generated_level_gets_its_own_score_and_mostly_its_own_difficulty);
}
