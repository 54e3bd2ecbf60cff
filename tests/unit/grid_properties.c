/* Holds every grid engine, under every option, against a Dijkstra that knows only the rules. */
#include <math.h>

#include "grid/prepared_map.h"
#include "unit.h"

enum { MAX_CELLS = 600, MAX_LISTED = 12 };

typedef struct {
    double costs[MAX_CELLS];
    pz_grid grid;
    pz_pos goals[MAX_LISTED], blocked[MAX_LISTED];
    pz_grid_query query;
} trial;

static bool can_stand(const trial *t, int row, int col) {
    int size = t->query.agent_size;
    bool open = row >= 0 && col >= 0 && row + size <= t->grid.rows && col + size <= t->grid.cols;
    for (int i = 0; open && i < size * size; i++) {
        pz_pos cell = {row + i / size, col + i % size};
        open = t->costs[grid_index(&t->grid, cell)] > 0;
        for (size_t k = 0; k < t->query.blocked_count; k++) {
            open = open && !same_cell(cell, t->blocked[k]);
        }
    }
    return open;
}

/* INFINITY if the step is not allowed. */
static double price_of_step(const trial *t, pz_pos from, int down, int right) {
    pz_pos to = {from.row + down, from.col + right};
    if (!can_stand(t, to.row, to.col)) {
        return INFINITY;
    }
    double cost = t->costs[grid_index(&t->grid, to)];
    int sides = can_stand(t, to.row, from.col) + can_stand(t, from.row, to.col);
    int needed = (int[]){3, 2, 1, 0}[t->query.diagonal];
    return !down || !right ? cost : sides >= needed ? sqrt(2) * cost : INFINITY;
}

static void plain_costs(const trial *t, pz_pos start, double *best) {
    int cells = t->grid.rows * t->grid.cols;
    bool done[MAX_CELLS] = {false};
    for (int cell = 0; cell < MAX_CELLS; cell++) {
        best[cell] = INFINITY;
    }
    best[grid_index(&t->grid, start)] = can_stand(t, start.row, start.col) ? 0 : INFINITY;
    for (int next = (int)grid_index(&t->grid, start); next >= 0 && isfinite(best[next]);) {
        done[next] = true;
        pz_pos from = {next / t->grid.cols, next % t->grid.cols};
        for (int i = 0; i < 9; i++) {
            double cost = best[next] + price_of_step(t, from, i / 3 - 1, i % 3 - 1);
            int to = next + (i / 3 - 1) * t->grid.cols + i % 3 - 1;
            if (isfinite(cost) && cost < best[to]) {
                best[to] = cost;
            }
        }
        next = -1;
        for (int cell = 0; cell < cells; cell++) {
            next = !done[cell] && (next < 0 || best[cell] < best[next]) ? cell : next;
        }
    }
}

static pz_pos random_cell(pz_random *d, const pz_grid *grid) {
    return (pz_pos){random_between(d, 0, grid->rows - 1), random_between(d, 0, grid->cols - 1)};
}

/* The costs lie on both sides of each engine's limits. Long thin grids need several words a scan,
 * and overflow the narrow landmarks. */
static void draw_grid(pz_random *d, trial *t) {
    static const int greatest[] = {1, 1, 1, 2, 9, 9, 128, 251, 251, 252, 256, 1000000000};
    int shorter = random_between(d, 1, 14);
    int longer = random_chance(d, 15) ? MAX_CELLS / shorter : random_between(d, 1, 16);
    bool is_tall = random_chance(d, 50);
    t->grid = (pz_grid){is_tall ? longer : shorter, is_tall ? shorter : longer, t->costs, NULL};
    int most = greatest[random_between(d, 0, COUNT(greatest) - 1)];
    int least = random_chance(d, 30) ? most - most / 8 : 1;
    double unit = random_chance(d, 25) ? 0.001 * random_between(d, 1, 999) : 1;
    int walls = random_between(d, 0, longer > 16 ? shorter : 40);
    for (int cell = 0; cell < shorter * longer; cell++) {
        t->costs[cell] = random_chance(d, walls) ? 0 : random_between(d, least, most) * unit;
    }
}

