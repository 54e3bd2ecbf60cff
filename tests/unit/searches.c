/* The searches of solvers/search/ on a toy puzzle, against the Bellman-Ford algorithm.
 *
 * The puzzle is a walk on a random graph whose arcs have unequal costs. A position is a vertex,
 * written in a number of words that is chosen at run time. The bound is 0 at many vertices. */
#include "unit.h"

enum { VERTICES = 24, SEARCH_MAX_MOVES = 4, SEARCH_MAX_KEY_WORDS = 5, GOAL = VERTICES - 1 };
enum { FIRST_MOVE = 100, FAR = 1000000, GRAPHS = 300 };

typedef struct {
    size_t words;
    bool is_two_way; /* arcs come in pairs, whose numbers differ in the lowest bit */
    int head[VERTICES][SEARCH_MAX_MOVES], cost[VERTICES][SEARCH_MAX_MOVES];
    int from_start[VERTICES], to_goal[VERTICES];
} search_puzzle;

typedef struct {
    uint64_t vertex;
    uint64_t copies[]; /* of the vertex, to fill `words` */
} search_state;

#include "search/astar.h"
#include "search/beam.h"
#include "search/bidirectional.h"
#include "search/ida_star.h"
#include "search/portfolio.h"

static inline size_t key_words(const search_puzzle *puzzle) {
    return puzzle->words;
}

static inline size_t state_size(const search_puzzle *puzzle) {
    return puzzle->words * sizeof(uint64_t);
}

static void write_vertex(const search_puzzle *puzzle, int vertex, uint64_t *words) {
    for (size_t i = 0; i < puzzle->words; i++) {
        words[i] = (uint64_t)vertex;
    }
}

static int vertex_after(const search_puzzle *puzzle, const search_state *state, int move) {
    for (size_t i = 1; i < puzzle->words; i++) {
        REQUIRE(state->copies[i - 1] == state->vertex, "part of a position was lost");
    }
    return move == NO_MOVE ? (int)state->vertex : puzzle->head[state->vertex][move - FIRST_MOVE];
}

static inline const uint64_t *key_of(const search_state *state) {
    return (const void *)state;
}

static inline void read_key(const search_puzzle *puzzle, const uint64_t *key, search_state *state) {
    memcpy(state, key, state_size(puzzle));
}

static inline int list_moves(const search_puzzle *puzzle, const search_state *state,
                             uint8_t *moves) {
    int count = 0;
    for (int arc = 0; arc < SEARCH_MAX_MOVES; arc++) {
        if (puzzle->cost[state->vertex][arc] > 0) {
            moves[count++] = (uint8_t)(FIRST_MOVE + arc);
        }
    }
    return count;
}

static inline void make_move(const search_puzzle *puzzle, const search_state *from, int move,
                             search_state *to) {
    write_vertex(puzzle, vertex_after(puzzle, from, move), (void *)to);
}

static inline int move_cost(const search_puzzle *puzzle, const search_state *from, int move) {
    return puzzle->cost[from->vertex][move - FIRST_MOVE];
}

static inline int inverse_move(const search_puzzle *puzzle, const search_state *from, int move) {
    (void)from;
    return puzzle->is_two_way && move != NO_MOVE ? move ^ 1 : NO_MOVE;
}

static inline bool is_goal(const search_puzzle *puzzle, const search_state *state) {
    return vertex_after(puzzle, state, NO_MOVE) == GOAL;
}

/* A consistent bound, which is 0 near the end that the distance is to. */
static int weakened(int distance) {
    enum { MOST = 20, SLACK = 6 };
    return distance < SLACK ? 0 : (distance < MOST ? distance : MOST) - SLACK;
}

/* On a one-way graph it is not even consistent, so A* has to open positions again. */
static inline int bound_to_goal(const search_puzzle *puzzle, const search_state *state) {
    return puzzle->is_two_way || state->vertex % 2 ? weakened(puzzle->to_goal[state->vertex]) : 0;
}

static inline size_t steps_per_move(const search_puzzle *puzzle) {
    return puzzle->words;
}

static inline int beam_score(const search_puzzle *puzzle, const search_state *state) {
    return bound_to_goal(puzzle, state);
}

static inline uint64_t beam_hash(const search_puzzle *puzzle, const search_state *state) {
    return (uint64_t)(vertex_after(puzzle, state, NO_MOVE) + 1) * UINT64_C(0x100000001);
}

static inline int null_move(const search_state *state) {
    (void)state;
    return NO_MOVE;
}

static inline int key_after_move(const search_puzzle *puzzle, const search_state *state, int move,
                                 uint64_t *key) {
    write_vertex(puzzle, vertex_after(puzzle, state, move), key);
    return inverse_move(puzzle, state, move);
}

