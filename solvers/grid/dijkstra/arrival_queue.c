/* The ring, the heap beside it, and the sorting of one bucket. */
#include "grid/dijkstra/arrival_queue.h"

#include <float.h>

enum { FEW_ARRIVALS = 12, SLOTS_PER_ARRIVAL = 2, MOST_SORTING_DEPTH = 4 };

static inline bool is_cheaper(const arrival *a, const arrival *b) {
    return is_less_sum(a->cost, b->cost);
}

/* ---- Sorting ---- */

static inline double cost_of(const arrival *a) {
    return a->cost.rounded;
}

static int by_cost(const void *a, const void *b) {
    return (cost_of(a) > cost_of(b)) - (cost_of(a) < cost_of(b));
}

/* Quick if no arrival is far from its place. */
static void sort_by_insertion(arrival *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (cost_of(&items[i]) < cost_of(&items[i - 1])) {
            arrival moved = items[i];
            size_t at = i;
            for (; at > 0 && cost_of(&moved) < cost_of(&items[at - 1]); at--) {
                items[at] = items[at - 1];
            }
            items[at] = moved;
        }
    }
}

/* Divides the range of some costs into equal slots. */
typedef struct {
    double low, high, slots_per_cost;
} slot_scale;

static inline uint32_t slot_of(const slot_scale *s, const arrival *a) {
    return (uint32_t)((cost_of(a) - s->low) * s->slots_per_cost);
}

static slot_scale scale_of(const arrival *items, size_t count) {
    slot_scale s = {.low = cost_of(items), .high = cost_of(items)};
    for (size_t i = 1; i < count; i++) {
        s.low = min_double(cost_of(&items[i]), s.low);
        s.high = max_double(cost_of(&items[i]), s.high);
    }
    double last_slot = (double)(SLOTS_PER_ARRIVAL * count - 1);
    s.slots_per_cost = last_slot / max_double(s.high - s.low, last_slot * DBL_MIN);
    return s;
}

/* A counting sort by slot. Returns the most arrivals that any slot has. */
static uint32_t deal_into_slots(slot_scale s, uint32_t *counts, const arrival *from,
                                arrival *restrict to, size_t count) {
    size_t slot_count = SLOTS_PER_ARRIVAL * count;
    uint32_t *slots = counts + slot_count;
    memset(counts, 0, slot_count * sizeof *counts);
    for (size_t i = 0; i < count; i++) {
        slots[i] = slot_of(&s, &from[i]);
        counts[slots[i]]++;
    }
    uint32_t most = 0;
    for (uint32_t slot = 0, first = 0; slot < slot_count; slot++) {
        uint32_t in_slot = counts[slot];
        most = in_slot > most ? in_slot : most;
        counts[slot] = first;
        first += in_slot;
    }
    for (size_t i = 0; i < count; i++) {
        to[counts[slots[i]]++] = from[i];
    }
    return most;
}

/* Brings each arrival near to its place in `to`, and spoils `from`. A crowded slot is divided in
 * the same way. */
/* NOLINTNEXTLINE(misc-no-recursion): its depth is limited */
static void sort_roughly(uint32_t *counts, arrival *from, arrival *to, size_t count, int depth) {
    slot_scale s = count > FEW_ARRIVALS ? scale_of(from, count) : (slot_scale){0};
    if (s.low == s.high) {
        memcpy(to, from, count * sizeof *to);
    } else if (depth == MOST_SORTING_DEPTH) {
        qsort(memcpy(to, from, count * sizeof *to), count, sizeof *to, by_cost);
    } else if (deal_into_slots(s, counts, from, to, count) > FEW_ARRIVALS) {
        for (size_t first = 0, end = 0; first < count; first = end) {
            uint32_t slot = slot_of(&s, &to[first]);
            while (end < count && slot_of(&s, &to[end]) == slot) {
                end++;
            }
            if (end - first > FEW_ARRIVALS) {
                memcpy(from, to + first, (end - first) * sizeof *to);
                sort_roughly(counts, from, to + first, end - first, depth + 1);
            }
        }
    }
}

static void sort_bucket(arrival_queue *q, arrival_list *bucket) {
    size_t count = bucket->count;
    q->sorted.count = q->taken = bucket->count = 0;
    q->in_ring -= count;
    if (!PZ_RESERVE(q->arena, &q->sorted, count) ||
        !PZ_RESERVE(q->arena, &q->counts, (SLOTS_PER_ARRIVAL + 1) * count)) {
        q->failed = true;
        return;
    }
    sort_roughly(q->counts.items, bucket->items, q->sorted.items, count, 0);
    sort_by_insertion(q->sorted.items, count);
    q->sorted.count = count;
}

