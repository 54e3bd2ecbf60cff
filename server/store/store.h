/* The job store: a database, SQLite or Redis, that keeps jobs and stored objects, and that
 * several servers may share.
 *
 * A job is a stored request, divided into chunks. To work on a chunk, a server claims it and gets a
 * lease. The lease lapses unless the server renews it, and another server may then claim the chunk.
 * Only the latest claimant can write to a chunk, so each chunk gets exactly one result. Servers
 * coordinate in no other way.
 *
 * Each operation is atomic, and uses the database's clock. "Durable" means that the change is on
 * the disk when the function returns. Any thread may call any operation, but they all block, so the
 * event loop must not. Each may return STORE_DOWN, STORE_OVERLOADED or STORE_NO_SPACE. */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "base/log.h"
#include "store/records.h"

typedef struct store store;

/* Whether the text is "sqlite:PATH", a Redis URL or "off". */
bool is_store_address(const char *address);

/* Whether the address says that the server runs without a store. */
bool is_store_off(const char *address);

/* Copies an SQLite store, which may be in use, into one new file. It needs no `store` object. On
 * failure it returns false and explains in `why`, and an earlier file of that name is unchanged. */
bool store_backup(const char *address, const char *file, char why[STORE_REASON_SIZE]);

/* Called before and after each operation, so that a thread pool can replace the blocked thread. If
 * `begin` returns false, the operation fails with STORE_OVERLOADED. */
typedef struct {
    bool (*begin)(void);
    void (*end)(void);
} blocking_hooks;

/* Makes a store that is not connected yet. Operations wait until store_connect has been called
 * once. The settings must outlive the store. Returns NULL if there is no memory. */
store *store_new(const store_settings *settings, blocking_hooks hooks, logger *log);
void store_free(store *s);

/* Connects, if there is no connection and it is time for another attempt. One thread calls this
 * regularly. No other function connects: while the store is down, operations fail at once. */
void store_connect(store *s);

/* Whether the database is open and, when last tried, could be written. It does not block. */
bool store_is_writable(const store *s);

/* Copies the cause of the latest STORE_DOWN or STORE_NO_SPACE. It names no address or password, so
 * a client may see it. */
void store_last_failure(store *s, char why[STORE_REASON_SIZE]);

/* Drops the jobs that are past their time to live, requeues the chunks whose leases have lapsed,
 * checks that the database can be written, and counts what it holds. Call it regularly. */
store_status store_maintain(store *s, store_totals *totals);

/* ---- Jobs ---- */

/* Stores a job and queues its chunks. Durable. If a job with the same idempotency key exists,
 * nothing is stored, and `job->id` becomes the id of that job. A job with no chunks is only looked
 * up by its key, and gives STORE_MISSING if there is none.
 *
 * A client that has a name is refused once it has as many jobs, or would have more bytes, than are
 * left free. So it gets at most half of the room that the others leave. Results may then bring it
 * up to half of max_job_bytes.
 *
 * Until it is over, the job holds those of its `objects` that its client can use now. */
store_status store_add_job(store *s, new_job *job);

/* Reads a job's record. */
store_status store_get_job(store *s, const char *id, job_record *record);

/* Reads the records that the filter selects, newest first. `records` has room for its limit. */
store_status store_list_jobs(store *s, const job_filter *filter, job_record *records,
                             int64_t *count);

/* Appends one part of a job to `out`, which records a lack of memory in its own flag. `chunk`
 * matters only for a checkpoint or a result. */
store_status store_read_part(store *s, const char *id, part_kind kind, int64_t chunk, buffer *out);

/* Marks a job as cancelled, unless it is over or missing. Durable. Its chunks still need results:
 * holders learn of the cancel when they renew, and the other chunks go to claims `of_cancelled`. */
store_status store_cancel_job(store *s, const char *id);

/* Deletes a job, whatever its state, and so ends its leases. Durable. */
store_status store_purge_job(store *s, const char *id);

/* ---- Chunks. Each function that takes a lease gives STORE_MISSING if the lease was lost. ---- */

/* Leases the next waiting chunk. Clients take turns: the one that was served longest ago is next.
 * One client's chunks are ordered by job, oldest first, then by round, then by number. A client
 * that is at its cap on running chunks is skipped, except for the chunks of cancelled jobs. */
store_status store_claim_chunk(store *s, const claim_request *request, lease *claimed);

/* Extends a lease, and raises the chunk's `lower_bound` and `expanded` to those of `progress`. A
 * lease that has lapsed can be renewed as long as nobody else has claimed the chunk. */
store_status store_renew_lease(store *s, const lease *held, const job_progress *progress);

/* Replaces the chunk's checkpoint and progress, and extends the lease. Durable. */
store_status store_save_checkpoint(store *s, const lease *held, const job_progress *progress,
                                   pz_text checkpoint);

/* Ends a lease and queues the chunk again, without counting a try. If `round` is the lease's own,
 * the work was interrupted, and the next claim is a takeover. A higher round puts the chunk behind
 * its job's chunks of lower rounds. */
store_status store_requeue_chunk(store *s, const lease *held, int64_t round);

/* Stores the chunk's result and ends the lease. Durable. `state` receives the job's state, which is
 * final after the last chunk. An empty result finishes the chunk with no result part, and
 * keeps its checkpoint and its stored progress; that always fits. */
store_status store_finish_chunk(store *s, const lease *held, const job_progress *progress,
                                pz_text result, job_state *state);

/* Makes the chunk's job fail with this problem document, and ends all of the job's leases. Durable.
 * Results and checkpoints are kept. A cancelled job can't fail: that gives STORE_CANCELLED. */
store_status store_fail_job(store *s, const lease *held, pz_text error);

/* ---- Stored objects ----
 *
 * An object is a string of bytes whose key is a digest. It is stored once, however many clients
 * hold it, and is deleted when no client and no job does. A client can use the objects that it
 * holds, and those that the client "" holds, which have no owner. */

/* Stores the two texts, joined, in place of any bytes that the key has, and gives the client a
 * hold. Durable. To make room, the client that holds the most bytes loses its least recently used
 * hold, again and again. But holds that jobs need stay, and a client that would have over half of
 * max_object_bytes displaces only its own. */
store_status store_put_object(store *s, const char *key, const char *client,
                              const pz_text texts[2]);

/* Gives the client a hold on an object that is stored already. Durable. */
store_status store_hold_object(store *s, const char *key, const char *client);

/* Marks an object as used just now. STORE_MISSING unless the client can use it or, with
 * `is_for_job`, one of the client's jobs holds it. */
store_status store_touch_object(store *s, const char *key, const char *client, bool is_for_job);

/* Appends an object's bytes to `out`, whoever holds it. */
store_status store_get_object(store *s, const char *key, buffer *out);

/* Makes an object unusable for this client, but not for its jobs or for other clients. Durable. */
store_status store_release_object(store *s, const char *key, const char *client);

#endif
