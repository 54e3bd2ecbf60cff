/* A prepared map. Nothing in it changes once it is made. */
#ifndef PZ_GRID_PREPARED_MAP_H
#define PZ_GRID_PREPARED_MAP_H

#include "grid/jump_table.h"
#include "grid/landmarks.h"

/* Any of the tables may be missing. */
struct pz_grid_map {
    terrain terrain;
    uint32_t *components; /* by cell, numbered from 1; 0 for a wall */
    uint32_t largest;     /* the component that has the landmarks */
    pz_pos in_largest;
    landmarks landmarks;
    bit_planes planes;
    const jump_row *jumps;
};

#endif
