/* The four directions on a board, their letters, and small arithmetic on cells, for every puzzle
 * that is played on one. The order is left, up, right, down, as in the LURD notation of moves. */
#ifndef PZ_CORE_DIRECTION_H
#define PZ_CORE_DIRECTION_H

#include <stdlib.h>

#include "puzzled/common.h"

enum { LEFT, UP, RIGHT, DOWN, DIRECTIONS };

static inline int opposite(int direction) {
    return direction ^ 2;
}

/* The lower-case letter of a direction. */
static inline char step_letter(int direction) {
    return "lurd"[direction];
}

static inline char capital_letter(int direction) {
    return "LURD"[direction];
}

/* The direction of a letter in either case; -1 for any other character. */
static inline int direction_of(char letter) {
    static const int8_t ONE_MORE[UINT8_MAX + 1] = {
        ['l'] = 1 + LEFT, ['u'] = 1 + UP, ['r'] = 1 + RIGHT, ['d'] = 1 + DOWN,
        ['L'] = 1 + LEFT, ['U'] = 1 + UP, ['R'] = 1 + RIGHT, ['D'] = 1 + DOWN};
    return ONE_MORE[(uint8_t)letter] - 1;
}

/* The cell one step away. It may be outside the board. */
static inline pz_pos neighbour(pz_pos cell, int direction) {
    return (pz_pos){cell.row + (direction == DOWN) - (direction == UP),
                    cell.col + (direction == RIGHT) - (direction == LEFT)};
}

static inline bool same_cell(pz_pos a, pz_pos b) {
    return a.row == b.row && a.col == b.col;
}

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int manhattan(pz_pos a, pz_pos b) {
    return abs(a.row - b.row) + abs(a.col - b.col);
}

#endif
