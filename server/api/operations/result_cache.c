/* The result cache: a search tree by key, and a list in order of use. */
#include "api/operations/result_cache.h"

#include <pthread.h>
#include <search.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "base/buffer.h"

/* One result may take at most this fraction of the cache. */
enum { LARGEST_SHARE = 8 };

typedef struct cached_result {
    digest key; /* first, so that the tree can compare entries as strings */
    TAILQ_ENTRY(cached_result) by_use;
    size_t bytes;
    pz_result result; /* points into `parts` */
    alignas(void *) char parts[];
} cached_result;

struct result_cache {
    pthread_mutex_t lock; /* guards all of the cache, and its budget */
    pz_budget *budget;
    size_t capacity;
    atomic_size_t bytes;
    void *by_key; /* a tree of tsearch */
    TAILQ_HEAD(, cached_result) oldest_first;
};

/* Lays out the arrays and strings of a result in one block. Without a block it only measures. */
typedef struct {
    char *block;
    size_t size;
} part_writer;

static void *copy_part(part_writer *writer, const void *part, size_t size) {
    if (!part) {
        return NULL;
    }
    void *copy = writer->block ? memcpy(writer->block + writer->size, part, size) : NULL;
    writer->size += (size + alignof(void *) - 1) / alignof(void *) * alignof(void *);
    return copy;
}

static const char *copy_string(part_writer *writer, const char *string) {
    return string ? copy_part(writer, string, strlen(string) + 1) : NULL;
}

static pz_result copy_result(part_writer *writer, const pz_result *result) {
    pz_result copy = *result;
    copy.reason.code = copy_string(writer, result->reason.code);
    copy.reason.detail = copy_string(writer, result->reason.detail);
    copy.reason.cells =
        copy_part(writer, result->reason.cells, result->reason.cell_count * sizeof(pz_pos));
    copy.solution = copy_string(writer, result->solution);
    copy.path = copy_part(writer, result->path, result->path_length * sizeof(pz_pos));
    return copy;
}

static size_t size_of_parts(const pz_result *result) {
    part_writer measure = {0};
    copy_result(&measure, result);
    return measure.size;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(a, b);
}

static void drop(result_cache *cache, cached_result *entry) {
    TAILQ_REMOVE(&cache->oldest_first, entry, by_use);
    tdelete(entry, &cache->by_key, compare_keys);
    cache->bytes -= entry->bytes;
    pz_budget_release(cache->budget, entry);
}

result_cache *result_cache_new(size_t capacity_bytes, pz_memory_pool *memory) {
    pz_budget *budget = new_budget_in(memory);
    result_cache *cache = budget ? malloc(sizeof *cache) : NULL;
    if (!cache) {
        pz_budget_free(budget);
        return NULL;
    }
    *cache = (result_cache){
        .lock = PTHREAD_MUTEX_INITIALIZER, .budget = budget, .capacity = capacity_bytes};
    TAILQ_INIT(&cache->oldest_first);
    return cache;
}

void result_cache_free(result_cache *cache) {
    if (!cache) {
        return;
    }
    while (cache->bytes > 0) {
        drop(cache, TAILQ_FIRST(&cache->oldest_first));
    }
    pz_budget_free(cache->budget);
    free(cache);
}

size_t result_cache_bytes(const result_cache *cache) {
    return cache->bytes;
}

bool result_cache_find(result_cache *cache, digest key, pz_budget *budget, pz_result *result) {
    pthread_mutex_lock(&cache->lock);
    cached_result **node = tfind(key.text, &cache->by_key, compare_keys);
    cached_result *found = node ? *node : NULL;
    part_writer writer = {.block = found ? pz_budget_resize(budget, NULL, found->bytes) : NULL};
    if (writer.block) {
        *result = copy_result(&writer, &found->result);
        TAILQ_REMOVE(&cache->oldest_first, found, by_use);
        TAILQ_INSERT_TAIL(&cache->oldest_first, found, by_use);
    }
    pthread_mutex_unlock(&cache->lock);
    return writer.block != NULL;
}

static void insert(result_cache *cache, digest key, const pz_result *result, size_t bytes) {
    while (cache->bytes + bytes > cache->capacity) {
        drop(cache, TAILQ_FIRST(&cache->oldest_first));
    }
    cached_result *added = pz_budget_resize(cache->budget, NULL, bytes);
    if (!added) {
        return;
    }
    added->key = key;
    added->bytes = bytes;
    added->result = copy_result(&(part_writer){.block = added->parts}, result);
    if (!tsearch(added, &cache->by_key, compare_keys)) {
        pz_budget_release(cache->budget, added);
        return;
    }
    TAILQ_INSERT_TAIL(&cache->oldest_first, added, by_use);
    cache->bytes += bytes;
}

void result_cache_add(result_cache *cache, digest key, const pz_result *result) {
    size_t bytes = sizeof(cached_result) + size_of_parts(result);
    if (!*key.text || bytes > cache->capacity / LARGEST_SHARE) {
        return;
    }
    pthread_mutex_lock(&cache->lock);
    cached_result **earlier = tfind(key.text, &cache->by_key, compare_keys);
    if (earlier) {
        drop(cache, *earlier);
    }
    insert(cache, key, result, bytes);
    pthread_mutex_unlock(&cache->lock);
}
