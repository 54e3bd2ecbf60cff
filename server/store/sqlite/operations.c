/* The store's operations in SQL. The schema is in migrations/. */
#include "store/sqlite/database.h"

static bool changed_a_row(const database *db) {
    return sqlite3_changes(db->file) > 0;
}

static void drop_expired(database *db) {
    SQL(db, "DELETE FROM jobs WHERE expires_ms <= ?", INT(db->now_ms));
}

static void add_part(database *db, const char *id, const char *name, pz_text bytes) {
    SQL(db, "INSERT INTO parts VALUES (?, ?, zeroblob(?))", TEXT(id), TEXT(name), INT(bytes.size));
    fill_blob(db, "parts", &bytes, 1);
    SQL(db, "UPDATE jobs SET size = size + ? WHERE id = ?", INT(bytes.size), TEXT(id));
}

static store_status add(store_link *link, new_job *job) {
    database *db = begin(link, WRITING_DURABLY);
    drop_expired(db);
    if (SQL(db, "SELECT id, fingerprint = ? FROM jobs WHERE idempotency_key = ?",
            TEXT(job->fingerprint.text), TEXT(job->key.text))) {
        job->id = digest_at(db, 0);
        return commit(db, int_at(db, 1) ? STORE_OK : STORE_CONFLICT);
    }
    if (job->chunks == 0) {
        return commit(db, STORE_MISSING);
    }
    int64_t size = job->overhead + (int64_t)(job->head.size + job->body.size);
    if (!SQL(db, "SELECT 1 FROM totals WHERE jobs < ? AND size + ? <= ?",
             INT(link->settings->max_jobs), INT(size), INT(bytes_for_new_jobs(link->settings)))) {
        return commit(db, STORE_AT_CAP);
    }
    SQL(db,
        "INSERT INTO jobs (id, idempotency_key, fingerprint, items, chunks, size)"
        " VALUES (?, nullif(?, ''), ?, ?, ?, ?)",
        TEXT(job->id.text), TEXT(job->key.text), TEXT(job->fingerprint.text), INT(job->items),
        INT(job->chunks), INT(job->overhead));
    add_part(db, job->id.text, HEAD_PART, job->head);
    add_part(db, job->id.text, BODY_PART, job->body);
    SQL(db,
        "WITH RECURSIVE each (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM each WHERE n + 1 < ?)"
        " INSERT INTO chunks (job, number) SELECT ?, n FROM each",
        INT(job->chunks), TEXT(job->id.text));
    return commit(db, STORE_OK);
}

static store_status claim(store_link *link, lease *l) {
    database *db = begin(link, WRITING);
    SQL(db,
        "UPDATE chunks SET noticed_ms = ?1"
        " WHERE holder IS NOT NULL AND lapses_ms <= ?1 AND noticed_ms IS NULL",
        INT(db->now_ms));
    if (!SQL(db,
             "UPDATE chunks SET holder = ?1, lapses_ms = ?2 + ?3, tries = tries + 1,"
             " noticed_ms = NULL, cost = NULL, lower_bound = NULL, expanded = NULL,"
             " items_done = NULL"
             " WHERE place = (SELECT place FROM chunks INDEXED BY queue WHERE queued"
             " AND (holder IS NULL OR noticed_ms <= ?2 - ?4) ORDER BY place LIMIT 1)"
             " RETURNING job, number, tries",
             TEXT(l->token.text), INT(db->now_ms), INT(link->settings->lease_ms),
             INT(grace_ms(link->settings)))) {
        return commit(db, STORE_MISSING);
    }
    l->job = digest_at(db, 0);
    l->chunk = int_at(db, 1);
    l->tries = int_at(db, 2);
    SQL(db,
        "UPDATE jobs SET started_ms = coalesce(started_ms, ?1) WHERE id = ?2"
        " RETURNING chunks, ?1 - started_ms",
        INT(db->now_ms), TEXT(l->job.text));
    l->chunks = int_at(db, 0);
    l->job_age_ms = int_at(db, 1);
    return commit(db, STORE_OK);
}

