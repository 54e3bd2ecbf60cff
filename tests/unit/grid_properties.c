/* Holds every grid engine against plain Dijkstra, with edits and options mixed. */
#include <math.h>

#include "grid/prepared/prepared_map.h"
#include "grid/rules.h"
#include "grid_reference.h"

/* The forms in which a trial's grid is searched. Each has the trial's edits in it. */
enum { AS_DOUBLES, AS_READ, NO_TABLES, WITH_LANDMARKS, WITH_HIERARCHY, FORMS };

typedef struct {
    const pz_grid *grid;
    const pz_grid_map *map;
} form;

static const pz_grid_map *with_table(const pz_grid_map *map, pz_grid_table table) {
    const pz_grid_map *larger = pz_grid_map_add_table(budget, map, table);
    return larger ? larger : map;
}

/* The edits are made in two parts, so that an edited map is edited again. */
static const pz_grid_map *with_edits(const trial *t, const pz_grid_map *map) {
    size_t half = t->edit_count / 2;
    map = pz_grid_map_edit(budget, map, t->edits, half);
    REQUIRE(map, "the first edit failed");
    map = pz_grid_map_edit(budget, map, t->edits + half, t->edit_count - half);
    REQUIRE(map, "the second edit failed");
    return map;
}

static void make_forms(pz_random *random, trial *t, pz_diagonal diagonal, form forms[FORMS]) {
    t->edit_count = random_chance(random, 50) ? (size_t)random_between(random, 1, 16) : 0;
    bool only_walls = random_chance(random, 25);
    for (size_t i = 0; i < t->edit_count; i++) {
        t->edits[i] = random_change(random, t);
        t->edits[i].cost *= !only_walls;
    }
    const pz_grid *edited = pz_grid_with_changes(budget, &t->grid, t->edits, t->edit_count);
    const pz_grid_map *plain = pz_grid_prepare(budget, &t->grid, diagonal, 0);
    REQUIRE(edited && plain, "not prepared");
    const pz_grid_map *connected = with_table(plain, PZ_GRID_COMPONENTS);
    pz_grid_map *with_landmarks = (pz_grid_map *)with_table(connected, PZ_GRID_LANDMARKS);
    pz_choose_bounds(&with_landmarks->landmarks, random_chance(random, 50));
    const pz_grid_map *with_hierarchy = with_table(connected, PZ_GRID_HIERARCHY);
    /* On grids this small, the plain search would nearly always be chosen as the quicker.
     * A negative estimate of the hierarchy's work makes every choice fall on the hierarchy. */
    if (with_hierarchy->hierarchy && random_chance(random, 80)) {
        ((map_hierarchy *)with_hierarchy->hierarchy)->search_steps = -1000000;
    }

    forms[AS_DOUBLES] = (form){.grid = t->edit_count ? edited : &t->grid};
    forms[AS_READ] = (form){.grid = edited};
    forms[NO_TABLES] = (form){.map = with_edits(t, plain)};
    forms[WITH_LANDMARKS] = (form){.map = with_edits(t, with_landmarks)};
    forms[WITH_HIERARCHY] = (form){.map = with_edits(t, with_hierarchy)};
}

static pz_grid_query query_for(const trial *t, form f) {
    pz_grid_query query = t->query;
    query.map = f.map;
    return query;
}

static pz_grid_details details_of(const pz_result *result) {
    return result->details ? *(const pz_grid_details *)result->details : (pz_grid_details){0};
}

/* The cost of the cheapest of the reachable cells that are nearest to a goal; sets how near. */
static double nearest_cost(const trial *t, const double *best, pz_cells goals, int *distance) {
    double cost = INFINITY;
    *distance = INT32_MAX;
    for (int cell = 0; cell < t->grid.rows * t->grid.cols; cell++) {
        for (size_t i = 0; isfinite(best[cell]) && i < goals.count; i++) {
            int away =
                manhattan((pz_pos){cell / t->grid.cols, cell % t->grid.cols}, goals.items[i]);
            if (away < *distance || (away == *distance && best[cell] < cost)) {
                *distance = away;
                cost = best[cell];
            }
        }
    }
    return cost;
}

