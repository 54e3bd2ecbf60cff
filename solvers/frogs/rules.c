/* The rules of the frogs, as a game. A position is a row as a string, and a move is the cup that
 * the frog leaves. The rules share no code with the searches. */
#include <stdlib.h>
#include <string.h>

#include "core/budget_internal.h"
#include "frogs/frog_row.h"
#include "play/replay.h"

static void set_start(const pz_game *game, void *position) {
    memcpy(position, ((const pz_frogs *)game->puzzle)->start, game->position_size);
}

static bool is_solved(const pz_game *game, const void *position) {
    return strcmp(position, ((const pz_frogs *)game->puzzle)->goal) == 0;
}

static size_t list_moves(const pz_game *game, const void *position, pz_move *moves) {
    (void)position;
    for (size_t cup = 0; cup < game->most_moves; cup++) {
        moves[cup] = (pz_move){.cell = {0, (int)cup}};
    }
    return game->most_moves;
}

static pz_step make_move(pz_budget *budget, const pz_game *game, void *position, pz_move move) {
    (void)budget;
    const pz_frogs *frogs = game->puzzle;
    char *row = position;
    int cup = move.cell.col;
    int gap = gap_in(row);
    if (move.cell.row != 0 || cup < 0 || (size_t)cup >= game->most_moves || cup == gap) {
        return pz_illegal_step("not_a_jump");
    }
    if (abs(cup - gap) > (frogs->max_jump ? frogs->max_jump : PZ_FROGS_DEFAULT_JUMP)) {
        return pz_illegal_step("too_far");
    }
    row[gap] = row[cup];
    row[cup] = EMPTY_CUP;
    return pz_legal_step(move, 1);
}

static const char *write_position(pz_budget *budget, const pz_game *game, const void *position) {
    return pz_new_position(budget, game, position);
}

static bool is_row_of(const char *row, size_t cups) {
    const char *gap = strchr(row, EMPTY_CUP);
    return strspn(row, "*ABCDEFGHIJKLMNOPQRSTUVWXYZ") == cups && !row[cups] && gap &&
           gap == strrchr(row, EMPTY_CUP);
}

static bool read_position(pz_budget *budget, const pz_game *game, const char *text,
                          void *position) {
    (void)budget;
    return is_row_of(text, game->most_moves) && memcpy(position, text, game->position_size);
}

static pz_result solve(pz_budget *budget, const pz_game *game, const void *position, pz_aim aim) {
    (void)aim;
    pz_frogs frogs = *(const pz_frogs *)game->puzzle;
    frogs.start = position;
    return pz_frogs_solve(budget, &frogs);
}

/* Writes the row and then the goal, with the colours renamed in the order in which they appear. */
static void write_renamed(const char *row, const char *goal, size_t cups, bool mirrors, char *out) {
    char names[128] = {[EMPTY_CUP] = EMPTY_CUP};
    char next = 'A';
    for (size_t i = 0; i < 2 * cups; i++) {
        size_t cup = i < cups ? i : i - cups;
        char *name = &names[(uint8_t)(i < cups ? row : goal)[mirrors ? cups - 1 - cup : cup]];
        if (!*name) {
            *name = next++;
        }
        out[i] = *name;
    }
}

static pz_text canonical_form(pz_budget *budget, const pz_game *game, const void *position) {
    const pz_frogs *frogs = game->puzzle;
    size_t cups = game->most_moves;
    char mirrored[2 * PZ_FROGS_MAX_CUPS];
    char *form = pz_budget_resize(budget, NULL, 2 * cups + 1);
    if (!form) {
        return (pz_text){0};
    }
    write_renamed(position, frogs->goal, cups, false, form);
    write_renamed(position, frogs->goal, cups, true, mirrored);
    if (memcmp(mirrored, form, 2 * cups) < 0) {
        memcpy(form, mirrored, 2 * cups);
    }
    size_t jump = (size_t)(frogs->max_jump ? frogs->max_jump : PZ_FROGS_DEFAULT_JUMP);
    form[2 * cups] = (char)(jump < cups ? jump : cups - 1);
    return (pz_text){form, 2 * cups + 1};
}

static const pz_rules RULES = {.move_form = PZ_NUMBER_MOVES,
                               .set_start = set_start,
                               .is_solved = is_solved,
                               .list_moves = list_moves,
                               .make_move = make_move,
                               .write_position = write_position,
                               .read_position = read_position,
                               .canonical_form = canonical_form,
                               .solve = solve};

pz_game pz_frogs_as_game(const pz_frogs *frogs) {
    size_t cups = strnlen(frogs->start, PZ_FROGS_MAX_CUPS);
    bool is_valid =
        is_row_of(frogs->start, cups) && is_row_of(frogs->goal, cups) && frogs->max_jump >= 0;
    return (pz_game){is_valid ? &RULES : NULL, frogs, NULL, cups + 1, cups};
}

/* The cup that a frog leaves between two rows; -1 if they differ in any other way. */
static int cup_left(const char *before, const char *after) {
    int to = gap_in(before);
    int from = gap_in(after);
    bool is_jump = before[to] && after[from] && strlen(before) == strlen(after);
    for (int cup = 0; is_jump && before[cup]; cup++) {
        is_jump = cup == from || after[cup] == before[cup == to ? from : cup];
    }
    return is_jump ? from : -1;
}

const pz_pos *pz_frogs_path(pz_budget *budget, const char *const *rows, size_t row_count) {
    pz_pos *path = PZ_NEW(&budget->kept, pz_pos, row_count + 1);
    for (size_t i = 0; path && i < row_count; i++) {
        path[i] = (pz_pos){0, i > 0 ? cup_left(rows[i - 1], rows[i]) : gap_in(rows[0])};
        pz_count_steps(budget, PZ_FROGS_MAX_CUPS);
    }
    return path;
}

pz_replay pz_frogs_replay(pz_budget *budget, const pz_frogs *frogs, const char *const *rows,
                          size_t row_count) {
    if (row_count == 0 || strcmp(rows[0], frogs->start) != 0) {
        return (pz_replay){.code = "wrong_start"};
    }
    pz_game game = pz_frogs_as_game(frogs);
    const pz_pos *path = pz_frogs_path(budget, rows, row_count);
    return path ? pz_replay_moves(budget, &game, (pz_moves){NULL, path + 1, row_count - 1})
                : (pz_replay){0};
}
