/* The optimiser: an engine that shortens the best solution by large neighbourhood search (Shaw,
 * 1998). It proves nothing.
 *
 * It divides its work among three neighbourhoods, of random size and place: vicinity.h, which
 * changes any boxes a little; reroute.h, which changes a few boxes freely; and order_beam.h, which
 * changes only the order of the pushes. The longer it finds nothing, the larger it makes them,
 * until it gives up. A beam drops other positions backward than forward, so it tries both
 * directions. */
#include "sokoban/engines/engines.h"
#include "sokoban/engines/optimiser/order_beam.h"
#include "sokoban/engines/optimiser/reorder.h"
#include "sokoban/engines/optimiser/reroute.h"
#include "sokoban/engines/optimiser/vicinity.h"

/* The most free boxes and the work of a reroute at first. Both grow after each PATIENCE failures.
 */
enum { FIRST_GROUP = 4, FIRST_WORK = 500000, PATIENCE = 200 };

/* The widths of a vicinity search, and the most runs that one covers. */
enum { FIRST_WIDTH = 32, MAX_WIDTH = 1 << 15, MAX_VICINITY_RUNS = 200 };

/* The largest `noise` of a vicinity search, in moves or half pushes, and its largest `ageing`,
 * in sixteenths of those. */
enum { MAX_NOISE = 10, MAX_AGEING = 12 };

/* Searches of different `greed` miss different gains. */
enum { MAX_GREED = 6 };

enum { LEAST_ORDER_WIDTH = 8, MAX_ORDER_AGEING = 6 };

typedef enum { VICINITY, REROUTE, ORDER, KINDS } neighbourhood_kind;

/* Of the work, by kind. No order saves a push. */
static const int SHARES_FOR_MOVES[KINDS] = {6, 1, 1};
static const int SHARES_FOR_PUSHES[KINDS] = {1, 1, 0};

typedef struct {
    working_solution working;
    pz_random random;
    cost_potentials potentials[2]; /* forward and backward */
    bool *is_free;
    int lone_boxes_tried;
    int reroute_failures;

    neighbourhood_kind kind; /* the latest */
    int64_t work[KINDS];

    /* At most one beam search is in progress. */
    vicinity_search *vicinity;
    order_beam *orders;
    pz_arena beam_arena;
    int width, max_width, failures_at_max_width;
} optimiser;

/* Boxes that move close together in time are the likeliest to be in each other's way. */
static void draw_neighbourhood(optimiser *o, neighbourhood *near) {
    const working_solution *d = &o->working;
    int runs = run_count(d);
    int boxes = random_between(&o->random, 1, FIRST_GROUP + o->reroute_failures / PATIENCE);
    int length = min_int(boxes << random_between(&o->random, 1, 5), runs);
    int centre = random_between(&o->random, 0, runs - 1);
    int low = min_int(max_int(centre - length / 2, 0), runs - length);
    int high = low + length - 1;
    near->first = d->run_starts.items[low];
    near->end = d->run_starts.items[high + 1];
    int run = random_between(&o->random, low, high);
    for (int i = 0; i < boxes; i++) {
        o->is_free[d->steps.items[d->run_starts.items[run]].box] = true;
        if (random_chance(&o->random, 70)) {
            run = min_int(max_int(run + random_between(&o->random, -2, 2), low), high);
        } else {
            run = random_between(&o->random, low, high);
        }
    }
}

static bool needs_fewer_pushes(const solve_context *ctx) {
    return pz_objective_counts_pushes(ctx->objective) && ctx->best.lower_bound < ctx->best.cost;
}

/* Frees each box alone for the whole solution first, and then random groups. */
static bool try_reroute(optimiser *o) {
    working_solution *d = &o->working;
    neighbourhood near = {.end = d->steps.count,
                          .is_free = o->is_free,
                          .ignores_walks = needs_fewer_pushes(d->ctx),
                          .max_work = FIRST_WORK * (int64_t)(1 + o->reroute_failures / PATIENCE)};
    memset(o->is_free, 0, (size_t)d->board->box_count * sizeof *o->is_free);
    if (o->lone_boxes_tried < d->board->box_count) {
        o->is_free[o->lone_boxes_tried++] = true;
    } else {
        draw_neighbourhood(o, &near);
    }
    counts before = d->cost;
    bool went_well = pz_reroute(d, &near);
    o->reroute_failures =
        is_less(d->cost, before) ? o->reroute_failures / 2 : o->reroute_failures + 1;
    return went_well;
}

