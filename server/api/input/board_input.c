/* Gets boards out of a request. */
#include "api/input/board_input.h"

#include "api/input/fields.h"
#include "api/input/json_rows.h"
#include "api/puzzle.h"
#include "base/text_position.h"

enum { MAX_TITLE_BYTES = 1000 };

static bool get_board_text(call *c, pz_text *text) {
    const char *field = c->puzzle->board_field;
    if (has_text_body(c)) {
        *text = c->text;
        return true;
    }
    if (!require(c, field, "the board as one string with line breaks, or as an array of rows")) {
        return false;
    }
    const json_t *json = field_in_json(c, field);
    if (json && !json_is_string(json) && !json_is_array(json)) {
        return refuse(c, INVALID_REQUEST, field,
                      "The field %s must be one string with line breaks, or an array of rows.",
                      field);
    }
    return json_is_array(json) ? join_rows(c, json, text) : get_text(c, field, text);
}

/* Searches a window at a time, so that the budget can stop it. Windows overlap by a character. */
static bool find_untidy(call *c, pz_text text, const char **untidy) {
    enum { WINDOW = 16384, OVERLAP = 3 };
    for (size_t at = 0; !*untidy && at < text.size; at += WINDOW - OVERLAP) {
        size_t size = text.size - at < WINDOW ? text.size - at : WINDOW;
        *untidy = pz_text_find_untidy((pz_text){text.bytes + at, size});
        if (!pz_budget_spend(c->budget, size / 8)) {
            return false;
        }
    }
    return true;
}

/* Reports a no-break space or an invisible character, if the call is strict or notes tidying. */
static bool check_untidy(call *c, pz_text text) {
    const char *untidy = NULL;
    if ((c->reading.strict || c->reading.notes_tidying) && !find_untidy(c, text, &untidy)) {
        return false;
    }
    if (!untidy) {
        return true;
    }
    pz_pos at = text_position_of(text, untidy);
    pz_report *report = &c->problem.report;
    size_t known = report->errors.count;
    pz_faults_add(
        c->budget, c->reading.strict ? &report->errors : &report->warnings, "unseen_character", at,
        "Line %d, column %d of the text has a no-break space or an invisible character, which %s.",
        at.row + 1, at.col + 1, c->reading.strict ? "strict reading refuses" : "was tidied");
    refuse_board(c, c->puzzle->board_field, known);
    return !c->reading.strict;
}

bool get_board(call *c, pz_text *text) {
    if (!get_board_text(c, text) || !check_untidy(c, *text) ||
        (c->puzzle->prepare_text && !c->puzzle->prepare_text(c, text))) {
        return false;
    }
    c->board_source = *text;
    return true;
}

/* The whole characters among the first `most` bytes of a text. */
static pz_text clipped(pz_text text, size_t most) {
    if (text.size > most) {
        text.size = most;
        while (text.size > 0 && (text.bytes[text.size] & 0xC0) == 0x80) {
            text.size--;
        }
    }
    return text;
}

/* Shortens a title, since a reply repeats it with each of the board's faults. */
static void clip_title(pz_text *title) {
    if (title->size > MAX_TITLE_BYTES) {
        *title = clipped(*title, MAX_TITLE_BYTES);
    }
}

bool refuse_many_boards(call *c) {
    return refuse(c, LIMIT_EXCEEDED, NULL, "The text holds more than %d puzzles; the limit is %d.",
                  PZ_MAX_BOARDS, PZ_MAX_BOARDS);
}

bool find_boards(call *c, pz_collection *boards) {
    return is_given(c, "index") || find_all_boards(c, boards);
}

bool find_all_boards(call *c, pz_collection *boards) {
    const puzzle_descriptor *puzzle = c->puzzle;
    bool is_text = has_text_body(c) || (puzzle->board_holds_many &&
                                        json_is_string(field_in_json(c, puzzle->board_field)));
    pz_text text = {0};
    if (!puzzle->find_boards || !is_text || c->is_binary) {
        return true;
    }
    if (!get_board(c, &text) || !puzzle->find_boards(c, text, boards)) {
        return false;
    }
    if (boards->count > PZ_MAX_BOARDS) {
        return refuse_many_boards(c);
    }
    for (size_t i = 0; i < boards->count; i++) {
        clip_title(&boards->boards[i].title);
    }
    return true;
}

typedef struct shared_boards {
    pz_collection collection;
    pz_text source;
    bool was_tidied; /* the text had no-break spaces or invisible characters */
} shared_boards;

