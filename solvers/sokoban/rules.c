/* The rules of Sokoban, as a plain replay. */
#include <string.h>

#include "core/result.h"
#include "sokoban/level.h"

bool pz_all_boxes_on_goals(const pz_sokoban_level *level) {
    uint8_t astray = 0;
    for (int cell = 0; cell < level->frame.size; cell++) {
        astray |= (level->cells[cell] & (PZ_SOKOBAN_BOX | PZ_SOKOBAN_GOAL)) == PZ_SOKOBAN_BOX;
    }
    return !astray;
}

static pz_replay play(pz_sokoban_level *level, const char *solution) {
    pz_replay replay = {.legal = true};
    uint8_t *cells = level->cells;
    for (size_t step = 0; solution[step]; step++) {
        int direction = direction_of(solution[step]);
        if (direction < 0) {
            return pz_illegal(replay, step, "unknown_move");
        }
        int next = level->player + level->frame.step[direction];
        if (cells[next] & PZ_SOKOBAN_WALL) {
            return pz_illegal(replay, step, "blocked");
        }
        if (cells[next] & PZ_SOKOBAN_BOX) {
            int beyond = next + level->frame.step[direction];
            if (cells[beyond] & (PZ_SOKOBAN_WALL | PZ_SOKOBAN_BOX)) {
                return pz_illegal(replay, step, "box_blocked");
            }
            cells[next] ^= PZ_SOKOBAN_BOX;
            cells[beyond] ^= PZ_SOKOBAN_BOX;
            replay.pushes++;
        }
        cells[level->player] ^= PZ_SOKOBAN_PLAYER;
        cells[next] ^= PZ_SOKOBAN_PLAYER;
        level->player = next;
        replay.cost++;
    }
    replay.solved = pz_all_boxes_on_goals(level);
    return replay;
}

pz_replay pz_sokoban_replay(pz_budget *budget, const pz_sokoban_level *level,
                            const char *solution) {
    pz_sokoban_level copy = *level;
    copy.cells = pz_budget_resize(budget, NULL, (size_t)level->frame.size);
    if (!copy.cells) {
        return (pz_replay){0};
    }
    memcpy(copy.cells, level->cells, (size_t)level->frame.size);
    pz_replay replay = play(&copy, solution);
    pz_budget_release(budget, copy.cells);
    return replay;
}
