/* Every single move that a solution might make, with what it needs of each live square. This is all
 * that move_flow.h and move_potentials.h know of a level.
 *
 * The floor cells are numbered as *spots*, so that neighbours have close numbers. A *row* holds a
 * value for each live square, then one for the player, and is padded to `width`. */
#ifndef PZ_SOKOBAN_STEP_GRAPH_H
#define PZ_SOKOBAN_STEP_GRAPH_H

#include "sokoban/board/symmetry.h"

enum { NO_SQUARE = -1, ROW_ALIGNMENT = 4 };

typedef struct {
    int from, to;         /* the player's spots */
    int box_from, box_to; /* the squares of a push; NO_SQUARE for a walk */
} step;

typedef struct {
    const search_direction *search_dir;
    const symmetry_group *symmetries;
    int spot_count, *spot_of, *cell_at;
    int player_column;
    size_t width;
    PZ_ARRAY(step) steps;
    PZ_ARRAY(int) ends; /* the spots on which the last push may leave the player */
    float *bystanders;  /* a row for each step: 1 where a box may stand by during it, else 0 */
} step_graph;

/* The width of the rows of a level. */
static inline size_t row_width(const search_direction *sd) {
    return ((size_t)sd->square_count / ROW_ALIGNMENT + 1) * ROW_ALIGNMENT;
}

/* Builds the graph of the forward direction. False if the budget stops the work. */
bool pz_step_graph_open(step_graph *g, pz_arena *arena, const search_direction *sd,
                        const symmetry_group *symmetries);

#endif
