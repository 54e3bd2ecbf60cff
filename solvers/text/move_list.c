/* pz_read_move_list: reads a game's moves as directions or, where it takes them, as numbers. */
#include <limits.h>

#include "core/budget_internal.h"
#include "puzzled/play.h"
#include "text/lines.h"
#include "text/move_words.h"

static bool is_between_numbers(char c) {
    return is_move_separator(c) + (c == '[') + (c == ']') + (c == '(') + (c == ')');
}

/* A list of directions can't end in a number, since that would count nothing. */
static bool ends_in_number(pz_text text) {
    size_t size = text.size - span_at_end(text, is_between_numbers);
    return size > 0 && is_digit(text.bytes[size - 1]);
}

/* What stands between two numbers, beside blanks and commas. */
enum { GAP_WITH_BRACKET = 1, GAP_WITH_ARROW = 2 };

typedef struct {
    pz_reader reader;
    pz_text rest;
    size_t per_move; /* how many numbers make a move */
    PZ_ARRAY(int) numbers;
    int open_brackets;
    int gap, first_gap; /* since the last number, and after the first */
} number_reader;

static bool refuse(number_reader *r, pz_text rest) {
    return pz_refuse_word(&r->reader, rest,
                          r->per_move == 2 ? "Send only the moves, as cells such as 0,1, or as "
                                             "directions."
                                           : "Send only the moves, as whole numbers.");
}

/* Whether the number that has just been taken numbers a step, as in "1. 5" or "2) 0,1". */
static bool is_step_number(const number_reader *r, size_t number) {
    size_t step = r->numbers.count / r->per_move;
    if (r->rest.size < 2 || r->numbers.count % r->per_move != 0 ||
        (number != step && number != step + 1)) {
        return false;
    }
    char mark = r->rest.bytes[0];
    pz_text after = trim_start(text_after(r->rest, 1));
    return (mark == '.' || mark == ':' || (mark == ')' && r->open_brackets == 0)) &&
           !is_digit(r->rest.bytes[1]) && after.size > 0 &&
           is_one_of(after.bytes[0], "0123456789[(");
}

/* Gaps of different kinds group the numbers, as in "(2, 0), (4, 2)" or "2->0, 4->2". */
static bool check_gap(number_reader *r) {
    r->first_gap = r->numbers.count == 1 ? r->gap : r->first_gap;
    bool is_grouped = r->per_move == 1 && r->numbers.count > 1 && r->gap != r->first_gap;
    r->gap = 0;
    if (is_grouped) {
        pz_error(&r->reader, "not_a_move", PZ_NO_CELL,
                 "The numbers are in groups, and a group is not a move. Send one number for each "
                 "move, without the place that it moves to.");
    }
    return !is_grouped;
}

static bool take_number(number_reader *r) {
    pz_text word = r->rest;
    int sign = skip_prefix(&r->rest, "-") ? -1 : 1;
    size_t number = pz_take_digits(&r->rest, INT_MAX / 2);
    if (is_step_number(r, number)) {
        r->rest = text_after(r->rest, 1);
        return true;
    }
    if (r->rest.size > 1 && r->rest.bytes[0] == '.' && is_digit(r->rest.bytes[1])) {
        return refuse(r, word);
    }
    if (r->numbers.count / r->per_move == PZ_MAX_MOVES) {
        pz_limit_error(&r->reader, "There are over %d moves, which is the limit.", PZ_MAX_MOVES);
        return false;
    }
    return check_gap(r) && PZ_APPEND(&r->reader.budget->kept, &r->numbers, sign * (int)number);
}

static bool take_next(number_reader *r, bool follows_digit) {
    char c = r->rest.bytes[0];
    if (is_digit(c) ||
        (c == '-' && !follows_digit && r->rest.size > 1 && is_digit(r->rest.bytes[1]))) {
        return take_number(r);
    }
    if (skip_prefix(&r->rest, "->") || skip_prefix(&r->rest, "→")) {
        r->gap |= GAP_WITH_ARROW;
        return true;
    }
    if (pz_skip_long_separator(&r->rest)) {
        return true;
    }
    if (!is_between_numbers(c)) {
        return refuse(r, r->rest);
    }
    r->open_brackets += (c == '(') - (c == ')');
    r->gap |= c == ')' || c == ']'        ? GAP_WITH_BRACKET
              : c == '-' && follows_digit ? GAP_WITH_ARROW
                                          : 0;
    r->rest = text_after(r->rest, 1);
    return true;
}

static bool read_numbers(number_reader *r, pz_moves *moves) {
    pz_budget *budget = r->reader.budget;
    for (const char *start = r->rest.bytes; r->rest.size > 0;) {
        if (!pz_spend(budget, 8) ||
            !take_next(r, r->rest.bytes > start && is_digit(r->rest.bytes[-1]))) {
            return false;
        }
    }
    if (r->numbers.count % r->per_move != 0) {
        pz_error(&r->reader, "not_a_move", PZ_NO_CELL,
                 "\"%d\" is not a move. The last cell has a row but no column.",
                 r->numbers.items[r->numbers.count - 1]);
        return false;
    }
    size_t count = r->numbers.count / r->per_move;
    pz_pos *cells = PZ_NEW(&budget->kept, pz_pos, count + 1);
    for (size_t i = 0; cells && i < count; i++) {
        const int *numbers = r->numbers.items + i * r->per_move;
        cells[i] = r->per_move == 2 ? (pz_pos){numbers[0], numbers[1]} : (pz_pos){0, numbers[0]};
    }
    *moves = (pz_moves){.cells = cells, .count = count};
    return cells && pz_spend(budget, count);
}

static pz_move_vocabulary vocabulary_of(const pz_game *game) {
    const pz_rules *rules = game->rules;
    return (pz_move_vocabulary){.has_action = rules->letters && strchr(rules->letters, 'x'),
                                .has_shots = rules->letters && strchr(rules->letters, 'L'),
                                .has_numbers = rules->takes_numbers,
                                .reads_diagonals = rules->move_form == PZ_CELL_MOVES,
                                .has_diagonals =
                                    rules->has_diagonals && rules->has_diagonals(game)};
}

static bool read_directions(pz_budget *budget, const pz_game *game, pz_text text, pz_moves *moves,
                            pz_report *report) {
    pz_move_vocabulary vocabulary = vocabulary_of(game);
    char *letters = pz_read_letters(budget, text, vocabulary, report);
    if (!letters) {
        return false;
    }
    for (char *at = letters;
         vocabulary.reads_diagonals && (at = strpbrk(at, PZ_DIAGONAL_LETTERS));) {
        *at = "7913"[strcspn(PZ_DIAGONAL_LETTERS, (const char[]){*at, '\0'})];
    }
    *moves = pz_letter_moves(letters);
    return true;
}

bool pz_read_move_list(pz_budget *budget, const pz_game *game, pz_text text, pz_moves *moves,
                       pz_report *report) {
    pz_move_form form = game->rules->move_form;
    if (form == PZ_LETTER_MOVES && !game->rules->takes_numbers) {
        return read_directions(budget, game, text, moves, report);
    }
    if (!pz_text_tidy(budget, &text)) {
        return false;
    }
    if (form != PZ_NUMBER_MOVES && !ends_in_number(text)) {
        return read_directions(budget, game, text, moves, report);
    }
    number_reader r = {.reader = pz_reader_open(budget, NULL, report),
                       .rest = text,
                       .per_move = form == PZ_CELL_MOVES ? 2 : 1};
    return read_numbers(&r, moves);
}
