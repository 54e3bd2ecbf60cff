/* Solves solvable 30 by 30 one-box levels with libpuzzled and with a breadth-first search over
 * (player, box). It prints a line for each kind of level: its name, and for each of the two the
 * mean CPU microseconds and positions expanded. */
#include <string.h>

#include "bench.h"
#include "core/random.h"

enum { SIDE = 30, STRIDE = SIDE + 1, CELLS = (SIDE + 2) * STRIDE, LEVELS = 100, ROUNDS = 3 };
static const int STEPS[] = {-1, 1, -STRIDE, STRIDE};

/* A text with a spare row above and below. All but the level's cells count as wall. */
typedef struct {
    char cells[CELLS];
    int player, box, goal;
} level;

static int cell_at(int row, int col) {
    return (row + 1) * STRIDE + col;
}

static bool is_floor(const level *l, int cell) {
    return l->cells[cell] > '#';
}

static int breadth_first(const level *l, uint64_t *expanded) {
    static bool seen[CELLS][CELLS];
    static struct { int16_t player, box; } queue[CELLS * CELLS];
    memset(seen, 0, sizeof seen);
    queue[0].player = (int16_t)l->player;
    queue[0].box = (int16_t)l->box;
    size_t count = 1;
    for (size_t done = 0, moves = 1; done < count; moves++) {
        for (size_t end = count; done < end; done++, ++*expanded) {
            for (int i = 0; i < 4; i++) {
                int player = queue[done].player + STEPS[i];
                int box = queue[done].box + (player == queue[done].box ? STEPS[i] : 0);
                if (box == l->goal) {
                    return (int)moves;
                }
                if (is_floor(l, player) && is_floor(l, box) && !seen[box][player]) {
                    seen[box][player] = true;
                    queue[count].player = (int16_t)player;
                    queue[count++].box = (int16_t)box;
                }
            }
        }
    }
    return -1;
}

/* A maze of corridors two cells wide, so that a box can be taken round its corners. */
static void carve(pz_random *random, level *l, int row, int col) { /* NOLINT(misc-no-recursion) */
    static const int rows[] = {0, 0, -3, 3};
    static const int cols[] = {-3, 3, 0, 0};
    for (int i = 0; i < 4; i++) {
        l->cells[cell_at(row + i / 2, col + i % 2)] = '.';
    }
    for (int first = random_between(random, 0, 3), i = 0; i < 4; i++) {
        int way = (first + i) % 4;
        int next_row = row + rows[way];
        int next_col = col + cols[way];
        if (next_row >= 0 && next_row < SIDE && next_col >= 0 && next_col < SIDE &&
            !is_floor(l, cell_at(next_row, next_col))) {
            for (int k = 0; k < 4; k++) {
                l->cells[cell_at(row + rows[way] / 3 + k / 2, col + cols[way] / 3 + k % 2)] = '.';
            }
            carve(random, l, next_row, next_col);
        }
    }
}

static void loosen(pz_random *random, level *l, int wall_percent) {
    for (int row = 0; row < SIDE; row++) {
        for (int col = 0; col < SIDE; col++) {
            char *cell = &l->cells[cell_at(row, col)];
            *cell = *cell == '#' && random_chance(random, wall_percent) ? '#' : '.';
        }
    }
}

static int place(pz_random *random, level *l, char symbol) {
    int cell = 0;
    while (l->cells[cell] != '.') {
        cell = random_between(random, 0, CELLS - 1);
    }
    l->cells[cell] = symbol;
    return cell;
}

static level solvable_level(pz_random *random, bool is_maze, int wall_percent) {
    level l;
    do {
        memset(l.cells, '\n', sizeof l.cells);
        for (int row = 0; row < SIDE; row++) {
            memset(l.cells + cell_at(row, 0), '#', SIDE);
        }
        if (is_maze) {
            carve(random, &l, 0, 0);
        }
        loosen(random, &l, wall_percent);
        l.player = place(random, &l, 'P');
        l.box = place(random, &l, 'B');
        l.goal = place(random, &l, 'F');
    } while (breadth_first(&l, &(uint64_t){0}) < 0);
    return l;
}

typedef struct {
    double seconds;
    uint64_t expanded;
} effort;

static void note(effort *least, double started, uint64_t expanded) {
    double seconds = cpu_seconds() - started;
    *least = (effort){least->seconds > 0 && least->seconds < seconds ? least->seconds : seconds,
                      expanded};
}

static void race(const level *l, effort *ours, effort *plain) {
    pz_budget *budget = pz_budget_new();
    const pz_sokoban_level *read =
        pz_sokoban_read(budget, (pz_text){l->cells, CELLS}, PZ_NOTATION_PBF, NULL, &(pz_report){0});
    double started = cpu_seconds();
    pz_result result = pz_sokoban_solve(budget, read, NULL);
    note(ours, started, result.expanded);
    uint64_t expanded = 0;
    started = cpu_seconds();
    int moves = breadth_first(l, &expanded);
    note(plain, started, expanded);
    if (result.cost != moves) {
        give_up("the two disagree", "the cost");
    }
    pz_budget_free(budget);
}

static void measure(const char *name, bool is_maze, int wall_percent) {
    static level levels[LEVELS];
    effort efforts[LEVELS][2] = {0};
    pz_random random = {1};
    for (int i = 0; i < LEVELS * ROUNDS; i++) {
        levels[i % LEVELS] =
            i < LEVELS ? solvable_level(&random, is_maze, wall_percent) : levels[i % LEVELS];
        race(&levels[i % LEVELS], &efforts[i % LEVELS][0], &efforts[i % LEVELS][1]);
    }
    printf("%s", name);
    for (int solver = 0; solver < 2; solver++) {
        effort sum = {0};
        for (int i = 0; i < LEVELS; i++) {
            sum = (effort){sum.seconds + efforts[i][solver].seconds,
                           sum.expanded + efforts[i][solver].expanded};
        }
        printf("\t%.1f\t%.0f", sum.seconds * 1e6 / LEVELS, (double)sum.expanded / LEVELS);
    }
    printf("\n");
}

int main(void) {
    measure("open", false, 0);
    measure("random", false, 20);
    measure("maze", true, 100);
    measure("maze with gaps", true, 85);
    return 0;
}
