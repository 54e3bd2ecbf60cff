/* Keeps the list of a cached map's holders, and checks it against the store. Maps are found by id,
 * since an entry may be replaced at any time. */
#include "puzzles/grid/maps/map_holders.h"

#include <stdlib.h>

#include "api/object_store.h"

#define TRUST_NS (1000 * NS_PER_MS)

/* A call waits for a check this long at most, and for no more than a tenth of its time. While an
 * earlier check is taking longer, no call waits at all. */
#define LONGEST_WAIT_NS (20 * NS_PER_MS)
#define PAUSE_NS (NS_PER_MS / 5)

/* ---- These run under the cache's lock. ---- */

/* The link that points to the user's entry, or else the one that ends the list. */
static map_holder **link_to(cached_map *map, object_user user) {
    map_holder **link = &map->holders;
    while (*link && ((*link)->is_job != user.is_job || strcmp((*link)->client, user.client) != 0)) {
        link = &(*link)->next;
    }
    return link;
}

static map_holder *holder_of(cached_map *map, object_user user) {
    return map ? *link_to(map, user) : NULL;
}

static void summarise_holders(cached_map *map) {
    map->is_published = map->holders != NULL;
    map->is_deleted = !map->is_published;
    map->is_shared = map->is_published;
    for (const map_holder *holder = map->holders; holder; holder = holder->next) {
        map->is_shared = map->is_shared && *holder->keys.record.text;
    }
}

static void remove_holder(cached_map *map, object_user user) {
    map_holder **link = map ? link_to(map, user) : NULL;
    map_holder *holder = link ? *link : NULL;
    if (holder) {
        *link = holder->next;
        free(holder);
        summarise_holders(map);
    }
}

static map_holder *add_holder(cached_map *map, object_user user) {
    size_t size = strlen(user.client) + 1;
    map_holder *holder = calloc(1, sizeof *holder + size);
    if (holder) {
        memcpy(holder->client, user.client, size);
        holder->is_job = user.is_job;
        holder->next = map->holders;
        map->holders = holder;
    }
    return holder;
}

/* ---- Checking a hold ---- */

typedef struct {
    deferred_work work;
    map_cache *cache;
    digest id;
    stored_keys keys;
    bool is_job;
    char client[];
} hold_check;

/* If the hold was remembered anew in the meantime, the store's answer is out of date. */
static void run_check(deferred_work *work) {
    hold_check *check = (hold_check *)work;
    const object_store *store = map_cache_service(check->cache)->objects;
    object_user user = {check->client, check->is_job};
    object_answer answer = store->touch(store->self, check->keys.record, user);
    if (answer == OBJECT_IS_THERE && *check->keys.snapshot.text) {
        store->touch(store->self, check->keys.snapshot, user);
    }
    cached_map *map = map_cache_lock(check->cache, check->id.text);
    map_holder *holder = holder_of(map, user);
    if (holder && holder->is_being_checked) {
        holder->is_being_checked = false;
        holder->trusted_until_ns = pz_now_ns() + TRUST_NS;
        if (answer == OBJECT_IS_NOT_THERE) {
            remove_holder(map, user);
        }
    }
    map_cache_unlock(check->cache, map);
    free(check);
}

/* Under the cache's lock. NULL if no check is due, or there is no memory for one. */
static hold_check *begin_check(const cached_map *map, map_holder *holder) {
    if (!*holder->keys.record.text || holder->is_being_checked ||
        pz_now_ns() < holder->trusted_until_ns) {
        return NULL;
    }
    size_t size = strlen(holder->client) + 1;
    hold_check *check = malloc(sizeof *check + size);
    if (check) {
        *check = (hold_check){.work.run = run_check,
                              .cache = map->cache,
                              .id = map->id,
                              .keys = holder->keys,
                              .is_job = holder->is_job};
        memcpy(check->client, holder->client, size);
        holder->is_being_checked = true;
    }
    return check;
}

/* Returns whether the hold is still remembered. */
static bool wait_for_check(const call *c, const char *id, object_user user) {
    int64_t tenth = (pz_budget_deadline(c->budget) - pz_now_ns()) / 10;
    int64_t until_ns = pz_now_ns() + (tenth < LONGEST_WAIT_NS ? tenth : LONGEST_WAIT_NS);
    bool is_held = true;
    bool is_pending = true;
    while (is_pending && pz_now_ns() + PAUSE_NS < until_ns) {
        sleep_ns(PAUSE_NS);
        cached_map *map = map_cache_lock(cache_of(c), id);
        const map_holder *holder = holder_of(map, user);
        is_held = holder != NULL;
        is_pending = holder && holder->is_being_checked;
        map_cache_unlock(cache_of(c), map);
    }
    return is_held;
}

static bool is_held_by(const call *c, const char *id, object_user user) {
    cached_map *map = map_cache_lock(cache_of(c), id);
    map_holder *holder = holder_of(map, user);
    bool is_held = holder != NULL;
    hold_check *check = holder ? begin_check(map, holder) : NULL;
    map_cache_unlock(cache_of(c), map);
    if (!check) {
        return is_held;
    }
    const object_store *store = c->request->service->objects;
    bool is_store_slow = store->defer(store->self, &check->work) > LONGEST_WAIT_NS;
    return is_store_slow || wait_for_check(c, id, user);
}

/* ---- The interface ---- */

static object_user client_of(const call *c) {
    return (object_user){.client = object_user_of(c->request).client};
}

bool is_map_held(call *c, const char *id) {
    object_user user = object_user_of(c->request);
    return is_held_by(c, id, client_of(c)) || (user.is_job && is_held_by(c, id, user));
}

bool remember_hold(call *c, const cached_map *map, const stored_keys *keys) {
    object_user user = object_user_of(c->request);
    cached_map *listed = map_cache_lock(map->cache, map->id.text);
    map_holder *holder = holder_of(listed, user);
    if (listed && !holder) {
        holder = add_holder(listed, user);
    }
    bool is_remembered = holder != NULL;
    if (holder) {
        holder->keys = *keys;
        holder->trusted_until_ns = pz_now_ns() + TRUST_NS;
        holder->is_being_checked = false;
        summarise_holders(listed);
    }
    map_cache_unlock(map->cache, listed);
    if (!is_remembered) {
        c->problem = OUT_OF_MEMORY;
    }
    return is_remembered;
}

bool recall_hold(const call *c, const char *id, stored_keys *keys) {
    cached_map *map = map_cache_lock(cache_of(c), id);
    const map_holder *holder = holder_of(map, client_of(c));
    bool is_held = holder != NULL;
    *keys = holder ? holder->keys : (stored_keys){0};
    map_cache_unlock(cache_of(c), map);
    return is_held;
}

bool is_held_in_store(const call *c, const cached_map *map) {
    stored_keys keys;
    return recall_hold(c, map->id.text, &keys) && *keys.record.text;
}

void forget_hold(const call *c, const char *id) {
    object_user client = client_of(c);
    cached_map *map = map_cache_lock(cache_of(c), id);
    remove_holder(map, client);
    remove_holder(map, (object_user){client.client, .is_job = true});
    map_cache_unlock(cache_of(c), map);
}
