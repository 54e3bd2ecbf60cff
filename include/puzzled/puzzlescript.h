/* PuzzleScript: compiling a game from its text, playing its levels, and solving them. A move is a
 * key press, which costs 1: a letter of "lurd", or x for the action key. A press that changes
 * nothing is legal, and a press includes all the `again` turns that follow it. */
#ifndef PUZZLED_PUZZLESCRIPT_H
#define PUZZLED_PUZZLESCRIPT_H

#include "puzzled/play.h"
#include "puzzled/text.h"

PZ_BEGIN_DECLS

#define PZ_PUZZLESCRIPT_MAX_BYTES 2097152
#define PZ_PUZZLESCRIPT_MAX_OBJECTS 1024
#define PZ_PUZZLESCRIPT_MAX_LAYERS 256
#define PZ_PUZZLESCRIPT_MAX_RULES 100000 /* once directions and properties are expanded */
#define PZ_PUZZLESCRIPT_MAX_CELLS 65536  /* in one level */
#define PZ_PUZZLESCRIPT_MAX_AGAIN 10000  /* turns after one key press */

/* ---- Games ---- */

/* A compiled game. It never changes, so threads may share it. */
typedef struct pz_puzzlescript pz_puzzlescript;

/* Compiles a game, which keeps no pointer into `text`. NULL on failure, with errors in `report`
 * whose details start with "Line N: ". Its warnings, of what is ignored, are in that form too. */
const pz_puzzlescript *pz_puzzlescript_compile(pz_budget *budget, pz_text text, pz_report *report);

#define PZ_SPRITE_SIZE 5

typedef struct {
    const char *name; /* in lower case */
    int layer;        /* from 0; higher layers are drawn over lower ones */
    uint32_t sprite[PZ_SPRITE_SIZE][PZ_SPRITE_SIZE]; /* 0xRRGGBBAA, or 0 where it is transparent */
} pz_puzzlescript_object;

typedef struct {
    size_t line;       /* of its first row */
    const char *title; /* the message just before it; NULL if there is none */
    pz_text text;      /* its rows, with a line break after each */
} pz_puzzlescript_level_heading;

typedef struct {
    const char *title, *author;            /* NULL if the game gives none */
    uint32_t background_colour;            /* 0xRRGGBBAA */
    const pz_puzzlescript_object *objects; /* in the order of their layers */
    size_t object_count, layer_count;
    const pz_puzzlescript_level_heading *levels;
    size_t level_count; /* without the messages */
    size_t rule_count;  /* after expansion */
    bool has_action;    /* false under `noaction` */

    /* The first line on which chance or real time can affect a win, or 0 if there is none; and the
     * word there: "random", "randomdir" or "realtime_interval". Such a game can't be played or
     * solved. Where chance only decorates, it always takes its first choice. */
    size_t chance_line;
    const char *chance_word;
} pz_puzzlescript_summary;

const pz_puzzlescript_summary *pz_puzzlescript_describe(const pz_puzzlescript *game);

/* ---- Levels ---- */

/* A level that is ready to play. Its game must outlive it. */
typedef struct {
    const pz_puzzlescript *game;
    int rows, cols;
    size_t line;       /* of its first row in the game's text; 0 for a level of one's own */
    const char *title; /* the message just before it; NULL if there is none */
    pz_text text;      /* its rows, with a line break after each */

    /* Two positions: as the rows draw it, and as the first key finds it. They differ under
     * `run_rules_on_level_start`. */
    const void *drawn, *start;
    size_t position_size;
} pz_puzzlescript_level;

/* Sets up the level `index`, from 1 and not counting messages; 0 wants a game with just one. False
 * on failure, with an error in `report`. */
bool pz_puzzlescript_pick_level(pz_budget *budget, const pz_puzzlescript *game, size_t index,
                                pz_puzzlescript_level *level, pz_report *report);

/* The same for a level of one's own: lines of characters of the game's legend. */
bool pz_puzzlescript_read_level(pz_budget *budget, const pz_puzzlescript *game, pz_text rows,
                                pz_puzzlescript_level *level, pz_report *report);

/* ---- Playing and solving ---- */

typedef struct {
    pz_aim aim;           /* PZ_BEST_SOLUTION is the fewest key presses */
    const char *solution; /* a known one to improve on, or NULL */
} pz_puzzlescript_options;

/* The level as a game. `options` may be NULL. The codes of an illegal move are "not_a_move",
 * "no_action" (x under `noaction`), "already_won", "endless_turn" (its `again` turns repeat, or
 * pass their limit) and "depends_on_chance" (the game has a `chance_line`). */
pz_game pz_puzzlescript_as_game(const pz_puzzlescript_level *level,
                                const pz_puzzlescript_options *options);

/* Solves a level from a position of its game, or with NULL from the start. `options` may be NULL.
 * A game with a `chance_line` is PZ_INVALID, with the code "depends_on_chance". */
pz_result pz_puzzlescript_solve(pz_budget *budget, const pz_puzzlescript_level *level,
                                const void *position, const pz_puzzlescript_options *options);

/* Whether a cell of a position holds an object, which is a place in the summary's `objects`. */
bool pz_puzzlescript_has_object(const pz_puzzlescript_level *level, const void *position,
                                pz_pos cell, size_t object);

/* Lists the cells that two positions fill differently, in reading order and by their numbers in
 * that order, and counts them. `cells` needs room for all of the level's. */
size_t pz_puzzlescript_changed_cells(const pz_puzzlescript_level *level, const void *before,
                                     const void *after, int *cells);

/* Whether that object is the player, or a part or a kind of it. */
bool pz_puzzlescript_is_player(const pz_puzzlescript *game, size_t object);

/* Lines of a game's text, in ascending order. */
typedef struct {
    const size_t *items;
    size_t count;
} pz_puzzlescript_lines;

/* Plays the moves from the start, as far as they are legal, and divides the lines of the game's
 * rules into those that fired and the others. A rule fires when it changes a cell or gives a
 * command, also as the level starts. False if the budget stops it. */
bool pz_puzzlescript_trace_rules(pz_budget *budget, const pz_puzzlescript_level *level,
                                 pz_moves moves, pz_puzzlescript_lines *fired,
                                 pz_puzzlescript_lines *unused);

PZ_END_DECLS

#endif
