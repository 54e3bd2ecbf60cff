/* Numbers the obstacles, and searches for a chain of them from one flank of a box to the other. */
#include "sokoban/board/obstacles.h"

#include <string.h>

/* Larger boards have too many obstacles, or take too long to number. */
enum { MAX_TILES = 64 };

enum { RING_CELLS = 2 * DIRECTIONS };

/* Adds to `wall` the cells of `walls` that are connected to it by sides or corners. */
static void grow_wall(const board *b, const uint64_t *walls, uint64_t *wall) {
    DECLARE_CELL_SET(widened, b);
    for (uint64_t fresh = 1; fresh;) {
        fresh = 0;
        for (int tile = 0; tile < b->tiles; tile++) {
            widened[tile] = wall[tile] | steps_into(b, wall, tile, LEFT, 1) |
                            steps_into(b, wall, tile, RIGHT, 1);
        }
        for (int tile = 0; tile < b->tiles; tile++) {
            uint64_t near = widened[tile] | steps_into(b, widened, tile, UP, 1) |
                            steps_into(b, widened, tile, DOWN, 1);
            fresh |= near & walls[tile] & ~wall[tile];
            wall[tile] |= near & walls[tile];
        }
    }
}

/* Sets `wall` to the cells of `walls` that are on the edge of the tiles. */
static void find_outer_cells(const board *b, const uint64_t *walls, uint64_t *wall) {
    DECLARE_CELL_SET(all, b);
    set_union(b, all, walls, b->floor);
    for (int tile = 0; tile < b->tiles; tile++) {
        uint64_t inner = UINT64_MAX;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            inner &= steps_into(b, all, tile, direction, 1);
        }
        wall[tile] = walls[tile] & ~inner;
    }
}

/* Wall 0 is the outer one, which includes all that is off the board. False if there are too many.
 */
static bool number_walls(obstacle_graph *g) {
    const board *b = g->board;
    DECLARE_CELL_SET(left, b);
    DECLARE_CELL_SET(wall, b);
    for (int tile = 0; tile < b->tiles; tile++) {
        left[tile] = ~b->floor[tile];
    }
    g->on[(size_t)b->tiles * TILE_CELLS] = 1;
    find_outer_cells(b, left, wall);
    while (g->wall_count + b->box_count < MAX_OBSTACLES) {
        grow_wall(b, left, wall);
        FOR_EACH_CELL (cell, b, wall) {
            g->on[cell] = bit_of(g->wall_count);
        }
        g->wall_count++;
        set_difference(b, left, left, wall);
        if (first_cell(b, left) == NO_CELL) {
            return true;
        }
        set_clear(b, wall);
        set_add(wall, first_cell(b, left));
    }
    return false;
}

bool pz_obstacles_open(obstacle_graph *g, pz_arena *arena, const board *b) {
    *g = (obstacle_graph){.board = b};
    if (b->tiles == 1 || b->tiles > MAX_TILES) {
        return true;
    }
    g->on = PZ_NEW_ZEROED(arena, uint64_t, cell_count(b) + set_words(b));
    if (!g->on) {
        return false;
    }
    g->boxes = g->on + cell_count(b);
    if (!number_walls(g)) {
        pz_release(arena, g->on);
        g->on = g->boxes = NULL;
    }
    return true;
}

/* The obstacles on the eight cells around a cell, clockwise. The side d has the index 2d. */
static inline void look_around(const obstacle_graph *g, int cell, uint64_t ring[RING_CELLS]) {
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int side = g->board->next[cell][direction];
        *ring++ = g->on[side];
        *ring++ = g->on[g->board->next[side][(direction + 1) % DIRECTIONS]];
    }
}

/* The obstacles of a ring that lie clockwise between two sides. */
static inline uint64_t flank(const uint64_t ring[RING_CELLS], int from_side, int to_side) {
    uint64_t obstacles = 0;
    for (int i = 2 * from_side + 1; i % RING_CELLS != 2 * to_side; i++) {
        obstacles |= ring[i % RING_CELLS];
    }
    return obstacles;
}

static void link_box(obstacle_graph *g, int box) {
    uint64_t ring[RING_CELLS];
    look_around(g, box, ring);
    uint64_t touching = 0;
    for (int i = 0; i < RING_CELLS; i++) {
        touching |= ring[i];
    }
    g->touching[__builtin_ctzll(g->on[box])] = touching;
    for (uint64_t walls = touching & (bit_of(g->wall_count) - 1); walls; walls &= walls - 1) {
        g->touching[__builtin_ctzll(walls)] |= g->on[box];
    }
}

void pz_set_obstacles(obstacle_graph *g, const uint64_t *open) {
    const board *b = g->board;
    DECLARE_CELL_SET(boxes, b);
    set_difference(b, boxes, b->floor, open);
    if (is_subset(b, boxes, g->boxes) && is_subset(b, g->boxes, boxes)) {
        return;
    }
    FOR_EACH_CELL (box, b, g->boxes) {
        g->on[box] = 0;
    }
    set_copy(b, g->boxes, boxes);
    int number = g->wall_count;
    FOR_EACH_CELL (box, b, boxes) {
        g->on[box] = bit_of(number++);
    }
    memset(g->touching, 0, (size_t)g->wall_count * sizeof *g->touching);
    FOR_EACH_CELL (box, b, boxes) {
        link_box(g, box);
    }
}

/* Whether a chain of obstacles, none of them `absent`, leads from one set to the other. */
static bool are_chained(const obstacle_graph *g, uint64_t one, uint64_t other, uint64_t absent) {
    uint64_t unseen = ~(one | absent);
    uint64_t ends = other & ~absent;
    for (uint64_t waiting = one & ~absent; waiting && !(ends & ~unseen);) {
        uint64_t fresh = g->touching[__builtin_ctzll(waiting)] & unseen;
        unseen ^= fresh;
        waiting = (waiting & (waiting - 1)) | fresh;
    }
    return (ends & ~unseen) != 0;
}

unsigned pz_sides_joined_to(const obstacle_graph *g, int from, int to, int side, unsigned others) {
    uint64_t ring[RING_CELLS];
    look_around(g, to, ring);
    unsigned joined = 0;
    for (; others; others &= others - 1) {
        int other = __builtin_ctz(others);
        bool is_cut_off =
            are_chained(g, flank(ring, side, other), flank(ring, other, side), g->on[from]);
        joined |= (unsigned)!is_cut_off << other;
    }
    return joined;
}
