/* Keeps the nodes' costs and parents in pages, and expands nodes. */
#include "grid/dijkstra/move_graph.h"

#include <math.h>

#include "core/compensated_sum.h"

/* A page has these for each side of each cell. They are packed, since memory limits the speed. */
typedef struct __attribute__((packed, aligned(4))) {
    uint64_t inverted_cost; /* the complement of its priority_of, so that 0 is dearer than any */
    uint32_t
        parent; /* its cell's number times HEADINGS plus its side, or NO_PARENT; and two flags */
} node_state;

#define IS_QUEUED (UINT32_C(1) << 31)
#define BY_LINK (UINT32_C(1) << 30)
#define NO_PARENT (BY_LINK - 1)

/* The states of a cell's sides; NULL if its page has not been touched. */
static inline node_state *states_of(const move_graph *g, pz_pos cell) {
    size_t index = grid_index(&g->terrain->grid, cell);
    node_state *page = page_of(&g->nodes, index);
    return page ? page + index % PAGE_CELLS * (size_t)g->sides : NULL;
}

static uint64_t key_of_node(move_node node) {
    return cell_key((pz_pos){node.cell.row, node.cell.col * HEADINGS + node.side});
}

static move_node node_of_key(uint64_t key) {
    return (move_node){{cell_of_key(key).row, (int)((uint32_t)key / HEADINGS)},
                       (int)(key % HEADINGS)};
}

side_costs pz_costs_of_turns(const terrain *t, facing from) {
    side_costs costs = {0};
    for (int side = 0; side < side_count(t); side++) {
        costs.by_side[side] = pz_cost_of_turn(t, from, steps_of(t).headings[side]);
    }
    return costs;
}

bool pz_move_graph_open(move_graph *g, pz_arena *arena, const terrain *t, bool backward) {
    *g = (move_graph){.terrain = t,
                      .steps = steps_of(t),
                      .sides = side_count(t),
                      .backward = backward,
                      .give_up_at = INT64_MAX};
    g->side_turn_cost = pz_cost_of_turn(t, facing_on(g->steps.headings[0]), g->steps.headings[1]);
    size_t page_size = PAGE_CELLS * (size_t)g->sides * sizeof(node_state);
    double reach = max_double(SQRT_2 * (t->greatest + t->least), g->side_turn_cost);
    return cell_pages_open(&g->nodes, arena, grid_cells(&t->grid), page_size) &&
           cost_queue_open(&g->queue, arena, t->least, reach);
}

bool pz_keep_errors(move_graph *g) {
    return cell_pages_open(&g->errors, g->queue.arena, grid_cells(&g->terrain->grid),
                           PAGE_CELLS * (size_t)g->sides * sizeof(double));
}

double pz_error_of_node(const move_graph *g, move_node node) {
    size_t index = grid_index(&g->terrain->grid, node.cell);
    const double *page = g->errors.arena ? page_of(&g->errors, index) : NULL;
    return page ? page[index % PAGE_CELLS * (size_t)g->sides + (size_t)node.side] : 0;
}

static __attribute__((noinline)) void keep_error(move_graph *g, move_node node, double error) {
    size_t index = grid_index(&g->terrain->grid, node.cell);
    double *page = touch_page(&g->errors, index);
    if (page) {
        page[index % PAGE_CELLS * (size_t)g->sides + (size_t)node.side] = error;
    }
    g->queue.failed |= !page;
}

double pz_cost_of_node(const move_graph *g, move_node node) {
    const node_state *states = states_of(g, node.cell);
    uint64_t inverted = states ? states[node.side].inverted_cost : 0;
    return inverted ? cost_of_priority(~inverted) : INFINITY;
}

static inline double bound_from(const move_graph *g, pz_pos cell) {
    return g->target ? least_distance(g->terrain, cell, *g->target) * g->terrain->least : 0;
}

/* Offers a node a move that costs `move`, after a way that costs `before`. */
static inline void improve(move_graph *g, move_node node, node_state *state, compensated_sum before,
                           double move, uint32_t parent) {
    double cost = before.rounded + move;
    if (~priority_of(cost) > state->inverted_cost) {
        if (g->errors.arena) {
            add_to_sum(&before, move);
            keep_error(g, node, before.error);
        }
        g->has_outdated |= (state->inverted_cost != 0) & !(state->parent & IS_QUEUED);
        *state = (node_state){~priority_of(cost), parent | IS_QUEUED};
        cost_queue_push(&g->queue, (heap_entry){priority_of(cost + bound_from(g, node.cell)),
                                                key_of_node(node)});
    }
}

static inline void reach(move_graph *g, move_node node, compensated_sum before, double move,
                         uint32_t parent) {
    size_t index = grid_index(&g->terrain->grid, node.cell);
    node_state *page = touch_page(&g->nodes, index);
    if (page) {
        improve(g, node, page + index % PAGE_CELLS * (size_t)g->sides + node.side, before, move,
                parent);
    }
    g->queue.failed |= !page;
}

bool pz_start_from(move_graph *g, pz_cells cells, const side_costs *costs) {
    for (size_t i = 0; i < cells.count; i++) {
        for (int side = 0; side < g->sides && cost_at(g->terrain, cells.items[i]) > 0; side++) {
            reach(g, (move_node){cells.items[i], side}, (compensated_sum){0}, costs->by_side[side],
                  NO_PARENT);
        }
        if (!pz_spend(g->queue.arena->budget, 16)) {
            return false;
        }
    }
    return !g->queue.failed;
}

