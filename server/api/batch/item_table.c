/* Finds a table's header, tells a table of items from a board, and rewrites the rows as JSON. */
#include "api/batch/item_table.h"

#include <ctype.h>

#include "api/batch/csv_rows.h"
#include "api/input/field_names.h"
#include "api/input/fields.h"
#include "api/input/request_body.h"
#include "api/puzzle.h"
#include "base/text_position.h"
#include "json/syntax.h"
#include "json/writer.h"

enum { MOST_TITLE_ROWS = 10, HEADER_BYTES = 65536, NO_COLUMN = MAX_CSV_COLUMNS };

typedef enum { TABLE_AUTO, TABLE_ITEMS, TABLE_BOARD } table_reading;

typedef struct {
    char string[MAX_QUOTED + 1];
} field_spelling;

/* A row, seen as a header. */
typedef struct {
    pz_text text; /* from that row on */
    char separator;
    size_t columns, board_column;
    int fields; /* how many of its cells name one, `id` apart */
    bool has_id;
} header;

typedef struct {
    call *call;
    csv_rows rows;
    header header;
    const char *fields[MAX_CSV_COLUMNS]; /* by column; NULL where it is no field */
    const char *names[MAX_CSV_COLUMNS];  /* by column: of the field, or else as it is written */
    item_table found;
} table_reader;

/* ---- The header ---- */

/* "Max Jump" is max_jump. */
static field_spelling spell_as_field(pz_text cell) {
    field_spelling name = {0};
    cell = without_blanks(cell);
    for (size_t i = 0; i < cell.size && i < MAX_QUOTED; i++) {
        bool is_gap = cell.bytes[i] == ' ' || cell.bytes[i] == '-';
        name.string[i] = (char)(is_gap ? '_' : tolower((unsigned char)cell.bytes[i]));
    }
    return name;
}

static bool is_listed_as_meta(call *c, pz_text cell) {
    pz_text list = pz_text_of("");
    get_text(c, "meta_columns", &list);
    field_spelling name = spell_as_field(cell);
    for (size_t at = 0, size = 0; at < list.size; at += size + 1) {
        size = strcspn(list.bytes + at, ",");
        field_spelling listed = spell_as_field((pz_text){list.bytes + at, size});
        if (strcmp(listed.string, name.string) == 0) {
            return true;
        }
    }
    return false;
}

static const char *field_of(call *c, pz_text cell) {
    field_spelling name = spell_as_field(cell);
    const char *field = item_field_named(c, name.string, 0);
    return field && strcmp(field, "meta") != 0 && !is_listed_as_meta(c, cell) ? field : NULL;
}

static void start_rows(table_reader *r, pz_text text, char separator) {
    r->rows.rest = text;
    r->rows.separator = separator;
    r->rows.has_open_quote = false;
}

static header row_as_header(table_reader *r) {
    const csv_rows *rows = &r->rows;
    const char *end = r->call->text.bytes + r->call->text.size;
    header h = {{rows->start, (size_t)(end - rows->start)},
                rows->separator,
                rows->count,
                .board_column = NO_COLUMN};
    for (size_t column = 0; column < rows->used && column < MAX_CSV_COLUMNS; column++) {
        pz_text cell = without_blanks(csv_cell(rows, column));
        const char *field = cell.size > 1 ? field_of(r->call, cell) : NULL;
        bool is_id = field && strcmp(field, "id") == 0;
        h.has_id = h.has_id || is_id;
        h.fields += field && !is_id;
        if (field && strcmp(field, r->call->puzzle->board_field) == 0) {
            h.board_column = column;
        }
    }
    return h;
}

/* The first row that names the most fields. Below a title, it takes two to make a header. */
static header find_header(table_reader *r) {
    pz_text start = r->call->text;
    start.size = start.size < HEADER_BYTES ? start.size : HEADER_BYTES;
    header best = {.text = r->call->text, .separator = ',', .board_column = NO_COLUMN};
    for (const char *separator = ",;\t"; *separator; separator++) {
        start_rows(r, start, *separator);
        for (int row = 0; row <= MOST_TITLE_ROWS && csv_next_row(&r->rows); row++) {
            header h = row_as_header(r);
            if (h.fields + h.has_id > best.fields + best.has_id &&
                h.fields + h.has_id > (row > 0)) {
                best = h;
            }
        }
    }
    return best;
}

/* Whether a cell holds a whole board, and not one of a board's cells, or the label of a row. */
static bool is_whole_board(pz_text cell) {
    enum { FEWEST_BLANKS = 3 };
    double number = 0;
    int blanks = 0;
    bool has_sign = false;
    cell = without_blanks(cell);
    for (size_t i = 0; i < cell.size; i++) {
        blanks += cell.bytes[i] == ' ' || cell.bytes[i] == ',';
        has_sign = has_sign || (cell.bytes[i] && strchr("\n\r|[#.*@$", cell.bytes[i]));
    }
    return cell.size > 1 && pz_text_number(cell, '.', &number) < cell.size &&
           (has_sign || blanks >= FEWEST_BLANKS);
}

