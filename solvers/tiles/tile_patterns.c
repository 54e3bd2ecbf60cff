/* Splits the tiles into groups in two ways, and gets each group's database from the cache.
 *
 * A group is a run of cells in reading order, so it is a compact block. On a square board the
 * second partition is the first one mirrored or turned, and often needs no databases of its own. On
 * other boards it has smaller groups, counted from the other end, so that it cuts in other places.
 */
#include "tiles/tile_patterns.h"

#include <time.h>

/* The symmetries of a rectangle are the combinations of these. */
enum { FLIP_ROWS = 1, FLIP_COLUMNS = 2, TRANSPOSE = 4, SYMMETRIES = 8, NO_SYMMETRY = -1 };

/* The databases' board is never wider than it is tall. */
static bool is_usable(const tile_board *board, int symmetry) {
    return symmetry & TRANSPOSE ? board->rows <= board->cols : board->rows >= board->cols;
}

static int image_under(const tile_board *board, int symmetry, int cell) {
    pz_pos at = position_of(board, cell);
    int row = symmetry & FLIP_ROWS ? board->rows - 1 - at.row : at.row;
    int col = symmetry & FLIP_COLUMNS ? board->cols - 1 - at.col : at.col;
    return symmetry & TRANSPOSE ? col * board->rows + row : row * board->cols + col;
}

/* The symmetry, other than `taken`, that gives the blank's home the lowest number. */
static int choose_symmetry(const tile_board *board, int taken) {
    int best = 0;
    int lowest = board->cells;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        int image = image_under(board, symmetry, board->blank_home);
        if (symmetry != taken && is_usable(board, symmetry) && image < lowest) {
            best = symmetry;
            lowest = image;
        }
    }
    return best;
}

static pz_pattern pattern_of_group(const tile_board *board, const tile_partition *partition,
                                   int group) {
    pz_pattern pattern = {0};
    for (int cell = 0; cell < board->cells; cell++) {
        int image = partition->image_of[cell];
        for (int i = 0; i < board->neighbour_count[cell]; i++) {
            pattern.neighbours[image] |=
                (cell_set)(1U << partition->image_of[board->neighbours[cell][i]]);
        }
        if (cell != board->blank_home && partition->group_of[cell] == group) {
            pattern.homes |= (cell_set)(1U << image);
        }
    }
    /* Only the blank's region matters, so goals that differ within it share the database. */
    cell_set region =
        pz_pattern_region(&pattern, pattern.homes, partition->image_of[board->blank_home]);
    pattern.empty_home = (uint16_t)__builtin_ctz(region);
    return pattern;
}

/* The place of a cell in reading order, but with the last row backwards. A tile that is left over
 * is then the one below the first column, where it costs the bound least. */
static int place_in_order(const tile_board *board, int image) {
    int last_row = board->cells - min_int(board->rows, board->cols);
    return image < last_row ? image : last_row + board->cells - 1 - image;
}

static void split(const tile_board *board, int symmetry, int group_size, bool from_the_end,
                  tile_partition *partition) {
    int tiles = board->cells - 1;
    int blank_place = place_in_order(board, image_under(board, symmetry, board->blank_home));
    partition->group_count = (tiles + group_size - 1) / group_size;
    for (int cell = 0; cell < board->cells; cell++) {
        int image = image_under(board, symmetry, cell);
        partition->image_of[cell] = (uint8_t)image;
        if (cell != board->blank_home) {
            int place = place_in_order(board, image);
            place -= place > blank_place;
            partition->group_of[cell] =
                (uint8_t)((from_the_end ? tiles - 1 - place : place) / group_size);
        }
    }
}

bool pz_tile_patterns_borrow(tile_patterns *patterns, const tile_board *board,
                             pz_table_cache *cache, int group_size, bool may_add) {
    *patterns = (tile_patterns){.cache = cache};
    int symmetry = choose_symmetry(board, NO_SYMMETRY);
    split(board, symmetry, group_size, false, &patterns->partitions[0]);
    if (board->rows == board->cols) {
        split(board, choose_symmetry(board, symmetry), group_size, false, &patterns->partitions[1]);
    } else {
        split(board, symmetry, group_size - 1, true, &patterns->partitions[1]);
    }
    for (int i = 0; i < PARTITIONS; i++) {
        tile_partition *partition = &patterns->partitions[i];
        for (int group = 0; group < partition->group_count; group++) {
            pz_pattern pattern = pattern_of_group(board, partition, group);
            partition->loans[group] = pz_borrow_pattern(cache, &pattern, may_add);
            if (!partition->loans[group]) {
                pz_tile_patterns_return(patterns);
                return false;
            }
        }
    }
    return true;
}

void pz_tile_patterns_return(tile_patterns *patterns) {
    for (int i = 0; i < PARTITIONS; i++) {
        for (int group = 0; group < MAX_GROUPS; group++) {
            if (patterns->partitions[i].loans[group]) {
                pz_return_pattern(patterns->cache, patterns->partitions[i].loans[group]);
            }
        }
    }
    *patterns = (tile_patterns){0};
}

bool pz_tile_patterns_are_ready(tile_patterns *patterns) {
    bool all = true;
    for (int i = 0; i < PARTITIONS; i++) {
        tile_partition *partition = &patterns->partitions[i];
        for (int group = 0; group < partition->group_count; group++) {
            partition->databases[group] = pz_finished_database(partition->loans[group]);
            all = all && partition->databases[group];
        }
    }
    return all;
}

/* Builds a part of the first unfinished database that no other thread is at work on. */
static bool build_any_part(const tile_patterns *patterns, pz_budget *budget) {
    for (int i = 0; i < PARTITIONS; i++) {
        const tile_partition *partition = &patterns->partitions[i];
        for (int group = 0; group < partition->group_count; group++) {
            if (!partition->databases[group] &&
                pz_build_pattern_part(partition->loans[group], budget)) {
                return true;
            }
        }
    }
    return false;
}

bool pz_tile_patterns_build(tile_patterns *patterns, pz_budget *budget, int64_t pause_at) {
    enum { WAIT_NS = 500000, STEPS_PER_WAIT = 150000 };
    while (!pz_tile_patterns_are_ready(patterns) && pz_work_done(budget) < pause_at) {
        if (!build_any_part(patterns, budget)) {
            nanosleep(&(struct timespec){.tv_nsec = WAIT_NS}, NULL);
            pz_count_steps(budget, STEPS_PER_WAIT);
        }
        if (!pz_spend(budget, 1)) {
            return false;
        }
    }
    return true;
}
