/* What the searches of a level share: the choice of an engine, and its moves as letters. */
#ifndef PZ_PUZZLESCRIPT_LEVEL_SEARCH_H
#define PZ_PUZZLESCRIPT_LEVEL_SEARCH_H

#include "puzzlescript/fast/fast_engine.h"
#include "search/batched/game_expander.h"

/* It points into itself, and so must not be copied. */
typedef struct {
    pz_batched_search batched; /* its `best` is left to the caller */
    ps_fast_engine *fast;      /* NULL if the level is too large, and the plain engine is used */
    pz_game game;
    pz_game_start from;
} ps_level_search;

/* Sets up a search from a position, on the fastest engine that there is memory for, in an arena
 * that holds nothing else yet. The last two arguments are those of pz_ps_fast_expander. False if
 * the budget stops it. */
bool pz_ps_open_search(ps_level_search *search, pz_arena *arena, const pz_puzzlescript_level *level,
                       const uint64_t *position, bool reduces, size_t most_lanes);

/* NULL without memory. `puzzle` is not used. */
char *pz_ps_write_keys(pz_arena *arena, const void *puzzle, const pz_move_list *moves);

/* The rules' `solve_together`. */
void pz_ps_solve_together(pz_budget *budget, const pz_game *game, const void *root,
                          const void *const *positions, size_t count, pz_proof_fn *on_proof,
                          void *context);

#endif
