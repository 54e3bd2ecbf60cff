/* Generates a Sokoban level: makes many candidates, scores each, and keeps the best.
 *
 * A candidate is a random room (room.c) whose boxes have been pulled off their goals (scramble.c).
 * A harder level is the best of more candidates, each pulled further. Every search here is limited
 * by steps of work and never by time, so a seed gives the same level however busy the machine is.
 */
#include "core/budget_internal.h"
#include "sokoban/analysis/score.h"
#include "sokoban/engines/engines.h"
#include "sokoban/generator/sketch.h"

enum {
    MAX_TRIES = 20000,        /* before it gives up with no level at all */
    TRIES_PER_CANDIDATE = 30, /* before it settles for fewer candidates than it wanted */
    WORK_PER_TRY = 20000,
    MOVE_PROOF_WORK = 30000000
};

/* The most floor cells in a room, by number of boxes. In larger rooms the fewest moves could seldom
 * be proven within MOVE_PROOF_WORK. */
static const int MAX_FLOOR[] = {0, 160, 140, 100, 72, 56, 48, 44, 42};

typedef struct {
    int pulls, pulls_per_box; /* the depth of the scramble is the first, plus the second a box */
    size_t beam_width;
    int candidates;
} effort;

static const effort EFFORTS[] = {
    [PZ_EASY] = {3, 3, 40, 2}, [PZ_MEDIUM] = {8, 5, 100, 8}, [PZ_HARD] = {40, 8, 250, 30}};

/* A candidate in which some box reaches its goal in one straight line is too plain, and scores 0.
 */
static int score_candidate(const pz_sokoban_level *level, const char *solution) {
    int lines_by_cell[(SKETCH_SIDE + 2) * (SKETCH_SIDE + 1) + 1] = {0};
    int score = pz_score_solution(level, solution, lines_by_cell);
    for (int cell = 0; cell < level->frame.size; cell++) {
        if (level->cells[cell] & PZ_SOKOBAN_GOAL && lines_by_cell[cell] < 2) {
            return 0;
        }
    }
    return score;
}

typedef struct {
    pz_budget *budget;
    pz_random random;
    int max_floor; /* shrinks each time that a proof fails */
    pz_sokoban_generated best;
    int candidates; /* so far, with a score and a proof */
} generator;

/* Scores a candidate, and keeps it if it is the best so far. Proving the fewest moves is costly, so
 * that is done only for a candidate that would be the best. */
static void consider(generator *g, const sketch *candidate) {
    const pz_sokoban_level *level = pz_level_of_sketch(g->budget, candidate);
    if (!level) {
        return;
    }
    pz_result pushes = pz_solve_for_score(g->budget, level);
    int score = pushes.optimal ? score_candidate(level, pushes.solution) : 0;
    bool is_proven = pushes.optimal;
    if (score > g->best.score) {
        pz_result moves = pz_sokoban_prove(g->budget, level, PZ_OBJECTIVE_MOVES, MOVE_PROOF_WORK);
        is_proven = moves.optimal;
        if (is_proven) {
            g->best = (pz_sokoban_generated){.level = level,
                                             .moves = (size_t)moves.cost,
                                             .pushes = (size_t)pushes.cost,
                                             .score = score};
        }
    }
    if (!is_proven) {
        g->max_floor = max_int(g->max_floor * 19 / 20, 4 * level->box_count + 4);
    } else if (score > 0) {
        g->candidates++;
    }
}

static bool is_valid(const pz_sokoban_order *order) {
    return min_int(order->rows, order->cols) >= PZ_SOKOBAN_MIN_GENERATED_SIDE &&
           max_int(order->rows, order->cols) <= SKETCH_SIDE && order->boxes >= 1 &&
           order->boxes <= PZ_SOKOBAN_MAX_GENERATED_BOXES && (unsigned)order->difficulty <= PZ_HARD;
}

static bool wants_another_try(const generator *g, const effort *wanted, int tries) {
    int max_tries = g->best.level ? TRIES_PER_CANDIDATE * wanted->candidates : MAX_TRIES;
    return tries < max_tries && g->candidates < wanted->candidates;
}

pz_sokoban_generated pz_sokoban_generate(pz_budget *budget, const pz_sokoban_order *order) {
    if (!pz_begin_search(budget) || !is_valid(order)) {
        return (pz_sokoban_generated){0};
    }
    const effort *wanted = &EFFORTS[order->difficulty];
    generator g = {.budget = budget, .random = {order->seed}, .max_floor = MAX_FLOOR[order->boxes]};
    int pulls = wanted->pulls + wanted->pulls_per_box * order->boxes;
    for (int tries = 0; wants_another_try(&g, wanted, tries); tries++) {
        sketch candidate;
        if (pz_draw_room(&g.random, order, g.max_floor, &candidate) &&
            pz_scramble(budget, &g.random, pulls, wanted->beam_width, &candidate)) {
            consider(&g, &candidate);
        }
        if (!pz_spend(budget, WORK_PER_TRY) || budget->stopped_by != PZ_NOT_STOPPED) {
            return (pz_sokoban_generated){0};
        }
    }
    return g.best;
}
