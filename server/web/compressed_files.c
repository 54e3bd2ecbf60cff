/* Keeps the compressed files in a linked list; there are only a few dozen. */
#include "web/compressed_files.h"

#include "base/gzip.h"

struct compressed_file {
    const char *original;
    buffer gzipped; /* empty if compression did not help */
    compressed_file *next;
};

static compressed_file *add_file(compressed_files *cache, pz_text file) {
    compressed_file *added = pz_budget_resize(cache->budget, NULL, sizeof *added);
    if (added) {
        *added = (compressed_file){file.bytes, {.budget = cache->budget}, cache->first};
        cache->first = added;
        if (gzip_text(file, INT64_MAX, &added->gzipped)) {
            buffer_resize(&added->gzipped, added->gzipped.size);
        }
    }
    return added;
}

bool use_compressed_file(compressed_files *cache, pz_text *file) {
    compressed_file *found = cache->first;
    while (found && found->original != file->bytes) {
        found = found->next;
    }
    if (!found && file->size >= LEAST_TO_GZIP) {
        found = add_file(cache, *file);
    }
    if (!found || found->gzipped.size == 0) {
        return false;
    }
    *file = buffer_text(&found->gzipped);
    return true;
}
