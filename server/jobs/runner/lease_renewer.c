/* The lease renewer's loop. Each function here is called with the service's lock held, and releases
 * it while it waits for the store. */
#include "jobs/runner/lease_renewer.h"

#include "jobs/job_service.h"
#include "jobs/runner/job_request.h"

/* Far more often than a lease needs, because a renewal also stores progress and learns of cancels.
 */
#define RENEWAL_INTERVAL_NS (200 * NS_PER_MS)
#define MAINTENANCE_INTERVAL_NS (500 * NS_PER_MS)

static void renew_one(job_service *service, runner *r) {
    lease held = r->lease;
    job_progress progress = r->progress;
    pthread_mutex_unlock(&service->lock);
    store_status status = store_renew_lease(service->store, &held, &progress);
    pthread_mutex_lock(&service->lock);
    bool is_answer = status == STORE_OK || status == STORE_CANCELLED || status == STORE_MISSING;
    bool is_same_lease = strcmp(r->lease.token.text, held.token.text) == 0;
    if (is_answer && is_same_lease) {
        r->lease_status = status;
    }
}

/* Returns when the next renewal is due. With many leases and a slow store the interval grows, so
 * that renewals take at most a quarter of the store's time, but never past a quarter of a lease. */
static int64_t renew_all(job_service *service) {
    int64_t started = pz_now_ns();
    service->must_renew = false;
    for (size_t i = 0; i < service->runner_count; i++) {
        if (service->runners[i].holds_lease) {
            renew_one(service, &service->runners[i]);
        }
    }
    int64_t interval = 4 * (pz_now_ns() - started);
    int64_t longest = service->setup.store.lease_ms * NS_PER_MS / 4;
    interval = interval > RENEWAL_INTERVAL_NS ? interval : RENEWAL_INTERVAL_NS;
    return started + (interval < longest ? interval : longest);
}

static void maintain_store(job_service *service) {
    store_totals totals = {0};
    pthread_mutex_unlock(&service->lock);
    free_idle_requests(service, pz_now_ns() - MAINTENANCE_INTERVAL_NS);
    store_status status = store_maintain(service->store, &totals);
    pthread_mutex_lock(&service->lock);
    if (status == STORE_OK) {
        service->totals = totals;
    }
    /* A waiting chunk may be of a cancelled job whose server died. */
    if (totals.waiting > 0) {
        wake_cancel_runner(service);
    }
}

static void connect_store(job_service *service) {
    pthread_mutex_unlock(&service->lock);
    store_connect(service->store);
    pthread_mutex_lock(&service->lock);
}

void *renew_leases(void *argument) {
    job_service *service = argument;
    int64_t next_renewal_ns = 0;
    int64_t next_maintenance_ns = 0;
    pthread_mutex_lock(&service->lock);
    connect_store(service); /* even if the service is closing: calls wait for the first attempt */
    while (!service->is_closing) {
        if (service->must_renew || pz_now_ns() >= next_renewal_ns) {
            next_renewal_ns = renew_all(service);
        }
        if (pz_now_ns() >= next_maintenance_ns) {
            maintain_store(service);
            next_maintenance_ns = pz_now_ns() + MAINTENANCE_INTERVAL_NS;
        }
        wake_a_runner(service);
        if (!service->must_renew && !service->is_closing) {
            wait_until(&service->renewer_wake, &service->lock, pz_now_ns() + POLL_INTERVAL_NS);
        }
        connect_store(service);
    }
    pthread_mutex_unlock(&service->lock);
    return NULL;
}
