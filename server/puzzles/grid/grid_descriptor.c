/* The weighted grid in the API. */
#include "puzzles/grid/grid_descriptor.h"

#include "api/board_input.h"
#include "api/fields.h"
#include "puzzles/grid/grid_input.h"
#include "puzzles/grid/map_cache.h"
#include "puzzles/grid/map_lookup.h"
#include "json/writer.h"

/* In the order of pz_grid_algorithm. */
static const char *const ALGORITHMS[] = {"auto", "astar", NULL};
const char *const DIAGONALS[] = {"never", "both_sides_open", "one_side_open", "always", NULL};

/* Of two fields that stand for each other, an item's beats the batch's. Two are refused. */
static bool takes_second(call *c, const char *first, const char *second, bool has_first) {
    if (item_has(c, first) != item_has(c, second)) {
        return item_has(c, second);
    }
    if (has_first && is_given(c, second)) {
        refuse(c, INVALID_REQUEST, second, "Give %s or %s, not both.", first, second);
    }
    return is_given(c, second);
}

/* Sets the grid, the map and the diagonal rule that goes with them. */
static void read_ground(call *c, grid_puzzle *puzzle) {
    pz_text id = {0};
    if (c->shared && !item_has(c, "grid") && !item_has(c, "map_id") && !item_reads_own_grid(c)) {
        *puzzle = *(const grid_puzzle *)c->shared;
    } else if (!takes_second(c, "grid", "map_id", has_text_body(c) || is_given(c, "grid"))) {
        puzzle->grid = read_grid(c, &puzzle->query);
    } else if (!has_problem(c) && get_text(c, "map_id", &id) && hold_map(c, id.bytes)) {
        refuse_reading_options(c);
        pz_grid_map_facts facts = pz_grid_map_facts_of(held_map(c)->map);
        *puzzle =
            (grid_puzzle){facts.grid,
                          held_map(c)->map,
                          {.start = PZ_NO_CELL, .goal = PZ_NO_CELL, .diagonal = facts.diagonal}};
    }
    int diagonal = (int)puzzle->query.diagonal;
    get_choice(c, "diagonal", DIAGONALS, &diagonal);
    puzzle->query.diagonal = (pz_diagonal)diagonal;
}

/* A grid that can't be prepared is searched as it is. */
static bool share_ground(call *c) {
    grid_puzzle puzzle = {0};
    if (!is_given(c, "grid") && !is_given(c, "map_id")) {
        return true;
    }
    read_ground(c, &puzzle);
    if (!puzzle.grid || has_problem(c)) {
        return false;
    }
    size_t queries = json_array_size(field_in_json(c, "items"));
    bool tables_would_fit = !is_given(c, "agent_size") && !is_given(c, "algorithm");
    if (!puzzle.map && queries > 1) {
        puzzle.map = pz_grid_prepare(c->budget, puzzle.grid, puzzle.query.diagonal,
                                     tables_would_fit ? queries : 1);
    }
    return (c->shared = call_keep(c, &puzzle, sizeof puzzle)) != NULL;
}

static bool check_inside(call *c, const pz_grid *grid, const char *name, pz_pos cell) {
    return !grid ||
           (cell.row >= 0 && cell.row < grid->rows && cell.col >= 0 && cell.col < grid->cols) ||
           refuse(c, INVALID_PUZZLE, name,
                  "In %s, [%d, %d] is outside the grid. A position is [row, col], and the last "
                  "cell is [%d, %d].",
                  name, cell.row, cell.col, grid->rows - 1, grid->cols - 1);
}

bool get_cells(call *c, const char *name, const pz_grid *grid, pz_cells *cells) {
    bool read = get_positions(c, name, &cells->items, &cells->count);
    for (size_t i = 0; read && i < cells->count; i++) {
        read = pz_budget_spend(c->budget, 1) && check_inside(c, grid, name, cells->items[i]);
    }
    return read;
}

/* `cell` is already set if the grid is a maze that marks it. */
static void read_end(call *c, const pz_grid *grid, const char *name, pz_pos *cell) {
    if ((c->board_is_enough || cell->row >= 0 ||
         require(c, name, c->root ? "a position as [row, col]" : "a position as row,col")) &&
        get_position(c, name, cell)) {
        check_inside(c, grid, name, *cell);
    }
}

