/* The SQLite driver's operations on chunks and their leases: the table `job_chunks`. */
#include "store/sqlite/tables.h"

void requeue_lapsed_chunks(database *db) {
    while (SQL(db,
               "SELECT job, number FROM job_chunks INDEXED BY leased_chunks"
               " WHERE status = 'leased' AND until_ms <= ?",
               INT(db->now_ms))) {
        digest job;
        copy_text_at(db, 0, job.text, sizeof job.text);
        int64_t chunk = int_at(db, 1);
        SQL(db,
            "UPDATE job_chunks SET status = 'waiting', until_ms = ? WHERE job = ? AND number = ?",
            INT(db->now_ms + lease_grace_ms(db->base.settings)), TEXT(job.text), INT(chunk));
        refresh_job(db, job.text);
    }
}

/* Finds the client whose turn it is, among those that the request allows and that have a chunk to
 * claim. Returns false if there is none; otherwise the current row has its name and its cap. */
static bool choose_client(database *db, const claim_request *request, char *client) {
    bool is_found =
        SQL(db,
            "SELECT name, max_running FROM clients WHERE (name != '' OR NOT ?1)"
            " AND EXISTS (SELECT 1 FROM job_chunks WHERE status = 'waiting'"
            "  AND is_cancelled = ?2 AND client = name AND until_ms <= ?3)"
            " AND (?2 OR (max_running = 0 AND NOT ?1) OR iif(?1, 1, max_running) >"
            "  (SELECT count(*) FROM job_chunks WHERE status = 'leased' AND client = name))"
            " ORDER BY last_turn LIMIT 1",
            INT(request->of_idle_keys), INT(request->of_cancelled), INT(db->now_ms));
    if (is_found) {
        copy_text_at(db, 0, client, STORE_LABEL_SIZE);
    }
    return is_found;
}

/* Fills in what the client's next chunk says of the lease, and returns the id of its job. */
static digest choose_chunk(database *db, const claim_request *request, const char *client,
                           lease *claimed) {
    SQL(db,
        "SELECT job, number, round, tries, holder IS NOT NULL, cost, lower_bound, expanded,"
        " items_done FROM job_chunks WHERE status = 'waiting' AND is_cancelled = ? AND client = ?"
        " AND until_ms <= ? ORDER BY sequence, round, number LIMIT 1",
        INT(request->of_cancelled), TEXT(client), INT(db->now_ms));
    *claimed = (lease){.token = request->token,
                       .chunk = int_at(db, 1),
                       .round = int_at(db, 2),
                       .tries = int_at(db, 3) + 1,
                       .is_takeover = int_at(db, 4) != 0,
                       .progress = {real_at(db, 5), real_at(db, 6), int_at(db, 7), int_at(db, 8)}};
    digest job;
    copy_text_at(db, 0, job.text, sizeof job.text);
    return job;
}

store_status sqlite_claim_chunk(store_connection *c, const claim_request *request, lease *claimed) {
    database *db = begin_transaction(c, WRITING);
    requeue_lapsed_chunks(db);
    char client[STORE_LABEL_SIZE];
    if (!choose_client(db, request, client)) {
        return commit_transaction(db, STORE_MISSING);
    }
    int64_t max_running = int_at(db, 1);
    digest job = choose_chunk(db, request, client, claimed);
    claimed->client_max_running = max_running;
    SQL(db,
        "UPDATE job_chunks SET status = 'leased', holder = ?, until_ms = ?, tries = tries + 1"
        " WHERE job = ? AND number = ?",
        TEXT(request->token.text), INT(db->now_ms + c->settings->lease_ms), TEXT(job.text),
        INT(claimed->chunk));
    SQL(db,
        "UPDATE clients SET last_turn = (SELECT max(last_turn) + 1 FROM clients) WHERE name = ?",
        TEXT(client));
    SQL(db, "UPDATE jobs SET started_ms = ? WHERE id = ? AND started_ms IS NULL", INT(db->now_ms),
        TEXT(job.text));
    claimed->is_first = changed_a_row(db);
    SQL(db, "SELECT started_ms FROM jobs WHERE id = ?", TEXT(job.text));
    claimed->job_age_ms = db->now_ms - int_at(db, 0);
    refresh_job(db, job.text);
    select_job(db, job.text, &claimed->job);
    return commit_transaction(db, STORE_OK);
}

/* Returns STORE_OK or STORE_CANCELLED if the lease is still held, and STORE_MISSING if not. */
static store_status check_lease(database *db, const lease *held) {
    if (!SQL(db, "SELECT is_cancelled FROM job_chunks WHERE job = ? AND number = ? AND holder = ?",
             TEXT(held->job.id.text), INT(held->chunk), TEXT(held->token.text))) {
        return STORE_MISSING;
    }
    return int_at(db, 0) ? STORE_CANCELLED : STORE_OK;
}

static void extend_lease(database *db, const lease *held, const job_progress *progress) {
    SQL(db,
        "UPDATE job_chunks SET status = 'leased', until_ms = ?, lower_bound = max(lower_bound, ?),"
        " expanded = max(expanded, ?) WHERE job = ? AND number = ?",
        INT(db->now_ms + db->base.settings->lease_ms), REAL(progress->lower_bound),
        INT(progress->expanded), TEXT(held->job.id.text), INT(held->chunk));
}

