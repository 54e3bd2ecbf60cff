/* The lower bound of Held and Karp (1971), for a path. A tour is a tree that spans the stops, plus
 * a hop from the start and one to the end, so it costs at least as much as the cheapest of those.
 * Each stop has two hops in a tour. So a toll on the hops of a stop adds the same to every tour,
 * and is raised where the cheapest tree has more than two. Any tolls give a valid bound. */
#include "grid/tours/tour.h"

#include <math.h>

#include "grid/terrain/cells.h"

enum { ROUNDS = 400 };

/* The bound is lowered by this share of the sums in it, which covers their rounding. */
#define ROUNDING 1e-12

typedef struct {
    const tour_costs *table;
    /* Added on leaving a stop and taken off on entering it. No tour's cost changes, but the two
     * directions of a hop become nearly equal, so that little is lost by taking the cheaper. */
    double shift[PZ_GRID_MAX_STOPS + 1];
    double toll[PZ_GRID_MAX_STOPS + 1]; /* the last of both, for the start and the end, is 0 */
    int hops[PZ_GRID_MAX_STOPS];
} relaxation;

static double plain_cost(const relaxation *r, size_t from, size_t to) {
    return r->table->costs[from * (r->table->stops + 1) + to];
}

static double cost_of_hop(const relaxation *r, size_t from, size_t to) {
    return plain_cost(r, from, to) + r->shift[from] - r->shift[to] + r->toll[from] + r->toll[to];
}

static void set_shifts(relaxation *r) {
    size_t stops = r->table->stops;
    for (size_t stop = 0; stop < stops; stop++) {
        for (size_t other = 0; other < stops; other++) {
            double excess = plain_cost(r, other, stop) - plain_cost(r, stop, other);
            r->shift[stop] += isfinite(excess) ? excess / (double)(2 * stops) : 0;
        }
    }
}

static double add_end_hops(relaxation *r) {
    size_t ends = r->table->stops;
    size_t first = 0;
    size_t last = 0;
    for (size_t stop = 1; stop < ends; stop++) {
        first = cost_of_hop(r, ends, stop) < cost_of_hop(r, ends, first) ? stop : first;
        last = cost_of_hop(r, stop, ends) < cost_of_hop(r, last, ends) ? stop : last;
    }
    r->hops[first]++;
    r->hops[last]++;
    return cost_of_hop(r, ends, first) + cost_of_hop(r, last, ends);
}

/* Prim's algorithm. */
static double add_spanning_tree(relaxation *r) {
    struct {
        size_t stop, nearest;
        double cost;
    } outside[PZ_GRID_MAX_STOPS];
    size_t count = 0;
    for (size_t stop = 1; stop < r->table->stops; stop++, count++) {
        outside[count].stop = stop;
        outside[count].nearest = 0;
        outside[count].cost = INFINITY;
    }
    double sum = 0;
    for (size_t added = 0; count > 0;) {
        size_t best = 0;
        for (size_t i = 0; i < count; i++) {
            size_t stop = outside[i].stop;
            double cost = min_double(cost_of_hop(r, added, stop), cost_of_hop(r, stop, added));
            if (cost < outside[i].cost) {
                outside[i].cost = cost;
                outside[i].nearest = added;
            }
            best = outside[i].cost < outside[best].cost ? i : best;
        }
        added = outside[best].stop;
        sum += outside[best].cost;
        r->hops[added]++;
        r->hops[outside[best].nearest]++;
        outside[best] = outside[--count];
    }
    return sum;
}

double pz_tour_bound(pz_budget *budget, const tour_costs *table, double known) {
    relaxation r = {.table = table};
    set_shifts(&r);
    double best = 0;
    double pace = 2;
    for (int round = 0; round < ROUNDS && pz_spend(budget, table->stops * table->stops); round++) {
        memset(r.hops, 0, sizeof r.hops);
        double bound = add_end_hops(&r) + add_spanning_tree(&r);
        double magnitude = known;
        int misfit = 0;
        for (size_t stop = 0; stop < table->stops; stop++) {
            bound -= 2 * r.toll[stop];
            magnitude += fabs(r.toll[stop]) + fabs(r.shift[stop]);
            misfit += (r.hops[stop] - 2) * (r.hops[stop] - 2);
        }
        best = max_double(best, bound - ROUNDING * magnitude);
        if (misfit == 0) {
            break;
        }
        for (size_t stop = 0; stop < table->stops; stop++) {
            r.toll[stop] += pace * (known - bound) * (r.hops[stop] - 2) / misfit;
        }
        pace *= 0.98;
    }
    return best;
}
