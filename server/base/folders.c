/* Reads the environment for the user's folders, and makes folders. */
#include "base/folders.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The specification says to ignore a relative path. */
static const char *absolute_path_in(const char *variable) {
    const char *path = getenv(variable);
    return path && *path == '/' ? path : NULL;
}

bool find_user_folder(const char *variable, const char *in_home, char folder[PATH_MAX]) {
    const char *named = absolute_path_in(variable);
    if (named) {
        return snprintf(folder, PATH_MAX, "%s", named) < PATH_MAX;
    }
    const char *home = absolute_path_in("HOME");
    return home && snprintf(folder, PATH_MAX, "%s/%s", home, in_home) < PATH_MAX;
}

void make_parent_folders(const char *path) {
    char folder[PATH_MAX];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0700) != 0 && errno != EEXIST) {
            return;
        }
    }
}
