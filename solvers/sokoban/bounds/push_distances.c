/* Fills a table of push distances by one search backward from each target, over box states. A
 * step costs 0, 1 or 2, so the search is Dijkstra's algorithm with a ring of three buckets. */
#include "sokoban/bounds/push_distances.h"

#include <string.h>

#include "core/budget_internal.h"

enum { MAX_STEP_COST = 2, RING = MAX_STEP_COST + 1 };

/* A move into a box state. A state has at most one for each direction. */
typedef struct {
    int from, cost;
} arrival;

typedef struct {
    arrival (*arrivals)[DIRECTIONS];
    uint8_t *arrival_count;
    int *cost_from;  /* by box state: the cost to the current target */
    int *ring[RING]; /* the open states, by cost modulo RING; at most once in each */
    size_t box_states;
} graph;

static void list_arrivals(graph *g, const search_direction *sd, const box_state_map *s,
                          const uint64_t *open, const int *height) {
    const board *b = sd->board;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int side = sd->pulls ? direction : opposite(direction);
        FOR_EACH_CELL_WHERE (cell, tile, b,
                             sd->movable[direction][tile] & open[tile] &
                                 steps_into(b, open, tile, direction, 1)) {
            int from = s->of[cell].by_side[side];
            int to = s->of[b->next[cell][direction]].by_side[side];
            if (from != NO_BOX_STATE && to != NO_BOX_STATE) {
                int lost = height ? height[player_before(sd, cell, direction)] -
                                        height[player_after(sd, cell, direction)]
                                  : 0;
                g->arrivals[to][g->arrival_count[to]++] = (arrival){from, 1 + lost};
            }
        }
    }
}

static void spread_costs(graph *g, int *counts) {
    for (int cost = 0, idle = 0; idle < RING; cost++) {
        int *waiting = g->ring[cost % RING];
        int *count = &counts[cost % RING];
        idle = *count ? 0 : idle + 1;
        while (*count > 0) {
            int box_state = waiting[--*count];
            for (int i = 0; g->cost_from[box_state] == cost && i < g->arrival_count[box_state];
                 i++) {
                arrival a = g->arrivals[box_state][i];
                if (cost + a.cost < g->cost_from[a.from]) {
                    g->cost_from[a.from] = cost + a.cost;
                    int bucket = (cost + a.cost) % RING;
                    g->ring[bucket][counts[bucket]++] = a.from;
                }
            }
        }
    }
}

static void arrive(graph *g, int *count, int box_state) {
    if (box_state != NO_BOX_STATE && g->cost_from[box_state] != 0) {
        g->ring[0][(*count)++] = box_state;
        g->cost_from[box_state] = 0;
    }
}

/* Sets `cost_from` for one target. Pushes may end with the player on any side of the box, but
 * pulls must leave him where he can walk to his start. */
static void measure_to(graph *g, const search_direction *sd, const distances *d, int target) {
    int counts[RING] = {0};
    for (size_t box_state = 0; box_state < g->box_states; box_state++) {
        g->cost_from[box_state] = INT32_MAX;
    }
    const cell_box_states *around = &d->box_states.of[target];
    arrive(g, counts,
           sd->pulls ? box_state_of(&d->box_states, target, sd->board->player)
                     : around->main_state);
    for (int side = 0; !sd->pulls && side < DIRECTIONS; side++) {
        arrive(g, counts, around->by_side[side]);
    }
    spread_costs(g, counts);
}

/* A cost too large for the table is capped, and so is still a lower bound. */
static bool fill_column(graph *g, pz_budget *budget, const search_direction *sd, distances *d,
                        int target) {
    distance *column = d->rows + d->target_of[target];
    column[(g->box_states + (size_t)d->target_of[target]) * (size_t)d->width] = 0;
    if (d->fixed && has(d->fixed, target)) {
        return true;
    }
    measure_to(g, sd, d, target);
    for (size_t box_state = 0; box_state < g->box_states; box_state++, column += d->width) {
        int cost = g->cost_from[box_state];
        *column = (distance)(cost == INT32_MAX ? UNREACHABLE : min_int(cost, UNREACHABLE - 1));
    }
    return pz_spend(budget, 6 * g->box_states);
}

static bool fill_rows(pz_arena *scratch, const search_direction *sd, distances *d,
                      const uint64_t *open, const int *height) {
    size_t box_states = (size_t)d->box_states.state_count;
    graph g = {.arrivals = pz_resize(scratch, NULL, box_states, sizeof *g.arrivals),
               .arrival_count = PZ_NEW_ZEROED(scratch, uint8_t, box_states),
               .cost_from = PZ_NEW(scratch, int, (RING + 1) * box_states),
               .box_states = box_states};
    if (!g.arrivals || !g.arrival_count || !g.cost_from) {
        return false;
    }
    for (size_t bucket = 0; bucket < RING; bucket++) {
        g.ring[bucket] = g.cost_from + (bucket + 1) * box_states;
    }
    list_arrivals(&g, sd, &d->box_states, open, height);
    for (size_t row = 0; row < box_states + (size_t)d->width; row++) {
        memset(d->rows + row * (size_t)d->width, UINT8_MAX, (size_t)d->width * sizeof *d->rows);
        if (!pz_spend(scratch->budget, (size_t)d->width / 4)) {
            return false;
        }
    }
    FOR_EACH_CELL (target, sd->board, sd->targets) {
        if (!fill_column(&g, scratch->budget, sd, d, target)) {
            return false;
        }
    }
    return true;
}

bool pz_distances_open(distances *d, pz_arena *arena, const search_direction *sd,
                       const uint64_t *fixed, const int *height) {
    const board *b = sd->board;
    DECLARE_CELL_SET(open, b);
    for (int tile = 0; tile < b->tiles; tile++) {
        open[tile] = b->floor[tile] & ~(fixed ? fixed[tile] : 0);
    }
    int *target_of = PZ_NEW(arena, int, cell_count(b));
    *d = (distances){.box_states = *sd->box_states, .fixed = fixed, .target_of = target_of};
    if (!target_of || (fixed && !pz_number_box_states(&d->box_states, arena, b, open))) {
        return false;
    }
    FOR_EACH_CELL (target, b, sd->targets) {
        target_of[target] = d->width++;
    }
    d->rows =
        PZ_NEW(arena, distance, (size_t)(d->box_states.state_count + d->width) * (size_t)d->width);
    pz_arena scratch = pz_arena_open(arena->budget);
    bool filled = d->rows && fill_rows(&scratch, sd, d, open, height);
    pz_arena_close(&scratch);
    return filled;
}

int *pz_steps_from(pz_arena *arena, const board *b, const uint64_t *from) {
    int *steps = PZ_NEW(arena, int, cell_count(b));
    int *queue = PZ_NEW(arena, int, (size_t)b->floor_count);
    if (!steps || !queue) {
        return NULL;
    }
    DECLARE_CELL_SET(unseen, b);
    set_difference(b, unseen, b->floor, from);
    int count = 0;
    FOR_EACH_CELL (cell, b, from) {
        queue[count++] = cell;
        steps[cell] = 0;
    }
    for (int done = 0; done < count; done++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = b->next[queue[done]][direction];
            if (has(unseen, next)) {
                set_remove(unseen, next);
                queue[count++] = next;
                steps[next] = steps[queue[done]] + 1;
            }
        }
    }
    pz_release(arena, queue);
    return steps;
}
