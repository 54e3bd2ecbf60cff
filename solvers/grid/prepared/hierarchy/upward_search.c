/* Every arc rises in rank, so settling the nodes in order of rank finds their least costs, with no
 * need to order them by cost. Nearly all the work is among the few highest nodes, which get arrays
 * and a bit set as their queue. The lower nodes share a heap. */
#include "grid/prepared/hierarchy/upward_search.h"

#include "grid/terrain/avx2.h"

/* A graph of up to the second number of nodes has them all at the top. */
enum { TOP_NODES = 4096, SMALL_GRAPH_NODES = 16384, WORD_BITS = 64 };

/* Far above any cost. All its bytes are the same, so that memset can fill it in. */
#define UNREACHED cost_of_priority(UINT64_C(0x7F7F7F7F7F7F7F7F))

typedef struct {
    upward_search *search;
    const upward_arcs *up, *opposite;
    bool tries_stalling; /* it pays only if the hierarchy is much larger than its core */
    top_nodes top;

    /* The lower nodes, with an entry for each arc into them: the node and the parent as its
     * priority, and the cost as its value. */
    pz_heap low;
} frontier;

static inline void reach_top(top_nodes top, uint32_t node, double cost, uint32_t parent) {
    size_t at = node - top.first;
    /* Chosen by a mask, since the processor could not predict a branch. */
    uint32_t is_better = -(uint32_t)(cost < top.costs[at]);
    top.parents[at] = (parent & is_better) | (top.parents[at] & ~is_better);
    top.costs[at] = min_double(cost, top.costs[at]);
    top.is_reached[at / WORD_BITS] |= UINT64_C(1) << at % WORD_BITS;
}

static inline bool reach(frontier *f, uint32_t node, double cost, uint32_t parent) {
    if (node >= f->top.first) {
        reach_top(f->top, node, cost, parent);
        return true;
    }
    __builtin_prefetch(&f->up->first[node]);
    return heap_push(f->search->arena, &f->low,
                     (heap_entry){(uint64_t)node << 32 | parent, priority_of(cost)});
}

static bool settle_low_nodes(frontier *f) {
    upward_search *s = f->search;
    while (f->low.count > 0) {
        label best = {INFINITY, (uint32_t)(f->low.items[0].priority >> 32), 0};
        const arc *a = f->up->arcs + f->up->first[best.node];
        const arc *end = f->up->arcs + f->up->first[best.node + 1];
        __builtin_prefetch(a);
        while (f->low.count > 0 && f->low.items[0].priority >> 32 == best.node) {
            heap_entry entry = heap_pop(&f->low);
            if (cost_of_priority(entry.value) < best.cost) {
                best = (label){cost_of_priority(entry.value), best.node, (uint32_t)entry.priority};
            }
        }
        uint32_t index = (uint32_t)s->labels.count;
        if (!PZ_APPEND(s->arena, &s->labels, best) ||
            !pz_spend(s->arena->budget, 16 + 4 * (size_t)(end - a))) {
            return false;
        }
        for (; a < end; a++) {
            if (!reach(f, a->to, best.cost + a->cost, index)) {
                return false;
            }
        }
    }
    return true;
}

/* Stall-on-demand: if coming down from a higher node is cheaper, no cheapest path rises through
 * this one. */
static inline bool is_stalled(const frontier *f, uint32_t node, double cost) {
    const arc *end = f->opposite->arcs + f->opposite->first[node + 1];
    double least = cost;
    for (const arc *a = f->opposite->arcs + f->opposite->first[node]; a < end; a++) {
        least = min_double(f->top.costs[a->to - f->top.first] + a->cost, least);
    }
    return least < cost;
}

/* Gives a node its label. No later node reads its cost, which is reset for the next search. */
static inline label take_label(top_nodes top, uint32_t at) {
    label taken = {top.costs[at], top.first + at, top.parents[at]};
    top.costs[at] = UNREACHED;
    return taken;
}

static bool settle_top_node(frontier *f, label settled) {
    upward_search *s = f->search;
    const top_nodes top = f->top;
    const arc *a = f->up->arcs + f->up->first[settled.node];
    const arc *end = f->up->arcs + f->up->first[settled.node + 1];
    pz_count_steps(s->arena->budget, 4 + (size_t)(end - a));
    if (f->tries_stalling && is_stalled(f, settled.node, settled.cost)) {
        return true;
    }
    for (uint32_t index = (uint32_t)s->labels.count; a < end; a++) {
        reach_top(top, a->to, settled.cost + a->cost, index);
    }
    return PZ_APPEND(s->arena, &s->labels, settled);
}

