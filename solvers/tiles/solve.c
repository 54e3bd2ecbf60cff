/* Solves sliding tiles: settles the parity, finds a first solution, and then runs the anytime
 * search.
 *
 * Its exact search is IDA*. That starts with the Manhattan distance, which settles an easy board at
 * once. A harder board of up to 16 cells goes over to pattern databases as soon as they are built.
 */
#include <stdio.h>

#include "play/replay.h"
#include "search/anytime.h"
#include "tiles/goals.h"
#include "tiles/line_by_line.h"
#include "tiles/manhattan_search.h"
#include "tiles/table_search.h"

enum {
    FIRST_TURN = 2000000,              /* steps before any beam runs: some milliseconds */
    FIRST_TURN_WITH_TABLES = 32000000, /* enough to prove nearly every board */
    EASY_BOARD_STEPS = 8000000, /* a board that is settled in these has no database built for it */
    MANHATTAN_SHARE = 16,       /* of each turn, one part in so many, while databases are built */
    BUILDING_TURNS = 8, /* run together then, since the databases will make the beams needless */
    LARGEST_SMALL_BOARD = 12, /* in cells: its databases have one piece fewer */
};

typedef struct {
    tile_board board;
    pz_incumbent best;
    manhattan_search *manhattan;
    int64_t easy_until; /* a value of pz_work_done */

    pz_table_cache *cache;
    bool owns_cache;
    bool may_use_tables; /* false if the board is too large, or there is no memory for them */
    tile_patterns patterns;
    table_search *tables; /* NULL until the databases are ready */
} tile_solver;

/* ---- The searches ---- */

/* Borrows the largest databases that fit in memory. */
static bool borrow_patterns(tile_solver *solver, bool may_add) {
    int largest = PATTERN_MAX_PIECES - (solver->board.cells <= LARGEST_SMALL_BOARD);
    for (int size = largest; size >= LEAST_GROUP_SIZE; size--) {
        if (pz_tile_patterns_borrow(&solver->patterns, &solver->board, solver->cache, size,
                                    may_add)) {
            return true;
        }
        if (!may_add) {
            break;
        }
    }
    return false;
}

/* Adds the databases to the cache, once the board has turned out not to be easy. */
static void ask_for_tables(tile_solver *solver, pz_budget *budget) {
    if (!solver->cache) {
        solver->cache = pz_table_cache_under(budget);
        solver->owns_cache = true;
    }
    solver->may_use_tables = solver->cache && borrow_patterns(solver, true);
}

/* Spends most of a turn on the databases, and the rest on the search that needs none. */
static bool build_tables(tile_solver *solver, pz_budget *budget, int64_t pause_at) {
    enum { LONGEST_PART = 16000000 };
    while (!pz_tile_patterns_are_ready(&solver->patterns) && !pz_is_proven(&solver->best) &&
           pz_work_done(budget) < pause_at) {
        int64_t part = pause_at - pz_work_done(budget);
        part = part < LONGEST_PART ? part : LONGEST_PART;
        int64_t end = pz_work_done(budget) + part;
        if (!pz_manhattan_prove(solver->manhattan, pz_work_done(budget) + part / MANHATTAN_SHARE) ||
            (!pz_is_proven(&solver->best) &&
             !pz_tile_patterns_build(&solver->patterns, budget, end))) {
            return false;
        }
    }
    return true;
}

static int64_t end_of_building_turn(const pz_budget *budget, int64_t pause_at) {
    int64_t now = pz_work_done(budget);
    return pause_at == INT64_MAX ? pause_at : now + BUILDING_TURNS * (pause_at - now);
}

static bool prove(void *context, pz_arena *arena, int64_t pause_at) {
    tile_solver *solver = context;
    pz_budget *budget = arena->budget;
    if (solver->may_use_tables && !solver->patterns.cache &&
        pz_work_done(budget) >= solver->easy_until) {
        ask_for_tables(solver, budget);
    }
    if (!solver->patterns.cache) {
        return pz_manhattan_prove(solver->manhattan, pause_at);
    }
    if (!build_tables(solver, budget, end_of_building_turn(budget, pause_at))) {
        return false;
    }
    if (!pz_tile_patterns_are_ready(&solver->patterns)) {
        return true;
    }
    if (!solver->tables) {
        solver->tables = pz_table_search_new(&solver->board, &solver->patterns, &solver->best);
    }
    return solver->tables && pz_table_prove(solver->tables, pause_at);
}

