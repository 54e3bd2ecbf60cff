/* What the benchmark programs share. */
#ifndef PZ_BENCH_H
#define PZ_BENCH_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "puzzled/puzzled.h"

static inline double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline void give_up(const char *why, const char *what) {
    (void)fprintf(stderr, "%s: %s\n", why, what);
    exit(1);
}

static inline int number_in(const char *argument) {
    return (int)strtol(argument, NULL, 10);
}

static inline pz_text read_file(pz_budget *budget, const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *bytes = size >= 0 ? (char *)pz_budget_resize(budget, NULL, (size_t)size) : NULL;
    if (!bytes || fseek(file, 0, SEEK_SET) != 0 ||
        fread(bytes, 1, (size_t)size, file) != (size_t)size) {
        give_up("can't read", path);
    }
    (void)fclose(file);
    pz_text text = {bytes, (size_t)size};
    return text;
}

#endif
