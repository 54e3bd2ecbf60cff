/* Holds hexagons, links, one-way cells, turns and the best order against a plain Dijkstra, mixed
 * with the other options. The reference takes neighbours and angles from the cells' centres. */
#include <math.h>

#include "core/heap.h"
#include "grid/dijkstra/backward_costs.h"
#include "grid/dijkstra/general_search.h"
#include "grid/prepared/prepared_map.h"
#include "grid_reference.h"

enum { SIDE = 12, CELLS = 600, MOST_VIA = 3, FACINGS = 9, STAGES = 1 << MOST_VIA };

typedef struct {
    trial t;
    pz_grid_link links[MAX_LISTED];
    pz_grid_one_way one_way[MAX_LISTED];
    double best[CELLS * FACINGS * STAGES]; /* by state_of */
} moving_trial;

typedef struct {
    double x, y;
} point;

static point centre(pz_hex hex, pz_pos cell) {
    bool is_odd = hex == PZ_HEX_ODD_R || hex == PZ_HEX_ODD_Q;
    if (hex == PZ_HEX_ODD_R || hex == PZ_HEX_EVEN_R) {
        return (point){cell.col + 0.5 * ((cell.row & 1) == is_odd), cell.row * sqrt(0.75)};
    }
    return hex ? (point){cell.col * sqrt(0.75), cell.row + 0.5 * ((cell.col & 1) == is_odd)}
               : (point){cell.col, cell.row};
}

/* The name of the step to a cell that is at most a row and a column away; none if it is no step. */
static pz_heading name_of_step(const pz_grid_query *q, pz_pos from, pz_pos to, double *degrees) {
    static const pz_heading NAMES[3][3] = {
        {PZ_HEADING_UP_LEFT, PZ_HEADING_UP, PZ_HEADING_UP_RIGHT},
        {PZ_HEADING_LEFT, PZ_HEADING_NONE, PZ_HEADING_RIGHT},
        {PZ_HEADING_DOWN_LEFT, PZ_HEADING_DOWN, PZ_HEADING_DOWN_RIGHT}};
    double x = centre(q->hex, to).x - centre(q->hex, from).x;
    double y = centre(q->hex, to).y - centre(q->hex, from).y;
    *degrees = round(atan2(y, x) * 180 / M_PI);
    return x * x + y * y < (q->diagonal ? 2.1 : 1.1)
               ? NAMES[1 + (y > 0.1) - (y < -0.1)][1 + (x > 0.1) - (x < -0.1)]
               : PZ_HEADING_NONE;
}

static int cell_index(const trial *t, pz_pos cell) {
    return cell.row * t->grid.cols + cell.col;
}

static pz_pos cell_at(const trial *t, int index) {
    return (pz_pos){index / t->grid.cols, index % t->grid.cols};
}

/* `stage` is the set of the via cells that have been passed. */
static int state_of(const trial *t, pz_pos cell, pz_heading heading, int stage) {
    return (cell_index(t, cell) * FACINGS + (int)heading) * STAGES + stage;
}

static void arrive(moving_trial *m, pz_arena *arena, pz_heap *open, pz_pos cell, pz_heading heading,
                   int stage, double cost) {
    const pz_grid_query *q = &m->t.query;
    for (int i = 0; i < (int)q->via_count; i++) {
        bool is_due = q->via_order == PZ_VIA_BEST || stage == (1 << i) - 1;
        stage |= (is_due && same_cell(cell, q->via[i])) << i;
    }
    int state = state_of(&m->t, cell, q->turn_cost > 0 ? heading : PZ_HEADING_NONE, stage);
    if (seen_cost(&m->t, cell.row, cell.col) > 0 && cost < m->best[state]) {
        m->best[state] = cost;
        REQUIRE(heap_push(arena, open, (heap_entry){priority_of(cost), (uint64_t)state}), "memory");
    }
}

