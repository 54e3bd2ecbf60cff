/* Makes the tables of a prepared map, as far as they pay and fit. */
#include "grid/prepared_map.h"

/* After how many queries the landmarks have paid for their sweeps. */
enum { QUERIES_FOR_LANDMARKS = 100, JUMP_QUERIES_FOR_LANDMARKS = 2000 };

/* Only a step that may squeeze between two walls joins cells that straight steps don't. */
static size_t flood(pz_arena *scratch, pz_grid_map *map, cell_list *stack, pz_pos from,
                    uint32_t number) {
    const terrain *t = &map->terrain;
    int headings = t->diagonal == PZ_DIAGONAL_ALWAYS ? HEADINGS : DIRECTIONS;
    size_t size = 0;
    map->components[grid_index(&t->grid, from)] = number;
    for (pz_pos cell = from;; cell = stack->items[--stack->count]) {
        if (!PZ_RESERVE(scratch, stack, HEADINGS) || !stack->items ||
            !pz_spend(scratch->budget, 8)) {
            return 0;
        }
        size++;
        for (int heading = 0; heading < headings; heading++) {
            pz_pos next = step_from(cell, heading);
            if (cost_at(t, next) > 0 && map->components[grid_index(&t->grid, next)] == 0) {
                map->components[grid_index(&t->grid, next)] = number;
                stack->items[stack->count++] = next;
            }
        }
        if (stack->count == 0) {
            return size;
        }
    }
}

static bool find_components(pz_arena *scratch, pz_grid_map *map) {
    const pz_grid *grid = &map->terrain.grid;
    cell_list stack = {0};
    uint32_t count = 0;
    size_t most = 0;
    map->components = PZ_NEW_ZEROED(&scratch->budget->kept, uint32_t, grid_cells(grid));
    for (pz_pos at = {0, 0}; map->components && at.row < grid->rows; at.row++) {
        for (at.col = 0; at.col < grid->cols; at.col++) {
            bool is_new = grid_cost(grid, at) > 0 && map->components[grid_index(grid, at)] == 0;
            size_t size = is_new ? flood(scratch, map, &stack, at, ++count) : 0;
            if ((is_new && size == 0) || !pz_spend(scratch->budget, 1)) {
                return false;
            }
            map->largest = size > most ? count : map->largest;
            map->in_largest = size > most ? at : map->in_largest;
            most = size > most ? size : most;
        }
    }
    return map->components != NULL;
}

static bool make_tables(pz_budget *budget, pz_grid_map *map, size_t queries) {
    bool jumps = suits_jump_points(&map->terrain);
    if (jumps && !pz_bit_planes_open(&map->planes, &budget->kept, &map->terrain.grid)) {
        return false;
    }
    if (queries < (jumps ? JUMP_QUERIES_FOR_LANDMARKS : QUERIES_FOR_LANDMARKS)) {
        return true;
    }
    pz_arena scratch = pz_arena_open(budget);
    bool found = find_components(&scratch, map);
    pz_arena_close(&scratch);
    map->jumps =
        found && jumps ? pz_make_jump_table(&budget->kept, &map->terrain.grid, &map->planes) : NULL;
    return found && pz_place_landmarks(&budget->kept, map);
}

const pz_grid_map *pz_grid_prepare(pz_budget *budget, const pz_grid *grid, pz_diagonal diagonal,
                                   size_t queries) {
    pz_grid_map *map = pz_begin_search(budget) && !pz_check_grid(grid, NULL, 0).code
                           ? PZ_NEW_ZEROED(&budget->kept, pz_grid_map, 1)
                           : NULL;
    if (!map) {
        return NULL;
    }
    map->terrain = (terrain){.grid = *grid, .diagonal = diagonal};
    bool made = pz_copy_grid(&budget->kept, &map->terrain.grid) &&
                pz_survey(&map->terrain, budget) && is_valid_cost(map->terrain.greatest) &&
                make_tables(budget, map, queries);
    return made ? map : NULL;
}

pz_grid_map_facts pz_grid_map_facts_of(const pz_grid_map *map) {
    return (pz_grid_map_facts){.grid = &map->terrain.grid,
                               .diagonal = map->terrain.diagonal,
                               .landmarks = map->landmarks.narrow ? NARROW_COUNT
                                            : map->landmarks.wide ? WIDE_COUNT / 2
                                                                  : 0};
}
