/* Measures the sliding tiles, in CPU time, and prints one line of figures between tabs.
 *
 * usage: bench_tiles optimal FILE
 *            seconds for the longest board from a cold start; the means of milliseconds, expanded
 *            and generated positions; megabytes of tables
 *        bench_tiles baseline FILE
 *            the means of milliseconds and generated positions of IDA* with the Manhattan distance
 *        bench_tiles random SIDE BOARDS MILLISECONDS
 *            mean cost, mean bound, worst ratio
 *
 * FILE has a heading, and then lines of a number, a 4 by 4 board and its optimum, between tabs. The
 * goal is 0 to 15 in reading order. */
#include "bench.h"
#include "core/random.h"
#include "text/lines.h"
#include "tiles/table_search.h"

enum { SIDE = 4, CELLS = 16, MOST_BOARDS = 1000 };

typedef struct {
    pz_tiles tiles;
    int optimum;
} known_board;

static size_t read_boards(pz_budget *budget, const char *path, known_board *boards) {
    static const uint8_t GOAL[CELLS] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    pz_text text = read_file(budget, path);
    pz_text line;
    size_t count = 0;
    pz_next_line(&text, &line);
    while (count < MOST_BOARDS && pz_next_line(&text, &line)) {
        int numbers[CELLS + 2];
        uint8_t *board = pz_budget_resize(budget, NULL, CELLS);
        if (!board || !pz_line_of_numbers(line, numbers, CELLS + 2)) {
            give_up("a line is not a number, a board and its optimum", path);
        }
        for (int cell = 0; cell < CELLS; cell++) {
            board[cell] = (uint8_t)numbers[cell + 1];
        }
        boards[count++] = (known_board){{SIDE, SIDE, board, GOAL}, numbers[CELLS + 1]};
    }
    if (count == 0) {
        give_up("no boards", path);
    }
    return count;
}

/* Returns the seconds of one solve, and adds to `expanded`. */
static double time_solve(const known_board *known, pz_table_cache *cache, double *expanded) {
    double started = cpu_seconds();
    pz_budget *budget = pz_budget_new();
    pz_tiles_options options = {.tables = cache};
    pz_result result = pz_tiles_solve(budget, &known->tiles, &options);
    if (!result.optimal || result.cost != known->optimum) {
        give_up("wrong", "the cost is not the known optimum");
    }
    *expanded += (double)result.expanded;
    pz_budget_free(budget);
    return cpu_seconds() - started;
}

/* Published figures count the positions that IDA* generates, which a result does not give. */
static double count_generated(const pz_tiles *tiles, pz_table_cache *cache) {
    pz_budget *budget = pz_budget_new();
    tile_board board;
    pz_tile_board_init(&board, tiles);
    tile_patterns patterns;
    if (!pz_tile_patterns_borrow(&patterns, &board, cache, PATTERN_MAX_PIECES, true) ||
        !pz_tile_patterns_build(&patterns, budget, INT64_MAX)) {
        give_up("no memory", "for the databases");
    }
    pz_incumbent best = pz_no_incumbent(&budget->kept, NULL, NULL);
    table_search *search = pz_table_search_new(&board, &patterns, &best);
    pz_table_prove(search, INT64_MAX);
    double generated = (double)pz_table_generated(search);
    pz_tile_patterns_return(&patterns);
    pz_budget_free(budget);
    return generated;
}

static void measure_optimal(const known_board *boards, size_t count) {
    pz_table_cache *cache = pz_table_cache_new(NULL, SIZE_MAX);
    const known_board *longest = boards;
    for (size_t i = 0; i < count; i++) {
        longest = boards[i].optimum > longest->optimum ? &boards[i] : longest;
    }
    double cold = time_solve(longest, cache, &(double){0});
    double seconds = 0;
    double expanded = 0;
    double generated = 0;
    for (size_t i = 0; i < count; i++) {
        generated += count_generated(&boards[i].tiles, cache);
    }
    for (size_t i = 0; i < count; i++) {
        seconds += time_solve(&boards[i], cache, &expanded);
    }
    double n = (double)count;
    printf("%.2f\t%.2f\t%.0f\t%.0f\t%.0f\n", cold, seconds / n * 1e3, expanded / n, generated / n,
           (double)pz_table_cache_used(cache) / 1e6);
    pz_table_cache_free(cache);
}

