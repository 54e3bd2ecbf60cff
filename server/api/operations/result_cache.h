/* Remembers proven results, so that a costly puzzle is not solved twice. All threads share one
 * cache. When it is full, the result that was used least recently is dropped. */
#ifndef API_RESULT_CACHE_H
#define API_RESULT_CACHE_H

#include "base/digest.h"
#include "puzzled/result.h"

typedef struct result_cache result_cache;

/* The cache draws on `memory`, which may be NULL. NULL if there is no memory for it. */
result_cache *result_cache_new(size_t capacity_bytes, pz_memory_pool *memory);
void result_cache_free(result_cache *cache);

/* What its results take up. 0 if it is empty. */
size_t result_cache_bytes(const result_cache *cache);

/* Copies the result with this key into `budget`. False if there is none, or no memory for it. */
bool result_cache_find(result_cache *cache, digest key, pz_budget *budget, pz_result *result);

/* Keeps a copy of the result in place of any with this key, unless the key is empty or the result
 * does not fit. */
void result_cache_add(result_cache *cache, digest key, const pz_result *result);

#endif