typedef struct {
    bool is_solvable;
    double cost; /* if it is not solvable, of the partial path */
    double legs[MAX_LISTED];
} answer;

static answer expected_answer(const trial *t) {
    static double best[MAX_CELLS];
    answer a = {.is_solvable = true};
    for (size_t leg = 0; a.is_solvable && leg <= t->query.via_count; leg++) {
        bool is_via = leg < t->query.via_count;
        int distance = 0;
        plain_dijkstra(t, leg == 0 ? t->query.start : t->via[leg - 1], best);
        a.legs[leg] = nearest_cost(
            t, best, is_via ? (pz_cells){&t->via[leg], 1} : pz_goals_of(&t->query), &distance);
        a.cost += a.legs[leg];
        a.is_solvable = distance == 0;
    }
    return a;
}

/* Twice the signed area of the triangle between the line and a point given in half cells. */
static int side_of_line(pz_pos from, pz_pos to, int half_row, int half_col) {
    return (to.row - from.row) * (half_col - 2 * from.col) -
           (to.col - from.col) * (half_row - 2 * from.row);
}

/* Judges a line by geometry: it crosses a cell if that has corners on both of its sides. */
static bool is_allowed_line(const trial *t, pz_pos from, pz_pos to, double dearest) {
    static const int SIDES_NEEDED[] = {2, 2, 1, 0};
    pz_pos step = {sign_of(to.row - from.row), sign_of(to.col - from.col)};
    for (int row = min_int(from.row, to.row); row <= max_int(from.row, to.row); row++) {
        for (int col = min_int(from.col, to.col); col <= max_int(from.col, to.col); col++) {
            int centre = abs(side_of_line(from, to, 2 * row, 2 * col));
            double cost = seen_cost(t, row, col);
            bool is_crossed = centre < manhattan(from, to) && !same_cell((pz_pos){row, col}, from);
            bool passes_corner = step.row && step.col && row != to.row && col != to.col &&
                                 !side_of_line(from, to, 2 * row + step.row, 2 * col + step.col);
            int sides =
                (seen_cost(t, row + step.row, col) > 0) + (seen_cost(t, row, col + step.col) > 0);
            if ((is_crossed && (cost == 0 || cost > dearest)) ||
                (passes_corner && sides < SIDES_NEEDED[t->query.diagonal])) {
                return false;
            }
        }
    }
    return true;
}

static bool has_valid_waypoints(const trial *t, const pz_result *result) {
    pz_cells points = details_of(result).waypoints;
    if (!t->query.smooth || !result->path) {
        return points.count == 0;
    }
    size_t at = 0;
    for (size_t i = 1; i < points.count; i++) {
        double dearest = 0;
        while (++at < result->path_length) {
            dearest = fmax(dearest, seen_cost(t, result->path[at].row, result->path[at].col));
            if (same_cell(result->path[at], points.items[i])) {
                break;
            }
        }
        if (!is_allowed_line(t, points.items[i - 1], points.items[i], dearest)) {
            return false;
        }
    }
    return points.count > 0 && same_cell(points.items[0], t->query.start) &&
           at == result->path_length - 1;
}

/* Every expanded cell is listed, but only once, however many legs expand it. */
static bool has_valid_explored(const trial *t, const pz_result *result) {
    pz_cells explored = details_of(result).explored;
    bool is_listed[MAX_CELLS] = {false};
    for (size_t i = 0; i < explored.count; i++) {
        size_t index = grid_index(&t->grid, explored.items[i]);
        if (is_listed[index]) {
            return false;
        }
        is_listed[index] = true;
    }
    size_t expanded = t->query.include_explored ? result->expanded : 0;
    return explored.count <= expanded && expanded <= explored.count * (t->query.via_count + 1);
}

