/* The rules of the grid, as a game. A move is the cell that it enters. The rules know nothing of
 * how a path was found. */
#include "grid/rules.h"

#include "grid/costs_to_go.h"
#include "grid/positions.h"
#include "grid/prepared/prepared_map.h"
#include "grid/terrain/octile_line.h"
#include "play/replay.h"

/* The game's `puzzle` is the terrain as the query sees it, and its `options` are the query. */
typedef struct {
    terrain terrain;
    const pz_grid *grid; /* as it was given */
} grid_game;

static void set_start(const pz_game *game, void *position) {
    const pz_grid_query *query = game->options;
    *(grid_position *)position = (grid_position){0};
    set_facing(position, ((const terrain *)game->puzzle)->facing);
    pz_enter_cell(query, position, query->start);
}

static bool is_goal(const pz_grid_query *query, pz_pos cell) {
    pz_cells goals = pz_goals_of(query);
    for (size_t i = 0; i < goals.count; i++) {
        if (same_cell(cell, goals.items[i])) {
            return true;
        }
    }
    return false;
}

static bool is_solved(const pz_game *game, const void *position) {
    const grid_position *at = position;
    const pz_grid_query *query = game->options;
    return is_goal(query, at->cell) && (size_t)at->via_passed == query->via_count &&
           cost_at(game->puzzle, at->cell) > 0;
}

static size_t list_moves(const pz_game *game, const void *position, pz_move *moves) {
    const terrain *t = game->puzzle;
    pz_pos cell = ((const grid_position *)position)->cell;
    size_t count = 0;
    for (int heading = 0; heading < HEADINGS; heading++) {
        if (has_heading(t, heading)) {
            moves[count++] = (pz_move){.cell = step_on(t->hex, cell, heading)};
        }
    }
    link_list links = pz_links_at(t, cell, false);
    for (size_t i = 0; i < links.count; i++) {
        if (pz_heading_between(t, cell, links.items[i].to) == NO_HEADING) {
            moves[count++] = (pz_move){.cell = links.items[i].to};
        }
    }
    return count;
}

/* The heading that a letter names, or NO_HEADING if the grid has no such step. */
static int heading_of_letter(const terrain *t, char letter) {
    const terrain squares = {.diagonal = PZ_DIAGONAL_ALWAYS};
    const pz_pos origin = {0, 0};
    int heading = pz_heading_between(&squares, origin, pz_cell_towards(origin, letter));
    return has_heading(t, heading) ? heading : NO_HEADING;
}

static pz_step make_move(pz_budget *budget, const pz_game *game, void *position, pz_move move) {
    (void)budget;
    const terrain *t = game->puzzle;
    grid_position *at = position;
    if (move.letter) {
        int heading = heading_of_letter(t, move.letter);
        if (heading == NO_HEADING) {
            return pz_illegal_step("not_adjacent");
        }
        move = (pz_move){.cell = step_on(t->hex, at->cell, heading)};
    }
    move_outcome outcome = pz_judge_move(t, facing_of(at), at->cell, move.cell);
    if (outcome.fault) {
        return pz_illegal_step(outcome.fault);
    }
    set_facing(at, outcome.facing);
    pz_enter_cell(game->options, at, move.cell);
    pz_step step = pz_legal_step(move, outcome.cost);
    /* Any other move can be taken back. */
    step.may_lose = outcome.may_be_link || only_heading(t, move.cell) != NO_HEADING;
    return step;
}

/* On a prepared map the replay would take longer than the search. This makes moves on a grid of
 * bytes, with no branch that depends on their direction. `rule` is a constant in each call. */
