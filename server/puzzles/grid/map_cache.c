#include "puzzles/grid/map_cache.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

/* What each map is counted as at the least: the grain of the memory pool. */
enum { LEAST_BYTES = 16384 };

struct map_cache {
    pthread_mutex_t lock;
    pz_memory_pool *memory;
    size_t cap;
    atomic_size_t bytes;
    void *by_id; /* a tree of tsearch */
    cached_map *newest, *oldest;
};

/* A map starts with its id. */
static int compare_ids(const void *a, const void *b) {
    return strcmp(a, b);
}

static void link_first(map_cache *cache, cached_map *map) {
    map->newer = NULL;
    map->older = cache->newest;
    *(map->older ? &map->older->newer : &cache->oldest) = map;
    cache->newest = map;
}

static void unlink_map(map_cache *cache, const cached_map *map) {
    *(map->newer ? &map->newer->older : &cache->newest) = map->older;
    *(map->older ? &map->older->newer : &cache->oldest) = map->newer;
}

static void free_if_unwanted(map_cache *cache, cached_map *map) {
    if (!map->is_listed && map->users == 0) {
        cache->bytes -= map->bytes;
        pz_budget_free(map->budget);
    }
}

static void unlist(map_cache *cache, cached_map *map) {
    if (map->is_listed) {
        map->is_listed = false;
        unlink_map(cache, map);
        tdelete(map, &cache->by_id, compare_ids);
        free_if_unwanted(cache, map);
    }
}

map_cache *map_cache_new(size_t cap_bytes, pz_memory_pool *memory) {
    map_cache *cache = malloc(sizeof *cache);
    if (cache) {
        *cache = (map_cache){.lock = PTHREAD_MUTEX_INITIALIZER, .memory = memory, .cap = cap_bytes};
    }
    return cache;
}

void map_cache_free(map_cache *cache) {
    while (cache && cache->oldest) {
        unlist(cache, cache->oldest);
    }
    free(cache);
}

size_t map_cache_cap(const map_cache *cache) {
    return cache->cap;
}

size_t map_cache_bytes(const map_cache *cache) {
    return cache->bytes;
}

pz_budget *map_cache_new_budget(map_cache *cache) {
    pz_budget *budget = new_budget_in(cache->memory);
    if (budget) {
        pz_budget_limit_memory(budget, cache->cap);
    }
    return budget;
}

static cached_map *use(map_cache *cache, const char *id) {
    cached_map **found = tfind(id, &cache->by_id, compare_ids);
    if (found) {
        (*found)->users++;
        unlink_map(cache, *found);
        link_first(cache, *found);
    }
    return found ? *found : NULL;
}

cached_map *map_cache_find(map_cache *cache, const char *id) {
    pthread_mutex_lock(&cache->lock);
    cached_map *map = use(cache, id);
    pthread_mutex_unlock(&cache->lock);
    return map;
}

/* Nothing is dropped unless that makes room enough. */
static bool make_room(map_cache *cache, size_t bytes) {
    size_t left = cache->bytes;
    for (const cached_map *map = cache->oldest; map && left + bytes > cache->cap;
         map = map->newer) {
        left -= map->users ? 0 : map->bytes;
    }
    for (cached_map *map = cache->oldest, *next = NULL;
         map && left + bytes <= cache->cap && cache->bytes > left; map = next) {
        next = map->newer;
        if (map->users == 0) {
            unlist(cache, map);
        }
    }
    return left + bytes <= cache->cap;
}

cached_map *map_cache_add(map_cache *cache, cached_map *fresh) {
    size_t used = pz_budget_memory_used(fresh->budget);
    fresh->bytes = used > LEAST_BYTES ? used : LEAST_BYTES;
    pthread_mutex_lock(&cache->lock);
    cached_map *map = use(cache, fresh->id.text);
    if (!map && make_room(cache, fresh->bytes) && tsearch(fresh, &cache->by_id, compare_ids)) {
        map = fresh;
        map->users = 1;
        map->is_listed = true;
        cache->bytes += map->bytes;
        link_first(cache, map);
    }
    pthread_mutex_unlock(&cache->lock);
    pz_budget_free(map == fresh ? NULL : fresh->budget);
    return map;
}

void map_cache_release(map_cache *cache, cached_map *map) {
    if (map) {
        pthread_mutex_lock(&cache->lock);
        map->users--;
        free_if_unwanted(cache, map);
        pthread_mutex_unlock(&cache->lock);
    }
}

void map_cache_remove(map_cache *cache, cached_map *map) {
    pthread_mutex_lock(&cache->lock);
    unlist(cache, map);
    pthread_mutex_unlock(&cache->lock);
}
