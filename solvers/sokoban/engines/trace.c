/* Finds the pushes between two positions again, by searching the paths of the box that moved. */
#include "sokoban/engines/trace.h"

/* The placement that leaves the one box that differs, and the player, as they are in `after`. */
static const box_placement *find_move(solve_context *ctx, const search_direction *sd,
                                      const position *before, const position *after) {
    const board *b = sd->board;
    const box_paths *paths = &ctx->paths;
    FOR_EACH_CELL_WHERE (box, tile, b, before->boxes[tile] & ~after->boxes[tile]) {
        DECLARE_CELL_SET(ends, b);
        set_difference(b, ends, after->boxes, before->boxes);
        /* The box's first arrival usually has the player on the right side, so try that first. */
        for (int thorough = 0; thorough < 2; thorough++) {
            pz_find_box_paths(&ctx->paths, sd, before, box,
                              (path_limits){.ends = thorough ? NULL : ends});
            for (int i = 1; i < paths->count; i++) {
                const box_placement *found = &paths->placements[i];
                if (has(ends, found->cell) && has(after->region, player_at_placement(sd, found))) {
                    return found;
                }
            }
        }
    }
    return NULL;
}

/* A box may also go out and come back to its cell, to let the player through. */
static const box_placement *find_round_trip(solve_context *ctx, const search_direction *sd,
                                            const position *before, const position *after) {
    const board *b = sd->board;
    const box_paths *paths = &ctx->paths;
    FOR_EACH_CELL_WHERE (box, tile, b, before->boxes[tile] & adjacent_to(b, after->region, tile)) {
        pz_find_box_paths(&ctx->paths, sd, before, box, (path_limits){0});
        for (int i = 1; i < paths->count; i++) {
            const box_placement *found = &paths->placements[i];
            if (found->cell == box && has(after->region, player_at_placement(sd, found))) {
                return found;
            }
        }
    }
    return NULL;
}

static bool add_steps(solve_context *ctx, const search_direction *sd, const box_placement *last,
                      push_list *pushes) {
    const box_placement *placements = ctx->paths.placements;
    for (const box_placement *at = last; at != placements; at = placements + at->previous) {
        push p = sd->pulls ? push_at(sd->board, at->cell, opposite(at->direction))
                           : push_at(sd->board, placements[at->previous].cell, at->direction);
        if (!PZ_APPEND(ctx->arena, pushes, p)) {
            return false;
        }
    }
    return true;
}

bool pz_trace_move(solve_context *ctx, const search_direction *sd, const uint64_t *parent_key,
                   const uint64_t *child_key, push_list *pushes) {
    const board *b = sd->board;
    DECLARE_POSITION(before, b);
    DECLARE_POSITION(after, b);
    unpack_with_region(sd, parent_key, &before);
    unpack_with_region(sd, child_key, &after);
    const box_placement *last = is_subset(b, before.boxes, after.boxes)
                                    ? find_round_trip(ctx, sd, &before, &after)
                                    : find_move(ctx, sd, &before, &after);
    return last && add_steps(ctx, sd, last, pushes) && pz_spend(ctx->budget, 32 * (size_t)b->tiles);
}

bool pz_trace_pushes(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
                     uint32_t id, push_list *pushes) {
    size_t first = pushes->count;
    for (;;) {
        uint32_t parent = *(const uint32_t *)state_data(table, id);
        if (parent == NO_STATE) {
            break;
        }
        if (!pz_trace_move(ctx, sd, state_key(table, parent), state_key(table, id), pushes)) {
            return false;
        }
        id = parent;
    }
    if (!sd->pulls && pushes->count > first) {
        pz_reverse(pushes->items + first, pushes->count - first, sizeof(push));
    }
    return true;
}

bool pz_offer_state(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
                    uint32_t id) {
    push_list pushes = {0};
    return pz_trace_pushes(ctx, sd, table, id, &pushes) && pz_offer_pushes(ctx, &pushes);
}
