/* Decides which long-running work may use a CPU. There is one worker slot for each of `--workers`.
 * A thread with long work makes a claim, and runs only while that claim holds a slot.
 * worker_context.c makes the claims; any thread may call any function here.
 *
 * While claims wait, each holder is reviewed after every turn of 20 ms. A slot then goes:
 *
 * 1. To the client (the API key) that holds the fewest slots and, among those, has waited longest.
 * 2. Within that client, to a direct request before a job. Jobs go in order of arrival.
 * 3. Among its direct requests, to the one that has run least, counted in levels that grow fourfold
 *    (multilevel feedback), and within a level in order of arrival. So that a long search is not
 *    starved, the oldest waiting request also gets one turn in four. */
#ifndef SCHEDULER_SLOTS_H
#define SCHEDULER_SLOTS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

typedef struct slots slots;

typedef enum {
    DIRECT_WORK, /* a request whose client is waiting. Only these count against the queue's limit */
    EXTRA_WORK,  /* further items of such a request, or work in the background */
    JOB_WORK,
    LENT_WORK /* a further thread of one search. It never waits, and yields to any other work */
} work_kind;

typedef enum { CLAIM_UNUSED, CLAIM_WAITING, CLAIM_HOLDING } claim_state;

typedef struct slot_claim {
    /* The owner sets these before the claim is made. */
    work_kind kind;
    const char *client;              /* NULL on a server without API keys */
    size_t max_running, max_waiting; /* the client's caps; 0 for none */
    int64_t run_ns;                  /* how long this work has held a slot so far */

    /* The owner may read these. */
    _Atomic claim_state state;
    atomic_bool has_held_slot;
    bool was_admitted; /* once before, so that it is not refused if it is made again */

    struct client_account *account;
    uint64_t arrival;
    int64_t turn_started_ns;
    pthread_cond_t granted;
    TAILQ_ENTRY(slot_claim) waiting;
} slot_claim;

/* `queue_limit` is how many direct requests may wait. NULL if there is no memory. */
slots *slots_new(size_t count, size_t queue_limit);
void slots_free(slots *s);
size_t slots_count(const slots *s);

typedef enum { ADMITTED, REFUSED_QUEUE_FULL, REFUSED_CLIENT_CAP } admission;

/* Makes a claim, which then holds a slot or waits for one. Only direct work is ever refused. */
admission slots_claim(slots *s, slot_claim *claim);

/* Makes a claim only if a slot is idle, so that it holds one at once. */
bool slots_claim_idle(slots *s, slot_claim *claim);

/* Blocks until the claim holds a slot, but no later than `until_ns`. */
void slots_wait(slots *s, slot_claim *claim, int64_t until_ns);

/* To be called often by a holder. If its turn is over and another claim has a better right, the
 * slot is passed on and this claim waits again. */
void slots_review(slots *s, slot_claim *claim);

/* Ends a claim in any state. It can be made again. */
void slots_release(slots *s, slot_claim *claim);

/* These answer without taking the lock. */
bool slots_have_waiters(const slots *s);
bool slots_have_idle(const slots *s);
bool slots_have_lent(const slots *s);

/* For work that would take an idle slot, but does not wait for one: keeps LENT_WORK out of all the
 * slots for the next few milliseconds. */
void slots_recall_lent(slots *s);

/* Whether LENT_WORK may start, or go on. */
bool slots_allow_lending(const slots *s);

typedef struct {
    size_t busy;         /* slots that are held, other than by LENT_WORK */
    size_t busy_in_jobs; /* those of them that jobs hold */
    size_t lent;         /* slots that LENT_WORK holds */
    size_t waiting;      /* direct requests that wait for a slot */
    int backlog_seconds; /* an estimate of how long those will take, from 1 to 60 */
} slot_load;

slot_load slots_load(slots *s);

/* The same estimate for so many jobs of a client with this cap, which is 0 for none. */
int slots_seconds_for_jobs(slots *s, size_t count, size_t max_running);

#endif
