#include "grid/landmarks.h"

static unsigned narrow_bound(const narrow_row *cell, const narrow_row *goal) {
    int bound = 0;
    for (int i = 0; i < NARROW_COUNT; i++) {
        bound = max_int(bound, abs(cell->to[i] - goal->to[i]));
    }
    return (unsigned)bound;
}

static float wide_bound(const wide_row *cell, const wide_row *goal) {
    float bound = 0;
    for (int i = 0; i < WIDE_COUNT; i++) {
        float difference = goal->of[i] - cell->of[i];
        bound = difference > bound ? difference : bound;
    }
    return bound;
}

#ifdef __x86_64__
#include <immintrin.h>

__attribute__((target("avx2"))) static inline __m256i differences(const uint16_t *one,
                                                                  const uint16_t *other) {
    __m256i a = _mm256_loadu_si256((const __m256i *)one);
    __m256i b = _mm256_loadu_si256((const __m256i *)other);
    return _mm256_or_si256(_mm256_subs_epu16(a, b), _mm256_subs_epu16(b, a));
}

/* One instruction gives the least of eight, so the greatest is found among the complements. */
__attribute__((target("avx2"))) static unsigned narrow_bound_avx2(const narrow_row *cell,
                                                                  const narrow_row *goal) {
    __m256i sixteen = _mm256_max_epu16(differences(cell->to, goal->to),
                                       differences(cell->to + 16, goal->to + 16));
    __m128i eight =
        _mm_max_epu16(_mm256_castsi256_si128(sixteen), _mm256_extracti128_si256(sixteen, 1));
    return ~(unsigned)_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_xor_si128(eight, _mm_set1_epi8(-1)))) &
           UINT16_MAX;
}

/* NOLINTBEGIN(portability-simd-intrinsics): the twin above is the portable form */
__attribute__((target("avx2"))) static float wide_bound_avx2(const wide_row *cell,
                                                             const wide_row *goal) {
    __m256 eight =
        _mm256_max_ps(_mm256_sub_ps(_mm256_loadu_ps(goal->of), _mm256_loadu_ps(cell->of)),
                      _mm256_sub_ps(_mm256_loadu_ps(goal->of + 8), _mm256_loadu_ps(cell->of + 8)));
    __m128 four = _mm_max_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps(eight, 1));
    __m128 two = _mm_max_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_max_ss(_mm_max_ss(two, _mm_movehdup_ps(two)), _mm_setzero_ps()));
}
/* NOLINTEND(portability-simd-intrinsics) */
#endif

void pz_choose_bounds(landmarks *l, bool vectors) {
    l->narrow_bound = narrow_bound;
    l->wide_bound = wide_bound;
#ifdef __x86_64__
    if (vectors && __builtin_cpu_supports("avx2")) {
        l->narrow_bound = narrow_bound_avx2;
        l->wide_bound = wide_bound_avx2;
    }
#endif
    (void)vectors;
}
