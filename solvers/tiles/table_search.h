/* IDA* with pattern databases, for sliding tiles on up to 16 cells. solve.c runs it. */
#ifndef PZ_TILES_TABLE_SEARCH_H
#define PZ_TILES_TABLE_SEARCH_H

#include "search/incumbent.h"
#include "tiles/tile_patterns.h"

typedef struct table_search table_search;

/* Sets up the search in the incumbent's arena. The databases must be ready. NULL without memory. */
table_search *pz_table_search_new(const tile_board *board, const tile_patterns *patterns,
                                  pz_incumbent *best);

/* Searches until the incumbent is proven, or pz_work_done reaches `pause_at`. Returns false if the
 * budget stops it. */
bool pz_table_prove(table_search *search, int64_t pause_at);

/* How many positions it has generated, for the benchmark. */
uint64_t pz_table_generated(const table_search *search);

#endif
