/* The two structs that every puzzle's functions return: pz_result from a solve, and pz_replay from
 * checking a solution against the rules. What they point to lives until the budget is freed. */
#ifndef PUZZLED_RESULT_H
#define PUZZLED_RESULT_H

#include "puzzled/budget.h"

PZ_BEGIN_DECLS

typedef enum {
    PZ_UNKNOWN,      /* a limit came before any solution: see `stopped_by` and `lower_bound` */
    PZ_SOLVED,       /* there is a solution, and it has been replayed under the rules */
    PZ_UNSOLVABLE,   /* it is proven that there is no solution: see `reason` */
    PZ_INVALID,      /* the arguments do not describe a puzzle: see `reason` */
    PZ_FAILED_REPLAY /* a bug in the library: a search returned a solution that breaks the rules */
} pz_status;

/* Why a puzzle is unsolvable or invalid. */
typedef struct {
    const char *code;    /* for programs, and the same in every release, such as "no_path" */
    const char *detail;  /* for people: a sentence */
    const pz_pos *cells; /* the cells that cause it, if any */
    size_t cell_count;
} pz_reason;

/* The second count of a two-level objective, such as the pushes of "moves, then pushes". It is
 * minimised among the solutions that are least in the first count. */
typedef struct {
    bool present;       /* the objective has a second count; if not, the other members are 0 */
    bool optimal;       /* both counts are proven least */
    double cost;        /* the solution's second count; -1 unless solved */
    double lower_bound; /* proven */
} pz_tie_break;

/* The outcome of a solve. */
typedef struct {
    pz_status status;
    double cost;        /* of the solution; -1 unless solved */
    double lower_bound; /* it is proven that no solution costs less; equal to `cost` when optimal */
    bool optimal;       /* the solution is proven to be a cheapest one */
    pz_stop stopped_by; /* the limit that came before the proof, if one did */
    pz_reason reason;
    uint64_t expanded; /* how many positions the search expanded */

    /* When solved. The solution is text: a letter for each move, unless the puzzle's header says
     * otherwise. The path is the cells of whatever moves, with its start and its end. A puzzle may
     * leave either NULL. */
    const char *solution;
    const pz_pos *path;
    size_t path_length;

    pz_tie_break tie_break;
    const void *details; /* more, of a type that the puzzle's header names; else NULL */
} pz_result;

/* The outcome of playing a solution, step by step, under the rules. */
typedef struct {
    bool legal;       /* every step is allowed */
    bool solved;      /* it is legal, and it ends at the goal */
    double cost;      /* of the legal steps */
    size_t step;      /* how many are legal, which is the place of any illegal one, from 0 */
    const char *code; /* when not legal: the rule it broke; NULL if the budget stopped the replay */
} pz_replay;

PZ_END_DECLS

#endif
