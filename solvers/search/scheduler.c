/* Chooses the engine instance for each slice, and opens, restarts and closes instances. */
#include "search/scheduler.h"

#include "core/direction.h"

enum { SLICE_WORK = 20000 };

/* An engine is not restarted once it has been refused memory, or has ended without progress, this
 * many times in a row. */
enum { MAX_REFUSALS = 3, MAX_FRUITLESS_ENDS = 200 };

/* An engine that restarts gets this much work the first time, and a tenth more each time after. */
#define FIRST_RESTART_WORK INT64_C(10000000)

/* A decaying share has halved after this much work without progress. */
#define HALVING_WORK INT64_C(100000000)

/* An EXHAUSTIVE share does not shrink up to SMALL_BITS of positions. At MAX_POSITION_BITS it has
 * halved after EXHAUSTIVE_HALVING_WORK. */
enum { SMALL_BITS = 32, EXHAUSTIVE_HALVING_WORK = 1000000 };

unsigned pz_phase_of(const pz_incumbent *best) {
    if (best->cost == NO_SOLUTION) {
        return FINDING;
    }
    return pz_is_proven(best) ? BREAKING_TIES : PROVING;
}

static bool may_run(const scheduler *s, const engine_instance *instance) {
    const pz_schedule *schedule = &instance->engine->schedule;
    if (instance->has_ended || !(schedule->phases & pz_phase_of(s->best))) {
        return false;
    }
    if (schedule->options & PER_THREAD) {
        return !s->is_parked;
    }
    return (instance - s->instances) % s->thread_count == s->thread_number;
}

static void close_instance(engine_instance *instance) {
    if (instance->state && instance->engine->close) {
        instance->engine->close(instance->state);
    }
    if (instance->arena.blocks) {
        pz_arena_close(&instance->arena);
    }
    instance->state = NULL;
    instance->age = 0;
}

/* An instance that waits for its phase does not save up its share meanwhile. */
static engine_instance *next_instance(scheduler *s) {
    engine_instance *end = s->instances + s->portfolio->engine_count;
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
    const pz_engine *engine = instance->engine;
    int64_t until = pz_work_done(s->budget) + SLICE_WORK;
    if (!instance->state) {
        int variant = engine->schedule.variant + instance->restarts;
        if (engine->schedule.options & PER_THREAD) {
            variant += s->thread_number * VARIANTS_PER_THREAD;
        }
        instance->state = engine->open(s->context, &instance->arena, engine->settings, variant);
    }
    return instance->state ? engine->run(instance->state, until) : ENGINE_ENDED;
}

/* An engine that runs on only one of several threads gets a larger share there, to make up. */
static void charge(const scheduler *s, engine_instance *instance, int64_t work, bool progressed) {
    const pz_schedule *schedule = &instance->engine->schedule;
    instance->age += work;
    instance->work_since_progress = progressed ? 0 : instance->work_since_progress + work;
    if (schedule->options & DECAYS) {
        work += work * (instance->work_since_progress / 1000) / (HALVING_WORK / 1000);
    }
    if (schedule->options & EXHAUSTIVE) {
        int64_t most = MAX_POSITION_BITS - SMALL_BITS;
        int64_t bits = min_int(max_int(s->portfolio->position_bits - SMALL_BITS, 0), (int)most);
        int64_t periods = instance->age / EXHAUSTIVE_HALVING_WORK;
        work += work * periods * (bits * bits * bits) / (most * most * most);
    }
    if (schedule->options & RAISES_BOUND && s->best->cost != NO_SOLUTION) {
        work /= 4;
    }
    instance->due +=
        work / schedule->share / (schedule->options & PER_THREAD ? 1 : s->thread_count);
}

static void end_or_restart(engine_instance *instance, bool ended, pz_stop stopped_by) {
    bool restarts = instance->engine->schedule.options & RESTARTS;
    bool is_brief = instance->engine->schedule.options & BRIEF;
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
    engine_instance *instance = next_instance(s);
    if (!instance) {
        return false;
    }
    int64_t work_before = pz_work_done(s->budget);
    counts cost_before = counts_of(s->best);
    int bound_before = s->best->lower_bound;
    s->budget->stopped_by = PZ_NOT_STOPPED;
    bool ended = run_engine(s, instance) == ENGINE_ENDED;
    pz_stop stopped_by = s->budget->stopped_by;

    bool progressed =
        is_less(counts_of(s->best), cost_before) || bound_before < s->best->lower_bound;
    charge(s, instance, pz_work_done(s->budget) - work_before + 100, progressed);
    /* An engine that was interrupted may have dropped positions, so it must never go on. */
    end_or_restart(instance, ended || stopped_by == PZ_STOPPED_BY_CANCEL, stopped_by);
    return true;
}

void pz_scheduler_open(scheduler *s, const pz_portfolio *portfolio, pz_workspace workspace,
                       int thread_number) {
    pz_budget *budget = workspace.best->arena->budget;
    *s = (scheduler){portfolio, workspace.context, workspace.best,
                     budget,    thread_number,     .thread_count = 1};
    const pz_engine *engines = portfolio->engines;
    for (size_t i = 0; i < portfolio->engine_count; i++) {
        int64_t due = engines[i].schedule.delay / engines[0].schedule.share;
        s->instances[i] = (engine_instance){&engines[i], pz_arena_open(budget), .due = due};
    }
}

void pz_scheduler_close(scheduler *s) {
    for (size_t i = 0; i < s->portfolio->engine_count; i++) {
        close_instance(&s->instances[i]);
    }
}
