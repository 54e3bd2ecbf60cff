/* Counts memory against a budget's limit and against its pool. It allocates nothing: arena.c calls
 * it around each malloc and free. */
#ifndef PZ_CORE_MEMORY_LIMITS_H
#define PZ_CORE_MEMORY_LIMITS_H

#include "core/budget_members.h"

/* Counts `bytes` against the memory limit and the pool, or returns false if either refuses. A
 * refusal is noted in `stopped_by`, but later polls still succeed, so the search may go on by a
 * method that needs less memory. */
bool pz_charge(pz_budget *budget, size_t bytes);

/* Undoes pz_charge. */
void pz_refund(pz_budget *budget, size_t bytes);

/* Sets `stopped_by` to memory, unless another limit came first. */
void pz_note_no_memory(pz_budget *budget);

#endif
