/* Packs a grid into bits by rows, and transposes those in blocks of 64 by 64 to get the columns. */
#include "grid/terrain/bit_planes.h"

#include "grid/terrain/avx2.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum { BLOCK = 64, LANES = 4 };

/* The same row of four blocks that lie side by side. */
typedef uint64_t block_rows __attribute__((vector_size(LANES * sizeof(uint64_t))));

/* Whole blocks, with the margins round them. */
static size_t padded(int cells) {
    return ((size_t)cells + BLOCK - 1) / BLOCK * BLOCK + PLANE_MARGIN + PLANE_MARGIN;
}

/* Each function that packs cells sets the bits of those that have the given cost. It returns
 * whether all the others are walls. */

static bool pack_cells(const pz_grid *grid, pz_pos from, double cost, uint8_t *bytes) {
    bool is_uniform = true;
    for (; from.col < grid->cols; from.col++) {
        double own = grid_cost(grid, from);
        bytes[from.col / 8] |= (uint8_t)((own == cost) << from.col % 8);
        is_uniform &= own == cost || own == 0;
    }
    return is_uniform;
}

#ifdef __x86_64__
enum { GROUP = 32 };

FOR_AVX2 static inline uint32_t pack_group(const uint8_t *costs, __m256i cost, __m256i *others) {
    __m256i own = _mm256_loadu_si256((const __m256i *)costs);
    __m256i is_open = _mm256_cmpeq_epi8(own, cost);
    *others |= _mm256_andnot_si256(is_open, own);
    return (uint32_t)_mm256_movemask_epi8(is_open);
}

/* The last group is made of the row's last cells, shifted down. */
FOR_AVX2 static bool pack_groups(const uint8_t *costs, size_t count, uint8_t cost, uint8_t *bytes) {
    const __m256i wanted = _mm256_set1_epi8((char)cost);
    __m256i others[2] = {0};
    size_t done = 0;
    for (; done + BLOCK <= count; done += BLOCK) {
        uint64_t low = pack_group(costs + done, wanted, &others[0]);
        uint64_t high = pack_group(costs + done + GROUP, wanted, &others[1]);
        memcpy(bytes + done / 8, &(uint64_t){low | high << GROUP}, sizeof low);
    }
    for (; done < count; done += GROUP) {
        size_t first = done + GROUP <= count ? done : count - GROUP;
        uint32_t bits = pack_group(costs + first, wanted, &others[0]) >> (done - first);
        memcpy(bytes + done / 8, &bits, sizeof bits);
    }
    return _mm256_testz_si256(others[0] | others[1], others[0] | others[1]);
}
#endif

static bool pack_row(const pz_grid *grid, int row, double cost, uint8_t *bytes) {
    pz_pos first = {row, 0};
#ifdef __x86_64__
    if (grid->byte_costs && grid->cols >= GROUP && fits_a_byte(cost) && has_avx2()) {
        return pack_groups(grid->byte_costs + grid_index(grid, first), (size_t)grid->cols,
                           (uint8_t)cost, bytes);
    }
#endif
    return pack_cells(grid, first, cost, bytes);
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

/* Transposes up to four blocks, from this row and column on. Lanes beyond the row's end read on
 * into the same allocation, and are not written. */
static void transpose_blocks(const bit_planes *planes, const pz_grid *grid, int row, int col) {
    const uint8_t *in = plane_byte(&planes->by_rows, row, col);
    const bit_plane to = planes->by_cols;
    block_rows blocks[BLOCK];
    for (ptrdiff_t i = 0; i < BLOCK; i++) {
        memcpy(&blocks[i], in + i * planes->by_rows.stride, sizeof *blocks);
        for (int lane = 0; BYTE_ORDER != LITTLE_ENDIAN && lane < LANES; lane++) {
            blocks[i][lane] = le64toh(blocks[i][lane]);
        }
    }
    transpose(blocks);
    for (int lane = 0; lane < LANES && col < grid->cols; lane++, col += BLOCK) {
        uint8_t *out = plane_byte(&to, col, row);
#pragma GCC unroll 8
        for (ptrdiff_t i = 0; i < BLOCK; i++) {
            memcpy(out + i * to.stride, &(uint64_t){htole64(blocks[i][lane])}, sizeof(uint64_t));
        }
    }
}

static bool fill_columns(const bit_planes *planes, pz_budget *budget, const pz_grid *grid) {
    for (int row = 0; row < grid->rows; row += BLOCK) {
        for (int col = 0; col < grid->cols; col += LANES * BLOCK) {
            transpose_blocks(planes, grid, row, col);
            if (!pz_spend(budget, BLOCK)) {
                return false;
            }
        }
    }
    return true;
}

FOR_AVX2 static bool fill_columns_avx2(const bit_planes *planes, pz_budget *budget,
                                       const pz_grid *grid) {
    return fill_columns(planes, budget, grid);
}

static bool fill_rows(const bit_planes *planes, pz_budget *budget, const pz_grid *grid,
                      double cost) {
    size_t steps = 2 + (size_t)grid->cols / (grid->costs || !has_avx2() ? 2 : 64);
    for (int row = 0; row < grid->rows; row++) {
        if (!pack_row(grid, row, cost, plane_byte(&planes->by_rows, row, 0)) ||
            !pz_spend(budget, steps)) {
            return false;
        }
    }
    return true;
}

FOR_AVX2 static bool fill_rows_avx2(const bit_planes *planes, pz_budget *budget,
                                    const pz_grid *grid, double cost) {
    return fill_rows(planes, budget, grid, cost);
}

bool pz_pack_rows(bit_planes *planes, pz_arena *arena, const pz_grid *grid, double cost) {
    size_t rows = padded(grid->rows);
    size_t cols = padded(grid->cols);
    uint8_t *bytes = PZ_NEW_ZEROED(arena, uint8_t, 2 * (rows * cols / 8));
    if (!bytes) {
        return false;
    }
    *planes = (bit_planes){.by_rows = {bytes, (ptrdiff_t)cols / 8},
                           .by_cols = {bytes + rows * cols / 8, (ptrdiff_t)rows / 8}};
    if (!(has_avx2() ? fill_rows_avx2 : fill_rows)(planes, arena->budget, grid, cost)) {
        pz_release(arena, bytes);
        *planes = (bit_planes){0};
    }
    return planes->by_rows.bytes != NULL;
}

bool pz_pack_columns(const bit_planes *planes, pz_budget *budget, const pz_grid *grid) {
    return (has_avx2() ? fill_columns_avx2 : fill_columns)(planes, budget, grid);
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