static void try_moves(moving_trial *m, pz_arena *arena, pz_heap *open, const double *degrees_of,
                      int state) {
    const pz_grid_query *q = &m->t.query;
    pz_pos from = cell_at(&m->t, state / STAGES / FACINGS);
    int faces = state / STAGES % FACINGS;
    pz_heading only = PZ_HEADING_NONE;
    for (size_t i = 0; i < q->one_way_count; i++) {
        only = same_cell(from, q->one_way[i].at) ? q->one_way[i].direction : only;
    }
    for (int i = 0; i < 9; i++) {
        pz_pos to = {from.row + i / 3 - 1, from.col + i % 3 - 1};
        double degrees = 0;
        pz_heading name = name_of_step(q, from, to, &degrees);
        if (name && (!only || only == name)) {
            double turn = faces ? fabs(remainder(degrees - degrees_of[faces], 360)) / 90 : 0;
            double step = q->hex ? seen_cost(&m->t, to.row, to.col)
                                 : plain_step_cost(&m->t, from, i / 3 - 1, i % 3 - 1);
            if (step > 0 && isfinite(step)) {
                arrive(m, arena, open, to, name, state % STAGES,
                       m->best[state] + step + turn * q->turn_cost);
            }
        }
    }
    for (size_t i = 0; i < q->link_count; i++) {
        if (same_cell(from, q->links[i].from)) {
            arrive(m, arena, open, q->links[i].to, PZ_HEADING_NONE, state % STAGES,
                   m->best[state] + q->links[i].cost);
        }
    }
}

static void search_states(moving_trial *m, pz_pos start) {
    double degrees_of[FACINGS] = {0};
    for (int i = 0; i < 9; i++) {
        double degrees = 0;
        pz_heading name =
            name_of_step(&m->t.query, (pz_pos){1, 1}, (pz_pos){i / 3, i % 3}, &degrees);
        degrees_of[name] = degrees;
    }
    for (int i = 0; i < m->t.grid.rows * m->t.grid.cols * FACINGS * STAGES; i++) {
        m->best[i] = INFINITY;
    }
    pz_arena arena = pz_arena_open(budget);
    pz_heap open = {0};
    arrive(m, &arena, &open, start, m->t.query.heading, 0, 0);
    while (open.count > 0) {
        heap_entry entry = heap_pop(&open);
        if (entry.priority == priority_of(m->best[entry.value])) {
            try_moves(m, &arena, &open, degrees_of, (int)entry.value);
        }
    }
    pz_arena_close(&arena);
}

/* The least cost to any of some cells, by way of all the via cells. */
static double least_cost(const moving_trial *m, pz_cells cells) {
    double least = INFINITY;
    for (size_t i = 0; i < cells.count; i++) {
        for (int heading = 0; heading < FACINGS; heading++) {
            least = fmin(least, m->best[state_of(&m->t, cells.items[i], (pz_heading)heading,
                                                 (1 << m->t.query.via_count) - 1)]);
        }
    }
    return least;
}

static pz_heading random_heading(pz_random *random, const pz_grid_query *q) {
    pz_heading name = PZ_HEADING_NONE;
    for (double degrees = 0; !name;) {
        pz_pos to = {random_between(random, 0, 2), random_between(random, 0, 2)};
        name = name_of_step(q, (pz_pos){1, 1}, to, &degrees);
    }
    return name;
}

/* Half of the links end beside their start, where a path can't tell them from steps. */
static void choose_passages(pz_random *random, moving_trial *m) {
    pz_grid_query *q = &m->t.query;
    double unit = random_chance(random, 70) ? 1 : 0.3;
    for (int i = 0; i < MAX_LISTED; i++) {
        pz_pos from = random_cell(random, &m->t.grid);
        pz_pos near = {from.row + random_between(random, -1, 1),
                       from.col + random_between(random, -1, 1)};
        bool is_near = grid_holds(&m->t.grid, near) && random_chance(random, 50);
        int most = random_chance(random, 90) ? 12 : 3000;
        m->links[i] = (pz_grid_link){from, is_near ? near : random_cell(random, &m->t.grid),
                                     unit * random_between(random, 0, most)};
        m->one_way[i] =
            (pz_grid_one_way){random_cell(random, &m->t.grid), random_heading(random, q)};
    }
    q->links = m->links;
    q->one_way = m->one_way;
    q->link_count = random_chance(random, 50) ? (size_t)random_between(random, 1, MAX_LISTED) : 0;
    q->one_way_count =
        random_chance(random, 40) ? (size_t)random_between(random, 1, MAX_LISTED) : 0;
}

