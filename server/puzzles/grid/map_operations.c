/* The routes under /v1/grid/maps: make or edit a prepared map, ask about one, and drop one. */
#include <stdio.h>

#include "api/answer.h"
#include "puzzles/grid/grid_input.h"
#include "puzzles/grid/grid_operations.h"
#include "puzzles/grid/grid_puzzle.h"
#include "puzzles/grid/maps/map_holders.h"
#include "puzzles/grid/maps/map_lookup.h"
#include "json/writer.h"

static void write_tables(buffer *out, uint64_t tables) {
    static const struct {
        pz_grid_table table;
        const char *name;
    } NAMES[] = {{PZ_GRID_COMPONENTS, "components"},
                 {PZ_GRID_LANDMARKS, "landmarks"},
                 {PZ_GRID_HIERARCHY, "hierarchy"}};
    json_add_raw(out, "tables", "[");
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (tables & NAMES[i].table) {
            json_add_string(out, NULL, NAMES[i].name);
        }
    }
    put_char(out, ']');
}

/* Describes the map that the call holds. */
static bool write_map(buffer *out, call *c, const answer *a) {
    (void)a;
    const cached_map *held = c->resource;
    pz_grid_map_facts facts = pz_grid_map_facts_of(held->map);
    json_add_string(out, "map_id", held->id.text);
    json_add_int(out, "rows", facts.grid->rows);
    json_add_int(out, "cols", facts.grid->cols);
    json_add_string(out, "diagonal", DIAGONALS[facts.diagonal]);
    if (facts.hex) {
        json_add_string(out, "hex", HEX_LAYOUTS[facts.hex]);
    }
    write_tables(out, facts.tables);
    json_add_int(out, "landmarks", facts.landmarks);
    json_add_int(out, "bytes", (int64_t)held->bytes);
    json_add_bool(out, "shared", is_held_in_store(c, held));
    return true;
}

static bool run_add(call *c, answer *a) {
    const grid_puzzle *puzzle = a->input;
    if (c->request->service->puzzle_cache_bytes == 0) {
        return refuse(c, INVALID_REQUEST, NULL, "Only the server keeps maps.");
    }
    if (!check_starts_on_land(c, puzzle->grid, puzzle->water, NULL)) {
        return false;
    }
    if (puzzle->query.one_way_count > 0) {
        return refuse(
            c, INVALID_REQUEST, "legend",
            "The legend marks one-way cells, but a map keeps only costs. Give those symbols "
            "a cost, and send one_way with each query; validate lists the cells.");
    }
    const map_layout layout = layout_of(&puzzle->query);
    if (puzzle->map) {
        a->output = hold_edited_map(c, puzzle->map, layout, puzzle->query.changes,
                                    puzzle->query.change_count);
    } else {
        const pz_grid *grid = current_grid(c->budget, puzzle);
        a->output = grid ? hold_new_map(c, grid, layout) : NULL;
    }
    return a->output != NULL;
}

static bool write_created(api_reply *reply, call *c, const answer *a) {
    reply->status = 201;
    (void)snprintf(reply->location, sizeof reply->location, "/v1/grid/maps/%s",
                   ((const cached_map *)a->output)->id.text);
    put_char(&reply->body, '{');
    bool is_written = answer_write_json(&reply->body, c, a);
    put(&reply->body, "}\n");
    return is_written;
}

static const void *read_routed_map(call *c) {
    return hold_map(c, c->request->route.id);
}

static bool run_delete(call *c, answer *a) {
    (void)a;
    return delete_map(c, c->request->route.id);
}

static bool write_no_content(api_reply *reply, call *c, const answer *a) {
    (void)c;
    (void)a;
    reply->status = 204;
    reply->content_type = NULL;
    return true;
}

const operation ADD_MAP = {.method = "POST",
                           .name = "maps",
                           .fields = (const char *const[]){"grid", "map_id", "changes", "diagonal",
                                                           "hex", "time_limit_ms", "strict",
                                                           GRID_READING_FIELDS, NULL},
                           .has_only_own_fields = true,
                           .time_field = "time_limit_ms",
                           .default_time_ms = DEFAULT_BATCH_TIME_MS,
                           .board_is_enough = true,
                           .read = read_puzzle_input,
                           .run = run_add,
                           .write_json = write_map,
                           .write_reply = write_created};
const operation GET_PREPARED_MAP = {
    .method = "GET", .name = "maps/{id}", .read = read_routed_map, .write_json = write_map};
const operation DELETE_MAP = {
    .method = "DELETE", .name = "maps/{id}", .run = run_delete, .write_reply = write_no_content};
