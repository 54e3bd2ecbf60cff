/* Arenas: each block comes from malloc, with a header that links it into its arena's list. */
#include "core/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_BLOCK = 4 << 20, DOUBLING_LIMIT = 64 << 20 };

/* The header before the bytes of every allocation. */
typedef struct pz_block {
    alignas(max_align_t) struct pz_block *previous;
    struct pz_block *next;
    size_t bytes; /* this header included */
} pz_block;

static void link_block(pz_arena *arena, pz_block *block) {
    block->previous = NULL;
    block->next = arena->blocks;
    if (block->next) {
        block->next->previous = block;
    }
    arena->blocks = block;
}

static void unlink_block(pz_arena *arena, const pz_block *block) {
    if (block->previous) {
        block->previous->next = block->next;
    } else {
        arena->blocks = block->next;
    }
    if (block->next) {
        block->next->previous = block->previous;
    }
}

/* Search tables are read at random, so with small pages most reads would miss the TLB. The range
 * is rounded outward: advice on a part would split the mapping, and realloc would have to copy. */
static void prefer_huge_pages(pz_block *block) {
#ifdef MADV_HUGEPAGE
    if (block->bytes >= HUGE_BLOCK) {
        size_t into_page = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        (void)madvise((char *)block - into_page, block->bytes + into_page, MADV_HUGEPAGE);
    }
#endif
}

static void *allocate(pz_arena *arena, pz_block *old, size_t count, size_t item_size, bool zeroed) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, item_size, &bytes) || bytes > PTRDIFF_MAX / 2) {
        pz_note_no_memory(arena->budget);
        return NULL;
    }
    bytes += sizeof(pz_block);
    size_t held = old ? old->bytes : 0;
    size_t added = bytes > held ? bytes - held : 0;
    if (!pz_charge(arena->budget, added)) {
        return NULL;
    }
    pz_block *block = zeroed ? calloc(1, bytes) : realloc(old, bytes);
    if (!block) {
        pz_refund(arena->budget, added);
        pz_note_no_memory(arena->budget);
        return NULL;
    }
    if (held) {
        unlink_block(arena, block);
        pz_refund(arena->budget, held + added - bytes);
    }
    block->bytes = bytes;
    link_block(arena, block);
    prefer_huge_pages(block);
    return block + 1;
}

void *pz_resize(pz_arena *arena, void *items, size_t count, size_t item_size) {
    return allocate(arena, items ? (pz_block *)items - 1 : NULL, count, item_size, false);
}

void *pz_alloc_zeroed(pz_arena *arena, size_t count, size_t item_size) {
    return allocate(arena, NULL, count, item_size, true);
}

void pz_release(pz_arena *arena, void *items) {
    if (items) {
        pz_block *block = (pz_block *)items - 1;
        unlink_block(arena, block);
        pz_refund(arena->budget, block->bytes);
        free(block);
    }
}

void pz_arena_close(pz_arena *arena) {
    size_t bytes = 0;
    while (arena->blocks) {
        pz_block *block = arena->blocks;
        arena->blocks = block->next;
        bytes += block->bytes;
        free(block);
    }
    pz_refund(arena->budget, bytes);
}

/* Large arrays grow by a quarter, so that little of the budget is held unused. */
bool pz_grow(pz_arena *arena, void *items_address, size_t *capacity, size_t needed,
             size_t item_size) {
    size_t step = *capacity * item_size < DOUBLING_LIMIT ? *capacity + 16 : *capacity / 4;
    size_t larger = *capacity + step > needed ? *capacity + step : needed;
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = pz_resize(arena, items, larger, item_size);
    if (!items) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = larger;
    return true;
}
