/* Keeps the nodes' costs and parents in pages, and expands nodes. */
#include "grid/dijkstra/move_graph.h"

#include <math.h>

/* A page has the inverted priority_of each node's cost, so that 0 is dearer than any, and then each
 * node's parent. That is the parent's cell number times HEADINGS plus its side, or NO_PARENT, with
 * two flags above it. */
#define IS_QUEUED (UINT32_C(1) << 31)
#define BY_LINK (UINT32_C(1) << 30)
#define NO_PARENT (BY_LINK - 1)

static size_t place_in_page(const move_graph *g, size_t cell, int side) {
    return cell % PAGE_CELLS * (size_t)g->sides + (size_t)side;
}

static uint32_t *parents_in(const move_graph *g, uint64_t *page) {
    return (uint32_t *)(page + (size_t)PAGE_CELLS * (size_t)g->sides);
}

static uint64_t key_of_node(move_node node) {
    return cell_key((pz_pos){node.cell.row, node.cell.col * HEADINGS + node.side});
}

static move_node node_of_key(uint64_t key) {
    pz_pos packed = cell_of_key(key);
    return (move_node){{packed.row, packed.col / HEADINGS}, packed.col % HEADINGS};
}

side_costs pz_costs_of_turns(const terrain *t, facing from) {
    side_costs costs = {0};
    for (int side = 0; side < side_count(t); side++) {
        costs.by_side[side] = pz_cost_of_turn(t, from, steps_of(t).headings[side]);
    }
    return costs;
}

bool pz_move_graph_open(move_graph *g, pz_arena *arena, const terrain *t, bool backward) {
    *g = (move_graph){
        .terrain = t, .steps = steps_of(t), .sides = side_count(t), .backward = backward};
    g->side_turn_cost = pz_cost_of_turn(t, facing_on(g->steps.headings[0]), g->steps.headings[1]);
    size_t page_size = PAGE_CELLS * (size_t)g->sides * (sizeof(uint64_t) + sizeof(uint32_t));
    double reach = max_double(SQRT_2 * (t->greatest + t->least), g->side_turn_cost);
    return cell_pages_open(&g->nodes, arena, grid_cells(&t->grid), page_size) &&
           cost_queue_open(&g->queue, arena, t->least, reach);
}

static inline double cost_of_node(const move_graph *g, move_node node) {
    size_t cell = grid_index(&g->terrain->grid, node.cell);
    const uint64_t *page = page_of(&g->nodes, cell);
    uint64_t inverted = page ? page[place_in_page(g, cell, node.side)] : 0;
    return inverted ? cost_of_priority(~inverted) : INFINITY;
}

double pz_cost_of_node(const move_graph *g, move_node node) {
    return cost_of_node(g, node);
}

static inline double bound_from(const move_graph *g, pz_pos cell) {
    return g->target ? least_distance(g->terrain, cell, *g->target) * g->terrain->least : 0;
}

static inline void reach(move_graph *g, move_node node, double cost, uint32_t parent) {
    size_t cell = grid_index(&g->terrain->grid, node.cell);
    uint64_t *page = touch_page(&g->nodes, cell);
    size_t place = place_in_page(g, cell, node.side);
    if (!page) {
        g->queue.failed = true;
    } else if (~priority_of(cost) > page[place]) {
        page[place] = ~priority_of(cost);
        parents_in(g, page)[place] = parent | IS_QUEUED;
        cost_queue_push(&g->queue, (heap_entry){priority_of(cost + bound_from(g, node.cell)),
                                                key_of_node(node)});
    }
}

bool pz_start_from(move_graph *g, pz_cells cells, const side_costs *costs) {
    for (size_t i = 0; i < cells.count; i++) {
        for (int side = 0; side < g->sides && cost_at(g->terrain, cells.items[i]) > 0; side++) {
            reach(g, (move_node){cells.items[i], side}, costs->by_side[side], NO_PARENT);
        }
        if (!pz_spend(g->queue.arena->budget, 16)) {
            return false;
        }
    }
    return !g->queue.failed;
}

static inline void follow_step(move_graph *g, move_node node, double cost, uint32_t self,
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
        reach(g, (move_node){other, node.side}, cost + step, self);
    }
}

static void follow_links(move_graph *g, pz_pos cell, double cost, uint32_t self) {
    link_list links = pz_links_at(g->terrain, cell, g->backward);
    for (size_t i = 0; i < links.count; i++) {
        for (int side = 0; side < g->sides; side++) {
            reach(g, (move_node){links.items[i].to, side}, cost + links.items[i].cost,
                  self | BY_LINK);
        }
    }
    pz_count_steps(g->queue.arena->budget, 4 * links.count * (size_t)g->sides);
}

static inline void expand(move_graph *g, move_node node, double cost) {
    uint32_t self =
        (uint32_t)grid_index(&g->terrain->grid, node.cell) * HEADINGS + (uint32_t)node.side;
    int first = node.side;
    int end = g->steps.count;
    if (g->sides > 1) {
        end = first + 1;
        double turned = cost + g->side_turn_cost;
        reach(g, (move_node){node.cell, end == g->sides ? 0 : end}, turned, self);
        reach(g, (move_node){node.cell, (first == 0 ? g->sides : first) - 1}, turned, self);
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
    size_t cell = grid_index(&g->terrain->grid, node.cell);
    uint64_t *page = page_of(&g->nodes, cell);
    size_t place = place_in_page(g, cell, node.side);
    if (!page || !(parents_in(g, page)[place] & IS_QUEUED)) {
        return;
    }
    uint32_t *parent = &parents_in(g, page)[place];
    *parent &= ~IS_QUEUED;
    double cost = cost_of_priority(~page[place]);
    g->queue.failed |= !PZ_APPEND(g->queue.arena, &g->settled, ((settled_node){node, cost}));
    expand(g, node, cost);
}

/* Keeps only the last listing of each node that was expanded again. */
static void drop_outdated(move_graph *g) {
    size_t count = 0;
    for (size_t i = 0; i < g->settled.count; i++) {
        settled_node s = g->settled.items[i];
        g->settled.items[count] = s;
        count += s.cost == cost_of_node(g, s.node);
    }
    g->settled.count = count;
}

__attribute__((flatten)) search_end pz_settle_next_bucket(move_graph *g) {
    pz_budget *budget = g->queue.arena->budget;
    g->settled.count = 0;
    while (g->settled.count == 0) {
        if (!cost_queue_advance(&g->queue)) {
            return g->queue.failed ? SEARCH_STOPPED : SEARCH_EXHAUSTED;
        }
        const cost_bucket *bucket = current_bucket(&g->queue);
        for (size_t i = 0; i < bucket->count; i++) {
            take(g, bucket->items[i]);
            if (g->queue.failed || !pz_spend(budget, 12)) {
                return SEARCH_STOPPED;
            }
        }
        cost_queue_clear_bucket(&g->queue);
    }
    drop_outdated(g);
    budget->progress.expanded += g->settled.count;
    return SEARCH_FOUND;
}

double pz_estimate_of(const move_graph *g, const settled_node *s) {
    return s->cost + bound_from(g, s->node.cell);
}

bool pz_undo_move(const move_graph *g, move_node *node, bool *was_link) {
    const pz_grid *grid = &g->terrain->grid;
    for (size_t cell = grid_index(grid, node->cell);;) {
        uint64_t *page = page_of(&g->nodes, cell);
        uint32_t parent =
            page ? parents_in(g, page)[place_in_page(g, cell, node->side)] : NO_PARENT;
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
