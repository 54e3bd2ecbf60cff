/* Builds a pattern database by breadth-first search from the goal, a whole row at a time.
 *
 * All the entries of a row have the same moves. A move leads to one other row, and maps columns to
 * columns, often each to itself. So the search keeps a bit for each entry that it has reached, and
 * at each depth a row gains what its neighbours have. The graph is bipartite, so a row gains on odd
 * depths only or on even depths only, while its neighbours stand still.
 *
 * Even a move that changes the order maps bits 24 at a time. The columns are numbered in blocks, in
 * each of which the four lowest pieces take all their orders and the others stay in their places. A
 * move goes by places, whichever piece is there. So it maps a block onto a block, and shuffles its
 * bits in one of 24 ways, which are looked up a byte at a time. */
#include "search/pattern_database.h"

#include <endian.h>
#include <string.h>

enum { BLOCK_ORDERS = 24, BLOCK_BYTES = 3, MAX_BLOCKS = 5040 / BLOCK_ORDERS };
enum { ROW_ALIGNMENT = 16, MAX_ROW_BYTES = 640, CACHE_LINE = 64, STEPS_PER_PART = 30000 };

typedef struct {
    cell_set occupied, region;
    bool is_waiting; /* a neighbour has gained entries since its last turn */
    bool has_gained; /* in its last turn */
} row_info;

/* Where one block of a row comes from in a move. A shuffle is known by its image of order 0. */
typedef struct {
    uint8_t block, shuffle;
} block_source;

typedef struct pattern_builder {
    PZ_ARRAY(row_info) rows;
    uint8_t *reached; /* laid out as the database's bits */
    unsigned depth;
    size_t next_row;
    bool found_any; /* at this depth */

    size_t blocks; /* in a row */
    block_source sources[PATTERN_MAX_PIECES][PATTERN_MAX_PIECES]
                        [MAX_BLOCKS]; /* by the two places */
    uint32_t shuffles[BLOCK_ORDERS][BLOCK_BYTES][UINT8_MAX + 1];
} pattern_builder;

/* A piece's move, from a cell next to the empty cell's region into that region. */
typedef struct {
    int from, to;
} piece_move;

enum { MAX_PIECE_MOVES = PATTERN_MAX_PIECES * (PATTERN_MAX_CELLS - 1) };

static int first_cell(unsigned cells) {
    return __builtin_ctz(cells);
}

static cell_set neighbours_of(const pz_pattern *pattern, unsigned cells) {
    cell_set neighbours = 0;
    for (; cells; cells &= cells - 1) {
        neighbours |= pattern->neighbours[first_cell(cells)];
    }
    return neighbours;
}

cell_set pz_pattern_region(const pz_pattern *pattern, cell_set occupied, int cell) {
    unsigned region = 0;
    for (unsigned added = 1U << cell; added;) {
        region |= added;
        added = neighbours_of(pattern, added) & ~(region | occupied);
    }
    return (cell_set)region;
}

static size_t list_piece_moves(const pz_pattern *pattern, cell_set occupied, cell_set region,
                               piece_move *moves) {
    size_t count = 0;
    for (unsigned pieces = occupied; pieces; pieces &= pieces - 1) {
        int from = first_cell(pieces);
        for (unsigned to = pattern->neighbours[from] & region; to; to &= to - 1) {
            moves[count++] = (piece_move){from, first_cell(to)};
        }
    }
    return count;
}

/* Whether the value of a placement is odd (1) or even (0): each move changes one piece's side. */
static unsigned parity_of(const pz_pattern_database *database, cell_set occupied) {
    return (unsigned)__builtin_parity((occupied ^ database->pattern.homes) & database->odd_cells);
}

/* ---- Numbering the columns and the rows ---- */

/* Numbers an order of the pieces 0 to count - 1. The digit of piece p, which is worth p factorial,
 * is how many lower pieces come after it. */
