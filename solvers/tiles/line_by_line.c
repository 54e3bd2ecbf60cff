/* Solves a board as a person does, and as Parberry (1995) analysed: it finishes an outer row or
 * column and leaves it alone, until 2 by 2 cells are left. The solution is far from the shortest,
 * and proves nothing.
 *
 * The tiles of a line go home one at a time, but for the last two, which only fit together. Each of
 * these stages is a weighted A* over the places of just those tiles and the blank.
 *
 * For a shorter solution it first tries a beam on each whole line, and one on all that is left once
 * that is small. A beam may find nothing, and A* then does its part. */
#include "tiles/line_by_line.h"

#include "tiles/line_beam.h"
#include "tiles/manhattan_search.h"

enum { MAX_STAGE_TILES = 3, MOVES_PER_TILE_STEP = 5, SEARCH_MAX_MOVES = DIRECTIONS };

enum { LONGEST_REST = 500, REST_WIDTH_FACTOR = 2 };

/* One stage. */
typedef struct {
    const tile_board *board;
    bool is_finished[MAX_TILE_CELLS]; /* the blank may not enter these cells */
    int tile_count;
    uint8_t homes[MAX_STAGE_TILES];
} search_puzzle;

typedef union {
    struct {
        uint8_t blank;
        uint8_t cells[MAX_STAGE_TILES]; /* of the stage's tiles */
    };
    uint64_t key;
} search_state;

#include "search/astar.h"
#include "search/empty_cell.h"

static inline int empty_cell(const search_state *state) {
    return state->blank;
}

static inline int list_moves(const search_puzzle *puzzle, const search_state *state,
                             uint8_t *moves) {
    return list_unfinished_neighbours(puzzle->board, puzzle->is_finished, state->blank, moves);
}

static inline void make_move(const search_puzzle *puzzle, const search_state *from, int move,
                             search_state *to) {
    *to = *from;
    to->blank = (uint8_t)move;
    for (int i = 0; i < puzzle->tile_count; i++) {
        if (from->cells[i] == move) {
            to->cells[i] = from->blank;
        }
    }
}

/* An estimate, maybe too high: the blank goes to a tile, and round it for each of its steps. */
static inline int bound_to_goal(const search_puzzle *puzzle, const search_state *state) {
    int steps = 0;
    int approach = 0;
    for (int i = 0; i < puzzle->tile_count; i++) {
        int distance = cell_distance(puzzle->board, state->cells[i], puzzle->homes[i]);
        if (distance > 0 && steps == 0) {
            approach = cell_distance(puzzle->board, state->blank, state->cells[i]);
        }
        steps += distance;
    }
    return MOVES_PER_TILE_STEP * steps + approach;
}

static inline size_t steps_per_move(const search_puzzle *puzzle) {
    return 4 * (size_t)puzzle->tile_count;
}

static inline size_t key_words(const search_puzzle *puzzle) {
    (void)puzzle;
    return 1;
}

static inline const uint64_t *key_of(const search_state *state) {
    return &state->key;
}

static inline void read_key(const search_puzzle *puzzle, const uint64_t *key, search_state *state) {
    (void)puzzle;
    state->key = *key;
}

typedef struct {
    pz_arena *arena;
    size_t width; /* of the beams; 0 for none */
    search_puzzle stage;
    uint8_t tiles[MAX_TILE_CELLS]; /* after `moves` */
    int blank;
    pz_move_list moves;
} partial_solution;

/* Adds a move to the solution, or takes back the last one if this one undoes it. */
static bool play(partial_solution *partial, uint8_t move) {
    pz_move_list *moves = &partial->moves;
    partial->tiles[partial->blank] = partial->tiles[move];
    partial->tiles[move] = (uint8_t)partial->stage.board->blank_home;
    partial->blank = move;
    int earlier = moves->count > 1 ? moves->items[moves->count - 2] : partial->stage.board->blank;
    if (moves->count > 0 && move == earlier) {
        moves->count--;
        return true;
    }
    return PZ_APPEND(partial->arena, moves, move);
}

static bool play_all(partial_solution *partial, const pz_move_list *moves) {
    for (size_t i = 0; i < moves->count; i++) {
        if (!play(partial, moves->items[i])) {
            return false;
        }
    }
    return true;
}

/* Brings some tiles home, and marks their cells as finished. */
static bool place_tiles(partial_solution *partial, const uint8_t *homes, int count) {
    search_puzzle *stage = &partial->stage;
    search_state start = {.key = 0};
    start.blank = (uint8_t)partial->blank;
    stage->tile_count = count;
    for (int i = 0; i < count; i++) {
        const uint8_t *tile = memchr(partial->tiles, homes[i], sizeof partial->tiles);
        start.cells[i] = (uint8_t)(tile - partial->tiles);
        stage->homes[i] = homes[i];
    }
    pz_incumbent found = pz_no_incumbent(partial->arena, NULL, NULL);
    pz_arena arena = pz_arena_open(partial->arena->budget);
    astar_search search;
    bool finished =
        astar_open(&search, &arena, stage, &start, &found) && astar_run(&search, INT64_MAX);
    pz_arena_close(&arena);
    if (!finished || !play_all(partial, &found.moves)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        stage->is_finished[homes[i]] = true;
    }
    return true;
}

