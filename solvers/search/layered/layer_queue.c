/* Takes states from the lowest layer, and moves on to the next. */
#include "search/layered/layer_queue.h"

static size_t lowest_bucket(const layer_queue *queue) {
    return (size_t)(queue->breaks_ties ? queue->lowest.second
                                       : queue->lowest.first - queue->first_rank);
}

size_t pz_layer_size(const layer_queue *queue) {
    const pz_bucket_queue *layers = queue->breaks_ties ? &queue->by_second : &queue->by_rank;
    size_t index = lowest_bucket(queue);
    return index < layers->buckets.count ? layers->buckets.items[index].count : 0;
}

const uint32_t *pz_layer_take(layer_queue *queue, size_t count) {
    pz_bucket_queue *layers = queue->breaks_ties ? &queue->by_second : &queue->by_rank;
    pz_bucket *layer = &layers->buckets.items[lowest_bucket(queue)];
    layer->count -= count;
    layers->count -= count;
    queue->count -= count;
    return layer->items + layer->count;
}

static bool sort_lowest_rank(pz_arena *arena, layer_queue *queue) {
    pz_bucket *pairs = &queue->by_rank.buckets.items[queue->by_rank.lowest];
    queue->by_second.lowest = SIZE_MAX;
    for (size_t i = 0; i < pairs->count; i += 2) {
        if (!bucket_queue_push(arena, &queue->by_second, pairs->items[i + 1], pairs->items[i])) {
            return false;
        }
    }
    queue->by_rank.count -= pairs->count;
    pairs->count = 0;
    return true;
}

bool pz_next_layer(pz_arena *arena, layer_queue *queue) {
    if (queue->by_second.count == 0) {
        bucket_queue_advance(arena, &queue->by_rank);
        queue->lowest.first = queue->first_rank + (int)queue->by_rank.lowest;
        if (!queue->breaks_ties) {
            return true;
        }
        if (!sort_lowest_rank(arena, queue)) {
            return false;
        }
    }
    bucket_queue_advance(arena, &queue->by_second);
    queue->lowest.second = (int)queue->by_second.lowest;
    return true;
}