/* The first of `length` places in a row among `count`. The ends are chosen most often. */
static int draw_stretch(optimiser *o, int count, int length) {
    int centre = random_between(&o->random, 0, count);
    return min_int(max_int(centre - length / 2, 0), count - length);
}

static vicinity draw_vicinity(optimiser *o) {
    int length = min_int(run_count(&o->working), MAX_VICINITY_RUNS);
    int first = draw_stretch(o, run_count(&o->working), length);
    vicinity limits = {.first_run = first, .end_run = first + length};
    limits.pulls = random_chance(&o->random, 50);
    limits.keeps_to_paths = random_chance(&o->random, 15);
    if (limits.keeps_to_paths) {
        limits.max_displaced = random_between(&o->random, 3, MAX_DISPLACED);
    } else {
        limits.max_displaced = random_chance(&o->random, 45) ? 1 : random_between(&o->random, 2, 3);
    }
    limits.width = o->width / limits.max_displaced;
    int unit =
        needs_fewer_pushes(o->working.ctx) ? FIRST_COUNT_WEIGHT / 2 : o->working.weights.move;
    limits.greed =
        needs_fewer_pushes(o->working.ctx) ? 2 : random_between(&o->random, 1, MAX_GREED);
    limits.noise = random_between(&o->random, 0, MAX_NOISE) * unit;
    limits.ageing = random_between(&o->random, 0, MAX_AGEING) * unit / 16;
    return limits;
}

static order_limits draw_order_limits(optimiser *o) {
    int steps = (int)o->working.steps.count;
    int length = min_int(steps, MAX_ORDERED_STEPS);
    order_limits limits = {.first = (size_t)draw_stretch(o, steps, length)};
    limits.end = limits.first + (size_t)length;
    limits.pulls = random_chance(&o->random, 70);
    limits.width = max_int(o->width >> random_between(&o->random, 3, 4), LEAST_ORDER_WIDTH);
    limits.ageing = random_between(&o->random, 0, MAX_ORDER_AGEING);
    return limits;
}

static bool has_beam(const optimiser *o) {
    return o->vicinity || o->orders;
}

static bool open_beam(optimiser *o) {
    if (o->kind == ORDER) {
        o->orders = pz_order_beam_open(&o->beam_arena, &o->working, draw_order_limits(o));
    } else {
        vicinity limits = draw_vicinity(o);
        o->vicinity = pz_vicinity_open(&o->beam_arena, &o->working, &o->potentials[limits.pulls],
                                       limits, &o->random);
    }
    return has_beam(o);
}

/* Starts a beam search, or goes on with the one in progress. */
static bool try_beam(optimiser *o, int64_t until) {
    counts before = o->working.cost;
    if (!has_beam(o) && !open_beam(o)) {
        return false;
    }
    beam_status status =
        o->orders ? pz_order_beam_run(o->orders, until) : pz_vicinity_run(o->vicinity, until);
    if (status == BEAM_PAUSED) {
        return true;
    }
    pz_arena_close(&o->beam_arena);
    o->vicinity = NULL;
    o->orders = NULL;
    if (is_less(o->working.cost, before)) {
        o->failures_at_max_width = 0;
    } else if (o->kind == VICINITY) {
        o->failures_at_max_width += o->width == o->max_width;
        o->width = min_int(o->width + o->width / 4, o->max_width);
    }
    return status == BEAM_FINISHED;
}

static bool has_given_up(const optimiser *o) {
    const working_solution *d = &o->working;
    return o->failures_at_max_width > run_count(d) ||
           o->reroute_failures > 4 * (run_count(d) + 1) * d->board->box_count;
}

