/* Sliding tiles, such as the 15-puzzle: reading a board, solving it, and checking a solution.
 *
 * A board of n cells holds the numbers 0 to n - 1, where 0 is the blank. A move slides a tile into
 * the blank from the cell beside it, and is written as the direction in which the blank goes. */
#ifndef PUZZLED_TILES_H
#define PUZZLED_TILES_H

#include "puzzled/play.h"
#include "puzzled/table_cache.h"
#include "puzzled/text.h"

PZ_BEGIN_DECLS

#define PZ_TILES_MIN_SIDE 2
#define PZ_TILES_MAX_SIDE 10

typedef struct {
    int rows, cols;
    const uint8_t *board; /* the numbers, row after row */
    const uint8_t *goal;  /* the same; NULL for 1 to n - 1 in reading order, and then the blank */
} pz_tiles;

/* The number that the goal has in a cell, counted row after row. */
int pz_tiles_goal_at(const pz_tiles *tiles, int cell);

/* Reads a board into `tiles`, with the default goal. The text is rows of numbers, or one line with
 * the numbers of a square board; `_` may stand for the blank. False on failure, with the errors in
 * `report`. */
bool pz_tiles_read(pz_budget *budget, pz_text text, const pz_read_options *options, pz_tiles *tiles,
                   pz_report *report);

/* Sets the goal of a board by its name: "blank_last", which is the default; "blank_first"; or
 * "spiral", which runs clockwise from the top left corner and ends in the blank. False if the name
 * is another, or the budget stops it. */
bool pz_tiles_set_named_goal(pz_budget *budget, pz_text name, pz_tiles *tiles);

/* Reads the goal of a board that has been read. It must have the board's shape, or be one line with
 * as many numbers. */
bool pz_tiles_read_goal(pz_budget *budget, pz_text text, const pz_read_options *options,
                        pz_tiles *tiles, pz_report *report);

/* Reading in two steps, for a text that has a board on each line, or blank lines between boards:
 * the first function finds them, and the second reads one. The boards point into `text`. */
bool pz_tiles_find(pz_budget *budget, pz_text text, pz_collection *collection);
bool pz_tiles_read_board(pz_budget *budget, const pz_board_text *board,
                         const pz_read_options *options, pz_tiles *tiles, pz_report *report);

/* Every member may be left 0. */
typedef struct {
    /* Where to keep pattern databases. Without a cache, a hard board of up to 16 cells builds its
     * own under the budget, which takes about half a second, and frees them at the end. */
    pz_table_cache *tables;

    /* A solution to start from. The result is then no longer, even if the budget has expired. */
    const char *solution;
} pz_tiles_options;

/* Finds a shortest solution, in `lurd`; `path` is the blank's cells. When a limit comes before the
 * proof, as it does on most boards of over 16 cells, the result is the best solution so far. So set
 * a time limit for those. `options` may be NULL. */
pz_result pz_tiles_solve(pz_budget *budget, const pz_tiles *tiles, const pz_tiles_options *options);

/* The board as a game. `tables` is as in the options, and may be NULL. */
pz_game pz_tiles_as_game(const pz_tiles *tiles, pz_table_cache *tables);

/* Plays a solution under the rules. Letter case is ignored. */
pz_replay pz_tiles_replay(pz_budget *budget, const pz_tiles *tiles, const char *solution);

PZ_END_DECLS

#endif
