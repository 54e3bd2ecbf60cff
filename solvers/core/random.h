/* Seeded random numbers that are the same on every machine (SplitMix64). */
#ifndef PZ_CORE_RANDOM_H
#define PZ_CORE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} pz_random;

/* From `least` to `most`, both included. */
static inline int random_between(pz_random *d, int least, int most) {
    uint64_t z = d->state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    uint64_t faces = (uint64_t)((int64_t)most - least + 1);
    return least + (faces ? (int)((z ^ z >> 31) % faces) : 0);
}

static inline int random_chance(pz_random *d, int chance) {
    return random_between(d, 0, 99) < chance;
}

#endif
