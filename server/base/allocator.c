/* glibc keeps what is freed in the middle of a heap. That saves a request of a few megabytes a
 * fifth of its time, but under load resident memory would outgrow the pool by half. So under load
 * the heaps stop growing: all but small blocks are mapped, and go straight back to the system. What
 * they had kept until then is given back. */
#include "base/allocator.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>

enum { LIGHT_LOAD = 16 << 20, MAPPED_WHEN_LIGHT = 4 << 20, MAPPED_UNDER_LOAD = 128 << 10 };

/* Or the heaps would grow in each lull of a load that comes and goes. */
#define LINGERING_NS INT64_C(1000000000)

static void map_blocks_from(int bytes) {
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
    map_blocks_from(MAPPED_WHEN_LIGHT);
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
        loaded_until_ns = pz_now_ns() + LINGERING_NS;
    } else if (was_loaded) {
        is_loaded = pz_now_ns() < loaded_until_ns;
    }
    if (is_loaded != was_loaded) {
        pthread_mutex_lock(&lock);
        was_loaded = is_loaded;
        map_blocks_from(is_loaded ? MAPPED_UNDER_LOAD : MAPPED_WHEN_LIGHT);
        pthread_mutex_unlock(&lock);
        if (is_loaded) {
            trim_heaps();
        }
    }
}
