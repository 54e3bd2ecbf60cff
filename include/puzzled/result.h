/* What solving and replaying give back, for every puzzle. */
#ifndef PUZZLED_RESULT_H
#define PUZZLED_RESULT_H

#include "puzzled/budget.h"

PZ_BEGIN_DECLS

typedef enum {
    PZ_UNKNOWN,      /* a limit came first: see `stopped_by` and `lower_bound` */
    PZ_SOLVED,       /* the solution has been replayed under the rules */
    PZ_UNSOLVABLE,   /* proven: see `reason` */
    PZ_INVALID,      /* the arguments are no puzzle: see `reason` */
    PZ_FAILED_REPLAY /* a bug in the library: a search returned a solution that breaks the rules */
} pz_status;

typedef struct {
    const char *code;    /* stable, such as "no_path" */
    const char *detail;  /* a sentence */
    const pz_pos *cells; /* those to blame, if any */
    size_t cell_count;
} pz_reason;

typedef struct {
    pz_status status;
    double cost;        /* -1 unless solved */
    double lower_bound; /* proven; equal to `cost` when optimal */
    bool optimal;
    pz_stop stopped_by;
    pz_reason reason;
    uint64_t expanded; /* positions searched */

    /* When solved. A path includes its start and its end. */
    size_t path_length;
    const pz_pos *path;      /* grid, Pac-Man, Sokoban: the mover's cells */
    const char *const *rows; /* frogs: the path as rows of cups */
    const char *solution;    /* Pac-Man, Sokoban: a letter a move */
    size_t moves, pushes;    /* Sokoban */

    /* Grid, where the query asks for them. */
    pz_cells explored;
    double partial_cost; /* when unsolvable: that of `path`, which then goes as near as it can */
} pz_result;

/* The verdict of the rules on a solution. */
typedef struct {
    bool legal;       /* every step is allowed */
    bool solved;      /* legal, and it ends at the goal */
    double cost;      /* of the legal steps */
    size_t pushes;    /* Sokoban */
    size_t step;      /* when not legal: the first bad step, from 0 */
    const char *code; /* when not legal: why; NULL if the budget stopped the replay */
} pz_replay;

PZ_END_DECLS

#endif
