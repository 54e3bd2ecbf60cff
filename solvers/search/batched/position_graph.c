/* The search goes in rounds, each of which makes the graph half as large again.
 *
 * A round walks breadth first from the sources that are still open, and expands the positions that
 * it finds unexpanded. Then it measures backwards. A position's distance to a win is an upper bound
 * on its cost. Any solution ends in the graph or leaves it by an unexpanded position, so the
 * distance to the nearest of either is a lower bound. A position is *settled* if the two agree. */
#include "search/batched/position_graph.h"

#include "search/batched/key_store.h"

#define NO_NODE UINT32_MAX
#define NO_WAY UINT32_MAX

enum { LEAST_EXPANDED_IN_A_ROUND = 1024 };

typedef struct {
    uint32_t id; /* in the store */
    uint32_t lower, upper;
    uint16_t round; /* the last that queued it */
    uint8_t winning_move;
    bool is_expanded;
} node;

/* Nodes are numbered in the order in which the store got their keys. */
struct position_graph {
    pz_arena *arena;
    const pz_batched_search *search;
    key_store store;
    key_writer writer;
    PZ_ARRAY(uint32_t) chunk_starts; /* the first node of each of the store's chunks */
    PZ_ARRAY(node) nodes;
    PZ_ARRAY(uint32_t) edges;   /* for each node, where each move leads; or NO_NODE */
    PZ_ARRAY(uint32_t) sources; /* their nodes; NO_NODE once they are proven */
    PZ_ARRAY(uint32_t) queue;
    size_t moves; /* from a node */
    uint16_t round;
};

static uint32_t *edges_of(const position_graph *graph, uint32_t number) {
    return graph->edges.items + number * graph->moves;
}

static bool is_settled(const node *n) {
    return n->lower == n->upper;
}

/* ---- Growing ---- */

static bool add_node(position_graph *graph, uint32_t id) {
    node added = {id, .lower = 1, .upper = NO_WAY, .winning_move = NO_WINNING_MOVE};
    if ((id % MAX_BATCH == 0 &&
         !PZ_APPEND(graph->arena, &graph->chunk_starts, (uint32_t)graph->nodes.count)) ||
        !PZ_APPEND(graph->arena, &graph->nodes, added) ||
        !PZ_RESERVE(graph->arena, &graph->edges, graph->moves)) {
        return false;
    }
    for (size_t move = 0; move < graph->moves; move++) {
        graph->edges.items[graph->edges.count++] = NO_NODE;
    }
    return true;
}

/* Stores the successors, and leaves their nodes in the writer's `ids`. */
static bool add_nodes(position_graph *graph, const pz_successors *next, const uint32_t *parent_ids,
                      size_t parent_count) {
    if (!pz_keys_make_room(&graph->store, parent_count, NULL) ||
        !pz_keys_add(&graph->writer, next, parent_ids)) {
        return false;
    }
    for (size_t i = 0; i < next->count; i++) {
        uint32_t id = graph->writer.ids[i];
        if (id == NO_KEY) {
            id = pz_keys_find(&graph->store, successor_key(next, i));
        } else if (!add_node(graph, id)) {
            return false;
        }
        graph->writer.ids[i] = graph->chunk_starts.items[id >> BATCH_BITS] + id % MAX_BATCH;
    }
    return pz_spend(graph->arena->budget, 4 * next->count);
}

static bool expand(position_graph *graph, const uint32_t *batch, size_t count) {
    uint32_t ids[MAX_BATCH];
    pz_key keys[MAX_BATCH];
    for (size_t i = 0; i < count; i++) {
        ids[i] = graph->nodes.items[batch[i]].id;
        keys[i] = key_of(&graph->store, ids[i]);
    }
    const pz_batched_search *search = graph->search;
    const pz_successors *next = search->expander.expand(search->state, keys, count, WITH_EVERY_WIN);
    if (!next || !add_nodes(graph, next, ids, count)) {
        return false;
    }
    for (size_t i = 0; i < next->count; i++) {
        pz_origin origin = next->origins[i];
        edges_of(graph, batch[origin.parent])[origin.move] = graph->writer.ids[i];
    }
    for (size_t i = 0; i < count; i++) {
        graph->nodes.items[batch[i]].is_expanded = true;
        graph->nodes.items[batch[i]].winning_move = next->winning_moves[i];
    }
    graph->arena->budget->progress.expanded += count;
    return true;
}

