/* Solves a level: breadth-first search for the proof, and beside it searches that find a
 * solution sooner, and then shorter ones.
 *
 * The searches run on the fastest engine that is right for the level. The first choice leaves out
 * what can't affect a win. If that engine gives up, or its solution does not replay, they start
 * again on one that leaves out nothing. A level too large for either gets the plain engine. */
#include "play/replay.h"
#include "puzzlescript/level_search.h"
#include "search/batched/searches.h"

#include <string.h>

/* In steps. Most proofs are over before a second search would have paid for itself. */
enum { FINDER_DELAY = 1000000 };

enum { REPLAY_OVERTIME_MS = 20 };

typedef struct {
    pz_budget *budget;
    const pz_puzzlescript_level *level;
    pz_game game;
    const uint64_t *position;
    pz_puzzlescript_options options; /* its `solution` has been replayed */
    bool has_endless_turn;           /* the search has met one */
    int64_t replay_ns;               /* by which the deadline has been brought forward */
} request;

/* A solution must not be lost to the deadline that ended its search, but a game's turns can take
 * any time. So the replay goes on past the deadline, though not for long. */
static pz_replay replay(const request *r, const char *solution) {
    void *position = pz_new_position(r->budget, &r->game, r->position);
    if (!position) {
        return (pz_replay){0};
    }
    pz_replay replay =
        pz_play(r->budget, &r->game, position, pz_letter_moves(solution), NULL, NULL);
    pz_budget *extra = pz_was_stopped(replay) ? pz_budget_new() : NULL;
    if (extra) {
        pz_budget_limit_time(extra, REPLAY_OVERTIME_MS);
        double cost = replay.cost;
        replay =
            pz_play(extra, &r->game, position, pz_letter_moves(solution + replay.step), NULL, NULL);
        replay.cost += cost;
        pz_budget_free(extra);
    }
    pz_budget_release(r->budget, position);
    return replay;
}

/* Makes a solution that has been replayed the incumbent. */
static void start_from(pz_incumbent *best, const char *solution) {
    size_t count = strlen(solution);
    uint8_t *moves = PZ_NEW(best->arena, uint8_t, count);
    for (size_t i = 0; moves && i < count; i++) {
        int direction = direction_of(solution[i]);
        moves[i] = (uint8_t)(direction < 0 ? PS_ACTION : direction);
    }
    if (moves) {
        pz_offer_solution(best, moves, count, (int)count);
    }
}

/* An engine that only opens. It replays the first solution, which can then never be lost, and has
 * the search end early enough to replay a shorter one. */
static void *keep_time_for_replay(void *search, pz_arena *arena, const void *settings,
                                  int variant) {
    (void)variant;
    request *r = *(request *const *)settings;
    const pz_incumbent *best = ((const pz_batched_search *)search)->best;
    const char *solution = pz_ps_write_keys(&arena->budget->kept, NULL, &best->moves);
    int64_t started = pz_now_ns();
    if (solution && replay(r, solution).solved) {
        r->options.solution = solution;
    }
    int64_t deadline = pz_budget_deadline(r->budget);
    r->replay_ns = deadline == INT64_MAX ? 0 : pz_now_ns() - started;
    pz_budget_set_deadline(r->budget, deadline - r->replay_ns);
    return NULL;
}

static void run_searches(request *r, pz_batched_search *search) {
    bool wants_any = search->best->accepts_any;
    int64_t delay = wants_any ? FINDER_DELAY / 4 : FINDER_DELAY;
    const pz_engine engines[] = {
        pz_breadth_first_engine((pz_schedule){FINDING | PROVING, .share = wants_any ? 1 : 24}),
        pz_best_first_engine((pz_schedule){FINDING, .share = 2, .delay = delay}),
        pz_beam_engine((pz_schedule){FINDING | PROVING, .share = 1, .delay = 4 * delay}),
        pz_shortening_engine(
            (pz_schedule){PROVING, .share = 1, .delay = 2 * delay, .options = RESTARTS | DECAYS}),
        {.open = keep_time_for_replay,
         .settings = &r,
         .schedule = {PROVING, .share = 1, .delay = 4 * delay}},
    };
    pz_run_portfolio(
        &(pz_portfolio){engines, sizeof engines / sizeof *engines, .own = {search, search->best}});
    pz_budget_set_deadline(r->budget, pz_budget_deadline(r->budget) + r->replay_ns);
    r->replay_ns = 0;
}

