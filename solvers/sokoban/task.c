/* Turns the states of a search into pushes, and keeps the best solution. */
#include "sokoban/task.h"

/* The stop at which the one box that differs stands as it does in `after`. */
static const box_stop *find_move(task *t, const way *w, const position *before,
                                 const position *after) {
    const board *b = w->board;
    FOR_EACH_CELL (box, b, before->boxes[tile] & ~after->boxes[tile]) {
        CELL_SET(ends, b);
        SET_EACH(b, ends, after->boxes[tile] & ~before->boxes[tile])
        /* The first arrival mostly has the player on the right side, and spares the rest of the
         * floor. */
        for (int thorough = 0; thorough < 2; thorough++) {
            pz_find_box_paths(&t->paths, w, before, box,
                              (path_limits){.ends = thorough ? NULL : ends});
            for (const box_stop *stop = t->paths.stops + 1; stop < t->paths.stops + t->paths.count;
                 stop++) {
                if (has(ends, stop->cell) && has(after->region, player_at_stop(w, stop))) {
                    return stop;
                }
            }
        }
    }
    return NULL;
}

/* A box may also go out and come back, to let the player through. */
static const box_stop *find_round_trip(task *t, const way *w, const position *before,
                                       const position *after) {
    const board *b = w->board;
    FOR_EACH_CELL (box, b, before->boxes[tile] & touching(b, after->region, tile)) {
        pz_find_box_paths(&t->paths, w, before, box, (path_limits){0});
        for (const box_stop *stop = t->paths.stops + 1; stop < t->paths.stops + t->paths.count;
             stop++) {
            if (stop->cell == box && has(after->region, player_at_stop(w, stop))) {
                return stop;
            }
        }
    }
    return NULL;
}

/* Last step first. A pull is added as the push that undoes it. */
static bool add_steps(task *t, const way *w, const box_stop *stop, push_list *pushes) {
    const board *b = w->board;
    for (; stop != t->paths.stops; stop = t->paths.stops + stop->previous) {
        int box = w->pulls ? stop->cell : t->paths.stops[stop->previous].cell;
        push p = push_at(b, box, w->pulls ? opposite(stop->direction) : stop->direction);
        if (!PZ_APPEND(t->arena, pushes, p)) {
            return false;
        }
    }
    return true;
}

static void load_state(const way *w, const pz_state_table *table, uint32_t id, position *p) {
    unpack_key(w, state_key(table, id), p);
    pz_flood(w->board, p->open, p->player, p->region);
}

bool pz_trace_pushes(task *t, const way *w, const pz_state_table *table, uint32_t id, int link,
                     push_list *pushes) {
    POSITION(before, w->board);
    POSITION(after, w->board);
    size_t first = pushes->count;
    for (uint32_t parent = 0;
         (parent = ((const uint32_t *)state_data(table, id))[link]) != NO_STATE; id = parent) {
        load_state(w, table, parent, &before);
        load_state(w, table, id, &after);
        const box_stop *stop = set_within(w->board, before.boxes, after.boxes)
                                   ? find_round_trip(t, w, &before, &after)
                                   : find_move(t, w, &before, &after);
        if (!stop || !add_steps(t, w, stop, pushes) ||
            !pz_spend(t->budget, 32 * (size_t)w->board->tiles)) {
            return false;
        }
    }
    if (!w->pulls && pushes->count > first) {
        push_list added = {pushes->items + first, pushes->count - first, 0};
        PZ_REVERSE(&added)
    }
    return true;
}

bool pz_offer_pushes(task *t, push_list *pushes) {
    const char *lurd = pz_write_lurd(t->walker, pushes);
    bool written = lurd != NULL;
    int cost = !written ? NO_SOLUTION
                        : (int)(t->objective == PZ_OBJECTIVE_PUSHES ? pushes->count : strlen(lurd));
    t->fewest_pushes = min_int(t->fewest_pushes, written ? (int)pushes->count : NO_SOLUTION);
    bool is_best = cost < t->cost;
    pz_release(t->arena, is_best ? t->best.items : pushes->items);
    pz_budget_release(t->budget, (char *)(is_best ? t->lurd : lurd));
    if (is_best) {
        t->best = *pushes;
        t->lurd = lurd;
        t->cost = cost;
        pz_report_cost(t->budget, cost);
    }
    *pushes = (push_list){0};
    return written;
}

bool pz_offer_state(task *t, const way *w, const pz_state_table *table, uint32_t id) {
    push_list pushes = {0};
    return pz_trace_pushes(t, w, table, id, 0, &pushes) && pz_offer_pushes(t, &pushes);
}

void pz_show_states(task *t, const pz_arena *owner, const way *w, const pz_state_table *states) {
    shown_states *slot = t->shown;
    while (slot->owner) {
        slot++;
    }
    *slot = (shown_states){owner, w, states};
}

void pz_hide_states(task *t, const pz_arena *owner) {
    for (shown_states *slot = t->shown; slot < t->shown + MAX_ROLES; slot++) {
        slot->owner = slot->owner == owner ? NULL : slot->owner;
    }
}

static void join(task *t, shown_states one, uint32_t one_id, shown_states other,
                 uint32_t other_id) {
    push_list pushes = {0};
    if (pz_trace_pushes(t, one.way, one.states, one_id, 0, &pushes) &&
        pz_trace_pushes(t, other.way, other.states, other_id, 0, &pushes)) {
        pz_offer_pushes(t, &pushes);
    }
}

bool pz_meet(task *t, const way *w, const pz_state_table *table, uint32_t id) {
    const uint64_t *key = state_key(table, id);
    uint32_t hash = state_hash(table, key);
    shown_states own = {NULL, w, table};
    for (const shown_states *slot = t->shown; slot < t->shown + MAX_ROLES; slot++) {
        uint32_t met =
            slot->owner && slot->way != w ? state_find(slot->states, key, hash) : NO_STATE;
        if (met != NO_STATE) {
            w->pulls ? join(t, *slot, met, own, id) : join(t, own, id, *slot, met);
            return true;
        }
    }
    return false;
}