static inline __attribute__((always_inline)) size_t
move_on_bytes(pz_diagonal rule, pz_grid grid, pz_pos *cell, pz_moves moves, double *cost) {
    size_t at = 0;
    int64_t of_all = 0; /* the cells entered, summed without rounding */
    int64_t of_diagonals = 0;
    pz_pos from = *cell;
    const uint8_t *left = grid.byte_costs + grid_index(&grid, from);
    for (; at < moves.count && grid_holds(&grid, moves.cells[at]); at++) {
        pz_pos to = moves.cells[at];
        ptrdiff_t down = to.row - from.row;
        ptrdiff_t right = to.col - from.col;
        bool is_step = rule == PZ_DIAGONAL_NEVER ? (down ^ right) & 1 : down | right;
        if ((size_t)(down + 1) > 2 || (size_t)(right + 1) > 2 || !is_step) {
            break;
        }
        /* The two cells beside a straight step are its own ends, which are open. */
        const uint8_t *one_side = left + right;
        const uint8_t *other_side = left + down * grid.cols;
        const uint8_t *entered = other_side + right;
        bool cuts_corner = (rule == PZ_DIAGONAL_BOTH_SIDES_OPEN && (!*one_side || !*other_side)) ||
                           (rule == PZ_DIAGONAL_ONE_SIDE_OPEN && !(*one_side | *other_side));
        if (*entered == 0 || cuts_corner) {
            break;
        }
        of_all += *entered;
        of_diagonals += rule == PZ_DIAGONAL_NEVER ? 0 : (down & right & 1) * *entered;
        from = to;
        left = entered;
    }
    *cell = from;
    *cost += (double)(of_all - of_diagonals) + SQRT_2 * (double)of_diagonals;
    return at;
}

/* The same on hexagons. */
static size_t move_on_hexagons(pz_hex hex, pz_grid grid, pz_pos *cell, pz_moves moves,
                               double *cost) {
    size_t at = 0;
    int64_t sum = 0;
    for (; at < moves.count && grid_holds(&grid, moves.cells[at]); at++) {
        uint8_t entered = grid.byte_costs[grid_index(&grid, moves.cells[at])];
        if (entered == 0 || hex_distance(hex, *cell, moves.cells[at]) != 1) {
            break;
        }
        sum += entered;
        *cell = moves.cells[at];
    }
    *cost += (double)sum;
    return at;
}

/* How many of the moves come before any that a change may bear on. One beside a diagonal may. */
static size_t moves_before_a_change(const terrain *t, pz_moves moves) {
    if (t->changes.count == 0) {
        return moves.count;
    }
    size_t count = 0;
    while (t->diagonal == PZ_DIAGONAL_NEVER && count < moves.count &&
           grid_holds(&t->grid, moves.cells[count]) &&
           !cell_values_find(&t->changes, moves.cells[count])) {
        count++;
    }
    return count;
}

static size_t make_moves_quickly(const pz_game *game, void *position, pz_moves moves,
                                 double *cost) {
    const terrain *t = game->puzzle;
    grid_position *at = position;
    if (!moves.cells || !t->grid.byte_costs || !has_plain_steps(t) || !(cost_at(t, at->cell) > 0) ||
        (size_t)at->via_passed < ((const pz_grid_query *)game->options)->via_count) {
        return 0;
    }
    moves.count = moves_before_a_change(t, moves);
    if (t->hex) {
        return move_on_hexagons(t->hex, t->grid, &at->cell, moves, cost);
    }
    switch (t->diagonal) {
    case PZ_DIAGONAL_NEVER:
        return move_on_bytes(PZ_DIAGONAL_NEVER, t->grid, &at->cell, moves, cost);
    case PZ_DIAGONAL_BOTH_SIDES_OPEN:
        return move_on_bytes(PZ_DIAGONAL_BOTH_SIDES_OPEN, t->grid, &at->cell, moves, cost);
    case PZ_DIAGONAL_ONE_SIDE_OPEN:
        return move_on_bytes(PZ_DIAGONAL_ONE_SIDE_OPEN, t->grid, &at->cell, moves, cost);
    default:
        return move_on_bytes(PZ_DIAGONAL_ALWAYS, t->grid, &at->cell, moves, cost);
    }
}

static pz_result solve(pz_budget *budget, const pz_game *game, const void *position, pz_aim aim) {
    (void)aim;
    const grid_position *at = position;
    const pz_grid_query *whole = game->options;
    pz_grid_query query = *whole;
    query.start = at->cell;
    query.heading = at->heading;
    query.first_turn_limit = at->turn_limit;
    query.via_count -= (size_t)at->via_passed;
    query.via = query.via_count > 0 ? query.via + at->via_passed : NULL;
    pz_pos stops_left[PZ_GRID_MAX_STOPS];
    if (query.via_order == PZ_VIA_BEST) {
        for (size_t via = 0, count = 0; via < whole->via_count; via++) {
            if (!has_passed(whole, at, via)) {
                stops_left[count++] = whole->via[via];
            }
        }
        query.via = stops_left;
    }
    return pz_grid_solve(budget, ((const grid_game *)game->puzzle)->grid, &query);
}

