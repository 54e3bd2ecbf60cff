/* Recognises files that people send as puzzles but that are not a puzzle's text, such as
 * spreadsheets, images and archives, so that a refusal can name the format and say what to do. */
#ifndef PUZZLED_OTHER_FORMATS_H
#define PUZZLED_OTHER_FORMATS_H

#include "puzzled/common.h"

PZ_BEGIN_DECLS

typedef enum {
    PZ_FORMAT_ARCHIVE, /* compressed, or a container of files */
    PZ_FORMAT_DOCUMENT,
    PZ_FORMAT_RASTER, /* an image or an array, which can only be meant as a grid */
    PZ_FORMAT_TEXT    /* no grid, but text in which another puzzle's board may yet be found */
} pz_format_kind;

typedef struct {
    pz_format_kind kind;
    const char *name;   /* completes "The file is ..." */
    const char *remedy; /* a sentence; for a raster, it says how to send it as a grid */
} pz_other_format;

/* NULL if the file is in none of these formats. Only its first and last 4 KiB are looked at. */
const pz_other_format *pz_other_format_of(pz_text file);

PZ_END_DECLS

#endif
