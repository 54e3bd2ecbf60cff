/* The fast PuzzleScript engine against the plain one, and the searches against a plain one. */
#include <math.h>

#include "core/direction.h"
#include "core/state_table.h"
#include "engine_agreement.h"
#include "lender.h"
#include "puzzled/puzzlescript_design.h"
#include "random_game.h"
#include "search/batched/game_expander.h"
#include "search/batched/searches.h"

enum { UNSOLVABLE = -1, TOO_LARGE = -2 };

/* Some random games loop to the limits in every turn. This ends the round of such a game early. */
static void limit_work(int *polls) {
    *polls = rounds() > 1 ? 100 : 10;
    pz_budget_on_progress(budget, count_down, polls);
}

/* The position after some random presses that don't win. */
static void *wander(const pz_puzzlescript_level *level, pz_random *random, int presses) {
    pz_game game = pz_puzzlescript_as_game(level, NULL);
    void *position = pz_new_position(budget, &game, NULL);
    for (int i = 0; i < presses; i++) {
        void *next = pz_new_position(budget, &game, position);
        pz_move move = {.letter = "lurdx"[random_between(random, 0, 4)]};
        game.rules->make_move(budget, &game, next, move);
        position = game.rules->is_solved(&game, next) ? position : next;
    }
    return position;
}

START_TEST(the_engines_agree_on_random_rules_and_play) {
    pz_random random = {100 + (uint64_t)_i};
    size_t compared = 0;
    int given_up = 0;
    int games = 300 * rounds();
    for (int round = 0; round < games; round++) {
        renew_budget();
        random_game game;
        make_random_game(&game, &random, round % 16 == 0 ? 11 : 5);
        int polls = 0;
        limit_work(&polls);
        agreement_trial trial = {.reduces = _i % 2, .lanes = 128U << _i / 2, 6, .presses = 6};
        const void *start = wander(&game.level, &random, round % 3);
        agreement found = compare_engines(budget, &game.level, start, trial, &random);
        REQUIRE(!found.fault, "in round %d %s:\n%s", round, found.fault, game.text);
        compared += found.compared;
        given_up += found.gave_up;
    }
    ck_assert_uint_gt(compared, (size_t)games * 30);
    ck_assert_int_le(given_up, _i % 2 ? games / 8 : 0);
}
END_TEST

/* The fewest presses that win, by the plain engine. */
static int plain_search(const pz_puzzlescript_level *level, const void *start, uint32_t most) {
    pz_game game = pz_puzzlescript_as_game(level, NULL);
    uint64_t *position = pz_new_position(budget, &game, start);
    pz_state_table seen;
    pz_state_table_init(&seen, &budget->kept, game.position_size / 8, 0);
    pz_state_table_enter(&seen, position);
    int depth = 0;
    for (uint32_t id = 0, layer_end = 1; id < seen.count && id < most && !pz_budget_expired(budget);
         id++) {
        if (id == layer_end) {
            layer_end = seen.count;
            depth++;
        }
        for (const char *key = "lurdx"; *key; key++) {
            memcpy(position, state_key(&seen, id), game.position_size);
            game.rules->make_move(budget, &game, position, (pz_move){.letter = *key});
            if (game.rules->is_solved(&game, position)) {
                return depth + 1;
            }
            pz_state_table_enter(&seen, position);
        }
    }
    return seen.count > most ? TOO_LARGE : UNSOLVABLE;
}

static int cost_of(pz_result result) {
    return result.status == PZ_UNSOLVABLE ? UNSOLVABLE : (int)result.cost;
}

/* Runs one engine alone, on the plain rules. */
static void run_engine(const pz_puzzlescript_level *level, const void *start, pz_engine engine,
                       pz_incumbent *best) {
    pz_game game = pz_puzzlescript_as_game(level, NULL);
    pz_game_start from = {&game, start};
    pz_batched_search search = {pz_game_expander(&from), .best = best};
    search.state = search.expander.open(&from, &budget->kept);
    pz_run_portfolio(&(pz_portfolio){&engine, 1, .own = {&search, best}});
}

