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

/* No branch depends on the table's costs, so that its cache misses can overlap. */
static void meet_across_core(old_path *path) {
    const upward_search *forward = &path->halves[FORWARD];
    const upward_search *backward = &path->halves[BACKWARD];
    const label *entries = core_labels_of(forward);
    double least = INFINITY;
    size_t best = 0;
    for (size_t i = 0; i < forward->core_labels; i++) {
        double cost = entries[i].cost + cost_from_core(backward, entries[i].node);
        best += (i - best) & -(size_t)(cost < least);
        least = min_double(cost, least);
    }
    pz_count_steps(forward->arena->budget, forward->core_labels * backward->core_labels);
    if (least < path->cost) {
        path->cost = least;
        path->meeting[FORWARD] = &entries[best];
        path->meeting[BACKWARD] = best_label_from_core(backward, entries[best].node);
    }
}

/* The backward half has its seeds already. The halves share their scratch memory. */
static bool search_both_halves(upward_search halves[2], const map_hierarchy *h, pz_pos from) {
    halves[FORWARD].scanned = halves[BACKWARD].scanned;
    halves[BACKWARD].scanned = (cell_list){0};
    if (!pz_add_seeds(h, &halves[FORWARD], from, 0) || !pz_search_upward(&halves[FORWARD])) {
        return false;
    }
    halves[BACKWARD].top = halves[FORWARD].top;
    return pz_search_upward(&halves[BACKWARD]);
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
    if (!search_both_halves(path->halves, h, from)) {
        return false;
    }
    if (prunes) {
        pz_prune_core_labels(h, path->halves, from, goals.items[0]);
    }
    meet_below_core(path);
    meet_across_core(path);
    return true;
}

/* The octile line from one of the two ends must be legal. */
static bool append_direct_line(path_search *s, const map_hierarchy *h, pz_pos goal) {
    bool reversed =
        !is_legal_octile_line(&h->subgoals.steps, s->path.items[s->path.count - 1], goal);
    return append_octile_line(&s->arena->budget->kept, &s->path, goal, reversed);
}

/* `stack` must have the first route on top, and is emptied. */
static bool append_routes(path_search *s, const map_hierarchy *h, route_list *stack) {
    return pz_unpack_routes(h->graph.route_words, s->terrain->hex, s->arena, stack, &s->path);
}

static bool append_across_core(path_search *s, const map_hierarchy *h, const old_path *path,
                               route_list *stack) {
    uint32_t from = path->meeting[FORWARD]->node;
    uint32_t to = path->meeting[BACKWARD]->node;
    if (from == to) {
        return true; /* they may meet below the core */
    }
    if (!h->has_subgoals) {
        return pz_push_core_routes(&h->graph, s->arena, from, to, stack) &&
               append_routes(s, h, stack);
    }
    const subgoal_core core = subgoal_core_of(h);
    return pz_append_core_lines(&core, from, to, s->arena, stack, &s->path);
}

static bool append_old_path(path_search *s, const map_hierarchy *h, const old_path *path) {
    if (!path->meeting[FORWARD]) {
        return append_direct_line(s, h, path->direct_goal);
    }
    pz_arena *kept = &s->arena->budget->kept;
    const seed *first = pz_seed_of(&path->halves[FORWARD], path->meeting[FORWARD]);
    const seed *last = pz_seed_of(&path->halves[BACKWARD], path->meeting[BACKWARD]);
    route_list stack = {0};
    if (!append_octile_line(kept, &s->path, first->cell, false) ||
        !pz_push_routes(&path->halves[FORWARD], path->meeting[FORWARD], &stack) ||
        !append_routes(s, h, &stack) || !append_across_core(s, h, path, &stack) ||
        !pz_push_routes(&path->halves[BACKWARD], path->meeting[BACKWARD], &stack)) {
        return false;
    }
    PZ_REVERSE(&stack);
    return append_routes(s, h, &stack) && append_octile_line(kept, &s->path, last->origin, true);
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
    return find_old_path(&path, h, s->arena, from, goals, false) && append_old_path(s, h, &path);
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

/* A path through subgoals is appended as runs. They can stay so if no change may lie on one. */
static bool finish_runs(path_search *s, const map_hierarchy *h, size_t first) {
    s->has_runs = h->has_subgoals && s->may_give_runs && s->terrain->changes.count == 0;
    return !h->has_subgoals || s->has_runs || pz_expand_runs(s->arena->budget, &s->path, first);
}

search_end pz_search_hierarchy(path_search *search, const map_hierarchy *h, const portals *p,
                               int64_t detour_steps) {
    size_t first = search->path.count - 1;
    if (h->has_subgoals && search->goals.count == 1 && search->terrain->changes.count == 0) {
        /* Nothing beats a direct line. */
        search->cost = pz_cost_with_direct_line(h, search->start, search->goals.items[0], INFINITY);
        if (search->cost < INFINITY) {
            return append_direct_line(search, h, search->goals.items[0]) &&
                           finish_runs(search, h, first)
                       ? SEARCH_FOUND
                       : SEARCH_STOPPED;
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
    bool is_appended = p && search->cost < old.cost ? append_portal_path(search, h, p, &by_portals)
                                                    : append_old_path(search, h, &old);
    if (!is_appended || !finish_runs(search, h, first) || !cut_loops(search, first)) {
        return SEARCH_STOPPED;
    }
    if (search->terrain->changes.count == 0 || holds_in_terrain(search, first)) {
        return SEARCH_FOUND;
    }
    search->path.count = first + 1;
    return find_detour(search, h, p, &by_portals, detour_steps);
}
