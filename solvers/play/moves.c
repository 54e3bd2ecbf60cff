/* Lists of moves, and moves and positions as text. */
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "play/replay.h"

pz_moves pz_letter_moves(const char *letters) {
    return (pz_moves){.letters = letters, .count = strlen(letters)};
}

pz_moves pz_moves_of(const pz_game *game, const pz_result *result) {
    return game->rules->move_form == PZ_LETTER_MOVES
               ? pz_letter_moves(result->solution)
               : (pz_moves){.cells = result->path + 1, .count = result->path_length - 1};
}

size_t pz_list_moves(const pz_game *game, const void *position, pz_move *moves) {
    const char *letters = game->rules->letters;
    if (!letters) {
        return game->rules->list_moves(game, position, moves);
    }
    size_t count = 0;
    for (; letters[count]; count++) {
        moves[count] = (pz_move){.letter = letters[count]};
    }
    return count;
}

pz_move_text pz_write_move(const pz_game *game, pz_move move) {
    pz_move_text text = {{move.letter}};
    if (game->rules->move_form == PZ_NUMBER_MOVES) {
        (void)snprintf(text.string, sizeof text.string, "%d", move.cell.col);
    } else if (game->rules->move_form == PZ_CELL_MOVES) {
        (void)snprintf(text.string, sizeof text.string, "%d,%d", move.cell.row, move.cell.col);
    }
    return text;
}

bool pz_read_numbers(const char *text, int *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        long number = strtol(text, &end, 10);
        if (end == text || number < INT_MIN || number > INT_MAX ||
            *end != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        numbers[i] = (int)number;
        text = end + 1;
    }
    return true;
}

bool pz_read_move(const pz_game *game, const char *text, pz_move *move) {
    if (game->rules->move_form == PZ_LETTER_MOVES) {
        *move = (pz_move){.letter = text[0]};
        return strlen(text) == 1;
    }
    int cell[2] = {0, 0};
    bool is_read = game->rules->move_form == PZ_CELL_MOVES ? pz_read_numbers(text, cell, 2)
                                                           : pz_read_numbers(text, &cell[1], 1);
    *move = (pz_move){.cell = {cell[0], cell[1]}};
    return is_read;
}

const char *pz_format_position(pz_budget *budget, const char *format, ...) {
    enum { LONGEST = 80 };
    char *text = pz_budget_resize(budget, NULL, LONGEST);
    if (text) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(text, LONGEST, format, arguments);
        va_end(arguments);
    }
    return text;
}

pz_pos pz_cell_towards(pz_pos cell, char letter) {
    static const char KEYPAD[] = "7u9l r1d3";
    const char *key = letter ? strchr(KEYPAD, letter | 0x20) : NULL;
    int place = key ? (int)(key - KEYPAD) : 4;
    return (pz_pos){cell.row + place / 3 - 1, cell.col + place % 3 - 1};
}
