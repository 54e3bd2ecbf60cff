/* The SQLite driver's operations on whole jobs: the tables `jobs`, `job_parts` and `clients`. */
#include "store/sqlite/tables.h"

/* Selects what read_record reads, from the jobs that have not expired by the time ?1. */
#define SELECT_RECORDS                                                                             \
    "SELECT id, client, route, request_id, sequence, created_ms, state, is_cancelled, items,"      \
    " chunks, size, cost, lower_bound, expanded, items_done, expires_ms, events_token"             \
    " FROM jobs WHERE coalesce(expires_ms > ?1, 1)"

static void read_record(database *db, job_record *record) {
    *record = (job_record){.sequence = int_at(db, 4),
                           .created_ms = int_at(db, 5),
                           .expires_ms = int_at(db, 15),
                           .state = (job_state)int_at(db, 6),
                           .is_cancelled = int_at(db, 7) != 0,
                           .items = int_at(db, 8),
                           .chunks = int_at(db, 9),
                           .bytes = int_at(db, 10),
                           .progress = {.cost = real_at(db, 11),
                                        .lower_bound = real_at(db, 12),
                                        .expanded = int_at(db, 13),
                                        .items_done = int_at(db, 14)}};
    copy_text_at(db, 0, record->id.text, sizeof record->id.text);
    copy_text_at(db, 1, record->origin.client, STORE_LABEL_SIZE);
    copy_text_at(db, 2, record->origin.route, STORE_LABEL_SIZE);
    copy_text_at(db, 3, record->origin.request_id, STORE_LABEL_SIZE);
    copy_text_at(db, 16, record->events_token.text, sizeof record->events_token.text);
}

bool select_job(database *db, const char *id, job_record *record) {
    bool exists = SQL(db, SELECT_RECORDS " AND id = ?2", INT(db->now_ms), TEXT(id));
    if (exists) {
        read_record(db, record);
    }
    return exists;
}

void insert_part(database *db, const char *id, part_name name, pz_text bytes) {
    SQL(db, "INSERT INTO job_parts VALUES (?, ?, zeroblob(?))", TEXT(id), TEXT(name.text),
        INT(bytes.size));
    fill_blob(db, "job_parts", &bytes, 1);
    SQL(db, "UPDATE jobs SET size = size + ? WHERE id = ?", INT(bytes.size), TEXT(id));
}

void delete_part(database *db, const char *id, part_name name) {
    if (SQL(db, "SELECT rowid, length(bytes) FROM job_parts WHERE job = ? AND name = ?", TEXT(id),
            TEXT(name.text))) {
        int64_t rowid = int_at(db, 0);
        int64_t size = int_at(db, 1);
        SQL(db, "DELETE FROM job_parts WHERE rowid = ?", INT(rowid));
        SQL(db, "UPDATE jobs SET size = size - ? WHERE id = ?", INT(size), TEXT(id));
    }
}

/* Reads the first row of the query in refresh_job. */
static job_state state_from_chunks(const database *db) {
    bool has_failed = int_at(db, 0);
    bool is_complete = int_at(db, 1);
    bool has_begun = int_at(db, 2);
    bool is_cancelled = int_at(db, 3);
    if (has_failed) {
        return JOB_FAILED;
    }
    if (is_complete) {
        return is_cancelled ? JOB_CANCELLED : JOB_DONE;
    }
    return has_begun || is_cancelled ? JOB_RUNNING : JOB_QUEUED;
}

