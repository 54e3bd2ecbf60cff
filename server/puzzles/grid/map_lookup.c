#include "puzzles/grid/map_lookup.h"

#include <endian.h>

#include "api/fields.h"
#include "api/map_store.h"
#include "puzzles/grid/map_cache.h"

/* How long a cached map is used before the store is asked whether it has been deleted. */
#define TRUST_NS (1000 * NS_PER_MS)

/* A generous guess at what all the tables take to make. */
enum { TABLES_NS_PER_CELL = 2000 };

/* A map is stored as its cells, a byte or a double each, and then these in little-endian. */
typedef struct {
    uint32_t rows, cols, diagonal;
} map_tail;

typedef struct {
    pz_grid grid;
    pz_diagonal diagonal;
    digest id;
} plain_map;

static size_t cell_count(const pz_grid *grid) {
    return (size_t)grid->rows * (size_t)grid->cols;
}

static void texts_of(const plain_map *map, map_tail *tail, pz_text texts[2]) {
    const pz_grid *grid = &map->grid;
    *tail = (map_tail){htole32((uint32_t)grid->rows), htole32((uint32_t)grid->cols),
                       htole32(map->diagonal)};
    texts[0] = grid->costs ? (pz_text){(const char *)grid->costs, cell_count(grid) * sizeof(double)}
                           : (pz_text){(const char *)grid->byte_costs, cell_count(grid)};
    texts[1] = (pz_text){(const char *)tail, sizeof *tail};
}

/* Its id is the digest of its bytes, so one that is damaged is noticed. */
static bool read_stored(call *c, pz_text bytes, const char *id, plain_map *map) {
    map_tail tail;
    map->id = digest_under(c->budget, &bytes, 1);
    if (strcmp(map->id.text, id) != 0 || bytes.size < sizeof tail) {
        return false;
    }
    size_t size = bytes.size - sizeof tail;
    memcpy(&tail, bytes.bytes + size, sizeof tail);
    map->diagonal = (pz_diagonal)le32toh(tail.diagonal);
    map->grid = (pz_grid){.rows = (int)le32toh(tail.rows), .cols = (int)le32toh(tail.cols)};
    if (size == cell_count(&map->grid)) {
        map->grid.byte_costs = (const uint8_t *)bytes.bytes;
        return true;
    }
    map->grid.costs = (const double *)(const void *)bytes.bytes;
    return size == cell_count(&map->grid) * sizeof(double);
}

/* NULL where maps are not kept. */
static map_cache *cache_of(const call *c) {
    return api_puzzle_state(c->request->service, c->puzzle);
}

static void release_map(call *c) {
    map_cache_release(cache_of(c), held_map(c));
}

static void hold(call *c, cached_map *map) {
    release_map(c);
    c->resource = map;
    c->release_resource = release_map;
}

/* The map outlives the request, so it has its own budget; but it works at the request's pace. */
static bool follow_request(void *request_budget, const pz_progress *progress) {
    (void)progress;
    return pz_budget_spend(request_budget, INT32_MAX);
}

static bool refuse_if_too_large(call *c, const pz_grid *grid) {
    size_t cap = map_cache_cap(cache_of(c));
    size_t least = cell_count(grid) * (grid->costs ? 20 : 13);
    return least > cap && pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED &&
           refuse(c, LIMIT_EXCEEDED, NULL,
                  "Preparing this map takes about %zu MiB; the limit of the map cache is %zu MiB.",
                  (least >> 20) + 1, cap >> 20);
}

/* Holds the new map in place of any that the call held, which may be the source of the grid. */
static bool prepare(call *c, const plain_map *plain, bool with_tables, bool is_stored) {
    map_cache *cache = cache_of(c);
    pz_budget *budget = map_cache_new_budget(cache);
    cached_map *fresh = budget ? pz_budget_resize(budget, NULL, sizeof *fresh) : NULL;
    if (fresh) {
        pz_budget_on_progress(budget, follow_request, c->budget);
        *fresh =
            (cached_map){.id = plain->id,
                         .map = pz_grid_prepare(budget, &plain->grid, plain->diagonal,
                                                with_tables ? SIZE_MAX : 1),
                         .budget = budget,
                         .has_tables = with_tables,
                         .trusted_until_ns = is_stored ? pz_now_ns() + TRUST_NS : NEVER_STORED};
        pz_budget_on_progress(budget, NULL, NULL);
    }
    if (!fresh || !fresh->map) {
        pz_budget_free(budget);
        return refuse_if_too_large(c, &plain->grid);
    }
    if (held_map(c)) {
        map_cache_remove(cache, held_map(c));
        hold(c, NULL);
    }
    hold(c, map_cache_add(cache, fresh));
    return held_map(c) ||
           refuse(c, OVERLOADED, NULL,
                  "The map cache is full of maps that are in use. Try again shortly.");
}

