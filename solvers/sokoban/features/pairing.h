/* Pairs boxes with slots that they can fill, as many as can be, by augmenting paths. Costs play no
 * part, so a set of slots is a few words. */
#ifndef PZ_SOKOBAN_PAIRING_H
#define PZ_SOKOBAN_PAIRING_H

#include "sokoban/board.h"

enum { NO_SLOT = -1 };

typedef struct {
    pz_budget *budget;
    size_t words;           /* of a set of slots */
    int count;              /* of the boxes */
    const uint64_t **wants; /* by box; the caller sets them. NULL for one that takes no part */
    int *slot_of, *box_in;
    uint64_t *offered, *vacant, *tried;
} pairing;

static inline size_t slot_words(const board *b) {
    return ((size_t)b->box_count + 63) / 64;
}

bool pz_pairing_open(pairing *p, pz_arena *arena, const board *b);

/* Starts again with no boxes. Then set `offered` and `vacant` to the slots, and add boxes. */
static inline void pairing_clear(pairing *p) {
    p->count = 0;
}

static inline int pairing_add(pairing *p, const uint64_t *wants) {
    p->wants[p->count] = wants;
    p->slot_of[p->count] = NO_SLOT;
    return p->count++;
}

/* Takes the box out of its slot, and gives it other wants. */
void pz_pairing_change(pairing *p, int box, const uint64_t *wants);

/* Pairs all the boxes that it can, and returns how many are left over. */
int pz_pairing_complete(pairing *p);

/* The slots that one more box could have, with none of the others left over for it. */
void pz_pairing_spare(const pairing *p, uint64_t *spare);

static inline bool slots_meet(const pairing *p, const uint64_t *one, const uint64_t *other) {
    uint64_t shared = 0;
    for (size_t word = 0; word < p->words; word++) {
        shared |= one[word] & other[word];
    }
    return shared != 0;
}

#endif
