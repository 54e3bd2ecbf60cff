/* Expands runs into cells. */
#include "grid/terrain/octile_line.h"

/* Cells are written in groups of this many, so up to a group is written past a run's end. */
enum { GROUP = 8 };

typedef int two_cells __attribute__((vector_size(2 * sizeof(pz_pos))));

static void write_run(pz_pos *out, pz_pos from, pz_pos step, int count) {
    const two_cells steps = {step.row, step.col, step.row, step.col};
    two_cells cells = (two_cells){from.row, from.col, from.row + step.row, from.col + step.col};
    cells += steps;
    for (const pz_pos *end = out + count; out < end;) {
#pragma GCC unroll 4
        for (int i = 0; i < GROUP; i += 2, out += 2, cells += 2 * steps) {
            memcpy(out, &cells, sizeof cells);
        }
    }
}

/* The ends of the runs are first moved beyond the place where their cells will go. */
bool pz_expand_runs(pz_budget *budget, cell_list *path, size_t first) {
    size_t runs = path->count - first - 1;
    size_t steps = 0;
    for (size_t i = first; i < first + runs; i++) {
        steps += (size_t)octile_steps(path->items[i], path->items[i + 1]);
    }
    if (!PZ_RESERVE(&budget->kept, path, steps + GROUP)) {
        return false;
    }
    pz_pos from = path->items[first];
    pz_pos *out = path->items + first + 1;
    const pz_pos *ends = memmove(out + steps + GROUP, out, runs * sizeof *out);
    for (size_t i = 0; i < runs; from = ends[i++]) {
        int count = octile_steps(from, ends[i]);
        write_run(out, from, step_towards(from, ends[i]), count);
        out += count;
        if (!pz_spend(budget, 2 + (size_t)count / GROUP)) {
            return false;
        }
    }
    path->count = first + 1 + steps;
    return true;
}