static void choose_trial(pz_random *random, moving_trial *m) {
    static const double TURN_COSTS[] = {1e-6, 0.5, 1, 3, 12, 1e6};
    trial *t = &m->t;
    pz_grid_query *q = &t->query;
    choose_random_grid(random, t, SIDE);
    choose_random_query(random, t, (pz_diagonal)max_int(random_between(random, -2, 3), 0));
    if (random_chance(random, 45)) {
        q->hex = (pz_hex)random_between(random, PZ_HEX_ODD_R, PZ_HEX_EVEN_Q);
        q->diagonal = PZ_DIAGONAL_NEVER;
        q->smooth = false;
        q->agent_size = 1;
    }
    choose_passages(random, m);
    if (random_chance(random, 40)) {
        q->turn_cost = TURN_COSTS[random_between(random, 0, COUNT(TURN_COSTS) - 1)];
        q->heading = random_chance(random, 50) ? random_heading(random, q) : PZ_HEADING_NONE;
    }
    q->via_count = random_chance(random, 40) ? (size_t)random_between(random, 1, MOST_VIA) : 0;
    q->via_order = random_chance(random, 50) ? PZ_VIA_BEST : PZ_VIA_GIVEN;
    q->algorithm = random_chance(random, 10) ? PZ_GRID_ASTAR : PZ_GRID_AUTO;
    apply_options(t);
}

/* A map with some of the tables, or none. A hierarchy is made to look quick, so that it is used. */
static const pz_grid_map *random_map(pz_random *random, const trial *t) {
    static const size_t QUERIES[] = {0, 1000, SIZE_MAX, SIZE_MAX};
    size_t queries = QUERIES[random_between(random, 0, COUNT(QUERIES) - 1)];
    const pz_grid_map *map = t->query.hex && random_chance(random, 90)
                                 ? pz_grid_prepare_hex(budget, &t->grid, t->query.hex, queries)
                                 : pz_grid_prepare(budget, &t->grid, t->query.diagonal, queries);
    REQUIRE(map, "not prepared");
    if (map->hierarchy) {
        ((map_hierarchy *)map->hierarchy)->search_steps = -1000000;
    }
    return map;
}

static void check_legs(const pz_grid_query *q, const pz_result *result, int round) {
    const pz_grid_details *details = result->details;
    double sum = 0;
    size_t at = 0;
    for (size_t leg = 0; leg < q->via_count; leg++) {
        pz_pos stop = q->via[q->via_order == PZ_VIA_BEST ? details->order[leg] : leg];
        while (at < result->path_length && !same_cell(result->path[at], stop)) {
            at++;
        }
        sum += details->legs[leg];
    }
    REQUIRE(at < result->path_length && is_close(sum + details->legs[q->via_count], result->cost),
            "round %d: the order or the legs are not the path's", round);
}

/* From the middle of a cheapest path, written as text and read back, the rest must be cheapest. */
static void check_rest_of_game(const trial *t, const pz_result *result, int round) {
    pz_game game = pz_grid_as_game(budget, &t->grid, &t->query);
    void *position = pz_new_position(budget, &game, NULL);
    void *read = pz_new_position(budget, &game, NULL);
    pz_moves moves = {NULL, result->path + 1, result->path_length / 2};
    pz_replay played = pz_play(budget, &game, position, moves, NULL, NULL);
    const char *text = game.rules->write_position(budget, &game, position);
    REQUIRE(played.legal && game.rules->read_position(budget, &game, text, read) &&
                memcmp(position, read, game.position_size) == 0,
            "round %d: %s does not read back", round, text);
    pz_result rest = game.rules->solve(budget, &game, read, PZ_BEST_SOLUTION);
    REQUIRE(rest.optimal && is_close(played.cost + rest.cost, result->cost),
            "round %d: from %s, %.17g + %.17g is not %.17g", round, text, played.cost, rest.cost,
            result->cost);
}

/* Cuts the query's via cells down to those that can be reached in their given order, and searches
 * it. Returns what comes next: a via cell, or the goals. */
static pz_cells search_reachable_legs(moving_trial *m) {
    pz_grid_query *q = &m->t.query;
    size_t count = q->via_count;
    q->via_order = PZ_VIA_GIVEN;
    for (q->via_count = 0;; q->via_count++) {
        search_states(m, q->start);
        pz_cells next = {&q->via[q->via_count], 1};
        if (q->via_count == count || !isfinite(least_cost(m, next))) {
            return q->via_count == count ? pz_goals_of(q) : next;
        }
    }
}

