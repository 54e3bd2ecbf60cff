/* The inside of a pz_sokoban_level: the level as it was written. The readers
 * build it, and the rules, the writer and the solver read it. */
#ifndef PZ_SOKOBAN_LEVEL_H
#define PZ_SOKOBAN_LEVEL_H

#include "core/arena.h"
#include "core/frame.h"
#include "puzzled/sokoban.h"

struct pz_sokoban_level {
    pz_frame frame;
    uint8_t *cells; /* PZ_SOKOBAN_* flags. The frame, and what short rows leave out, is wall */
    int player, box_count;
    pz_notation notation;
    const uint16_t *row_lengths; /* as written */
    bool is_enclosed;            /* false for pbf, where it is not checked */
};

bool pz_all_boxes_on_goals(const pz_sokoban_level *level);

#endif
