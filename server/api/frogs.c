/* The frogs in the API. */
#include "puzzled/frogs.h"

#include "api/board.h"
#include "api/fields.h"
#include "api/puzzle.h"

/* A string, or an array with a string for each cup. */
static bool get_row(call *c, const char *name, pz_text *row) {
    const json_t *cups = json_value(c, name);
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
    }
    *row = buffer_text(&joined);
    return !joined.failed;
}

static bool read_rows(call *c, pz_frogs *frogs) {
    pz_report *report = &c->problem.report;
    pz_text start = {0};
    pz_text goal = {0};
    bool as_text = c->board || has_text_body(c);
    if (!as_text && !(get_row(c, "start", &start) && get_row(c, "goal", &goal))) {
        return false;
    }
    size_t known = report->errors.count;
    bool read = as_text ? pz_frogs_read(c->budget, c->board ? c->board->rows : c->text, &c->reading,
                                        frogs, report)
                        : pz_frogs_read_rows(c->budget, start, goal, &c->reading, frogs, report);
    refuse_board(c, NULL, known);
    if (!read) {
        warn_if_flattened(c);
    }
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

const puzzle_kind FROGS = {
    .name = "frogs",
    .summary = "Bring a row of frogs into another order, in the fewest jumps into the empty cup.",
    .fields = (const char *const[]){"start", "goal", "max_jump", NULL},
    .board_field = "start",
    .limits = "{\"cups\":64}",
    .example = "{\"start\":\"*WWBB\",\"goal\":\"WWBB*\"}",
    .read = read_puzzle,
    .find = pz_frogs_find,
    .solve = solve,
};