static int cost_by_engine(const pz_puzzlescript_level *level, const void *start, pz_engine engine) {
    pz_incumbent best = pz_no_incumbent(&budget->kept, NULL, NULL);
    run_engine(level, start, engine, &best);
    if (best.cost == NO_SOLUTION) {
        return pz_is_proven(&best) ? UNSOLVABLE : TOO_LARGE;
    }
    return best.cost;
}

static void check_searches(const random_game *game, const void *start, int least) {
    pz_result best = pz_puzzlescript_solve(budget, &game->level, start, NULL);
    REQUIRE(cost_of(best) == least && (least < 0 || best.optimal), "%d, not %d:\n%s", cost_of(best),
            least, game->text);
    pz_puzzlescript_options options = {.aim = PZ_ANY_SOLUTION};
    pz_result any = pz_puzzlescript_solve(budget, &game->level, start, &options);
    REQUIRE(any.status == best.status && cost_of(any) >= least, "%s", game->text);
    pz_schedule always = {FINDING, .share = 1};
    REQUIRE(cost_by_engine(&game->level, start, pz_breadth_first_engine(always)) == least, "%s",
            game->text);
    int found = cost_by_engine(&game->level, start, pz_best_first_engine(always));
    REQUIRE(least < 0 ? found == least : found >= least, "%s", game->text);
}

START_TEST(costs_and_unsolvable_agree_with_a_plain_search) {
    pz_random random = {200 + (uint64_t)_i};
    int long_solutions = 0;
    int unsolvable = 0;
    for (int round = 0; round < 400 * rounds(); round++) {
        renew_budget();
        random_game game;
        make_random_game(&game, &random, 4);
        int polls = 0;
        limit_work(&polls);
        const void *start = wander(&game.level, &random, round % 3);
        pz_game rules = pz_puzzlescript_as_game(&game.level, NULL);
        int least = rules.rules->is_solved(&rules, start) ? TOO_LARGE
                                                          : plain_search(&game.level, start, 150);
        least = pz_budget_expired(budget) ? TOO_LARGE : least;
        pz_budget_on_progress(budget, NULL, NULL);
        if (least != TOO_LARGE) {
            check_searches(&game, start, least);
        }
        long_solutions += least > 2;
        unsolvable += least == UNSOLVABLE;
    }
    ck_assert_int_gt(long_solutions, 2);
    ck_assert_int_gt(unsolvable, 20);
}
END_TEST

typedef struct {
    const random_game *game;
    const void *positions[12];
    int costs[12];
    size_t count, proofs;
} related_positions;

static bool check_proof(void *context, size_t index, double cost, pz_moves solution) {
    related_positions *all = context;
    int least = all->costs[index];
    REQUIRE(cost == (least == UNSOLVABLE ? INFINITY : (double)least), "%g, not %d:\n%s", cost,
            least, all->game->text);
    pz_game game = pz_puzzlescript_as_game(&all->game->level, NULL);
    void *position = pz_new_position(budget, &game, all->positions[index]);
    REQUIRE(pz_play(budget, &game, position, solution, NULL, NULL).solved == (least > 0), "%s",
            all->game->text);
    all->proofs++;
    return true;
}

START_TEST(one_search_for_many_positions_agrees_with_a_plain_search_of_each) {
    pz_random random = {300};
    size_t proofs = 0;
    for (int round = 0; round < 150 * rounds(); round++) {
        renew_budget();
        random_game game;
        make_random_game(&game, &random, 4);
        int polls = 0;
        limit_work(&polls);
        pz_game rules = pz_puzzlescript_as_game(&game.level, NULL);
        related_positions all = {.game = &game};
        bool is_small = !rules.rules->is_solved(&rules, game.level.start);
        for (; is_small && all.count < COUNT(all.costs); all.count++) {
            all.positions[all.count] = wander(&game.level, &random, (int)all.count);
            all.costs[all.count] = plain_search(&game.level, all.positions[all.count], 100);
            is_small = all.costs[all.count] != TOO_LARGE && !pz_budget_expired(budget);
        }
        pz_budget_on_progress(budget, NULL, NULL);
        if (is_small) {
            rules.rules->solve_together(budget, &rules, game.level.start, all.positions, all.count,
                                        check_proof, &all);
        }
        proofs += all.proofs;
    }
    ck_assert_uint_gt(proofs, 300);
}
END_TEST

