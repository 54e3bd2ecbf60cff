/* The log's lines about a job: its start, each takeover, and its end. Each line has the job's id
 * and the id of the request that made the job. */
#ifndef JOBS_JOB_LOG_H
#define JOBS_JOB_LOG_H

#include "base/log.h"
#include "store/records.h"

/* Logs "job started" or "job taken over", if the claim is either. */
void log_claim(logger *log, const lease *claimed);

/* Logs "job ended". `problem` is the code of a failed job's error, and otherwise NULL. */
void log_job_end(logger *log, const job_record *job, const char *state, const char *problem);

#endif
