/* Makes prepared maps: the first copy of a grid, each further table, and edited maps. */
#include "grid/prepared/prepared_map.h"

/* Wide landmarks take 17 sweeps on a heap, which on a larger grid would outlast a request. */
enum { MOST_CELLS_FOR_WIDE_LANDMARKS = 2500000 };

/* From how many queries pz_grid_prepare takes the tables to be worth making. */
enum { QUERIES_FOR_LANDMARKS = 200, QUERIES_FOR_HIERARCHY = 2000 };

static pz_grid_forecast forecast_per_cell(const pz_grid_map *map, int64_t steps, size_t bytes) {
    size_t cells = grid_cells(&map->terrain.grid);
    return (pz_grid_forecast){
        .suits = true, .steps = steps * (int64_t)cells, .bytes = bytes * cells};
}

static pz_grid_forecast forecast_landmarks(const pz_grid_map *map) {
    const terrain *t = &map->terrain;
    if (has_small_costs(t) && t->hex) {
        return (pz_grid_forecast){.suits = false}; /* the engine that reads them knows squares */
    }
    if (has_small_costs(t)) {
        return forecast_per_cell(map, NARROW_COUNT * 5L, LANDMARK_ROW_BYTES);
    }
    return grid_cells(&t->grid) <= MOST_CELLS_FOR_WIDE_LANDMARKS
               ? forecast_per_cell(map, WIDE_COUNT * 32L, LANDMARK_ROW_BYTES)
               : (pz_grid_forecast){.suits = false};
}

pz_grid_forecast pz_grid_map_forecast(const pz_grid_map *map, pz_grid_table table) {
    bool has_open_cell = map->terrain.greatest > 0;
    if (table == PZ_GRID_COMPONENTS) {
        return forecast_per_cell(map, 8, sizeof(uint32_t));
    }
    if (table == PZ_GRID_LANDMARKS && has_open_cell) {
        return forecast_landmarks(map);
    }
    if (table == PZ_GRID_HIERARCHY && has_open_cell) {
        return pz_forecast_hierarchy(&map->terrain, map->hierarchy_nodes);
    }
    return (pz_grid_forecast){.suits = false};
}

static const pz_grid_map *keep_map(pz_budget *budget, const pz_grid_map *map) {
    pz_grid_map *copy = PZ_NEW(&budget->kept, pz_grid_map, 1);
    if (copy) {
        *copy = *map;
    }
    return copy;
}

static bool make_table(pz_budget *budget, pz_grid_map *map, pz_grid_table table) {
    if (table == PZ_GRID_COMPONENTS) {
        return pz_find_components(budget, &map->terrain, &map->components);
    }
    if (table == PZ_GRID_HIERARCHY) {
        map->hierarchy =
            pz_build_hierarchy(budget, &map->terrain, &map->planes, map->hierarchy_nodes);
        return map->hierarchy != NULL;
    }
    return map->components.by_cell &&
           pz_place_landmarks(budget, &map->terrain, &map->components, &map->landmarks);
}

const pz_grid_map *pz_grid_map_add_table(pz_budget *budget, const pz_grid_map *map,
                                         pz_grid_table table) {
    if (!pz_begin_search(budget) || map->terrain.changes.count > 0 ||
        !pz_grid_map_forecast(map, table).suits) {
        return NULL;
    }
    pz_grid_map larger = *map;
    return make_table(budget, &larger, table) ? keep_map(budget, &larger) : NULL;
}

/* The terrain's grid must be a measured copy in the budget's `kept` arena. */
static const pz_grid_map *map_of_copy(pz_budget *budget, const terrain *t) {
    pz_grid_map map = {.terrain = *t};
    if (is_uniform(t) && (!pz_pack_rows(&map.planes, &budget->kept, &t->grid, t->least) ||
                          !pz_pack_columns(&map.planes, budget, &t->grid, 0, t->grid.cols))) {
        return NULL;
    }
    map.hierarchy_nodes = pz_count_nodes(t, &map.planes);
    return keep_map(budget, &map);
}

static const pz_grid_map *copy_grid(pz_budget *budget, const terrain *given) {
    terrain t = *given;
    bool is_copied = pz_begin_search(budget) && !pz_check_grid(&t.grid, NULL, 0).code &&
                     pz_measure_costs(&t, budget) && is_valid_cost(t.greatest) &&
                     pz_flatten_terrain(&t, &budget->kept);
    return is_copied ? map_of_copy(budget, &t) : NULL;
}

/* The map with the table, or as it is if the table can't be made. */
static const pz_grid_map *try_table(pz_budget *budget, const pz_grid_map *map,
                                    pz_grid_table table) {
    const pz_grid_map *larger = pz_grid_map_add_table(budget, map, table);
    return larger ? larger : map;
}

