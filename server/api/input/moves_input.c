/* Turns a field of moves into text for the library's reader, and plays what that reads. */
#include "api/input/moves_input.h"

#include "api/input/fields.h"

static const move_error COMMON_MOVE_ERRORS[] = {
    {"blocked", "It runs into a wall, or off the board."},
    {"wrong_start", "The path does not begin at the start."},
    {"not_adjacent", "It does not go to a neighbouring cell."},
    {0}};

static const char *sentence_for(const move_error *errors, const char *code) {
    for (const move_error *error = errors; error && error->code; error++) {
        if (strcmp(error->code, code) == 0) {
            return error->sentence;
        }
    }
    return NULL;
}

const char *explain_illegal_move(const call *c, const pz_replay *replay) {
    const char *own = sentence_for(c->puzzle->move_errors, replay->code);
    const char *sentence = own ? own : sentence_for(COMMON_MOVE_ERRORS, replay->code);
    return sentence ? sentence : "It breaks the rules.";
}

bool require_legal(call *c, const char *field) {
    const pz_replay *replay = &c->game->played.replay;
    return replay->legal ||
           refuse(c, INVALID_REQUEST, field, "Move %zu of %s, counted from 0, is not legal. %s",
                  replay->step, field, explain_illegal_move(c, replay));
}

/* ---- Reading ---- */

static void put_entry(buffer *text, const json_t *entry) {
    if (json_is_string(entry)) {
        put_bytes(text, json_string_value(entry), json_string_length(entry));
    } else {
        put_format(text, "%.17g", json_number_value(entry));
    }
    put(text, ",\n");
}

/* The entries are all strings or all numbers: a number before a letter would count it. */
static bool join_entries(call *c, const char *field, const json_t *array, pz_text *joined) {
    buffer text = {.budget = c->budget};
    bool has_strings = json_is_string(json_array_get(array, 0));
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *entry = json_array_get(array, i);
        if (has_strings ? !json_is_string(entry) : !json_is_number(entry)) {
            return refuse(c, INVALID_REQUEST, field,
                          "Entry %zu of %s is not a move. Give all the moves as strings, or all as "
                          "numbers.",
                          i, field);
        }
        put_entry(&text, entry);
        if (!pz_budget_spend(c->budget, 32)) {
            return false;
        }
    }
    *joined = (pz_text){buffer_string(&text), text.size};
    return joined->bytes != NULL;
}

/* In a saved game, the moves after the one * have been taken back. */
static pz_text before_mark(pz_text text) {
    const char *mark = memchr(text.bytes, '*', text.size);
    if (mark && mark == memrchr(text.bytes, '*', text.size)) {
        text.size = (size_t)(mark - text.bytes);
    }
    return text;
}

static bool read_text(call *c, const char *field, pz_text text, pz_moves *moves) {
    pz_report report = {0};
    if (pz_read_move_list(c->budget, &c->game->game, text, moves, &report)) {
        return true;
    }
    pz_faults *errors = &c->problem.report.errors;
    size_t known = errors->count;
    if (report.errors.count > 0) {
        refuse(c, report.over_limit ? LIMIT_EXCEEDED : INVALID_REQUEST, field,
               "The field %s can't be read. %s", field, report.errors.items[0].detail);
    }
    if (errors->count > known && !report.over_limit) {
        errors->items[known].code = "unreadable_moves";
    }
    return false;
}

static bool read_path(call *c, const char *field, const void *puzzle, pz_moves *moves) {
    pz_cells path = {0};
    const char *fault = NULL;
    if (!c->puzzle->read_path(c, field, puzzle, &path, &fault)) {
        return false;
    }
    c->game->start_fault = fault;
    *moves = fault ? (pz_moves){0} : (pz_moves){.cells = path.items + 1, .count = path.count - 1};
    return true;
}

