/* The searches for sliding tiles that need no tables, and so suit a board of any size: IDA* and a
 * beam, both with the Manhattan distance and linear conflicts. solve.c runs them. */
#ifndef PZ_TILES_MANHATTAN_SEARCH_H
#define PZ_TILES_MANHATTAN_SEARCH_H

#include "search/incumbent.h"
#include "tiles/tile_board.h"

typedef struct manhattan_search manhattan_search;

/* The board's lower bound, with no search. */
int pz_manhattan_bound(const tile_board *board);

/* Sets up both searches in the incumbent's arena, and offers the start's bound. NULL without
 * memory. */
manhattan_search *pz_manhattan_search_new(const tile_board *board, pz_incumbent *best);

/* These are the two functions of pz_anytime_searches. */
bool pz_manhattan_prove(manhattan_search *search, int64_t pause_at);
bool pz_manhattan_improve(manhattan_search *search, size_t width);

#endif
