/* Sokoban: reading, writing, solving, replaying and generating levels. The player must push
 * every box onto a goal. Everything outside a level's text is wall. */
#ifndef PUZZLED_SOKOBAN_H
#define PUZZLED_SOKOBAN_H

#include "puzzled/play.h"
#include "puzzled/text.h"

PZ_BEGIN_DECLS

#define PZ_SOKOBAN_MAX_SIDE 256
#define PZ_SOKOBAN_MAX_BOXES 1024

/* The characters in which a level is written. PZ_NOTATION_DETECT, for reading, works it out from
 * the text. */
typedef enum { PZ_NOTATION_DETECT, PZ_NOTATION_XSB, PZ_NOTATION_PBF, PZ_NOTATION_HBDW } pz_notation;

/* A level that has been read. It never changes, and lives until its budget is freed. */
typedef struct pz_sokoban_level pz_sokoban_level;

/* Reads a level, and checks that it has one player, at least one box, and as many goals as
 * boxes. On failure it returns NULL, and `report` says why. */
const pz_sokoban_level *pz_sokoban_read(pz_budget *budget, pz_text text, pz_notation notation,
                                        const pz_read_options *options, pz_report *report);

/* Reading in two steps, for a collection: find the boards in a text, and then read any of them.
 * The boards point into `text`. */
bool pz_sokoban_find(pz_budget *budget, pz_text text, pz_collection *collection);
const pz_sokoban_level *pz_sokoban_read_board(pz_budget *budget, const pz_board_text *board,
                                              pz_notation notation, const pz_read_options *options,
                                              pz_report *report);

#define PZ_SOKOBAN_LAST_MAP 150

/* Reads the file mapNNN.txt, in hbdw, from a folder; or with NULL the built-in map of that number.
 * An error with the code "no_such_map" means that there is none. */
const pz_sokoban_level *pz_sokoban_read_map(pz_budget *budget, const char *folder, int number,
                                            pz_report *report);

/* Whether the notation has a character for every cell, and room for the boxes. */
bool pz_sokoban_fits(const pz_sokoban_level *level, pz_notation notation);

/* Writes a level as text, with a line for each row. NULL if the level does not fit the notation,
 * or there is no memory. */
const char *pz_sokoban_write(pz_budget *budget, const pz_sokoban_level *level,
                             pz_notation notation);

/* Writes a level as one line of xsb with run lengths. NULL if there is no memory. */
const char *pz_sokoban_write_runs(pz_budget *budget, const pz_sokoban_level *level);

enum { PZ_SOKOBAN_WALL = 1, PZ_SOKOBAN_BOX = 2, PZ_SOKOBAN_GOAL = 4, PZ_SOKOBAN_PLAYER = 8 };

/* The PZ_SOKOBAN_* flags of a cell; 0 is bare floor. */
unsigned pz_sokoban_cell(const pz_sokoban_level *level, pz_pos cell);

/* The number of rows and of columns. */
pz_pos pz_sokoban_size(const pz_sokoban_level *level);

/* The player's cell. */
pz_pos pz_sokoban_player(const pz_sokoban_level *level);

/* How many cells of a row were written; the rest count as wall. */
int pz_sokoban_row_length(const pz_sokoban_level *level, int row);

/* The notation in which the level was read. */
pz_notation pz_sokoban_notation(const pz_sokoban_level *level);

/* What a solve minimises. */
typedef enum {
    PZ_OBJECTIVE_MOVES,
    PZ_OBJECTIVE_PUSHES, /* the walking is kept short too, but only with one box is it the least */
    PZ_OBJECTIVE_ANY,    /* the first solution found; the cost counts its moves */

    /* The result's cost is the first count, and its `tie_break` is the second. */
    PZ_OBJECTIVE_MOVES_THEN_PUSHES,
    PZ_OBJECTIVE_PUSHES_THEN_MOVES
} pz_objective;

/* Whether the cost under this objective counts pushes. If not, it counts moves. */
static inline bool pz_objective_counts_pushes(pz_objective objective) {
    return objective == PZ_OBJECTIVE_PUSHES || objective == PZ_OBJECTIVE_PUSHES_THEN_MOVES;
}

typedef struct {
    pz_objective objective;
} pz_sokoban_options;

/* Solves a level. The solution is LURD: lower case walks, upper case pushes. NULL options
 * minimise moves. When a limit comes before the proof, the result is the best solution so far,
 * if there is one. It uses the threads that the budget lends; without any, it repeats exactly. */
pz_result pz_sokoban_solve(pz_budget *budget, const pz_sokoban_level *level,
                           const pz_sokoban_options *options);

/* The level as a game. A walk costs nothing if the objective counts pushes. */
pz_game pz_sokoban_as_game(const pz_sokoban_level *level, const pz_sokoban_options *options);

/* The pushes among moves that have capitals for just those, as a result's have. */
size_t pz_sokoban_count_pushes(const char *moves);

/* Plays a solution under the rules. Letter case is ignored. The cost counts moves. */
pz_replay pz_sokoban_replay(pz_budget *budget, const pz_sokoban_level *level, const char *solution);

typedef struct {
    pz_replay replay;
    const pz_sokoban_level *level; /* after the legal moves; NULL if there was no memory */
    const char *moves;             /* those moves, with capitals for just the pushes */
    size_t pushes;
} pz_sokoban_game;

/* Plays the first `count` letters, and returns the position after them as a new level. */
pz_sokoban_game pz_sokoban_play(pz_budget *budget, const pz_sokoban_level *level, const char *moves,
                                size_t count);

/* A solve that starts from a solution, and returns one that is no worse, even if the time has
 * already run out. PZ_OBJECTIVE_ANY minimises moves. */
pz_result pz_sokoban_optimize(pz_budget *budget, const pz_sokoban_level *level,
                              const char *solution, const pz_sokoban_options *options);

/* pz_find_hint for a level. The hint goes up to and including the next push. */
pz_hint pz_sokoban_hint(pz_budget *budget, const pz_sokoban_level *level, const char *played,
                        const pz_sokoban_options *options);

#define PZ_SOKOBAN_MIN_GENERATED_SIDE 5
#define PZ_SOKOBAN_MAX_GENERATED_SIDE 16
#define PZ_SOKOBAN_MAX_GENERATED_BOXES 8
#define PZ_SOKOBAN_GENERATOR_VERSION                                                               \
    2 /* with one version, the same options give the same level                                    \
       */

typedef enum { PZ_EASY, PZ_MEDIUM, PZ_HARD } pz_difficulty;

/* The level that pz_sokoban_generate is to make. */
typedef struct {
    int rows, cols; /* the outer wall included */
    int boxes;
    pz_difficulty difficulty;
    uint64_t seed;
    size_t min_cost, max_cost; /* the range of its fewest moves; 0 for no limit */
} pz_sokoban_generator_options;

typedef struct {
    /* NULL if the options are out of range or can't be met, or the budget stopped the work. */
    const pz_sokoban_level *level;
    size_t moves, pushes; /* the fewest of each, proven */
    int score;            /* its difficulty: a count of the solution's turns and changes of box */
} pz_sokoban_generated;

/* Makes a random level that can be solved. */
pz_sokoban_generated pz_sokoban_generate(pz_budget *budget,
                                         const pz_sokoban_generator_options *options);

PZ_END_DECLS

#endif
