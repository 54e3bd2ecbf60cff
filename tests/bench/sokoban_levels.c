/* Solves the levels of a collection one after another, and prints a line for each:
 * number, status, cost, lower bound, positions expanded, CPU milliseconds and the solution.
 *
 * usage: sokoban_levels FILE moves|pushes|any MILLISECONDS [LEVEL...] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "sokoban/engines.h"

#define MEMORY_LIMIT ((size_t)2 << 30)

static const char *status_of(const pz_result *result) {
    static const char *const names[] = {"unknown", "solved", "unsolvable", "invalid",
                                        "failed_replay"};
    return result->status == PZ_SOLVED && result->optimal ? "optimal" : names[result->status];
}

static void solve(const pz_board_text *text, long number, pz_objective objective,
                  long milliseconds) {
    /* PARTS, a mask of the USE_* flags, shows what each part of the solver is worth. */
    const char *parts = getenv("PARTS");
    pz_budget *budget = pz_budget_new();
    pz_report report = {0};
    double started = cpu_seconds();
    pz_budget_limit_time(budget, milliseconds);
    pz_budget_limit_memory(budget, MEMORY_LIMIT);
    const pz_sokoban_level *level =
        pz_sokoban_read_board(budget, text, PZ_NOTATION_DETECT, NULL, &report);
    pz_result result = {.status = PZ_INVALID};
    if (level) {
        result = pz_sokoban_solve_with(budget, level, objective,
                                       parts ? (unsigned)strtol(parts, NULL, 0) : USE_EVERYTHING);
    }
    printf("%ld\t%s\t%.0f\t%.0f\t%llu\t%.3f\t%s\n", number, status_of(&result), result.cost,
           result.lower_bound, (unsigned long long)result.expanded, (cpu_seconds() - started) * 1e3,
           result.solution ? result.solution : "");
    (void)fflush(stdout);
    pz_budget_free(budget);
}

int main(int argc, char **argv) {
    pz_budget *budget = pz_budget_new();
    pz_collection levels = {0};
    if (argc < 4 || !pz_sokoban_find(budget, read_file(budget, argv[1]), &levels)) {
        (void)fputs("usage: sokoban_levels FILE moves|pushes|any MILLISECONDS [LEVEL...]\n",
                    stderr);
        return 2;
    }
    pz_objective objective = strcmp(argv[2], "moves") == 0    ? PZ_OBJECTIVE_MOVES
                             : strcmp(argv[2], "pushes") == 0 ? PZ_OBJECTIVE_PUSHES
                                                              : PZ_OBJECTIVE_ANY;
    long count = argc > 4 ? argc - 4 : (long)levels.count;
    for (long i = 0; i < count; i++) {
        long number = argc > 4 ? strtol(argv[4 + i], NULL, 10) : i + 1;
        if (number >= 1 && number <= (long)levels.count) {
            solve(&levels.boards[number - 1], number, objective, strtol(argv[3], NULL, 10));
        }
    }
    pz_budget_free(budget);
    return 0;
}
