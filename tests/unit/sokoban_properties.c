/* Holds the Sokoban engines, and each of their parts, against a search with no pruning at all. */
#include "small_level.h"
#include "sokoban/bounds/move_potentials.h"
#include "sokoban/engines/best_first/best_first_config.h"
#include "sokoban/engines/best_first/history.h"
#include "sokoban/engines/engines.h"

static int cost_of(plain_answer answer, pz_objective objective) {
    return objective == PZ_OBJECTIVE_PUSHES ? answer.pushes : answer.moves;
}

static bool count_down(void *polls_left, const pz_progress *progress) {
    (void)progress;
    return !polls_left || --*(int *)polls_left > 0;
}

static void require_optimum(const small_level *l, pz_objective objective, unsigned parts,
                            int optimum) {
    pz_result result = pz_sokoban_solve_by_parts(budget, level_of(l), objective, parts);
    bool right =
        optimum < 0 ? result.status == PZ_UNSOLVABLE
        : objective == PZ_OBJECTIVE_ANY
            ? result.status == PZ_SOLVED && result.lower_bound <= optimum && result.cost >= optimum
            : result.optimal && result.cost == optimum;
    REQUIRE(
        right, "objective %d, parts %#x: status %d, cost %g, bound %g, but the optimum is %d\n%s",
        objective, parts, result.status, result.cost, result.lower_bound, optimum, level_text(l));
}

START_TEST(one_box_is_optimal) {
    pz_random random = {6};
    for (int round = 0; round < 4000 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, 1);
        require_optimum(&l, PZ_OBJECTIVE_MOVES, USE_EVERYTHING,
                        plain_search(&l, PZ_OBJECTIVE_MOVES).moves);
        plain_answer expected = plain_search(&l, PZ_OBJECTIVE_PUSHES);
        pz_result result = pz_sokoban_solve(
            budget, level_of(&l), &(pz_sokoban_options){.objective = PZ_OBJECTIVE_PUSHES});
        REQUIRE(result.cost == expected.pushes &&
                    (expected.moves < 0 || (int)moves_in(result) == expected.moves),
                "%s", level_text(&l));
    }
}
END_TEST

/* Everything; everything at once; and for each direction nothing, and each part alone. */
static void require_of_every_part(const small_level *l, pz_objective objective, int optimum) {
    require_optimum(l, objective, USE_EVERYTHING, optimum);
    require_optimum(l, objective, USE_EVERYTHING & ~(unsigned)USE_DELAYED_START, optimum);
    for (unsigned part = USE_BACKWARD; part < USE_DELAYED_START; part <<= 1) {
        require_optimum(l, objective,
                        USE_FORWARD | USE_EXACT_SEARCH | (part & ~(unsigned)USE_BACKWARD), optimum);
        require_optimum(l, objective, USE_BACKWARD | USE_EXACT_SEARCH | part, optimum);
    }
}

/* On levels this small the exact search is done before the other engines have had a turn. Without
 * it they may prove less, but nothing false, and the feature search must still decide the level. */
static void require_without_exact_search(const small_level *l, pz_objective objective,
                                         int optimum) {
    const unsigned others =
        USE_EVERYTHING & ~(unsigned)(USE_EXACT_SEARCH | USE_DELAYED_START | USE_POTENTIAL_SEARCH |
                                     USE_PUSH_MEETING | USE_FORWARD | USE_BACKWARD);
    const unsigned finders = USE_GREEDY | USE_GOAL_MACROS | USE_CONFLICT_BOUND | USE_BEST_FIRST;
    for (unsigned ways = USE_FORWARD; ways <= (USE_FORWARD | USE_BACKWARD); ways++) {
        for (int alone = 0; alone < 2; alone++) {
            renew_budget();
            int polls_left = 3;
            pz_budget_on_progress(budget, count_down,
                                  objective == PZ_OBJECTIVE_ANY ? NULL : &polls_left);
            pz_result result = pz_sokoban_solve_by_parts(
                budget, level_of(l), objective, ways | (alone ? others & ~finders : others));
            bool right = result.status == PZ_UNKNOWN
                             ? objective != PZ_OBJECTIVE_ANY
                             : result.status == (optimum < 0 ? PZ_UNSOLVABLE : PZ_SOLVED);
            REQUIRE(
                right && (optimum < 0 || result.lower_bound <= optimum),
                "objective %d, ways %u, alone %d: status %d, bound %g, but the optimum is %d\n%s",
                objective, ways, alone, result.status, result.lower_bound, optimum, level_text(l));
        }
    }
    renew_budget();
}

