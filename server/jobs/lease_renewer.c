/* The keeper's thread. The leases do not depend on the runners, which may be deep in a search. */
#include "jobs/job_service.h"

/* Far more often than a lease needs: a renewal also carries the progress, and brings a cancel. */
#define RENEWAL_INTERVAL_NS (200 * NS_PER_MS)
#define TIDYING_INTERVAL_NS (500 * NS_PER_MS)

typedef struct {
    jobs *jobs;
    int64_t next_renewal_ns, next_tidying_ns;
} keeper;

/* Each of these is called with the lock, and lets go of it while it waits for the store. */

static void renew_lease(jobs *j, runner *r) {
    lease held = r->lease;
    job_progress progress = r->progress;
    pthread_mutex_unlock(&j->lock);
    store_status status = STORE_CALL(j->store, renew, &held, &progress);
    pthread_mutex_lock(&j->lock);
    bool is_answer = status == STORE_OK || status == STORE_ENDED || status == STORE_MISSING;
    if (is_answer && strcmp(r->lease.token.text, held.token.text) == 0) {
        r->standing = status;
    }
}

/* With many leases and a slow store, it leaves most of the store's time to others. */
static void renew_leases(keeper *k) {
    jobs *j = k->jobs;
    int64_t started = pz_now_ns();
    j->must_renew = false;
    for (size_t i = 0; i < j->runner_count; i++) {
        if (j->runners[i].holds_lease) {
            renew_lease(j, &j->runners[i]);
        }
    }
    int64_t interval = 4 * (pz_now_ns() - started);
    int64_t longest = j->setup.store.lease_ms * NS_PER_MS / 4;
    interval = interval > RENEWAL_INTERVAL_NS ? interval : RENEWAL_INTERVAL_NS;
    k->next_renewal_ns = started + (interval < longest ? interval : longest);
}

static void tidy_store(keeper *k) {
    jobs *j = k->jobs;
    store_totals totals = {0};
    pthread_mutex_unlock(&j->lock);
    store_status status = STORE_CALL(j->store, tidy, &totals);
    pthread_mutex_lock(&j->lock);
    j->totals = status == STORE_OK ? totals : j->totals;
    k->next_tidying_ns = pz_now_ns() + TIDYING_INTERVAL_NS;
}

static void connect_store(jobs *j) {
    pthread_mutex_unlock(&j->lock);
    store_connect(j->store);
    pthread_mutex_lock(&j->lock);
}

void *keep_store(void *self) {
    jobs *j = self;
    keeper k = {.jobs = j};
    pthread_mutex_lock(&j->lock);
    /* The first attempt is always made, since calls wait for it. */
    for (connect_store(j); !j->is_closing; connect_store(j)) {
        if (j->must_renew || pz_now_ns() >= k.next_renewal_ns) {
            renew_leases(&k);
        }
        if (pz_now_ns() >= k.next_tidying_ns) {
            tidy_store(&k);
        }
        wake_a_runner(j);
        if (!j->must_renew && !j->is_closing) {
            rest(j, &j->keeper_wake);
        }
    }
    pthread_mutex_unlock(&j->lock);
    return NULL;
}
