/* Holds the searches for any costs against plain Dijkstra where sums are hardest: on costs that are
 * far apart or nearly equal, and on decimals, whose sums must be printed as they are on paper. */
#include <float.h>
#include <math.h>

#include "grid/dijkstra/arrival_queue.h"
#include "grid/dijkstra/bucket_dijkstra.h"
#include "grid/dijkstra/ordered_dijkstra.h"
#include "grid/dijkstra/ordered_path.h"
#include "grid/prepared/prepared_map.h"
#include "grid/queries/query_setup.h"
#include "grid_reference.h"

enum { KINDS_OF_COSTS = 8 };

static double awkward_cost(pz_random *random, int kind) {
    double digit = random_between(random, 1, 9);
    double share = random_between(random, 1, 1000000) / 1e6;
    const double by_kind[KINDS_OF_COSTS] = {digit,
                                            digit / 10,
                                            share,
                                            digit > 5 ? 1e9 : 1e-9,
                                            digit > 8 ? 1e9 : digit * 1e-9,
                                            pow(10, 18 * share - 9),
                                            digit > 8 ? 1e9 : digit * PZ_GRID_MIN_COST,
                                            1 + pow(2, -50 * share)};
    return by_kind[kind];
}

/* Like a search, it adds steps to what it takes. */
START_TEST(the_queue_gives_out_every_arrival_in_order) {
    pz_random random = {40};
    for (int round = 0; round < 64 * rounds(); round++) {
        renew_budget();
        arrival_queue q;
        double width = awkward_cost(&random, random_between(&random, 0, KINDS_OF_COSTS - 1));
        ck_assert(pz_open_arrival_queue(&q, &budget->kept, width, 10));
        double span = random_chance(&random, 50) ? width : 0;
        uint64_t unmatched = 0;
        compensated_sum last = {0};
        const arrival *taken = NULL;
        for (size_t count = 1, added = 0; count > 0;) {
            for (int i = added ? random_between(&random, 0, 6) : 500; i > 0 && added < 3000; i--) {
                arrival a = {sum_with(last, awkward_cost(&random, round % KINDS_OF_COSTS)),
                             ++added};
                pz_queue_arrivals(&q, &a, 1);
                unmatched += a.what * a.what;
            }
            count = pz_take_arrivals(&q, span, 16, &taken);
            for (size_t i = 0; i < count; i++) {
                REQUIRE(taken[i].cost.rounded >= last.rounded &&
                            taken[i].cost.rounded <=
                                (taken->cost.rounded + span) * (1 + DBL_EPSILON),
                        "round %d: %.17g is out of order", round, taken[i].cost.rounded);
                last = is_less_sum(last, taken[i].cost) ? taken[i].cost : last;
                unmatched -= taken[i].what * taken[i].what;
            }
        }
        REQUIRE(unmatched == 0 && !q.failed, "round %d: an arrival was lost", round);
    }
}
END_TEST

/* Long thin grids make a window grow more than once. */
static void choose_awkward_trial(pz_random *random, trial *t, int kind) {
    int rows = random_chance(random, 50) ? 60 : random_between(random, 1, 12);
    bool is_tall = random_chance(random, 50);
    *t = (trial){.least = 1, .greatest = 9, .unit = 1};
    t->grid = (pz_grid){is_tall ? MAX_CELLS / rows : rows, is_tall ? rows : MAX_CELLS / rows,
                        t->costs, NULL};
    int walls = random_between(random, 0, min_int(2 * rows - 2, 30));
    for (int cell = 0; cell < MAX_CELLS; cell++) {
        t->costs[cell] = random_chance(random, walls) ? 0 : awkward_cost(random, kind);
    }
    choose_random_query(random, t, (pz_diagonal)max_int(random_between(random, -2, 3), 0));
}

