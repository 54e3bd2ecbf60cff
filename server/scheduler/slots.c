/* The worker slots: admission to the queue, and the choice of the next claim to run. */
#include "scheduler/slots.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/threads.h"
#include "puzzled/budget.h"

enum {
    TURN_NS = 20000000,
    RECALL_NS = 5000000,
    FIRST_LEVEL_NS = 25000000, /* work that has run for less is on level 0 */
    TURNS_BETWEEN_OLDEST = 3,  /* turns that go by level before the oldest request gets one */
    NS_PER_SECOND = 1000000000,
    LONGEST_BACKLOG_SECONDS = 60,
};

/* A client that has claims. */
typedef struct client_account {
    LIST_ENTRY(client_account) others;
    TAILQ_HEAD(claim_list, slot_claim) waiting; /* in order of arrival */
    size_t claims, direct_claims, held_slots;
    uint64_t last_turn;      /* the number of the turn that it was last given */
    int64_t since_oldest_ns; /* the time of its turns since its oldest request had one */
    const char *name;
} client_account;

struct slots {
    pthread_mutex_t lock;
    size_t count, queue_limit;
    atomic_size_t idle, waiting, lent;
    _Atomic int64_t no_lending_until_ns;
    size_t direct_claims, direct_waiting, held_by_jobs;
    LIST_HEAD(, client_account) accounts;
    client_account anonymous; /* for claims with no client */
    uint64_t arrivals, turns;
    int64_t mean_run_ns;     /* a moving average over the direct requests that have ended */
    int64_t mean_job_run_ns; /* the same over the chunks of jobs */
};

slots *slots_new(size_t count, size_t queue_limit) {
    slots *s = malloc(sizeof *s);
    if (s) {
        *s = (slots){.lock = PTHREAD_MUTEX_INITIALIZER,
                     .count = count,
                     .queue_limit = queue_limit,
                     .idle = count,
                     .anonymous = {.name = ""},
                     .mean_run_ns = NS_PER_SECOND,
                     .mean_job_run_ns = NS_PER_SECOND};
        TAILQ_INIT(&s->anonymous.waiting);
        LIST_INSERT_HEAD(&s->accounts, &s->anonymous, others);
    }
    return s;
}

void slots_free(slots *s) {
    free(s);
}

size_t slots_count(const slots *s) {
    return s->count;
}

/* If there is no memory for a new account, the client shares the anonymous one. */
static client_account *open_account(slots *s, const char *name) {
    client_account *account = NULL;
    LIST_FOREACH(account, &s->accounts, others) {
        if (strcmp(account->name, name ? name : "") == 0) {
            return account;
        }
    }
    size_t name_size = name ? strlen(name) + 1 : 0;
    account = name ? malloc(sizeof *account + name_size) : NULL;
    if (!account) {
        return &s->anonymous;
    }
    *account = (client_account){.name = memcpy(account + 1, name, name_size)};
    TAILQ_INIT(&account->waiting);
    LIST_INSERT_HEAD(&s->accounts, account, others);
    return account;
}

static void close_account_if_unused(slots *s, client_account *account) {
    if (account->claims == 0 && account != &s->anonymous) {
        LIST_REMOVE(account, others);
        free(account);
    }
}

static int level_of(const slot_claim *claim) {
    int level = 0;
    for (int64_t rest = claim->run_ns / FIRST_LEVEL_NS; rest > 0; rest /= 4) {
        level++;
    }
    return level;
}

static bool is_oldest_due(const client_account *account) {
    return account->since_oldest_ns >= (int64_t)TURNS_BETWEEN_OLDEST * TURN_NS;
}

/* The client's claim that should run next, by rules 2 and 3. NULL if none waits or may run. */
static slot_claim *next_of_client(const client_account *account) {
    slot_claim *best = NULL;
    slot_claim *claim = NULL;
    TAILQ_FOREACH (claim, &account->waiting, waiting) {
        bool is_capped = claim->max_running > 0 && account->held_slots >= claim->max_running;
        if (is_capped || (best && claim->kind == JOB_WORK)) {
            continue;
        }
        if (!best || best->kind == JOB_WORK ||
            (!is_oldest_due(account) && level_of(claim) < level_of(best))) {
            best = claim;
        }
    }
    return best;
}

