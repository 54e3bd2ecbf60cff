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

#include "puzzled/text.h"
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

static void make_parent_folders(const char *path) {
    char folder[PATH_MAX];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0700) != 0 && errno != EEXIST) {
            return;
        }
    }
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

/* Runs the missing migrations in one transaction. Another server may have just done so, which is
 * why the version is read again inside it. */
static void migrate(database *db) {
    begin_transaction(&db->base, WRITING_DURABLY);
    for (int64_t next = check_version(db); !db->error && MIGRATIONS[next].name; next++) {
        char pragmas[100];
        (void)snprintf(pragmas, sizeof pragmas,
                       "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                       (int)next + 1);
        run_script(db, MIGRATIONS[next].content);
        run_script(db, pz_text_of(pragmas));
    }
    commit_transaction(db, STORE_OK);
}

/* Switching to a write-ahead log does not always call the busy handler, so this retries itself. */
static void configure(database *db) {
    static const char pragmas[] = "PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL;"
                                  "PRAGMA journal_size_limit = 8388608; PRAGMA foreign_keys = ON;"
                                  "PRAGMA temp_store = MEMORY; PRAGMA secure_delete = FAST";
    sqlite3_busy_handler(db->file, NULL, NULL);
    int code = SQLITE_OK;
    int waits = 0;
    do {
        code = run_with_writer_lock(db, pragmas);
    } while (code == SQLITE_BUSY && wait_for_lock(NULL, waits++));
    sqlite3_busy_handler(db->file, wait_for_lock, NULL);
    check_code(db, code);
}

static bool open_file(database *db, const char *path) {
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    create_private_file(db, path);
    if (db->error || !check_code(db, sqlite3_open_v2(path, &db->file, flags, NULL))) {
        return false;
    }
    sqlite3_busy_handler(db->file, wait_for_lock, NULL);
    begin_transaction(&db->base, READING);
    if (sqlite3_db_readonly(db->file, "main") == 1) {
        fail_with(db, "its file is read-only");
    }
    int64_t version = check_version(db);
    check_integrity(db);
    if (commit_transaction(db, STORE_OK) == STORE_OK) {
        open_writer_lock(db);
    }
    if (!db->error) {
        configure(db);
    }
    if (!db->error && version < latest_version()) {
        migrate(db);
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
    if (!open_file(db, strchr(settings->address, ':') + 1)) {
        memcpy(why, db->base.why, STORE_REASON_SIZE);
        close_database(&db->base);
        return NULL;
    }
    return &db->base;
}

void close_database(store_connection *c) {
    database *db = (database *)c;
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
    free(db);
}
