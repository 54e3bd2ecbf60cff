/* A few look-ups give the cost of some path across the core. A label is then dropped if its cost
 * plus the octile distance to the other end exceeds that, since no path through it costs less. */
#include "grid/engines/label_pruning.h"

#include <math.h>

/* By this share, two sums for one path may differ through rounding. */
#define ROUNDING 1e-12

/* With fewer pairs of labels than this, looking them all up is quicker. */
enum { LEAST_PAIRS = 200 };

static double estimate_of(const map_hierarchy *h, const label *l, pz_pos end) {
    pz_pos cell = h->core_cells[l->node - h->graph.first_core];
    return l->cost + open_distance_between(PZ_DIAGONAL_ALWAYS, cell, end) * h->terrain.least;
}

/* The core label of `other` that gives the cheapest path together with `own`, and that path's cost.
 * The table of a subgoal graph is symmetric. */
static const label *best_partner(const label *own, const upward_search *other, double *cost) {
    const contracted_graph *graph = other->graph;
    const double *row = core_row(&graph->core, own->node - graph->first_core);
    const label *labels = core_labels_of(other);
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < other->core_labels; i++) {
        double rest = row[labels[i].node - graph->first_core] + labels[i].cost;
        best = rest < least ? i : best;
        least = min_double(rest, least);
    }
    *cost = own->cost + least;
    return &labels[best];
}

static void keep_labels_within(const map_hierarchy *h, upward_search *search, pz_pos end,
                               double limit) {
    label *labels = search->labels.items + (search->labels.count - search->core_labels);
    size_t kept = 0;
    for (size_t i = 0; i < search->core_labels; i++) {
        labels[kept] = labels[i];
        kept += estimate_of(h, &labels[kept], end) <= limit;
    }
    search->labels.count -= search->core_labels - kept;
    search->core_labels = kept;
}

void pz_prune_core_labels(const map_hierarchy *h, upward_search halves[2], pz_pos start,
                          pz_pos goal) {
    if (halves[FORWARD].core_labels * halves[BACKWARD].core_labels < LEAST_PAIRS) {
        return;
    }
    double cost = INFINITY;
    const label *exit = best_partner(core_labels_of(&halves[FORWARD]), &halves[BACKWARD], &cost);
    best_partner(exit, &halves[FORWARD], &cost);
    keep_labels_within(h, &halves[FORWARD], goal, cost * (1 + ROUNDING));
    keep_labels_within(h, &halves[BACKWARD], start, cost * (1 + ROUNDING));
}
