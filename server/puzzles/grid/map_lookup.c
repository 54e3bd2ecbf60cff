/* Moves maps between requests, the cache and the store. */
#include "puzzles/grid/map_lookup.h"

#include "api/service_state.h"
#include "puzzles/grid/map_entries.h"
#include "puzzles/grid/map_preparing.h"

/* How long a cached map is used before the store is asked whether it has been deleted. */
#define TRUST_NS (1000 * NS_PER_MS)

static map_cache *cache_of(const call *c) {
    return api_puzzle_state(c->request->service, c->puzzle);
}

static const map_store *store_of(const call *c) {
    return c->request->service->stored_maps;
}

static void release_held_map(call *c) {
    map_cache_release(c->resource);
}

/* Gives the call the caller's hold on `map`, in place of any map that it held before. */
static cached_map *hold(call *c, cached_map *map) {
    if (map) {
        release_held_map(c);
        c->resource = map;
        c->release_resource = release_held_map;
    }
    return map;
}

static bool refuse_missing(call *c, const char *id, map_answer answer) {
    return refuse(c, MAP_NOT_FOUND, NULL,
                  "There is no map %.*s%s: send its grid to /v1/grid/maps again.", MAX_QUOTED, id,
                  answer == NO_ANSWER ? " on this server, and the store is unavailable"
                                      : ". It may have made room for others");
}

/* Adds a new entry, which may be NULL, as a map that clients can name. */
static cached_map *publish(call *c, cached_map *fresh, cached_map *replaced) {
    if (!fresh) {
        return NULL;
    }
    size_t cap = c->request->service->map_cache_bytes;
    size_t bytes = pz_budget_memory_used(fresh->budgets[0]);
    fresh->is_published = true;
    cached_map *map = map_cache_add(fresh, replaced);
    if (map) {
        map->is_published = true;
    } else if (bytes > cap - cap / 16) {
        refuse(c, LIMIT_EXCEEDED, NULL,
               "This map takes about %zu MiB; the limit of the map cache is %zu MiB.",
               (bytes >> 20) + 1, cap >> 20);
    } else {
        refuse(c, OVERLOADED, NULL,
               "The map cache is full of maps that are in use. Try again shortly.");
    }
    return map;
}

/* ---- From the store ---- */

/* One attempt to load a map. */
typedef struct {
    call *call;
    const map_store *store;
    digest id;
    map_answer answer; /* MAP_IS_THERE unless the store lacks a record or has not answered */
} loading;

static bool get_record(loading *l, digest key, buffer *bytes) {
    *bytes = (buffer){.budget = l->call->budget};
    l->answer = l->store->get(l->store->self, key.text, bytes);
    return l->answer == MAP_IS_THERE && !bytes->failed;
}

/* A record that can't be read, with no limit to blame, is dropped so that it can be stored anew. */
static void drop_if_damaged(loading *l, digest key) {
    if (l->answer == MAP_IS_THERE && pz_budget_stopped_by(l->call->budget) == PZ_NOT_STOPPED) {
        l->store->drop(l->store->self, key.text);
        l->answer = MAP_IS_NOT_THERE;
    }
}

static cached_map *load_whole_entry(loading *l, digest key, digest id) {
    pz_budget *budget = l->call->budget;
    buffer bytes;
    whole_grid whole;
    cached_map *fresh = NULL;
    if (get_record(l, key, &bytes) &&
        read_whole_grid(budget, buffer_text(&bytes), id.text, &whole)) {
        fresh = new_whole_entry(cache_of(l->call), budget, id, &whole);
    } else {
        drop_if_damaged(l, key);
    }
    buffer_clear(&bytes);
    return fresh;
}

/* Holds the map that a list of changes starts from. Here it may be an edited map itself. */
static cached_map *find_or_load_snapshot(loading *l, digest id) {
    cached_map *map = map_cache_find(cache_of(l->call), id.text);
    if (map) {
        return map;
    }
    cached_map *fresh = load_whole_entry(l, snapshot_key_of(id.text), id);
    if (fresh) {
        fresh->own_work.since_ns = pz_now_ns(); /* any map that is idle now may make room */
    }
    return fresh ? map_cache_add(fresh, NULL) : NULL;
}

static cached_map *publish_edit(call *c, cached_map *old, digest id, const whole_grid *whole,
                                const stored_keys *keys) {
    cached_map *base = hold_nearest_base(base_of(old), &whole->grid);
    cached_map *fresh = new_edited_entry(base, c->budget, id, whole);
    if (fresh && keys) {
        fresh->keys = *keys;
    }
    cached_map *map = publish(c, fresh, NULL);
    map_cache_release(base);
    return map;
}

