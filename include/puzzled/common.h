/* The version, and the small types that every other header of libpuzzled uses. */
#ifndef PUZZLED_COMMON_H
#define PUZZLED_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PZ_VERSION "0.2.0"

/* Every public header puts its functions between these two. They give C linkage in C++, and mark
 * the functions as exported: the shared library hides all others. */
/* clang-format off */
#ifdef __cplusplus
#define PZ_BEGIN_DECLS extern "C" { _Pragma("GCC visibility push(default)")
#define PZ_END_DECLS _Pragma("GCC visibility pop") }
#else
#define PZ_BEGIN_DECLS _Pragma("GCC visibility push(default)")
#define PZ_END_DECLS _Pragma("GCC visibility pop")
#endif
/* clang-format on */

/* A cell, counted from 0 at the top left. */
typedef struct {
    int row, col;
} pz_pos;

/* A list of cells. It does not own them. */
typedef struct {
    const pz_pos *items;
    size_t count;
} pz_cells;

/* A view of some bytes. It does not own them, and they need not end in NUL. */
typedef struct {
    const char *bytes;
    size_t size;
} pz_text;

/* A file that is built into a program: its name and its bytes. */
typedef struct {
    const char *name;
    pz_text content;
} pz_named_text;

#endif