static bool is_right(const trial *t, const pz_result *result, const answer *expected) {
    if (!has_valid_waypoints(t, result)) {
        return false;
    }
    if (!expected->is_solvable) {
        bool has_partial = t->query.allow_partial && isfinite(expected->cost);
        return result->status == PZ_UNSOLVABLE && has_partial == (result->path != NULL) &&
               (!has_partial || is_close(details_of(result).partial_cost, expected->cost));
    }
    for (size_t leg = 0; t->query.via_count > 0 && leg <= t->query.via_count; leg++) {
        if (!details_of(result).legs ||
            !is_close(details_of(result).legs[leg], expected->legs[leg])) {
            return false;
        }
    }
    return result->optimal && is_close(result->cost, expected->cost) &&
           has_valid_explored(t, result);
}

static bool check_every_form(const trial *t, const form forms[FORMS], int round) {
    answer expected = expected_answer(t);
    for (int i = 0; i <= FORMS; i++) {
        pz_grid_query query = query_for(t, forms[i % FORMS]);
        query.algorithm = i == FORMS ? PZ_GRID_ASTAR : PZ_GRID_AUTO;
        pz_result result = pz_grid_solve(budget, forms[i % FORMS].grid, &query);
        REQUIRE(is_right(t, &result, &expected), "round %d, form %d: status %d, %.17g, not %.17g",
                round, i, result.status, result.cost, expected.cost);
    }
    return expected.is_solvable;
}

/* One grid in ten is large enough for a deep hierarchy, and for the bucket engine's window. */
static int side_for(int round) {
    return round % 10 == 9 ? 60 : 16;
}

START_TEST(every_engine_agrees_with_plain_dijkstra) {
    static trial t;
    pz_diagonal diagonal = (pz_diagonal)_i;
    pz_random random = {3 + (uint64_t)_i};
    int solvable = 0;
    int kinds_of_landmarks[NARROW_COUNT + 1] = {0};
    for (int round = 0; round < 300 * rounds(); round++) {
        renew_budget();
        form forms[FORMS];
        choose_random_grid(&random, &t, side_for(round));
        make_forms(&random, &t, diagonal, forms);
        kinds_of_landmarks[pz_grid_map_facts_of(forms[WITH_LANDMARKS].map).landmarks]++;
        for (int question = 0; question < 8; question++) {
            choose_random_query(&random, &t, diagonal);
            solvable += check_every_form(&t, forms, round);
        }
    }
    ck_assert_int_gt(solvable, 800);
    ck_assert_int_gt(kinds_of_landmarks[WIDE_COUNT / 2], 50);
    ck_assert(diagonal || kinds_of_landmarks[NARROW_COUNT] > 50);
}
END_TEST

/* Walls in one of three shapes: scattered in short rows, blocks, or blobs with slanting sides. */
static void draw_walls(pz_random *random, const pz_grid *grid, uint8_t *costs) {
    int shape = random_between(random, 0, 2);
    int percent = random_between(random, 0, random_chance(random, 50) ? 3 : 35);
    for (size_t cell = 0; cell < grid_cells(grid); cell++) {
        bool follows_wall = cell > 0 && !costs[cell - 1];
        costs[cell] = shape == 0 && random_chance(random, percent << follows_wall) ? 0 : 3;
    }
    int largest = random_between(random, 1, 12);
    int count =
        shape ? random_between(random, 1, 2 + (int)grid_cells(grid) / (4 * largest * largest)) : 0;
    for (; count > 0; count--) {
        pz_pos centre = random_cell(random, grid);
        int high = random_between(random, 0, largest);
        int wide = random_between(random, 0, largest);
        for (int row = -high; row <= high; row++) {
            for (int col = -wide; col <= wide; col++) {
                pz_pos cell = {centre.row + row, centre.col + col};
                if (grid_holds(grid, cell) &&
                    (shape == 1 || abs(row) * wide + abs(col) * high <= high * wide)) {
                    costs[grid_index(grid, cell)] = 0;
                }
            }
        }
    }
}

