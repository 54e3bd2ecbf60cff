/* Types that every part of libpuzzled shares. */
#ifndef PUZZLED_COMMON_H
#define PUZZLED_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PZ_VERSION "0.1.0"

/* clang-format off */
#ifdef __cplusplus
#define PZ_BEGIN_DECLS extern "C" {
#define PZ_END_DECLS }
#else
#define PZ_BEGIN_DECLS
#define PZ_END_DECLS
#endif
/* clang-format on */

/* A cell, counted from 0 at the top left. */
typedef struct {
    int row, col;
} pz_pos;

typedef struct {
    const pz_pos *items;
    size_t count;
} pz_cells;

/* Bytes that belong to someone else. They need not end in NUL. */
typedef struct {
    const char *bytes;
    size_t size;
} pz_text;

typedef struct {
    const char *name;
    pz_text content;
} pz_named_text;

#endif
