/* A few look-ups give the cost of some path across the core. A label is then dropped if its cost
 * plus a lower bound on the rest of the way exceeds that, since no path through it costs less. The
 * table of a subgoal graph is symmetric, so either search can count as the backward one. */
#include "grid/engines/label_pruning.h"

#include <math.h>

/* By this share, two sums for one path may differ through rounding. */
#define ROUNDING 1e-12

/* With fewer pairs of labels than this, looking them all up is quicker. */
enum { LEAST_PAIRS = 200 };

static const label *cheapest_core_label(const upward_search *search) {
    const label *labels = core_labels_of(search);
    double least = INFINITY;
    size_t best = 0;
    for (size_t i = 0; i < search->core_labels; i++) {
        best += (i - best) & -(size_t)(labels[i].cost < least);
        least = min_double(labels[i].cost, least);
    }
    return &labels[best];
}

/* One bound is the octile distance to the other `end`. Round long walls a better one is the cost to
 * a node near that end, less the cost between those two. */
static void keep_labels_within(const map_hierarchy *h, upward_search *search, pz_pos end,
                               label near_end, double limit) {
    const double *from_near = core_row(&h->graph.core, near_end.node - h->graph.first_core);
    const uint32_t first_core = h->graph.first_core;
    const double cell_cost = h->terrain.least;
    label *labels = search->labels.items + (search->labels.count - search->core_labels);
    size_t kept = 0;
    for (size_t i = 0; i < search->core_labels; i++) {
        label each = labels[i];
        pz_pos cell = h->core_cells[each.node - first_core];
        double rest = max_double(open_distance_between(PZ_DIAGONAL_ALWAYS, cell, end) * cell_cost,
                                 from_near[each.node - first_core] - near_end.cost);
        labels[kept] = each;
        kept += each.cost + rest <= limit;
    }
    search->labels.count -= search->core_labels - kept;
    search->core_labels = kept;
}

void pz_prune_core_labels(const map_hierarchy *h, upward_search halves[2], pz_pos start,
                          pz_pos goal) {
    upward_search *forward = &halves[FORWARD];
    upward_search *backward = &halves[BACKWARD];
    if (forward->core_labels * backward->core_labels < LEAST_PAIRS) {
        return;
    }
    label near_start = *cheapest_core_label(forward);
    label near_goal = *cheapest_core_label(backward);
    const label *entry = best_label_from_core(forward, near_goal.node);
    double limit = (entry->cost + cost_from_core(backward, entry->node)) * (1 + ROUNDING);
    keep_labels_within(h, forward, goal, near_goal, limit);
    keep_labels_within(h, backward, start, near_start, limit);
}