/* pz_grid_solve would leave most grids of this size to A*. */
static void check_path(const trial *t, search_end (*engine)(path_search *), double expected) {
    query_setup setup;
    pz_grid_query query = t->query;
    query.via_count = 0;
    ck_assert(pz_set_up_query(&setup, budget, &t->grid, &query, (pz_cells[2]){0}) == PZ_SOLVED);
    path_search search = {.arena = &setup.arena,
                          .terrain = &setup.terrain,
                          .start = query.start,
                          .goals = pz_goals_of(&query),
                          .give_up_at = INT64_MAX};
    ck_assert(PZ_APPEND(&budget->kept, &search.path, query.start));
    if (engine == pz_ordered_path || pz_has_small_moves(&setup.terrain)) {
        ck_assert_int_eq(engine(&search), isinf(expected) ? SEARCH_EXHAUSTED : SEARCH_FOUND);
        pz_replay replay =
            pz_grid_replay(budget, &t->grid, &query, search.path.items, search.path.count);
        REQUIRE(isinf(expected) || (replay.solved && is_close(replay.cost, expected) &&
                                    fabs(search.cost - replay.cost) <= DBL_EPSILON * expected),
                "%.17g, replayed as %.17g, not %.17g", search.cost, replay.cost, expected);
    }
    pz_arena_close(&setup.arena);
}

/* Each cost must be the least that a step and the neighbour's cost add up to. */
static void check_whole_field(const trial *t, double at_start) {
    static double costs[MAX_CELLS];
    static char digits[MAX_CELLS];
    ck_assert(pz_grid_field(budget, &t->grid, &t->query, INFINITY, costs, digits) == PZ_SOLVED);
    ck_assert(is_close(costs[grid_index(&t->grid, t->query.start)], at_start));
    for (int cell = 0; cell < t->grid.rows * t->grid.cols; cell++) {
        pz_pos from = {cell / t->grid.cols, cell % t->grid.cols};
        double least = INFINITY;
        for (int i = 0; t->seen[cell] > 0 && costs[cell] != 0 && i < 9; i++) {
            double step = plain_step_cost(t, from, 1 - i / 3, i % 3 - 1);
            double rest = isinf(step) ? -1 : costs[cell + (1 - i / 3) * t->grid.cols + i % 3 - 1];
            least = rest < 0 ? least : fmin(least, step + rest);
            REQUIRE(digits[cell] != '1' + i || is_close(costs[cell], step + rest), "cell %d", cell);
        }
        REQUIRE(costs[cell] == 0 || is_close(costs[cell], least), "cell %d", cell);
    }
}

START_TEST(awkward_costs_agree_with_plain_dijkstra) {
    static trial t;
    static double best[MAX_CELLS];
    pz_random random = {41};
    int paths = 0;
    for (int round = 0; round < 240 * rounds(); round++) {
        renew_budget();
        choose_awkward_trial(&random, &t, round % 3 ? round % KINDS_OF_COSTS : 0);
        plain_dijkstra(&t, t.query.start, best);
        pz_grid_range_result range = pz_grid_range(budget, &t.grid, &t.query, INFINITY);
        size_t reachable = 0;
        for (size_t i = 0; i < grid_cells(&t.grid); i++) {
            reachable += isfinite(best[i]);
        }
        REQUIRE(range.count == reachable, "round %d: %zu cells", round, range.count);
        for (size_t i = 0; i < range.count; i++) {
            REQUIRE(is_close(range.cells[i].cost, best[grid_index(&t.grid, range.cells[i].at)]),
                    "round %d: cell %zu of the range", round, i);
        }
        pz_cells goals = pz_goals_of(&t.query);
        double expected = INFINITY;
        for (size_t i = 0; i < goals.count; i++) {
            expected = fmin(expected, best[grid_index(&t.grid, goals.items[i])]);
        }
        check_whole_field(&t, expected);
        if (reachable > 0 && expected > 0 && seen_cost(&t, t.goals[0].row, t.goals[0].col) > 0) {
            check_path(&t, pz_ordered_path, expected);
            check_path(&t, pz_grid_bucket_dijkstra, expected);
            paths += isfinite(expected);
        }
    }
    ck_assert_int_gt(paths, 80);
}
END_TEST

static double round_to_hundredths(double cost) {
    return rint(100 * cost) / 100;
}

