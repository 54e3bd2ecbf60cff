/* A cache for the lookup tables that some solves build, so that later solves need not build them
 * again. The sliding tiles use it for their pattern databases: see pz_tiles_options.
 *
 * Any number of threads may solve with one cache at once. A table is built when a solve first needs
 * it, in that solve's time; if the solve is stopped, the next one goes on where it left off. */
#ifndef PUZZLED_TABLE_CACHE_H
#define PUZZLED_TABLE_CACHE_H

#include "puzzled/budget.h"

PZ_BEGIN_DECLS

typedef struct pz_table_cache pz_table_cache;

/* Makes an empty cache. Its tables count against `pool`, which may be NULL, and not against the
 * budgets of solves. When it needs more than `bytes`, or the pool refuses, it drops the tables that
 * have been unused longest. NULL when there is no memory for it. */
pz_table_cache *pz_table_cache_new(pz_memory_pool *pool, size_t bytes);

/* Frees the cache and its tables, once no solve is using it. NULL is allowed. */
void pz_table_cache_free(pz_table_cache *cache);

/* The bytes that the cache's tables hold now. */
size_t pz_table_cache_used(const pz_table_cache *cache);

PZ_END_DECLS

#endif
