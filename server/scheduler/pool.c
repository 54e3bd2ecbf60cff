#include "scheduler/pool.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/threads.h"
#include "puzzled/budget.h"

enum { LEAST_SHORT_THREADS = 2, MAX_ASIDE = 256 };

/* Most tasks take less time than a wake-up, so a burst wakes a thread for this many of them. */
enum { TASKS_PER_THREAD = 32 };

typedef enum { IDLE, SHORT, WAITING, PLACED } lane;

struct worker {
    pool *pool;
    pthread_t thread;
    pthread_cond_t wake;
    lane lane;
    pool_task task;       /* handed over with a lent place */
    worker *next_in_line; /* among the idle, or the waiting */
    worker *next;         /* of all */
};

struct pool {
    pthread_mutex_t lock;
    pool_task *first_task, **tasks_end;
    size_t task_count;
    worker *workers, *idle, *waiting;
    size_t short_count, short_limit;
    size_t waiting_count, waiting_limit;
    size_t aside_count, places;
    atomic_size_t free_places;
    bool closing;
};

static _Thread_local worker *this_worker;

static void *work(void *self);

static worker *start_worker(pool *p) {
    worker *w = calloc(1, sizeof *w);
    if (!w) {
        return NULL;
    }
    w->pool = p;
    init_timed_condition(&w->wake);
    if (!start_thread(&w->thread, work, w)) {
        free(w);
        return NULL;
    }
    w->next = p->workers;
    return p->workers = w;
}

/* The thread that went idle last is the likeliest to be warm. */
static worker *employ(pool *p, lane in_lane) {
    worker *w = p->idle ? p->idle : p->closing ? NULL : start_worker(p);
    if (w) {
        p->idle = w->next_in_line;
        w->lane = in_lane;
        pthread_cond_signal(&w->wake);
    }
    return w;
}

static void staff_short_lane(pool *p) {
    while (p->task_count > 0 && p->short_count < p->short_limit &&
           p->short_count <= p->task_count && employ(p, SHORT)) {
        if (++p->short_count * TASKS_PER_THREAD >= p->task_count) {
            break;
        }
    }
}

static void leave_line(worker **line, const worker *w) {
    while (*line != w) {
        line = &(*line)->next_in_line;
    }
    *line = w->next_in_line;
}

static void join_queue(pool *p, worker *w) {
    worker **end = &p->waiting;
    while (*end) {
        end = &(*end)->next_in_line;
    }
    *end = w;
    w->next_in_line = NULL;
    w->lane = WAITING;
    p->waiting_count++;
}

static void pass_place_on(pool *p) {
    worker *next = p->waiting;
    if (!next) {
        p->free_places++;
        return;
    }
    p->waiting = next->next_in_line;
    p->waiting_count--;
    next->lane = PLACED;
    pthread_cond_signal(&next->wake);
}

/* After a long task the thread goes back to the short lane, if that has room. */
static void end_task(pool *p, worker *w) {
    if (w->lane == PLACED) {
        pass_place_on(p);
    } else if (w->lane == WAITING) {
        leave_line(&p->waiting, w);
        p->waiting_count--;
    }
    p->short_count -= w->lane == SHORT;
    w->lane = p->first_task && p->short_count < p->short_limit ? SHORT : IDLE;
    p->short_count += w->lane == SHORT;
    if (w->lane == IDLE) {
        w->next_in_line = p->idle;
        p->idle = w;
    }
}

static pool_task take_task(pool *p, const worker *w) {
    const pool_task *task = p->first_task;
    if (w->lane == PLACED || !task) {
        return w->lane == PLACED ? w->task : (pool_task){0};
    }
    p->first_task = task->next;
    p->tasks_end = task->next ? p->tasks_end : &p->first_task;
    p->task_count--;
    return *task;
}

static void *work(void *self) {
    worker *w = this_worker = self;
    pool *p = w->pool;
    pthread_mutex_lock(&p->lock);
    while (w->lane != IDLE || !p->closing) {
        if (w->lane == IDLE) {
            pthread_cond_wait(&w->wake, &p->lock);
            continue;
        }
        pool_task task = take_task(p, w);
        if (task.run) {
            pthread_mutex_unlock(&p->lock);
            task.run(task.context, w);
            pthread_mutex_lock(&p->lock);
        }
        end_task(p, w);
    }
    leave_line(&p->idle, w);
    pthread_mutex_unlock(&p->lock);
    return NULL;
}