/* ---- Chosen games ---- */

static const char PUSH[] = "[ > Player | Crate ] -> [ > Player | > Crate ]\n";

/* Its proof takes some milliseconds. */
static const char ROOMS[] = "....#...\n.*.*..*.\n...#.*#.\n.tt#.t..\n...t.p..";
static const char FIELD[] = "p.........\n.*.*..*.*.\n..........\n.*.*..*.*.\n..........\n"
                            "..........\n.t.t..t.t.\n..........\n.t.t..t.t.\n..........";

static pz_puzzlescript_level level_with(const char *rules, const char *rows) {
    static char text[1 << 17];
    (void)snprintf(text, sizeof text,
                   "OBJECTS\nBackground .\nred\n\nPlayer p\nred\n\nCrate *\nred\n\nWall #\nred\n\n"
                   "Target t\nred\n\nGlow g\nred\n\nLEGEND\n@ = Crate and "
                   "Target\nSOUNDS\nCOLLISIONLAYERS\nBackground\n"
                   "Target\nPlayer, Crate, Wall\nGlow\nRULES\n%s\nWINCONDITIONS\n"
                   "all Target on Crate\nLEVELS\n%s\n",
                   rules, rows);
    pz_report report = {0};
    const pz_puzzlescript *game = pz_puzzlescript_compile(budget, pz_text_of(text), &report);
    pz_puzzlescript_level level;
    REQUIRE(game && pz_puzzlescript_pick_level(budget, game, 1, &level, &report), "%s", text);
    return level;
}

static pz_result solve(const char *rules, const char *rows, pz_puzzlescript_options options) {
    pz_puzzlescript_level level = level_with(rules, rows);
    return pz_puzzlescript_solve(budget, &level, NULL, &options);
}

static const struct {
    const char *rules, *rows;
    int cost;
} TRAPS[] = {
    /* A key wins without changing the board. */
    {"[ action Player ] -> win", "p#t", 1},
    /* The conditions hold from the start, but are tested only after a turn. */
    {"", "p.", 1},
    /* Only a change that no win depends on starts the `again` turn that wins. */
    {"[ action Player no Glow ] -> [ Player Glow ] again\n"
     "[ moving Player ] -> [ Player ] again",
     "p#t", UNSOLVABLE},
    {"[ stationary Player ] [ Target ] -> [ Player ] [ Target Crate ]\n"
     "[ action Player ] -> [ Player Glow ] again",
     "p#t", 1},
    /* The way round the wall is to restart from a checkpoint that the player has left. */
    {"[ > Player | Crate ] -> [ > Player | > Crate ]\nlate [ Player Glow ] -> checkpoint\n"
     "[ action Player ] -> restart",
     "pg.*t", 3},
};

START_TEST(proofs_hold_where_they_could_go_wrong) {
    pz_result result = solve(TRAPS[_i].rules, TRAPS[_i].rows, (pz_puzzlescript_options){0});
    ck_assert_int_eq(cost_of(result), TRAPS[_i].cost);
    ck_assert(result.optimal || result.status == PZ_UNSOLVABLE);
}
END_TEST

/* A wasteful game. */
static const char YARD[] = "p.....\n..*...\n...*..\n.t..t.\n......";
static const char STROLL[] = "rrrrrddddllllluuurxdrulurrrddlddllluuuurrrdxdlurrdddllluuurrrrrr";

