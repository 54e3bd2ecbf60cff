/* A query in a contraction hierarchy (contraction.h): an upward search from each end, and the node,
 * or pair of core nodes, at which their costs add up to the least. If there is none, there is no
 * path.
 *
 * With changed cells, this finds a cheapest path in the optimistic graph of portals.h, which costs
 * no more than any real path. So if that path is legal and costs the same in the real terrain, it
 * is optimal. If not, detour_search.c searches for the real one. */
#include "grid/engines/path_engines.h"

#include <math.h>

#include "grid/engines/detour_search.h"
#include "grid/engines/label_pruning.h"
#include "grid/rules.h"
#include "grid/terrain/octile_line.h"

/* By this share, the cost of a path may exceed the hierarchy's sum through rounding alone. */
#define ROUNDING 1e-13

/* The cheapest old path from a cell to any of some goals. */
typedef struct {
    upward_search halves[2];
    const label *meeting[2]; /* NULL if the path is one direct line */
    pz_pos direct_goal;
    double cost; /* INFINITY if there is none */
} old_path;

static void meet_below_core(old_path *path) {
    const label *one = path->halves[FORWARD].labels.items;
    const label *other = path->halves[BACKWARD].labels.items;
    const label *one_end = core_labels_of(&path->halves[FORWARD]);
    const label *other_end = core_labels_of(&path->halves[BACKWARD]);
    while (one < one_end && other < other_end) {
        uint32_t one_node = one->node;
        uint32_t other_node = other->node;
        if ((one_node == other_node) & (one->cost + other->cost < path->cost)) {
            path->cost = one->cost + other->cost;
            path->meeting[FORWARD] = one;
            path->meeting[BACKWARD] = other;
        }
        one += one_node <= other_node;
        other += other_node <= one_node;
    }
}

static void meet_across_core(old_path *path) {
    const contracted_graph *graph = path->halves[FORWARD].graph;
    const label *entries = core_labels_of(&path->halves[FORWARD]);
    const label *exits = core_labels_of(&path->halves[BACKWARD]);
    size_t exit_count = path->halves[BACKWARD].core_labels;
    for (size_t i = 0; i < path->halves[FORWARD].core_labels; i++) {
        const double *row = core_row(&graph->core, entries[i].node - graph->first_core);
        /* This loop has no branch on the table's costs, so that its cache misses can overlap. */
        double least = INFINITY;
        for (size_t k = 0; k < exit_count; k++) {
            least = min_double(row[exits[k].node - graph->first_core] + exits[k].cost, least);
        }
        if (entries[i].cost + least < path->cost) {
            path->cost = entries[i].cost + least;
            path->meeting[FORWARD] = &entries[i];
            const label *exit = exits;
            while (row[exit->node - graph->first_core] + exit->cost != least) {
                exit++;
            }
            path->meeting[BACKWARD] = exit;
        }
        pz_count_steps(path->halves[FORWARD].arena->budget, exit_count);
    }
}

/* With `keeps_labels`, the two halves can afterwards be met with other searches too. */
static bool find_old_path(old_path *path, const map_hierarchy *h, pz_arena *arena, pz_pos from,
                          pz_cells goals, bool keeps_labels) {
    *path = (old_path){
        .halves = {upward_search_in(h, arena, FORWARD), upward_search_in(h, arena, BACKWARD)},
        .cost = INFINITY};
    bool prunes = h->has_subgoals && goals.count == 1 && !keeps_labels;
    path->halves[FORWARD].keeps_dominated = path->halves[BACKWARD].keeps_dominated = prunes;
    for (size_t i = 0; i < goals.count; i++) {
        double cost = pz_cost_with_direct_line(h, from, goals.items[i], path->cost);
        path->direct_goal = cost < path->cost ? goals.items[i] : path->direct_goal;
        path->cost = cost;
        if (!pz_spend(arena->budget, 16) ||
            !pz_add_seeds(h, &path->halves[BACKWARD], goals.items[i], 0)) {
            return false;
        }
    }
    if (!pz_add_seeds(h, &path->halves[FORWARD], from, 0) ||
        !pz_search_upward(&path->halves[FORWARD]) || !pz_search_upward(&path->halves[BACKWARD])) {
        return false;
    }
    if (prunes) {
        pz_prune_core_labels(h, path->halves, from, goals.items[0]);
    }
    meet_below_core(path);
    meet_across_core(path);
    return true;
}

