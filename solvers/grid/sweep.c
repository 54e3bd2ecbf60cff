#include "grid/sweep.h"

#include "core/heap.h"

static bool reach(pz_arena *arena, const terrain *t, const sweep *s, pz_heap *open, pz_pos cell,
                  int heading, double cost) {
    size_t index = grid_index(&t->grid, cell);
    if ((s->costs[index] >= 0 && s->costs[index] <= cost) || (s->most && cost > *s->most)) {
        return true;
    }
    s->costs[index] = cost;
    if (s->headings) {
        s->headings[index] = (uint8_t)heading;
    }
    return heap_push(arena, open, (heap_entry){priority_of(cost), cell_key(cell)});
}

/* Backward, a step to a neighbour stands for the step from it, which pays for this cell. */
static bool expand(pz_arena *arena, const terrain *t, const sweep *s, pz_heap *open, pz_pos cell,
                   double cost) {
    double costs[HEADINGS];
    double own = grid_cost(&t->grid, cell);
    for (int heading = 0, count = look_around(t, cell, costs); heading < count; heading++) {
        if (costs[heading] > 0 &&
            !reach(arena, t, s, open, step_from(cell, heading), heading,
                   cost + step_cost(s->backward ? own : costs[heading], heading))) {
            return false;
        }
    }
    return pz_spend(arena->budget, 32);
}

static bool sweep_on_heap(pz_arena *arena, const terrain *t, const sweep *s) {
    pz_heap open = {0};
    bool went_well = true;
    for (size_t i = 0; went_well && i < s->count; i++) {
        went_well =
            pz_spend(arena->budget, 4) &&
            (cost_at(t, s->from[i]) == 0 || reach(arena, t, s, &open, s->from[i], HEADINGS, 0));
    }
    for (size_t missing = s->wanted ? s->wanted->count : 1;
         went_well && open.count > 0 && missing > 0;) {
        heap_entry entry = heap_pop(&open);
        pz_pos cell = cell_of_key(entry.value);
        double cost = s->costs[grid_index(&t->grid, cell)];
        if (entry.priority == priority_of(cost)) {
            missing -= s->wanted && cell_set_has(s->wanted, cell);
            went_well = expand(arena, t, s, &open, cell, cost);
        }
    }
    return went_well;
}

bool pz_sweep(pz_budget *budget, const terrain *t, const sweep *s) {
    for (size_t cell = 0, cells = grid_cells(&t->grid); cell < cells; cell++) {
        s->costs[cell] = -1;
        if (cell % 4096 == 0 && !pz_spend(budget, 2048)) {
            return false;
        }
    }
    pz_arena scratch = pz_arena_open(budget);
    bool is_plain = has_small_costs(t) && s->count == 1 && !s->backward && !s->most &&
                    !s->headings && t->blocked.count == 0 && cost_at(t, s->from[0]) > 0;
    bool swept = is_plain ? pz_push_once_sweep(&scratch, t, s->from[0], s->costs)
                          : sweep_on_heap(&scratch, t, s);
    pz_arena_close(&scratch);
    return swept;
}