static uint16_t number_of_order(const uint8_t *order, size_t count) {
    static const uint16_t FACTORIALS[PATTERN_MAX_PIECES] = {1, 1, 2, 6, 24, 120, 720};
    size_t number = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t later = i + 1; later < count; later++) {
            number += order[later] < order[i] ? FACTORIALS[order[i]] : 0;
        }
    }
    return (uint16_t)number;
}

static void order_with_number(size_t number, size_t count, uint8_t *order) {
    for (size_t piece = 0; piece < count; piece++) {
        size_t after = number % (piece + 1);
        number /= piece + 1;
        memmove(order + piece - after + 1, order + piece - after, after);
        order[piece - after] = (uint8_t)piece;
    }
}

/* Numbers the swaps of two neighbouring places directly, and composes longer moves from those. */
static void fill_reorderings(pz_pattern_database *database) {
    size_t pieces = database->pieces;
    for (size_t number = 0; number < database->orders; number++) {
        uint8_t order[PATTERN_MAX_CELLS] = {0};
        order_with_number(number, pieces, order);
        for (size_t place = 0; place < pieces; place++) {
            pattern_reordering(database, place, place)[number] = (uint16_t)number;
        }
        for (size_t place = 0; place + 1 < pieces; place++) {
            pz_reverse(order + place, 2, 1);
            pattern_reordering(database, place, place + 1)[number] = number_of_order(order, pieces);
            pz_reverse(order + place, 2, 1);
        }
    }
    for (size_t from = 0; from < pieces; from++) {
        for (size_t to = from + 1; to < pieces; to++) {
            const uint16_t *all_but_last = pattern_reordering(database, from, to - 1);
            const uint16_t *last = pattern_reordering(database, to - 1, to);
            for (size_t number = 0; number < database->orders; number++) {
                uint16_t moved = last[all_but_last[number]];
                pattern_reordering(database, from, to)[number] = moved;
                pattern_reordering(database, to, from)[moved] = (uint16_t)number;
            }
        }
    }
}

/* Fills in the shuffle that maps each order i of a block to `images[i]`, in whichever block. */
static void fill_shuffle(pattern_builder *builder, const uint16_t *images, size_t count) {
    uint32_t(*shuffle)[UINT8_MAX + 1] = builder->shuffles[images[0] % BLOCK_ORDERS];
    if (shuffle[0][1] != 0) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
            shuffle[i / 8][byte] |= (byte >> i % 8 & 1) << images[i] % BLOCK_ORDERS;
        }
    }
}

static void fill_block_sources(const pz_pattern_database *database) {
    pattern_builder *builder = database->builder;
    size_t block_size = database->orders < BLOCK_ORDERS ? database->orders : BLOCK_ORDERS;
    builder->blocks = database->orders / block_size;
    for (size_t from = 0; from < database->pieces; from++) {
        for (size_t to = 0; to < database->pieces; to++) {
            for (size_t block = 0; block < builder->blocks; block++) {
                const uint16_t *images =
                    pattern_reordering(database, from, to) + block * BLOCK_ORDERS;
                builder->sources[from][to][images[0] / BLOCK_ORDERS] =
                    (block_source){(uint8_t)block, (uint8_t)(images[0] % BLOCK_ORDERS)};
                fill_shuffle(builder, images, block_size);
            }
        }
    }
}

/* Fills in one set's information, and adds a row for each region of the other cells. */
static bool add_set(pz_pattern_database *database, pz_arena *arena, cell_set occupied,
                    cell_set all_cells) {
    pattern_builder *builder = database->builder;
    pattern_set_info *set = &database->sets[database->set_number[occupied]];
    uint16_t place = 0;
    for (unsigned cells = occupied; cells; cells &= cells - 1) {
        set->of_cell[first_cell(cells)] = place++;
    }
    for (unsigned rest = all_cells ^ occupied; rest;) {
        row_info row = {.occupied = occupied,
                        .region =
                            pz_pattern_region(&database->pattern, occupied, first_cell(rest))};
        for (unsigned cells = row.region; cells; cells &= cells - 1) {
            set->of_cell[first_cell(cells)] = (uint16_t)builder->rows.count;
        }
        rest ^= row.region;
        if (!PZ_APPEND(arena, &builder->rows, row)) {
            return false;
        }
    }
    return true;
}

