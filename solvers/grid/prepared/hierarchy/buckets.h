/* Costs between one cell and many, in a hierarchy (Knopp, Sanders, Schultes, Schulz and Wagner,
 * 2007). The upward searches of the many are run once, and each node keeps a bucket of the labels
 * that they gave it. One search from the other side then reads the buckets of the nodes that it
 * settles. Matrices and portals use this. */
#ifndef PZ_GRID_HIERARCHY_BUCKETS_H
#define PZ_GRID_HIERARCHY_BUCKETS_H

#include "core/state_table.h"
#include "grid/prepared/hierarchy/map_hierarchy.h"

typedef struct {
    double cost;
    uint32_t cell; /* an index of `cells` */
} bucket_entry;

typedef struct {
    pz_cells cells;
    search_direction direction; /* of their searches: BACKWARD if they are targets */
    pz_state_table by_node;     /* the range of `entries` that each node has */
    bucket_entry *entries;
} bucket_table;

/* Makes the table in `arena`. It keeps a pointer to the cells. False if the budget stops it. */
bool pz_fill_buckets(bucket_table *table, pz_arena *arena, const map_hierarchy *h, pz_cells cells,
                     search_direction direction);

/* Sets the least cost between each cell of the table and any of `origins`, or INFINITY. `search`
 * has been run from those, in the other direction. False if the budget stops it. */
bool pz_read_buckets(const bucket_table *table, const map_hierarchy *h, const upward_search *search,
                     pz_cells origins, double *costs);

/* The same for one origin, whose search it runs in `search`. That can be used again. */
bool pz_costs_by_buckets(const bucket_table *table, const map_hierarchy *h, upward_search *search,
                         pz_pos origin, double *costs);

#endif
