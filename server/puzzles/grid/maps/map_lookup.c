/* Moves maps between requests, the cache and the store. */
#include "puzzles/grid/maps/map_lookup.h"

#include "puzzles/grid/maps/map_entries.h"
#include "puzzles/grid/maps/map_holders.h"
#include "puzzles/grid/maps/map_preparing.h"
#include "puzzles/grid/maps/map_storing.h"

static const object_store *store_of(const call *c) {
    return c->request->service->objects;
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

/* Adds a new entry, which may be NULL, as a map that is about to get a holder. */
static cached_map *publish(call *c, cached_map *fresh, cached_map *replaced) {
    if (!fresh) {
        return NULL;
    }
    size_t cap = c->request->service->puzzle_cache_bytes;
    size_t bytes = pz_budget_memory_used(fresh->budgets[0]);
    fresh->is_published = true;
    cached_map *map = map_cache_add(fresh, replaced);
    if (!map && bytes > cap - cap / 16) {
        refuse(c, LIMIT_EXCEEDED, NULL,
               "This map takes about %zu MiB; the limit of the map cache is %zu MiB.",
               (bytes >> 20) + 1, cap >> 20);
    } else if (!map) {
        refuse(c, OVERLOADED, NULL,
               "The map cache is full of maps that are in use. Try again shortly.");
    }
    return map;
}

/* ---- From the store ---- */

/* One attempt to load a map. */
typedef struct {
    call *call;
    const object_store *store;
    digest id;
    stored_keys keys;
    object_answer answer; /* OBJECT_IS_THERE unless the store lacks a record or has not answered */
} loading;

static bool is_held(loading *l, digest key) {
    l->answer = l->store->touch(l->store->self, key, object_user_of(l->call->request));
    return l->answer == OBJECT_IS_THERE;
}

static bool get_record(loading *l, digest key, buffer *bytes) {
    *bytes = (buffer){.budget = l->call->budget};
    l->answer = l->store->get(l->store->self, key, bytes);
    return l->answer == OBJECT_IS_THERE && !bytes->failed;
}

static void release_record(const loading *l, digest key) {
    l->store->release(l->store->self, key, object_user_of(l->call->request).client);
}

/* A record that can't be read, with no limit to blame, is released so that it can be stored anew.
 */
static void drop_if_damaged(loading *l, digest key) {
    if (l->answer == OBJECT_IS_THERE && pz_budget_stopped_by(l->call->budget) == PZ_NOT_STOPPED) {
        release_record(l, key);
        l->answer = OBJECT_IS_NOT_THERE;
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

static cached_map *publish_edit(call *c, cached_map *old, digest id, const whole_grid *whole) {
    cached_map *base = hold_nearest_base(base_of(old), &whole->grid);
    cached_map *map = publish(c, new_edited_entry(base, c->budget, id, whole), NULL);
    map_cache_release(base);
    return map;
}

static cached_map *apply_change_record(loading *l, const change_record *record) {
    pz_budget *budget = l->call->budget;
    cached_map *old = find_or_load_snapshot(l, record->base_id);
    cached_map *map = NULL;
    whole_grid whole;
    if (old && grid_with_changes(budget, old, record->changes, record->count, &whole) &&
        strcmp(map_id_of(budget, &whole).text, l->id.text) == 0) {
        map = publish_edit(l->call, old, l->id, &whole);
    } else if (old) {
        drop_if_damaged(l, l->keys.record);
    } else if (l->answer == OBJECT_IS_NOT_THERE) {
        release_record(l, l->keys.record); /* it is no use without its snapshot */
    }
    map_cache_release(old);
    return map;
}

/* In the next two, the cache may have the map already, for other clients. */

static cached_map *load_edited_map(loading *l) {
    l->keys = (stored_keys){.record = changes_key_of(l->id.text)};
    if (!is_held(l, l->keys.record)) {
        return NULL;
    }
    change_record record;
    l->answer = get_change_record(l->call, l->keys.record, &record);
    if (!record.changes) {
        drop_if_damaged(l, l->keys.record);
        return NULL;
    }
    l->keys.snapshot = snapshot_key_of(record.base_id.text);
    cached_map *map = map_cache_find(cache_of(l->call), l->id.text);
    return map ? map : apply_change_record(l, &record);
}

static cached_map *load_whole_map(loading *l) {
    l->keys = (stored_keys){.record = l->id};
    if (!is_held(l, l->id)) {
        return NULL;
    }
    cached_map *map = map_cache_find(cache_of(l->call), l->id.text);
    return map ? map : publish(l->call, load_whole_entry(l, l->id, l->id), NULL);
}

static cached_map *load(call *c, const char *id) {
    loading l = {.call = c, .store = store_of(c)};
    memcpy(l.id.text, id, sizeof l.id.text);
    cached_map *map = load_whole_map(&l);
    if (l.answer == OBJECT_IS_NOT_THERE) {
        map = load_edited_map(&l);
    }
    if (map && remember_hold(c, map, &l.keys)) {
        return map;
    }
    map_cache_release(map);
    if (l.answer == NO_ANSWER && c->request->role == IN_JOB) {
        refuse(c, OVERLOADED, NULL, "The store that has the map is unavailable."); /* it can wait */
    } else if (l.answer != OBJECT_IS_THERE && pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED) {
        refuse_missing_map(c, id, l.answer);
    }
    return NULL;
}

static cached_map *find_published(call *c, const char *id) {
    return is_map_held(c, id) ? map_cache_find(cache_of(c), id) : NULL;
}

/* Loads a map, or waits for the request that is loading it. */
static cached_map *load_once(call *c, const char *id) {
    load_claim claim = {.id = id};
    while (!map_cache_begin_load(cache_of(c), &claim)) {
        if (!pause_before_retry(c)) {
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
        refuse_missing_map(c, id, OBJECT_IS_NOT_THERE);
        return NULL;
    }
    /* A job can be paused for as long as direct requests run, so none of them may wait for it. */
    if (!map) {
        map = c->request->role == IN_JOB ? load(c, id) : load_once(c, id);
    }
    return hold(c, map);
}

/* ---- Into the store ---- */

cached_map *hold_new_map(call *c, const pz_grid *grid, map_layout layout) {
    const whole_grid whole = {*grid, layout};
    digest id = map_id_of(c->budget, &whole);
    cached_map *map = *id.text ? map_cache_find(cache_of(c), id.text) : NULL;
    if (*id.text && (!map || map->base)) {
        cached_map *edited = map;
        map = publish(c, new_whole_entry(cache_of(c), c->budget, id, &whole), edited);
        map_cache_release(edited);
    }
    if (!hold(c, map) || !store_map(c, map)) {
        return NULL;
    }
    if (!map->base) {
        map->failed_tables = map->unsuited_tables; /* there may be memory for the others now */
        prepare_map_now(c, map);
    }
    return map;
}

cached_map *hold_edited_map(call *c, cached_map *old, map_layout layout,
                            const pz_grid_change *changes, size_t count) {
    whole_grid whole;
    if (!grid_with_changes(c->budget, old, changes, count, &whole)) {
        return NULL;
    }
    if (layout.diagonal != whole.layout.diagonal || layout.hex != whole.layout.hex) {
        return hold_new_map(c, &whole.grid, layout);
    }
    digest id = map_id_of(c->budget, &whole);
    cached_map *map = *id.text ? map_cache_find(cache_of(c), id.text) : NULL;
    if (*id.text && !map) {
        map = publish_edit(c, old, id, &whole);
    }
    if (!hold(c, map) || !store_map(c, map)) {
        return NULL;
    }
    prepare_map_if_tiny(c, map);
    return map;
}

static object_answer release_records(const call *c, const char *id) {
    const object_store *store = store_of(c);
    if (!store || !is_digest(id)) {
        return OBJECT_IS_NOT_THERE;
    }
    const char *client = object_user_of(c->request).client;
    digest key;
    memcpy(key.text, id, sizeof key.text);
    object_answer whole = store->release(store->self, key, client);
    object_answer edited =
        whole == NO_ANSWER ? NO_ANSWER : store->release(store->self, changes_key_of(id), client);
    return edited == OBJECT_IS_NOT_THERE ? whole : edited;
}

bool delete_map(call *c, const char *id) {
    stored_keys keys;
    bool is_cached = cache_of(c) && recall_hold(c, id, &keys);
    object_answer answer = release_records(c, id);
    if (answer == NO_ANSWER && (!is_cached || *keys.record.text)) {
        return refuse(c, STORE_UNAVAILABLE, NULL,
                      "The store is unavailable, so the map can't be dropped. Try again shortly.");
    }
    if (is_cached) {
        forget_hold(c, id);
    }
    return is_cached || answer == OBJECT_IS_THERE || refuse_missing_map(c, id, answer);
}