static inline void bounds_after_move(const search_puzzle *puzzle, const search_state *state,
                                     int move, int bounds[SIDES]) {
    bounds[FROM_START] = weakened(puzzle->to_goal[vertex_after(puzzle, state, move)]);
    bounds[FROM_GOAL] = weakened(puzzle->from_start[vertex_after(puzzle, state, move)]);
}

static void lower(int *distance, int other) {
    *distance = other < *distance ? other : *distance;
}

static void measure_distances(search_puzzle *graph) {
    for (int v = 0; v < VERTICES; v++) {
        graph->from_start[v] = v == 0 ? 0 : FAR;
        graph->to_goal[v] = v == GOAL ? 0 : FAR;
    }
    for (int i = 0; i < VERTICES * VERTICES * SEARCH_MAX_MOVES; i++) {
        int tail = i / SEARCH_MAX_MOVES % VERTICES;
        int head = graph->head[tail][i % SEARCH_MAX_MOVES];
        int cost = graph->cost[tail][i % SEARCH_MAX_MOVES];
        if (cost > 0) {
            lower(&graph->from_start[head], graph->from_start[tail] + cost);
            lower(&graph->to_goal[tail], graph->to_goal[head] + cost);
        }
    }
}

static search_puzzle random_graph(int seed, bool is_two_way) {
    pz_random random = {(uint64_t)seed};
    search_puzzle graph = {.words = (size_t)random_between(&random, 1, SEARCH_MAX_KEY_WORDS),
                           .is_two_way = is_two_way};
    for (int i = 0; i < 3 * VERTICES; i++) {
        int tail = random_between(&random, 0, GOAL);
        int head = random_between(&random, 0, GOAL);
        int arc = random_between(&random, 0, SEARCH_MAX_MOVES - 1);
        if (graph.cost[tail][arc] == 0 && !(is_two_way && graph.cost[head][arc ^ 1] > 0)) {
            graph.head[tail][arc] = head;
            graph.cost[tail][arc] = random_between(&random, 1, 7);
            if (is_two_way) {
                graph.head[head][arc ^ 1] = tail;
                graph.cost[head][arc ^ 1] = graph.cost[tail][arc];
            }
        }
    }
    measure_distances(&graph);
    return graph;
}

static const search_state *state_of(const search_puzzle *graph, int vertex) {
    search_state *state = new_states(&budget->kept, graph, 1);
    write_vertex(graph, vertex, (void *)state);
    return state;
}

/* The solution, if there is one, must be a walk to the goal at the cost that is claimed. */
static void check_walk(const search_puzzle *graph, const pz_incumbent *best) {
    int vertex = 0;
    int cost = 0;
    for (size_t i = 0; i < best->moves.count; i++) {
        int arc = best->moves.items[i] - FIRST_MOVE;
        REQUIRE(graph->cost[vertex][arc] > 0, "move %zu is not legal", i);
        cost += graph->cost[vertex][arc];
        vertex = graph->head[vertex][arc];
    }
    REQUIRE(best->cost == NO_SOLUTION || (vertex == GOAL && cost == best->cost),
            "a wrong solution");
}

static void check_proof(const search_puzzle *graph, const pz_incumbent *best) {
    int least = graph->to_goal[0] == FAR ? NO_SOLUTION : graph->to_goal[0];
    REQUIRE(best->cost == least && best->lower_bound == least, "cost %d and bound %d, not %d",
            best->cost, best->lower_bound, least);
    check_walk(graph, best);
}

START_TEST(astar_proves_the_least_cost_or_that_there_is_none) {
    int unsolvable = 0;
    for (int seed = 0; seed < GRAPHS * rounds(); seed++) {
        search_puzzle graph = random_graph(seed, _i);
        pz_incumbent best = pz_no_incumbent(&budget->kept, NULL, NULL);
        astar_search search;
        ck_assert(astar_open(&search, &budget->kept, &graph, state_of(&graph, 0), &best));
        while (!pz_is_proven(&best)) {
            REQUIRE(astar_run(&search, pz_work_done(budget) + 1), "stopped");
        }
        check_proof(&graph, &best);
        unsolvable += best.cost == NO_SOLUTION;
        renew_budget();
    }
    ck_assert(unsolvable > 0 && unsolvable < GRAPHS * rounds() / 2);
}
END_TEST

