/* Solves the levels of a collection one after another, and prints a line for each: number, status,
 * cost, lower bound, positions expanded, CPU milliseconds, moves, pushes, the solution and the
 * milliseconds by the clock. The status is "optimal" only if every count of the objective is
 * proven.
 *
 * usage: bench_sokoban_levels FILE OBJECTIVE MILLISECONDS [LEVEL...]
 *
 * The limit and the time are the solving thread's CPU time, so a busy machine does not change the
 * results. In the environment, THREADS sets the most threads for a solve, and PARTS, a mask of the
 * USE_* flags, shows what each part of the solver is worth. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "sokoban/engines/engines.h"

#define MEMORY_LIMIT ((size_t)2 << 30)

/* In the order of pz_objective. */
static const char *const OBJECTIVES[] = {
    "moves", "pushes", "any", "moves_then_pushes", "pushes_then_moves", NULL};

static const char *status_of(const pz_result *result) {
    static const char *const names[] = {"unknown", "solved", "unsolvable", "invalid",
                                        "failed_replay"};
    bool proven = result->tie_break.present ? result->tie_break.optimal : result->optimal;
    return result->status == PZ_SOLVED && proven ? "optimal" : names[result->status];
}

static bool is_in_time(void *last_second, const pz_progress *progress) {
    (void)progress;
    return cpu_seconds() < *(double *)last_second;
}

typedef struct {
    pz_work_fn *work;
    pz_budget *child;
} lent_work;

static void *run_lent_work(void *argument) {
    lent_work lent = *(lent_work *)argument;
    free(argument);
    lent.work(lent.child);
    return NULL;
}

static bool lend_new_thread(void *context, pz_work_fn *work, pz_budget *child) {
    (void)context;
    lent_work *lent = malloc(sizeof *lent);
    pthread_t thread;
    if (!lent) {
        return false;
    }
    *lent = (lent_work){work, child};
    if (pthread_create(&thread, NULL, run_lent_work, lent) != 0) {
        give_up("can't start", "a thread");
    }
    pthread_detach(thread);
    return true;
}

static long setting(const char *name, long otherwise) {
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 0) : otherwise;
}

static void solve(const pz_board_text *text, long number, pz_objective objective,
                  int milliseconds) {
    pz_budget *budget = pz_budget_new();
    pz_report report = {0};
    double started = cpu_seconds();
    int64_t started_ns = pz_now_ns();
    double last_second = started + milliseconds / 1e3;
    pz_budget_on_progress(budget, is_in_time, &last_second);
    pz_budget_limit_memory(budget, MEMORY_LIMIT);
    pz_budget_lend_threads(budget, (int)setting("THREADS", 1), lend_new_thread, NULL);
    const pz_sokoban_level *level =
        pz_sokoban_read_board(budget, text, PZ_NOTATION_DETECT, NULL, &report);
    pz_result result = {.status = PZ_INVALID};
    if (level) {
        result = pz_sokoban_solve_by_parts(budget, level, objective,
                                           (unsigned)setting("PARTS", USE_EVERYTHING));
    }
    printf("%ld\t%s\t%.0f\t%.0f\t%llu\t%.3f\t%zu\t%zu\t%s\t%.3f\n", number, status_of(&result),
           result.cost, result.lower_bound, (unsigned long long)result.expanded,
           (cpu_seconds() - started) * 1e3, (result.solution ? strlen(result.solution) : 0),
           pz_sokoban_count_pushes(result.solution ? result.solution : ""),
           result.solution ? result.solution : "", (double)(pz_now_ns() - started_ns) / 1e6);
    (void)fflush(stdout);
    pz_budget_free(budget);
}

int main(int argc, char **argv) {
    pz_budget *budget = pz_budget_new();
    pz_collection levels = {0};
    int objective = 0;
    while (argc >= 4 && OBJECTIVES[objective] && strcmp(OBJECTIVES[objective], argv[2]) != 0) {
        objective++;
    }
    if (argc < 4 || !OBJECTIVES[objective] ||
        !pz_sokoban_find(budget, read_file(budget, argv[1]), &levels)) {
        give_up("usage", "bench_sokoban_levels FILE OBJECTIVE MILLISECONDS [LEVEL...]");
    }
    long count = argc > 4 ? argc - 4 : (long)levels.count;
    for (long i = 0; i < count; i++) {
        long number = argc > 4 ? number_in(argv[4 + i]) : i + 1;
        if (number >= 1 && number <= (long)levels.count) {
            solve(&levels.boards[number - 1], number, (pz_objective)objective, number_in(argv[3]));
        }
    }
    pz_budget_free(budget);
    return 0;
}
