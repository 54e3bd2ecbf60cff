/* The rules of the grid, as a game. A move is the cell that it enters. The rules know nothing of
 * how a path was found. */
#include "grid/rules.h"

#include "grid/costs_to_go.h"
#include "grid/prepared/prepared_map.h"
#include "play/replay.h"
#include "play/symmetry.h"

/* As text, a position is "row,col,via_passed". */
typedef struct {
    pz_pos cell;
    int via_passed;
} grid_position;

/* The game's `puzzle` is the terrain as the query sees it, and its `options` are the query. */
typedef struct {
    terrain terrain;
    const pz_grid *grid; /* as it was given */
} grid_game;

static void enter(const pz_grid_query *query, grid_position *at, pz_pos cell) {
    at->cell = cell;
    while ((size_t)at->via_passed < query->via_count &&
           same_cell(cell, query->via[at->via_passed])) {
        at->via_passed++;
    }
}

static void set_start(const pz_game *game, void *position) {
    const pz_grid_query *query = game->options;
    *(grid_position *)position = (grid_position){0};
    enter(query, position, query->start);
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
    (void)game;
    for (int heading = 0; heading < HEADINGS; heading++) {
        moves[heading] =
            (pz_move){.cell = step_from(((const grid_position *)position)->cell, heading)};
    }
    return HEADINGS;
}

/* NULL if the step is legal. */
static const char *fault_in_step(const terrain *t, pz_pos from, pz_pos to) {
    if (!(cost_at(t, from) > 0 && cost_at(t, to) > 0)) {
        return "blocked";
    }
    int rows = abs(to.row - from.row);
    int cols = abs(to.col - from.col);
    if (rows + cols == 1) {
        return NULL;
    }
    if (rows != 1 || cols != 1 || t->diagonal == PZ_DIAGONAL_NEVER) {
        return "not_adjacent";
    }
    int open_sides =
        (cost_at(t, (pz_pos){from.row, to.col}) > 0) + (cost_at(t, (pz_pos){to.row, from.col}) > 0);
    return allows_diagonal(t->diagonal, open_sides) ? NULL : "cuts_corner";
}

static pz_step make_move(pz_budget *budget, const pz_game *game, void *position, pz_move move) {
    (void)budget;
    grid_position *at = position;
    if (move.letter) {
        move = (pz_move){.cell = pz_cell_towards(at->cell, move.letter)};
    }
    const char *fault = fault_in_step(game->puzzle, at->cell, move.cell);
    if (fault) {
        return pz_illegal_step(fault);
    }
    bool is_diagonal = at->cell.row != move.cell.row && at->cell.col != move.cell.col;
    enter(game->options, at, move.cell);
    return pz_legal_step(move, (is_diagonal ? SQRT_2 : 1) * cost_at(game->puzzle, move.cell));
}

/* On a prepared map the replay would take longer than the search. This makes moves on a grid of
 * bytes, with no branch that depends on their direction. `rule` is a constant in each call. */
static inline __attribute__((always_inline)) size_t
move_on_bytes(pz_diagonal rule, pz_grid grid, pz_pos *cell, pz_moves moves, double *cost) {
    /* By the step's rows and columns, each plus 1. */
    static const double LENGTHS[3][4] = {{SQRT_2, 1, SQRT_2}, {1, 0, 1}, {SQRT_2, 1, SQRT_2}};
    size_t at = 0;
    double sum = *cost;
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
        sum += LENGTHS[down + 1][right + 1] * *entered;
        from = to;
        left = entered;
    }
    *cell = from;
    *cost = sum;
    return at;
}

