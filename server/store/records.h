/* The values that pass into and out of the job store: its settings, its status codes, and the
 * records of jobs and leases. The job service and both drivers use them; store.h explains the
 * model. */
#ifndef STORE_RECORDS_H
#define STORE_RECORDS_H

#include "base/buffer.h"
#include "base/digest.h"
#include "base/log.h"

typedef enum {
    STORE_OK,
    STORE_MISSING,       /* no such job, part or object; nothing to claim; or the lease was lost */
    STORE_CANCELLED,     /* the lease is still held, but a client has cancelled its job */
    STORE_CONFLICT,      /* the idempotency key was used for a different request */
    STORE_AT_CAP,        /* a limit of store_settings on jobs or bytes is reached */
    STORE_CLIENT_AT_CAP, /* the client has as many queued jobs as it may have */
    STORE_SHARE_USED,    /* the client has as much of the store as it may have */
    STORE_TOO_LARGE,     /* one value is larger than the database accepts */
    STORE_NO_SPACE,      /* the disk, or the memory of Redis, is full */
    STORE_DOWN,          /* there is no usable connection to the database */
    STORE_OVERLOADED /* too many of this server's threads wait for the store, or malloc failed */
} store_status;

enum {
    STORE_REASON_SIZE = 200, /* of a buffer for the text that explains a failure */
    STORE_LABEL_SIZE = 129   /* of a buffer for a client's name, a route or a request's id */
};

typedef struct {
    const char *address;  /* "sqlite:PATH", a Redis URL, or "off" */
    const char *password; /* for Redis; NULL to use the one in the URL */
    int64_t lease_ms;     /* how long a lease lasts without being renewed */
    int64_t ttl_ms;       /* how long a job is kept once it is over */
    int64_t max_jobs, max_job_bytes, max_object_bytes;
    int64_t max_bytes_of_one_job; /* so that a server has the memory to read any job back */
    logger *log;                  /* for what a driver has to tell the operator */
} store_settings;

/* These numbers are stored, so they never change. */
typedef enum {
    JOB_QUEUED = 0,    /* no chunk is leased, and none has a result or has finished a round */
    JOB_DONE = 1,      /* every chunk has its result */
    JOB_CANCELLED = 2, /* the same, after a client cancelled the job */
    JOB_FAILED = 3,
    JOB_RUNNING = 4, /* any other time, which includes a cancel that is under way */
    ANY_JOB_STATE    /* never stored: a filter that accepts every job */
} job_state;

/* Whether a job in this state will never change again. */
static inline bool is_final_state(job_state state) {
    return state == JOB_DONE || state == JOB_CANCELLED || state == JOB_FAILED;
}

/* Where a job came from. Each is empty if unknown, as for a job stored in format 1. */
typedef struct {
    char client[STORE_LABEL_SIZE];     /* the name of the API key; empty on a server with no keys */
    char route[STORE_LABEL_SIZE];      /* such as "/v1/sokoban/solve" */
    char request_id[STORE_LABEL_SIZE]; /* the id in the log of the request that made the job */
} job_origin;

/* A job that is about to be stored. */
typedef struct {
    digest id;
    digest events_token;
    digest key;         /* of the Idempotency-Key header; empty without one */
    digest fingerprint; /* of the request, to tell a retry from another use of the key */
    job_origin origin;
    pz_text head, body; /* the request; see jobs/records/request_head.h */
    int64_t items, chunks;
    const digest *objects; /* the keys of the stored objects that it needs; they may repeat */
    size_t object_count;

    /* The client's caps; 0 for none. The second holds for all its jobs, until its next is added. */
    int64_t max_queued_jobs, max_running_chunks;

    /* Set if there is no room for it: how long until an expiry makes some; 0 if that is unknown. */
    int64_t room_in_ms;
} new_job;

#define NO_COST (-1.0)

/* The progress of one chunk, or the sum over a job's chunks. */
typedef struct {
    double cost;        /* of the best stored solution, or NO_COST. A batch has none */
    double lower_bound; /* 0 for a batch */
    int64_t expanded, items_done;
} job_progress;

typedef struct {
    digest id;
    digest events_token; /* a secret, which lets anyone read the job's events */
    job_origin origin;
    int64_t sequence;   /* counts the jobs of one client, from 1 */
    int64_t created_ms; /* Unix time */
    int64_t expires_ms; /* the same; 0 until the job is over */
    job_state state;
    bool is_cancelled; /* true from the cancel on, which may be before the state is final */
    int64_t items, chunks;
    int64_t bytes; /* what the job counts for against max_job_bytes */
    job_progress progress;
} job_record;

/* Which jobs to list: the newest `limit` of the client's with a sequence below `before`. */
typedef struct {
    const char *client;
    job_state state;
    int64_t before, limit;
} job_filter;

/* Which chunk a server wants to claim. */
typedef struct {
    digest token;      /* random, and new for each claim: it identifies the lease */
    bool of_cancelled; /* only chunks of cancelled jobs if true, and only others if false */
    bool of_idle_keys; /* only chunks of a client that has a name, and no chunk leased */
} claim_request;

/* The right to work on one chunk, and what its holder needs to know. */
typedef struct {
    digest token;
    job_record job; /* as it was just after the claim */
    int64_t chunk;
    int64_t round;      /* 0 at first; see store_requeue_chunk */
    int64_t tries;      /* claims of the chunk that were never given back, this one included */
    int64_t job_age_ms; /* since the first claim of any of the job's chunks */
    int64_t client_max_running; /* the client's max_running_chunks */
    bool is_first;              /* no chunk of the job was claimed before */
    bool is_takeover;      /* an earlier holder died, or gave the chunk back when it shut down */
    job_progress progress; /* the chunk's, as last stored */
} lease;

/* The byte strings that a job is stored as. */
typedef enum {
    HEAD_PART,       /* the request but for its body; dropped when the job is over */
    BODY_PART,       /* the request's body; dropped with the head */
    ERROR_PART,      /* the problem document of a failed job */
    CHECKPOINT_PART, /* a chunk's work so far; dropped when the chunk gets a result */
    RESULT_PART      /* a chunk's result */
} part_kind;

typedef struct {
    int64_t jobs, bytes; /* all that are stored, finished ones too */
    int64_t waiting;     /* chunks that no server is running */
    int64_t queued_jobs; /* jobs in the state JOB_QUEUED */
} store_totals;

#endif
