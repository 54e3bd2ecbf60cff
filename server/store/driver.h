/* What a database driver implements, and the rules that both drivers share. store.c calls a driver
 * from one thread at a time. The drivers are in sqlite/ and redis/. */
#ifndef STORE_DRIVER_H
#define STORE_DRIVER_H

#include "store/records.h"

enum {
    STORE_TIMEOUT_MS = 3000, /* the longest wait for a lock or for a reply */

    /* What each thing counts for against the limits on bytes, beside its own bytes. */
    JOB_OVERHEAD = 512,
    CHUNK_OVERHEAD = 128,
    OBJECT_OVERHEAD = 1024
};

/* The first member of each driver's own connection struct. */
typedef struct {
    const store_settings *settings;
    char why[STORE_REASON_SIZE]; /* the cause of a STORE_NO_SPACE or a STORE_DOWN */
} store_connection;

/* The name that a part is stored under, such as "body" or "result:3". */
typedef struct {
    char text[32];
} part_name;

part_name name_of_part(part_kind kind, int64_t chunk);

/* How long a lapsed lease stays unclaimable after the lapse is first noticed. If the lease lapsed
 * because the database was unreachable, this gives its live holder the time to renew it. */
int64_t lease_grace_ms(const store_settings *settings);

/* How many bytes the store may hold for a new job to be accepted. The remaining quarter of
 * max_job_bytes is kept for the results of jobs that were accepted. */
int64_t max_bytes_for_new_jobs(const store_settings *settings);

/* What a new job counts for, beside its head and its body. */
int64_t overhead_of(const new_job *job);

/* Each operation that has no comment here does what store.h says of the function store_NAME. */
typedef struct {
    /* The most bytes that one operation may write. store.c refuses more. */
    size_t max_value_bytes;

    /* Connects, and migrates an older format. Returns NULL on failure, with the cause in `why`. A
     * database that is damaged, newer or another program's is left unchanged. */
    store_connection *(*open)(const store_settings *settings, char *why);
    void (*close)(store_connection *c);

    /* Together these two are store_maintain. */
    store_status (*expire_and_count)(store_connection *c, store_totals *totals);
    store_status (*check_writable)(store_connection *c);

    store_status (*add_job)(store_connection *c, new_job *job);
    store_status (*get_job)(store_connection *c, const char *id, job_record *record);
    store_status (*list_jobs)(store_connection *c, const job_filter *filter, job_record *records,
                              int64_t *count);
    store_status (*read_part)(store_connection *c, const char *id, const char *name, buffer *out);
    store_status (*cancel_job)(store_connection *c, const char *id);
    store_status (*purge_job)(store_connection *c, const char *id);

    store_status (*claim_chunk)(store_connection *c, const claim_request *request, lease *claimed);
    store_status (*renew_lease)(store_connection *c, const lease *held,
                                const job_progress *progress);
    store_status (*save_checkpoint)(store_connection *c, const lease *held,
                                    const job_progress *progress, pz_text checkpoint);
    store_status (*requeue_chunk)(store_connection *c, const lease *held, int64_t round);
    store_status (*finish_chunk)(store_connection *c, const lease *held,
                                 const job_progress *progress, pz_text result, job_state *state);
    store_status (*fail_job)(store_connection *c, const lease *held, pz_text error);

    store_status (*put_object)(store_connection *c, const char *key, const char *client,
                               const pz_text texts[2]);
    store_status (*hold_object)(store_connection *c, const char *key, const char *client);
    store_status (*touch_object)(store_connection *c, const char *key, const char *client,
                                 bool is_for_job);
    store_status (*get_object)(store_connection *c, const char *key, buffer *out);
    store_status (*release_object)(store_connection *c, const char *key, const char *client);
} store_driver;

extern const store_driver SQLITE_DRIVER, REDIS_DRIVER;

#endif
