/* Packs a grid into bits by rows, and transposes those in blocks of 64 by 64 to get the columns. */
#include "grid/terrain/bit_planes.h"

#include "grid/terrain/avx2.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum { BLOCK = 64, LANES = 4 };

/* The same row of four blocks that lie one below the other. */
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

/* Transposes so many blocks, from this row and column down. */
static inline void transpose_blocks(const bit_planes *planes, int row, int col, int count) {
    const bit_planes p = *planes;
    block_rows blocks[BLOCK];
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK; i++) {
        block_rows words = {0};
        for (int lane = 0; lane < count; lane++) {
            words[lane] = load_bits(plane_byte(&p.by_rows, row + lane * BLOCK + i, col));
        }
        blocks[i] = words;
    }
    transpose(blocks);
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK; i++) {
        for (int lane = 0; BYTE_ORDER != LITTLE_ENDIAN && lane < LANES; lane++) {
            blocks[i][lane] = htole64(blocks[i][lane]);
        }
        memcpy(plane_byte(&p.by_cols, col + i, row), &blocks[i], (size_t)count * sizeof(uint64_t));
    }
}

/* Fills in the columns of one band of blocks, from this one on. The counts are constants, for
 * speed. */
static bool fill_columns(const bit_planes *planes, pz_budget *budget, int rows, int col) {
    bool going = true;
    for (int row = 0; going && row < rows; row += LANES * BLOCK) {
        switch ((rows - row - 1) / BLOCK) {
        case 0:
            transpose_blocks(planes, row, col, 1);
            break;
        case 1:
            transpose_blocks(planes, row, col, 2);
            break;
        case 2:
            transpose_blocks(planes, row, col, 3);
            break;
        default:
            transpose_blocks(planes, row, col, LANES);
        }
        going = pz_spend(budget, BLOCK);
    }
    return going;
}

FOR_AVX2 static bool fill_columns_avx2(const bit_planes *planes, pz_budget *budget, int rows,
                                       int col) {
    return fill_columns(planes, budget, rows, col);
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

#ifdef __x86_64__
/* The same for a grid of bytes, 64 cells at a time. `others` stays 0 while each is 0 or the cost.
 */
__attribute__((target("avx512bw"))) static bool
fill_rows_avx512(const bit_planes *planes, pz_budget *budget, const pz_grid *grid, uint8_t cost) {
    enum { ROWS_PER_CHECK = 16 };
    const __m512i wanted = _mm512_set1_epi8((char)cost);
    const size_t cols = (size_t)grid->cols;
    const uint8_t *costs = grid->byte_costs;
    const bit_plane plane = planes->by_rows;
    __m512i others = {0};
    for (int row = 0, rows = grid->rows; row < rows; row++, costs += cols) {
        uint8_t *bytes = plane_byte(&plane, row, 0);
        for (size_t done = 0; done < cols; done += BLOCK) {
            __m512i own =
                done + BLOCK <= cols
                    ? _mm512_loadu_si512(costs + done)
                    : _mm512_maskz_loadu_epi8(lowest_bits((int)(cols - done)), costs + done);
            others |= _mm512_min_epu8(own, own ^ wanted);
            memcpy(bytes + done / 8, &(uint64_t){_mm512_test_epi8_mask(own, own)},
                   sizeof(uint64_t));
        }
        if ((row + 1) % ROWS_PER_CHECK == 0 &&
            (_mm512_test_epi8_mask(others, others) ||
             !pz_spend(budget, ROWS_PER_CHECK * (1 + cols / BLOCK)))) {
            return false;
        }
    }
    return !_mm512_test_epi8_mask(others, others);
}
#endif

static bool fill_rows_quickly(const bit_planes *planes, pz_budget *budget, const pz_grid *grid,
                              double cost) {
#ifdef __x86_64__
    if (grid->byte_costs && fits_a_byte(cost) && grid->cols >= 2 * BLOCK &&
        __builtin_cpu_supports("avx512bw")) {
        return fill_rows_avx512(planes, budget, grid, (uint8_t)cost);
    }
#endif
    return (has_avx2() ? fill_rows_avx2 : fill_rows)(planes, budget, grid, cost);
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
    if (!fill_rows_quickly(planes, arena->budget, grid, cost)) {
        pz_release(arena, bytes);
        *planes = (bit_planes){0};
    }
    return planes->by_rows.bytes != NULL;
}

bool pz_pack_columns(bit_planes *planes, pz_budget *budget, const pz_grid *grid, int first,
                     int last) {
    if (planes->first_col == planes->end_col) {
        planes->first_col = planes->end_col = max_int(first, 0) / BLOCK * BLOCK;
    }
    while (planes->first_col > max_int(first, 0) ||
           planes->end_col <= min_int(last, grid->cols - 1)) {
        bool is_left = planes->first_col > max_int(first, 0);
        int col = is_left ? planes->first_col - BLOCK : planes->end_col;
        if (!(has_avx2() ? fill_columns_avx2 : fill_columns)(planes, budget, grid->rows, col)) {
            return false;
        }
        planes->first_col = min_int(planes->first_col, col);
        planes->end_col = max_int(planes->end_col, col + BLOCK);
    }
    /* Past the grid's edges there is nothing left to fill in. */
    planes->first_col = planes->first_col > 0 ? planes->first_col : -PZ_GRID_MAX_CELLS;
    planes->end_col = planes->end_col < grid->cols ? planes->end_col : 2 * PZ_GRID_MAX_CELLS;
    return true;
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
