/* Gets a call the map that it names or sends: from this server's cache, or else from the store that
 * all servers share. A call holds one map, as its `resource`, until it is closed. Each function
 * refuses the call if it fails. */
#ifndef PUZZLES_GRID_MAP_LOOKUP_H
#define PUZZLES_GRID_MAP_LOOKUP_H

#include "api/call.h"
#include "puzzles/grid/maps/map_cache.h"
#include "puzzles/grid/maps/map_records.h"

/* Holds the map of this id, if the call's client has it. One that comes from the store has no
 * tables at first. */
cached_map *hold_map(call *c, const char *id);

/* Holds the map of a grid, and prepares and stores it as far as that has not been done. */
cached_map *hold_new_map(call *c, const pz_grid *grid, map_layout layout);

/* Holds and stores the map that results from changing another, which the call holds until then. */
cached_map *hold_edited_map(call *c, cached_map *old, map_layout layout,
                            const pz_grid_change *changes, size_t count);

/* Takes a map from the call's client. Other clients and jobs keep it, and maps that were edited
 * from it stay valid. */
bool delete_map(call *c, const char *id);

#endif