START_TEST(every_part_keeps_the_optimum) {
    pz_objective objective = (pz_objective)_i;
    pz_random random = {7 + (uint64_t)_i};
    int long_ones = 0;
    int subtly_dead = 0;
    for (int round = 0; round < 2500 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 2, 6));
        int optimum = cost_of(plain_search(&l, objective), objective);
        require_of_every_part(&l, objective, optimum);
        require_without_exact_search(&l, objective, optimum);
        pz_result result = pz_sokoban_solve(budget, level_of(&l), NULL);
        long_ones += pushes_in(result) >= 8;
        subtly_dead += optimum < 0 && strcmp(result.reason.code, "exhausted") == 0;
    }
    ck_assert_int_gt(long_ones, 200);
    ck_assert_int_gt(subtly_dead, 20);
}
END_TEST

/* The first exact engine decides a small level before these start, so they run without it. The
 * feature search gives them solutions to prune by, and decides what is too plainly dead to start
 * on. */
START_TEST(the_later_exact_engines_keep_the_optimum) {
    pz_objective objective = (pz_objective)_i;
    const unsigned aids[] = {0, USE_FREEZE | USE_PI_CORRALS | USE_CORRAL_SEARCH | USE_SYMMETRY};
    pz_random random = {21 + (uint64_t)_i};
    for (int round = 0; round < 400 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 2, 6));
        int optimum = cost_of(plain_search(&l, objective), objective);
        unsigned parts =
            USE_POTENTIAL_SEARCH | USE_PUSH_MEETING | aids[round % 2] |
            (unsigned)random_between(&random, USE_FORWARD, USE_FORWARD | USE_BACKWARD) |
            (random_chance(&random, 50) || optimum < 0 ? USE_FESS : 0);
        require_optimum(&l, objective, parts, optimum);
    }
}
END_TEST

START_TEST(turning_a_level_keeps_its_optimum) {
    pz_random random = {10};
    for (int round = 0; round < 600 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 1, 7));
        pz_objective objective = round % 2 ? PZ_OBJECTIVE_MOVES : PZ_OBJECTIVE_PUSHES;
        int optimum = (int)pz_sokoban_solve(budget, level_of(&l),
                                            &(pz_sokoban_options){.objective = objective})
                          .cost;
        for (int symmetry = 1; symmetry < 8; symmetry++) {
            small_level turned = turned_level(&l, symmetry);
            require_optimum(&turned, objective, USE_EVERYTHING & ~(unsigned)USE_DELAYED_START,
                            optimum);
        }
    }
}
END_TEST

/* The rest of an optimal solution is optimal from every position along it. */
START_TEST(no_position_along_a_solution_is_called_dead) {
    pz_random random = {11};
    for (int round = 0; round < 400 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 2, 7));
        pz_result best = pz_sokoban_solve(budget, level_of(&l),
                                          &(pz_sokoban_options){.objective = PZ_OBJECTIVE_PUSHES});
        int left = (int)pushes_in(best);
        for (const char *letter = best.solution; letter && *letter; letter++) {
            play_letter(&l, *letter);
            if (*letter < 'a') {
                require_optimum(&l, PZ_OBJECTIVE_PUSHES,
                                USE_EVERYTHING & ~(unsigned)USE_DELAYED_START, --left);
            }
        }
    }
}
END_TEST

static int potential_of(const move_potentials *mp, const position *p) {
    int squares[64];
    list_squares(mp->search_dir, p->boxes, squares);
    return in_moves(weight_of(mp, squares, p->player));
}

