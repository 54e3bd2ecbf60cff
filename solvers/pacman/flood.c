/* The neighbours of a cell are one step nearer to the origin or one step further. So to find the
 * way back, it is enough to know of each cell its phase: whether half its steps is odd. */
#include "pacman/flood.h"

#include <endian.h>
#include <string.h>

#include "core/budget_internal.h"

enum { SIDE = 8 };

#define LEFT_COLUMN UINT64_C(0x0101010101010101)
#define RIGHT_COLUMN (LEFT_COLUMN << (SIDE - 1))
#define EVEN_CELLS UINT64_C(0xAA55AA55AA55AA55)

/* Each word has a bit for each cell, row after row. */
typedef struct flood_tile {
    uint64_t unless_phase[2]; /* the open cells, but for those taken in this phase */
    uint64_t waiting;         /* the cells of the next two layers, which differ in colour */
} tile;

static inline int phase_of(int steps) {
    return steps >> 1 & 1;
}

static inline uint64_t untaken(const tile *t) {
    return t->unless_phase[0] & t->unless_phase[1];
}

static inline int tile_of(const flood *f, pz_pos cell) {
    return frame_index(&f->frame, (pz_pos){cell.row / SIDE, cell.col / SIDE});
}

static inline uint64_t bit_of(pz_pos cell) {
    return UINT64_C(1) << (cell.row % SIDE * SIDE + cell.col % SIDE);
}

/* The cell of the lowest bit. */
static inline pz_pos cell_of(pz_pos corner, uint64_t bits) {
    int bit = __builtin_ctzll(bits);
    return (pz_pos){corner.row + bit / SIDE, corner.col + bit % SIDE};
}

/* The neighbours of some cells in their own tile. */
static inline uint64_t beside(uint64_t cells) {
    return (cells << 1 & ~LEFT_COLUMN) | (cells >> 1 & ~RIGHT_COLUMN) | cells << SIDE |
           cells >> SIDE;
}

/* Their neighbours in the next tile in a direction. */
static inline uint64_t across_edge(uint64_t cells, int direction) {
    const uint64_t by_direction[] = {cells << (SIDE - 1) & RIGHT_COLUMN, cells << (64 - SIDE),
                                     cells >> (SIDE - 1) & LEFT_COLUMN, cells >> (64 - SIDE)};
    return by_direction[direction];
}

/* Makes bits of up to 8 bytes that are 0 or 1. */
static inline uint64_t packed(const uint8_t *bytes, size_t count) {
    uint64_t word = 0;
    memcpy(&word, bytes, count);
    return le64toh(word) * UINT64_C(0x0102040810204080) >> 56;
}

static inline uint64_t open_cells(const pz_pacman_map *map, pz_pos corner, pz_pos size) {
    const uint8_t *row = map->open + frame_index(&map->frame, corner);
    uint64_t open = 0;
    for (int i = 0; i < size.row; i++, row += map->frame.stride) {
        open |= packed(row, (size_t)size.col) << i * SIDE;
    }
    return open;
}

static bool fill_tiles(flood *f, const pz_pacman_map *map) {
    for (pz_pos at = {0, 0}; at.row < map->frame.rows; at.row += SIDE) {
        for (at.col = 0; at.col < map->frame.cols; at.col += SIDE) {
            pz_pos size = {min_int(map->frame.rows - at.row, SIDE),
                           min_int(map->frame.cols - at.col, SIDE)};
            uint64_t open = size.row + size.col == 2 * SIDE /* the usual case is unrolled */
                                ? open_cells(map, at, (pz_pos){SIDE, SIDE})
                                : open_cells(map, at, size);
            f->tiles[tile_of(f, at)] = (tile){{open, open}, 0};
            if (!pz_spend(f->arena->budget, 4)) {
                return false;
            }
        }
    }
    pz_pos bean = frame_pos(&map->frame, map->bean);
    f->tiles[tile_of(f, bean)].unless_phase[0] &= ~bit_of(bean);
    f->tiles[tile_of(f, bean)].unless_phase[1] &= ~bit_of(bean);
    return true;
}

bool pz_start_flood(flood *f, pz_arena *arena, const pz_pacman_map *map, pz_pos origin) {
    *f = (flood){.arena = arena,
                 .frame = frame_around((map->frame.rows + SIDE - 1) / SIDE,
                                       (map->frame.cols + SIDE - 1) / SIDE),
                 .colour = bit_of(origin) & EVEN_CELLS ? EVEN_CELLS : ~EVEN_CELLS};
    f->tiles = PZ_NEW_ZEROED(arena, tile, (size_t)f->frame.size);
    f->is_watched = PZ_NEW_ZEROED(arena, uint8_t, (size_t)f->frame.size);
    if (!f->tiles || !f->is_watched || !fill_tiles(f, map)) {
        return false;
    }
    f->tiles[tile_of(f, origin)].waiting = bit_of(origin);
    return PZ_APPEND(arena, &f->layers[0], tile_of(f, origin));
}