static bool goes_before(const client_account *a, const client_account *b) {
    return a->held_slots != b->held_slots ? a->held_slots < b->held_slots
                                          : a->last_turn < b->last_turn;
}

static slot_claim *next_to_run(const slots *s) {
    slot_claim *best = NULL;
    const client_account *account = NULL;
    LIST_FOREACH(account, &s->accounts, others) {
        slot_claim *claim =
            !best || goes_before(account, best->account) ? next_of_client(account) : NULL;
        if (claim) {
            best = claim;
        }
    }
    return best;
}

static void start_waiting(slots *s, slot_claim *claim) {
    slot_claim *earlier = TAILQ_LAST(&claim->account->waiting, claim_list);
    while (earlier && earlier->arrival > claim->arrival) {
        earlier = TAILQ_PREV(earlier, claim_list, waiting);
    }
    if (earlier) {
        TAILQ_INSERT_AFTER(&claim->account->waiting, earlier, claim, waiting);
    } else {
        TAILQ_INSERT_HEAD(&claim->account->waiting, claim, waiting);
    }
    claim->state = CLAIM_WAITING;
    s->waiting++;
    s->direct_waiting += claim->kind == DIRECT_WORK;
}

static void stop_waiting(slots *s, slot_claim *claim) {
    TAILQ_REMOVE(&claim->account->waiting, claim, waiting);
    s->waiting--;
    s->direct_waiting -= claim->kind == DIRECT_WORK;
}

static void start_turn(slots *s, slot_claim *claim) {
    client_account *account = claim->account;
    account->held_slots++;
    account->last_turn = ++s->turns;
    if (is_oldest_due(account)) {
        account->since_oldest_ns = -TURN_NS; /* the oldest's own turn is not counted */
    }
    s->idle--;
    s->held_by_jobs += claim->kind == JOB_WORK;
    s->lent += claim->kind == LENT_WORK;
    claim->turn_started_ns = pz_now_ns();
    claim->has_held_slot = true;
    claim->state = CLAIM_HOLDING;
}

static void end_turn(slots *s, slot_claim *claim) {
    client_account *account = claim->account;
    int64_t length = pz_now_ns() - claim->turn_started_ns;
    claim->run_ns += length;
    if (TAILQ_EMPTY(&account->waiting)) {
        account->since_oldest_ns = 0;
    } else {
        account->since_oldest_ns += length < TURN_NS ? length : TURN_NS;
    }
    account->held_slots--;
    s->idle++;
    s->held_by_jobs -= claim->kind == JOB_WORK;
    s->lent -= claim->kind == LENT_WORK;
}

static void grant_idle_slots(slots *s) {
    slot_claim *claim = NULL;
    while (s->idle > 0 && (claim = next_to_run(s))) {
        stop_waiting(s, claim);
        start_turn(s, claim);
        pthread_cond_signal(&claim->granted);
    }
}

/* When the queue is full, a client is still admitted while it has less than an equal share of it.
 * So one client can't lock the others out. */
static admission check_admission(const slots *s, const slot_claim *claim,
                                 const client_account *account) {
    bool has_running_cap = claim->max_running > 0 && claim->max_running < s->count;
    size_t may_run = has_running_cap ? claim->max_running : s->count;
    if (claim->max_waiting > 0 && account->direct_claims >= may_run + claim->max_waiting) {
        return REFUSED_CLIENT_CAP;
    }
    size_t room = s->count + s->queue_limit;
    size_t clients = 1;
    const client_account *other = NULL;
    LIST_FOREACH(other, &s->accounts, others) {
        clients += other != account && other->direct_claims > 0;
    }
    size_t equal_share = (room + clients - 1) / clients;
    return s->direct_claims < room || account->direct_claims < equal_share ? ADMITTED
                                                                           : REFUSED_QUEUE_FULL;
}

static void register_claim(slots *s, slot_claim *claim, client_account *account) {
    init_timed_condition(&claim->granted);
    claim->was_admitted = true;
    claim->account = account;
    claim->arrival = ++s->arrivals;
    account->claims++;
    account->direct_claims += claim->kind == DIRECT_WORK;
    s->direct_claims += claim->kind == DIRECT_WORK;
}

