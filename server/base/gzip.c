/* Runs zlib a slice at a time, so that deadlines and limits are checked between slices. */
#include "base/gzip.h"

#include <endian.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    SLICE = 32 << 10,
    GZIP_WINDOW = 15 + 16,       /* zlib's code for the largest window with a gzip header */
    ZLIB_WINDOW = 15,            /* and with a zlib header */
    MEMORY_LEVEL = 8,            /* zlib's default */
    OVERTIME_NS = 10000000,      /* compression gets this long even if the deadline has passed */
    KEPT_ON_FIRST_PASS = 4 << 20 /* longer contents are measured before they are given memory */
};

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

bool is_gzip(pz_text bytes) {
    return bytes.size >= 2 && memcmp(bytes.bytes, "\x1f\x8b", 2) == 0;
}

/* One pass over a gzip file. */
typedef struct {
    pz_budget *budget;
    z_stream stream;
    pz_text file;
    pz_text rest; /* the input that zlib has not consumed */
    size_t size;  /* of the contents so far */
    size_t limit;
    size_t most_kept; /* `out` gets the contents only if they are no longer than this */
    const gunzip_watcher *watcher;
    buffer *out;
} inflation;

/* Inflates up to a slice of input into up to a slice of output, and returns zlib's status. */
static int inflate_slice(inflation *pass) {
    char slice[SLICE];
    z_stream *stream = &pass->stream;
    unsigned offered = pass->rest.size < SLICE ? (unsigned)pass->rest.size : SLICE;
    stream->next_in = (const Bytef *)pass->rest.bytes;
    stream->avail_in = offered;
    stream->next_out = (Bytef *)slice;
    stream->avail_out = SLICE;
    int status = inflate(stream, Z_NO_FLUSH);
    size_t consumed = offered - stream->avail_in;
    size_t produced = SLICE - stream->avail_out;
    pass->rest = (pz_text){pass->rest.bytes + consumed, pass->rest.size - consumed};
    pass->size += produced;
    if (pass->size <= pass->most_kept) {
        put_bytes(pass->out, slice, produced);
    } else {
        /* The second pass will verify the checksum, if there is one. */
        inflateValidate(stream, false);
    }
    bool may_go_on =
        pz_budget_spend(pass->budget, 64 + consumed + produced / 4) &&
        (!pass->watcher || pass->watcher->see(pass->watcher->context, (pz_text){slice, produced}));
    return may_go_on && !pass->out->failed ? status : Z_MEM_ERROR;
}

/* A file ends with the length of its last member's contents, so a sound file is too large if that
 * length is. A truncated file ends with any number at all, so the length is believed only if the
 * expansion so far points past the limit too. */
static bool is_too_large(const inflation *pass) {
    if (pass->size > pass->limit) {
        return true;
    }
    if (pass->size <= pass->most_kept || !is_gzip(pass->file)) {
        return false;
    }
    uint32_t stated = 0;
    memcpy(&stated, pass->file.bytes + pass->file.size - sizeof stated, sizeof stated);
    double share_read = 1 - (double)pass->rest.size / (double)pass->file.size;
    return le32toh(stated) > pass->limit && (double)pass->size > share_read * (double)pass->limit;
}

/* After a member: starts on the next one, or passes the zeros that fill a file's last block. */
static int go_past_member(inflation *pass) {
    static const char zeros[SLICE];
    if (is_gzip(pass->rest)) {
        return inflateReset(&pass->stream);
    }
    while (pass->rest.size > 0) {
        size_t size = pass->rest.size < SLICE ? pass->rest.size : SLICE;
        if (memcmp(pass->rest.bytes, zeros, size) != 0) {
            return Z_DATA_ERROR;
        }
        if (!pz_budget_spend(pass->budget, size / 8)) {
            return Z_MEM_ERROR;
        }
        pass->rest = (pz_text){pass->rest.bytes + size, pass->rest.size - size};
    }
    return Z_STREAM_END;
}

static gunzip_result inflate_members(inflation *pass) {
    int status = Z_OK;
    while (status == Z_OK && !is_too_large(pass)) {
        status = inflate_slice(pass);
        if (status == Z_STREAM_END) {
            status = go_past_member(pass);
        }
    }
    if (is_too_large(pass)) {
        return GUNZIP_TOO_LARGE;
    }
    switch (status) {
    case Z_STREAM_END:
        return GUNZIP_DONE;
    case Z_BUF_ERROR:
        return GUNZIP_TRUNCATED;
    case Z_MEM_ERROR:
        return GUNZIP_STOPPED;
    default:
        return GUNZIP_CORRUPT;
    }
}

static gunzip_result inflate_file(inflation *pass) {
    pass->stream = (z_stream){.zalloc = allocate, .zfree = release, .opaque = pass->budget};
    pass->rest = pass->file;
    pass->size = 0;
    if (inflateInit2(&pass->stream, is_gzip(pass->file) ? GZIP_WINDOW : ZLIB_WINDOW) != Z_OK) {
        return GUNZIP_STOPPED;
    }
    gunzip_result result = inflate_members(pass);
    inflateEnd(&pass->stream);
    return result;
}

/* The length in a gzip file's trailer may be too small, so long contents are inflated twice: first
 * only to count them, and then, if they are within the limit, to keep them. */
gunzip_result gunzip(pz_budget *budget, pz_text compressed, size_t limit,
                     const gunzip_watcher *watcher, buffer *out) {
    inflation pass = {.budget = budget,
                      .file = compressed,
                      .limit = limit,
                      .most_kept = KEPT_ON_FIRST_PASS,
                      .watcher = watcher,
                      .out = out};
    gunzip_result result = inflate_file(&pass);
    if (result == GUNZIP_DONE && pass.size > pass.most_kept) {
        pass.most_kept = pass.size;
        pass.watcher = NULL;
        buffer_clear(out);
        result = buffer_resize(out, pass.size + 1) ? inflate_file(&pass) : GUNZIP_STOPPED;
    }
    if (result != GUNZIP_DONE) {
        buffer_clear(out);
    }
    return result;
}