/* On a grid of 16 cells there are under 50,000 rows, so their numbers fit in 16 bits. */
static bool number_rows(pz_pattern_database *database, pz_arena *arena) {
    cell_set all_cells = pz_pattern_region(&database->pattern, 0, 0);
    size_t sets = 0;
    database->set_number = PZ_NEW(arena, uint16_t, (size_t)all_cells + 1);
    if (!database->set_number) {
        return false;
    }
    for (unsigned cells = 0; cells <= all_cells; cells++) {
        database->set_number[cells] = (uint16_t)sets;
        sets += (size_t)__builtin_popcount(cells) == database->pieces;
    }
    database->sets = PZ_NEW(arena, pattern_set_info, sets);
    if (!database->sets) {
        return false;
    }
    for (unsigned cells = 0; cells <= all_cells; cells++) {
        if ((size_t)__builtin_popcount(cells) == database->pieces &&
            !add_set(database, arena, (cell_set)cells, all_cells)) {
            return false;
        }
    }
    return true;
}

/* The cells at an odd distance from cell 0. */
static cell_set find_odd_cells(const pz_pattern *pattern) {
    cell_set odd = pattern->neighbours[0];
    for (int round = 0; round < PATTERN_MAX_CELLS / 2; round++) {
        odd |= neighbours_of(pattern, neighbours_of(pattern, odd));
    }
    return odd;
}

bool pz_pattern_database_begin(pz_pattern_database *database, pz_arena *arena,
                               const pz_pattern *pattern) {
    size_t pieces = (size_t)__builtin_popcount(pattern->homes);
    size_t orders = 1;
    for (size_t factor = 2; factor <= pieces; factor++) {
        orders *= factor;
    }
    pattern_builder *builder = PZ_NEW_ZEROED(arena, pattern_builder, 1);
    *database =
        (pz_pattern_database){.pattern = *pattern,
                              .pieces = pieces,
                              .orders = orders,
                              .row_bytes = (orders / 8 / ROW_ALIGNMENT + 1) * ROW_ALIGNMENT,
                              .odd_cells = find_odd_cells(pattern),
                              .reorderings = PZ_NEW(arena, uint16_t, pieces * pieces * orders),
                              .builder = builder};
    if (!builder || !database->reorderings || !number_rows(database, arena)) {
        return false;
    }
    database->bytes = builder->rows.count * database->row_bytes;
    database->bits = PZ_NEW_ZEROED(arena, uint8_t, database->bytes);
    builder->reached = PZ_NEW_ZEROED(arena, uint8_t, database->bytes);
    if (!database->bits || !builder->reached) {
        return false;
    }
    fill_reorderings(database);
    fill_block_sources(database);
    size_t goal = database->sets[database->set_number[pattern->homes]].of_cell[pattern->empty_home];
    builder->rows.items[goal].is_waiting = true;
    return true;
}

/* ---- The breadth-first search ---- */

/* A row that is one move away, and the moved piece's place in that row and in this one. */
typedef struct {
    size_t row, place_there, place_here;
} neighbour_row;

static size_t list_neighbour_rows(const pz_pattern_database *database, const row_info *row,
                                  neighbour_row *neighbours) {
    const pattern_set_info *here = &database->sets[database->set_number[row->occupied]];
    piece_move moves[MAX_PIECE_MOVES];
    size_t count = list_piece_moves(&database->pattern, row->occupied, row->region, moves);
    for (size_t i = 0; i < count; i++) {
        unsigned occupied = row->occupied ^ (1U << moves[i].from) ^ (1U << moves[i].to);
        const pattern_set_info *there = &database->sets[database->set_number[occupied]];
        neighbours[i] = (neighbour_row){there->of_cell[moves[i].from], there->of_cell[moves[i].to],
                                        here->of_cell[moves[i].from]};
    }
    return count;
}