admission slots_claim(slots *s, slot_claim *claim) {
    pthread_mutex_lock(&s->lock);
    client_account *account = open_account(s, claim->client);
    bool is_new_request = claim->kind == DIRECT_WORK && !claim->was_admitted;
    admission verdict = is_new_request ? check_admission(s, claim, account) : ADMITTED;
    if (verdict == ADMITTED) {
        register_claim(s, claim, account);
        start_waiting(s, claim);
        grant_idle_slots(s);
    } else {
        close_account_if_unused(s, account);
    }
    pthread_mutex_unlock(&s->lock);
    return verdict;
}

bool slots_claim_idle(slots *s, slot_claim *claim) {
    pthread_mutex_lock(&s->lock);
    client_account *account = open_account(s, claim->client);
    bool is_granted =
        s->idle > 0 && (claim->max_running == 0 || account->held_slots < claim->max_running);
    if (is_granted) {
        register_claim(s, claim, account);
        start_turn(s, claim);
    } else {
        close_account_if_unused(s, account);
    }
    pthread_mutex_unlock(&s->lock);
    return is_granted;
}

void slots_wait(slots *s, slot_claim *claim, int64_t until_ns) {
    pthread_mutex_lock(&s->lock);
    while (claim->state == CLAIM_WAITING && pz_now_ns() < until_ns) {
        wait_until(&claim->granted, &s->lock, until_ns);
    }
    pthread_mutex_unlock(&s->lock);
}

void slots_review(slots *s, slot_claim *claim) {
    if (s->waiting == 0 || pz_now_ns() - claim->turn_started_ns < TURN_NS) {
        return;
    }
    pthread_mutex_lock(&s->lock);
    end_turn(s, claim);
    start_waiting(s, claim);
    grant_idle_slots(s);
    pthread_mutex_unlock(&s->lock);
}

void slots_release(slots *s, slot_claim *claim) {
    if (claim->state == CLAIM_UNUSED) {
        return;
    }
    pthread_mutex_lock(&s->lock);
    if (claim->state == CLAIM_HOLDING) {
        end_turn(s, claim);
    } else {
        stop_waiting(s, claim);
    }
    if (claim->kind == DIRECT_WORK) {
        s->direct_claims--;
        claim->account->direct_claims--;
        s->mean_run_ns += (claim->run_ns - s->mean_run_ns) / 16;
    } else if (claim->kind == JOB_WORK) {
        s->mean_job_run_ns += (claim->run_ns - s->mean_job_run_ns) / 16;
    }
    claim->state = CLAIM_UNUSED;
    claim->account->claims--;
    close_account_if_unused(s, claim->account);
    pthread_cond_destroy(&claim->granted);
    grant_idle_slots(s);
    pthread_mutex_unlock(&s->lock);
}

bool slots_have_waiters(const slots *s) {
    return s->waiting > 0;
}

bool slots_have_idle(const slots *s) {
    return s->idle > 0;
}

bool slots_have_lent(const slots *s) {
    return s->lent > 0;
}

void slots_recall_lent(slots *s) {
    s->no_lending_until_ns = pz_now_ns() + RECALL_NS;
}

bool slots_allow_lending(const slots *s) {
    return s->waiting == 0 && pz_now_ns() >= s->no_lending_until_ns;
}

static int backlog_seconds(size_t waiting, int64_t mean_run_ns, size_t workers) {
    double seconds = ceil((double)waiting * (double)mean_run_ns / (double)workers / NS_PER_SECOND);
    return (int)fmin(fmax(seconds, 1), LONGEST_BACKLOG_SECONDS);
}

slot_load slots_load(slots *s) {
    pthread_mutex_lock(&s->lock);
    slot_load load = {.busy = s->count - s->idle - s->lent,
                      .busy_in_jobs = s->held_by_jobs,
                      .lent = s->lent,
                      .waiting = s->direct_waiting,
                      .backlog_seconds =
                          backlog_seconds(s->direct_waiting, s->mean_run_ns, s->count)};
    pthread_mutex_unlock(&s->lock);
    return load;
}

int slots_seconds_for_jobs(slots *s, size_t count, size_t max_running) {
    size_t workers = max_running > 0 && max_running < s->count ? max_running : s->count;
    pthread_mutex_lock(&s->lock);
    int seconds = backlog_seconds(count, s->mean_job_run_ns, workers);
    pthread_mutex_unlock(&s->lock);
    return seconds;
}
