/* Starts and stops the job service's threads. */
#include "jobs/jobs.h"

#include <stdlib.h>

#include "jobs/job_service.h"
#include "jobs/routes/events.h"
#include "jobs/runner/job_request.h"
#include "jobs/runner/lease_renewer.h"
#include "jobs/runner/runner.h"
#include "jobs/stored_objects.h"

/* Runners beyond one for each worker. With them, an API key that has nothing running can start a
 * job while other keys keep every worker busy. */
enum { SPARE_RUNNERS = 4 };

/* The first runner is the one for cancelled jobs. */
static size_t runners_needed(const jobs_setup *setup) {
    return 1 + setup->workers + SPARE_RUNNERS;
}

static bool start_runners(job_service *service) {
    while (service->runner_count < runners_needed(&service->setup)) {
        runner *r = &service->runners[service->runner_count];
        r->service = service;
        r->takes_cancelled = service->runner_count == 0;
        if (!start_thread(&r->thread, run_chunks, r)) {
            return false;
        }
        service->runner_count++;
    }
    return true;
}

static bool start_other(job_service *service, void *(*run)(void *service)) {
    bool is_started = start_thread(&service->others[service->other_count], run, service);
    service->other_count += is_started;
    return is_started;
}

static bool start_threads(job_service *service) {
    pthread_mutex_lock(&service->lock);
    bool has_all = start_other(service, renew_leases) && start_other(service, publish_events) &&
                   start_other(service, run_deferred_work) && start_runners(service);
    pthread_mutex_unlock(&service->lock);
    return has_all;
}

job_service *jobs_start(const jobs_setup *setup, api_service *api) {
    job_service *service = calloc(1, sizeof *service + runners_needed(setup) * sizeof(runner));
    if (!service) {
        return NULL;
    }
    service->setup = *setup;
    service->setup.store.max_bytes_of_one_job = (int64_t)(setup->memory_bytes / 4 * 3);
    service->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    init_timed_condition(&service->runners_wake);
    init_timed_condition(&service->cancel_runner_wake);
    init_timed_condition(&service->renewer_wake);
    init_timed_condition(&service->publisher_wake);
    init_timed_condition(&service->deferred_wake);
    blocking_hooks hooks = {.begin = pool_begin_blocking, .end = pool_end_blocking};
    service->setup.store.log = setup->log;
    service->store = store_new(&service->setup.store, hooks, setup->log);
    /* Jobs get half of the memory, so that direct requests always have the other half. */
    service->memory = pz_memory_pool_within(setup->memory, setup->memory_bytes / 2);
    service->objects = object_store_of(service);
    api->jobs = service;
    api->objects = is_store_off(setup->store.address) ? NULL : &service->objects;
    service->api = *api;
    service->api.max_time_ms = api->max_job_time_ms;
    if (!service->store || !service->memory || !start_threads(service)) {
        jobs_free(service);
        return NULL;
    }
    return service;
}

void jobs_hand_back(job_service *service) {
    pthread_mutex_lock(&service->lock);
    service->is_handing_back = true;
    pthread_cond_broadcast(&service->runners_wake);
    pthread_mutex_unlock(&service->lock);
}

void jobs_end_streams(job_service *service) {
    pthread_mutex_lock(&service->lock);
    service->ends_streams = true;
    pthread_cond_signal(&service->publisher_wake);
    pthread_mutex_unlock(&service->lock);
}

static void stop_runners(job_service *service) {
    jobs_hand_back(service);
    pthread_mutex_lock(&service->lock);
    service->is_stopping = true;
    pthread_cond_signal(&service->cancel_runner_wake);
    pthread_mutex_unlock(&service->lock);
    for (size_t i = 0; i < service->runner_count; i++) {
        pthread_join(service->runners[i].thread, NULL);
    }
}

void jobs_free(job_service *service) {
    if (!service) {
        return;
    }
    stop_runners(service); /* first, since they need their leases renewed until they end */
    pthread_mutex_lock(&service->lock);
    service->is_closing = true;
    pthread_cond_signal(&service->renewer_wake);
    pthread_cond_signal(&service->publisher_wake);
    pthread_cond_signal(&service->deferred_wake);
    pthread_mutex_unlock(&service->lock);
    for (size_t i = 0; i < service->other_count; i++) {
        pthread_join(service->others[i], NULL);
    }
    free_idle_requests(service, INT64_MAX);
    store_free(service->store);
    pz_memory_pool_free(service->memory);
    free(service);
}

jobs_load jobs_load_of(job_service *service) {
    pthread_mutex_lock(&service->lock);
    jobs_load load = {.store_is_up = store_is_writable(service->store), .stored = service->totals};
    for (size_t i = 0; i < service->runner_count; i++) {
        load.running += service->runners[i].holds_lease;
    }
    pthread_mutex_unlock(&service->lock);
    return load;
}
