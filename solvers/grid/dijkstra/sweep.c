/* Chooses the search that runs a sweep. */
#include "grid/dijkstra/sweep.h"

#include "grid/dijkstra/bucket_dijkstra.h"
#include "grid/dijkstra/general_search.h"
#include "grid/dijkstra/ordered_dijkstra.h"

typedef struct {
    const terrain *terrain;
    const sweep *sweep;
} reversal;

/* Without diagonals, a path walked backward pays for the same cells, but for its two ends. So a
 * forward sweep gives the backward costs too, though not in their order. */
static bool visit_reversed(void *context, pz_pos cell, double cost) {
    const reversal *r = context;
    double ends = cost_at(r->terrain, r->sweep->from.items[0]) - cost_at(r->terrain, cell);
    return r->sweep->visit(r->sweep->context, cell, cost + ends);
}

static bool sweep_in(pz_arena *arena, const terrain *t, const sweep *s) {
    if (t->turn_cost > 0) {
        return pz_general_sweep(arena, t, s);
    }
    if (s->distance == 0 || !has_small_costs(t) || t->passages || s->from.count != 1 ||
        cost_at(t, s->from.items[0]) == 0) {
        return pz_ordered_sweep(arena, t, s);
    }
    if (s->backward) {
        return pz_bucket_sweep(arena, t, s->from.items[0], s->distance, visit_reversed,
                               &(reversal){t, s});
    }
    return pz_bucket_sweep(arena, t, s->from.items[0], s->distance, s->visit, s->context);
}

bool pz_sweep(pz_budget *budget, const terrain *t, const sweep *s) {
    pz_arena scratch = pz_arena_open(budget);
    bool swept = sweep_in(&scratch, t, s);
    pz_arena_close(&scratch);
    return swept;
}
