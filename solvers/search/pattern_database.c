/* Builds a pattern database by breadth-first search from the goal, a whole row at a time.
 *
 * All the entries of a row have the same moves. A move leads to one other row, and maps columns to
 * columns by a small table, which is often the identity. So the search keeps its frontier as bit
 * sets, and touches memory a row at a time where a plain search would miss the cache at each entry.
 *
 * The graph is bipartite, so a row is on odd depths only or on even depths only, and one bit set
 * holds both the present frontier and the next. That set needs no memory of its own: until an entry
 * is settled, its bit in the database says whether it is on the frontier. */
#include "search/pattern_database.h"

#include <string.h>

enum { MAX_ORDERS = 5040, STEPS_PER_PART = 30000 };

typedef struct {
    cell_set occupied, region;
    bool is_waiting; /* it may have entries on the frontier */
} row_info;

typedef struct pattern_builder {
    PZ_ARRAY(row_info) rows;
    uint64_t *settled; /* a bit for each entry: it has its value */
    unsigned depth;
    size_t next_row;
    bool found_any; /* at this depth */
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

/* The place of an order of the pieces 0 to count - 1 in lexicographic order. */
static uint16_t number_of_order(const uint8_t *order, size_t count) {
    size_t number = 0;
    for (size_t i = 0; i < count; i++) {
        number *= count - i;
        for (size_t later = i + 1; later < count; later++) {
            number += order[later] < order[i];
        }
    }
    return (uint16_t)number;
}

static void order_with_number(size_t number, size_t count, uint8_t *order) {
    for (size_t i = count; i-- > 0;) {
        order[i] = (uint8_t)(number % (count - i));
        number /= count - i;
        for (size_t later = i + 1; later < count; later++) {
            order[later] = (uint8_t)(order[later] + (order[later] >= order[i]));
        }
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
                              .row_words = (orders + 63) / 64,
                              .odd_cells = find_odd_cells(pattern),
                              .reorderings = PZ_NEW(arena, uint16_t, pieces * pieces * orders),
                              .builder = builder};
    if (!builder || !database->reorderings || !number_rows(database, arena)) {
        return false;
    }
    size_t words = builder->rows.count * database->row_words;
    database->bits = PZ_NEW_ZEROED(arena, uint64_t, words);
    builder->settled = PZ_NEW_ZEROED(arena, uint64_t, words);
    if (!database->bits || !builder->settled) {
        return false;
    }
    fill_reorderings(database);
    size_t goal = database->sets[database->set_number[pattern->homes]].of_cell[pattern->empty_home];
    database->bits[goal * database->row_words] = 1; /* the goal's order is number 0 */
    builder->rows.items[goal].is_waiting = true;
    return true;
}

/* ---- The breadth-first search ---- */

/* The entries of one row that are first reached at the present depth, as bits and as a list. */
typedef struct {
    uint64_t bits[(MAX_ORDERS + 63) / 64];
    uint16_t orders[MAX_ORDERS];
    size_t count;
} new_entries;

/* Takes a row's entries off the frontier, and gives them their value. */
static void settle_row(pz_pattern_database *database, size_t row, new_entries *found) {
    pattern_builder *builder = database->builder;
    uint64_t *entries = database->bits + row * database->row_words;
    uint64_t *settled = builder->settled + row * database->row_words;
    uint64_t to_clear = builder->depth & 2 ? 0 : UINT64_MAX;
    size_t count = 0;
    for (size_t i = 0; i < database->row_words; i++) {
        uint64_t bits = entries[i] & ~settled[i];
        settled[i] |= bits;
        entries[i] ^= bits & to_clear;
        found->bits[i] = bits;
        for (; bits; bits &= bits - 1) {
            found->orders[count++] = (uint16_t)(64 * i + (size_t)__builtin_ctzll(bits));
        }
    }
    found->count = count;
    builder->rows.items[row].is_waiting = false;
}

/* Puts on the frontier all that one move leads to from a row's new entries. Returns its steps. */
static size_t spread(pz_pattern_database *database, cell_set occupied, piece_move move,
                     const new_entries *found) {
    pattern_builder *builder = database->builder;
    unsigned occupied_after = occupied ^ (1U << move.from) ^ (1U << move.to);
    const pattern_set_info *after = &database->sets[database->set_number[occupied_after]];
    size_t old_place = database->sets[database->set_number[occupied]].of_cell[move.from];
    size_t new_place = after->of_cell[move.to];
    size_t row = after->of_cell[move.from];
    size_t words = database->row_words;
    uint64_t *restrict target = database->bits + row * words;
    const uint64_t *settled = builder->settled + row * words;
    builder->rows.items[row].is_waiting = true;
    if (old_place == new_place) {
        for (size_t i = 0; i < words; i++) {
            target[i] |= found->bits[i] & ~settled[i];
        }
        return 8 + words / 4;
    }
    const uint16_t *reordered = pattern_reordering(database, old_place, new_place);
    for (size_t i = 0; i < found->count; i++) {
        unsigned order = reordered[found->orders[i]];
        target[order / 64] |= (UINT64_C(1) << order % 64) & ~settled[order / 64];
    }
    return 8 + found->count / 2;
}

static size_t expand_row(pz_pattern_database *database, size_t row) {
    new_entries found;
    settle_row(database, row, &found);
    size_t steps = database->row_words + found.count / 2;
    if (found.count > 0) {
        database->builder->found_any = true;
        row_info info = database->builder->rows.items[row];
        piece_move moves[MAX_PIECE_MOVES];
        size_t count = list_piece_moves(&database->pattern, info.occupied, info.region, moves);
        for (size_t i = 0; i < count; i++) {
            steps += spread(database, info.occupied, moves[i], &found);
        }
    }
    return steps;
}

static void release_builder(pz_pattern_database *database, pz_arena *arena) {
    pz_release(arena, database->builder->rows.items);
    pz_release(arena, database->builder->settled);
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
        const row_info *row = &builder->rows.items[builder->next_row];
        if (row->is_waiting && parity_of(database, row->occupied) == builder->depth % 2) {
            steps += expand_row(database, builder->next_row);
        }
    }
    if (builder->found_any) {
        builder->depth++;
        builder->next_row = 0;
        builder->found_any = false;
    } else {
        release_builder(database, arena);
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

    const uint64_t *row = database->bits + set->of_cell[empty] * database->row_words;
    unsigned stored_bit = row[start.order / 64] >> start.order % 64 & 1;
    pattern_cursor walker = start;
    walker.value =
        (uint16_t)(ABOVE_ANY_VALUE + 2 * stored_bit + parity_of(database, start.occupied));
    while (!is_goal(database, walker, empty)) {
        empty = step_towards_goal(database, &walker, empty);
        start.value++;
    }
    return start;
}
