/* The forms of a batch's reply: JSON, lines of JSON, plain text, CSV, or a puzzle's own file
 * format. The HTTP layer asks which a route offers, and the scheduler writes with one. */
#ifndef API_BATCH_FORMATS_H
#define API_BATCH_FORMATS_H

#include "api/operation.h"

/* NULL if the puzzle has no such format. */
const batch_format *batch_format_of(const puzzle_descriptor *puzzle, reply_format format);

/* The Content-Type of a route's reply in a format; NULL if the route does not offer the format. */
const char *content_type_of(const api_route *route, reply_format format);

/* The whole Content-Type of a batch's document, in memory of `budget`; NULL if that refuses. */
const char *document_type(pz_budget *budget, const batch_format *format, const call *batch);

/* Puts the items that `out` holds from `start` on into the document's charset. */
void finish_document(buffer *out, size_t start, const batch_format *format, const call *batch);

#endif