static void check_uniform_query(const pz_grid *grid, const pz_grid_map *map, pz_grid_query query,
                                int round) {
    pz_result bare = pz_grid_solve(budget, grid, &query);
    pz_result whole = pz_grid_map_solve(budget, map, &query);
    query.may_skip_cells = true;
    pz_result runs = pz_grid_map_solve(budget, map, &query);
    query.algorithm = PZ_GRID_ASTAR;
    pz_result expected = pz_grid_solve(budget, grid, &query);
    REQUIRE(bare.status == expected.status && whole.status == expected.status &&
                fabs(bare.cost - expected.cost) < 1e-9 && fabs(whole.cost - expected.cost) < 1e-9 &&
                runs.cost == whole.cost,
            "round %d: %g and %g, not %g", round, bare.cost, whole.cost, expected.cost);
    if (whole.status == PZ_SOLVED) {
        pz_replay replay = pz_grid_replay(budget, grid, &query, whole.path, whole.path_length);
        REQUIRE(replay.solved && replay.cost == whole.cost &&
                    same_cell(runs.path[runs.path_length - 1], query.goal),
                "round %d: the path", round);
    }
}

/* Jump points and subgoals have many special cases, which need larger maps with clustered walls. */
START_TEST(uniform_engines_agree_with_astar_on_larger_maps) {
    enum { SIDE = 150 };
    static uint8_t costs[SIDE * SIDE];
    pz_random random = {17 + (uint64_t)_i};
    for (int round = 0; round < 30 * rounds(); round++) {
        renew_budget();
        int least = round % 6 ? 10 : 128;
        int most = round % 3 ? 40 : SIDE;
        const pz_grid grid = {random_between(&random, least, most),
                              random_between(&random, least, most), NULL, costs};
        draw_walls(&random, &grid, costs);
        const pz_grid_map *map = pz_grid_prepare(budget, &grid, (pz_diagonal)_i, SIZE_MAX);
        for (int question = 0; question < 40; question++) {
            pz_grid_query query = {.start = random_cell(&random, &grid),
                                   .goal = random_cell(&random, &grid),
                                   .diagonal = (pz_diagonal)_i};
            check_uniform_query(&grid, map, query, round);
        }
    }
}
END_TEST

/* Packing a grid's bits also decides whether it is uniform, so it must see every cell. */
START_TEST(one_dearer_cell_keeps_a_grid_from_being_uniform) {
    enum { ROWS = 128, COLS = 171 };
    static uint8_t costs[ROWS * COLS];
    const pz_grid grid = {ROWS, COLS, NULL, costs};
    for (int col = 0; col < COLS; col++) {
        pz_grid_query query = {
            .start = {ROWS - 2, col}, .goal = {ROWS - 1, col}, .diagonal = PZ_DIAGONAL_ALWAYS};
        memset(costs, 2, sizeof costs);
        costs[grid_index(&grid, query.goal)] = 3;
        REQUIRE(pz_grid_solve(budget, &grid, &query).cost == 3, "column %d", col);
    }
}
END_TEST

