/* The straight scans of jump point search, which look at SCAN_CELLS cells of a row or column at a
 * time. */
#ifndef PZ_GRID_JUMP_SCANS_H
#define PZ_GRID_JUMP_SCANS_H

#include "grid/terrain/bit_planes.h"

/* The functions so marked are inlined, so that each rule and direction gets code of its own. */
#define SPECIALISED static inline __attribute__((always_inline))

/* A cell in the plane that has the lines of one direction. */
typedef struct {
    bit_plane plane;
    size_t bit;
    bool is_forward; /* the direction is right or down */
} scanner;

SPECIALISED bool is_along_row(int direction) {
    return direction == LEFT || direction == RIGHT;
}

/* Moves by so many rows and columns. */
SPECIALISED void move_scanner(scanner *s, int direction, pz_pos by) {
    s->bit += (size_t)(is_along_row(direction) ? s->plane.stride * 8 * by.row + by.col
                                               : s->plane.stride * 8 * by.col + by.row);
}

SPECIALISED scanner scanner_at(const bit_planes *planes, pz_pos cell, int direction) {
    scanner s = {is_along_row(direction) ? planes->by_rows : planes->by_cols, 0,
                 direction == RIGHT || direction == DOWN};
    move_scanner(&s, direction, (pz_pos){cell.row + PLANE_MARGIN, cell.col + PLANE_MARGIN});
    return s;
}

/* The cell and those ahead of it, on its own line or one beside it. It has the lowest bit going
 * forward, and else the highest. */
SPECIALISED uint64_t cells_ahead(scanner s, ptrdiff_t beside) {
    const uint8_t *at = s.plane.bytes + s.bit / 8 + beside * s.plane.stride;
    return s.is_forward ? load_bits(at) >> s.bit % 8 : load_bits(at - 7) << (7 - s.bit % 8);
}

/* Gives each bit to the cell so many further on. */
SPECIALISED uint64_t moved_ahead(scanner s, uint64_t cells, int steps) {
    return s.is_forward ? cells << steps : cells >> steps;
}

SPECIALISED bool has_cell(scanner s, uint64_t cells, int steps) {
    return s.is_forward ? cells >> steps & 1 : cells >> (63 - steps) & 1;
}

/* Where a straight run ends: at a jump point, or before a wall. */
typedef struct {
    int steps;
    bool is_jump_point;
} run_end;

/* Finds the first cell ahead that is a wall, or beside which a wall has just ended. If steps may
 * cut corners, the jump point is the cell before that. The cell that it starts on is never one. */
SPECIALISED run_end scan(scanner s, bool cuts) {
    const uint64_t window =
        s.is_forward ? lowest_bits(SCAN_CELLS) << 1 : lowest_bits(SCAN_CELLS) << (63 - SCAN_CELLS);
    for (int steps = 0;; steps += SCAN_CELLS) {
        uint64_t own = cells_ahead(s, 0);
        uint64_t one = cells_ahead(s, -1);
        uint64_t other = cells_ahead(s, 1);
        uint64_t ended = (one & ~moved_ahead(s, one, 1)) | (other & ~moved_ahead(s, other, 1));
        ended &= cuts && steps == 0 ? moved_ahead(s, UINT64_MAX, 2) : UINT64_MAX;
        uint64_t stops = (ended | ~own) & window;
        if (__builtin_expect(stops != 0, true)) {
            int first = s.is_forward ? __builtin_ctzll(stops) : __builtin_clzll(stops);
            bool is_jump_point = has_cell(s, cuts ? ended : own, first);
            return (run_end){steps + first - (cuts || !is_jump_point), is_jump_point};
        }
        s.bit += (size_t)(s.is_forward ? SCAN_CELLS : -SCAN_CELLS);
    }
}

/* Whether the diagonal step is legal that goes ahead and to the line on one side. */
SPECIALISED bool can_step_aside(scanner s, pz_diagonal rule, int side) {
    uint64_t beside = cells_ahead(s, side);
    uint64_t passable = passable_sides(rule, cells_ahead(s, 0), moved_ahead(s, beside, 1));
    return has_cell(s, beside & passable, 1);
}

#endif
