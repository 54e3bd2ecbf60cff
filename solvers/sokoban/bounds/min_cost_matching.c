/* Solves the assignment problem by shortest augmenting paths (Jonker and Volgenant, 1987): one
 * run of Dijkstra's algorithm over the targets for each box that has lost its target. */
#include "sokoban/bounds/min_cost_matching.h"

#include <string.h>

#include "core/budget_internal.h"

enum { UNPAIRED = -1, MAX_POTENTIAL_DRIFT = 1 << 24 };

bool pz_matching_open(matching *m, pz_arena *arena, const search_direction *sd) {
    const board *b = sd->board;
    size_t size = (size_t)b->box_count;
    int *ints = PZ_NEW_ZEROED(arena, int, 7 * size + cell_count(b));
    *m = (matching){.board = b,
                    .budget = arena->budget,
                    .size = b->box_count,
                    .boxes = set_new(arena, b),
                    .row_in = PZ_NEW_ZEROED(arena, const distance *, size)};
    if (!ints || !m->boxes || !m->row_in) {
        return false;
    }
    int **arrays[] = {&m->cell_in, &m->column_of,  &m->target_potential, &m->slot_in,
                      &m->slack,   &m->reached_by, &m->columns,          &m->slot_of};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        *arrays[i] = ints + i * size;
    }
    int slot = 0;
    set_copy(b, m->boxes, sd->sources);
    FOR_EACH_CELL (cell, b, m->boxes) {
        m->column_of[slot] = m->slot_in[slot] = UNPAIRED;
        m->cell_in[slot] = cell;
        m->slot_of[cell] = slot;
        slot++;
    }
    return true;
}

/* Gives the slots of cells that have lost their box to the cells that have gained one. */
static void move_slots(matching *m, const uint64_t *boxes) {
    int *spare = m->columns;
    int count = 0;
    FOR_EACH_CELL_WHERE (cell, tile, m->board, m->boxes[tile] & ~boxes[tile]) {
        spare[count++] = m->slot_of[cell];
    }
    FOR_EACH_CELL_WHERE (cell, tile, m->board, boxes[tile] & ~m->boxes[tile]) {
        m->slot_of[cell] = spare[--count];
        m->cell_in[m->slot_of[cell]] = cell;
    }
    set_copy(m->board, m->boxes, boxes);
}

static inline int net_cost(const matching *m, const distance *row, int column) {
    return row[column] == UNREACHABLE ? NO_MATCHING : row[column] - m->target_potential[column];
}

/* `relax` finds the nearest column without branches, as the minimum of ranks. From its top bits
 * down, a rank holds the slack, a bit that is set for a matched column, and an index. */
enum { INDEX_MASK = 2047, MATCHED_BIT = 2048, SLACK_UNIT = 4096 };

/* One step of Dijkstra's algorithm: lowers the slack of the unsettled columns through the box in
 * `slot`, and moves the nearest to index `settled`. An unmatched column wins a tie, since it
 * ends the search. */
static void relax(matching *m, int slot, int offset, int settled) {
    const distance *row = m->row_in[slot];
    const int *restrict potential = m->target_potential;
    const int *restrict slot_in = m->slot_in;
    int *restrict columns = m->columns;
    int *restrict slack_of = m->slack;
    int *restrict reached_by = m->reached_by;
    int64_t best = INT64_MAX;
    for (int i = settled, size = m->size; i < size; i++) {
        int column = columns[i];
        int net = row[column] - potential[column];
        int slack = (row[column] == UNREACHABLE ? NO_MATCHING : net) + offset;
        int if_lower = slack < slack_of[column] ? ~0 : 0; /* a mask, so that nothing branches */
        reached_by[column] = (slot & if_lower) | (reached_by[column] & ~if_lower);
        slack = slack_of[column] = min_int(slack, slack_of[column]);
        int64_t rank =
            (int64_t)slack * SLACK_UNIT + (slot_in[column] != UNPAIRED ? MATCHED_BIT : 0) + i;
        best = rank < best ? rank : best;
    }
    int nearest = columns[best & INDEX_MASK];
    columns[best & INDEX_MASK] = columns[settled];
    columns[settled] = nearest;
}

/* Matches the box in `slot` along a shortest augmenting path. False if there is none. */
static bool augment(matching *m, int slot) {
    for (int column = 0; column < m->size; column++) {
        m->columns[column] = column;
        m->slack[column] = INT32_MAX;
    }
    int settled = 0;
    int column = 0;
    for (int via = slot, offset = 0; via != UNPAIRED; settled++) {
        relax(m, via, offset, settled);
        column = m->columns[settled];
        if (m->slack[column] >= NO_MATCHING / 2) {
            return false;
        }
        via = m->slot_in[column];
        offset = via == UNPAIRED ? 0 : m->slack[column] - net_cost(m, m->row_in[via], column);
    }
    for (int i = 0; i < settled; i++) {
        int *potential = &m->target_potential[m->columns[i]];
        *potential += m->slack[m->columns[i]] - m->slack[column];
        m->has_drifted |= *potential < -MAX_POTENTIAL_DRIFT;
    }
    while (column != UNPAIRED) {
        int taker = m->slot_in[column] = m->reached_by[column];
        int given_up = m->column_of[taker];
        m->column_of[taker] = column;
        column = given_up;
    }
    pz_count_steps(m->budget, (size_t)settled * (size_t)m->size / 2);
    return true;
}

/* Augmenting only ever lowers the potentials, so they are reset before they can overflow. */
static void forget_if_drifted(matching *m) {
    if (m->has_drifted) {
        m->has_drifted = false;
        memset(m->target_potential, 0, (size_t)m->size * sizeof *m->target_potential);
        memset(m->row_in, 0, (size_t)m->size * sizeof *m->row_in);
    }
}

int pz_match(matching *m, const distances *table, const uint64_t *boxes, int player) {
    move_slots(m, boxes);
    forget_if_drifted(m);
    for (int slot = 0; slot < m->size; slot++) {
        const distance *row = row_of(table, m->cell_in[slot], player);
        if (row == m->row_in[slot]) {
            continue;
        }
        int column = m->column_of[slot];
        if (column != UNPAIRED &&
            (row[column] == UNREACHABLE ||
             net_cost(m, row, column) > box_potential(m->target_potential, row, m->size))) {
            m->column_of[slot] = m->slot_in[column] = UNPAIRED;
        }
        m->row_in[slot] = row;
    }
    for (int slot = 0; slot < m->size; slot++) {
        if (m->column_of[slot] == UNPAIRED && (!augment(m, slot) || !pz_spend(m->budget, 1))) {
            return NO_MATCHING;
        }
    }
    int bound = 0;
    for (int slot = 0; slot < m->size; slot++) {
        bound += m->row_in[slot][m->column_of[slot]];
    }
    return bound;
}