static bool append_old_path(path_search *s, const old_path *path) {
    pz_arena *kept = &s->arena->budget->kept;
    if (!path->meeting[FORWARD]) {
        return append_octile_line(kept, &s->path, path->direct_goal, false);
    }
    /* The stack must have the first route on top. */
    route_list stack = {0};
    if (!PZ_RESERVE(s->arena, &stack, 64) ||
        !pz_push_routes(&path->halves[BACKWARD], path->meeting[BACKWARD], &stack)) {
        return false;
    }
    PZ_REVERSE(&stack);
    const seed *first = pz_seed_of(&path->halves[FORWARD], path->meeting[FORWARD]);
    const seed *last = pz_seed_of(&path->halves[BACKWARD], path->meeting[BACKWARD]);
    if (!pz_push_core_routes(path->halves[FORWARD].graph, s->arena, path->meeting[FORWARD]->node,
                             path->meeting[BACKWARD]->node, &stack) ||
        !pz_push_routes(&path->halves[FORWARD], path->meeting[FORWARD], &stack) ||
        !append_octile_line(kept, &s->path, first->cell, false) ||
        !pz_unpack_routes(path->halves[FORWARD].graph->route_words, s->terrain->hex, s->arena,
                          &stack, &s->path)) {
        return false;
    }
    return append_octile_line(kept, &s->path, last->origin, true);
}

/* Extends the path by the cheapest old path to one of the goals, which must exist. */
static bool go_by_old_path(path_search *s, const map_hierarchy *h, pz_cells goals) {
    pz_pos from = s->path.items[s->path.count - 1];
    for (size_t i = 0; i < goals.count; i++) {
        if (same_cell(from, goals.items[i])) {
            return true;
        }
    }
    old_path path;
    return find_old_path(&path, h, s->arena, from, goals, false) && append_old_path(s, &path);
}

/* The cheapest optimistic path that passes a portal. */
typedef struct {
    double from_start[MOST_PORTALS], old_to_goal[MOST_PORTALS];
    size_t first, last;
    double cost;
} portal_path;

/* The optimistic cost from a portal to the goal, and the last portal on the way. */
static double cost_to_goal(const portals *p, const portal_path *path, size_t from, size_t *last) {
    const double *costs = p->costs + from * p->cells.count;
    double least = INFINITY;
    for (size_t to = 0; to < p->cells.count; to++) {
        if (costs[to] + path->old_to_goal[to] < least) {
            least = costs[to] + path->old_to_goal[to];
            *last = to;
        }
    }
    return least;
}

static bool find_portal_path(portal_path *path, const path_search *s, const map_hierarchy *h,
                             const portals *p, const old_path *old) {
    if (!pz_costs_of_portals(p, h, &old->halves[FORWARD], (pz_cells){&s->start, 1},
                             path->from_start) ||
        !pz_costs_of_portals(p, h, &old->halves[BACKWARD], s->goals, path->old_to_goal)) {
        return false;
    }
    path->cost = old->cost;
    for (size_t first = 0; first < p->cells.count; first++) {
        size_t last = 0;
        double cost = path->from_start[first];
        cost += cost < path->cost ? cost_to_goal(p, path, first, &last) : 0;
        if (cost < path->cost) {
            path->cost = cost;
            path->first = first;
            path->last = last;
        }
    }
    return pz_spend(s->arena->budget, p->cells.count * p->cells.count / 8);
}

static bool append_portal_path(path_search *s, const map_hierarchy *h, const portals *p,
                               const portal_path *path) {
    bool going = go_by_old_path(s, h, (pz_cells){&p->cells.items[path->first], 1});
    /* The count of hops is only a guard: rounding might make them go round in a circle. */
    for (size_t at = path->first, hops = 0; going && at != path->last && hops < p->cells.count;
         hops++) {
        portal_hop hop = p->hops[at * p->cells.count + path->last];
        at = hop.portal;
        going = hop.is_step ? PZ_APPEND(&s->arena->budget->kept, &s->path, p->cells.items[at])
                            : go_by_old_path(s, h, (pz_cells){&p->cells.items[at], 1});
    }
    return going && go_by_old_path(s, h, s->goals);
}