/* Whether the query string gives the board, or the id of one that is stored. */
static bool has_board_elsewhere(const call *c) {
    bool is_found = is_given(c, c->puzzle->board_field);
    for (const char *const *field = c->puzzle->fields; *field; field++) {
        is_found = is_found || (strstr(*field, "_id") && is_given(c, *field));
    }
    return is_found;
}

/* TABLE_AUTO if the text has both readings. */
static table_reading reading_of(table_reader *r) {
    const header *h = &r->header;
    if (h->board_column == NO_COLUMN) {
        return h->fields > 2 || (h->fields > 0 && has_board_elsewhere(r->call)) ? TABLE_ITEMS
                                                                                : TABLE_BOARD;
    }
    if (h->fields > 1) {
        return TABLE_ITEMS;
    }
    start_rows(r, h->text, h->separator);
    csv_next_row(&r->rows);
    if (!csv_next_row(&r->rows)) {
        return h->has_id ? TABLE_ITEMS : TABLE_BOARD;
    }
    /* One word above a board is its title, unless the board is in quotes. */
    bool is_row = h->columns > 1 ? h->has_id || r->rows.count == h->columns : *r->rows.start == '"';
    if (is_row && is_whole_board(csv_cell(&r->rows, h->board_column))) {
        return TABLE_ITEMS;
    }
    return h->has_id ? TABLE_AUTO : TABLE_BOARD;
}

static const char *keep_name(call *c, pz_text cell, size_t column) {
    buffer name = {.budget = c->budget};
    put_bytes(&name, cell.bytes, strnlen(cell.bytes, cell.size));
    if (name.size == 0) {
        put_format(&name, "column %zu", column + 1);
    }
    return buffer_string(&name);
}

static bool has_column(const table_reader *r, size_t count, const char *name) {
    for (size_t column = 0; column < count; column++) {
        if (strcmp(r->names[column], name) == 0) {
            return true;
        }
    }
    return false;
}

/* A misspelt option would come back as `meta`, with the answer to another question. */
static bool check_spelling(table_reader *r, const char *name) {
    field_spelling spelling = spell_as_field(pz_text_of(name));
    const char *near = item_field_named(r->call, spelling.string, 1);
    return !near || strcmp(near, spelling.string) == 0 || has_column(r, r->header.columns, near) ||
           is_listed_as_meta(r->call, pz_text_of(name)) ||
           refuse(r->call, INVALID_REQUEST, "meta_columns",
                  "The column \"%.*s\" is almost the field %s. Rename it, or list it in "
                  "meta_columns to have it sent back as it is.",
                  MAX_QUOTED, name, near);
}

/* Beside a board, `index` is the row number that pandas adds, and picks no board of a collection.
 */
static bool name_columns(table_reader *r) {
    for (size_t column = 0; column < r->header.columns; column++) {
        pz_text cell = without_blanks(csv_cell(&r->rows, column));
        const char *field = field_of(r->call, cell);
        bool is_row_number =
            field && strcmp(field, "index") == 0 && r->header.board_column != NO_COLUMN;
        r->fields[column] = is_row_number ? NULL : field;
        r->names[column] = r->fields[column] ? field : keep_name(r->call, cell, column);
        if (!r->names[column]) {
            return false;
        }
        if (has_column(r, column, r->names[column])) {
            return refuse(r->call, INVALID_REQUEST, NULL,
                          "The table has two columns named \"%.*s\". Rename one.", MAX_QUOTED,
                          r->names[column]);
        }
    }
    return true;
}

static bool read_header(table_reader *r) {
    start_rows(r, r->header.text, r->header.separator);
    if (!csv_next_row(&r->rows)) {
        return false;
    }
    if (r->rows.count > MAX_CSV_COLUMNS) {
        return refuse(r->call, LIMIT_EXCEEDED, NULL, "The table has %zu columns; the limit is %d.",
                      r->rows.count, MAX_CSV_COLUMNS);
    }
    r->header.columns = r->rows.used;
    const char **others = call_allocate(r->call, r->header.columns * sizeof *others);
    r->found.other_columns = others;
    bool is_read = others && name_columns(r);
    for (size_t column = 0; is_read && column < r->header.columns; column++) {
        if (!r->fields[column]) {
            others[r->found.other_count++] = r->names[column];
            is_read = check_spelling(r, r->names[column]);
        }
    }
    return is_read;
}

/* ---- The rows ---- */

/* The parser need not see a large matrix, here or later. */
static bool is_matrix_field(call *c, const char *key, pz_text cell) {
    if (!c->puzzle->matrix_field || strcmp(key, c->puzzle->matrix_field) != 0) {
        return false;
    }
    matrix_check matrix = check_matrix(c->budget, cell.bytes, cell.bytes + cell.size);
    return matrix.kind == PLAIN_MATRIX && matrix.end == cell.bytes + cell.size;
}

