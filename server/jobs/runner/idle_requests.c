/* A short list of opened requests, under the service's lock. */
#include "jobs/runner/idle_requests.h"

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
