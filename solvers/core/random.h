/* A seeded random generator (SplitMix64) that gives the same numbers on every machine. The level
 * generator, randomised searches and the property tests use it. */
#ifndef PZ_CORE_RANDOM_H
#define PZ_CORE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state; /* set it to the seed */
} pz_random;

static inline uint64_t random_bits(pz_random *random) {
    uint64_t z = random->state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return z ^ z >> 31;
}

/* A number from `least` to `most`, both included. */
static inline int random_between(pz_random *random, int least, int most) {
    uint64_t bits = random_bits(random);
    uint64_t choices = (uint64_t)((int64_t)most - least + 1);
    return least + (choices ? (int)(bits % choices) : 0);
}

/* True `percent` times in a hundred. */
static inline int random_chance(pz_random *random, int percent) {
    return random_between(random, 0, 99) < percent;
}

#endif