/* Returns false if the engine gave up. */
static bool search(request *r, pz_incumbent *best, bool reduces) {
    pz_arena arena = pz_arena_open(r->budget);
    ps_level_search search;
    if (pz_ps_open_search(&search, &arena, r->level, r->position, reduces, MOST_LANES)) {
        search.batched.best = best;
        run_searches(r, &search.batched);
    }
    r->has_endless_turn = search.fast && search.fast->has_endless_turn;
    bool has_given_up = search.fast && search.fast->has_given_up && !pz_is_decided(best);
    pz_arena_close(&arena);
    return !has_given_up;
}

static pz_result unsolvable(const request *r) {
    return pz_unsolvable(r->budget, "exhausted",
                         r->has_endless_turn
                             ? "No sequence of key presses wins the level. Some presses start "
                               "`again` turns that never end, and so are not legal."
                             : "No sequence of key presses wins the level.");
}

static pz_result result_of(const request *r, const pz_incumbent *best) {
    if (best->cost == NO_SOLUTION) {
        return pz_is_proven(best) ? unsolvable(r) : pz_stopped(r->budget);
    }
    pz_result result = pz_result_of(best);
    if (!result.solution) {
        return pz_stopped(r->budget);
    }
    const char *known = r->options.solution;
    if (known && strcmp(result.solution, known) == 0) {
        return result;
    }
    pz_replay check = replay(r, result.solution);
    if (!known || !pz_was_stopped(check)) {
        return pz_checked_by_replay(r->budget, result, check);
    }
    result.solution = known;
    result.cost = (double)strlen(known);
    result.optimal = result.cost == result.lower_bound;
    result.stopped_by = result.optimal ? PZ_NOT_STOPPED : r->budget->stopped_by;
    return result;
}

/* Returns false if the result is not to be used, since what was left out turned out to matter. */
static bool try_to_solve(request *r, bool reduces, pz_result *result) {
    bool has_time = pz_begin_search(r->budget);
    pz_arena scratch = pz_arena_open(r->budget);
    pz_incumbent best = pz_no_incumbent(&scratch, pz_ps_write_keys, NULL);
    best.accepts_any = r->options.aim == PZ_ANY_SOLUTION;
    if (r->position[PS_WON_WORD]) {
        start_from(&best, "");
    } else {
        if (r->options.solution) {
            start_from(&best, r->options.solution);
        }
        pz_offer_bound(&best, 1);
    }
    bool is_sound = !has_time || pz_is_decided(&best) || search(r, &best, reduces);
    if (is_sound) {
        *result = result_of(r, &best);
    }
    pz_arena_close(&scratch);
    return is_sound && result->status != PZ_FAILED_REPLAY;
}

pz_result pz_puzzlescript_solve(pz_budget *budget, const pz_puzzlescript_level *level,
                                const void *position, const pz_puzzlescript_options *options) {
    request r = {budget, level, pz_puzzlescript_as_game(level, NULL),
                 position ? position : level->start,
                 .options = options ? *options : (pz_puzzlescript_options){0}};
    if (level->game->summary.chance_line) {
        return pz_invalid("depends_on_chance",
                          "The game depends on chance or real time, so it has no sure solution.");
    }
    if (r.options.solution) {
        pz_replay known = replay(&r, r.options.solution);
        if (pz_was_stopped(known)) {
            return pz_stopped(budget);
        }
        if (!known.solved) {
            return pz_invalid("invalid_solution", "The solution to start from does not win.");
        }
    }
    pz_result result = pz_failed_replay(budget);
    if (!try_to_solve(&r, true, &result)) {
        try_to_solve(&r, false, &result);
    }
    return result;
}
