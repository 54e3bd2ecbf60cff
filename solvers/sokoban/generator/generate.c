/* Generates a Sokoban level: makes many candidates, scores each, and keeps the best.
 *
 * A candidate is a random room (room.c) whose boxes have been pulled off their goals (scramble.c).
 * A harder level is the best of more candidates, each pulled further. The solver only supplies the
 * fewest moves, and only the budget limits it, so how it searches never changes a seed's level. */
#include "core/budget_internal.h"
#include "sokoban/analysis/score.h"
#include "sokoban/engines/engines.h"
#include "sokoban/generator/sketch.h"

enum {
    MAX_TRIES = 20000,        /* before it gives up with no level at all */
    TRIES_PER_CANDIDATE = 30, /* before it settles for fewer candidates than it wanted */
    MAX_ROUNDS = 300,         /* of candidates, before it gives up on the range of costs */
    MAX_PULLS = 200,
    WORK_PER_TRY = 20000
};

typedef struct {
    int pulls, pulls_per_box; /* the depth of the scramble is the first, plus the second a box */
    size_t beam_width;
    int candidates;
} effort;

static const effort EFFORTS[] = {
    [PZ_EASY] = {3, 3, 40, 2}, [PZ_MEDIUM] = {10, 5, 60, 6}, [PZ_HARD] = {26, 5, 170, 11}};

static bool is_valid(const pz_sokoban_generator_options *options) {
    return min_int(options->rows, options->cols) >= PZ_SOKOBAN_MIN_GENERATED_SIDE &&
           max_int(options->rows, options->cols) <= SKETCH_SIDE && options->boxes >= 1 &&
           options->boxes <= PZ_SOKOBAN_MAX_GENERATED_BOXES &&
           (unsigned)options->difficulty <= PZ_HARD &&
           (options->max_cost == 0 || options->min_cost <= options->max_cost);
}

/* Keeps a candidate if its score and pushes are together the most so far. Returns false if it is
 * too plain, because some box gets home in one straight line, or if it gets no score. */
static bool consider(pz_budget *budget, const sketch *candidate, pz_sokoban_generated *best) {
    const pz_sokoban_level *level = pz_level_of_sketch(budget, candidate);
    level_score found = level ? pz_score_level(budget, level) : (level_score){0};
    if (found.fewest_lines >= 2 && found.score + found.pushes > best->score + (int)best->pushes) {
        pz_budget_release(budget, (void *)best->level);
        *best = (pz_sokoban_generated){
            .level = level, .pushes = (size_t)found.pushes, .score = found.score};
    } else {
        pz_budget_release(budget, (void *)level);
    }
    return found.fewest_lines >= 2;
}

/* The best of one round of candidates, without its moves. `tries` counts those of all rounds. */
static pz_sokoban_generated best_candidate(pz_budget *budget,
                                           const pz_sokoban_generator_options *options,
                                           pz_random *random, int pulls, int *tries) {
    const effort *wanted = &EFFORTS[options->difficulty];
    /* Few boxes are quick to score, so a hard level with few has more candidates. */
    int candidates =
        wanted->candidates * (options->difficulty == PZ_HARD ? max_int(6 - options->boxes, 1) : 1);
    int enough_tries = *tries + TRIES_PER_CANDIDATE * candidates;
    pz_sokoban_generated best = {0};
    for (int count = 0; count < candidates && *tries < (best.level ? enough_tries : MAX_TRIES);
         ++*tries) {
        sketch candidate;
        count += pz_draw_room(random, options, &candidate) &&
                 pz_scramble(budget, random, pulls, wanted->beam_width, &candidate) &&
                 consider(budget, &candidate, &best);
        if (!pz_spend(budget, WORK_PER_TRY) || budget->stopped_by != PZ_NOT_STOPPED) {
            return (pz_sokoban_generated){0};
        }
    }
    return best;
}

pz_sokoban_generated pz_generate_by_parts(pz_budget *budget,
                                          const pz_sokoban_generator_options *options,
                                          unsigned parts) {
    if (!pz_begin_search(budget) || !is_valid(options)) {
        return (pz_sokoban_generated){0};
    }
    const effort *wanted = &EFFORTS[options->difficulty];
    pz_random random = {options->seed};
    int pulls = wanted->pulls + wanted->pulls_per_box * options->boxes;
    for (int round = 0, tries = 0; round < MAX_ROUNDS; round++) {
        pz_sokoban_generated made = best_candidate(budget, options, &random, pulls, &tries);
        pz_result proof = {0};
        if (made.level) {
            proof = pz_sokoban_solve_by_parts(budget, made.level, PZ_OBJECTIVE_MOVES, parts);
        }
        if (!proof.optimal) {
            break;
        }
        made.moves = (size_t)proof.cost;
        if (made.moves < options->min_cost) {
            pulls = min_int(pulls + pulls / 8 + 1, MAX_PULLS);
        } else if (options->max_cost > 0 && made.moves > options->max_cost) {
            pulls = max_int(min_int(pulls, (int)made.pushes) * 7 / 8, 3 * options->boxes);
        } else {
            return made;
        }
        pz_budget_release(budget, (void *)made.level);
    }
    return (pz_sokoban_generated){0};
}

pz_sokoban_generated pz_sokoban_generate(pz_budget *budget,
                                         const pz_sokoban_generator_options *options) {
    return pz_generate_by_parts(budget, options, USE_EVERYTHING);
}