static void read_query(call *c, const pz_grid *grid, pz_grid_query *query) {
    int algorithm = PZ_GRID_AUTO;
    int64_t agent_size = 1;
    pz_cells goals = {0};
    pz_cells blocked = {0};
    get_choice(c, "algorithm", ALGORITHMS, &algorithm);
    get_int(c, "agent_size", 1, PZ_GRID_MAX_CELLS, &agent_size);
    *query = (pz_grid_query){.start = grid ? query->start : PZ_NO_CELL,
                             .goal = grid ? query->goal : PZ_NO_CELL,
                             .algorithm = (pz_grid_algorithm)algorithm,
                             .diagonal = query->diagonal,
                             .agent_size = (int)agent_size};
    get_bool(c, "allow_partial", &query->allow_partial);
    get_bool(c, "include_explored", &query->include_explored);
    read_end(c, grid, "start", &query->start);
    if (!takes_second(c, "goal", "goals", is_given(c, "goal"))) {
        read_end(c, grid, "goal", &query->goal);
    } else if (get_cells(c, "goals", grid, &goals) && goals.count == 0) {
        refuse(c, INVALID_REQUEST, "goals",
               "The field goals is empty: give at least one position.");
    }
    get_cells(c, "blocked", grid, &blocked);
    query->goals = goals.items;
    query->goal_count = goals.count;
    query->blocked = blocked.items;
    query->blocked_count = blocked.count;
}

static const void *read_puzzle(call *c) {
    grid_puzzle puzzle = {0};
    read_ground(c, &puzzle);
    if (c->problem.code != EMPTY_BODY && c->problem.code != MALFORMED_JSON) {
        read_query(c, puzzle.grid, &puzzle.query);
    }
    bool is_whole =
        puzzle.grid && !has_problem(c) && pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED;
    return is_whole ? call_keep(c, &puzzle, sizeof puzzle) : NULL;
}

static pz_result solve(pz_budget *budget, const void *self) {
    const grid_puzzle *puzzle = self;
    pz_result result = puzzle->map ? pz_grid_map_solve(budget, puzzle->map, &puzzle->query)
                                   : pz_grid_solve(budget, puzzle->grid, &puzzle->query);
    explain_mask(budget, puzzle->grid, &puzzle->query, &result);
    return result;
}

static void write_fields(buffer *out, const void *self, const pz_result *result) {
    const pz_grid_query *query = &((const grid_puzzle *)self)->query;
    if (result->status == PZ_SOLVED && query->goal_count > 0) {
        pz_pos goal = result->path[result->path_length - 1];
        json_add_key(out, "goal");
        put_format(out, "[%d,%d]", goal.row, goal.col);
    }
    if (result->status == PZ_UNSOLVABLE && result->path) {
        json_add_raw(out, "partial", "{");
        json_add_number(out, "cost", result->partial_cost);
        json_add_cells(out, "path", result->path, result->path_length);
        put_char(out, '}');
    }
    if (query->include_explored) {
        json_add_cells(out, "explored", result->explored.items, result->explored.count);
    }
}

static void describe(buffer *out, const void *self) {
    const pz_grid *grid = ((const grid_puzzle *)self)->grid;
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
    return !puzzle || write_grid_as_read(out, c->budget, puzzle->grid, &puzzle->query, DIAGONALS);
}

static bool replay(call *c, const void *self, user_solution *a) {
    const grid_puzzle *puzzle = self;
    if (!get_positions(c, "path", &a->cells, &a->count)) {
        return false;
    }
    a->replay = pz_grid_replay(c->budget, puzzle->grid, &puzzle->query, a->cells, a->count);
    return true;
}

static void *create_cache(const api_service *service) {
    return map_cache_new(service->map_cache_bytes, service->memory);
}

static void free_cache(void *cache) {
    map_cache_free(cache);
}

static size_t cache_bytes(const void *cache) {
    return map_cache_bytes(cache);
}

const puzzle_descriptor GRID = {
    .name = "grid",
    .summary = "Find the cheapest path over a grid of costs, where 0 is a wall.",
    .fields = (const char *const[]){"grid", "map_id", "start", "goal", "goals", "algorithm",
                                    "diagonal", "agent_size", "blocked", "allow_partial",
                                    "include_explored", GRID_READING_FIELDS, NULL},
    .board_field = "grid",
    .matrix_field = "grid",
    .solution_field = "path",
    .limits =
        "{\"cells\":16777216,\"cost\":1000000000,\"matrix_pairs\":1000000,\"explored\":1000000}",
    .example = "{\"grid\":[[1,9,1],[1,9,1],[1,1,1]],\"start\":[0,0],\"goal\":[0,2]}",
    .own_operations =
        (const operation *const[]){&MATRIX, &FIELD, &ADD_MAP, &GET_PREPARED_MAP, &DELETE_MAP, NULL},
    .move_errors =
        (const move_error[]){
            {"cuts_corner", "The diagonal rule does not let it pass between those cells."}, {0}},
    .is_binary = pz_grid_is_binary,
    .read = read_puzzle,
    .read_shared = share_ground,
    .solve = solve,
    .write_result = write_fields,
    .describe = describe,
    .write_board = write_board,
    .replay = replay,
    .draw = draw_grid,
    .create_state = create_cache,
    .free_state = free_cache,
    .map_cache_bytes = cache_bytes,
};
