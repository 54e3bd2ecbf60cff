/* The table of a tour on a grid: the costs between the sides of its stops, from its starts, and to
 * its goals. */
#ifndef PZ_GRID_STOP_COSTS_H
#define PZ_GRID_STOP_COSTS_H

#include "grid/terrain/terrain.h"
#include "grid/tours/tour.h"

typedef struct {
    pz_cells cells; /* the stops, and then the starts */
    size_t stops;
    const facing *facings; /* at each start */
    pz_cells goals;
} tour_places;

/* Makes a table with a node for each side of each stop, and a last row for each start. False if the
 * budget stops it, or pz_now_ns passes `give_up_ns`. */
bool pz_find_stop_costs(pz_arena *arena, const terrain *t, const tour_places *places,
                        int64_t give_up_ns, tour_costs *table);

#endif
