/* The search is compiled once for each shape of board. Its loops over the tiles are then unrolled,
 * its sets stay in registers, and a ring has no branch but its last. */
#include "sokoban/board/find_walks.h"

enum { MAX_TILES = 9 };

/* The wanted cells that one ring has in one tile. */
typedef struct {
    uint64_t cells;
    int tile, steps;
} find;

/* Like adjacent_to, for a board with so many tiles across and down. */
static inline uint64_t adjacent_in_shape(const uint64_t *set, int tile, int across, int down) {
    enum { LAST_COLUMN = TILE_SIDE - 1, LAST_ROW = TILE_CELLS - TILE_SIDE };
    uint64_t cells = adjacent_in_tile(set[tile]);
    cells |= tile % across > 0 ? set[tile - 1] >> LAST_COLUMN & LEFT_COLUMN : 0;
    cells |= tile % across < across - 1 ? set[tile + 1] << LAST_COLUMN & RIGHT_COLUMN : 0;
    cells |= tile / across > 0 ? set[tile - across] >> LAST_ROW : 0;
    cells |= tile / across < down - 1 ? set[tile + across] << LAST_ROW : 0;
    return cells;
}

static inline __attribute__((always_inline)) int walk_in_shape(pz_budget *budget, const position *p,
                                                               const uint64_t *wanted,
                                                               visit *visits, int across,
                                                               int down) {
    int tiles = across * down;
    uint64_t ring[MAX_TILES];
    uint64_t unvisited[MAX_TILES];
#pragma GCC unroll 9
    for (int tile = 0; tile < tiles; tile++) {
        ring[tile] = tile == p->player >> 6 ? bit_of(p->player) : 0;
        unvisited[tile] = p->open[tile];
    }
    find finds[MAX_TILES * TILE_CELLS + 1];
    find *end = finds;
    int steps = 0;
    for (bool goes_on = true; goes_on; steps++) {
        uint64_t next[MAX_TILES];
        uint64_t reached = 0;
        uint64_t missing = 0;
#pragma GCC unroll 9
        for (int tile = 0; tile < tiles; tile++) {
            *end = (find){ring[tile] & wanted[tile], tile, steps};
            end += (ring[tile] & wanted[tile]) != 0;
            unvisited[tile] &= ~ring[tile];
            missing |= unvisited[tile] & wanted[tile];
            next[tile] = adjacent_in_shape(ring, tile, across, down) & unvisited[tile];
            reached |= next[tile];
        }
#pragma GCC unroll 9
        for (int tile = 0; tile < tiles; tile++) {
            ring[tile] = next[tile];
        }
        goes_on = reached && missing;
    }
    pz_count_steps(budget, 2 * (size_t)tiles * (size_t)steps);
    int count = 0;
    for (const find *each = finds; each < end; each++) {
        count = note_visits(each->cells, each->tile, each->steps, visits, count);
    }
    return count;
}

#define SHAPE(across, down) ((MAX_TILES + 1) * (across) + (down))

int pz_find_walks_across_tiles(const board *b, pz_budget *budget, const position *p,
                               const uint64_t *wanted, visit *visits) {
    int across = b->tiles_across;
    switch (b->tiles <= MAX_TILES ? SHAPE(across, b->tiles / across) : 0) {
    case SHAPE(1, 2):
        return walk_in_shape(budget, p, wanted, visits, 1, 2);
    case SHAPE(2, 1):
        return walk_in_shape(budget, p, wanted, visits, 2, 1);
    case SHAPE(1, 3):
        return walk_in_shape(budget, p, wanted, visits, 1, 3);
    case SHAPE(3, 1):
        return walk_in_shape(budget, p, wanted, visits, 3, 1);
    case SHAPE(2, 2):
        return walk_in_shape(budget, p, wanted, visits, 2, 2);
    case SHAPE(2, 3):
        return walk_in_shape(budget, p, wanted, visits, 2, 3);
    case SHAPE(3, 2):
        return walk_in_shape(budget, p, wanted, visits, 3, 2);
    case SHAPE(3, 3):
        return walk_in_shape(budget, p, wanted, visits, 3, 3);
    default:
        return walk_distances_to(b, budget, p, wanted, visits);
    }
}
