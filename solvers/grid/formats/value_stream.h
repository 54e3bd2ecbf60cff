/* Walks through values that have any white space between them, with no regard to lines. The readers
 * of plain PGM and ESRI ASCII use it: their headers give the size, and a row may be wrapped. */
#ifndef PZ_GRID_FORMATS_VALUE_STREAM_H
#define PZ_GRID_FORMATS_VALUE_STREAM_H

#include "text/lines.h"

static inline bool is_white_space(char c) {
    return (c == ' ') + (c >= '\t' && c <= '\r');
}

static inline bool is_not_white_space(char c) {
    return !is_white_space(c);
}

/* Takes the next value off `rest`. Returns false at the end. */
static inline bool next_value(pz_text *rest, pz_text *value) {
    *rest = text_after(*rest, span_at_start(*rest, is_white_space));
    *value = (pz_text){rest->bytes, span_at_start(*rest, is_not_white_space)};
    *rest = text_after(*rest, value->size);
    return value->size > 0;
}

#endif