static store_status extend_lease(database *db, const lease *l, const job_progress *p) {
    if (!SQL(db,
             "UPDATE chunks SET lapses_ms = ?1 + ?2, noticed_ms = NULL, cost = ?, lower_bound = ?,"
             " expanded = ?, items_done = ? WHERE job = ? AND number = ? AND holder = ?"
             " AND (queued OR lapses_ms > ?1) RETURNING queued",
             INT(db->now_ms), INT(db->link.settings->lease_ms), REAL(p->cost), REAL(p->lower_bound),
             INT(p->expanded), INT(p->items_done), TEXT(l->job.text), INT(l->chunk),
             TEXT(l->token.text))) {
        return STORE_MISSING;
    }
    return int_at(db, 0) ? STORE_OK : STORE_ENDED;
}

static store_status renew(store_link *link, const lease *l, const job_progress *progress) {
    database *db = begin(link, WRITING);
    return commit(db, extend_lease(db, l, progress));
}

static store_status hand_back(store_link *link, const lease *l) {
    database *db = begin(link, WRITING);
    SQL(db,
        "UPDATE chunks SET holder = NULL, lapses_ms = 0, tries = tries - 1"
        " WHERE job = ? AND number = ? AND holder = ?",
        TEXT(l->job.text), INT(l->chunk), TEXT(l->token.text));
    return commit(db, changed_a_row(db) ? STORE_OK : STORE_MISSING);
}

/* False if it had ended already. */
static bool set_ending(database *db, const char *id, job_ending ending) {
    SQL(db, "UPDATE chunks SET queued = 0 WHERE job = ? AND queued", TEXT(id));
    SQL(db, "UPDATE jobs SET ending = ?, expires_ms = ? WHERE id = ? AND ending = 0", INT(ending),
        INT(db->now_ms + db->link.settings->ttl_ms), TEXT(id));
    return changed_a_row(db);
}

static void drop_request(database *db, const char *id) {
    SQL(db,
        "UPDATE jobs SET size = size - (SELECT total(length(bytes)) FROM parts"
        " WHERE job = ?1 AND name IN (?2, ?3)) WHERE id = ?1",
        TEXT(id), TEXT(HEAD_PART), TEXT(BODY_PART));
    SQL(db, "DELETE FROM parts WHERE job = ? AND name IN (?, ?)", TEXT(id), TEXT(HEAD_PART),
        TEXT(BODY_PART));
}

static store_status finish(store_link *link, const lease *l, const job_progress *progress,
                           pz_text result) {
    database *db = begin(link, WRITING_DURABLY);
    if (extend_lease(db, l, progress) == STORE_MISSING) {
        return commit(db, STORE_MISSING);
    }
    if (!SQL(db,
             "SELECT 1 FROM totals, jobs"
             " WHERE id = ?1 AND totals.size + ?2 <= ?3 AND jobs.size + ?2 <= ?4",
             TEXT(l->job.text), INT(result.size), INT(link->settings->max_job_bytes),
             INT(link->settings->max_bytes_of_one_job))) {
        return commit(db, STORE_AT_CAP);
    }
    add_part(db, l->job.text, result_part(l->chunk).text, result);
    SQL(db,
        "UPDATE chunks SET queued = 0, finished = 1, holder = NULL, lapses_ms = 0"
        " WHERE job = ? AND number = ?",
        TEXT(l->job.text), INT(l->chunk));
    if (!SQL(db, "SELECT 1 FROM chunks WHERE job = ? AND NOT finished", TEXT(l->job.text))) {
        set_ending(db, l->job.text, ENDED_DONE);
        drop_request(db, l->job.text);
    }
    return commit(db, STORE_OK);
}

static store_status end(store_link *link, const char *id, job_ending ending, pz_text error) {
    database *db = begin(link, WRITING_DURABLY);
    if (set_ending(db, id, ending) && ending == ENDED_FAILED) {
        SQL(db, "UPDATE chunks SET holder = NULL, lapses_ms = 0 WHERE job = ?", TEXT(id));
        add_part(db, id, ERROR_PART, error);
        drop_request(db, id);
    }
    return commit(db, STORE_OK);
}

