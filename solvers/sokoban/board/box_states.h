/* Numbers the states of a lone box, for the tables of push distances and dead squares.
 *
 * A box in a doorway cuts the floor into parts, and where it can be pushed depends on which part
 * the player is in. A *box state* is the box's cell together with that part. It changes only
 * when that box moves. */
#ifndef PZ_SOKOBAN_BOX_STATES_H
#define PZ_SOKOBAN_BOX_STATES_H

#include "sokoban/board/board.h"

enum { NO_BOX_STATE = -1 };

typedef struct {
    int order, last_below;   /* its depth-first number, and that of its last descendant */
    int by_side[DIRECTIONS]; /* the state with the player on that neighbour; NO_BOX_STATE for a wall
                              */
    int main_state;          /* the state with the player in the part that holds the root */
    uint8_t cut_subtrees;    /* a bit for each neighbour whose subtree a box here cuts off */
} cell_box_states;

typedef struct {
    const board *board;
    cell_box_states *of; /* by cell; valid for the open cells */
    int state_count;
} box_state_map;

/* Numbers the box states on the floor `open`. False if the budget stops the work. */
bool pz_number_box_states(box_state_map *s, pz_arena *arena, const board *b, const uint64_t *open);

/* The state of a box on the cell `box`, with the player on the cell `player`. */
static inline int box_state_of(const box_state_map *s, int box, int player) {
    const cell_box_states *own = &s->of[box];
    for (unsigned cut_subtrees = own->cut_subtrees; cut_subtrees;
         cut_subtrees &= cut_subtrees - 1) {
        int direction = __builtin_ctz(cut_subtrees);
        const cell_box_states *top = &s->of[s->board->next[box][direction]];
        if (s->of[player].order >= top->order && s->of[player].order <= top->last_below) {
            return own->by_side[direction];
        }
    }
    return own->main_state;
}

#endif
