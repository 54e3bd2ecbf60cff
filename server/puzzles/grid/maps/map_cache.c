/* The cache is a tree by id and a list by recency, under one lock. Using an edited map also uses
 * its base, so a base is always newer in the list than the maps that depend on it. */
#include "puzzles/grid/maps/map_cache.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

/* Each budget is counted as at least this much, which is the grain of the memory pool. */
enum { LEAST_BYTES = 16384 };

/* A chain of edits leaves old versions behind. Beyond this many they are dropped, even if there is
 * room, provided that the store has them. */
enum { MOST_EDITED_MAPS = 256 };

struct map_cache {
    pthread_mutex_t lock;
    const api_service *service;
    atomic_size_t bytes;
    void *by_id; /* a tree of tsearch */
    TAILQ_HEAD(, cached_map) oldest_first;
    size_t edited_count;
    LIST_HEAD(, load_claim) loads;
};

map_cache *map_cache_new(const api_service *service) {
    map_cache *cache = malloc(sizeof *cache);
    if (cache) {
        *cache = (map_cache){.lock = PTHREAD_MUTEX_INITIALIZER, .service = service};
        TAILQ_INIT(&cache->oldest_first);
    }
    return cache;
}

const api_service *map_cache_service(const map_cache *cache) {
    return cache->service;
}

size_t map_cache_bytes(const map_cache *cache) {
    return cache->bytes;
}

cached_map *map_cache_new_entry(map_cache *cache, digest id, pz_progress_fn *poll, void *context) {
    pz_budget *budget = new_budget_in(cache->service->memory);
    cached_map *fresh = budget ? pz_budget_resize(budget, NULL, sizeof *fresh) : NULL;
    if (!fresh) {
        pz_budget_free(budget);
        return NULL;
    }
    pz_budget_on_progress(budget, poll, context);
    *fresh = (cached_map){.id = id,
                          .cache = cache,
                          .own_work = {.since_ns = pz_now_ns()},
                          .edited_work = {.since_ns = pz_now_ns()},
                          .budgets = {budget},
                          .budget_count = 1};
    return fresh;
}

void map_cache_discard(cached_map *fresh) {
    for (size_t i = fresh ? fresh->budget_count : 0; i > 0; i--) {
        pz_budget_free(fresh->budgets[i - 1]);
    }
}

/* ---- These run under the lock. ---- */

/* A cached_map starts with its id. */
static int compare_ids(const void *a, const void *b) {
    return strcmp(a, b);
}

static cached_map *oldest(const map_cache *cache) {
    return TAILQ_FIRST(&cache->oldest_first);
}

static void remove_from_list(map_cache *cache, cached_map *map) {
    map->is_listed = false;
    cache->edited_count -= map->base != NULL;
    TAILQ_REMOVE(&cache->oldest_first, map, by_use);
}

static void remove_from_index(map_cache *cache, cached_map *map) {
    if (map->is_listed) {
        remove_from_list(cache, map);
        tdelete(map, &cache->by_id, compare_ids);
    }
}

/* Frees the map if nothing needs it, and then its base if that was kept only for its edits. */
static void free_if_unwanted(map_cache *cache, cached_map *map) {
    while (map && !map->is_listed && map->users == 0 && map->dependants == 0) {
        cached_map *base = map->base;
        cache->bytes -= map->bytes;
        for (map_holder *holder; (holder = map->holders);) {
            map->holders = holder->next;
            free(holder);
        }
        map_cache_discard(map);
        if (base && --base->dependants == 0 && !base->is_published && base->users == 0) {
            remove_from_index(cache, base);
        }
        map = base;
    }
}

static void unlist(map_cache *cache, cached_map *map) {
    remove_from_index(cache, map);
    free_if_unwanted(cache, map);
}

/* A deleted base stays listed, so that it can be dropped in its turn after the maps that need it.
 */
static void drop_if_deleted(map_cache *cache, cached_map *map) {
    if (map->is_deleted && map->users == 0 && map->dependants == 0) {
        remove_from_index(cache, map);
    }
    free_if_unwanted(cache, map);
}

