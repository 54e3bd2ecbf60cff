/* pz_sokoban_solve and pz_sokoban_optimize: chooses between the one-box engine and the portfolio of
 * many-box engines, and turns what they find into a result that has been replayed. */
#include "play/replay.h"
#include "sokoban/bounds/push_distances.h"
#include "sokoban/engines/engines.h"
#include "sokoban/engines/one_box.h"

typedef struct {
    pz_objective objective;
    unsigned parts;
    const char *known; /* a solution to beat, with capitals for its pushes; may be NULL */
    int known_cost;
} solve_request;

/* A first lower bound that is quick on any level: each box's walking distance to a goal. */
static void bound_by_steps(solve_context *ctx) {
    const board *b = &ctx->prepared->board;
    int *steps = pz_steps_from(ctx->arena, b, b->goals);
    if (!steps) {
        return;
    }
    int sum = 0;
    FOR_EACH_CELL (box, b, b->boxes) {
        sum += steps[box];
    }
    pz_release(ctx->arena, steps);
    raise_push_bound(ctx, sum);
}

static bool offer_known(solve_context *ctx, const char *solution) {
    push_list pushes = {0};
    return pz_read_pushes(ctx->arena, ctx->walks->level, solution, &pushes) &&
           pz_offer_pushes(ctx, &pushes);
}

static pz_result result_of(const solve_context *ctx) {
    pz_budget *budget = ctx->budget;
    if (ctx->best.lower_bound == NO_SOLUTION) {
        return pz_unsolvable(budget, "exhausted",
                             "The search ran out of positions: none leads to a solution.");
    }
    pz_result result = has_solution(ctx) ? pz_result_of(&ctx->best) : pz_stopped(budget);
    result.tie_break.lower_bound = ctx->best.second_bound;
    return result;
}

static pz_result solve_many_boxes(walk_finder *walks, const solve_request *request) {
    pz_budget *budget = walks->arena->budget;
    prepared_level prepared;
    solve_context ctx = {.arena = walks->arena,
                         .budget = budget,
                         .objective = request->objective,
                         .parts = request->parts,
                         .prepared = &prepared,
                         .walks = walks};
    if (!pz_prepare_level(&prepared, ctx.arena, walks->level) || !pz_context_open(&ctx)) {
        return pz_stopped(budget);
    }
    if (request->known && !offer_known(&ctx, request->known)) {
        return pz_stopped(budget);
    }
    pz_result result;
    if (pz_diagnose(&ctx, &result)) {
        return result;
    }
    bound_by_steps(&ctx);
    pz_run_engines(&ctx);
    if (ctx.objective == PZ_OBJECTIVE_PUSHES && ctx.parts & USE_OPTIMISER && has_solution(&ctx) &&
        pz_is_decided(&ctx.best)) {
        pz_shorten_walks(&ctx);
    }
    return result_of(&ctx);
}

static pz_result solve_one_box(walk_finder *walks, pz_objective objective) {
    push_list pushes = {0};
    pz_result result = pz_solve_one_box(walks, objective, &pushes);
    if (result.status != PZ_SOLVED) {
        return result;
    }
    result.solution = pz_write_lurd(walks, &pushes);
    if (!result.solution) {
        return pz_stopped(walks->arena->budget);
    }
    result.tie_break.lower_bound =
        counts_for(objective, (int)strlen(result.solution), (int)pushes.count).second;
    return result;
}

/* The result has a solution but no path, and its tie-break has only the lower bound. */
static pz_result search(pz_budget *budget, const pz_sokoban_level *level,
                        const solve_request *request) {
    bool has_time = pz_begin_search(budget);
    if (request->known) {
        pz_report_solution(budget, request->known_cost, request->known);
    }
    pz_arena scratch = pz_arena_open(budget);
    walk_finder walks;
    pz_result result;
    if (!has_time || !pz_walk_finder_open(&walks, &scratch, level)) {
        result = pz_stopped(budget);
    } else if (pz_all_boxes_on_goals(level)) {
        result = pz_solved(budget, 0);
        result.solution = "";
    } else if (level->box_count == 1) {
        result = solve_one_box(&walks, request->objective);
    } else {
        result = solve_many_boxes(&walks, request);
    }
    pz_arena_close(&scratch);
    return result;
}

