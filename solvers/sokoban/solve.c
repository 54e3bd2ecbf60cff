/* Chooses between the one-box and the many-box engines, and turns their pushes into a result. */
#include "sokoban/distances.h"
#include "sokoban/engines.h"
#include "sokoban/one_box.h"

typedef struct {
    pz_objective objective;
    unsigned parts;
    const char *known; /* a solution to beat, with capitals for its pushes; may be NULL */
    int64_t last_work;
    double known_cost;
} assignment;

static bool open_task(task *t) {
    t->corrals = (corral_search){.arena = t->arena, .way = &t->ways.forward};
    return pz_ways_open(&t->ways, t->arena, t->walker->level) &&
           pz_box_paths_open(&t->paths, t->arena, &t->ways.board);
}

/* A bound that is there at once, however large the level. */
static void bound_by_steps(task *t) {
    const board *b = &t->ways.board;
    int *steps = pz_steps_from(t->arena, b, b->goals);
    int sum = 0;
    FOR_EACH_CELL (box, b, steps ? b->boxes[tile] : 0) {
        sum += steps[box];
    }
    pz_release(t->arena, steps);
    raise_bound(t, sum);
}

static bool offer_known(task *t, const char *solution) {
    const pz_sokoban_level *level = t->walker->level;
    push_list pushes = {0};
    for (int player = level->player; *solution; solution++) {
        int direction = direction_of(*solution);
        player += level->frame.step[direction];
        if (*solution == capital_letter(direction) &&
            !PZ_APPEND(t->arena, &pushes, ((push){player, direction}))) {
            return false;
        }
    }
    return pz_offer_pushes(t, &pushes);
}

static pz_result solve_many_boxes(walker *w, const assignment *a) {
    pz_budget *budget = w->arena->budget;
    task t = {.arena = w->arena,
              .budget = budget,
              .objective = a->objective,
              .parts = a->parts,
              .last_work = a->last_work,
              .walker = w,
              .cost = NO_SOLUTION,
              .fewest_pushes = NO_SOLUTION};
    pz_result result;
    if (!open_task(&t) || (a->known && !offer_known(&t, a->known))) {
        return pz_stopped(budget);
    }
    if (pz_diagnose(&t, &result)) {
        return result;
    }
    bound_by_steps(&t);
    pz_take_turns(&t);
    if (t.lower_bound == NO_SOLUTION) {
        return pz_unsolvable(budget, "exhausted",
                             "The search ran out of positions: none leads to a solution.");
    }
    if (t.cost == NO_SOLUTION) {
        return pz_stopped(budget);
    }
    result = pz_solved(budget, t.cost);
    result.solution = t.lurd;
    result.lower_bound = t.lower_bound;
    result.optimal = t.lower_bound == t.cost;
    result.stopped_by = is_settled(&t) ? PZ_NOT_STOPPED : budget->stopped_by;
    return result;
}

static pz_result solve_one_box(walker *w, pz_objective objective) {
    push_list pushes = {0};
    pz_result result = pz_solve_one_box(w, objective, &pushes);
    if (result.status == PZ_SOLVED && !(result.solution = pz_write_lurd(w, &pushes))) {
        return pz_stopped(w->arena->budget);
    }
    return result;
}

static bool begin(pz_budget *budget, const assignment *a) {
    bool goes_on = pz_begin_search(budget);
    if (a->known) {
        pz_report_cost(budget, a->known_cost);
    }
    return goes_on;
}

static pz_result search(pz_budget *budget, const pz_sokoban_level *level, const assignment *a) {
    pz_arena scratch = pz_arena_open(budget);
    walker w;
    pz_result result;
    if (!begin(budget, a) || !pz_walker_open(&w, &scratch, level)) {
        result = pz_stopped(budget);
    } else if (pz_all_boxes_on_goals(level)) {
        result = pz_solved(budget, 0);
        result.solution = "";
    } else {
        result = level->box_count == 1 ? solve_one_box(&w, a->objective) : solve_many_boxes(&w, a);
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

/* This is not cut short by the deadline, which may be what ended the search. */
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
    return complete(budget, level, objective,
                    search(budget, level, &(assignment){objective, parts, .last_work = INT64_MAX}));
}

pz_result pz_sokoban_prove(pz_budget *budget, const pz_sokoban_level *level, pz_objective objective,
                           int64_t most_work) {
    unsigned others = USE_GREEDY | USE_TANGLE_BOUND | USE_DELIVERIES | USE_FEATURES | USE_OPTIMISER;
    assignment a = {objective, USE_EVERYTHING & ~others,
                    .last_work = pz_work_done(budget) + most_work};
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
        budget, level, &(assignment){objective, USE_EVERYTHING, game.moves, INT64_MAX, cost});
    if (result.status == PZ_UNKNOWN) {
        result.status = PZ_SOLVED;
        result.solution = game.moves;
        result.cost = cost;
        result.optimal = result.cost == result.lower_bound;
    }
    return complete(budget, level, objective, result);
}