static bool is_right_partial(moving_trial *m, const pz_result *result) {
    const pz_grid_query *q = &m->t.query;
    if (!q->allow_partial || !result->path) {
        return (result->path != NULL) ==
               (q->allow_partial && seen_cost(&m->t, q->start.row, q->start.col) > 0);
    }
    pz_cells goals = search_reachable_legs(m);
    const terrain layout = {.hex = q->hex};
    double nearest = INFINITY;
    double cheapest = INFINITY;
    for (int i = 0; i < m->t.grid.rows * m->t.grid.cols; i++) {
        pz_pos cell = cell_at(&m->t, i);
        double cost = least_cost(m, (pz_cells){&cell, 1});
        for (size_t goal = 0; isfinite(cost) && goal < goals.count; goal++) {
            double away = least_distance(&layout, cell, goals.items[goal]);
            if (away < nearest || (away == nearest && cost < cheapest)) {
                nearest = away;
                cheapest = cost;
            }
        }
    }
    return is_close(((const pz_grid_details *)result->details)->partial_cost, cheapest);
}

START_TEST(paths_agree_with_plain_dijkstra) {
    static moving_trial m;
    pz_random random = {29};
    int solvable = 0;
    for (int round = 0; round < 2000 * rounds(); round++) {
        renew_budget();
        choose_trial(&random, &m);
        pz_grid_query *q = &m.t.query;
        q->map = random_chance(&random, 50) ? random_map(&random, &m.t) : NULL;
        search_states(&m, q->start);
        double expected = least_cost(&m, pz_goals_of(q));
        pz_result result = pz_grid_solve(budget, &m.t.grid, q);
        REQUIRE(is_close(result.cost, expected) &&
                    (isfinite(expected)
                         ? result.optimal
                         : result.status == PZ_UNSOLVABLE && is_right_partial(&m, &result)),
                "round %d: status %d, %.17g, not %.17g", round, result.status, result.cost,
                expected);
        if (result.optimal && q->via_count > 0) {
            check_legs(q, &result, round);
        }
        if (result.optimal) {
            check_rest_of_game(&m.t, &result, round);
            solvable++;
        }
    }
    ck_assert_int_gt(solvable, 600);
}
END_TEST

static void check_range(moving_trial *m, int round) {
    const trial *t = &m->t;
    search_states(m, t->query.start);
    pz_grid_range_result range = pz_grid_range(budget, &t->grid, &t->query, INFINITY);
    size_t reachable = 0;
    for (int i = 0; i < t->grid.rows * t->grid.cols; i++) {
        reachable += least_cost(m, (pz_cells){(pz_pos[]){cell_at(t, i)}, 1}) < INFINITY;
    }
    REQUIRE(range.count == reachable, "round %d: %zu cells in range", round, range.count);
    for (size_t i = 0; i < range.count; i++) {
        REQUIRE(is_close(range.cells[i].cost, least_cost(m, (pz_cells){&range.cells[i].at, 1})) &&
                    (i == 0 || range.cells[i - 1].cost <= range.cells[i].cost),
                "round %d: cell %zu of the range", round, i);
    }
}

/* The cost from a cell, if its first move is the one that a field names. */
static double cost_by_first_move(moving_trial *m, pz_pos cell, char digit) {
    static const char KEYPAD[] = " 48627931"; /* by pz_heading */
    pz_grid_query *q = &m->t.query;
    const char *key = strchr(KEYPAD, digit);
    if (key) {
        m->one_way[q->one_way_count++] = (pz_grid_one_way){cell, (pz_heading)(key - KEYPAD)};
    }
    search_states(m, cell);
    q->one_way_count -= key != NULL;
    return least_cost(m, pz_goals_of(q));
}

