/* Reads a job's request back from the store, opens it, and keeps it between chunks. */
#include "jobs/runner/job_request.h"

#include <stdlib.h>

#include "api/batch/batch_formats.h"
#include "jobs/records/request_head.h"

void job_request_free(job_request *r) {
    if (r->is_open) {
        execution_close(&r->execution);
    }
    pz_budget_free(r->budget);
    free(r);
}

static job_request *job_request_new(const job_service *service, const lease *held) {
    job_request *r = calloc(1, sizeof *r);
    if (!r) {
        return NULL;
    }
    r->job = held->job;
    r->request = (api_request){.service = &service->api,
                               .role = IN_JOB,
                               .client = *r->job.origin.client ? r->job.origin.client : NULL,
                               .max_running = (size_t)held->client_max_running};
    return r;
}

/* A cancel does not stop the opening: the reply of a cancelled batch still has each item's id. */
static bool poll_while_opening(void *context, const pz_progress *progress) {
    const worker_context *worker = context;
    return worker_poll(context, progress) || worker->request->interrupted == CANCELLED;
}

store_status job_request_open(job_request *r, store *s, const lease *held, worker_context *worker,
                              api_reply *failure) {
    r->budget = worker_new_budget(worker);
    if (!r->budget) {
        reply_with_problem(failure, &OUT_OF_MEMORY);
        return STORE_OK;
    }
    pz_budget_on_progress(r->budget, poll_while_opening, worker);
    buffer head = {.budget = r->budget};
    buffer body = {.budget = r->budget};
    store_status status = store_read_part(s, r->job.id.text, HEAD_PART, 0, &head);
    if (status == STORE_OK) {
        status = store_read_part(s, r->job.id.text, BODY_PART, 0, &body);
    }
    if (status != STORE_OK) {
        return status;
    }
    r->request.body = buffer_text(&body);
    r->request.received_ns = pz_now_ns();
    if (head.failed || body.failed) {
        reply_with_problem(failure, &OUT_OF_MEMORY);
    } else if (read_request_head(r->budget, buffer_text(&head), &r->request, failure)) {
        if (r->request.format != REPLY_JSON && r->request.route.operation->split) {
            r->file_format = batch_format_of(r->request.route.puzzle, r->request.format);
        }
        r->request.format = REPLY_JSON;
        r->is_open = execution_open(&r->execution, &r->request, r->budget, failure);
    }
    /* A batch's time limit counts from the first claim of any of its chunks, by any server. */
    if (r->is_open && r->execution.items.deadline_ns != INT64_MAX) {
        r->execution.items.deadline_ns -= held->job_age_ms * NS_PER_MS;
    }
    return STORE_OK;
}

/* Removes a request of this job from the list; NULL if there is none. */
static job_request *remove_request_of(job_service *service, const digest *job) {
    pthread_mutex_lock(&service->lock);
    job_request **link = &service->idle_requests;
    while (*link && strcmp((*link)->job.id.text, job->text) != 0) {
        link = &(*link)->next_idle;
    }
    job_request *found = *link;
    if (found) {
        *link = found->next_idle;
    }
    pthread_mutex_unlock(&service->lock);
    return found;
}

job_request *take_request(job_service *service, const lease *held) {
    job_request *request = remove_request_of(service, &held->job.id);
    if (request) {
        return request;
    }
    /* Idle requests must not take the memory that the new one needs. */
    if (pz_memory_pool_used(service->memory) > service->setup.memory_bytes / 8) {
        free_idle_requests(service, INT64_MAX);
    }
    return job_request_new(service, held);
}

void keep_request(job_service *service, job_request *request) {
    request->idle_since_ns = pz_now_ns();
    pthread_mutex_lock(&service->lock);
    request->next_idle = service->idle_requests;
    service->idle_requests = request;
    pthread_mutex_unlock(&service->lock);
}

void free_idle_requests(job_service *service, int64_t before_ns) {
    /* The list has the newest first, so the old ones are its tail. */
    pthread_mutex_lock(&service->lock);
    job_request **link = &service->idle_requests;
    while (*link && (*link)->idle_since_ns >= before_ns) {
        link = &(*link)->next_idle;
    }
    job_request *old = *link;
    *link = NULL;
    pthread_mutex_unlock(&service->lock);
    while (old) {
        job_request *next = old->next_idle;
        job_request_free(old);
        old = next;
    }
}
