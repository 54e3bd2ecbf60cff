/* Chooses the engine instance for each slice, and opens, restarts and closes instances. */
#include "search/scheduler.h"

#include <sched.h>
#include <time.h>

#include "core/direction.h"

enum { SLICE_WORK = 20000, MOST_SLICES_AT_ONCE = 4 };

enum { WAITING_WORK = 10 * SLICE_WORK, WAITING_NAP_NS = 20000 };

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

static unsigned phase_of(const pz_incumbent *best) {
    if (best->cost == NO_SOLUTION) {
        return FINDING;
    }
    return pz_is_proven(best) ? BREAKING_TIES : PROVING;
}

static bool is_on_every_thread(const pz_engine *engine) {
    return engine->join || engine->schedule.options & PER_THREAD;
}

/* Whether an instance works on a search that the solving thread has opened. */
static bool is_guest(const scheduler *s, const engine_instance *instance) {
    return instance->engine->join && s != s->first;
}

static engine_instance *host_of(const scheduler *s, const engine_instance *guest) {
    return &s->first->instances[guest - s->instances];
}

static bool has_work(const scheduler *s, const engine_instance *instance, unsigned phase) {
    if (instance->has_ended || !(instance->engine->schedule.phases & phase)) {
        return false;
    }
    if (is_guest(s, instance)) {
        return host_of(s, instance)->joinable != NULL;
    }
    return is_on_every_thread(instance->engine) ||
           (instance - s->instances) % s->division == s->thread_number;
}

bool pz_has_work(const scheduler *s, const pz_incumbent *best) {
    for (size_t i = 0; i < s->portfolio->engine_count; i++) {
        if (has_work(s, &s->instances[i], phase_of(best))) {
            return true;
        }
    }
    return false;
}

static bool may_run(const scheduler *s, const engine_instance *instance) {
    return has_work(s, instance, phase_of(s->best)) &&
           !(s->is_parked && is_on_every_thread(instance->engine));
}

int64_t pz_next_due(const scheduler *s) {
    int64_t due = INT64_MAX;
    for (size_t i = 0; i < s->portfolio->engine_count; i++) {
        if (s->instances[i].due < due && may_run(s, &s->instances[i])) {
            due = s->instances[i].due;
        }
    }
    return due;
}

/* A guest is on a lent thread, whose polls don't block, so it leaves within a slice. */
static void turn_guests_away(engine_instance *host) {
    host->joinable = NULL;
    host->has_ended = true;
    while (host->guests > 0) {
        sched_yield();
    }
}

static void close_instance(const scheduler *s, engine_instance *instance) {
    if (instance->joinable) {
        turn_guests_away(instance);
    }
    if (instance->state && instance->engine->close && !is_guest(s, instance)) {
        instance->engine->close(instance->state);
    }
    if (instance->arena.blocks) {
        pz_arena_close(&instance->arena);
    }
    instance->state = NULL;
    instance->is_preparing = false;
    instance->age = 0;
}

/* An instance that waits for another thread lets the others go first, if they are nearly due. */
static int64_t turn_of(const scheduler *s, const engine_instance *instance) {
    return instance->due +
           (instance == s->waiting ? WAITING_WORK / instance->engine->schedule.share : 0);
}

/* An instance that waits for its phase does not save up its share meanwhile. */
static engine_instance *next_instance(scheduler *s) {
    engine_instance *end = s->instances + s->portfolio->engine_count;
    engine_instance *next = NULL;
    uint32_t stopped = 0; /* a bit for each instance that may not run */
    for (engine_instance *each = s->instances; each < end; each++) {
        if (!may_run(s, each)) {
            stopped |= 1U << (each - s->instances);
        } else if (!next || turn_of(s, each) < turn_of(s, next)) {
            next = each;
        }
    }
    for (; stopped; stopped &= stopped - 1) {
        engine_instance *each = &s->instances[__builtin_ctz(stopped)];
        each->due = next && next->due > each->due ? next->due : each->due;
        close_instance(s, each);
    }
    return next;
}

static slice_end run_as_guest(const scheduler *s, engine_instance *instance, int64_t until) {
    const pz_engine *engine = instance->engine;
    engine_instance *host = host_of(s, instance);
    host->guests++;
    const void *first = host->joinable;
    if (first && !instance->state) {
        instance->state = engine->join(s->context, &instance->arena, engine->settings, first);
    }
    slice_end end = first && instance->state ? engine->run(instance->state, until) : ENGINE_ENDED;
    host->guests--;
    return end;
}

static void make_ready(scheduler *s, engine_instance *instance) {
    instance->is_preparing = false;
    instance->joinable = instance->engine->join ? instance->state : NULL;
    engine_instance *first = &s->instances[0];
    if (instance->engine->schedule.options & REPLACES_FIRST && instance != first) {
        close_instance(s, first);
        first->has_ended = true;
    }
}

static void open_instance(const scheduler *s, engine_instance *instance) {
    const pz_engine *engine = instance->engine;
    int variant = engine->schedule.variant + instance->restarts;
    if (engine->schedule.options & PER_THREAD) {
        variant += s->thread_number * VARIANTS_PER_THREAD;
    }
    instance->state = engine->open(s->context, &instance->arena, engine->settings, variant);
    instance->is_preparing = instance->state != NULL;
}