START_TEST(matrix_field_and_range_agree_with_plain_dijkstra) {
    static moving_trial m;
    static double field[CELLS];
    static char directions[CELLS];
    const trial *t = &m.t;
    pz_random random = {30};
    for (int round = 0; round < 400 * rounds(); round++) {
        renew_budget();
        choose_trial(&random, &m);
        pz_grid_query *q = &m.t.query;
        q->via_count = 0;
        q->one_way_count %= MAX_LISTED;
        q->map = random_chance(&random, 50) ? random_map(&random, t) : NULL;
        check_range(&m, round);
        pz_cells sources = {t->via, (size_t)random_between(&random, 1, 3)};
        pz_cells targets = {t->goals, (size_t)random_between(&random, 1, 3)};
        double matrix[9];
        REQUIRE(pz_grid_matrix(budget, &t->grid, q, sources, targets, matrix) == PZ_SOLVED &&
                    pz_grid_field(budget, &t->grid, q, INFINITY, field, directions) == PZ_SOLVED,
                "round %d: no table", round);
        for (size_t i = 0; i < sources.count; i++) {
            int cell = cell_index(t, sources.items[i]);
            search_states(&m, sources.items[i]);
            for (size_t k = 0; k < targets.count; k++) {
                REQUIRE(is_close(matrix[i * targets.count + k],
                                 least_cost(&m, (pz_cells){&targets.items[k], 1})),
                        "round %d: the matrix", round);
            }
            REQUIRE(is_close(field[cell], least_cost(&m, pz_goals_of(q))), "round %d: the field",
                    round);
            /* With a heading, a cheapest path can come back through its start. */
            REQUIRE(q->heading || is_close(field[cell], cost_by_first_move(&m, sources.items[i],
                                                                           directions[cell])),
                    "round %d: the direction %c", round, directions[cell]);
        }
    }
}
END_TEST

/* Beyond 20 stops the order is not proven. Stops on repeated cells make a large query that has a
 * small one's answer. */
START_TEST(a_long_order_lies_between_its_bound_and_the_given_order) {
    static moving_trial m;
    pz_random random = {31};
    int bounded = 0;
    for (int round = 0; round < 150 * rounds(); round++) {
        renew_budget();
        choose_trial(&random, &m);
        pz_grid_query q = m.t.query;
        pz_pos stops[24];
        for (int i = 0; i < COUNT(stops); i++) {
            stops[i] = m.t.via[i % 6];
        }
        q.via = stops;
        q.via_order = PZ_VIA_BEST;
        q.via_count = 6;
        pz_result proven = pz_grid_solve(budget, &m.t.grid, &q);
        q.via_count = COUNT(stops);
        pz_result found = pz_grid_solve(budget, &m.t.grid, &q);
        REQUIRE(found.status == proven.status, "round %d: status %d", round, found.status);
        if (found.status == PZ_SOLVED) {
            REQUIRE(found.lower_bound <= proven.cost * (1 + 1e-12) &&
                        (q.turn_cost > 0 ? found.cost >= proven.cost * (1 - 1e-12)
                                         : is_close(found.cost, proven.cost)),
                    "round %d: %.17g to %.17g, for %.17g", round, found.lower_bound, found.cost,
                    proven.cost);
            bounded += found.lower_bound > 0.7 * proven.cost;
        }
    }
    ck_assert_int_gt(bounded, 10);
}
END_TEST

/* On a larger grid A* gives way to the buckets, and the bucket engine's window has to grow. */
START_TEST(larger_grids_agree_with_astar) {
    enum { LARGE = 120 };
    static double costs[LARGE * LARGE];
    const pz_grid grid = {LARGE, LARGE, costs, NULL};
    pz_random random = {32};
    for (int round = 0; round < 60 * rounds(); round++) {
        renew_budget();
        double unit = round % 3 ? 1 : 0.37;
        int greatest = round % 5 ? 9 : random_between(&random, 247, 252);
        for (int i = 0; i < LARGE * LARGE; i++) {
            costs[i] = random_chance(&random, 20) ? 0 : unit * random_between(&random, 1, greatest);
        }
        pz_grid_query q = {.start = random_cell(&random, &grid),
                           .goal = random_cell(&random, &grid)};
        q.goal.row = round % 4 < 2 ? q.goal.row : q.start.row;
        q.hex =
            round % 2 ? (pz_hex)random_between(&random, PZ_HEX_ODD_R, PZ_HEX_EVEN_Q) : PZ_HEX_NONE;
        q.diagonal = q.hex ? PZ_DIAGONAL_NEVER : (pz_diagonal)random_between(&random, 0, 3);
        pz_result fastest = pz_grid_solve(budget, &grid, &q);
        q.algorithm = PZ_GRID_ASTAR;
        pz_result plain = pz_grid_solve(budget, &grid, &q);
        REQUIRE(fastest.status == plain.status && fabs(fastest.cost - plain.cost) < 1e-9,
                "round %d: %.17g, not %.17g", round, fastest.cost, plain.cost);
    }
}
END_TEST

