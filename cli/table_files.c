/* A file is a table's bytes and then a digest of its name and those bytes. It is written under
 * another name and renamed, so programs that run at once need no lock. It is not synced, since the
 * digest shows whatever a crash does to it. */
#include "table_files.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/folders.h"

/* Of the whole folder: the tables for all the goals of the 15-puzzle, and as many again. */
enum { MOST_BYTES = 256 << 20 };

static bool find_file(const char *name, const char *ending, char path[PATH_MAX]) {
    char cache[PATH_MAX];
    return find_user_folder("XDG_CACHE_HOME", ".cache", cache) &&
           snprintf(path, PATH_MAX, "%s/puzzled/tables/%s%s", cache, name, ending) < PATH_MAX;
}

static digest digest_of_table(const char *name, const void *bytes, size_t size) {
    return digest_of((pz_text[]){{name, strlen(name) + 1}, {bytes, size}}, 2);
}

/* Anyone can compute a digest, so a file that another user could have written is not believed. */
static bool is_own_file(int fd, size_t size) {
    struct stat file;
    return fstat(fd, &file) == 0 && S_ISREG(file.st_mode) && file.st_uid == geteuid() &&
           !(file.st_mode & (S_IWGRP | S_IWOTH)) && (size_t)file.st_size == size;
}

static bool load_table(void *context, const char *name, void *bytes, size_t size) {
    (void)context;
    char path[PATH_MAX];
    int fd = find_file(name, "", path) ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    if (fd < 0) {
        return false;
    }
    digest saved = {0};
    bool is_sound = is_own_file(fd, size + DIGEST_SIZE) && read(fd, bytes, size) == (ssize_t)size &&
                    read(fd, saved.text, DIGEST_SIZE) == DIGEST_SIZE &&
                    strcmp(saved.text, digest_of_table(name, bytes, size).text) == 0;
    if (is_sound) {
        (void)futimens(fd, NULL); /* so that the tables in use are the last to be removed */
    }
    close(fd);
    return is_sound;
}

/* Returns the bytes of the folder's files, and names the one that has been unused longest. */
static int64_t survey(DIR *folder, char oldest[NAME_MAX + 1]) {
    int64_t bytes = 0;
    int64_t oldest_time = INT64_MAX;
    rewinddir(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        struct stat file;
        if (fstatat(dirfd(folder), entry->d_name, &file, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(file.st_mode)) {
            continue;
        }
        bytes += file.st_size;
        if (file.st_mtime < oldest_time) {
            oldest_time = file.st_mtime;
            (void)snprintf(oldest, NAME_MAX + 1, "%s", entry->d_name);
        }
    }
    return bytes;
}

/* In time this also removes the tables of other releases, and what a killed program left. It does
 * not follow a link, which might lead to a folder with other files in it. */
static void make_room(size_t size) {
    char path[PATH_MAX];
    if (!find_file("", "", path)) {
        return;
    }
    make_parent_folders(path);
    *strrchr(path, '/') = '\0';
    struct stat kind;
    DIR *folder = lstat(path, &kind) == 0 && S_ISDIR(kind.st_mode) ? opendir(path) : NULL;
    if (!folder) {
        return;
    }
    char oldest[NAME_MAX + 1] = "";
    while (survey(folder, oldest) + (int64_t)size > MOST_BYTES &&
           unlinkat(dirfd(folder), oldest, 0) == 0) {
    }
    closedir(folder);
}

static void save_table(void *context, const char *name, const void *bytes, size_t size) {
    (void)context;
    char path[PATH_MAX];
    char temporary[PATH_MAX];
    make_room(size + DIGEST_SIZE);
    bool has_paths = find_file(name, "", path) && find_file(name, ".XXXXXX", temporary);
    int fd = has_paths ? mkostemp(temporary, O_CLOEXEC) : -1;
    if (fd < 0) {
        return;
    }
    /* A write to a file falls short only at a limit, such as a full disk. */
    bool is_written =
        write(fd, bytes, size) == (ssize_t)size &&
        write(fd, digest_of_table(name, bytes, size).text, DIGEST_SIZE) == DIGEST_SIZE;
    if (close(fd) != 0 || !is_written || rename(temporary, path) != 0) {
        unlink(temporary);
    }
}

const pz_table_storage TABLE_FILES = {.load = load_table, .save = save_table};