static cached_map *load_edited_map(loading *l) {
    pz_budget *budget = l->call->budget;
    stored_keys keys = {.record = changes_key_of(l->id.text)};
    buffer bytes;
    change_record record;
    if (!get_record(l, keys.record, &bytes) ||
        !read_change_record(budget, buffer_text(&bytes), &record)) {
        drop_if_damaged(l, keys.record);
        return NULL;
    }
    keys.snapshot = snapshot_key_of(record.base_id.text);
    cached_map *old = find_or_load_snapshot(l, record.base_id);
    cached_map *map = NULL;
    whole_grid whole;
    if (old && grid_with_changes(budget, old, record.changes, record.count, &whole) &&
        strcmp(map_id_of(budget, &whole).text, l->id.text) == 0) {
        map = publish_edit(l->call, old, l->id, &whole, &keys);
    } else if (old) {
        drop_if_damaged(l, keys.record);
    } else if (l->answer == MAP_IS_NOT_THERE) {
        l->store->drop(l->store->self, keys.record.text); /* it is no use without its snapshot */
    }
    map_cache_release(old);
    return map;
}

static cached_map *load(call *c, const char *id) {
    loading l = {.call = c, .store = store_of(c)};
    memcpy(l.id.text, id, sizeof l.id.text);
    cached_map *map = publish(c, load_whole_entry(&l, l.id, l.id), NULL);
    if (l.answer == MAP_IS_NOT_THERE) {
        map = load_edited_map(&l);
    }
    if (map) {
        map->trusted_until_ns = pz_now_ns() + TRUST_NS;
    } else if (l.answer == NO_ANSWER && c->request->role == IN_JOB) {
        refuse(c, OVERLOADED, NULL, "The store that has the map is unavailable."); /* it can wait */
    } else if (l.answer != MAP_IS_THERE && pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED) {
        refuse_missing(c, id, l.answer);
    }
    return map;
}

/* Of the calls that find the map's time of trust over, one asks the store and the others go on. */
static bool was_deleted(const map_store *store, cached_map *map) {
    int64_t until = map->trusted_until_ns;
    int64_t now = pz_now_ns();
    if (now < until ||
        !atomic_compare_exchange_strong(&map->trusted_until_ns, &until, now + TRUST_NS)) {
        return false;
    }
    if (*map->keys.snapshot.text) {
        store->touch(store->self, map->keys.snapshot.text);
    }
    return store->touch(store->self, map->keys.record.text) == MAP_IS_NOT_THERE;
}

static cached_map *find_published(const call *c, const char *id) {
    cached_map *map = map_cache_find(cache_of(c), id);
    if (map && map->is_published && was_deleted(store_of(c), map)) {
        map_cache_remove(map);
    } else if (map && map->is_published) {
        return map;
    }
    map_cache_release(map);
    return NULL;
}

/* Loads a map, or waits for the request that is loading it. */
static cached_map *load_once(call *c, const char *id) {
    load_claim claim = {.id = id};
    while (!map_cache_begin_load(cache_of(c), &claim)) {
        if (!wait_a_moment(c)) {
            return NULL;
        }
        cached_map *loaded = find_published(c, id);
        if (loaded) {
            return loaded;
        }
    }
    cached_map *map = find_published(c, id);
    if (!map && (map = load(c, id))) {
        prepare_map_if_tiny(c, map);
    }
    map_cache_end_load(cache_of(c), &claim);
    return map;
}

cached_map *hold_map(call *c, const char *id) {
    cached_map *map = cache_of(c) ? find_published(c, id) : NULL;
    if (!map && (!store_of(c) || !is_digest(id))) {
        refuse_missing(c, id, MAP_IS_NOT_THERE);
        return NULL;
    }
    /* A job can be paused for as long as direct requests run, so none of them may wait for it. */
    if (!map) {
        map = c->request->role == IN_JOB ? load(c, id) : load_once(c, id);
    }
    return hold(c, map);
}

/* ---- Into the store ---- */

static bool has_changes_from(call *c, digest key, const digest *base_id) {
    const map_store *store = store_of(c);
    buffer bytes = {.budget = c->budget};
    change_record record;
    return store->get(store->self, key.text, &bytes) == MAP_IS_THERE &&
           read_change_record(c->budget, buffer_text(&bytes), &record) &&
           strcmp(record.base_id.text, base_id->text) == 0;
}