/* The solutions are those of the feature search, which wander more than the shortest. */
START_TEST(no_move_of_a_solution_lowers_the_potential_by_more_than_one) {
    pz_random random = {23};
    int bounds = 0;
    int optima = 0;
    for (int round = 0; round < 400 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 2, 6));
        pz_result found = pz_sokoban_solve_by_parts(budget, level_of(&l), PZ_OBJECTIVE_ANY,
                                                    USE_FESS | USE_BACKWARD);
        if (found.cost <= 0) {
            continue;
        }
        prepared_level prepared;
        move_potentials mp;
        symmetry_group no_symmetries = {0};
        ck_assert(pz_prepare_level(&prepared, &budget->kept, level_of(&l)) &&
                  pz_move_potentials_open(&mp, &budget->kept, &prepared.forward, &no_symmetries) &&
                  pz_fit_potentials(&mp, INT64_MAX));
        const board *b = &prepared.board;
        DECLARE_POSITION(p, b);
        place_boxes(b, &p, b->boxes);
        p.player = b->player;
        int potential = mp.at_start;
        for (const char *letter = found.solution; *letter; letter++) {
            p.player = b->next[p.player][direction_of(*letter)];
            if (has(p.boxes, p.player)) {
                move_box(&p, p.player, b->next[p.player][direction_of(*letter)]);
            }
            REQUIRE(potential_of(&mp, &p) >= potential - 1, "at %s\n%s", letter, level_text(&l));
            potential = potential_of(&mp, &p);
        }
        REQUIRE(potential <= 0, "at the end of\n%s", level_text(&l));
        bounds += mp.at_start;
        optima += plain_search(&l, PZ_OBJECTIVE_MOVES).moves;
    }
    ck_assert_int_gt(bounds, optima * 8 / 10);
}
END_TEST

/* The optimiser alone, given the first solution of a search that does not care for length. */
START_TEST(the_optimiser_mostly_finds_the_optimum_of_a_small_level) {
    pz_random random = {14};
    int wasteful = 0;
    int mended = 0;
    for (int round = 0; round < 600; round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 2, 4));
        const unsigned parts = USE_FESS | USE_BACKWARD;
        int optimum = plain_search(&l, PZ_OBJECTIVE_MOVES).moves;
        if (pz_sokoban_solve_by_parts(budget, level_of(&l), PZ_OBJECTIVE_MOVES, parts).cost >
            optimum) {
            wasteful++;
            mended += pz_sokoban_solve_by_parts(budget, level_of(&l), PZ_OBJECTIVE_MOVES,
                                                parts | USE_OPTIMISER)
                          .cost == optimum;
        }
    }
    ck_assert_int_gt(wasteful, 40);
    ck_assert_int_gt(mended, wasteful * 9 / 10);
}
END_TEST

START_TEST(best_first_search_alone_decides_a_level) {
    pz_random random = {17};
    for (int round = 0; round < 500 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 2, 4));
        const unsigned pruning = USE_FREEZE | USE_FIXED_BOXES | USE_PI_CORRALS | USE_CORRAL_SEARCH;
        unsigned directions =
            (unsigned)random_between(&random, USE_FORWARD, USE_FORWARD | USE_BACKWARD);
        require_optimum(&l, PZ_OBJECTIVE_ANY, USE_BEST_FIRST | pruning | directions,
                        plain_search(&l, PZ_OBJECTIVE_MOVES).moves);
    }
}
END_TEST

/* Repeats the first draws of the search that this variant would open. */
static bool will_aim_at_waypoint(const solve_context *ctx, bool pulls, int variant) {
    pz_random random = {(uint64_t)variant * 2 + pulls};
    return ctx->history && ctx->history->waypoints[!pulls].added > 0 &&
           pz_best_first_config(&random, true).aim == TO_WAYPOINT;
}

/* Runs variants for a few positions each, in turn forward and backward, so that none finishes
 * before there are waypoints. Returns how many aimed at one. */
