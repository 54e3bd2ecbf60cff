/* The rules of the sliding tiles, as a game. A position is the numbers, row after row. The rules
 * share no moves with the searches. */
#include <math.h>
#include <stdio.h>

#include "core/frame.h"
#include "play/canonical_board.h"
#include "play/replay.h"
#include "tiles/manhattan_search.h"

static void set_start(const pz_game *game, void *position) {
    memcpy(position, ((const pz_tiles *)game->puzzle)->board, game->position_size);
}

static bool is_solved(const pz_game *game, const void *position) {
    const uint8_t *numbers = position;
    for (size_t cell = 0; cell < game->position_size; cell++) {
        if (numbers[cell] != pz_tiles_goal_at(game->puzzle, (int)cell)) {
            return false;
        }
    }
    return true;
}

/* The direction from the blank to the tile with this number; -1 if it is not beside the blank. */
static int direction_to_tile(const pz_tiles *tiles, const uint8_t *numbers, pz_pos blank,
                             int tile) {
    pz_frame frame = frame_around(tiles->rows, tiles->cols);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        pz_pos cell = neighbour(blank, direction);
        if (frame_holds(&frame, cell) && numbers[cell.row * tiles->cols + cell.col] == tile) {
            return direction;
        }
    }
    return -1;
}

static pz_step make_move(pz_budget *budget, const pz_game *game, void *position, pz_move move) {
    (void)budget;
    const pz_tiles *tiles = game->puzzle;
    uint8_t *numbers = position;
    int blank = (int)strnlen(position, game->position_size);
    pz_pos from = {blank / tiles->cols, blank % tiles->cols};
    int direction = move.letter ? direction_of(move.letter)
                                : direction_to_tile(tiles, numbers, from, move.cell.col);
    if (direction < 0) {
        return pz_illegal_step(move.letter ? "unknown_move" : "not_beside_blank");
    }
    pz_pos next = neighbour(from, direction);
    pz_frame frame = frame_around(tiles->rows, tiles->cols);
    if (!frame_holds(&frame, next)) {
        return pz_illegal_step("blocked");
    }
    numbers[blank] = numbers[next.row * tiles->cols + next.col];
    numbers[next.row * tiles->cols + next.col] = 0;
    return pz_legal_step((pz_move){.letter = step_letter(direction)}, 1);
}

static const char *write_position(pz_budget *budget, const pz_game *game, const void *position) {
    size_t cols = (size_t)((const pz_tiles *)game->puzzle)->cols;
    char *text = pz_budget_resize(budget, NULL, 4 * game->position_size);
    for (size_t cell = 0, size = 0; text && cell < game->position_size; cell++) {
        size += (size_t)sprintf(text + size, "%d%c", ((const uint8_t *)position)[cell],
                                (cell + 1) % cols ? ' ' : '\n');
    }
    return text;
}

static bool read_position(pz_budget *budget, const pz_game *game, const char *text,
                          void *position) {
    pz_tiles tiles = *(const pz_tiles *)game->puzzle;
    if (!pz_tiles_read_goal(budget, pz_text_of(text), NULL, &tiles, &(pz_report){0})) {
        return false;
    }
    memcpy(position, tiles.goal, game->position_size);
    return true;
}

static pz_result improve(pz_budget *budget, const pz_game *game, const void *position,
                         const char *solution) {
    pz_tiles tiles = *(const pz_tiles *)game->puzzle;
    tiles.board = position;
    pz_tiles_options options = {.tables = (pz_table_cache *)game->options, .solution = solution};
    return pz_tiles_solve(budget, &tiles, &options);
}

static pz_result solve(pz_budget *budget, const pz_game *game, const void *position, pz_aim aim) {
    (void)aim;
    return improve(budget, game, position, NULL);
}

/* Near the goal the lower bound is mostly the cost, so a move that raises it needs no solve. */
static bool bound_costs_to_go(pz_budget *budget, const pz_game *game, const void *const *positions,
                              size_t count, pz_bounds *bounds) {
    pz_tiles tiles = *(const pz_tiles *)game->puzzle;
    bool goes_on = !pz_budget_expired(budget);
    for (size_t i = 0; goes_on && i < count; i++) {
        tile_board board;
        tiles.board = positions[i];
        pz_tile_board_init(&board, &tiles);
        bounds[i].lower = fmax(bounds[i].lower, pz_manhattan_bound(&board));
        goes_on = pz_spend(budget, 16 * game->position_size);
    }
    return goes_on;
}

/* A board without its numbers: for each cell, where its tile belongs. */
typedef struct {
    pz_pos size;
    const uint8_t *numbers;
    pz_pos homes[PZ_TILES_MAX_SIDE * PZ_TILES_MAX_SIDE]; /* by number */
} homeward_board;

static double value_at(const void *context, pz_pos cell, unsigned symmetry) {
    const homeward_board *b = context;
    return place_under(symmetry, b->size, b->homes[b->numbers[cell.row * b->size.col + cell.col]]);
}

static pz_text canonical_form(pz_budget *budget, const pz_game *game, const void *position) {
    const pz_tiles *tiles = game->puzzle;
    homeward_board b = {.size = {tiles->rows, tiles->cols}, .numbers = position};
    for (int cell = 0; cell < tiles->rows * tiles->cols; cell++) {
        b.homes[pz_tiles_goal_at(tiles, cell)] = (pz_pos){cell / tiles->cols, cell % tiles->cols};
    }
    pz_symmetric_board board = {
        .size = b.size, .ordered = {{b.homes, 1}}, .value_at = value_at, .context = &b};
    return pz_canonical_board(budget, &board);
}

static const pz_rules RULES = {.move_form = PZ_LETTER_MOVES,
                               .letters = "lurd",
                               .takes_numbers = true,
                               .improve = improve,
                               .set_start = set_start,
                               .is_solved = is_solved,
                               .make_move = make_move,
                               .write_position = write_position,
                               .read_position = read_position,
                               .canonical_form = canonical_form,
                               .solve = solve,
                               .bound_costs_to_go = bound_costs_to_go};

pz_game pz_tiles_as_game(const pz_tiles *tiles, pz_table_cache *tables) {
    return (pz_game){pz_tiles_are_valid(tiles) ? &RULES : NULL, tiles, tables,
                     (size_t)tiles->rows * (size_t)tiles->cols, DIRECTIONS};
}

pz_replay pz_tiles_replay(pz_budget *budget, const pz_tiles *tiles, const char *solution) {
    pz_game game = pz_tiles_as_game(tiles, NULL);
    return pz_replay_moves(budget, &game, pz_letter_moves(solution));
}
