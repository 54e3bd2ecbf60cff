/* Chooses between the one-box engine and the many-box ones, and turns their pushes into a result.
 */
#include "sokoban/engines.h"
#include "sokoban/one_box.h"

static pz_result solve_many_boxes(walker *w, pz_objective objective, unsigned parts,
                                  push_list *pushes) {
    pz_budget *budget = w->arena->budget;
    task t = {.arena = w->arena,
              .budget = budget,
              .objective = objective,
              .parts = parts,
              .walker = w,
              .cost = NO_SOLUTION,
              .fewest_pushes = NO_SOLUTION};
    if (!pz_ways_open(&t.ways, t.arena, w->level) ||
        !pz_box_paths_open(&t.paths, t.arena, &t.ways.board)) {
        return pz_stopped(budget);
    }
    t.corrals = (corral_search){.arena = t.arena, .way = &t.ways.forward};
    pz_result result;
    if (pz_diagnose(&t, &result)) {
        return result;
    }
    pz_take_turns(&t);
    if (t.lower_bound == NO_SOLUTION) {
        return pz_unsolvable(budget, "exhausted",
                             "The search ran out of positions: none leads to a solution.");
    }
    if (t.cost == NO_SOLUTION) {
        return pz_stopped(budget);
    }
    *pushes = t.best;
    result = pz_solved(budget, t.cost);
    result.lower_bound = t.lower_bound;
    result.optimal = t.lower_bound == t.cost;
    result.stopped_by = is_settled(&t) ? PZ_NOT_STOPPED : budget->stopped_by;
    return result;
}

/* Writing a solution out is not cut short by the deadline, which may be what ended the search. */
static pz_result spell_out(walker *w, pz_objective objective, const push_list *pushes,
                           pz_result result) {
    pz_budget *budget = w->arena->budget;
    result.solution = pz_write_lurd(w, pushes);
    if (!result.solution) {
        return pz_stopped(budget);
    }
    result.moves = strlen(result.solution);
    result.pushes = pushes->count;
    result.path = pz_walk(budget, frame_pos(&w->level->frame, w->level->player), result.solution,
                          result.moves);
    result.path_length = result.moves + 1;
    pz_replay replay = pz_sokoban_replay(budget, w->level, result.solution);
    if (!result.path || (!replay.legal && !replay.code)) {
        return pz_stopped(budget);
    }
    replay.cost = objective == PZ_OBJECTIVE_PUSHES ? (double)replay.pushes : replay.cost;
    return pz_confirmed(result, replay);
}

static pz_result solve(pz_arena *arena, const pz_sokoban_level *level, pz_objective objective,
                       unsigned parts) {
    walker w;
    if (!pz_begin_search(arena->budget) || !pz_walker_open(&w, arena, level)) {
        return pz_stopped(arena->budget);
    }
    push_list pushes = {0};
    pz_result result = pz_solved(arena->budget, 0);
    if (!pz_all_boxes_on_goals(level)) {
        result = level->box_count == 1 ? pz_solve_one_box(&w, objective, &pushes)
                                       : solve_many_boxes(&w, objective, parts, &pushes);
    }
    return result.status == PZ_SOLVED ? spell_out(&w, objective, &pushes, result) : result;
}

pz_result pz_sokoban_solve_with(pz_budget *budget, const pz_sokoban_level *level,
                                pz_objective objective, unsigned parts) {
    pz_arena scratch = pz_arena_open(budget);
    pz_result result = solve(&scratch, level, objective, parts);
    pz_arena_close(&scratch);
    return result;
}

pz_result pz_sokoban_solve(pz_budget *budget, const pz_sokoban_level *level,
                           const pz_sokoban_options *options) {
    return pz_sokoban_solve_with(budget, level, options ? options->objective : PZ_OBJECTIVE_MOVES,
                                 USE_EVERYTHING);
}
