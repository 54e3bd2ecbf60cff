/* Chooses the driver for an address, keeps one connection that all threads share, and passes each
 * operation of store.h to the driver. A connection that fails is closed, and store_connect opens a
 * new one. */
#include "store/store.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/threads.h"
#include "store/driver.h"
#include "store/fifo_lock.h"
#include "store/redis/address.h"
#include "store/sqlite/backup.h"

#define SQLITE_SCHEME "sqlite:"
#define RETRY_NS (200 * NS_PER_MS)
#define NO_SPACE_LOG_INTERVAL_NS (10000 * NS_PER_MS)

typedef enum { NOT_TRIED, CONNECTED, DISCONNECTED } connection_state;

struct store {
    const store_settings *settings;
    const store_driver *driver; /* NULL if the store is off */
    blocking_hooks hooks;
    logger *log;
    char name[320]; /* for the log: the address without its password */

    _Atomic connection_state state;
    atomic_bool is_writable;
    int64_t next_attempt_ns; /* used only by the thread that calls store_connect */

    pthread_mutex_t why_lock;
    char why[STORE_REASON_SIZE];

    fifo_lock connection_lock; /* guards what follows */
    store_connection *connection;
    int64_t next_no_space_log_ns;
};

/* The path in an address of the form "sqlite:PATH"; NULL for any other address. */
static const char *sqlite_path_in(const char *address) {
    size_t size = strlen(SQLITE_SCHEME);
    return strncmp(address, SQLITE_SCHEME, size) == 0 && address[size] ? address + size : NULL;
}

bool is_store_off(const char *address) {
    return strcmp(address, "off") == 0;
}

bool is_store_address(const char *address) {
    return sqlite_path_in(address) || read_redis_address(address, &(redis_address){0}) ||
           is_store_off(address);
}

bool store_backup(const char *address, const char *file, char why[STORE_REASON_SIZE]) {
    const char *path = sqlite_path_in(address);
    if (!path) {
        (void)snprintf(why, STORE_REASON_SIZE,
                       "only an SQLite store can be copied; for Redis, use redis-cli --rdb FILE");
        return false;
    }
    return back_up_database(path, file, why);
}

store *store_new(const store_settings *settings, blocking_hooks hooks, logger *log) {
    store *s = malloc(sizeof *s);
    if (!s) {
        return NULL;
    }
    /* The connection lock starts out held, so that operations wait for the first store_connect. */
    *s = (store){.settings = settings,
                 .hooks = hooks,
                 .log = log,
                 .why_lock = PTHREAD_MUTEX_INITIALIZER,
                 .connection_lock = {.mutex = PTHREAD_MUTEX_INITIALIZER, .is_held = true}};
    redis_address redis;
    if (read_redis_address(settings->address, &redis)) {
        s->driver = &REDIS_DRIVER;
        (void)snprintf(s->name, sizeof s->name, "redis://%s:%d", redis.host, redis.port);
    } else if (sqlite_path_in(settings->address)) {
        s->driver = &SQLITE_DRIVER;
        (void)snprintf(s->name, sizeof s->name, "%s", settings->address);
    } else {
        s->state = DISCONNECTED;
        (void)snprintf(s->why, sizeof s->why, "the server runs with --store off");
    }
    return s;
}

void store_free(store *s) {
    if (s && s->connection) {
        s->driver->close(s->connection);
    }
    free(s);
}

bool store_is_writable(const store *s) {
    return s->is_writable;
}

void store_last_failure(store *s, char why[STORE_REASON_SIZE]) {
    pthread_mutex_lock(&s->why_lock);
    memcpy(why, s->why, STORE_REASON_SIZE);
    pthread_mutex_unlock(&s->why_lock);
}

/* Keeps the cause of a failure, and returns whether it differs from the one before. */
static bool remember_failure(store *s, const char *why) {
    pthread_mutex_lock(&s->why_lock);
    bool is_new = strcmp(s->why, why) != 0;
    (void)snprintf(s->why, sizeof s->why, "%s", why);
    pthread_mutex_unlock(&s->why_lock);
    return is_new;
}

/* The next three functions are called with the connection lock held. */

static void disconnect(store *s, const char *why) {
    if (remember_failure(s, why) || s->state != DISCONNECTED) {
        log_note(s->log, "the job store %s is unavailable: %s", s->name, why);
    }
    s->is_writable = false;
    s->state = DISCONNECTED;
    if (s->connection) {
        s->driver->close(s->connection);
        s->connection = NULL;
    }
}

static store_status note_status(store *s, store_status status) {
    if (status == STORE_DOWN) {
        disconnect(s, s->connection->why);
    } else if (status == STORE_NO_SPACE) {
        s->is_writable = false;
        remember_failure(s, s->connection->why);
        if (pz_now_ns() >= s->next_no_space_log_ns) {
            log_note(s->log, "the job store %s has no space: %s", s->name, s->connection->why);
            s->next_no_space_log_ns = pz_now_ns() + NO_SPACE_LOG_INTERVAL_NS;
        }
    }
    return status;
}

/* Expiry comes first, because it is what frees space in a full database. */
static store_status maintain(store *s, store_totals *totals) {
    store_status status = note_status(s, s->driver->expire_and_count(s->connection, totals));
    if (status == STORE_OK) {
        s->is_writable = note_status(s, s->driver->check_writable(s->connection)) == STORE_OK;
    }
    return status;
}

