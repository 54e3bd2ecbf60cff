/* What this process may use: the machine's CPUs and memory, or its control group's if less. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include <stdint.h>

int64_t usable_cpus(void);
int64_t usable_memory_mb(void);

/* What it does use. 0 if the system does not say. */
uint64_t resident_bytes(void);

typedef struct {
    int64_t cpus, memory_bytes; /* INT64_MAX where there is no limit */
} cgroup_limits;

/* `membership` is a file like /proc/self/cgroup, and `mount` a folder like /sys/fs/cgroup. */
cgroup_limits read_cgroup_limits(const char *membership, const char *mount);

#endif
