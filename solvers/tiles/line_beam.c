/* One line of tiles for the beam search of search/beam.h, which proves nothing.
 *
 * A beam over a whole large board stalls with misplaced tiles all over it. This one weights the
 * tiles of one line heavily, so it finishes them; and the other tiles lightly, so that of two ways
 * to do so it takes the one that leaves less work for later lines. */
#include "tiles/line_beam.h"

#include "tiles/tile_scores.h"

enum { LINE_WEIGHT = 3, SCORE_PER_APPROACH_STEP = 8, SCORE_PER_CONFLICT = 60 };
enum { SEARCH_MAX_MOVES = DIRECTIONS, NOT_IN_LINE = PZ_TILES_MAX_SIDE, MOST_MOVES_PER_TILE = 60 };

typedef struct {
    const tile_line *line;
    uint8_t place_of[MAX_TILE_CELLS];                /* in the line, or NOT_IN_LINE */
    uint16_t scores[MAX_TILE_CELLS][MAX_TILE_CELLS]; /* of each tile, on each cell */
} search_puzzle;

typedef struct {
    uint64_t hash;
    int score;
    int16_t distance; /* of the line's tiles from home */
    uint8_t blank;
    uint8_t cells[PZ_TILES_MAX_SIDE + 1]; /* of the line's tiles, and a spare for any other */
    uint8_t tiles[MAX_TILE_CELLS];
} search_state;

#include "search/beam.h"
#include "search/empty_cell.h"

static inline int empty_cell(const search_state *state) {
    return state->blank;
}

static inline int list_moves(const search_puzzle *puzzle, const search_state *state,
                             uint8_t *moves) {
    return list_unfinished_neighbours(puzzle->line->board, puzzle->line->is_finished, state->blank,
                                      moves);
}

static inline void make_move(const search_puzzle *puzzle, const search_state *from, int move,
                             search_state *to) {
    const tile_board *board = puzzle->line->board;
    int tile = from->tiles[move];
    int target = from->blank;
    *to = *from;
    to->tiles[target] = (uint8_t)tile;
    to->blank = (uint8_t)move;
    to->cells[puzzle->place_of[tile]] = (uint8_t)target;
    to->score += puzzle->scores[tile][target] - puzzle->scores[tile][move];
    if (puzzle->place_of[tile] != NOT_IN_LINE) {
        to->hash ^= hash_of_tile(tile, move) ^ hash_of_tile(tile, target);
        to->distance = (int16_t)(from->distance + cell_distance(board, tile, target) -
                                 cell_distance(board, tile, move));
    }
}

static inline int bound_to_goal(const search_puzzle *puzzle, const search_state *state) {
    (void)puzzle;
    return state->distance;
}

static inline size_t steps_per_move(const search_puzzle *puzzle) {
    return 8 + (size_t)puzzle->line->length;
}

/* Adds the blank's distance from the nearest of the line's tiles that is not home, and the pairs of
 * them that are in the line in the wrong order. */
static inline int beam_score(const search_puzzle *puzzle, const search_state *state) {
    const tile_line *line = puzzle->line;
    int approach = state->distance > 0 ? 2 * PZ_TILES_MAX_SIDE : 0;
    int conflicts = 0;
    int furthest_place = -1;
    for (int place = 0; place < line->length; place++) {
        int cell = state->cells[place];
        if (cell != line->first + place * line->stride) {
            approach = min_int(approach, cell_distance(line->board, state->blank, cell));
        }
        if (puzzle->place_of[cell] != NOT_IN_LINE) {
            conflicts += puzzle->place_of[cell] < furthest_place;
            furthest_place = puzzle->place_of[cell];
        }
    }
    return state->score + SCORE_PER_APPROACH_STEP * approach + SCORE_PER_CONFLICT * conflicts;
}

/* Of the line's tiles and the blank alone. Moving only other tiles then soon gives nothing new,
 * which drives the beam out of a local minimum. */
static inline uint64_t beam_hash(const search_puzzle *puzzle, const search_state *state) {
    return state->hash ^ hash_of_tile(puzzle->line->board->blank_home, state->blank);
}

static void describe_line(search_puzzle *puzzle, const tile_line *line) {
    const tile_board *board = line->board;
    puzzle->line = line;
    memset(puzzle->place_of, NOT_IN_LINE, sizeof puzzle->place_of);
    for (int place = 0; place < line->length; place++) {
        puzzle->place_of[line->first + place * line->stride] = (uint8_t)place;
    }
    for (int tile = 0; tile < board->cells; tile++) {
        int weight = puzzle->place_of[tile] == NOT_IN_LINE ? 1 : LINE_WEIGHT;
        for (int cell = 0; cell < board->cells; cell++) {
            puzzle->scores[tile][cell] = (uint16_t)(weight * score_of_tile(board, tile, cell));
        }
    }
}

/* Scores are only compared, so the start's may be 0. */
static search_state start_state(const search_puzzle *puzzle) {
    const tile_line *line = puzzle->line;
    search_state start = {.blank = (uint8_t)line->blank};
    memcpy(start.tiles, line->tiles, sizeof start.tiles);
    for (int cell = 0; cell < line->board->cells; cell++) {
        int tile = line->tiles[cell];
        if (puzzle->place_of[tile] != NOT_IN_LINE) {
            start.cells[puzzle->place_of[tile]] = (uint8_t)cell;
            start.distance = (int16_t)(start.distance + cell_distance(line->board, tile, cell));
        }
    }
    return start;
}

bool pz_line_beam(const tile_line *line, size_t width, pz_incumbent *found) {
    search_puzzle puzzle;
    describe_line(&puzzle, line);
    search_state start = start_state(&puzzle);
    found->cost = MOST_MOVES_PER_TILE * line->length; /* this limits the beam's depth */
    return beam_improve(&puzzle, &start, width, found);
}
