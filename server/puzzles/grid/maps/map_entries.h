/* Makes the entries of the map cache: a copy of a whole grid, or an edited map that shares a base.
 *
 * `budget` is the caller's. It holds the scratch memory, and the new entry's own budget follows its
 * deadline and its pauses. An entry is returned filled in but not yet added to the cache; NULL
 * means that the budget stopped the work, or that there was no memory. */
#ifndef PUZZLES_GRID_MAP_ENTRIES_H
#define PUZZLES_GRID_MAP_ENTRIES_H

#include "puzzles/grid/maps/map_cache.h"
#include "puzzles/grid/maps/map_records.h"

/* A progress callback that makes one budget follow another, which is its context. */
bool follow_budget(void *leader, const pz_progress *progress);

/* The grid and the rule of a map that is not an edited one. */
whole_grid whole_grid_of(const cached_map *base);

/* The grid of any map, with its edits and then these changes in it. False if the budget stops it.
 */
bool grid_with_changes(pz_budget *budget, cached_map *map, const pz_grid_change *changes,
                       size_t count, whole_grid *whole);

/* An entry with its own copy of the grid, and no tables yet. */
cached_map *new_whole_entry(map_cache *cache, pz_budget *budget, digest id,
                            const whole_grid *whole);

/* An entry for a grid of the same size and rule as `base`, which the caller holds. It shares the
 * base if few enough cells differ, and is a whole entry if not. */
cached_map *new_edited_entry(cached_map *base, pz_budget *budget, digest id,
                             const whole_grid *whole);

/* Holds the base whose grid is nearest to this one: `base` itself, or its successor. */
cached_map *hold_nearest_base(cached_map *base, const pz_grid *grid);

#endif
