#include "sokoban/way.h"

#include "core/budget_internal.h"

typedef struct {
    int cell, stance;
} placed_box;

typedef struct {
    bool *seen; /* by stance */
    placed_box *queue;
    int count;
} spread;

static void reach(spread *s, int cell, int stance) {
    if (stance != NO_STANCE && !s->seen[stance]) {
        s->seen[stance] = true;
        s->queue[s->count++] = (placed_box){cell, stance};
    }
}

/* At the start the player's place is known. At the end he may be on any side of each box. */
static void reach_sources(spread *s, const way *w) {
    FOR_EACH_CELL (cell, w->board, w->sources[tile]) {
        reach(s, cell, stance_of(w->sides, cell, w->board->player));
        for (int side = 0; w->pulls && side < DIRECTIONS; side++) {
            reach(s, cell, w->sides->of[cell].stance[side]);
        }
    }
}

/* Every cell that a lone box can be moved to from a source. */
static uint64_t *spread_from_sources(pz_arena *arena, const way *w) {
    const board *b = w->board;
    size_t stances = (size_t)w->sides->stance_count;
    spread s = {PZ_NEW_ZEROED(arena, bool, stances), PZ_NEW(arena, placed_box, stances), 0};
    uint64_t *cells = set_new(arena, b);
    if (!s.seen || !s.queue || !cells) {
        return NULL;
    }
    reach_sources(&s, w);
    for (int done = 0; done < s.count; done++) {
        placed_box box = s.queue[done];
        set_add(cells, box.cell);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int side = w->pulls ? direction : opposite(direction);
            int to = b->next[box.cell][direction];
            if (w->sides->of[box.cell].stance[side] == box.stance && has(b->floor, to)) {
                reach(&s, to, w->sides->of[to].stance[side]);
            }
        }
    }
    pz_release(arena, s.seen);
    pz_release(arena, s.queue);
    return pz_spend(arena->budget, 8 * stances) ? cells : NULL;
}

static bool find_movable(pz_arena *arena, way *w) {
    const board *b = w->board;
    uint64_t *words = PZ_NEW_ZEROED(arena, uint64_t, DIRECTIONS * set_words(b));
    for (int direction = 0; words && direction < DIRECTIONS; direction++) {
        w->movable[direction] = words + (size_t)direction * set_words(b);
        FOR_EACH_CELL (cell, b, w->live[tile] & steps_into(b, w->live, tile, direction, 1)) {
            if (has(b->floor, stand_for(w, cell, direction)) &&
                has(b->floor, player_after(w, cell, direction))) {
                set_add(w->movable[direction], cell);
            }
        }
    }
    return words != NULL;
}

static bool number_squares(pz_arena *arena, ways *both) {
    const board *b = &both->board;
    uint64_t *live = set_new(arena, b);
    int *square_of = PZ_NEW(arena, int, cell_count(b) + (size_t)b->floor_count);
    if (!live || !square_of) {
        return false;
    }
    SET_EACH(b, live, both->reached[tile] & both->reaches_goal[tile])
    int *cell_of = square_of + cell_count(b);
    int count = 0;
    FOR_EACH_CELL (cell, b, live[tile]) {
        cell_of[count] = cell;
        square_of[cell] = count++;
    }
    for (way *w = &both->forward; w; w = w->pulls ? NULL : &both->backward) {
        w->live = live;
        w->square_count = count;
        w->square_of = square_of;
        w->cell_of = cell_of;
        w->player_shift = __builtin_clzll((uint64_t)b->tiles * TILE_CELLS - 1);
        w->key_words = (size_t)(count + 64 - w->player_shift + 63) / 64;
    }
    return true;
}

bool pz_ways_open(ways *both, pz_arena *arena, const pz_sokoban_level *level) {
    const board *b = &both->board;
    if (!pz_board_open(&both->board, arena, level) ||
        !pz_sides_open(&both->sides, arena, b, b->floor)) {
        return false;
    }
    both->forward =
        (way){.board = b, .sides = &both->sides, .sources = b->boxes, .targets = b->goals};
    both->backward = (way){
        .board = b, .sides = &both->sides, .pulls = true, .sources = b->goals, .targets = b->boxes};
    both->reached = spread_from_sources(arena, &both->forward);
    both->reaches_goal = spread_from_sources(arena, &both->backward);
    return both->reached && both->reaches_goal && number_squares(arena, both) &&
           find_movable(arena, &both->forward) && find_movable(arena, &both->backward);
}
