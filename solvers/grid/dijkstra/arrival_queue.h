/* A queue that gives out arrivals at cells in the order of their costs, many at a time.
 *
 * Most arrivals wait in a ring of buckets of one width, and a bucket is sorted when its turn comes.
 * A heap takes the rest: those beyond the ring, and those for a bucket that has had its turn. So
 * the width decides only the speed, and the order is right for any costs.
 *
 * A bucket is sorted by the costs as doubles. The heap compares their errors too, since it is where
 * the steps go that are too cheap to change a double. */
#ifndef PZ_GRID_ARRIVAL_QUEUE_H
#define PZ_GRID_ARRIVAL_QUEUE_H

#include "core/compensated_sum.h"
#include "grid/terrain/cells.h"

enum { MOST_ARRIVAL_BUCKETS = 256 };

typedef struct {
    compensated_sum cost; /* made by sum_with */
    uint64_t what;        /* the search's own */
} arrival;

typedef PZ_ARRAY(arrival) arrival_list;

typedef struct {
    pz_arena *arena;
    arrival_list *ring;
    size_t mask;                   /* the number of buckets, less one */
    size_t in_ring;                /* arrivals, all in buckets after `now` */
    double base, buckets_per_cost; /* bucket 0 starts at `base` */
    int64_t now;                   /* the last bucket that has had its turn */
    arrival_list sorted;           /* its arrivals */
    size_t taken;                  /* of those */
    arrival_list heap;
    arrival popped;
    PZ_ARRAY(uint32_t) counts; /* for sorting */
    bool failed;               /* the budget has refused memory */
} arrival_queue;

/* The ring spans `reach` if it can. False when the budget refuses the memory. */
bool pz_open_arrival_queue(arrival_queue *q, pz_arena *arena, double width, double reach);

/* Adds arrivals. None may cost less than one that has been taken. */
void pz_queue_arrivals(arrival_queue *q, const arrival *arrivals, size_t count);

/* Takes up to `most` of the cheapest arrivals, in order, and none that costs over `span` more than
 * the first. They stay valid until the next take. Returns how many: 0 if there are none left, or if
 * the queue has failed. */
size_t pz_take_arrivals(arrival_queue *q, double span, size_t most, const arrival **taken);

#endif
