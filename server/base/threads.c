/* Starts threads with a fixed stack size, and waits by the monotonic clock. */
#include "base/threads.h"

#include <time.h>

/* The Sokoban engines keep sets on the stack, and musl's default of 128 KiB is too little. */
enum { STACK_SIZE = 2 << 20 };

bool start_thread(pthread_t *thread, void *(*run)(void *), void *context) {
    pthread_attr_t stack;
    pthread_attr_init(&stack);
    pthread_attr_setstacksize(&stack, STACK_SIZE);
    int error = pthread_create(thread, &stack, run, context);
    pthread_attr_destroy(&stack);
    return error == 0;
}

static struct timespec timespec_of(int64_t ns) {
    return (struct timespec){ns / 1000000000, ns % 1000000000};
}

void sleep_ns(int64_t duration) {
    struct timespec left = timespec_of(duration);
    nanosleep(&left, NULL);
}

void init_timed_condition(pthread_cond_t *condition) {
    pthread_condattr_t clock;
    pthread_condattr_init(&clock);
    pthread_condattr_setclock(&clock, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &clock);
}

void wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t until_ns) {
    struct timespec until = timespec_of(until_ns);
    /* NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con36-c,cert-con54-cpp) */
    pthread_cond_timedwait(condition, lock, &until);
}
