/* Answers the scenarios of a Moving AI map, checks each against its published length, and prints
 * the seconds to prepare the map and the mean CPU microseconds of a query: from the bare grid, from
 * the grid held as bits, on the prepared map, and there without asking for every cell of the path.
 *
 * usage: bench_moving_ai MAP SCENARIOS */
#include <math.h>

#include "bench.h"
#include "text/lines.h"

enum { ROUNDS = 3, FIELDS = 9 };

typedef struct {
    pz_grid_query query;
    double length;
} scenario;

static size_t read_scenarios(pz_text text, scenario *all) {
    size_t count = 0;
    for (pz_text line, word; pz_next_line(&text, &line);) {
        double numbers[FIELDS] = {0};
        int fields = 0;
        while (fields < FIELDS && pz_next_word(&line, &word)) {
            pz_text_number(word, '.', &numbers[fields++]);
        }
        pz_grid_query query = {.start = {(int)numbers[5], (int)numbers[4]},
                               .goal = {(int)numbers[7], (int)numbers[6]},
                               .diagonal = PZ_DIAGONAL_BOTH_SIDES_OPEN};
        all[count] = (scenario){query, numbers[8]};
        count += fields == FIELDS;
    }
    return count;
}

static double mean_microseconds(const pz_grid *grid, const pz_grid_map *map, const scenario *all,
                                size_t count) {
    double least = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double started = cpu_seconds();
        for (const scenario *s = all; s < all + count; s++) {
            pz_budget *budget = pz_budget_new();
            double cost = (map ? pz_grid_map_solve(budget, map, &s->query)
                               : pz_grid_solve(budget, grid, &s->query))
                              .cost;
            if (fabs(cost - s->length) > 0.01) {
                give_up("a scenario's length", "not the published one");
            }
            pz_budget_free(budget);
        }
        least = fmin(least, cpu_seconds() - started);
    }
    return least * 1e6 / (double)count;
}

int main(int argc, char **argv) {
    pz_budget *budget = pz_budget_new();
    const pz_grid *grid =
        argc == 3 ? pz_grid_read(budget, read_file(budget, argv[1]), NULL, &(pz_report){0}) : NULL;
    if (!grid) {
        give_up("usage", "bench_moving_ai MAP SCENARIOS");
    }
    pz_text text = read_file(budget, argv[2]);
    scenario *all = pz_budget_resize(budget, NULL, (text.size / FIELDS + 1) * sizeof *all);
    size_t count = read_scenarios(text, all);
    const pz_grid_map *bits = pz_grid_prepare(budget, grid, PZ_DIAGONAL_BOTH_SIDES_OPEN, 1);
    double started = cpu_seconds();
    const pz_grid_map *map = pz_grid_prepare(budget, grid, PZ_DIAGONAL_BOTH_SIDES_OPEN, SIZE_MAX);
    printf("%.3f", cpu_seconds() - started);
    printf("\t%.2f", mean_microseconds(grid, NULL, all, count));
    printf("\t%.2f", mean_microseconds(grid, bits, all, count));
    printf("\t%.2f", mean_microseconds(grid, map, all, count));
    for (size_t i = 0; i < count; i++) {
        all[i].query.may_skip_cells = true;
    }
    printf("\t%.2f\n", mean_microseconds(grid, map, all, count));
    pz_budget_free(budget);
    return 0;
}
