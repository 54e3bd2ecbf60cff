/* The operations on prepared maps. */
#include <stdio.h>

#include "puzzles/grid/grid_descriptor.h"
#include "puzzles/grid/map_cache.h"
#include "puzzles/grid/map_lookup.h"
#include "json/writer.h"

static void write_map(buffer *out, const cached_map *held) {
    pz_grid_map_facts facts = pz_grid_map_facts_of(held->map);
    put_char(out, '{');
    json_add_string(out, "map_id", held->id.text);
    json_add_int(out, "rows", facts.grid->rows);
    json_add_int(out, "cols", facts.grid->cols);
    json_add_string(out, "diagonal", DIAGONALS[facts.diagonal]);
    json_add_int(out, "landmarks", facts.landmarks);
    json_add_int(out, "bytes", (int64_t)held->bytes);
    json_add_bool(out, "shared", is_shared(held));
    put(out, "}\n");
}

static bool answer_add(call *c, bool opened, api_reply *reply) {
    if (!c->request->service->maps) {
        return refuse(c, INVALID_REQUEST, NULL, "Only the server keeps maps.");
    }
    c->board_is_enough = true;
    const grid_puzzle *puzzle =
        opened && call_apply_options(c, c->request->received_ns, INT64_MAX) ? GRID.read(c) : NULL;
    if (!puzzle || !hold_new_map(c, puzzle->grid, puzzle->query.diagonal)) {
        return false;
    }
    reply->status = 201;
    (void)snprintf(reply->location, sizeof reply->location, "/v1/grid/maps/%s",
                   c->held_map->id.text);
    write_map(&reply->body, c->held_map);
    return true;
}

static bool answer_get(call *c, bool opened, api_reply *reply) {
    const cached_map *held = opened ? hold_map(c, c->request->route.id) : NULL;
    if (held) {
        write_map(&reply->body, held);
    }
    return held != NULL;
}

static bool answer_delete(call *c, bool opened, api_reply *reply) {
    reply->status = 204;
    reply->content_type = NULL;
    return opened && delete_map(c, c->request->route.id);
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
