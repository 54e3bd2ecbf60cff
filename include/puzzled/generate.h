/* Random puzzles of any kind, alone or in sets, each with its proven least cost. A puzzle depends
 * on its generator, the options and its seed, and never on the time, the threads or the processor.
 */
#ifndef PUZZLED_GENERATE_H
#define PUZZLED_GENERATE_H

#include "puzzled/sokoban.h"
#include "puzzled/table_cache.h"

PZ_BEGIN_DECLS

/* The seeds that the library chooses have at most 11 digits, which a spreadsheet keeps whole. */
#define PZ_SEED_BITS 36
#define PZ_MAX_PARTS 1000

/* Every member may be left 0. */
typedef struct {
    uint64_t seed;
    double min_cost, max_cost; /* the range of the least cost; 0 for no limit */

    /* Canonical forms are split into `parts` disjoint parts, in the same way for every seed, size
     * and range. Only puzzles in the one numbered `part`, from 1, are made. */
    int part, parts;
} pz_generate_options;

/* The seed that any text stands for, such as a date. */
uint64_t pz_seed_of_text(pz_text text);

/* ---- Generators ---- */

/* What a generator knows when it draws a candidate. It lasts for all the candidates of one seed. */
typedef struct {
    pz_generate_options options; /* its `max_cost` is INFINITY for no limit */
    uint64_t random;             /* the state of a random number generator; at first the seed */
    int earlier;                 /* how many candidates came before this one */
    double last_cost;   /* of the one before; -1 if it was not solved, as in another part */
    uint64_t notes[48]; /* the generator's own, to steer by; zeros at first */
} pz_draw;

/* All that it points to is in the memory of the budget that it was drawn under. */
typedef struct {
    const char *text; /* as the puzzle's reader takes it */
    pz_game game;     /* whose rules have a canonical form */
    double cost;      /* if the generator has proven it; if not, it is left -1, and a solve does */
    const void *details; /* optional: more about it, with no pointer inside */
    size_t details_size;
} pz_candidate;

typedef enum {
    PZ_DRAWN,
    PZ_DRAW_AGAIN,  /* this try gave nothing worth playing */
    PZ_DRAW_NO_MORE /* the seed gives nothing, or the budget stopped the work */
} pz_draw_outcome;

typedef struct pz_generator pz_generator;

/* A source of candidates. A program can fill one in for a game of its own. */
struct pz_generator {
    /* NULL if the generator's sizes are out of range. Several threads may call it at once. */
    pz_draw_outcome (*draw)(pz_budget *budget, const pz_generator *generator, pz_draw *draw,
                            pz_candidate *candidate);
    int version;         /* with one version, the same options give the same puzzle */
    int most_candidates; /* for one seed, in its own part, before the seed is given up */
    pz_pos size;         /* rows and columns */
    int pieces;          /* how many boxes, colours or the like */
    int difficulty;
    void *context;
};

/* Walled rooms, as pz_sokoban_generate makes them. `details` is a pz_sokoban_figures. */
pz_generator pz_sokoban_generator(int rows, int cols, int boxes, pz_difficulty difficulty);

typedef struct {
    size_t pushes; /* the fewest, proven */
    int score;
} pz_sokoban_figures;

/* Boards with the default goal. `tables` is as in pz_tiles_options; give one for a set of hard
 * boards.
 */
pz_generator pz_tiles_generator(int rows, int cols, pz_table_cache *tables);

#define PZ_FROGS_MIN_GENERATED_CUPS 3
#define PZ_FROGS_MAX_COLOURS 26

/* A start and a goal, with the colours in even shares. There must be more cups than colours. */
pz_generator pz_frogs_generator(int cups, int colours);

#define PZ_MIN_GENERATED_SIDE 2 /* of a grid or a Pac-Man map */
#define PZ_MAX_GENERATED_SIDE 256

/* Grids on which every path that heads straight for the goal is blocked, or costs more than a
 * detour. The text has a digit for each cost, and `details` is a pz_grid_ends. */
pz_generator pz_grid_generator(int rows, int cols);

typedef struct {
    pz_pos start, goal;
} pz_grid_ends;

/* Maps on which the prop saves time or, where the size or the range leaves no room for that, the
 * tongue crosses two cells or more. */
pz_generator pz_pacman_generator(int rows, int cols);

/* ---- Generating ---- */

typedef struct {
    const char
        *text; /* NULL if the options are invalid or were not met, or the budget stopped it */
    pz_text canonical_form;
    double cost;   /* the least, proven, and above 0 */
    uint64_t seed; /* pz_generate gives this puzzle for this seed and the same options */
    const void *details;
} pz_generated;

/* Makes the puzzle of one seed. */
pz_generated pz_generate(pz_budget *budget, const pz_generator *generator,
                         const pz_generate_options *options);

typedef struct {
    const pz_generated *items;
    size_t count;

    /* With fewer puzzles than were asked for: the limit that ended the work. PZ_NOT_STOPPED then
     * means that the options are invalid, or that the seeds had stopped giving new puzzles. */
    pz_stop stopped_by;
} pz_generated_set;

/* Makes up to `count` puzzles, no two with the same canonical form. The first seed is that of
 * `options`, and the others are drawn from it. It uses the threads that the budget can lend. Unless
 * the budget stops it, a larger count only adds to the puzzles. */
pz_generated_set pz_generate_set(pz_budget *budget, const pz_generator *generator,
                                 const pz_generate_options *options, size_t count);

PZ_END_DECLS

#endif
