/* The frogs in the API: reads their request fields and a user's path, and hands them to the
 * library. */
#include "puzzled/frogs.h"

#include <ctype.h>

#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "api/input/legend_input.h"
#include "puzzles/frogs/frogs_picture.h"
#include "json/writer.h"

/* Gets a field that is a row: a string, or an array with a string for each cup. */
static bool get_row(call *c, const char *name, pz_text *row) {
    const json_t *cups = field_in_json(c, name);
    if (!json_is_array(cups)) {
        return require(c, name, "a row of cups, such as \"*WWBB\"") && get_text(c, name, row);
    }
    buffer joined = {.budget = c->budget};
    for (size_t i = 0; i < json_array_size(cups); i++) {
        const json_t *cup = json_array_get(cups, i);
        if (json_string_length(cup) != 1 || json_string_value(cup)[0] == ' ') {
            return refuse(c, INVALID_REQUEST, name,
                          "Cup %zu of %s must be a string of one letter, or \"*\".", i, name);
        }
        put(&joined, json_string_value(cup));
        if (!pz_budget_spend(c->budget, 8)) {
            return false;
        }
    }
    *row = buffer_text(&joined);
    return !joined.failed;
}

static bool prepare_text(call *c, pz_text *text) {
    return apply_given_legend(c, pz_frogs_apply_legend, text);
}

static bool read_text(call *c, pz_frogs *frogs) {
    pz_report *report = &c->problem.report;
    pz_text text = {0};
    get_index(c);
    if (!c->board && !get_board(c, &text)) {
        return false;
    }
    size_t known = report->errors.count;
    bool read = c->board ? pz_frogs_read_board(c->budget, c->board, &c->reading, frogs, report)
                         : pz_frogs_read(c->budget, text, &c->reading, frogs, report);
    refuse_board(c, NULL, known);
    return read || check_line_breaks(c, 0);
}

static bool read_rows(call *c, pz_frogs *frogs) {
    if (c->board || has_text_body(c)) {
        return read_text(c, frogs);
    }
    pz_report *report = &c->problem.report;
    pz_text start = {0};
    pz_text goal = {0};
    if (!get_row(c, "start", &start) || !get_row(c, "goal", &goal)) {
        return false;
    }
    if (is_given(c, "legend")) {
        if (!prepare_text(c, &start) || !prepare_text(c, &goal)) {
            return false;
        }
        start.size -= start.size > 0; /* the line break that a legend adds */
        goal.size -= goal.size > 0;
    }
    size_t known = report->errors.count;
    bool read = pz_frogs_read_rows(c->budget, start, goal, &c->reading, frogs, report);
    refuse_board(c, NULL, known);
    return read;
}

static const void *read_puzzle(call *c) {
    int64_t max_jump = PZ_FROGS_DEFAULT_JUMP;
    get_int(c, "max_jump", 1, INT32_MAX, &max_jump);
    pz_frogs frogs = {.max_jump = (int)max_jump};
    return read_rows(c, &frogs) && !has_problem(c) ? call_keep(c, &frogs, sizeof frogs) : NULL;
}

static pz_result solve(pz_budget *budget, const void *frogs) {
    return pz_frogs_solve(budget, frogs);
}

static pz_result improve(pz_budget *budget, const void *frogs, const char *solution) {
    return pz_frogs_improve(budget, frogs, solution);
}

static void write_cache_key(buffer *key, const void *puzzle) {
    const pz_frogs *frogs = puzzle;
    put_format(key, "%d %s %s", frogs->max_jump, frogs->start, frogs->goal);
}

static bool find(call *c, pz_text text, pz_collection *collection) {
    return pz_frogs_find(c->budget, text, collection);
}

static void describe(buffer *out, const void *puzzle) {
    const char *start = ((const pz_frogs *)puzzle)->start;
    int64_t colours = 0;
    for (int letter = 'A'; letter <= 'Z'; letter++) {
        colours += strchr(start, letter) != NULL;
    }
    json_add_int(out, "cups", (int64_t)strlen(start));
    json_add_int(out, "colours", colours);
}

