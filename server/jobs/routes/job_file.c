/* Joins the parts of a job's file. */
#include "jobs/routes/job_file.h"

#include "api/problem.h"
#include "jobs/records/chunks.h"
#include "jobs/records/job_report.h"

/* The copy lasts as long as the reply's budget. */
static void set_content_type(api_reply *reply, const char *content_type) {
    buffer copy = {.budget = reply->body.budget};
    put(&copy, content_type);
    reply->content_type = buffer_string(&copy);
    reply->body.failed = reply->body.failed || copy.failed;
}

/* Appends the chunk's part of the file to the reply. STORE_MISSING if it has none. */
static store_status append_part(store *s, const job_record *job, int64_t chunk, api_reply *reply) {
    buffer result = {.budget = reply->body.budget};
    store_status status = store_read_part(s, job->id.text, RESULT_PART, chunk, &result);
    result_pieces pieces = split_result(buffer_text(&result));
    if (result.failed) {
        status = STORE_OVERLOADED;
    } else if (status == STORE_OK && !pieces.file_type) {
        status = STORE_MISSING;
    } else if (status == STORE_OK) {
        put_bytes(&reply->body, pieces.file_part.bytes, pieces.file_part.size);
    }
    if (status == STORE_OK && chunk == 0) {
        set_content_type(reply, pieces.file_type);
    }
    buffer_clear(&result);
    return status;
}

static void reply_with_file(job_service *service, const job_record *job, api_reply *reply) {
    store_status status = STORE_OK;
    for (int64_t chunk = 0; chunk < job->chunks && status == STORE_OK; chunk++) {
        status = append_part(service->store, job, chunk, reply);
    }
    reply->status = 200;
    if (status == STORE_MISSING) {
        reply_with_error(reply, NOT_FOUND,
                         "The job has no file. Only a batch that was sent with Accept: text/csv or "
                         "text/x-sok has one%s.",
                         job->is_cancelled ? ", and a cancel loses it if the request can no longer "
                                             "be read or the store is full"
                                           : "");
    } else if (status != STORE_OK) {
        reply_with_store_failure(service, status, job->id.text, reply);
    } else if (reply->body.failed) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    }
}

bool send_job_file(request_task *task, pz_budget *budget) {
    (void)budget;
    job_service *service = task->request.service->jobs;
    const char *id = task->request.route.id;
    job_record job;
    store_status status = look_up_job(service, &task->request, id, &job);
    if (status != STORE_OK) {
        reply_with_store_failure(service, status, id, &task->reply);
    } else if (job.state != JOB_DONE && job.state != JOB_CANCELLED) {
        reply_with_error(&task->reply, NOT_FOUND,
                         "The job is %s, and has a file only when it is done or cancelled. Its "
                         "finished items are at /v1/jobs/%s/results.",
                         job_state_name(job.state), id);
    } else {
        reply_with_file(service, &job, &task->reply);
    }
    return true;
}