/* Settles those below the core, and clears their bits. That sets only later bits. */
static bool settle_top_nodes(frontier *f) {
    uint32_t count = f->search->graph->first_core - f->top.first;
    for (uint32_t word = 0; word * WORD_BITS < count; word++) {
        for (uint64_t *bits = &f->top.is_reached[word]; *bits;) {
            uint32_t at = word * WORD_BITS + (uint32_t)__builtin_ctzll(*bits);
            if (at >= count) {
                break;
            }
            *bits &= *bits - 1;
            if (!settle_top_node(f, take_label(f->top, at))) {
                return false;
            }
        }
    }
    return true;
}

static bool label_core_nodes(const frontier *f) {
    upward_search *s = f->search;
    const top_nodes top = f->top;
    size_t below_core = s->labels.count;
    for (uint32_t word = (s->graph->first_core - top.first) / WORD_BITS;
         top.first + word * WORD_BITS < s->graph->node_count; word++) {
        if (!PZ_RESERVE(s->arena, &s->labels, WORD_BITS)) {
            return false;
        }
        label *out = s->labels.items + s->labels.count;
        for (uint64_t bits = top.is_reached[word]; bits; bits &= bits - 1) {
            *out++ = take_label(top, word * WORD_BITS + (uint32_t)__builtin_ctzll(bits));
        }
        top.is_reached[word] = 0;
        s->labels.count = (size_t)(out - s->labels.items);
    }
    s->core_labels = s->labels.count - below_core;
    return true;
}

/* The cost across the core between two of its nodes, in the search's direction. A symmetric table
 * is always read along a row, which has fewer cache misses. */
static inline double cost_across(const upward_search *s, uint32_t near, uint32_t far) {
    const contracted_graph *graph = s->graph;
    bool is_row = s->direction == FORWARD || graph->up[FORWARD].arcs == graph->up[BACKWARD].arcs;
    return core_row(&graph->core, (is_row ? near : far) -
                                      graph->first_core)[(is_row ? far : near) - graph->first_core];
}

/* Drops each core label that a cheaper one reaches at no more cost across the core. A query looks
 * up every pair of the labels that remain, so this pays several times over. */
static void drop_dominated_labels(upward_search *s) {
    label *labels = s->labels.items + (s->labels.count - s->core_labels);
    size_t count = s->core_labels;
    for (size_t done = 0; done + 1 < count; done++) {
        size_t cheapest = done;
        for (size_t i = done + 1; i < count; i++) {
            cheapest = labels[i].cost < labels[cheapest].cost ? i : cheapest;
        }
        label kept = labels[cheapest];
        labels[cheapest] = labels[done];
        labels[done] = kept;
        size_t left = done + 1;
        for (size_t i = done + 1; i < count; i++) {
            label other = labels[i];
            labels[left] = other;
            left += kept.cost + cost_across(s, kept.node, other.node) >
                    other.cost * s->graph->tolerance;
        }
        pz_count_steps(s->arena->budget, count - done);
        count = left;
    }
    s->labels.count -= s->core_labels - count;
    s->core_labels = count;
}

static bool run(frontier *f) {
    const upward_search *s = f->search;
    for (size_t i = 0; i < s->seeds.count; i++) {
        if (!reach(f, s->seeds.items[i].node, s->seeds.items[i].cost, FROM_SEED | (uint32_t)i) ||
            !pz_spend(s->arena->budget, 4)) {
            return false;
        }
    }
    if (!settle_low_nodes(f) || !settle_top_nodes(f) || !label_core_nodes(f)) {
        return false;
    }
    if (!s->keeps_dominated) {
        drop_dominated_labels(f->search);
    }
    return true;
}

FOR_AVX2 static bool run_avx2(frontier *f) {
    return run(f);
}

/* The three arrays are one block, which starts at `costs`. */
static bool open_top_nodes(top_nodes *top, pz_arena *arena, const contracted_graph *graph) {
    size_t count = graph->node_count <= SMALL_GRAPH_NODES ? graph->node_count : TOP_NODES;
    size_t words = count / WORD_BITS + 1;
    top->first = graph->node_count - (uint32_t)count;
    top->costs = PZ_NEW(arena, double, count + words + count / 2 + 1);
    if (!top->costs) {
        return false;
    }
    memset(top->costs, (uint8_t)priority_of(UNREACHED), count * sizeof *top->costs);
    top->is_reached = memset(top->costs + count, 0, words * sizeof *top->is_reached);
    top->parents = (uint32_t *)(top->is_reached + words);
    return true;
}

