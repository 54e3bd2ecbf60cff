/* Copies solutions and bounds between a thread's context and the shared results. */
#include "sokoban/engines/portfolio/shared_results.h"

#include "core/child_budget.h"

bool pz_shared_results_open(shared_results *shared, pz_budget *root) {
    *shared = (shared_results){.lock = PTHREAD_MUTEX_INITIALIZER,
                               .memory = pz_child_new(root),
                               .cost = {NO_SOLUTION, NO_SOLUTION},
                               .fewest_pushes = NO_SOLUTION};
    return shared->memory != NULL;
}

void pz_shared_results_close(shared_results *shared) {
    pz_child_free(shared->memory);
    pthread_mutex_destroy(&shared->lock);
}

/* Replaces `pushes` and `lurd` with copies in the given arenas. False if there is no memory. */
static bool copy_solution(pz_arena *pushes_arena, push_list *pushes, pz_arena *text_arena,
                          char **lurd) {
    size_t text_size = strlen(*lurd) + 1;
    push *items = PZ_NEW(pushes_arena, push, pushes->count);
    char *text = PZ_NEW(text_arena, char, text_size);
    if (!items || !text) {
        pz_release(pushes_arena, items);
        pz_release(text_arena, text);
        return false;
    }
    pushes->items = memcpy(items, pushes->items, pushes->count * sizeof *items);
    pushes->capacity = pushes->count;
    *lurd = memcpy(text, *lurd, text_size);
    return true;
}

static void publish_solution(shared_results *shared, const solve_context *ctx) {
    pz_arena *arena = &shared->memory->kept;
    push_list pushes = ctx->best;
    char *lurd = (char *)ctx->lurd;
    if (copy_solution(arena, &pushes, arena, &lurd)) {
        pz_release(arena, shared->best.items);
        pz_release(arena, shared->lurd);
        shared->best = pushes;
        shared->lurd = lurd;
        shared->cost = ctx->cost;
    }
}

static void adopt_solution(const shared_results *shared, solve_context *ctx) {
    push_list pushes = shared->best;
    char *lurd = shared->lurd;
    if (copy_solution(ctx->arena, &pushes, &ctx->budget->kept, &lurd)) {
        pz_replace_best(ctx, pushes, lurd, shared->cost);
    }
}

void pz_merge_results(shared_results *shared, solve_context *ctx) {
    pthread_mutex_lock(&shared->lock);
    if (is_less(ctx->cost, shared->cost)) {
        publish_solution(shared, ctx);
    } else if (is_less(shared->cost, ctx->cost)) {
        adopt_solution(shared, ctx);
    }
    shared->fewest_pushes = min_int(shared->fewest_pushes, ctx->fewest_pushes);
    shared->bound.first = max_int(shared->bound.first, ctx->bound.first);
    shared->bound.second = max_int(shared->bound.second, ctx->bound.second);
    ctx->fewest_pushes = shared->fewest_pushes;
    ctx->bound.second = shared->bound.second;
    raise_bound(ctx, shared->bound.first);
    pthread_mutex_unlock(&shared->lock);
}
