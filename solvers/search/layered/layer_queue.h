/* The open list of one side of a layered search. A state's *place* is its rank and then its second
 * count, and a *layer* is all the states with one place. Only the lowest rank is sorted by second
 * count, and only if the search breaks ties. */
#ifndef PZ_SEARCH_LAYER_QUEUE_H
#define PZ_SEARCH_LAYER_QUEUE_H

#include "core/bucket_queue.h"
#include "search/incumbent.h"

/* Set the first three members, and zero the rest. */
typedef struct {
    bool breaks_ties;
    int first_rank; /* that of bucket 0 */
    counts lowest;  /* the place of the lowest layer, which may have become empty */

    pz_bucket_queue by_rank;   /* with `breaks_ties`, each id is followed by its second count */
    pz_bucket_queue by_second; /* with it, the lowest rank */
    size_t count;
} layer_queue;

/* Adds a state whose place is not below the lowest. False if there is no memory. */
static inline bool layer_queue_add(pz_arena *arena, layer_queue *queue, counts place, uint32_t id) {
    queue->count++;
    if (queue->breaks_ties && place.first == queue->lowest.first) {
        return bucket_queue_push(arena, &queue->by_second, (size_t)place.second, id);
    }
    size_t bucket = (size_t)(place.first - queue->first_rank);
    return bucket_queue_push(arena, &queue->by_rank, bucket, id) &&
           (!queue->breaks_ties ||
            bucket_queue_push(arena, &queue->by_rank, bucket, (uint32_t)place.second));
}

/* The number of states in the lowest layer. */
size_t pz_layer_size(const layer_queue *queue);

/* Removes the newest `count` states of the lowest layer, which has that many. They are returned
 * oldest first, and are valid until the queue next changes. */
const uint32_t *pz_layer_take(layer_queue *queue, size_t count);

/* Moves `lowest` up to the next layer. The lowest layer must be empty, and the queue not. False if
 * there is no memory. */
bool pz_next_layer(pz_arena *arena, layer_queue *queue);

#endif