/* Writes a row's bits in the columns that a move takes them to, and then a byte of 0. */
static void reorder_bits(const pattern_builder *builder, const block_source *sources,
                         const uint8_t *row, uint8_t *restrict reordered) {
    for (size_t block = 0; block < builder->blocks; block++) {
        const uint8_t *bytes = row + (size_t)BLOCK_BYTES * sources[block].block;
        const uint32_t(*shuffle)[UINT8_MAX + 1] = builder->shuffles[sources[block].shuffle];
        uint32_t bits = htole32(shuffle[0][bytes[0]] | shuffle[1][bytes[1]] | shuffle[2][bytes[2]]);
        memcpy(reordered + BLOCK_BYTES * block, &bits, sizeof bits);
    }
}

/* Adds to `found` all that is one move from a neighbour's reached entries. Returns its steps. */
static size_t gather(const pz_pattern_database *database, neighbour_row neighbour,
                     uint8_t *restrict found) {
    const pattern_builder *builder = database->builder;
    size_t bytes = database->row_bytes;
    size_t steps = 8 + bytes / 32;
    const uint8_t *entries = builder->reached + neighbour.row * bytes;
    uint8_t reordered[MAX_ROW_BYTES];
    if (neighbour.place_there != neighbour.place_here) {
        memset(reordered + bytes - ROW_ALIGNMENT, 0, ROW_ALIGNMENT);
        reorder_bits(builder, builder->sources[neighbour.place_there][neighbour.place_here],
                     entries, reordered);
        entries = reordered;
        steps += builder->blocks / 4;
    }
    for (size_t i = 0; i < bytes; i++) {
        found[i] |= entries[i];
    }
    return steps;
}

/* Gives the present depth as their value to the found entries that are new. False if none is. */
static bool settle(pz_pattern_database *database, size_t row, const uint8_t *found) {
    size_t bytes = database->row_bytes;
    uint8_t *restrict bits = database->bits + row * bytes;
    uint8_t *restrict reached = database->builder->reached + row * bytes;
    if (database->builder->depth & 2) {
        for (size_t i = 0; i < bytes; i++) {
            bits[i] |= found[i] & ~reached[i];
        }
    }
    uint8_t gained = 0;
    for (size_t i = 0; i < bytes; i++) {
        gained |= found[i] & ~reached[i];
        reached[i] |= found[i];
    }
    return gained != 0;
}

static void prefetch_row(const pz_pattern_database *database, const uint8_t *bits, size_t row) {
    for (size_t i = 0; i < database->row_bytes; i += CACHE_LINE) {
        __builtin_prefetch(bits + row * database->row_bytes + i);
    }
}

/* A waiting row's turn at the present depth. Returns its steps. */
static size_t take_turn(pz_pattern_database *database, size_t row) {
    pattern_builder *builder = database->builder;
    row_info *rows = builder->rows.items;
    neighbour_row neighbours[MAX_PIECE_MOVES];
    size_t count = list_neighbour_rows(database, &rows[row], neighbours);
    for (size_t i = 0; i < count; i++) {
        if (rows[neighbours[i].row].has_gained) {
            prefetch_row(database, builder->reached, neighbours[i].row);
        }
    }
    prefetch_row(database, builder->reached, row);
    if (builder->depth & 2) {
        prefetch_row(database, database->bits, row);
    }
    uint8_t found[MAX_ROW_BYTES];
    memset(found, 0, database->row_bytes);
    found[0] = builder->depth == 0; /* then only the goal's row waits, and its order is number 0 */
    size_t steps = 16 + database->row_bytes / 16;
    for (size_t i = 0; i < count; i++) {
        steps += rows[neighbours[i].row].has_gained ? gather(database, neighbours[i], found) : 1;
    }
    rows[row].is_waiting = false;
    rows[row].has_gained = settle(database, row, found);
    for (size_t i = 0; rows[row].has_gained && i < count; i++) {
        rows[neighbours[i].row].is_waiting = builder->found_any = true;
    }
    return steps;
}