/* The baseline: recursive IDA* in place, with a table of distances. */
typedef struct {
    tile_board board;
    int8_t distance[CELLS][CELLS];
    long generated;
} baseline;

/* Returns true at the goal. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as a solution */
static bool descend(baseline *b, int blank, int previous, int bound, int moves_left) {
    if (bound == 0) {
        return true;
    }
    for (int i = 0; i < b->board.neighbour_count[blank]; i++) {
        int cell = b->board.neighbours[blank][i];
        if (cell == previous) {
            continue;
        }
        uint8_t tile = b->board.tiles[cell];
        int next_bound = bound + b->distance[tile][blank] - b->distance[tile][cell];
        b->generated++;
        if (next_bound < moves_left) {
            b->board.tiles[blank] = tile;
            if (descend(b, cell, blank, next_bound, moves_left - 1)) {
                return true;
            }
            b->board.tiles[cell] = tile;
        }
    }
    return false;
}

static void measure_baseline(const known_board *boards, size_t count) {
    double generated = 0;
    double started = cpu_seconds();
    for (size_t i = 0; i < count; i++) {
        baseline b = {0};
        pz_tile_board_init(&b.board, &boards[i].tiles);
        int bound = 0;
        for (int cell = 0; cell < CELLS; cell++) {
            for (int tile = 0; tile < CELLS; tile++) {
                b.distance[tile][cell] = (int8_t)cell_distance(&b.board, tile, cell);
            }
            bound += cell == b.board.blank ? 0 : cell_distance(&b.board, b.board.tiles[cell], cell);
        }
        int threshold = bound;
        while (!descend(&b, b.board.blank, -1, bound, threshold)) {
            threshold += 2;
        }
        if (threshold != boards[i].optimum) {
            give_up("wrong", "the baseline's cost is not the known optimum");
        }
        generated += (double)b.generated;
    }
    double n = (double)count;
    printf("%.0f\t%.0f\n", (cpu_seconds() - started) / n * 1e3, generated / n);
}

static void measure_random(int side, int boards, int milliseconds) {
    pz_random random = {1};
    double costs = 0;
    double bounds = 0;
    double worst = 0;
    for (int solved = 0; solved < boards;) {
        uint8_t numbers[MAX_TILE_CELLS] = {0};
        for (int i = 0; i < side * side; i++) {
            int other = random_between(&random, 0, i);
            numbers[i] = numbers[other];
            numbers[other] = (uint8_t)i;
        }
        pz_budget *budget = pz_budget_new();
        pz_budget_limit_time(budget, milliseconds);
        pz_result result = pz_tiles_solve(budget, &(pz_tiles){side, side, numbers, NULL}, NULL);
        if (result.status == PZ_SOLVED) {
            solved++;
            costs += result.cost;
            bounds += result.lower_bound;
            worst =
                result.cost > worst * result.lower_bound ? result.cost / result.lower_bound : worst;
        } else if (result.status != PZ_UNSOLVABLE) {
            give_up("no solution", "within the time");
        }
        pz_budget_free(budget);
    }
    printf("%.1f\t%.1f\t%.3f\n", costs / boards, bounds / boards, worst);
}

int main(int argc, char **argv) {
    static known_board boards[MOST_BOARDS];
    pz_budget *budget = pz_budget_new();
    if (argc == 3 && strcmp(argv[1], "optimal") == 0) {
        measure_optimal(boards, read_boards(budget, argv[2], boards));
    } else if (argc == 3 && strcmp(argv[1], "baseline") == 0) {
        measure_baseline(boards, read_boards(budget, argv[2], boards));
    } else if (argc == 5 && number_in(argv[2]) <= PZ_TILES_MAX_SIDE) {
        measure_random(number_in(argv[2]), number_in(argv[3]), number_in(argv[4]));
    } else {
        give_up("usage", "bench_tiles optimal FILE | baseline FILE | random SIDE BOARDS MS");
    }
    pz_budget_free(budget);
    return 0;
}
