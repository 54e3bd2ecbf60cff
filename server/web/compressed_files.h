/* A cache of the gzip forms of the files that are built into the server, such as the playground's
 * scripts. Each is compressed when a client first asks for it. The event loop's thread uses it. */
#ifndef WEB_COMPRESSED_FILES_H
#define WEB_COMPRESSED_FILES_H

#include "puzzled/budget.h"

typedef struct compressed_file compressed_file;

/* Initialise it as {.budget = budget}. The budget owns all of its memory. */
typedef struct {
    pz_budget *budget;
    compressed_file *first;
} compressed_files;

/* Replaces `*file` by its gzip form. Returns false and leaves it as it is if it is too small to be
 * worth it, or memory is short. A file is known by its address, so it must never move or change. */
bool use_compressed_file(compressed_files *cache, pz_text *file);

#endif
