/* The slow path of the push queue: moving on to the next estimate. */
#include "sokoban/engines/pushes/push_queue.h"

bool pz_open_next_layer(push_queue *l) {
    do {
        l->estimate++;
    } while (l->later.items[l->estimate].count == 0);
    queued_push_list *layer = &l->later.items[l->estimate];
    for (size_t i = 0; i < layer->count; i++) {
        if (!add_to_list(l->arena, &l->ranks, layer->items[i].rank, layer->items[i]) ||
            !pz_spend(l->arena->budget, 1)) {
            return false;
        }
    }
    pz_release(l->arena, layer->items);
    *layer = (queued_push_list){0};
    l->best_rank = 0;
    return true;
}
