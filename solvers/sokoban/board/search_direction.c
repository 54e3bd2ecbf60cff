/* Finds the live squares of a level by moving a lone box in both directions, and numbers them. */
#include "sokoban/board/search_direction.h"

#include "core/budget_internal.h"

typedef struct {
    int cell, box_state;
} placed_box;

typedef struct {
    bool *seen; /* by box state */
    placed_box *queue;
    int count;
} spread;

static void reach(spread *s, int cell, int box_state) {
    if (box_state != NO_BOX_STATE && !s->seen[box_state]) {
        s->seen[box_state] = true;
        s->queue[s->count++] = (placed_box){cell, box_state};
    }
}

/* Forward, the player's start cell is known. Backward, he may be on any side of each box. */
static void reach_sources(spread *s, const search_direction *sd) {
    FOR_EACH_CELL (cell, sd->board, sd->sources) {
        reach(s, cell, box_state_of(sd->box_states, cell, sd->board->player));
        for (int side = 0; sd->pulls && side < DIRECTIONS; side++) {
            reach(s, cell, sd->box_states->of[cell].by_side[side]);
        }
    }
}

/* Every cell that a lone box can be moved to from a source. */
static uint64_t *spread_from_sources(pz_arena *arena, const search_direction *sd) {
    const board *b = sd->board;
    size_t box_states = (size_t)sd->box_states->state_count;
    spread s = {PZ_NEW_ZEROED(arena, bool, box_states), PZ_NEW(arena, placed_box, box_states), 0};
    uint64_t *cells = set_new(arena, b);
    if (!s.seen || !s.queue || !cells) {
        return NULL;
    }
    reach_sources(&s, sd);
    for (int done = 0; done < s.count; done++) {
        placed_box box = s.queue[done];
        set_add(cells, box.cell);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int side = sd->pulls ? direction : opposite(direction);
            int to = b->next[box.cell][direction];
            if (sd->box_states->of[box.cell].by_side[side] == box.box_state && has(b->floor, to)) {
                reach(&s, to, sd->box_states->of[to].by_side[side]);
            }
        }
    }
    pz_release(arena, s.seen);
    pz_release(arena, s.queue);
    return pz_spend(arena->budget, 8 * box_states) ? cells : NULL;
}

/* Sets `movable`, from the live squares. */
static bool find_movable(pz_arena *arena, search_direction *sd) {
    const board *b = sd->board;
    uint64_t *words = PZ_NEW_ZEROED(arena, uint64_t, DIRECTIONS * set_words(b));
    for (int direction = 0; words && direction < DIRECTIONS; direction++) {
        sd->movable[direction] = words + (size_t)direction * set_words(b);
        FOR_EACH_CELL_WHERE (cell, tile, b,
                             sd->live[tile] & steps_into(b, sd->live, tile, direction, 1)) {
            if (has(b->floor, player_before(sd, cell, direction)) &&
                has(b->floor, player_after(sd, cell, direction))) {
                set_add(sd->movable[direction], cell);
            }
        }
    }
    return words != NULL;
}

/* Finds and numbers the live squares, which are the same in both directions. */
static bool number_squares(pz_arena *arena, prepared_level *both) {
    const board *b = &both->board;
    uint64_t *live = set_new(arena, b);
    int *square_of = PZ_NEW(arena, int, cell_count(b) + (size_t)b->floor_count);
    if (!live || !square_of) {
        return false;
    }
    set_intersection(b, live, both->reached, both->reaches_goal);
    int *cell_of = square_of + cell_count(b);
    int count = 0;
    FOR_EACH_CELL (cell, b, live) {
        cell_of[count] = cell;
        square_of[cell] = count++;
    }
    search_direction *directions[] = {&both->forward, &both->backward};
    for (size_t i = 0; i < 2; i++) {
        search_direction *sd = directions[i];
        sd->live = live;
        sd->square_count = count;
        sd->square_of = square_of;
        sd->cell_of = cell_of;
        sd->player_shift = __builtin_clzll((uint64_t)b->tiles * TILE_CELLS - 1);
        sd->key_words = (size_t)(count + 64 - sd->player_shift + 63) / 64;
    }
    return true;
}

bool pz_prepare_level(prepared_level *both, pz_arena *arena, const pz_sokoban_level *level) {
    const board *b = &both->board;
    if (!pz_board_open(&both->board, arena, level) ||
        !pz_number_box_states(&both->box_states, arena, b, b->floor)) {
        return false;
    }
    both->forward = (search_direction){
        .board = b, .box_states = &both->box_states, .sources = b->boxes, .targets = b->goals};
    both->backward = (search_direction){.board = b,
                                        .box_states = &both->box_states,
                                        .pulls = true,
                                        .sources = b->goals,
                                        .targets = b->boxes};
    both->forward.reverse = &both->backward;
    both->backward.reverse = &both->forward;
    both->reached = spread_from_sources(arena, &both->forward);
    both->reaches_goal = spread_from_sources(arena, &both->backward);
    return both->reached && both->reaches_goal && number_squares(arena, both) &&
           find_movable(arena, &both->forward) && find_movable(arena, &both->backward);
}
