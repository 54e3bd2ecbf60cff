#include "files.h"

#include <limits.h>

#include "unit.h"

enum { LARGEST_FILE = 1 << 16 };

int list_corpus(const char *pattern, glob_t *found) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, CORPUS_FOLDER "/%s", pattern);
    if (glob(path, 0, NULL, found) != 0) {
        (void)fprintf(stderr, "No file matches %s.\n", path);
        exit(EXIT_FAILURE);
    }
    return (int)found->gl_pathc;
}

pz_text read_file(pz_budget *owner, const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file, "%s can't be opened", path);
    char *bytes = pz_budget_resize(owner, NULL, LARGEST_FILE);
    size_t size = fread(bytes, 1, LARGEST_FILE, file);
    REQUIRE(fclose(file) == 0 && size < LARGEST_FILE, "%s can't be read", path);
    return (pz_text){pz_budget_resize(owner, bytes, size), size};
}