/* What lies beyond a settled node can't change the cost of any source. */
static bool enqueue_open(position_graph *graph, const uint32_t *numbers, size_t count) {
    if (!PZ_RESERVE(graph->arena, &graph->queue, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        node *n = numbers[i] == NO_NODE ? NULL : &graph->nodes.items[numbers[i]];
        if (n && n->round != graph->round && !is_settled(n)) {
            n->round = graph->round;
            graph->queue.items[graph->queue.count++] = numbers[i];
        }
    }
    return pz_spend(graph->arena->budget, 2 * count);
}

/* Takes a batch of unexpanded nodes from the queue, from `*end` on, and moves that past them. */
static size_t take_batch(const position_graph *graph, size_t *end, uint32_t *batch) {
    size_t count = 0;
    for (; *end < graph->queue.count && count < graph->search->expander.batch; ++*end) {
        batch[count] = graph->queue.items[*end];
        count += !graph->nodes.items[batch[count]].is_expanded;
    }
    return count;
}

static bool grow(position_graph *graph) {
    size_t most_expanded = LEAST_EXPANDED_IN_A_ROUND + graph->nodes.count / 2;
    graph->round++;
    graph->queue.count = 0;
    bool goes_on = enqueue_open(graph, graph->sources.items, graph->sources.count);
    for (size_t at = 0, expanded = 0;
         goes_on && at < graph->queue.count && expanded < most_expanded;) {
        uint32_t batch[MAX_BATCH];
        size_t end = at;
        size_t count = take_batch(graph, &end, batch);
        goes_on = count == 0 || expand(graph, batch, count);
        expanded += count;
        for (; goes_on && at < end; at++) {
            uint32_t number = graph->queue.items[at];
            goes_on = graph->nodes.items[number].winning_move != NO_WINNING_MOVE ||
                      enqueue_open(graph, edges_of(graph, number), graph->moves);
        }
    }
    return goes_on;
}

/* ---- Measuring ---- */

/* The edges, turned round: node n is reached from `parents[starts[n]]` up to `starts[n + 1]`. */
typedef struct {
    size_t *starts;
    uint32_t *parents;
    uint32_t *queue, *distances; /* of the latest flood */
} reversed_graph;

static bool reverse(const position_graph *graph, pz_arena *arena, reversed_graph *back) {
    size_t count = graph->nodes.count;
    const uint32_t *edges = graph->edges.items;
    *back = (reversed_graph){PZ_NEW_ZEROED(arena, size_t, count + 2),
                             PZ_NEW(arena, uint32_t, graph->edges.count),
                             PZ_NEW(arena, uint32_t, count), PZ_NEW(arena, uint32_t, count)};
    bool goes_on = back->starts && back->parents && back->queue && back->distances;
    for (size_t i = 0; goes_on && i < graph->edges.count; i++) {
        if (edges[i] != NO_NODE) {
            back->starts[edges[i] + 2]++;
        }
        goes_on = pz_spend_in_loop(arena->budget, i);
    }
    for (size_t i = 2; goes_on && i < count + 2; i++) {
        back->starts[i] += back->starts[i - 1];
    }
    for (uint32_t from = 0; goes_on && from < count; from++) {
        const uint32_t *to = edges_of(graph, from);
        for (size_t move = 0; move < graph->moves; move++) {
            if (to[move] != NO_NODE) {
                back->parents[back->starts[to[move] + 1]++] = from;
            }
        }
        goes_on = pz_spend(arena->budget, graph->moves);
    }
    return goes_on;
}

/* Finds each node's distance to a win, perhaps supposing that every unexpanded node has one. */
static bool flood(const position_graph *graph, reversed_graph *back, bool unexpanded_wins) {
    size_t count = 0;
    for (uint32_t number = 0; number < graph->nodes.count; number++) {
        const node *n = &graph->nodes.items[number];
        bool wins = n->is_expanded ? n->winning_move != NO_WINNING_MOVE : unexpanded_wins;
        back->distances[number] = wins ? 1 : NO_WAY;
        back->queue[count] = number;
        count += wins;
    }
    for (size_t at = 0; at < count; at++) {
        uint32_t to = back->queue[at];
        for (size_t i = back->starts[to]; i < back->starts[to + 1]; i++) {
            if (back->distances[back->parents[i]] == NO_WAY) {
                back->distances[back->parents[i]] = back->distances[to] + 1;
                back->queue[count++] = back->parents[i];
            }
        }
        if (!pz_spend(graph->arena->budget, 2 * graph->moves)) {
            return false;
        }
    }
    return true;
}

static bool measure(position_graph *graph) {
    pz_arena scratch = pz_arena_open(graph->arena->budget);
    reversed_graph back;
    bool goes_on = reverse(graph, &scratch, &back) && flood(graph, &back, false);
    for (size_t i = 0; goes_on && i < graph->nodes.count; i++) {
        graph->nodes.items[i].upper = back.distances[i];
    }
    goes_on = goes_on && flood(graph, &back, true);
    for (size_t i = 0; goes_on && i < graph->nodes.count; i++) {
        graph->nodes.items[i].lower = back.distances[i];
    }
    pz_arena_close(&scratch);
    return goes_on;
}

/* ---- The sources ---- */

/* Writes as many moves as the node's upper bound. */
static void write_solution(const position_graph *graph, uint32_t number, uint8_t *moves) {
    const node *nodes = graph->nodes.items;
    while (nodes[number].upper > 1) {
        const uint32_t *to = edges_of(graph, number);
        uint8_t move = 0;
        while (to[move] == NO_NODE || nodes[to[move]].upper >= nodes[number].upper) {
            move++;
        }
        *moves++ = move;
        number = to[move];
    }
    *moves = nodes[number].winning_move;
}

static bool report(position_graph *graph, size_t source, pz_source_fn *on_proof, void *context) {
    uint32_t number = graph->sources.items[source];
    uint32_t cost = graph->nodes.items[number].upper;
    graph->sources.items[source] = NO_NODE;
    if (cost == NO_WAY) {
        return on_proof(context, source, NULL);
    }
    pz_move_list solution = {PZ_NEW(graph->arena, uint8_t, cost), cost, cost};
    if (solution.items) {
        write_solution(graph, number, solution.items);
    }
    bool goes_on = solution.items && on_proof(context, source, &solution);
    pz_release(graph->arena, solution.items);
    return goes_on && pz_spend(graph->arena->budget, 4 * (size_t)cost);
}

void pz_graph_solve(position_graph *graph, pz_source_fn *on_proof, void *context) {
    size_t open = graph->sources.count;
    while (open > 0 && grow(graph) && measure(graph)) {
        for (size_t source = 0; source < graph->sources.count; source++) {
            uint32_t number = graph->sources.items[source];
            if (number != NO_NODE && is_settled(&graph->nodes.items[number])) {
                open--;
                if (!report(graph, source, on_proof, context)) {
                    return;
                }
            }
        }
    }
}

bool pz_graph_add_source(position_graph *graph, pz_key key) {
    pz_successors alone = {1, key.width, (uint64_t *)key.words, .origins = &(pz_origin){0}};
    return add_nodes(graph, &alone, &(uint32_t){START_ID}, 1) &&
           PZ_APPEND(graph->arena, &graph->sources, graph->writer.ids[0]);
}

position_graph *pz_graph_new(pz_arena *arena, const pz_batched_search *search) {
    position_graph *graph = PZ_NEW(arena, position_graph, 1);
    if (!graph) {
        return NULL;
    }
    *graph = (position_graph){arena, search, .moves = search->expander.moves};
    bool is_open = pz_keys_open(&graph->store, arena, &search->expander) &&
                   pz_keys_open_writer(&graph->writer, &graph->store, arena) &&
                   add_node(graph, START_ID);
    return is_open ? graph : NULL;
}
