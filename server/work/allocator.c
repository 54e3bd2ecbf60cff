/* glibc keeps what is freed in the middle of a heap. That saves a request of a few megabytes a
 * fifth of its time, but under load resident memory would outgrow the pool by half. So under load
 * the heaps stop growing: all but small blocks are mapped, and go straight back to the system. */
#include "work/allocator.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>

enum { LIGHT_LOAD = 16 << 20, MAPPED_WHEN_LIGHT = 4 << 20, MAPPED_UNDER_LOAD = 128 << 10 };

static void map_blocks_from(int bytes) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, bytes);
#else
    (void)bytes;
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
    bool is_loaded = memory && pz_memory_pool_used(memory) > LIGHT_LOAD;
    if (is_loaded != was_loaded) {
        pthread_mutex_lock(&lock);
        was_loaded = is_loaded;
        map_blocks_from(is_loaded ? MAPPED_UNDER_LOAD : MAPPED_WHEN_LIGHT);
        pthread_mutex_unlock(&lock);
    }
}
