/* Reads an options struct whose first member is `size_t size`, for the public functions that take
 * one. The caller may have been built against an older or a newer header than the library.
 *
 * To keep such a struct compatible: add members only at its end, make 0 the default of each, and
 * leave no padding at the end, where an older caller would have left bytes undefined. */
#ifndef PZ_CORE_SIZED_OPTIONS_H
#define PZ_CORE_SIZED_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Copies the caller's struct `given` into the library's struct `own`, and zeroes the members that
 * the caller's lacks. NULL gives all zeroes. Returns false if the caller did not set `size`, or set
 * a member that this library does not have: the function should then report invalid arguments. */
static inline bool pz_copy_options(void *own, size_t own_size, const void *given) {
    memset(own, 0, own_size);
    if (!given) {
        return true;
    }
    size_t given_size = 0;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size < sizeof given_size) {
        return false;
    }
    for (size_t i = own_size; i < given_size; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.*): the caller's struct has `given_size` bytes */
        if (((const unsigned char *)given)[i] != 0) {
            return false;
        }
    }
    memcpy(own, given, given_size < own_size ? given_size : own_size);
    return true;
}

#endif
