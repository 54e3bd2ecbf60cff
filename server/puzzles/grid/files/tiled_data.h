/* Decodes the data of a Tiled layer into the ids of its tiles. */
#ifndef PUZZLES_GRID_FILES_TILED_DATA_H
#define PUZZLES_GRID_FILES_TILED_DATA_H

#include "puzzles/grid/files/tiled_map.h"

enum { TILE_ID_BITS = 0x0FFFFFFF }; /* the others are for flips and rotation */

typedef struct {
    call *call;
    bool is_binary; /* `rest` has four bytes for each tile; else it is decimal numbers */
    pz_text rest;
    size_t taken, count;
} tile_ids;

/* Starts on a layer that must hold `count` tiles. Compressed data is never inflated past that. Both
 * functions return false on failure. */
bool open_tile_ids(call *c, const tiled_layer *layer, size_t count, tile_ids *ids);

/* Takes the next ids, without their bits for flips and rotation. */
bool take_tile_ids(tile_ids *ids, uint32_t *into, size_t count);

#endif