static void use(map_cache *cache, cached_map *map) {
    for (int64_t now = pz_now_ns(); map; map = map->base) {
        map->users++;
        map->last_used_ns = now;
        if (map->is_listed) {
            TAILQ_REMOVE(&cache->oldest_first, map, by_use);
            TAILQ_INSERT_TAIL(&cache->oldest_first, map, by_use);
        }
    }
}

static cached_map *look_up(const map_cache *cache, const char *id) {
    cached_map **found = tfind(id, &cache->by_id, compare_ids);
    return found ? *found : NULL;
}

static bool may_drop(const cached_map *map, int64_t idle_since_ns) {
    bool would_be_lost = map->is_published && !map->is_shared;
    return map->users == 0 &&
           (idle_since_ns == DROP_ANY_MAP || (map->last_used_ns < idle_since_ns && !would_be_lost));
}

static bool could_make_room(const map_cache *cache, size_t bytes, int64_t idle_since_ns) {
    size_t cap = cache->service->puzzle_cache_bytes;
    size_t needed = cache->bytes + bytes;
    for (const cached_map *map = oldest(cache); map && needed > cap;
         map = TAILQ_NEXT(map, by_use)) {
        needed -= may_drop(map, idle_since_ns) ? map->bytes : 0;
    }
    return cap == 0 || needed <= cap;
}

/* Nothing is dropped unless that promises room enough. */
static bool make_room(map_cache *cache, size_t bytes, int64_t idle_since_ns) {
    size_t cap = cache->service->puzzle_cache_bytes;
    if (!could_make_room(cache, bytes, idle_since_ns)) {
        return false;
    }
    for (cached_map *map = oldest(cache); map && cache->bytes + bytes > cap;) {
        if (may_drop(map, idle_since_ns) && map->dependants == 0) {
            unlist(cache, map);
            map = oldest(cache); /* the next one may have gone too */
        } else {
            map = TAILQ_NEXT(map, by_use);
        }
    }
    return cap == 0 || cache->bytes + bytes <= cap;
}

static void drop_an_old_edit(map_cache *cache) {
    cached_map *map = oldest(cache);
    while (map && !(map->base && map->users == 0 && map->is_shared)) {
        map = TAILQ_NEXT(map, by_use);
    }
    if (map) {
        unlist(cache, map);
    }
}

/* The caller holds `replaced`, and frees it by releasing it. */
static bool insert(map_cache *cache, cached_map *fresh, cached_map *replaced) {
    bool is_wanted = fresh->is_published || fresh->base || replaced;
    if (!make_room(cache, fresh->bytes, is_wanted ? DROP_ANY_MAP : fresh->own_work.since_ns)) {
        return false;
    }
    bool is_kept = cache->service->puzzle_cache_bytes > 0;
    cached_map **place = is_kept ? tsearch(fresh, &cache->by_id, compare_ids) : NULL;
    if (is_kept && !place) {
        return false;
    }
    if (replaced) {
        fresh->holders = replaced->holders;
        fresh->is_published = fresh->is_published || replaced->is_published;
        fresh->is_shared = replaced->is_shared;
        fresh->is_deleted = replaced->is_deleted;
        replaced->holders = NULL;
        remove_from_list(cache, replaced);
    }
    if (is_kept) {
        *place = fresh;
        fresh->is_listed = true;
        cache->edited_count += fresh->base != NULL;
        TAILQ_INSERT_TAIL(&cache->oldest_first, fresh, by_use);
    }
    cache->bytes += fresh->bytes;
    if (fresh->base) {
        fresh->base->dependants++;
    }
    return true;
}

/* ---- These take the lock. ---- */

void map_cache_free(map_cache *cache) {
    while (cache && oldest(cache)) {
        unlist(cache, oldest(cache));
    }
    free(cache);
}

cached_map *map_cache_find(map_cache *cache, const char *id) {
    pthread_mutex_lock(&cache->lock);
    cached_map *map = look_up(cache, id);
    use(cache, map);
    pthread_mutex_unlock(&cache->lock);
    return map;
}

