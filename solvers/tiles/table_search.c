/* IDA* for sliding tiles, with additive pattern databases (Korf and Felner, 2002).
 *
 * Each of two partitions splits the tiles into groups. A group's database counts only moves of that
 * group's tiles, so a partition's values add up to a lower bound, and so does the larger of the two
 * sums. IDA* with a lower bound finds a shortest solution. */
#include "tiles/table_search.h"

enum { SEARCH_MAX_MOVES = DIRECTIONS };

typedef struct {
    const tile_board *board;
    const tile_partition *partitions;
} search_puzzle;

typedef struct {
    pattern_cursor cursors[PARTITIONS][MAX_GROUPS];
    uint8_t tiles[PATTERN_MAX_CELLS]; /* the blank's cell is not kept up to date */
    int16_t sums[PARTITIONS];
    uint8_t blank;
} search_state;

#include "search/empty_cell.h"
#include "search/ida_star.h"

struct table_search {
    search_puzzle puzzle;
    search_state start;
    ida_search ida;
};

static inline int empty_cell(const search_state *state) {
    return state->blank;
}

static inline int list_moves(const search_puzzle *puzzle, const search_state *state,
                             uint8_t *moves) {
    return list_neighbours(puzzle->board, state->blank, moves);
}

static inline void make_move(const search_puzzle *puzzle, const search_state *from, int move,
                             search_state *to) {
    int tile = from->tiles[move];
    *to = *from;
    to->tiles[from->blank] = (uint8_t)tile;
    to->blank = (uint8_t)move;
    for (int i = 0; i < PARTITIONS; i++) {
        const tile_partition *partition = &puzzle->partitions[i];
        int group = partition->group_of[tile];
        pattern_cursor before = from->cursors[i][group];
        pattern_cursor after =
            pattern_move(partition->databases[group], before, partition->image_of[move],
                         partition->image_of[from->blank]);
        to->cursors[i][group] = after;
        to->sums[i] = (int16_t)(from->sums[i] + after.value - before.value);
    }
}

static inline int bound_to_goal(const search_puzzle *puzzle, const search_state *state) {
    (void)puzzle;
    return max_int(state->sums[0], state->sums[1]);
}

static inline size_t steps_per_move(const search_puzzle *puzzle) {
    (void)puzzle;
    return 24;
}

/* The cursor of one group at the start. */
static pattern_cursor locate_group(const tile_board *board, const tile_partition *partition,
                                   int group) {
    const pz_pattern_database *database = partition->databases[group];
    uint8_t piece_cells[PATTERN_MAX_PIECES] = {0};
    for (int cell = 0; cell < board->cells; cell++) {
        int tile = board->tiles[cell];
        if (cell != board->blank && partition->group_of[tile] == group) {
            unsigned earlier_homes =
                database->pattern.homes & ((1U << partition->image_of[tile]) - 1);
            piece_cells[__builtin_popcount(earlier_homes)] = partition->image_of[cell];
        }
    }
    return pz_pattern_locate(database, piece_cells, partition->image_of[board->blank]);
}

table_search *pz_table_search_new(const tile_board *board, const tile_patterns *patterns,
                                  pz_incumbent *best) {
    table_search *search = PZ_NEW(best->arena, table_search, 1);
    if (!search) {
        return NULL;
    }
    search_state start = {.blank = (uint8_t)board->blank};
    memcpy(start.tiles, board->tiles, sizeof start.tiles);
    for (int i = 0; i < PARTITIONS; i++) {
        for (int group = 0; group < patterns->partitions[i].group_count; group++) {
            start.cursors[i][group] = locate_group(board, &patterns->partitions[i], group);
            start.sums[i] = (int16_t)(start.sums[i] + start.cursors[i][group].value);
        }
    }
    *search = (table_search){.puzzle = {board, patterns->partitions}, .start = start};
    search->ida = ida_open(best->arena, &search->puzzle, &search->start, best);
    return search;
}

bool pz_table_prove(table_search *search, int64_t pause_at) {
    return ida_run(&search->ida, pause_at);
}

uint64_t pz_table_generated(const table_search *search) {
    return search->ida.generated;
}
