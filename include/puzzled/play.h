/* What can be done with any game: reading and playing moves, hints, the best moves, and grades.
 * See game.h. */
#ifndef PUZZLED_PLAY_H
#define PUZZLED_PLAY_H

#include "puzzled/game.h"
#include "puzzled/report.h"

PZ_BEGIN_DECLS

/* ---- Moves ---- */

/* A string's letters as moves. */
pz_moves pz_letter_moves(const char *letters);

/* The moves of a solved result. */
pz_moves pz_moves_of(const pz_game *game, const pz_result *result);

/* Writes the moves to try, at most the game's `most_moves`, and counts them. Some may be illegal.
 */
size_t pz_list_moves(const pz_game *game, const void *position, pz_move *moves);

typedef struct {
    char string[24];
} pz_move_text;

/* One move in the game's pz_move_form, and back. False if the text is not in that form. */
pz_move_text pz_write_move(const pz_game *game, pz_move move);
bool pz_read_move(const pz_game *game, const char *text, pz_move *move);

/* Reads a list of moves as people and programs write it: see docs/playing.md. Directions may be
 * letters, words or arrows, in a plain, numbered or printed list. False on failure; an error in
 * `report` then quotes the first word that is no move. It does not ask whether a move is legal. */
bool pz_read_move_list(pz_budget *budget, const pz_game *game, pz_text text, pz_moves *moves,
                       pz_report *report);

/* ---- Playing ---- */

/* A copy of a position, or with NULL the start. NULL if there is no memory. It lives until the
 * budget is freed, or it is given to pz_budget_release. */
void *pz_new_position(pz_budget *budget, const pz_game *game, const void *original);

/* Called after each legal move. Return false to end the replay as if the budget had stopped it. */
typedef bool pz_step_fn(void *context, size_t index, const pz_step *step);

/* Makes the moves on `position`, as far as they are legal. `on_step` may be NULL. */
pz_replay pz_play(pz_budget *budget, const pz_game *game, void *position, pz_moves moves,
                  pz_step_fn *on_step, void *context);

/* pz_play from the start, for a caller that does not need the position. */
pz_replay pz_replay_moves(pz_budget *budget, const pz_game *game, pz_moves moves);

typedef enum { PZ_STOP_AT_ILLEGAL, PZ_SKIP_ILLEGAL } pz_on_illegal;

/* A game after a list of moves. */
typedef struct {
    pz_replay replay;      /* a move that was skipped does not make it illegal */
    pz_moves moves;        /* the legal ones, in their standard spelling; letters end in NUL */
    void *position;        /* after them; NULL if there was no memory */
    const size_t *skipped; /* places in the list, from 0 */
    size_t skipped_count;
} pz_played;

/* Plays a list of moves from the start, and keeps all that came of it. */
pz_played pz_play_list(pz_budget *budget, const pz_game *game, pz_moves moves,
                       pz_on_illegal on_illegal);

/* The place in the whole list of the legal move with this index. */
size_t pz_place_in_list(const pz_played *played, size_t index);

/* ---- Hints ---- */

typedef struct {
    pz_result result; /* from where the player has got to; PZ_INVALID after an illegal move */
    size_t next;      /* when solved: how many of its moves to show as the hint */
    size_t undo;      /* when unsolvable: the fewest moves to take back; 0 unless that is proven */
} pz_hint;

/* Solves the game from the position after the moves `played`. */
pz_hint pz_find_hint(pz_budget *budget, const pz_game *game, pz_moves played);

typedef struct {
    const pz_move *items; /* NULL if the budget stopped the work before the list was proven */
    size_t count;
} pz_best_moves;

/* Lists, in ascending order, every move that begins a cheapest solution from a position. The list
 * is empty if the position is solved, or can't be. `solved` is the result of a solve from there, or
 * NULL. It may take a solve for each legal move. */
pz_best_moves pz_find_best_moves(pz_budget *budget, const pz_game *game, const void *position,
                                 const pz_result *solved);

/* ---- Grades ---- */

/* In a grade, a cost is -1 where the game is lost, and NAN where a limit left it unproven. */
typedef struct {
    double cost_to_go; /* the least cost from the position after the move */
    double regret;     /* the move's cost, plus the change in the cost to go; NAN once it is lost */
} pz_graded_move;

#define PZ_NO_MOVE SIZE_MAX

typedef struct {
    const pz_graded_move *moves; /* one for each legal move; NULL if there is no grade */
    double optimal_cost;         /* from the start */
    double excess;               /* the moves' cost less that; NAN unless they solve the game */
    size_t lost_at;     /* the place in the list of the move that lost the game, or PZ_NO_MOVE */
    pz_stop stopped_by; /* the limit that left some figure unproven, if one did */
    pz_result failure;  /* if there is no grade for any cause but memory: the solve that failed */
} pz_grade;

/* Judges each legal move of a game that has been played. The solves share their work. The start
 * has the first claim on the time, and then the last moves do. */
pz_grade pz_grade_moves(pz_budget *budget, const pz_game *game, const pz_played *played);

PZ_END_DECLS

#endif
