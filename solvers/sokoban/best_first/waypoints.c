/* Keeps the waypoints, and makes the search directions that aim at them. */
#include "sokoban/best_first/waypoints.h"

bool pz_set_waypoint(solve_context *ctx, const search_direction *sd, const uint64_t *key) {
    const position_record *record = pz_position_find(ctx->reached.set, key);
    if (!record || record->pulls != sd->pulls) {
        return false;
    }
    ctx->waypoints[sd->pulls] = record;
    return true;
}

const search_direction *pz_aim_at_waypoint(const solve_context *ctx, pz_arena *arena,
                                           const search_direction *sd) {
    search_direction *pair = PZ_NEW(arena, search_direction, 2);
    uint64_t *words = PZ_NEW(arena, uint64_t, position_words(sd->board));
    if (!pair || !words) {
        return NULL;
    }
    position waypoint = position_in(sd->board, words);
    unpack_key(sd, ctx->waypoints[!sd->pulls]->key, &waypoint);
    pair[0] = *sd;
    pair[1] = *sd->reverse;
    pair[0].targets = pair[1].sources = waypoint.boxes;
    pair[0].reverse = &pair[1];
    pair[1].reverse = &pair[0];
    return pair;
}

bool pz_path_to_waypoint(const solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         record_list *path) {
    for (const position_record *at = ctx->waypoints[sd->pulls]; at; at = at->parent) {
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        if (!PZ_APPEND(arena, path, at)) {
            return false;
        }
    }
    pz_reverse((void *)path->items, path->count, sizeof(void *));
    return true;
}
