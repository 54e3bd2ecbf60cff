/* Measures a prepared 1000 by 1000 grid of random costs from 1 to 9 with 20% walls. It prints one
 * line of tab-separated figures, all in CPU milliseconds:
 *
 *   preparing; a query between random cells; the same by libtcod; an edit of 10 cells; a query
 * after it; a query with 10 random cells blocked; one with the middle of its path blocked; a 100 by
 * 100 matrix; 100 full sweeps
 *
 * With "range" it prints the time of a range of about 200 cells, on 100 by 100 and on 4096 by 4096.
 *
 * usage: bench_prepared_grid whole|fractions|diagonals|range */
#include <math.h>
#include <string.h>

#include <libtcod/path.h>

#include "bench.h"
#include "core/random.h"

enum { SIDE = 1000, QUERIES = 1000, PEER_QUERIES = 50, EDITS = 5, CHANGED = 10, MATRIX_SIDE = 100 };

static pz_random generator = {1};

static double ms_since(double started) {
    return (cpu_seconds() - started) * 1e3;
}

static double random_cost(bool has_fractions) {
    if (random_chance(&generator, 20)) {
        return 0;
    }
    return has_fractions ? random_between(&generator, 1000, 9000) / 1000.0
                         : random_between(&generator, 1, 9);
}

static pz_grid random_grid(pz_budget *budget, int side, bool has_fractions) {
    size_t cells = (size_t)side * (size_t)side;
    double *costs = pz_budget_resize(budget, NULL, cells * sizeof *costs);
    for (size_t cell = 0; cell < cells; cell++) {
        costs[cell] = random_cost(has_fractions);
    }
    return (pz_grid){side, side, costs, NULL};
}

static pz_pos random_cell(int side) {
    return (pz_pos){random_between(&generator, 0, side - 1),
                    random_between(&generator, 0, side - 1)};
}

typedef struct {
    pz_grid_query query;
    double cost;
    pz_pos blocked[CHANGED], middle;
} trial;

static void draw_solvable_queries(const pz_grid_map *map, trial *trials) {
    for (trial *t = trials; t < trials + QUERIES;) {
        t->query = (pz_grid_query){.diagonal = pz_grid_map_facts_of(map).diagonal};
        t->query.start = random_cell(SIDE);
        t->query.goal = random_cell(SIDE);
        for (int i = 0; i < CHANGED; i++) {
            t->blocked[i] = random_cell(SIDE);
        }
        pz_budget *budget = pz_budget_new();
        pz_result result = pz_grid_map_solve(budget, map, &t->query);
        if (result.cost > 0) {
            t->cost = result.cost;
            t->middle = result.path[result.path_length / 2];
            t++;
        }
        pz_budget_free(budget);
    }
}

typedef enum { NOTHING_BLOCKED, RANDOM_BLOCKED, PATH_BLOCKED } blocking;

static double query_ms(const pz_grid_map *map, const trial *trials, int count, blocking kind) {
    double started = cpu_seconds();
    for (const trial *t = trials; t < trials + count; t++) {
        pz_grid_query query = t->query;
        query.blocked = kind == PATH_BLOCKED ? &t->middle : t->blocked;
        query.blocked_count = kind == RANDOM_BLOCKED ? CHANGED : kind == PATH_BLOCKED;
        pz_budget *budget = pz_budget_new();
        pz_status status = pz_grid_map_solve(budget, map, &query).status;
        if (status != PZ_SOLVED && status != PZ_UNSOLVABLE) {
            give_up("a query failed", "on the prepared map");
        }
        pz_budget_free(budget);
    }
    return ms_since(started) / count;
}

static float cost_of_entering(int from_x, int from_y, int x, int y, void *grid) {
    (void)from_x;
    (void)from_y;
    return (float)pz_grid_cost(grid, (size_t)y * SIDE + (size_t)x);
}

/* libtcod's paths can be a little dearer than the least, but never cheaper. Its diagonals follow
 * the rule "always". */
static double libtcod_ms(const pz_grid *grid, const trial *trials) {
    float diagonal = trials[0].query.diagonal == PZ_DIAGONAL_NEVER ? 0 : sqrtf(2);
    TCOD_path_t path =
        TCOD_path_new_using_function(SIDE, SIDE, cost_of_entering, (void *)grid, diagonal);
    double started = cpu_seconds();
    for (const trial *t = trials; t < trials + PEER_QUERIES; t++) {
        pz_pos at = t->query.start;
        double cost = 0;
        TCOD_path_compute(path, at.col, at.row, t->query.goal.col, t->query.goal.row);
        for (pz_pos next; TCOD_path_walk(path, &next.col, &next.row, false); at = next) {
            double entered = pz_grid_cost(grid, (size_t)next.row * SIDE + (size_t)next.col);
            cost += next.row != at.row && next.col != at.col ? sqrt(2) * entered : entered;
        }
        if (cost < t->cost * (1 - 1e-9) || cost > t->cost * 1.01) {
            give_up("a peer disagrees", "the cost");
        }
    }
    double ms = ms_since(started) / PEER_QUERIES;
    TCOD_path_delete(path);
    return ms;
}

