/* The rules that the SQLite and Redis drivers share. */
#include "store/driver.h"

#include <stdio.h>

enum { MAX_GRACE_MS = 2000 };

part_name name_of_part(part_kind kind, int64_t chunk) {
    static const char *const names[] = {[HEAD_PART] = "head",
                                        [BODY_PART] = "body",
                                        [ERROR_PART] = "error",
                                        [CHECKPOINT_PART] = "checkpoint",
                                        [RESULT_PART] = "result"};
    part_name name;
    if (kind == CHECKPOINT_PART || kind == RESULT_PART) {
        (void)snprintf(name.text, sizeof name.text, "%s:%d", names[kind], (int)chunk);
    } else {
        (void)snprintf(name.text, sizeof name.text, "%s", names[kind]);
    }
    return name;
}

int64_t lease_grace_ms(const store_settings *settings) {
    int64_t half = settings->lease_ms / 2;
    return half < MAX_GRACE_MS ? half : MAX_GRACE_MS;
}

int64_t max_bytes_for_new_jobs(const store_settings *settings) {
    return settings->max_job_bytes / 4 * 3;
}

int64_t overhead_of(const new_job *job) {
    return JOB_OVERHEAD + CHUNK_OVERHEAD * job->chunks;
}
