/* Reads one layer of a map from the Tiled editor as a grid, under the fields `layer` and
 * `cost_property`. No file that the map refers to is opened. */
#ifndef PUZZLES_GRID_FILES_TILED_H
#define PUZZLES_GRID_FILES_TILED_H

#include "api/call.h"
#include "puzzled/grid_formats.h"

/* Whether a text is a Tiled map: in JSON, which a request is not; or in either JSON or TMX. */
bool is_tiled_json(pz_text text);
bool is_tiled(pz_text text);

/* Reads the map from `object`, or from `text` if that is NULL. */
pz_grid_file read_tiled(call *c, const json_t *object, pz_text text, pz_legend legend);

#endif
