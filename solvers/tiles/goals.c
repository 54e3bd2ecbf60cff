/* Lays out the goals that have names. */
#include "tiles/goals.h"

#include "core/budget_internal.h"
#include "text/lines.h"

const char *const pz_tiles_goal_names[NAMED_GOALS] = {"blank_last", "blank_first", "spiral"};

/* Walks clockwise from the top left corner, and turns at an edge or a cell that has its tile. */
static void lay_spiral(int rows, int cols, uint8_t *goal) {
    pz_pos at = {0, 0};
    pz_pos step = {0, 1};
    memset(goal, 0, (size_t)rows * (size_t)cols);
    for (int tile = 1; tile < rows * cols; tile++) {
        goal[at.row * cols + at.col] = (uint8_t)tile;
        pz_pos next = {at.row + step.row, at.col + step.col};
        if (next.row < 0 || next.row == rows || next.col < 0 || next.col == cols ||
            goal[next.row * cols + next.col] != 0) {
            step = (pz_pos){step.col, -step.row};
        }
        at = (pz_pos){at.row + step.row, at.col + step.col};
    }
}

void pz_lay_named_goal(named_goal name, int rows, int cols, uint8_t *goal) {
    if (name == SPIRAL) {
        lay_spiral(rows, cols, goal);
        return;
    }
    for (int cell = 0; cell < rows * cols; cell++) {
        goal[cell] = (uint8_t)((cell + (name == BLANK_LAST)) % (rows * cols));
    }
}

bool pz_tiles_set_named_goal(pz_budget *budget, pz_text name, pz_tiles *tiles) {
    named_goal found = BLANK_LAST;
    while (found < NAMED_GOALS && !is_word(trim(name), pz_tiles_goal_names[found])) {
        found++;
    }
    if (found == NAMED_GOALS || tiles->rows < PZ_TILES_MIN_SIDE ||
        tiles->cols < PZ_TILES_MIN_SIDE || tiles->rows > PZ_TILES_MAX_SIDE ||
        tiles->cols > PZ_TILES_MAX_SIDE) {
        return false;
    }
    uint8_t *goal = PZ_NEW(&budget->kept, uint8_t, (size_t)tiles->rows * (size_t)tiles->cols);
    if (goal) {
        pz_lay_named_goal(found, tiles->rows, tiles->cols, goal);
        tiles->goal = goal;
    }
    return goal != NULL;
}
