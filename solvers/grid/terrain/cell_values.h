/* A small hash map from cells to numbers, which remembers the order in which cells were added. It
 * holds the changed cells of a terrain, and the targets of a matrix. Searches look up every cell
 * that they touch and nearly always miss, so the table is kept at most a quarter full. */
#ifndef PZ_GRID_CELL_VALUES_H
#define PZ_GRID_CELL_VALUES_H

#include "grid/terrain/cells.h"

typedef struct {
    pz_pos at;
    double value;
} cell_value;

/* {0} is an empty map that has room for nothing. */
typedef struct {
    cell_value *items;
    size_t count;
    uint32_t *slots; /* 1 + an index of `items`, or 0; open addressing */
    int slot_bits;
} cell_values;

/* Makes an empty map with room for `capacity` cells. False when the budget refuses the memory. */
static inline bool cell_values_open(cell_values *map, pz_arena *arena, size_t capacity) {
    *map = (cell_values){.slot_bits = 7};
    while ((size_t)1 << map->slot_bits < 4 * capacity) {
        map->slot_bits++;
    }
    map->items = PZ_NEW(arena, cell_value, capacity);
    map->slots = PZ_NEW_ZEROED(arena, uint32_t, (size_t)1 << map->slot_bits);
    return map->items && map->slots;
}

static inline uint32_t *cell_values_slot(const cell_values *map, pz_pos cell) {
    return cell_slot(map->slots, map->slot_bits, map->items, sizeof(cell_value), cell);
}

/* The cell's entry, or NULL. */
static inline cell_value *cell_values_find(const cell_values *map, pz_pos cell) {
    uint32_t slot = map->count > 0 ? *cell_values_slot(map, cell) : 0;
    return slot ? &map->items[slot - 1] : NULL;
}

/* Adds the cell, or replaces its value. The map must have room. */
static inline void cell_values_set(cell_values *map, pz_pos cell, double value) {
    uint32_t *slot = cell_values_slot(map, cell);
    if (*slot == 0) {
        *slot = (uint32_t)++map->count;
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a map with room has items */
    map->items[*slot - 1] = (cell_value){cell, value};
}

#endif
