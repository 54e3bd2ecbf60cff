/* Peels the solved level, and then works back from its deepest goals to those in their way. */
#include "sokoban/engines/divide/digging_order.h"

#include "core/budget_internal.h"
#include "sokoban/deadlocks/freeze.h"

/* Gives the cells of a set a number. False if there are none, or the budget stops the work. */
static bool number_cells(pz_budget *budget, const board *b, const uint64_t *cells, int number,
                         int *numbers) {
    FOR_EACH_CELL (cell, b, cells) {
        numbers[cell] = number;
    }
    return first_cell(b, cells) != NO_CELL && pz_spend(budget, 8 * (size_t)b->tiles);
}

static void find_depths(pz_budget *budget, const search_direction *sd, int *depths) {
    const board *b = sd->board;
    DECLARE_CELL_SET(boxes, b);
    DECLARE_CELL_SET(layer, b);
    set_copy(b, boxes, b->goals);
    int depth = 1;
    do {
        for (int tile = 0; tile < b->tiles; tile++) {
            layer[tile] = unblocked_in_tile(sd, boxes, tile);
        }
        set_difference(b, boxes, boxes, layer);
    } while (number_cells(budget, b, layer, depth++, depths));
}

static void count_pulls(pz_budget *budget, const search_direction *sd, int *pulls) {
    const board *b = sd->board;
    DECLARE_CELL_SET(reached, b);
    DECLARE_CELL_SET(leaving, b);
    DECLARE_CELL_SET(fresh, b);
    set_copy(b, reached, b->goals);
    int count = 1;
    do {
        set_clear(b, fresh);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            set_intersection(b, leaving, reached, sd->movable[direction]);
            for (int tile = 0; tile < b->tiles; tile++) {
                fresh[tile] |= steps_into(b, leaving, tile, opposite(direction), 1);
            }
        }
        set_difference(b, fresh, fresh, reached);
        set_union(b, reached, reached, fresh);
    } while (number_cells(budget, b, fresh, count++, pulls));
}

/* Gives an earlier turn to the goals that must be cleared for the first pulls of this one. */
static void make_room_for(int goal, const search_direction *sd, const int *depths, int *turn) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const int room[] = {player_before(sd, goal, direction), player_after(sd, goal, direction)};
        if (!has(sd->movable[direction], goal) ||
            max_int(depths[room[0]], depths[room[1]]) >= depths[goal]) {
            continue;
        }
        for (size_t i = 0; i < 2; i++) {
            if (depths[room[i]] > 0 && (turn[room[i]] == 0 || turn[room[i]] >= turn[goal])) {
                turn[room[i]] = turn[goal] - 1;
            }
        }
    }
}

bool pz_find_digging_order(digging_order *order, pz_arena *arena,
                           const search_direction *backward) {
    const board *b = backward->board;
    int *depths = PZ_NEW_ZEROED(arena, int, 3 * cell_count(b));
    if (!depths) {
        return false;
    }
    *order = (digging_order){0, depths + cell_count(b), depths + 2 * cell_count(b)};
    find_depths(arena->budget, backward, depths);
    count_pulls(arena->budget, backward, order->pulls_from_goals);
    FOR_EACH_CELL_WHERE (goal, tile, b, b->goals[tile] & ~b->boxes[tile]) {
        order->turn[goal] = depths[goal];
        order->deepest = max_int(order->deepest, depths[goal]);
    }
    for (int depth = order->deepest; depth > 1; depth--) {
        FOR_EACH_CELL (goal, b, b->goals) {
            if (depths[goal] == depth && order->turn[goal] > 0) {
                make_room_for(goal, backward, depths, order->turn);
            }
        }
        pz_count_steps(arena->budget, (size_t)b->box_count);
    }
    FOR_EACH_CELL (goal, b, b->goals) {
        order->turn[goal] = order->turn[goal] > 0 ? order->turn[goal] : depths[goal];
    }
    return pz_spend(arena->budget, 1);
}
