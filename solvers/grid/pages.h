/* An array with an entry for each cell, whose pages are made when they are first touched. So a
 * query costs time and memory for what it touches, and hardly for the size of the map. */
#ifndef PZ_GRID_PAGES_H
#define PZ_GRID_PAGES_H

#include "core/arena.h"

enum { PAGE_CELLS = 64, CHUNK_PAGES = 256 };

typedef struct {
    pz_arena *arena;
    size_t page_size;
    uint32_t *numbers; /* of the pages, from 1; 0 for one that is not made */
    PZ_ARRAY(char *) chunks;
    uint32_t count;
} pages;

static inline bool pages_open(pages *p, pz_arena *arena, size_t cells, size_t page_size) {
    *p = (pages){arena, page_size, PZ_NEW_ZEROED(arena, uint32_t, cells / PAGE_CELLS + 1), {0}, 0};
    return p->numbers != NULL;
}

/* NULL if the cell's page has not been made. */
static inline void *page_of(const pages *p, size_t cell) {
    uint32_t number = p->numbers[cell / PAGE_CELLS];
    return number-- && p->chunks.items
               ? p->chunks.items[number / CHUNK_PAGES] + number % CHUNK_PAGES * p->page_size
               : NULL;
}

/* A new page is zeros. NULL when the budget refuses. */
static inline void *touch_page(pages *p, size_t cell) {
    void *page = page_of(p, cell);
    if (page) {
        return page;
    }
    if (p->count % CHUNK_PAGES == 0) {
        char *chunk = PZ_NEW(p->arena, char, CHUNK_PAGES * p->page_size);
        if (!chunk || !PZ_APPEND(p->arena, &p->chunks, chunk)) {
            return NULL;
        }
    }
    p->numbers[cell / PAGE_CELLS] = ++p->count;
    return __builtin_memset(page_of(p, cell), 0, p->page_size);
}

#endif