static store_status look(store_link *link, const char *id, job_record *record) {
    database *db = begin(link, READING);
    if (!SQL(db,
             "SELECT ending, items, chunks, sum(finished), sum(lapses_ms > ?2),"
             " coalesce(max(cost), -1), max(lower_bound), sum(expanded), sum(items_done), size"
             " FROM jobs LEFT JOIN chunks ON job = id AND (finished OR lapses_ms > ?2)"
             " WHERE id = ?1 AND (expires_ms IS NULL OR expires_ms > ?2) GROUP BY id",
             TEXT(id), INT(db->now_ms))) {
        return commit(db, STORE_MISSING);
    }
    *record = (job_record){.ending = (job_ending)int_at(db, 0),
                           .items = int_at(db, 1),
                           .chunks = int_at(db, 2),
                           .finished_chunks = int_at(db, 3),
                           .leased_chunks = int_at(db, 4),
                           .bytes = int_at(db, 9),
                           .progress = {.cost = sqlite3_column_double(db->row, 5),
                                        .lower_bound = sqlite3_column_double(db->row, 6),
                                        .expanded = int_at(db, 7),
                                        .items_done = int_at(db, 8)}};
    return commit(db, STORE_OK);
}

static store_status read_part(store_link *link, const char *id, const char *part, buffer *out) {
    database *db = begin(link, READING);
    if (!SQL(db, "SELECT rowid FROM parts WHERE job = ? AND name = ?", TEXT(id), TEXT(part))) {
        return commit(db, STORE_MISSING);
    }
    read_blob(db, "parts", int_at(db, 0), out);
    return commit(db, STORE_OK);
}

static store_status tidy(store_link *link, store_totals *totals) {
    database *db = begin(link, WRITING);
    drop_expired(db);
    SQL(db,
        "SELECT jobs, size, (SELECT count(*) FROM chunks WHERE queued AND lapses_ms <= ?)"
        " FROM totals",
        INT(db->now_ms));
    *totals = (store_totals){int_at(db, 0), int_at(db, 1), int_at(db, 2)};
    return commit(db, STORE_OK);
}

static bool touch(database *db, const char *id) {
    SQL(db, "UPDATE maps SET used_ms = ? WHERE id = ?", INT(db->now_ms), TEXT(id));
    return changed_a_row(db);
}

static store_status put_map(store_link *link, const char *id, const pz_text texts[2]) {
    database *db = begin(link, WRITING_DURABLY);
    int64_t size = (int64_t)(texts[0].size + texts[1].size);
    int64_t room = link->settings->max_map_bytes - size - MAP_OVERHEAD;
    if (room < 0 || touch(db, id)) {
        return commit(db, room < 0 ? STORE_AT_CAP : STORE_OK);
    }
    SQL(db,
        "DELETE FROM maps WHERE rowid IN (SELECT rowid FROM (SELECT rowid, sum(size)"
        " OVER (ORDER BY used_ms DESC ROWS UNBOUNDED PRECEDING) AS kept FROM maps) WHERE kept > ?)",
        INT(room));
    SQL(db, "INSERT INTO maps VALUES (?, ?, ?)", TEXT(id), INT(size + MAP_OVERHEAD),
        INT(db->now_ms));
    SQL(db, "INSERT INTO grids VALUES (?, zeroblob(?))", TEXT(id), INT(size));
    fill_blob(db, "grids", texts, 2);
    return commit(db, STORE_OK);
}

static store_status get_map(store_link *link, const char *id, buffer *out) {
    database *db = begin(link, READING);
    if (!SQL(db, "SELECT rowid FROM grids WHERE map = ?", TEXT(id))) {
        return commit(db, STORE_MISSING);
    }
    read_blob(db, "grids", int_at(db, 0), out);
    return commit(db, STORE_OK);
}

static store_status touch_map(store_link *link, const char *id) {
    database *db = begin(link, WRITING);
    return commit(db, touch(db, id) ? STORE_OK : STORE_MISSING);
}

static store_status drop_map(store_link *link, const char *id) {
    database *db = begin(link, WRITING_DURABLY);
    SQL(db, "DELETE FROM maps WHERE id = ?", TEXT(id));
    return commit(db, changed_a_row(db) ? STORE_OK : STORE_MISSING);
}

const back_end SQLITE_BACK_END = {.open = open_database,
                                  .close = close_database,
                                  .add = add,
                                  .claim = claim,
                                  .renew = renew,
                                  .hand_back = hand_back,
                                  .finish = finish,
                                  .end = end,
                                  .look = look,
                                  .read = read_part,
                                  .tidy = tidy,
                                  .put_map = put_map,
                                  .get_map = get_map,
                                  .touch_map = touch_map,
                                  .drop_map = drop_map};
