/* The optimiser's beam searches, each alone and in both directions; and the walks that they use. */
#include "small_level.h"
#include "sokoban/board/find_walks.h"
#include "sokoban/engines/engines.h"
#include "sokoban/engines/optimiser/order_beam.h"
#include "sokoban/engines/optimiser/vicinity.h"

typedef struct {
    walk_finder walks;
    prepared_level prepared;
    solve_context ctx;
    working_solution working;
} fixture;

/* A solution of the feature search, which wanders; or NULL. */
static const char *wasteful_solution(const small_level *l) {
    pz_result found =
        pz_sokoban_solve_by_parts(budget, level_of(l), PZ_OBJECTIVE_ANY, USE_FESS | USE_BACKWARD);
    return found.cost > 0 ? found.solution : NULL;
}

static void open_fixture(fixture *f, const small_level *l, const char *solution) {
    pz_arena *arena = &budget->kept;
    const pz_sokoban_level *level = level_of(l);
    f->ctx = (solve_context){.arena = arena,
                             .budget = budget,
                             .objective = PZ_OBJECTIVE_MOVES,
                             .parts = USE_EVERYTHING,
                             .prepared = &f->prepared,
                             .walks = &f->walks};
    push_list pushes = {0};
    ck_assert(pz_walk_finder_open(&f->walks, arena, level) &&
              pz_prepare_level(&f->prepared, arena, level) && pz_context_open(&f->ctx) &&
              pz_read_pushes(arena, level, solution, &pushes) &&
              pz_offer_pushes(&f->ctx, &pushes) && pz_working_open(&f->working, &f->ctx, arena));
}

/* The working solution must be as good as the best, which must be a solution. */
static int checked_cost(const fixture *f, const small_level *l) {
    const char *moves = (const char *)f->ctx.best.moves.items;
    REQUIRE(f->working.cost.first == (int)strlen(moves) &&
                pz_sokoban_replay(budget, level_of(l), moves).solved,
            "%s\n%s", moves, level_text(l));
    return f->working.cost.first;
}

static int cost_of_best_order(const small_level *l, const char *solution, order_limits limits) {
    fixture f;
    open_fixture(&f, l, solution);
    order_beam *beam = pz_order_beam_open(&budget->kept, &f.working, limits);
    ck_assert(beam && pz_order_beam_run(beam, INT64_MAX) == BEAM_FINISHED);
    ck_assert_uint_eq(f.working.steps.count, pz_sokoban_count_pushes(solution));
    return checked_cost(&f, l);
}

/* A beam this wide drops only the orders that it calls dead, which differ by direction. */
START_TEST(both_directions_find_the_same_best_order_of_a_stretch) {
    pz_random random = {61};
    int shortened = 0;
    for (int round = 0; round < 1000 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 3, 6));
        const char *solution = wasteful_solution(&l);
        if (!solution) {
            continue;
        }
        int pushes = (int)pz_sokoban_count_pushes(solution);
        size_t before = (size_t)random_between(&random, 0, pushes / 4);
        size_t after = (size_t)random_between(&random, 0, pushes / 4);
        order_limits forward = {false, before, (size_t)pushes - after, .width = 1 << 15};
        order_limits backward = {true, after, (size_t)pushes - before, .width = 1 << 15};
        int best = cost_of_best_order(&l, solution, forward);
        REQUIRE(cost_of_best_order(&l, solution, backward) == best, "%s", level_text(&l));
        backward.width = 1;
        ck_assert_int_ge(cost_of_best_order(&l, solution, backward), best);
        shortened += best < (int)strlen(solution);
    }
    ck_assert_int_gt(shortened, 50);
}
END_TEST

static int cost_in_vicinity(const small_level *l, const char *solution, vicinity limits,
                            pz_random *random) {
    fixture f;
    open_fixture(&f, l, solution);
    limits.end_run = run_count(&f.working);
    cost_potentials potentials;
    ck_assert(pz_cost_potentials_open(&potentials, &f.working,
                                      limits.pulls ? &f.prepared.backward : &f.prepared.forward));
    vicinity_search *s = pz_vicinity_open(&budget->kept, &f.working, &potentials, limits, random);
    ck_assert(s && pz_vicinity_run(s, INT64_MAX) == BEAM_FINISHED);
    return checked_cost(&f, l);
}

START_TEST(a_vicinity_of_all_the_boxes_holds_the_optimum) {
    pz_random random = {62};
    int shortened = 0;
    for (int round = 0; round < 400 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 2, 3));
        const char *solution = wasteful_solution(&l);
        if (!solution) {
            continue;
        }
        int optimum = plain_search(&l, PZ_OBJECTIVE_MOVES).moves;
        vicinity limits = {.pulls = _i, .max_displaced = 3, .width = 1 << 20};
        REQUIRE(cost_in_vicinity(&l, solution, limits, &random) == optimum, "%s", level_text(&l));
        limits.width = random_between(&random, 1, 8);
        limits.greed = random_between(&random, 1, 6);
        limits.keeps_to_paths = round % 2;
        ck_assert_int_le(cost_in_vicinity(&l, solution, limits, &random), (int)strlen(solution));
        shortened += optimum < (int)strlen(solution);
    }
    ck_assert_int_gt(shortened, 20);
}
END_TEST

static void open_empty_board(board *b, int across, int down) {
    size_t width = (size_t)across * TILE_SIDE + 3;
    size_t height = (size_t)down * TILE_SIDE + 2;
    char *text = PZ_NEW_ZEROED(&budget->kept, char, width *height + 1);
    ck_assert(text);
    for (size_t row = 0; row < height; row++) {
        char *line = memset(text + row * width, row % (height - 1) ? '-' : '#', width);
        line[0] = line[width - 2] = '#';
        line[width - 1] = '\n';
    }
    text[width + 1] = '@';
    text[width + 2] = '*';
    const pz_sokoban_level *level =
        pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_XSB, NULL, &(pz_report){0});
    ck_assert(level && pz_board_open(b, &budget->kept, level) && b->tiles == across * down);
}

START_TEST(walks_are_the_same_on_every_shape_of_board) {
    enum { MOST_CELLS = 16 * TILE_CELLS };
    pz_random random = {63};
    board b;
    open_empty_board(&b, 1 + _i % 4, 1 + _i / 4);
    DECLARE_POSITION(p, &b);
    DECLARE_CELL_SET(wanted, &b);
    for (int round = 0; round < 50 * rounds(); round++) {
        for (int tile = 0; tile < b.tiles; tile++) {
            p.open[tile] = random_bits(&random);
            p.open[tile] |= round % 2 ? random_bits(&random) : UINT64_MAX;
            wanted[tile] = round % 3 ? random_bits(&random) : UINT64_MAX;
        }
        p.player = draw_cell(&b, p.open, &random);
        visit plain[MOST_CELLS];
        visit fast[MOST_CELLS];
        int count = walk_distances_to(&b, budget, &p, wanted, plain);
        ck_assert_int_eq(find_walks(&b, budget, &p, wanted, fast), count);
        ck_assert(memcmp(fast, plain, (size_t)count * sizeof *plain) == 0);
    }
}
END_TEST

void add_sokoban_optimiser_tests(TCase *tests) {
    tcase_add_test(tests, both_directions_find_the_same_best_order_of_a_stretch);
    tcase_add_loop_test(tests, a_vicinity_of_all_the_boxes_holds_the_optimum, 0, 2);
    tcase_add_loop_test(tests, walks_are_the_same_on_every_shape_of_board, 0, 16);
}
