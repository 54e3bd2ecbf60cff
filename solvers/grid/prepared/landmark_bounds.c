/* The greatest difference between two rows of landmark costs, in portable code and in AVX2. */
#include "grid/prepared/landmarks.h"
#include "grid/terrain/avx2.h"

static unsigned narrow_bound(const narrow_row *cell, const narrow_row *goal) {
    int bound = 0;
    for (int i = 0; i < NARROW_COUNT; i++) {
        bound = max_int(bound, abs(cell->length[i] - goal->length[i]));
    }
    return (unsigned)bound;
}

static int32_t wide_bound(const wide_row *cell, const wide_row *goal) {
    int32_t bound = 0;
    for (int i = 0; i < WIDE_COUNT; i++) {
        bound = max_int(bound, goal->units[i] - cell->units[i]);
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
    __m256i sixteen = _mm256_max_epu16(differences(cell->length, goal->length),
                                       differences(cell->length + 16, goal->length + 16));
    __m128i eight =
        _mm_max_epu16(_mm256_castsi256_si128(sixteen), _mm256_extracti128_si256(sixteen, 1));
    return ~(unsigned)_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_xor_si128(eight, _mm_set1_epi8(-1)))) &
           UINT16_MAX;
}

/* The compiler makes vector code of the portable loop. */
FOR_AVX2 static int32_t wide_bound_avx2(const wide_row *cell, const wide_row *goal) {
    return wide_bound(cell, goal);
}
#endif

void pz_choose_bounds(landmarks *l, bool vectors) {
    l->narrow_bound = narrow_bound;
    l->wide_bound = wide_bound;
#ifdef __x86_64__
    if (vectors && has_avx2()) {
        l->narrow_bound = narrow_bound_avx2;
        l->wide_bound = wide_bound_avx2;
    }
#endif
    (void)vectors;
}
