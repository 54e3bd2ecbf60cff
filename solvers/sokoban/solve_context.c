/* Turns the states of a search into pushes, and keeps the best solution. */
#include "sokoban/solve_context.h"

/* The stop at which the one box that differs stands as it does in `after`. */
static const box_placement *find_move(solve_context *ctx, const search_direction *sd,
                                      const position *before, const position *after) {
    const board *b = sd->board;
    FOR_EACH_CELL_WHERE (box, tile, b, before->boxes[tile] & ~after->boxes[tile]) {
        DECLARE_CELL_SET(ends, b);
        set_difference(b, ends, after->boxes, before->boxes);
        /* The first arrival mostly has the player on the right side, and spares the rest of the
         * floor. */
        for (int thorough = 0; thorough < 2; thorough++) {
            pz_find_box_paths(&ctx->paths, sd, before, box,
                              (path_limits){.ends = thorough ? NULL : ends});
            for (const box_placement *placement = ctx->paths.placements + 1;
                 placement < ctx->paths.placements + ctx->paths.count; placement++) {
                if (has(ends, placement->cell) &&
                    has(after->region, player_at_placement(sd, placement))) {
                    return placement;
                }
            }
        }
    }
    return NULL;
}

/* A box may also go out and come back, to let the player through. */
static const box_placement *find_round_trip(solve_context *ctx, const search_direction *sd,
                                            const position *before, const position *after) {
    const board *b = sd->board;
    FOR_EACH_CELL_WHERE (box, tile, b, before->boxes[tile] & adjacent_to(b, after->region, tile)) {
        pz_find_box_paths(&ctx->paths, sd, before, box, (path_limits){0});
        for (const box_placement *placement = ctx->paths.placements + 1;
             placement < ctx->paths.placements + ctx->paths.count; placement++) {
            if (placement->cell == box && has(after->region, player_at_placement(sd, placement))) {
                return placement;
            }
        }
    }
    return NULL;
}

/* Last step first. A pull is added as the push that undoes it. */
static bool add_steps(solve_context *ctx, const search_direction *sd,
                      const box_placement *placement, push_list *pushes) {
    const board *b = sd->board;
    for (; placement != ctx->paths.placements;
         placement = ctx->paths.placements + placement->previous) {
        int box = sd->pulls ? placement->cell : ctx->paths.placements[placement->previous].cell;
        push p = push_at(b, box, sd->pulls ? opposite(placement->direction) : placement->direction);
        if (!PZ_APPEND(ctx->arena, pushes, p)) {
            return false;
        }
    }
    return true;
}

static void load_state(const search_direction *sd, const pz_state_table *table, uint32_t id,
                       position *p) {
    unpack_key(sd, state_key(table, id), p);
    pz_flood(sd->board, p->open, p->player, p->region);
}

bool pz_trace_pushes(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
                     uint32_t id, int link, push_list *pushes) {
    uint64_t before_words[position_words(sd->board)];
    position before = position_in(sd->board, before_words);
    uint64_t after_words[position_words(sd->board)];
    position after = position_in(sd->board, after_words);
    size_t first = pushes->count;
    for (uint32_t parent = 0;
         (parent = ((const uint32_t *)state_data(table, id))[link]) != NO_STATE; id = parent) {
        load_state(sd, table, parent, &before);
        load_state(sd, table, id, &after);
        const box_placement *placement = is_subset(sd->board, before.boxes, after.boxes)
                                             ? find_round_trip(ctx, sd, &before, &after)
                                             : find_move(ctx, sd, &before, &after);
        if (!placement || !add_steps(ctx, sd, placement, pushes) ||
            !pz_spend(ctx->budget, 32 * (size_t)sd->board->tiles)) {
            return false;
        }
    }
    if (!sd->pulls && pushes->count > first) {
        push_list added = {pushes->items + first, pushes->count - first, 0};
        PZ_REVERSE(&added)
    }
    return true;
}

bool pz_offer_pushes(solve_context *ctx, push_list *pushes) {
    const char *lurd = pz_write_lurd(ctx->walks, pushes);
    bool written = lurd != NULL;
    int cost = !written
                   ? NO_SOLUTION
                   : (int)(ctx->objective == PZ_OBJECTIVE_PUSHES ? pushes->count : strlen(lurd));
    ctx->fewest_pushes = min_int(ctx->fewest_pushes, written ? (int)pushes->count : NO_SOLUTION);
    bool is_best = cost < ctx->cost;
    pz_release(ctx->arena, is_best ? ctx->best.items : pushes->items);
    pz_budget_release(ctx->budget, (char *)(is_best ? ctx->lurd : lurd));
    if (is_best) {
        ctx->best = *pushes;
        ctx->lurd = lurd;
        ctx->cost = cost;
        pz_report_cost(ctx->budget, cost);
    }
    *pushes = (push_list){0};
    return written;
}

bool pz_offer_state(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
                    uint32_t id) {
    push_list pushes = {0};
    return pz_trace_pushes(ctx, sd, table, id, 0, &pushes) && pz_offer_pushes(ctx, &pushes);
}

void pz_add_meeting_table(solve_context *ctx, const pz_arena *owner, const search_direction *sd,
                          const pz_state_table *states) {
    meeting_table *slot = ctx->meeting_tables;
    while (slot->owner) {
        slot++;
    }
    *slot = (meeting_table){owner, sd, states};
}

void pz_remove_meeting_table(solve_context *ctx, const pz_arena *owner) {
    for (meeting_table *slot = ctx->meeting_tables;
         slot < ctx->meeting_tables + MAX_ENGINE_INSTANCES; slot++) {
        slot->owner = slot->owner == owner ? NULL : slot->owner;
    }
}

static void join(solve_context *ctx, meeting_table one, uint32_t one_id, meeting_table other,
                 uint32_t other_id) {
    push_list pushes = {0};
    if (pz_trace_pushes(ctx, one.search_dir, one.states, one_id, 0, &pushes) &&
        pz_trace_pushes(ctx, other.search_dir, other.states, other_id, 0, &pushes)) {
        pz_offer_pushes(ctx, &pushes);
    }
}

bool pz_meet(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
             uint32_t id) {
    const uint64_t *key = state_key(table, id);
    uint32_t hash = state_hash(table, key);
    meeting_table own = {NULL, sd, table};
    for (const meeting_table *slot = ctx->meeting_tables;
         slot < ctx->meeting_tables + MAX_ENGINE_INSTANCES; slot++) {
        uint32_t met =
            slot->owner && slot->search_dir != sd ? state_find(slot->states, key, hash) : NO_STATE;
        if (met != NO_STATE) {
            if (sd->pulls) {
                join(ctx, *slot, met, own, id);
            } else {
                join(ctx, own, id, *slot, met);
            }
            return true;
        }
    }
    return false;
}
