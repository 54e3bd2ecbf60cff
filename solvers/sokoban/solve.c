/* pz_sokoban_solve and pz_sokoban_optimize: chooses between the one-box engine and the portfolio
 * of many-box engines, and turns what they find into a result that has been replayed. */
#include "sokoban/engines.h"
#include "sokoban/one_box.h"
#include "sokoban/push_distances.h"

typedef struct {
    pz_objective objective;
    unsigned parts;
    const char *known; /* a solution to beat, with capitals for its pushes; may be NULL */
    int64_t work_limit;
    double known_cost;
} solve_request;

static bool open_context(solve_context *ctx) {
    ctx->corrals = (corral_detector){.arena = ctx->arena, .search_dir = &ctx->prepared.forward};
    return pz_prepare_level(&ctx->prepared, ctx->arena, ctx->walks->level) &&
           pz_box_paths_open(&ctx->paths, ctx->arena, &ctx->prepared.board);
}

/* A first lower bound that is quick on any level: each box's walking distance to a goal. */
static void bound_by_steps(solve_context *ctx) {
    const board *b = &ctx->prepared.board;
    int *steps = pz_steps_from(ctx->arena, b, b->goals);
    int sum = 0;
    FOR_EACH_CELL_WHERE (box, tile, b, steps ? b->boxes[tile] : 0) {
        sum += steps[box];
    }
    pz_release(ctx->arena, steps);
    raise_bound(ctx, sum);
}

static bool offer_known(solve_context *ctx, const char *solution) {
    const pz_sokoban_level *level = ctx->walks->level;
    push_list pushes = {0};
    for (int player = level->player; *solution; solution++) {
        int direction = direction_of(*solution);
        player += level->frame.step[direction];
        if (*solution == capital_letter(direction) &&
            !PZ_APPEND(ctx->arena, &pushes, ((push){player, direction}))) {
            return false;
        }
    }
    return pz_offer_pushes(ctx, &pushes);
}

static pz_result solve_many_boxes(walk_finder *walks, const solve_request *a) {
    pz_budget *budget = walks->arena->budget;
    solve_context ctx = {.arena = walks->arena,
                         .budget = budget,
                         .objective = a->objective,
                         .parts = a->parts,
                         .work_limit = a->work_limit,
                         .walks = walks,
                         .cost = NO_SOLUTION,
                         .fewest_pushes = NO_SOLUTION};
    pz_result result;
    if (!open_context(&ctx) || (a->known && !offer_known(&ctx, a->known))) {
        return pz_stopped(budget);
    }
    if (pz_diagnose(&ctx, &result)) {
        return result;
    }
    bound_by_steps(&ctx);
    pz_run_portfolio(&ctx);
    if (ctx.lower_bound == NO_SOLUTION) {
        return pz_unsolvable(budget, "exhausted",
                             "The search ran out of positions: none leads to a solution.");
    }
    if (ctx.cost == NO_SOLUTION) {
        return pz_stopped(budget);
    }
    result = pz_solved(budget, ctx.cost);
    result.solution = ctx.lurd;
    result.lower_bound = ctx.lower_bound;
    result.optimal = ctx.lower_bound == ctx.cost;
    result.stopped_by = is_decided(&ctx) ? PZ_NOT_STOPPED : budget->stopped_by;
    return result;
}

static pz_result solve_one_box(walk_finder *walks, pz_objective objective) {
    push_list pushes = {0};
    pz_result result = pz_solve_one_box(walks, objective, &pushes);
    if (result.status == PZ_SOLVED && !(result.solution = pz_write_lurd(walks, &pushes))) {
        return pz_stopped(walks->arena->budget);
    }
    return result;
}

static bool begin(pz_budget *budget, const solve_request *a) {
    bool goes_on = pz_begin_search(budget);
    if (a->known) {
        pz_report_cost(budget, a->known_cost);
    }
    return goes_on;
}

