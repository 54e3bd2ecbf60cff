/* A box in a doorway cuts the floor in two, and what can be done with it depends on which part the
 * player is in. A *stance* is a cell with a box on it, together with one such part. The player can
 * change the stance of a box only by moving that box. */
#ifndef PZ_SOKOBAN_BOX_STATES_H
#define PZ_SOKOBAN_BOX_STATES_H

#include "sokoban/board.h"

enum { NO_BOX_STATE = -1 };

typedef struct {
    int order, last_below;   /* in a depth-first walk: its own number, and its last descendant's */
    int by_side[DIRECTIONS]; /* with the player on that neighbour; NO_STANCE for an obstacle */
    int main_state;          /* with the player in none of the parts that hang on this cell */
    uint8_t hanging;         /* a bit for each neighbour that such a part starts from */
} cell_box_states;

typedef struct {
    const board *board;
    cell_box_states *of; /* by cell; set for those that are open */
    int state_count;
} box_state_map;

/* Works out the stances on the floor `open`. */
bool pz_number_box_states(box_state_map *s, pz_arena *arena, const board *b, const uint64_t *open);

static inline int box_state_of(const box_state_map *s, int box, int player) {
    const cell_box_states *own = &s->of[box];
    for (unsigned hanging = own->hanging; hanging; hanging &= hanging - 1) {
        int direction = __builtin_ctz(hanging);
        const cell_box_states *top = &s->of[s->board->next[box][direction]];
        if (s->of[player].order >= top->order && s->of[player].order <= top->last_below) {
            return own->by_side[direction];
        }
    }
    return own->main_state;
}

#endif
