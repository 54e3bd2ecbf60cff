#include "api/board.h"

#include "api/fields.h"
#include "api/puzzle.h"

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
        if (!pz_budget_spend(c->budget, 8 + 4 * json_array_size(row))) {
            return false;
        }
    }
    *joined = buffer_text(&text);
    return !text.failed;
}

bool get_board(call *c, pz_text *text) {
    const char *field = c->puzzle->board_field;
    if (has_text_body(c)) {
        *text = c->text;
        return true;
    }
    if (!require(c, field, "the board as one string with line breaks, or as an array of rows")) {
        return false;
    }
    const json_t *json = json_value(c, field);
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

const char *explain_illegal_step(const char *code) {
    static const char *const sentences[][2] = {
        {"unknown_move", "It is none of the letters l, u, r and d."},
        {"blocked", "It runs into a wall, or off the board."},
        {"box_blocked", "It pushes a box against a wall or another box."},
        {"tongue_missed", "The tongue does not reach the bean."},
        {"after_the_end", "It comes after the bean has been eaten."},
        {"wrong_start", "The path does not begin at the start."},
        {"not_adjacent", "It does not go to a neighbouring cell."},
        {"not_a_jump", "The row does not come of one frog's jump into the empty cup."},
        {"too_far", "The frog jumps further than max_jump."},
    };
    for (size_t i = 0; i < sizeof sentences / sizeof *sentences; i++) {
        if (strcmp(code, sentences[i][0]) == 0) {
            return sentences[i][1];
        }
    }
    return "It breaks the rules.";
}

void get_index(call *c) {
    int64_t index = 0;
    if (get_int(c, "index", 1, INT32_MAX, &index)) {
        c->reading.index = (size_t)index;
    }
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