static const pz_grid_map *prepare(pz_budget *budget, const terrain *given, size_t queries) {
    const pz_grid_map *map = copy_grid(budget, given);
    if (!map) {
        return NULL;
    }
    /* Jump point search is quick without tables, so they take more queries to pay. */
    if (queries < (is_uniform(&map->terrain) ? QUERIES_FOR_HIERARCHY : QUERIES_FOR_LANDMARKS)) {
        return map;
    }
    map = try_table(budget, map, PZ_GRID_COMPONENTS);
    if (queries >= QUERIES_FOR_HIERARCHY) {
        map = try_table(budget, map, PZ_GRID_HIERARCHY);
    }
    if (!map->hierarchy) {
        map = try_table(budget, map, PZ_GRID_LANDMARKS);
    }
    return pz_budget_expired(budget) ? NULL : map;
}

const pz_grid_map *pz_grid_prepare(pz_budget *budget, const pz_grid *grid, pz_diagonal diagonal,
                                   size_t queries) {
    return prepare(budget, &(terrain){.grid = *grid, .diagonal = diagonal}, queries);
}

const pz_grid_map *pz_grid_prepare_hex(pz_budget *budget, const pz_grid *grid, pz_hex hex,
                                       size_t queries) {
    return (unsigned)hex <= PZ_HEX_EVEN_Q
               ? prepare(budget, &(terrain){.grid = *grid, .hex = hex}, queries)
               : NULL;
}

pz_grid_map_facts pz_grid_map_facts_of(const pz_grid_map *map) {
    pz_grid_map_facts facts = {.grid = &map->terrain.grid,
                               .diagonal = map->terrain.diagonal,
                               .landmarks = landmark_count(&map->landmarks),
                               .hex = map->terrain.hex};
    facts.tables |= map->components.by_cell ? PZ_GRID_COMPONENTS : 0;
    facts.tables |= facts.landmarks > 0 ? PZ_GRID_LANDMARKS : 0;
    facts.tables |= map->hierarchy ? PZ_GRID_HIERARCHY : 0;
    return facts;
}

const pz_grid_map *pz_grid_map_edit(pz_budget *budget, const pz_grid_map *map,
                                    const pz_grid_change *changes, size_t count) {
    pz_grid_map edited = *map;
    if (!pz_begin_search(budget) || pz_check_changes(&map->terrain.grid, changes, count).code ||
        !pz_change_terrain(&edited.terrain, &budget->kept, changes, count, (pz_cells){0})) {
        return NULL;
    }
    if (edited.hierarchy && edited.terrain.lowers_again) {
        edited.portals = pz_count_portals(&edited.terrain) <= MOST_PORTALS
                             ? pz_find_portals(&budget->kept, edited.hierarchy, &edited.terrain)
                             : NULL;
    }
    return pz_budget_expired(budget) ? NULL : keep_map(budget, &edited);
}

const pz_grid_map *pz_grid_map_as_seen(pz_budget *budget, const pz_grid_map *map,
                                       const pz_grid_query *query) {
    terrain t = map->terrain;
    if (!pz_begin_search(budget) || (unsigned)query->hex > PZ_HEX_EVEN_Q ||
        pz_check_changes(&t.grid, query->changes, query->change_count).code) {
        return NULL;
    }
    pz_arena scratch = pz_arena_open(budget);
    bool is_copied =
        pz_change_terrain(&t, &scratch, query->changes, query->change_count,
                          (pz_cells){query->blocked, query->blocked_count}) &&
        (query->agent_size > 1 ? pz_fit_terrain_to_agent(&t, &budget->kept, query->agent_size)
                               : pz_flatten_terrain(&t, &budget->kept));
    pz_arena_close(&scratch);
    terrain seen = {.grid = t.grid,
                    .diagonal = query->hex ? PZ_DIAGONAL_NEVER : query->diagonal,
                    .hex = query->hex};
    return is_copied && pz_measure_costs(&seen, budget) ? map_of_copy(budget, &seen) : NULL;
}

const pz_grid *pz_grid_with_changes(pz_budget *budget, const pz_grid *grid,
                                    const pz_grid_change *changes, size_t count) {
    if (pz_check_changes(grid, changes, count).code) {
        return NULL;
    }
    pz_arena scratch = pz_arena_open(budget);
    terrain t = {.grid = *grid};
    pz_grid *copy = NULL;
    if (pz_change_terrain(&t, &scratch, changes, count, (pz_cells){0}) &&
        pz_flatten_terrain(&t, &budget->kept)) {
        copy = PZ_NEW(&budget->kept, pz_grid, 1);
    }
    if (copy) {
        *copy = t.grid;
    }
    pz_arena_close(&scratch);
    return copy;
}
