/* The SQLite driver: its table of operations, and the two that maintain the whole database. */
#include "store/sqlite/open.h"
#include "store/sqlite/tables.h"

/* A little under SQLITE_MAX_LENGTH, which limits a whole row. */
enum { MAX_VALUE_BYTES = 950 << 20 };

static store_status expire_and_count(store_connection *c, store_totals *totals) {
    store_status status = reopen_if_read_only(c);
    if (status != STORE_OK) {
        return status;
    }
    database *db = begin_transaction(c, WRITING);
    delete_expired_jobs(db);
    requeue_lapsed_chunks(db);
    run_sql(db, "SELECT jobs, size, waiting_chunks, queued_jobs FROM totals", NULL);
    *totals = (store_totals){int_at(db, 0), int_at(db, 1), int_at(db, 2), int_at(db, 3)};
    return commit_transaction(db, STORE_OK);
}

/* expire_and_count has just taken the write lock, so only a full disk can still prevent a write.
 * That takes a real write to test, which an idle server makes only after the disk was full. */
static store_status check_writable(store_connection *c) {
    if (!((database *)c)->was_full) {
        return STORE_OK;
    }
    database *db = begin_transaction(c, WRITING);
    db->was_full = false;
    run_sql(db, "UPDATE totals SET write_checks = write_checks + 1", NULL);
    return commit_transaction(db, STORE_OK);
}

const store_driver SQLITE_DRIVER = {.max_value_bytes = MAX_VALUE_BYTES,
                                    .open = open_database,
                                    .close = close_database,
                                    .expire_and_count = expire_and_count,
                                    .check_writable = check_writable,
                                    .add_job = sqlite_add_job,
                                    .get_job = sqlite_get_job,
                                    .list_jobs = sqlite_list_jobs,
                                    .read_part = sqlite_read_part,
                                    .cancel_job = sqlite_cancel_job,
                                    .purge_job = sqlite_purge_job,
                                    .claim_chunk = sqlite_claim_chunk,
                                    .renew_lease = sqlite_renew_lease,
                                    .save_checkpoint = sqlite_save_checkpoint,
                                    .requeue_chunk = sqlite_requeue_chunk,
                                    .finish_chunk = sqlite_finish_chunk,
                                    .fail_job = sqlite_fail_job,
                                    .put_object = sqlite_put_object,
                                    .hold_object = sqlite_hold_object,
                                    .touch_object = sqlite_touch_object,
                                    .get_object = sqlite_get_object,
                                    .release_object = sqlite_release_object};
