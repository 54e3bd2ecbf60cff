#include "http/packed_files.h"

#include "base/gzip.h"

struct packed_file {
    const char *original;
    buffer packed;
    packed_file *next;
};

bool pack_file(packed_files *files, pz_text *file) {
    packed_file *found = files->first;
    while (found && found->original != file->bytes) {
        found = found->next;
    }
    if (!found && file->size >= LEAST_TO_GZIP &&
        (found = pz_budget_resize(files->budget, NULL, sizeof *found))) {
        *found = (packed_file){file->bytes, {.budget = files->budget}, files->first};
        files->first = found;
        if (gzip_text(*file, INT64_MAX, &found->packed)) {
            buffer_resize(&found->packed, found->packed.size);
        }
    }
    if (found && found->packed.size > 0) {
        *file = buffer_text(&found->packed);
    }
    return found && found->packed.size > 0;
}
