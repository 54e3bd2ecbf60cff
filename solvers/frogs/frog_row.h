/* What the frog engines share. */
#ifndef PZ_FROGS_FROG_ROW_H
#define PZ_FROGS_FROG_ROW_H

#include "core/arena.h"
#include "core/result_builder.h"
#include "puzzled/frogs.h"

enum { EMPTY_CUP = '*', MAX_COLOURS = 26 };

/* A row with its colours numbered from 1, and 0 for the empty cup. */
typedef struct {
    uint8_t cups[PZ_FROGS_MAX_CUPS];
    int gap;
} frog_row;

typedef struct {
    pz_arena *arena;
    int cups, colours, max_jump;
    frog_row start, goal;
    PZ_ARRAY(uint8_t) gaps; /* once found: where the empty cup is after each jump */
} frog_search;

static inline void jump_from(frog_row *row, int cup) {
    row->cups[row->gap] = row->cups[cup];
    row->cups[cup] = 0;
    row->gap = cup;
}

static inline int first_jumper(const frog_search *search, int gap) {
    return gap > search->max_jump ? gap - search->max_jump : 0;
}

static inline int last_jumper(const frog_search *search, int gap) {
    return gap + search->max_jump < search->cups ? gap + search->max_jump : search->cups - 1;
}

/* No way from `row` to the goal has fewer jumps. It is 0 only at the goal. */
int pz_frogs_bound(const frog_search *search, const frog_row *row);

/* The engines take their tables from `arena`. */

/* Any puzzle. It also stops after `max_expanded` rows. */
search_end pz_frogs_astar(pz_arena *arena, frog_search *search, uint64_t max_expanded);

/* A puzzle whose orders can be ranked, and whose start is not its goal. */
search_end pz_frogs_dense(pz_arena *arena, frog_search *search);

#endif
