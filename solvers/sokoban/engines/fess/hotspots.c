/* Builds the table of hotspots: puts a wall on each square in turn, and finds which targets a
 * lone box can then reach from every other square. */
#include "sokoban/engines/fess/hotspots.h"

#include "core/budget_internal.h"
#include "sokoban/board/box_states.h"

enum { MAX_SQUARES = 1000 };

typedef struct {
    int cell, side;
} placed_box;

typedef struct {
    const search_direction *search_dir;
    box_state_map box_states;
    uint64_t *reach; /* by box state: the reachable targets, each as a bit modulo 64 */
    bool *queued;
    placed_box *queue;
    size_t count;
} spread;

static void add_reach(spread *s, int cell, int side, uint64_t targets) {
    int box_state = s->box_states.of[cell].by_side[side];
    if (box_state != NO_BOX_STATE && targets & ~s->reach[box_state]) {
        s->reach[box_state] |= targets;
        if (!s->queued[box_state]) {
            s->queued[box_state] = true;
            s->queue[s->count++ % (size_t)s->box_states.state_count] = (placed_box){cell, side};
        }
    }
}

static void spread_back(spread *s, const uint64_t *open, placed_box box) {
    const search_direction *sd = s->search_dir;
    const int *box_states = s->box_states.of[box.cell].by_side;
    s->queued[box_states[box.side]] = false;
    for (int side = 0; side < DIRECTIONS; side++) {
        int direction = sd->pulls ? side : opposite(side);
        int from = sd->board->next[box.cell][opposite(direction)];
        if (box_states[side] == box_states[box.side] && has(open, from) &&
            has(sd->movable[direction], from)) {
            add_reach(s, from, side, s->reach[box_states[side]]);
        }
    }
}

/* Sets `reach`, by square, with a wall on `wall` unless that is NO_CELL. */
static bool find_reach(pz_arena *scratch, const search_direction *sd, int wall, uint64_t *reach) {
    const board *b = sd->board;
    DECLARE_CELL_SET(open, b);
    for (int tile = 0; tile < b->tiles; tile++) {
        open[tile] = b->floor[tile] & ~(tile == wall >> 6 ? bit_of(wall) : 0);
    }
    spread s = {.search_dir = sd};
    if (!pz_number_box_states(&s.box_states, scratch, b, open)) {
        return false;
    }
    size_t box_states = (size_t)s.box_states.state_count;
    s.reach = PZ_NEW_ZEROED(scratch, uint64_t, box_states);
    s.queued = PZ_NEW_ZEROED(scratch, bool, box_states);
    s.queue = PZ_NEW(scratch, placed_box, box_states);
    if (!s.reach || !s.queued || !s.queue) {
        return false;
    }
    int number = 0;
    FOR_EACH_CELL (target, b, sd->targets) {
        for (int side = 0; side < DIRECTIONS && target != wall; side++) {
            add_reach(&s, target, side, bit_of(number));
        }
        number++;
    }
    for (size_t done = 0; done < s.count; done++) {
        spread_back(&s, open, s.queue[done % box_states]);
    }
    for (int square = 0; square < sd->square_count; square++) {
        const int *of = s.box_states.of[sd->cell_of[square]].by_side;
        reach[square] = 0;
        for (int side = 0; side < DIRECTIONS && sd->cell_of[square] != wall; side++) {
            reach[square] |= of[side] == NO_BOX_STATE ? 0 : s.reach[of[side]];
        }
    }
    return pz_spend(scratch->budget, 4 * s.count + 8 * box_states);
}

static bool fill_table(pz_arena *scratch, const search_direction *sd, uint8_t *table) {
    size_t squares = (size_t)sd->square_count;
    uint64_t bare[MAX_SQUARES] = {0};
    uint64_t walled[MAX_SQUARES] = {0};
    bool filled = find_reach(scratch, sd, NO_CELL, bare);
    for (size_t wall = 0; filled && wall < squares; wall++) {
        pz_arena_close(scratch);
        if (has(sd->targets, sd->cell_of[wall])) {
            continue;
        }
        filled = find_reach(scratch, sd, sd->cell_of[wall], walled);
        for (size_t square = 0; filled && square < squares; square++) {
            bool blocks = square != wall && walled[square] != bare[square];
            table[wall * squares + square] += blocks;
            table[square * squares + wall] += blocks;
        }
    }
    return filled;
}

const uint8_t *pz_hotspots_of(solve_context *ctx, const search_direction *sd) {
    size_t squares = (size_t)sd->square_count;
    if (!ctx->hotspots[sd->pulls] && squares <= MAX_SQUARES) {
        uint8_t *table = PZ_NEW_ZEROED(ctx->arena, uint8_t, squares * squares);
        pz_arena scratch = pz_arena_open(ctx->budget);
        ctx->hotspots[sd->pulls] = table && fill_table(&scratch, sd, table) ? table : NULL;
        pz_arena_close(&scratch);
    }
    return ctx->hotspots[sd->pulls];
}
