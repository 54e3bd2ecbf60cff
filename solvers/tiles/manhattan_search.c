/* IDA* and a beam for sliding tiles, with the linear-conflict bound (Hansson, Mayer and Yung,
 * 1992).
 *
 * A move takes one tile one step, so the tiles' Manhattan distances from home add up to a lower
 * bound. Tiles that are in their home row can't pass each other there. All but a longest run of
 * them that is in the right order must leave the row and come back, which is two vertical moves
 * each that the distances do not count. The same holds for columns, with horizontal moves. */
#include "tiles/manhattan_search.h"

#include "tiles/tile_scores.h"

enum { SEARCH_MAX_MOVES = DIRECTIONS };
enum { ROWS, COLUMNS, AXES };

typedef struct {
    const tile_board *board;
    uint16_t (*scores)[MAX_TILE_CELLS]; /* for the beam: of each tile, on each cell */
} search_puzzle;

typedef struct {
    uint64_t hash;
    int score;
    uint16_t distance, conflicts; /* totals */
    uint8_t line_conflicts[AXES][PZ_TILES_MAX_SIDE];
    uint8_t blank;
    uint8_t tiles[MAX_TILE_CELLS];
} search_state;

#include "search/beam.h"
#include "search/empty_cell.h"
#include "search/ida_star.h"

struct manhattan_search {
    search_puzzle puzzle;
    search_state start;
    ida_search ida;
};

/* How many tiles must leave a row or column to let the others pass. The longest increasing run is
 * found by patience sorting, with the tops of the piles as a set of bits. */
static inline int count_conflicts(const tile_board *board, const search_state *state, int axis,
                                  int line) {
    const uint8_t *line_of = axis == ROWS ? board->row_of : board->col_of;
    const uint8_t *place_of = axis == ROWS ? board->col_of : board->row_of;
    int length = axis == ROWS ? board->cols : board->rows;
    int stride = axis == ROWS ? 1 : board->cols;
    const uint8_t *first = state->tiles + (axis == ROWS ? line * board->cols : line);
    unsigned pile_tops = 0;
    int conflicts = 0;
    for (int i = 0; i < length * stride; i += stride) {
        int tile = first[i];
        unsigned belongs_here = (line_of[tile] == line) & (tile != board->blank_home);
        unsigned place = belongs_here << place_of[tile];
        unsigned higher_tops = pile_tops & -place;
        conflicts += higher_tops != 0;
        pile_tops ^= place | (higher_tops & -higher_tops);
    }
    return conflicts;
}

static inline void update_conflicts(const tile_board *board, search_state *state, int axis,
                                    int line) {
    int conflicts = count_conflicts(board, state, axis, line);
    state->conflicts = (uint16_t)(state->conflicts + conflicts - state->line_conflicts[axis][line]);
    state->line_conflicts[axis][line] = (uint8_t)conflicts;
}

static inline int empty_cell(const search_state *state) {
    return state->blank;
}

static inline int list_moves(const search_puzzle *puzzle, const search_state *state,
                             uint8_t *moves) {
    return list_neighbours(puzzle->board, state->blank, moves);
}

static inline void make_move(const search_puzzle *puzzle, const search_state *from, int move,
                             search_state *to) {
    const tile_board *board = puzzle->board;
    int tile = from->tiles[move];
    int target = from->blank;
    *to = *from;
    to->tiles[target] = (uint8_t)tile;
    to->tiles[move] = (uint8_t)board->blank_home;
    to->blank = (uint8_t)move;
    to->hash ^= hash_of_tile(tile, move) ^ hash_of_tile(tile, target);
    to->score += puzzle->scores[tile][target] - puzzle->scores[tile][move];

    /* The tile changes its row or its column. Only its home line's conflicts can change. */
    int axis = board->row_of[move] != board->row_of[target] ? ROWS : COLUMNS;
    const uint8_t *line_of = axis == ROWS ? board->row_of : board->col_of;
    int lines_before = abs(line_of[move] - line_of[tile]);
    int lines_after = abs(line_of[target] - line_of[tile]);
    to->distance = (uint16_t)(from->distance + lines_after - lines_before);
    if (lines_before == 0 || lines_after == 0) {
        update_conflicts(board, to, axis, line_of[tile]);
    }
}

static inline int bound_to_goal(const search_puzzle *puzzle, const search_state *state) {
    (void)puzzle;
    return state->distance + 2 * state->conflicts;
}

static inline size_t steps_per_move(const search_puzzle *puzzle) {
    (void)puzzle;
    return 10;
}

static inline int beam_score(const search_puzzle *puzzle, const search_state *state) {
    (void)puzzle;
    return state->score + 2 * SCORE_PER_STEP * state->conflicts;
}

static inline uint64_t beam_hash(const search_puzzle *puzzle, const search_state *state) {
    (void)puzzle;
    return state->hash;
}

static void fill_scores(search_puzzle *puzzle) {
    for (int tile = 0; tile < puzzle->board->cells; tile++) {
        for (int cell = 0; cell < puzzle->board->cells; cell++) {
            puzzle->scores[tile][cell] = (uint16_t)score_of_tile(puzzle->board, tile, cell);
        }
    }
}

/* Without its score. */
static search_state start_state(const tile_board *board) {
    search_state start = {.blank = (uint8_t)board->blank};
    memcpy(start.tiles, board->tiles, sizeof start.tiles);
    for (int cell = 0; cell < board->cells; cell++) {
        if (cell != board->blank) {
            start.distance += (uint16_t)cell_distance(board, board->tiles[cell], cell);
        }
    }
    for (int row = 0; row < board->rows; row++) {
        update_conflicts(board, &start, ROWS, row);
    }
    for (int col = 0; col < board->cols; col++) {
        update_conflicts(board, &start, COLUMNS, col);
    }
    return start;
}

int pz_manhattan_bound(const tile_board *board) {
    search_state start = start_state(board);
    return bound_to_goal(NULL, &start);
}

manhattan_search *pz_manhattan_search_new(const tile_board *board, pz_incumbent *best) {
    manhattan_search *search = PZ_NEW(best->arena, manhattan_search, 1);
    if (!search) {
        return NULL;
    }
    search->puzzle.board = board;
    search->puzzle.scores =
        pz_resize(best->arena, NULL, (size_t)board->cells, sizeof *search->puzzle.scores);
    if (!search->puzzle.scores) {
        return NULL;
    }
    fill_scores(&search->puzzle);
    search->start = start_state(board);
    for (int cell = 0; cell < board->cells; cell++) {
        search->start.score +=
            cell == board->blank ? 0 : search->puzzle.scores[board->tiles[cell]][cell];
    }
    search->ida = ida_open(best->arena, &search->puzzle, &search->start, best);
    return search;
}

bool pz_manhattan_prove(manhattan_search *search, int64_t pause_at) {
    return ida_run(&search->ida, pause_at);
}

bool pz_manhattan_improve(manhattan_search *search, size_t width) {
    return beam_improve(&search->puzzle, &search->start, width, search->ida.best);
}
