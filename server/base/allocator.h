/* Tunes glibc's malloc so that the process's resident memory stays close to what the memory pool
 * has handed out. The server calls it at start-up, from the event loop and from the workers. */
#ifndef BASE_ALLOCATOR_H
#define BASE_ALLOCATOR_H

#include "puzzled/budget.h"

/* Sets malloc's parameters for a light load. Call it once, before any thread starts. */
void allocator_init(void);

/* Switches malloc between its settings for light and heavy load, according to how much of `memory`
 * (which may be NULL) is in use. Call it often while memory is being allocated. It is cheap, and
 * any thread may call it. */
void allocator_follow(const pz_memory_pool *memory);

#endif