START_TEST(a_grade_under_any_memory_limit_agrees_with_a_solve_of_each_position) {
    static const char *const EXTRAS[] = {
        "", "[ action Player ] -> restart",
        "late [ Player Target ] -> checkpoint\n[ action Player ] -> restart"};
    char rules[200];
    (void)snprintf(rules, sizeof rules, "%s%s", PUSH, EXTRAS[_i]);
    pz_puzzlescript_level level = level_with(rules, _i < 2 ? YARD : "p....\n..*..\n.t...\n.....");
    pz_game game = pz_puzzlescript_as_game(&level, NULL);
    pz_played played = pz_play_list(budget, &game, pz_letter_moves(STROLL), PZ_SKIP_ILLEGAL);
    int costs[sizeof STROLL] = {0};
    void *position = pz_new_position(budget, &game, NULL);
    for (size_t i = 0; i < played.moves.count; i++) {
        game.rules->make_move(budget, &game, position, pz_move_at(played.moves, i));
        costs[i] = cost_of(pz_puzzlescript_solve(budget, &level, position, NULL));
    }
    for (size_t limit = 1 << 16, is_whole = false; !is_whole; limit += limit / 4) {
        pz_budget *small = pz_budget_new();
        pz_budget_limit_memory(small, limit);
        pz_grade grade = pz_grade_moves(small, &game, &played);
        is_whole = grade.moves && grade.stopped_by == PZ_NOT_STOPPED && limit > 1 << 22;
        for (size_t i = 0; grade.moves && i < played.moves.count; i++) {
            double cost = grade.moves[i].cost_to_go;
            ck_assert(cost == costs[i] ||
                      (isnan(cost) && grade.stopped_by == PZ_STOPPED_BY_MEMORY));
        }
        pz_budget_free(small);
    }
}
END_TEST

static int solves;

static pz_result count_solve(pz_budget *own, const pz_game *game, const void *position,
                             pz_aim aim) {
    (void)aim;
    solves++;
    return pz_puzzlescript_solve(own, game->puzzle, position, NULL);
}

START_TEST(a_wasteful_game_is_graded_in_three_solves_and_one_search) {
    pz_puzzlescript_level level = level_with(PUSH, YARD);
    pz_game game = pz_puzzlescript_as_game(&level, NULL);
    pz_rules counted = *game.rules;
    counted.solve = count_solve;
    counted.improve = NULL;
    game.rules = &counted;
    pz_played played = pz_play_list(budget, &game, pz_letter_moves(STROLL), PZ_SKIP_ILLEGAL);
    solves = 0;
    ck_assert_int_eq(pz_grade_moves(budget, &game, &played).stopped_by, PZ_NOT_STOPPED);
    ck_assert_int_eq(solves, 3);
}
END_TEST

/* No shuffle of so many crates could be decided. The rule moves them without a direction. */
START_TEST(a_template_that_is_too_hard_to_solve_gives_levels) {
    pz_puzzlescript_level level =
        level_with("[ > Player | Crate | no Crate no Wall ] -> [ | Player | Crate ]",
                   "p.......\n.*.*.*..\n..*.*...\n........\n.t.t.t..\n..t.t...\n........");
    bool is_movable[PZ_PUZZLESCRIPT_MAX_OBJECTS];
    pz_puzzlescript_find_movable(level.game, is_movable);
    pz_puzzlescript_template original = {&level, is_movable};
    pz_generator generator = pz_puzzlescript_generator(&original);
    pz_generated made = pz_generate(budget, &generator, &(pz_generate_options){.seed = 1, 12, 14});
    /* Another level for this seed needs a new version of the generator. */
    ck_assert_str_eq(made.text,
                     "P.......\n........\n...*....\n........\n.T.@.@..\n..@.@...\n........\n");
    ck_assert(pz_puzzlescript_read_level(budget, level.game, pz_text_of(made.text), &level,
                                         &(pz_report){0}));
    ck_assert(made.cost >= 12 && made.cost <= 14);
    ck_assert_int_eq(plain_search(&level, level.start, 1000000), (int)made.cost);
}
END_TEST

