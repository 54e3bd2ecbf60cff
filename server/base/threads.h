/* Small wrappers round pthreads for the worker pool, the job service and the log: starting a
 * thread, sleeping, and waiting on a condition until a time on the clock of pz_now_ns. */
#ifndef BASE_THREADS_H
#define BASE_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#define NS_PER_MS INT64_C(1000000)

/* Starts a thread with a stack large enough for any search. False if the system refuses. */
bool start_thread(pthread_t *thread, void *(*run)(void *), void *context);

/* Sleeps for that many nanoseconds, or until a signal handler runs. */
void sleep_ns(int64_t duration);

/* Initialises a condition variable that uses the monotonic clock, as wait_until needs. */
void init_timed_condition(pthread_cond_t *condition);

/* Waits until the condition is signalled or the time is `until_ns`. It may also return early. */
void wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t until_ns);

#endif
