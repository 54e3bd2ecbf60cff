/* The prepared maps of one server, which all threads share without copying. When they pass their
 * cap, the least recently used goes first. A map that is in use is never freed, and counts against
 * the cap until it is. Any thread may call it. */
#ifndef PUZZLES_GRID_MAP_CACHE_H
#define PUZZLES_GRID_MAP_CACHE_H

#include <stdatomic.h>
#include <sys/queue.h>

#include "api/service_state.h"
#include "puzzled/grid.h"

typedef struct map_cache map_cache;
typedef struct cached_map cached_map;

/* One for the grid, and one for each pz_grid_table. */
enum { MAX_MAP_BUDGETS = 4 };

/* The keys under which the store has a map: see map_records.h. */
typedef struct {
    digest record;
    digest snapshot; /* empty unless the record is a list of changes */
} stored_keys;

/* A client, or its jobs, that may name a map: see map_holders.h. */
typedef struct map_holder {
    struct map_holder *next;
    stored_keys keys;         /* empty if the hold is on this server alone */
    int64_t trusted_until_ns; /* until then the store is taken to have the hold still */
    bool is_being_checked;
    bool is_job;
    char client[];
} map_holder;

/* Work that queries have done for want of tables: see map_preparing.h. */
typedef struct {
    _Atomic int64_t steps;
    _Atomic int64_t since_ns; /* when the count began */
} work_count;

struct cached_map {
    digest id;
    map_cache *cache;
    const pz_grid_map *_Atomic map; /* replaced whenever a table is added */
    atomic_size_t bytes;

    /* An edited map shares the grid and the tables of a base, which is never itself edited. */
    cached_map *base;
    const pz_grid_map *base_map; /* the base's `map` when this one was made */
    const pz_grid_change *changes;
    size_t change_count;

    /* For map_holders.c, under the cache's lock. The grid of a batch has no holders, and the base
     * of edited maps may have none. */
    map_holder *holders; /* a list of blocks from malloc, which the cache frees */
    bool is_published;   /* it has holders, or is about to get its first */
    bool is_shared;      /* it has holders, and the store has all their holds */
    bool is_deleted;     /* its last holder has left, so it goes when it is no longer in use */

    /* For map_preparing.c. */
    atomic_bool is_being_prepared;
    _Atomic unsigned failed_tables;
    _Atomic unsigned unsuited_tables; /* those of them that would fail again */
    work_count own_work, edited_work; /* on this map, and on all those that have it as their base */

    /* For the cache alone, under its lock. */
    pz_budget *budgets[MAX_MAP_BUDGETS]; /* the first also holds this struct */
    size_t budget_count;
    digest successor; /* see map_cache_set_successor */
    TAILQ_ENTRY(cached_map) by_use;
    int64_t last_used_ns;
    size_t users, dependants;
    bool is_listed;
};

/* The map itself, or its base if it is an edited one. */
static inline cached_map *base_of(cached_map *map) {
    return map->base ? map->base : map;
}

static inline map_cache *cache_of(const call *c) {
    return api_puzzle_state(c->request->service, c->puzzle);
}

/* Makes an empty cache; NULL if there is no memory. If the service's cap is 0, as on the command
 * line, any map is accepted, but is freed as soon as it is released. */
map_cache *map_cache_new(const api_service *service);
void map_cache_free(map_cache *cache);
const api_service *map_cache_service(const map_cache *cache);
size_t map_cache_bytes(const map_cache *cache);

/* Makes an empty entry, which the caller fills in and then adds or discards. Until then, work under
 * its budget, `budgets[0]`, calls `poll`. NULL if there is no memory. */
cached_map *map_cache_new_entry(map_cache *cache, digest id, pz_progress_fn *poll, void *context);
void map_cache_discard(cached_map *fresh);

/* Each of the next three returns a map that the caller must release, or NULL. */

/* The map of this id, if the cache has it. */
cached_map *map_cache_find(map_cache *cache, const char *id);

/* Takes over a new entry, whose base, if any, the caller holds. If the cache has that id already,
 * it returns that map instead, unless it is `replaced`, whose holders the new entry then gets. NULL
 * if there is no room. */
cached_map *map_cache_add(cached_map *fresh, cached_map *replaced);

/* The map that was last named as this base's successor, if it is still in the cache. */
cached_map *map_cache_find_successor(cached_map *base);

/* Notes that one of this base's edited maps has become a base itself, so that later edits can use
 * its tables. */
void map_cache_set_successor(cached_map *base, digest id);

/* Holds a map once more. The caller must hold it already. */
void map_cache_retain(cached_map *map);

/* Ends one hold on a map, which may be NULL. */
void map_cache_release(cached_map *map);

/* Takes the cache's lock, and returns the map of this id or NULL. In both cases, pass the result to
 * map_cache_unlock, which frees a deleted map unless it is in use. */
cached_map *map_cache_lock(map_cache *cache, const char *id);
void map_cache_unlock(map_cache *cache, cached_map *map);

/* For work that no client has asked for by name, only maps that are idle may be dropped: those
 * that were last used before a given time, and that the store has or nobody knows. */
#define DROP_ANY_MAP INT64_MAX

/* Whether a held map could grow by so many bytes. Nothing is dropped yet. */
bool map_cache_has_room(cached_map *map, size_t bytes, int64_t idle_since_ns);

/* Gives a held map a version with one more table, and takes over the budget that holds it. If
 * there is no room it frees the budget, and returns false. */
bool map_cache_add_table(cached_map *map, const pz_grid_map *larger, pz_budget *budget,
                         int64_t idle_since_ns);

/* Claims the right to load a map from the store, so that many requests for it cause one load.
 * False if another request has the claim. `claim` must stay in place until map_cache_end_load. */
typedef struct load_claim {
    const char *id;
    LIST_ENTRY(load_claim) link;
} load_claim;

bool map_cache_begin_load(map_cache *cache, load_claim *claim);
void map_cache_end_load(map_cache *cache, load_claim *claim);

#endif
