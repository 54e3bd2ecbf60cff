/* A frog puzzle in the form that its searches use, and the jump that they all make. A move is the
 * number of the cup whose frog jumps, which is the cup that becomes empty. */
#ifndef PZ_FROGS_FROG_ROW_H
#define PZ_FROGS_FROG_ROW_H

#include <string.h>

#include "puzzled/frogs.h"

enum { EMPTY_CUP = '*', MAX_COLOURS = 26 };

/* A row with its colours numbered from 1, and 0 for the empty cup. */
typedef struct {
    uint8_t cups[PZ_FROGS_MAX_CUPS];
    int gap; /* the empty cup */
} frog_row;

/* The start and the goal hold the same frogs. */
typedef struct {
    int cups, colours;
    int max_jump; /* at most `cups` */
    frog_row start, goal;
} frog_puzzle;

/* The frog in `cup` jumps into the empty cup. */
static inline void jump_from(frog_row *row, int cup) {
    row->cups[row->gap] = row->cups[cup];
    row->cups[cup] = 0;
    row->gap = cup;
}

/* The first and the last cup within a jump of the empty one. */
static inline int first_jumper(const frog_puzzle *puzzle, int gap) {
    return gap > puzzle->max_jump ? gap - puzzle->max_jump : 0;
}

static inline int last_jumper(const frog_puzzle *puzzle, int gap) {
    return gap + puzzle->max_jump < puzzle->cups ? gap + puzzle->max_jump : puzzle->cups - 1;
}

/* Writes the cups whose frogs can jump, and returns how many there are. */
static inline int list_jumpers(const frog_puzzle *puzzle, int gap, uint8_t *cups) {
    int count = 0;
    for (int cup = first_jumper(puzzle, gap); cup <= last_jumper(puzzle, gap); cup++) {
        cups[count] = (uint8_t)cup;
        count += cup != gap;
    }
    return count;
}

/* The place of the empty cup in a row of letters; the row's length if it has none. */
static inline int gap_in(const char *letters) {
    return (int)strcspn(letters, "*");
}

#endif
