#include "api/board_input.h"

#include "api/fields.h"
#include "api/puzzle.h"
#include "base/text_position.h"

enum { MAX_TITLE_BYTES = 1000 };

static pz_text text_in(const json_t *string) {
    return (pz_text){json_string_value(string), json_string_length(string)};
}

static bool put_characters(call *c, buffer *text, const json_t *cells, size_t row) {
    const char *field = c->puzzle->board_field;
    for (size_t col = 0; col < json_array_size(cells); col++) {
        pz_text cell = text_in(json_array_get(cells, col));
        if (cell.size == 0 || pz_text_character_size(cell) != cell.size ||
            strchr("\r\n|0123456789", cell.bytes[0])) {
            return refuse(c, INVALID_REQUEST, field,
                          "The cell [%zu, %zu] of %s must be a string of one board character.", row,
                          col, field);
        }
        put_bytes(text, cell.bytes, cell.size);
        if (!pz_budget_spend(c->budget, 8)) {
            return false;
        }
    }
    return true;
}

/* Rows with a comment among them are the lines of a file, and are read as one. */
static bool join_rows(call *c, const json_t *rows, pz_text *joined) {
    const char *field = c->puzzle->board_field;
    buffer text = {.budget = c->budget};
    c->reading.rows_only = true;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (json_is_string(row)) {
            put_bytes(&text, json_string_value(row), json_string_length(row));
            c->reading.rows_only = c->reading.rows_only && json_string_value(row)[0] != ';';
        } else if (!json_is_array(row)) {
            return refuse(c, INVALID_REQUEST, field,
                          "Row %zu of %s must be a string, or an array of its cells.", i, field);
        } else if (!put_characters(c, &text, row, i)) {
            return false;
        }
        put_char(&text, '\n');
        if (!pz_budget_spend(c->budget, 8 + json_string_length(row) / 8)) {
            return false;
        }
    }
    *joined = buffer_text(&text);
    return !text.failed;
}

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

bool get_moves(call *c, const char *name, const char **moves) {
    pz_text text = {0};
    pz_report report = {0};
    if (!get_text(c, name, &text)) {
        return false;
    }
    *moves = pz_moves_read(c->budget, text, &report);
    if (report.errors.count > 0) {
        refuse(c, report.over_limit ? LIMIT_EXCEEDED : INVALID_REQUEST, name,
               "The field %s can't be read. %s", name, report.errors.items[0].detail);
    }
    return *moves != NULL;
}

/* A window at a time, so that the budget can stop it. They overlap by a character. */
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
    return get_board_text(c, text) && check_untidy(c, *text);
}

/* A reply repeats a board's title with each of its faults. */
static void clip_title(pz_text *title) {
    if (title->size > MAX_TITLE_BYTES) {
        title->size = MAX_TITLE_BYTES;
        while (title->size > 0 && (title->bytes[title->size] & 0xC0) == 0x80) {
            title->size--;
        }
    }
}

bool find_boards(call *c, pz_collection *boards) {
    const puzzle_descriptor *puzzle = c->puzzle;
    bool is_text = has_text_body(c) || (puzzle->board_holds_many &&
                                        json_is_string(field_in_json(c, puzzle->board_field)));
    pz_text text = {0};
    if (!puzzle->find_boards || is_given(c, "index") || !is_text) {
        return true;
    }
    if (!get_board(c, &text) || !puzzle->find_boards(c, text, boards)) {
        return false;
    }
    if (boards->count > MAX_BATCH_ITEMS) {
        return refuse(c, LIMIT_EXCEEDED, NULL, "The text holds %zu puzzles; the limit is %d.",
                      boards->count, MAX_BATCH_ITEMS);
    }
    for (size_t i = 0; i < boards->count; i++) {
        clip_title(&boards->boards[i].title);
    }
    return true;
}

static void get_index(call *c) {
    int64_t index = 0;
    if (get_int(c, "index", 1, INT32_MAX, &index)) {
        c->reading.index = (size_t)index;
    }
}

static bool choose_among(call *c, const pz_collection *boards) {
    size_t index = c->reading.index;
    pz_report report = {0};
    pz_board_text *board = pz_collection_pick(c->budget, boards, index, &report);
    if (!board) {
        return report.errors.count > 0 &&
               refuse(c, INVALID_PUZZLE, index ? "index" : c->puzzle->board_field, "%s",
                      report.errors.items[0].detail);
    }
    clip_title(&board->title);
    c->board = board;
    return true;
}

bool pick_board(call *c, pz_text *text) {
    get_index(c);
    pz_collection boards = {0};
    if (c->board) {
        return true;
    }
    if (!get_board(c, text) || (!c->reading.rows_only && !c->puzzle->find_boards(c, *text, &boards))) {
        return false;
    }
    return boards.count == 0 || choose_among(c, &boards);
}

bool may_be_flattened(const call *c) {
    return has_text_body(c) && c->request->body_type == SENT_AS_FORM &&
           !memchr(c->text.bytes, '\n', c->text.size) && !memchr(c->text.bytes, '\r', c->text.size);
}

void warn_if_flattened(call *c) {
    if (may_be_flattened(c)) {
        pz_faults_add(c->budget, &c->problem.report.warnings, "one_line", PZ_NO_CELL,
                      "The text came as one line. If it had more, curl -d dropped the line breaks: "
                      "use --data-binary.");
    }
}
