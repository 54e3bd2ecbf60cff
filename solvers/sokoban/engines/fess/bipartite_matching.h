/* A maximum matching of boxes to slots (cells that each take one box), without costs, by augmenting
 * paths (Kuhn's algorithm). evaluator.c uses it to count the boxes for which the packing plan has
 * no cell left, and unpacking_search.c to check that every box has a start cell of its own. A set
 * of slots is a bitset. */
#ifndef PZ_SOKOBAN_BIPARTITE_MATCHING_H
#define PZ_SOKOBAN_BIPARTITE_MATCHING_H

#include "sokoban/board/board.h"

enum { NO_SLOT = -1 };

typedef struct {
    pz_budget *budget;
    size_t words;                   /* the size of a set of slots */
    int count;                      /* the number of boxes */
    const uint64_t **allowed_slots; /* by box; NULL for a box that takes no part */
    int *slot_of, *box_in;
    uint64_t *offered, *vacant, *tried;
} bipartite_matching;

static inline size_t slot_words(const board *b) {
    return ((size_t)b->box_count + 63) / 64;
}

/* Allocates a matching for as many boxes and slots as the board has boxes. False if there is no
 * memory. */
bool pz_bipartite_open(bipartite_matching *p, pz_arena *arena, const board *b);

/* Removes all boxes. The caller then sets `offered` and `vacant` to the slots, and adds boxes. */
static inline void bipartite_clear(bipartite_matching *p) {
    p->count = 0;
}

/* Adds an unmatched box, and returns its number. */
static inline int bipartite_add(bipartite_matching *p, const uint64_t *allowed_slots) {
    p->allowed_slots[p->count] = allowed_slots;
    p->slot_of[p->count] = NO_SLOT;
    return p->count++;
}

/* Unmatches a box, and changes the slots that it may have. */
void pz_bipartite_change(bipartite_matching *p, int box, const uint64_t *allowed_slots);

/* Matches as many boxes as possible, and returns how many stay unmatched. */
int pz_bipartite_maximise(bipartite_matching *p);

/* Sets `spare` to the slots that one more box could take without unmatching another. */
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
