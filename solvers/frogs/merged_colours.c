/* Chooses which colours to merge, and builds the table. Colours that sit near each other in the
 * target are merged, so that the merged puzzle still has its frogs travel nearly as far. */
#include "frogs/merged_colours.h"

enum { MAX_RANKING_ENTRIES = 1 << 22 };

/* The mean cup of each colour, with the colour itself in the low bits to make them all differ. */
static void find_centres(const frog_puzzle *puzzle, const frog_row *target, int *counts,
                         int *centres) {
    for (int cup = 0; cup < puzzle->cups; cup++) {
        counts[target->cups[cup]]++;
        centres[target->cups[cup]] += cup;
    }
    for (int colour = 1; colour <= puzzle->colours; colour++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): every colour has a frog */
        centres[colour] = 16 * centres[colour] / counts[colour] * (MAX_COLOURS + 1) + colour;
    }
}

/* Cuts the colours, in the order of their centres, into up to `parts` runs of about as many frogs.
 * Returns the puzzle whose start and goal are the merged target. */
static frog_puzzle merge(const frog_puzzle *puzzle, const frog_row *target, int parts,
                         uint8_t *merged) {
    int counts[MAX_COLOURS + 1] = {0};
    int centres[MAX_COLOURS + 1] = {0};
    find_centres(puzzle, target, counts, centres);
    frog_puzzle result = {.cups = puzzle->cups, .max_jump = puzzle->max_jump, .goal = *target};
    int number_of_part[MAX_COLOURS] = {0};
    for (int colour = 1; colour <= puzzle->colours; colour++) {
        int frogs_before = 0;
        for (int other = 1; other <= puzzle->colours; other++) {
            frogs_before += centres[other] < centres[colour] ? counts[other] : 0;
        }
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a row with a frog has two cups */
        int part = (2 * frogs_before + counts[colour]) * parts / (2 * (puzzle->cups - 1));
        if (number_of_part[part] == 0) {
            number_of_part[part] = ++result.colours;
        }
        merged[colour] = (uint8_t)(number_of_part[part] - 1);
    }
    for (int cup = 0; cup < puzzle->cups; cup++) {
        if (cup != target->gap) {
            result.goal.cups[cup] = (uint8_t)(merged[target->cups[cup]] + 1);
        }
    }
    result.start = result.goal;
    return result;
}

/* Sets `result` to the finest merged puzzle that fits, and returns its rows; 0 if none fits. */
static size_t finest_merge(const frog_puzzle *puzzle, const frog_row *target, size_t most_rows,
                           uint8_t *merged, frog_puzzle *result) {
    for (int parts = puzzle->colours - 1; parts >= 2; parts--) {
        *result = merge(puzzle, target, parts, merged);
        size_t rows = pz_frogs_count_orders(result) * (size_t)puzzle->cups;
        if (result->colours >= 2 && rows > 0 && rows <= most_rows &&
            pz_frogs_ranking_size(result) <= MAX_RANKING_ENTRIES) {
            return rows;
        }
    }
    return 0;
}

size_t pz_merged_database_rows(const frog_puzzle *puzzle, const frog_row *target,
                               size_t most_rows) {
    uint8_t merged[MAX_COLOURS + 1];
    frog_puzzle unused;
    return finest_merge(puzzle, target, most_rows, merged, &unused);
}

bool pz_merged_database_build(merged_database *database, pz_arena *arena, const frog_puzzle *puzzle,
                              const frog_row *target, size_t most_rows) {
    *database = (merged_database){.cups = puzzle->cups};
    frog_puzzle merged;
    return finest_merge(puzzle, target, most_rows, database->merged, &merged) > 0 &&
           pz_frogs_dense_distances(arena, &merged, &database->distances);
}
