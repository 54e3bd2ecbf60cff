#include "grid/bit_planes.h"

static int padded(int cells) {
    return (cells + 7) / 8 * 8 + 2 * PLANE_MARGIN;
}

/* A bit for each of eight bytes that is not 0: the product gathers their top bits. */
static uint8_t pack_eight(const uint8_t *costs) {
    const uint64_t low = UINT64_C(0x7F7F7F7F7F7F7F7F);
    uint64_t word = load_bits(costs);
    uint64_t tops = (word | ((word & low) + low)) & ~low;
    return (uint8_t)((tops >> 7) * UINT64_C(0x0102040810204080) >> 56);
}

static void pack_row(const pz_grid *grid, int row, uint8_t *bytes) {
    int col = 0;
    for (; grid->byte_costs && col + 8 <= grid->cols; col += 8) {
        bytes[col / 8] = pack_eight(grid->byte_costs + grid_index(grid, (pz_pos){row, col}));
    }
    for (; col < grid->cols; col++) {
        bytes[col / 8] |= (uint8_t)((grid_cost(grid, (pz_pos){row, col}) > 0) << col % 8);
    }
}

/* Swaps the corners of blocks of 2 by 2, then of 4 by 4, then of the whole. */
static uint64_t transposed(uint64_t block) {
    static const uint64_t masks[] = {UINT64_C(0x00AA00AA00AA00AA), UINT64_C(0x0000CCCC0000CCCC), UINT64_C(0x00000000F0F0F0F0)};
    for (int level = 0; level < 3; level++) {
        uint64_t swapped = (block ^ block >> (7 << level)) & masks[level];
        block ^= swapped | swapped << (7 << level);
    }
    return block;
}

static void transpose_block(const bit_planes *planes, int row, int col) {
    const uint8_t *from = plane_byte(&planes->by_rows, row, col);
    uint64_t block = 0;
    for (int i = 0; i < 8; i++) {
        block |= (uint64_t)from[i * planes->by_rows.stride] << 8 * i;
    }
    block = transposed(block);
    uint8_t *to = (uint8_t *)plane_byte(&planes->by_cols, col, row);
    for (int i = 0; i < 8; i++) {
        to[i * planes->by_cols.stride] = (uint8_t)(block >> 8 * i);
    }
}

bool pz_bit_planes_open(bit_planes *planes, pz_arena *arena, const pz_grid *grid) {
    size_t size = (size_t)padded(grid->rows) * (size_t)padded(grid->cols) / 8;
    uint8_t *bytes = PZ_NEW_ZEROED(arena, uint8_t, 2 * size);
    if (!bytes) {
        return false;
    }
    *planes = (bit_planes){{bytes, padded(grid->cols) / 8}, {bytes + size, padded(grid->rows) / 8}};
    for (int first = 0; first < grid->rows; first += 8) {
        for (int row = first; row < min_int(first + 8, grid->rows); row++) {
            pack_row(grid, row, (uint8_t *)plane_byte(&planes->by_rows, row, 0));
        }
        for (int col = 0; col < grid->cols; col += 8) {
            transpose_block(planes, first, col);
        }
        if (!pz_spend(arena->budget, 8 + (size_t)grid->cols)) {
            return false;
        }
    }
    return true;
}
