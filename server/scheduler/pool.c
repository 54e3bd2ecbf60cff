/* The threads of the worker pool. They are started when first needed, and kept until the end. */
#include "scheduler/pool.h"

#include <semaphore.h>
#include <stdlib.h>

#include "base/threads.h"

enum { LEAST_SHORT_THREADS = 2, MAX_BLOCKED_THREADS = 256 };

/* Most tasks take less time than a wake-up, so a burst wakes one thread for this many of them. */
enum { TASKS_PER_THREAD = 32 };

typedef enum { IDLE, IN_SHORT_LANE, IN_LONG_TASK, ENDING } thread_state;

typedef struct pool_thread {
    pool *pool;
    pthread_t id;
    sem_t wake; /* posted once each time the thread is taken from the idle ones */
    thread_state state;
    pool_task long_task; /* given by pool_start_long_task */
    struct pool_thread *next_idle, *next;
} pool_thread;

struct pool {
    pthread_mutex_t lock;
    slots *slots;
    pool_task *first_task, **tasks_end;
    atomic_size_t task_count;
    pool_thread *threads, *idle_threads;
    pool_thread *threads_to_wake;    /* linked by next_idle; see unlock_and_wake */
    size_t short_count, short_limit; /* threads in the short lane that are not blocked */
    size_t blocked_count;
    atomic_bool is_closing;
};

static _Thread_local pool_thread *this_thread;

static void *run_thread(void *self);

static pool_thread *add_thread(pool *p) {
    pool_thread *thread = calloc(1, sizeof *thread);
    if (!thread) {
        return NULL;
    }
    thread->pool = p;
    sem_init(&thread->wake, 0, 0);
    if (!start_thread(&thread->id, run_thread, thread)) {
        free(thread);
        return NULL;
    }
    thread->next = p->threads;
    p->threads = thread;
    return thread;
}

/* Takes the thread that went idle last, whose cache is likeliest to be warm, or starts one. */
static pool_thread *assign_thread(pool *p, thread_state state) {
    pool_thread *thread = p->idle_threads;
    if (!thread && !p->is_closing) {
        thread = add_thread(p);
    }
    if (thread) {
        p->idle_threads = thread->next_idle;
        thread->state = state;
        thread->next_idle = p->threads_to_wake;
        p->threads_to_wake = thread;
    }
    return thread;
}

/* A thread that was woken under the lock would at once go back to sleep, waiting for the lock. */
static void unlock_and_wake(pool *p) {
    pool_thread *next = p->threads_to_wake;
    p->threads_to_wake = NULL;
    pthread_mutex_unlock(&p->lock);
    while (next) {
        pool_thread *thread = next;
        next = thread->next_idle;
        sem_post(&thread->wake);
    }
}

static void fill_short_lane(pool *p) {
    while (p->task_count > 0 && p->short_count < p->short_limit &&
           p->short_count <= p->task_count && assign_thread(p, IN_SHORT_LANE)) {
        p->short_count++;
        if (p->short_count * TASKS_PER_THREAD >= p->task_count) {
            break;
        }
    }
}

/* Its `run` is NULL if another thread has taken the last task. */
static pool_task take_task(pool *p, const pool_thread *thread) {
    if (thread->state == IN_LONG_TASK) {
        return thread->long_task;
    }
    const pool_task *task = p->first_task;
    if (!task) {
        return (pool_task){0};
    }
    p->first_task = task->next;
    if (!task->next) {
        p->tasks_end = &p->first_task;
    }
    p->task_count--;
    return *task;
}

/* After any task a thread goes on in the short lane, if that has both work and room. */
static void end_task(pool *p, pool_thread *thread) {
    p->short_count -= thread->state == IN_SHORT_LANE;
    if (p->first_task && p->short_count < p->short_limit) {
        thread->state = IN_SHORT_LANE;
        p->short_count++;
    } else if (p->is_closing) {
        thread->state = ENDING;
    } else {
        thread->state = IDLE;
        thread->next_idle = p->idle_threads;
        p->idle_threads = thread;
    }
}

