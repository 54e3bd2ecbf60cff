/* Breadth-first search over a map, one layer of cells at a time, on tiles of 8 by 8 cells. A tile
 * has a bit for each cell in a word, so a layer crosses open ground several cells at a time, and a
 * large map stays in the cache. */
#ifndef PZ_PACMAN_FLOOD_H
#define PZ_PACMAN_FLOOD_H

#include "core/arena.h"
#include "pacman/pacman_map.h"

/* Receives a cell of the layer that is being taken. */
typedef void flood_visitor_fn(void *context, pz_pos cell);

typedef PZ_ARRAY(int) tile_list;

typedef struct flood {
    pz_arena *arena;
    pz_frame frame; /* of the tiles */
    struct flood_tile *tiles;
    uint8_t *is_watched; /* by tile */
    tile_list layers[2]; /* by whether `steps` is odd: the tiles of the layer to be taken next */
    int steps;           /* from the origin to that layer */
    uint64_t colour;     /* its cells are all of one colour, as on a chessboard */

    flood_visitor_fn *visit;
    void *context;
    const struct flood
        *rival; /* optional: a cell that it has taken counts as a wall from then on */
} flood;

/* Starts a flood at an open cell. It never enters the bean's. False if the budget stops it. */
bool pz_start_flood(flood *f, pz_arena *arena, const pz_pacman_map *map, pz_pos origin);

/* Has this cell visited, and perhaps others near it. */
void pz_watch_cell(flood *f, pz_pos cell);

static inline bool has_layer(const flood *f) {
    return f->layers[f->steps & 1].count > 0;
}

/* Takes up to `most` layers. It counts each tile of each as one position expanded. False if the
 * budget stops it. */
bool pz_take_layers(flood *f, int most);

/* How many cells have been taken. */
size_t pz_count_taken(const flood *f);

/* Writes the way to a cell that was taken after so many steps: a letter for each step, and the
 * cells from the origin on. False if the budget stops it. */
bool pz_trace_flood(const flood *f, pz_pos end, int steps, char *letters, pz_pos *cells);

#endif
