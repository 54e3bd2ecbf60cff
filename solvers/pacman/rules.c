/* The rules of Pac-Man, as a game. Their moves share no code with the searches. */
#include <math.h>

#include "pacman/times_to_go.h"
#include "play/canonical_board.h"
#include "play/replay.h"

/* As text, a position is "row,col,stage". */
typedef enum { SLOW, QUICK, FED } pacman_stage;

typedef struct {
    int cell;
    pacman_stage stage;
} pacman_position;

static void set_start(const pz_game *game, void *position) {
    const pz_pacman_map *map = game->puzzle;
    *(pacman_position *)position = (pacman_position){map->pacman, map->starts_quick ? QUICK : SLOW};
}

static bool is_solved(const pz_game *game, const void *position) {
    const pacman_position *at = position;
    return at->stage == FED || at->cell == ((const pz_pacman_map *)game->puzzle)->bean;
}

static pz_step shoot(const pz_pacman_map *map, pacman_position *at, pz_move move) {
    int cells = 0;
    for (int tip = at->cell; tip != map->bean; cells++) {
        tip += map->frame.step[direction_of(move.letter)];
        if (!map->open[tip]) {
            return pz_illegal_step("tongue_missed");
        }
    }
    at->stage = FED;
    return pz_legal_step(move, cells * TONGUE_TIME_PER_CELL);
}

static pz_step make_move(pz_budget *budget, const pz_game *game, void *position, pz_move move) {
    (void)budget;
    const pz_pacman_map *map = game->puzzle;
    pacman_position *at = position;
    int direction = direction_of(move.letter);
    if (direction < 0 || at->stage == FED) {
        return pz_illegal_step(direction < 0 ? "unknown_move" : "after_the_end");
    }
    if (move.letter == capital_letter(direction)) {
        return shoot(map, at, move);
    }
    if (!map->open[at->cell + map->frame.step[direction]]) {
        return pz_illegal_step("blocked");
    }
    int time = at->stage == QUICK ? QUICK_STEP_TIME : STEP_TIME;
    at->cell += map->frame.step[direction];
    at->stage = at->cell == map->prop ? QUICK : at->stage;
    return pz_legal_step(move, time);
}

/* Makes steps that keep the pace, with no branch that depends on their direction. */
static size_t make_moves_quickly(const pz_game *game, void *position, pz_moves moves,
                                 double *cost) {
    const pz_pacman_map *map = game->puzzle;
    pacman_position *at = position;
    int cell = at->cell;
    size_t made = 0;
    for (; moves.letters && at->stage != FED && made < moves.count; made++) {
        int direction = direction_of(moves.letters[made]);
        bool is_step = direction >= 0 && moves.letters[made] == step_letter(direction);
        int next = is_step ? cell + map->frame.step[direction] : 0; /* cell 0 is in the border */
        if (!map->open[next] || next == map->prop) {
            break;
        }
        cell = next;
    }
    at->cell = cell;
    *cost += (double)made * (at->stage == QUICK ? QUICK_STEP_TIME : STEP_TIME);
    return made;
}

static const char *write_position(pz_budget *budget, const pz_game *game, const void *position) {
    const pacman_position *at = position;
    pz_pos cell = frame_pos(&((const pz_pacman_map *)game->puzzle)->frame, at->cell);
    return pz_format_position(budget, "%d,%d,%d", cell.row, cell.col, (int)at->stage);
}

static bool read_position(pz_budget *budget, const pz_game *game, const char *text,
                          void *position) {
    (void)budget;
    const pz_pacman_map *map = game->puzzle;
    int numbers[3];
    if (!pz_read_numbers(text, numbers, 3) || numbers[2] < SLOW || numbers[2] > FED ||
        pz_pacman_cell(map, (pz_pos){numbers[0], numbers[1]}) == 'X') {
        return false;
    }
    *(pacman_position *)position = (pacman_position){
        frame_index(&map->frame, (pz_pos){numbers[0], numbers[1]}), (pacman_stage)numbers[2]};
    return true;
}

static pz_result solve(pz_budget *budget, const pz_game *game, const void *position, pz_aim aim) {
    (void)aim;
    const pacman_position *at = position;
    pz_pacman_map map = *(const pz_pacman_map *)game->puzzle;
    if (is_solved(game, position)) {
        return (pz_result){.status = PZ_SOLVED, .optimal = true, .solution = ""};
    }
    map.pacman = at->cell;
    map.starts_quick = at->stage == QUICK;
    map.prop = map.starts_quick ? NO_PROP : map.prop;
    return pz_pacman_solve(budget, &map);
}

static bool bound_costs_to_go(pz_budget *budget, const pz_game *game, const void *const *positions,
                              size_t count, pz_bounds *bounds) {
    enum { FEW_POSITIONS = 6 }; /* one and those after it: a solve for each is quicker */
    if (count <= FEW_POSITIONS) {
        return true;
    }
    pz_arena scratch = pz_arena_open(budget);
    pz_pacman_times times;
    bool is_done = pz_pacman_times_to_bean(&scratch, game->puzzle, &times);
    for (size_t i = 0; is_done && i < count; i++) {
        const pacman_position *at = positions[i];
        uint32_t time = (at->stage == QUICK ? times.quick : times.slow)[at->cell];
        if (at->stage != FED) {
            bounds[i].lower = bounds[i].upper = time == NO_WAY_TO_BEAN ? INFINITY : (double)time;
        }
    }
    pz_arena_close(&scratch);
    return is_done;
}

static double value_at(const void *context, pz_pos cell, unsigned symmetry) {
    (void)symmetry;
    const pz_pacman_map *map = context;
    return map->open[frame_index(&map->frame, cell)];
}

static pz_text canonical_form(pz_budget *budget, const pz_game *game, const void *position) {
    const pz_pacman_map *map = game->puzzle;
    const pacman_position *at = position;
    bool has_prop = at->stage == SLOW && map->prop != NO_PROP;
    const pz_pos pieces[] = {frame_pos(&map->frame, at->cell), frame_pos(&map->frame, map->bean),
                             frame_pos(&map->frame, map->prop)};
    pz_symmetric_board board = {.size = {map->frame.rows, map->frame.cols},
                                .variant = (int)at->stage,
                                .ordered = {{pieces, has_prop ? 3 : 2}},
                                .value_at = value_at,
                                .context = map};
    return pz_canonical_board(budget, &board);
}

static const pz_rules RULES = {.move_form = PZ_LETTER_MOVES,
                               .letters = "lurdLURD",
                               .set_start = set_start,
                               .is_solved = is_solved,
                               .make_move = make_move,
                               .make_moves_quickly = make_moves_quickly,
                               .write_position = write_position,
                               .read_position = read_position,
                               .canonical_form = canonical_form,
                               .solve = solve,
                               .bound_costs_to_go = bound_costs_to_go};

pz_game pz_pacman_as_game(const pz_pacman_map *map) {
    return (pz_game){&RULES, map, NULL, sizeof(pacman_position), 2 * (size_t)DIRECTIONS};
}

pz_replay pz_pacman_replay(pz_budget *budget, const pz_pacman_map *map, const char *solution) {
    pz_game game = pz_pacman_as_game(map);
    return pz_replay_moves(budget, &game, pz_letter_moves(solution));
}
