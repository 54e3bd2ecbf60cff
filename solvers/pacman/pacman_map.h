/* The members of pz_pacman_map, and the times that moves take. */
#ifndef PZ_PACMAN_PACMAN_MAP_H
#define PZ_PACMAN_PACMAN_MAP_H

#include "core/frame.h"
#include "puzzled/pacman.h"

/* In tenths of a second. */
enum { STEP_TIME = 10, QUICK_STEP_TIME = 5, TONGUE_TIME_PER_CELL = 2 };

enum { NO_PROP = -1 };

struct pz_pacman_map {
    pz_frame frame;
    uint8_t *open;          /* by frame index: 0 for an obstacle, else 1 */
    int pacman, bean, prop; /* frame indices; `prop` may be NO_PROP */
    bool starts_quick;      /* he has had the prop already */
};

#endif