static pz_result search(pz_budget *budget, const pz_sokoban_level *level, const solve_request *a) {
    pz_arena scratch = pz_arena_open(budget);
    walk_finder walks;
    pz_result result;
    if (!begin(budget, a) || !pz_walk_finder_open(&walks, &scratch, level)) {
        result = pz_stopped(budget);
    } else if (pz_all_boxes_on_goals(level)) {
        result = pz_solved(budget, 0);
        result.solution = "";
    } else {
        result = level->box_count == 1 ? solve_one_box(&walks, a->objective)
                                       : solve_many_boxes(&walks, a);
    }
    pz_arena_close(&scratch);
    return result;
}

static size_t count_pushes(const char *solution) {
    size_t pushes = 0;
    for (; *solution; solution++) {
        pushes += *solution < 'a';
    }
    return pushes;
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

/* Adds the path and the counts to a solved result, and replays it. The deadline does not stop
 * this, since it may be what ended the search. */
static pz_result complete(pz_budget *budget, const pz_sokoban_level *level, pz_objective objective,
                          pz_result result) {
    if (result.status != PZ_SOLVED || !result.solution) {
        return result;
    }
    result.moves = strlen(result.solution);
    result.pushes = count_pushes(result.solution);
    result.path =
        cells_along(budget, frame_pos(&level->frame, level->player), result.solution, result.moves);
    result.path_length = result.moves + 1;
    pz_replay replay = pz_sokoban_replay(budget, level, result.solution);
    if (!result.path || pz_was_stopped(replay)) {
        return pz_stopped(budget);
    }
    replay.solved = replay.solved && replay.pushes == result.pushes;
    replay.cost = objective == PZ_OBJECTIVE_PUSHES ? (double)replay.pushes : replay.cost;
    return pz_checked_by_replay(result, replay);
}

pz_result pz_sokoban_solve_with(pz_budget *budget, const pz_sokoban_level *level,
                                pz_objective objective, unsigned parts) {
    return complete(
        budget, level, objective,
        search(budget, level, &(solve_request){objective, parts, .work_limit = INT64_MAX}));
}

pz_result pz_sokoban_prove(pz_budget *budget, const pz_sokoban_level *level, pz_objective objective,
                           int64_t max_work) {
    unsigned others = USE_GREEDY | USE_CONFLICT_BOUND | USE_GOAL_MACROS | USE_FESS | USE_OPTIMISER;
    solve_request a = {objective, USE_EVERYTHING & ~others,
                       .work_limit = pz_work_done(budget) + max_work};
    return complete(budget, level, objective, search(budget, level, &a));
}

pz_result pz_sokoban_solve(pz_budget *budget, const pz_sokoban_level *level,
                           const pz_sokoban_options *options) {
    return pz_sokoban_solve_with(budget, level, options ? options->objective : PZ_OBJECTIVE_MOVES,
                                 USE_EVERYTHING);
}

pz_result pz_sokoban_optimize(pz_budget *budget, const pz_sokoban_level *level,
                              const char *solution, const pz_sokoban_options *options) {
    pz_objective objective = options && options->objective == PZ_OBJECTIVE_PUSHES
                                 ? PZ_OBJECTIVE_PUSHES
                                 : PZ_OBJECTIVE_MOVES;
    pz_sokoban_game game = pz_sokoban_play(budget, level, solution, strlen(solution));
    if (!game.level) {
        return pz_stopped(budget);
    }
    if (!game.replay.solved) {
        return pz_invalid("not_a_solution", "The moves do not solve the level.");
    }
    double cost = objective == PZ_OBJECTIVE_PUSHES ? (double)game.replay.pushes : game.replay.cost;
    pz_result result = search(
        budget, level, &(solve_request){objective, USE_EVERYTHING, game.moves, INT64_MAX, cost});
    if (result.status == PZ_UNKNOWN) {
        result.status = PZ_SOLVED;
        result.solution = game.moves;
        result.cost = cost;
        result.optimal = result.cost == result.lower_bound;
    }
    return complete(budget, level, objective, result);
}
