/* Measures PuzzleScript, and prints figures between tabs.
 *
 * usage: bench_puzzlescript moves|any GAME INDEX MILLISECONDS THREADS
 *            outcome, cost, bound, milliseconds and expanded positions. On one thread the limit
 *            and the time are CPU time. Setting up the level and the replay count; compiling
 * doesn't bench_puzzlescript agree GAME... a line for each level on which the two engines differ;
 * then how many levels and presses were compared, and in how many levels the first choice of engine
 * gave up */
#include <pthread.h>
#include <string.h>

#include "../unit/engine_agreement.h"
#include "bench.h"

static double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static const pz_puzzlescript *compile(pz_budget *budget, const char *path) {
    const pz_puzzlescript *game =
        pz_puzzlescript_compile(budget, read_file(budget, path), &(pz_report){0});
    if (!game) {
        give_up("can't compile", path);
    }
    return game;
}

typedef struct {
    pz_work_fn *work;
    pz_budget *child;
} loan;

static void *run_loan(void *self) {
    loan own = *(loan *)self;
    free(self);
    own.work(own.child);
    return NULL;
}

static bool lend(void *context, pz_work_fn *work, pz_budget *child) {
    (void)context;
    loan *made = malloc(sizeof *made);
    pthread_t thread;
    if (made) {
        *made = (loan){work, child};
    }
    if (!made || pthread_create(&thread, NULL, run_loan, made) != 0) {
        free(made);
        return false;
    }
    pthread_detach(thread);
    return true;
}

static bool has_cpu_time(void *deadline, const pz_progress *progress) {
    (void)progress;
    return cpu_seconds() < *(double *)deadline;
}

static const char *outcome_of(pz_result result) {
    switch (result.status) {
    case PZ_SOLVED:
        return result.optimal ? "optimal" : "solved";
    case PZ_UNSOLVABLE:
        return "unsolvable";
    case PZ_UNKNOWN:
        return "unknown";
    default:
        return "failed";
    }
}

static void solve(pz_aim aim, const char *path, int index, int milliseconds, int threads) {
    pz_budget *budget = pz_budget_new();
    const pz_puzzlescript *game = compile(budget, path);
    double (*seconds)(void) = threads > 1 ? wall_seconds : cpu_seconds;
    double started = seconds();
    double deadline = started + milliseconds / 1e3;
    if (threads > 1) {
        pz_budget_limit_time(budget, milliseconds);
        pz_budget_lend_threads(budget, threads, lend, NULL);
    } else {
        pz_budget_on_progress(budget, has_cpu_time, &deadline);
    }
    pz_puzzlescript_level level;
    if (!pz_puzzlescript_pick_level(budget, game, (size_t)index, &level, &(pz_report){0})) {
        give_up("no such level", path);
    }
    pz_result result =
        pz_puzzlescript_solve(budget, &level, NULL, &(pz_puzzlescript_options){.aim = aim});
    printf("%s\t%.0f\t%.0f\t%.3f\t%.0f\n", outcome_of(result), result.cost, result.lower_bound,
           (seconds() - started) * 1e3, (double)result.expanded);
    pz_budget_free(budget);
}

static void agree(char **paths, int count) {
    pz_random random = {1};
    size_t levels = 0;
    size_t presses = 0;
    size_t given_up = 0;
    for (int i = 0; i < count; i++) {
        pz_budget *budget = pz_budget_new();
        const pz_puzzlescript *game = compile(budget, paths[i]);
        pz_puzzlescript_level level;
        for (size_t index = 1;
             pz_puzzlescript_pick_level(budget, game, index, &level, &(pz_report){0}); index++) {
            agreement_trial trial = {true, 128U << index % 3, .positions = 4, .presses = 25};
            agreement found = compare_engines(budget, &level, level.start, trial, &random);
            if (found.gave_up) {
                given_up++;
                trial.reduces = false;
                found = compare_engines(budget, &level, level.start, trial, &random);
            }
            if (found.fault) {
                printf("%s\t%zu\t%s\n", paths[i], index, found.fault);
            }
            levels++;
            presses += found.compared;
        }
        pz_budget_free(budget);
    }
    printf("%zu\t%zu\t%zu\n", levels, presses, given_up);
}

int main(int argc, char **argv) {
    if (argc > 2 && strcmp(argv[1], "agree") == 0) {
        agree(argv + 2, argc - 2);
    } else if (argc == 6) {
        solve(strcmp(argv[1], "any") == 0 ? PZ_ANY_SOLUTION : PZ_BEST_SOLUTION, argv[2],
              number_in(argv[3]), number_in(argv[4]), number_in(argv[5]));
    } else {
        give_up("usage", "bench_puzzlescript moves|any GAME INDEX MS THREADS | agree GAME...");
    }
    return 0;
}