START_TEST(a_beam_finds_a_solution_and_ida_star_the_cheapest) {
    for (int seed = 0; seed < GRAPHS * rounds(); seed++) {
        search_puzzle graph = random_graph(seed, _i);
        const search_state *start = state_of(&graph, 0);
        pz_incumbent found = pz_no_incumbent(&budget->kept, NULL, NULL);
        ck_assert(beam_improve(&graph, start, VERTICES, &found));
        ck_assert((found.cost == NO_SOLUTION) == (graph.to_goal[0] == FAR));
        check_walk(&graph, &found);
        if (found.cost != NO_SOLUTION) { /* else IDA* would go round the cycles for ever */
            pz_incumbent best = seed % 2 ? found : pz_no_incumbent(&budget->kept, NULL, NULL);
            ida_search search = ida_open(&budget->kept, &graph, start, &best);
            ck_assert(ida_run(&search, INT64_MAX));
            check_proof(&graph, &best);
        }
        renew_budget();
    }
}
END_TEST

START_TEST(the_bidirectional_search_proves_the_least_cost) {
    for (int seed = 0; seed < GRAPHS * rounds(); seed++) {
        search_puzzle graph = random_graph(seed, true);
        const search_state *ends[SIDES] = {state_of(&graph, 0), state_of(&graph, GOAL)};
        pz_incumbent best = pz_no_incumbent(&budget->kept, NULL, NULL);
        bidirectional_search search;
        ck_assert(bidirectional_open(&search, &budget->kept, &graph, ends, &best) &&
                  bidirectional_run(&search, INT64_MAX));
        check_proof(&graph, &best);
        renew_budget();
    }
}
END_TEST

START_TEST(a_cost_too_large_for_the_bidirectional_search_proves_nothing) {
    search_puzzle graph = {.words = 1, .is_two_way = true, .head[0][0] = GOAL};
    graph.cost[0][0] = graph.cost[GOAL][1] = 70000;
    const search_state *ends[SIDES] = {state_of(&graph, 0), state_of(&graph, GOAL)};
    pz_incumbent best = pz_no_incumbent(&budget->kept, NULL, NULL);
    bidirectional_search search;
    ck_assert(bidirectional_open(&search, &budget->kept, &graph, ends, &best));
    ck_assert(!bidirectional_run(&search, INT64_MAX) && !pz_is_proven(&best));
}
END_TEST

/* The context of a portfolio's engines. */
typedef struct {
    search_puzzle graph;
    pz_incumbent best;
    int beams;
} toy_solve;

static void *open_astar(void *context, pz_arena *arena, const void *settings, int variant) {
    (void)settings, (void)variant;
    toy_solve *solve = context;
    astar_search *search = PZ_NEW(arena, astar_search, 1);
    return astar_open(search, arena, &solve->graph, state_of(&solve->graph, 0), &solve->best)
               ? search
               : NULL;
}

static slice_end run_astar(void *search, int64_t until) {
    return astar_run(search, until) ? SLICE_USED : ENGINE_ENDED;
}

/* A beam can't pause, so it runs as it opens. Its variant is its width. */
static void *run_beam(void *context, pz_arena *arena, const void *settings, int variant) {
    (void)arena, (void)settings;
    toy_solve *solve = context;
    ck_assert_int_eq(variant, ++solve->beams);
    beam_improve(&solve->graph, state_of(&solve->graph, 0), (size_t)variant, &solve->best);
    return NULL;
}

START_TEST(a_portfolio_restarts_a_finder_and_proves_only_if_asked) {
    const pz_engine engines[] = {
        {run_beam, .schedule = {FINDING, 1, 0, RESTARTS, 1}},
        {open_astar, run_astar, .schedule = {FINDING | PROVING, 1, .delay = 5000}},
    };
    int restarted = 0;
    int unproven = 0;
    for (int seed = 0; seed < GRAPHS * rounds(); seed++) {
        toy_solve solve = {random_graph(seed, false), pz_no_incumbent(&budget->kept, NULL, NULL),
                           0};
        solve.best.accepts_any = _i;
        pz_run_portfolio(&(pz_portfolio){engines, COUNT(engines), .own = {&solve, &solve.best}});
        ck_assert(pz_is_decided(&solve.best));
        (pz_is_proven(&solve.best) ? check_proof : check_walk)(&solve.graph, &solve.best);
        restarted += solve.beams > 1;
        unproven += !pz_is_proven(&solve.best);
        renew_budget();
    }
    ck_assert(restarted > 0 && (unproven > 0) == _i);
}
END_TEST

void add_search_tests(TCase *tests) {
    tcase_add_loop_test(tests, astar_proves_the_least_cost_or_that_there_is_none, 0, 2);
    tcase_add_loop_test(tests, a_beam_finds_a_solution_and_ida_star_the_cheapest, 0, 2);
    tcase_add_loop_test(tests, a_portfolio_restarts_a_finder_and_proves_only_if_asked, 0, 2);
    tcase_add_test(tests, the_bidirectional_search_proves_the_least_cost);
    tcase_add_test(tests, a_cost_too_large_for_the_bidirectional_search_proves_nothing);
}
