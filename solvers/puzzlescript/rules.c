/* A level as a game, played by the plain engine. It shares no code with the searches. */
#include <string.h>

#include "core/budget_internal.h"
#include "play/replay.h"
#include "puzzlescript/design/canonical_position.h"
#include "puzzlescript/engine/turn.h"
#include "puzzlescript/level_search.h"
#include "text/lines.h"

static void set_start(const pz_game *game, void *position) {
    memcpy(position, ((const pz_puzzlescript_level *)game->puzzle)->start, game->position_size);
}

static bool is_solved(const pz_game *game, const void *position) {
    (void)game;
    return ((const uint64_t *)position)[PS_WON_WORD];
}

static pz_step press_key(pz_budget *budget, const pz_puzzlescript_level *level, uint64_t *position,
                         pz_move move, bool *fired_lines) {
    move.letter = to_lower(move.letter);
    int key = move.letter == 'x' ? PS_ACTION : direction_of(move.letter);
    if (key < 0) {
        return pz_illegal_step("not_a_move");
    }
    if (key == PS_ACTION && !level->game->summary.has_action) {
        return pz_illegal_step("no_action");
    }
    if (level->game->summary.chance_line) {
        return pz_illegal_step("depends_on_chance");
    }
    if (position[PS_WON_WORD]) {
        return pz_illegal_step("already_won");
    }
    ps_outcome outcome = pz_ps_press(budget, level, position, key, fired_lines);
    if (outcome != PS_PLAYED) {
        return pz_illegal_step(outcome == PS_ENDLESS ? "endless_turn" : NULL);
    }
    pz_step step = pz_legal_step(move, 1);
    step.may_lose = true;
    return step;
}

static pz_step make_move(pz_budget *budget, const pz_game *game, void *position, pz_move move) {
    return press_key(budget, game->puzzle, position, move, NULL);
}

/* ---- A position as text: its words in hexadecimal, with dots between ---- */

static const char HEX_DIGITS[] = "0123456789abcdef";

static const char *write_position(pz_budget *budget, const pz_game *game, const void *position) {
    const uint64_t *words = position;
    size_t count = game->position_size / sizeof *words;
    char *text = PZ_NEW(&budget->kept, char, 17 * count);
    char *end = text;
    for (size_t i = 0; text && i < count; i++) {
        for (int shift = words[i] ? (63 - __builtin_clzll(words[i])) / 4 * 4 : 0; shift >= 0;
             shift -= 4) {
            *end++ = HEX_DIGITS[words[i] >> shift & 15];
        }
        *end++ = i + 1 < count ? '.' : '\0';
    }
    pz_count_steps(budget, count);
    return text;
}

/* Whether the planes have no spare bit set, and no cell with two objects of one layer. */
static bool is_board(const pz_puzzlescript_level *level, const uint64_t *planes) {
    const pz_puzzlescript_summary *summary = &level->game->summary;
    size_t words = ps_plane_words(level);
    size_t last_cells = (size_t)level->rows * (size_t)level->cols % 64;
    for (size_t word = 0; word < words; word++) {
        uint64_t spare = word + 1 == words && last_cells ? UINT64_MAX << last_cells : 0;
        uint64_t taken = spare;
        for (size_t i = 0; i < summary->object_count; i++) {
            if (i > 0 && summary->objects[i].layer != summary->objects[i - 1].layer) {
                taken = spare;
            }
            if (planes[i * words + word] & taken) {
                return false;
            }
            taken |= planes[i * words + word];
        }
    }
    return true;
}