void store_connect(store *s) {
    int64_t started = pz_now_ns();
    if (s->state == CONNECTED || !s->driver || started < s->next_attempt_ns) {
        return;
    }
    char why[STORE_REASON_SIZE] = "";
    store_connection *connection = s->driver->open(s->settings, why);
    if (s->state != NOT_TRIED) {
        fifo_lock_acquire(&s->connection_lock);
    }
    s->connection = connection;
    if (connection) {
        /* So that no client is told that a job is running when its server died long ago. */
        maintain(s, &(store_totals){0});
    } else {
        disconnect(s, why);
    }
    if (s->connection) {
        log_note(s->log, "the job store is %s", s->name);
        s->state = CONNECTED;
    }
    fifo_lock_release(&s->connection_lock);
    /* After a slow attempt, wait as long again before the next. */
    s->next_attempt_ns = 2 * pz_now_ns() - started + RETRY_NS;
}

/* Gets the connection for an operation that writes `bytes`. If it returns STORE_OK, the operation's
 * status must be passed to end_call. */
static store_status begin_call(store *s, size_t bytes) {
    if (s->state == DISCONNECTED) {
        return STORE_DOWN;
    }
    if (bytes > s->driver->max_value_bytes) {
        return STORE_TOO_LARGE;
    }
    if (!s->hooks.begin()) {
        return STORE_OVERLOADED;
    }
    fifo_lock_acquire(&s->connection_lock);
    if (!s->connection) {
        fifo_lock_release(&s->connection_lock);
        s->hooks.end();
        return STORE_DOWN;
    }
    return STORE_OK;
}

static void release_connection(store *s) {
    fifo_lock_release(&s->connection_lock);
    s->hooks.end();
}

static store_status end_call(store *s, store_status status) {
    note_status(s, status);
    release_connection(s);
    return status;
}

/* The whole body of an operation that writes `bytes`, and is one function of the driver. */
#define RETURN_FROM_DRIVER(s, bytes, function, ...)                                                \
    store_status status = begin_call(s, bytes);                                                    \
    return status == STORE_OK ? end_call(s, (s)->driver->function((s)->connection, __VA_ARGS__))   \
                              : status

store_status store_maintain(store *s, store_totals *totals) {
    store_status status = begin_call(s, 0);
    if (status == STORE_OK) {
        status = maintain(s, totals);
        release_connection(s);
    }
    return status;
}

store_status store_add_job(store *s, new_job *job) {
    RETURN_FROM_DRIVER(s, job->head.size + job->body.size, add_job, job);
}

store_status store_get_job(store *s, const char *id, job_record *record) {
    RETURN_FROM_DRIVER(s, 0, get_job, id, record);
}

store_status store_list_jobs(store *s, const job_filter *filter, job_record *records,
                             int64_t *count) {
    RETURN_FROM_DRIVER(s, 0, list_jobs, filter, records, count);
}

store_status store_read_part(store *s, const char *id, part_kind kind, int64_t chunk, buffer *out) {
    RETURN_FROM_DRIVER(s, 0, read_part, id, name_of_part(kind, chunk).text, out);
}

store_status store_cancel_job(store *s, const char *id) {
    RETURN_FROM_DRIVER(s, 0, cancel_job, id);
}

store_status store_purge_job(store *s, const char *id) {
    RETURN_FROM_DRIVER(s, 0, purge_job, id);
}

store_status store_claim_chunk(store *s, const claim_request *request, lease *claimed) {
    RETURN_FROM_DRIVER(s, 0, claim_chunk, request, claimed);
}

store_status store_renew_lease(store *s, const lease *held, const job_progress *progress) {
    RETURN_FROM_DRIVER(s, 0, renew_lease, held, progress);
}

store_status store_save_checkpoint(store *s, const lease *held, const job_progress *progress,
                                   pz_text checkpoint) {
    RETURN_FROM_DRIVER(s, checkpoint.size, save_checkpoint, held, progress, checkpoint);
}

store_status store_requeue_chunk(store *s, const lease *held, int64_t round) {
    RETURN_FROM_DRIVER(s, 0, requeue_chunk, held, round);
}

store_status store_finish_chunk(store *s, const lease *held, const job_progress *progress,
                                pz_text result, job_state *state) {
    RETURN_FROM_DRIVER(s, result.size, finish_chunk, held, progress, result, state);
}

store_status store_fail_job(store *s, const lease *held, pz_text error) {
    RETURN_FROM_DRIVER(s, error.size, fail_job, held, error);
}

store_status store_put_object(store *s, const char *key, const char *client,
                              const pz_text texts[2]) {
    RETURN_FROM_DRIVER(s, texts[0].size + texts[1].size, put_object, key, client, texts);
}

store_status store_hold_object(store *s, const char *key, const char *client) {
    RETURN_FROM_DRIVER(s, 0, hold_object, key, client);
}

store_status store_touch_object(store *s, const char *key, const char *client, bool is_for_job) {
    RETURN_FROM_DRIVER(s, 0, touch_object, key, client, is_for_job);
}

store_status store_get_object(store *s, const char *key, buffer *out) {
    RETURN_FROM_DRIVER(s, 0, get_object, key, out);
}

store_status store_release_object(store *s, const char *key, const char *client) {
    RETURN_FROM_DRIVER(s, 0, release_object, key, client);
}
