/* Solves the program by the primal-dual method of Chambolle and Pock (2011). Each iteration moves
 * the counts toward the steps that the weights make look cheap, and then changes the weights by how
 * far the flows are out of balance.
 *
 * That imbalance is first divided by each flow's Laplacian matrix (Jacobs and others, "Solving
 * large-scale optimization problems with a convergence rate independent of grid size", 2019). It
 * then crosses the level in one iteration, and a tenth as many iterations are needed. */
#include "sokoban/bounds/move_flow.h"

#include <math.h>

#include "core/budget_internal.h"

/* The rate at which counts change. Weights change at its reciprocal. */
static const float RATE = 0.7F;

/* A push is part of three flows, so its count may change only a third as fast. */
static const float PUSH_RATE = 1.0F / 3;

/* The end counts add up to only 1, so they need not change fast. */
static const float END_RATE = 0.1F;

/* Every change is made this many times as large. The method converges for any factor below 2. */
static const float OVERSHOOT = 1.8F;

/* Added to each diagonal, since a Laplacian alone is singular. */
static const float LEAK = 1e-3F;

/* Counts fall to this and not to zero, which they would approach by slow subnormal numbers. */
static const float TINY = 1e-15F;

/* The mean is mostly that of the last part of the iterations: about one in this many. */
static const float FORGETTING = 8;

/* When to stop looking for a step's count. */
enum { MAX_NEWTON_STEPS = 6 };
static const float CLOSE_ENOUGH = 1e-4F;

/* A compiler may not reorder a sum of floats, so it has to be told how to take four at once. */
typedef float four_floats __attribute__((vector_size(16)));
typedef int32_t four_ints __attribute__((vector_size(16)));

static inline float larger(float one, float other) {
    return one > other ? one : other;
}

static inline float *row_in(const move_flow *f, float *rows, int index) {
    return rows + (size_t)index * f->graph->width;
}

/* Moves a count toward a target, and returns where it is heading. */
static inline float approach(float *count, float target) {
    float change = target - *count;
    *count += OVERSHOOT * change;
    return target + change;
}

/* The count of a step is the nearest to `own` that is at least that of every square. Those that
 * want more pull it up, each with the force `pull`. This is one step of Newton's method. */
static float compromise(const float *wanted, size_t width, float guess, float own, float pull) {
    four_floats sums = {0};
    four_ints pulling = {0};
    for (size_t first = 0; first < width; first += 4) {
        four_floats some;
        memcpy(&some, wanted + first, sizeof some);
        four_ints is_more = some > guess; /* -1 where it is */
        sums += (four_floats)((four_ints)some & is_more);
        pulling -= is_more;
    }
    float sum = sums[0] + sums[1] + sums[2] + sums[3];
    float count = (float)(pulling[0] + pulling[1] + pulling[2] + pulling[3]);
    return larger((own + pull * sum) / (1 + pull * count), TINY);
}

static void update_squares(float *restrict counts, float *restrict out_of, float *restrict into,
                           const float *restrict wanted, float most, size_t width) {
    for (size_t i = 0; i < width; i++) {
        float flow = approach(&counts[i], wanted[i] < most ? wanted[i] : most);
        out_of[i] -= flow;
        into[i] += flow;
    }
}

static void update_step(move_flow *f, int index) {
    const step_graph *g = f->graph;
    step s = g->steps.items[index];
    int player = g->player_column;
    const float *before = row_in(f, f->weights, s.from);
    const float *after = row_in(f, f->weights, s.to);
    const float *bystanders = row_in(f, g->bystanders, index);
    float *counts = row_in(f, f->counts, index);
    float *restrict wanted = f->wanted;
    for (size_t i = 0; i < g->width; i++) {
        wanted[i] = larger(bystanders[i] * (counts[i] + RATE * (before[i] - after[i])), TINY);
    }
    bool pushes = s.box_to != NO_SQUARE;
    float pull = pushes ? PUSH_RATE : 1;
    float gain =
        before[player] - after[player] + (pushes ? before[s.box_from] - after[s.box_to] : 0) - 1;
    float count = larger(counts[player], TINY);
    float guess = -1;
    for (int i = 0; i < MAX_NEWTON_STEPS && fabsf(count - guess) > CLOSE_ENOUGH; i++) {
        guess = count;
        count = compromise(wanted, g->width, guess, counts[player] + RATE * pull * gain, pull);
    }
    float *out_of = row_in(f, f->imbalance, s.from);
    float *into = row_in(f, f->imbalance, s.to);
    if (pushes) {
        out_of[s.box_from] -= 2 * count - counts[player];
        into[s.box_to] += 2 * count - counts[player];
    }
    wanted[player] = count;
    update_squares(counts, out_of, into, wanted, count, g->width);
}

static void add_multiple(float *restrict row, const float *other, float factor, size_t width) {
    for (size_t i = 0; i < width; i++) {
        row[i] += factor * other[i];
    }
}

static void update_end(move_flow *f, size_t index) {
    const step_graph *g = f->graph;
    const search_direction *sd = g->search_dir;
    int spot = g->ends.items[index];
    const float *weights = row_in(f, f->weights, spot);
    float gain = weights[g->player_column];
    FOR_EACH_CELL (goal, sd->board, sd->targets) {
        gain += weights[sd->square_of[goal]];
    }
    float rate = RATE * END_RATE / (float)(sd->board->box_count + 1);
    float *count = &f->end_counts[index];
    float flow = approach(count, larger(*count + rate * gain, TINY));
    add_multiple(row_in(f, f->imbalance, spot), f->goal_row, -flow, g->width);
}

