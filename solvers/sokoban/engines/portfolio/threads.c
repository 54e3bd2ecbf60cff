/* Runs a portfolio on the solving thread, and on as many more as the budget's lender has idle.
 *
 * Each further thread runs a *helper*: a context and a scheduler of its own, under a child
 * budget. The entries that draw random variants run in every scheduler, and the others are
 * divided among them. The helpers share the best solution and the bounds (shared_results.h), the
 * positions where the two directions meet, the search history, and the corrals that are proven
 * dead. No search is split between threads, so each engine's proof holds as it does on one thread.
 *
 * A helper outlives its thread. When the lender takes the thread back, the helper finishes its
 * slice and is *parked*: the solving thread runs the entries that only this helper has, in turn
 * with its own, until another thread is idle. */
#include "core/child_budget.h"
#include "sokoban/engines/best_first/history.h"
#include "sokoban/engines/portfolio/scheduler.h"
#include "sokoban/engines/portfolio/shared_results.h"

enum { MAX_HELPERS = 63 };

/* In steps of work. A solve first asks for threads after about 2 ms, and then about every 2 ms. */
enum { ASKING_INTERVAL = 400000 };

/* An entry that moves to another thread starts again, so the entries are divided anew only during
 * about the first quarter of a second. */
enum { LAST_DIVISION = 50000000 };

/* A helper whose thread is wanted back is interrupted if its slice takes this many more polls. */
enum { MAX_POLLS_TO_FINISH = 100 };

enum { MEETING_CHAIN_BITS = 21, DEADLOCK_CHAIN_BITS = 18 };

typedef struct thread_group thread_group;

typedef struct {
    thread_group *group;
    pz_budget *budget;
    pz_arena arena;
    walk_finder walks;
    solve_context ctx;
    scheduler scheduler;
    unsigned idle_phase; /* a phase in which it had nothing to do on a thread of its own; or 0 */

    _Atomic uint64_t expanded; /* for the solving thread to report */
    uint64_t expanded_reported;

    /* While it is on a lent thread: the lender's callback, and how often that has returned false.
     */
    pz_progress_fn *lender_callback;
    void *lender_context;
    int recalls;
} helper;

struct thread_group {
    solve_context *ctx; /* the solving thread's */
    shared_results results;
    position_set dead_corrals;
    atomic_int division; /* the number of schedulers among which the entries are divided */
    int helper_count;
    helper *helpers[MAX_HELPERS];
    helper *unstarted; /* made, but refused a thread so far */
};

/* Runs one slice of a helper. False if it had nothing to do. */
static bool run_helper_slice(helper *h, bool is_parked) {
    h->scheduler.thread_count = h->group->division;
    h->scheduler.is_parked = is_parked;
    pz_merge_results(&h->group->results, &h->ctx);
    bool worked = !is_decided(&h->ctx) && pz_run_slice(&h->scheduler);
    h->expanded = h->budget->progress.expanded;
    if (worked) {
        h->idle_phase = 0;
    } else if (!is_parked) {
        h->idle_phase = pz_phase_of(&h->ctx);
    }
    return worked;
}

/* Holds back the lender's recall, so that the engine that is running need not lose its search. */
static bool poll_lender(void *context, const pz_progress *progress) {
    helper *h = context;
    if (h->recalls > 0 ||
        (h->lender_callback && !h->lender_callback(h->lender_context, progress))) {
        h->recalls++;
    }
    return h->recalls <= MAX_POLLS_TO_FINISH;
}

static void run_on_lent_thread(pz_budget *budget, void *argument) {
    helper *h = argument;
    h->lender_callback = budget->on_progress;
    h->lender_context = budget->progress_context;
    h->recalls = 0;
    pz_budget_on_progress(budget, poll_lender, h);
    bool goes_on = true;
    while (goes_on && h->recalls == 0 && pz_spend(budget, 1)) {
        goes_on = run_helper_slice(h, false);
    }
    pz_merge_results(&h->group->results, &h->ctx);
}

