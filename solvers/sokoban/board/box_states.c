/* Finds the articulation points of the floor by one depth-first search (Hopcroft and Tarjan,
 * 1973). A box on a cell cuts off the subtree of a child if no cell of that subtree is adjacent
 * to a cell that was visited before the box's. */
#include "sokoban/board/box_states.h"

#include "core/budget_internal.h"

typedef struct {
    int cell, direction; /* `direction` is the next one to try */
    int earliest;        /* the lowest depth-first number adjacent to it or to a descendant */
} visit;

static visit enter(box_state_map *s, int cell, int order) {
    s->of[cell].order = order;
    s->of[cell].main_state = s->state_count++;
    return (visit){cell, 0, order};
}

static void leave(box_state_map *s, const visit *child, visit *parent) {
    cell_box_states *above = &s->of[parent->cell];
    int direction = parent->direction - 1;
    parent->earliest = min_int(parent->earliest, child->earliest);
    if (child->earliest >= above->order) {
        above->cut_subtrees |= (uint8_t)(1U << direction);
        above->by_side[direction] = s->state_count++;
    }
}

static int walk_from(box_state_map *s, const uint64_t *open, visit *stack, int root, int order) {
    stack[0] = enter(s, root, ++order);
    for (int depth = 0; depth >= 0;) {
        visit *top = &stack[depth];
        if (top->direction == DIRECTIONS) {
            s->of[top->cell].last_below = order;
            if (depth-- > 0) {
                leave(s, top, top - 1);
            }
            continue;
        }
        int next = s->board->next[top->cell][top->direction++];
        if (has(open, next) && s->of[next].order == 0) {
            stack[++depth] = enter(s, next, ++order);
        } else if (has(open, next)) {
            top->earliest = min_int(top->earliest, s->of[next].order);
        }
    }
    return order;
}

bool pz_number_box_states(box_state_map *s, pz_arena *arena, const board *b, const uint64_t *open) {
    *s = (box_state_map){.board = b, .of = PZ_NEW_ZEROED(arena, cell_box_states, cell_count(b))};
    visit *stack = PZ_NEW(arena, visit, (size_t)b->floor_count);
    if (!s->of || !stack) {
        return false;
    }
    int order = 0;
    FOR_EACH_CELL (cell, b, open) {
        if (s->of[cell].order == 0) {
            order = walk_from(s, open, stack, cell, order);
        }
    }
    FOR_EACH_CELL (cell, b, open) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = b->next[cell][direction];
            s->of[cell].by_side[direction] =
                has(open, next) ? box_state_of(s, cell, next) : NO_BOX_STATE;
        }
    }
    pz_release(arena, stack);
    return pz_spend(arena->budget, 16 * (size_t)order);
}
