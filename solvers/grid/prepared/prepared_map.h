/* The members of pz_grid_map, for the engines that use its tables. prepare.c makes maps. Nothing in
 * a map changes once it is made: adding a table or editing cells makes a copy of this struct, which
 * points to the same grid and tables. */
#ifndef PZ_GRID_PREPARED_MAP_H
#define PZ_GRID_PREPARED_MAP_H

#include "grid/prepared/hierarchy/portals.h"
#include "grid/prepared/landmarks.h"
#include "grid/terrain/bit_planes.h"
#include "grid/terrain/components.h"

/* Any of the tables may be missing. They describe the terrain's grid without its changes. */
struct pz_grid_map {
    terrain terrain;
    bit_planes planes; /* of uniform terrain */
    components components;
    landmarks landmarks;
    size_t hierarchy_nodes; /* how many its hierarchy has, or would have */
    const map_hierarchy *hierarchy;
    const portals
        *portals; /* of an edited map with a hierarchy, unless it needs none or too many */
};

/* The map's components, or NULL if it has none that hold for this terrain. New walls can split a
 * component, so two cells in different components have no path, but not the reverse. */
static inline const components *usable_components(const pz_grid_map *map, const terrain *t) {
    return map && map->components.by_cell && !t->opens_a_wall ? &map->components : NULL;
}

/* The map's landmarks, or NULL if it has none that hold for this terrain and help from `start`. */
static inline const landmarks *usable_landmarks(const pz_grid_map *map, const terrain *t,
                                                pz_pos start) {
    if (!map || landmark_count(&map->landmarks) == 0 || t->lowers_a_cost) {
        return NULL;
    }
    return map->components.by_cell[grid_index(&t->grid, start)] == map->components.largest
               ? &map->landmarks
               : NULL;
}

#endif
