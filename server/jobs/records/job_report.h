/* Writes what clients are told about a job: its state, its progress, its result, or the reason why
 * the store could not give them. Nothing here writes to the store or runs any of a job's work, so a
 * job that is over always reads the same. */
#ifndef JOBS_JOB_REPORT_H
#define JOBS_JOB_REPORT_H

#include "jobs/job_service.h"

/* Whether the job is the requesting client's, or has no owner. */
bool is_open_to(const job_service *service, const job_record *job, const api_request *request);

/* Reads a job's record for a request. A job that is not open to it gives STORE_MISSING. */
store_status look_up_job(job_service *service, const api_request *request, const char *id,
                         job_record *record);

/* Appends the member `events`: the path of the job's event stream, with its token. */
void write_events_path(buffer *out, const job_record *job);

/* The state as the API spells it, such as "queued". */
const char *job_state_name(job_state state);

/* Appends the members of a job's `progress`, without braces around them. */
void write_progress(buffer *out, const job_record *job);

/* Appends the members that every description of a job has, without braces around them. */
void write_job_summary(buffer *out, const job_record *job);

/* Appends the job as a JSON object on one line, with its error, its best solution so far or, if
 * `with_result`, its result. It takes scratch memory from the budget of `out`. */
store_status write_job(job_service *service, const job_record *job, bool with_result, buffer *out);

/* Makes the reply the problem that explains a status other than STORE_OK. */
void reply_with_store_failure(job_service *service, store_status status, const char *id,
                              api_reply *reply);

/* Ends a JSON reply whose body was written from the store. If the store's status is not STORE_OK,
 * or the body lacked memory, the reply becomes a problem. */
void finish_json_reply(job_service *service, store_status status, const char *id, api_reply *reply);

#endif