START_TEST(an_endless_turn_is_named_in_the_reason) {
    const char *to_and_fro =
        "right [ stationary Crate | Player ] -> [ left Crate | Player ] again\n"
        "right [ stationary Crate | | Player ] -> [ right Crate | | Player ] again\n";
    pz_result result = solve(to_and_fro, "t#.*p#", (pz_puzzlescript_options){0});
    ck_assert_int_eq(result.status, PZ_UNSOLVABLE);
    ck_assert_ptr_nonnull(strstr(result.reason.detail, "never end"));
}
END_TEST

START_TEST(the_engines_agree_on_full_batches) {
    pz_puzzlescript_level level = level_with(PUSH, FIELD);
    agreement_trial trial = {true, 128U << _i, MAX_BATCH, .presses = 7};
    agreement found = compare_engines(budget, &level, level.start, trial, &(pz_random){1});
    ck_assert_pstr_eq(found.fault, NULL);
    ck_assert_uint_gt(found.compared, 1000);
}
END_TEST

static bool stop_later(void *polls_left, const pz_progress *progress) {
    return progress->cost < 0 || count_down(polls_left, progress);
}

START_TEST(a_limit_leaves_a_solution_and_a_bound_that_repeat) {
    char first[1024] = "";
    for (int run = 0; run < 2; run++) {
        renew_budget();
        pz_budget_on_progress(budget, stop_later, &(int){5});
        pz_result result = solve(PUSH, FIELD, (pz_puzzlescript_options){0});
        ck_assert(result.status == PZ_SOLVED && !result.optimal);
        ck_assert_int_eq(result.stopped_by, PZ_STOPPED_BY_CANCEL);
        ck_assert(result.lower_bound > 5 && result.lower_bound < result.cost);
        ck_assert(run == 0 || strcmp(first, result.solution) == 0);
        (void)snprintf(first, sizeof first, "%s", result.solution);
    }
}
END_TEST

/* The searches leave these rules out, but the replay can't. */
START_TEST(a_solution_that_is_slow_to_replay_outlives_a_stop) {
    static char rules[1 << 16];
    char *end = stpcpy(rules, PUSH);
    for (int i = 0; i < 400; i++) {
        end = stpcpy(end, "right [ no Glow ] -> [ Glow ]\nright [ Glow ] -> [ ]\n");
    }
    pz_puzzlescript_level level = level_with(rules, FIELD);
    pz_budget_limit_time(budget, 3600000);
    int64_t deadline = pz_budget_deadline(budget);
    pz_budget_on_progress(budget, stop_later, &(int){8000});
    pz_result result = pz_puzzlescript_solve(budget, &level, NULL, NULL);
    ck_assert(result.status == PZ_SOLVED && !result.optimal && result.lower_bound < result.cost);
    ck_assert_int_eq(result.stopped_by, PZ_STOPPED_BY_CANCEL);
    ck_assert_int_eq(pz_budget_deadline(budget), deadline);
    char moves[1024];
    double cost = result.cost;
    (void)snprintf(moves, sizeof moves, "%s", result.solution);
    renew_budget();
    level = level_with(PUSH, FIELD);
    pz_game game = pz_puzzlescript_as_game(&level, NULL);
    pz_replay replay = pz_replay_moves(budget, &game, pz_letter_moves(moves));
    ck_assert(replay.solved && replay.cost == cost);
}
END_TEST

START_TEST(a_known_solution_is_improved_or_refused) {
    pz_result result = solve(PUSH, "p.*t", (pz_puzzlescript_options){.solution = "rlrr"});
    ck_assert(result.optimal);
    ck_assert_str_eq(result.solution, "rr");
    result = solve(PUSH, "p.*t", (pz_puzzlescript_options){PZ_ANY_SOLUTION, "rlrr"});
    ck_assert_str_eq(result.solution, "rlrr");
    result = solve(PUSH, "p.*t", (pz_puzzlescript_options){.solution = "rl"});
    ck_assert_int_eq(result.status, PZ_INVALID);
}
END_TEST

