/* Transactions, statements and blobs on the SQLite connection.
 *
 * Every write transaction also holds an flock on the file PATH-lock. SQLite before 3.51.3 has the
 * "WAL-reset bug": if one process checkpoints the write-ahead log while another commits, a
 * transaction can be lost and the file corrupted. SQLite checkpoints inside COMMIT, but after it
 * has released its own write lock. Holding the flock until COMMIT returns keeps the two apart.
 * A read-only connection holds it to read too; build_log_index in open.c says why. */
#include "store/sqlite/database.h"

#include <errno.h>
#include <stdio.h>
#include <sys/file.h>
#include <time.h>

#include "base/threads.h"

enum { BUSY_SLEEP_MS = 1 };

void fail_with(database *db, const char *why) {
    if (!db->error) {
        db->error = STORE_DOWN;
        (void)snprintf(db->base.why, STORE_REASON_SIZE, "%s", why);
    }
}

static bool means_disk_is_full(int code) {
    int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? errno : 0;
    return code == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
}

bool check_code(database *db, int code) {
    if (db->error || code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) {
        return !db->error;
    }
    if (means_disk_is_full(code) || (db->is_read_only && code == SQLITE_READONLY)) {
        fail_with(db, "the disk is full");
        db->error = STORE_NO_SPACE;
        db->was_full = true;
    } else {
        bool is_damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
        (void)snprintf(db->base.why, STORE_REASON_SIZE, "%s%s",
                       is_damaged ? "it is damaged, and is left as it is: " : "",
                       sqlite3_errmsg(db->file));
        db->error = code == SQLITE_NOMEM ? STORE_OVERLOADED : STORE_DOWN;
    }
    return false;
}

/* SQLite's own sleeps grow to 100 ms, during which a busy process would take the lock again. */
int wait_for_lock(void *unused, int waits) {
    (void)unused;
    sqlite3_sleep(BUSY_SLEEP_MS);
    return waits < STORE_TIMEOUT_MS / BUSY_SLEEP_MS;
}

static sqlite3_stmt *prepare(database *db, const char *sql) {
    for (size_t i = 0; i < db->cached; i++) {
        if (db->cache[i].sql == sql) {
            return db->cache[i].statement;
        }
    }
    if (db->cached == MAX_CACHED_STATEMENTS) {
        sqlite3_finalize(db->cache[--db->cached].statement);
    }
    sqlite3_stmt *statement = NULL;
    if (check_code(db, sqlite3_prepare_v2(db->file, sql, -1, &statement, NULL))) {
        db->cache[db->cached].sql = sql;
        db->cache[db->cached++].statement = statement;
    }
    return statement;
}

static int bind_value(sqlite3_stmt *statement, int index, const sql_value *value) {
    switch (value->type) {
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, index, value->text, -1, SQLITE_STATIC);
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    default:
        return sqlite3_bind_double(statement, index, value->real);
    }
}

void drop_row(database *db) {
    sqlite3_reset(db->row);
    db->row = NULL;
}

bool next_row(database *db) {
    errno = 0;
    int code = db->error ? SQLITE_DONE : sqlite3_step(db->row);
    return check_code(db, code) && code == SQLITE_ROW;
}

bool run_sql(database *db, const char *sql, const sql_value *values) {
    drop_row(db);
    errno = 0;
    db->row = db->error ? NULL : prepare(db, sql);
    for (int i = 0; !db->error && values && values[i].type; i++) {
        check_code(db, bind_value(db->row, i + 1, &values[i]));
    }
    return next_row(db);
}

bool changed_a_row(const database *db) {
    return sqlite3_changes(db->file) > 0;
}

int64_t int_at(const database *db, int column) {
    return sqlite3_column_int64(db->row, column);
}

double real_at(const database *db, int column) {
    return sqlite3_column_double(db->row, column);
}