void pz_pattern_database_finish(pz_pattern_database *database, pz_arena *arena) {
    pz_release(arena, database->builder->rows.items);
    pz_release(arena, database->builder->reached);
    pz_release(arena, database->builder);
    database->builder = NULL;
}

size_t pz_pattern_database_build_some(pz_pattern_database *database, pz_arena *arena) {
    pattern_builder *builder = database->builder;
    size_t steps = 0;
    for (; builder->next_row < builder->rows.count; builder->next_row++) {
        if (++steps > STEPS_PER_PART) {
            return steps;
        }
        row_info *row = &builder->rows.items[builder->next_row];
        if (parity_of(database, row->occupied) == builder->depth % 2) {
            row->has_gained = false;
            steps += row->is_waiting ? take_turn(database, builder->next_row) : 0;
        }
    }
    if (builder->found_any) {
        builder->depth++;
        builder->next_row = 0;
        builder->found_any = false;
    } else {
        pz_pattern_database_finish(database, arena);
    }
    return steps;
}

/* ---- Finding a first value ---- */

static bool is_goal(const pz_pattern_database *database, pattern_cursor cursor, int empty) {
    const uint16_t *row_of = database->sets[cursor.set].of_cell;
    return cursor.occupied == database->pattern.homes && cursor.order == 0 &&
           row_of[empty] == row_of[database->pattern.empty_home];
}

/* Makes a move that lowers the cursor's value, and returns the cell that it leaves empty. Every
 * entry but the goal has such a move. */
static int step_towards_goal(const pz_pattern_database *database, pattern_cursor *cursor,
                             int empty) {
    piece_move moves[MAX_PIECE_MOVES];
    cell_set region = pz_pattern_region(&database->pattern, cursor->occupied, empty);
    size_t count = list_piece_moves(&database->pattern, cursor->occupied, region, moves);
    for (size_t i = 0; i < count; i++) {
        pattern_cursor next = pattern_move(database, *cursor, moves[i].from, moves[i].to);
        if (next.value < cursor->value) {
            *cursor = next;
            return moves[i].from;
        }
    }
    return empty;
}

/* The stored bit and the parity give the value modulo 4. That is enough to walk down to the goal,
 * and the length of the walk is the value. */
pattern_cursor pz_pattern_locate(const pz_pattern_database *database, const uint8_t *piece_cells,
                                 int empty) {
    enum { ABOVE_ANY_VALUE = 1024 };
    pattern_cursor start = {0};
    for (size_t piece = 0; piece < database->pieces; piece++) {
        start.occupied |= (cell_set)(1U << piece_cells[piece]);
    }
    start.set = database->set_number[start.occupied];
    const pattern_set_info *set = &database->sets[start.set];
    uint8_t order[PATTERN_MAX_CELLS] = {0};
    for (size_t piece = 0; piece < database->pieces; piece++) {
        order[set->of_cell[piece_cells[piece]]] = (uint8_t)piece;
    }
    start.order = number_of_order(order, database->pieces);

    unsigned stored_bit = pattern_bit(database, set->of_cell[empty], start.order);
    pattern_cursor walker = start;
    walker.value =
        (uint16_t)(ABOVE_ANY_VALUE + 2 * stored_bit + parity_of(database, start.occupied));
    while (!is_goal(database, walker, empty)) {
        empty = step_towards_goal(database, &walker, empty);
        start.value++;
    }
    return start;
}