static int run_brief_searches(solve_context *ctx, int first_variant) {
    int aimed = 0;
    for (int variant = first_variant; variant < first_variant + 20 && !pz_is_decided(&ctx->best);
         variant++) {
        const search_direction *sd =
            variant % 2 ? &ctx->prepared->backward : &ctx->prepared->forward;
        aimed += will_aim_at_waypoint(ctx, sd->pulls, variant);
        pz_arena arena = pz_arena_open(budget);
        void *search = pz_best_first.open(ctx, &arena, sd, variant);
        if (search) {
            pz_best_first.run(search, pz_work_done(budget) + 1500);
        }
        pz_arena_close(&arena);
    }
    return aimed;
}

START_TEST(searches_between_waypoints_claim_nothing_false) {
    pz_random random = {19};
    int solved_after_aiming = 0;
    for (int round = 0; round < 1500 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 3, 6));
        if (plain_search(&l, PZ_OBJECTIVE_MOVES).moves <= 0) {
            continue;
        }
        pz_arena arena = pz_arena_open(budget);
        walk_finder walks;
        prepared_level prepared;
        solve_context ctx = {.arena = &arena,
                             .budget = budget,
                             .objective = PZ_OBJECTIVE_ANY,
                             .parts = USE_EVERYTHING,
                             .prepared = &prepared,
                             .walks = &walks};
        const pz_sokoban_level *level = level_of(&l);
        ck_assert(pz_walk_finder_open(&walks, &arena, level) &&
                  pz_prepare_level(&prepared, &arena, level) && pz_context_open(&ctx));
        position_set reached = {.key_words = prepared.forward.key_words};
        ctx.reached = (position_writer){.set = &reached, .arena = &arena};
        int aimed = run_brief_searches(&ctx, 1 + 20 * round);
        REQUIRE(ctx.best.lower_bound != NO_SOLUTION, "called unsolvable:\n%s", level_text(&l));
        REQUIRE(!has_solution(&ctx) ||
                    pz_sokoban_replay(budget, level, (char *)ctx.best.moves.items).solved,
                "%s\n%s", (char *)ctx.best.moves.items, level_text(&l));
        solved_after_aiming += aimed > 0 && has_solution(&ctx);
        pz_arena_close(&arena);
    }
    ck_assert_int_gt(solved_after_aiming, 50);
}
END_TEST

/* Every move of a box away from the counted position changes a window to a pattern never seen. */
static void require_moves_change_the_score(pattern_scorer *scorer, const board *b, int sign) {
    int counted = pz_score_patterns(scorer, b->boxes);
    DECLARE_CELL_SET(moved, b);
    FOR_EACH_CELL (box, b, b->boxes) {
        FOR_EACH_CELL_WHERE (to, tile, b, b->floor[tile] & ~b->boxes[tile]) {
            int predicted = pz_score_after_move(scorer, box, to);
            set_copy(b, moved, b->boxes);
            set_flip(moved, box);
            set_flip(moved, to);
            REQUIRE(predicted == pz_score_patterns(scorer, moved) &&
                        (predicted - counted) * sign > 0 &&
                        pz_score_patterns(scorer, b->boxes) == counted,
                    "from %d to %d", box, to);
        }
    }
}

START_TEST(a_search_prefers_the_other_directions_patterns_and_avoids_its_own) {
    pz_random random = {20};
    for (int round = 0; round < 100 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 2, 6));
        pz_arena arena = pz_arena_open(budget);
        prepared_level prepared;
        pattern_counts seen;
        pattern_scorer forward;
        pattern_scorer backward;
        ck_assert(pz_prepare_level(&prepared, &arena, level_of(&l)) &&
                  pz_pattern_counts_open(&seen, &arena, &prepared.board));
        pz_count_patterns(&seen, &prepared.forward, prepared.board.boxes);
        ck_assert(pz_scorer_open(&forward, &arena, &seen, &prepared.forward, 16, 32) &&
                  pz_scorer_open(&backward, &arena, &seen, &prepared.backward, 16, 32));
        require_moves_change_the_score(&forward, &prepared.board, -1);
        require_moves_change_the_score(&backward, &prepared.board, 1);
        pz_arena_close(&arena);
    }
}
END_TEST