static bool read_position(pz_budget *budget, const pz_game *game, const char *text,
                          void *position) {
    const pz_puzzlescript_level *level = game->puzzle;
    uint64_t *words = position;
    size_t count = game->position_size / sizeof *words;
    for (size_t i = 0; i < count; i++) {
        size_t digits = strspn(text, HEX_DIGITS);
        if (digits == 0 || digits > 16 || text[digits] != (i + 1 < count ? '.' : '\0') ||
            !pz_spend(budget, digits)) {
            return false;
        }
        words[i] = strtoull(text, NULL, 16);
        text += digits + 1;
    }
    const uint64_t *planes = words + PS_FIRST_PLANE_WORD;
    return words[PS_WON_WORD] <= 1 && is_board(level, planes) &&
           (!level->game->keeps_checkpoint ||
            is_board(level, planes + (count - PS_FIRST_PLANE_WORD) / 2));
}

/* ---- The game ---- */

static pz_result solve(pz_budget *budget, const pz_game *game, const void *position, pz_aim aim) {
    const pz_puzzlescript_options *given = game->options;
    bool wants_any = aim == PZ_ANY_SOLUTION || (given && given->aim == PZ_ANY_SOLUTION);
    pz_puzzlescript_options options = {.aim = wants_any ? PZ_ANY_SOLUTION : PZ_BEST_SOLUTION};
    return pz_puzzlescript_solve(budget, game->puzzle, position, &options);
}

static pz_result improve(pz_budget *budget, const pz_game *game, const void *position,
                         const char *solution) {
    pz_puzzlescript_options options = {PZ_BEST_SOLUTION, solution};
    return pz_puzzlescript_solve(budget, game->puzzle, position, &options);
}

static pz_text canonical_form(pz_budget *budget, const pz_game *game, const void *position) {
    return pz_ps_canonical_form(budget, game->puzzle, position);
}

/* Under `noaction`, x is still a key, though not a legal one. */
static const pz_rules RULES = {.move_form = PZ_LETTER_MOVES,
                               .letters = PS_KEY_LETTERS,
                               .set_start = set_start,
                               .is_solved = is_solved,
                               .make_move = make_move,
                               .write_position = write_position,
                               .read_position = read_position,
                               .canonical_form = canonical_form,
                               .solve = solve,
                               .improve = improve,
                               .solve_together = pz_ps_solve_together};

pz_game pz_puzzlescript_as_game(const pz_puzzlescript_level *level,
                                const pz_puzzlescript_options *options) {
    return (pz_game){&RULES, level, options, level->position_size, PS_MOVEMENTS};
}

/* ---- Which rules fire ---- */

static bool trace(pz_budget *budget, const pz_puzzlescript_level *level, pz_moves moves,
                  uint64_t *position, bool *fired_lines) {
    memcpy(position, level->drawn, level->position_size);
    if (level->start != level->drawn &&
        pz_ps_press(budget, level, position, PS_OPENING, fired_lines) != PS_PLAYED) {
        return false;
    }
    for (size_t i = 0; i < moves.count; i++) {
        pz_step step = press_key(budget, level, position, pz_move_at(moves, i), fired_lines);
        if (!step.legal) {
            return step.code != NULL;
        }
    }
    return true;
}

bool pz_puzzlescript_trace_rules(pz_budget *budget, const pz_puzzlescript_level *level,
                                 pz_moves moves, pz_puzzlescript_lines *fired,
                                 pz_puzzlescript_lines *unused) {
    pz_puzzlescript_lines all = level->game->rule_lines;
    pz_arena scratch = pz_arena_open(budget);
    bool *has_fired = PZ_NEW_ZEROED(&scratch, bool, all.count + 1);
    uint64_t *position = PZ_NEW(&scratch, uint64_t, level->position_size / sizeof(uint64_t));
    size_t *lines = PZ_NEW(&budget->kept, size_t, 2 * all.count + 1);
    bool traced =
        has_fired && position && lines && trace(budget, level, moves, position, has_fired);
    if (traced) {
        *fired = (pz_puzzlescript_lines){lines, 0};
        *unused = (pz_puzzlescript_lines){lines + all.count, 0};
        for (size_t i = 0; i < all.count; i++) {
            lines[has_fired[i] ? fired->count++ : all.count + unused->count++] = all.items[i];
        }
    }
    pz_arena_close(&scratch);
    return traced;
}
