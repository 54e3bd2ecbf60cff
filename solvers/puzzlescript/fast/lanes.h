/* A vector with one bit for each of LANES positions, which the including file defines. */
#ifndef PZ_PUZZLESCRIPT_LANES_H
#define PZ_PUZZLESCRIPT_LANES_H

#include <string.h>

#include "core/arena.h"

#ifndef LANES
#define LANES 128
#endif

#if LANES > 128
#include <immintrin.h>
#endif

enum { LANE_WORDS = LANES / 64 };

typedef uint64_t lanes __attribute__((vector_size(LANES / 8)));

#define NO_LANES ((lanes){0})
#define ALL_LANES (~NO_LANES)

static inline bool any(lanes set) {
#if LANES == 512
    return _mm512_test_epi64_mask((__m512i)set, (__m512i)set) != 0;
#elif LANES == 256
    return !_mm256_testz_si256((__m256i)set, (__m256i)set);
#else
    return (set[0] | set[1]) != 0;
#endif
}

/* The lanes below `end`. */
static inline lanes first_lanes(size_t end) {
    lanes set = NO_LANES;
    for (size_t word = 0; word * 64 < end; word++) {
        set[word] = end - word * 64 >= 64 ? UINT64_MAX : (UINT64_C(1) << end % 64) - 1;
    }
    return set;
}

/* 64 bits for each lane. It is *sliced* if row b has bit b of every lane. The other way round, each
 * lane's bits are the word that word_of_lane says. */
typedef union {
    lanes rows[64];
    uint64_t words[LANES];
} lane_matrix;

static inline size_t word_of_lane(size_t lane) {
    return lane % 64 * LANE_WORDS + lane / 64;
}

static inline void swap_bits(lanes *low, lanes *high, int distance, uint64_t mask) {
    lanes swapped = (*low >> distance ^ *high) & mask;
    *high ^= swapped;
    *low ^= swapped << distance;
}

/* Three of a transposition's six stages, on eight rows that are `gap` apart. */
static inline void transpose_eight(lanes *rows, int gap, const uint64_t masks[3]) {
    lanes held[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        held[i] = rows[(ptrdiff_t)i * gap];
    }
#pragma GCC unroll 3
    for (int stage = 0; stage < 3; stage++) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            if (!(i >> stage & 1)) {
                swap_bits(&held[i], &held[i + (1 << stage)], gap << stage, masks[stage]);
            }
        }
    }
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        rows[(ptrdiff_t)i * gap] = held[i];
    }
}

/* Turns a sliced matrix into words, or words into a sliced matrix. */
static inline void transpose(lane_matrix *matrix) {
    static const uint64_t MASKS[6] = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
                                      0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    for (size_t i = 0; i < 8; i++) {
        transpose_eight(matrix->rows + 8 * i, 1, MASKS);
    }
    for (size_t i = 0; i < 8; i++) {
        transpose_eight(matrix->rows + i, 8, MASKS + 3);
    }
}

/* An arena does not align its blocks for vectors. */
static inline lanes *aligned_in(char *block) {
    return block ? (lanes *)(block + (-(uintptr_t)block & (sizeof(lanes) - 1))) : NULL;
}

/* A growing array of vectors. Initialise it with {0}. */
typedef struct {
    lanes *items;
    size_t capacity;
    void *block;
} lane_array;

/* Makes room for `count`, and keeps what was there. False when the budget refuses. */
static inline bool reserve_lanes(pz_arena *arena, lane_array *array, size_t count) {
    if (count <= array->capacity) {
        return true;
    }
    size_t capacity = count + count / 2;
    void *block = pz_resize(arena, NULL, capacity + 1, sizeof(lanes));
    if (block && array->block) {
        memcpy(aligned_in(block), array->items, array->capacity * sizeof(lanes));
        pz_release(arena, array->block);
    }
    *array = block ? (lane_array){aligned_in(block), capacity, block} : *array;
    return block != NULL;
}

#endif
