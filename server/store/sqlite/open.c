/* Opens the file, and brings its schema up to date. Nothing is written to it until it is known to
 * be ours, whole, and no newer than this program. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "puzzled/text.h"
#include "store/sqlite/database.h"

/* The files in migrations/, in order. The schema's version is the number that have been run, so a
 * released one must never change: add the next. */
extern const pz_named_text MIGRATIONS[];

enum { APPLICATION_ID = 0x707a6c64 /* "pzld" */, BUSY_REST_MS = 1 };

static int64_t latest_version(void) {
    int64_t version = 0;
    while (MIGRATIONS[version].name) {
        version++;
    }
    return version;
}

static bool give_up(database *db, const char *why) {
    if (!db->trouble) {
        db->trouble = STORE_DOWN;
        (void)snprintf(db->link.why, WHY_SIZE, "%s", why);
    }
    return false;
}

/* The file is private, as SQLite would not make it. It is made without being opened, since closing
 * it would drop this process's locks. Where that is not allowed, SQLite makes it. */
static bool make_file(database *db, const char *path) {
    char folder[PATH_MAX];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0700) != 0 && errno != EEXIST) {
            break;
        }
    }
    return mknod(path, S_IFREG | 0600, 0) == 0 || errno == EEXIST || errno == EPERM ||
           errno == ENOSYS ||
           give_up(db, errno == ENOENT ? "its folder can't be made" : strerror(errno));
}

static int64_t number_from(database *db, const char *statement) {
    return run_sql(db, statement, NULL) ? int_at(db, 0) : 0;
}

static int64_t checked_version(database *db) {
    int64_t version = number_from(db, "PRAGMA user_version");
    bool is_empty = version == 0 && number_from(db, "SELECT count(*) FROM sqlite_schema") == 0;
    if (!is_empty && number_from(db, "PRAGMA application_id") != APPLICATION_ID) {
        give_up(db, "it is another program's database, and is left as it is");
    } else if (version > latest_version() || version < 0) {
        char why[WHY_SIZE];
        (void)snprintf(why, sizeof why,
                       "a newer release wrote it (version %" PRId64
                       "; this one reads up to %" PRId64 "), and it is left as it is",
                       version, latest_version());
        give_up(db, why);
    }
    return version;
}

static void check_pages(database *db) {
    if (run_sql(db, "PRAGMA quick_check(1)", NULL) && strcmp(digest_at(db, 0).text, "ok") != 0) {
        give_up(db, "it is damaged, and is left as it is");
    }
}

static void run_script(database *db, pz_text script) {
    drop_row(db);
    char *text = db->trouble ? NULL : sqlite3_mprintf("%.*s", (int)script.size, script.bytes);
    succeeded(db, text ? sqlite3_exec(db->file, text, NULL, NULL, NULL) : SQLITE_NOMEM);
    sqlite3_free(text);
}

/* Another server may be doing the same, so the version is read again under the lock. */
static void migrate(database *db) {
    begin(&db->link, WRITING_DURABLY);
    for (int64_t next = checked_version(db); !db->trouble && MIGRATIONS[next].name; next++) {
        char marks[100];
        (void)snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                       APPLICATION_ID, (int)next + 1);
        run_script(db, MIGRATIONS[next].content);
        run_script(db, pz_text_of(marks));
    }
    commit(db, STORE_OK);
}

/* SQLite's own waits grow to 100 ms, in which a busy neighbour would take the lock again. */
static int wait_for_lock(void *unused, int waits) {
    (void)unused;
    sqlite3_sleep(BUSY_REST_MS);
    return waits < STORE_TIMEOUT_MS / BUSY_REST_MS;
}

/* Changing to a write-ahead log does not wait for a lock by itself. */
static void configure(database *db) {
    int code = SQLITE_BUSY;
    for (int waits = 0; code == SQLITE_BUSY && (waits == 0 || wait_for_lock(NULL, waits));
         waits++) {
        sqlite3_busy_handler(db->file, NULL, NULL);
        code = sqlite3_exec(db->file,
                            "PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL;"
                            "PRAGMA journal_size_limit = 8388608;"
                            "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;"
                            "PRAGMA secure_delete = FAST",
                            NULL, NULL, NULL);
    }
    sqlite3_busy_handler(db->file, wait_for_lock, NULL);
    succeeded(db, code);
}

static bool open_file(database *db, const char *path) {
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    if (!make_file(db, path) || !succeeded(db, sqlite3_open_v2(path, &db->file, flags, NULL))) {
        return false;
    }
    sqlite3_busy_handler(db->file, wait_for_lock, NULL);
    begin(&db->link, READING);
    int64_t version = checked_version(db);
    check_pages(db);
    if (commit(db, STORE_OK) == STORE_OK) {
        configure(db);
    }
    if (!db->trouble && version < latest_version()) {
        migrate(db);
    }
    return !db->trouble;
}

store_link *open_database(const store_settings *settings, char *why) {
    database *db = calloc(1, sizeof *db);
    if (db && open_file(db, strchr(settings->address, ':') + 1)) {
        db->link.settings = settings;
        return &db->link;
    }
    (void)snprintf(why, WHY_SIZE, "%s", db ? db->link.why : strerror(ENOMEM));
    if (db) {
        close_database(&db->link);
    }
    return NULL;
}

/* Closing would fold the log into the file, which one in doubt is spared. */
void close_database(store_link *link) {
    database *db = (database *)link;
    if (db->file) {
        sqlite3_db_config(db->file, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, db->trouble != STORE_OK,
                          NULL);
    }
    drop_row(db);
    sqlite3_close(db->file);
    free(db);
}