static void draw_query(pz_random *d, trial *t, pz_diagonal diagonal) {
    for (int i = 0; i < MAX_LISTED; i++) {
        t->goals[i] = random_cell(d, &t->grid);
        t->blocked[i] = random_cell(d, &t->grid);
    }
    t->query = (pz_grid_query){
        .start = random_cell(d, &t->grid),
        .goal = t->goals[0],
        .diagonal = random_chance(d, 90) ? diagonal : (pz_diagonal)random_between(d, 0, 3),
        .goals = t->goals,
        .goal_count = (size_t)(random_chance(d, 20) ? random_between(d, 1, MAX_LISTED) : 0),
        .blocked = t->blocked,
        .blocked_count = (size_t)(random_chance(d, 20) ? random_between(d, 1, MAX_LISTED) : 0),
        .agent_size = random_chance(d, 15) ? random_between(d, 2, 3) : 1,
        .allow_partial = random_chance(d, 50),
        .include_explored = random_chance(d, 20)};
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

static bool is_close(double found, double expected) {
    return isinf(expected) ? found == -1 : fabs(found - expected) <= 1e-12 * expected;
}

/* The cheapest of the reachable cells that are nearest to a goal, and how near they are. */
static double nearest_cost(const trial *t, const double *best, int *least) {
    pz_cells goals = pz_goals_of(&t->query);
    double cost = INFINITY;
    *least = INT32_MAX;
    for (int i = 0; i < t->grid.rows * t->grid.cols * (int)goals.count; i++) {
        int cell = i / (int)goals.count;
        int away = manhattan((pz_pos){cell / t->grid.cols, cell % t->grid.cols},
                             goals.items[i % (int)goals.count]);
        if (isfinite(best[cell]) && (away < *least || (away == *least && best[cell] < cost))) {
            *least = away;
            cost = best[cell];
        }
    }
    return cost;
}

static bool is_right(const trial *t, const pz_result *result, double cost, int away) {
    if (away == 0) {
        return result->optimal && is_close(result->cost, cost) &&
               (t->query.include_explored ? result->expanded : 0) == result->explored.count;
    }
    bool has_partial = t->query.allow_partial && isfinite(cost);
    return result->status == PZ_UNSOLVABLE && has_partial == (result->path != NULL) &&
           (!has_partial || is_close(result->partial_cost, cost));
}

START_TEST(every_engine_agrees_with_plain_dijkstra) {
    pz_diagonal diagonal = (pz_diagonal)_i;
    pz_random d = {3 + (uint64_t)_i};
    int solvable = 0;
    int kinds_of_landmarks[NARROW_COUNT + 1] = {0};
    for (int round = 0; round < 700 * rounds(); round++) {
        renew_budget();
        trial t;
        draw_grid(&d, &t);
        const pz_grid *compact = compact_copy(&t.grid);
        pz_grid_map *map = (pz_grid_map *)pz_grid_prepare(budget, round % 4 ? compact : &t.grid,
                                                          diagonal, SIZE_MAX);
        const pz_grid_map *bare = pz_grid_prepare(budget, compact, diagonal, 1);
        pz_choose_bounds(&map->landmarks, round % 2);
        kinds_of_landmarks[pz_grid_map_facts_of(map).landmarks]++;
        for (int question = 0; question < 5; question++) {
            draw_query(&d, &t, diagonal);
            double best[MAX_CELLS];
            plain_costs(&t, t.query.start, best);
            int away = 0;
            double cost = nearest_cost(&t, best, &away);
            solvable += away == 0;
            pz_grid_query textbook = t.query;
            textbook.algorithm = PZ_GRID_ASTAR;
            const pz_result results[] = {
                pz_grid_solve(budget, &t.grid, &t.query), pz_grid_solve(budget, compact, &t.query),
                pz_grid_solve(budget, compact, &textbook), pz_grid_map_solve(budget, map, &t.query),
                pz_grid_map_solve(budget, bare, &t.query)};
            for (int i = 0; i < COUNT(results); i++) {
                REQUIRE(is_right(&t, &results[i], cost, away),
                        "round %d, question %d, engine %d: status %d, %.17g, not %.17g", round,
                        question, i, results[i].status, results[i].cost, cost);
            }
        }
    }
    ck_assert_int_gt(solvable, 1500);
    ck_assert(kinds_of_landmarks[WIDE_COUNT / 2] > 100 &&
              (diagonal || kinds_of_landmarks[NARROW_COUNT] > 100));
}
END_TEST

/* Jump points have many special cases, and are cheap to check against textbook A*. */
START_TEST(jump_points_agree_with_astar_on_larger_maps) {
    enum { SIDE = 130 };
    static uint8_t costs[SIDE * SIDE];
    pz_random d = {17};
    for (int round = 0; round < 30 * rounds(); round++) {
        renew_budget();
        const pz_grid grid = {random_between(&d, 20, SIDE), random_between(&d, 20, SIDE), NULL,
                              costs};
        int walls = round % 2 ? random_between(&d, 0, 3) : random_between(&d, 0, 35);
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            costs[cell] =
                random_chance(&d, cell > 0 && !costs[cell - 1] ? 2 * walls : walls) ? 0 : 3;
        }
        const pz_grid_map *map =
            pz_grid_prepare(budget, &grid, PZ_DIAGONAL_BOTH_SIDES_OPEN, SIZE_MAX);
        for (int question = 0; question < 40; question++) {
            pz_grid_query query = {.start = random_cell(&d, &grid),
                                   .goal = random_cell(&d, &grid),
                                   .diagonal = PZ_DIAGONAL_BOTH_SIDES_OPEN};
            double online = pz_grid_solve(budget, &grid, &query).cost;
            double prepared = pz_grid_map_solve(budget, map, &query).cost;
            query.algorithm = PZ_GRID_ASTAR;
            double expected = pz_grid_solve(budget, &grid, &query).cost;
            REQUIRE(fabs(online - expected) < 1e-9 && fabs(prepared - expected) < 1e-9,
                    "round %d, question %d", round, question);
        }
    }
}
END_TEST