static size_t make_moves_quickly(const pz_game *game, void *position, pz_moves moves,
                                 double *cost) {
    const terrain *t = game->puzzle;
    grid_position *at = position;
    if (!moves.cells || !t->grid.byte_costs || t->changes.count > 0 ||
        !(cost_at(t, at->cell) > 0) ||
        (size_t)at->via_passed < ((const pz_grid_query *)game->options)->via_count) {
        return 0;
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

static const char *write_position(pz_budget *budget, const pz_game *game, const void *position) {
    (void)game;
    const grid_position *at = position;
    return pz_format_position(budget, "%d,%d,%d", at->cell.row, at->cell.col, at->via_passed);
}

static bool read_position(pz_budget *budget, const pz_game *game, const char *text,
                          void *position) {
    (void)budget;
    const pz_grid_query *query = game->options;
    int numbers[3];
    if (!pz_read_numbers(text, numbers, 3) || (size_t)numbers[2] > query->via_count ||
        !(cost_at(game->puzzle, (pz_pos){numbers[0], numbers[1]}) > 0)) {
        return false;
    }
    *(grid_position *)position = (grid_position){.via_passed = numbers[2]};
    enter(query, position, (pz_pos){numbers[0], numbers[1]});
    return true;
}

static pz_result solve(pz_budget *budget, const pz_game *game, const void *position, pz_aim aim) {
    (void)aim;
    const grid_position *at = position;
    pz_grid_query query = *(const pz_grid_query *)game->options;
    query.start = at->cell;
    query.via_count -= (size_t)at->via_passed;
    query.via = query.via_count > 0 ? query.via + at->via_passed : NULL;
    return pz_grid_solve(budget, ((const grid_game *)game->puzzle)->grid, &query);
}

static double value_at(const void *t, pz_pos cell, unsigned symmetry) {
    (void)symmetry;
    return cost_at(t, cell);
}

static pz_text canonical_form(pz_budget *budget, const pz_game *game, const void *position) {
    const terrain *t = game->puzzle;
    const grid_position *at = position;
    const pz_grid_query *query = game->options;
    size_t via_left = query->via_count - (size_t)at->via_passed;
    pz_symmetric_board board = {
        .size = {t->grid.rows, t->grid.cols},
        .variant = (int)t->diagonal,
        .ordered = {{&at->cell, 1}, {via_left ? query->via + at->via_passed : NULL, via_left}},
        .unordered = pz_goals_of(query),
        .value_at = value_at,
        .context = t};
    return pz_canonical_board(budget, &board);
}

static bool has_diagonals(const pz_game *game) {
    return ((const terrain *)game->puzzle)->diagonal != PZ_DIAGONAL_NEVER;
}

static bool bound_costs_to_go(pz_budget *budget, const pz_game *game, const void *const *positions,
                              size_t count, pz_bounds *bounds) {
    pz_grid_place *places = pz_budget_resize(budget, NULL, count * sizeof *places);
    for (size_t i = 0; places && i < count; i++) {
        const grid_position *at = positions[i];
        places[i] = (pz_grid_place){at->cell, (size_t)at->via_passed};
    }
    bool is_done = places && pz_grid_costs_to_go(budget, ((const grid_game *)game->puzzle)->grid,
                                                 game->options, places, count, bounds);
    pz_budget_release(budget, places);
    return is_done;
}

static const pz_rules RULES = {.move_form = PZ_CELL_MOVES,
                               .has_diagonals = has_diagonals,
                               .bound_costs_to_go = bound_costs_to_go,
                               .set_start = set_start,
                               .is_solved = is_solved,
                               .list_moves = list_moves,
                               .make_move = make_move,
                               .make_moves_quickly = make_moves_quickly,
                               .write_position = write_position,
                               .read_position = read_position,
                               .canonical_form = canonical_form,
                               .solve = solve};

static pz_game game_on(const terrain *t, const pz_grid_query *query) {
    return (pz_game){&RULES, t, query, sizeof(grid_position), HEADINGS};
}

static pz_game game_in(pz_arena *arena, const pz_grid *grid, const pz_grid_query *query) {
    grid_game *own = PZ_NEW(arena, grid_game, 1);
    if (!own) {
        return (pz_game){0};
    }
    *own = (grid_game){query->map ? query->map->terrain : (terrain){.grid = *grid}, grid};
    terrain *t = &own->terrain;
    bool is_valid = !pz_check_changes(&t->grid, query->changes, query->change_count).code;
    return is_valid && pz_apply_query(t, arena, query) ? game_on(t, query) : (pz_game){0};
}

pz_game pz_grid_as_game(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query) {
    return game_in(&budget->kept, grid, query);
}

pz_replay pz_replay_on(pz_budget *budget, const terrain *t, const pz_grid_query *query,
                       pz_cells path) {
    if (path.count == 0 || !same_cell(path.items[0], query->start)) {
        return (pz_replay){.code = "wrong_start"};
    }
    if (!(cost_at(t, query->start) > 0)) {
        return (pz_replay){.code = "blocked"};
    }
    pz_game game = game_on(t, query);
    return pz_replay_moves(budget, &game, (pz_moves){NULL, path.items + 1, path.count - 1});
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
