/* Finds the simple reasons why a level is unsolvable (a box on a dead square, a goal that no box
 * can reach, frozen boxes) and the cells that cause them. solve.c calls it before any search. */
#include "sokoban/deadlocks/freeze.h"
#include "sokoban/engines/engines.h"

typedef PZ_ARRAY(pz_pos) cell_list;

static bool is_stranded(const solve_context *ctx, pz_pos pos, unsigned flag) {
    const board *b = &ctx->prepared->board;
    unsigned flags = pz_sokoban_cell(b->level, pos) & (PZ_SOKOBAN_BOX | PZ_SOKOBAN_GOAL);
    int cell = flags == flag ? pz_board_cell(b, pos) : NO_CELL;
    return flags == flag && (cell == NO_CELL || !has(ctx->prepared->forward.live, cell));
}

/* Lists the boxes off goals, or the goals without boxes, that are walled off or on dead squares. */
static bool list_stranded(solve_context *ctx, unsigned flag, cell_list *cells) {
    pz_pos size = pz_sokoban_size(ctx->prepared->board.level);
    for (pz_pos pos = {0, 0}; pos.row < size.row; pos.row++) {
        for (pos.col = 0; pos.col < size.col; pos.col++) {
            if (is_stranded(ctx, pos, flag) && !PZ_APPEND(ctx->arena, cells, pos)) {
                return false;
            }
        }
    }
    return true;
}

static bool list_frozen(solve_context *ctx, cell_list *cells) {
    const board *b = &ctx->prepared->board;
    DECLARE_CELL_SET(frozen, b);
    if (!find_frozen(&ctx->prepared->forward, b->boxes, frozen) || is_subset(b, frozen, b->goals)) {
        return true;
    }
    /* Only one connected group is reported: boxes frozen on goals elsewhere do no harm. */
    DECLARE_CELL_SET(group, b);
    FOR_EACH_CELL_WHERE (box, tile, b, frozen[tile] & ~b->goals[tile]) {
        pz_flood(b, frozen, box, group);
        FOR_EACH_CELL (cell, b, group) {
            if (!PZ_APPEND(ctx->arena, cells, pz_board_pos(b, cell))) {
                return false;
            }
        }
        return true;
    }
    return true;
}

static bool list_dead_boxes(solve_context *ctx, cell_list *cells) {
    return list_stranded(ctx, PZ_SOKOBAN_BOX, cells);
}

static bool list_lost_goals(solve_context *ctx, cell_list *cells) {
    return list_stranded(ctx, PZ_SOKOBAN_GOAL, cells);
}

static const struct {
    bool (*list)(solve_context *ctx, cell_list *cells);
    const char *code, *detail;
} FAULTS[] = {
    {list_dead_boxes, "dead_square",
     "A box is on a dead square: no pushes lead from there to a goal."},
    {list_lost_goals, "unreachable_goal", "There is a goal that no box can be pushed to."},
    {list_frozen, "frozen", "Some boxes block one another for good, and not all are on goals."},
};

bool pz_diagnose(solve_context *ctx, pz_result *result) {
    cell_list cells = {0};
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
        if (!FAULTS[i].list(ctx, &cells)) {
            *result = pz_stopped(ctx->budget);
            return true;
        }
        if (cells.count > 0) {
            *result = pz_with_reason_cells(
                ctx->budget, pz_unsolvable(ctx->budget, FAULTS[i].code, FAULTS[i].detail),
                cells.items, cells.count);
            return true;
        }
    }
    return false;
}
