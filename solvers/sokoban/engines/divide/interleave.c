/* A depth-first search whose only moves are the next push of each plan. Backward, it undoes them
 * from their ends. Where the two directions stick, the gap between their waypoints is often small
 * enough for the best-first searches to close. */
#include "sokoban/engines/divide/interleave.h"

#include "sokoban/engines/best_first/history.h"
#include "sokoban/engines/meeting.h"

enum { MAX_POSITIONS = 20000 };

typedef struct {
    uint32_t parent;
    uint32_t played[2]; /* of each plan */
} node;

typedef struct {
    solve_context *ctx;
    pz_arena arena;
    const search_direction *search_dir;
    const push_list *plans[2];
    pz_state_table states;
    PZ_ARRAY(uint32_t) stack;
    uint32_t most_played;
    waypoint *own_waypoint;
} interleaving;

/* False when the search must end. */
static bool enter(interleaving *s, const position *p, node n) {
    const search_direction *sd = s->search_dir;
    uint64_t key[sd->key_words];
    pack_key(sd, p->boxes, p->player, key);
    uint32_t count_before = s->states.count;
    uint32_t id = pz_state_table_enter(&s->states, key);
    if (id == NO_STATE) {
        return false;
    }
    node *stored = state_data(&s->states, id);
    if (id < count_before) {
        /* A plan may come back to a position, with only the player's region changed for it. */
        if (n.played[0] + n.played[1] <= stored->played[0] + stored->played[1]) {
            return true;
        }
        n.parent = stored->parent;
    }
    *stored = n;
    if (is_finished(sd, p)) {
        pz_offer_state(s->ctx, sd, &s->states, id);
        return false;
    }
    if (pz_meet(s->ctx, sd, &s->states, id)) {
        return false;
    }
    if (n.played[0] + n.played[1] > s->most_played) {
        s->most_played = n.played[0] + n.played[1];
        pz_note_best_position(s->ctx, sd, p->boxes, key, &s->own_waypoint);
    }
    return PZ_APPEND(&s->arena, &s->stack, id);
}

/* Makes the next move of a plan, if it is legal. False when the search must end. */
static bool play_next(interleaving *s, uint32_t id, const position *from, int plan) {
    const search_direction *sd = s->search_dir;
    const board *b = sd->board;
    const push_list *pushes = s->plans[plan];
    node n = *(node *)state_data(&s->states, id);
    size_t index = n.played[plan]++;
    if (index == pushes->count) {
        return true;
    }
    push next = pushes->items[sd->pulls ? pushes->count - 1 - index : index];
    int box = pz_board_cell(b, frame_pos(&b->level->frame, next.box));
    box = sd->pulls ? b->next[box][next.direction] : box;
    int direction = sd->pulls ? opposite(next.direction) : next.direction;
    if (!(movable_boxes(sd, from->boxes, from->region, box >> 6, direction) & bit_of(box))) {
        return true;
    }
    DECLARE_POSITION(p, b);
    place_boxes(b, &p, from->boxes);
    move_box(&p, box, b->next[box][direction]);
    normalise_player(b, &p, player_after(sd, box, direction));
    n.parent = id;
    return enter(s, &p, n);
}

static bool enter_start(void *self, position *start) {
    return enter(self, start, (node){.parent = NO_STATE});
}

void pz_interleave(solve_context *ctx, const search_direction *sd, const push_list *one,
                   const push_list *other) {
    interleaving s = {
        .ctx = ctx, .arena = pz_arena_open(ctx->budget), .search_dir = sd, .plans = {one, other}};
    DECLARE_POSITION(p, sd->board);
    bool goes_on = pz_open_history(ctx) &&
                   pz_state_table_init(&s.states, &s.arena, sd->key_words, sizeof(node)) &&
                   pz_visit_starts(sd, enter_start, &s);
    while (goes_on && s.stack.count > 0 && s.states.count < MAX_POSITIONS) {
        uint32_t id = s.stack.items[--s.stack.count];
        unpack_with_region(sd, state_key(&s.states, id), &p);
        goes_on = play_next(&s, id, &p, 0) && play_next(&s, id, &p, 1) &&
                  pz_spend(ctx->budget, 100 + 36 * (size_t)sd->board->tiles);
    }
    pz_arena_close(&s.arena);
}