job_state refresh_job(database *db, const char *id) {
    SQL(db,
        "SELECT max(status = 'dropped'), min(status = 'finished'),"
        " max(status != 'waiting' OR round > 0), max(is_cancelled),"
        " max(cost), max(lower_bound), sum(expanded), sum(items_done)"
        " FROM job_chunks WHERE job = ?",
        TEXT(id));
    job_state state = state_from_chunks(db);
    job_progress sum = {real_at(db, 4), real_at(db, 5), int_at(db, 6), int_at(db, 7)};
    SQL(db,
        "UPDATE jobs SET state = ?, cost = ?, lower_bound = ?, expanded = ?, items_done = ?"
        " WHERE id = ?",
        INT(state), REAL(sum.cost), REAL(sum.lower_bound), INT(sum.expanded), INT(sum.items_done),
        TEXT(id));
    if (is_final_state(state)) {
        SQL(db, "UPDATE jobs SET expires_ms = ? WHERE id = ?",
            INT(db->now_ms + db->base.settings->ttl_ms), TEXT(id));
        delete_part(db, id, name_of_part(HEAD_PART, 0));
        delete_part(db, id, name_of_part(BODY_PART, 0));
        SQL(db, "DELETE FROM job_objects WHERE job = ?", TEXT(id));
    }
    return state;
}

void delete_expired_jobs(database *db) {
    SQL(db, "DELETE FROM jobs WHERE expires_ms <= ?", INT(db->now_ms));
}

/* Reads `room_in_ms` from a query for the first expiry. If no job is over, the number of jobs can't
 * fall for a whole time to live, but their bytes may at any time. */
static int64_t time_until_room(const database *db, bool has_too_many_jobs) {
    int64_t expires_ms = int_at(db, 0);
    if (expires_ms > 0) {
        return expires_ms - db->now_ms;
    }
    return has_too_many_jobs ? db->base.settings->ttl_ms : 0;
}

static store_status check_room_for(database *db, new_job *job) {
    const store_settings *settings = db->base.settings;
    if (job->max_queued_jobs > 0 &&
        SQL(db, "SELECT 1 FROM jobs WHERE client = ? AND state = ? LIMIT 1 OFFSET ?",
            TEXT(job->origin.client), INT(JOB_QUEUED), INT(job->max_queued_jobs - 1))) {
        return STORE_CLIENT_AT_CAP;
    }
    int64_t size = overhead_of(job) + (int64_t)(job->head.size + job->body.size);
    const char *client = job->origin.client;
    run_sql(db, "SELECT jobs, size FROM totals", NULL);
    int64_t free_jobs = settings->max_jobs - int_at(db, 0);
    int64_t free_bytes = max_bytes_for_new_jobs(settings) - int_at(db, 1) - size;
    if (free_jobs <= 0 || free_bytes < 0) {
        run_sql(db, "SELECT min(expires_ms) FROM jobs", NULL);
        job->room_in_ms = time_until_room(db, free_jobs <= 0);
        return STORE_AT_CAP;
    }
    SQL(db, "SELECT total(jobs), total(size) FROM clients WHERE name = ?", TEXT(client));
    bool has_too_many_jobs = int_at(db, 0) >= free_jobs;
    if (*client && (has_too_many_jobs || int_at(db, 1) + size > free_bytes)) {
        SQL(db, "SELECT min(expires_ms) FROM jobs WHERE client = ?", TEXT(client));
        job->room_in_ms = time_until_room(db, has_too_many_jobs);
        return STORE_SHARE_USED;
    }
    return STORE_OK;
}

static void insert_job(database *db, const new_job *job) {
    const char *id = job->id.text;
    const job_origin *origin = &job->origin;
    SQL(db,
        "INSERT INTO clients (name, last_sequence, max_running) VALUES (?1, 1, ?2)"
        " ON CONFLICT (name) DO UPDATE SET last_sequence = last_sequence + 1, max_running = ?2"
        " RETURNING last_sequence",
        TEXT(origin->client), INT(job->max_running_chunks));
    int64_t sequence = int_at(db, 0);
    SQL(db,
        "INSERT INTO jobs (id, idempotency_key, fingerprint, client, route, request_id, sequence,"
        " created_ms, items, chunks, size, events_token)"
        " VALUES (?, nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        TEXT(id), TEXT(job->key.text), TEXT(job->fingerprint.text), TEXT(origin->client),
        TEXT(origin->route), TEXT(origin->request_id), INT(sequence), INT(db->now_ms),
        INT(job->items), INT(job->chunks), INT(overhead_of(job)), TEXT(job->events_token.text));
    hold_objects_for(db, job);
    insert_part(db, id, name_of_part(HEAD_PART, 0), job->head);
    insert_part(db, id, name_of_part(BODY_PART, 0), job->body);
    SQL(db,
        "WITH RECURSIVE each (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM each WHERE n + 1 < ?)"
        " INSERT INTO job_chunks (job, client, sequence, number) SELECT ?, ?, ?, n FROM each",
        INT(job->chunks), TEXT(id), TEXT(origin->client), INT(sequence));
}