/* Steps that are lost in the rounding of a sum cost nothing to the search, so its path may come
 * back to a cell. This cuts such loops out of the path from index `first` on. */
static bool cut_loops(path_search *s, size_t first) {
    pz_pos *cells = s->path.items;
    cell_values last_visit;
    if (s->terrain->least > s->cost * 1000 * ROUNDING) {
        return true;
    }
    if (!cell_values_open(&last_visit, s->arena, s->path.count - first)) {
        return false;
    }
    for (size_t i = first; i < s->path.count; i++) {
        cell_values_set(&last_visit, cells[i], (double)i);
    }
    size_t count = first;
    for (size_t i = first; i < s->path.count; i++) {
        const cell_value *last = cell_values_find(&last_visit, cells[i]);
        i = last ? (size_t)last->value : i;
        cells[count++] = cells[i];
    }
    s->path.count = count;
    return pz_spend(s->arena->budget, 16 * last_visit.count);
}

/* Whether the path from index `first` on is as cheap in the real terrain as `s->cost` says. */
static bool holds_in_terrain(path_search *s, size_t first) {
    const pz_grid_query query = {
        .start = s->start, .goals = s->goals.items, .goal_count = s->goals.count};
    pz_cells leg = {s->path.items + first, s->path.count - first};
    pz_replay replay = pz_replay_on(s->arena->budget, s->terrain, &query, leg);
    return replay.solved &&
           replay.cost <= s->cost * (has_exact_sums(s->terrain) ? 1 : 1 + ROUNDING);
}

static search_end find_detour(path_search *s, const map_hierarchy *h, const portals *p,
                              const portal_path *by_portals, int64_t steps) {
    if (h->has_subgoals) {
        s->gave_up = true; /* it has no costs for the other cells */
        return SEARCH_STOPPED;
    }
    double portal_costs[MOST_PORTALS];
    for (size_t i = 0, last = 0; p && i < p->cells.count; i++) {
        portal_costs[i] = cost_to_goal(p, by_portals, i, &last);
    }
    s->give_up_at = pz_work_done(s->arena->budget) + steps;
    return pz_search_detour(s, h, p, portal_costs);
}

/* On uniform terrain with no changes, an open octile line to the only goal can't be beaten, whether
 * it takes its diagonal steps first or last. SEARCH_EXHAUSTED if there is none. */
static search_end try_direct_lines(path_search *s, const map_hierarchy *h) {
    pz_pos goal = s->goals.items[0];
    bool is_direct = is_open_octile_line(&h->subgoals.open, s->start, goal);
    if (!is_direct && !is_open_octile_line(&h->subgoals.open, goal, s->start)) {
        return SEARCH_EXHAUSTED;
    }
    s->cost = open_distance_between(PZ_DIAGONAL_ALWAYS, s->start, goal) * h->terrain.least;
    return append_octile_line(&s->arena->budget->kept, &s->path, goal, !is_direct) ? SEARCH_FOUND
                                                                                   : SEARCH_STOPPED;
}

search_end pz_search_hierarchy(path_search *search, const map_hierarchy *h, const portals *p,
                               int64_t detour_steps) {
    if (h->has_subgoals && search->goals.count == 1 && search->terrain->changes.count == 0) {
        search_end end = try_direct_lines(search, h);
        if (end != SEARCH_EXHAUSTED) {
            return end;
        }
    }
    old_path old;
    portal_path by_portals;
    if (!find_old_path(&old, h, search->arena, search->start, search->goals, p != NULL) ||
        (p && !find_portal_path(&by_portals, search, h, p, &old))) {
        return SEARCH_STOPPED;
    }
    search->cost = p ? by_portals.cost : old.cost;
    if (search->cost == INFINITY) {
        return SEARCH_EXHAUSTED;
    }
    size_t first = search->path.count - 1;
    bool is_appended = p && search->cost < old.cost ? append_portal_path(search, h, p, &by_portals)
                                                    : append_old_path(search, &old);
    if (!is_appended || !cut_loops(search, first)) {
        return SEARCH_STOPPED;
    }
    if (search->terrain->changes.count == 0 || holds_in_terrain(search, first)) {
        return SEARCH_FOUND;
    }
    search->path.count = first + 1;
    return find_detour(search, h, p, &by_portals, detour_steps);
}
