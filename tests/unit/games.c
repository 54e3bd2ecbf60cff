/* The game interface. Each puzzle's search, hint, best moves and grades are held against a plain
 * search that knows nothing but the rules. */
#include <math.h>

#include "small_level.h"
#include "unit.h"

enum { MAX_POSITIONS = 4000, MAX_MOVES = 16, WALK = 12 };

static int random_below(pz_random *random, int count) {
    return random_between(random, 0, count - 1);
}

static void *keep(const void *value, size_t size) {
    return memcpy(pz_budget_resize(budget, NULL, size), value, size);
}

/* ---- A small random game of each puzzle ---- */

static pz_game random_sokoban(pz_random *random) {
    static const pz_sokoban_options OPTIONS[] = {{PZ_OBJECTIVE_MOVES}, {PZ_OBJECTIVE_PUSHES}};
    small_level level = random_level(random, 1 + random_below(random, 2));
    return pz_sokoban_as_game(level_of(&level), &OPTIONS[random_below(random, 2)]);
}

static void shuffle(pz_random *random, char *items, int count) {
    for (int i = 1; i < count; i++) {
        int other = random_below(random, i + 1);
        char swapped = items[i];
        items[i] = items[other];
        items[other] = swapped;
    }
}

static pz_game random_pacman(pz_random *random) {
    char cells[] = "PBSXXXX.........";
    shuffle(random, cells, 16);
    char text[32];
    (void)snprintf(text, sizeof text, "%.4s\n%.4s\n%.4s\n%.4s", cells, cells + 4, cells + 8,
                   cells + 12);
    return pz_pacman_as_game(pz_pacman_read(
        budget, pz_text_of(text), &(pz_read_options){.rows_only = true}, &(pz_report){0}));
}

static pz_game random_frogs(pz_random *random) {
    char *start = keep("*WWBBR", 7);
    shuffle(random, start, 6);
    pz_frogs frogs = {start, "WBRWB*", 1 + random_below(random, 3)};
    return pz_frogs_as_game(keep(&frogs, sizeof frogs));
}

static pz_game random_tiles(pz_random *random) {
    char *board = keep((char[]){0, 1, 2, 3, 4, 5}, 6);
    shuffle(random, board, 6);
    pz_tiles tiles = {2, 3, (const uint8_t *)board, NULL};
    return pz_tiles_as_game(keep(&tiles, sizeof tiles), NULL);
}

static pz_game random_grid(pz_random *random) {
    char *costs = keep((char[]){0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 7, 9}, 16);
    shuffle(random, costs, 16);
    static const pz_pos VIA[] = {{0, 3}, {2, 1}};
    pz_grid grid = {4, 4, NULL, (const uint8_t *)costs};
    pz_grid_query query = {.goal = {3, 3},
                           .diagonal = (pz_diagonal)random_below(random, 4),
                           .via = VIA,
                           .via_count = (size_t)random_below(random, 3)};
    return pz_grid_as_game(budget, keep(&grid, sizeof grid), keep(&query, sizeof query));
}

/* With turns, links, a one-way cell, hexagons or a free order of stops. */
static pz_game random_grid_movement(pz_random *random) {
    char *costs = keep((char[]){0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 7, 9}, 12);
    shuffle(random, costs, 12);
    pz_pos cells[7];
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = (pz_pos){random_below(random, 3), random_below(random, 4)};
    }
    pz_grid_link link = {cells[4], cells[5], 0.5 * random_below(random, 12)};
    pz_grid_one_way one_way = {cells[6], PZ_HEADING_RIGHT};
    pz_grid_query query = {.goal = {2, 3},
                           .via = keep(cells, sizeof cells),
                           .links = keep(&link, sizeof link),
                           .one_way = keep(&one_way, sizeof one_way)};
    query.via_count = (size_t)random_below(random, 4);
    query.via_order = random_below(random, 2) ? PZ_VIA_BEST : PZ_VIA_GIVEN;
    query.link_count = (size_t)random_below(random, 2);
    query.one_way_count = (size_t)random_below(random, 2);
    query.turn_cost = 1.5 * random_below(random, 3);
    query.heading = random_below(random, 2) ? PZ_HEADING_LEFT : PZ_HEADING_NONE;
    query.hex = random_below(random, 4) ? PZ_HEX_NONE : PZ_HEX_ODD_R;
    query.diagonal = (pz_diagonal)random_below(random, query.hex ? 1 : 4);
    pz_grid grid = {3, 4, NULL, (const uint8_t *)costs};
    return pz_grid_as_game(budget, keep(&grid, sizeof grid), keep(&query, sizeof query));
}

