/* Numbers the components of a grid, by a flood fill from each open cell that has no number yet. */
#include "grid/terrain/components.h"

typedef struct {
    pz_arena scratch;
    const terrain *terrain;
    components *table;
    cell_list stack;
} labelling;

/* Returns how many cells it numbered; 0 if the budget stops it. */
static size_t flood(labelling *l, pz_pos from, uint32_t number) {
    const terrain *t = l->terrain;
    uint32_t *by_cell = l->table->by_cell;
    by_cell[grid_index(&t->grid, from)] = number;
    size_t size = 1;
    step_list steps = connecting_steps(t);
    for (pz_pos cell = from;; cell = l->stack.items[--l->stack.count], size++) {
        if (!PZ_RESERVE(&l->scratch, &l->stack, HEADINGS) || !l->stack.items ||
            !pz_spend(l->scratch.budget, 8)) {
            return 0;
        }
        for (int i = 0; i < steps.count; i++) {
            pz_pos next = step_on(t->hex, cell, steps.headings[i]);
            if (cost_at(t, next) > 0 && by_cell[grid_index(&t->grid, next)] == 0) {
                by_cell[grid_index(&t->grid, next)] = number;
                l->stack.items[l->stack.count++] = next;
            }
        }
        if (l->stack.count == 0) {
            return size;
        }
    }
}

static bool number_all(labelling *l) {
    const pz_grid *grid = &l->terrain->grid;
    uint32_t count = 0;
    size_t most = 0;
    for (pz_pos at = {0, 0}; at.row < grid->rows; at.row++) {
        for (at.col = 0; at.col < grid->cols; at.col++) {
            if (!pz_spend(l->scratch.budget, 1)) {
                return false;
            }
            if (grid_cost(grid, at) == 0 || l->table->by_cell[grid_index(grid, at)] != 0) {
                continue;
            }
            size_t size = flood(l, at, ++count);
            if (size == 0) {
                return false;
            }
            if (size > most) {
                most = size;
                l->table->largest = count;
                l->table->in_largest = at;
            }
        }
    }
    return true;
}

bool pz_find_components(pz_budget *budget, const terrain *t, components *table) {
    *table = (components){.by_cell = PZ_NEW_ZEROED(&budget->kept, uint32_t, grid_cells(&t->grid))};
    labelling l = {.scratch = pz_arena_open(budget), .terrain = t, .table = table};
    bool found = table->by_cell && number_all(&l);
    pz_arena_close(&l.scratch);
    return found;
}
