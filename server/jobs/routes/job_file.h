/* GET /v1/jobs/{id}/file: a batch job's results as a CSV table or as a Sokoban pack. The runners
 * have stored the file in parts, beside the JSON (see chunks.h). */
#ifndef JOBS_JOB_FILE_H
#define JOBS_JOB_FILE_H

#include "scheduler/request_task.h"

/* Answers with the job's file, or with a 404 that says why it has none. */
task_handler send_job_file;

#endif
