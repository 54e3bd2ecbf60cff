/* Solves frogs: settles whether the puzzle is solvable, finds a first solution, runs the anytime
 * search with an exact part that suits the puzzle's size, and turns the jumps into rows. */
#include <string.h>

#include "core/direction.h"
#include "frogs/cup_by_cup.h"
#include "frogs/frog_beam.h"
#include "frogs/frog_proof.h"
#include "frogs/jump_bound.h"
#include "frogs/merged_colours.h"
#include "play/replay.h"
#include "search/anytime.h"

enum {
    FIRST_TURN = 2000000,     /* steps before any beam runs: some milliseconds */
    MOST_DENSE_ROWS = 300000, /* up to this, a table of all the rows is the quickest method */
    DENSE_ROWS_PER_TRIAL_STEP = 16,
    MOST_MERGED_ROWS = 20000000,
    MERGED_STEPS_PER_ROW = 6, /* databases are built once the search has run about half as long */
};

typedef struct {
    const pz_frogs *letters;
    frog_puzzle puzzle;
    pz_incumbent best;
    frog_proof *proof;
    int64_t databases_due; /* a value of pz_work_done; INT64_MAX for never */
} frog_solver;

/* ---- Checking and converting the puzzle ---- */

static bool have_same_frogs(const pz_frogs *frogs) {
    int excess[UINT8_MAX + 1] = {0};
    for (size_t cup = 0; frogs->start[cup]; cup++) {
        excess[(uint8_t)frogs->start[cup]]++;
    }
    for (size_t cup = 0; frogs->goal[cup]; cup++) {
        if (--excess[(uint8_t)frogs->goal[cup]] < 0) {
            return false;
        }
    }
    return true;
}

static bool have_same_order(const pz_frogs *frogs) {
    const char *goal = frogs->goal;
    for (const char *start = frogs->start; *start; start++) {
        goal += *goal == EMPTY_CUP;
        if (*start != EMPTY_CUP && *start != *goal++) {
            return false;
        }
    }
    return true;
}

/* Colours get their numbers in the order in which they are first seen. */
static frog_row number_colours(const char *letters, uint8_t *number_of, int *colours) {
    frog_row row = {.gap = gap_in(letters)};
    for (int cup = 0; letters[cup]; cup++) {
        if (cup != row.gap) {
            uint8_t *number = &number_of[letters[cup] - 'A'];
            if (*number == 0) {
                *colours += 1;
                *number = (uint8_t)*colours;
            }
            row.cups[cup] = *number;
        }
    }
    return row;
}

static frog_puzzle puzzle_of(const pz_frogs *frogs) {
    frog_puzzle puzzle = {.cups = (int)strlen(frogs->start)};
    puzzle.max_jump =
        min_int(frogs->max_jump ? frogs->max_jump : PZ_FROGS_DEFAULT_JUMP, puzzle.cups);
    uint8_t number_of[MAX_COLOURS] = {0};
    puzzle.start = number_colours(frogs->start, number_of, &puzzle.colours);
    puzzle.goal = number_colours(frogs->goal, number_of, &puzzle.colours);
    return puzzle;
}

/* ---- The searches ---- */

/* Starts the search again with pattern databases, or without if there is no memory for them. */
static void restart_with_databases(frog_solver *solver, pz_arena *arena) {
    solver->databases_due = INT64_MAX;
    pz_arena_close(arena);
    solver->proof = pz_frog_proof_new(arena, &solver->puzzle, MOST_MERGED_ROWS, &solver->best);
    if (!solver->proof) {
        pz_arena_close(arena);
    }
}

static bool prove(void *context, pz_arena *arena, int64_t pause_at) {
    frog_solver *solver = context;
    if (pz_work_done(arena->budget) >= solver->databases_due) {
        restart_with_databases(solver, arena);
    }
    if (!solver->proof) {
        solver->proof = pz_frog_proof_new(arena, &solver->puzzle, 0, &solver->best);
    }
    int64_t until = pause_at < solver->databases_due ? pause_at : solver->databases_due;
    return solver->proof && pz_frog_proof_run(solver->proof, until) && pz_spend(arena->budget, 1);
}

static bool improve(void *context, size_t width) {
    frog_solver *solver = context;
    return pz_frogs_beam(&solver->puzzle, width, &solver->best);
}

/* For a puzzle with few rows in all. The search with bounds has a short trial first, since it is
 * quicker still when the start is near the goal. */
static void search_small_puzzle(frog_solver *solver, pz_budget *budget, size_t size) {
    pz_arena arena = pz_arena_open(budget);
    frog_proof *trial = pz_frog_proof_new(&arena, &solver->puzzle, 0, &solver->best);
    if (trial) {
        pz_frog_proof_run(trial, pz_work_done(budget) + (int64_t)size / DENSE_ROWS_PER_TRIAL_STEP);
    }
    pz_arena_close(&arena);
    if (!pz_is_proven(&solver->best)) {
        pz_frogs_dense_solve(&solver->puzzle, &solver->best);
    }
}

