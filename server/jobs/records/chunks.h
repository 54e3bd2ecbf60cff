/* How a job's items are divided into chunks, and how the chunks' results are laid out. Runners use
 * it to write a result, and the job routes to find the items in one.
 *
 * The results of a job's chunks, joined in order, are the reply that a direct request would have
 * had. So the result of a batch's first chunk starts with the opening of the reply, each later one
 * starts with a comma, and the last ends with the reply's closing brackets.
 *
 * A batch that was sent with `Accept: text/csv` or `text/x-sok` also has a file in that format.
 * Each result's JSON is then followed by a NUL, the file's content type, a NUL, and the chunk's
 * part of the file. */
#ifndef JOBS_CHUNKS_H
#define JOBS_CHUNKS_H

#include "store/records.h"

/* How many chunks a new job of this many items has. */
int64_t chunk_count_for(int64_t items);

/* The items from `first` up to, but not including, `end`. */
typedef struct {
    int64_t first, end;
} chunk_items;

chunk_items items_of_chunk(const job_record *job, int64_t chunk);

/* These append what comes before a chunk's first item, before each item, and after the last. */
void begin_batch_result(buffer *out, int64_t chunk);
void begin_batch_item(buffer *out, int64_t item);
void end_batch_result(buffer *out, const job_record *job, int64_t chunk);

/* Appends what comes between a result's JSON and its part of the file. */
void begin_file_part(buffer *out, const char *content_type);

/* The pieces of a stored result. They point into it. */
typedef struct {
    pz_text json;
    const char *file_type; /* NULL if the job has no file */
    pz_text file_part;
} result_pieces;

result_pieces split_result(pz_text result);

/* Takes the next item's JSON object off the front of a chunk's result; empty if none is left. The
 * result of a job that is no batch is one such object. */
pz_text take_result_item(pz_text *result);

#endif
