/* Makes many candidates, and keeps the one that takes the most thought. Effort is counted in work
 * and never in time, so a seed gives one level however busy the machine is. */
#include "core/budget_internal.h"
#include "sokoban/engines.h"
#include "sokoban/generator/generator.h"

enum { MOST_TRIES = 20000, PUSH_PROOF_WORK = 3000000, MOVE_PROOF_WORK = 30000000 };

/* By boxes: more floor would put the fewest moves beyond proof. It shrinks after each failure. */
static const int MOST_FLOOR[] = {0, 160, 140, 100, 72, 56, 48, 44, 42};

static const struct {
    int pulls, pulls_a_box;
    size_t width;
    int candidates;
} RECIPES[] = {
    [PZ_EASY] = {3, 3, 40, 2}, [PZ_MEDIUM] = {8, 5, 100, 8}, [PZ_HARD] = {40, 8, 250, 30}};

/* A *line* is the pushes of one box in one direction, with no other push between. The score counts
 * lines, and changes of box twice over. It is 0 if a box gets home in one line, without thought. */
static int score_of(const pz_sokoban_level *level, const pz_result *solved) {
    int lines_of[(SKETCH_SIDE + 2) * (SKETCH_SIDE + 1) + 1] = {0};
    int score = 0;
    int last_box = -1;
    char last_push = '\0';
    for (size_t i = 0; i < solved->moves; i++) {
        char letter = solved->solution[i];
        if (letter < 'a') {
            int from = frame_index(&level->frame, solved->path[i + 1]);
            int to = from + level->frame.step[direction_of(letter)];
            bool starts_line = from != last_box || letter != last_push;
            score += starts_line + 2 * (from != last_box);
            lines_of[to] = lines_of[from] + starts_line;
            last_box = to;
            last_push = letter;
        }
    }
    for (int cell = 0; cell < level->frame.size; cell++) {
        score = level->cells[cell] & PZ_SOKOBAN_GOAL && lines_of[cell] < 2 ? 0 : score;
    }
    return score;
}

typedef struct {
    pz_budget *budget;
    pz_random random;
    int most_floor;
    pz_sokoban_generated best;
    int candidates;
} generator;

/* The costly proof, of the fewest moves, is made only for a candidate that would be the best. */
static void judge(generator *g, const sketch *s) {
    const pz_sokoban_level *level = pz_level_of_sketch(g->budget, s);
    if (!level) {
        return;
    }
    pz_result pushes = pz_sokoban_prove(g->budget, level, PZ_OBJECTIVE_PUSHES, PUSH_PROOF_WORK);
    int score = pushes.optimal ? score_of(level, &pushes) : 0;
    bool is_proven = pushes.optimal;
    if (score > g->best.score) {
        pz_result moves = pz_sokoban_prove(g->budget, level, PZ_OBJECTIVE_MOVES, MOVE_PROOF_WORK);
        is_proven = moves.optimal;
        g->best = is_proven ? (pz_sokoban_generated){.level = level,
                                                     .moves = moves.moves,
                                                     .pushes = pushes.pushes,
                                                     .score = score}
                            : g->best;
    }
    g->candidates += score > 0 && is_proven;
    g->most_floor =
        is_proven ? g->most_floor : max_int(g->most_floor * 19 / 20, 4 * level->box_count + 4);
}

static bool is_valid(const pz_sokoban_order *order) {
    return min_int(order->rows, order->cols) >= PZ_SOKOBAN_MIN_GENERATED_SIDE &&
           max_int(order->rows, order->cols) <= SKETCH_SIDE && order->boxes >= 1 &&
           order->boxes <= PZ_SOKOBAN_MAX_GENERATED_BOXES && (unsigned)order->difficulty <= PZ_HARD;
}

pz_sokoban_generated pz_sokoban_generate(pz_budget *budget, const pz_sokoban_order *order) {
    if (!pz_begin_search(budget) || !is_valid(order)) {
        return (pz_sokoban_generated){0};
    }
    const __typeof__(*RECIPES) *recipe = &RECIPES[order->difficulty];
    generator g = {
        .budget = budget, .random = {order->seed}, .most_floor = MOST_FLOOR[order->boxes]};
    int pulls = recipe->pulls + recipe->pulls_a_box * order->boxes;
    for (int tries = 0; tries < (g.best.level ? 30 * recipe->candidates : MOST_TRIES) &&
                        g.candidates < recipe->candidates;
         tries++) {
        sketch s;
        if (pz_draw_room(&g.random, order, g.most_floor, &s) &&
            pz_scramble(budget, &g.random, pulls, recipe->width, &s)) {
            judge(&g, &s);
        }
        if (!pz_spend(budget, 20000) || budget->stopped_by != PZ_NOT_STOPPED) {
            return (pz_sokoban_generated){0};
        }
    }
    return g.best;
}
