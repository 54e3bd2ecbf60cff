/* A* (Hart, Nilsson and Raphael, 1968) on a binary heap.
 *
 * The default heuristic is the Manhattan, octile or hex distance times the least cost of any cell,
 * or a landmark bound where that is higher. Both are consistent: no step lowers them by more than
 * it costs. So a cell's cost is final when it is first expanded, and the first goal to be popped
 * ends a cheapest path. If the heap runs empty, every reachable cell has been tried. */
#include "grid/engines/path_engines.h"

#include <math.h>

#include "grid/dijkstra/bucket_dijkstra.h"
#include "grid/dijkstra/sweep.h"
#include "grid/engines/open_list.h"

/* For more goals than this, the heuristic is the distance to their bounding box. */
enum { FEW_GOALS = 8 };

typedef struct {
    const terrain *terrain;
    const landmarks *landmarks; /* may be NULL */
    pz_cells goals;
    pz_pos low, high; /* the corners of the goals' bounding box */
} heuristic;

static double bound_to_box(const terrain *t, pz_pos cell, pz_pos low, pz_pos high) {
    int rows = max_int(max_int(low.row - cell.row, cell.row - high.row), 0);
    int cols = max_int(max_int(low.col - cell.col, cell.col - high.col), 0);
    return (t->hex ? max_int(rows, cols) : open_distance(t->diagonal, rows, cols)) * t->least;
}

static inline double default_bound(void *context, pz_pos cell) {
    const heuristic *h = context;
    if (h->goals.count > FEW_GOALS) {
        return bound_to_box(h->terrain, cell, h->low, h->high);
    }
    double least = INFINITY;
    for (size_t i = 0; i < h->goals.count; i++) {
        pz_pos goal = h->goals.items[i];
        double bound = least_distance(h->terrain, cell, goal) * h->terrain->least;
        if (h->landmarks) {
            bound = max_double(bound, landmark_bound(h->landmarks, &h->terrain->grid, cell, goal));
        }
        least = min_double(least, bound);
    }
    return least;
}

typedef struct {
    path_search *search;
    open_list open;
    lower_bound_fn *bound;
    void *context;

    /* In a race with Dijkstra's search. */
    bool is_racing;
    double first_bound, least_bound; /* at the start, and at any cell expanded */
    double distance;                 /* in cells, from the start to the nearest goal */
    int64_t head_start;              /* what `give_up_at` was at first */
} astar;

static inline void reach(astar *a, pz_pos cell, int heading, double cost) {
    if (!open_list_improve(&a->open, cell, heading, cost)) {
        return;
    }
    double bound = a->bound(a->context, cell);
    if (bound < 0) {
        a->open.failed = true;
    } else if (bound < INFINITY) {
        open_list_push(&a->open, cell, cost + bound);
    }
}

static void expand(astar *a, pz_pos cell, double cost) {
    double costs[HEADINGS];
    const terrain *t = a->search->terrain;
    int headings = neighbour_costs(t, cell, costs);
    for (int heading = 0; heading < headings; heading++) {
        if (costs[heading] > 0 && may_leave(t, cell, heading)) {
            reach(a, step_on(t->hex, cell, heading), heading,
                  cost + step_cost(t, costs[heading], heading));
        }
    }
    a->search->arena->budget->progress.expanded++;
}

static pz_pos cell_before(void *engine, pz_pos cell) {
    astar *a = engine;
    const cell_state *state = open_list_state(&a->open, cell);
    return step_on(a->search->terrain->hex, cell, opposite(state ? state->heading : 0));
}

static bool mark_goals(astar *a) {
    const path_search *s = a->search;
    for (size_t i = 0; i < s->goals.count; i++) {
        cell_state *state = open_list_state(&a->open, s->goals.items[i]);
        if (!state || !pz_spend(s->arena->budget, 16)) {
            return false;
        }
        state->is_goal = true;
    }
    return true;
}

/* Puts off giving up by the work that Dijkstra's search would need to get as far. */
static void earn_more_work(astar *a, double bound) {
    if (bound < a->least_bound) {
        const terrain *t = a->search->terrain;
        a->least_bound = bound;
        double covered = a->distance * (1 - bound / a->first_bound);
        a->search->give_up_at = a->head_start + expected_sweep_steps(t, covered);
    }
}

static search_end run(astar a) {
    path_search *search = a.search;
    if (!open_list_init(&a.open, search->arena, &search->terrain->grid) || !mark_goals(&a)) {
        return SEARCH_STOPPED;
    }
    reach(&a, search->start, NO_HEADING, 0);
    for (popped_cell next; !a.open.failed && open_list_pop(&a.open, &next);) {
        if (next.state.is_goal) {
            search->cost = next.cost;
            return trace_back(search, next.cell, cell_before, &a);
        }
        pz_report_bound(search->arena->budget, next.priority);
        if (a.is_racing) {
            earn_more_work(&a, next.priority - next.cost);
        }
        if (!spend_on_search(search, 32) || !note_explored(search, next.cell)) {
            return SEARCH_STOPPED;
        }
        expand(&a, next.cell, next.cost);
    }
    return a.open.failed ? SEARCH_STOPPED : SEARCH_EXHAUSTED;
}

search_end pz_grid_astar_with_bound(path_search *search, lower_bound_fn *bound, void *context) {
    return run((astar){.search = search, .bound = bound, .context = context});
}

static heuristic heuristic_for(const path_search *search) {
    heuristic h = {.terrain = search->terrain,
                   .landmarks = usable_landmarks(search->map, search->terrain, search->start),
                   .goals = search->goals,
                   .low = {INT32_MAX, INT32_MAX}};
    for (size_t i = 0; i < h.goals.count; i++) {
        pz_pos goal = h.goals.items[i];
        h.low = (pz_pos){min_int(h.low.row, goal.row), min_int(h.low.col, goal.col)};
        h.high = (pz_pos){max_int(h.high.row, goal.row), max_int(h.high.col, goal.col)};
    }
    return h;
}

search_end pz_grid_astar(path_search *search) {
    heuristic h = heuristic_for(search);
    return pz_grid_astar_with_bound(search, default_bound, &h);
}

search_end pz_grid_astar_while_ahead(path_search *search) {
    heuristic h = heuristic_for(search);
    double bound = default_bound(&h, search->start);
    return run((astar){.search = search,
                       .bound = default_bound,
                       .context = &h,
                       .is_racing = true,
                       .first_bound = bound,
                       .least_bound = bound,
                       .distance = distance_to_nearest_goal(search),
                       .head_start = search->give_up_at});
}
