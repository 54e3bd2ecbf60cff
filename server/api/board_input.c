/* Gets boards and solutions out of a request. */
#include "api/board_input.h"

#include "api/fields.h"
#include "api/json_rows.h"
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

static bool read_moves(call *c, const char *name, pz_text text, const char **moves) {
    pz_report report = {0};
    *moves = pz_moves_read(c->budget, text, &report);
    if (report.errors.count > 0) {
        refuse(c, report.over_limit ? LIMIT_EXCEEDED : INVALID_REQUEST, name,
               "The field %s can't be read. %s", name, report.errors.items[0].detail);
    }
    return *moves != NULL;
}

bool get_moves(call *c, const char *name, const char **moves) {
    pz_text text = {0};
    return get_text(c, name, &text) && read_moves(c, name, text, moves);
}

bool get_played_moves(call *c, const char *name, const char **moves) {
    pz_text text = {0};
    if (!get_text(c, name, &text)) {
        return false;
    }
    const char *mark = memchr(text.bytes, '*', text.size);
    text.size = mark ? (size_t)(mark - text.bytes) : text.size;
    return read_moves(c, name, text, moves);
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

/* Shortens a title, since a reply repeats it with each of the board's faults. */
static void clip_title(pz_text *title) {
    if (title->size > MAX_TITLE_BYTES) {
        title->size = MAX_TITLE_BYTES;
        while (title->size > 0 && (title->bytes[title->size] & 0xC0) == 0x80) {
            title->size--;
        }
    }
}

bool find_boards(call *c, pz_collection *boards) {
    return is_given(c, "index") || find_all_boards(c, boards);
}

bool find_all_boards(call *c, pz_collection *boards) {
    const puzzle_descriptor *puzzle = c->puzzle;
    bool is_text = has_text_body(c) || (puzzle->board_holds_many &&
                                        json_is_string(field_in_json(c, puzzle->board_field)));
    pz_text text = {0};
    if (!puzzle->find_boards || !is_text) {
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
    if (board->stray_line && !c->reading.strict) {
        pz_faults_add(c->budget, &c->problem.report.warnings, "stray_text", PZ_NO_CELL,
                      "Row %zu of the array is read as a title or a note, and not as cells. If it "
                      "is cells, correct them; if not, start it with ';'.",
                      board->stray_line - 1);
    }
    return !padded.failed;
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
    if (!get_board(c, text) ||
        (!c->reading.rows_only && !c->puzzle->find_boards(c, *text, &boards))) {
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

void warn_if_flattened(call *c) {
    if (may_be_flattened(c)) {
        pz_faults_add(c->budget, &c->problem.report.warnings, "one_line", PZ_NO_CELL,
                      "The text came as one line. If it had more, curl -d dropped the line breaks: "
                      "use --data-binary.");
    }
}