/* Any two cells make a run, or none. It is legal just if its steps are, at the same cost. */
START_TEST(the_replay_of_runs_agrees_with_that_of_cells) {
    enum { SIDE = 70 };
    static uint8_t costs[SIDE * SIDE];
    pz_random random = {19 + (uint64_t)_i};
    int legal = 0;
    for (int round = 0; round < 20 * rounds(); round++) {
        renew_budget();
        const pz_grid grid = {random_between(&random, 1, SIDE), random_between(&random, 1, SIDE),
                              NULL, costs};
        draw_walls(&random, &grid, costs);
        costs[0] = 3;
        const pz_grid_map *map = pz_grid_prepare(budget, &grid, (pz_diagonal)_i, SIZE_MAX);
        for (int question = 0; question < 300; question++) {
            pz_pos cells[SIDE + 1] = {random_cell(&random, &grid)};
            int heading = random_between(&random, 0, HEADINGS - 1);
            int steps = random_between(&random, 1, question % 2 ? 4 : SIDE);
            for (int i = 0; i < steps; i++) {
                cells[i + 1] = step_from(cells[i], heading);
            }
            pz_grid_query query = {
                .start = cells[0], .goal = cells[steps], .diagonal = (pz_diagonal)_i};
            pz_pos ends[] = {query.start, query.goal};
            const step_planes *planes = &map->hierarchy->subgoals.steps;
            pz_replay plain = pz_grid_replay(budget, &grid, &query, cells, (size_t)steps + 1);
            pz_replay run =
                pz_replay_runs(budget, &map->terrain, planes, &query, (pz_cells){ends, 2});
            REQUIRE(run.solved == plain.solved && (!run.solved || run.cost == plain.cost),
                    "round %d", round);
            legal += run.solved;
            ends[1] = (pz_pos){query.start.row + 1, query.start.col + 2};
            REQUIRE(
                !pz_replay_runs(budget, &map->terrain, planes, &query, (pz_cells){ends, 2}).legal,
                "a knight's move is no run");
        }
    }
    ck_assert_int_gt(legal, 500);
}
END_TEST

static void check_matrix(const trial *t, form f, pz_cells sources, double best[][MAX_CELLS]) {
    pz_grid_query query = query_for(t, f);
    pz_cells targets = pz_goals_of(&t->query);
    double matrix[MAX_LISTED * MAX_LISTED];
    REQUIRE(pz_grid_matrix(budget, f.grid, &query, sources, targets, matrix) == PZ_SOLVED,
            "no matrix");
    for (size_t i = 0; i < sources.count * targets.count; i++) {
        double expected =
            best[i / targets.count][grid_index(&t->grid, targets.items[i % targets.count])];
        REQUIRE(is_close(matrix[i], expected), "pair %zu: %.17g, not %.17g", i, matrix[i],
                expected);
    }
}

/* Checks the field at one cell, from which `best` has the least costs. */
static void check_field(const trial *t, form f, pz_pos from, const double *best, double max_cost) {
    static double costs[MAX_CELLS];
    static char digits[MAX_CELLS];
    pz_grid_query query = query_for(t, f);
    REQUIRE(pz_grid_field(budget, f.grid, &query, max_cost, costs, digits) == PZ_SOLVED,
            "no field");
    int distance = 0;
    double expected = nearest_cost(t, best, pz_goals_of(&t->query), &distance);
    expected = distance == 0 && expected <= max_cost ? expected : INFINITY;
    int cell = (int)grid_index(&t->grid, from);
    REQUIRE(is_close(costs[cell], expected) && (digits[cell] == '0') == (costs[cell] < 0) &&
                (digits[cell] == '5') == (costs[cell] == 0),
            "cell %d", cell);
    if (costs[cell] > 0) {
        int down = 1 - (digits[cell] - '1') / 3;
        int right = (digits[cell] - '1') % 3 - 1;
        double rest = costs[cell + down * t->grid.cols + right];
        REQUIRE(is_close(plain_step_cost(t, from, down, right) + rest, expected), "step %d", cell);
    }
}

static void check_range(const trial *t, form f, pz_pos from, const double *best, double max_cost) {
    pz_grid_query query = query_for(t, f);
    query.start = from;
    pz_grid_range_result range = pz_grid_range(budget, f.grid, &query, max_cost);
    size_t expected = 0;
    for (size_t cell = 0; cell < grid_cells(&t->grid); cell++) {
        expected += isfinite(best[cell]) && best[cell] <= max_cost;
    }
    REQUIRE(range.status == PZ_SOLVED && range.count == expected, "%zu cells", range.count);
    for (size_t i = 0; i < range.count; i++) {
        const pz_grid_reached *cell = &range.cells[i];
        REQUIRE(is_close(cell->cost, best[grid_index(&t->grid, cell->at)]), "cost %zu", i);
        REQUIRE(i == 0 || cell[-1].cost < cell->cost ||
                    (cell[-1].cost == cell->cost && cell_key(cell[-1].at) < cell_key(cell->at)),
                "cell %zu is out of order", i);
    }
}