static pz_game (*const RANDOM_GAMES[])(pz_random *) = {
    random_sokoban, random_pacman, random_frogs, random_tiles, random_grid, random_grid_movement};

/* ---- The plain search ---- */

/* Every position that can be reached, with its least cost to the end. */
typedef struct {
    const pz_game *game;
    size_t count;
    const void *positions[MAX_POSITIONS];
    double to_go[MAX_POSITIONS];
    size_t move_count[MAX_POSITIONS];
    struct {
        pz_step step;
        size_t to;
    } moves[MAX_POSITIONS][MAX_MOVES];
} graph;

static size_t number_of(graph *g, const void *position) {
    size_t number = 0;
    while (number < g->count &&
           memcmp(g->positions[number], position, g->game->position_size) != 0) {
        number++;
    }
    if (number == g->count && g->count < MAX_POSITIONS) {
        g->positions[g->count++] = pz_new_position(budget, g->game, position);
    }
    return number;
}

/* False if there are too many positions. */
static bool explore(graph *g, const pz_game *game) {
    void *after = pz_new_position(budget, game, NULL);
    g->game = game;
    g->count = 0;
    for (size_t at = number_of(g, after); at < g->count && g->count < MAX_POSITIONS; at++) {
        pz_move moves[MAX_MOVES];
        size_t count = pz_list_moves(game, g->positions[at], moves);
        g->to_go[at] = game->rules->is_solved(game, g->positions[at]) ? 0 : INFINITY;
        g->move_count[at] = 0;
        for (size_t i = 0; i < count; i++) {
            memcpy(after, g->positions[at], game->position_size);
            pz_step step = game->rules->make_move(budget, game, after, moves[i]);
            size_t to = number_of(g, after);
            REQUIRE(step.legal || (step.code && to == at), "an illegal move changed the position");
            g->moves[at][g->move_count[at]].step = step;
            g->moves[at][g->move_count[at]].to = to;
            g->move_count[at] += step.legal;
        }
    }
    return g->count < MAX_POSITIONS;
}

static void relax(graph *g) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t at = g->count; at-- > 0;) {
            for (size_t i = 0; i < g->move_count[at]; i++) {
                double cost = g->moves[at][i].step.cost + g->to_go[g->moves[at][i].to];
                has_changed = has_changed || cost < g->to_go[at];
                g->to_go[at] = fmin(cost, g->to_go[at]);
            }
        }
    }
}

/* ---- The checks ---- */

static bool is_same_move(pz_move a, pz_move b) {
    return a.letter == b.letter && a.cell.row == b.cell.row && a.cell.col == b.cell.col;
}

static void check_best_moves(const graph *g, size_t at) {
    pz_best_moves best = pz_find_best_moves(budget, g->game, g->positions[at], NULL);
    bool is_solved = g->game->rules->is_solved(g->game, g->positions[at]);
    size_t expected = 0;
    for (size_t i = 0; i < g->move_count[at] && !is_solved; i++) {
        pz_step step = g->moves[at][i].step;
        bool is_listed = false;
        for (size_t j = 0; j < best.count; j++) {
            is_listed = is_listed || is_same_move(best.items[j], step.move);
        }
        bool is_best = fabs(step.cost + g->to_go[g->moves[at][i].to] - g->to_go[at]) < 1e-9;
        REQUIRE(is_listed == is_best, "the move %s", pz_write_move(g->game, step.move).string);
        expected += is_best;
    }
    REQUIRE(best.items && best.count == expected, "%zu best moves", best.count);
}

static void check_hint(const graph *g, size_t at, pz_moves played, size_t undo) {
    pz_hint hint = pz_find_hint(budget, g->game, played);
    if (isinf(g->to_go[at])) {
        REQUIRE(hint.result.status == PZ_UNSOLVABLE && hint.undo == undo, "undo %zu, not %zu",
                hint.undo, undo);
        return;
    }
    REQUIRE(hint.result.optimal && fabs(hint.result.cost - g->to_go[at]) < 1e-9, "%g, not %g",
            hint.result.cost, g->to_go[at]);
    pz_moves rest = pz_moves_of(g->game, &hint.result);
    void *position = pz_new_position(budget, g->game, g->positions[at]);
    REQUIRE(pz_play(budget, g->game, position, rest, NULL, NULL).solved, "the hint does not solve");
    REQUIRE(g->game->rules->hints_to_next_risk || hint.next == (rest.count > 0), "one move");
}

