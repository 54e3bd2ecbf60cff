/* What a store must do. Each operation is atomic, and all times are by the store's own clock.
 *
 * A job is a request, cut into chunks. A server claims a chunk under a *lease*, which lapses unless
 * it is renewed; another server may then claim it. Only the latest claimant can finish a chunk, so
 * each gets one result. That is all the coordination there is. */
#ifndef STORE_BACK_END_H
#define STORE_BACK_END_H

#include <stdio.h>

#include "base/buffer.h"
#include "base/digest.h"

typedef enum {
    STORE_OK,
    STORE_MISSING,  /* no such job, part or map; nothing to claim; or the lease is another's */
    STORE_ENDED,    /* the lease holds, but its job was cancelled or has failed */
    STORE_CONFLICT, /* the key belongs to another request */
    STORE_AT_CAP,
    STORE_NO_SPACE,
    STORE_DOWN,      /* the link is of no more use */
    STORE_OVERLOADED /* this server is: too many calls are waiting, or it lacks memory */
} store_status;

typedef struct {
    const char *address, *password; /* the password may be NULL */
    int64_t lease_ms, ttl_ms;
    int64_t max_jobs, max_job_bytes, max_map_bytes;
    int64_t max_bytes_of_one_job; /* or no server could read it back */
} store_settings;

/* A lease that has lapsed is taken only this long after a claim first noticed it. If it was the
 * store that was away, the holder then has the time to renew it. */
static inline int64_t grace_ms(const store_settings *s) {
    return s->lease_ms / 2 < 2000 ? s->lease_ms / 2 : 2000;
}

/* New jobs leave a quarter of the bytes for the results of those that were accepted. */
static inline int64_t bytes_for_new_jobs(const store_settings *s) {
    return s->max_job_bytes / 4 * 3;
}

enum { STORE_TIMEOUT_MS = 3000, WHY_SIZE = 200 };

/* The start of each back end's connection. */
typedef struct {
    const store_settings *settings;
    char why[WHY_SIZE]; /* of STORE_NO_SPACE and STORE_DOWN. Clients see it: it holds no address */
} store_link;

typedef struct {
    digest id;
    digest key, fingerprint; /* empty without an Idempotency-Key */
    pz_text head, body;
    int64_t items, chunks;
    int64_t overhead; /* bytes that it counts for, beside its parts */
} new_job;

typedef struct {
    digest token; /* the claimant's own; the rest comes from the store */
    digest job;
    int64_t chunk, chunks;
    int64_t tries;      /* this one included, but none that was handed back */
    int64_t job_age_ms; /* since the job's first claim */
} lease;

#define NO_COST (-1.0)

typedef struct {
    double cost, lower_bound;
    int64_t expanded, items_done;
} job_progress;

/* The numbers are stored. */
typedef enum { NOT_ENDED = 0, ENDED_DONE = 1, ENDED_CANCELLED = 2, ENDED_FAILED = 3 } job_ending;

typedef struct {
    job_ending ending;
    int64_t items, chunks, finished_chunks, leased_chunks;
    int64_t bytes;
    job_progress progress; /* of the finished and the leased chunks together */
} job_record;

typedef struct {
    int64_t jobs, bytes, waiting;
} store_totals;

/* The names of a job's parts. */
#define HEAD_PART "head"
#define BODY_PART "body"
#define ERROR_PART "error"

typedef struct {
    char text[32];
} part_name;

static inline part_name result_part(int64_t chunk) {
    part_name name;
    (void)snprintf(name.text, sizeof name.text, "result:%d", (int)chunk);
    return name;
}

/* What a map counts for beside its bytes. It keeps their number in bounds too. */
enum { MAP_OVERHEAD = 16384 };

typedef struct {
    /* NULL on failure, with the cause in `why`. It leaves what it does not understand untouched. */
    store_link *(*open)(const store_settings *settings, char *why);
    void (*close)(store_link *link);

    /* Durable once it returns. If the key is known, the id becomes that of the key's job. One with
     * no chunks is only looked for. */
    store_status (*add)(store_link *link, new_job *job);

    /* Takes the oldest chunk that is free: new, handed back, or lapsed and past its grace. */
    store_status (*claim)(store_link *link, lease *l);
    store_status (*renew)(store_link *link, const lease *l, const job_progress *progress);
    store_status (*hand_back)(store_link *link, const lease *l);

    /* Durable. With the last chunk the job is done, and its request is dropped. */
    store_status (*finish)(store_link *link, const lease *l, const job_progress *progress,
                           pz_text result);

    /* Durable. No more of its chunks can be claimed, and a lease that lapses is lost. A failed job
     * loses its leases at once, and its request. A job that has ended, or is not there, stays as it
     * is. */
    store_status (*end)(store_link *link, const char *id, job_ending ending, pz_text error);

    store_status (*look)(store_link *link, const char *id, job_record *record);

    /* Appends to `out`, which notes for itself a lack of memory. */
    store_status (*read)(store_link *link, const char *id, const char *part, buffer *out);

    /* Drops the jobs that ended over `ttl_ms` ago, and counts the rest. */
    store_status (*tidy)(store_link *link, store_totals *totals);

    /* A map's bytes are the two texts, joined. The least recently touched make room for it. */
    store_status (*put_map)(store_link *link, const char *id, const pz_text texts[2]);
    store_status (*get_map)(store_link *link, const char *id, buffer *out);
    store_status (*touch_map)(store_link *link, const char *id);
    store_status (*drop_map)(store_link *link, const char *id);
} back_end;

extern const back_end SQLITE_BACK_END, REDIS_BACK_END;

#endif