/* Where the whole graph is the core, as on small maps, there is nothing to search. */
static bool label_seeds(upward_search *search) {
    search->labels.count = 0;
    if (!PZ_RESERVE(search->arena, &search->labels, search->seeds.count + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < search->seeds.count; i++) {
        const seed *s = &search->seeds.items[i];
        search->labels.items[i] = (label){s->cost, s->node, FROM_SEED | i};
    }
    search->labels.count = search->core_labels = search->seeds.count;
    return pz_spend(search->arena->budget, search->seeds.count);
}

bool pz_search_upward(upward_search *search) {
    const contracted_graph *graph = search->graph;
    if (graph->first_core == 0) {
        return label_seeds(search);
    }
    search->labels.count = search->core_labels = 0;
    if ((!search->top.costs && !open_top_nodes(&search->top, search->arena, graph)) ||
        !PZ_RESERVE(search->arena, &search->labels, 256)) {
        return false;
    }
    frontier f = {.search = search,
                  .up = &graph->up[search->direction],
                  .opposite = &graph->up[!search->direction],
                  .tries_stalling = graph->first_core > 3 * graph->core.count,
                  .top = search->top};
    bool searched = has_avx2() ? run_avx2(&f) : run(&f);
    pz_release(search->arena, f.low.items);
    search->arena->budget->progress.expanded += search->labels.count;
    return searched;
}

/* Lowers the labels of all core nodes by the ways through one entry. */
static void extend_from(const upward_search *search, label entry, label *extended) {
    for (uint32_t i = 0; i < search->graph->core.count; i++) {
        double cost = entry.cost + cost_across(search, entry.node, extended[i].node);
        extended[i].cost = min_double(cost, extended[i].cost);
    }
}

bool pz_extend_across_core(upward_search *search) {
    const contracted_graph *graph = search->graph;
    uint32_t count = graph->core.count;
    if (!PZ_RESERVE(search->arena, &search->labels, count)) {
        return false;
    }
    label *extended = search->labels.items + search->labels.count;
    for (uint32_t node = 0; node < count; node++) {
        extended[node] = (label){INFINITY, graph->first_core + node, 0};
    }
    for (size_t i = 0; i < search->core_labels; i++) {
        extend_from(search, core_labels_of(search)[i], extended);
        if (!pz_spend(search->arena->budget, count / 2)) {
            return false;
        }
    }
    search->labels.count -= search->core_labels;
    memmove(search->labels.items + search->labels.count, extended, count * sizeof *extended);
    search->labels.count += count;
    search->core_labels = count;
    return true;
}

const label *pz_find_label(const upward_search *search, uint32_t node) {
    const label *labels = search->labels.items;
    size_t count = search->labels.count;
    while (count > 1) {
        size_t half = count / 2;
        labels += labels[half].node <= node ? half : 0;
        count -= half;
    }
    return count == 1 && labels->node == node ? labels : NULL;
}

const seed *pz_seed_of(const upward_search *search, const label *l) {
    while (!(l->parent & FROM_SEED)) {
        l = &search->labels.items[l->parent];
    }
    return &search->seeds.items[l->parent & ~FROM_SEED];
}

bool pz_push_routes(const upward_search *search, const label *l, route_list *routes) {
    while (!(l->parent & FROM_SEED)) {
        const label *parent = &search->labels.items[l->parent];
        const arc *a = arc_between(&search->graph->up[search->direction], parent->node, l->node);
        __builtin_prefetch(&search->graph->route_words[a->route / 2]);
        route_id route = search->direction == FORWARD ? a->route : reversed_route(a->route);
        if (!PZ_APPEND(search->arena, routes, route)) {
            return false;
        }
        l = parent;
    }
    return true;
}

bool pz_push_core_routes(const contracted_graph *graph, pz_arena *arena, uint32_t from, uint32_t to,
                         route_list *routes) {
    while (to != from) {
        size_t pair =
            (size_t)(from - graph->first_core) * graph->core.count + to - graph->first_core;
        uint32_t previous = graph->first_core + graph->core.previous[pair];
        const arc *a = arc_between(&graph->up[FORWARD], previous, to);
        __builtin_prefetch(&graph->route_words[a->route / 2]);
        if (!PZ_APPEND(arena, routes, a->route)) {
            return false;
        }
        to = previous;
    }
    return true;
}
