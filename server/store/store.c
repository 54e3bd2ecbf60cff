#include "store/store.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/call.h"
#include "scheduler/pool.h"
#include "store/redis/address.h"

#define RETRY_NS (200 * NS_PER_MS)
#define NO_SPACE_NOTE_INTERVAL_NS (10000 * NS_PER_MS)

typedef enum { UNTRIED, UP, DOWN } link_state;

typedef struct waiter {
    pthread_cond_t wake;
    bool has_turn;
    struct waiter *next;
} waiter;

struct store {
    const store_settings *settings;
    const back_end *back_end; /* NULL if it is off */
    char name[320];           /* for the log: the address without its password */
    logger *log;
    _Atomic link_state state;

    /* Turns go in order of arrival, so that no crowd of requests can make a lease lapse. */
    pthread_mutex_t lock;
    bool is_taken;
    waiter *first, **last;
    char why[WHY_SIZE];

    /* These belong to whoever has the turn. */
    store_link *link;
    int64_t next_no_space_note_ns;

    int64_t next_try_ns;
};

static bool is_sqlite(const char *address) {
    return strncmp(address, "sqlite:", strlen("sqlite:")) == 0 && address[strlen("sqlite:")];
}

bool is_store_address(const char *address) {
    return is_sqlite(address) || read_redis_address(address, &(redis_address){0}) ||
           is_store_off(address);
}

store *store_new(const store_settings *settings, logger *log) {
    store *s = malloc(sizeof *s);
    if (!s) {
        return NULL;
    }
    *s = (store){.settings = settings,
                 .log = log,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .is_taken = true,
                 .last = &s->first};
    redis_address redis;
    if (read_redis_address(settings->address, &redis)) {
        s->back_end = &REDIS_BACK_END;
        (void)snprintf(s->name, sizeof s->name, "redis://%s:%d", redis.host, redis.port);
    } else if (is_sqlite(settings->address)) {
        s->back_end = &SQLITE_BACK_END;
        (void)snprintf(s->name, sizeof s->name, "%s", settings->address);
    } else {
        s->state = DOWN;
        (void)snprintf(s->why, sizeof s->why, "the server runs with --store off");
    }
    return s;
}

void store_free(store *s) {
    if (s && s->link) {
        s->back_end->close(s->link);
    }
    free(s);
}

bool store_is_up(const store *s) {
    return s->state != DOWN;
}

const back_end *store_back_end(const store *s) {
    return s->back_end;
}

store_link *store_link_of(const store *s) {
    return s->link;
}

static void take_turn(store *s) {
    pthread_mutex_lock(&s->lock);
    if (s->is_taken) {
        waiter self = {.wake = PTHREAD_COND_INITIALIZER};
        *s->last = &self;
        s->last = &self.next;
        while (!self.has_turn) {
            pthread_cond_wait(&self.wake, &s->lock);
        }
        pthread_cond_destroy(&self.wake);
    }
    s->is_taken = true;
    pthread_mutex_unlock(&s->lock); /* NOLINT(clang-analyzer-core.StackAddressEscape): unlisted */
}

static void pass_turn(store *s) {
    pthread_mutex_lock(&s->lock);
    waiter *next = s->first;
    s->is_taken = next != NULL;
    if (next) {
        s->first = next->next;
        s->last = s->first ? s->last : &s->first;
        next->has_turn = true;
        pthread_cond_signal(&next->wake);
    }
    pthread_mutex_unlock(&s->lock);
}

/* Whether it differs from the last one. */
static bool note_cause(store *s, const char *why) {
    pthread_mutex_lock(&s->lock);
    bool is_new = strcmp(s->why, why) != 0;
    (void)snprintf(s->why, sizeof s->why, "%s", why);
    pthread_mutex_unlock(&s->lock);
    return is_new;
}

static void go_down(store *s, const char *why) {
    if (note_cause(s, why) || s->state != DOWN) {
        log_note(s->log, "the job store %s is unavailable: %s", s->name, why);
    }
    s->state = DOWN;
}

/* The first attempt has had the turn since the store was made. */
void store_connect(store *s) {
    int64_t started = pz_now_ns();
    if (s->state == UP || !s->back_end || started < s->next_try_ns) {
        return;
    }
    char why[WHY_SIZE] = "";
    store_link *link = s->back_end->open(s->settings, why);
    if (s->state == DOWN) {
        take_turn(s);
    }
    s->link = link;
    if (link) {
        log_note(s->log, "the job store is %s", s->name);
        s->state = UP;
    } else {
        go_down(s, why);
    }
    pass_turn(s);
    /* An attempt that took long is followed by as long a rest. */
    s->next_try_ns = 2 * pz_now_ns() - started + RETRY_NS;
}

bool store_enter(store *s) {
    if (s->state == DOWN || !pool_begin_blocking()) {
        return false;
    }
    take_turn(s);
    if (!s->link) {
        pass_turn(s);
        pool_end_blocking();
        return false;
    }
    return true;
}

store_status store_leave(store *s, store_status status) {
    if (status == STORE_DOWN) {
        go_down(s, s->link->why);
        s->back_end->close(s->link);
        s->link = NULL;
    } else if (status == STORE_NO_SPACE) {
        note_cause(s, s->link->why);
    }
    if (status == STORE_NO_SPACE && pz_now_ns() >= s->next_no_space_note_ns) {
        log_note(s->log, "the job store %s has no space: %s", s->name, s->link->why);
        s->next_no_space_note_ns = pz_now_ns() + NO_SPACE_NOTE_INTERVAL_NS;
    }
    pass_turn(s);
    pool_end_blocking();
    return status;
}

void reply_with_store_trouble(store *s, store_status status, api_reply *reply) {
    char why[WHY_SIZE];
    pthread_mutex_lock(&s->lock);
    memcpy(why, s->why, sizeof why);
    pthread_mutex_unlock(&s->lock);
    if (status == STORE_AT_CAP) {
        reply_with_error(reply, STORE_FULL,
                         "The job store is full: it keeps at most %" PRId64 " jobs and %" PRId64
                         " MiB, of which a quarter is for results. A job makes room %" PRId64
                         " s after its end.",
                         s->settings->max_jobs, s->settings->max_job_bytes >> 20,
                         s->settings->ttl_ms / 1000);
    } else if (status == STORE_NO_SPACE) {
        reply_with_error(reply, STORE_FULL, "The job store has no space: %s.", why);
    } else if (status == STORE_OVERLOADED) {
        reply_with_error(reply, OVERLOADED,
                         "The server has too many requests waiting for the job store, or no memory "
                         "to spare. Try again shortly.");
    } else {
        reply_with_error(reply, STORE_UNAVAILABLE,
                         "The job store is unavailable: %s. Requests that are not jobs still work.",
                         why);
    }
}
