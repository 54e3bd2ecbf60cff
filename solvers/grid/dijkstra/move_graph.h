/* Dijkstra's search over every kind of movement, one bucket of costs at a time.
 *
 * A node is a cell and a side. Without a turn cost, a cell has one side. With one, it has a side
 * for each of steps_of: the mover may turn to the next side where it stands, steps only where it
 * faces, and faces any way after a link. The cheapest paths are those of move_rules.h, since no
 * turn is cheaper when made in parts.
 *
 * A bucket is as wide as the cheapest cell (Dinitz, 1978), so a step leaves the bucket, and the
 * order within it does not matter. A cheap link or turn may improve a node of the same bucket. That
 * node is then expanded again (Meyer and Sanders, 2003). So costs are final when a bucket ends. */
#ifndef PZ_GRID_MOVE_GRAPH_H
#define PZ_GRID_MOVE_GRAPH_H

#include "core/result_builder.h"
#include "grid/dijkstra/cost_queue.h"
#include "grid/terrain/cell_pages.h"
#include "grid/terrain/move_rules.h"

typedef struct {
    pz_pos cell;
    int side;
} move_node;

typedef struct {
    move_node node;
    double cost;
} settled_node;

/* A cost for each side of a cell. */
typedef struct {
    double by_side[HEADINGS];
} side_costs;

typedef struct {
    const terrain *terrain;
    step_list steps;
    int sides;
    double side_turn_cost; /* from one side to the next */
    bool backward;         /* moves are followed from their ends */
    const pz_pos *target;  /* if set, the search is A* towards it; there must be no links */
    int64_t give_up_at;    /* it stops when pz_work_done passes this */
    cell_pages nodes;
    cell_pages errors; /* if it is open: by node, what rounding has taken from its cost */
    cost_queue queue;
    PZ_ARRAY(settled_node) settled; /* by the latest pz_settle_next_bucket, in no order */
    bool has_outdated;              /* some of those have been improved since they were listed */
} move_graph;

static inline int side_count(const terrain *t) {
    return t->turn_cost > 0 ? steps_of(t).count : 1;
}

/* The cost of turning to each side. */
side_costs pz_costs_of_turns(const terrain *t, facing from);

/* Makes a search that has reached no node yet. False when the budget refuses the memory. */
bool pz_move_graph_open(move_graph *g, pz_arena *arena, const terrain *t, bool backward);

/* Makes a new search keep the rounding errors of its sums. False when the budget refuses. */
bool pz_keep_errors(move_graph *g);

/* Starts the search at each side of those cells that are open. False if the budget stops it. */
bool pz_start_from(move_graph *g, pz_cells cells, const side_costs *costs);

/* Finds the final costs of some more nodes. No later node has a lower estimate than any of them. */
search_end pz_settle_next_bucket(move_graph *g);

/* A node's cost, plus the lower bound on its way to the target if there is one. */
double pz_estimate_of(const move_graph *g, const settled_node *s);

/* The least cost found so far; INFINITY if the node has not been reached. */
double pz_cost_of_node(const move_graph *g, move_node node);

/* What to add to a reached node's cost to compensate it. It is 0 unless errors are kept. */
double pz_error_of_node(const move_graph *g, move_node node);

/* Goes from a reached node to the one before its latest move, and says whether that was a link.
 * False if no move was made. */
bool pz_undo_move(const move_graph *g, move_node *node, bool *was_link);

#endif
