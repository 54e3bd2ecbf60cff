/* Counts the work of a batch's items, and moves their grid into the map cache when that pays. */
#include "puzzles/grid/shared_grid.h"

#include "api/service_state.h"
#include "puzzles/grid/maps/map_entries.h"
#include "puzzles/grid/maps/map_preparing.h"

/* Fewer items than this say too little about those that remain. */
enum { ITEMS_TO_EXTRAPOLATE = 8 };

struct shared_grid {
    map_cache *cache;
    const pz_grid_map *plain;   /* the batch's own copy; NULL if it named a map */
    cached_map *_Atomic cached; /* held; NULL until the grid is in the cache */
    atomic_bool has_tried_cache;
    int64_t began_ns;
    size_t items;
    atomic_size_t items_done;
    _Atomic int64_t steps;
    shared_grid *as_seen; /* a copy that is released with it, or NULL */
};

static void release_shared_grid(call *batch) {
    for (shared_grid *shared = batch->resource; shared; shared = shared->as_seen) {
        map_cache_release(shared->cached);
    }
}

shared_grid *shared_grid_new(call *batch, const pz_grid *grid, map_layout layout, size_t items) {
    shared_grid *shared = call_allocate(batch, sizeof *shared);
    if (!shared) {
        return NULL;
    }
    *shared = (shared_grid){.cache = api_puzzle_state(batch->request->service, batch->puzzle),
                            .cached = batch->resource,
                            .began_ns = pz_now_ns(),
                            .items = items};
    batch->resource = shared;
    batch->release_resource = release_shared_grid;
    if (!shared->cached) {
        shared->plain = map_without_tables(batch->budget, &(whole_grid){*grid, layout});
    }
    return shared->cached || shared->plain ? shared : NULL;
}

shared_grid *shared_grid_as_seen(call *batch, shared_grid *shared, const pz_grid_query *query) {
    const pz_grid_map *plain = pz_grid_map_as_seen(batch->budget, shared_grid_map(shared), query);
    shared->as_seen = plain ? call_allocate(batch, sizeof *shared) : NULL;
    if (shared->as_seen) {
        *shared->as_seen = (shared_grid){.cache = shared->cache,
                                         .plain = plain,
                                         .began_ns = shared->began_ns,
                                         .items = shared->items};
    }
    return shared->as_seen;
}

const pz_grid_map *shared_grid_map(shared_grid *shared) {
    cached_map *cached = shared->cached;
    return cached ? cached->map : shared->plain;
}

static cached_map *enter_cache(const shared_grid *shared, pz_budget *budget) {
    pz_grid_map_facts facts = pz_grid_map_facts_of(shared->plain);
    const whole_grid whole = {*facts.grid, {facts.diagonal, facts.hex}};
    digest id = map_id_of(budget, &whole);
    cached_map *map = map_cache_find(shared->cache, id.text);
    cached_map *fresh =
        *id.text && !map ? new_whole_entry(shared->cache, budget, id, &whole) : NULL;
    if (fresh) {
        fresh->own_work.since_ns = shared->began_ns;
        map = map_cache_add(fresh, NULL);
    }
    return map;
}

void shared_grid_note_work(shared_grid *shared, pz_budget *budget, int64_t steps) {
    size_t done = atomic_fetch_add(&shared->items_done, 1) + 1;
    int64_t total = atomic_fetch_add(&shared->steps, steps) + steps;
    /* Computing the id takes less work than finding the components. */
    if (!shared->cached && shared->cache &&
        total >= pz_grid_map_forecast(shared->plain, PZ_GRID_COMPONENTS).steps &&
        !atomic_exchange(&shared->has_tried_cache, true)) {
        shared->cached = enter_cache(shared, budget);
        steps = total;
    }
    bool can_tell = done >= ITEMS_TO_EXTRAPOLATE && done < shared->items;
    int64_t expected = can_tell ? total / (int64_t)done * (int64_t)(shared->items - done) : 0;
    if (shared->cached) {
        note_map_work(shared->cached, steps, expected);
    }
}
