/* The layered search on random graphs, against a plain search, while its threads are cut short in
 * the middle of their expansions. */
#include <unistd.h>

#include "lender.h"
#include "search/layered/layered_search.h"

enum { NODES = 6000, MOST_EDGES = 4 * NODES, NO_EDGE = -1 };

/* The path sought goes from node 0 to node 1. */
typedef struct {
    bool breaks_ties;
    int edge_count;
    struct {
        int end[SIDES];  /* the node that each side leaves by it */
        int next[SIDES]; /* the next edge from that node */
        counts cost;
    } edges[MOST_EDGES];
    int first_edge[NODES][SIDES];
    counts least;
} graph;

static graph g;

static counts sum_of(counts one, counts other) {
    return (counts){one.first + other.first, one.second + other.second};
}

/* By the method of Bellman and Ford. */
static counts least_cost(void) {
    static counts to[NODES];
    for (int node = 0; node < NODES; node++) {
        to[node] = (counts){node == 0 ? 0 : NO_SOLUTION, 0};
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < g.edge_count; i++) {
            const int *end = g.edges[i].end;
            if (to[end[FORWARD]].first != NO_SOLUTION &&
                is_less(sum_of(to[end[FORWARD]], g.edges[i].cost), to[end[BACKWARD]])) {
                to[end[BACKWARD]] = sum_of(to[end[FORWARD]], g.edges[i].cost);
                has_changed = true;
            }
        }
    }
    return to[1];
}

/* The nodes lie on a ring with 0 and 1 opposite, and edges are short, so that paths are long. */
static int node_at(int place) {
    place = (place + NODES) % NODES;
    return place % (NODES / 2) * 2 + place / (NODES / 2);
}

static void draw_graph(pz_random *random, bool breaks_ties) {
    g.breaks_ties = breaks_ties;
    g.edge_count = random_between(random, 2 * NODES, MOST_EDGES);
    memset(g.first_edge, NO_EDGE, sizeof g.first_edge);
    for (int i = 0; i < g.edge_count; i++) {
        int place = random_between(random, 0, NODES - 1);
        g.edges[i].end[FORWARD] = node_at(place);
        g.edges[i].end[BACKWARD] = node_at(place + random_between(random, -200, 200));
        g.edges[i].cost.first = random_between(random, 0, 3);
        g.edges[i].cost.second = breaks_ties ? random_between(random, 0, 1) : 0;
        for (int side = 0; side < SIDES; side++) {
            g.edges[i].next[side] = g.first_edge[g.edges[i].end[side]][side];
            g.first_edge[g.edges[i].end[side]][side] = i;
        }
    }
    g.least = least_cost();
}

static bool reach(layer_worker *w, int node, uint32_t parent, counts cost) {
    uint64_t key = (uint64_t)node;
    uint32_t hash = state_hash(&w->states, &key);
    arrival a = {&key, hash, state_find(&w->states, &key, hash), {.parent = parent, .cost = cost}};
    return is_no_better(w, &a) || !may_improve(w, cost) || layer_reach(w, &a, 2 * cost.first);
}

/* Now and then a lent thread is stopped, and then leaves out the rest of the children. */
static bool expand(layer_worker *w, uint32_t id) {
    pz_budget *own = w->arena->budget;
    REQUIRE(w->best->lower_bound <= g.least.first, "a false bound");
    counts cost = path_to(w, id, w->side).cost;
    int edge = g.first_edge[*state_key(&w->states, id)][w->side];
    for (; edge != NO_EDGE && pz_spend(own, 1000); edge = g.edges[edge].next[w->side]) {
        if (own->is_lent && edge % 64 == 0) {
            pz_budget_cancel(own);
            pz_poll(own);
        } else if (!reach(w, g.edges[edge].end[!w->side], id, sum_of(cost, g.edges[edge].cost))) {
            return false;
        }
        /* So that threads interleave, even on one processor. On a busy machine, sched_yield would
         * give a whole time slice to another process. */
        if (edge % 16 == 1) {
            usleep(1);
        }
    }
    return layer_close(w, id);
}

static bool offer(layer_worker *w, uint32_t id) {
    if (w->arena->budget->is_lent && id % 2) {
        pz_budget_cancel(w->arena->budget);
        return pz_poll(w->arena->budget);
    }
    counts cost = sum_of(path_to(w, id, FORWARD).cost, path_to(w, id, BACKWARD).cost);
    if (is_less(cost, counts_of(w->best))) {
        pz_replace_solution(w->best, PZ_NEW_ZEROED(w->best->arena, uint8_t, 1), 0, cost);
    }
    return true;
}

static void *open_search(void *best, pz_arena *arena, const void *settings, int variant) {
    (void)settings;
    (void)variant;
    layer_worker *w = PZ_NEW(arena, layer_worker, 1);
    layered_puzzle puzzle = {1, g.breaks_ties, 1, {true, true}, expand, offer};
    REQUIRE(w && pz_layered_open(w, arena, best, &puzzle), "no memory");
    for (int side = 0; side < SIDES; side++) {
        REQUIRE(pz_begin_starts(w, side, 0, 1) && reach(w, side, NO_STATE, (counts){0, 0}) &&
                    pz_end_starts(w),
                "no start");
    }
    return w;
}

static void *join_search(void *best, pz_arena *arena, const void *settings, const void *first) {
    (void)settings;
    layer_worker *w = PZ_NEW(arena, layer_worker, 1);
    *w = pz_layered_join(((const layer_worker *)first)->search, arena, best);
    return w;
}

static void close_search(void *self) {
    pz_layered_close(self);
}

static pz_workspace new_workspace(void *context, pz_arena *arena) {
    (void)context;
    pz_incumbent *best = PZ_NEW(arena, pz_incumbent, 1);
    *best = pz_no_incumbent(arena, NULL, NULL);
    best->second_count = NO_SOLUTION;
    best->proves_second_count = g.breaks_ties;
    return (pz_workspace){best, best};
}

START_TEST(the_least_cost_is_proven_however_threads_are_stopped) {
    const pz_engine engine = {open_search, pz_layered_run, close_search,
                              .schedule = {FINDING | PROVING | BREAKING_TIES, .share = 1},
                              .join = join_search};
    pz_random random = {70 + (uint64_t)_i};
    int loans = 0;
    for (int round = 0; round < 8 * rounds(); round++) {
        renew_budget();
        draw_graph(&random, _i);
        lender from = {.max_loans = round % 4 * 40, .polls_per_loan = round % 2 ? 3 : INT32_MAX};
        pz_budget_lend_threads(budget, THREADS, lend, &from);
        pz_workspace own = new_workspace(NULL, &budget->kept);
        pz_run_portfolio(&(pz_portfolio){&engine, 1, own, .new_workspace = new_workspace});
        join_loans(&from);
        loans += from.count;
        REQUIRE(pz_is_decided(own.best) && own.best->cost == g.least.first &&
                    (own.best->cost == NO_SOLUTION || own.best->second_count == g.least.second),
                "round %d: %d, not %d", round, own.best->cost, g.least.first);
    }
    ck_assert_int_gt(loans, THREADS + THREADS);
}
END_TEST

void add_layered_search_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_least_cost_is_proven_however_threads_are_stopped, 0, 2);
}