/* With no engine that finds solutions, the conflict bounds run to their end. */
START_TEST(the_conflict_bounds_never_exceed_the_optimum) {
    pz_random random = {18};
    int raised = 0;
    for (int round = 0; round < 1000 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 2, 6));
        const unsigned parts = USE_FORWARD | USE_FREEZE | USE_PI_CORRALS | USE_CORRAL_SEARCH;
        pz_result best =
            pz_sokoban_solve_by_parts(budget, level_of(&l), PZ_OBJECTIVE_PUSHES, USE_EXACT_ONLY);
        pz_result bound = pz_sokoban_solve_by_parts(budget, level_of(&l), PZ_OBJECTIVE_PUSHES,
                                                    parts | USE_CONFLICT_BOUND);
        if (best.status == PZ_SOLVED) {
            REQUIRE(bound.status != PZ_UNSOLVABLE && bound.lower_bound <= best.cost, "%g > %g\n%s",
                    bound.lower_bound, best.cost, level_text(&l));
            raised += bound.lower_bound >
                      pz_sokoban_solve_by_parts(budget, level_of(&l), PZ_OBJECTIVE_PUSHES, parts)
                          .lower_bound;
        }
    }
    ck_assert_int_gt(raised, 100);
}
END_TEST

START_TEST(the_fewest_pushes_come_with_short_walks) {
    pz_random random = {19};
    int careless = 0;
    int careful = 0;
    for (int round = 0; round < 500; round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 3, 5));
        const pz_sokoban_level *level = level_of(&l);
        int least = (int)moves_in(
            pz_sokoban_solve(budget, level, &(pz_sokoban_options){PZ_OBJECTIVE_PUSHES_THEN_MOVES}));
        careless += (int)moves_in(pz_sokoban_solve_by_parts(budget, level, PZ_OBJECTIVE_PUSHES,
                                                            USE_EXACT_ONLY)) -
                    least;
        careful += (int)moves_in(pz_sokoban_solve(budget, level,
                                                  &(pz_sokoban_options){PZ_OBJECTIVE_PUSHES})) -
                   least;
    }
    ck_assert_int_gt(careless, 500);
    ck_assert_int_lt(careful, careless / 3);
}
END_TEST

static char random_legal_letter(pz_random *random, const small_level *l) {
    const pz_sokoban_level *level = level_of(l);
    for (int tries = 0; tries < 20; tries++) {
        char letter[] = {"lurd"[random_between(random, 0, 3)], '\0'};
        if (pz_sokoban_replay(budget, level, letter).legal) {
            return letter[0];
        }
    }
    return '\0';
}

START_TEST(undo_is_the_fewest_moves_back_to_a_solvable_position) {
    pz_random random = {15};
    int lost = 0;
    for (int round = 0; round < 400 * rounds(); round++) {
        renew_budget();
        const small_level start = random_level(&random, random_between(&random, 1, 3));
        small_level l = start;
        char played[61] = "";
        int last_solvable = plain_search(&l, PZ_OBJECTIVE_MOVES).moves >= 0 ? 0 : -1;
        int count = 0;
        for (int most = random_between(&random, 0, 60);
             count < most && (played[count] = random_legal_letter(&random, &l));) {
            play_letter(&l, played[count++]);
            last_solvable +=
                last_solvable == count - 1 && plain_search(&l, PZ_OBJECTIVE_MOVES).moves >= 0;
        }
        pz_hint hint = pz_sokoban_hint(budget, level_of(&start), played, NULL);
        REQUIRE(hint.result.cost == plain_search(&l, PZ_OBJECTIVE_MOVES).moves &&
                    (int)hint.undo == (last_solvable < 0 ? 0 : count - last_solvable),
                "undo %zu after %s\n%s", hint.undo, played, level_text(&start));
        lost += hint.undo > 0;
    }
    ck_assert_int_gt(lost, 50);
}
END_TEST