static void check_texts(const pz_game *game, const void *position, pz_move move) {
    void *read = pz_new_position(budget, game, NULL);
    const char *text = game->rules->write_position(budget, game, position);
    REQUIRE(game->rules->read_position(budget, game, text, read) &&
                memcmp(read, position, game->position_size) == 0,
            "the position\n%s", text);
    REQUIRE(!game->rules->read_position(budget, game, "99,99,0", read), "no position");
    pz_move read_move;
    REQUIRE(pz_read_move(game, pz_write_move(game, move).string, &read_move) &&
                is_same_move(move, read_move) && !pz_read_move(game, "1,2,x", &read_move),
            "the move %s", pz_write_move(game, move).string);
}

/* Plays at random, and checks each position on the way. */
static void check_a_walk(const graph *g, pz_random *random) {
    char letters[WALK];
    pz_pos cells[WALK];
    pz_moves played = {g->game->rules->move_form == PZ_LETTER_MOVES ? letters : NULL, cells, 0};
    for (size_t at = 0, undo = 0;; played.count++) {
        check_hint(g, at, played, undo);
        check_best_moves(g, at);
        if (played.count == WALK || g->move_count[at] == 0) {
            return;
        }
        int choice = random_below(random, (int)g->move_count[at]);
        pz_step step = g->moves[at][choice].step;
        check_texts(g->game, g->positions[at], step.move);
        letters[played.count] = step.move.letter;
        cells[played.count] = step.move.cell;
        at = g->moves[at][choice].to;
        undo += isinf(g->to_go[at]) && !isinf(g->to_go[0]);
    }
}

static bool is_figure(double figure, double expected) {
    return isfinite(expected) ? fabs(figure - expected) < 1e-9 : isnan(figure);
}

static bool is_cost(double cost, double expected) {
    return is_figure(cost, isinf(expected) ? -1 : expected);
}

/* The index among a position's legal moves of a random one, which is often a best one. */
static size_t choose_move(const graph *g, size_t at, pz_random *random) {
    size_t choice = (size_t)random_below(random, (int)g->move_count[at]);
    for (int tries = 4 * random_below(random, 3); tries > 0; tries--) {
        if (g->moves[at][choice].step.cost + g->to_go[g->moves[at][choice].to] <= g->to_go[at]) {
            break;
        }
        choice = (size_t)random_below(random, (int)g->move_count[at]);
    }
    return choice;
}

/* Grades a game of good, bad and illegal moves. */
static void check_a_grade(const graph *g, pz_random *random) {
    enum { LONGEST = 40 };
    char letters[LONGEST];
    pz_pos cells[LONGEST];
    bool has_letters = g->game->rules->move_form == PZ_LETTER_MOVES;
    pz_moves sent = {has_letters ? letters : NULL, has_letters ? NULL : cells, 0};
    size_t nodes[LONGEST + 1] = {0};
    double costs[LONGEST];
    double total = 0;
    size_t legal = 0;
    size_t lost_at = PZ_NO_MOVE;
    for (size_t at = 0; sent.count < LONGEST && g->move_count[at] > 0; sent.count++) {
        pz_move move = {'?', {99, 99}};
        if (random_below(random, 8) > 0) {
            size_t choice = choose_move(g, at, random);
            size_t to = g->moves[at][choice].to;
            move = g->moves[at][choice].step.move;
            total += costs[legal] = g->moves[at][choice].step.cost;
            lost_at = isinf(g->to_go[to]) && !isinf(g->to_go[at]) ? sent.count : lost_at;
            at = nodes[++legal] = to;
        } else if (g->game->rules->is_solved(g->game, g->positions[at])) {
            break;
        }
        letters[sent.count] = move.letter;
        cells[sent.count] = move.cell;
    }
    pz_played played = pz_play_list(budget, g->game, sent, PZ_SKIP_ILLEGAL);
    REQUIRE(played.moves.count == legal && played.skipped_count == sent.count - legal &&
                is_figure(played.replay.cost, total),
            "%zu legal moves, not %zu", played.moves.count, legal);
    pz_grade grade = pz_grade_moves(budget, g->game, &played);
    REQUIRE(grade.moves && !grade.stopped_by && is_cost(grade.optimal_cost, g->to_go[0]) &&
                is_figure(grade.excess, played.replay.solved ? total - g->to_go[0] : NAN) &&
                grade.lost_at == lost_at,
            "optimal %g, excess %g, lost at %zu", grade.optimal_cost, grade.excess, grade.lost_at);
    for (size_t i = 0; i < legal; i++) {
        double after = g->to_go[nodes[i + 1]];
        REQUIRE(is_cost(grade.moves[i].cost_to_go, after) &&
                    is_figure(grade.moves[i].regret, costs[i] + after - g->to_go[nodes[i]]),
                "move %zu: %g to go, not %g", i, grade.moves[i].cost_to_go, after);
    }
}

