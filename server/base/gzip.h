/* Compressing replies. */
#ifndef BASE_GZIP_H
#define BASE_GZIP_H

#include "base/buffer.h"

/* A smaller reply fits in two packets as it is. */
enum { LEAST_TO_GZIP = 2048 };

/* Fills `out`, which must be empty. False, and still empty, if that would save nothing, lacks
 * memory, or goes on well past the deadline: a late reply is worse than a long one. */
bool gzip_text(pz_text text, int64_t deadline_ns, buffer *out);

#endif
