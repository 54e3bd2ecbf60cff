/* The open cells of a grid as bits, once by rows and once by columns, so that a straight run in any
 * direction is scanned 56 cells at a time. */
#ifndef PZ_GRID_BIT_PLANES_H
#define PZ_GRID_BIT_PLANES_H

#include <endian.h>

#include "grid/terrain.h"

/* Walls on every side. Being a whole byte, they keep the rows aligned. */
enum { PLANE_MARGIN = 8, SCAN_CELLS = 56 };

typedef struct {
    uint8_t *bytes;
    ptrdiff_t stride; /* in bytes */
} bit_plane;

typedef struct {
    bit_plane by_rows, by_cols;
} bit_planes;

bool pz_bit_planes_open(bit_planes *planes, pz_arena *arena, const pz_grid *grid);

static inline const uint8_t *plane_byte(const bit_plane *plane, int line, int place) {
    return plane->bytes + (line + PLANE_MARGIN) * plane->stride + ((place + PLANE_MARGIN) >> 3);
}

static inline bool is_open_bit(const bit_planes *planes, int row, int col) {
    return *plane_byte(&planes->by_rows, row, col) >> (col & 7) & 1;
}

static inline uint64_t load_bits(const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return le64toh(word);
}

/* Where a straight run ends: at a wall, or at a *jump point*, a cell beside which a wall has just
 * ended. Only there can a shortest way need to turn. */
typedef struct {
    int steps; /* to the jump point, or to the last open cell */
    bool jumps;
} run_end;

static inline run_end scan_up(const bit_plane *plane, int line, int place) {
    int shift = place & 7;
    const uint8_t *at = plane_byte(plane, line, place);
    for (int steps = 0;; steps += SCAN_CELLS, at += SCAN_CELLS / 8) {
        uint64_t own = load_bits(at) >> shift;
        uint64_t one = load_bits(at - plane->stride) >> shift;
        uint64_t other = load_bits(at + plane->stride) >> shift;
        uint64_t stops = ((one & ~(one << 1)) | (other & ~(other << 1)) | ~own) &
                         ((UINT64_C(2) << SCAN_CELLS) - 2);
        if (stops) {
            int first = __builtin_ctzll(stops);
            bool jumps = own >> first & 1;
            return (run_end){steps + first - !jumps, jumps};
        }
    }
}

static inline run_end scan_down(const bit_plane *plane, int line, int place) {
    int shift = 7 - (place & 7);
    const uint8_t *at = plane_byte(plane, line, place) - 7;
    for (int steps = 0;; steps += SCAN_CELLS, at -= SCAN_CELLS / 8) {
        uint64_t own = load_bits(at) << shift;
        uint64_t one = load_bits(at - plane->stride) << shift;
        uint64_t other = load_bits(at + plane->stride) << shift;
        uint64_t stops = ((one & ~(one >> 1)) | (other & ~(other >> 1)) | ~own) &
                         (UINT64_MAX >> 1 & UINT64_MAX << (63 - SCAN_CELLS));
        if (stops) {
            int first = __builtin_clzll(stops);
            bool jumps = own << first >> 63;
            return (run_end){steps + first - !jumps, jumps};
        }
    }
}

#endif
