#include "sokoban/features/hotspots.h"

#include "core/budget_internal.h"
#include "sokoban/sides.h"

enum { MOST_SQUARES = 1000 };

typedef struct {
    int cell, side;
} placed_box;

typedef struct {
    const way *way;
    sides sides;
    uint64_t *reach; /* by stance: the targets that can be reached, each as a bit modulo 64 */
    bool *queued;
    placed_box *queue;
    size_t count;
} spread;

static void add_reach(spread *s, int cell, int side, uint64_t targets) {
    int stance = s->sides.of[cell].stance[side];
    if (stance != NO_STANCE && targets & ~s->reach[stance]) {
        s->reach[stance] |= targets;
        if (!s->queued[stance]) {
            s->queued[stance] = true;
            s->queue[s->count++ % (size_t)s->sides.stance_count] = (placed_box){cell, side};
        }
    }
}

static void spread_back(spread *s, const uint64_t *open, placed_box box) {
    const way *w = s->way;
    const int *stances = s->sides.of[box.cell].stance;
    s->queued[stances[box.side]] = false;
    for (int side = 0; side < DIRECTIONS; side++) {
        int direction = w->pulls ? side : opposite(side);
        int from = w->board->next[box.cell][opposite(direction)];
        if (stances[side] == stances[box.side] && has(open, from) &&
            has(w->movable[direction], from)) {
            add_reach(s, from, side, s->reach[stances[side]]);
        }
    }
}

/* Sets `reach`, by square, with a wall on `wall` unless that is NO_CELL. */
static bool find_reach(pz_arena *scratch, const way *w, int wall, uint64_t *reach) {
    const board *b = w->board;
    CELL_SET(open, b);
    SET_EACH(b, open, b->floor[tile] & ~(tile == wall >> 6 ? bit_of(wall) : 0))
    spread s = {.way = w};
    if (!pz_sides_open(&s.sides, scratch, b, open)) {
        return false;
    }
    size_t stances = (size_t)s.sides.stance_count;
    s.reach = PZ_NEW_ZEROED(scratch, uint64_t, stances);
    s.queued = PZ_NEW_ZEROED(scratch, bool, stances);
    s.queue = PZ_NEW(scratch, placed_box, stances);
    if (!s.reach || !s.queued || !s.queue) {
        return false;
    }
    int number = 0;
    FOR_EACH_CELL (target, b, w->targets[tile]) {
        for (int side = 0; side < DIRECTIONS && target != wall; side++) {
            add_reach(&s, target, side, bit_of(number));
        }
        number++;
    }
    for (size_t done = 0; done < s.count; done++) {
        spread_back(&s, open, s.queue[done % stances]);
    }
    for (int square = 0; square < w->square_count; square++) {
        const int *of = s.sides.of[w->cell_of[square]].stance;
        reach[square] = 0;
        for (int side = 0; side < DIRECTIONS && w->cell_of[square] != wall; side++) {
            reach[square] |= of[side] == NO_STANCE ? 0 : s.reach[of[side]];
        }
    }
    return pz_spend(scratch->budget, 4 * s.count + 8 * stances);
}

static bool fill_table(pz_arena *scratch, const way *w, uint8_t *table) {
    size_t squares = (size_t)w->square_count;
    uint64_t bare[MOST_SQUARES] = {0};
    uint64_t walled[MOST_SQUARES] = {0};
    bool filled = find_reach(scratch, w, NO_CELL, bare);
    for (size_t wall = 0; filled && wall < squares; wall++) {
        pz_arena_close(scratch);
        if (has(w->targets, w->cell_of[wall])) {
            continue;
        }
        filled = find_reach(scratch, w, w->cell_of[wall], walled);
        for (size_t square = 0; filled && square < squares; square++) {
            bool blocks = square != wall && walled[square] != bare[square];
            table[wall * squares + square] += blocks;
            table[square * squares + wall] += blocks;
        }
    }
    return filled;
}

const uint8_t *pz_hotspots_of(task *t, const way *w) {
    size_t squares = (size_t)w->square_count;
    if (!t->hotspots[w->pulls] && squares <= MOST_SQUARES) {
        uint8_t *table = PZ_NEW_ZEROED(t->arena, uint8_t, squares * squares);
        pz_arena scratch = pz_arena_open(t->budget);
        t->hotspots[w->pulls] = table && fill_table(&scratch, w, table) ? table : NULL;
        pz_arena_close(&scratch);
    }
    return t->hotspots[w->pulls];
}
