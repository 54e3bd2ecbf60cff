/* Copies the store with SQLite's backup API, which reads through the write-ahead log. The copy is
 * written under a temporary name and then renamed, so a failure never spoils an earlier backup. */
#include "store/sqlite/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/sqlite/database.h"

static bool explain(char *why, const char *what, const char *cause) {
    (void)snprintf(why, STORE_REASON_SIZE, "%s: %s", what, cause);
    return false;
}

static bool open_source(const char *path, sqlite3 **source, char *why) {
    /* Not read-only: such a connection would leave a -wal and a -shm file behind. */
    int code = sqlite3_open_v2(path, source, SQLITE_OPEN_READWRITE, NULL);
    sqlite3_stmt *query = NULL;
    if (code == SQLITE_OK) {
        sqlite3_busy_timeout(*source, STORE_TIMEOUT_MS);
        code = sqlite3_prepare_v2(*source, "PRAGMA application_id", -1, &query, NULL);
    }
    bool is_read = code == SQLITE_OK && sqlite3_step(query) == SQLITE_ROW;
    bool is_store = is_read && sqlite3_column_int(query, 0) == APPLICATION_ID;
    if (!is_store) {
        explain(why, "the store can't be read",
                is_read ? "it is not a job store" : sqlite3_errmsg(*source));
    }
    sqlite3_finalize(query);
    return is_store;
}

/* A stale log beside the copy would be applied to it when it is opened, and would corrupt it. */
static bool check_destination(const char *path, const char *copy_path, char *why) {
    char log_path[PATH_MAX + sizeof "-wal"];
    (void)snprintf(log_path, sizeof log_path, "%s-wal", copy_path);
    struct stat source;
    struct stat copy;
    if (stat(path, &source) == 0 && stat(copy_path, &copy) == 0 && source.st_dev == copy.st_dev &&
        source.st_ino == copy.st_ino) {
        return explain(why, "the copy can't be written", "that file is the store itself");
    }
    return access(log_path, F_OK) != 0 ||
           explain(why, "the copy can't be written",
                   "a -wal file of that name exists, so it may be a database in use");
}

/* One step copies all pages in a single read transaction, which does not block writers. */
static bool copy_pages(sqlite3 *source, const char *copy_path, char *why) {
    sqlite3 *copy = NULL;
    int code = sqlite3_open_v2(copy_path, &copy, SQLITE_OPEN_READWRITE, NULL);
    if (code == SQLITE_OK) {
        sqlite3_backup *backup = sqlite3_backup_init(copy, "main", source, "main");
        code = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy);
        sqlite3_backup_finish(backup);
    }
    sqlite3_close(copy);
    return code == SQLITE_DONE || explain(why, "the copy failed", sqlite3_errstr(code));
}

/* Until then, a power cut could undo the rename. EINVAL means that the file system has no such
 * operation. */
static bool sync_folder_of(const char *copy_path, char *why) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s", copy_path);
    int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool is_synced = (folder >= 0 && (fsync(folder) == 0 || errno == EINVAL)) ||
                     explain(why, "the copy's folder can't be synced", strerror(errno));
    if (folder >= 0) {
        close(folder);
    }
    return is_synced;
}

static bool write_copy(sqlite3 *source, const char *copy_path, char *why) {
    char temporary[PATH_MAX + sizeof ".XXXXXX"];
    (void)snprintf(temporary, sizeof temporary, "%s.XXXXXX", copy_path);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        return explain(why, "the copy can't be written", strerror(errno));
    }
    close(descriptor);
    bool is_written = copy_pages(source, temporary, why);
    if (is_written && rename(temporary, copy_path) != 0) {
        is_written = explain(why, "the copy can't be written", strerror(errno));
    }
    if (!is_written) {
        unlink(temporary);
    }
    return is_written && sync_folder_of(copy_path, why);
}

bool back_up_database(const char *path, const char *copy_path, char why[STORE_REASON_SIZE]) {
    if (!check_destination(path, copy_path, why)) {
        return false;
    }
    sqlite3 *source = NULL;
    bool is_copied = open_source(path, &source, why) && write_copy(source, copy_path, why);
    sqlite3_close(source);
    return is_copied;
}
