/* Swaps two colours of frogs end to end, and prints the cost, the rows expanded, and the CPU
 * milliseconds of the quickest round.
 *
 * usage: bench_frogs CUPS ROUNDS */
#include "bench.h"

int main(int argc, char **argv) {
    int cups = argc == 3 ? number_in(argv[1]) : 0;
    if (cups % 2 == 0 || cups > PZ_FROGS_MAX_CUPS) {
        give_up("usage", "bench_frogs CUPS ROUNDS, with an odd number of cups");
    }
    char start[PZ_FROGS_MAX_CUPS + 1] = "";
    char goal[PZ_FROGS_MAX_CUPS + 1] = "";
    for (int cup = 0; cup < cups; cup++) {
        start[cup] = goal[cups - 1 - cup] = "W*B"[(cup >= cups / 2) + (cup > cups / 2)];
    }
    double least = 1e9;
    pz_result result = {0};
    for (int round = 0; round < number_in(argv[2]); round++) {
        double started = cpu_seconds();
        pz_budget *budget = pz_budget_new();
        result = pz_frogs_solve(budget, &(pz_frogs){.start = start, .goal = goal});
        pz_budget_free(budget);
        double seconds = cpu_seconds() - started;
        least = seconds < least ? seconds : least;
    }
    printf("%.0f\t%llu\t%.3f\n", result.cost, (unsigned long long)result.expanded, least * 1e3);
    return 0;
}