static void search(frog_solver *solver, pz_budget *budget) {
    const frog_puzzle *puzzle = &solver->puzzle;
    frog_target goal;
    pz_frog_target_init(&goal, puzzle, &puzzle->goal);
    /* With jumps of 1 this bound is the empty cup's distance, which the first solution meets. */
    pz_offer_bound(&solver->best, pz_crossing_bound(&goal, &puzzle->start));
    if (!pz_frogs_solve_cup_by_cup(puzzle, &solver->best) || pz_is_proven(&solver->best)) {
        return;
    }
    size_t rows = pz_frogs_count_orders(puzzle) * (size_t)puzzle->cups;
    if (rows > 0 && rows + pz_frogs_ranking_size(puzzle) <= MOST_DENSE_ROWS) {
        search_small_puzzle(solver, budget, rows + pz_frogs_ranking_size(puzzle));
    }
    if (pz_is_proven(&solver->best)) {
        return;
    }
    size_t to_goal = pz_merged_database_rows(puzzle, &puzzle->goal, MOST_MERGED_ROWS);
    size_t to_start = pz_merged_database_rows(puzzle, &puzzle->start, MOST_MERGED_ROWS);
    solver->databases_due = INT64_MAX;
    if (to_goal > 0 && to_start > 0) {
        solver->databases_due = pz_work_done(budget) + FIRST_TURN +
                                (int64_t)(to_goal + to_start) * MERGED_STEPS_PER_ROW;
    }
    pz_run_anytime(&(pz_anytime_searches){prove, improve, solver, FIRST_TURN}, &solver->best);
}

/* ---- Solutions as rows ---- */

/* Writes all the rows of a solution, with a space between each two. */
static char *write_rows(pz_arena *arena, const void *letters, const pz_move_list *moves) {
    const char *start = ((const pz_frogs *)letters)->start;
    size_t size = strlen(start) + 1;
    char *text = PZ_NEW(arena, char, (moves->count + 1) * size);
    if (!text) {
        return NULL;
    }
    char *row = memcpy(text, start, size);
    int gap = gap_in(start);
    for (size_t i = 0; i < moves->count; i++) {
        row = memcpy(row + size, row, size);
        row[-1] = ' ';
        row[gap] = row[moves->items[i]];
        gap = moves->items[i];
        row[gap] = EMPTY_CUP;
    }
    return text;
}

static pz_result solved_result(const frog_solver *solver) {
    pz_budget *budget = solver->best.arena->budget;
    const pz_move_list *moves = &solver->best.moves;
    pz_result result = pz_result_of(&solver->best);
    pz_pos *path = PZ_NEW(&budget->kept, pz_pos, moves->count + 1);
    if (!path || !result.solution) {
        return pz_stopped(budget);
    }
    for (size_t i = 0; i <= moves->count; i++) {
        path[i] = (pz_pos){0, i > 0 ? moves->items[i - 1] : solver->puzzle.start.gap};
    }
    result.path = path;
    result.path_length = moves->count + 1;
    pz_game game = pz_frogs_as_game(solver->letters);
    return pz_checked_by_replay(
        budget, result, pz_replay_past_deadline(budget, &game, pz_moves_of(&game, &result)));
}

/* Makes a solution the incumbent, if there is memory. Returns false if it is no solution. */
static bool start_from(frog_solver *solver, const char *solution) {
    pz_game game = pz_frogs_as_game(solver->letters);
    char row[PZ_FROGS_MAX_CUPS + 1];
    game.rules->set_start(&game, row);
    pz_move_list gaps = {0};
    for (size_t cups = strlen(row); strncmp(solution, row, cups) == 0;) {
        if (solution[cups] != ' ') {
            bool solves = !solution[cups] && game.rules->is_solved(&game, row);
            if (solves) {
                pz_offer_solution(&solver->best, gaps.items, gaps.count, (int)gaps.count);
            }
            return solves;
        }
        solution += cups + 1;
        pz_move jump = {.cell = {0, gap_in(solution)}};
        if (!game.rules->make_move(solver->best.arena->budget, &game, row, jump).legal) {
            break;
        }
        if (!PZ_APPEND(solver->best.arena, &gaps, (uint8_t)jump.cell.col)) {
            return true;
        }
    }
    return false;
}

static pz_result solve(pz_arena *arena, const pz_frogs *frogs, const char *solution) {
    pz_budget *budget = arena->budget;
    bool has_time = pz_begin_search(budget);
    frog_solver solver = {frogs, puzzle_of(frogs),
                          .best = pz_no_incumbent(arena, write_rows, frogs)};
    if (solution && !start_from(&solver, solution)) {
        return pz_invalid("invalid_solution",
                          "The solution to start from does not solve the rows.");
    }
    if (has_time) {
        if (!have_same_frogs(frogs)) {
            return pz_unsolvable(budget, "different_frogs",
                                 "The start and the goal do not hold the same frogs.");
        }
        /* A jump of two swaps two neighbours, and such swaps can make any order. */
        if (solver.puzzle.max_jump == 1 && !have_same_order(frogs)) {
            return pz_unsolvable(budget, "no_path",
                                 "With jumps of one cup, no frog can pass another.");
        }
        search(&solver, budget);
    }
    return solver.best.cost == NO_SOLUTION ? pz_stopped(budget) : solved_result(&solver);
}

pz_result pz_frogs_improve(pz_budget *budget, const pz_frogs *frogs, const char *solution) {
    if (!pz_frogs_as_game(frogs).rules) {
        return pz_invalid("invalid_rows",
                          "The rows must be equally long, up to 64 capitals with one '*' each, "
                          "and the longest jump must not be negative.");
    }
    pz_arena scratch = pz_arena_open(budget);
    pz_result result = solve(&scratch, frogs, solution);
    pz_arena_close(&scratch);
    return result;
}

pz_result pz_frogs_solve(pz_budget *budget, const pz_frogs *frogs) {
    return pz_frogs_improve(budget, frogs, NULL);
}
