/* Opens the SQLite file, creating it if need be, and migrates its schema. Nothing is written to the
 * file until it is known to be a job store, undamaged, and no newer than this program. */
#include "store/sqlite/open.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folders.h"
#include "puzzled/text.h"
#include "store/sqlite/backup.h"
#include "store/sqlite/database.h"

/* The files in migrations/, in order. The schema's version is the number of them that have been
 * run. A released migration must never change: add another. */
extern const pz_named_text MIGRATIONS[];

static int64_t latest_version(void) {
    int64_t version = 0;
    while (MIGRATIONS[version].name) {
        version++;
    }
    return version;
}

/* Creates the file readable by its owner alone, which SQLite would not do. mknod does so without
 * opening it: closing a descriptor would drop this process's POSIX locks on the file. Where mknod
 * is not allowed, SQLite creates the file. */
static void create_private_file(database *db, const char *path) {
    make_parent_folders(path);
    if (mknod(path, S_IFREG | 0600, 0) != 0 && errno != EEXIST && errno != EPERM &&
        errno != ENOSYS) {
        fail_with(db, errno == ENOENT ? "its folder can't be made" : strerror(errno));
    }
}

/* The lock file is named after SQLite's own path for the database, in which symbolic links are
 * resolved, so that every process finds the same one. It gets the database's permissions. */
static void open_writer_lock(database *db) {
    const char *database_path = sqlite3_db_filename(db->file, "main");
    char path[PATH_MAX + sizeof "-lock"];
    (void)snprintf(path, sizeof path, "%s-lock", database_path);
    struct stat about;
    mode_t mode = stat(database_path, &about) == 0 ? about.st_mode & 0666 : 0600;
    db->writer_lock = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, mode);
    if (db->writer_lock < 0) {
        char why[STORE_REASON_SIZE];
        (void)snprintf(why, sizeof why, "its lock file can't be opened: %s", strerror(errno));
        fail_with(db, why);
    }
}

static int64_t query_number(database *db, const char *sql) {
    return run_sql(db, sql, NULL) ? int_at(db, 0) : 0;
}

/* Returns the schema's version, and records an error if this program must not use the file. */
static int64_t check_version(database *db) {
    int64_t version = query_number(db, "PRAGMA user_version");
    bool is_empty = version == 0 && query_number(db, "SELECT count(*) FROM sqlite_schema") == 0;
    if (!is_empty && query_number(db, "PRAGMA application_id") != APPLICATION_ID) {
        fail_with(db, "it is another program's database, and is left as it is");
    } else if (version > latest_version() || version < 0) {
        char why[STORE_REASON_SIZE];
        (void)snprintf(why, sizeof why,
                       "a newer release wrote it (version %" PRId64
                       "; this one reads up to %" PRId64 "), and it is left as it is",
                       version, latest_version());
        fail_with(db, why);
    }
    return version;
}

static void check_integrity(database *db) {
    char verdict[sizeof "ok, or more"];
    if (run_sql(db, "PRAGMA quick_check(1)", NULL)) {
        copy_text_at(db, 0, verdict, sizeof verdict);
        if (strcmp(verdict, "ok") != 0) {
            fail_with(db, "it is damaged, and is left as it is");
        }
    }
}

static void run_script(database *db, pz_text script) {
    drop_row(db);
    char *text = db->error ? NULL : sqlite3_mprintf("%.*s", (int)script.size, script.bytes);
    check_code(db, text ? sqlite3_exec(db->file, text, NULL, NULL, NULL) : SQLITE_NOMEM);
    sqlite3_free(text);
}

/* The caller holds the writer lock, so the copy is of exactly what is then migrated. */
static void keep_copy(database *db, const char *copy_path) {
    char cause[STORE_REASON_SIZE];
    if (!back_up_database(sqlite3_db_filename(db->file, "main"), copy_path, cause)) {
        char why[2 * STORE_REASON_SIZE];
        (void)snprintf(why, sizeof why, "it must be copied before it is migrated, but %s", cause);
        fail_with(db, why);
    }
}

/* Runs the missing migrations in one transaction. Another server may have just done so, which is
 * why the version is read again inside it. */