static void *run_thread(void *self) {
    pool_thread *thread = this_thread = self;
    pool *p = thread->pool;
    for (bool is_ending = false; !is_ending;) {
        if (sem_wait(&thread->wake) != 0) {
            continue;
        }
        pthread_mutex_lock(&p->lock);
        while (thread->state == IN_SHORT_LANE || thread->state == IN_LONG_TASK) {
            pool_task task = take_task(p, thread);
            if (task.run) {
                pthread_mutex_unlock(&p->lock);
                task.run(task.context);
                pthread_mutex_lock(&p->lock);
            }
            end_task(p, thread);
        }
        is_ending = thread->state == ENDING;
        pthread_mutex_unlock(&p->lock);
    }
    return NULL;
}

pool *pool_new(size_t slot_count, size_t queue_limit) {
    pool *p = malloc(sizeof *p);
    if (!p) {
        return NULL;
    }
    *p = (pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                .slots = slots_new(slot_count, queue_limit),
                .tasks_end = &p->first_task,
                .short_limit = slot_count > LEAST_SHORT_THREADS ? slot_count : LEAST_SHORT_THREADS};
    pthread_mutex_lock(&p->lock);
    p->idle_threads = p->slots ? add_thread(p) : NULL;
    pthread_mutex_unlock(&p->lock);
    if (!p->threads) {
        pool_free(p);
        return NULL;
    }
    return p;
}

void pool_free(pool *p) {
    if (!p) {
        return;
    }
    pthread_mutex_lock(&p->lock);
    fill_short_lane(p);
    p->is_closing = true;
    while (p->idle_threads) {
        assign_thread(p, ENDING);
    }
    unlock_and_wake(p);
    for (pool_thread *thread = p->threads; thread; thread = thread->next) {
        pthread_join(thread->id, NULL);
    }
    while (p->threads) {
        pool_thread *thread = p->threads;
        p->threads = thread->next;
        free(thread);
    }
    slots_free(p->slots);
    free(p);
}

bool pool_is_closing(const pool *p) {
    return p->is_closing;
}

bool pool_has_queued_tasks(const pool *p) {
    return p->task_count > 0;
}

slots *pool_slots(const pool *p) {
    return p->slots;
}

void pool_add(pool *p, pool_task *task) {
    pthread_mutex_lock(&p->lock);
    task->next = NULL;
    *p->tasks_end = task;
    p->tasks_end = &task->next;
    p->task_count++;
    pthread_mutex_unlock(&p->lock);
}

void pool_wake(pool *p) {
    pthread_mutex_lock(&p->lock);
    fill_short_lane(p);
    unlock_and_wake(p);
}

bool pool_start_long_task(pool *p, pool_task task) {
    pthread_mutex_lock(&p->lock);
    pool_thread *thread = assign_thread(p, IN_LONG_TASK);
    if (thread) {
        thread->long_task = task;
    }
    unlock_and_wake(p);
    return thread != NULL;
}

void pool_leave_short_lane(void) {
    if (!this_thread || this_thread->state != IN_SHORT_LANE) {
        return;
    }
    pool *p = this_thread->pool;
    pthread_mutex_lock(&p->lock);
    this_thread->state = IN_LONG_TASK;
    p->short_count--;
    fill_short_lane(p);
    unlock_and_wake(p);
}

bool pool_begin_blocking(void) {
    if (!this_thread) {
        return true;
    }
    pool *p = this_thread->pool;
    pthread_mutex_lock(&p->lock);
    bool has_room = p->blocked_count < MAX_BLOCKED_THREADS;
    if (has_room) {
        p->blocked_count++;
        p->short_count -= this_thread->state == IN_SHORT_LANE;
        fill_short_lane(p);
    }
    unlock_and_wake(p);
    return has_room;
}

void pool_end_blocking(void) {
    if (!this_thread) {
        return;
    }
    pool *p = this_thread->pool;
    pthread_mutex_lock(&p->lock);
    p->blocked_count--;
    p->short_count += this_thread->state == IN_SHORT_LANE;
    pthread_mutex_unlock(&p->lock);
}
