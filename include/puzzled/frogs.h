/* The jumping frogs puzzle: reading it, solving it, and checking a solution. Frogs of some colours
 * sit in a row of cups, of which one is empty. A frog may jump into the empty cup from a few cups
 * away. A solve finds the fewest jumps that turn one row into another. */
#ifndef PUZZLED_FROGS_H
#define PUZZLED_FROGS_H

#include "puzzled/play.h"
#include "puzzled/text.h"

PZ_BEGIN_DECLS

#define PZ_FROGS_MAX_CUPS 64
#define PZ_FROGS_DEFAULT_JUMP 3

typedef struct {
    /* Rows of equal length: a capital for each frog's colour, and one `*` for the empty cup. */
    const char *start, *goal;
    int max_jump; /* how many cups away a frog may jump from; 0 for the default */
} pz_frogs;

/* These two read a puzzle and set its `start` and `goal`, in capitals: from two texts, or from one
 * that has a line break or a blank between the rows. False on failure, with errors in `report`. */
bool pz_frogs_read_rows(pz_budget *budget, pz_text start, pz_text goal,
                        const pz_read_options *options, pz_frogs *frogs, pz_report *report);
bool pz_frogs_read(pz_budget *budget, pz_text text, const pz_read_options *options, pz_frogs *frogs,
                   pz_report *report);

/* Finds the puzzles in a text of many. Read the `rows` of each with pz_frogs_read. */
bool pz_frogs_find(pz_budget *budget, pz_text text, pz_collection *collection);
bool pz_frogs_read_board(pz_budget *budget, const pz_board_text *board,
                         const pz_read_options *options, pz_frogs *frogs, pz_report *report);

/* Finds a shortest solution. Its text is all its rows, from the start to the goal, with one space
 * between each two; its path is the empty cup's places, in row 0. When a limit comes before the
 * proof, as it does for long rows, the result is the best solution so far. */
pz_result pz_frogs_solve(pz_budget *budget, const pz_frogs *frogs);

/* A solve that starts from the text of a solution, and returns one that is no longer, even if the
 * budget has expired. */
pz_result pz_frogs_improve(pz_budget *budget, const pz_frogs *frogs, const char *solution);

/* The puzzle as a game. A move is the cup that the frog leaves. */
pz_game pz_frogs_as_game(const pz_frogs *frogs);

/* The empty cup's place in each row, with column -1 where no jump leads to that row from the one
 * before. NULL if there is no memory. */
const pz_pos *pz_frogs_path(pz_budget *budget, const char *const *rows, size_t row_count);

/* Checks that each row follows from the one before by a jump. The first must be the start. */
pz_replay pz_frogs_replay(pz_budget *budget, const pz_frogs *frogs, const char *const *rows,
                          size_t row_count);

PZ_END_DECLS

#endif
