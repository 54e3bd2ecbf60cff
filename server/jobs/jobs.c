/* Starts and stops the threads. */
#include <stdlib.h>

#include "jobs/job_service.h"

static bool start_threads(jobs *j) {
    init_timed_condition(&j->runners_wake);
    init_timed_condition(&j->keeper_wake);
    init_timed_condition(&j->herald_wake);
    pthread_mutex_lock(&j->lock);
    j->has_keeper = start_thread(&j->keeper, keep_store, j);
    j->has_herald = start_thread(&j->herald, feed_streams, j);
    for (runner *r = j->runners; j->has_keeper && j->runner_count < j->setup.workers; r++) {
        r->jobs = j;
        if (!start_thread(&r->thread, run_chunks, r)) {
            break;
        }
        j->runner_count++;
    }
    pthread_mutex_unlock(&j->lock);
    return j->has_herald && j->runner_count == j->setup.workers;
}

/* Jobs get half of the memory, so that they can't starve direct requests of it. */
jobs *jobs_start(const jobs_setup *setup, api_service *service) {
    jobs *j = calloc(1, sizeof *j + setup->workers * sizeof *j->runners);
    if (!j) {
        return NULL;
    }
    j->setup = *setup;
    j->setup.store.max_bytes_of_one_job = (int64_t)(setup->memory_bytes / 4 * 3);
    j->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    j->store = store_new(&j->setup.store, setup->log);
    j->memory = pz_memory_pool_within(setup->memory, setup->memory_bytes / 2);
    j->maps = maps_in(j->store);
    service->jobs = j;
    service->stored_maps = is_store_off(setup->store.address) ? NULL : &j->maps;
    j->service = *service;
    j->service.max_time_ms = service->max_job_time_ms;
    if (!j->store || !j->memory || !start_threads(j)) {
        jobs_free(j);
        return NULL;
    }
    return j;
}

void jobs_hand_back(jobs *j) {
    pthread_mutex_lock(&j->lock);
    j->is_handing_back = true;
    pthread_cond_broadcast(&j->runners_wake);
    pthread_mutex_unlock(&j->lock);
}

void jobs_end_streams(jobs *j) {
    pthread_mutex_lock(&j->lock);
    j->ends_streams = true;
    pthread_cond_signal(&j->herald_wake);
    pthread_mutex_unlock(&j->lock);
}

void jobs_free(jobs *j) {
    if (!j) {
        return;
    }
    jobs_hand_back(j);
    for (size_t i = 0; i < j->runner_count; i++) {
        pthread_join(j->runners[i].thread, NULL);
    }
    pthread_mutex_lock(&j->lock);
    j->is_closing = true;
    pthread_cond_signal(&j->keeper_wake);
    pthread_cond_signal(&j->herald_wake);
    pthread_mutex_unlock(&j->lock);
    if (j->has_keeper) {
        pthread_join(j->keeper, NULL);
    }
    if (j->has_herald) {
        pthread_join(j->herald, NULL);
    }
    store_free(j->store);
    pz_memory_pool_free(j->memory);
    free(j);
}

jobs_load jobs_load_of(jobs *j) {
    pthread_mutex_lock(&j->lock);
    jobs_load load = {.store_is_up = store_is_up(j->store), .stored = j->totals};
    for (size_t i = 0; i < j->runner_count; i++) {
        load.running += j->runners[i].holds_lease;
    }
    pthread_mutex_unlock(&j->lock);
    return load;
}
