/* Writes a map's records to the store, and lists them for a job. */
#include "puzzles/grid/maps/map_storing.h"

#include <stdlib.h>

#include "api/input/fields.h"
#include "puzzles/grid/maps/map_entries.h"
#include "puzzles/grid/maps/map_holders.h"

static const problem_kind MAP_NOT_FOUND = {404, "map_not_found", "There is no such prepared map"};

bool refuse_missing_map(call *c, const char *id, object_answer answer) {
    return refuse(c, &MAP_NOT_FOUND, NULL,
                  "There is no map %.*s%s: send its grid to /v1/grid/maps again.", MAX_QUOTED, id,
                  answer == NO_ANSWER ? " on this server, and the store is unavailable"
                                      : ". It may have made room for others");
}

object_answer get_change_record(call *c, digest key, change_record *record) {
    const object_store *store = c->request->service->objects;
    buffer bytes = {.budget = c->budget};
    object_answer answer = store->get(store->self, key, &bytes);
    if (answer != OBJECT_IS_THERE || !read_change_record(c->budget, buffer_text(&bytes), record)) {
        *record = (change_record){0};
    }
    buffer_clear(&bytes);
    return answer;
}

/* ---- Storing ---- */

static bool hold_object(const call *c, digest key) {
    const object_store *store = c->request->service->objects;
    return store->hold(store->self, key, object_user_of(c->request).client) == OBJECT_IS_THERE;
}

static bool hold_records(const call *c, const stored_keys *keys) {
    return (!*keys->snapshot.text || hold_object(c, keys->snapshot)) &&
           hold_object(c, keys->record);
}

static bool put_grid(const call *c, digest key, const cached_map *base) {
    const whole_grid whole = whole_grid_of(base);
    return put_whole_grid(c->request->service->objects, key, object_user_of(c->request).client,
                          &whole) == OBJECT_IS_THERE;
}

/* A stored list of changes may start from another base. It stays if that base's snapshot is there,
 * since the clients that hold the list hold that snapshot, and not this one. */
static bool store_changes(call *c, const cached_map *map, stored_keys *keys) {
    change_record record;
    keys->record = changes_key_of(map->id.text);
    get_change_record(c, keys->record, &record);
    keys->snapshot = snapshot_key_of(record.base_id.text);
    if (record.changes && hold_records(c, keys)) {
        return true;
    }
    record = (change_record){map->base->id, map->changes, map->change_count};
    keys->snapshot = snapshot_key_of(record.base_id.text);
    return (hold_object(c, keys->snapshot) || put_grid(c, keys->snapshot, map->base)) &&
           put_change_record(c->request->service->objects, c->budget, keys->record,
                             object_user_of(c->request).client, &record) == OBJECT_IS_THERE;
}

static bool put_records(call *c, const cached_map *map, stored_keys *keys) {
    if (recall_hold(c, map->id.text, keys) && *keys->record.text && hold_records(c, keys)) {
        return true;
    }
    *keys = (stored_keys){.record = map->id};
    return map->base ? store_changes(c, map, keys) : put_grid(c, map->id, map);
}

bool store_map(call *c, const cached_map *map) {
    stored_keys keys;
    if (!c->request->service->objects || !put_records(c, map, &keys)) {
        keys = (stored_keys){0};
    }
    return remember_hold(c, map, &keys);
}

/* ---- The maps of a job ---- */

static void add_key(buffer *keys, digest key) {
    put_bytes(keys, (const char *)&key, sizeof key);
}

/* A map that the store could not take when it was sent gets another try. */
static void store_if_local(call *c, const char *id) {
    stored_keys keys;
    if (recall_hold(c, id, &keys) && !*keys.record.text) {
        cached_map *map = map_cache_find(cache_of(c), id);
        if (map) {
            store_map(c, map);
        }
        map_cache_release(map);
    }
}

static object_answer list_records(call *c, digest id, buffer *keys) {
    const object_store *store = c->request->service->objects;
    object_user user = object_user_of(c->request);
    object_answer answer = store->touch(store->self, id, user);
    if (answer != OBJECT_IS_NOT_THERE) {
        add_key(keys, id);
        return answer;
    }
    digest key = changes_key_of(id.text);
    answer = store->touch(store->self, key, user);
    if (answer == OBJECT_IS_THERE) {
        change_record record;
        answer = get_change_record(c, key, &record);
        add_key(keys, key);
        add_key(keys, snapshot_key_of(record.base_id.text));
        pz_budget_release(c->budget, (void *)record.changes);
    }
    return answer;
}

/* A map that an item names and that is not there fails only that item, when the job runs. */
static bool list_records_of_map(call *c, digest id, bool is_required, buffer *keys) {
    store_if_local(c, id.text);
    object_answer answer = list_records(c, id, keys);
    stored_keys held;
    if (answer == OBJECT_IS_NOT_THERE && recall_hold(c, id.text, &held) && *held.record.text) {
        forget_hold(c, id.text);
        return !is_required || refuse_missing_map(c, id.text, answer);
    }
    return answer != NO_ANSWER ||
           refuse(c, STORE_UNAVAILABLE, NULL,
                  "The store is unavailable, so the job can't hold its map. Try again shortly.");
}

static void add_id(buffer *ids, const char *text) {
    if (text && is_digest(text)) {
        put_bytes(ids, text, sizeof(digest));
    }
}

static int compare_ids(const void *a, const void *b) {
    return strcmp(a, b);
}

bool list_map_objects(call *c, buffer *keys) {
    pz_text top_id = pz_text_of("");
    get_text(c, "map_id", &top_id);
    buffer list = {.budget = c->budget};
    add_id(&list, top_id.bytes);
    const json_t *items = field_in_json(c, "items");
    for (size_t i = 0; i < json_array_size(items); i++) {
        add_id(&list, json_string_value(json_object_get(json_array_get(items, i), "map_id")));
    }
    digest *ids = (digest *)list.bytes;
    size_t count = list.size / sizeof *ids;
    if (count > 1) {
        qsort(ids, count, sizeof *ids, compare_ids);
    }
    bool is_listed = !list.failed;
    for (size_t i = 0; is_listed && i < count; i++) {
        if (i == 0 || compare_ids(&ids[i - 1], &ids[i]) != 0) {
            is_listed =
                pz_budget_spend(c->budget, 4096) &&
                list_records_of_map(c, ids[i], strcmp(ids[i].text, top_id.bytes) == 0, keys);
        }
    }
    buffer_clear(&list);
    return is_listed;
}
