/* The rules of Pac-Man: plays a solution step by step. It shares no code with the search, so it can
 * check the search's solutions as well as users'. */
#include "core/budget_internal.h"
#include "core/result_builder.h"
#include "pacman/pacman_map.h"

static pz_replay shoot(const pz_pacman_map *map, int from, int direction, size_t step,
                       pz_replay so_far) {
    int cells = 0;
    for (int tip = from; tip != map->bean; cells++) {
        tip += map->frame.step[direction];
        if (!map->open[tip]) {
            return pz_illegal(so_far, step, "tongue_missed");
        }
    }
    return (pz_replay){
        .legal = true, .solved = true, .cost = so_far.cost + cells * TONGUE_TIME_PER_CELL};
}

pz_replay pz_pacman_replay(pz_budget *budget, const pz_pacman_map *map, const char *solution) {
    pz_replay replay = {.legal = true};
    int at = map->pacman;
    int step_time = STEP_TIME;
    for (size_t step = 0; solution[step] && replay.legal; step++) {
        if (!pz_spend_in_loop(budget, step)) {
            return (pz_replay){0};
        }
        int direction = direction_of(solution[step]);
        if (direction < 0) {
            return pz_illegal(replay, step, "unknown_move");
        }
        if (replay.solved) {
            return pz_illegal(replay, step, "after_the_end");
        }
        if (solution[step] == capital_letter(direction)) {
            replay = shoot(map, at, direction, step, replay);
            continue;
        }
        at += map->frame.step[direction];
        if (!map->open[at]) {
            return pz_illegal(replay, step, "blocked");
        }
        replay.cost += step_time;
        step_time = at == map->prop ? QUICK_STEP_TIME : step_time;
    }
    return replay;
}
