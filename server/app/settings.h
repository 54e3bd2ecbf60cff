/* The server's settings, from flags and from the environment. */
#ifndef APP_SETTINGS_H
#define APP_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *host, *cors_origin, *log, *levels_dir;
    int64_t port, workers, queue, max_connections;
    int64_t memory_mb, max_body_mb;
    int64_t map_cache_mb; /* 0 for the default */
    int64_t max_time_ms, drain_ms, grace_ms, client_timeout_ms;

    const char *api_key_file, *store_password_file; /* NULL unless given */
    const char *store;
    int64_t max_job_time_ms, job_ttl_s, max_jobs, max_jobs_mb, stored_maps_mb, lease_ms;
} settings;

typedef enum { SERVE, CHECK_HEALTH, EXIT_WELL, EXIT_MISUSED } command;

/* Prints the help, the version or what is wrong, where that is all there is to do. */
command read_settings(int argc, char **argv, settings *s);

#endif
