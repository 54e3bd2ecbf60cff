/* Runs a portfolio on the solving thread, and on as many more as the budget's lender has idle.
 *
 * Each further thread runs a *helper*: a workspace and a scheduler of its own, under a child
 * budget. The split and PER_THREAD engines run in every scheduler, and the others are divided among
 * them. Between slices, each thread merges its incumbent with a shared one.
 *
 * A helper outlives its thread. When the lender takes the thread back, the helper finishes its
 * slice and is *parked*: the solving thread runs the engines that only this helper has, with the
 * shares that they have on one thread, until another thread is idle. */
#include <pthread.h>

#include "core/child_budget.h"
#include "core/direction.h"
#include "search/scheduler.h"

enum { MAX_HELPERS = 63 };

/* In steps of work. A solve asks for threads about every 2 ms. */
enum { ASKING_INTERVAL = 400000 };

/* An engine that moves to another thread starts again, so the engines are divided anew only during
 * about the first quarter of a second. */
enum { LAST_DIVISION = 50000000 };

/* A helper whose thread is wanted back is interrupted if its slice takes this many more polls. */
enum { MAX_POLLS_TO_FINISH = 100 };

/* The most slices that a parked helper gets after each of the solving thread's own. */
enum { MAX_PARKED_SLICES = 8 };

typedef struct thread_group thread_group;

typedef struct {
    thread_group *group;
    pz_budget *budget;
    pz_arena arena;
    scheduler scheduler;

    /* While it is parked, and has work: how far its `due` counts are behind the solving thread's.
     */
    bool is_in_step;
    int64_t due_offset;

    _Atomic uint64_t expanded; /* for the solving thread to report */
    uint64_t expanded_reported;

    /* On a lent thread: the lender's callback, and how often that has returned false. */
    pz_progress_fn *lender_callback;
    void *lender_context;
    int recalls;
} helper;

struct thread_group {
    scheduler *own; /* the solving thread's */
    pz_arena arena; /* holds the helpers */
    pthread_mutex_t lock;
    pz_incumbent shared;     /* guarded by `lock`; it has a child budget that only owns its moves */
    atomic_int division;     /* the number of schedulers among which the engines are divided */
    atomic_int thread_count; /* of those at work */
    int helper_count;
    helper *helpers[MAX_HELPERS];
    helper *unstarted; /* made, but refused a thread so far */
};

static void merge_with_shared(thread_group *group, const scheduler *s) {
    pthread_mutex_lock(&group->lock);
    pz_merge_incumbent(&group->shared, s->best);
    pz_merge_incumbent(s->best, &group->shared);
    pthread_mutex_unlock(&group->lock);
}

/* Runs one slice of a helper. False if it had nothing to do. */
static bool run_helper_slice(helper *h, bool is_parked) {
    h->scheduler.division = h->group->division;
    h->scheduler.thread_count = h->group->thread_count;
    h->scheduler.is_parked = is_parked;
    merge_with_shared(h->group, &h->scheduler);
    bool worked = !pz_is_decided(h->scheduler.best) && pz_run_slice(&h->scheduler);
    h->expanded = h->budget->progress.expanded;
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
    h->is_in_step = false;
    pz_budget_on_progress(budget, poll_lender, h);
    bool goes_on = true;
    while (goes_on && h->recalls == 0 && pz_spend(budget, 1)) {
        goes_on = run_helper_slice(h, false);
    }
    merge_with_shared(h->group, &h->scheduler);
}

static void free_helper(helper *h) {
    if (h) {
        pz_scheduler_close(&h->scheduler);
        pz_arena_close(&h->arena);
        pz_child_free(h->budget);
    }
}

static helper *new_helper(thread_group *group) {
    scheduler *own = group->own;
    helper *h = PZ_NEW(&group->arena, helper, 1);
    pz_budget *budget = h ? pz_child_new(own->budget) : NULL;
    if (!budget) {
        return NULL;
    }
    *h = (helper){.group = group, .budget = budget, .arena = pz_arena_open(budget)};
    pz_workspace workspace = own->portfolio->new_workspace(own->context, &h->arena);
    if (!workspace.best) {
        pz_arena_close(&h->arena);
        pz_child_free(budget);
        return NULL;
    }
    workspace.best->reports = false;
    pz_scheduler_open_beside(&h->scheduler, own, workspace, group->helper_count + 1);
    return h;
}

/* Adds helpers for as long as the lender has threads for them. */
static void add_helpers(thread_group *group, bool divides) {
    int most = min_int(pz_most_threads(group->own->budget) - 1, MAX_HELPERS);
    while (group->helper_count < most) {
        helper *h = group->unstarted = group->unstarted ? group->unstarted : new_helper(group);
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
        if (!pz_child_is_running(h->budget) && pz_has_work(&h->scheduler, group->own->best) &&
            !pz_child_start(h->budget, run_on_lent_thread, h)) {
            return;
        }
    }
    add_helpers(group, divides);
}

static void report_expanded(thread_group *group, helper *h) {
    uint64_t expanded = h->expanded;
    group->own->budget->progress.expanded += expanded - h->expanded_reported;
    h->expanded_reported = expanded;
}

