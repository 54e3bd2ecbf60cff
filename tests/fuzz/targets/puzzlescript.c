/* PuzzleScript games: compiling any text, and playing the levels of those that compile. */
#include "fuzz/fuzz.h"

enum { MOST_LEVELS = 3, KEYS = 12, POLLS = 40 };

/* The reader gave a result or an error, unless its budget stopped it. */
static bool is_fair(pz_budget *budget, bool was_read, const pz_report *report) {
    if (was_read || pz_budget_stopped_by(budget) == PZ_NOT_STOPPED) {
        expect_fair_report(was_read, report);
    }
    return was_read;
}

/* Every position can be written and read back, which also checks that it is a possible board. */
static void expect_possible(pz_budget *budget, const pz_game *game, const void *position) {
    void *copy = pz_new_position(budget, game, NULL);
    EXPECT(game->rules->read_position(budget, game,
                                      game->rules->write_position(budget, game, position), copy));
    EXPECT(memcmp(copy, position, game->position_size) == 0);
    pz_budget_release(budget, copy);
}

/* The input's own bytes choose the keys. */
static void play(pz_budget *budget, pz_budget *brief, const pz_puzzlescript_level *level,
                 pz_text input) {
    pz_game game = pz_puzzlescript_as_game(level, NULL);
    void *position = pz_new_position(budget, &game, NULL);
    char keys[KEYS + 1] = {0};
    for (size_t i = 0; i < KEYS; i++) {
        keys[i] = game.rules->letters[(uint8_t)input.bytes[i % input.size] % game.most_moves];
        void *before = pz_new_position(budget, &game, position);
        pz_step step = game.rules->make_move(brief, &game, position, (pz_move){.letter = keys[i]});
        EXPECT(step.legal ? step.cost == 1 : memcmp(before, position, game.position_size) == 0);
        pz_budget_release(budget, before);
    }
    expect_possible(budget, &game, position);
    pz_puzzlescript_lines fired;
    pz_puzzlescript_lines unused;
    if (pz_puzzlescript_trace_rules(brief, level, pz_letter_moves(keys), &fired, &unused)) {
        for (size_t i = 1; i < fired.count; i++) {
            EXPECT(fired.items[i - 1] < fired.items[i]);
        }
    }
}

static void check_level(pz_budget *budget, const pz_puzzlescript *game, size_t index,
                        pz_text input) {
    pz_budget *brief = brief_budget(&(int){POLLS});
    pz_puzzlescript_level level;
    pz_puzzlescript_level own;
    pz_report report = {0};
    pz_report own_report = {0};
    if (is_fair(brief, pz_puzzlescript_pick_level(brief, game, index, &level, &report), &report)) {
        if (is_fair(brief, pz_puzzlescript_read_level(brief, game, level.text, &own, &own_report),
                    &own_report)) {
            EXPECT(own.position_size == level.position_size &&
                   memcmp(own.start, level.start, level.position_size) == 0);
        }
        play(budget, brief, &level, input);
        if (!pz_puzzlescript_describe(game)->chance_line) {
            pz_result result = pz_puzzlescript_solve(brief, &level, NULL, NULL);
            expect_sound(&result);
        }
    }
    pz_budget_free(brief);
}

void check_puzzlescript(pz_budget *budget, pz_text input) {
    pz_report report = {0};
    const pz_puzzlescript *game = pz_puzzlescript_compile(budget, input, &report);
    expect_fair_report(game != NULL, &report);
    if (!game) {
        EXPECT(report.errors.items[0].line > 0);
        return;
    }
    for (size_t i = 1; i <= pz_puzzlescript_describe(game)->level_count && i <= MOST_LEVELS; i++) {
        check_level(budget, game, i, input);
    }
}
