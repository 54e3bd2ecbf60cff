/* A list of strings stored end to end, each with its terminating NUL. A job's request head and its
 * checkpoints are stored in this form. */
#ifndef JOBS_STRING_LIST_H
#define JOBS_STRING_LIST_H

#include "base/buffer.h"

/* Appends a string and its NUL to a list. */
static inline void append_string(buffer *list, const char *string) {
    put_bytes(list, string, strlen(string) + 1);
}

/* Takes the first string off a list. If no NUL is left, it empties the list and returns "". */
static inline const char *take_string(pz_text *list) {
    const char *string = list->bytes;
    const char *end = memchr(string, '\0', list->size);
    size_t size = end ? (size_t)(end + 1 - string) : list->size;
    *list = (pz_text){string + size, list->size - size};
    return end ? string : "";
}

#endif
