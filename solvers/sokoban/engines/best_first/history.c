/* Opens the history of a solve, and enters positions in it. */
#include "sokoban/engines/best_first/history.h"

bool pz_open_history(solve_context *ctx) {
    if (!ctx->history) {
        search_history *history = PZ_NEW_ZEROED(ctx->arena, search_history, 1);
        const board *b = &ctx->prepared->board;
        if (history && pz_pattern_counts_open(&history->patterns, ctx->arena, b)) {
            ctx->history = history;
        }
    }
    return ctx->history != NULL;
}

void pz_forget_history(search_history *history) {
    for (int pulls = 0; pulls < 2; pulls++) {
        history->waypoints[pulls].added = 0;
        for (int entry = 0; entry < history->patterns.windows * PATTERNS; entry++) {
            atomic_store_explicit(&history->patterns.seen[pulls][entry], 0, memory_order_relaxed);
        }
    }
}

void pz_note_best_position(solve_context *ctx, const search_direction *sd, const uint64_t *boxes,
                           const uint64_t *key, waypoint **own) {
    pz_count_patterns(&ctx->history->patterns, sd, boxes);
    const position_record *record = pz_position_find(ctx->reached.set, key);
    if (!record || record->pulls != sd->pulls) {
        return;
    }
    if (*own) {
        **own = record;
    } else {
        *own = pz_add_waypoint(&ctx->history->waypoints[sd->pulls], record);
    }
}