START_TEST(each_improver_shortens_a_solution) {
    static const uint8_t ROUNDABOUT[] = {DOWN, RIGHT, RIGHT, UP, RIGHT, RIGHT};
    pz_puzzlescript_level level = level_with(PUSH, "p..*.t\n......");
    pz_incumbent best = pz_no_incumbent(&budget->kept, NULL, NULL);
    pz_offer_solution(&best, ROUNDABOUT, sizeof ROUNDABOUT, sizeof ROUNDABOUT);
    pz_schedule once = {PROVING, .share = 1};
    run_engine(&level, level.start, _i ? pz_beam_engine(once) : pz_shortening_engine(once), &best);
    ck_assert_int_eq(best.cost, 4);
}
END_TEST

START_TEST(any_memory_limit_gives_a_true_result) {
    int least = cost_of(solve(PUSH, ROOMS, (pz_puzzlescript_options){0}));
    int stopped = 0;
    for (size_t bytes = 1 << 12; bytes < 1 << 23; bytes += bytes / 2) {
        renew_budget();
        pz_puzzlescript_level level = level_with(PUSH, ROOMS);
        pz_budget *limited = pz_budget_new();
        pz_budget_limit_memory(limited, bytes);
        pz_result result = pz_puzzlescript_solve(limited, &level, NULL, NULL);
        ck_assert(result.status == PZ_SOLVED || result.status == PZ_UNKNOWN);
        ck_assert(result.lower_bound <= least);
        ck_assert(result.optimal ? result.cost == least
                                 : result.stopped_by == PZ_STOPPED_BY_MEMORY);
        stopped += !result.optimal;
        pz_budget_free(limited);
    }
    ck_assert_int_gt(stopped, 5);
}
END_TEST

/* ---- Threads ---- */

START_TEST(a_proof_holds_however_threads_come_and_go) {
    static const char *const LEVELS[] = {ROOMS, "t#.....\n##*.*..\n...p...\n..*....\n......."};
    pz_result alone = solve(PUSH, LEVELS[_i % 2], (pz_puzzlescript_options){0});
    ck_assert(_i % 2 ? alone.status == PZ_UNSOLVABLE : alone.optimal);
    lender from = {.max_loans = MAX_LOANS, .polls_per_loan = _i < 2 ? INT32_MAX : _i / 2};
    pz_budget_lend_threads(budget, THREADS, lend, &from);
    pz_result shared = solve(PUSH, LEVELS[_i % 2], (pz_puzzlescript_options){0});
    join_loans(&from);
    ck_assert_int_gt(from.count, 0);
    ck_assert_int_eq(cost_of(shared), cost_of(alone));
    ck_assert(shared.optimal == alone.optimal);
}
END_TEST

START_TEST(a_limit_stops_every_thread) {
    pz_puzzlescript_level level = level_with(PUSH, FIELD);
    lender from = {.max_loans = MAX_LOANS, .polls_per_loan = INT32_MAX};
    pz_budget_lend_threads(budget, THREADS, lend, &from);
    int polls = 100;
    if (_i == 0) {
        pz_budget_on_progress(budget, count_down, &polls);
    } else {
        pz_budget_limit_memory(budget, 6 << 20);
    }
    pz_result result = pz_puzzlescript_solve(budget, &level, NULL, NULL);
    join_loans(&from);
    ck_assert_int_gt(from.count, 0);
    ck_assert_int_eq(result.stopped_by, _i == 0 ? PZ_STOPPED_BY_CANCEL : PZ_STOPPED_BY_MEMORY);
    ck_assert(!result.optimal && result.lower_bound > 5);
}
END_TEST

/* A puzzle that can't be won, with enough positions for several threads to grow the store. They
 * are numbers, and each is reached from two others. */
