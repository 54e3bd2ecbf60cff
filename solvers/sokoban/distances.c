/* One search back from each target, over stances. */
#include "sokoban/distances.h"

#include <string.h>

#include "core/budget_internal.h"

enum { MAX_STEP_COST = 2, RING = MAX_STEP_COST + 1 };

/* A move that ends in some stance. Each stance has at most one for each direction. */
typedef struct {
    int from, cost;
} arrival;

typedef struct {
    arrival (*arrivals)[DIRECTIONS];
    uint8_t *arrival_count;
    int *cost_from;  /* by stance, to the present target */
    int *ring[RING]; /* the stances waiting, by cost. A stance is in each at most once */
    size_t stances;
} graph;

static void list_arrivals(graph *g, const way *w, const sides *s, const uint64_t *open,
                          const int *height) {
    const board *b = w->board;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int side = w->pulls ? direction : opposite(direction);
        FOR_EACH_CELL (cell, b,
                       w->movable[direction][tile] & open[tile] &
                           steps_into(b, open, tile, direction, 1)) {
            int from = s->of[cell].stance[side];
            int to = s->of[b->next[cell][direction]].stance[side];
            if (from != NO_STANCE && to != NO_STANCE) {
                int lost = height ? height[stand_for(w, cell, direction)] -
                                        height[player_after(w, cell, direction)]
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
            int stance = waiting[--*count];
            for (int i = 0; g->cost_from[stance] == cost && i < g->arrival_count[stance]; i++) {
                arrival a = g->arrivals[stance][i];
                if (cost + a.cost < g->cost_from[a.from]) {
                    int bucket = (g->cost_from[a.from] = cost + a.cost) % RING;
                    g->ring[bucket][counts[bucket]++] = a.from;
                }
            }
        }
    }
}

static void arrive(graph *g, int *count, int stance) {
    if (stance != NO_STANCE && g->cost_from[stance] != 0) {
        g->cost_from[g->ring[0][(*count)++] = stance] = 0;
    }
}

/* Pushes may leave the player anywhere, but pulls only where he could walk to his start. */
static void measure_to(graph *g, const way *w, const distances *d, int target) {
    int counts[RING] = {0};
    for (size_t stance = 0; stance < g->stances; stance++) {
        g->cost_from[stance] = INT32_MAX;
    }
    const cell_sides *around = &d->sides.of[target];
    arrive(g, counts,
           w->pulls ? stance_of(&d->sides, target, w->board->player) : around->main_stance);
    for (int side = 0; !w->pulls && side < DIRECTIONS; side++) {
        arrive(g, counts, around->stance[side]);
    }
    spread_costs(g, counts);
}

/* A cost too large for the table is lowered, and so stays a bound. */
static bool fill_column(graph *g, pz_budget *budget, const way *w, distances *d, int target) {
    distance *column = d->rows + d->target_of[target];
    column[(g->stances + (size_t)d->target_of[target]) * (size_t)d->width] = 0;
    if (d->fixed && has(d->fixed, target)) {
        return true;
    }
    measure_to(g, w, d, target);
    for (size_t stance = 0; stance < g->stances; stance++, column += d->width) {
        int cost = g->cost_from[stance];
        *column = (distance)(cost == INT32_MAX ? UNREACHABLE : min_int(cost, UNREACHABLE - 1));
    }
    return pz_spend(budget, 6 * g->stances);
}

static bool fill_rows(pz_arena *scratch, const way *w, distances *d, const uint64_t *open,
                      const int *height) {
    size_t stances = (size_t)d->sides.stance_count;
    graph g = {.arrivals = pz_resize(scratch, NULL, stances, sizeof *g.arrivals),
               .arrival_count = PZ_NEW_ZEROED(scratch, uint8_t, stances),
               .cost_from = PZ_NEW(scratch, int, (RING + 1) * stances),
               .stances = stances};
    if (!g.arrivals || !g.arrival_count || !g.cost_from) {
        return false;
    }
    for (size_t bucket = 0; bucket < RING; bucket++) {
        g.ring[bucket] = g.cost_from + (bucket + 1) * stances;
    }
    list_arrivals(&g, w, &d->sides, open, height);
    for (size_t row = 0; row < stances + (size_t)d->width; row++) {
        memset(d->rows + row * (size_t)d->width, UINT8_MAX, (size_t)d->width * sizeof *d->rows);
        if (!pz_spend(scratch->budget, (size_t)d->width / 4)) {
            return false;
        }
    }
    FOR_EACH_CELL (target, w->board, w->targets[tile]) {
        if (!fill_column(&g, scratch->budget, w, d, target)) {
            return false;
        }
    }
    return true;
}

bool pz_distances_open(distances *d, pz_arena *arena, const way *w, const uint64_t *fixed,
                       const int *height) {
    const board *b = w->board;
    CELL_SET(open, b);
    SET_EACH(b, open, b->floor[tile] & ~(fixed ? fixed[tile] : 0))
    int *target_of = PZ_NEW(arena, int, cell_count(b));
    *d = (distances){.sides = *w->sides, .fixed = fixed, .target_of = target_of};
    if (!target_of || (fixed && !pz_sides_open(&d->sides, arena, b, open))) {
        return false;
    }
    FOR_EACH_CELL (target, b, w->targets[tile]) {
        target_of[target] = d->width++;
    }
    d->rows =
        PZ_NEW(arena, distance, (size_t)(d->sides.stance_count + d->width) * (size_t)d->width);
    pz_arena scratch = pz_arena_open(arena->budget);
    bool filled = d->rows && fill_rows(&scratch, w, d, open, height);
    pz_arena_close(&scratch);
    return filled;
}

int *pz_steps_from(pz_arena *arena, const board *b, const uint64_t *from) {
    int *steps = PZ_NEW(arena, int, cell_count(b));
    int *queue = PZ_NEW(arena, int, (size_t)b->floor_count);
    if (!steps || !queue) {
        return NULL;
    }
    CELL_SET(unseen, b);
    SET_EACH(b, unseen, b->floor[tile] & ~from[tile])
    int count = 0;
    FOR_EACH_CELL (cell, b, from[tile]) {
        steps[queue[count++] = cell] = 0;
    }
    for (int done = 0; done < count; done++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = b->next[queue[done]][direction];
            if (has(unseen, next)) {
                set_remove(unseen, next);
                steps[queue[count++] = next] = steps[queue[done]] + 1;
            }
        }
    }
    pz_release(arena, queue);
    return steps;
}
