/* Each search starts a move_graph, and reads the nodes that it settles until it has its answer. */
#include "grid/dijkstra/general_search.h"

#include <math.h>

/* Whether this is the node that gives its cell's cost: the first of its cheapest sides. */
static bool is_cheapest_side(const move_graph *g, const settled_node *s) {
    for (int side = 0; side < g->sides; side++) {
        double cost = pz_cost_of_node(g, (move_node){s->node.cell, side});
        if (cost < s->cost || (cost == s->cost && side < s->node.side)) {
            return false;
        }
    }
    return true;
}

/* ---- A path ---- */

typedef struct {
    path_search *search;
    move_graph graph;
    cell_values goals;
    move_node best;
    double best_cost; /* with its final cost */
} path_finder;

static bool read_bucket(path_finder *f) {
    const move_graph *g = &f->graph;
    path_search *search = f->search;
    for (size_t i = 0; i < g->settled.count; i++) {
        const settled_node *s = &g->settled.items[i];
        if (is_in_cell_set(&f->goals, s->node.cell)) {
            double cost = s->cost + (search->final_costs ? search->final_costs[s->node.side] : 0);
            f->best = cost < f->best_cost ? s->node : f->best;
            f->best_cost = min_double(cost, f->best_cost);
        } else if (search->lists_explored && is_cheapest_side(g, s) &&
                   !note_explored(search, s->node.cell)) {
            return false;
        }
    }
    return true;
}

static search_end append_path(const path_finder *f) {
    path_search *search = f->search;
    pz_budget *budget = search->arena->budget;
    size_t first = search->path.count;
    search->cost = pz_cost_of_node(&f->graph, f->best);
    move_node node = f->best;
    bool was_link = false;
    for (pz_pos cell = node.cell; pz_undo_move(&f->graph, &node, &was_link); cell = node.cell) {
        if (!pz_spend(budget, 8) || !PZ_APPEND(&budget->kept, &search->path, cell)) {
            return SEARCH_STOPPED;
        }
    }
    pz_reverse(search->path.items + first, search->path.count - first, sizeof(pz_pos));
    return SEARCH_FOUND;
}

search_end pz_general_path(path_search *search) {
    const terrain *t = search->terrain;
    path_finder f = {.search = search, .best_cost = INFINITY};
    side_costs turns = pz_costs_of_turns(t, search->facing);
    if (!pz_move_graph_open(&f.graph, search->arena, t, false) ||
        !open_cell_set(&f.goals, search->arena, t, search->goals)) {
        return SEARCH_STOPPED;
    }
    bool has_links = t->passages && t->passages->links.all.count > 0;
    f.graph.target = search->goals.count == 1 && !has_links ? search->goals.items : NULL;
    f.graph.give_up_at = search->give_up_at;
    search_end end = pz_start_from(&f.graph, (pz_cells){&search->start, 1}, &turns)
                         ? SEARCH_FOUND
                         : SEARCH_STOPPED;
    while (end == SEARCH_FOUND && (end = pz_settle_next_bucket(&f.graph)) == SEARCH_FOUND) {
        if (!read_bucket(&f)) {
            return SEARCH_STOPPED;
        }
        double bound = pz_estimate_of(&f.graph, &f.graph.settled.items[0]);
        if (f.best_cost < INFINITY && (!search->final_costs || f.best_cost <= bound)) {
            break;
        }
        pz_report_bound(search->arena->budget, f.best_cost < INFINITY ? 0 : bound);
    }
    search->gave_up =
        end == SEARCH_STOPPED && pz_work_done(search->arena->budget) > search->give_up_at;
    return end != SEARCH_STOPPED && f.best_cost < INFINITY ? append_path(&f) : end;
}

/* ---- A sweep ---- */

static int by_cost(const void *a, const void *b) {
    double one = ((const settled_node *)a)->cost;
    double other = ((const settled_node *)b)->cost;
    return (one > other) - (one < other);
}

/* Keeps the settled nodes that give a cell's cost, compensates and sorts them. A backward sweep
 * gives the cost from each cell, where the mover has the query's heading. */
