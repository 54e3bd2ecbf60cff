/* One interface for every puzzle. A game is a start position, moves with costs, and a test for the
 * end. Each puzzle's header has a function, such as pz_tiles_as_game, that gives one; a program can
 * also fill in the rules of a game of its own. play.h has what can then be done with it.
 *
 * This is the plain statement of the rules. The searches have faster positions and moves of their
 * own, and every solution that they find is replayed here before it is returned. */
#ifndef PUZZLED_GAME_H
#define PUZZLED_GAME_H

#include "puzzled/result.h"

PZ_BEGIN_DECLS

/* What a game's moves are, and so how they are written. */
typedef enum {
    PZ_LETTER_MOVES, /* a `letter`, such as "u" */
    PZ_NUMBER_MOVES, /* a place in one row: a `cell` in row 0, written as its column, such as "3" */
    PZ_CELL_MOVES    /* a `cell`, written as its row and column, such as "2,3" */
} pz_move_form;

/* A move. The member that it does not use is 0. Beside its standard form, a game of cells takes a
 * direction as a `letter`: one of "lurd", or a diagonal as on a keypad, from '7' for up and left to
 * '3' for down and right. A game of letters may take a number, as the column of a `cell`. */
typedef struct {
    char letter;
    pz_pos cell;
} pz_move;

/* A list of moves, which it does not own. One of the two arrays is set. */
typedef struct {
    const char *letters;
    const pz_pos *cells;
    size_t count;
} pz_moves;

static inline pz_move pz_move_at(pz_moves moves, size_t index) {
    pz_move move = {0, {0, 0}};
    if (moves.letters) {
        move.letter = moves.letters[index];
    } else {
        move.cell = moves.cells[index];
    }
    return move;
}

/* What came of making a move. */
typedef struct {
    bool legal;
    bool may_lose;    /* false only if a game that could be solved before the move still can */
    pz_move move;     /* in its standard spelling, such as a capital for a Sokoban push */
    double cost;      /* 0 or more */
    const char *code; /* when not legal: the rule it broke; NULL if the budget stopped it */
} pz_step;

/* What a solve is to find: the game's own objective, or only whether there is a solution. */
typedef enum { PZ_BEST_SOLUTION, PZ_ANY_SOLUTION } pz_aim;

/* What is proven of the least cost from a position to the end. INFINITY stands for no solution. */
typedef struct {
    double lower, upper;
} pz_bounds;

/* Takes the least cost from the position with this index, or INFINITY, and a solution of that cost,
 * which it replays. Returns false to end the search. */
typedef bool pz_proof_fn(void *context, size_t index, double cost, pz_moves solution);

typedef struct pz_game pz_game;

/* A position is a block of the game's `position_size` bytes. It holds no pointer, so memcpy copies
 * it, and two are the same position if memcmp finds them equal. */
typedef struct {
    pz_move_form move_form;

    /* Moves that can't lose only lead up to one that may, as a Sokoban player walks to a box. A
     * hint then goes as far as that move. */
    bool hints_to_next_risk;

    bool takes_numbers; /* its moves are letters, but make_move takes numbers too */

    /* Optional, in a game of cells: whether a move can be diagonal. */
    bool (*has_diagonals)(const pz_game *game);

    void (*set_start)(const pz_game *game, void *position);
    bool (*is_solved)(const pz_game *game, const void *position);

    /* The moves to try: these letters, or else those that list_moves writes and counts, which are
     * at most the game's `most_moves`. Each legal move is among them once; make_move tells which.
     */
    const char *letters;
    size_t (*list_moves)(const pz_game *game, const void *position, pz_move *moves);

    /* Changes the position by any move that a user may send. An illegal one changes nothing. */
    pz_step (*make_move)(pz_budget *budget, const pz_game *game, void *position, pz_move move);

    /* Optional: make_move for the start of a long list, but faster. It may stop before any move,
     * and must before an illegal one. It adds to `cost`, and returns how many moves it made. */
    size_t (*make_moves_quickly)(const pz_game *game, void *position, pz_moves moves, double *cost);

    /* A position as text, and back. NULL if there is no memory; false if the text is no position of
     * this game, or the budget stops it. */
    const char *(*write_position)(pz_budget *budget, const pz_game *game, const void *position);
    bool (*read_position)(pz_budget *budget, const pz_game *game, const char *text, void *position);

    /* Optional: bytes that are equal for two positions, of any games under these rules, only if
     * they are the same puzzle, perhaps turned, mirrored or renamed. NULL bytes if the budget stops
     * it. */
    pz_text (*canonical_form)(pz_budget *budget, const pz_game *game, const void *position);

    /* The puzzle's own search, from any position. pz_moves_of gives the result's moves. */
    pz_result (*solve)(pz_budget *budget, const pz_game *game, const void *position, pz_aim aim);

    /* Optional: a solve for the best solution that starts from a known one, as letters. */
    pz_result (*improve)(pz_budget *budget, const pz_game *game, const void *position,
                         const char *solution);

    /* Optional: narrows the bounds of many positions in one search. Those that it leaves open are
     * solved one by one. False if the budget stops it. */
    bool (*bound_costs_to_go)(pz_budget *budget, const pz_game *game, const void *const *positions,
                              size_t count, pz_bounds *bounds);

    /* Optional: one search for many unsolved positions that can be reached from `root`. It may cost
     * several solves, so it is used only after a few have left many open. It may end at any time.
     * The positions last until the first call of `on_proof`. */
    void (*solve_together)(pz_budget *budget, const pz_game *game, const void *root,
                           const void *const *positions, size_t count, pz_proof_fn *on_proof,
                           void *context);
} pz_rules;

/* One puzzle under its rules. It never changes, so threads may share it. */
struct pz_game {
    const pz_rules *rules;        /* NULL if the puzzle is invalid, or there was no memory */
    const void *puzzle, *options; /* for the rules; they must outlive the game */
    size_t position_size;
    size_t most_moves;
};

PZ_END_DECLS

#endif
