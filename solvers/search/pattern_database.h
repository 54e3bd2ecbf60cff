/* Additive pattern databases (Korf and Felner, 2002), for distinct pieces that slide into one empty
 * cell on a bipartite graph of up to 16 cells. pattern_cache.h builds and shares them.
 *
 * A pattern is a subset of the pieces. Its database holds, for each placement of those pieces, the
 * fewest moves *of those pieces* that bring them home, while the others move for free. No move is
 * counted by two disjoint patterns, so the sum of their values is a lower bound.
 *
 * An entry also records which region of the other cells the empty cell is in. A move then changes
 * the value by exactly 1 up or down, so one bit an entry, the value's second lowest, is enough for
 * a search to follow it from move to move (Clausecker and Reinefeld, 2019).
 *
 * The entries form a matrix. A row is a set of occupied cells with a region for the empty cell, and
 * a column is the order in which the pieces stand on those cells. */
#ifndef PZ_SEARCH_PATTERN_DATABASE_H
#define PZ_SEARCH_PATTERN_DATABASE_H

#include "core/budget_internal.h"

enum { PATTERN_MAX_CELLS = 16, PATTERN_MAX_PIECES = 7 };

/* Raise it whenever the same pattern would get other `bits`, so that stored ones are not read. */
enum { PATTERN_LAYOUT = 1 };

/* A set of cells, one bit each. */
typedef uint16_t cell_set;

/* All that determines a database. The pieces are numbered in the order of their home cells. */
typedef struct {
    cell_set neighbours[PATTERN_MAX_CELLS]; /* of each cell; 0 past the last cell */
    cell_set homes;
    uint16_t empty_home; /* the empty cell in the goal */
} pz_pattern;

/* For one set of occupied cells. For an occupied cell, how many occupied cells have a lower number;
 * for any other cell, the database's row when the empty cell is there. */
typedef struct {
    uint16_t of_cell[PATTERN_MAX_CELLS];
} pattern_set_info;

typedef struct {
    pz_pattern pattern;
    size_t pieces, orders, row_bytes;
    cell_set odd_cells;     /* one side of the bipartite graph */
    uint16_t *set_number;   /* by cell_set */
    pattern_set_info *sets; /* by set number */
    uint16_t *reorderings;  /* see pattern_reordering */
    uint8_t *bits;          /* the entries, `row_bytes` to a row */
    size_t bytes;           /* of `bits` */

    struct pattern_builder *builder; /* NULL once the entries are complete */
} pz_pattern_database;

/* Where the pieces of a pattern are, and the database's value for that. */
typedef struct {
    cell_set occupied;
    uint16_t set;
    uint16_t order;
    uint16_t value;
} pattern_cursor;

/* The cells that the empty cell can reach from `cell` without moving a piece on `occupied`. */
cell_set pz_pattern_region(const pz_pattern *pattern, cell_set occupied, int cell);

/* Allocates a database in `arena`, ready to be built. Returns false if the memory is refused. */
bool pz_pattern_database_begin(pz_pattern_database *database, pz_arena *arena,
                               const pz_pattern *pattern);

/* Builds a fraction of a millisecond's worth of the entries, and returns the steps that took. After
 * the last part it finishes the database. */
size_t pz_pattern_database_build_some(pz_pattern_database *database, pz_arena *arena);

/* Releases `builder` from the arena, once `bits` are complete. */
void pz_pattern_database_finish(pz_pattern_database *database, pz_arena *arena);

/* The cursor for a position from which the goal can be reached. `piece_cells` has the cell of each
 * of the pattern's pieces. */
pattern_cursor pz_pattern_locate(const pz_pattern_database *database, const uint8_t *piece_cells,
                                 int empty);

/* A table from each order to the order after the piece at place `from` moves to place `to`. */
static inline uint16_t *pattern_reordering(const pz_pattern_database *database, size_t from,
                                           size_t to) {
    return database->reorderings + (from * database->pieces + to) * database->orders;
}

static inline unsigned pattern_bit(const pz_pattern_database *database, size_t row, size_t order) {
    unsigned byte = database->bits[row * database->row_bytes + order / 8];
    return byte >> order % 8 & 1U;
}

/* The cursor after the pattern's piece on `from` slides to the empty cell `to`. */
static inline pattern_cursor pattern_move(const pz_pattern_database *database,
                                          pattern_cursor before, int from, int to) {
    pattern_cursor after = {.occupied = (cell_set)(before.occupied ^ (1U << from) ^ (1U << to))};
    after.set = database->set_number[after.occupied];
    const pattern_set_info *set = &database->sets[after.set];
    size_t old_place = database->sets[before.set].of_cell[from];
    after.order = pattern_reordering(database, old_place, set->of_cell[to])[before.order];

    unsigned stored_bit = pattern_bit(database, set->of_cell[from], after.order);
    unsigned higher = before.value + 1U;
    after.value = (uint16_t)(higher - 2 * ((higher >> 1 & 1) ^ stored_bit));
    return after;
}

#endif
