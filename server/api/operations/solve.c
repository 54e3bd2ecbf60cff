/* The operation `solve`: takes a result from the cache, or runs the puzzle's solver. */
#include "api/operations/result_cache.h"
#include "api/puzzle.h"

/* A quicker search is not worth the cache's memory. */
#define LEAST_CACHED_NS (50 * NS_PER_MS)

/* Empty if the puzzle's result is not to be cached, or the budget stopped the hashing. The client
 * is part of it: a result may be a solution that was uploaded, and it shows what was asked. So is
 * whether threads are allowed, since a solve without them must repeat exactly. */
static digest cache_key_of(call *c, const void *puzzle) {
    buffer bytes = {.budget = c->budget};
    digest key = {{0}};
    c->puzzle->write_cache_key(&bytes, puzzle);
    if (bytes.size > 0 && !bytes.failed) {
        const char *client = c->request->client ? c->request->client : "";
        pz_text owner = {client, strlen(client) + 1};
        pz_text name = {c->puzzle->name, strlen(c->puzzle->name) + 1};
        pz_text threads = {c->may_use_threads ? "n" : "1", 1};
        key = digest_under(c->budget, (pz_text[]){owner, name, threads, buffer_text(&bytes)}, 4);
    }
    buffer_clear(&bytes);
    return key;
}

static bool is_proven(const pz_result *result) {
    return result->stopped_by == PZ_NOT_STOPPED &&
           (result->status == PZ_UNSOLVABLE || (result->status == PZ_SOLVED && result->optimal));
}

static pz_result search(call *c, const void *puzzle) {
    if (c->best_solution && c->puzzle->improve) {
        return c->puzzle->improve(c->budget, puzzle, c->best_solution);
    }
    return c->puzzle->solve(c->budget, puzzle);
}

static bool find_cached(call *c, result_cache *cache, answer *a) {
    return result_cache_find(cache, cache_key_of(c, a->input), c->budget, &a->result) &&
           !(c->puzzle->holds_better && c->puzzle->holds_better(a->input, &a->result));
}

static bool run_solve(call *c, answer *a) {
    result_cache *cache = c->puzzle->write_cache_key ? c->request->service->results : NULL;
    if (cache && !c->request->bypasses_cache && result_cache_bytes(cache) > 0) {
        a->is_cached = find_cached(c, cache, a);
    }
    if (a->is_cached) {
        return true;
    }
    int64_t started = pz_now_ns();
    a->result = search(c, a->input);
    if (cache && is_proven(&a->result) && pz_now_ns() - started >= LEAST_CACHED_NS) {
        result_cache_add(cache, cache_key_of(c, a->input), &a->result);
    }
    return true;
}

static bool write_solve(buffer *out, call *c, const answer *a) {
    if (c->puzzle->write_result) {
        c->puzzle->write_result(out, a->input, &a->result);
    }
    return true;
}

const operation SOLVE = {.method = "POST",
                         .name = "solve",
                         .time_field = "time_limit_ms",
                         .default_time_ms = DEFAULT_TIME_MS,
                         .may_be_job = true,
                         .may_be_batched = true,
                         .is_search = true,
                         .read = read_puzzle_input,
                         .run = run_solve,
                         .write_json = write_solve};
