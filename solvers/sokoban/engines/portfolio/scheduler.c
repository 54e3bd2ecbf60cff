/* Chooses the engine instance for each slice, and opens, restarts and closes instances. */
#include "sokoban/engines/portfolio/scheduler.h"

#include <math.h>

enum { SLICE_WORK = 20000 };

/* An entry is not restarted once it has been refused memory, or has ended without progress, this
 * many times in a row. */
enum { MAX_REFUSALS = 3, MAX_FRUITLESS_ENDS = 200 };

/* An entry that restarts gets this much work the first time, and a tenth more each time after. */
#define FIRST_RESTART_WORK INT64_C(10000000)

/* A decaying share has halved after this much work without progress. */
#define HALVING_WORK INT64_C(100000000)

/* A level's *largeness* is the binary logarithm of the ways to place its boxes on its live squares,
 * less SMALL_BITS. At the most, an EXHAUSTIVE share has halved after EXHAUSTIVE_HALVING_WORK. */
enum { SMALL_BITS = 32, MAX_LARGENESS = 24, EXHAUSTIVE_HALVING_WORK = 1000000 };

unsigned pz_phase_of(const solve_context *ctx) {
    if (!has_solution(ctx)) {
        return FINDING;
    }
    return ctx->bound.first < ctx->cost.first ? PROVING : BREAKING_TIES;
}

static bool may_run(const scheduler *s, const engine_instance *instance) {
    const portfolio_entry *entry = instance->entry;
    if (instance->has_ended || !(entry->phases & pz_phase_of(s->ctx))) {
        return false;
    }
    if (entry->options & PER_THREAD) {
        return !s->is_parked;
    }
    return (instance - s->instances) % s->thread_count == s->thread_number;
}

static void close_instance(engine_instance *instance) {
    if (instance->state && instance->entry->engine->close) {
        instance->entry->engine->close(instance->state);
    }
    if (instance->arena.blocks) {
        pz_arena_close(&instance->arena);
    }
    instance->state = NULL;
    instance->age = 0;
}

/* An instance that waits for its phase does not save up its share meanwhile. */
static engine_instance *next_instance(scheduler *s) {
    engine_instance *end = s->instances + s->count;
    engine_instance *next = NULL;
    for (engine_instance *each = s->instances; each < end; each++) {
        if (may_run(s, each) && (!next || each->due < next->due)) {
            next = each;
        }
    }
    for (engine_instance *each = s->instances; each < end; each++) {
        if (!may_run(s, each)) {
            each->due = next && next->due > each->due ? next->due : each->due;
            close_instance(each);
        }
    }
    return next;
}

static slice_end run_engine(const scheduler *s, engine_instance *instance) {
    solve_context *ctx = s->ctx;
    const portfolio_entry *entry = instance->entry;
    int64_t until = pz_work_done(ctx->budget) + SLICE_WORK;
    if (!instance->state) {
        const search_direction *sd =
            entry->needs & USE_BACKWARD ? &ctx->prepared->backward : &ctx->prepared->forward;
        int variant = entry->variant + instance->restarts;
        if (entry->options & PER_THREAD) {
            variant += s->thread_number * VARIANTS_PER_THREAD;
        }
        instance->state = entry->engine->open(ctx, &instance->arena, sd, variant);
    }
    return instance->state ? entry->engine->run(instance->state, until) : ENGINE_ENDED;
}

/* An entry that runs on only one of several threads gets a larger share there, to make up. */
static void charge(const scheduler *s, engine_instance *instance, int64_t work, bool progressed) {
    const portfolio_entry *entry = instance->entry;
    instance->age += work;
    instance->work_since_progress = progressed ? 0 : instance->work_since_progress + work;
    if (entry->options & DECAYS) {
        work += work * (instance->work_since_progress / 1000) / (HALVING_WORK / 1000);
    }
    if (entry->options & EXHAUSTIVE) {
        int64_t weight = (int64_t)s->largeness * s->largeness * s->largeness;
        int64_t max_weight = (int64_t)MAX_LARGENESS * MAX_LARGENESS * MAX_LARGENESS;
        work += work * (instance->age / EXHAUSTIVE_HALVING_WORK) * weight / max_weight;
    }
    if (entry->options & RAISES_BOUND && has_solution(s->ctx)) {
        work /= 4;
    }
    instance->due += work / entry->share / (entry->options & PER_THREAD ? 1 : s->thread_count);
}