pool *pool_new(size_t places, size_t queue) {
    pool *p = malloc(sizeof *p);
    if (!p) {
        return NULL;
    }
    *p = (pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                .tasks_end = &p->first_task,
                .short_limit = places > LEAST_SHORT_THREADS ? places : LEAST_SHORT_THREADS,
                .waiting_limit = queue,
                .places = places,
                .free_places = places};
    pthread_mutex_lock(&p->lock);
    p->idle = start_worker(p);
    pthread_mutex_unlock(&p->lock);
    if (!p->workers) {
        free(p);
        return NULL;
    }
    return p;
}

void pool_free(pool *p) {
    if (!p) {
        return;
    }
    pthread_mutex_lock(&p->lock);
    staff_short_lane(p);
    p->closing = true;
    for (worker *w = p->idle; w; w = w->next_in_line) {
        pthread_cond_signal(&w->wake);
    }
    pthread_mutex_unlock(&p->lock);
    for (worker *w = p->workers; w; w = w->next) {
        pthread_join(w->thread, NULL);
    }
    for (worker *w = p->workers, *next = NULL; w; w = next) {
        next = w->next;
        free(w);
    }
    free(p);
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
    staff_short_lane(p);
    pthread_mutex_unlock(&p->lock);
}

bool pool_lend_place(pool *p, pool_task task) {
    if (p->free_places == 0) {
        return false;
    }
    pthread_mutex_lock(&p->lock);
    worker *w = p->free_places > 0 ? employ(p, PLACED) : NULL;
    if (w) {
        p->free_places--;
        w->task = task;
    }
    pthread_mutex_unlock(&p->lock);
    return w != NULL;
}

pool_load pool_load_of(pool *p) {
    pthread_mutex_lock(&p->lock);
    pool_load load = {p->places - p->free_places, p->waiting_count};
    pthread_mutex_unlock(&p->lock);
    return load;
}

size_t pool_free_places(const pool *p) {
    return p->free_places;
}

bool pool_begin_blocking(void) {
    if (!this_worker) {
        return true;
    }
    pool *p = this_worker->pool;
    pthread_mutex_lock(&p->lock);
    bool has_room = p->aside_count < MAX_ASIDE;
    p->aside_count += has_room;
    p->short_count -= has_room && this_worker->lane == SHORT;
    staff_short_lane(p);
    pthread_mutex_unlock(&p->lock);
    return has_room;
}

void pool_end_blocking(void) {
    if (this_worker) {
        pool *p = this_worker->pool;
        pthread_mutex_lock(&p->lock);
        p->aside_count--;
        p->short_count += this_worker->lane == SHORT;
        pthread_mutex_unlock(&p->lock);
    }
}

bool worker_ask_for_place(worker *w) {
    pool *p = w->pool;
    pthread_mutex_lock(&p->lock);
    bool admitted = p->free_places > 0 || p->waiting_count < p->waiting_limit;
    if (p->free_places > 0) {
        p->free_places--;
        w->lane = PLACED;
    } else if (admitted) {
        join_queue(p, w);
    }
    p->short_count -= admitted;
    staff_short_lane(p);
    pthread_mutex_unlock(&p->lock);
    return admitted;
}

bool worker_wait_for_place(worker *w, int64_t until_ns) {
    pthread_mutex_lock(&w->pool->lock);
    while (w->lane == WAITING && pz_now_ns() < until_ns) {
        wait_until(&w->wake, &w->pool->lock, until_ns);
    }
    bool placed = w->lane == PLACED;
    pthread_mutex_unlock(&w->pool->lock);
    return placed;
}

bool worker_give_way(worker *w) {
    pool *p = w->pool;
    pthread_mutex_lock(&p->lock);
    bool gives_way = w->lane == PLACED && p->waiting;
    if (gives_way) {
        pass_place_on(p);
        join_queue(p, w);
    }
    pthread_mutex_unlock(&p->lock);
    return gives_way;
}