static bool improve(void *context, size_t width) {
    tile_solver *solver = context;
    if (max_int(solver->board.rows, solver->board.cols) > WHOLE_BEAM_SIDE) {
        return pz_tiles_solve_line_by_line(&solver->board, width, &solver->best);
    }
    return pz_manhattan_improve(solver->manhattan, width);
}

static void search(tile_solver *solver, pz_budget *budget) {
    solver->manhattan = pz_manhattan_search_new(&solver->board, &solver->best);
    if (!solver->manhattan || !pz_tiles_solve_line_by_line(&solver->board, 0, &solver->best)) {
        return;
    }
    solver->easy_until = pz_work_done(budget) + EASY_BOARD_STEPS;
    solver->may_use_tables = solver->board.cells <= PATTERN_MAX_CELLS;
    if (solver->may_use_tables && solver->cache && borrow_patterns(solver, false) &&
        !pz_tile_patterns_are_ready(&solver->patterns)) {
        pz_tile_patterns_return(&solver->patterns); /* an easy board should not wait for them */
    }
    int64_t first_turn = solver->patterns.cache ? FIRST_TURN_WITH_TABLES : FIRST_TURN;
    pz_run_anytime(&(pz_anytime_searches){prove, improve, solver, first_turn}, &solver->best);
    pz_tile_patterns_return(&solver->patterns);
    if (solver->owns_cache) {
        pz_table_cache_free(solver->cache);
    }
}

/* ---- Solutions as letters ---- */

static char *write_letters(pz_arena *arena, const void *puzzle, const pz_move_list *moves) {
    const tile_board *board = puzzle;
    char *letters = PZ_NEW_ZEROED(arena, char, moves->count + 1);
    pz_pos blank = position_of(board, board->blank);
    for (size_t i = 0; letters && i < moves->count; i++) {
        pz_pos next = position_of(board, moves->items[i]);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            if (same_cell(neighbour(blank, direction), next)) {
                letters[i] = step_letter(direction);
            }
        }
        blank = next;
    }
    return letters;
}

static pz_replay replay_whole(pz_budget *budget, const pz_tiles *tiles, const char *solution) {
    pz_game game = pz_tiles_as_game(tiles, NULL);
    return pz_replay_past_deadline(budget, &game, pz_letter_moves(solution));
}

/* Makes a solution that has been replayed the incumbent. */
static void start_from(tile_solver *solver, const char *solution) {
    const tile_board *board = &solver->board;
    size_t count = strlen(solution);
    uint8_t *moves = PZ_NEW(solver->best.arena, uint8_t, count);
    pz_pos blank = position_of(board, board->blank);
    for (size_t i = 0; moves && i < count; i++) {
        blank = neighbour(blank, direction_of(solution[i]));
        moves[i] = (uint8_t)(blank.row * board->cols + blank.col);
    }
    if (moves) {
        pz_offer_solution(&solver->best, moves, count, (int)count);
    }
}

static pz_result solved_result(const tile_solver *solver, const pz_tiles *tiles) {
    pz_budget *budget = solver->best.arena->budget;
    const pz_move_list *moves = &solver->best.moves;
    pz_result result = pz_result_of(&solver->best);
    pz_pos *path = PZ_NEW(&budget->kept, pz_pos, moves->count + 1);
    if (!path || !result.solution) {
        return pz_stopped(budget);
    }
    path[0] = position_of(&solver->board, solver->board.blank);
    for (size_t i = 0; i < moves->count; i++) {
        path[i + 1] = position_of(&solver->board, moves->items[i]);
    }
    result.path = path;
    result.path_length = moves->count + 1;
    return pz_checked_by_replay(budget, result, replay_whole(budget, tiles, result.solution));
}