static void end_or_restart(engine_instance *instance, bool ended, pz_stop stopped_by) {
    bool restarts = instance->entry->options & RESTARTS;
    bool is_brief = instance->entry->options & BRIEF;
    int64_t most_work = FIRST_RESTART_WORK / 10 * (10 + instance->restarts);
    if (!ended && !(restarts && instance->age > most_work)) {
        return;
    }
    close_instance(instance);
    if (stopped_by == PZ_STOPPED_BY_CANCEL) {
        return; /* Perhaps only its thread was wanted back, so it may start again. */
    }
    instance->restarts++;
    instance->refusals += ended && stopped_by == PZ_STOPPED_BY_MEMORY;
    bool was_fruitless = ended && !is_brief && instance->work_since_progress > 0;
    instance->fruitless_ends = was_fruitless ? instance->fruitless_ends + 1 : 0;
    instance->has_ended = !restarts || instance->refusals == MAX_REFUSALS ||
                          instance->fruitless_ends == MAX_FRUITLESS_ENDS;
}

bool pz_run_slice(scheduler *s) {
    solve_context *ctx = s->ctx;
    engine_instance *instance = next_instance(s);
    if (!instance) {
        return false;
    }
    int64_t work_before = pz_work_done(ctx->budget);
    counts cost_before = ctx->cost;
    counts bound_before = ctx->bound;
    ctx->budget->stopped_by = PZ_NOT_STOPPED;
    bool ended = run_engine(s, instance) == ENGINE_ENDED;
    pz_stop stopped_by = ctx->budget->stopped_by;

    bool progressed = is_less(ctx->cost, cost_before) || bound_before.first < ctx->bound.first;
    charge(s, instance, pz_work_done(ctx->budget) - work_before + 100, progressed);
    /* An engine that was interrupted may have dropped positions, so it must never go on. */
    end_or_restart(instance, ended || stopped_by == PZ_STOPPED_BY_CANCEL, stopped_by);
    return true;
}

static int largeness_of(const search_direction *sd) {
    double placements = 1;
    int boxes = min_int(sd->board->box_count, sd->square_count - sd->board->box_count);
    for (int i = 0; i < min_int(boxes, SMALL_BITS + MAX_LARGENESS); i++) {
        placements = placements * (sd->square_count - i) / (i + 1);
    }
    return min_int(max_int(ilogb(placements) - SMALL_BITS, 0), MAX_LARGENESS);
}

void pz_scheduler_open(scheduler *s, solve_context *ctx, int thread_number) {
    s->ctx = ctx;
    s->thread_number = thread_number;
    s->thread_count = 1;
    s->is_parked = false;
    s->count = 0;
    /* Without the other engines, the exact ones have no one to give their share to. */
    s->largeness = ctx->parts & USE_FESS ? largeness_of(&ctx->prepared->forward) : 0;
    /* An engine builds its tables in one slice, so it starts later by about that work. */
    int64_t table_work = (int64_t)ctx->prepared->board.floor_count * ctx->prepared->board.box_count;
    const portfolio_entry *entries = pz_portfolio_for(ctx);
    for (const portfolio_entry *entry = entries; entry->engine; entry++) {
        if ((ctx->parts & entry->needs) != entry->needs) {
            continue;
        }
        int64_t due = ctx->parts & USE_DELAYED_START ? entry->delay / entries->share : 0;
        s->instances[s->count++] =
            (engine_instance){.entry = entry,
                              .arena = pz_arena_open(ctx->budget),
                              .due = entry->engine == &pz_greedy ? due : due + table_work};
    }
}

void pz_scheduler_close(scheduler *s) {
    for (size_t i = 0; i < s->count; i++) {
        close_instance(&s->instances[i]);
    }
}
