/* Starting threads, and waiting by the clock of pz_now_ns. */
#ifndef BASE_THREADS_H
#define BASE_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* With a stack that any search fits in. */
bool start_thread(pthread_t *thread, void *(*run)(void *), void *context);

void sleep_ns(int64_t duration);

/* Only a condition that was made so can be waited for with a time. The wait may end early. */
void init_timed_condition(pthread_cond_t *condition);
void wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t until_ns);

#endif
