/* Reads a batch's obstacles, and weighs drawing them against applying them to each query. */
#include "puzzles/grid/shared_obstacles.h"

#include <stdlib.h>

#include "api/input/fields.h"
#include "puzzles/grid/cell_lists.h"

/* Applying one listed cell to a query takes as long as copying so many cells of a grid, or as
 * searching so many. */
enum { COPIED_PER_LISTED = 64, SEARCHED_PER_LISTED = 4 };

static size_t listed_cells(const pz_grid_query *query) {
    return query->blocked_count + query->change_count;
}

/* A query with an agent's size makes such a copy for itself. */
static bool is_worth_drawing(const pz_grid_query *fields, const pz_grid *grid, size_t items) {
    size_t cells = (size_t)grid->rows * (size_t)grid->cols;
    return fields->agent_size > 1 || listed_cells(fields) * COPIED_PER_LISTED > cells / items;
}

const shared_obstacles *read_shared_obstacles(call *batch, shared_grid *grid, map_layout layout,
                                              size_t items) {
    const pz_grid *costs = pz_grid_map_facts_of(shared_grid_map(grid)).grid;
    shared_obstacles obstacles = {.fields = {.diagonal = layout.diagonal, .hex = layout.hex}};
    pz_grid_query *fields = &obstacles.fields;
    call trial = *batch;
    trial.problem = (problem){0};
    get_agent_size(&trial, fields);
    get_blocked(&trial, costs, fields);
    get_changes(&trial, costs, &fields->changes, &fields->change_count);
    if (has_problem(&trial) || pz_budget_stopped_by(batch->budget) != PZ_NOT_STOPPED) {
        return NULL;
    }
    if (is_worth_drawing(fields, costs, items)) {
        obstacles.drawn = shared_grid_as_seen(batch, grid, fields);
    }
    return call_keep(batch, &obstacles, sizeof obstacles);
}

bool keeps_shared_obstacles(const call *item) {
    return !item_has(item, "agent_size") && !item_has(item, "blocked") &&
           !item_has(item, "changes");
}

/* The copy starts without tables. So a far goal is left to a hierarchy, if the batch's map has one.
 */
static bool is_better_on_tables(const pz_grid_map *map, const pz_grid_query *query) {
    pz_pos goal = pz_goals_of(query).items[0];
    size_t distance =
        (size_t)abs(goal.row - query->start.row) + (size_t)abs(goal.col - query->start.col);
    return query->agent_size <= 1 && pz_grid_map_facts_of(map).tables & PZ_GRID_HIERARCHY &&
           distance * distance > SEARCHED_PER_LISTED * listed_cells(query);
}

shared_grid *drawn_grid_for(const shared_obstacles *obstacles, const pz_grid_map *map,
                            const pz_grid_query *query) {
    return is_better_on_tables(map, query) ? NULL : obstacles->drawn;
}
