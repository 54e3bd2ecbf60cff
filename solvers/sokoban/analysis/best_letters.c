/* pz_sokoban_best_moves: the game's best moves, as a string. */
#include <string.h>

#include "core/budget_internal.h"
#include "puzzled/sokoban_analysis.h"

const char *pz_sokoban_best_moves(pz_budget *budget, const pz_sokoban_level *level,
                                  const char *fewest_moves) {
    pz_game game = pz_sokoban_as_game(level, NULL);
    const void *start = pz_new_position(budget, &game, NULL);
    pz_result known = {.optimal = fewest_moves != NULL, .solution = fewest_moves};
    known.cost = fewest_moves ? (double)strlen(fewest_moves) : 0;
    pz_best_moves best =
        start ? pz_find_best_moves(budget, &game, start, &known) : (pz_best_moves){0};
    char *letters = best.items ? PZ_NEW_ZEROED(&budget->kept, char, best.count + 1) : NULL;
    for (size_t i = 0; letters && i < best.count; i++) {
        letters[i] = best.items[i].letter;
    }
    return letters;
}
