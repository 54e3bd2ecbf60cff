/* Solves frogs, and prints a line for each solve: the cost, the lower bound, the rows expanded and
 * the CPU milliseconds.
 *
 * usage: bench_frogs swapped CUPS ROUNDS MILLISECONDS    two colours, swapped end to end
 *        bench_frogs distinct CUPS ROUNDS MILLISECONDS   distinct frogs, shuffled each round */
#include <string.h>

#include "bench.h"
#include "core/random.h"

static void make_swapped(int cups, char *start, char *goal) {
    for (int cup = 0; cup < cups; cup++) {
        start[cup] = goal[cups - 1 - cup] = "W*B"[(cup >= cups / 2) + (cup > cups / 2)];
    }
}

static void make_distinct(pz_random *random, int cups, char *start, char *goal) {
    for (int cup = 0; cup < cups; cup++) {
        int other = random_between(random, 0, cup);
        goal[cup] = (char)(cup == cups - 1 ? '*' : 'A' + cup % 26);
        start[cup] = start[other];
        start[other] = goal[cup];
    }
}

int main(int argc, char **argv) {
    int cups = argc == 5 ? number_in(argv[2]) : 0;
    if (cups < 1 || cups > PZ_FROGS_MAX_CUPS) {
        give_up("usage", "bench_frogs swapped|distinct CUPS ROUNDS MILLISECONDS");
    }
    pz_random random = {1};
    for (int round = 0; round < number_in(argv[3]); round++) {
        char start[PZ_FROGS_MAX_CUPS + 1] = "";
        char goal[PZ_FROGS_MAX_CUPS + 1] = "";
        if (strcmp(argv[1], "swapped") == 0) {
            make_swapped(cups, start, goal);
        } else {
            make_distinct(&random, cups, start, goal);
        }
        double started = cpu_seconds();
        pz_budget *budget = pz_budget_new();
        pz_budget_limit_time(budget, number_in(argv[4]));
        pz_result result = pz_frogs_solve(budget, &(pz_frogs){.start = start, .goal = goal});
        pz_budget_free(budget);
        printf("%.0f\t%.0f\t%llu\t%.3f\n", result.cost, result.lower_bound,
               (unsigned long long)result.expanded, (cpu_seconds() - started) * 1e3);
    }
    return 0;
}