void pz_add_supply(const step_graph *g, float *rows, const uint64_t *boxes, int player) {
    const symmetry_group *group = g->symmetries;
    float share = 1 / (float)(group->count + 1);
    for (int i = 0; i <= group->count; i++) {
        float *row = rows + (size_t)g->spot_of[image_number(group, i, player)] * g->width;
        row[g->player_column] += share;
        FOR_EACH_CELL (box, g->search_dir->board, boxes) {
            row[g->search_dir->square_of[image_number(group, i, box)]] += share;
        }
    }
}

bool pz_move_flow_iterate(move_flow *f, int iterations) {
    const step_graph *g = f->graph;
    size_t floats = (size_t)g->spot_count * g->width;
    for (int i = 0; i < iterations; i++) {
        memcpy(f->imbalance, f->supply, floats * sizeof *f->imbalance);
        for (size_t index = 0; index < g->steps.count; index++) {
            update_step(f, (int)index);
            if (!pz_spend(f->budget, 4 + g->width / 6)) {
                return false;
            }
        }
        for (size_t index = 0; index < g->ends.count; index++) {
            update_end(f, index);
        }
        pz_envelope_solve(&f->laplacians, f->imbalance);
        add_multiple(f->weights, f->imbalance, OVERSHOOT / RATE, floats);
        float share = FORGETTING / (FORGETTING + (float)f->iterations++);
        for (size_t at = 0; at < floats; at++) {
            f->mean_weights[at] += share * (f->weights[at] - f->mean_weights[at]);
        }
        pz_count_steps(f->budget, envelope_floats(&f->laplacians) / 16);
    }
    return true;
}

static void add_to_laplacians(move_flow *f, int index) {
    const step_graph *g = f->graph;
    step s = g->steps.items[index];
    float *part_of = f->wanted;
    memcpy(part_of, row_in(f, g->bystanders, index), g->width * sizeof *part_of);
    part_of[g->player_column] = 1;
    float *from = envelope_entry(&f->laplacians, s.from, s.from);
    float *to = envelope_entry(&f->laplacians, s.to, s.to);
    add_multiple(from, part_of, 1, g->width);
    add_multiple(to, part_of, 1, g->width);
    add_multiple(envelope_entry(&f->laplacians, max_int(s.from, s.to), min_int(s.from, s.to)),
                 part_of, -1, g->width);
    if (s.box_to != NO_SQUARE) {
        from[s.box_from]++;
        to[s.box_to]++;
    }
}

static bool factor_laplacians(move_flow *f, pz_arena *arena) {
    const step_graph *g = f->graph;
    envelope *m = &f->laplacians;
    int *first_column = PZ_NEW(arena, int, (size_t)g->spot_count);
    if (!first_column) {
        return false;
    }
    for (int spot = 0; spot < g->spot_count; spot++) {
        first_column[spot] = spot;
    }
    for (const step *s = g->steps.items; s < g->steps.items + g->steps.count; s++) {
        first_column[s->to] = min_int(first_column[s->to], s->from);
    }
    if (!pz_envelope_open(m, arena, g->spot_count, g->width, first_column)) {
        return false;
    }
    for (size_t index = 0; index < g->steps.count; index++) {
        add_to_laplacians(f, (int)index);
    }
    for (const int *end = g->ends.items; end < g->ends.items + g->ends.count; end++) {
        add_multiple(envelope_entry(m, *end, *end), f->goal_row, END_RATE, g->width);
    }
    for (int spot = 0; spot < g->spot_count; spot++) {
        for (size_t i = 0; i < g->width; i++) {
            envelope_entry(m, spot, spot)[i] += LEAK;
        }
    }
    return pz_envelope_factor(m, f->budget);
}

bool pz_move_flow_open(move_flow *f, pz_arena *arena, const step_graph *g) {
    size_t floats = (size_t)g->spot_count * g->width;
    *f = (move_flow){.graph = g,
                     .budget = arena->budget,
                     .counts = PZ_NEW_ZEROED(arena, float, g->steps.count * g->width),
                     .end_counts = PZ_NEW_ZEROED(arena, float, g->ends.count),
                     .weights = PZ_NEW_ZEROED(arena, float, floats),
                     .mean_weights = PZ_NEW_ZEROED(arena, float, floats),
                     .supply = PZ_NEW_ZEROED(arena, float, floats),
                     .goal_row = PZ_NEW_ZEROED(arena, float, g->width),
                     .imbalance = PZ_NEW(arena, float, floats),
                     .wanted = PZ_NEW(arena, float, g->width)};
    if (!f->counts || !f->end_counts || !f->weights || !f->mean_weights || !f->supply ||
        !f->goal_row || !f->imbalance || !f->wanted) {
        return false;
    }
    const search_direction *sd = g->search_dir;
    pz_add_supply(g, f->supply, sd->sources, sd->board->player);
    f->goal_row[g->player_column] = 1;
    FOR_EACH_CELL (goal, sd->board, sd->targets) {
        f->goal_row[sd->square_of[goal]] = 1;
    }
    return factor_laplacians(f, arena);
}