/* A query in a hurry is better served by a plain search, and leaves the tables to a later one. */
static bool has_time_for_tables(const call *c, const pz_grid *grid) {
    return pz_budget_deadline(c->budget) - pz_now_ns() >
           (int64_t)cell_count(grid) * TABLES_NS_PER_CELL;
}

static bool refuse_missing(call *c, const char *id, map_answer answer) {
    return refuse(c, MAP_NOT_FOUND, NULL,
                  "There is no map %.*s%s: send its grid to /v1/grid/maps again.", MAX_QUOTED, id,
                  answer == NO_ANSWER ? " on this server, and the store is unavailable"
                                      : ". It may have made room for others");
}

static bool load(call *c, const char *id) {
    const map_store *store = c->request->service->stored_maps;
    buffer bytes = {.budget = c->budget};
    map_answer answer =
        store && is_digest(id) ? store->get(store->self, id, &bytes) : MAP_IS_NOT_THERE;
    plain_map plain;
    bool is_read = answer == MAP_IS_THERE && read_stored(c, buffer_text(&bytes), id, &plain);
    if (is_read) {
        is_read = prepare(c, &plain, has_time_for_tables(c, &plain.grid), true);
    } else if (pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED) {
        if (answer == MAP_IS_THERE) {
            store->drop(store->self, id); /* so that sending it again mends it */
        }
        /* A job can wait for the store. */
        bool can_wait = answer == NO_ANSWER && c->request->role == IN_JOB;
        can_wait ? refuse(c, OVERLOADED, NULL, "The store that has the map is unavailable.")
                 : refuse_missing(c, id, answer);
    }
    buffer_clear(&bytes);
    return is_read;
}

/* Of the calls that find the trust run out, one asks the store and the others go on. */
static bool was_deleted(const map_store *store, cached_map *map) {
    int64_t until = map->trusted_until_ns;
    int64_t now = pz_now_ns();
    return now >= until &&
           atomic_compare_exchange_strong(&map->trusted_until_ns, &until, now + TRUST_NS) &&
           store->touch(store->self, map->id.text) == MAP_IS_NOT_THERE;
}

const cached_map *hold_map(call *c, const char *id) {
    const api_service *service = c->request->service;
    hold(c, cache_of(c) ? map_cache_find(cache_of(c), id) : NULL);
    if (held_map(c) && was_deleted(service->stored_maps, held_map(c))) {
        map_cache_remove(cache_of(c), held_map(c));
        hold(c, NULL);
    }
    if (!held_map(c)) {
        return load(c, id) ? held_map(c) : NULL;
    }
    pz_grid_map_facts facts = pz_grid_map_facts_of(held_map(c)->map);
    if (!held_map(c)->has_tables && has_time_for_tables(c, facts.grid) &&
        !prepare(c, &(plain_map){*facts.grid, facts.diagonal, held_map(c)->id}, true, true)) {
        return NULL;
    }
    return held_map(c);
}

/* The readers keep bytes wherever they can, so a grid has one form, and one id. */
const cached_map *hold_new_map(call *c, const pz_grid *grid, pz_diagonal diagonal) {
    plain_map plain = {.grid = *grid, .diagonal = diagonal};
    map_tail tail;
    pz_text texts[2];
    texts_of(&plain, &tail, texts);
    plain.id = digest_under(c->budget, texts, 2);
    if (!*plain.id.text) {
        return NULL;
    }
    hold(c, map_cache_find(cache_of(c), plain.id.text));
    if (!(held_map(c) && held_map(c)->has_tables) && !prepare(c, &plain, true, false)) {
        return NULL;
    }
    const map_store *store = c->request->service->stored_maps;
    bool is_stored = store && store->put(store->self, plain.id.text, texts) == MAP_IS_THERE;
    held_map(c)->trusted_until_ns = is_stored ? pz_now_ns() + TRUST_NS : NEVER_STORED;
    return held_map(c);
}

bool delete_map(call *c, const char *id) {
    const api_service *service = c->request->service;
    const map_store *store = service->stored_maps;
    hold(c, cache_of(c) ? map_cache_find(cache_of(c), id) : NULL);
    map_answer answer = store && is_digest(id) ? store->drop(store->self, id) : MAP_IS_NOT_THERE;
    if (answer == NO_ANSWER && !(held_map(c) && !is_shared(held_map(c)))) {
        return refuse(c, STORE_UNAVAILABLE, NULL,
                      "The store is unavailable, so the map can't be dropped. Try again shortly.");
    }
    if (held_map(c)) {
        map_cache_remove(cache_of(c), held_map(c));
    }
    return held_map(c) || answer == MAP_IS_THERE || refuse_missing(c, id, answer);
}
