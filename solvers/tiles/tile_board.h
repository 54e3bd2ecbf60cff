/* A sliding-tile puzzle in the form that its searches use. Cells are numbered row after row, and
 * each tile is named by its home: the cell that the goal has it in. So every goal looks the same to
 * a search, but for where its blank is. */
#ifndef PZ_TILES_TILE_BOARD_H
#define PZ_TILES_TILE_BOARD_H

#include <string.h>

#include "core/direction.h"
#include "puzzled/tiles.h"

enum { MAX_TILE_CELLS = PZ_TILES_MAX_SIDE * PZ_TILES_MAX_SIDE };

typedef struct {
    int rows, cols, cells;
    int blank, blank_home;
    uint8_t tiles[MAX_TILE_CELLS]; /* at the start; the blank's cell has `blank_home` */
    uint8_t row_of[MAX_TILE_CELLS], col_of[MAX_TILE_CELLS];
    uint8_t neighbour_count[MAX_TILE_CELLS];
    uint8_t neighbours[MAX_TILE_CELLS][DIRECTIONS];
} tile_board;

/* Whether the size is in range, and the board and the goal each hold every number once. */
bool pz_tiles_are_valid(const pz_tiles *tiles);

/* Converts a valid puzzle. */
void pz_tile_board_init(tile_board *board, const pz_tiles *tiles);

/* Whether any moves lead to the goal. */
bool pz_tile_board_is_solvable(const tile_board *board);

static inline pz_pos position_of(const tile_board *board, int cell) {
    return (pz_pos){board->row_of[cell], board->col_of[cell]};
}

/* The Manhattan distance between two cells. */
static inline int cell_distance(const tile_board *board, int a, int b) {
    return manhattan(position_of(board, a), position_of(board, b));
}

/* Writes the cells next to `cell` into an array of DIRECTIONS, and returns how many there are. */
static inline int list_neighbours(const tile_board *board, int cell, uint8_t *neighbours) {
    memcpy(neighbours, board->neighbours[cell], DIRECTIONS);
    return board->neighbour_count[cell];
}

/* The same, without the cells that are marked in `is_finished`. */
static inline int list_unfinished_neighbours(const tile_board *board, const bool *is_finished,
                                             int cell, uint8_t *neighbours) {
    int count = 0;
    for (int i = 0; i < board->neighbour_count[cell]; i++) {
        neighbours[count] = board->neighbours[cell][i];
        count += !is_finished[neighbours[count]];
    }
    return count;
}

#endif