static void set_progress(database *db, const lease *held, const job_progress *progress) {
    SQL(db,
        "UPDATE job_chunks SET cost = ?, lower_bound = ?, expanded = ?, items_done = ?"
        " WHERE job = ? AND number = ?",
        REAL(progress->cost), REAL(progress->lower_bound), INT(progress->expanded),
        INT(progress->items_done), TEXT(held->job.id.text), INT(held->chunk));
}

/* Puts a new checkpoint or a result in place of the chunk's checkpoint. Returns false, and changes
 * nothing, if the store, the job or its client would then pass its limit on bytes. */
static bool replace_checkpoint(database *db, const lease *held, part_kind kind, pz_text bytes) {
    const char *id = held->job.id.text;
    const store_settings *settings = db->base.settings;
    part_name checkpoint = name_of_part(CHECKPOINT_PART, held->chunk);
    int64_t growth = (int64_t)bytes.size;
    if (SQL(db, "SELECT length(bytes) FROM job_parts WHERE job = ? AND name = ?", TEXT(id),
            TEXT(checkpoint.text))) {
        growth -= int_at(db, 0);
    }
    bool fits = SQL(db,
                    "SELECT 1 FROM totals, jobs JOIN clients ON name = client"
                    " WHERE id = ?1 AND totals.size + ?2 <= ?3 AND jobs.size + ?2 <= ?4"
                    " AND (name = '' OR ?2 <= 0 OR clients.size + ?2 <= ?3 / 2)",
                    TEXT(id), INT(growth), INT(settings->max_job_bytes),
                    INT(settings->max_bytes_of_one_job));
    if (fits) {
        delete_part(db, id, checkpoint);
        insert_part(db, id, name_of_part(kind, held->chunk), bytes);
    }
    return fits;
}

store_status sqlite_renew_lease(store_connection *c, const lease *held,
                                const job_progress *progress) {
    database *db = begin_transaction(c, WRITING);
    store_status status = check_lease(db, held);
    if (status != STORE_MISSING) {
        extend_lease(db, held, progress);
        refresh_job(db, held->job.id.text);
    }
    return commit_transaction(db, status);
}

store_status sqlite_save_checkpoint(store_connection *c, const lease *held,
                                    const job_progress *progress, pz_text checkpoint) {
    database *db = begin_transaction(c, WRITING_DURABLY);
    if (check_lease(db, held) == STORE_MISSING) {
        return commit_transaction(db, STORE_MISSING);
    }
    if (!replace_checkpoint(db, held, CHECKPOINT_PART, checkpoint)) {
        return commit_transaction(db, STORE_AT_CAP);
    }
    set_progress(db, held, progress);
    extend_lease(db, held, progress);
    refresh_job(db, held->job.id.text);
    return commit_transaction(db, STORE_OK);
}

store_status sqlite_requeue_chunk(store_connection *c, const lease *held, int64_t round) {
    database *db = begin_transaction(c, WRITING);
    if (check_lease(db, held) == STORE_MISSING) {
        return commit_transaction(db, STORE_MISSING);
    }
    SQL(db,
        "UPDATE job_chunks SET status = 'waiting', until_ms = 0, tries = tries - 1,"
        " holder = iif(round = ?1, '', NULL), round = ?1 WHERE job = ?2 AND number = ?3",
        INT(round), TEXT(held->job.id.text), INT(held->chunk));
    refresh_job(db, held->job.id.text);
    return commit_transaction(db, STORE_OK);
}

store_status sqlite_finish_chunk(store_connection *c, const lease *held,
                                 const job_progress *progress, pz_text result, job_state *state) {
    database *db = begin_transaction(c, WRITING_DURABLY);
    if (check_lease(db, held) == STORE_MISSING) {
        return commit_transaction(db, STORE_MISSING);
    }
    if (result.size > 0) {
        if (!replace_checkpoint(db, held, RESULT_PART, result)) {
            return commit_transaction(db, STORE_AT_CAP);
        }
        set_progress(db, held, progress);
    }
    SQL(db, "UPDATE job_chunks SET status = 'finished', holder = NULL WHERE job = ? AND number = ?",
        TEXT(held->job.id.text), INT(held->chunk));
    *state = refresh_job(db, held->job.id.text);
    return commit_transaction(db, STORE_OK);
}

store_status sqlite_fail_job(store_connection *c, const lease *held, pz_text error) {
    database *db = begin_transaction(c, WRITING_DURABLY);
    const char *id = held->job.id.text;
    store_status status = check_lease(db, held);
    if (status == STORE_OK) {
        SQL(db,
            "UPDATE job_chunks SET status = 'dropped', holder = NULL"
            " WHERE job = ? AND status != 'finished'",
            TEXT(id));
        insert_part(db, id, name_of_part(ERROR_PART, 0), error);
        refresh_job(db, id);
    }
    return commit_transaction(db, status);
}