void pz_watch_cell(flood *f, pz_pos cell) {
    f->is_watched[tile_of(f, cell)] = true;
}

static __attribute__((noinline)) void visit_cells(const flood *f, int index, uint64_t cells) {
    pz_pos at = frame_pos(&f->frame, index);
    for (; cells; cells &= cells - 1) {
        f->visit(f->context, cell_of((pz_pos){SIDE * at.row, SIDE * at.col}, cells));
    }
}

/* Adds cells to the next layer, and their tile to its list if they are its first. Returns the new
 * end of the list. `colour` is that of the layer that is being taken. */
static inline int *offer(tile *tiles, int index, uint64_t cells, uint64_t colour, int *end) {
    uint64_t waiting = tiles[index].waiting;
    tiles[index].waiting = waiting | cells;
    *end = index;
    return end + ((cells != 0) & ((waiting & ~colour) == 0));
}

/* Takes a layer's cells in one tile. Returns the new end of the next layer's list. */
static inline int *take_tile(const flood *f, tile *restrict tiles, const tile *restrict rival,
                             int index, int *restrict end) {
    const ptrdiff_t stride = f->frame.stride;
    const ptrdiff_t to_tile[DIRECTIONS] = {-1, -stride, 1, stride};
    const uint64_t colour = f->colour;
    tile *own = &tiles[index];
    uint64_t cells = own->waiting & colour;
    uint64_t later = own->waiting ^ cells;
    if (rival) {
        cells &= untaken(&rival[index]);
    }
    uint64_t inside = beside(cells) & untaken(own);
    own->unless_phase[phase_of(f->steps)] ^= cells;
    own->waiting = later;
    end = offer(tiles, index, inside, colour, end);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        uint64_t outside = across_edge(cells, direction) & untaken(own + to_tile[direction]);
        if (__builtin_expect(outside != 0, 0)) {
            end = offer(tiles, index + (int)to_tile[direction], outside, colour, end);
        }
    }
    if (__builtin_expect(f->is_watched[index], 0)) {
        visit_cells(f, index, cells);
    }
    return end;
}

bool pz_take_layers(flood *f, int most) {
    pz_budget *budget = f->arena->budget;
    tile *tiles = f->tiles;
    const tile *rival = f->rival ? f->rival->tiles : NULL;
    for (; most > 0 && has_layer(f); most--) {
        const tile_list layer = f->layers[f->steps & 1];
        tile_list *next = &f->layers[~f->steps & 1];
        next->count = 0;
        if (!PZ_RESERVE(f->arena, next, (1 + DIRECTIONS) * layer.count)) {
            return false;
        }
        int *end = next->items;
        for (size_t i = 0; i < layer.count; i++) {
            end = take_tile(f, tiles, rival, layer.items[i], end);
        }
        next->count = (size_t)(end - next->items);
        f->steps++;
        f->colour = ~f->colour;
        budget->progress.expanded += layer.count;
        if (!pz_spend(budget, 2 + 2 * layer.count)) {
            return false;
        }
    }
    return true;
}

size_t pz_count_taken(const flood *f) {
    size_t count = 0;
    for (int i = 0; i < f->frame.size; i++) {
        count +=
            (size_t)__builtin_popcountll(f->tiles[i].unless_phase[0] ^ f->tiles[i].unless_phase[1]);
    }
    return count;
}

static inline uint64_t taken_in_phase(const tile *t, int phase) {
    return t->unless_phase[1 - phase] & ~t->unless_phase[phase];
}

bool pz_trace_flood(const flood *f, pz_pos end, int steps, char *letters, pz_pos *cells) {
    const tile *t = &f->tiles[tile_of(f, end)];
    pz_pos corner = {end.row - end.row % SIDE, end.col - end.col % SIDE};
    pz_pos at = cells[steps] = end;
    for (uint64_t bit = bit_of(end); steps-- > 0;) {
        uint64_t before = beside(bit) & taken_in_phase(t, phase_of(steps));
        for (int direction = 0; !before && direction < DIRECTIONS; direction++) {
            const tile *other = t + f->frame.step[direction];
            before = across_edge(bit, direction) & taken_in_phase(other, phase_of(steps));
            if (before) {
                pz_pos way = neighbour((pz_pos){0, 0}, direction);
                corner = (pz_pos){corner.row + SIDE * way.row, corner.col + SIDE * way.col};
                t = other;
            }
        }
        bit = before & -before;
        pz_pos from = cells[steps] = cell_of(corner, bit);
        letters[steps] = "ul rd"[2 + 2 * (at.row - from.row) + (at.col - from.col)];
        at = from;
        if (!pz_spend_in_loop(f->arena->budget, (size_t)steps)) {
            return false;
        }
    }
    return true;
}
