/* Checks a frog puzzle, settles whether it can be solved, and turns the jumps into rows. */
#include <string.h>

#include "core/budget_internal.h"
#include "frogs/ranking.h"

/* A* takes about a hundred times as long over a row as the dense search. */
enum { ROWS_PER_TRIAL_ROW = 2048, LEAST_TRIAL = 8 };

static bool is_valid_row(const char *row) {
    size_t cups = strnlen(row, PZ_FROGS_MAX_CUPS + 1);
    const char *gap = memchr(row, EMPTY_CUP, cups);
    return cups <= PZ_FROGS_MAX_CUPS && strspn(row, "*ABCDEFGHIJKLMNOPQRSTUVWXYZ") == cups && gap &&
           gap == strrchr(row, EMPTY_CUP);
}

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

static frog_row number_colours(const char *letters, uint8_t *number_of, int *colours) {
    frog_row row = {.gap = (int)(strchr(letters, EMPTY_CUP) - letters)};
    for (int cup = 0; letters[cup]; cup++) {
        if (cup != row.gap) {
            uint8_t *number = &number_of[letters[cup] - 'A'];
            *number = *number ? *number : (uint8_t)++ * colours;
            row.cups[cup] = *number;
        }
    }
    return row;
}

static pz_result rows_of_solution(const frog_search *search, const pz_frogs *frogs) {
    pz_budget *budget = search->arena->budget;
    size_t count = search->gaps.count + 1;
    size_t size = (size_t)search->cups + 1;
    const char **rows = PZ_NEW(&budget->kept, const char *, count);
    char *row = PZ_NEW(&budget->kept, char, count *size);
    if (!rows || !row) {
        return pz_stopped(budget);
    }
    rows[0] = memcpy(row, frogs->start, size);
    for (size_t jump = 1, gap = (size_t)search->start.gap; jump < count; jump++) {
        size_t jumper = search->gaps.items[jump - 1];
        rows[jump] = row = memcpy(row + size, row, size);
        row[gap] = row[jumper];
        row[jumper] = EMPTY_CUP;
        gap = jumper;
    }
    pz_result result = pz_solved(budget, (double)search->gaps.count);
    result.rows = rows;
    result.path_length = count;
    return pz_checked_by_replay(result, pz_frogs_replay(frogs, rows, count));
}

/* A* is quick when few frogs are far from home; the dense search is quick over all rows. So A* has
 * a short trial first, and comes back if the table does not fit in memory. */
static search_end run_engines(frog_search *search) {
    pz_budget *budget = search->arena->budget;
    pz_arena tables = pz_arena_open(budget);
    search_end end = SEARCH_STOPPED;
    size_t rows = pz_frogs_count_orders(search) * (size_t)search->cups;
    if (rows > 0) {
        size_t trial = LEAST_TRIAL + (rows + pz_frogs_ranking_size(search)) / ROWS_PER_TRIAL_ROW;
        end = pz_frogs_astar(&tables, search, trial);
        pz_arena_close(&tables);
        /* The trial finds a start that is the goal, unless it could not even begin. */
        if (end == SEARCH_STOPPED && budget->progress.lower_bound > 0) {
            end = pz_frogs_dense(&tables, search);
            pz_arena_close(&tables);
        }
    }
    if (end == SEARCH_STOPPED && !pz_budget_expired(budget)) {
        end = pz_frogs_astar(&tables, search, UINT64_MAX);
        pz_arena_close(&tables);
    }
    return end;
}

static pz_result solve(pz_arena *arena, const pz_frogs *frogs) {
    pz_budget *budget = arena->budget;
    if (!have_same_frogs(frogs)) {
        return pz_unsolvable(budget, "different_frogs",
                             "The start and the goal do not hold the same frogs.");
    }
    frog_search search = {.arena = arena, .cups = (int)strlen(frogs->start)};
    search.max_jump = frogs->max_jump ? frogs->max_jump : PZ_FROGS_DEFAULT_JUMP;
    search.max_jump = search.max_jump < search.cups ? search.max_jump : search.cups;
    uint8_t number_of[MAX_COLOURS] = {0};
    search.start = number_colours(frogs->start, number_of, &search.colours);
    search.goal = number_colours(frogs->goal, number_of, &search.colours);

    switch (run_engines(&search)) {
    case SEARCH_FOUND:
        return rows_of_solution(&search, frogs);
    case SEARCH_EXHAUSTED:
        /* A jump of two swaps two neighbours, and such swaps can make any order. */
        return pz_unsolvable(budget, "no_path", "With jumps of one cup, no frog can pass another.");
    default:
        return pz_stopped(budget);
    }
}

pz_result pz_frogs_solve(pz_budget *budget, const pz_frogs *frogs) {
    if (!is_valid_row(frogs->start) || !is_valid_row(frogs->goal) ||
        strlen(frogs->start) != strlen(frogs->goal) || frogs->max_jump < 0) {
        return pz_invalid("invalid_rows",
                          "The rows must be equally long, up to 64 capitals with one '*' each, "
                          "and the longest jump must not be negative.");
    }
    pz_arena scratch = pz_arena_open(budget);
    pz_result result = pz_begin_search(budget) ? solve(&scratch, frogs) : pz_stopped(budget);
    pz_arena_close(&scratch);
    return result;
}
