/* The score of a level, and the difficulty that goes with a score. */
#include "sokoban/analysis/score.h"

#include "puzzled/sokoban_analysis.h"
#include "sokoban/engines/engines.h"

enum { PUSH_PROOF_WORK = 3000000 };

/* The least score of a medium and of a hard level, by number of boxes. Each lies about halfway
 * between the median scores of two difficulties, in generated levels of 8 by 8 cells. */
static const struct {
    int medium, hard;
} LEAST_SCORES[PZ_SOKOBAN_MAX_GENERATED_BOXES + 1] = {
    {0, 0}, {6, 7}, {19, 26}, {28, 37}, {38, 49}, {45, 56}, {49, 63}, {51, 64}, {53, 66}};

pz_result pz_solve_for_score(pz_budget *budget, const pz_sokoban_level *level) {
    return pz_sokoban_prove(budget, level, PZ_OBJECTIVE_PUSHES, PUSH_PROOF_WORK);
}

int pz_score_solution(const pz_sokoban_level *level, const char *solution, int *lines_by_cell) {
    int score = 0;
    int player = level->player;
    int last_box = -1; /* where the last push left its box */
    char last_push = '\0';
    for (const char *move = solution; *move; move++) {
        int direction = direction_of(*move);
        player += level->frame.step[direction];
        if (*move != capital_letter(direction)) {
            continue;
        }
        bool changes_box = player != last_box;
        bool starts_line = changes_box || *move != last_push;
        score += starts_line + 2 * changes_box;
        last_box = player + level->frame.step[direction];
        last_push = *move;
        if (lines_by_cell) {
            lines_by_cell[last_box] = lines_by_cell[player] + starts_line;
        }
    }
    return score;
}

int pz_sokoban_score(pz_budget *budget, const pz_sokoban_level *level, const char *solution) {
    pz_result fewest_pushes = pz_solve_for_score(budget, level);
    return pz_score_solution(level, fewest_pushes.optimal ? fewest_pushes.solution : solution,
                             NULL);
}

pz_difficulty pz_sokoban_difficulty(const pz_sokoban_level *level, int score) {
    int boxes = min_int(level->box_count, PZ_SOKOBAN_MAX_GENERATED_BOXES);
    if (score >= LEAST_SCORES[boxes].hard) {
        return PZ_HARD;
    }
    return score >= LEAST_SCORES[boxes].medium ? PZ_MEDIUM : PZ_EASY;
}
