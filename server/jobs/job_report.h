/* What clients are told of a job. */
#ifndef JOBS_JOB_REPORT_H
#define JOBS_JOB_REPORT_H

#include "jobs/jobs.h"

/* Asks the store, unless the id can't be a job's. */
store_status look_up_job(jobs *j, const char *id, job_record *record);

const char *state_of(const job_record *record);

/* Whether it is done, cancelled or failed. */
bool is_over(const job_record *record);

/* The fields of its progress, without the braces. */
void write_progress(buffer *out, const job_record *record);

/* Appends the job as JSON on one line, with its result or its error once it is over. A lack of
 * memory or time fails `out`. */
store_status write_job(jobs *j, pz_budget *budget, const char *id, const job_record *record,
                       bool with_result, buffer *out);

/* For any status but STORE_OK. */
void reply_with_job_trouble(jobs *j, store_status status, const char *id, api_reply *reply);

#endif
