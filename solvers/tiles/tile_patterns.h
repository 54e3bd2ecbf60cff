/* Chooses the pattern databases for a board of up to 16 cells, and borrows and builds them.
 * solve.c prepares them, and table_search.c searches with them. */
#ifndef PZ_TILES_TILE_PATTERNS_H
#define PZ_TILES_TILE_PATTERNS_H

#include "search/pattern_cache.h"
#include "tiles/tile_board.h"

enum { PARTITIONS = 2, MAX_GROUPS = 4, LEAST_GROUP_SIZE = 5 };

/* A split of the tiles into groups, each with a database, whose values add up to a lower bound. The
 * databases are for a mirrored or turned board, so that like boards and goals share them. */
typedef struct {
    uint8_t image_of[PATTERN_MAX_CELLS]; /* each cell's number on the databases' board */
    uint8_t group_of[PATTERN_MAX_CELLS]; /* by tile */
    int group_count;
    pz_cached_pattern *loans[MAX_GROUPS];
    const pz_pattern_database *databases[MAX_GROUPS]; /* NULL until finished */
} tile_partition;

typedef struct {
    pz_table_cache *cache; /* NULL when nothing is borrowed */
    tile_partition partitions[PARTITIONS];
} tile_patterns;

/* Borrows the databases for groups of up to `group_size` tiles, and adds those that the cache lacks
 * if `may_add` is set. If it can't have them all, it borrows none and returns false. */
bool pz_tile_patterns_borrow(tile_patterns *patterns, const tile_board *board,
                             pz_table_cache *cache, int group_size, bool may_add);

/* Returns whatever is borrowed. */
void pz_tile_patterns_return(tile_patterns *patterns);

/* Fills in `databases` with those that are finished, and returns whether all are. */
bool pz_tile_patterns_are_ready(tile_patterns *patterns);

/* Builds until all are finished, or pz_work_done reaches `pause_at`. Returns false if the budget
 * stops it. */
bool pz_tile_patterns_build(tile_patterns *patterns, pz_budget *budget, int64_t pause_at);

#endif
