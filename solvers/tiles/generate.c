/* Draws boards of sliding tiles: shuffled evenly where any board is quick to prove, and else
 * scrambled by random moves. */
#include "core/budget_internal.h"
#include "play/generate/scramble.h"
#include "tiles/tile_board.h"

enum {
    VERSION = 1,
    MOST_SHUFFLED_CELLS = 10,
    USUAL_MOVES = 40,
    MOST_CELLS_WITH_TABLES = 16,
    LEAST_COST_FOR_TABLES = 46 /* from here on, a shuffle is the quicker way into the range */
};

typedef struct {
    pz_tiles tiles;
    uint8_t numbers[MAX_TILE_CELLS];
} drawn_board;

static void shuffle(pz_random *random, const pz_game *game, void *position) {
    pz_tiles tiles = *(const pz_tiles *)game->puzzle;
    tiles.board = position;
    tile_board board;
    do {
        pz_shuffle_bytes(random, position, game->position_size);
        pz_tile_board_init(&board, &tiles);
    } while (!pz_tile_board_is_solvable(&board));
}

static pz_draw_outcome draw_board(pz_budget *budget, const pz_generator *generator, pz_draw *draw,
                                  pz_candidate *candidate) {
    drawn_board *b = PZ_NEW(&budget->kept, drawn_board, 1);
    if (!b) {
        return PZ_DRAW_NO_MORE;
    }
    b->tiles = (pz_tiles){generator->size.row, generator->size.col, b->numbers, NULL};
    int cells = b->tiles.rows * b->tiles.cols;
    for (int cell = 0; cell < cells; cell++) {
        b->numbers[cell] = (uint8_t)pz_tiles_goal_at(&b->tiles, cell);
    }
    pz_game *game = &candidate->game;
    *game = pz_tiles_as_game(&b->tiles, generator->context);
    bool shuffles =
        cells <= MOST_SHUFFLED_CELLS ||
        (cells <= MOST_CELLS_WITH_TABLES && draw->options.min_cost >= LEAST_COST_FOR_TABLES);
    pz_scrambler scrambler = {game, b->numbers, USUAL_MOVES, shuffles ? shuffle : NULL};
    pz_next_scramble(budget, &scrambler, draw, b->numbers);
    candidate->text = game->rules->write_position(budget, game, b->numbers);
    return candidate->text ? PZ_DRAWN : PZ_DRAW_NO_MORE;
}

pz_generator pz_tiles_generator(int rows, int cols, pz_table_cache *tables) {
    bool is_valid =
        min_int(rows, cols) >= PZ_TILES_MIN_SIDE && max_int(rows, cols) <= PZ_TILES_MAX_SIDE;
    return (pz_generator){is_valid ? draw_board : NULL, VERSION, SCRAMBLE_CANDIDATES,
                          .size = {rows, cols}, .context = tables};
}