static size_t finish_budget(pz_budget *budget) {
    pz_budget_on_progress(budget, NULL, NULL);
    size_t used = pz_budget_memory_used(budget);
    return used > LEAST_BYTES ? used : LEAST_BYTES;
}

cached_map *map_cache_add(cached_map *fresh, cached_map *replaced) {
    map_cache *cache = fresh->cache;
    fresh->bytes = finish_budget(fresh->budgets[0]);
    pthread_mutex_lock(&cache->lock);
    cached_map *map = look_up(cache, fresh->id.text);
    /* If the map to be replaced is gone, it may have been deleted, and must not come back. */
    if (map == replaced) {
        map = insert(cache, fresh, replaced) ? fresh : NULL;
    }
    use(cache, map);
    if (cache->edited_count > MOST_EDITED_MAPS && cache->service->objects) {
        drop_an_old_edit(cache);
    }
    pthread_mutex_unlock(&cache->lock);
    if (map != fresh) {
        map_cache_discard(fresh);
    }
    return map;
}

cached_map *map_cache_find_successor(cached_map *base) {
    map_cache *cache = base->cache;
    pthread_mutex_lock(&cache->lock);
    cached_map *map = look_up(cache, base->successor.text);
    map = map && !map->base ? map : NULL;
    use(cache, map);
    pthread_mutex_unlock(&cache->lock);
    return map;
}

void map_cache_set_successor(cached_map *base, digest id) {
    pthread_mutex_lock(&base->cache->lock);
    base->successor = id;
    pthread_mutex_unlock(&base->cache->lock);
}

void map_cache_retain(cached_map *map) {
    pthread_mutex_lock(&map->cache->lock);
    use(map->cache, map);
    pthread_mutex_unlock(&map->cache->lock);
}

void map_cache_release(cached_map *map) {
    if (!map) {
        return;
    }
    map_cache *cache = map->cache;
    pthread_mutex_lock(&cache->lock);
    for (cached_map *each = map; each; each = each->base) {
        each->users--;
        each->last_used_ns = pz_now_ns();
    }
    drop_if_deleted(cache, map);
    pthread_mutex_unlock(&cache->lock);
}

cached_map *map_cache_lock(map_cache *cache, const char *id) {
    pthread_mutex_lock(&cache->lock);
    return look_up(cache, id);
}

void map_cache_unlock(map_cache *cache, cached_map *map) {
    if (map) {
        drop_if_deleted(cache, map);
    }
    pthread_mutex_unlock(&cache->lock);
}

bool map_cache_has_room(cached_map *map, size_t bytes, int64_t idle_since_ns) {
    pthread_mutex_lock(&map->cache->lock);
    bool has_room = could_make_room(map->cache, bytes, idle_since_ns);
    pthread_mutex_unlock(&map->cache->lock);
    return has_room;
}

bool map_cache_add_table(cached_map *map, const pz_grid_map *larger, pz_budget *budget,
                         int64_t idle_since_ns) {
    map_cache *cache = map->cache;
    size_t bytes = finish_budget(budget);
    pthread_mutex_lock(&cache->lock);
    bool is_added = map->budget_count < MAX_MAP_BUDGETS && make_room(cache, bytes, idle_since_ns);
    if (is_added) {
        map->budgets[map->budget_count++] = budget;
        map->bytes += bytes;
        cache->bytes += bytes;
        map->map = larger;
    }
    pthread_mutex_unlock(&cache->lock);
    if (!is_added) {
        pz_budget_free(budget);
    }
    return is_added;
}

bool map_cache_begin_load(map_cache *cache, load_claim *claim) {
    pthread_mutex_lock(&cache->lock);
    const load_claim *other = LIST_FIRST(&cache->loads);
    while (other && strcmp(other->id, claim->id) != 0) {
        other = LIST_NEXT(other, link);
    }
    if (!other) {
        LIST_INSERT_HEAD(&cache->loads, claim, link);
    }
    pthread_mutex_unlock(&cache->lock);
    return !other;
}

void map_cache_end_load(map_cache *cache, load_claim *claim) {
    pthread_mutex_lock(&cache->lock);
    LIST_REMOVE(claim, link);
    pthread_mutex_unlock(&cache->lock);
}