/* The kind of neighbourhood that has had the least work for its share. */
static neighbourhood_kind next_kind(const optimiser *o) {
    const int *shares = needs_fewer_pushes(o->working.ctx) ? SHARES_FOR_PUSHES : SHARES_FOR_MOVES;
    neighbourhood_kind next = VICINITY;
    for (neighbourhood_kind kind = REROUTE; kind < KINDS; kind++) {
        next = o->work[kind] * shares[next] < o->work[next] * shares[kind] ? kind : next;
    }
    return next;
}

static bool try_next(optimiser *o, int64_t until) {
    pz_budget *budget = o->working.ctx->budget;
    int64_t before = pz_work_done(budget);
    o->kind = has_beam(o) ? o->kind : next_kind(o);
    bool went_well = o->kind == REROUTE ? try_reroute(o) : try_beam(o, until);
    o->work[o->kind] += pz_work_done(budget) - before;
    return went_well;
}

static slice_end run(void *self, int64_t until) {
    optimiser *o = self;
    working_solution *d = &o->working;
    while (slice_continues(d->ctx, until)) {
        if (!has_beam(o) && is_less(counts_of(&d->ctx->best), d->cost)) {
            o->failures_at_max_width = 0;
            o->reroute_failures /= 2;
            o->width = max_int(o->width / 2, FIRST_WIDTH);
            if (!pz_working_load(d)) {
                return ENGINE_ENDED;
            }
        }
        if (!try_next(o, until) || has_given_up(o)) {
            return ENGINE_ENDED;
        }
    }
    return SLICE_USED;
}

static bool open_searches(optimiser *o) {
    const working_solution *d = &o->working;
    int64_t displacements = (int64_t)d->board->box_count * d->ctx->prepared->forward.square_count;
    o->width = FIRST_WIDTH;
    o->max_width =
        displacements < MAX_WIDTH / 16 ? max_int(16 * (int)displacements, FIRST_WIDTH) : MAX_WIDTH;
    o->beam_arena = pz_arena_open(d->ctx->budget);
    o->is_free = PZ_NEW(o->working.arena, bool, (size_t)o->working.board->box_count);
    return o->is_free && pz_cost_potentials_open(&o->potentials[0], d, d->search_dir) &&
           pz_cost_potentials_open(&o->potentials[1], d, d->search_dir->reverse);
}

static void *open_optimiser(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                            int variant) {
    (void)sd;
    optimiser *o = PZ_NEW_ZEROED(arena, optimiser, 1);
    if (!o || !pz_working_open(&o->working, ctx, arena) ||
        !pz_reorder(&o->working, pz_work_done(ctx->budget) + FIRST_WORK)) {
        return NULL;
    }
    o->random = (pz_random){(uint64_t)variant};
    return open_searches(o) ? o : NULL;
}

static void close_optimiser(void *self) {
    pz_arena_close(&((optimiser *)self)->beam_arena);
}

const engine pz_optimiser = {.open = open_optimiser, .run = run, .close = close_optimiser};

/* A solution of under about 50 pushes is only reordered, since anything more would take longer
 * than solving its level did. */
void pz_shorten_walks(solve_context *ctx) {
    enum {
        WORK_PER_CUBED_PUSH = 16,
        MIN_SEARCH_WORK = 2000000,
        MAX_WORK = 40000000,
        LAST_WIDTH = 256
    };
    int64_t pushes = min_int(best_pushes(ctx), 1000);
    int64_t work = WORK_PER_CUBED_PUSH * pushes * pushes * pushes;
    int64_t until = pz_work_done(ctx->budget) + (work < MAX_WORK ? work : MAX_WORK) + FIRST_WORK;
    pz_arena scratch = pz_arena_open(ctx->budget);
    optimiser o = {.beam_arena = pz_arena_open(ctx->budget)};
    bool goes_on = pz_working_open(&o.working, ctx, &scratch) && pz_reorder(&o.working, until);
    goes_on = goes_on && work >= MIN_SEARCH_WORK && open_searches(&o);
    while (goes_on && o.width < LAST_WIDTH && pz_work_done(ctx->budget) < until) {
        goes_on = try_next(&o, until);
    }
    pz_arena_close(&o.beam_arena);
    pz_arena_close(&scratch);
}