static void free_helper(helper *h) {
    if (h) {
        pz_scheduler_close(&h->scheduler);
        pz_arena_close(&h->arena);
        pz_child_free(h->budget);
    }
}

static helper *new_helper(thread_group *group) {
    const solve_context *own = group->ctx;
    helper *h = PZ_NEW_ZEROED(own->arena, helper, 1);
    pz_budget *budget = h ? pz_child_new(own->budget) : NULL;
    if (!budget) {
        return NULL;
    }
    h->group = group;
    h->budget = budget;
    h->arena = pz_arena_open(budget);
    h->ctx = (solve_context){.arena = &h->arena,
                             .budget = budget,
                             .objective = own->objective,
                             .parts = own->parts,
                             .prepared = own->prepared,
                             .walks = &h->walks,
                             .history = own->history,
                             .reached = {.set = own->reached.set, .arena = &h->arena}};
    if (!pz_walk_finder_open(&h->walks, &h->arena, own->walks->level) ||
        !pz_context_open(&h->ctx)) {
        free_helper(h);
        return NULL;
    }
    h->ctx.corrals.shared = (position_writer){.set = &group->dead_corrals, .arena = &h->arena};
    pz_scheduler_open(&h->scheduler, &h->ctx, group->helper_count + 1);
    return h;
}

/* Adds helpers for as long as the lender has threads for them. */
static void add_helpers(thread_group *group, bool divides) {
    int most = min_int(pz_most_threads(group->ctx->budget) - 1, MAX_HELPERS);
    while (group->helper_count < most) {
        if (!group->unstarted) {
            group->unstarted = new_helper(group);
        }
        helper *h = group->unstarted;
        if (!h || !pz_child_start(h->budget, run_on_lent_thread, h)) {
            return;
        }
        group->helpers[group->helper_count++] = h;
        group->unstarted = NULL;
        if (divides) {
            group->division = group->helper_count + 1;
        }
    }
}

static void ask_for_threads(thread_group *group, bool divides) {
    for (int i = 0; i < group->helper_count; i++) {
        helper *h = group->helpers[i];
        if (!pz_child_is_running(h->budget) && h->idle_phase != pz_phase_of(group->ctx) &&
            !pz_child_start(h->budget, run_on_lent_thread, h)) {
            return;
        }
    }
    add_helpers(group, divides);
}

static void report_expanded(thread_group *group, helper *h) {
    uint64_t expanded = h->expanded;
    group->ctx->budget->progress.expanded += expanded - h->expanded_reported;
    h->expanded_reported = expanded;
}

/* Gives a helper that has no thread about `work` steps of this one. False if it had nothing to do.
 */
static bool run_parked(helper *h, int64_t work) {
    int64_t until = pz_work_done(h->budget) + work;
    bool worked = run_helper_slice(h, true);
    for (bool goes_on = worked;
         goes_on && pz_work_done(h->budget) < until && pz_spend(h->budget, 1);) {
        goes_on = run_helper_slice(h, true);
    }
    if (worked) {
        pz_merge_results(&h->group->results, &h->ctx);
    }
    return worked;
}

/* Runs the helpers that have no thread. Returns a helper that is busy, or NULL if none is. */
static helper *serve_helpers(thread_group *group, int64_t work) {
    helper *busy = NULL;
    for (int i = 0; i < group->helper_count; i++) {
        helper *h = group->helpers[i];
        if (pz_child_is_running(h->budget)) {
            busy = busy ? busy : h;
        } else if (run_parked(h, work)) {
            busy = h;
        }
        report_expanded(group, h);
    }
    return busy;
}

