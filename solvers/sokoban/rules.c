/* The rules of Sokoban, as a plain replay of moves. It shares no code with the engines, and
 * every solution passes through it before it is returned. */
#include <string.h>

#include "core/result_builder.h"
#include "sokoban/level.h"

bool pz_all_boxes_on_goals(const pz_sokoban_level *level) {
    uint8_t off_goal = 0;
    for (int cell = 0; cell < level->frame.size; cell++) {
        off_goal |= (level->cells[cell] & (PZ_SOKOBAN_BOX | PZ_SOKOBAN_GOAL)) == PZ_SOKOBAN_BOX;
    }
    return !off_goal;
}

/* Plays the moves on `level`, and rewrites each letter in upper case if it pushes and lower case
 * if not. */
static pz_replay play(pz_sokoban_level *level, char *solution) {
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
        solution[step] = step_letter(direction);
        if (cells[next] & PZ_SOKOBAN_BOX) {
            int beyond = next + level->frame.step[direction];
            if (cells[beyond] & (PZ_SOKOBAN_WALL | PZ_SOKOBAN_BOX)) {
                return pz_illegal(replay, step, "box_blocked");
            }
            cells[next] ^= PZ_SOKOBAN_BOX;
            cells[beyond] ^= PZ_SOKOBAN_BOX;
            solution[step] = capital_letter(direction);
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

pz_sokoban_game pz_sokoban_play(pz_budget *budget, const pz_sokoban_level *level, const char *moves,
                                size_t count) {
    size_t cells = (size_t)level->frame.size;
    count = strnlen(moves, count);
    pz_sokoban_level *copy = pz_budget_resize(budget, NULL, sizeof *copy + cells + count + 1);
    if (!copy) {
        return (pz_sokoban_game){0};
    }
    *copy = *level;
    copy->cells = memcpy(copy + 1, level->cells, cells);
    char *letters = memcpy(copy->cells + cells, moves, count);
    letters[count] = '\0';
    pz_replay replay = play(copy, letters);
    letters[(size_t)replay.cost] = '\0';
    return (pz_sokoban_game){.replay = replay, .level = copy, .moves = letters};
}

pz_replay pz_sokoban_replay(pz_budget *budget, const pz_sokoban_level *level,
                            const char *solution) {
    pz_sokoban_game game = pz_sokoban_play(budget, level, solution, strlen(solution));
    pz_budget_release(budget, (void *)game.level);
    return game.replay;
}