static void keep_one_side(move_graph *g) {
    int heading = heading_of(g->backward ? g->terrain->facing.heading : PZ_HEADING_NONE);
    size_t count = 0;
    bool is_sorted = true;
    for (size_t i = 0; i < g->settled.count; i++) {
        settled_node s = g->settled.items[i];
        if (heading == NO_HEADING ? is_cheapest_side(g, &s)
                                  : g->steps.headings[s.node.side] == heading) {
            s.cost += pz_error_of_node(g, s.node);
            is_sorted &= count == 0 || g->settled.items[count - 1].cost <= s.cost;
            g->settled.items[count++] = s;
        }
    }
    g->settled.count = count;
    if (!is_sorted) {
        qsort(g->settled.items, count, sizeof *g->settled.items, by_cost);
    }
    pz_count_steps(g->queue.arena->budget, 16 * count);
}

/* The least turn on hexagons is two thirds of `turn_cost`. */
static bool has_whole_moves(const terrain *t) {
    bool is_whole = has_exact_sums(t) && t->turn_cost == floor(t->turn_cost) && !t->hex &&
                    t->facing.turn_limit == 0;
    for (size_t i = 0; is_whole && t->passages && i < t->passages->links.all.count; i++) {
        is_whole =
            t->passages->links.all.items[i].cost == floor(t->passages->links.all.items[i].cost);
    }
    return is_whole;
}

static uint8_t heading_into(const move_graph *g, move_node node) {
    move_node before = node;
    bool was_link = false;
    if (!pz_undo_move(g, &before, &was_link)) {
        return NO_HEADING;
    }
    return was_link ? ALONG_LINK : (uint8_t)pz_heading_between(g->terrain, before.cell, node.cell);
}

bool pz_general_sweep(pz_arena *arena, const terrain *t, const sweep *s) {
    move_graph g;
    side_costs turns = pz_costs_of_turns(t, s->backward ? (facing){0} : t->facing);
    if (!pz_move_graph_open(&g, arena, t, s->backward) ||
        (!has_whole_moves(t) && !pz_keep_errors(&g)) || !pz_start_from(&g, s->from, &turns)) {
        return false;
    }
    search_end end = SEARCH_FOUND;
    while ((end = pz_settle_next_bucket(&g)) == SEARCH_FOUND) {
        keep_one_side(&g);
        for (size_t i = 0; i < g.settled.count; i++) {
            move_node node = g.settled.items[i].node;
            if (!s->visit(s->context, node.cell, g.settled.items[i].cost)) {
                return true;
            }
            if (s->headings) {
                s->headings[grid_index(&t->grid, node.cell)] = heading_into(&g, node);
            }
        }
    }
    return end != SEARCH_STOPPED;
}

/* ---- Costs by side ---- */

static bool settle_cells(move_graph *g, pz_cells cells) {
    cell_values wanted;
    if (!open_cell_set(&wanted, g->queue.arena, g->terrain, cells)) {
        return false;
    }
    search_end end = SEARCH_FOUND;
    size_t missing = wanted.count * (size_t)g->sides;
    while (missing > 0 && (end = pz_settle_next_bucket(g)) == SEARCH_FOUND) {
        for (size_t i = 0; i < g->settled.count; i++) {
            missing -= cell_values_find(&wanted, g->settled.items[i].node.cell) != NULL;
        }
    }
    return end != SEARCH_STOPPED;
}

bool pz_costs_by_side(pz_budget *budget, const terrain *t, pz_cells sources, pz_cells goals,
                      const side_costs *final_costs, side_costs *costs) {
    pz_arena scratch = pz_arena_open(budget);
    move_graph g;
    bool is_done = pz_move_graph_open(&g, &scratch, t, true) &&
                   pz_start_from(&g, goals, final_costs) && settle_cells(&g, sources);
    for (size_t i = 0; is_done && i < sources.count; i++) {
        for (int side = 0; side < g.sides; side++) {
            costs[i].by_side[side] = pz_cost_of_node(&g, (move_node){sources.items[i], side});
        }
    }
    pz_arena_close(&scratch);
    return is_done;
}