bool share_boards(call *c) {
    call trial = *c;
    shared_boards found = {0};
    const json_t *sent = field_in_json(c, c->puzzle->board_field);
    if (json_is_string(sent) && find_all_boards(&trial, &found.collection) &&
        found.collection.count > 0) {
        found.source = trial.board_source;
        found.was_tidied = pz_text_find_untidy(pz_text_of(json_string_value(sent)));
        c->shared_boards = call_keep(c, &found, sizeof found);
        c->shared = trial.shared;
    }
    return pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED;
}

bool items_pick_boards(const call *c) {
    return c->shared_boards && c->shared_boards->collection.count > 1 && !is_given(c, "index");
}

/* Strict reading and `validate` must report what was tidied, so they read the text themselves. */
static bool uses_shared_boards(const call *c) {
    return c->shared_boards && !item_has(c, c->puzzle->board_field) && !item_has(c, "legend") &&
           !item_has(c, "legend_default") && !item_has(c, "header") &&
           !(c->shared_boards->was_tidied && (c->reading.strict || c->reading.notes_tidying));
}

void get_index(call *c) {
    int64_t index = 0;
    if (get_int(c, "index", 1, INT32_MAX, &index)) {
        c->reading.index = (size_t)index;
    }
}

/* For a board that was found among the lines of a JSON array. Positions are to count the array's
 * rows, so each line above the board becomes an empty row of it. */
static bool keep_row_numbers(call *c, pz_board_text *board) {
    buffer padded = {.budget = c->budget};
    for (size_t line = 1; line < board->line; line++) {
        put_char(&padded, '\n');
    }
    size_t size = padded.size + board->rows.size;
    const char *source_end = c->board_source.bytes + c->board_source.size;
    put_bytes(&padded, board->rows.bytes, (size_t)(source_end - board->rows.bytes));
    c->board_source = buffer_text(&padded);
    c->reading.rows_only = true;
    board->rows = (pz_text){padded.bytes, size};
    board->line = 1;
    return !padded.failed;
}

static bool choose_among(call *c, const pz_collection *boards) {
    size_t index = c->reading.index;
    if (boards->count > PZ_MAX_BOARDS) {
        return refuse_many_boards(c);
    }
    pz_report report = {0};
    pz_board_text *board = pz_collection_pick(c->budget, boards, index, &report);
    if (!board) {
        return report.errors.count > 0 &&
               refuse(c, INVALID_PUZZLE, index ? "index" : c->puzzle->board_field, "%s",
                      report.errors.items[0].detail);
    }
    clip_title(&board->title);
    c->board = board;
    bool was_array = json_is_array(field_in_json(c, c->puzzle->board_field));
    uintptr_t offset = (uintptr_t)board->rows.bytes - (uintptr_t)c->board_source.bytes;
    bool is_in_place = offset < c->board_source.size;
    return !was_array || !is_in_place || boards->count > 1 || keep_row_numbers(c, board);
}

bool pick_board(call *c, pz_text *text) {
    get_index(c);
    pz_collection boards = {0};
    if (c->board) {
        return true;
    }
    if (uses_shared_boards(c)) {
        c->board_source = c->shared_boards->source;
        return choose_among(c, &c->shared_boards->collection);
    }
    if (!get_board(c, text) || (!c->reading.rows_only && c->puzzle->find_boards &&
                                !c->puzzle->find_boards(c, *text, &boards))) {
        return false;
    }
    return boards.count == 0 || choose_among(c, &boards);
}

bool check_cell_count(call *c, int cols) {
    const char *field = c->puzzle->board_field;
    size_t sent = json_array_size(json_array_get(field_in_json(c, field), 0));
    return sent <= (size_t)cols ||
           refuse(c, INVALID_PUZZLE, field,
                  "The rows of %s have %zu cells, but some are blanks, which are no cells in this "
                  "notation. Write them as '.', or say in legend what a space stands for.",
                  field, sent);
}

bool may_be_flattened(const call *c) {
    return has_text_body(c) && !c->is_binary && c->request->body_type == SENT_AS_FORM &&
           !memchr(c->text.bytes, '\n', c->text.size) && !memchr(c->text.bytes, '\r', c->text.size);
}

bool check_line_breaks(call *c, int rows) {
    if (rows == 1 && may_be_flattened(c)) {
        return refuse(
            c, INVALID_PUZZLE, c->puzzle->board_field,
            "The text came as one line, \"%.*s\". It may be one row, or several whose line "
            "breaks curl -d dropped. Send a file with --data-binary; and one row with a "
            "line break after it, or with Content-Type: text/plain.",
            (int)clipped(c->text, MAX_QUOTED).size, c->text.bytes);
    }
    if (rows == 0 && may_be_flattened(c)) {
        pz_faults_add(c->budget, &c->problem.report.warnings, "one_line", PZ_NO_CELL,
                      "The text came as one line. If it had more, curl -d dropped the line breaks: "
                      "use --data-binary.");
    }
    return rows > 0;
}
