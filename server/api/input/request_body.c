/* Decodes a request's body, tells JSON from text, and parses the JSON. */
#include "api/input/request_body.h"

#include "api/input/charset.h"
#include "api/input/fields.h"
#include "api/puzzle.h"
#include "base/text_position.h"
#include "text/lines.h"

void api_init(void) {
    init_json_parser();
}

static bool check_json_limits(call *c) {
    const struct {
        size_t found, limit;
        const char *what;
    } limits[] = {
        {c->prescan.depth, MAX_JSON_DEPTH, "levels of nesting"},
        {c->prescan.items, MAX_BATCH_ITEMS, "items"},
        {c->prescan.objects, MAX_JSON_OBJECTS, "objects"},
        {c->prescan.values, MAX_JSON_VALUES, "values outside its matrices of numbers"},
    };
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        if (limits[i].found > limits[i].limit) {
            return refuse(c, LIMIT_EXCEEDED, NULL,
                          "The JSON has at least %zu %s; the limit is %zu.", limits[i].found,
                          limits[i].what, limits[i].limit);
        }
    }
    return true;
}

/* Sets a provisional deadline from a quick look for the time limit, so that the limit also covers
 * parsing the body, and any wait for a worker meanwhile. call_apply_options checks it later. */
static void limit_parsing_time(call *c) {
    const operation *op = c->request->route.operation;
    const char *in_query = field_in_query(c, op->time_field);
    double given_ms = c->is_binary ? 0 : peek_number(c->text, op->time_field);
    if (given_ms == 0 && in_query) {
        pz_text_number(pz_text_of(in_query), '.', &given_ms);
    }
    int64_t most = c->request->service->max_time_ms;
    int64_t limit =
        given_ms >= 1 && given_ms <= (double)most ? (int64_t)given_ms : op->default_time_ms;
    pz_budget_set_deadline(c->budget,
                           c->request->received_ns + (limit < most ? limit : most) * NS_PER_MS);
    if (op->input_has_solution) {
        call_move_deadline(c, READING_GRACE_MS * NS_PER_MS);
    }
}

/* Whether brackets hold values with blanks and no commas between them, as NumPy prints a matrix.
 * The start of the body is enough to tell. */
static bool is_printed_matrix(const char *first, const char *end) {
    enum { ENOUGH = 4096 };
    end = end - first > ENOUGH ? first + ENOUGH : end;
    bool has_gap = false;
    for (const char *at = first + 1; at < end; at++) {
        if (*at == ',' || *at == '"' || *at == '{') {
            return false;
        }
        if (is_json_space(*at) && !is_json_space(at[-1]) && at[-1] != '[') {
            const char *next = skip_json_space(at, end);
            has_gap = has_gap || (next < end && *next != ']');
        }
    }
    return *first == '[' && has_gap;
}

/* Whether the body starts as an array of rows or of items does, and not as a title such as "[1]".
 */
static bool is_bare_array(const char *first, const char *end) {
    const char *second = *first == '[' ? skip_json_space(first + 1, end) : end;
    while (is_json_space(end[-1])) {
        end--;
    }
    if (end[-1] == ']' && (*first == '/' || (second < end && *second == '['))) {
        return true;
    }
    if (second < end && *second == '[') {
        const char *third = skip_json_space(second + 1, end);
        return third < end && (strchr("[]\"-", *third) || is_json_digit(*third));
    }
    return second < end && (*second == '"' || *second == '{');
}

/* Whether the first line is such as "{Level one}", and more lines follow. */
static bool is_title_in_braces(const char *first, const char *end) {
    const char *at = first + 1;
    while (at < end && !strchr("}\"\n\r", *at)) {
        at++;
    }
    return at < end && *at == '}' && skip_json_space(first + 1, end) < at &&
           skip_json_space(at + 1, end) < end;
}