store_status sqlite_add_job(store_connection *c, new_job *job) {
    database *db = begin_transaction(c, WRITING_DURABLY);
    delete_expired_jobs(db);
    if (SQL(db, "SELECT id, fingerprint = ? FROM jobs WHERE idempotency_key = ?",
            TEXT(job->fingerprint.text), TEXT(job->key.text))) {
        copy_text_at(db, 0, job->id.text, sizeof job->id.text);
        return commit_transaction(db, int_at(db, 1) ? STORE_OK : STORE_CONFLICT);
    }
    store_status status = job->chunks > 0 ? check_room_for(db, job) : STORE_MISSING;
    if (status == STORE_OK) {
        insert_job(db, job);
    }
    return commit_transaction(db, status);
}

store_status sqlite_get_job(store_connection *c, const char *id, job_record *record) {
    database *db = begin_transaction(c, READING);
    return commit_transaction(db, select_job(db, id, record) ? STORE_OK : STORE_MISSING);
}

store_status sqlite_list_jobs(store_connection *c, const job_filter *filter, job_record *records,
                              int64_t *count) {
    database *db = begin_transaction(c, READING);
    /* Two statements, so that each walks the index that suits it. */
    const char *sql = filter->state == ANY_JOB_STATE
                          ? SELECT_RECORDS " AND client = ?2 AND sequence < ?4"
                                           " ORDER BY sequence DESC LIMIT ?5"
                          : SELECT_RECORDS " AND client = ?2 AND state = ?3 AND sequence < ?4"
                                           " ORDER BY sequence DESC LIMIT ?5";
    bool has_row = SQL(db, sql, INT(db->now_ms), TEXT(filter->client), INT(filter->state),
                       INT(filter->before), INT(filter->limit));
    for (*count = 0; has_row; has_row = next_row(db)) {
        read_record(db, &records[(*count)++]);
    }
    return commit_transaction(db, STORE_OK);
}

store_status sqlite_read_part(store_connection *c, const char *id, const char *name, buffer *out) {
    database *db = begin_transaction(c, READING);
    if (!SQL(db, "SELECT rowid FROM job_parts WHERE job = ? AND name = ?", TEXT(id), TEXT(name))) {
        return commit_transaction(db, STORE_MISSING);
    }
    read_blob(db, "job_parts", int_at(db, 0), out);
    return commit_transaction(db, STORE_OK);
}

store_status sqlite_cancel_job(store_connection *c, const char *id) {
    database *db = begin_transaction(c, WRITING_DURABLY);
    job_record record;
    if (select_job(db, id, &record) && !is_final_state(record.state) && !record.is_cancelled) {
        SQL(db, "UPDATE jobs SET is_cancelled = 1 WHERE id = ?", TEXT(id));
        SQL(db, "UPDATE job_chunks SET is_cancelled = 1 WHERE job = ?", TEXT(id));
        refresh_job(db, id);
    }
    return commit_transaction(db, STORE_OK);
}

store_status sqlite_purge_job(store_connection *c, const char *id) {
    database *db = begin_transaction(c, WRITING_DURABLY);
    SQL(db, "DELETE FROM jobs WHERE id = ?", TEXT(id));
    return commit_transaction(db, changed_a_row(db) ? STORE_OK : STORE_MISSING);
}
