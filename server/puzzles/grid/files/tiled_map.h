/* The parts of a Tiled map that bear on paths, as they are found in its JSON or its TMX. Nothing in
 * them has been checked yet. */
#ifndef PUZZLES_GRID_FILES_TILED_MAP_H
#define PUZZLES_GRID_FILES_TILED_MAP_H

#include "api/call.h"

/* No string here is NULL: one that the file leaves out is empty. A number that it leaves out, or
 * that is not a whole number of 32 bits, is 0. */
typedef struct {
    const char *name;
    const char *groups; /* those that it is in, each with a slash after it */
    uint32_t width, height;
    const char *encoding, *compression;
    pz_text data; /* base64, or else the ids of the tiles with commas between them */
} tiled_layer;

typedef struct {
    uint32_t first_id;
    const char *source; /* the name of its file, unless it is embedded */
} tiled_set;

typedef struct {
    uint32_t id; /* as in a layer */
    const char *value;
} tiled_property;

/* Set `property_name`, and give each buffer a budget. */
typedef struct {
    const char *property_name; /* the one property to collect; NULL for none */
    const char *orientation, *stagger_axis, *stagger_index;
    uint32_t width, height;
    bool is_infinite;
    buffer layers, sets, properties; /* arrays of the structs above; only layers of tiles */
} tiled_map;

/* Each fills in the map, and returns false on failure. */
bool parse_tmx(call *c, pz_text text, tiled_map *map);
bool parse_tiled_json(call *c, pz_text text, tiled_map *map);

/* The same for JSON that has been parsed as a part of the request. */
bool take_tiled_json(call *c, const json_t *root, tiled_map *map);

#endif
