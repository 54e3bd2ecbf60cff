/* Sweeps from the start until a goal is visited, and follows the sweep's trail back. */
#include "grid/dijkstra/ordered_path.h"

#include "grid/dijkstra/ordered_dijkstra.h"

typedef struct {
    path_search *search;
    cell_values goals;
    sweep_trail trail;
    pz_pos end; /* the cell that was visited last */
} path_finder;

static bool is_short_of_goal(void *context, pz_pos cell, double cost) {
    path_finder *f = context;
    f->end = cell;
    f->search->cost = cost;
    return !is_in_cell_set(&f->goals, cell);
}

static pz_pos cell_before(void *self, pz_pos cell) {
    const path_finder *f = self;
    const terrain *t = f->search->terrain;
    int heading = *window_byte(&f->trail.window, cell) >> TRAIL_SHIFT;
    const cell_value *end =
        heading == ALONG_LINK ? cell_values_find(&f->trail.link_ends, cell) : NULL;
    return end ? t->passages->links.all.items[(size_t)end->value].from
               : step_on(t->hex, cell, opposite(heading));
}

search_end pz_ordered_path(path_search *search) {
    path_finder f = {.search = search};
    const sweep s = {.from = {&search->start, 1}, .visit = is_short_of_goal, .context = &f};
    if (!open_cell_set(&f.goals, search->arena, search->terrain, search->goals) ||
        !pz_ordered_sweep_for(search, &s, &f.trail)) {
        return SEARCH_STOPPED;
    }
    return is_in_cell_set(&f.goals, f.end) ? trace_back(search, f.end, cell_before, &f)
                                           : SEARCH_EXHAUSTED;
}