static bool write_board(buffer *out, call *c, const void *puzzle) {
    (void)puzzle;
    pz_frogs frogs = {0};
    read_rows(c, &frogs);
    if (frogs.start && frogs.goal) {
        json_add_raw(out, "board", "[");
        json_add_string(out, NULL, frogs.start);
        json_add_string(out, NULL, frogs.goal);
        put_char(out, ']');
    }
    return pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED;
}

/* Appends to `rows`, which holds pointers, a copy of one row in capitals. */
static bool add_row(call *c, buffer *rows, pz_text text) {
    char *row = call_allocate(c, text.size + 1);
    if (!row || !pz_budget_spend(c->budget, 16 + text.size)) {
        return false;
    }
    for (size_t i = 0; i < text.size; i++) {
        row[i] = (char)toupper((unsigned char)text.bytes[i]);
    }
    put_bytes(rows, (const char *)&row, sizeof row);
    return !rows->failed;
}

static bool add_rows_of_array(call *c, const char *field, buffer *rows, const json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *row = json_string_value(json_array_get(array, i));
        if (!row) {
            return refuse(c, INVALID_REQUEST, field,
                          "Entry %zu of %s must be a row of cups, such as \"*WWBB\".", i, field);
        }
        if (!add_row(c, rows, pz_text_of(row))) {
            return false;
        }
    }
    return true;
}

static bool add_rows_of_text(call *c, const char *field, buffer *rows) {
    static const char SEPARATORS[] = " ,\r\n";
    pz_text text = {0};
    if (!get_text(c, field, &text)) {
        return false;
    }
    for (const char *row = text.bytes + strspn(text.bytes, SEPARATORS); *row;) {
        size_t size = strcspn(row, SEPARATORS);
        if (!add_row(c, rows, (pz_text){row, size})) {
            return false;
        }
        row += size + strspn(row + size, SEPARATORS);
    }
    return true;
}

/* The path is an array of rows, or one text with blanks or commas between them. */
static bool read_path(call *c, const char *field, const void *puzzle, pz_cells *path,
                      const char **fault) {
    const json_t *array = field_in_json(c, field);
    buffer rows = {.budget = c->budget};
    if (json_is_array(array) ? !add_rows_of_array(c, field, &rows, array)
                             : !add_rows_of_text(c, field, &rows)) {
        return false;
    }
    const char *const *list = (const char *const *)(void *)rows.bytes;
    path->count = rows.size / sizeof *list;
    path->items = pz_frogs_path(c->budget, list, path->count);
    *fault = pz_frogs_replay(c->budget, puzzle, list, path->count > 0).code;
    return path->items != NULL;
}

static pz_game as_game(call *c, const void *frogs) {
    (void)c;
    return pz_frogs_as_game(frogs);
}

static pz_pos path_start(const void *puzzle) {
    return (pz_pos){0, (int)strcspn(((const pz_frogs *)puzzle)->start, "*")};
}

static void write_position(buffer *out, const void *puzzle, const user_game *game,
                           const char *text) {
    (void)puzzle;
    (void)game;
    json_add_string(out, "row", text);
}

extern const generator_descriptor FROGS_GENERATOR;

const puzzle_descriptor FROGS = {
    .name = "frogs",
    .summary = "Bring a row of frogs into another order, in the fewest jumps into the empty cup.",
    .fields = (const char *const[]){"start", "goal", "max_jump", "index", "legend", NULL},
    .board_field = "start",
    .solution_is_positions = true,
    .limits = "{\"cups\":64}",
    .example = "{\"start\":\"*WWBB\",\"goal\":\"WWBB*\"}",
    .move_errors =
        (const move_error[]){{"not_a_jump", "It is not one frog's jump into the empty cup."},
                             {"too_far", "The frog jumps further than max_jump."},
                             {0}},
    .read = read_puzzle,
    .write_cache_key = write_cache_key,
    .prepare_text = prepare_text,
    .find_boards = find,
    .solve = solve,
    .improve = improve,
    .generator = &FROGS_GENERATOR,
    .describe = describe,
    .write_board = write_board,
    .game = as_game,
    .path_start = path_start,
    .read_path = read_path,
    .write_position = write_position,
    .draw = draw_frogs,
};