static void migrate(database *db) {
    begin_transaction(&db->base, WRITING_DURABLY);
    int64_t version = check_version(db);
    bool is_upgrade = !db->error && version > 0 && version < latest_version();
    char copy_path[PATH_MAX + 32] = "";
    if (is_upgrade) {
        (void)snprintf(copy_path, sizeof copy_path, "%s.format-%" PRId64,
                       sqlite3_db_filename(db->file, "main"), version);
        keep_copy(db, copy_path);
    }
    for (int64_t next = version; !db->error && MIGRATIONS[next].name; next++) {
        char pragmas[100];
        (void)snprintf(pragmas, sizeof pragmas,
                       "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                       (int)next + 1);
        run_script(db, MIGRATIONS[next].content);
        run_script(db, pz_text_of(pragmas));
    }
    if (commit_transaction(db, STORE_OK) == STORE_OK && is_upgrade) {
        log_note(db->base.settings->log,
                 "migrated the job store from format %" PRId64 " to %" PRId64
                 "; a copy of the old file is %s",
                 version, latest_version(), copy_path);
    }
}

/* Switching to a write-ahead log does not always call the busy handler, so this retries itself. */
static void configure(database *db, const char *pragmas) {
    sqlite3_busy_handler(db->file, NULL, NULL);
    int code = SQLITE_OK;
    int waits = 0;
    do {
        code = run_with_writer_lock(db, pragmas);
    } while (code == SQLITE_BUSY && wait_for_lock(NULL, waits++));
    sqlite3_busy_handler(db->file, wait_for_lock, NULL);
    check_code(db, code);
}

/* Opens the database and its lock file, and reads nothing yet. */
static bool open_connection(database *db, const char *name, int flags) {
    if (db->error ||
        !check_code(db, sqlite3_open_v2(name, &db->file, flags | SQLITE_OPEN_NOMUTEX, NULL))) {
        return false;
    }
    sqlite3_busy_handler(db->file, wait_for_lock, NULL);
    if ((flags & SQLITE_OPEN_READWRITE) && sqlite3_db_readonly(db->file, "main") == 1) {
        fail_with(db, "its file is read-only");
    } else {
        open_writer_lock(db);
    }
    return !db->error;
}

/* A connection's first read builds the index of the log, PATH-shm, if no process has it open. On a
 * full disk that fails, and leaves an empty index that other processes trust until this one closes
 * it. So after a failure the lock stays held, and close_file releases it. */
static bool build_log_index(database *db) {
    take_writer_lock(db);
    query_number(db, "PRAGMA user_version");
    drop_row(db);
    if (!db->error) {
        release_writer_lock(db);
    }
    return !db->error;
}

/* A store of the current format is not written to here, so a disk that is nearly full will do. */
static void open_to_write(database *db, const char *path) {
    create_private_file(db, path);
    if (!open_connection(db, path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE) ||
        !build_log_index(db)) {
        return;
    }
    begin_transaction(&db->base, READING);
    int64_t version = check_version(db);
    check_integrity(db);
    commit_transaction(db, STORE_OK);
    if (!db->error && version == 0) {
        configure(db, "PRAGMA auto_vacuum = FULL");
    }
    if (!db->error) {
        configure(db, "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 8388608;"
                      "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;"
                      "PRAGMA secure_delete = FAST");
    }
    if (!db->error && version < latest_version()) {
        migrate(db);
    }
}

/* The caller frees the result with sqlite3_free. NULL if there is no memory. */
static char *read_only_uri(const char *path) {
    sqlite3_str *uri = sqlite3_str_new(NULL);
    sqlite3_str_appendall(uri, "file:");
    for (const char *at = path; *at; at++) {
        sqlite3_str_appendf(uri, "%%%02X", (unsigned char)*at);
    }
    sqlite3_str_appendall(uri, "?readonly_shm=1");
    return sqlite3_str_finish(uri);
}

/* Even to read, SQLite ordinarily needs 32 KiB of disk for the index of its log, PATH-shm. With
 * readonly_shm it builds that index in memory, and still respects other processes' locks. */
static void open_to_read(database *db, const char *path) {
    char *uri = read_only_uri(path);
    check_code(db, uri ? SQLITE_OK : SQLITE_NOMEM);
    db->is_read_only = open_connection(db, uri, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    sqlite3_free(uri);
    if (!db->is_read_only) {
        return;
    }
    begin_transaction(&db->base, READING);
    if (check_version(db) < latest_version()) {
        check_code(db, SQLITE_FULL); /* there is no room to create or migrate its tables */
    }
    commit_transaction(db, STORE_OK);
}

/* Leaves `db` as it is before it is opened, but for the cause of its last failure. */
static void close_file(database *db) {
    if (db->file) {
        /* The last connection to close copies the log into the file. After an error the file may
         * be damaged, and must stay as it is. */
        sqlite3_db_config(db->file, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, db->error != STORE_OK, NULL);
    }
    for (size_t i = 0; i < db->cached; i++) {
        sqlite3_finalize(db->cache[i].statement);
    }
    sqlite3_close(db->file);
    if (db->writer_lock >= 0) {
        close(db->writer_lock);
    }
    *db = (database){.base = db->base, .writer_lock = -1};
}

static bool open_file(database *db) {
    const char *path = strchr(db->base.settings->address, ':') + 1;
    open_to_write(db, path);
    if (db->error == STORE_NO_SPACE) {
        close_file(db);
        open_to_read(db, path);
    }
    db->version = latest_version();
    return !db->error;
}

store_connection *open_database(const store_settings *settings, char *why) {
    database *db = malloc(sizeof *db);
    if (!db) {
        (void)snprintf(why, STORE_REASON_SIZE, "%s", strerror(ENOMEM));
        return NULL;
    }
    *db = (database){.base.settings = settings, .writer_lock = -1};
    if (!open_file(db)) {
        memcpy(why, db->base.why, STORE_REASON_SIZE);
        close_database(&db->base);
        return NULL;
    }
    return &db->base;
}

store_status reopen_if_read_only(store_connection *c) {
    database *db = (database *)c;
    if (!db->is_read_only) {
        return STORE_OK;
    }
    close_file(db);
    if (!open_file(db)) {
        return STORE_DOWN;
    }
    return db->is_read_only ? STORE_NO_SPACE : STORE_OK;
}

void close_database(store_connection *c) {
    close_file((database *)c);
    free(c);
}