/* Finishes the `length` cells from `first` on, which are `stride` apart. */
static bool place_line(partial_solution *partial, int first, int stride, int length) {
    if (partial->width > 0) {
        const tile_line line = {partial->stage.board,
                                partial->tiles,
                                partial->blank,
                                partial->stage.is_finished,
                                first,
                                stride,
                                length};
        pz_incumbent found = pz_no_incumbent(partial->arena, NULL, NULL);
        if (!pz_line_beam(&line, partial->width, &found) || !play_all(partial, &found.moves)) {
            return false;
        }
    }
    for (int i = 0; i < length - 1; i++) {
        uint8_t homes[] = {(uint8_t)(first + i * stride), (uint8_t)(first + (i + 1) * stride)};
        if (!place_tiles(partial, homes, i == length - 2 ? 2 : 1)) {
            return false;
        }
    }
    return true;
}

/* The rows, or the columns, that are still unfinished. */
typedef struct {
    int first, count;
} line_range;

/* Removes the outer line that is farther from `keep`, and returns it. */
static int take_outer_line(line_range *lines, int keep) {
    int last = lines->first + --lines->count;
    return keep - lines->first >= last - keep ? lines->first++ : last;
}

/* Solves the unfinished rectangle as a board of its own, with a beam over all of it. */
static bool place_rest(partial_solution *partial, line_range rows, line_range cols) {
    const tile_board *board = partial->stage.board;
    uint8_t cell_of[WHOLE_BEAM_SIDE * WHOLE_BEAM_SIDE] = {0}; /* by its number in the rectangle */
    uint8_t number_of[MAX_TILE_CELLS] = {0};                  /* by tile; the blank stays 0 */
    uint8_t start[WHOLE_BEAM_SIDE * WHOLE_BEAM_SIDE];
    uint8_t goal[WHOLE_BEAM_SIDE * WHOLE_BEAM_SIDE];
    uint8_t numbers = 0;
    for (int i = 0; i < rows.count * cols.count; i++) {
        int cell = (rows.first + i / cols.count) * board->cols + cols.first + i % cols.count;
        cell_of[i] = (uint8_t)cell;
        number_of[cell] = cell == board->blank_home ? 0 : ++numbers;
        goal[i] = number_of[cell];
    }
    for (int i = 0; i < rows.count * cols.count; i++) {
        start[i] = number_of[partial->tiles[cell_of[i]]];
    }
    tile_board rest;
    pz_tile_board_init(&rest, &(pz_tiles){rows.count, cols.count, start, goal});
    pz_incumbent found = pz_no_incumbent(partial->arena, NULL, NULL);
    found.cost = LONGEST_REST;
    manhattan_search *search = pz_manhattan_search_new(&rest, &found);
    if (!search || !pz_manhattan_improve(search, REST_WIDTH_FACTOR * partial->width)) {
        return false;
    }
    for (size_t i = 0; i < found.moves.count; i++) {
        found.moves.items[i] = cell_of[found.moves.items[i]];
    }
    return play_all(partial, &found.moves);
}

static bool place_all(partial_solution *partial) {
    const tile_board *board = partial->stage.board;
    pz_pos blank_home = position_of(board, board->blank_home);
    line_range rows = {0, board->rows};
    line_range cols = {0, board->cols};
    while (rows.count > 2 || cols.count > 2) {
        if (partial->width > 0 && max_int(rows.count, cols.count) <= WHOLE_BEAM_SIDE) {
            if (!place_rest(partial, rows, cols)) {
                return false;
            }
            partial->width = 0;
        }
        bool placed = false;
        if (rows.count >= cols.count) {
            int row = take_outer_line(&rows, blank_home.row);
            placed = place_line(partial, row * board->cols + cols.first, 1, cols.count);
        } else {
            int col = take_outer_line(&cols, blank_home.col);
            placed = place_line(partial, rows.first * board->cols + col, board->cols, rows.count);
        }
        if (!placed) {
            return false;
        }
    }
    uint8_t last_homes[MAX_STAGE_TILES];
    int count = 0;
    for (int cell = 0; cell < board->cells && count < MAX_STAGE_TILES; cell++) {
        if (!partial->stage.is_finished[cell] && cell != board->blank_home) {
            last_homes[count++] = (uint8_t)cell;
        }
    }
    return place_tiles(partial, last_homes, count);
}

bool pz_tiles_solve_line_by_line(const tile_board *board, size_t width, pz_incumbent *best) {
    pz_arena arena = pz_arena_open(best->arena->budget);
    partial_solution partial = {
        .arena = &arena, .width = width, .stage = {.board = board}, .blank = board->blank};
    memcpy(partial.tiles, board->tiles, sizeof partial.tiles);
    bool found =
        place_all(&partial) &&
        pz_offer_solution(best, partial.moves.items, partial.moves.count, (int)partial.moves.count);
    pz_arena_close(&arena);
    return found;
}
