/* Random trials for the grid's property tests, and the plain search that they are held against. */
#include "grid_reference.h"

#include <math.h>

#include "core/heap.h"

pz_pos random_cell(pz_random *random, const pz_grid *grid) {
    return (pz_pos){random_between(random, 0, grid->rows - 1),
                    random_between(random, 0, grid->cols - 1)};
}

static double random_cost(pz_random *random, const trial *t) {
    return random_between(random, (int)t->least, (int)t->greatest) * t->unit;
}

/* The costs lie on both sides of each engine's limits. Long thin grids need several words for a
 * scan, and overflow the narrow landmarks. */
void choose_random_grid(pz_random *random, trial *t, int side) {
    static const int GREATEST[] = {1, 1, 1, 1, 2, 9, 9, 128, 251, 251, 252, 256, 1000000000};
    int shorter = random_between(random, 1, side - 2);
    bool is_long = side < 20 && random_chance(random, 15);
    int longer = is_long ? 600 / shorter : random_between(random, 1, side);
    bool is_tall = random_chance(random, 50);
    t->grid = (pz_grid){is_tall ? longer : shorter, is_tall ? shorter : longer, t->costs, NULL};
    t->greatest = GREATEST[random_between(random, 0, COUNT(GREATEST) - 1)];
    t->least = random_chance(random, 30) ? ceil(t->greatest * 7 / 8) : 1;
    t->unit = random_chance(random, 25) ? 0.001 * random_between(random, 1, 999) : 1;
    t->edit_count = 0;
    int walls = random_between(random, 0, is_long ? shorter : 40);
    for (int cell = 0; cell < shorter * longer; cell++) {
        t->costs[cell] = random_chance(random, walls) ? 0 : random_cost(random, t);
    }
}

pz_grid_change random_change(pz_random *random, const trial *t) {
    static const double OTHER_KINDS[] = {0.5, 1, 255, 300, 1e-3};
    pz_grid_change change = {random_cell(random, &t->grid), 0};
    if (random_chance(random, 5)) {
        change.cost = OTHER_KINDS[random_between(random, 0, COUNT(OTHER_KINDS) - 1)];
    } else if (random_chance(random, 65)) {
        change.cost = random_cost(random, t);
    }
    return change;
}

static size_t random_count(pz_random *random, int percent, int most) {
    return random_chance(random, percent) ? (size_t)random_between(random, 1, most) : 0;
}

void choose_random_query(pz_random *random, trial *t, pz_diagonal diagonal) {
    for (int i = 0; i < MAX_LISTED; i++) {
        t->goals[i] = random_cell(random, &t->grid);
        t->blocked[i] = random_cell(random, &t->grid);
        t->via[i] = random_cell(random, &t->grid);
        t->changes[i] = random_change(random, t);
    }
    t->query = (pz_grid_query){.goal = t->goals[0], .goals = t->goals, .blocked = t->blocked};
    t->query.start = random_cell(random, &t->grid);
    t->query.diagonal =
        random_chance(random, 90) ? diagonal : (pz_diagonal)random_between(random, 0, 3);
    t->query.goal_count = random_count(random, 20, MAX_LISTED);
    t->query.blocked_count = random_count(random, 20, MAX_LISTED);
    t->query.agent_size = random_chance(random, 10) ? random_between(random, 2, 3) : 1;
    t->query.allow_partial = random_chance(random, 50);
    t->query.include_explored = random_chance(random, 15);
    t->query.changes = t->changes;
    t->query.via = t->via;
    t->query.change_count = random_count(random, 20, MAX_LISTED);
    t->query.via_count = random_count(random, 20, 3);
    t->query.smooth = random_chance(random, 40);
    apply_options(t);
}

static int index_of(const trial *t, pz_pos cell) {
    return cell.row * t->grid.cols + cell.col;
}

double seen_cost(const trial *t, int row, int col) {
    bool is_inside = row >= 0 && col >= 0 && row < t->grid.rows && col < t->grid.cols;
    return is_inside ? t->seen[row * t->grid.cols + col] : 0;
}

void apply_options(trial *t) {
    int cells = t->grid.rows * t->grid.cols;
    memcpy(t->seen, t->costs, (size_t)cells * sizeof *t->seen);
    for (size_t i = 0; i < t->edit_count; i++) {
        t->seen[index_of(t, t->edits[i].at)] = t->edits[i].cost;
    }
    for (size_t i = 0; i < t->query.change_count; i++) {
        t->seen[index_of(t, t->changes[i].at)] = t->changes[i].cost;
    }
    for (size_t i = 0; i < t->query.blocked_count; i++) {
        t->seen[index_of(t, t->blocked[i])] = 0;
    }
    /* The agent covers only later cells, which this loop has not yet altered. */
    int size = t->query.agent_size;
    for (int cell = 0; size > 1 && cell < cells; cell++) {
        for (int i = 0; i < size * size; i++) {
            if (seen_cost(t, cell / t->grid.cols + i / size, cell % t->grid.cols + i % size) == 0) {
                t->seen[cell] = 0;
            }
        }
    }
}

double plain_step_cost(const trial *t, pz_pos from, int down, int right) {
    static const int SIDES_NEEDED[] = {3, 2, 1, 0};
    double cost = seen_cost(t, from.row + down, from.col + right);
    if (cost == 0 || down == 0 || right == 0) {
        return cost == 0 ? INFINITY : cost;
    }
    int sides = (seen_cost(t, from.row + down, from.col) > 0) +
                (seen_cost(t, from.row, from.col + right) > 0);
    return sides >= SIDES_NEEDED[t->query.diagonal] ? sqrt(2) * cost : INFINITY;
}

static void push(pz_arena *arena, pz_heap *open, double *best, int cell, double cost) {
    heap_entry entry = {.value = (uint64_t)cell};
    memcpy(&entry.priority, &cost, sizeof cost);
    best[cell] = cost;
    REQUIRE(heap_push(arena, open, entry), "no memory");
}

void plain_dijkstra(const trial *t, pz_pos start, double *best) {
    int cols = t->grid.cols;
    for (int cell = 0; cell < t->grid.rows * cols; cell++) {
        best[cell] = INFINITY;
    }
    pz_arena arena = pz_arena_open(budget);
    pz_heap open = {0};
    if (seen_cost(t, start.row, start.col) > 0) {
        push(&arena, &open, best, index_of(t, start), 0);
    }
    while (open.count > 0) {
        int cell = (int)heap_pop(&open).value;
        pz_pos from = {cell / cols, cell % cols};
        for (int i = 0; i < 9; i++) {
            double cost = best[cell] + plain_step_cost(t, from, i / 3 - 1, i % 3 - 1);
            int to = cell + (i / 3 - 1) * cols + i % 3 - 1;
            if (isfinite(cost) && cost < best[to]) {
                push(&arena, &open, best, to, cost);
            }
        }
    }
    pz_arena_close(&arena);
}

bool is_close(double found, double expected) {
    return isinf(expected) ? found == -1 : fabs(found - expected) <= 1e-12 * expected;
}
