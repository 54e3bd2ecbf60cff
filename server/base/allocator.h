/* Keeps resident memory near what the memory pool has handed out. */
#ifndef BASE_ALLOCATOR_H
#define BASE_ALLOCATOR_H

#include "puzzled/budget.h"

void allocator_init(void);

/* To be called often while memory is being taken. It is cheap, and for any thread. */
void allocator_follow(const pz_memory_pool *memory);

#endif
