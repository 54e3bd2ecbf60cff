/* The least time to the bean from every cell of a map, by one search backward from the shots. */
#ifndef PZ_PACMAN_TIMES_TO_GO_H
#define PZ_PACMAN_TIMES_TO_GO_H

#include "core/arena.h"
#include "pacman/pacman_map.h"

#define NO_WAY_TO_BEAN UINT32_MAX

/* By frame index: the least time with the prop, and without it. */
typedef struct {
    uint32_t *quick, *slow;
} pz_pacman_times;

/* Fills in both arrays, in the arena. False if the budget stops it. */
bool pz_pacman_times_to_bean(pz_arena *arena, const pz_pacman_map *map, pz_pacman_times *times);

#endif
