/* The thread that looks after the store: it connects, renews the runners' leases, has old jobs
 * dropped, and prompts idle runners to look for work. Runners don't renew their own leases, because
 * they may be deep in a search or waiting for a worker slot. */
#ifndef JOBS_LEASE_RENEWER_H
#define JOBS_LEASE_RENEWER_H

/* The thread's function. Its argument is the job_service. */
void *renew_leases(void *argument);

#endif
