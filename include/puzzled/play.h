/* What can be done with any game: playing moves, hints, and the best moves. See game.h. */
#ifndef PUZZLED_PLAY_H
#define PUZZLED_PLAY_H

#include "puzzled/game.h"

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

PZ_END_DECLS

#endif
