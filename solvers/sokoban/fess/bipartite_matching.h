/* Pairs boxes with slots that they can fill, as many as can be, by augmenting paths. Costs play no
 * part, so a set of slots is a few words. */
#ifndef PZ_SOKOBAN_BIPARTITE_MATCHING_H
#define PZ_SOKOBAN_BIPARTITE_MATCHING_H

#include "sokoban/board.h"

enum { NO_SLOT = -1 };

typedef struct {
    pz_budget *budget;
    size_t words; /* of a set of slots */
    int count;    /* of the boxes */
    const uint64_t *
        *allowed_slots; /* by box; the caller sets them. NULL for one that takes no part */
    int *slot_of, *box_in;
    uint64_t *offered, *vacant, *tried;
} bipartite_matching;

static inline size_t slot_words(const board *b) {
    return ((size_t)b->box_count + 63) / 64;
}

bool pz_bipartite_open(bipartite_matching *p, pz_arena *arena, const board *b);

/* Starts again with no boxes. Then set `offered` and `vacant` to the slots, and add boxes. */
static inline void bipartite_clear(bipartite_matching *p) {
    p->count = 0;
}

static inline int bipartite_add(bipartite_matching *p, const uint64_t *allowed_slots) {
    p->allowed_slots[p->count] = allowed_slots;
    p->slot_of[p->count] = NO_SLOT;
    return p->count++;
}

/* Takes the box out of its slot, and gives it other wants. */
void pz_bipartite_change(bipartite_matching *p, int box, const uint64_t *allowed_slots);

/* Pairs all the boxes that it can, and returns how many are left over. */
int pz_bipartite_maximise(bipartite_matching *p);

/* The slots that one more box could have, with none of the others left over for it. */
void pz_bipartite_spare_slots(const bipartite_matching *p, uint64_t *spare);

static inline bool slots_intersect(const bipartite_matching *p, const uint64_t *one,
                                   const uint64_t *other) {
    uint64_t shared = 0;
    for (size_t word = 0; word < p->words; word++) {
        shared |= one[word] & other[word];
    }
    return shared != 0;
}

#endif
