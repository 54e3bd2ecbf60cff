/* Runs a portfolio by stride scheduling: the engine instance that has had the least work for its
 * share gets the next slice. Slices are measured in steps of work, not in time, so a solve
 * repeats exactly. */
#include "sokoban/portfolio.h"

enum { SLICE_WORK = 20000 };

/* An entry is not restarted after it has been refused memory, or has ended without progress,
 * this many times. */
enum { MOST_REFUSALS = 3, MOST_DEAD_ENDS = 200 };

/* An entry that restarts often runs for this much work the first time, and a tenth more each
 * time after. */
#define FIRST_LIFE INT64_C(20000000)

/* A decaying share has halved after this much work without progress. */
#define FADING_WORK INT64_C(100000000)

typedef struct {
    const portfolio_entry *entry;
    pz_arena arena;
    void *self;  /* the engine's state; NULL until its first slice */
    int64_t due; /* the instance with the lowest runs next */
    int64_t age, fruitless_work;
    int restarts, refusals, dead_ends;
    bool retired;
} engine_instance;

static bool may_run(const solve_context *ctx, const engine_instance *instance) {
    return !instance->retired &&
           instance->entry->phase != (ctx->cost == NO_SOLUTION ? ONCE_SOLVED : UNTIL_SOLVED);
}

static void close_engine(solve_context *ctx, engine_instance *instance) {
    pz_remove_meeting_table(ctx, &instance->arena);
    pz_arena_close(&instance->arena);
    instance->self = NULL;
    instance->age = 0;
}

/* Picks the instance to run. One that waits for its phase does not save up its share meanwhile. */
static engine_instance *next_instance(solve_context *ctx, engine_instance *instances,
                                      size_t count) {
    engine_instance *next = NULL;
    for (engine_instance *instance = instances; instance < instances + count; instance++) {
        if (may_run(ctx, instance) && (!next || instance->due < next->due)) {
            next = instance;
        }
    }
    for (engine_instance *instance = instances; next && instance < instances + count; instance++) {
        if (!may_run(ctx, instance)) {
            instance->due = instance->due > next->due ? instance->due : next->due;
            close_engine(ctx, instance);
        }
    }
    return next;
}

static slice_end run_engine(solve_context *ctx, engine_instance *instance) {
    const portfolio_entry *entry = instance->entry;
    int64_t until = pz_work_done(ctx->budget) + SLICE_WORK;
    if (!instance->self) {
        const search_direction *sd =
            entry->needs & USE_BACKWARD ? &ctx->prepared.backward : &ctx->prepared.forward;
        instance->self =
            entry->engine->open(ctx, &instance->arena, sd, entry->variant + instance->restarts);
    }
    return instance->self ? entry->engine->run(instance->self, until) : ENGINE_ENDED;
}

static void run_slice(solve_context *ctx, engine_instance *instance) {
    const portfolio_entry *entry = instance->entry;
    int64_t before = pz_work_done(ctx->budget);
    int64_t gap = (int64_t)ctx->cost - ctx->lower_bound;
    ctx->budget->stopped_by = PZ_NOT_STOPPED;
    bool ended = run_engine(ctx, instance) == ENGINE_ENDED;
    instance->refusals += ended && ctx->budget->stopped_by == PZ_STOPPED_BY_MEMORY;

    int64_t work = pz_work_done(ctx->budget) - before + 100;
    instance->age += work;
    instance->fruitless_work =
        (int64_t)ctx->cost - ctx->lower_bound < gap ? 0 : instance->fruitless_work + work;
    instance->due += (work + (entry->share_decays
                                  ? work * (instance->fruitless_work / 1000) / (FADING_WORK / 1000)
                                  : 0)) /
                     entry->share;
    if (ended ||
        (entry->restarts_often && instance->age > FIRST_LIFE / 10 * (10 + instance->restarts))) {
        close_engine(ctx, instance);
        instance->restarts++;
        instance->dead_ends += ended && instance->fruitless_work > 0;
        instance->retired = !entry->restarts_often || instance->refusals == MOST_REFUSALS ||
                            instance->dead_ends == MOST_DEAD_ENDS;
    }
}

void pz_run_portfolio(solve_context *ctx) {
    engine_instance instances[MAX_ENGINE_INSTANCES];
    size_t count = 0;
    /* An engine builds its tables in one slice, so it starts later by about that work. */
    int64_t tables = (int64_t)ctx->prepared.board.floor_count * ctx->prepared.board.box_count;
    const portfolio_entry *entries = pz_portfolio_for(ctx->objective);
    for (const portfolio_entry *entry = entries; entry->engine; entry++) {
        if ((ctx->parts & entry->needs) == entry->needs) {
            int64_t due = (ctx->parts & USE_DELAYED_START ? entry->starts / entries->share : 0) +
                          (entry->engine == &pz_greedy ? 0 : tables);
            instances[count++] =
                (engine_instance){.entry = entry, .arena = pz_arena_open(ctx->budget), .due = due};
        }
    }
    for (engine_instance *instance = NULL; slice_continues(ctx, ctx->work_limit) &&
                                           pz_spend(ctx->budget, 1) &&
                                           (instance = next_instance(ctx, instances, count));) {
        run_slice(ctx, instance);
    }
    for (size_t i = 0; i < count; i++) {
        close_engine(ctx, &instances[i]);
    }
    if (slice_continues(ctx, ctx->work_limit) && !pz_budget_expired(ctx->budget)) {
        pz_note_no_memory(ctx->budget);
    }
}
