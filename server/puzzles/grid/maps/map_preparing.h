/* Decides when to build the tables that speed up searches on a cached grid map (components,
 * landmarks, contraction hierarchy), and builds them. map_lookup.c asks for them at once;
 * grid_puzzle.c and shared_grid.c report the search steps that the tables would have saved.
 *
 * - One thread at a time builds a map's tables. Queries use each table as soon as it is finished.
 * - A request that posts a map builds its tables. One that failed is tried again only if that was
 *   for want of memory.
 * - Otherwise a table is built in the background, once the reported steps reach half of the steps
 *   needed to build it. The steps expected of a batch's remaining items count at a quarter.
 * - Such a table evicts only maps that were unused while those steps were counted. So two busy maps
 *   that don't fit together never evict each other: one stays without that table.
 * - An edited map uses the tables of its base, the map that it was edited from. When the steps of a
 *   base's edited maps reach the same threshold, one of them gets tables and becomes a new base. */
#ifndef PUZZLES_GRID_MAP_PREPARING_H
#define PUZZLES_GRID_MAP_PREPARING_H

#include "api/call.h"
#include "puzzles/grid/maps/map_cache.h"

/* Reports the `avoidable_steps` of a query on a held map, and those that a batch expects to follow.
 * It may start background work, and does not wait for it. */
void note_map_work(cached_map *map, int64_t steps, int64_t expected_steps);

/* Makes the best tables of a held map that is not an edited one, or waits for the thread that is
 * making them. Tables that don't fit are left out. If the call's time is nearly up, the work is
 * left to the background. */
void prepare_map_now(call *c, cached_map *map);

/* The same, but only if that takes about a millisecond, which is not worth a background thread. */
void prepare_map_if_tiny(call *c, cached_map *map);

/* Waits a moment for another thread, without holding a worker. False if the call must stop. */
bool pause_before_retry(call *c);

#endif
