/* Borrowed workers, threads lent to a solver, and background work. */
#include "scheduler/extra_threads.h"

#include <stdlib.h>

/* Makes a claim on an idle slot for the owner's client, and starts the task. On failure the claim
 * is left unused. */
static bool start_on_idle_slot(const worker_context *owner, work_kind kind, slot_claim *claim,
                               pool_task task) {
    *claim = (slot_claim){
        .kind = kind, .client = owner->request->client, .max_running = owner->request->max_running};
    slots *s = pool_slots(owner->pool);
    if (slots_claim_idle(s, claim) && pool_start_long_task(owner->pool, task)) {
        return true;
    }
    slots_release(s, claim);
    return false;
}

typedef struct {
    worker_context worker;
    void (*work)(void *context, worker_context *w);
    void (*on_end)(void *context);
    void *context;
} borrowed_worker;

static void run_borrowed(void *self) {
    borrowed_worker *borrowed = self;
    worker_begin(&borrowed->worker, EXTRA_WORK);
    borrowed->work(borrowed->context, &borrowed->worker);
    worker_end(&borrowed->worker);
    borrowed->on_end(borrowed->context);
    free(borrowed);
}

bool borrow_worker(const worker_context *owner, void (*work)(void *context, worker_context *w),
                   void (*on_end)(void *context), void *context) {
    borrowed_worker *borrowed =
        slots_have_idle(pool_slots(owner->pool)) ? malloc(sizeof *borrowed) : NULL;
    if (!borrowed) {
        return false;
    }
    *borrowed = (borrowed_worker){
        .worker = {.pool = owner->pool, .memory = owner->memory, .request = owner->request},
        .work = work,
        .on_end = on_end,
        .context = context};
    pool_task task = {.run = run_borrowed, .context = borrowed};
    if (!start_on_idle_slot(owner, EXTRA_WORK, &borrowed->worker.claim, task)) {
        free(borrowed);
        return false;
    }
    return true;
}

/* A thread lent to a solver. The solve may end, and its request be freed, as soon as `work`
 * returns, so the request is used only from the child budget's polls. */
typedef struct {
    slots *slots;
    slot_claim claim;
    api_request *request;
    int64_t counted_cpu_ns;
    pz_work_fn *work;
    pz_budget *child;
} lent_thread;

static bool may_keep_thread(void *self, const pz_progress *progress) {
    (void)progress;
    lent_thread *lent = self;
    if (lent->request->client) {
        int64_t cpu_ns = thread_cpu_ns();
        lent->request->cpu_ns += cpu_ns - lent->counted_cpu_ns;
        lent->counted_cpu_ns = cpu_ns;
    }
    return slots_allow_lending(lent->slots);
}

static void run_lent(void *self) {
    lent_thread *lent = self;
    lent->counted_cpu_ns = thread_cpu_ns();
    pz_budget_on_progress(lent->child, may_keep_thread, lent);
    lent->work(lent->child);
    slots_release(lent->slots, &lent->claim);
    free(lent);
}

static bool lend_thread(void *context, pz_work_fn *work, pz_budget *child) {
    const worker_context *owner = context;
    slots *s = pool_slots(owner->pool);
    lent_thread *lent = slots_have_idle(s) && slots_allow_lending(s) ? malloc(sizeof *lent) : NULL;
    if (!lent) {
        return false;
    }
    *lent = (lent_thread){.slots = s, .request = owner->request, .work = work, .child = child};
    if (!start_on_idle_slot(owner, LENT_WORK, &lent->claim,
                            (pool_task){.run = run_lent, .context = lent})) {
        free(lent);
        return false;
    }
    return true;
}

void allow_lending(worker_context *owner) {
    owner->request->lend_thread = lend_thread;
    owner->request->lend_context = owner;
}

typedef struct {
    pool *pool;
    api_request request; /* stands in for one: it names the client, and is interrupted at the end */
    background_fn *work;
    void *context;
} background_task;

static void stop_if_closing(void *self, const pz_progress *progress) {
    (void)progress;
    background_task *task = self;
    if (pool_is_closing(task->pool)) {
        interrupt_request(&task->request, SERVER_STOPPING);
    }
}

static void run_background(void *self) {
    background_task *task = self;
    worker_context w = {.pool = task->pool,
                        .request = &task->request,
                        .on_poll = stop_if_closing,
                        .poll_context = task};
    worker_begin(&w, EXTRA_WORK);
    task->work(task->context, worker_poll, &w);
    worker_end(&w);
    free(task);
}

static bool start_background(void *p, background_fn *work, void *context) {
    background_task *task = malloc(sizeof *task);
    if (!task) {
        return false;
    }
    /* No API key's name holds a space. */
    *task = (background_task){
        .pool = p, .request = {.client = "in background"}, .work = work, .context = context};
    if (!pool_start_long_task(p, (pool_task){.run = run_background, .context = task})) {
        free(task);
        return false;
    }
    return true;
}

background_runner background_runner_on(pool *p) {
    return (background_runner){.pool = p, .start = start_background, .pause = worker_pause};
}
