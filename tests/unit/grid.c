#include <errno.h>
#include <math.h>

#include "unit.h"

enum { MAX_SIDE = 14 };

/* Bellman and Ford: relax every step until nothing changes. */
static double plain_cost(const pz_grid *grid, pz_pos start, pz_pos goal) {
    const int cols = grid->cols;
    const int cells = grid->rows * cols;
    double best[MAX_SIDE * MAX_SIDE] = {0};
    for (int cell = 0; cell < cells; cell++) {
        best[cell] = cell == start.row * cols + start.col && grid->costs[cell] > 0 ? 0 : INFINITY;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < 4 * cells; i++) {
            int to = i / 4;
            int from = (int[]){to % cols > 0 ? to - 1 : -1, to % cols < cols - 1 ? to + 1 : -1,
                               to - cols, to + cols}[i % 4];
            if (from >= 0 && from < cells && grid->costs[to] > 0 &&
                best[from] + grid->costs[to] < best[to]) {
                best[to] = best[from] + grid->costs[to];
                changed = true;
            }
        }
    }
    return isinf(best[goal.row * cols + goal.col]) ? -1 : best[goal.row * cols + goal.col];
}

/* The greatest costs lie on both sides of the limits of the bucket engine. */
static void fill_at_random(dice *d, const pz_grid *grid, double *costs) {
    static const int greatest[] = {1, 2, 9, 16, 128, 251, 252, 255, 256, 1000000000};
    int most = greatest[roll(d, 0, COUNT(greatest) - 1)];
    int least = percent(d, 30) ? most - most / 8 : 1;
    double unit = percent(d, 25) ? 0.001 * roll(d, 1, 999) : 1;
    int walls = roll(d, 0, 40);
    for (int cell = 0; cell < grid->rows * grid->cols; cell++) {
        costs[cell] = percent(d, walls) ? 0 : roll(d, least, most) * unit;
    }
}

static const pz_grid *compact_copy(const pz_grid *grid) {
    pz_grid_builder builder;
    pz_report report = {0};
    pz_grid_begin(&builder, budget, (size_t)grid->rows, (size_t)grid->cols, &report);
    for (int cell = 0; cell < grid->rows * grid->cols; cell++) {
        pz_grid_add(&builder, grid->costs[cell]);
        if ((cell + 1) % grid->cols == 0) {
            pz_grid_end_row(&builder);
        }
    }
    return pz_grid_finish(&builder);
}

START_TEST(every_engine_agrees_with_plain_relaxation) {
    dice d = {3};
    int solvable = 0;
    for (int round = 0; round < 5000 * rounds(); round++) {
        renew_budget();
        double costs[MAX_SIDE * MAX_SIDE] = {0};
        pz_grid grid = {roll(&d, 1, MAX_SIDE), roll(&d, 1, MAX_SIDE), costs, NULL};
        fill_at_random(&d, &grid, costs);
        pz_grid_query query = {.start = {roll(&d, 0, grid.rows - 1), roll(&d, 0, grid.cols - 1)},
                               .goal = {roll(&d, 0, grid.rows - 1), roll(&d, 0, grid.cols - 1)}};
        double expected = plain_cost(&grid, query.start, query.goal);
        solvable += expected >= 0;
        for (int variant = 0; variant < 4; variant++) {
            query.algorithm = variant % 2 ? PZ_GRID_ASTAR : PZ_GRID_AUTO;
            pz_result result =
                pz_grid_solve(budget, variant < 2 ? &grid : compact_copy(&grid), &query);
            REQUIRE(result.status == (expected < 0 ? PZ_UNSOLVABLE : PZ_SOLVED) &&
                        fabs(result.cost - expected) <= 1e-13 * fabs(expected),
                    "round %d, variant %d: %g, not %g", round, variant, result.cost, expected);
        }
    }
    ck_assert_int_gt(solvable, 2000);
}
END_TEST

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
    ck_assert_str_eq(pz_grid_replay(budget, &grid, &query, (pz_pos[]){{0, 0}, {1, 0}}, 2).code, "blocked");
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
    tcase_add_test(tests, every_engine_agrees_with_plain_relaxation);
    tcase_add_test(tests, one_call_gives_the_cost_or_minus_one);
    tcase_add_test(tests, the_replay_names_the_bad_step);
    tcase_add_loop_test(tests, a_grid_reads_the_same_however_it_was_saved, 0, COUNT(SAVED_GRIDS));
}
