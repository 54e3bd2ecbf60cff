/* Writes a pz_result, the answer of any search, in JSON, plain text and CSV, and for the command
 * line; answer.c and the batch formats call those functions. It also converts costs from the
 * library's unit to the API's, for jobs and for other operations that report a cost. */
#ifndef API_SEARCH_RESULT_H
#define API_SEARCH_RESULT_H

#include "api/operation.h"

/* "solved", "unsolvable" or "unknown". */
const char *status_name(pz_status status);

/* The value of `stopped_by` in a reply; NULL for PZ_NOT_STOPPED. */
const char *stop_name(const call *c, pz_stop stop);

/* Refuses the call for the two of the library's statuses that are errors in the API. */
bool check_search_status(call *c, const pz_result *result);

/* Converts a cost from the library's unit to the API's. They differ where the library counts in
 * tenths. */
double cost_in_api(const puzzle_descriptor *puzzle, double cost);

/* Write a cost that is in the library's unit: as a JSON member, or as a bare number. */
void write_cost(buffer *out, const char *key, const call *c, double cost);
void put_cost(buffer *out, const call *c, double cost);

/* The three groups of JSON members that every result has, in their order. */
void write_result_status(buffer *out, const call *c, const answer *a);
void write_result_path(buffer *out, const call *c, const pz_result *result);
void write_result_stats(buffer *out, const answer *a);

/* The line of a plain-text reply: the cost, -1 or "unknown". A cost that was to be the least, and
 * is not proven so, has "<=" before it. */
void write_cost_line(buffer *out, const call *c, const answer *a);

#define RESULT_CSV_COLUMNS ",status,cost,optimal,lower_bound,stopped_by,solution"
void write_result_csv(buffer *out, const call *c, const pz_result *result);

void write_result_console(console_text *text, const call *c, const answer *a);

/* The result's figures as a job's progress has them. */
pz_progress result_summary(const call *c, const pz_result *result);

#endif
