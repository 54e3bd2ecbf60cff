/* The prepared maps, shared by all threads without copying. When they pass their cap, the least
 * recently used goes first. One that is in use is never freed, and counts until it is. */
#ifndef PUZZLES_GRID_MAP_CACHE_H
#define PUZZLES_GRID_MAP_CACHE_H

#include "api/request.h"
#include "puzzled/grid.h"

typedef struct map_cache map_cache;
typedef struct cached_map cached_map;

struct cached_map {
    digest id;
    const pz_grid_map *map;
    pz_budget *budget; /* holds the map, and this */
    size_t bytes;
    bool has_tables;
    _Atomic int64_t trusted_until_ns; /* to be still in the store */

    /* The cache's own. */
    cached_map *newer, *older;
    size_t users;
    bool is_listed;
};

#define NEVER_STORED INT64_MAX

/* Whether other servers can find it. */
static inline bool is_shared(const cached_map *map) {
    return map->trusted_until_ns != NEVER_STORED;
}

/* Its maps draw on `memory`, which may be NULL. NULL if there is no memory for it. */
map_cache *map_cache_new(size_t cap_bytes, pz_memory_pool *memory);
void map_cache_free(map_cache *cache);
size_t map_cache_cap(const map_cache *cache);
size_t map_cache_bytes(const map_cache *cache);

/* A budget for a map to be made under; NULL if there is no memory. */
pz_budget *map_cache_new_budget(map_cache *cache);

/* Each returns a map that must be released, or NULL: there is none, or no room for the new one.
 * Adding takes over the new map's budget, even where the cache has that map already. */
cached_map *map_cache_find(map_cache *cache, const char *id);
cached_map *map_cache_add(map_cache *cache, cached_map *fresh);

/* `map` may be NULL. */
void map_cache_release(map_cache *cache, cached_map *map);
void map_cache_remove(map_cache *cache, cached_map *map);

#endif
