/* The descriptors of puzzles and operations. Routes, /v1/puzzles and batches all come from them. */
#ifndef API_PUZZLE_H
#define API_PUZZLE_H

#include "api/call.h"
#include "puzzled/result.h"

/* A solution or a path that a user has sent. One of the three is set. */
typedef struct {
    const char *letters;
    const pz_pos *cells;
    const char *const *rows;
    size_t count;
    pz_replay replay;
} user_solution;

typedef struct picture picture;

struct puzzle_descriptor {
    const char *name, *summary;
    const char *const *fields;              /* its own, ending in NULL */
    const char *board_field;                /* the one that a text body stands for */
    bool board_holds_many;                  /* that field may be a whole collection */
    const char *solution_field;             /* "solution" or "path" */
    const char *limits;                     /* a JSON object */
    const char *example;                    /* a solve request that works */
    const operation *const *own_operations; /* ending in NULL; may be NULL */
    int cost_decimals;                      /* 1 if the library counts in tenths */

    /* Reads the board and the puzzle's own options into something for the hooks below. It notes
     * every fault that it can find, and then returns NULL. */
    const void *(*read)(call *c);

    /* Optional: finds the boards in a text of many. A batch reads each as the call's `board`. */
    bool (*find)(call *c, pz_text text, pz_collection *collection);

    /* Optional: reads what the items of a batch have in common into the call's `shared`. */
    bool (*share)(call *c);

    pz_result (*solve)(pz_budget *budget, const void *puzzle);

    /* Optional: adds the puzzle's own fields to a solve reply, whatever its status. */
    void (*write)(buffer *out, const void *puzzle, const pz_result *result);

    /* Writes its size and counts. */
    void (*describe)(buffer *out, const void *puzzle);

    /* Reads the `solution_field`, which is given, and has the rules judge it. */
    bool (*replay)(call *c, const void *puzzle, user_solution *a);

    /* The attempt is legal, and may be empty. See render/picture.h. */
    bool (*draw)(picture *p, const void *puzzle, const user_solution *a);
};

extern const puzzle_descriptor SOKOBAN, GRID, PACMAN, FROGS;

/* Ends in NULL. */
extern const puzzle_descriptor *const PUZZLES[];

enum { DEFAULT_TIME_MS = 10000, DEFAULT_BATCH_TIME_MS = 55000 };

struct operation {
    const char *method;
    const char *name;          /* the last part of its path */
    const char *const *fields; /* beside the puzzle's own; may be NULL */
    bool takes_solution;       /* the puzzle's `solution_field` is among its fields */
    bool has_only_own_fields;  /* its own fields are the only ones */
    bool may_be_job;
    const char *time_field; /* limits the whole of it */
    int64_t default_time_ms;

    /* Writes the reply's body, or fails as a call does. `opened` is what call_open returned. The
     * batch operation has none: see batch.h. */
    bool (*answer)(call *c, bool opened, api_reply *reply);
};

extern const operation SOLVE, BATCH, VALIDATE, VERIFY, RENDER, LIST_PUZZLES;

/* Those that every puzzle offers, then its own, then NULL. */
const operation *operation_of(const puzzle_descriptor *puzzle, size_t index);

#endif