static bool has_diagonals(const pz_game *game) {
    return steps_of(game->puzzle).count > DIRECTIONS;
}

static bool bound_costs_to_go(pz_budget *budget, const pz_game *game, const void *const *positions,
                              size_t count, pz_bounds *bounds) {
    return pz_grid_costs_to_go(budget, ((const grid_game *)game->puzzle)->grid, game->options,
                               positions, count, bounds);
}

static const pz_rules RULES = {.move_form = PZ_CELL_MOVES,
                               .has_diagonals = has_diagonals,
                               .bound_costs_to_go = bound_costs_to_go,
                               .set_start = set_start,
                               .is_solved = is_solved,
                               .list_moves = list_moves,
                               .make_move = make_move,
                               .make_moves_quickly = make_moves_quickly,
                               .write_position = pz_write_grid_position,
                               .read_position = pz_read_grid_position,
                               .canonical_form = pz_grid_canonical_form,
                               .solve = solve};

static pz_game game_on(const terrain *t, const pz_grid_query *query) {
    size_t links = t->passages ? t->passages->links.all.count : 0;
    return (pz_game){&RULES, t, query, sizeof(grid_position), HEADINGS + links};
}

static pz_game game_in(pz_arena *arena, const pz_grid *grid, const pz_grid_query *query) {
    grid_game *own = PZ_NEW(arena, grid_game, 1);
    if (!own) {
        return (pz_game){0};
    }
    *own = (grid_game){query->map ? query->map->terrain : (terrain){.grid = *grid}, grid};
    terrain *t = &own->terrain;
    bool is_valid = !pz_check_changes(&t->grid, query->changes, query->change_count).code &&
                    !pz_check_movement(&t->grid, query).code;
    return is_valid && pz_apply_query(t, arena, query) ? game_on(t, query) : (pz_game){0};
}

pz_game pz_grid_as_game(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query) {
    return game_in(&budget->kept, grid, query);
}

/* The rule that the path breaks before its first move, or NULL. */
static const char *fault_of_start(const terrain *t, const pz_grid_query *query, pz_cells path) {
    if (path.count == 0 || !same_cell(path.items[0], query->start)) {
        return "wrong_start";
    }
    return cost_at(t, query->start) > 0 ? NULL : "blocked";
}

pz_replay pz_replay_on(pz_budget *budget, const terrain *t, const pz_grid_query *query,
                       pz_cells path) {
    const char *fault = fault_of_start(t, query, path);
    pz_game game = game_on(t, query);
    return fault ? (pz_replay){.code = fault}
                 : pz_replay_moves(budget, &game, (pz_moves){NULL, path.items + 1, path.count - 1});
}

pz_replay pz_replay_runs(pz_budget *budget, const terrain *t, const step_planes *steps,
                         const pz_grid_query *query, pz_cells path) {
    pz_replay replay = {.code = fault_of_start(t, query, path)};
    int64_t diagonals = 0;
    for (size_t i = 1; !replay.code && i < path.count; i++) {
        pz_pos from = path.items[i - 1];
        pz_pos to = path.items[i];
        int count = octile_steps(from, to);
        pz_pos end = after_steps(from, step_towards(from, to), count);
        if (!grid_holds(&t->grid, to) || !same_cell(end, to) || !is_legal_run(steps, from, to)) {
            replay.code = "blocked";
        } else {
            replay.step += (size_t)count;
            diagonals += manhattan(from, to) - count;
        }
    }
    replay.cost = (double)((int64_t)replay.step - diagonals) * t->least +
                  SQRT_2 * ((double)diagonals * t->least);
    replay.legal = !replay.code && pz_spend(budget, 2 * path.count);
    replay.solved = replay.legal && is_goal(query, path.items[path.count - 1]);
    return replay;
}

pz_replay pz_grid_replay(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                         const pz_pos *path, size_t path_length) {
    pz_arena scratch = pz_arena_open(budget);
    pz_game game = game_in(&scratch, grid, query);
    pz_replay replay = {.code = budget->stopped_by ? NULL : "invalid_puzzle"};
    if (game.rules) {
        replay = pz_replay_on(budget, game.puzzle, query, (pz_cells){path, path_length});
    }
    pz_arena_close(&scratch);
    return replay;
}
