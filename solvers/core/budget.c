#include "core/budget_internal.h"

#include <stdlib.h>
#include <time.h>

enum {
    STEPS_BETWEEN_POLLS = 32768, /* about 0.1 ms */
    POOL_GRAIN = 16384, /* drawing in grains keeps most allocations off the shared counter */
    SMALL_HOLDING = 1 << 20,
};

struct pz_memory_pool {
    size_t capacity;
    atomic_size_t drawn;
    pz_memory_pool *whole; /* NULL unless it is a share */
};

pz_memory_pool *pz_memory_pool_within(pz_memory_pool *whole, size_t bytes) {
    pz_memory_pool *pool = calloc(1, sizeof *pool);
    if (pool) {
        pool->capacity = bytes;
        pool->whole = whole;
    }
    return pool;
}

pz_memory_pool *pz_memory_pool_new(size_t bytes) {
    return pz_memory_pool_within(NULL, bytes);
}

size_t pz_memory_pool_used(const pz_memory_pool *pool) {
    return atomic_load(&pool->drawn);
}

void pz_memory_pool_free(pz_memory_pool *pool) {
    free(pool);
}

static size_t whole_grains(size_t bytes) {
    return (bytes + POOL_GRAIN - 1) / POOL_GRAIN * POOL_GRAIN;
}

static bool draw(pz_memory_pool *pool, size_t more, size_t holding) {
    size_t ceiling = pool->capacity - (holding > SMALL_HOLDING ? pool->capacity / 8 : 0);
    size_t drawn = atomic_load(&pool->drawn);
    do {
        if (drawn > ceiling || more > ceiling - drawn) {
            return false;
        }
    } while (!atomic_compare_exchange_weak(&pool->drawn, &drawn, drawn + more));
    return true;
}

/* To `pool`, and to those that it is a share of, short of `end`. */
static void give_back(pz_memory_pool *pool, const pz_memory_pool *end, size_t bytes) {
    for (; pool != end; pool = pool->whole) {
        atomic_fetch_sub(&pool->drawn, bytes);
    }
}

static bool draw_up_to(pz_budget *budget, size_t holding) {
    size_t more = holding - budget->bytes_drawn;
    for (pz_memory_pool *pool = budget->pool; pool; pool = pool->whole) {
        if (!draw(pool, more, holding)) {
            give_back(budget->pool, pool, more);
            return false;
        }
    }
    budget->bytes_drawn = holding;
    return true;
}

void pz_note_no_memory(pz_budget *budget) {
    if (budget->stopped_by == PZ_NOT_STOPPED) {
        budget->stopped_by = PZ_STOPPED_BY_MEMORY;
    }
}

bool pz_charge(pz_budget *budget, size_t bytes) {
    size_t total = budget->bytes_used + bytes;
    if (bytes > budget->byte_limit - budget->bytes_used ||
        (budget->pool && total > budget->bytes_drawn && !draw_up_to(budget, whole_grains(total)))) {
        pz_note_no_memory(budget);
        return false;
    }
    budget->bytes_used = total;
    return true;
}

void pz_refund(pz_budget *budget, size_t bytes) {
    budget->bytes_used -= bytes;
    size_t needed = whole_grains(budget->bytes_used);
    if (budget->bytes_drawn > needed) {
        give_back(budget->pool, NULL, budget->bytes_drawn - needed);
        budget->bytes_drawn = needed;
    }
}

pz_budget *pz_budget_new(void) {
    pz_budget *budget = malloc(sizeof *budget);
    if (budget) {
        *budget = (pz_budget){.steps_until_poll = STEPS_BETWEEN_POLLS,
                              .steps_granted = STEPS_BETWEEN_POLLS,
                              .deadline_ns = INT64_MAX,
                              .byte_limit = SIZE_MAX,
                              .kept = pz_arena_open(budget),
                              .progress = {.cost = -1}};
    }
    return budget;
}

void pz_budget_free(pz_budget *budget) {
    if (budget) {
        pz_arena_close(&budget->kept);
        free(budget);
    }
}

int64_t pz_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

void pz_budget_limit_time(pz_budget *budget, int64_t milliseconds) {
    int64_t now = pz_now_ns();
    bool endless = milliseconds > (INT64_MAX - now) / 1000000;
    int64_t allowed = milliseconds > 0 ? milliseconds : 0;
    pz_budget_set_deadline(budget, endless ? INT64_MAX : now + allowed * 1000000);
}

void pz_budget_set_deadline(pz_budget *budget, int64_t deadline_ns) {
    budget->deadline_ns = deadline_ns;
}

int64_t pz_budget_deadline(const pz_budget *budget) {
    return budget->deadline_ns;
}

void pz_budget_limit_memory(pz_budget *budget, size_t bytes) {
    budget->byte_limit =
        bytes > SIZE_MAX - budget->bytes_used ? SIZE_MAX : budget->bytes_used + bytes;
}

size_t pz_budget_memory_used(const pz_budget *budget) {
    return budget->bytes_used;
}

void pz_budget_cancel(pz_budget *budget) {
    atomic_store(&budget->cancelled, true);
}

void pz_budget_on_progress(pz_budget *budget, pz_progress_fn *callback, void *context) {
    budget->on_progress = callback;
    budget->progress_context = context;
}

void pz_budget_draw_on(pz_budget *budget, pz_memory_pool *pool) {
    budget->pool = pool;
}

static void poll_after(pz_budget *budget, int64_t steps) {
    budget->steps_granted = pz_work_done(budget) + steps;
    budget->steps_until_poll = steps;
}

bool pz_budget_expired(pz_budget *budget) {
    if (budget->deadline_ns != INT64_MAX && pz_now_ns() >= budget->deadline_ns) {
        budget->stopped_by = PZ_STOPPED_BY_TIME;
    } else if (atomic_load(&budget->cancelled)) {
        budget->stopped_by = PZ_STOPPED_BY_CANCEL;
    } else {
        return false;
    }
    /* From now on every pz_spend fails, so that nested loops all unwind. */
    poll_after(budget, 0);
    return true;
}

bool pz_poll(pz_budget *budget) {
    if (budget->on_progress && !budget->on_progress(budget->progress_context, &budget->progress)) {
        pz_budget_cancel(budget);
    }
    poll_after(budget, STEPS_BETWEEN_POLLS);
    return !pz_budget_expired(budget);
}

bool pz_budget_spend(pz_budget *budget, size_t steps) {
    return pz_spend(budget, steps);
}

bool pz_begin_search(pz_budget *budget) {
    budget->progress = (pz_progress){.cost = -1};
    budget->stopped_by = PZ_NOT_STOPPED;
    return !pz_budget_expired(budget);
}

pz_stop pz_budget_stopped_by(const pz_budget *budget) {
    return budget->stopped_by;
}

void *pz_budget_resize(pz_budget *budget, void *block, size_t bytes) {
    return pz_resize(&budget->kept, block, bytes, 1);
}

void pz_budget_release(pz_budget *budget, void *block) {
    pz_release(&budget->kept, block);
}
