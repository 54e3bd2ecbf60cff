/* The legal steps of a grid as bits, with a plane for each of the eight headings. In a heading's
 * plane, the cell that a step enters has the bit after that of the cell that it leaves. So a run of
 * equal steps is checked a word at a time, in the same way whatever its heading. */
#ifndef PZ_GRID_STEP_PLANES_H
#define PZ_GRID_STEP_PLANES_H

#include "grid/terrain/bit_planes.h"

/* Numbers the cells of one plane. */
typedef struct {
    int origin, per_row, per_col;
} plane_layout;

typedef struct {
    plane_layout layouts[HEADINGS];
    size_t size;    /* in bytes. Other sets of bits can use the same layouts */
    uint8_t *legal; /* a cell's bit is set if it is open, and the step from it is legal */
} step_planes;

/* Makes the planes of a grid with these open cells. False if the budget stops it. */
bool pz_step_planes_open(step_planes *planes, pz_arena *arena, const pz_grid *grid,
                         const bit_planes *open, pz_diagonal rule);

/* The number of a cell's bit in a heading's plane. The cell must be inside the grid. */
static inline int bit_of_cell(const step_planes *planes, int heading, pz_pos cell) {
    const plane_layout *layout = &planes->layouts[heading];
    return layout->origin + layout->per_row * cell.row + layout->per_col * cell.col;
}

static inline void set_bit(uint8_t *bytes, int bit) {
    bytes[bit >> 3] |= (uint8_t)(1 << (bit & 7));
}

/* At least SCAN_CELLS bits, from this one on. */
static inline uint64_t bits_from(const uint8_t *bytes, int bit) {
    return load_bits(bytes + (bit >> 3)) >> (bit & 7);
}

/* How many bits in a row, from this one on, have the given value. It may stop counting once they
 * reach `enough`. */
static inline int count_equal_bits(const uint8_t *bytes, int bit, bool value, int enough) {
    for (int count = 0;; count += SCAN_CELLS) {
        uint64_t bits = bits_from(bytes, bit + count);
        int equal = __builtin_ctzll((value ? ~bits : bits) | UINT64_C(1) << SCAN_CELLS);
        if (equal < SCAN_CELLS || count + equal >= enough) {
            return count + equal;
        }
    }
}

/* How many steps in a row are legal from a cell. It may stop counting once they reach `enough`. */
static inline int count_legal_steps(const step_planes *planes, pz_pos from, int heading,
                                    int enough) {
    return count_equal_bits(planes->legal, bit_of_cell(planes, heading, from), true, enough);
}

#endif
