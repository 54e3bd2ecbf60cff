/* Builds a board from a level, and flood-fills sets of its cells. */
#include "sokoban/board/board.h"

#include <string.h>

/* Grows `cells` through the open cells of one tile. */
static inline uint64_t fill_tile(uint64_t cells, uint64_t open) {
    for (uint64_t before = 0; cells != before;) {
        cells |= adjacent_in_tile(cells) & open;
        before = cells;
        cells |= adjacent_in_tile(cells) & open;
    }
    return cells;
}

/* The cells of the neighbouring tile in a direction that are next to `cells`. */
static inline uint64_t across_edge(uint64_t cells, int direction) {
    const uint64_t over[DIRECTIONS] = {cells << 7 & RIGHT_COLUMN, cells << 56,
                                       cells >> 7 & LEFT_COLUMN, cells >> 56};
    return over[direction];
}

/* Fills a tile, and extends the region one step into its neighbours. Adds the tiles that gain cells
 * to the set `waiting`. */
static inline void fill_and_spill(const board *b, const uint64_t *open, int tile, uint64_t *region,
                                  uint64_t *waiting, bool is_one_word) {
    uint64_t cells = region[tile] = fill_tile(region[tile], open[tile]);
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int other = b->beside[tile][direction];
        uint64_t fresh = across_edge(cells, direction) & open[other] & ~region[other];
        region[other] |= fresh;
        waiting[is_one_word ? 0 : other >> 6] |= (uint64_t)(fresh != 0) << (other & 63);
    }
}

/* For up to 64 tiles, whose set fits a register. */
static inline void flood_few_tiles(const board *b, const uint64_t *open, uint64_t waiting,
                                   uint64_t *region) {
    while (waiting) {
        int tile = __builtin_ctzll(waiting);
        waiting &= waiting - 1;
        fill_and_spill(b, open, tile, region, &waiting, true);
    }
}

/* The region's cells are all in the tiles from `first` to `last`. */
static void flood_many_tiles(const board *b, const uint64_t *open, int first, int last,
                             uint64_t *region) {
    int words = b->tiles / 64 + 1;
    uint64_t waiting[words];
    memset(waiting, 0, sizeof waiting);
    for (int tile = first; tile <= last; tile++) {
        set_add(waiting, tile);
    }
    for (int word = 0; word < words;) {
        if (!waiting[word]) {
            word++;
            continue;
        }
        int tile = word * 64 + __builtin_ctzll(waiting[word]);
        set_remove(waiting, tile);
        fill_and_spill(b, open, tile, region, waiting, false);
        word = max_int(word - 1, 0); /* a row has at most 32 tiles, so no neighbour is further */
    }
}

void pz_flood(const board *b, const uint64_t *open, int from, uint64_t *region) {
    if (b->tiles == 1) {
        region[0] = fill_tile(bit_of(from), open[0]);
        return;
    }
    memset(region, 0, set_words(b) * sizeof *region);
    set_add(region, from);
    if (b->tiles <= 64) {
        flood_few_tiles(b, open, bit_of(from >> 6), region);
    } else {
        flood_many_tiles(b, open, from >> 6, from >> 6, region);
    }
}

void pz_extend_region(const board *b, const uint64_t *open, uint64_t *region) {
    if (b->tiles > 64) {
        flood_many_tiles(b, open, 0, b->tiles - 1, region);
        return;
    }
    uint64_t waiting = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        uint64_t fresh = adjacent_to(b, region, tile) & open[tile] & ~region[tile];
        region[tile] |= fresh;
        waiting |= (uint64_t)(fresh != 0) << tile;
    }
    flood_few_tiles(b, open, waiting, region);
}

/* Regions of one cell are common, and need no flood fill. */
int pz_count_regions(const board *b, const uint64_t *open) {
    DECLARE_CELL_SET(left, b);
    DECLARE_CELL_SET(region, b);
    int count = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        left[tile] = open[tile] & adjacent_to(b, open, tile);
        count += __builtin_popcountll(open[tile] ^ left[tile]);
    }
    for (int cell = first_cell(b, left); cell != NO_CELL; cell = first_cell(b, left), count++) {
        pz_flood(b, left, cell, region);
        set_difference(b, left, left, region);
    }
    return count;
}

