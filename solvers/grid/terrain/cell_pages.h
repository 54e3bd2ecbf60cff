/* A sparse array with an entry for each cell, in which searches keep their state. A page of 64
 * consecutive cells is allocated when it is first touched, and is found through two levels of
 * directories. So a query's time and memory depend on the cells it touches, not on the grid. */
#ifndef PZ_GRID_CELL_PAGES_H
#define PZ_GRID_CELL_PAGES_H

#include <string.h>

#include "core/arena.h"

enum { PAGE_CELLS = 64, DIRECTORY_PAGES = 256, DIRECTORY_CELLS = PAGE_CELLS * DIRECTORY_PAGES };

typedef struct {
    pz_arena *arena;
    size_t page_size;    /* a multiple of 8 */
    void ***directories; /* each is NULL, or DIRECTORY_PAGES pointers that may be NULL */

    /* Pages and directories are cut from blocks, each larger than the one before. */
    char *unused;
    size_t unused_bytes, block_bytes;
} cell_pages;

/* Makes an array with no pages yet. False when the budget refuses the memory. */
static inline bool cell_pages_open(cell_pages *pages, pz_arena *arena, size_t cells,
                                   size_t page_size) {
    *pages = (cell_pages){.arena = arena, .page_size = page_size, .block_bytes = 4096};
    pages->directories = PZ_NEW_ZEROED(arena, void **, cells / DIRECTORY_CELLS + 1);
    return pages->directories != NULL;
}

/* The page of a cell, or NULL if it has not been touched. */
static inline void *page_of(const cell_pages *pages, size_t cell) {
    void **directory = pages->directories[cell / DIRECTORY_CELLS];
    return directory ? directory[cell / PAGE_CELLS % DIRECTORY_PAGES] : NULL;
}

/* Cuts zeroed bytes from the current block, for touch_page. */
static inline void *cut_zeroed(cell_pages *pages, size_t bytes) {
    enum { LARGEST_BLOCK = 1 << 20 };
    if (pages->unused_bytes < bytes) {
        pages->block_bytes *= pages->block_bytes < LARGEST_BLOCK ? 2 : 1;
        pages->unused = PZ_NEW(pages->arena, char, pages->block_bytes);
        pages->unused_bytes = pages->unused ? pages->block_bytes : 0;
    }
    if (!pages->unused) {
        return NULL;
    }
    pages->unused += bytes;
    pages->unused_bytes -= bytes;
    return memset(pages->unused - bytes, 0, bytes);
}

/* The page of a cell; a new one is all zeros. NULL when the budget refuses the memory. */
static inline void *touch_page(cell_pages *pages, size_t cell) {
    void ***directory = &pages->directories[cell / DIRECTORY_CELLS];
    if (!*directory && !(*directory = cut_zeroed(pages, DIRECTORY_PAGES * sizeof(void *)))) {
        return NULL;
    }
    void **page = &(*directory)[cell / PAGE_CELLS % DIRECTORY_PAGES];
    if (!*page) {
        *page = cut_zeroed(pages, pages->page_size);
    }
    return *page;
}

#endif