static void run_group(thread_group *group, scheduler *own) {
    solve_context *ctx = group->ctx;
    int64_t start = pz_work_done(ctx->budget);
    int64_t next_ask = start;
    pz_merge_results(&group->results, ctx);
    while (!is_decided(ctx) && pz_spend(ctx->budget, 1)) {
        if (pz_work_done(ctx->budget) >= next_ask) {
            ask_for_threads(group, next_ask - start < LAST_DIVISION);
            next_ask = pz_work_done(ctx->budget) + ASKING_INTERVAL;
        }
        own->thread_count = group->division;
        int64_t work_before = pz_work_done(ctx->budget);
        bool worked = pz_run_slice(own);
        helper *busy = serve_helpers(group, pz_work_done(ctx->budget) - work_before);
        counts cost = ctx->cost;
        counts bound = ctx->bound;
        pz_merge_results(&group->results, ctx);
        if (worked || is_less(ctx->cost, cost) || is_less(bound, ctx->bound)) {
            continue;
        }
        if (!busy) {
            return;
        }
        if (pz_child_is_running(busy->budget)) {
            pz_child_wait(busy->budget);
        }
        pz_count_steps(ctx->budget, ASKING_INTERVAL / 16);
    }
}

/* All the threads must have returned before any helper is freed, since each reads the records that
 * the others have added to the shared sets. */
static void end_helpers(thread_group *group) {
    for (int i = 0; i < group->helper_count; i++) {
        pz_budget_cancel(group->helpers[i]->budget);
    }
    for (int i = 0; i < group->helper_count; i++) {
        pz_child_recall(group->helpers[i]->budget);
        report_expanded(group, group->helpers[i]);
    }
    for (int i = 0; i < group->helper_count; i++) {
        free_helper(group->helpers[i]);
    }
    free_helper(group->unstarted);
    pz_merge_results(&group->results, group->ctx);
}

/* Goes on with the solve on several threads. False if there is no memory for what they share. */
static bool run_with_helpers(scheduler *own) {
    solve_context *ctx = own->ctx;
    thread_group group = {
        .ctx = ctx, .division = 1, .dead_corrals = {.key_words = ctx->prepared->forward.key_words}};
    position_writer dead_corrals = {.set = &group.dead_corrals, .arena = ctx->arena};
    if (!pz_open_history(ctx) || !pz_position_set_share(&dead_corrals, DEADLOCK_CHAIN_BITS) ||
        !pz_position_set_share(&ctx->reached, MEETING_CHAIN_BITS) ||
        !pz_shared_results_open(&group.results, ctx->budget)) {
        return false;
    }
    ctx->corrals.shared = dead_corrals;
    run_group(&group, own);
    end_helpers(&group);
    ctx->corrals.shared = (position_writer){0};
    pz_shared_results_close(&group.results);
    return true;
}

/* False if every engine has ended before the work is done. */
static bool run_alone(scheduler *own, int64_t until) {
    while (slice_continues(own->ctx, until) && pz_spend(own->ctx->budget, 1)) {
        if (!pz_run_slice(own)) {
            return false;
        }
    }
    return true;
}

void pz_run_portfolio(solve_context *ctx) {
    pz_budget *budget = ctx->budget;
    position_set reached = {.key_words = ctx->prepared->forward.key_words};
    pz_arena reached_arena = pz_arena_open(budget);
    ctx->reached = (position_writer){.set = &reached, .arena = &reached_arena};
    scheduler own;
    pz_scheduler_open(&own, ctx, 0);

    /* A limit on work is there to make the result repeat, which it would not on several threads. */
    bool wants_threads = pz_most_threads(budget) > 1 && ctx->work_limit == INT64_MAX;
    if (wants_threads && ctx->parts & USE_DELAYED_START) {
        wants_threads = run_alone(&own, pz_work_done(budget) + ASKING_INTERVAL) && !is_decided(ctx);
    }
    if (!wants_threads || !run_with_helpers(&own)) {
        run_alone(&own, ctx->work_limit);
    }

    pz_scheduler_close(&own);
    pz_arena_close(&reached_arena);
    ctx->reached = (position_writer){0};
    if (slice_continues(ctx, ctx->work_limit) && !pz_budget_expired(budget)) {
        pz_note_no_memory(budget);
    }
}