START_TEST(matrix_field_and_range_agree_with_plain_dijkstra) {
    static trial t;
    static double best[4][MAX_CELLS];
    pz_random random = {18};
    for (int round = 0; round < 500 * rounds(); round++) {
        renew_budget();
        form forms[FORMS];
        pz_diagonal diagonal = (pz_diagonal)random_between(&random, 0, 3);
        choose_random_grid(&random, &t, side_for(round));
        make_forms(&random, &t, diagonal, forms);
        choose_random_query(&random, &t, diagonal);
        pz_cells sources = {t.via, (size_t)random_between(&random, 1, COUNT(best))};
        for (size_t i = 0; i < sources.count; i++) {
            plain_dijkstra(&t, sources.items[i], best[i]);
        }
        double max_cost = random_between(&random, 0, 30) + 0.0001;
        max_cost = random_chance(&random, 50) ? max_cost : INFINITY;
        for (int i = 0; i < FORMS; i++) {
            check_matrix(&t, forms[i], sources, best);
        }
        check_field(&t, forms[round % FORMS], sources.items[0], best[0], max_cost);
        check_range(&t, forms[round % FORMS], sources.items[0], best[0], max_cost);
    }
}
END_TEST

START_TEST(a_query_on_a_prepared_map_takes_memory_for_what_it_touches) {
    enum { SIDE = 700 };
    static uint8_t costs[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        costs[cell] = (uint8_t)(_i ? 1 : 1 + cell % 7);
        costs[cell] = cell % SIDE == 600 ? 0 : costs[cell];
    }
    const pz_grid_map *map =
        with_table(pz_grid_prepare(budget, &(pz_grid){SIDE, SIDE, NULL, costs}, (pz_diagonal)_i, 0),
                   PZ_GRID_COMPONENTS);
    pz_budget_limit_memory(budget, 200000);
    pz_grid_query query = {.start = {300, 300},
                           .goal = {310, 310},
                           .diagonal = (pz_diagonal)_i,
                           .blocked = &(pz_pos){305, 305}};
    for (; query.blocked_count < 2; query.blocked_count++) {
        ck_assert(pz_grid_map_solve(budget, map, &query).optimal);
    }
    query.blocked_count = 1;
    query.map = map;
    ck_assert_uint_gt(pz_grid_range(budget, NULL, &query, 12).count, 20);
    query = (pz_grid_query){.goal = {0, 650}, .diagonal = (pz_diagonal)_i};
    pz_result shut_off = pz_grid_map_solve(budget, map, &query);
    ck_assert(shut_off.status == PZ_UNSOLVABLE && shut_off.expanded == 0);
}
END_TEST

void add_grid_property_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_engine_agrees_with_plain_dijkstra, PZ_DIAGONAL_NEVER,
                        PZ_DIAGONAL_ALWAYS + 1);
    tcase_add_loop_test(tests, uniform_engines_agree_with_astar_on_larger_maps,
                        PZ_DIAGONAL_BOTH_SIDES_OPEN, PZ_DIAGONAL_ALWAYS + 1);
    tcase_add_test(tests, one_dearer_cell_keeps_a_grid_from_being_uniform);
    tcase_add_loop_test(tests, the_replay_of_runs_agrees_with_that_of_cells,
                        PZ_DIAGONAL_BOTH_SIDES_OPEN, PZ_DIAGONAL_ALWAYS + 1);
    tcase_add_test(tests, matrix_field_and_range_agree_with_plain_dijkstra);
    tcase_add_loop_test(tests, a_query_on_a_prepared_map_takes_memory_for_what_it_touches,
                        PZ_DIAGONAL_NEVER, PZ_DIAGONAL_BOTH_SIDES_OPEN + 1);
}