/* JSON has no comments, but a body that starts with one is best treated as JSON and told so. */
static bool is_json(const char *first, const char *end) {
    const char *brace = *first == '/' ? memchr(first, '{', (size_t)(end - first)) : NULL;
    const char *key = brace ? skip_json_space(brace + 1, end) : end;
    return (*first == '{' && !is_title_in_braces(first, end)) ||
           (is_bare_array(first, end) && !is_printed_matrix(first, end)) ||
           (key < end && *key == '"');
}

static bool refuse_syntax(call *c, const syntax_error *error) {
    pz_pos at = text_position_of(c->text, error->at);
    at.col -= c->root_is_items && at.row == 0 && at.col > 0; /* the bracket that was put first */
    const char *end = c->text.bytes + c->text.size;
    bool is_board = !c->root_is_items && !is_json(skip_json_space(c->text.bytes, end), end);
    bool is_comment = error->at < end && *error->at == '/';
    const char *cause = is_comment ? "JSON has no comments" : error->message;
    if (error->at < end && *error->at == '\'') {
        cause = "JSON has \" round a string, where Python prints '";
    }
    return refuse(c, MALFORMED_JSON, NULL, "The JSON is broken at line %d, column %d: %s.%s",
                  at.row + 1, at.col + 1, cause,
                  is_board ? " To send the puzzle as text, use Content-Type: text/plain." : "");
}

/* Whether a bare array is the rows of one board, and not a list of puzzles: it is a matrix, or its
 * first element is one row, as a string or as cells. */
static bool is_one_board(call *c) {
    const json_t *first = json_array_get(c->root, 0);
    const json_t *cell = json_array_get(first, 0);
    if (matrix_of(&c->prescan, TOP_LEVEL)) {
        return true;
    }
    if (c->puzzle->is_list_of_boards && c->puzzle->is_list_of_boards(c, c->root)) {
        return false;
    }
    if (json_is_string(first)) {
        return !strpbrk(json_string_value(first), "\n\r|");
    }
    pz_text text = {json_string_value(cell), json_string_length(cell)};
    return json_is_number(cell) || (text.size > 0 && pz_text_character_size(text) == text.size);
}

/* A body that is a bare array is a batch's items, or else the board. */
static bool take_bare_array(call *c) {
    const json_t *first = json_array_get(c->root, 0);
    bool may_hold_boards = takes_bare_board(c->puzzle) &&
                           (json_is_array(first) || json_is_string(first) || is_one_board(c));
    c->bare_field = c->puzzle->board_field;
    c->root_is_items =
        c->operation->split && (json_is_object(first) || (may_hold_boards && !is_one_board(c)));
    return c->root_is_items || may_hold_boards;
}

static bool parse_json(call *c) {
    if (!prescan_json(c->budget, c->text, c->puzzle->matrix_field, &c->prescan) ||
        !check_json_limits(c)) {
        return false;
    }
    syntax_error error;
    json_t *root = parse_document(c->budget, c->text, &c->prescan, &error);
    c->root = root;
    if (!c->root) {
        return error.at && refuse_syntax(c, &error);
    }
    c->absent_fields = absent_field_bits(root);
    return true;
}

bool read_json_items(call *c, pz_text array) {
    c->text = array;
    c->root_is_items = true;
    c->bare_field = c->puzzle->board_field;
    return parse_json(c);
}

static const char *end_of_line(const char *at, const char *end) {
    pz_text line = {at, 0};
    pz_next_line(&(pz_text){at, (size_t)(end - at)}, &line);
    return text_end(line);
}

/* Whether the first line ends an object and the next begins one, as in no single JSON document. */
static bool is_json_lines(const char *first, const char *end) {
    const char *line_end = *first == '{' ? end_of_line(first, end) : end;
    const char *next = skip_json_space(line_end, end);
    while (next < end && is_json_space(line_end[-1])) {
        line_end--;
    }
    return next < end && *next == '{' && line_end[-1] == '}';
}

