/* The server's settings, read from its command line and from PUZZLED_* environment variables.
 * main.c reads them once; docs/operations.md describes each. */
#ifndef APP_SETTINGS_H
#define APP_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

/* Each member is named after its flag. */
typedef struct {
    const char *host, *log, *levels_dir;
    int64_t port, workers, threads, queue, max_connections, max_event_streams;
    int64_t memory_mb, max_body_mb, map_cache_mb, result_cache_mb;
    int64_t max_time_ms, drain_ms, grace_ms, client_timeout_ms;

    const char *cors_origin, *api_key_file, *store_password_file; /* NULL unless given */
    int64_t key_running, key_waiting;                             /* 0 for no cap */

    const char *store;
    const char *backup_file; /* the value of --backup */
    bool list_jobs;
    int64_t max_job_time_ms, job_ttl_s, max_jobs, max_jobs_mb, stored_maps_mb, lease_ms;
} settings;

/* What the command line asks the program to do. */
typedef enum { SERVE, CHECK_HEALTH, BACK_UP, EXIT_WITH_SUCCESS, EXIT_WITH_USAGE_ERROR } command;

/* Fills `s` from the defaults, the environment and the flags; a flag overrides its variable. If it
 * returns one of the EXIT values, it has printed the help, the version or the error. */
command read_settings(int argc, char **argv, settings *s);

#endif
