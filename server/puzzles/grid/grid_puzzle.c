/* Reads the fields of a grid request. grid_input.c reads the grid itself. */
#include "puzzles/grid/grid_puzzle.h"

#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "puzzles/grid/files/ros.h"
#include "puzzles/grid/files/scenarios.h"
#include "puzzles/grid/grid_input.h"
#include "puzzles/grid/maps/map_lookup.h"
#include "puzzles/grid/maps/map_preparing.h"

/* In the order of pz_grid_algorithm. */
static const char *const ALGORITHMS[] = {"auto", "astar", NULL};

/* Of two fields that are alternatives, says whether the second is the one to read. An item's field
 * overrides the batch's. Both at the same level are refused. */
static bool takes_second(call *c, const char *first, const char *second, bool has_first) {
    if (item_has(c, first) != item_has(c, second)) {
        return item_has(c, second);
    }
    if (has_first && is_given(c, second)) {
        refuse(c, INVALID_REQUEST, second, "Give %s or %s, not both.", first, second);
    }
    return is_given(c, second);
}

/* Sets the grid, the map, and the layout that goes with them. */
static void read_grid_or_map(call *c, grid_puzzle *puzzle) {
    pz_text id = {0};
    if (c->shared && !item_has(c, "grid") && !item_has(c, "map_id") && !item_reads_own_grid(c)) {
        *puzzle = *(const grid_puzzle *)c->shared;
        puzzle->obstacles = keeps_shared_obstacles(c) ? puzzle->obstacles : NULL;
    } else if (!takes_second(c, "grid", "map_id", has_text_body(c) || is_given(c, "grid"))) {
        puzzle->grid = read_grid(c, &puzzle->query, &puzzle->water, &puzzle->frame);
    } else if (!has_problem(c) && get_text(c, "map_id", &id)) {
        puzzle->map = hold_map(c, id.bytes);
        if (puzzle->map) {
            refuse_reading_options(c);
            ros_map ros;
            puzzle->frame = get_ros_map(c, &ros) ? ros.frame : (map_frame){0};
            pz_grid_map_facts facts = pz_grid_map_facts_of(puzzle->map->map);
            puzzle->grid = facts.grid;
            puzzle->query = (pz_grid_query){.start = PZ_NO_CELL,
                                            .goal = PZ_NO_CELL,
                                            .diagonal = facts.diagonal,
                                            .hex = facts.hex};
        }
    }
    read_layout(c, &puzzle->query);
}

bool read_shared_grid(call *c) {
    grid_puzzle puzzle = {0};
    bool has_file = c->file_items && has_text_body(c);
    if ((!has_file && !is_given(c, "grid") && !is_given(c, "map_id")) || items_pick_boards(c)) {
        return true;
    }
    read_grid_or_map(c, &puzzle);
    if (!puzzle.grid || has_problem(c) || !check_scenario_size(c, puzzle.grid)) {
        return false;
    }
    /* If there is no memory for a copy, the items search the grid as it is. */
    size_t items = json_array_size(field_in_json(c, "items"));
    if (items > 1 && c->request->role != CHECK_FOR_JOB) {
        puzzle.batch = shared_grid_new(c, puzzle.grid, layout_of(&puzzle.query), items);
    }
    if (puzzle.batch) {
        puzzle.obstacles = read_shared_obstacles(c, puzzle.batch, layout_of(&puzzle.query), items);
    }
    c->shared = call_keep(c, &puzzle, sizeof puzzle);
    return c->shared != NULL;
}

/* Reads the start or the goal. `cell` is already set if the grid is a maze that marks it. */
static void read_end(call *c, const grid_puzzle *puzzle, const char *name, pz_pos *cell) {
    const pz_grid *grid = puzzle->grid;
    const char *in_metres = strcmp(name, "start") == 0 ? "start_m" : "goal_m";
    if (takes_second(c, name, in_metres, is_given(c, name))) {
        if (grid) {
            get_point(c, in_metres, &puzzle->frame, grid, cell);
        }
        return;
    }
    const char *hint = c->root ? "a position as [row, col]" : "a position as row,col";
    if ((c->board_is_enough || cell->row >= 0 || require(c, name, hint)) &&
        get_position(c, name, cell)) {
        check_inside(c, grid, name, *cell);
    }
}

static void read_query(call *c, grid_puzzle *puzzle) {
    const pz_grid *grid = puzzle->grid;
    pz_grid_query *query = &puzzle->query;
    int algorithm = PZ_GRID_AUTO;
    pz_cells goals = {0};
    get_choice(c, "algorithm", ALGORITHMS, &algorithm);
    *query = (pz_grid_query){.start = grid ? query->start : PZ_NO_CELL,
                             .goal = grid ? query->goal : PZ_NO_CELL,
                             .algorithm = (pz_grid_algorithm)algorithm,
                             .diagonal = query->diagonal,
                             .hex = query->hex,
                             .one_way = query->one_way,
                             .one_way_count = grid ? query->one_way_count : 0};
    get_agent_size(c, query);
    get_bool(c, "allow_partial", &query->allow_partial);
    get_bool(c, "include_explored", &query->include_explored);
    read_end(c, puzzle, "start", &query->start);
    const char *goal = is_given(c, "goal_m") && !item_has(c, "goal") ? "goal_m" : "goal";
    if (!takes_second(c, goal, "goals", is_given(c, goal))) {
        read_end(c, puzzle, "goal", &query->goal);
    } else if (get_cells(c, "goals", grid, &goals) && goals.count == 0) {
        refuse(c, INVALID_REQUEST, "goals",
               "The field goals is empty: give at least one position.");
    }
    query->goals = goals.items;
    query->goal_count = goals.count;
}

