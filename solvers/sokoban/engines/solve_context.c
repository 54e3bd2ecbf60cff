/* Sets up a solve's context, and keeps its best solution. */
#include "sokoban/engines/solve_context.h"

bool pz_context_open(solve_context *ctx) {
    ctx->corrals = (corral_detector){.arena = ctx->arena, .search_dir = &ctx->prepared->forward};
    ctx->cost = (counts){NO_SOLUTION, NO_SOLUTION};
    ctx->fewest_pushes = NO_SOLUTION;
    return pz_box_paths_open(&ctx->paths, ctx->arena, &ctx->prepared->board);
}

void pz_replace_best(solve_context *ctx, push_list pushes, const char *lurd, counts cost) {
    pz_release(ctx->arena, ctx->best.items);
    pz_budget_release(ctx->budget, (char *)ctx->lurd);
    ctx->best = pushes;
    ctx->lurd = lurd;
    ctx->cost = cost;
    if (ctx->budget == ctx->budget->root) {
        pz_report_solution(ctx->budget, cost.first, lurd);
    }
}

bool pz_offer_pushes(solve_context *ctx, push_list *pushes) {
    push_list offered = *pushes;
    *pushes = (push_list){0};
    const char *lurd = pz_write_lurd(ctx->walks, &offered);
    if (!lurd) {
        pz_release(ctx->arena, offered.items);
        return false;
    }
    ctx->fewest_pushes = min_int(ctx->fewest_pushes, (int)offered.count);
    counts cost = counts_for(ctx->objective, (int)strlen(lurd), (int)offered.count);
    if (is_less(cost, ctx->cost)) {
        pz_replace_best(ctx, offered, lurd, cost);
    } else {
        pz_release(ctx->arena, offered.items);
        pz_budget_release(ctx->budget, (char *)lurd);
    }
    return true;
}
