/* Sets up a solve's context, and keeps its best solution. */
#include "sokoban/engines/solve_context.h"

bool pz_context_open(solve_context *ctx) {
    ctx->corrals = (corral_detector){.arena = ctx->arena, .search_dir = &ctx->prepared->forward};
    ctx->best = pz_no_incumbent(&ctx->budget->kept, NULL, NULL);
    ctx->best.second_count = NO_SOLUTION;
    ctx->best.reports = true;
    ctx->best.accepts_any = ctx->objective == PZ_OBJECTIVE_ANY;
    ctx->best.proves_second_count = has_tie_break(ctx->objective);
    return pz_box_paths_open(&ctx->paths, ctx->arena, &ctx->prepared->board);
}

bool pz_offer_pushes(solve_context *ctx, push_list *pushes) {
    char *lurd = (char *)pz_write_lurd(ctx->walks, pushes);
    size_t moves = lurd ? strlen(lurd) : 0;
    counts cost = counts_for(ctx->objective, (int)moves, (int)pushes->count);
    pz_release(ctx->arena, pushes->items);
    *pushes = (push_list){0};
    if (lurd && is_less(cost, counts_of(&ctx->best))) {
        pz_replace_solution(&ctx->best, (uint8_t *)lurd, moves, cost);
    } else {
        pz_release(ctx->best.arena, lurd);
    }
    return lurd != NULL;
}
