#include "store/sqlite/database.h"

#include <errno.h>
#include <stdio.h>
#include <time.h>

bool succeeded(database *db, int code) {
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE && !db->trouble) {
        int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? errno : 0;
        bool is_full = code == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
        bool is_damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
        db->trouble = is_full                ? STORE_NO_SPACE
                      : code == SQLITE_NOMEM ? STORE_OVERLOADED
                                             : STORE_DOWN;
        (void)snprintf(db->link.why, WHY_SIZE, "%s%s",
                       is_damaged ? "it is damaged, and is left as it is: " : "",
                       is_full ? "the disk is full" : sqlite3_errmsg(db->file));
    }
    return !db->trouble;
}

static int bind(sqlite3_stmt *statement, int place, const sql_value *value) {
    switch (value->type) {
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, place, value->text, -1, SQLITE_STATIC);
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, value->integer);
    default:
        return sqlite3_bind_double(statement, place, value->real);
    }
}

void drop_row(database *db) {
    sqlite3_finalize(db->row);
    db->row = NULL;
}

bool run_sql(database *db, const char *statement, const sql_value *values) {
    drop_row(db);
    errno = 0;
    if (db->trouble ||
        !succeeded(db, sqlite3_prepare_v2(db->file, statement, -1, &db->row, NULL))) {
        return false;
    }
    for (int i = 0; values && values[i].type; i++) {
        succeeded(db, bind(db->row, i + 1, &values[i]));
    }
    int code = db->trouble ? SQLITE_DONE : sqlite3_step(db->row);
    return succeeded(db, code) && code == SQLITE_ROW;
}

digest digest_at(database *db, int column) {
    digest found;
    const unsigned char *text = sqlite3_column_text(db->row, column);
    succeeded(db, text ? SQLITE_OK : SQLITE_NOMEM);
    (void)snprintf(found.text, sizeof found.text, "%s", text ? (const char *)text : "");
    return found;
}

database *begin(store_link *link, transaction_kind kind) {
    database *db = (database *)link;
    db->trouble = STORE_OK;
    if (kind != READING && kind != db->set_up_for) {
        run_sql(db, kind == WRITING ? "PRAGMA synchronous = NORMAL" : "PRAGMA synchronous = FULL",
                NULL);
        db->set_up_for = db->trouble ? READING : kind;
    }
    run_sql(db, kind == READING ? "BEGIN" : "BEGIN IMMEDIATE", NULL);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    db->now_ms = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    return db;
}

store_status commit(database *db, store_status status) {
    run_sql(db, "COMMIT", NULL);
    drop_row(db);
    if (!sqlite3_get_autocommit(db->file)) {
        sqlite3_exec(db->file, "ROLLBACK", NULL, NULL, NULL);
    }
    return db->trouble ? db->trouble : status;
}

static sqlite3_blob *open_blob(database *db, const char *table, int64_t rowid, bool to_write) {
    sqlite3_blob *blob = NULL;
    if (!db->trouble) {
        succeeded(db, sqlite3_blob_open(db->file, "main", table, "bytes", rowid, to_write, &blob));
    }
    return blob;
}

void fill_blob(database *db, const char *table, const pz_text *texts, size_t count) {
    sqlite3_blob *blob = open_blob(db, table, sqlite3_last_insert_rowid(db->file), true);
    for (size_t i = 0, at = 0; i < count && !db->trouble; at += texts[i++].size) {
        succeeded(db, sqlite3_blob_write(blob, texts[i].bytes, (int)texts[i].size, (int)at));
    }
    succeeded(db, sqlite3_blob_close(blob));
}

void read_blob(database *db, const char *table, int64_t rowid, buffer *out) {
    sqlite3_blob *blob = open_blob(db, table, rowid, false);
    int size = blob ? sqlite3_blob_bytes(blob) : 0;
    char *room = size > 0 ? buffer_room(out, (size_t)size) : NULL;
    if (room && succeeded(db, sqlite3_blob_read(blob, room, size, 0))) {
        out->size += (size_t)size;
    }
    succeeded(db, sqlite3_blob_close(blob));
}
