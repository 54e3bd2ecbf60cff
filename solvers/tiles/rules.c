/* The rules of the sliding tiles: plays a solution step by step, on the numbers as they were given.
 * It shares no moves with the searches, so it can check their solutions as well as users'. */
#include "core/budget_internal.h"
#include "core/frame.h"
#include "core/result_builder.h"
#include "tiles/tile_board.h"

static bool is_goal(const pz_tiles *tiles, const uint8_t *numbers) {
    for (int cell = 0; cell < tiles->rows * tiles->cols; cell++) {
        if (numbers[cell] != pz_tiles_goal_at(tiles, cell)) {
            return false;
        }
    }
    return true;
}

pz_replay pz_tiles_replay(pz_budget *budget, const pz_tiles *tiles, const char *solution) {
    pz_replay replay = {.legal = true};
    if (!pz_tiles_are_valid(tiles)) {
        return pz_illegal(replay, 0, "invalid_board");
    }
    pz_frame frame = frame_around(tiles->rows, tiles->cols);
    uint8_t numbers[MAX_TILE_CELLS] = {0};
    memcpy(numbers, tiles->board, (size_t)tiles->rows * (size_t)tiles->cols);
    int blank = (int)((uint8_t *)memchr(numbers, 0, sizeof numbers) - numbers);
    for (size_t step = 0; solution[step]; step++) {
        if (!pz_spend(budget, 2)) {
            return (pz_replay){0};
        }
        int direction = direction_of(solution[step]);
        if (direction < 0) {
            return pz_illegal(replay, step, "unknown_move");
        }
        pz_pos next = neighbour((pz_pos){blank / tiles->cols, blank % tiles->cols}, direction);
        if (!frame_holds(&frame, next)) {
            return pz_illegal(replay, step, "blocked");
        }
        int tile = next.row * tiles->cols + next.col;
        numbers[blank] = numbers[tile];
        numbers[tile] = 0;
        blank = tile;
        replay.cost++;
    }
    replay.solved = is_goal(tiles, numbers);
    return replay;
}