/* Arriving at the via cell from above is the cheapest, but it then takes a turn to go on. */
START_TEST(a_partial_path_arrives_as_suits_its_end) {
    const pz_grid grid = {2, 5, NULL, (const uint8_t[]){1, 1, 0, 0, 0, 2, 1, 1, 0, 1}};
    const pz_grid_query q = {.goal = {1, 4},
                             .via = &(pz_pos){1, 1},
                             .via_count = 1,
                             .turn_cost = 5,
                             .allow_partial = true};
    pz_result result = pz_grid_solve(budget, &grid, &q);
    ck_assert_int_eq(result.status, PZ_UNSOLVABLE);
    ck_assert_double_eq(((const pz_grid_details *)result.details)->partial_cost, 9);
}
END_TEST

static void check_costs_by_side(const pz_grid *grid, const pz_grid_query *q, int round) {
    enum { SOURCES = 4 };
    pz_arena arena = pz_arena_open(budget);
    terrain t = {.grid = *grid};
    REQUIRE(pz_measure_costs(&t, budget) && pz_apply_query(&t, &arena, q), "memory");
    pz_cells sources = {(pz_pos[SOURCES]){q->start, q->via[0], q->goal, q->start}, SOURCES};
    side_costs last_turns = pz_costs_of_turns(&t, t.facing);
    side_costs tuned[SOURCES];
    side_costs general[SOURCES];
    REQUIRE(pz_backward_costs(budget, &t, sources, pz_goals_of(q), &last_turns, tuned) &&
                pz_costs_by_side(budget, &t, sources, pz_goals_of(q), &last_turns, general),
            "memory");
    for (int i = 0; i < SOURCES * DIRECTIONS; i++) {
        REQUIRE(tuned[i / DIRECTIONS].by_side[i % DIRECTIONS] ==
                    general[i / DIRECTIONS].by_side[i % DIRECTIONS],
                "round %d: side %d", round, i);
    }
    pz_arena_close(&arena);
}

/* The turn costs and the cells' costs lie on both sides of what the tuned search can take. */
START_TEST(small_turns_agree_with_the_general_search) {
    enum { LARGE = 30 };
    static const double TURN_COSTS[] = {1, 2, 7, 64, 127, 128, 1.5};
    uint8_t costs[LARGE * LARGE];
    const pz_grid grid = {LARGE, LARGE, NULL, costs};
    pz_random random = {34};
    for (int round = 0; round < 300 * rounds(); round++) {
        renew_budget();
        int greatest = round % 5 ? 1 + round % 9 : random_between(&random, 250, 253);
        for (int i = 0; i < LARGE * LARGE; i++) {
            bool is_wall = random_chance(&random, 10 * (round % 4));
            costs[i] = is_wall ? 0 : (uint8_t)random_between(&random, 1, greatest);
        }
        pz_pos cells[6];
        for (int i = 0; i < COUNT(cells); i++) {
            cells[i] = random_cell(&random, &grid);
        }
        pz_grid_query q = {.start = cells[0],
                           .goal = cells[1],
                           .goals = &cells[1],
                           .goal_count = (size_t)random_between(&random, 1, 2),
                           .via = &cells[3],
                           .via_count = (size_t)random_between(&random, 0, 2),
                           .blocked = &cells[5],
                           .blocked_count = 1,
                           .turn_cost = TURN_COSTS[round % COUNT(TURN_COSTS)],
                           .heading = (pz_heading)random_between(&random, 0, PZ_HEADING_DOWN)};
        check_costs_by_side(&grid, &q, round);
        pz_result fastest = pz_grid_solve(budget, &grid, &q);
        q.algorithm = PZ_GRID_ASTAR;
        pz_result general = pz_grid_solve(budget, &grid, &q);
        REQUIRE(fastest.status == general.status && fastest.cost == general.cost,
                "round %d: %.17g, not %.17g", round, fastest.cost, general.cost);
    }
}
END_TEST

