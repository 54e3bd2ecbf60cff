/* What the progress callback is told is true, and never goes back. */
#include "unit.h"

typedef struct {
    pz_progress first, last;
    int polls, most_polls, costs_seen;
} watcher;

static bool watch(void *self, const pz_progress *now) {
    watcher *w = self;
    w->first = w->polls == 0 ? *now : w->first;
    REQUIRE(now->expanded >= w->last.expanded && now->lower_bound >= w->last.lower_bound &&
                (w->last.cost < 0 || (now->cost >= 0 && now->cost <= w->last.cost)),
            "it went back at poll %d", w->polls);
    REQUIRE(now->cost < 0 || now->lower_bound <= now->cost, "the bound passed the cost");
    w->costs_seen += now->cost != w->last.cost;
    w->last = *now;
    return ++w->polls < w->most_polls;
}

static void start_watching(watcher *w, int most_polls) {
    *w = (watcher){.last = {.cost = -1}, .most_polls = most_polls};
    pz_budget_on_progress(budget, watch, w);
}

static void assert_closed_in_on(const watcher *w, pz_result result) {
    ck_assert(result.optimal);
    ck_assert(w->last.lower_bound > w->first.lower_bound && w->last.lower_bound <= result.cost);
    ck_assert(w->last.expanded > w->first.expanded && w->last.expanded <= result.expanded);
    ck_assert(w->last.cost < 0 || w->last.cost >= result.cost);
}

enum { SIDE = 400 };

START_TEST(each_grid_engine_raises_its_bound) {
    static uint8_t costs[SIDE * SIDE];
    bool jumps = _i == 2;
    pz_random random = {5};
    for (int i = 0; i < COUNT(costs); i++) {
        bool on_edge = i < SIDE || i % SIDE == SIDE - 1;
        costs[i] = (uint8_t)(!on_edge && random_chance(&random, 25)
                                 ? 0
                                 : random_between(&random, 1, jumps ? 1 : 9));
    }
    pz_grid grid = {SIDE, SIDE, .byte_costs = costs};
    pz_grid_query query = {.goal = {SIDE - 1, SIDE - 1},
                           .algorithm = _i == 1 ? PZ_GRID_ASTAR : PZ_GRID_AUTO,
                           .diagonal = jumps ? PZ_DIAGONAL_BOTH_SIDES_OPEN : PZ_DIAGONAL_NEVER};
    watcher w;
    start_watching(&w, INT32_MAX);
    assert_closed_in_on(&w, pz_grid_solve(budget, &grid, &query));
}
END_TEST

/* With the prop beside him, most of the first walk is priced too high to be a bound. */
START_TEST(pacman_raises_his_bound) {
    static char text[SIDE][SIDE];
    memset(text, '.', sizeof text);
    for (int row = 0; row < SIDE; row++) {
        text[row][SIDE - 1] = '\n';
    }
    text[0][0] = 'P';
    text[0][1] = _i ? 'S' : '.';
    text[SIDE - 1][SIDE - 2] = 'B';
    const pz_pacman_map *map =
        pz_pacman_read(budget, (pz_text){*text, sizeof text}, NULL, &(pz_report){0});
    watcher w;
    start_watching(&w, INT32_MAX);
    assert_closed_in_on(&w, pz_pacman_solve(budget, map));
}
END_TEST

START_TEST(the_frogs_raise_their_bound) {
    watcher w;
    start_watching(&w, INT32_MAX);
    assert_closed_in_on(&w, pz_frogs_solve(budget, &(pz_frogs){.start = "WWWWWWWWW*BBBBBBBBB",
                                                               .goal = "BBBBBBBBB*WWWWWWWWW"}));
}
END_TEST

static const pz_sokoban_level *roomy_level(void) {
    return pz_sokoban_read(budget,
                           pz_text_of("14#|#@11-#|#-$-$-$-$-$--#|#12-#|#--$-$-$-$-$-#|#12-#|"
                                      "#-3#--2#-3#|#12-#|#5.7-#|#5.7-#|14#"),
                           PZ_NOTATION_XSB, NULL, &(pz_report){0});
}

START_TEST(a_stopped_sokoban_solve_gives_what_it_last_reported) {
    const pz_sokoban_level *level = roomy_level();
    watcher w;
    start_watching(&w, 1500);
    pz_result result = pz_sokoban_solve(budget, level, NULL);
    ck_assert(result.status == PZ_SOLVED && result.stopped_by == PZ_STOPPED_BY_CANCEL);
    ck_assert(result.cost == w.last.cost && result.lower_bound == w.last.lower_bound);
    ck_assert(w.first.cost < 0 && w.costs_seen > 1 && w.last.lower_bound > 0);
}
END_TEST

START_TEST(optimize_starts_from_the_cost_it_was_given) {
    const pz_sokoban_level *level = roomy_level();
    pz_result rough = pz_sokoban_solve(budget, level, &(pz_sokoban_options){PZ_OBJECTIVE_ANY});
    watcher w;
    start_watching(&w, 1500);
    pz_result result = pz_sokoban_optimize(budget, level, rough.solution, NULL);
    ck_assert(w.first.cost > 0 && w.first.cost <= rough.cost);
    ck_assert(result.cost == w.last.cost && result.cost < w.first.cost);
}
END_TEST

void add_progress_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_grid_engine_raises_its_bound, 0, 3);
    tcase_add_loop_test(tests, pacman_raises_his_bound, 0, 2);
    tcase_add_test(tests, the_frogs_raise_their_bound);
    tcase_add_test(tests, a_stopped_sokoban_solve_gives_what_it_last_reported);
    tcase_add_test(tests, optimize_starts_from_the_cost_it_was_given);
}
