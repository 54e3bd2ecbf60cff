/* Creates and frees the state that requests share. */
#include "api/service_state.h"

#include "api/operations/result_cache.h"
#include "base/machine.h"

bool api_service_start(api_service *service) {
    service->cpus = (int)usable_cpus();
    bool started = true;
    if (service->result_cache_bytes > 0) {
        service->results = result_cache_new(service->result_cache_bytes, service->memory);
        started = service->results != NULL;
    }
    for (size_t i = 0; started && PUZZLES[i]; i++) {
        if (PUZZLES[i]->create_state) {
            service->puzzle_states[i] = PUZZLES[i]->create_state(service);
            started = service->puzzle_states[i] != NULL;
        }
    }
    return started;
}

void api_service_stop(api_service *service) {
    for (size_t i = 0; PUZZLES[i]; i++) {
        if (service->puzzle_states[i]) {
            PUZZLES[i]->free_state(service->puzzle_states[i]);
            service->puzzle_states[i] = NULL;
        }
    }
    result_cache_free(service->results);
    service->results = NULL;
}

void *api_puzzle_state(const api_service *service, const puzzle_descriptor *puzzle) {
    for (size_t i = 0; PUZZLES[i]; i++) {
        if (PUZZLES[i] == puzzle) {
            return service->puzzle_states[i];
        }
    }
    return NULL;
}

size_t api_puzzle_cache_bytes(const api_service *service) {
    size_t bytes = 0;
    for (size_t i = 0; PUZZLES[i]; i++) {
        if (service->puzzle_states[i] && PUZZLES[i]->cache_bytes) {
            bytes += PUZZLES[i]->cache_bytes(service->puzzle_states[i]);
        }
    }
    return bytes;
}
