/* Dijkstra's search (1959) from some cells to all others. No step costs less than 0, so the cell of
 * the least tentative cost can't be reached more cheaply, and is visited with its final cost. */
#include "grid/dijkstra/sweep.h"

#include <math.h>

#include "grid/dijkstra/general_search.h"
#include "grid/dijkstra/open_list.h"

static inline void reach(open_list *open, pz_pos cell, int heading, double cost) {
    if (open_list_improve(open, cell, heading, cost)) {
        open_list_push(open, cell, cost);
    }
}

/* In a backward sweep, a step to a neighbour stands for the step from that neighbour, which pays
 * for this cell. */
static void expand(open_list *open, const terrain *t, const sweep *s, pz_pos cell, double cost) {
    double costs[HEADINGS];
    double own = cost_at(t, cell);
    int headings = neighbour_costs(t, cell, costs);
    for (int heading = 0; heading < headings; heading++) {
        if (costs[heading] > 0) {
            double step = step_cost(t, s->backward ? own : costs[heading], heading);
            step = s->unit > 0 ? floor(step / s->unit) * s->unit : step;
            reach(open, step_on(t->hex, cell, heading), heading, cost + step);
        }
    }
}

static bool sweep_on_heap(pz_arena *arena, const terrain *t, const sweep *s) {
    open_list open;
    if (!open_list_init(&open, arena, &t->grid)) {
        return false;
    }
    for (size_t i = 0; i < s->from.count; i++) {
        if (cost_at(t, s->from.items[i]) > 0) {
            reach(&open, s->from.items[i], NO_HEADING, 0);
        }
        if (!pz_spend(arena->budget, 8)) {
            return false;
        }
    }
    for (popped_cell next; !open.failed && open_list_pop(&open, &next);) {
        if (!s->visit(s->context, next.cell, next.cost)) {
            return true;
        }
        if (s->headings) {
            s->headings[grid_index(&t->grid, next.cell)] = next.state.heading;
        }
        expand(&open, t, s, next.cell, next.cost);
        arena->budget->progress.expanded++;
        open.failed |= !pz_spend(arena->budget, 32);
    }
    return !open.failed;
}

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
    if (!has_plain_steps(t)) {
        return pz_general_sweep(arena, t, s);
    }
    if (s->distance == 0 || !has_small_costs(t) || s->from.count != 1 ||
        cost_at(t, s->from.items[0]) == 0) {
        return sweep_on_heap(arena, t, s);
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
