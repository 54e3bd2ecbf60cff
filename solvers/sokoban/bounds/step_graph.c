/* Lists the steps of a level, and the boxes that may stand by during each. */
#include "sokoban/bounds/step_graph.h"

#include "core/budget_internal.h"
#include "sokoban/deadlocks/freeze.h"

/* In breadth-first order. */
static void number_spots(step_graph *g, const board *b) {
    DECLARE_CELL_SET(unseen, b);
    set_copy(b, unseen, b->floor);
    g->cell_at[g->spot_count++] = first_cell(b, unseen);
    set_remove(unseen, g->cell_at[0]);
    for (int spot = 0; spot < g->spot_count; spot++) {
        g->spot_of[g->cell_at[spot]] = spot;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = b->next[g->cell_at[spot]][direction];
            if (has(unseen, next)) {
                set_remove(unseen, next);
                g->cell_at[g->spot_count++] = next;
            }
        }
    }
}

/* Adds the walk and the push that end on a spot. */
static bool add_steps_to(step_graph *g, pz_arena *arena, int spot, int direction, bool *is_end) {
    const search_direction *sd = g->search_dir;
    const board *b = sd->board;
    int cell = g->cell_at[spot];
    int behind = b->next[cell][opposite(direction)];
    int ahead = b->next[cell][direction];
    if (!has(b->floor, behind)) {
        return true;
    }
    step s = {g->spot_of[behind], spot, NO_SQUARE, NO_SQUARE};
    if (!PZ_APPEND(arena, &g->steps, s)) {
        return false;
    }
    if (!has(sd->movable[direction], cell)) {
        return true;
    }
    *is_end |= has(b->goals, ahead) && !has(b->goals, cell) && !has(b->goals, behind);
    s.box_from = sd->square_of[cell];
    s.box_to = sd->square_of[ahead];
    return PZ_APPEND(arena, &g->steps, s);
}

/* Whether two boxes freeze each other, so that they can't have come from the start or can't reach
 * the goals. */
static bool are_dead_together(const search_direction *sd, int one, int other) {
    DECLARE_CELL_SET(pair, sd->board);
    set_clear(sd->board, pair);
    set_add(pair, one);
    set_add(pair, other);
    return is_freeze_deadlock(sd, pair, one) || is_freeze_deadlock(sd->reverse, pair, one);
}

static bool may_stand_by(const step_graph *g, step s, int square) {
    const search_direction *sd = g->search_dir;
    int cell = sd->cell_of[square];
    if (cell == g->cell_at[s.from] || cell == g->cell_at[s.to] || square == s.box_to) {
        return false;
    }
    return s.box_to == NO_SQUARE || !(are_dead_together(sd, sd->cell_of[s.box_from], cell) ||
                                      are_dead_together(sd, sd->cell_of[s.box_to], cell));
}

static bool find_bystanders(step_graph *g, pz_arena *arena) {
    g->bystanders = PZ_NEW_ZEROED(arena, float, g->steps.count * g->width);
    for (size_t i = 0; g->bystanders && i < g->steps.count; i++) {
        for (int square = 0; square < g->player_column; square++) {
            g->bystanders[i * g->width + (size_t)square] =
                may_stand_by(g, g->steps.items[i], square);
        }
        if (!pz_spend(arena->budget, 4 * g->width)) {
            return false;
        }
    }
    return g->bystanders != NULL;
}

bool pz_step_graph_open(step_graph *g, pz_arena *arena, const search_direction *sd,
                        const symmetry_group *symmetries) {
    const board *b = sd->board;
    *g = (step_graph){.search_dir = sd,
                      .symmetries = symmetries,
                      .spot_of = PZ_NEW(arena, int, cell_count(b)),
                      .cell_at = PZ_NEW(arena, int, (size_t)b->floor_count),
                      .player_column = sd->square_count,
                      .width = row_width(sd)};
    if (!g->spot_of || !g->cell_at) {
        return false;
    }
    number_spots(g, b);
    for (int spot = 0; spot < g->spot_count; spot++) {
        bool is_end = false;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            if (!add_steps_to(g, arena, spot, direction, &is_end)) {
                return false;
            }
        }
        if (is_end && !PZ_APPEND(arena, &g->ends, spot)) {
            return false;
        }
    }
    return find_bystanders(g, arena);
}