static void require_of_field(const trial *t, const double *costs, const char *keys, int cell,
                             double expected) {
    REQUIRE(is_close(costs[cell], expected) && (keys[cell] == '0') == (costs[cell] < 0) &&
                (keys[cell] == '5') == (costs[cell] == 0),
            "cell %d", cell);
    if (costs[cell] > 0) {
        int down = 1 - (keys[cell] - '1') / 3;
        int right = (keys[cell] - '1') % 3 - 1;
        double step =
            price_of_step(t, (pz_pos){cell / t->grid.cols, cell % t->grid.cols}, down, right);
        REQUIRE(is_close(step + costs[cell + down * t->grid.cols + right], expected),
                "the step from cell %d", cell);
    }
}

START_TEST(matrix_and_field_agree_with_plain_dijkstra) {
    pz_random d = {18};
    for (int round = 0; round < 600 * rounds(); round++) {
        renew_budget();
        trial t;
        draw_grid(&d, &t);
        draw_query(&d, &t, (pz_diagonal)(round % 4));
        pz_cells goals = pz_goals_of(&t.query);
        pz_pos sources[] = {random_cell(&d, &t.grid), random_cell(&d, &t.grid),
                            random_cell(&d, &t.grid)};
        double most = random_chance(&d, 30) ? random_between(&d, 0, 30) + 0.0001 : INFINITY;
        double matrix[COUNT(sources) * MAX_LISTED];
        double field[MAX_CELLS];
        char keys[MAX_CELLS];
        REQUIRE(pz_grid_matrix(budget, &t.grid, &t.query, (pz_cells){sources, COUNT(sources)},
                               goals, matrix) == PZ_SOLVED &&
                    pz_grid_field(budget, &t.grid, &t.query, most, field, keys) == PZ_SOLVED,
                "round %d", round);
        for (size_t source = 0; source < COUNT(sources); source++) {
            double best[MAX_CELLS];
            plain_costs(&t, sources[source], best);
            double cheapest = INFINITY;
            for (size_t goal = 0; goal < goals.count; goal++) {
                double expected = best[grid_index(&t.grid, goals.items[goal])];
                REQUIRE(is_close(matrix[source * goals.count + goal], expected), "round %d", round);
                cheapest = fmin(cheapest, expected);
            }
            require_of_field(&t, field, keys, (int)grid_index(&t.grid, sources[source]),
                             cheapest <= most ? cheapest : INFINITY);
        }
    }
}
END_TEST

START_TEST(a_query_on_a_prepared_map_takes_memory_for_what_it_touches) {
    enum { SIDE = 700 };
    static uint8_t costs[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        costs[cell] = (uint8_t)(cell % SIDE == 600 ? 0 : _i ? 1 : 1 + cell % 7);
    }
    const pz_grid_map *map =
        pz_grid_prepare(budget, &(pz_grid){SIDE, SIDE, NULL, costs}, (pz_diagonal)_i, SIZE_MAX);
    pz_budget_limit_memory(budget, 200000);
    pz_grid_query query = {.start = {300, 300},
                           .goal = {310, 310},
                           .diagonal = (pz_diagonal)_i,
                           .blocked = &(pz_pos){305, 305}};
    for (; query.blocked_count < 2; query.blocked_count++) {
        ck_assert(pz_grid_map_solve(budget, map, &query).optimal);
    }
    query = (pz_grid_query){.goal = {0, 650}, .diagonal = (pz_diagonal)_i};
    pz_result shut_off = pz_grid_map_solve(budget, map, &query);
    ck_assert(shut_off.status == PZ_UNSOLVABLE && shut_off.expanded == 0);
}
END_TEST

void add_grid_property_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_engine_agrees_with_plain_dijkstra, PZ_DIAGONAL_NEVER,
                        PZ_DIAGONAL_ALWAYS + 1);
    tcase_add_test(tests, jump_points_agree_with_astar_on_larger_maps);
    tcase_add_test(tests, matrix_and_field_agree_with_plain_dijkstra);
    tcase_add_loop_test(tests, a_query_on_a_prepared_map_takes_memory_for_what_it_touches,
                        PZ_DIAGONAL_NEVER, PZ_DIAGONAL_BOTH_SIDES_OPEN + 1);
}