pz_pos pz_board_pos(const board *b, int cell) {
    int tile = cell / TILE_CELLS;
    return (pz_pos){b->origin.row + tile / b->tiles_across * TILE_SIDE +
                        cell % TILE_CELLS / TILE_SIDE,
                    b->origin.col + tile % b->tiles_across * TILE_SIDE + cell % TILE_SIDE};
}

static int cell_at(const board *b, pz_pos pos) {
    int row = pos.row - b->origin.row;
    int col = pos.col - b->origin.col;
    int tile = row / TILE_SIDE * b->tiles_across + col / TILE_SIDE;
    if (row < 0 || col < 0 || col >= b->tiles_across * TILE_SIDE || tile >= b->tiles) {
        return b->tiles * TILE_CELLS;
    }
    return tile * TILE_CELLS + row % TILE_SIDE * TILE_SIDE + col % TILE_SIDE;
}

int pz_board_cell(const board *b, pz_pos pos) {
    int cell = cell_at(b, pos);
    return has(b->floor, cell) ? cell : NO_CELL;
}

/* Lists the cells that the player could walk to if there were no boxes. Returns how many. */
static int list_floor(const pz_sokoban_level *level, bool *listed, int *cells) {
    int count = 0;
    listed[cells[count++] = level->player] = true;
    for (int done = 0; done < count; done++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = cells[done] + level->frame.step[direction];
            if (!listed[next] && !(level->cells[next] & PZ_SOKOBAN_WALL)) {
                listed[cells[count++] = next] = true;
            }
        }
    }
    return count;
}

/* Covers the bounding box of the floor with tiles. */
static void lay_tiles(board *b, const int *cells) {
    pz_pos last = b->origin = frame_pos(&b->level->frame, cells[0]);
    for (int i = 1; i < b->floor_count; i++) {
        pz_pos pos = frame_pos(&b->level->frame, cells[i]);
        b->origin = (pz_pos){min_int(b->origin.row, pos.row), min_int(b->origin.col, pos.col)};
        last = (pz_pos){max_int(last.row, pos.row), max_int(last.col, pos.col)};
    }
    b->tiles_across = (last.col - b->origin.col) / TILE_SIDE + 1;
    b->tiles = b->tiles_across * ((last.row - b->origin.row) / TILE_SIDE + 1);
}

static void link_neighbours(board *b) {
    for (int cell = 0; cell < (int)cell_count(b); cell++) {
        bool spare = cell >= b->tiles * TILE_CELLS;
        pz_pos pos = pz_board_pos(b, cell);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            b->next[cell][direction] = spare ? cell : cell_at(b, neighbour(pos, direction));
        }
    }
    for (int tile = 0; tile <= b->tiles; tile++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int corner =
                tile * TILE_CELLS + (direction == LEFT || direction == UP ? 0 : TILE_CELLS - 1);
            b->beside[tile][direction] = b->next[corner][direction] / TILE_CELLS;
        }
    }
}

static void fill_sets(board *b, const int *cells) {
    for (int i = 0; i < b->floor_count; i++) {
        int cell = cell_at(b, frame_pos(&b->level->frame, cells[i]));
        uint8_t flags = b->level->cells[cells[i]];
        set_add(b->floor, cell);
        if (flags & PZ_SOKOBAN_GOAL) {
            set_add(b->goals, cell);
        }
        if (flags & PZ_SOKOBAN_BOX) {
            set_add(b->boxes, cell);
        }
        b->player = i == 0 ? cell : b->player;
    }
    b->box_count = set_size(b, b->boxes);
}

bool pz_board_open(board *b, pz_arena *arena, const pz_sokoban_level *level) {
    bool *listed = PZ_NEW_ZEROED(arena, bool, (size_t)level->frame.size);
    int *cells = PZ_NEW(arena, int, (size_t)level->frame.size);
    if (!listed || !cells) {
        return false;
    }
    *b =
        (board){.level = level, .floor_count = list_floor(level, listed, cells), .finish = NO_CELL};
    lay_tiles(b, cells);
    b->next = pz_resize(arena, NULL, cell_count(b) + set_words(b), sizeof *b->next);
    b->floor = PZ_NEW_ZEROED(arena, uint64_t, 3 * set_words(b));
    if (!b->next || !b->floor) {
        return false;
    }
    b->beside = b->next + cell_count(b);
    b->goals = b->floor + set_words(b);
    b->boxes = b->goals + set_words(b);
    link_neighbours(b);
    fill_sets(b, cells);
    pz_release(arena, listed);
    pz_release(arena, cells);
    return true;
}
