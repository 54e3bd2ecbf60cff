/* Movement: which moves lead out of a cell, and what they cost. A move is a step to a neighbour, or
 * a jump along a link. This is the one statement of it, which the rules and the general search
 * share. The tuned engines restate the cases that they fit. */
#ifndef PZ_GRID_MOVE_RULES_H
#define PZ_GRID_MOVE_RULES_H

#include "grid/terrain/terrain.h"

typedef struct {
    const pz_grid_link *items;
    size_t count;
} link_list;

/* Links between open cells, sorted by `from` and `to`, and only the cheapest for each such pair. */
typedef struct {
    link_list all;
    cell_values first; /* for each `from`, its first index */
} link_table;

/* What makes some moves one-way. */
typedef struct passages {
    cell_values one_way; /* the heading of each such cell's only step */
    link_table links, reversed_links;
} passages;

/* Says why a query's rules of movement are invalid. The reason has no `code` if all is well. */
pz_reason pz_check_movement(const pz_grid *grid, const pz_grid_query *query);

/* Gives the terrain the query's rules of movement, changes, blocked cells and agent. The query must
 * have been checked. False if the budget stops it. */
bool pz_apply_query(terrain *t, pz_arena *arena, const pz_grid_query *query);

/* Whether every move is a step that can be taken back, at a cost that no earlier move affects. */
static inline bool has_plain_steps(const terrain *t) {
    return !t->passages && t->turn_cost == 0;
}

/* The heading of a one-way cell's only step; NO_HEADING for any other cell. */
static inline int only_heading(const terrain *t, pz_pos cell) {
    const cell_value *found = t->passages ? cell_values_find(&t->passages->one_way, cell) : NULL;
    return found ? (int)found->value : NO_HEADING;
}

static inline bool may_leave(const terrain *t, pz_pos cell, int heading) {
    int only = only_heading(t, cell);
    return only == NO_HEADING || only == heading;
}

/* Whether the diagonal rule lets a step pass between the two cells beside it. */
static inline bool clears_corner(const terrain *t, pz_pos from, pz_pos to, int heading) {
    return heading < DIRECTIONS || t->hex ||
           allows_diagonal(t->diagonal, (cost_at(t, (pz_pos){from.row, to.col}) > 0) +
                                            (cost_at(t, (pz_pos){to.row, from.col}) > 0));
}

/* The cost of the step from an open cell to its neighbour `to` on a heading, without any turn. It
 * is 0 if that step is not legal. */
static inline double cost_of_step(const terrain *t, pz_pos from, pz_pos to, int heading) {
    double entered = cost_at(t, to);
    bool is_legal =
        entered > 0 && clears_corner(t, from, to, heading) && may_leave(t, from, heading);
    return is_legal ? step_cost(t, entered, heading) : 0;
}

/* The links out of a cell; if `reversed`, those into it, with `from` and `to` exchanged. */
link_list pz_links_at(const terrain *t, pz_pos cell, bool reversed);

/* The heading on which one cell is the neighbour of another, or NO_HEADING. */
int pz_heading_between(const terrain *t, pz_pos from, pz_pos to);

/* The cost of turning to a heading. */
double pz_cost_of_turn(const terrain *t, facing from, int heading);

typedef struct {
    const char *fault; /* NULL if the move is legal; else the code of the rule that it breaks */
    double cost;
    facing facing; /* after it */
    bool may_be_link;
} move_outcome;

/* The move from one cell to another. Where both a step and a link lead there, a list of cells does
 * not say which was meant. The outcome is then such that the whole path gets its least cost. */
move_outcome pz_judge_move(const terrain *t, facing before, pz_pos from, pz_pos to);

#endif
