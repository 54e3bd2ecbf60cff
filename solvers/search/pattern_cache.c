/* A list of pattern databases, least recently borrowed first, with a count of each one's loans. */
#include "search/pattern_cache.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

/* A smaller database is built in a millisecond or two. */
enum { LEAST_STORED_BYTES = 128 << 10 };
enum { NAME_SIZE = 32 + 4 * PATTERN_MAX_CELLS, BYTES_PER_STEP = 4 };

struct pz_cached_pattern {
    TAILQ_ENTRY(pz_cached_pattern) by_use;
    int loans;
    atomic_bool is_finished;
    atomic_bool is_being_built; /* whoever sets it may use `memory` and change `database` */
    pz_budget memory;           /* a child of the cache's; its `kept` arena holds the database */
    pz_pattern_database database;
    const pz_table_storage *storage; /* NULL if it is not to be stored */
    bool has_begun;
};

struct pz_table_cache {
    pthread_mutex_t lock; /* guards the list and the loans */
    TAILQ_HEAD(, pz_cached_pattern) oldest_first;
    pz_budget *memory; /* has the limit and the pool: `own_memory`, or a solve's budget */
    pz_budget own_memory;
    pz_table_storage storage; /* zeros if there is none */
};

pz_table_cache *pz_table_cache_new(pz_memory_pool *pool, size_t bytes) {
    pz_table_cache *cache = calloc(1, sizeof *cache);
    if (cache) {
        pthread_mutex_init(&cache->lock, NULL);
        TAILQ_INIT(&cache->oldest_first);
        cache->memory = &cache->own_memory;
        pz_budget_init(cache->memory, NULL);
        pz_budget_draw_on(cache->memory, pool);
        pz_budget_limit_memory(cache->memory, bytes);
    }
    return cache;
}

void pz_table_cache_store_in(pz_table_cache *cache, pz_table_storage storage) {
    cache->storage = storage;
}

pz_table_cache *pz_table_cache_under(pz_budget *budget) {
    pz_table_cache *cache = pz_table_cache_new(NULL, 0);
    if (cache) {
        cache->memory = budget->root;
    }
    return cache;
}

static void drop(pz_table_cache *cache, pz_cached_pattern *entry) {
    TAILQ_REMOVE(&cache->oldest_first, entry, by_use);
    pz_arena_close(&entry->memory.kept);
    free(entry);
}

void pz_table_cache_free(pz_table_cache *cache) {
    if (cache) {
        while (!TAILQ_EMPTY(&cache->oldest_first)) {
            /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): `drop` unlinks what it frees */
            drop(cache, TAILQ_FIRST(&cache->oldest_first));
        }
        pthread_mutex_destroy(&cache->lock);
        free(cache);
    }
}

size_t pz_table_cache_used(const pz_table_cache *cache) {
    return pz_budget_memory_used(cache->memory);
}

/* Returns false if every entry is on loan. */
static bool drop_least_recent(pz_table_cache *cache) {
    pz_cached_pattern *entry;
    TAILQ_FOREACH (entry, &cache->oldest_first, by_use) {
        if (entry->loans == 0) { /* NOLINT(clang-analyzer-unix.Malloc): as above */
            drop(cache, entry);
            return true;
        }
    }
    return false;
}

static pz_cached_pattern *new_entry(pz_table_cache *cache, const pz_pattern *pattern) {
    pz_cached_pattern *entry = calloc(1, sizeof *entry);
    if (!entry) {
        return NULL;
    }
    pz_budget_init(&entry->memory, cache->memory);
    while (!pz_pattern_database_begin(&entry->database, &entry->memory.kept, pattern)) {
        pz_arena_close(&entry->memory.kept);
        if (!drop_least_recent(cache)) {
            free(entry);
            return NULL;
        }
    }
    if (cache->storage.load && entry->database.bytes >= LEAST_STORED_BYTES) {
        entry->storage = &cache->storage;
    }
    return entry;
}

/* Unlinks and returns the entry for a pattern, or NULL. */
static pz_cached_pattern *take_entry(pz_table_cache *cache, const pz_pattern *pattern) {
    pz_cached_pattern *entry;
    TAILQ_FOREACH (entry, &cache->oldest_first, by_use) {
        if (memcmp(&entry->database.pattern, pattern, sizeof *pattern) == 0) {
            TAILQ_REMOVE(&cache->oldest_first, entry, by_use);
            return entry;
        }
    }
    return NULL;
}

pz_cached_pattern *pz_borrow_pattern(pz_table_cache *cache, const pz_pattern *pattern,
                                     bool may_add) {
    pthread_mutex_lock(&cache->lock);
    pz_cached_pattern *entry = take_entry(cache, pattern);
    if (!entry && may_add) {
        entry = new_entry(cache, pattern);
    }
    if (entry) {
        entry->loans++;
        TAILQ_INSERT_TAIL(&cache->oldest_first, entry, by_use);
    }
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

void pz_return_pattern(pz_table_cache *cache, pz_cached_pattern *borrowed) {
    pthread_mutex_lock(&cache->lock);
    borrowed->loans--;
    pthread_mutex_unlock(&cache->lock);
}

const pz_pattern_database *pz_finished_database(const pz_cached_pattern *borrowed) {
    return borrowed->is_finished ? &borrowed->database : NULL;
}

/* Spells out all that determines a database's bits. */
static void write_name(const pz_pattern *pattern, char name[NAME_SIZE]) {
    int size = snprintf(name, NAME_SIZE, "pattern%d-%04x-%x-", PATTERN_LAYOUT, pattern->homes,
                        pattern->empty_home);
    for (int cell = 0; cell < PATTERN_MAX_CELLS; cell++) {
        size +=
            snprintf(name + size, (size_t)(NAME_SIZE - size), "%04x", pattern->neighbours[cell]);
    }
}

/* This and the next return their steps. */
static size_t load(pz_cached_pattern *entry) {
    pz_pattern_database *database = &entry->database;
    char name[NAME_SIZE];
    write_name(&database->pattern, name);
    if (entry->storage->load(entry->storage->context, name, database->bits, database->bytes)) {
        pz_pattern_database_finish(database, &entry->memory.kept);
    } else {
        memset(database->bits, 0, database->bytes);
    }
    return database->bytes / BYTES_PER_STEP;
}

static size_t build_and_save(pz_cached_pattern *entry) {
    pz_pattern_database *database = &entry->database;
    size_t steps = pz_pattern_database_build_some(database, &entry->memory.kept);
    if (database->builder || !entry->storage) {
        return steps;
    }
    char name[NAME_SIZE];
    write_name(&database->pattern, name);
    entry->storage->save(entry->storage->context, name, database->bits, database->bytes);
    return steps + database->bytes / BYTES_PER_STEP;
}

bool pz_build_pattern_part(pz_cached_pattern *borrowed, pz_budget *budget) {
    if (atomic_exchange(&borrowed->is_being_built, true)) {
        return false;
    }
    bool has_work = !borrowed->is_finished;
    if (has_work) {
        bool may_load = borrowed->storage && !borrowed->has_begun;
        pz_count_steps(budget, may_load ? load(borrowed) : build_and_save(borrowed));
        borrowed->has_begun = true;
        borrowed->is_finished = borrowed->database.builder == NULL;
    }
    borrowed->is_being_built = false;
    return has_work;
}
