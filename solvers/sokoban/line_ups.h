/* Which engines work on each objective, when, and with what share of the effort. */
#ifndef PZ_SOKOBAN_LINE_UPS_H
#define PZ_SOKOBAN_LINE_UPS_H

#include "sokoban/engines.h"

typedef enum { THROUGHOUT, UNTIL_SOLVED, ONCE_SOLVED } role_phase;

typedef struct {
    const engine *engine;
    unsigned needs; /* USE_* parts; with USE_BACKWARD the engine pulls */
    int share;      /* of the work, beside the other roles' */
    int64_t starts; /* once the first role has done this much work, or no other is left */
    role_phase phase;
    int variant;
    bool starts_over; /* after a while, or when it retires, with the next variant */
    bool fades;       /* its share shrinks while it brings the cost and the bound no closer */
} role;

/* It ends with a role that has no engine. */
const role *pz_line_up(pz_objective objective);

#endif