/* Whether a parked helper's engines have had more than their shares. */
static bool is_ahead(helper *h) {
    h->scheduler.is_parked = true;
    int64_t due = pz_next_due(&h->scheduler);
    int64_t own_due = pz_next_due(h->group->own);
    bool was_in_step = h->is_in_step;
    h->is_in_step = due != INT64_MAX && own_due != INT64_MAX;
    if (!was_in_step) {
        h->due_offset = own_due - due;
    }
    return h->is_in_step && due + h->due_offset > own_due;
}

/* Gives a parked helper the slices that are due to it. False if it has nothing to do. */
static bool run_parked(helper *h) {
    int slices = 0;
    while (slices < MAX_PARKED_SLICES && !is_ahead(h) && pz_spend(h->budget, 1) &&
           run_helper_slice(h, true)) {
        slices++;
    }
    if (slices > 0) {
        merge_with_shared(h->group, &h->scheduler);
    }
    return slices > 0 || h->is_in_step;
}

/* Runs the helpers that have no thread. Returns a helper that is busy, or NULL if none is. */
static helper *serve_helpers(thread_group *group) {
    helper *busy = NULL;
    for (int i = 0; i < group->helper_count; i++) {
        helper *h = group->helpers[i];
        if (pz_child_is_running(h->budget)) {
            busy = busy ? busy : h;
        } else if (run_parked(h)) {
            busy = h;
        }
        report_expanded(group, h);
    }
    return busy;
}

static void run_group(thread_group *group, int64_t start) {
    scheduler *own = group->own;
    int64_t next_ask = pz_work_done(own->budget);
    merge_with_shared(group, own);
    while (!pz_is_decided(own->best) && pz_spend(own->budget, 1)) {
        if (pz_work_done(own->budget) >= next_ask) {
            ask_for_threads(group, next_ask - start < LAST_DIVISION);
            next_ask = pz_work_done(own->budget) + ASKING_INTERVAL;
        }
        own->division = group->division;
        own->thread_count = own->budget->threads_lent + 1;
        group->thread_count = own->thread_count;
        bool worked = pz_run_slice(own);
        helper *busy = serve_helpers(group);
        pz_incumbent before = *own->best;
        merge_with_shared(group, own);
        if (worked || is_less(counts_of(own->best), counts_of(&before)) ||
            before.lower_bound < own->best->lower_bound ||
            before.second_bound < own->best->second_bound) {
            continue;
        }
        if (!busy) {
            return;
        }
        if (pz_child_is_running(busy->budget)) {
            pz_child_wait(busy->budget);
        }
        pz_count_steps(own->budget, ASKING_INTERVAL / 16);
    }
}

/* All the threads must have returned before any helper is freed, since an engine may read what
 * another thread has allocated. */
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
    merge_with_shared(group, group->own);
}

/* Goes on with the solve on several threads. False if there is no memory for what they share. */
static bool run_with_helpers(scheduler *own, int64_t start) {
    bool is_ready = !own->portfolio->share_context || own->portfolio->share_context(own->context);
    pz_budget *memory = is_ready ? pz_child_new(own->budget) : NULL;
    if (!memory) {
        return false;
    }
    thread_group group = {own,
                          pz_arena_open(own->budget),
                          PTHREAD_MUTEX_INITIALIZER,
                          .shared = pz_no_incumbent(&memory->kept, NULL, NULL),
                          .division = 1,
                          .thread_count = 1};
    run_group(&group, start);
    end_helpers(&group);
    pz_arena_close(&group.arena);
    pz_child_free(memory);
    pthread_mutex_destroy(&group.lock);
    return true;
}

/* False if every engine has ended before the work is done. */
static bool run_alone(scheduler *own, int64_t until) {
    while (pz_work_done(own->budget) < until && !pz_is_decided(own->best) &&
           pz_spend(own->budget, 1)) {
        if (!pz_run_slice(own)) {
            return false;
        }
    }
    return true;
}

/* Works as on one thread until another is idle. False if the solve ends first. */
static bool run_until_thread_is_idle(scheduler *own) {
    for (int64_t work = own->portfolio->thread_delay;; work = ASKING_INTERVAL) {
        if (!run_alone(own, pz_work_done(own->budget) + work) || pz_is_decided(own->best) ||
            pz_budget_expired(own->budget)) {
            return false;
        }
        if (pz_has_idle_thread(own->budget)) {
            return true;
        }
    }
}

void pz_run_portfolio(const pz_portfolio *portfolio) {
    scheduler own;
    pz_scheduler_open(&own, portfolio);
    int64_t start = pz_work_done(own.budget);
    bool has_threads = portfolio->new_workspace && pz_most_threads(own.budget) > 1 &&
                       run_until_thread_is_idle(&own);
    if (!has_threads || !run_with_helpers(&own, start)) {
        run_alone(&own, INT64_MAX);
    }
    pz_scheduler_close(&own);
    if (!pz_is_decided(own.best) && !pz_budget_expired(own.budget)) {
        pz_note_no_memory(own.budget);
    }
}