static inline void follow_step(move_graph *g, move_node node, compensated_sum cost, uint32_t self,
                               int heading) {
    const terrain *t = g->terrain;
    pz_pos other = step_on(t->hex, node.cell, g->backward ? opposite(heading) : heading);
    double step = 0;
    if (!g->backward) {
        step = cost_of_step(t, node.cell, other, heading);
    } else if (cost_at(t, other) > 0) {
        step = cost_of_step(t, other, node.cell, heading);
    }
    if (step > 0) {
        reach(g, (move_node){other, node.side}, cost, step, self);
    }
}

static void follow_links(move_graph *g, pz_pos cell, compensated_sum cost, uint32_t self) {
    link_list links = pz_links_at(g->terrain, cell, g->backward);
    for (size_t i = 0; i < links.count; i++) {
        for (int side = 0; side < g->sides; side++) {
            reach(g, (move_node){links.items[i].to, side}, cost, links.items[i].cost,
                  self | BY_LINK);
        }
    }
    pz_count_steps(g->queue.arena->budget, 4 * links.count * (size_t)g->sides);
}

static inline void expand(move_graph *g, move_node node, node_state *states, compensated_sum cost) {
    uint32_t self =
        (uint32_t)grid_index(&g->terrain->grid, node.cell) * HEADINGS + (uint32_t)node.side;
    int first = node.side;
    int end = g->steps.count;
    if (g->sides > 1) {
        end = first + 1;
        int right = end == g->sides ? 0 : end;
        int left = (first == 0 ? g->sides : first) - 1;
        improve(g, (move_node){node.cell, right}, &states[right], cost, g->side_turn_cost, self);
        improve(g, (move_node){node.cell, left}, &states[left], cost, g->side_turn_cost, self);
    }
    for (int i = first; i < end; i++) {
        follow_step(g, node, cost, self, g->steps.headings[i]);
    }
    if (g->terrain->passages) {
        follow_links(g, node.cell, cost, self);
    }
}

/* Expands a node, unless that has been done since its cost last fell. */
static inline void take(move_graph *g, heap_entry entry) {
    move_node node = node_of_key(entry.value);
    node_state *states = states_of(g, node.cell);
    if (!states || !(states[node.side].parent & IS_QUEUED)) {
        return;
    }
    states[node.side].parent &= ~IS_QUEUED;
    double cost = cost_of_priority(~states[node.side].inverted_cost);
    g->queue.failed |= !PZ_APPEND(g->queue.arena, &g->settled, ((settled_node){node, cost}));
    expand(g, node, states, (compensated_sum){cost, pz_error_of_node(g, node)});
}

/* Keeps only the last listing of each node that was expanded again. */
static void drop_outdated(move_graph *g) {
    size_t count = 0;
    for (size_t i = 0; i < g->settled.count; i++) {
        settled_node s = g->settled.items[i];
        g->settled.items[count] = s;
        count += s.cost == pz_cost_of_node(g, s.node);
    }
    g->settled.count = count;
    g->has_outdated = false;
}

/* Starts to load the states that a node will need: its own, and those of the cell that it faces. */
static inline void prefetch(const move_graph *g, heap_entry entry) {
    move_node node = node_of_key(entry.value);
    pz_pos ahead = step_from(node.cell, g->steps.headings[node.side]);
    __builtin_prefetch(states_of(g, node.cell));
    if (g->sides > 1 && grid_holds(&g->terrain->grid, ahead)) {
        __builtin_prefetch(states_of(g, ahead));
    }
}

__attribute__((flatten)) search_end pz_settle_next_bucket(move_graph *g) {
    enum { LOOKAHEAD = 6 };
    pz_budget *budget = g->queue.arena->budget;
    g->settled.count = 0;
    while (g->settled.count == 0) {
        if (!cost_queue_advance(&g->queue)) {
            return g->queue.failed ? SEARCH_STOPPED : SEARCH_EXHAUSTED;
        }
        const cost_bucket *bucket = current_bucket(&g->queue);
        for (size_t i = 0; i < bucket->count; i++) {
            if (i + LOOKAHEAD < bucket->count) {
                prefetch(g, bucket->items[i + LOOKAHEAD]);
            }
            take(g, bucket->items[i]);
            if (g->queue.failed || !pz_spend(budget, 12) || pz_work_done(budget) > g->give_up_at) {
                return SEARCH_STOPPED;
            }
        }
        cost_queue_clear_bucket(&g->queue);
    }
    if (g->has_outdated) {
        drop_outdated(g);
    }
    budget->progress.expanded += g->settled.count;
    return SEARCH_FOUND;
}

double pz_estimate_of(const move_graph *g, const settled_node *s) {
    return s->cost + bound_from(g, s->node.cell);
}

bool pz_undo_move(const move_graph *g, move_node *node, bool *was_link) {
    const pz_grid *grid = &g->terrain->grid;
    for (size_t cell = grid_index(grid, node->cell);;) {
        const node_state *states = states_of(g, node->cell);
        uint32_t parent = states ? states[node->side].parent : NO_PARENT;
        *was_link = parent & BY_LINK;
        parent &= NO_PARENT;
        if (parent == NO_PARENT) {
            return false;
        }
        int before = (int)(parent / HEADINGS);
        *node = (move_node){{before / grid->cols, before % grid->cols}, (int)(parent % HEADINGS)};
        if (*was_link || (size_t)before != cell) {
            return true;
        }
    }
}
