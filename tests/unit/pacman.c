#include "unit.h"

enum { MAX_SIDE = 20, MAX_ROWS = 90, STRIDE = MAX_SIDE + 1, CELLS = (MAX_ROWS + 2) * STRIDE };
enum { NEVER = 1 << 20 };
static const int STEPS[] = {-1, 1, -STRIDE, STRIDE};

static bool is_open(const char *map, int cell) {
    return map[cell] && map[cell] != 'X';
}

static int time_to_shoot(const char *map, int cell, int step) {
    int time = 0;
    for (; is_open(map, cell) && map[cell] != 'B'; cell += step) {
        time += 2;
    }
    return map[cell] == 'B' ? time : NEVER;
}

static bool relax(const char *map, int *time, int state, int step) {
    bool quick = state >= CELLS;
    int cell = state % CELLS + step;
    int next = cell + (quick || map[cell] == 'S' ? CELLS : 0);
    int arrival = time[state] + (quick ? 5 : 10);
    bool improves = is_open(map, cell) && arrival < time[next];
    time[next] = improves ? arrival : time[next];
    return improves;
}

/* Relaxes every step of every (cell, quick) until nothing changes. */
static int plain_time(const char *map) {
    int time[2 * CELLS];
    for (int state = 0; state < 2 * CELLS; state++) {
        time[state] = state < CELLS && map[state] == 'P' ? 0 : NEVER;
    }
    int best = NEVER;
    for (bool changed = true; changed;) {
        changed = false;
        for (int state = 0; state < 2 * CELLS; state++) {
            for (int i = 0; time[state] != NEVER && i < COUNT(STEPS); i++) {
                int shot = time[state] + time_to_shoot(map, state % CELLS, STEPS[i]);
                best = shot < best ? shot : best;
                changed |= relax(map, time, state, STEPS[i]);
            }
        }
    }
    return best == NEVER ? -1 : best;
}

/* A tall map gives each walk several turns. */
static void draw_map(pz_random *random, char *map, char *text) {
    int rows = random_between(random, 1, random_chance(random, 10) ? MAX_ROWS : MAX_SIDE);
    int cols = random_between(random, 3, MAX_SIDE);
    int walls = random_between(random, 0, 45);
    for (int i = 0; i < rows * cols; i++) {
        map[(i / cols + 1) * STRIDE + i % cols] = random_chance(random, walls) ? 'X' : '.';
    }
    for (const char *piece = random_chance(random, 85) ? "PBS" : "PB"; *piece;) {
        char *cell =
            &map[random_between(random, 1, rows) * STRIDE + random_between(random, 0, cols - 1)];
        if (*cell == '.' || *cell == 'X') {
            *cell = *piece++;
        }
    }
    for (int row = 1; row <= rows; row++) {
        text += sprintf(text, "%s\n", &map[(ptrdiff_t)row * STRIDE]);
    }
}

START_TEST(the_solver_agrees_with_plain_relaxation) {
    pz_random random = {4};
    int with_prop = 0;
    for (int round = 0; round < 5000 * rounds(); round++) {
        renew_budget();
        char map[CELLS] = "";
        char text[CELLS] = "";
        draw_map(&random, map, text);
        const pz_pacman_map *read = pz_pacman_read(budget, pz_text_of(text), NULL, &(pz_report){0});
        REQUIRE(read, "not read:\n%s", text);
        pz_result result = pz_pacman_solve(budget, read);
        int expected = plain_time(map);
        REQUIRE(result.cost == expected &&
                    result.status == (expected < 0 ? PZ_UNSOLVABLE : PZ_SOLVED),
                "%g, not %d:\n%s", result.cost, expected, text);
        with_prop += expected > 0 && expected % 2;
    }
    ck_assert_int_gt(with_prop, 100);
}
END_TEST

START_TEST(the_replay_follows_the_rules) {
    const pz_pacman_map *map =
        pz_pacman_read(budget, pz_text_of("XP\n.S\nB."), NULL, &(pz_report){0});
    ck_assert(pz_pacman_replay(budget, map, "dlD").solved &&
              pz_pacman_replay(budget, map, "dlD").cost == 17);
    ck_assert(pz_pacman_replay(budget, map, "dl").legal &&
              !pz_pacman_replay(budget, map, "dl").solved);
    ck_assert_str_eq(pz_pacman_replay(budget, map, "l").code, "blocked");
    ck_assert_str_eq(pz_pacman_replay(budget, map, "D").code, "tongue_missed");
    ck_assert_uint_eq(pz_pacman_replay(budget, map, "dlDu").step, 3);
}
END_TEST

void add_pacman_tests(TCase *tests) {
    tcase_add_test(tests, the_solver_agrees_with_plain_relaxation);
    tcase_add_test(tests, the_replay_follows_the_rules);
}
