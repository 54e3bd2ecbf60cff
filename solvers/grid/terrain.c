/* Checks a grid, and draws a query's options into it. */
#include "grid/terrain.h"

enum { SURVEY_CHUNK = 16384 };

pz_reason pz_check_grid(const pz_grid *grid, const pz_pos *cells, size_t count) {
    if (grid->rows < 1 || grid->cols < 1 || !grid->costs == !grid->byte_costs) {
        return (pz_reason){.code = "empty_board",
                           .detail = "A grid needs a row, a column, and one array of costs."};
    }
    if ((int64_t)grid->rows * grid->cols > PZ_GRID_MAX_CELLS) {
        return (pz_reason){.code = "limit_exceeded", .detail = "The grid has over 16777216 cells."};
    }
    for (size_t i = 0; i < count; i++) {
        if (!grid_holds(grid, cells[i])) {
            return (pz_reason){.code = "outside_grid", .detail = "A position is outside the grid."};
        }
    }
    return (pz_reason){0};
}

bool pz_cell_set_open(pz_state_table *set, pz_arena *arena, const pz_pos *cells, size_t count) {
    bool added = count == 0 || pz_state_table_init(set, arena, 1, 0);
    for (size_t i = 0; added && i < count; i++) {
        added = pz_state_table_enter(set, &(uint64_t){cell_key(cells[i])}) != NO_STATE &&
                pz_spend(arena->budget, 16);
    }
    return added;
}

static void survey_bytes(const uint8_t *costs, size_t count, terrain *t) {
    uint8_t below_least = UINT8_MAX; /* a wall wraps round to this, and so never counts */
    uint8_t greatest = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t below = (uint8_t)(costs[i] - 1);
        below_least = below < below_least ? below : below_least;
        greatest = costs[i] > greatest ? costs[i] : greatest;
    }
    t->least = below_least + 1 < t->least ? below_least + 1 : t->least;
    t->greatest = greatest > t->greatest ? greatest : t->greatest;
}

static void survey_doubles(const double *costs, size_t count, terrain *t) {
    for (size_t i = 0; i < count; i++) {
        double cost = is_valid_cost(costs[i]) ? costs[i] : 2 * PZ_GRID_MAX_COST;
        t->whole = t->whole && cost == (int32_t)cost;
        t->least = cost > 0 && cost < t->least ? cost : t->least;
        t->greatest = cost > t->greatest ? cost : t->greatest;
    }
}

bool pz_survey(terrain *t, pz_budget *budget) {
    const pz_grid *grid = &t->grid;
    t->least = PZ_GRID_MAX_COST;
    t->greatest = 0;
    t->whole = true;
    for (size_t at = 0, cells = grid_cells(grid); at < cells; at += SURVEY_CHUNK) {
        size_t count = cells - at < SURVEY_CHUNK ? cells - at : SURVEY_CHUNK;
        grid->costs ? survey_doubles(grid->costs + at, count, t)
                    : survey_bytes(grid->byte_costs + at, count, t);
        if (!pz_spend(budget, grid->costs ? count : count / 16)) {
            return false;
        }
    }
    return true;
}

/* The grid must be a copy of our own. */
static void make_wall(const pz_grid *grid, pz_pos cell) {
    if (grid->costs) {
        ((double *)grid->costs)[grid_index(grid, cell)] = 0;
    } else {
        ((uint8_t *)grid->byte_costs)[grid_index(grid, cell)] = 0;
    }
}

/* Walls up each cell from which a square of this size would touch a wall. Going up and to the left,
 * `tall` counts for each column the rows in a row that are open wide enough. */
static bool shrink_floor(pz_arena *arena, const pz_grid *grid, int size) {
    int *tall = PZ_NEW_ZEROED(arena, int, (size_t)grid->cols);
    for (pz_pos at = {grid->rows - 1, 0}; tall && at.row >= 0; at.row--) {
        int wide = 0;
        for (at.col = grid->cols - 1; at.col >= 0; at.col--) {
            wide = grid_cost(grid, at) != 0 ? wide + 1 : 0;
            tall[at.col] = wide >= size ? tall[at.col] + 1 : 0;
            if (tall[at.col] < size) {
                make_wall(grid, at);
            }
            if (!pz_spend(arena->budget, 1)) {
                return false;
            }
        }
    }
    return tall != NULL;
}

bool pz_copy_grid(pz_arena *arena, pz_grid *grid) {
    size_t size = grid_cells(grid) * (grid->costs ? sizeof(double) : 1);
    const char *from = grid->costs ? (const char *)grid->costs : (const char *)grid->byte_costs;
    char *copy = PZ_NEW(arena, char, size);
    for (size_t at = 0; copy && at < size; at += SURVEY_CHUNK) {
        memcpy(copy + at, from + at, size - at < SURVEY_CHUNK ? size - at : SURVEY_CHUNK);
        copy = pz_spend(arena->budget, SURVEY_CHUNK / 16) ? copy : NULL;
    }
    *grid = (pz_grid){grid->rows, grid->cols, grid->costs ? (double *)(void *)copy : NULL,
                      grid->costs ? NULL : (uint8_t *)copy};
    return copy != NULL;
}

bool pz_terrain_open(terrain *t, pz_arena *arena, const pz_grid *grid, const pz_grid_query *query,
                     bool may_copy) {
    t->grid = *grid;
    t->blocked = (pz_state_table){0};
    t->diagonal = query->diagonal;
    if (query->agent_size <= 1 && (!may_copy || query->blocked_count == 0)) {
        return pz_cell_set_open(&t->blocked, arena, query->blocked, query->blocked_count);
    }
    if (!pz_copy_grid(arena, &t->grid)) {
        return false;
    }
    for (size_t i = 0; i < query->blocked_count; i++) {
        if (!pz_spend_in_loop(arena->budget, i)) {
            return false;
        }
        if (grid_holds(grid, query->blocked[i])) {
            make_wall(&t->grid, query->blocked[i]);
        }
    }
    return query->agent_size <= 1 || shrink_floor(arena, &t->grid, query->agent_size);
}
