/* The SQLite driver's operations on stored objects and their holds. Triggers, which are in
 * migrations/003.sql, delete a hold that has ended, and an object with its last hold. */
#include "store/sqlite/tables.h"

/* Selects the holds through which the client ?2, or with ?3 one of its jobs, finds the object ?1.
 */
#define WHERE_USABLE                                                                               \
    " WHERE object = ?1 AND ((client = ?2 AND (?3 OR NOT is_released))"                            \
    " OR (client = '' AND NOT is_released"                                                         \
    "  AND NOT EXISTS (SELECT 1 FROM hidden_objects WHERE object = ?1 AND client = ?2)))"

static bool can_use(database *db, const char *key, const char *client) {
    return SQL(db, "SELECT 1 FROM holds" WHERE_USABLE, TEXT(key), TEXT(client), INT(false));
}

/* Returns whether the object exists. */
static bool add_hold(database *db, const char *key, const char *client) {
    SQL(db,
        "INSERT INTO holds (object, client, size, used_ms) SELECT id, ?2, size, ?3 FROM objects"
        " WHERE id = ?1 ON CONFLICT (object, client) DO UPDATE SET is_released = 0, used_ms = ?3",
        TEXT(key), TEXT(client), INT(db->now_ms));
    return changed_a_row(db);
}

static void release_hold(database *db, const char *key, const char *client) {
    SQL(db, "UPDATE holds SET is_released = 1 WHERE object = ? AND client = ?", TEXT(key),
        TEXT(client));
}

static int64_t size_held_by(database *db, const char *client) {
    return SQL(db, "SELECT size FROM holders WHERE client = ?", TEXT(client)) ? int_at(db, 0) : 0;
}

static int64_t size_of_all(database *db) {
    return run_sql(db, "SELECT object_size FROM totals", NULL) ? int_at(db, 0) : 0;
}

/* Releases one hold to make room for the client's new object. False if none may go. */
static bool evict_a_hold(database *db, const char *client, int64_t size) {
    bool is_over_half = size_held_by(db, client) + size > db->base.settings->max_object_bytes / 2;
    if (!SQL(db,
             "SELECT client FROM holders WHERE (client = ?1 OR NOT ?2)"
             " AND EXISTS (SELECT 1 FROM holds WHERE client = holders.client AND jobs = 0)"
             " ORDER BY size + iif(client = ?1, ?3, 0) DESC LIMIT 1",
             TEXT(client), INT(is_over_half), INT(size))) {
        return false;
    }
    char holder[STORE_LABEL_SIZE];
    copy_text_at(db, 0, holder, sizeof holder);
    SQL(db,
        "UPDATE holds SET is_released = 1 WHERE client = ?1 AND object ="
        " (SELECT object FROM holds WHERE client = ?1 AND jobs = 0 ORDER BY used_ms LIMIT 1)",
        TEXT(holder));
    return true;
}

static bool make_room(database *db, const char *client, int64_t size) {
    int64_t limit = db->base.settings->max_object_bytes;
    int64_t of_others = size_of_all(db) - size_held_by(db, client);
    bool may_fit = size <= limit / 2 || (size <= limit && of_others + size <= limit);
    while (may_fit && size_of_all(db) + size > limit) {
        may_fit = evict_a_hold(db, client, size);
    }
    return may_fit;
}

store_status sqlite_put_object(store_connection *c, const char *key, const char *client,
                               const pz_text texts[2]) {
    database *db = begin_transaction(c, WRITING_DURABLY);
    int64_t size = (int64_t)(texts[0].size + texts[1].size);
    if (!add_hold(db, key, client)) {
        if (!make_room(db, client, size + OBJECT_OVERHEAD)) {
            return commit_transaction(db, STORE_AT_CAP);
        }
        SQL(db, "INSERT INTO objects VALUES (?, ?)", TEXT(key), INT(size + OBJECT_OVERHEAD));
        add_hold(db, key, client);
    }
    SQL(db, "INSERT OR REPLACE INTO object_bytes VALUES (?, zeroblob(?))", TEXT(key), INT(size));
    fill_blob(db, "object_bytes", texts, 2);
    return commit_transaction(db, STORE_OK);
}

store_status sqlite_get_object(store_connection *c, const char *key, buffer *out) {
    database *db = begin_transaction(c, READING);
    if (!SQL(db, "SELECT rowid FROM object_bytes WHERE object = ?", TEXT(key))) {
        return commit_transaction(db, STORE_MISSING);
    }
    read_blob(db, "object_bytes", int_at(db, 0), out);
    return commit_transaction(db, STORE_OK);
}

/* Renewing a hold is only a use, which is not worth a wait for the disk. */
store_status sqlite_hold_object(store_connection *c, const char *key, const char *client) {
    database *db = begin_transaction(c, READING);
    bool is_held =
        SQL(db, "SELECT 1 FROM holds WHERE object = ? AND client = ? AND NOT is_released",
            TEXT(key), TEXT(client));
    store_status status = commit_transaction(db, STORE_OK);
    if (status != STORE_OK) {
        return status;
    }
    begin_transaction(c, is_held ? WRITING : WRITING_DURABLY);
    return commit_transaction(db, add_hold(db, key, client) ? STORE_OK : STORE_MISSING);
}

/* On a full disk the use goes unrecorded, and the answer stands. */
store_status sqlite_touch_object(store_connection *c, const char *key, const char *client,
                                 bool is_for_job) {
    database *db = begin_transaction(c, WRITING);
    SQL(db, "UPDATE holds SET used_ms = ?4" WHERE_USABLE, TEXT(key), TEXT(client), INT(is_for_job),
        INT(db->now_ms));
    store_status status = commit_transaction(db, changed_a_row(db) ? STORE_OK : STORE_MISSING);
    if (status != STORE_NO_SPACE) {
        return status;
    }
    begin_transaction(c, READING);
    bool is_usable =
        SQL(db, "SELECT 1 FROM holds" WHERE_USABLE, TEXT(key), TEXT(client), INT(is_for_job));
    return commit_transaction(db, is_usable ? STORE_OK : STORE_MISSING);
}

store_status sqlite_release_object(store_connection *c, const char *key, const char *client) {
    database *db = begin_transaction(c, WRITING_DURABLY);
    if (!can_use(db, key, client)) {
        return commit_transaction(db, STORE_MISSING);
    }
    release_hold(db, key, client);
    if (can_use(db, key, client)) {
        SQL(db, "INSERT INTO hidden_objects VALUES (?, ?)", TEXT(key), TEXT(client));
    }
    return commit_transaction(db, STORE_OK);
}

void hold_objects_for(database *db, const new_job *job) {
    const char *client = job->origin.client;
    for (size_t i = 0; i < job->object_count; i++) {
        if (can_use(db, job->objects[i].text, client)) {
            SQL(db, "INSERT INTO job_objects VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                TEXT(job->id.text), TEXT(job->objects[i].text), TEXT(client));
        }
    }
}
