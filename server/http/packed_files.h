/* The built-in files, each compressed when it is first wanted so. */
#ifndef HTTP_PACKED_FILES_H
#define HTTP_PACKED_FILES_H

#include "puzzled/budget.h"

typedef struct packed_file packed_file;

/* Start from {.budget}. */
typedef struct {
    pz_budget *budget;
    packed_file *first;
} packed_files;

/* `file` must never move or change. False, and unchanged, if it stays as it is. */
bool pack_file(packed_files *files, pz_text *file);

#endif