/* ---- The wrong parity ---- */

/* Swapping any two tiles mends the parity. This picks the pair that it brings nearest home. */
static void choose_swap(const tile_board *board, int pair[2]) {
    int best_gain = INT_MIN;
    for (int a = 0; a < board->cells; a++) {
        for (int b = a + 1; b < board->cells; b++) {
            int gain = cell_distance(board, a, board->tiles[a]) +
                       cell_distance(board, b, board->tiles[b]) -
                       cell_distance(board, a, board->tiles[b]) -
                       cell_distance(board, b, board->tiles[a]);
            if (a != board->blank && b != board->blank && gain > best_gain) {
                best_gain = gain;
                pair[0] = a;
                pair[1] = b;
            }
        }
    }
}

/* Writes a sentence that names the goals which the board can reach, if there are any. */
static void offer_goals(const pz_tiles *tiles, char *sentence, size_t size) {
    const char *names[NAMED_GOALS] = {"", "", ""};
    size_t count = 0;
    for (named_goal name = BLANK_LAST; name < NAMED_GOALS; name++) {
        uint8_t goal[MAX_TILE_CELLS];
        tile_board board;
        pz_lay_named_goal(name, tiles->rows, tiles->cols, goal);
        pz_tile_board_init(&board, &(pz_tiles){tiles->rows, tiles->cols, tiles->board, goal});
        if (pz_tile_board_is_solvable(&board)) {
            names[count++] = pz_tiles_goal_names[name];
        }
    }
    if (count > 0) {
        (void)snprintf(sentence, size, " As it is, it can be solved with goal set to %s%s%s%s%s.",
                       names[0], count > 1 ? " or " : "", names[1], count > 2 ? " or " : "",
                       names[2]);
    }
}

static pz_result wrong_parity(pz_budget *budget, const tile_board *board, const pz_tiles *tiles) {
    enum { OFFER_SIZE = 96, DETAIL_SIZE = 160 + OFFER_SIZE };
    char offer[OFFER_SIZE] = "";
    offer_goals(tiles, offer, sizeof offer);
    int pair[2] = {0};
    choose_swap(board, pair);
    char *detail = PZ_NEW(&budget->kept, char, DETAIL_SIZE);
    if (!detail) {
        return pz_stopped(budget);
    }
    (void)snprintf(
        detail, DETAIL_SIZE,
        "The board has the wrong parity for its goal, and no move changes that. Swap the "
        "tiles %d and %d to make it solvable.%s",
        tiles->board[pair[0]], tiles->board[pair[1]], offer);
    pz_pos cells[] = {position_of(board, pair[0]), position_of(board, pair[1])};
    return pz_with_reason_cells(budget, pz_unsolvable(budget, "wrong_parity", detail), cells, 2);
}

pz_result pz_tiles_solve(pz_budget *budget, const pz_tiles *tiles,
                         const pz_tiles_options *options) {
    const pz_tiles_options own = options ? *options : (pz_tiles_options){0};
    if (!pz_tiles_are_valid(tiles)) {
        return pz_invalid("invalid_board",
                          "Each side must be from 2 to 10 cells, and the board and "
                          "the goal must hold each number from 0 once.");
    }
    if (own.solution && !replay_whole(budget, tiles, own.solution).solved) {
        return pz_invalid("invalid_solution",
                          "The solution to start from does not solve the board.");
    }
    bool has_time = pz_begin_search(budget);
    tile_solver solver = {.cache = own.tables};
    pz_tile_board_init(&solver.board, tiles);
    if (has_time && !pz_tile_board_is_solvable(&solver.board)) {
        return wrong_parity(budget, &solver.board, tiles);
    }
    pz_arena scratch = pz_arena_open(budget);
    solver.best = pz_no_incumbent(&scratch, write_letters, &solver.board);
    if (own.solution) {
        start_from(&solver, own.solution);
    }
    if (has_time) {
        search(&solver, budget);
    }
    pz_result result =
        solver.best.cost == NO_SOLUTION ? pz_stopped(budget) : solved_result(&solver, tiles);
    pz_arena_close(&scratch);
    return result;
}