/* The slices of a split engine grow with the threads, which so meet at its lock no more often. */
static slice_end run_engine(scheduler *s, engine_instance *instance) {
    const pz_engine *engine = instance->engine;
    int slices = engine->join ? min_int(s->thread_count, MOST_SLICES_AT_ONCE) : 1;
    int64_t until = pz_work_done(s->budget) + (int64_t)SLICE_WORK * slices;
    if (is_guest(s, instance)) {
        return run_as_guest(s, instance, until);
    }
    if (!instance->state) {
        open_instance(s, instance);
    }
    if (instance->is_preparing) {
        slice_end end = engine->prepare ? engine->prepare(instance->state) : ENGINE_READY;
        if (end != ENGINE_READY) {
            return end;
        }
        make_ready(s, instance);
    }
    return instance->state ? engine->run(instance->state, until) : ENGINE_ENDED;
}

/* Several threads share out their work as one faster thread would. So an engine that runs on only
 * one gets a larger share there, and one that runs on all shrinks by the work of all. */
static void charge(const scheduler *s, engine_instance *instance, int64_t work, bool progressed) {
    const pz_schedule *schedule = &instance->engine->schedule;
    int copies = is_on_every_thread(instance->engine) ? s->thread_count : 1;
    instance->age += work;
    instance->work_since_progress = progressed ? 0 : instance->work_since_progress + work * copies;
    if (schedule->options & DECAYS) {
        bool is_proof_near = s->best->lower_bound > s->best->cost / 4 * 3;
        int64_t halving_work = HALVING_WORK;
        if (schedule->options & TIRES) {
            halving_work /= is_proof_near ? 10 : 4;
        }
        work += work * (instance->work_since_progress / 1000) / (halving_work / 1000);
    }
    if (schedule->options & EXHAUSTIVE && !instance->is_preparing) {
        int64_t most = MAX_POSITION_BITS - SMALL_BITS;
        int64_t bits = min_int(max_int(s->portfolio->position_bits - SMALL_BITS, 0), (int)most);
        int64_t periods = instance->age * copies / EXHAUSTIVE_HALVING_WORK;
        work += work * periods * (bits * bits * bits) / (most * most * most);
    }
    if (schedule->options & RAISES_BOUND && !instance->is_preparing &&
        s->best->cost / 2 < s->best->lower_bound) {
        work /= 4;
    }
    instance->due += work / schedule->share / (s->thread_count / copies);
}

static void end_or_restart(const scheduler *s, engine_instance *instance, bool ended,
                           pz_stop stopped_by) {
    bool restarts = instance->engine->schedule.options & RESTARTS;
    bool is_brief = instance->engine->schedule.options & BRIEF;
    int64_t most_work = FIRST_RESTART_WORK / 10 * (10 + instance->restarts);
    if (!ended && !(restarts && instance->age > most_work)) {
        return;
    }
    close_instance(s, instance);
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
    if (instance == s->waiting) {
        /* The thread that it waits for may need this processor. */
        nanosleep(&(struct timespec){.tv_nsec = WAITING_NAP_NS}, NULL);
    }
    slice_end end = run_engine(s, instance);
    s->waiting = end == ENGINE_WAITS ? instance : NULL;
    pz_stop stopped_by = s->budget->stopped_by;

    bool progressed =
        is_less(counts_of(s->best), cost_before) || bound_before < s->best->lower_bound;
    charge(s, instance, pz_work_done(s->budget) - work_before + 100, progressed);
    /* An engine that was interrupted may have dropped positions, so it must never go on. */
    end_or_restart(s, instance, end == ENGINE_ENDED || stopped_by == PZ_STOPPED_BY_CANCEL,
                   stopped_by);
    return true;
}

static void open_scheduler(scheduler *s, scheduler *first, const pz_portfolio *portfolio,
                           pz_workspace workspace) {
    pz_budget *budget = workspace.best->arena->budget;
    *s = (scheduler){first,  portfolio,     workspace.context, workspace.best,
                     budget, .division = 1, .thread_count = 1};
    const pz_engine *engines = portfolio->engines;
    for (size_t i = 0; i < portfolio->engine_count; i++) {
        int64_t due = engines[i].schedule.delay / engines[0].schedule.share;
        s->instances[i] = (engine_instance){&engines[i], pz_arena_open(budget), .due = due};
    }
}

void pz_scheduler_open(scheduler *s, const pz_portfolio *portfolio) {
    open_scheduler(s, s, portfolio, portfolio->own);
}

void pz_scheduler_open_beside(scheduler *s, scheduler *first, pz_workspace workspace,
                              int thread_number) {
    open_scheduler(s, first, first->portfolio, workspace);
    s->thread_number = thread_number;
}

void pz_scheduler_close(scheduler *s) {
    for (size_t i = 0; i < s->portfolio->engine_count; i++) {
        close_instance(s, &s->instances[i]);
    }
}
