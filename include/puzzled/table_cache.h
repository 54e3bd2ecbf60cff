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

/* Somewhere to keep tables between runs of a program; the library itself opens no file for them.
 *
 * A name is under 100 letters, digits and hyphens, and always stands for the same bytes, in every
 * release and on every machine. Solving threads call the two functions, perhaps several at once
 * for different names, and a solve's deadline does not cut a call short. */
typedef struct {
    /* Fills `bytes` with what was saved under the name, or returns false. Proofs rest on a table,
     * so it must return true only if it has checked that every byte is as it was saved. */
    bool (*load)(void *context, const char *name, void *bytes, size_t size);

    /* Is offered each large table that has been built. It need not keep it. */
    void (*save)(void *context, const char *name, const void *bytes, size_t size);

    void *context;
} pz_table_storage;

/* Has the cache look in `storage` before it builds a large table; all NULL means nowhere. Call it
 * before any solve. */
void pz_table_cache_store_in(pz_table_cache *cache, pz_table_storage storage);

/* Frees the cache and its tables, once no solve is using it. NULL is allowed. */
void pz_table_cache_free(pz_table_cache *cache);

/* The bytes that the cache's tables hold now. */
size_t pz_table_cache_used(const pz_table_cache *cache);

PZ_END_DECLS

#endif
