/* Packs a grid into bits by rows, and transposes those in blocks of 64 by 64 to get the columns. */
#include "grid/bit_planes.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { BLOCK = 64 };

static size_t padded(int cells) {
    return ((size_t)cells + PLANE_MARGIN + PLANE_MARGIN + BLOCK - 1) / BLOCK * BLOCK;
}

/* Returns how many cells it packed. Every x86-64 processor has SSE2. */
static int pack_by_sixteens(const uint8_t *costs, int count, uint8_t *bytes) {
    int done = 0;
#ifdef __SSE2__
    for (; costs && done + 16 <= count; done += 16) {
        __m128i walls =
            _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)(costs + done)), _mm_setzero_si128());
        memcpy(bytes + done / 8, &(uint16_t){(uint16_t)~_mm_movemask_epi8(walls)}, 2);
    }
#else
    (void)costs, (void)count, (void)bytes;
#endif
    return done;
}

static void pack_row(const pz_grid *grid, int row, uint8_t *bytes) {
    const uint8_t *costs =
        grid->byte_costs ? grid->byte_costs + grid_index(grid, (pz_pos){row, 0}) : NULL;
    for (int col = pack_by_sixteens(costs, grid->cols, bytes); col < grid->cols; col++) {
        bytes[col / 8] |= (uint8_t)((grid_cost(grid, (pz_pos){row, col}) > 0) << col % 8);
    }
}

/* Swaps two quarters of the block, then two of each quarter, and so on down to single bits. */
static void transpose(uint64_t block[BLOCK]) {
    uint64_t mask = UINT32_MAX;
#pragma GCC unroll 6
    for (int half = BLOCK / 2; half > 0; half /= 2, mask ^= mask << half) {
        for (int first = 0; first < BLOCK; first += 2 * half) {
            for (int i = first; i < first + half; i++) {
                uint64_t swapped = (block[i] >> half ^ block[i + half]) & mask;
                block[i] ^= swapped << half;
                block[i + half] ^= swapped;
            }
        }
    }
}

static void transpose_block(bit_plane from, bit_plane to, ptrdiff_t row, ptrdiff_t col) {
    uint64_t block[BLOCK];
    for (ptrdiff_t i = 0; i < BLOCK; i++) {
        block[i] = load_bits(from.bytes + (row + i) * from.stride + col / 8);
    }
    transpose(block);
    for (ptrdiff_t i = 0; i < BLOCK; i++) {
        memcpy(to.bytes + (col + i) * to.stride + row / 8, &(uint64_t){htole64(block[i])},
               sizeof *block);
    }
}

bool pz_bit_planes_open(bit_planes *planes, pz_arena *arena, const pz_grid *grid) {
    size_t rows = padded(grid->rows);
    size_t cols = padded(grid->cols);
    uint8_t *bytes = PZ_NEW_ZEROED(arena, uint8_t, 2 * (rows * cols / 8));
    if (!bytes) {
        return false;
    }
    *planes =
        (bit_planes){{bytes, (ptrdiff_t)cols / 8}, {bytes + rows * cols / 8, (ptrdiff_t)rows / 8}};
    bool goes_on = true;
    for (int row = 0; goes_on && row < grid->rows; row++) {
        pack_row(grid, row, plane_byte(&planes->by_rows, row, 0));
        goes_on = pz_spend(arena->budget, 2 + (size_t)grid->cols / (grid->costs ? 2 : 32));
    }
    for (size_t at = 0; goes_on && at < rows / BLOCK * (cols / BLOCK); at++) {
        transpose_block(planes->by_rows, planes->by_cols, (ptrdiff_t)(at / (cols / BLOCK) * BLOCK),
                        (ptrdiff_t)(at % (cols / BLOCK) * BLOCK));
        goes_on = pz_spend(arena->budget, BLOCK);
    }
    return goes_on;
}

bool pz_bit_planes_copy(bit_planes *planes, pz_arena *arena) {
    size_t plane_size = (size_t)(planes->by_cols.bytes - planes->by_rows.bytes);
    uint8_t *bytes = PZ_NEW(arena, uint8_t, 2 * plane_size);
    if (!bytes) {
        return false;
    }
    planes->by_rows.bytes = memcpy(bytes, planes->by_rows.bytes, 2 * plane_size);
    planes->by_cols.bytes = bytes + plane_size;
    pz_count_steps(arena->budget, plane_size / 16);
    return true;
}

static void set_bit(const bit_plane *plane, int line, int place, bool is_open) {
    uint8_t *byte = plane_byte(plane, line, place);
    *byte = (uint8_t)((*byte & ~(1 << place % 8)) | is_open << place % 8);
}

void pz_bit_planes_set(const bit_planes *planes, pz_pos cell, bool is_open) {
    set_bit(&planes->by_rows, cell.row, cell.col, is_open);
    set_bit(&planes->by_cols, cell.col, cell.row, is_open);
}