static void read_via(call *c, const pz_grid *grid, pz_grid_query *query) {
    pz_cells via = {0};
    get_cells(c, "via", grid, &via);
    get_bool(c, "smooth", &query->smooth);
    query->via = via.items;
    query->via_count = via.count;
}

static void read_blocked_and_changes(call *c, grid_puzzle *puzzle) {
    pz_grid_query *query = &puzzle->query;
    if (!puzzle->obstacles) {
        get_blocked(c, puzzle->grid, query);
        get_changes(c, puzzle->grid, &query->changes, &query->change_count);
        return;
    }
    const pz_grid_query *shared = &puzzle->obstacles->fields;
    query->blocked = shared->blocked;
    query->blocked_count = shared->blocked_count;
    query->changes = shared->changes;
    query->change_count = shared->change_count;
    shared_grid *drawn =
        has_problem(c) ? NULL
                       : drawn_grid_for(puzzle->obstacles, shared_grid_map(puzzle->batch), query);
    puzzle->is_drawn = drawn != NULL;
    puzzle->batch = drawn ? drawn : puzzle->batch;
}

/* The robot's room is made as the map is read, on squares, before any cell changes. */
static void check_room_for_robot(call *c, const grid_puzzle *puzzle) {
    const pz_grid_query *query = &puzzle->query;
    if (puzzle->frame.resolution > 0 && query->hex != PZ_HEX_NONE) {
        refuse(c, INVALID_REQUEST, "hex", "The pixels of a ROS map are squares. Leave hex out.");
    }
    if (is_given(c, "robot_radius_m") && (is_given(c, "blocked") || is_given(c, "changes"))) {
        refuse(c, INVALID_REQUEST, "robot_radius_m",
               "The field robot_radius_m keeps clear of the image's walls, but not of those in "
               "blocked or changes. Draw them in the image, or use agent_size.");
    }
}

const void *read_grid_puzzle(call *c) {
    grid_puzzle puzzle = {0};
    if (is_given(c, "scen") && (!c->file_items || item_has(c, "scen"))) {
        refuse(c, INVALID_PUZZLE, "scen",
               "A Moving AI .scen file is the items of a batch. Send it to batch, with its map.");
        return NULL;
    }
    read_grid_or_map(c, &puzzle);
    if (c->problem.code != EMPTY_BODY && c->problem.code != MALFORMED_JSON) {
        read_query(c, &puzzle);
        read_blocked_and_changes(c, &puzzle);
        check_room_for_robot(c, &puzzle);
        puzzle.has_robot = is_given(c, "robot_radius_m");
        puzzle.include_path = c->include_path;
        read_via(c, puzzle.grid, &puzzle.query);
        read_movement(c, puzzle.grid, &puzzle.query);
        puzzle.has_via = is_given(c, "via");
    }
    if (!has_problem(c) && puzzle.query.start.row >= 0) {
        check_starts_on_land(c, puzzle.grid, puzzle.water, &(pz_cells){&puzzle.query.start, 1});
    }
    bool is_whole =
        puzzle.grid && !has_problem(c) && pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED;
    return is_whole ? call_keep(c, &puzzle, sizeof puzzle) : NULL;
}

const pz_grid *current_grid(pz_budget *budget, const grid_puzzle *puzzle) {
    const pz_grid *grid = puzzle->grid;
    if (puzzle->map && puzzle->map->change_count > 0) {
        grid = pz_grid_with_changes(budget, grid, puzzle->map->changes, puzzle->map->change_count);
    }
    if (grid && puzzle->query.change_count > 0) {
        grid =
            pz_grid_with_changes(budget, grid, puzzle->query.changes, puzzle->query.change_count);
    }
    return grid;
}

pz_grid_query search_query(const grid_puzzle *puzzle, int64_t *steps) {
    pz_grid_query query = puzzle->query;
    if (puzzle->batch) {
        query.map = shared_grid_map(puzzle->batch);
    } else if (puzzle->map) {
        query.map = puzzle->map->map;
    }
    if (puzzle->is_drawn) {
        query.blocked_count = query.change_count = 0;
        query.agent_size = 1;
    }
    query.avoidable_steps = steps;
    return query;
}

void report_work(pz_budget *budget, const grid_puzzle *puzzle, int64_t steps) {
    if (puzzle->batch) {
        shared_grid_note_work(puzzle->batch, budget, steps);
    } else if (puzzle->map) {
        note_map_work(puzzle->map, steps, 0);
    }
}