/* Writes a cell that is a list or an object, in JSON or as Python prints it. False if it is none.
 */
static bool add_as_json(buffer *out, call *c, const char *key, pz_text cell) {
    if (cell.size == 0 || (*cell.bytes != '[' && *cell.bytes != '{')) {
        return false;
    }
    size_t before = out->size;
    json_add_key(out, key);
    size_t start = out->size;
    put_bytes(out, cell.bytes, cell.size);
    if (is_matrix_field(c, key, cell)) {
        return true;
    }
    bool is_python = !memchr(cell.bytes, '"', cell.size);
    for (size_t i = start; is_python && i < out->size; i++) {
        out->bytes[i] = (char)(out->bytes[i] == '\'' ? '"' : out->bytes[i]);
    }
    pz_text value = {out->bytes + start, out->size - start};
    bool is_json = !out->failed && is_json_document(c->budget, value);
    out->size = is_json ? out->size : before;
    return is_json;
}

/* An empty cell leaves its field out, but an empty solution is one of no moves. */
static void add_field(buffer *out, table_reader *r, size_t column) {
    const char *field = r->fields[column];
    pz_text cell = csv_cell(&r->rows, column);
    pz_text tidy = without_blanks(cell);
    bool is_id = strcmp(field, "id") == 0;
    bool is_solution = strcmp(field, "solution") == 0;
    if ((tidy.size > 0 || is_solution) && (is_id || !add_as_json(out, r->call, field, tidy))) {
        json_add_text(out, field, is_id || column == r->header.board_column ? cell : tidy);
    }
}

/* An object of the other columns, unless the only one is itself called meta. */
static void add_meta(buffer *out, const table_reader *r) {
    bool is_object = r->found.other_count > 1 || strcmp(r->found.other_columns[0], "meta") != 0;
    json_add_raw(out, "meta", is_object ? "{" : "");
    for (size_t column = 0; column < r->header.columns; column++) {
        if (!r->fields[column] && is_object) {
            json_add_string(out, NULL, r->names[column]);
            put_char(out, ':');
        }
        if (!r->fields[column]) {
            json_add_text(out, NULL, csv_cell(&r->rows, column));
        }
    }
    put(out, is_object ? "}" : "");
}

static bool check_row(const table_reader *r, size_t number) {
    const csv_rows *rows = &r->rows;
    if (number > MAX_BATCH_ITEMS) {
        return refuse(r->call, LIMIT_EXCEEDED, NULL,
                      "The table has more than %d rows, which is the limit.", MAX_BATCH_ITEMS);
    }
    if (!rows->has_open_quote && rows->used <= r->header.columns) {
        return true;
    }
    return refuse(r->call, INVALID_REQUEST, NULL, "The table's row at line %d has %s.",
                  text_position_of(r->call->text, rows->start).row + 1,
                  rows->has_open_quote ? "a quote that is never closed"
                                       : "more cells than the header. Put a cell that holds a "
                                         "comma or a line break in double quotes");
}

static bool read_rows(table_reader *r) {
    buffer json = {.budget = r->call->budget};
    put_char(&json, '[');
    for (size_t number = 1; !json.failed && csv_next_row(&r->rows); number++) {
        if (!check_row(r, number)) {
            return false;
        }
        json_add_raw(&json, NULL, "{");
        for (size_t column = 0; column < r->header.columns; column++) {
            if (r->fields[column]) {
                add_field(&json, r, column);
            }
        }
        if (r->found.other_count > 0) {
            add_meta(&json, r);
        }
        put_char(&json, '}');
    }
    put_char(&json, ']');
    r->call->table = call_keep(r->call, &r->found, sizeof r->found);
    return r->call->table && !json.failed && r->rows.rest.size == 0 &&
           pz_budget_stopped_by(r->call->budget) == PZ_NOT_STOPPED &&
           read_json_items(r->call, buffer_text(&json));
}

bool read_item_table(call *c) {
    int reading = TABLE_AUTO;
    get_choice(c, "table", (const char *const[]){"auto", "items", "board", NULL}, &reading);
    if (has_problem(c) || reading == TABLE_BOARD || c->root || c->is_binary || c->text.size == 0) {
        return !has_problem(c);
    }
    table_reader *r = call_allocate(c, sizeof *r);
    if (!r) {
        return false;
    }
    r->call = c;
    r->rows.budget = c->budget;
    r->header = find_header(r);
    reading = reading == TABLE_AUTO ? (int)reading_of(r) : reading;
    bool is_read =
        reading == TABLE_BOARD || (reading == TABLE_ITEMS && read_header(r) && read_rows(r));
    if (reading == TABLE_AUTO) {
        refuse(c, INVALID_REQUEST, "table",
               "The table may have an item in each row, or be one board under a header. Set table "
               "to items or to board.");
    }
    buffer_clear(&r->rows.characters);
    pz_budget_release(c->budget, r);
    return is_read && pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED;
}