/* Makes an array of a text's objects, each on the line where it was, so errors have true places. */
static bool read_as_items(call *c, bool has_one_a_line) {
    buffer array = {.budget = c->budget};
    const char *end = c->text.bytes + c->text.size;
    put_char(&array, '[');
    for (const char *at = c->text.bytes; at < end && pz_budget_spend(c->budget, 64);) {
        const char *first = skip_json_space(at, end);
        const char *stop = has_one_a_line ? end_of_line(first, end) : end;
        put_bytes(&array, at, (size_t)(stop - at));
        bool is_last = skip_json_space(stop, end) == end;
        put_char(&array, is_last ? ']' : ',');
        at = is_last ? end : stop;
    }
    return !array.failed && pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED &&
           read_json_items(c, buffer_text(&array));
}

/* JSON Lines of one line look like a request, but for the fields that only an item has. */
static bool is_lone_item(const json_t *root) {
    return !json_object_get(root, "items") &&
           (json_object_get(root, "id") || json_object_get(root, "meta") ||
            json_object_get(root, "generator"));
}

static bool read_json(call *c, const char *first) {
    if (c->operation->split && is_json_lines(first, c->text.bytes + c->text.size)) {
        return read_as_items(c, true);
    }
    if (!parse_json(c)) {
        return false;
    }
    if (c->operation->split && is_lone_item(c->root)) {
        return read_as_items(c, false);
    }
    return json_is_object(c->root) || (json_is_array(c->root) && take_bare_array(c)) ||
           refuse(c, INVALID_REQUEST, NULL, "The JSON must be an object, such as %s.",
                  c->puzzle->example);
}

/* Whether the text after an opening fence is a name such as "text", and not the first row. The
 * letters left out are those that rows have. */
static bool is_language(pz_text name) {
    return name.size == 0 || is_word(name, "json") ||
           (is_letter(name.bytes[0]) && !text_holds_any(name, "#*.,") &&
            text_holds_any(name, "acdefgijklmnoqrtuvyz"));
}

/* A puzzle that was copied from a chat or a README may still be inside its ``` lines. */
static pz_text without_fence(pz_text text) {
    const char *first = skip_json_space(text.bytes, text_end(text));
    pz_text inside = text_between(first, text_end(text));
    inside.size -= span_at_end(inside, is_white_space);
    size_t ticks = 0;
    while (inside.size > 1 && inside.bytes[0] == '`' && text_end(inside)[-1] == '`') {
        inside = (pz_text){inside.bytes + 1, inside.size - 2};
        ticks++;
    }
    pz_text name = text_between(inside.bytes, end_of_line(inside.bytes, text_end(inside)));
    inside = text_after(inside, is_language(trim(name)) ? name.size : 0);
    return ticks >= 3 ? inside : text;
}

static bool read_body(call *c) {
    const api_request *request = c->request;
    c->is_binary = c->puzzle->is_binary && c->puzzle->is_binary(c->text);
    limit_parsing_time(c);
    if (c->is_binary) {
        return true;
    }
    if (!decode_body(c)) {
        return false;
    }
    c->text = without_fence(c->file.text);
    if (c->text.bytes != request->body.bytes) {
        limit_parsing_time(c);
    }
    const char *end = c->text.bytes + c->text.size;
    const char *first = skip_json_space(c->text.bytes, end);
    if (first == end) {
        c->text.size = 0;
    } else if (c->puzzle->is_json_file && c->puzzle->is_json_file(c->text)) {
        return true;
    } else if (is_json(first, end) || request->body_type == SENT_AS_JSON) {
        return read_json(c, first);
    }
    return true;
}

bool call_open(call *c, const api_request *request, pz_budget *budget) {
    *c = (call){.request = request,
                .puzzle = request->route.puzzle,
                .operation = request->route.operation,
                .budget = budget,
                .text = request->body,
                .item_index = TOP_LEVEL,
                .best_solution = request->best_solution};
    if (!takes_fields(c->operation)) {
        return true;
    }
    bool may_have_items = c->operation->split && c->puzzle->read_items;
    return read_body(c) && (!may_have_items || c->puzzle->read_items(c));
}
