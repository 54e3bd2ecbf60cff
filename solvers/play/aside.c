/* Stands between a solve and the budget's progress callback. */
#include "play/aside.h"

#include "core/budget_internal.h"

typedef struct {
    pz_progress_fn *callback;
    void *context;
    pz_progress before;
} listener;

static pz_progress with_work_of(const listener *own, const pz_progress *progress) {
    return (pz_progress){.expanded = own->before.expanded + progress->expanded,
                         .lower_bound = own->before.lower_bound,
                         .cost = -1};
}

static bool pass_on_work(void *context, const pz_progress *progress) {
    const listener *own = context;
    pz_progress shown = with_work_of(own, progress);
    return own->callback(own->context, &shown);
}

pz_result pz_solve_aside(pz_budget *budget, const pz_game *game, const void *position, pz_aim aim,
                         const char *known) {
    listener own = {budget->on_progress, budget->progress_context, budget->progress};
    budget->on_progress = own.callback ? pass_on_work : NULL;
    budget->progress_context = &own;
    budget->progress.expanded = 0;
    pz_result result = known ? game->rules->improve(budget, game, position, known)
                             : game->rules->solve(budget, game, position, aim);
    budget->on_progress = own.callback;
    budget->progress_context = own.context;
    budget->progress = with_work_of(&own, &budget->progress);
    return result;
}