START_TEST(hints_best_moves_and_grades_agree_with_a_plain_search) {
    static graph g;
    pz_random random = {41};
    int solvable = 0;
    for (int round = 0; round < 80 * rounds(); round++, renew_budget()) {
        pz_game game = RANDOM_GAMES[_i](&random);
        if (explore(&g, &game)) {
            relax(&g);
            check_a_walk(&g, &random);
            check_a_grade(&g, &random);
            check_a_grade(&g, &random);
            solvable += !isinf(g.to_go[0]);
        }
    }
    ck_assert_int_ge(solvable, 10);
}
END_TEST

/* A walk over most of a room that a box may divide, with a few pushes on the way. */
static pz_played long_sokoban_walk(const pz_game *game, pz_random *random) {
    enum { MOVES = 1500 };
    char *letters = pz_budget_resize(budget, NULL, MOVES);
    void *position = pz_new_position(budget, game, NULL);
    for (size_t count = 0; count < MOVES;) {
        void *after = pz_new_position(budget, game, position);
        pz_move move = {.letter = "lurd"[random_below(random, 4)]};
        pz_step step = game->rules->make_move(budget, game, after, move);
        if (step.legal && (!step.may_lose || random_below(random, 40) == 0)) {
            letters[count++] = move.letter;
            position = after;
        }
    }
    return pz_play_list(budget, game, (pz_moves){letters, NULL, MOVES}, PZ_STOP_AT_ILLEGAL);
}

START_TEST(a_long_sokoban_walk_is_graded_as_by_a_solve_at_each_step) {
    const char *room = "@--------#--\n------------\n--$----.-#--\n---------###\n---#--------\n"
                       "------------\n-----#--$---\n--.---------\n------------\n------------";
    pz_game game = pz_sokoban_as_game(
        pz_sokoban_read(budget, pz_text_of(room), PZ_NOTATION_XSB, NULL, &(pz_report){0}), NULL);
    pz_random random = {42};
    for (int round = 0; round < 4 * rounds(); round++) {
        pz_played played = long_sokoban_walk(&game, &random);
        pz_grade grade = pz_grade_moves(budget, &game, &played);
        for (pz_moves part = {played.moves.letters, NULL, 1}; part.count <= played.moves.count;
             part.count += 23) {
            void *position = pz_new_position(budget, &game, NULL);
            pz_play(budget, &game, position, part, NULL, NULL);
            double cost = game.rules->solve(budget, &game, position, PZ_BEST_SOLUTION).cost;
            REQUIRE(grade.moves[part.count - 1].cost_to_go == cost, "after %zu moves", part.count);
        }
    }
}
END_TEST

START_TEST(a_hint_after_an_illegal_move_is_refused) {
    pz_tiles tiles = {2, 2, (const uint8_t[]){1, 2, 0, 3}, NULL};
    pz_game game = pz_tiles_as_game(&tiles, NULL);
    ck_assert_int_eq(pz_find_hint(budget, &game, pz_letter_moves("d")).result.status, PZ_INVALID);
}
END_TEST

START_TEST(a_grade_without_time_proves_nothing_false) {
    pz_tiles tiles = {2, 3, (const uint8_t[]){1, 2, 3, 4, 0, 5}, NULL};
    pz_game game = pz_tiles_as_game(&tiles, NULL);
    pz_played played = pz_play_list(budget, &game, pz_letter_moves("udr"), PZ_STOP_AT_ILLEGAL);
    pz_budget_set_deadline(budget, 0);
    pz_grade grade = pz_grade_moves(budget, &game, &played);
    ck_assert_int_eq(grade.stopped_by, PZ_STOPPED_BY_TIME);
    ck_assert(isnan(grade.optimal_cost) && isnan(grade.excess) && isnan(grade.moves[0].regret));
    ck_assert(grade.lost_at == PZ_NO_MOVE);
}
END_TEST

void add_game_tests(TCase *tests) {
    tcase_add_loop_test(tests, hints_best_moves_and_grades_agree_with_a_plain_search, 0,
                        COUNT(RANDOM_GAMES));
    tcase_add_test(tests, a_long_sokoban_walk_is_graded_as_by_a_solve_at_each_step);
    tcase_add_test(tests, a_grade_without_time_proves_nothing_false);
    tcase_add_test(tests, a_hint_after_an_illegal_move_is_refused);
}
