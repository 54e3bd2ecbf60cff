/* The cache of compiled games: a short list in order of use. Each game has a budget of its own. */
#include "puzzles/puzzlescript/game_cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "api/service_state.h"

enum { MOST_GAMES = 256, LEAST_CAPACITY = 1 << 20 };

typedef struct cached_game {
    compiled_game compiled; /* first, so that a pointer to it is a pointer to this */
    pz_budget *budget;      /* owns the game and this struct */
    atomic_size_t holders;  /* the calls that use it, and the cache */
    TAILQ_ENTRY(cached_game) by_use;
} cached_game;

typedef struct {
    pthread_mutex_t lock; /* guards the other members */
    TAILQ_HEAD(game_list, cached_game) newest_first;
    size_t count, bytes, capacity;
} game_cache;

void release_compiled_game(const compiled_game *game) {
    cached_game *entry = (cached_game *)game;
    if (atomic_fetch_sub(&entry->holders, 1) == 1) {
        pz_budget_free(entry->budget);
    }
}

static void drop_oldest(game_cache *cache) {
    cached_game *oldest = TAILQ_LAST(&cache->newest_first, game_list);
    TAILQ_REMOVE(&cache->newest_first, oldest, by_use);
    cache->count--;
    cache->bytes -= pz_budget_memory_used(oldest->budget);
    release_compiled_game(&oldest->compiled);
}

/* The games may take as much memory as the results, whose share follows from the pool's size. */
void *game_cache_new(const api_service *service) {
    size_t share = service->result_cache_bytes;
    game_cache *cache = malloc(sizeof *cache);
    if (cache) {
        *cache = (game_cache){.lock = PTHREAD_MUTEX_INITIALIZER,
                              .capacity = share > LEAST_CAPACITY ? share : LEAST_CAPACITY};
        TAILQ_INIT(&cache->newest_first);
    }
    return cache;
}

void game_cache_free(void *state) {
    game_cache *cache = state;
    while (cache->count > 0) {
        drop_oldest(cache);
    }
    free(cache);
}

/* The caller has the lock. */
static cached_game *find(const game_cache *cache, const digest *key) {
    cached_game *entry = TAILQ_FIRST(&cache->newest_first);
    while (entry && strcmp(entry->compiled.key.text, key->text) != 0) {
        entry = TAILQ_NEXT(entry, by_use);
    }
    return entry;
}

static cached_game *hold_if_cached(game_cache *cache, const digest *key) {
    pthread_mutex_lock(&cache->lock);
    cached_game *entry = find(cache, key);
    if (entry) {
        entry->holders++;
        TAILQ_REMOVE(&cache->newest_first, entry, by_use);
        TAILQ_INSERT_HEAD(&cache->newest_first, entry, by_use);
    }
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

static void remember(game_cache *cache, cached_game *entry) {
    size_t bytes = pz_budget_memory_used(entry->budget);
    pthread_mutex_lock(&cache->lock);
    if (bytes <= cache->capacity / 2 && !find(cache, &entry->compiled.key)) {
        while (cache->count == MOST_GAMES || cache->bytes + bytes > cache->capacity) {
            drop_oldest(cache);
        }
        entry->holders++;
        TAILQ_INSERT_HEAD(&cache->newest_first, entry, by_use);
        cache->count++;
        cache->bytes += bytes;
    }
    pthread_mutex_unlock(&cache->lock);
}

/* Lets the call's budget pause or stop the compiler. */
static bool poll_call(void *call_budget, const pz_progress *progress) {
    (void)progress;
    return pz_budget_spend(call_budget, INT32_MAX);
}

static void report_errors(call *c, const pz_report *found) {
    pz_report *report = &c->problem.report;
    size_t known = report->errors.count;
    copy_faults(c, &report->errors, &found->errors);
    report->over_limit = report->over_limit || found->over_limit;
    refuse_board(c, "game", known);
}

static cached_game *compile(call *c, pz_text text, const digest *key) {
    pz_budget *budget = new_budget_in(c->request->service->memory);
    cached_game *entry = budget ? pz_budget_resize(budget, NULL, sizeof *entry) : NULL;
    const pz_puzzlescript *game = NULL;
    pz_report report = {0};
    if (entry) {
        pz_budget_on_progress(budget, poll_call, c->budget);
        game = pz_puzzlescript_compile(budget, text, &report);
        pz_budget_on_progress(budget, NULL, NULL);
    }
    if (!game) {
        report_errors(c, &report);
        pz_budget_free(budget);
        return NULL;
    }
    *entry =
        (cached_game){.compiled = {*key, game, report.warnings}, .budget = budget, .holders = 1};
    return entry;
}

const compiled_game *hold_compiled_game(call *c, pz_text text) {
    const char *client = c->request->client ? c->request->client : "";
    digest key = digest_under(c->budget, (pz_text[]){{client, strlen(client) + 1}, text}, 2);
    if (!*key.text) {
        return NULL;
    }
    game_cache *cache = api_puzzle_state(c->request->service, c->puzzle);
    cached_game *entry = cache ? hold_if_cached(cache, &key) : NULL;
    if (!entry && (entry = compile(c, text, &key)) && cache) {
        remember(cache, entry);
    }
    return entry ? &entry->compiled : NULL;
}
