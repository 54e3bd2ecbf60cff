/* Solving a call's puzzle, and writing what came of it. */
#ifndef API_SOLVE_H
#define API_SOLVE_H

#include "api/puzzle.h"

typedef struct {
    const void *puzzle; /* NULL if a limit came before it was read */
    pz_result result;
    int64_t solve_ns;
} solving;

/* `ready` tells whether the call got as far as its options. False if it has a problem. */
bool solve_call(call *c, bool ready, solving *s);

/* The fields of a solve reply, without the braces. */
void write_solving(buffer *out, const call *c, const solving *s);

/* A cost as the library counts it, in the unit of the API. */
double cost_in_api(const puzzle_descriptor *puzzle, double cost);
void write_cost(buffer *out, const char *key, const call *c, double cost);

/* The line of a plain text reply. */
void write_cost_line(buffer *out, const call *c, const pz_result *result);

#endif
