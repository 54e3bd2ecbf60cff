/* The optimiser: an engine that shortens the best solution by large neighbourhood search (Shaw,
 * 1998). It proves nothing.
 *
 * It divides its work between two neighbourhoods, of random size and place: vicinity.h, which
 * changes any boxes a little, and reroute.h, which changes a few boxes freely. The longer it finds
 * nothing, the larger it makes them, until it gives up. */
#include "sokoban/engines/engines.h"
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
enum { MAX_NOISE = 14, MAX_AGEING = 12 };

typedef struct {
    working_solution working;
    pz_random random;
    cost_potentials potentials;
    bool *is_free;
    int lone_boxes_tried;
    int reroute_failures;

    vicinity_search *vicinity; /* the one in progress, or NULL */
    pz_arena vicinity_arena;
    int width, max_width, failures_at_max_width;
    int64_t reroute_work, vicinity_work;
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

static vicinity draw_vicinity(optimiser *o) {
    int runs = run_count(&o->working);
    int length = min_int(runs, MAX_VICINITY_RUNS);
    int centre = random_between(&o->random, 0, runs);
    int first = min_int(max_int(centre - length / 2, 0), runs - length);
    vicinity limits = {.first_run = first, .end_run = first + length};
    limits.max_displaced = random_chance(&o->random, 40) ? 1 : random_between(&o->random, 2, 3);
    limits.width = o->width / limits.max_displaced;
    int unit =
        needs_fewer_pushes(o->working.ctx) ? FIRST_COUNT_WEIGHT / 2 : o->working.weights.move;
    limits.noise = random_between(&o->random, 0, MAX_NOISE) * unit;
    limits.ageing = random_between(&o->random, 0, MAX_AGEING) * unit / 16;
    return limits;
}

/* Starts a vicinity search, or goes on with the one in progress. */
static bool try_vicinity(optimiser *o, int64_t until) {
    working_solution *d = &o->working;
    if (!o->vicinity) {
        o->vicinity =
            pz_vicinity_open(&o->vicinity_arena, d, &o->potentials, draw_vicinity(o), &o->random);
    }
    counts before = d->cost;
    vicinity_status status = o->vicinity ? pz_vicinity_run(o->vicinity, until) : VICINITY_STOPPED;
    if (status == VICINITY_PAUSED) {
        return true;
    }
    pz_arena_close(&o->vicinity_arena);
    o->vicinity = NULL;
    if (is_less(d->cost, before)) {
        o->failures_at_max_width = 0;
    } else {
        o->failures_at_max_width += o->width == o->max_width;
        o->width = min_int(o->width + o->width / 3, o->max_width);
    }
    return status == VICINITY_FINISHED;
}

static bool has_given_up(const optimiser *o) {
    const working_solution *d = &o->working;
    return o->failures_at_max_width > run_count(d) ||
           o->reroute_failures > 4 * (run_count(d) + 1) * d->board->box_count;
}

/* Tries the kind of neighbourhood that has had less than its share of the work. */
static bool try_next(optimiser *o, int64_t until) {
    pz_budget *budget = o->working.ctx->budget;
    int64_t before = pz_work_done(budget);
    int reroute_eighths = needs_fewer_pushes(o->working.ctx) ? 4 : 1;
    if (!o->vicinity &&
        o->reroute_work * (8 - reroute_eighths) < o->vicinity_work * reroute_eighths) {
        bool went_well = try_reroute(o);
        o->reroute_work += pz_work_done(budget) - before;
        return went_well;
    }
    bool went_well = try_vicinity(o, until);
    o->vicinity_work += pz_work_done(budget) - before;
    return went_well;
}

static slice_end run(void *self, int64_t until) {
    optimiser *o = self;
    working_solution *d = &o->working;
    while (slice_continues(d->ctx, until)) {
        if (!o->vicinity && is_less(counts_of(&d->ctx->best), d->cost)) {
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
    o->vicinity_arena = pz_arena_open(d->ctx->budget);
    o->is_free = PZ_NEW(o->working.arena, bool, (size_t)o->working.board->box_count);
    return o->is_free && pz_cost_potentials_open(&o->potentials, &o->working);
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
    pz_arena_close(&((optimiser *)self)->vicinity_arena);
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
    optimiser o = {.vicinity_arena = pz_arena_open(ctx->budget)};
    bool goes_on = pz_working_open(&o.working, ctx, &scratch) && pz_reorder(&o.working, until);
    goes_on = goes_on && work >= MIN_SEARCH_WORK && open_searches(&o);
    while (goes_on && o.width < LAST_WIDTH && pz_work_done(ctx->budget) < until) {
        goes_on = try_next(&o, until);
    }
    pz_arena_close(&o.vicinity_arena);
    pz_arena_close(&scratch);
}
