/* The SQLite driver's operations, which sqlite_driver.c lists, and the steps that they share. Each
 * sqlite_NAME does what store.h says of store_NAME. The schema is in migrations/. */
#ifndef STORE_SQLITE_TABLES_H
#define STORE_SQLITE_TABLES_H

#include "store/sqlite/database.h"

/* ---- In job_table.c ---- */

store_status sqlite_add_job(store_connection *c, new_job *job);
store_status sqlite_get_job(store_connection *c, const char *id, job_record *record);
store_status sqlite_list_jobs(store_connection *c, const job_filter *filter, job_record *records,
                              int64_t *count);
store_status sqlite_read_part(store_connection *c, const char *id, const char *name, buffer *out);
store_status sqlite_cancel_job(store_connection *c, const char *id);
store_status sqlite_purge_job(store_connection *c, const char *id);

/* Reads a job's record, and returns whether the job exists. */
bool select_job(database *db, const char *id, job_record *record);

/* These two also keep the job's size up to date. Deleting a missing part does nothing. */
void insert_part(database *db, const char *id, part_name name, pz_text bytes);
void delete_part(database *db, const char *id, part_name name);

/* Computes a job's state and progress again, after one of its chunks has changed, and returns the
 * state. If the job is now over, this drops its request and its holds, and starts its time to live.
 */
job_state refresh_job(database *db, const char *id);

/* Deletes the jobs whose time to live has passed. */
void delete_expired_jobs(database *db);

/* ---- In chunk_table.c ---- */

store_status sqlite_claim_chunk(store_connection *c, const claim_request *request, lease *claimed);
store_status sqlite_renew_lease(store_connection *c, const lease *held,
                                const job_progress *progress);
store_status sqlite_save_checkpoint(store_connection *c, const lease *held,
                                    const job_progress *progress, pz_text checkpoint);
store_status sqlite_requeue_chunk(store_connection *c, const lease *held, int64_t round);
store_status sqlite_finish_chunk(store_connection *c, const lease *held,
                                 const job_progress *progress, pz_text result, job_state *state);
store_status sqlite_fail_job(store_connection *c, const lease *held, pz_text error);

/* Queues the chunks whose leases have lapsed, to be claimed once the grace period has passed. */
void requeue_lapsed_chunks(database *db);

/* ---- In object_table.c ---- */

store_status sqlite_put_object(store_connection *c, const char *key, const char *client,
                               const pz_text texts[2]);
store_status sqlite_hold_object(store_connection *c, const char *key, const char *client);
store_status sqlite_touch_object(store_connection *c, const char *key, const char *client,
                                 bool is_for_job);
store_status sqlite_get_object(store_connection *c, const char *key, buffer *out);
store_status sqlite_release_object(store_connection *c, const char *key, const char *client);

/* Makes a job that was just inserted hold those of its objects that its client can use. */
void hold_objects_for(database *db, const new_job *job);

#endif
