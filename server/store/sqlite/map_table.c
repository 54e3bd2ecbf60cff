/* The SQLite driver's operations on prepared maps: the tables `maps` and `grids`. */
#include "store/sqlite/tables.h"

/* Marks a map as used just now, and returns whether it exists. */
static bool touch(database *db, const char *id) {
    SQL(db, "UPDATE maps SET used_ms = ? WHERE id = ?", INT(db->now_ms), TEXT(id));
    return changed_a_row(db);
}

store_status sqlite_put_map(store_connection *c, const char *id, const pz_text texts[2]) {
    database *db = begin_transaction(c, WRITING_DURABLY);
    int64_t size = (int64_t)(texts[0].size + texts[1].size);
    int64_t room = c->settings->max_map_bytes - size - MAP_OVERHEAD;
    if (room < 0) {
        return commit_transaction(db, STORE_AT_CAP);
    }
    if (touch(db, id)) {
        return commit_transaction(db, STORE_OK);
    }
    do {
        SQL(db,
            "DELETE FROM maps WHERE (SELECT map_size FROM totals) > ?"
            " AND rowid = (SELECT rowid FROM maps ORDER BY used_ms LIMIT 1)",
            INT(room));
    } while (!db->error && changed_a_row(db));
    SQL(db, "INSERT INTO maps VALUES (?, ?, ?)", TEXT(id), INT(size + MAP_OVERHEAD),
        INT(db->now_ms));
    SQL(db, "INSERT INTO grids VALUES (?, zeroblob(?))", TEXT(id), INT(size));
    fill_blob(db, "grids", texts, 2);
    return commit_transaction(db, STORE_OK);
}

store_status sqlite_get_map(store_connection *c, const char *id, buffer *out) {
    database *db = begin_transaction(c, READING);
    if (!SQL(db, "SELECT rowid FROM grids WHERE map = ?", TEXT(id))) {
        return commit_transaction(db, STORE_MISSING);
    }
    read_blob(db, "grids", int_at(db, 0), out);
    return commit_transaction(db, STORE_OK);
}

store_status sqlite_touch_map(store_connection *c, const char *id) {
    database *db = begin_transaction(c, WRITING);
    return commit_transaction(db, touch(db, id) ? STORE_OK : STORE_MISSING);
}

store_status sqlite_drop_map(store_connection *c, const char *id) {
    database *db = begin_transaction(c, WRITING_DURABLY);
    SQL(db, "DELETE FROM maps WHERE id = ?", TEXT(id));
    return commit_transaction(db, changed_a_row(db) ? STORE_OK : STORE_MISSING);
}
