/* The floor of a Sokoban level in the form that the many-box engines search, and bitsets of its
 * cells.
 *
 * The floor is cut into tiles of 8 by 8 cells. A set of cells has one 64-bit word for each tile,
 * so a few shifts move every cell of a tile by one step. A cell's number is 64 times its tile
 * plus its bit. One extra tile, which is empty in every set, stands for all cells off the board;
 * so looking at a neighbour never needs a range check. */
#ifndef PZ_SOKOBAN_BOARD_H
#define PZ_SOKOBAN_BOARD_H

#include "core/random.h"
#include "sokoban/level/level.h"

enum { TILE_SIDE = 8, TILE_CELLS = 64, NO_CELL = -1 };

typedef struct {
    const pz_sokoban_level *level;
    int tiles; /* the number of real tiles, which is also the index of the extra one */
    int (*beside)[DIRECTIONS]; /* by tile: the neighbouring tiles */
    int (*next)[DIRECTIONS];   /* by cell: the neighbouring cells */
    pz_pos origin;             /* the level's row and column of cell 0 */
    int tiles_across;

    /* `floor` is what the player could walk to if there were no boxes. Boxes and goals outside
     * it are left out. `boxes` and `player` are those of the start. */
    uint64_t *floor, *goals, *boxes;
    int player, box_count, floor_count;
    int finish; /* the player must be able to walk there in the end; NO_CELL in a whole level */
} board;

/* Builds the board of a level in `arena`. False if there is no memory. */
bool pz_board_open(board *b, pz_arena *arena, const pz_sokoban_level *level);

/* The level's row and column of a cell. */
pz_pos pz_board_pos(const board *b, int cell);

/* The cell at a row and column of the level, or NO_CELL if that is not floor. */
int pz_board_cell(const board *b, pz_pos pos);

/* The number of words in a set, that of the extra tile included. */
static inline size_t set_words(const board *b) {
    return (size_t)b->tiles + 1;
}

/* The size of a table with an entry for each cell. */
static inline size_t cell_count(const board *b) {
    return set_words(b) * TILE_CELLS;
}

/* Declares the set `name` on the stack, where it takes at most 8 KiB. Its cells are not
 * initialised. */
#define DECLARE_CELL_SET(name, b)                                                                  \
    uint64_t name[set_words(b)];                                                                   \
    (name)[(b)->tiles] = 0

/* An empty set in `arena`, or NULL if there is no memory. */
static inline uint64_t *set_new(pz_arena *arena, const board *b) {
    return PZ_NEW_ZEROED(arena, uint64_t, set_words(b));
}

/* The cell's bit in the word of its tile. */
static inline uint64_t bit_of(int cell) {
    return UINT64_C(1) << (cell & 63);
}

/* Whether the cell is in the set. */
static inline bool has(const uint64_t *set, int cell) {
    return set[cell >> 6] >> (cell & 63) & 1;
}

static inline void set_add(uint64_t *set, int cell) {
    set[cell >> 6] |= bit_of(cell);
}

static inline void set_remove(uint64_t *set, int cell) {
    set[cell >> 6] &= ~bit_of(cell);
}

static inline void set_flip(uint64_t *set, int cell) {
    set[cell >> 6] ^= bit_of(cell);
}

/* In the operations on whole sets, `result` may be one of the operands. */

/* The first word is done apart in these two, so that a board of one tile makes no library call. */
static inline void set_clear(const board *b, uint64_t *result) {
    result[0] = 0;
    for (int tile = 1; tile < b->tiles; tile++) {
        result[tile] = 0;
    }
}

static inline void set_copy(const board *b, uint64_t *result, const uint64_t *set) {
    result[0] = set[0];
    for (int tile = 1; tile < b->tiles; tile++) {
        result[tile] = set[tile];
    }
}

static inline void set_union(const board *b, uint64_t *result, const uint64_t *one,
                             const uint64_t *other) {
    for (int tile = 0; tile < b->tiles; tile++) {
        result[tile] = one[tile] | other[tile];
    }
}

static inline void set_intersection(const board *b, uint64_t *result, const uint64_t *one,
                                    const uint64_t *other) {
    for (int tile = 0; tile < b->tiles; tile++) {
        result[tile] = one[tile] & other[tile];
    }
}

static inline void set_difference(const board *b, uint64_t *result, const uint64_t *set,
                                  const uint64_t *removed) {
    for (int tile = 0; tile < b->tiles; tile++) {
        result[tile] = set[tile] & ~removed[tile];
    }
}

/* Loops over a set that is computed a word at a time, and so is never stored. It declares the two
 * ints that the caller names: `word` is an expression in `tile` that gives the cells of that tile,
 * and `cell` takes each of them in rising order. `break` would only skip to the next tile, so leave
 * the loop with `return`. */
/* NOLINTBEGIN(bugprone-macro-parentheses,clang-analyzer-core.*): the arguments are names to
 * declare, and the analyzer loses the size of a set on the stack */
