/* The weighted grid in the API: the hooks through which solve, validate, verify, render and batch
 * work on it. */

#include "api/input/fields.h"
#include "api/output/search_result.h"
#include "puzzles/grid/files/ros.h"
#include "puzzles/grid/files/scenarios.h"
#include "puzzles/grid/files/tiled.h"
#include "puzzles/grid/grid_input.h"
#include "puzzles/grid/grid_operations.h"
#include "puzzles/grid/grid_puzzle.h"
#include "puzzles/grid/maps/map_storing.h"
#include "json/writer.h"

static pz_result solve(pz_budget *budget, const void *self) {
    const grid_puzzle *puzzle = self;
    int64_t steps = 0;
    pz_grid_query query = search_query(puzzle, &steps);
    /* A length in metres is measured along the path. */
    query.may_skip_cells = !puzzle->include_path && puzzle->frame.resolution == 0;
    pz_result result = pz_grid_solve(budget, puzzle->grid, &query);
    report_work(budget, puzzle, steps);
    if (puzzle->has_robot) {
        explain_robot(budget, &result);
    } else if (puzzle->query.change_count == 0 && !(puzzle->map && puzzle->map->base)) {
        explain_mask(budget, puzzle->grid, &puzzle->query, &result);
    }
    return result;
}

static pz_grid_details details_of(const pz_result *result) {
    return result->details ? *(const pz_grid_details *)result->details : (pz_grid_details){0};
}

static void write_waypoints(buffer *out, const pz_result *result) {
    if (details_of(result).waypoints.count > 0) {
        json_add_cells(out, "waypoints", details_of(result).waypoints.items,
                       details_of(result).waypoints.count);
    }
}

static void write_solved(buffer *out, const grid_puzzle *puzzle, const pz_result *result) {
    if (puzzle->query.goal_count > 0) {
        pz_pos goal = result->path[result->path_length - 1];
        json_add_key(out, "goal");
        put_format(out, "[%d,%d]", goal.row, goal.col);
    }
    if (puzzle->frame.resolution > 0) {
        write_metres(out, &puzzle->frame, puzzle->grid, result, puzzle->include_path);
    }
    if (puzzle->has_via) {
        json_add_raw(out, "legs", "[");
        for (size_t leg = 0; leg <= puzzle->query.via_count; leg++) {
            json_add_number(out, NULL,
                            details_of(result).legs ? details_of(result).legs[leg] : result->cost);
        }
        put_char(out, ']');
    }
    if (puzzle->query.via_order == PZ_VIA_BEST) {
        json_add_raw(out, "order", "[");
        for (size_t i = 0; details_of(result).order && i < puzzle->query.via_count; i++) {
            json_add_int(out, NULL, (int64_t)details_of(result).order[i]);
        }
        put_char(out, ']');
    }
    write_waypoints(out, result);
}

static void write_fields(buffer *out, const void *self, const pz_result *result) {
    const grid_puzzle *puzzle = self;
    if (!puzzle) {
        return; /* a limit stopped the reading */
    }
    if (result->status == PZ_SOLVED) {
        write_solved(out, puzzle, result);
    }
    if (result->status == PZ_UNSOLVABLE && result->path) {
        json_add_raw(out, "partial", "{");
        json_add_number(out, "cost", details_of(result).partial_cost);
        json_add_cells(out, "path", result->path, result->path_length);
        write_waypoints(out, result);
        put_char(out, '}');
    }
    if (puzzle->query.include_explored) {
        json_add_cells(out, "explored", details_of(result).explored.items,
                       details_of(result).explored.count);
    }
}

static void describe(buffer *out, const void *self) {
    const pz_grid *grid = current_grid(out->budget, self);
    if (!grid) {
        out->failed = true;
        return;
    }
    int64_t walls = 0;
    for (size_t i = 0, cells = (size_t)grid->rows * (size_t)grid->cols; i < cells; i++) {
        walls += pz_grid_cost(grid, i) == 0;
    }
    json_add_int(out, "rows", grid->rows);
    json_add_int(out, "cols", grid->cols);
    json_add_int(out, "walls", walls);
}

static bool write_board(buffer *out, call *c, const void *self) {
    const grid_puzzle *puzzle = self;
    if (!puzzle) {
        return true;
    }
    const pz_grid *grid = current_grid(c->budget, puzzle);
    return grid && write_grid_as_read(out, c->budget, grid, &puzzle->query);
}

