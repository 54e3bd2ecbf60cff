/* Checks and writes the file that --output names. */
#include "output_file.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/batch/batch_formats.h"
#include "console.h"

bool has_ending(const char *path, const char *ending) {
    const char *own = path ? strrchr(path, '.') : NULL;
    return own && strcasecmp(own, ending) == 0;
}

static bool find_format(const char *path, const api_route *route, reply_format *format) {
    static const struct {
        const char *ending;
        reply_format format;
    } FORMATS[] = {{".csv", REPLY_CSV},       {".json", REPLY_JSON}, {".jsonl", REPLY_NDJSON},
                   {".ndjson", REPLY_NDJSON}, {".sok", REPLY_PACK},  {".xsb", REPLY_PACK}};
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++) {
        if (has_ending(path, FORMATS[i].ending) && content_type_of(route, FORMATS[i].format)) {
            *format = FORMATS[i].format;
            return true;
        }
    }
    return false;
}

static bool refuse_file(const char *path, const char *cause) {
    complain("can't write %s: %s", path, cause);
    return false;
}

/* Sets `target` to the file that a path leads to, or to the path itself if there is none yet. */
static void follow_links(const char *path, char target[PATH_MAX]) {
    if (!realpath(path, target)) {
        (void)snprintf(target, PATH_MAX, "%s", path);
    }
}

static bool is_input_file(const command_route *request, const struct stat *file) {
    struct stat input;
    bool is_stdin = !request->body_file || strcmp(request->body_file, "-") == 0;
    int status = is_stdin ? fstat(STDIN_FILENO, &input) : stat(request->body_file, &input);
    return request->has_body && status == 0 && input.st_dev == file->st_dev &&
           input.st_ino == file->st_ino;
}

bool check_output_file(const command *c, const command_route *request, reply_format *format) {
    const char *path = c->output;
    if (!find_format(path, &request->route, format) && request->route.operation->split) {
        complain("--output takes a name that ends in %s.csv, .json or .jsonl, not %s",
                 content_type_of(&request->route, REPLY_PACK) ? ".sok, .xsb, " : "", path);
        return false;
    }
    struct stat file;
    bool exists = stat(path, &file) == 0;
    if (!exists && (errno != ENOENT || !*path)) {
        return refuse_file(path, strerror(errno));
    }
    if (exists && !S_ISREG(file.st_mode)) {
        return refuse_file(path, "it is not a regular file");
    }
    /* Only a whole pack still holds all that the input did. */
    bool keeps_input = *format == REPLY_PACK && !has_option(c, "index");
    if (exists && !keeps_input && is_input_file(request, &file)) {
        return refuse_file(path, "it is the input, which would be lost");
    }
    char target[PATH_MAX];
    follow_links(path, target);
    if ((exists && access(path, W_OK) != 0) || access(dirname(target), W_OK | X_OK) != 0) {
        return refuse_file(path, strerror(errno));
    }
    return true;
}

/* Those of the file that is replaced, or else those that a new file would get. */
static mode_t permissions_for(const char *target) {
    struct stat file;
    if (stat(target, &file) == 0) {
        return file.st_mode & ACCESSPERMS;
    }
    mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
}

/* Returns false with `errno` set. */
static bool write_to_disk(int fd, pz_text contents) {
    for (size_t done = 0; done < contents.size;) {
        ssize_t written = write(fd, contents.bytes + done, contents.size - done);
        if (written < 0) {
            return false;
        }
        done += (size_t)written;
    }
    return fsync(fd) == 0;
}

bool write_output_file(const char *path, pz_text contents) {
    char target[PATH_MAX];
    char folder[PATH_MAX];
    char temporary[PATH_MAX + 16];
    follow_links(path, target);
    follow_links(path, folder);
    (void)snprintf(temporary, sizeof temporary, "%s/.puzzle-XXXXXX", dirname(folder));
    int fd = mkstemp(temporary);
    if (fd < 0) {
        return refuse_file(path, strerror(errno));
    }
    (void)fchmod(fd, permissions_for(target)); /* not every file system has permissions */
    bool is_written = write_to_disk(fd, contents) && rename(temporary, target) == 0;
    if (!is_written) {
        refuse_file(path, strerror(errno));
        unlink(temporary);
    }
    close(fd);
    return is_written;
}