static bool store_changes(call *c, const cached_map *map) {
    const map_store *store = store_of(c);
    digest snapshot = snapshot_key_of(map->base->id.text);
    const whole_grid base = whole_grid_of(map->base);
    if (store->touch(store->self, snapshot.text) != MAP_IS_THERE &&
        put_whole_grid(store, snapshot, &base) != MAP_IS_THERE) {
        return false;
    }
    /* The store keeps a record that it has, and one from another base may need a snapshot that is
     * gone. One from this base stays, since other servers would take its absence for a DELETE. */
    digest key = changes_key_of(map->id.text);
    if (store->touch(store->self, key.text) == MAP_IS_THERE &&
        !has_changes_from(c, key, &map->base->id)) {
        store->drop(store->self, key.text);
    }
    const change_record record = {map->base->id, map->changes, map->change_count};
    return put_change_record(store, c->budget, key, &record) == MAP_IS_THERE;
}

static bool is_in_store(const map_store *store, const cached_map *map) {
    const stored_keys *keys = &map->keys;
    return is_shared(map) && store->touch(store->self, keys->record.text) == MAP_IS_THERE &&
           (!*keys->snapshot.text ||
            store->touch(store->self, keys->snapshot.text) == MAP_IS_THERE);
}

static void store_map(call *c, cached_map *map) {
    const map_store *store = store_of(c);
    bool is_stored = store && is_in_store(store, map);
    if (store && !is_stored && map->base) {
        is_stored = store_changes(c, map);
    } else if (store && !is_stored) {
        const whole_grid whole = whole_grid_of(map);
        is_stored = put_whole_grid(store, map->id, &whole) == MAP_IS_THERE;
    }
    map->trusted_until_ns = is_stored ? pz_now_ns() + TRUST_NS : NEVER_STORED;
}

cached_map *hold_new_map(call *c, const pz_grid *grid, pz_diagonal diagonal) {
    const whole_grid whole = {*grid, diagonal};
    digest id = map_id_of(c->budget, &whole);
    cached_map *map = *id.text ? map_cache_find(cache_of(c), id.text) : NULL;
    if (*id.text && (!map || map->base)) {
        cached_map *edited = map;
        map = publish(c, new_whole_entry(cache_of(c), c->budget, id, &whole), edited);
        map_cache_release(edited);
    }
    if (!hold(c, map)) {
        return NULL;
    }
    map->is_published = true;
    store_map(c, map);
    if (!map->base) {
        map->failed_tables = 0; /* there may be memory for them now */
        prepare_map_now(c, map);
    }
    return map;
}

cached_map *hold_edited_map(call *c, cached_map *old, pz_diagonal diagonal,
                            const pz_grid_change *changes, size_t count) {
    whole_grid whole;
    if (!grid_with_changes(c->budget, old, changes, count, &whole)) {
        return NULL;
    }
    if (diagonal != whole.diagonal) {
        return hold_new_map(c, &whole.grid, diagonal);
    }
    digest id = map_id_of(c->budget, &whole);
    cached_map *map = *id.text ? map_cache_find(cache_of(c), id.text) : NULL;
    if (*id.text && !map) {
        map = publish_edit(c, old, id, &whole, NULL);
    }
    if (hold(c, map)) {
        map->is_published = true;
        store_map(c, map);
        prepare_map_if_tiny(c, map);
    }
    return map;
}

static map_answer drop_records(const map_store *store, const char *id) {
    if (!store || !is_digest(id)) {
        return MAP_IS_NOT_THERE;
    }
    map_answer whole = store->drop(store->self, id);
    map_answer edited =
        whole == NO_ANSWER ? NO_ANSWER : store->drop(store->self, changes_key_of(id).text);
    return edited == MAP_IS_NOT_THERE ? whole : edited;
}

bool delete_map(call *c, const char *id) {
    cached_map *map = hold(c, cache_of(c) ? map_cache_find(cache_of(c), id) : NULL);
    bool is_cached = map && map->is_published;
    map_answer answer = drop_records(store_of(c), id);
    if (answer == NO_ANSWER && (!is_cached || is_shared(map))) {
        return refuse(c, STORE_UNAVAILABLE, NULL,
                      "The store is unavailable, so the map can't be dropped. Try again shortly.");
    }
    if (is_cached) {
        map_cache_remove(map);
    }
    return is_cached || answer == MAP_IS_THERE || refuse_missing(c, id, answer);
}
