/* One search for a path, as the engines see it: from a start to the cheapest of some goals.
 * solve.c sets it up for each leg of a query, and engine_choice.c passes it to an engine. */
#ifndef PZ_GRID_PATH_SEARCH_H
#define PZ_GRID_PATH_SEARCH_H

#include "core/result_builder.h"
#include "grid/terrain/bit_planes.h"
#include "grid/terrain/move_rules.h"

typedef struct {
    pz_arena *arena;               /* for scratch memory; closed after each leg */
    pz_arena *query_arena;         /* for what later legs use again */
    bit_planes planes;             /* of the terrain, once jump point search has needed them */
    bit_planes packed_rows;        /* as query_setup has them */
    const struct portals *portals; /* of the terrain, once the hierarchy has needed them; or NULL */
    const terrain *terrain;
    const pz_grid_map *map; /* NULL unless its tables were made for this grid and diagonal rule */
    pz_pos start;
    pz_cells goals; /* at least one; all are open, and none is the start */
    bool lists_explored;
    bool may_give_runs; /* an engine may leave out the cells inside the path's straight runs */

    /* With a turn cost: how the mover faces at the start; and NULL, or what it costs later to end
     * facing each of steps_of. The path is the cheapest with that, but `cost` is without it. */
    facing facing;
    const double *final_costs;

    /* An engine that is being tried gives up when pz_work_done passes `give_up_at`. It then sets
     * `gave_up`, and returns SEARCH_STOPPED. */
    int64_t give_up_at;
    bool gave_up;

    int64_t avoidable_steps; /* see pz_grid_query */

    /* In the budget's `kept` arena. An engine that returns SEARCH_FOUND has set `cost`, and has
     * appended to `path` the cells that follow the start. */
    cell_list explored;
    cell_list path;
    double cost;
    bool has_runs; /* the map's hierarchy has left cells out, as `may_give_runs` allows */
} path_search;

/* Adds a cell to `explored`, if the query wants that. False when the budget refuses the memory. */
static inline bool note_explored(path_search *s, pz_pos cell) {
    if (!s->lists_explored || s->explored.count >= PZ_GRID_MAX_EXPLORED) {
        return true;
    }
    return PZ_APPEND(&s->arena->budget->kept, &s->explored, cell);
}

/* pz_spend, which also returns false when it is time to give up. */
static inline bool spend_on_search(path_search *s, size_t steps) {
    s->gave_up = pz_work_done(s->arena->budget) > s->give_up_at;
    return !s->gave_up && pz_spend(s->arena->budget, steps);
}

/* Gives the cell from which an engine reached another. */
typedef pz_pos cell_before_fn(void *engine, pz_pos cell);

/* Follows an engine's steps back from `end` to the start, and appends that path. */
static inline search_end trace_back(path_search *s, pz_pos end, cell_before_fn *cell_before,
                                    void *engine) {
    pz_budget *budget = s->arena->budget;
    size_t first = s->path.count;
    for (pz_pos cell = end; !same_cell(cell, s->start);) {
        if (!pz_spend(budget, 2) || !PZ_APPEND(&budget->kept, &s->path, cell)) {
            return SEARCH_STOPPED;
        }
        cell = cell_before(engine, cell);
    }
    pz_reverse(s->path.items + first, s->path.count - first, sizeof(pz_pos));
    return SEARCH_FOUND;
}

#endif
