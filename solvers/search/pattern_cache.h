/* The internal functions of pz_table_cache, which holds pattern databases that are built once and
 * shared by all threads. A puzzle's solver borrows a database from it, which keeps the cache from
 * dropping that database until it is returned.
 *
 * No thread owns a build. Any solve that needs an unfinished database builds small parts of it
 * under its own budget's time, and holds no lock while it polls. So a solve that is stopped or
 * paused loses no work and holds up no other. */
#ifndef PZ_SEARCH_PATTERN_CACHE_H
#define PZ_SEARCH_PATTERN_CACHE_H

#include "puzzled/table_cache.h"
#include "search/pattern_database.h"

/* A database in the cache, which may not be built yet. */
typedef struct pz_cached_pattern pz_cached_pattern;

/* A cache for one solve, whose memory counts against that solve's budget. NULL without memory. */
pz_table_cache *pz_table_cache_under(pz_budget *budget);

/* Borrows the database of a pattern. If the cache lacks it, this allocates it when `may_add` is
 * set. NULL if it is not there and can't be added. */
pz_cached_pattern *pz_borrow_pattern(pz_table_cache *cache, const pz_pattern *pattern,
                                     bool may_add);

/* Ends a loan. The cache may then drop the database to make room. */
void pz_return_pattern(pz_table_cache *cache, pz_cached_pattern *borrowed);

/* The database, or NULL while it is unfinished. */
const pz_pattern_database *pz_finished_database(const pz_cached_pattern *borrowed);

/* Loads an unfinished database or builds a part of it, and counts the steps in `budget`. Returns
 * false, at once, if it is finished or another thread is at work on it just now. */
bool pz_build_pattern_part(pz_cached_pattern *borrowed, pz_budget *budget);

#endif
