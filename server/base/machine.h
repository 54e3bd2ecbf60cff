/* Finds how many CPUs and how much memory this process may use: the machine's, or its control
 * group's (a container's limits) if those are less. The default settings are derived from them. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include <stdint.h>

int64_t usable_cpus(void);
int64_t usable_memory_mb(void);

/* The process's resident memory, for the metrics. 0 if the system does not report it. */
uint64_t resident_bytes(void);

typedef struct {
    int64_t cpus, memory_bytes; /* INT64_MAX where there is no limit */
} cgroup_limits;

/* Reads the tightest limits of a process's control groups, version 1 or 2. `membership` is a file
 * like /proc/self/cgroup, and `mount` a folder like /sys/fs/cgroup; tests pass their own. */
cgroup_limits read_cgroup_limits(const char *membership, const char *mount);

#endif
