/* Reads the limits on CPUs and memory from /proc and from the control groups' files. */
#include "base/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* Reads the first (`place` 0) or second (`place` 1) number on the first line of a file. Returns 0
 * if the file or the number is missing, or if the word there is "max". */
static int64_t number_in(const char *folder, const char *name, int place) {
    char text[PATH_MAX + 64];
    (void)snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = fopen(text, "re");
    if (!file) {
        return 0;
    }
    const char *line = fgets(text, sizeof text, file);
    (void)fclose(file);
    const char *number = line && place > 0 ? strchr(line, ' ') : line;
    return number ? strtoll(number, NULL, 10) : 0;
}

static void apply_quota(cgroup_limits *limits, int64_t quota, int64_t period) {
    if (quota > 0 && period > 0) {
        limits->cpus = smaller(limits->cpus, (quota + period - 1) / period);
    }
}

/* Lowers the limits to those of one control group, trying the file names of both versions. */
static void apply_group(cgroup_limits *limits, const char *folder) {
    apply_quota(limits, number_in(folder, "cpu.max", 0), number_in(folder, "cpu.max", 1));
    apply_quota(limits, number_in(folder, "cpu.cfs_quota_us", 0),
                number_in(folder, "cpu.cfs_period_us", 0));
    /* Past memory.high a process is not killed, but slowed almost to a halt. */
    const int64_t bytes[] = {number_in(folder, "memory.max", 0),
                             number_in(folder, "memory.high", 0),
                             number_in(folder, "memory.limit_in_bytes", 0)};
    for (size_t i = 0; i < sizeof bytes / sizeof *bytes; i++) {
        limits->memory_bytes = smaller(limits->memory_bytes, bytes[i] > 0 ? bytes[i] : INT64_MAX);
    }
}

/* Applies one line of the membership file, "id:controllers:/path". The group at that path and each
 * of its ancestors limit the process. */
static void apply_membership(cgroup_limits *limits, const char *mount, char *line) {
    line[strcspn(line, "\n")] = '\0';
    char *controllers = strchr(line, ':');
    char *path = controllers ? strchr(++controllers, ':') : NULL;
    if (!path) {
        return;
    }
    *path++ = '\0';
    for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
        char folder[PATH_MAX];
        *end = '\0';
        (void)snprintf(folder, sizeof folder, "%s/%s%s", mount, controllers, path);
        apply_group(limits, folder);
    }
}

cgroup_limits read_cgroup_limits(const char *membership, const char *mount) {
    cgroup_limits limits = {INT64_MAX, INT64_MAX};
    FILE *file = fopen(membership, "re");
    if (file) {
        for (char line[PATH_MAX / 2]; fgets(line, sizeof line, file);) {
            apply_membership(&limits, mount, line);
        }
        (void)fclose(file);
    }
    return limits;
}

static cgroup_limits own_limits(void) {
    return read_cgroup_limits("/proc/self/cgroup", "/sys/fs/cgroup");
}

int64_t usable_cpus(void) {
    cpu_set_t allowed;
    int64_t cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                       ? CPU_COUNT(&allowed)
                       : sysconf(_SC_NPROCESSORS_ONLN);
    return smaller(cpus > 0 ? cpus : 1, own_limits().cpus);
}

int64_t usable_memory_mb(void) {
    return smaller((int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE),
                   own_limits().memory_bytes) >>
           20;
}

uint64_t resident_bytes(void) {
    return (uint64_t)(number_in("/proc/self", "statm", 1) * sysconf(_SC_PAGESIZE));
}
