/* The open cells of a grid as bits, stored once by rows and once by columns, so that a straight
 * line in any direction can be scanned 56 cells at a time. Jump point search and the subgoal graph
 * use them. */
#ifndef PZ_GRID_BIT_PLANES_H
#define PZ_GRID_BIT_PLANES_H

#include <endian.h>

#include "grid/terrain/cells.h"

/* A plane has a margin of walls on every side. It is a whole byte, so lines start at a byte. */
enum { PLANE_MARGIN = 8, SCAN_CELLS = 56 };

typedef struct {
    uint8_t *bytes;
    ptrdiff_t stride; /* in bytes */
} bit_plane;

typedef struct {
    bit_plane by_rows, by_cols;
    int first_col, end_col; /* the columns that `by_cols` has so far; they may lie far outside */
} bit_planes;

/* Makes the planes of a grid whose open cells all have this cost, and fills in `by_rows`. False if
 * it meets another cost, or if the budget stops it. */
bool pz_pack_rows(bit_planes *planes, pz_arena *arena, const pz_grid *grid, double cost);

/* Fills in `by_cols` from that, until it has at least the columns from `first` to `last`. Some of
 * those must be inside the grid. False if the budget stops it. */
bool pz_pack_columns(bit_planes *planes, pz_budget *budget, const pz_grid *grid, int first,
                     int last);

/* Points `planes` at a copy of its bits. False when the budget refuses the memory. */
bool pz_bit_planes_copy(bit_planes *planes, pz_arena *arena);

/* Opens or closes a cell in both planes. */
void pz_bit_planes_set(const bit_planes *planes, pz_pos cell, bool is_open);

/* The byte that has a cell's bit. `line` is the row in `by_rows` and the column in `by_cols`. */
static inline uint8_t *plane_byte(const bit_plane *plane, int line, int place) {
    return plane->bytes + (line + PLANE_MARGIN) * plane->stride + ((place + PLANE_MARGIN) >> 3);
}

/* Whether a cell is open. It may be in the margin. */
static inline bool is_open_bit(const bit_planes *planes, int row, int col) {
    return *plane_byte(&planes->by_rows, row, col) >> (col & 7) & 1;
}

/* The 64 cells that start at a byte, the first in the lowest bit. */
static inline uint64_t load_bits(const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return le64toh(word);
}

/* At least SCAN_CELLS cells of a row, from this one on. It may be in the margin. Past the row's
 * own margin come bits of the next row. */
static inline uint64_t open_bits_from(const bit_planes *planes, int row, int col) {
    return load_bits(plane_byte(&planes->by_rows, row, col)) >> (col & 7);
}

/* A word with its lowest bits set; fewer than 64. */
static inline uint64_t lowest_bits(int count) {
    return (UINT64_C(1) << count) - 1;
}

/* Whether a diagonal step may pass a wall. */
static inline bool cuts_corners(pz_diagonal rule) {
    return rule > PZ_DIAGONAL_BOTH_SIDES_OPEN;
}

/* Bit by bit, whether the rule lets a diagonal step pass between two cells, given which are open.
 */
static inline uint64_t passable_sides(pz_diagonal rule, uint64_t one, uint64_t other) {
    return rule == PZ_DIAGONAL_ALWAYS ? UINT64_MAX : cuts_corners(rule) ? one | other : one & other;
}

#endif
