/* Switches malloc between two settings. glibc keeps blocks that are freed in the middle of a heap.
 * Reusing them saves a request of a few megabytes a fifth of its time, but under heavy load the
 * resident memory would exceed the pool by half. So under heavy load all but small blocks are
 * allocated with mmap and return to the system when freed, and the heaps are trimmed once. */
#include "base/allocator.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>

enum {
    LIGHT_LOAD = 16 << 20,        /* the load is heavy when more bytes of the pool are in use */
    MAPPED_WHEN_LIGHT = 8 << 20,  /* malloc's mmap threshold under a light load */
    MAPPED_UNDER_LOAD = 128 << 10 /* and under a heavy one */
};

/* The setting for heavy load stays in force this long after the load has gone. Otherwise the heaps
 * would grow in each pause of a load that comes in bursts. */
#define HEAVY_LOAD_HOLD_NS INT64_C(1000000000)

static void set_mmap_threshold(int bytes) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, bytes);
#else
    (void)bytes;
#endif
}

static void trim_heaps(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void allocator_init(void) {
    set_mmap_threshold(MAPPED_WHEN_LIGHT);
#ifdef M_ARENA_MAX
    mallopt(M_TRIM_THRESHOLD, LIGHT_LOAD);
    mallopt(M_ARENA_MAX, 4);
#endif
}

void allocator_follow(const pz_memory_pool *memory) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static atomic_bool was_loaded;
    static _Atomic int64_t loaded_until_ns;
    bool is_loaded = memory && pz_memory_pool_used(memory) > LIGHT_LOAD;
    if (is_loaded) {
        loaded_until_ns = pz_now_ns() + HEAVY_LOAD_HOLD_NS;
    } else if (was_loaded) {
        is_loaded = pz_now_ns() < loaded_until_ns;
    }
    if (is_loaded != was_loaded) {
        pthread_mutex_lock(&lock);
        was_loaded = is_loaded;
        set_mmap_threshold(is_loaded ? MAPPED_UNDER_LOAD : MAPPED_WHEN_LIGHT);
        pthread_mutex_unlock(&lock);
        if (is_loaded) {
            trim_heaps();
        }
    }
}