/* ---- The heap ---- */

static void rise_from(arrival *items, size_t hole, arrival a) {
    for (; hole > 0 && is_cheaper(&a, &items[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        items[hole] = items[(hole - 1) / 2];
    }
    items[hole] = a;
}

static void push_on_heap(arrival_queue *q, arrival a) {
    if (PZ_RESERVE(q->arena, &q->heap, 1)) {
        rise_from(q->heap.items, q->heap.count++, a);
    } else {
        q->failed = true;
    }
}

/* The hole sinks to the bottom, and the last arrival rises from there. */
static arrival pop_from_heap(arrival_list *heap) {
    arrival *items = heap->items;
    arrival top = items[0];
    size_t count = --heap->count;
    size_t hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += is_cheaper(&items[child + 1], &items[child]);
        items[hole] = items[child];
    }
    rise_from(items, hole, items[count]);
    return top;
}

/* ---- The ring ---- */

bool pz_open_arrival_queue(arrival_queue *q, pz_arena *arena, double width, double reach) {
    size_t count = 4;
    while (count < MOST_ARRIVAL_BUCKETS && (double)(count - 2) * width < reach) {
        count *= 2;
    }
    *q = (arrival_queue){.arena = arena,
                         .ring = PZ_NEW_ZEROED(arena, arrival_list, count),
                         .mask = count - 1,
                         .buckets_per_cost = 1 / width,
                         .now = -1};
    return q->ring != NULL;
}

/* The number of an arrival's bucket, with a fraction. It never falls as the cost rises. */
static inline double place_of(const arrival_queue *q, const arrival *a) {
    return (a->cost.rounded - q->base) * q->buckets_per_cost;
}

void pz_queue_arrivals(arrival_queue *q, const arrival *arrivals, size_t count) {
    double first = (double)(q->now + 1);
    double end = first + (double)(int64_t)q->mask;
    size_t in_heap = q->heap.count;
    for (size_t i = 0; i < count; i++) {
        double place = place_of(q, &arrivals[i]);
        if (place >= first && place < end) {
            arrival_list *bucket = &q->ring[(size_t)(int64_t)place & q->mask];
            if (!PZ_APPEND(q->arena, bucket, arrivals[i])) {
                q->failed = true;
            }
        } else {
            push_on_heap(q, arrivals[i]);
        }
    }
    q->in_ring += count - (q->heap.count - in_heap);
    pz_count_steps(q->arena->budget, 16 * (q->heap.count - in_heap));
}

static bool is_heap_due(const arrival_queue *q) {
    return q->heap.count > 0 && place_of(q, q->heap.items) < (double)(q->now + 1);
}

/* Turns the ring until the cheapest arrival is not in it. False if there is no arrival. */
static bool turn_ring(arrival_queue *q) {
    while (!q->failed && q->taken == q->sorted.count && !is_heap_due(q)) {
        if (q->in_ring > 0) {
            arrival_list *bucket = &q->ring[(size_t)++q->now & q->mask];
            if (bucket->count > 0) {
                sort_bucket(q, bucket);
            }
        } else if (q->heap.count > 0) {
            q->base = q->heap.items[0].cost.rounded;
            q->now = 0;
        } else {
            return false;
        }
    }
    return !q->failed;
}

size_t pz_take_arrivals(arrival_queue *q, double span, size_t most, const arrival **taken) {
    if (!turn_ring(q)) {
        return 0;
    }
    size_t left = q->sorted.count - q->taken;
    if (left == 0 || (q->heap.count > 0 && is_cheaper(q->heap.items, &q->sorted.items[q->taken]))) {
        q->popped = pop_from_heap(&q->heap);
        *taken = &q->popped;
        return 1;
    }
    const arrival *first = &q->sorted.items[q->taken];
    arrival limit = {.cost = sum_with(first->cost, span)};
    if (q->heap.count > 0 && is_cheaper(q->heap.items, &limit)) {
        limit = q->heap.items[0];
    }
    size_t count = left < most ? left : most;
    if (is_cheaper(&limit, &first[count - 1])) {
        for (count = 1; !is_cheaper(&limit, &first[count]);) {
            count++;
        }
    }
    q->taken += count;
    *taken = first;
    return count;
}