#define FOR_EACH_CELL_WHERE(cell, tile, b, word)                                                   \
    for (int tile = 0, cell = 0; tile < (b)->tiles; tile++)                                        \
        for (uint64_t cell##_bits = (word);                                                        \
             cell##_bits && ((cell) = tile * TILE_CELLS + __builtin_ctzll(cell##_bits), true);     \
             cell##_bits &= cell##_bits - 1)

/* The same loop over a stored set. It declares `int cell`. */
#define FOR_EACH_CELL(cell, b, set) FOR_EACH_CELL_WHERE (cell, cell##_tile, b, (set)[cell##_tile])
/* NOLINTEND(bugprone-macro-parentheses,clang-analyzer-core.*) */

/* The lowest-numbered cell of the set, or NO_CELL if it is empty. */
static inline int first_cell(const board *b, const uint64_t *set) {
    FOR_EACH_CELL (cell, b, set) {
        return cell;
    }
    return NO_CELL;
}

static inline int set_size(const board *b, const uint64_t *set) {
    int size = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        size += __builtin_popcountll(set[tile]);
    }
    return size;
}

/* The number of cells that are in both sets. */
static inline int count_common(const board *b, const uint64_t *one, const uint64_t *other) {
    int count = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        count += __builtin_popcountll(one[tile] & other[tile]);
    }
    return count;
}

/* A random cell of the set, or NO_CELL if it is empty. */
static inline int draw_cell(const board *b, const uint64_t *set, pz_random *random) {
    int place = random_between(random, 1, max_int(set_size(b, set), 1));
    FOR_EACH_CELL (cell, b, set) {
        if (--place == 0) {
            return cell;
        }
    }
    return NO_CELL;
}

static inline bool is_subset(const board *b, const uint64_t *part, const uint64_t *whole) {
    uint64_t outside = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        outside |= part[tile] & ~whole[tile];
    }
    return !outside;
}

static inline bool sets_intersect(const board *b, const uint64_t *one, const uint64_t *other) {
    uint64_t shared = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        shared |= one[tile] & other[tile];
    }
    return shared != 0;
}

/* A bit for each direction in which the cell's neighbour is in the set. */
static inline unsigned sides_in(const board *b, const uint64_t *set, int cell) {
    const int *next = b->next[cell];
    return (unsigned)has(set, next[LEFT]) << LEFT | (unsigned)has(set, next[UP]) << UP |
           (unsigned)has(set, next[RIGHT]) << RIGHT | (unsigned)has(set, next[DOWN]) << DOWN;
}

#define LEFT_COLUMN UINT64_C(0x0101010101010101)
#define RIGHT_COLUMN UINT64_C(0x8080808080808080)

/* The cells of a tile from which 1 or 2 steps in a direction lead into the set. */
static inline uint64_t steps_into(const board *b, const uint64_t *set, int tile, int direction,
                                  int steps) {
    /* NOLINTNEXTLINE(clang-analyzer-core.*): it loses the size of a set on the stack */
    uint64_t own = set[tile];
    uint64_t other = set[b->beside[tile][direction]];
    uint64_t left_edge = LEFT_COLUMN * (steps == 1 ? 1 : 3);
    uint64_t right_edge = left_edge << (TILE_SIDE - steps);
    switch (direction) {
    case LEFT:
        return (own << steps & ~left_edge) | (other >> (TILE_SIDE - steps) & left_edge);
    case RIGHT:
        return (own >> steps & ~right_edge) | (other << (TILE_SIDE - steps) & right_edge);
    case UP:
        return own << TILE_SIDE * steps | other >> (TILE_CELLS - TILE_SIDE * steps);
    default:
        return own >> TILE_SIDE * steps | other << (TILE_CELLS - TILE_SIDE * steps);
    }
}

/* The cells of a tile that have a neighbour in the set. */
static inline uint64_t adjacent_to(const board *b, const uint64_t *set, int tile) {
    return steps_into(b, set, tile, LEFT, 1) | steps_into(b, set, tile, RIGHT, 1) |
           steps_into(b, set, tile, UP, 1) | steps_into(b, set, tile, DOWN, 1);
}

/* Like adjacent_to, for a set that lies within one tile. */
static inline uint64_t adjacent_in_tile(uint64_t cells) {
    return (cells << 1 & ~LEFT_COLUMN) | (cells >> 1 & ~RIGHT_COLUMN) | cells << TILE_SIDE |
           cells >> TILE_SIDE;
}

/* Flood fill: sets `region` to the cells of `open` that can be walked to from the cell `from`. */
void pz_flood(const board *b, const uint64_t *open, int from, uint64_t *region);

/* Adds to `region` the cells of `open` that can be walked to from it. */
void pz_extend_region(const board *b, const uint64_t *open, uint64_t *region);

/* The number of connected regions in `open`. */
int pz_count_regions(const board *b, const uint64_t *open);

#endif
