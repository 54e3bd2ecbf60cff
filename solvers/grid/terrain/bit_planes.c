/* Packs a grid into bits by rows, and transposes those in blocks of 64 by 64 to get the columns. */
#include "grid/terrain/bit_planes.h"

#include "grid/terrain/avx2.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum { BLOCK = 64, LANES = 4 };

/* The same row of four blocks that lie side by side. */
typedef uint64_t block_rows __attribute__((vector_size(LANES * sizeof(uint64_t))));

static size_t padded(int cells) {
    return ((size_t)cells + PLANE_MARGIN + PLANE_MARGIN + BLOCK - 1) / BLOCK * BLOCK;
}

#ifdef __x86_64__
static void pack_sixteen(const uint8_t *costs, uint8_t *bytes) {
    __m128i walls = _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)costs), _mm_setzero_si128());
    memcpy(bytes, &(uint16_t){(uint16_t)~_mm_movemask_epi8(walls)}, 2);
}

/* Packs the cells from `done` on. The last group is made of the row's last 16 cells, shifted down.
 * Its second byte may lie in the margin, and is then 0. */
static void pack_by_sixteens(const uint8_t *costs, int done, int count, uint8_t *bytes) {
    for (; done + 16 <= count; done += 16) {
        pack_sixteen(costs + done, bytes + done / 8);
    }
    if (done < count) {
        uint16_t last = 0;
        pack_sixteen(costs + count - 16, (uint8_t *)&last);
        memcpy(bytes + done / 8, &(uint16_t){(uint16_t)(last >> (done + 16 - count))}, 2);
    }
}

/* Packs whole groups of 64 cells, and returns how far it got. */
FOR_AVX2 static int pack_by_sixty_fours(const uint8_t *costs, int count, uint8_t *bytes) {
    const __m256i *in = (const __m256i *)costs;
    size_t words = (size_t)count / 64;
    for (size_t i = 0; i < words; i++) {
        __m256i low = _mm256_cmpeq_epi8(_mm256_loadu_si256(in + 2 * i), _mm256_setzero_si256());
        __m256i high =
            _mm256_cmpeq_epi8(_mm256_loadu_si256(in + 2 * i + 1), _mm256_setzero_si256());
        uint64_t walls = (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)_mm256_movemask_epi8(high)
                                                                   << 32;
        memcpy(bytes + 8 * i, &(uint64_t){~walls}, sizeof walls);
    }
    return (int)words * 64;
}
#endif

static void pack_row(const pz_grid *grid, int row, uint8_t *bytes) {
#ifdef __x86_64__
    if (grid->byte_costs && grid->cols >= 16) {
        const uint8_t *costs = grid->byte_costs + grid_index(grid, (pz_pos){row, 0});
        int done = has_avx2() ? pack_by_sixty_fours(costs, grid->cols, bytes) : 0;
        pack_by_sixteens(costs, done, grid->cols, bytes);
        return;
    }
#endif
    for (int col = 0; col < grid->cols; col++) {
        bytes[col / 8] |= (uint8_t)((grid_cost(grid, (pz_pos){row, col}) > 0) << col % 8);
    }
}

/* Exchanges, between two rows, the groups of `width` bits that lie across the diagonal. */
static inline void exchange(block_rows *upper, block_rows *lower, int width) {
    uint64_t low_groups = UINT64_MAX / ((UINT64_C(1) << width) + 1);
    block_rows difference = (*upper >> width ^ *lower) & low_groups;
    *upper ^= difference << width;
    *lower ^= difference;
}

/* Three rounds of exchanges among eight rows that are `gap` apart. They fit in the registers. */
static inline void exchange_eight(block_rows *rows, ptrdiff_t gap) {
#pragma GCC unroll 3
    for (ptrdiff_t apart = 4; apart > 0; apart /= 2) {
#pragma GCC unroll 8
        for (ptrdiff_t i = 0; i < 8; i++) {
            if ((i & apart) == 0) {
                exchange(&rows[i * gap], &rows[(i + apart) * gap], (int)(apart * gap));
            }
        }
    }
}

/* Swaps two quarters of each block, then two of each quarter, and so on down to single bits. */
static void transpose(block_rows blocks[BLOCK]) {
    for (ptrdiff_t i = 0; i < 8; i++) {
        exchange_eight(blocks + i, 8);
    }
    for (ptrdiff_t i = 0; i < 8; i++) {
        exchange_eight(blocks + 8 * i, 1);
    }
}

/* Transposes up to four blocks, from this row and column of `by_rows`. Lanes beyond the row's end
 * read on into the same allocation, and are not written. */
static void transpose_blocks(const bit_planes *planes, ptrdiff_t row, ptrdiff_t col) {
    const bit_plane from = planes->by_rows;
    const bit_plane to = planes->by_cols;
    block_rows blocks[BLOCK];
    for (ptrdiff_t i = 0; i < BLOCK; i++) {
        memcpy(&blocks[i], from.bytes + (row + i) * from.stride + col / 8, sizeof *blocks);
        for (int lane = 0; BYTE_ORDER != LITTLE_ENDIAN && lane < LANES; lane++) {
            blocks[i][lane] = le64toh(blocks[i][lane]);
        }
    }
    transpose(blocks);
    for (int lane = 0; lane < LANES && col < 8 * from.stride; lane++, col += BLOCK) {
        uint8_t *out = to.bytes + col * to.stride + row / 8;
#pragma GCC unroll 8
        for (ptrdiff_t i = 0; i < BLOCK; i++) {
            memcpy(out + i * to.stride, &(uint64_t){htole64(blocks[i][lane])}, sizeof(uint64_t));
        }
    }
}

static bool fill_planes(const bit_planes *planes, pz_budget *budget, const pz_grid *grid) {
    for (int row = 0; row < grid->rows; row++) {
        pack_row(grid, row, plane_byte(&planes->by_rows, row, 0));
        if (!pz_spend(budget, 2 + (size_t)grid->cols / (grid->costs ? 2 : 64))) {
            return false;
        }
    }
    for (ptrdiff_t row = 0; row < PLANE_MARGIN + grid->rows; row += BLOCK) {
        for (ptrdiff_t col = 0; col < PLANE_MARGIN + grid->cols; col += (ptrdiff_t)LANES * BLOCK) {
            transpose_blocks(planes, row, col);
            if (!pz_spend(budget, BLOCK)) {
                return false;
            }
        }
    }
    return true;
}

FOR_AVX2 static bool fill_planes_avx2(const bit_planes *planes, pz_budget *budget,
                                      const pz_grid *grid) {
    return fill_planes(planes, budget, grid);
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
    return has_avx2() ? fill_planes_avx2(planes, arena->budget, grid)
                      : fill_planes(planes, arena->budget, grid);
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