static const pz_pos *cells_along(pz_budget *budget, pz_pos start, const char *letters,
                                 size_t count) {
    pz_pos *path = PZ_NEW(&budget->kept, pz_pos, count + 1);
    if (!path) {
        return NULL;
    }
    path[0] = start;
    for (size_t i = 0; i < count; i++) {
        path[i + 1] = neighbour(path[i], direction_of(letters[i]));
    }
    return path;
}

/* Adds the path to a solved result, and replays it. The deadline does not stop this, since it may
 * be what ended the search. */
static pz_result with_path(pz_budget *budget, const pz_sokoban_level *level, pz_objective objective,
                           pz_result result) {
    size_t moves = strlen(result.solution);
    result.path = cells_along(budget, pz_sokoban_player(level), result.solution, moves);
    result.path_length = moves + 1;
    pz_sokoban_game game = pz_sokoban_play(budget, level, result.solution, moves);
    if (!result.path || !game.level) {
        return pz_stopped(budget);
    }
    game.replay.solved = game.replay.solved && strcmp(game.moves, result.solution) == 0;
    game.replay.cost = counts_for(objective, (int)moves, (int)game.pushes).first;
    pz_budget_release(budget, (void *)game.level);
    return pz_checked_by_replay(budget, result, game.replay);
}

static pz_tie_break tie_break_of(pz_objective objective, const pz_result *result) {
    if (!has_tie_break(objective)) {
        return (pz_tie_break){0};
    }
    pz_tie_break tie = {.present = true, .cost = -1, .lower_bound = result->tie_break.lower_bound};
    if (result->status == PZ_SOLVED && result->solution) {
        tie.cost = counts_for(objective, (int)strlen(result->solution),
                              (int)pz_sokoban_count_pushes(result->solution))
                       .second;
        tie.optimal = result->optimal && tie.lower_bound == tie.cost;
    }
    return tie;
}

static pz_result complete(pz_budget *budget, const pz_sokoban_level *level, pz_objective objective,
                          pz_result result) {
    if (result.status == PZ_SOLVED && result.solution) {
        result = with_path(budget, level, objective, result);
    }
    result.tie_break = tie_break_of(objective, &result);
    return result;
}

pz_result pz_sokoban_solve_by_parts(pz_budget *budget, const pz_sokoban_level *level,
                                    pz_objective objective, unsigned parts) {
    solve_request request = {.objective = objective, .parts = parts};
    return complete(budget, level, objective, search(budget, level, &request));
}

pz_result pz_sokoban_solve(pz_budget *budget, const pz_sokoban_level *level,
                           const pz_sokoban_options *options) {
    return pz_sokoban_solve_by_parts(
        budget, level, options ? options->objective : PZ_OBJECTIVE_MOVES, USE_EVERYTHING);
}

pz_result pz_sokoban_optimize(pz_budget *budget, const pz_sokoban_level *level,
                              const char *solution, const pz_sokoban_options *options) {
    pz_objective objective = PZ_OBJECTIVE_MOVES;
    if (options && options->objective != PZ_OBJECTIVE_ANY) {
        objective = options->objective;
    }
    pz_sokoban_game game = pz_sokoban_play(budget, level, solution, strlen(solution));
    if (!game.level) {
        return pz_stopped(budget);
    }
    if (!game.replay.solved) {
        return pz_invalid("not_a_solution", "The moves do not solve the level.");
    }
    counts known = counts_for(objective, (int)game.replay.cost, (int)game.pushes);
    solve_request request = {objective, USE_EVERYTHING, game.moves, known.first};
    pz_result result = search(budget, level, &request);
    if (result.status == PZ_UNKNOWN) {
        result.status = PZ_SOLVED;
        result.solution = game.moves;
        result.cost = known.first;
        result.optimal = result.cost == result.lower_bound;
    }
    return complete(budget, level, objective, result);
}