static void print_edits(const pz_grid_map *map, const trial *trials, bool has_fractions) {
    double editing = 0;
    double querying = 0;
    for (int round = 0; round < EDITS; round++) {
        pz_grid_change changes[CHANGED];
        for (int i = 0; i < CHANGED; i++) {
            changes[i].at = random_cell(SIDE);
            changes[i].cost = random_cost(has_fractions);
        }
        pz_budget *budget = pz_budget_new();
        double started = cpu_seconds();
        const pz_grid_map *edited = pz_grid_map_edit(budget, map, changes, CHANGED);
        editing += ms_since(started);
        querying +=
            query_ms(edited, trials + round * QUERIES / EDITS, QUERIES / EDITS, NOTHING_BLOCKED);
        pz_budget_free(budget);
    }
    printf("\t%.3f\t%.4f", editing / EDITS, querying / EDITS);
}

/* A tenth of the sweeps is timed. Each ends at its last target, near the end of the grid. */
static void print_matrix(const pz_grid_map *map) {
    static pz_pos cells[2 * MATRIX_SIDE];
    static double fast[MATRIX_SIDE * MATRIX_SIDE];
    static double swept[MATRIX_SIDE * MATRIX_SIDE];
    pz_grid_map_facts facts = pz_grid_map_facts_of(map);
    for (int i = 0; i < 2 * MATRIX_SIDE;) {
        cells[i] = random_cell(SIDE);
        i += pz_grid_cost(facts.grid, (size_t)cells[i].row * SIDE + (size_t)cells[i].col) > 0;
    }
    const pz_cells targets = {cells + MATRIX_SIDE, MATRIX_SIDE};
    const pz_grid_query query = {.diagonal = facts.diagonal};
    const pz_grid_query on_map = {.diagonal = facts.diagonal, .map = map};
    pz_budget *budget = pz_budget_new();
    double started = cpu_seconds();
    pz_grid_matrix(budget, NULL, &on_map, (pz_cells){cells, MATRIX_SIDE}, targets, fast);
    printf("\t%.2f", ms_since(started));
    started = cpu_seconds();
    pz_grid_matrix(budget, facts.grid, &query, (pz_cells){cells, MATRIX_SIDE / 10}, targets, swept);
    printf("\t%.1f\n", 10 * ms_since(started));
    for (int i = 0; i < MATRIX_SIDE * MATRIX_SIDE / 10; i++) {
        if (fabs(fast[i] - swept[i]) > 1e-9 * fabs(swept[i])) {
            give_up("the matrices disagree", "a cost");
        }
    }
    pz_budget_free(budget);
}

/* The time is scaled to exactly 200 cells. */
static double range_ms(int side) {
    enum { RANGES = 20000, MAX_COST = 44 };
    pz_budget *kept = pz_budget_new();
    pz_grid grid = random_grid(kept, side, false);
    const pz_grid_map *map = pz_grid_prepare(kept, &grid, PZ_DIAGONAL_NEVER, 0);
    size_t cells = 0;
    double started = cpu_seconds();
    for (int i = 0; i < RANGES; i++) {
        pz_budget *budget = pz_budget_new();
        const pz_grid_query query = {.start = random_cell(side), .map = map};
        cells += pz_grid_range(budget, NULL, &query, MAX_COST).count;
        pz_budget_free(budget);
    }
    double ms = ms_since(started) * 200 / (double)cells;
    pz_budget_free(kept);
    return ms;
}

int main(int argc, char **argv) {
    static trial trials[QUERIES];
    if (argc != 2) {
        give_up("usage", "bench_prepared_grid whole|fractions|diagonals|range");
    }
    if (strcmp(argv[1], "range") == 0) {
        printf("%.4f", range_ms(100));
        printf("\t%.4f\n", range_ms(4096));
        return 0;
    }
    bool has_fractions = strcmp(argv[1], "whole") != 0;
    pz_diagonal rule = strcmp(argv[1], "diagonals") == 0 ? PZ_DIAGONAL_ALWAYS : PZ_DIAGONAL_NEVER;
    pz_budget *budget = pz_budget_new();
    pz_grid grid = random_grid(budget, SIDE, has_fractions);
    double started = cpu_seconds();
    const pz_grid_map *map = pz_grid_prepare(budget, &grid, rule, SIZE_MAX);
    printf("%.0f", ms_since(started));
    draw_solvable_queries(map, trials);
    printf("\t%.4f", query_ms(map, trials, QUERIES, NOTHING_BLOCKED));
    printf("\t%.2f", libtcod_ms(pz_grid_map_facts_of(map).grid, trials));
    print_edits(map, trials, has_fractions);
    printf("\t%.4f", query_ms(map, trials, QUERIES, RANDOM_BLOCKED));
    printf("\t%.4f", query_ms(map, trials, QUERIES / 5, PATH_BLOCKED));
    print_matrix(map);
    pz_budget_free(budget);
    return 0;
}
