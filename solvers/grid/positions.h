/* A position in the game of a grid, and its forms as text and as bytes. */
#ifndef PZ_GRID_POSITIONS_H
#define PZ_GRID_POSITIONS_H

#include "grid/terrain/move_rules.h"

/* As text it is "row,col,via_passed". With PZ_VIA_BEST, a digit for each `via` cell follows a
 * semicolon: 1 if it has been passed. A heading follows an '@' as its pz_heading, and its
 * `turn_limit`, if any, follows a '/' as the bits of the double in hexadecimal. */
typedef struct {
    pz_pos cell;
    int via_passed; /* how many */
    pz_heading heading;
    double turn_limit;
    uint64_t is_passed[PZ_GRID_MAX_STOPS / 64 + 1]; /* with PZ_VIA_BEST, a bit for each */
} grid_position;

static inline facing facing_of(const grid_position *at) {
    return (facing){at->heading, at->turn_limit};
}

static inline void set_facing(grid_position *at, facing f) {
    at->heading = f.heading;
    at->turn_limit = f.turn_limit;
}

static inline bool has_passed(const pz_grid_query *query, const grid_position *at, size_t via) {
    return query->via_order == PZ_VIA_BEST ? at->is_passed[via / 64] >> via % 64 & 1
                                           : via < (size_t)at->via_passed;
}

/* Puts the mover on a cell, and so passes those `via` cells that are due there. */
void pz_enter_cell(const pz_grid_query *query, grid_position *at, pz_pos cell);

/* These three are the hooks of pz_rules. The game's `puzzle` is the terrain as the query sees it,
 * and its `options` are the query. */
const char *pz_write_grid_position(pz_budget *budget, const pz_game *game, const void *position);
bool pz_read_grid_position(pz_budget *budget, const pz_game *game, const char *text,
                           void *position);
pz_text pz_grid_canonical_form(pz_budget *budget, const pz_game *game, const void *position);

#endif
