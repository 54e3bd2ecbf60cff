#include "base/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

enum { SLICE = 32 << 10, GZIP_WINDOW = 15 + 16, MEMORY_LEVEL = 8, OVERTIME_NS = 10000000 };

static void *allocate(void *budget, unsigned count, unsigned size) {
    return pz_budget_resize(budget, NULL, (size_t)count * size);
}

static void release(void *budget, void *block) {
    pz_budget_release(budget, block);
}

static int deflate_slice(z_stream *stream, pz_text text, buffer *out) {
    size_t left = text.size - stream->total_in;
    stream->next_in = (const Bytef *)text.bytes + stream->total_in;
    stream->avail_in = left < SLICE ? (unsigned)left : SLICE;
    stream->next_out = (Bytef *)buffer_room(out, SLICE);
    stream->avail_out = SLICE;
    int status = out->failed ? Z_MEM_ERROR : deflate(stream, left <= SLICE ? Z_FINISH : Z_NO_FLUSH);
    out->size = stream->total_out;
    return status;
}

bool gzip_text(pz_text text, int64_t deadline_ns, buffer *out) {
    z_stream stream = {.zalloc = allocate, .zfree = release, .opaque = out->budget};
    int64_t overtime_end = pz_now_ns() + OVERTIME_NS;
    int64_t end = deadline_ns > overtime_end ? deadline_ns : overtime_end;
    int status = deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                              Z_DEFAULT_STRATEGY);
    while (status == Z_OK && (stream.total_in == 0 || pz_now_ns() < end)) {
        status = deflate_slice(&stream, text, out);
    }
    deflateEnd(&stream);
    if (status != Z_STREAM_END || out->size >= text.size) {
        buffer_clear(out);
    }
    return out->size > 0;
}
