/* The stored form of a job's request, apart from its body. It is a list of strings (string_list.h):
 * the path, the body's type with the format of the job's file if it has one, and then the name and
 * the value of each option in the query string. A last string with no value after it marks a job
 * that bypasses the result cache. The head is written when a job is submitted, and read by the
 * runner that answers the job. */
#ifndef JOBS_REQUEST_HEAD_H
#define JOBS_REQUEST_HEAD_H

#include "api/request.h"

/* Writes the request's head to an empty buffer. Its first string is the path. Returns the size of
 * the part that a retry must repeat, which leaves out the mark about the cache. */
size_t write_request_head(buffer *out, const api_request *request);

/* Sets the request's route, body type, format and query, which then point into `head` and `budget`.
 * On failure it returns false, and `failure` holds the problem. */
bool read_request_head(pz_budget *budget, pz_text head, api_request *request, api_reply *failure);

#endif