static bool read_field(call *c, const char *field, const void *puzzle, pz_moves *moves) {
    const json_t *json = field_in_json(c, field);
    const json_t *first = json_array_get(json, 0);
    pz_move_form form = c->game->game.rules->move_form;
    if (form == PZ_CELL_MOVES && (json_is_array(first) || json_is_object(first))) {
        moves->letters = NULL;
        return get_positions(c, field, &moves->cells, &moves->count);
    }
    pz_text text = {"", 0};
    if (json_is_array(json) ? !join_entries(c, field, json, &text) : !get_text(c, field, &text)) {
        return false;
    }
    if (c->puzzle->solution_is_positions && memchr(text.bytes, '*', text.size)) {
        return read_path(c, field, puzzle, moves);
    }
    return read_text(c, field, strcmp(field, "played") == 0 ? before_mark(text) : text, moves);
}

/* A list of cells may begin with the start, as a path does. No move enters the cell that it leaves.
 */
static void drop_start(const call *c, const void *puzzle, pz_moves *moves) {
    if (c->game->game.rules->move_form == PZ_CELL_MOVES && c->puzzle->path_start && moves->cells &&
        moves->count > 0) {
        pz_pos start = c->puzzle->path_start(puzzle);
        size_t is_start = moves->cells->row == start.row && moves->cells->col == start.col;
        moves->cells += is_start;
        moves->count -= is_start;
    }
}

static bool read_moves(call *c, const char *field, const void *puzzle, pz_moves *moves) {
    if (strcmp(field, "path") == 0) {
        return read_path(c, field, puzzle, moves);
    }
    if (!read_field(c, field, puzzle, moves)) {
        return false;
    }
    drop_start(c, puzzle, moves);
    return true;
}

/* ---- Playing ---- */

/* Plays the field's moves, or `otherwise` if it is not given. */
static bool play_field(call *c, const char *field, const void *puzzle, const char *otherwise) {
    int on_illegal = PZ_STOP_AT_ILLEGAL;
    get_choice(c, "on_illegal", (const char *const[]){"stop", "skip", NULL}, &on_illegal);
    user_game *own = c->game = call_allocate(c, sizeof *own);
    if (!own || has_problem(c)) {
        return false;
    }
    own->game = c->puzzle->game(c, puzzle);
    own->on_illegal = (pz_on_illegal)on_illegal;
    pz_moves moves = pz_letter_moves(otherwise);
    if (!own->game.rules || (is_given(c, field) && !read_moves(c, field, puzzle, &moves))) {
        return false;
    }
    own->played = pz_play_list(c->budget, &own->game, moves, own->on_illegal);
    pz_replay *replay = &own->played.replay;
    if (own->start_fault) {
        *replay = (pz_replay){.code = own->start_fault};
    }
    return own->played.position && (replay->legal || replay->code);
}

const char *solution_field(const call *c) {
    bool is_own_solution = item_has(c, "solution") && !item_has(c, "path");
    return c->puzzle->read_path && is_given(c, "path") && !is_own_solution ? "path" : "solution";
}

bool read_solution(call *c, const void *puzzle) {
    const char *field = solution_field(c);
    if (strcmp(field, "path") == 0 && is_given(c, "solution") &&
        item_has(c, "solution") == item_has(c, "path")) {
        return refuse(c, INVALID_REQUEST, "path", "Give solution or path, not both.");
    }
    const char *hint = c->puzzle->read_path ? "the moves, or give path as a solve reply has it"
                                            : "it as a solve reply has it";
    return (c->best_solution || require(c, field, hint)) &&
           play_field(c, field, puzzle, c->best_solution ? c->best_solution : "");
}

const void *read_puzzle_and_solution(call *c) {
    const void *puzzle = c->puzzle->read(c);
    return puzzle && read_solution(c, puzzle) ? puzzle : NULL;
}

const void *read_puzzle_and_played(call *c) {
    const char *earlier_try = c->best_solution;
    const void *puzzle = c->puzzle->read(c);
    if (!puzzle || !play_field(c, "played", puzzle, "") || !require_legal(c, "played")) {
        return NULL;
    }
    if (c->game->played.moves.count > 0) {
        c->best_solution = earlier_try; /* one that came with the puzzle is from its start */
    }
    return puzzle;
}
