#include <errno.h>
#include <math.h>

#include "unit.h"

START_TEST(one_call_gives_the_cost_or_minus_one) {
    const pz_grid grid = {2, 3, (const double[]){9, 1, 0, 0, 2.5, 0}, NULL};
    ck_assert(pz_a_star_cost(&grid, (pz_pos){0, 0}, (pz_pos){1, 1}) == 3.5);
    ck_assert(pz_a_star_cost(&grid, (pz_pos){0, 0}, (pz_pos){0, 2}) == -1 && errno == 0);
    ck_assert(pz_a_star_cost(&grid, (pz_pos){0, 0}, (pz_pos){2, 0}) == -1 && errno == EINVAL);
    const pz_grid broken = {1, 2, (const double[]){1, NAN}, NULL};
    ck_assert(pz_a_star_cost(&broken, (pz_pos){0, 0}, (pz_pos){0, 1}) == -1 && errno == EINVAL);
}
END_TEST

START_TEST(the_replay_names_the_bad_step) {
    const pz_grid grid = {2, 2, NULL, (const uint8_t[]){1, 2, 0, 3}};
    const pz_grid_query query = {.goal = {1, 1}};
    pz_replay good = pz_grid_replay(budget, &grid, &query, (pz_pos[]){{0, 0}, {0, 1}, {1, 1}}, 3);
    ck_assert(good.solved && good.cost == 5);
    ck_assert_str_eq(pz_grid_replay(budget, &grid, &query, (pz_pos[]){{0, 0}, {1, 1}}, 2).code,
                     "not_adjacent");
    ck_assert_str_eq(pz_grid_replay(budget, &grid, &query, (pz_pos[]){{0, 0}, {1, 0}}, 2).code,
                     "blocked");
    ck_assert_str_eq(pz_grid_replay(budget, &grid, &query, (pz_pos[]){{0, 1}, {1, 1}}, 2).code,
                     "wrong_start");
}
END_TEST

static const char *const SAVED_GRIDS[] = {
    "120\n345",
    "1,2,0\r\n3,4,5\r\n\r\n",
    "1;2,0;0\n3;4;5\n;;\n",
    "Floor plan\n1\t2\t0\n3\t4\t5\n",
    "# 2 rows\n1.0e+00 2.0e+00 0.0e+00\n3.0e+00 4.0e+00 5.0e+00",
    "\xEF\xBB\xBF\"1\",\"2\",\"0\"\r\"3\",\"4\",\"5\"",
    "  1, 2, 0,\n  3, 4, 5,\n",
};

START_TEST(a_grid_reads_the_same_however_it_was_saved) {
    const pz_grid *grid = pz_grid_read(budget, pz_text_of(SAVED_GRIDS[_i]), NULL, &(pz_report){0});
    REQUIRE(grid && grid->rows == 2 && grid->cols == 3, "not read as 2 by 3");
    ck_assert_mem_eq(grid->byte_costs, ((uint8_t[]){1, 2, 0, 3, 4, 5}), 6);
}
END_TEST

void add_grid_tests(TCase *tests) {
    tcase_add_test(tests, one_call_gives_the_cost_or_minus_one);
    tcase_add_test(tests, the_replay_names_the_bad_step);
    tcase_add_loop_test(tests, a_grid_reads_the_same_however_it_was_saved, 0, COUNT(SAVED_GRIDS));
}
