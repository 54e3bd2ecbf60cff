/* Lets a hot function be compiled a second time for processors that have AVX2 and BMI2, with the
 * choice made at run time. The grid's engines use it, so that one binary runs on any x86-64.
 *
 * Write a wrapper marked FOR_AVX2 that calls the portable function, and call the wrapper only if
 * has_avx2(). Everything that it calls in the same file is inlined into it. */
#ifndef PZ_GRID_AVX2_H
#define PZ_GRID_AVX2_H

#include <stdbool.h>

#ifdef __x86_64__
#define FOR_AVX2 __attribute__((target("avx2,bmi,bmi2,lzcnt"), flatten))
#else
#define FOR_AVX2
#endif

/* Every processor that has the first two also has the others. */
static inline bool has_avx2(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

#endif
