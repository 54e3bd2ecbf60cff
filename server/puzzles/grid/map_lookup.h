/* Gets a call the prepared map that it names: from this server's cache, or else by preparing the
 * grid that any server has put in the store. A map is held for as long as the call lasts. */
#ifndef PUZZLES_GRID_MAP_LOOKUP_H
#define PUZZLES_GRID_MAP_LOOKUP_H

#include "api/call.h"
#include "puzzles/grid/map_cache.h"

/* The map that the call holds; NULL if it holds none. */
static inline cached_map *held_map(const call *c) {
    return c->resource;
}

const cached_map *hold_map(call *c, const char *id);

/* Prepares the grid and stores it, as far as that has not been done. */
const cached_map *hold_new_map(call *c, const pz_grid *grid, pz_diagonal diagonal);

bool delete_map(call *c, const char *id);

#endif