enum { NUMBERS = 700000, NUMBER_MOVES = 3 };

typedef struct {
    pz_budget *budget;
    uint64_t keys[MAX_BATCH * NUMBER_MOVES];
    pz_origin origins[MAX_BATCH * NUMBER_MOVES];
    pz_successors successors;
} number_state;

static void *open_numbers(void *puzzle, pz_arena *arena) {
    (void)puzzle;
    number_state *state = PZ_NEW(arena, number_state, 1);
    state->budget = arena->budget;
    return state;
}

static const pz_successors *expand_numbers(void *self, const pz_key *batch, size_t count,
                                           pz_detail detail) {
    (void)detail;
    number_state *state = self;
    size_t found = 0;
    for (size_t i = 0; i < count * NUMBER_MOVES; i++) {
        pz_key parent = batch[i / NUMBER_MOVES];
        state->keys[found] = 2 * (parent.width ? parent.words[0] : 0) + i % NUMBER_MOVES;
        state->origins[found] =
            (pz_origin){(uint16_t)(i / NUMBER_MOVES), (uint8_t)(i % NUMBER_MOVES)};
        found += state->keys[found] < NUMBERS;
    }
    state->successors = (pz_successors){found, 1, state->keys, .origins = state->origins};
    return pz_spend(state->budget, count) ? &state->successors : NULL;
}

START_TEST(threads_expand_each_position_once) {
    lender from = {.max_loans = MAX_LOANS, .polls_per_loan = _i == 0 ? INT32_MAX : 10};
    pz_budget_lend_threads(budget, THREADS, lend, &from);
    pz_incumbent best = pz_no_incumbent(&budget->kept, NULL, NULL);
    pz_batched_search search = {{NULL, MAX_BATCH, NUMBER_MOVES, open_numbers, expand_numbers},
                                open_numbers(NULL, &budget->kept),
                                &best};
    pz_engine engine = pz_breadth_first_engine((pz_schedule){FINDING, .share = 1});
    pz_run_portfolio(&(pz_portfolio){&engine, 1, .own = {&search, &best}});
    join_loans(&from);
    ck_assert_int_ge(from.count, THREADS - 1);
    ck_assert(pz_is_proven(&best));
    ck_assert_uint_eq(budget->progress.expanded, NUMBERS);
}
END_TEST

void add_puzzlescript_search_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_engines_agree_on_random_rules_and_play, 0, 6);
    tcase_add_loop_test(tests, the_engines_agree_on_full_batches, 0, 3);
    tcase_add_loop_test(tests, costs_and_unsolvable_agree_with_a_plain_search, 0, 2);
    tcase_add_test(tests, one_search_for_many_positions_agrees_with_a_plain_search_of_each);
    tcase_add_loop_test(tests, a_grade_under_any_memory_limit_agrees_with_a_solve_of_each_position,
                        0, 3);
    tcase_add_test(tests, a_wasteful_game_is_graded_in_three_solves_and_one_search);
    tcase_add_test(tests, a_template_that_is_too_hard_to_solve_gives_levels);
    tcase_add_loop_test(tests, proofs_hold_where_they_could_go_wrong, 0, COUNT(TRAPS));
    tcase_add_test(tests, a_solution_that_is_slow_to_replay_outlives_a_stop);
    tcase_add_test(tests, a_limit_leaves_a_solution_and_a_bound_that_repeat);
    tcase_add_test(tests, an_endless_turn_is_named_in_the_reason);
    tcase_add_loop_test(tests, each_improver_shortens_a_solution, 0, 2);
    tcase_add_test(tests, a_known_solution_is_improved_or_refused);
    tcase_add_test(tests, any_memory_limit_gives_a_true_result);
}

void add_puzzlescript_thread_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_proof_holds_however_threads_come_and_go, 0, 4);
    tcase_add_loop_test(tests, threads_expand_each_position_once, 0, 2);
    tcase_add_loop_test(tests, a_limit_stops_every_thread, 0, 2);
}
