/* The operations on prepared maps. */
#include <endian.h>
#include <nettle/sha2.h>
#include <stdio.h>

#include "api/fields.h"
#include "api/grid.h"
#include "api/json_out.h"
#include "api/map_cache.h"

enum { HASH_CHUNK = 16384 };

const cached_map *hold_map(call *c, const char *id) {
    map_cache *cache = c->request->service->maps;
    map_cache_release(cache, c->held_map);
    c->held_map = cache ? map_cache_find(cache, id) : NULL;
    if (!c->held_map) {
        refuse(c, MAP_NOT_FOUND, NULL,
               "There is no map %.*s. It may have made room for others: send its grid to "
               "/v1/grid/maps again.",
               MAX_QUOTED, id);
    }
    return c->held_map;
}

/* The first half of a SHA-256. The readers keep bytes wherever they can, so a grid has one form. */
static bool name_map(call *c, const pz_grid *grid, pz_diagonal diagonal, char id[MAP_ID_SIZE + 1]) {
    const uint32_t head[] = {htole32((uint32_t)grid->rows), htole32((uint32_t)grid->cols),
                             htole32(diagonal)};
    const uint8_t *bytes = grid->costs ? (const uint8_t *)grid->costs : grid->byte_costs;
    size_t size = (size_t)grid->rows * (size_t)grid->cols * (grid->costs ? sizeof(double) : 1);
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, sizeof head, (const uint8_t *)head);
    for (size_t at = 0; at < size; at += HASH_CHUNK) {
        sha256_update(&hash, size - at < HASH_CHUNK ? size - at : HASH_CHUNK, bytes + at);
        if (!pz_budget_spend(c->budget, HASH_CHUNK / 4)) {
            return false;
        }
    }
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_digest(&hash, sizeof digest, digest);
    for (size_t i = 0; i < MAP_ID_SIZE / 2; i++) {
        (void)snprintf(id + 2 * i, 3, "%02x", digest[i]);
    }
    return true;
}

/* The map has a budget of its own, as it outlives the request; but it works at the request's pace.
 */
static bool follow_request(void *request_budget, const pz_progress *progress) {
    (void)progress;
    return pz_budget_spend(request_budget, INT32_MAX);
}

static bool prepare(call *c, const grid_puzzle *puzzle, const char *id) {
    map_cache *cache = c->request->service->maps;
    pz_budget *budget = map_cache_new_budget(cache);
    cached_map *fresh = budget ? pz_budget_resize(budget, NULL, sizeof *fresh) : NULL;
    if (fresh) {
        pz_budget_on_progress(budget, follow_request, c->budget);
        *fresh = (cached_map){
            .map = pz_grid_prepare(budget, puzzle->grid, puzzle->query.diagonal, SIZE_MAX),
            .budget = budget};
        memcpy(fresh->id, id, sizeof fresh->id);
        pz_budget_on_progress(budget, NULL, NULL);
    }
    if (fresh && fresh->map) {
        return (c->held_map = map_cache_add(cache, fresh)) ||
               refuse(c, OVERLOADED, NULL,
                      "The map cache is full of maps that are in use. Try again shortly.");
    }
    pz_budget_free(budget);
    size_t least =
        (size_t)puzzle->grid->rows * (size_t)puzzle->grid->cols * (puzzle->grid->costs ? 20 : 13);
    return least > map_cache_cap(cache) && pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED &&
           refuse(c, LIMIT_EXCEEDED, NULL,
                  "Preparing this map takes about %zu MiB; the limit of the map cache is %zu MiB.",
                  (least >> 20) + 1, map_cache_cap(cache) >> 20);
}

static void write_map(buffer *out, const cached_map *held) {
    pz_grid_map_facts facts = pz_grid_map_facts_of(held->map);
    put_char(out, '{');
    out_string(out, "map_id", held->id);
    out_int(out, "rows", facts.grid->rows);
    out_int(out, "cols", facts.grid->cols);
    out_string(out, "diagonal", DIAGONALS[facts.diagonal]);
    out_int(out, "landmarks", facts.landmarks);
    out_int(out, "bytes", (int64_t)held->bytes);
    put(out, "}\n");
}

static bool answer_add(call *c, bool opened, api_reply *reply) {
    map_cache *cache = c->request->service->maps;
    if (!cache) {
        return refuse(c, INVALID_REQUEST, NULL, "Only the server keeps maps.");
    }
    c->board_is_enough = true;
    const grid_puzzle *puzzle =
        opened && call_apply_options(c, c->request->received_ns, INT64_MAX) ? GRID.read(c) : NULL;
    char id[MAP_ID_SIZE + 1];
    if (!puzzle || !name_map(c, puzzle->grid, puzzle->query.diagonal, id) ||
        (!(c->held_map = map_cache_find(cache, id)) && !prepare(c, puzzle, id))) {
        return false;
    }
    reply->status = 201;
    (void)snprintf(reply->location, sizeof reply->location, "/v1/grid/maps/%s", id);
    write_map(&reply->body, c->held_map);
    return true;
}

static bool answer_get(call *c, bool opened, api_reply *reply) {
    if (opened && hold_map(c, c->request->route.id)) {
        write_map(&reply->body, c->held_map);
    }
    return c->held_map != NULL;
}

static bool answer_delete(call *c, bool opened, api_reply *reply) {
    if (opened && hold_map(c, c->request->route.id)) {
        map_cache_remove(c->request->service->maps, c->held_map);
        reply->status = 204;
        reply->content_type = NULL;
    }
    return c->held_map != NULL;
}

const operation ADD_MAP = {
    .method = "POST",
    .name = "maps",
    .fields = (const char *const[]){"grid", "diagonal", "time_limit_ms", "strict", NULL},
    .has_only_own_fields = true,
    .time_field = "time_limit_ms",
    .default_time_ms = DEFAULT_BATCH_TIME_MS,
    .answer = answer_add};
const operation GET_PREPARED_MAP = {.method = "GET", .name = "maps/{id}", .answer = answer_get};
const operation DELETE_MAP = {.method = "DELETE", .name = "maps/{id}", .answer = answer_delete};
