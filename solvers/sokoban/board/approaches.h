/* Finds where a lone box can come from, on whole sets of cells at once. It is an estimate, for
 * ordering a search: a box may turn wherever the cells that the player needs are in his region,
 * even if the box itself would cut him off from them. */
#ifndef PZ_SOKOBAN_APPROACHES_H
#define PZ_SOKOBAN_APPROACHES_H

#include "core/budget_internal.h"
#include "sokoban/board/search_direction.h"

/* Adds to `cells` those from which a lone box can be moved to one of them, within `region`. */
void pz_add_approaches(pz_budget *budget, const search_direction *sd, const uint64_t *region,
                       uint64_t *cells);

#endif
