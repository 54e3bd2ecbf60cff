/* The rules of Sokoban, as a game. They share no code with the engines. */
#include <string.h>

#include "core/budget_internal.h"
#include "play/replay.h"
#include "puzzled/sokoban_analysis.h"
#include "sokoban/game_position.h"
#include "sokoban/level/level.h"
#include "sokoban/long_walks.h"

/* The game's level, with the player and the boxes where the position has them. */
static pz_sokoban_level level_at(const pz_game *game, const sokoban_position *at) {
    pz_sokoban_level level = *(const pz_sokoban_level *)game->puzzle;
    level.player = at->player;
    level.cells = (uint8_t *)at->cells;
    return level;
}

static void set_start(const pz_game *game, void *position) {
    const pz_sokoban_level *level = game->puzzle;
    sokoban_position *at = position;
    at->player = level->player;
    memcpy(at->cells, level->cells, (size_t)level->frame.size);
}

bool pz_all_boxes_on_goals(const pz_sokoban_level *level) {
    uint8_t off_goal = 0;
    for (int cell = 0; cell < level->frame.size; cell++) {
        off_goal |= (level->cells[cell] & (PZ_SOKOBAN_BOX | PZ_SOKOBAN_GOAL)) == PZ_SOKOBAN_BOX;
    }
    return !off_goal;
}

static bool is_solved(const pz_game *game, const void *position) {
    pz_sokoban_level level = level_at(game, position);
    return pz_all_boxes_on_goals(&level);
}

static pz_step make_move(pz_budget *budget, const pz_game *game, void *position, pz_move move) {
    (void)budget;
    sokoban_position *at = position;
    int direction = direction_of(move.letter);
    if (direction < 0) {
        return pz_illegal_step("unknown_move");
    }
    int step = ((const pz_sokoban_level *)game->puzzle)->frame.step[direction];
    int next = at->player + step;
    if (at->cells[next] & PZ_SOKOBAN_WALL) {
        return pz_illegal_step("blocked");
    }
    bool pushes = at->cells[next] & PZ_SOKOBAN_BOX;
    if (pushes) {
        if (at->cells[next + step] & (PZ_SOKOBAN_WALL | PZ_SOKOBAN_BOX)) {
            return pz_illegal_step("box_blocked");
        }
        at->cells[next] ^= PZ_SOKOBAN_BOX;
        at->cells[next + step] ^= PZ_SOKOBAN_BOX;
    }
    at->cells[at->player] ^= PZ_SOKOBAN_PLAYER;
    at->cells[next] ^= PZ_SOKOBAN_PLAYER;
    at->player = next;
    const pz_sokoban_options *options = game->options;
    move.letter = (char)(pushes ? capital_letter(direction) : step_letter(direction));
    bool is_free = !pushes && options && pz_objective_counts_pushes(options->objective);
    return (pz_step){.legal = true, .may_lose = pushes, .move = move, .cost = !is_free};
}

static const char *write_position(pz_budget *budget, const pz_game *game, const void *position) {
    pz_sokoban_level level = level_at(game, position);
    return pz_sokoban_write(budget, &level, PZ_NOTATION_XSB);
}

/* The text is a level with the game's walls and goals. */
static bool read_position(pz_budget *budget, const pz_game *game, const char *text,
                          void *position) {
    const pz_sokoban_level *level = game->puzzle;
    const pz_sokoban_level *read =
        pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_XSB,
                        &(pz_read_options){.rows_only = true}, &(pz_report){0});
    bool fits = read && memcmp(&read->frame, &level->frame, sizeof level->frame) == 0;
    for (int cell = 0; fits && cell < level->frame.size; cell++) {
        fits = !((read->cells[cell] ^ level->cells[cell]) & (PZ_SOKOBAN_WALL | PZ_SOKOBAN_GOAL));
    }
    if (fits) {
        set_start(&(pz_game){.puzzle = read}, position);
    }
    return fits;
}

static pz_result solve(pz_budget *budget, const pz_game *game, const void *position, pz_aim aim) {
    pz_sokoban_level level = level_at(game, position);
    const pz_sokoban_options any = {PZ_OBJECTIVE_ANY};
    return pz_sokoban_solve(budget, &level, aim == PZ_ANY_SOLUTION ? &any : game->options);
}

static pz_text canonical_form(pz_budget *budget, const pz_game *game, const void *position) {
    pz_sokoban_level level = level_at(game, position);
    const char *form = pz_sokoban_canonical_form(budget, &level);
    return (pz_text){form, form ? strlen(form) : 0};
}

static const pz_rules RULES = {.move_form = PZ_LETTER_MOVES,
                               .letters = "lurd",
                               .hints_to_next_risk = true,
                               .set_start = set_start,
                               .is_solved = is_solved,
                               .make_move = make_move,
                               .write_position = write_position,
                               .read_position = read_position,
                               .canonical_form = canonical_form,
                               .solve = solve,
                               .bound_costs_to_go = pz_bound_long_walks};

pz_game pz_sokoban_as_game(const pz_sokoban_level *level, const pz_sokoban_options *options) {
    return (pz_game){&RULES, level, options, sizeof(sokoban_position) + (size_t)level->frame.size,
                     DIRECTIONS};
}

static bool write_letter(void *letters, size_t index, const pz_step *step) {
    ((char *)letters)[index] = step->move.letter;
    return true;
}

/* The level, its position and the letters are one block, so that a caller can release it. */
pz_sokoban_game pz_sokoban_play(pz_budget *budget, const pz_sokoban_level *level, const char *moves,
                                size_t count) {
    pz_game game = pz_sokoban_as_game(level, NULL);
    pz_moves list = {.letters = moves, .count = strnlen(moves, count)};
    pz_sokoban_level *after =
        pz_budget_resize(budget, NULL, sizeof *after + game.position_size + list.count + 1);
    if (!after) {
        return (pz_sokoban_game){0};
    }
    sokoban_position *at = (sokoban_position *)(after + 1);
    char *letters = (char *)at + game.position_size;
    pz_budget unlimited;
    pz_budget_init(&unlimited, NULL);
    set_start(&game, at);
    pz_replay replay = pz_play(&unlimited, &game, at, list, write_letter, letters);
    letters[replay.step] = '\0';
    *after = level_at(&game, at);
    return (pz_sokoban_game){replay, after, letters, pz_sokoban_count_pushes(letters)};
}

size_t pz_sokoban_count_pushes(const char *moves) {
    size_t pushes = 0;
    for (; *moves; moves++) {
        pushes += *moves < 'a';
    }
    return pushes;
}

pz_replay pz_sokoban_replay(pz_budget *budget, const pz_sokoban_level *level,
                            const char *solution) {
    pz_game game = pz_sokoban_as_game(level, NULL);
    return pz_replay_past_deadline(budget, &game, pz_letter_moves(solution));
}

pz_hint pz_sokoban_hint(pz_budget *budget, const pz_sokoban_level *level, const char *played,
                        const pz_sokoban_options *options) {
    pz_game game = pz_sokoban_as_game(level, options);
    return pz_find_hint(budget, &game, pz_letter_moves(played));
}