START_TEST(a_written_level_reads_back_the_same) {
    pz_random random = {16};
    for (int round = 0; round < 3000 * rounds(); round++) {
        renew_budget();
        small_level l = random_level(&random, random_between(&random, 1, 3));
        const pz_sokoban_level *level = level_of(&l);
        pz_notation notation = (pz_notation)(round % 4);
        const char *text = notation ? pz_sokoban_write(budget, level, notation)
                                    : pz_sokoban_write_runs(budget, level);
        REQUIRE(!text == (notation && !pz_sokoban_fits(level, notation)), "%s", level_text(&l));
        pz_read_options options = {.rows_only = true};
        const pz_sokoban_level *read =
            text ? pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_DETECT, &options,
                                   &(pz_report){0})
                 : level;
        for (int cell = 0; cell < l.rows * l.cols; cell++) {
            pz_pos at = {cell / l.cols, cell % l.cols};
            REQUIRE(read && pz_sokoban_cell(read, at) == pz_sokoban_cell(level, at), "%s", text);
        }
    }
}
END_TEST

typedef struct {
    uint64_t expanded;
    int polls, stall, longest_stall; /* a stall is polls in a row without an expansion */
} stall_watch;

static bool watch_stalls(void *self, const pz_progress *progress) {
    stall_watch *w = self;
    w->stall = progress->expanded == w->expanded ? w->stall + 1 : 0;
    w->expanded = progress->expanded;
    w->longest_stall = max_int(w->longest_stall, w->stall);
    return ++w->polls < 3000;
}

/* Fitting the potentials of so large a room takes thousands of polls. */
START_TEST(other_engines_run_while_potentials_are_fitted) {
    const char *text = "@19-|-9($-)-|20-|-9($-)-|12(20-|)-9(.-)-|20-|-9(.-)-|20-";
    const pz_sokoban_level *room =
        pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_XSB, NULL, &(pz_report){0});
    stall_watch watch = {0};
    pz_budget_on_progress(budget, watch_stalls, &watch);
    pz_sokoban_solve_by_parts(budget, room, PZ_OBJECTIVE_MOVES,
                              USE_EXACT_SEARCH | USE_POTENTIAL_SEARCH | USE_FORWARD | USE_BACKWARD);
    ck_assert_int_gt(watch.longest_stall, 500);
    ck_assert_int_lt(watch.longest_stall, 1500);
}
END_TEST

void add_sokoban_property_tests(TCase *tests) {
    tcase_add_test(tests, a_written_level_reads_back_the_same);
    tcase_add_test(tests, the_optimiser_mostly_finds_the_optimum_of_a_small_level);
    tcase_add_test(tests, undo_is_the_fewest_moves_back_to_a_solvable_position);
    tcase_add_test(tests, one_box_is_optimal);
    tcase_add_test(tests, best_first_search_alone_decides_a_level);
    tcase_add_test(tests, searches_between_waypoints_claim_nothing_false);
    tcase_add_test(tests, a_search_prefers_the_other_directions_patterns_and_avoids_its_own);
    tcase_add_test(tests, the_conflict_bounds_never_exceed_the_optimum);
    tcase_add_test(tests, the_fewest_pushes_come_with_short_walks);
    tcase_add_loop_test(tests, every_part_keeps_the_optimum, PZ_OBJECTIVE_MOVES,
                        PZ_OBJECTIVE_ANY + 1);
    tcase_add_loop_test(tests, the_later_exact_engines_keep_the_optimum, PZ_OBJECTIVE_MOVES,
                        PZ_OBJECTIVE_PUSHES + 1);
    tcase_add_test(tests, no_move_of_a_solution_lowers_the_potential_by_more_than_one);
    tcase_add_test(tests, other_engines_run_while_potentials_are_fitted);
    tcase_add_test(tests, turning_a_level_keeps_its_optimum);
    tcase_add_test(tests, no_position_along_a_solution_is_called_dead);
}