START_TEST(a_path_has_no_loop_that_rounding_hides) {
    enum { SMALL = 8 };
    static const double COSTS[] = {0, 1e-9, 1e-9, 1e9, 1e9};
    double costs[SMALL * SMALL];
    const pz_grid grid = {SMALL, SMALL, costs, NULL};
    pz_random random = {33};
    for (int round = 0; round < 400 * rounds(); round++) {
        renew_budget();
        for (int i = 0; i < SMALL * SMALL; i++) {
            costs[i] = COSTS[random_between(&random, 0, COUNT(COSTS) - 1)];
        }
        pz_grid_change edits[4];
        for (int i = 0; i < COUNT(edits); i++) {
            edits[i] = (pz_grid_change){random_cell(&random, &grid), 1e-9};
        }
        const pz_grid_map *map = pz_grid_prepare(budget, &grid, PZ_DIAGONAL_NEVER, SIZE_MAX);
        ((map_hierarchy *)map->hierarchy)->search_steps = -1000000;
        map = pz_grid_map_edit(budget, map, edits, COUNT(edits));
        pz_grid_query q = {.start = random_cell(&random, &grid),
                           .goal = random_cell(&random, &grid)};
        pz_result result = pz_grid_map_solve(budget, map, &q);
        bool is_visited[SMALL * SMALL] = {false};
        for (size_t i = 0; i < result.path_length; i++) {
            REQUIRE(!is_visited[grid_index(&grid, result.path[i])], "round %d: a loop", round);
            is_visited[grid_index(&grid, result.path[i])] = true;
        }
    }
}
END_TEST

START_TEST(only_moves_that_cannot_be_taken_back_may_lose) {
    const pz_grid grid = {1, 6, NULL, (const uint8_t[]){1, 1, 1, 1, 0, 1}};
    const pz_grid_query q = {.start = {0, 1},
                             .links = &(pz_grid_link){{0, 1}, {0, 5}, 0},
                             .link_count = 1,
                             .one_way = &(pz_grid_one_way){{0, 2}, PZ_HEADING_RIGHT},
                             .one_way_count = 1};
    pz_game game = pz_grid_as_game(budget, &grid, &q);
    pz_move moves[HEADINGS + 1];
    void *start = pz_new_position(budget, &game, NULL);
    int legal = 0;
    for (size_t i = 0, count = game.rules->list_moves(&game, start, moves); i < count; i++) {
        pz_step step =
            game.rules->make_move(budget, &game, pz_new_position(budget, &game, start), moves[i]);
        legal += step.legal;
        ck_assert(!step.legal || step.may_lose == (moves[i].cell.col > 0));
    }
    ck_assert_int_eq(legal, 3);
}
END_TEST

START_TEST(movement_without_a_meaning_is_invalid) {
    const pz_grid grid = {1, 2, (const double[]){1, 1}, NULL};
    const pz_grid_query *const queries[] = {
        &(pz_grid_query){.hex = PZ_HEX_ODD_R, .diagonal = PZ_DIAGONAL_ALWAYS},
        &(pz_grid_query){.hex = PZ_HEX_ODD_R, .agent_size = 2},
        &(pz_grid_query){.hex = PZ_HEX_ODD_R, .turn_cost = 1, .heading = PZ_HEADING_UP},
        &(pz_grid_query){.turn_cost = NAN},
        &(pz_grid_query){.links = &(pz_grid_link){{0, 0}, {0, 2}, 1}, .link_count = 1},
        &(pz_grid_query){.links = &(pz_grid_link){{0, 0}, {0, 1}, -1}, .link_count = 1},
        &(pz_grid_query){.one_way = &(pz_grid_one_way){{0, 0}, PZ_HEADING_UP_LEFT},
                         .one_way_count = 1},
        &(pz_grid_query){.changes = &(pz_grid_change){{0, 1}, 5e-324}, .change_count = 1},
        NULL};
    for (int i = 0; queries[i]; i++) {
        ck_assert_int_eq(pz_grid_solve(budget, &grid, queries[i]).status, PZ_INVALID);
    }
}
END_TEST

void add_grid_movement_tests(TCase *tests) {
    tcase_add_test(tests, paths_agree_with_plain_dijkstra);
    tcase_add_test(tests, matrix_field_and_range_agree_with_plain_dijkstra);
    tcase_add_test(tests, a_long_order_lies_between_its_bound_and_the_given_order);
    tcase_add_test(tests, larger_grids_agree_with_astar);
    tcase_add_test(tests, a_partial_path_arrives_as_suits_its_end);
    tcase_add_test(tests, small_turns_agree_with_the_general_search);
    tcase_add_test(tests, a_path_has_no_loop_that_rounding_hides);
    tcase_add_test(tests, only_moves_that_cannot_be_taken_back_may_lose);
    tcase_add_test(tests, movement_without_a_meaning_is_invalid);
}
