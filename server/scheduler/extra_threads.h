/* Runs work on additional threads of the pool. item_runner.c uses idle workers for a batch's items,
 * and a solver may use them for a search on several threads. It also provides the
 * background_runner, for work that belongs to no request, such as filling a cache. */
#ifndef SCHEDULER_EXTRA_THREADS_H
#define SCHEDULER_EXTRA_THREADS_H

#include "api/service.h"
#include "scheduler/worker_context.h"

/* If a slot is idle, runs `work` on another thread that holds it, with a worker_context of its own
 * for the same request as `owner`. When that context has ended, `on_end` is called: only then may
 * the request be freed. False, with neither called, if there is no idle slot or no thread. */
bool borrow_worker(const worker_context *owner, void (*work)(void *context, worker_context *w),
                   void (*on_end)(void *context), void *context);

/* Lets the solvers that run for `owner`'s request borrow idle workers, as the field `threads`
 * allows. Each is taken back as soon as other work, or a batch's item, waits. */
void allow_lending(worker_context *owner);

/* Background work takes its turns like one more client. */
background_runner background_runner_on(pool *p);

#endif