static void require_same_print(double cost, double solved, const char *what, int round) {
    char one[32];
    char other[32];
    (void)snprintf(one, sizeof one, "%.15g", cost);
    (void)snprintf(other, sizeof other, "%.15g", solved);
    REQUIRE(strcmp(one, other) == 0, "round %d: %s has %s, not %s", round, what, one, other);
}

static void check_tables(const pz_grid *grid, const pz_grid_query *q, double solved, int round) {
    static double field[MAX_CELLS];
    static char digits[MAX_CELLS];
    double costs[2];
    const pz_pos starts[] = {q->start, q->start};
    for (size_t count = 1; count <= 2; count++) { /* forward, and backward */
        ck_assert(pz_grid_matrix(budget, grid, q, (pz_cells){starts, count},
                                 (pz_cells){&q->goal, 1}, costs) == PZ_SOLVED);
        require_same_print(costs[0], solved, "a matrix", round);
    }
    double limit = round_to_hundredths(solved);
    ck_assert(pz_grid_field(budget, grid, q, limit, field, digits) == PZ_SOLVED);
    require_same_print(field[grid_index(grid, q->start)], solved, "the field", round);
    pz_grid_range_result range = pz_grid_range(budget, grid, q, limit);
    double in_range = -1;
    for (size_t i = 0; i < range.count; i++) {
        in_range = same_cell(range.cells[i].at, q->goal) ? range.cells[i].cost : in_range;
    }
    require_same_print(in_range, solved, "the range", round);
}

START_TEST(tables_print_decimals_as_a_solve_does) {
    static double costs[MAX_CELLS];
    const pz_grid grid = {6, MAX_CELLS / 6, costs, NULL};
    pz_random random = {42};
    for (int round = 0; round < 48 * rounds(); round++) {
        renew_budget();
        int least = random_between(&random, 1, 200);
        int most = least + (round % 5 ? random_between(&random, 1, 800) : 0);
        for (int cell = 0; cell < MAX_CELLS; cell++) {
            costs[cell] = random_between(&random, least, most) / 100.0;
        }
        pz_grid_query q = {.goal = {5, random_between(&random, 300, grid.cols - 1)},
                           .turn_cost = round % 4 == 1 ? 0.3 : 0,
                           .links = &(pz_grid_link){{0, 5}, {3, 50}, 0.7},
                           .link_count = round % 4 == 2};
        double solved = pz_grid_solve(budget, &grid, &q).cost;
        require_same_print(solved, round_to_hundredths(solved), "the solve", round);
        if (round % 4 == 3) {
            q.map = pz_grid_prepare(budget, &grid, PZ_DIAGONAL_NEVER, SIZE_MAX);
            ((map_hierarchy *)q.map->hierarchy)->search_steps = -1000000;
        }
        check_tables(&grid, &q, solved, round);
    }
}
END_TEST

START_TEST(a_sum_keeps_steps_that_are_too_cheap_to_change_it) {
    enum { LENGTH = 3001 };
    static double costs[LENGTH];
    for (int cell = 0; cell < LENGTH; cell++) {
        costs[cell] = cell == 1 ? 1e9 : 1e-8;
    }
    const pz_grid grid = {1, LENGTH, costs, NULL};
    const pz_grid_query q = {.turn_cost = _i};
    double cost = 0;
    ck_assert(pz_grid_matrix(budget, &grid, &q, (pz_cells){&q.start, 1},
                             (pz_cells){&(pz_pos){0, LENGTH - 1}, 1}, &cost) == PZ_SOLVED);
    require_same_print(cost, 1000000000.00003, "the matrix", _i);
}
END_TEST

void add_grid_sum_tests(TCase *tests) {
    tcase_add_test(tests, the_queue_gives_out_every_arrival_in_order);
    tcase_add_test(tests, awkward_costs_agree_with_plain_dijkstra);
    tcase_add_test(tests, tables_print_decimals_as_a_solve_does);
    tcase_add_loop_test(tests, a_sum_keeps_steps_that_are_too_cheap_to_change_it, 0, 2);
}
