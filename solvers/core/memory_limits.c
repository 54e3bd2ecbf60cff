/* The two limits on memory: a pool, which many budgets share, and a budget's own limit, which it
 * shares with its children. Both are atomic counts of bytes. */
#include "core/memory_limits.h"

#include <stdlib.h>

enum {
    SMALL_HOLDING = 1 << 20, /* only budgets that hold no more may use a pool's last eighth */
    POOL_UNIT = 16384, /* drawing in such units keeps most allocations off the pool's counter */
};

struct pz_memory_pool {
    size_t capacity;
    atomic_size_t drawn;
    pz_memory_pool *outer; /* the pool that this one is inside, or NULL */
};

pz_memory_pool *pz_memory_pool_within(pz_memory_pool *whole, size_t bytes) {
    pz_memory_pool *pool = calloc(1, sizeof *pool);
    if (pool) {
        pool->capacity = bytes;
        pool->outer = whole;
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

static bool draw_from_one(pz_memory_pool *pool, size_t bytes, size_t holding) {
    size_t ceiling = pool->capacity - (holding > SMALL_HOLDING ? pool->capacity / 8 : 0);
    size_t drawn = atomic_load(&pool->drawn);
    do {
        if (drawn > ceiling || bytes > ceiling - drawn) {
            return false;
        }
    } while (!atomic_compare_exchange_weak(&pool->drawn, &drawn, drawn + bytes));
    return true;
}

/* Gives back to `pool` and the pools around it, up to but not including `end`. */
static void give_back_until(pz_memory_pool *pool, const pz_memory_pool *end, size_t bytes) {
    for (; pool != end; pool = pool->outer) {
        atomic_fetch_sub(&pool->drawn, bytes);
    }
}

/* Draws from the pool and all those around it, or from none if one refuses. `holding` is what the
 * budget will then hold. */
static bool draw_from_all(pz_memory_pool *pool, size_t bytes, size_t holding) {
    for (pz_memory_pool *each = pool; each; each = each->outer) {
        if (!draw_from_one(each, bytes, holding)) {
            give_back_until(pool, each, bytes);
            return false;
        }
    }
    return true;
}

void pz_budget_limit_memory(pz_budget *budget, size_t bytes) {
    size_t used = pz_budget_memory_used(budget);
    budget->root->byte_limit = bytes > SIZE_MAX - used ? SIZE_MAX : used + bytes;
}

size_t pz_budget_memory_used(const pz_budget *budget) {
    return budget->root->total_bytes;
}

void pz_budget_draw_on(pz_budget *budget, pz_memory_pool *pool) {
    budget->pool = pool;
}

void pz_note_no_memory(pz_budget *budget) {
    if (budget->stopped_by == PZ_NOT_STOPPED) {
        budget->stopped_by = PZ_STOPPED_BY_MEMORY;
    }
}

static size_t in_whole_units(size_t bytes) {
    return (bytes + POOL_UNIT - 1) / POOL_UNIT * POOL_UNIT;
}

static bool add_within_limit(pz_budget *root, size_t bytes) {
    size_t limit = root->byte_limit;
    size_t total = root->total_bytes;
    do {
        if (total > limit || bytes > limit - total) {
            return false;
        }
    } while (!atomic_compare_exchange_weak(&root->total_bytes, &total, total + bytes));
    return true;
}

/* Draws from the pool until the budget's share of it covers `own_bytes`. */
static bool draw_to_cover(pz_budget *budget, size_t own_bytes) {
    pz_budget *root = budget->root;
    if (!root->pool || own_bytes <= budget->bytes_drawn) {
        return true;
    }
    size_t needed = in_whole_units(own_bytes);
    if (!draw_from_all(root->pool, needed - budget->bytes_drawn, root->total_bytes)) {
        return false;
    }
    budget->bytes_drawn = needed;
    return true;
}

bool pz_charge(pz_budget *budget, size_t bytes) {
    if (!add_within_limit(budget->root, bytes)) {
        pz_note_no_memory(budget);
        return false;
    }
    if (!draw_to_cover(budget, budget->own_bytes + bytes)) {
        budget->root->total_bytes -= bytes;
        pz_note_no_memory(budget);
        return false;
    }
    budget->own_bytes += bytes;
    return true;
}

void pz_refund(pz_budget *budget, size_t bytes) {
    if (bytes == 0) {
        return;
    }
    budget->root->total_bytes -= bytes;
    budget->own_bytes -= bytes;
    size_t needed = in_whole_units(budget->own_bytes);
    if (budget->bytes_drawn > needed) {
        give_back_until(budget->root->pool, NULL, budget->bytes_drawn - needed);
        budget->bytes_drawn = needed;
    }
}
