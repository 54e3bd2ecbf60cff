/* Callbacks that keep libpng quiet, and take its memory from the budget that is its `mem_ptr`. */
#ifndef BASE_PNG_HOOKS_H
#define BASE_PNG_HOOKS_H

#include <png.h>

#include "puzzled/budget.h"

static inline void ignore_png_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static inline png_voidp allocate_for_png(png_structp png, png_alloc_size_t size) {
    return pz_budget_resize(png_get_mem_ptr(png), NULL, size);
}

static inline void release_for_png(png_structp png, png_voidp block) {
    pz_budget_release(png_get_mem_ptr(png), block);
}

#endif
