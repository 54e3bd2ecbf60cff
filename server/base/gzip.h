/* Compresses replies and decompresses uploads in the gzip format, with zlib. All memory comes from
 * a budget. The workers call it, and the HTTP layer for the built-in files. */
#ifndef BASE_GZIP_H
#define BASE_GZIP_H

#include "base/buffer.h"

/* A smaller reply is not worth compressing: it fits in two packets as it is. */
enum { LEAST_TO_GZIP = 2048 };

/* Compresses `text` into `out`, which must be empty. Returns false and leaves `out` empty if the
 * result would be no smaller, if memory runs out, or if the work goes on well past the deadline,
 * since a late reply is worse than a large one. */
bool gzip_text(pz_text text, int64_t deadline_ns, buffer *out);

/* Whether the bytes start with gzip's magic number. */
bool is_gzip(pz_text bytes);

typedef enum {
    GUNZIP_DONE,
    GUNZIP_TOO_LARGE, /* the contents are longer than the limit */
    GUNZIP_TRUNCATED, /* the data ends too early */
    GUNZIP_CORRUPT,   /* it is not gzip, fails its checksum, or has other data after it */
    GUNZIP_STOPPED /* a budget ran out of time or memory, or was cancelled; or the watcher said so
                    */
} gunzip_result;

/* Sees the contents once, a part at a time, before they are all held. False stops the work. */
typedef struct {
    bool (*see)(void *context, pz_text part);
    void *context;
} gunzip_watcher;

/* Decompresses all members of a gzip file into `out`, which must be empty, and stays so on failure.
 * `budget` is polled, and gives zlib its working memory. Contents of over `limit` bytes are refused
 * without holding more than a few megabytes of them. `watcher` may be NULL. Data that does not
 * start as gzip does is read as a zlib stream. */
gunzip_result gunzip(pz_budget *budget, pz_text compressed, size_t limit,
                     const gunzip_watcher *watcher, buffer *out);

#endif