void copy_text_at(database *db, int column, char *to, size_t size) {
    const unsigned char *text = sqlite3_column_text(db->row, column);
    check_code(db, text ? SQLITE_OK : SQLITE_NOMEM);
    (void)snprintf(to, size, "%s", text ? (const char *)text : "");
}

void take_writer_lock(database *db) {
    for (int waits = 0; flock(db->writer_lock, LOCK_EX | LOCK_NB) != 0; waits++) {
        if (errno != EWOULDBLOCK) {
            fail_with(db, strerror(errno));
            return;
        }
        if (!wait_for_lock(NULL, waits)) {
            fail_with(db, "another process keeps it locked");
            return;
        }
    }
}

void release_writer_lock(const database *db) {
    flock(db->writer_lock, LOCK_UN);
}

int run_with_writer_lock(database *db, const char *sql) {
    take_writer_lock(db);
    int code = db->error ? SQLITE_ABORT : sqlite3_exec(db->file, sql, NULL, NULL, NULL);
    release_writer_lock(db);
    return code;
}

/* SQLite applies this pragma when it prepares the statement, so it must not be cached. */
static void set_synchronous(database *db, transaction_kind kind) {
    if (kind != db->synchronous) {
        const char *sql =
            kind == WRITING ? "PRAGMA synchronous = NORMAL" : "PRAGMA synchronous = FULL";
        bool is_set = check_code(db, sqlite3_exec(db->file, sql, NULL, NULL, NULL));
        db->synchronous = is_set ? kind : READING;
    }
}

static bool needs_writer_lock(const database *db) {
    return db->kind != READING || db->is_read_only;
}

database *begin_transaction(store_connection *c, transaction_kind kind) {
    database *db = (database *)c;
    db->error = STORE_OK;
    db->kind = kind;
    if (kind != READING) {
        set_synchronous(db, kind);
    }
    if (needs_writer_lock(db)) {
        take_writer_lock(db);
    }
    run_sql(db, kind == READING ? "BEGIN" : "BEGIN IMMEDIATE", NULL);
    if (db->version && run_sql(db, "PRAGMA user_version", NULL) && int_at(db, 0) != db->version) {
        fail_with(db, "another release has changed its format");
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    db->now_ms = (int64_t)now.tv_sec * 1000 + now.tv_nsec / NS_PER_MS;
    return db;
}

store_status commit_transaction(database *db, store_status status) {
    run_sql(db, "COMMIT", NULL);
    drop_row(db);
    if (!sqlite3_get_autocommit(db->file)) {
        sqlite3_exec(db->file, "ROLLBACK", NULL, NULL, NULL);
    }
    if (needs_writer_lock(db)) {
        release_writer_lock(db);
    }
    return db->error ? db->error : status;
}

static sqlite3_blob *open_blob(database *db, const char *table, int64_t rowid, bool to_write) {
    sqlite3_blob *blob = NULL;
    if (!db->error) {
        check_code(db, sqlite3_blob_open(db->file, "main", table, "bytes", rowid, to_write, &blob));
    }
    return blob;
}

void fill_blob(database *db, const char *table, const pz_text *texts, size_t count) {
    sqlite3_blob *blob = open_blob(db, table, sqlite3_last_insert_rowid(db->file), true);
    size_t offset = 0;
    for (size_t i = 0; i < count && !db->error; i++) {
        check_code(db, sqlite3_blob_write(blob, texts[i].bytes, (int)texts[i].size, (int)offset));
        offset += texts[i].size;
    }
    check_code(db, sqlite3_blob_close(blob));
}

void read_blob(database *db, const char *table, int64_t rowid, buffer *out) {
    sqlite3_blob *blob = open_blob(db, table, rowid, false);
    int size = blob ? sqlite3_blob_bytes(blob) : 0;
    char *room = size > 0 ? buffer_room(out, (size_t)size) : NULL;
    if (room && check_code(db, sqlite3_blob_read(blob, room, size, 0))) {
        out->size += (size_t)size;
    }
    check_code(db, sqlite3_blob_close(blob));
}