static pz_game as_game(call *c, const void *self) {
    const grid_puzzle *puzzle = self;
    pz_grid_query query = search_query(puzzle, NULL);
    query.allow_partial = query.include_explored = query.smooth = false;
    const pz_grid_query *kept = call_keep(c, &query, sizeof query);
    pz_game game = kept ? pz_grid_as_game(c->budget, puzzle->grid, kept) : (pz_game){0};
    if (!game.rules && pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED) {
        pz_result result = pz_grid_solve(c->budget, puzzle->grid, &query); /* which says why */
        check_search_status(c, &result);
    }
    return game;
}

static pz_pos path_start(const void *puzzle) {
    return ((const grid_puzzle *)puzzle)->query.start;
}

/* A start on a wall makes the first move illegal, so it needs a check only if there is none. */
static bool read_path(call *c, const char *field, const void *self, pz_cells *path,
                      const char **fault) {
    const grid_puzzle *puzzle = self;
    if (!get_positions(c, field, &path->items, &path->count)) {
        return false;
    }
    pz_grid_query query = search_query(puzzle, NULL);
    if (path->count > 1 && path->items->row == query.start.row &&
        path->items->col == query.start.col) {
        return true;
    }
    pz_replay start = pz_grid_replay(c->budget, puzzle->grid, &query, path->items, path->count > 0);
    *fault = start.code;
    return start.legal || start.code;
}

static void write_position(buffer *out, const void *puzzle, const user_game *game,
                           const char *text) {
    (void)text;
    pz_moves moves = game->played.moves;
    pz_pos cell = moves.count > 0 ? moves.cells[moves.count - 1] : path_start(puzzle);
    json_add_key(out, "cell");
    put_format(out, "[%d,%d]", cell.row, cell.col);
}

static void *create_cache(const api_service *service) {
    return map_cache_new(service);
}

static void free_cache(void *cache) {
    map_cache_free(cache);
}

static size_t cache_bytes(const void *cache) {
    return map_cache_bytes(cache);
}

extern const generator_descriptor GRID_GENERATOR;

const puzzle_descriptor GRID = {
    .name = "grid",
    .summary = "Find the cheapest path over a grid of costs, where 0 is a wall.",
    .fields = (const char *const[]){"grid",
                                    "map_id",
                                    "start",
                                    "goal",
                                    "goals",
                                    "algorithm",
                                    MOVEMENT_FIELDS,
                                    "agent_size",
                                    "blocked",
                                    "allow_partial",
                                    "include_explored",
                                    "changes",
                                    "via",
                                    "via_order",
                                    "smooth",
                                    "start_m",
                                    "goal_m",
                                    "scen",
                                    GRID_READING_FIELDS,
                                    NULL},
    .board_field = "grid",
    .board_holds_many = true,
    .matrix_field = "grid",
    .limits =
        "{\"cells\":16777216,\"cost\":1000000000,\"matrix_pairs\":1000000,\"explored\":1000000}",
    .example = "{\"grid\":[[1,9,1],[1,9,1],[1,1,1]],\"start\":[0,0],\"goal\":[0,2]}",
    .own_operations = (const operation *const[]){&MATRIX, &FIELD, &RANGE, &ADD_MAP,
                                                 &GET_PREPARED_MAP, &DELETE_MAP, NULL},
    .move_errors =
        (const move_error[]){
            {"cuts_corner", "The diagonal rule does not let it pass between those cells."},
            {"one_way", "The cell that it leaves is one-way, in another direction."},
            {0}},
    .is_binary = is_binary_grid,
    .is_json_file = is_tiled_json,
    .companion_fields = (const char *const[]){"yaml", "scen", NULL},
    .companion_field = grid_companion_field,
    .read_items = read_scenarios,
    .read = read_grid_puzzle,
    .find_boards = find_grids,
    .read_shared = read_shared_grid,
    .list_objects = list_map_objects,
    .solve = solve,
    .write_result = write_fields,
    .generator = &GRID_GENERATOR,
    .describe = describe,
    .write_board = write_board,
    .game = as_game,
    .path_start = path_start,
    .read_path = read_path,
    .write_position = write_position,
    .draw = draw_grid,
    .create_state = create_cache,
    .free_state = free_cache,
    .cache_bytes = cache_bytes,
};
