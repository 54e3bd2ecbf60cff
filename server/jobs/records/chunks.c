/* The division of a job into chunks, and the layout of their results. Stored jobs depend on both.
 */
#include "jobs/records/chunks.h"

#include "jobs/records/string_list.h"

/* Enough to keep many servers busy until a batch ends. */
enum { MAX_CHUNKS = 128 };

static const char BATCH_OPENING[] = "{\"results\":[";

int64_t chunk_count_for(int64_t items) {
    if (items < 1) {
        return 1;
    }
    return items < MAX_CHUNKS ? items : MAX_CHUNKS;
}

chunk_items items_of_chunk(const job_record *job, int64_t chunk) {
    return (chunk_items){job->items * chunk / job->chunks, job->items * (chunk + 1) / job->chunks};
}

void begin_batch_result(buffer *out, int64_t chunk) {
    put(out, chunk == 0 ? BATCH_OPENING : "");
}

void begin_batch_item(buffer *out, int64_t item) {
    put(out, item > 0 ? "," : "");
}

void end_batch_result(buffer *out, const job_record *job, int64_t chunk) {
    put(out, chunk == job->chunks - 1 ? "]}" : "");
}

void begin_file_part(buffer *out, const char *content_type) {
    put_char(out, '\0');
    append_string(out, content_type);
}

result_pieces split_result(pz_text result) {
    result_pieces pieces = {.json = {result.bytes, strnlen(result.bytes, result.size)}};
    if (pieces.json.size < result.size) {
        take_string(&result);
        pieces.file_type = take_string(&result);
        pieces.file_part = result;
    }
    return pieces;
}

/* The byte after the object that starts at `at`. The text is our own, so it is valid JSON. */
static const char *end_of_object(const char *at, const char *end) {
    bool in_string = false;
    for (int depth = 0; at < end; at++) {
        if (in_string && *at == '\\' && at + 1 < end) {
            at++;
        } else if (*at == '"') {
            in_string = !in_string;
        } else if (!in_string && *at == '{') {
            depth++;
        } else if (!in_string && *at == '}' && --depth == 0) {
            return at + 1;
        }
    }
    return end;
}

pz_text take_result_item(pz_text *result) {
    const char *start = result->bytes;
    const char *end = start + result->size;
    size_t opening = strlen(BATCH_OPENING);
    if (result->size >= opening && memcmp(start, BATCH_OPENING, opening) == 0) {
        start += opening;
    } else if (start < end && *start == ',') {
        start++;
    }
    const char *after = start < end && *start == '{' ? end_of_object(start, end) : start;
    *result = (pz_text){after, (size_t)(end - after)};
    return (pz_text){start, (size_t)(after - start)};
}
