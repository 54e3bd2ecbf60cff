/* Writes one item of a batch in each of the formats that all puzzles have. */
#include "api/batch/batch_formats.h"

#include "api/answer.h"
#include "api/batch/item_meta.h"
#include "api/generator.h"
#include "api/input/charset.h"
#include "api/output/csv.h"
#include "api/output/search_result.h"
#include "api/puzzle.h"
#include "json/writer.h"

/* Writes the item's `id` if it is a number, exactly as the client wrote it. */
static bool add_numeric_id(buffer *out, const char *key, const call *c) {
    pz_text digits = numeric_id_of(&c->prescan, c->item_index);
    if (digits.size > 0) {
        json_add_key(out, key);
        put_bytes(out, digits.bytes, digits.size);
    }
    return digits.size > 0;
}

/* The item's `id` if it is a string; else NULL. */
static const char *string_id_of(const call *c) {
    return json_string_value(json_object_get(c->item, "id"));
}

static pz_text title_of(const call *c) {
    return c->board ? c->board->title : (pz_text){0};
}

static void write_json_members(buffer *out, call *c, const answer *a) {
    if (!add_numeric_id(out, "id", c) && string_id_of(c)) {
        json_add_string(out, "id", string_id_of(c));
    }
    add_meta_member(out, c);
    if (title_of(c).size > 0) {
        json_add_text(out, "title", title_of(c));
    }
    if (a->is_duplicate) {
        json_add_int(out, "duplicate_of", (int64_t)a->duplicate_of);
    }
    size_t labels_end = out->size;
    if (a->is_failed || !answer_write_json(out, c, a)) {
        out->size = labels_end;
        if (a->never_started) {
            json_add_bool(out, "started", false);
        }
        write_problem(out, "error", problem_of(c));
    }
}

static void start_json(buffer *out, const call *batch) {
    (void)batch;
    put(out, "{\"results\":[");
}

static void write_json_item(buffer *out, call *c, const answer *a) {
    put_char(out, '{');
    write_json_members(out, c, a);
    put_char(out, '}');
}

static void write_ndjson_item(buffer *out, call *c, const answer *a) {
    put_char(out, '{');
    json_add_int(out, "item", (int64_t)c->position);
    if (a->is_interim) {
        json_add_bool(out, "interim", true);
    }
    write_json_members(out, c, a);
    put(out, "}\n");
}

/* A search gives its cost, and any other operation the line that the command line prints. */
static void write_text_item(buffer *out, call *c, const answer *a) {
    if (a->is_failed) {
        put(out, "error\n");
    } else if (c->operation->is_search) {
        write_cost_line(out, c, a);
    } else {
        console_text text = {.out = {.budget = c->budget}, .notes = {.budget = c->budget}};
        answer_write_console(&text, c, a);
        put_bytes(out, text.out.bytes, text.out.size);
        out->failed = out->failed || text.out.failed;
    }
}

static void start_csv(buffer *out, const call *batch) {
    const operation *op = batch->operation;
    size_t start = out->size;
    put(out, "item,id,title");
    if (op->is_search) {
        put(out, RESULT_CSV_COLUMNS);
        put(out, batch->puzzle->csv_columns ? batch->puzzle->csv_columns : "");
    }
    put(out, op->csv_columns ? op->csv_columns : "");
    put(out, op->identify ? ",duplicate_of" : "");
    put(out, ",started,warnings,error");
    add_meta_columns(out, start, batch);
    put(out, "\r\n");
}

static void add_id_cell(buffer *out, const call *c) {
    if (!add_numeric_id(out, NULL, c)) { /* which writes the comma too */
        csv_add_string(out, string_id_of(c));
    }
}

static void add_answer_cells(buffer *out, call *c, const answer *a) {
    const operation *op = c->operation;
    if (op->is_search && a->is_failed) {
        csv_skip_columns(out, RESULT_CSV_COLUMNS);
        csv_skip_columns(out, c->puzzle->csv_columns);
    } else if (op->is_search) {
        write_result_csv(out, c, &a->result);
        if (c->puzzle->write_csv) {
            c->puzzle->write_csv(out, a->input, &a->result);
        }
    }
    if (op->write_csv && !a->is_failed && (a->input || !op->read)) {
        op->write_csv(out, c, a);
    } else {
        csv_skip_columns(out, op->csv_columns);
    }
    if (a->is_duplicate) {
        csv_add_int(out, (int64_t)a->duplicate_of);
    } else if (op->identify) {
        csv_add_string(out, NULL);
    }
}

static void add_warnings_cell(buffer *out, const call *c) {
    const pz_faults *warnings = &c->problem.report.warnings;
    buffer details = {.budget = c->budget};
    for (size_t i = 0; i < warnings->count; i++) {
        put(&details, i > 0 ? " " : "");
        put(&details, warnings->items[i].detail);
    }
    csv_add_text(out, buffer_text(&details));
    out->failed = out->failed || details.failed;
}

static void write_csv_item(buffer *out, call *c, const answer *a) {
    put_format(out, "%zu", c->position);
    add_id_cell(out, c);
    csv_add_text(out, title_of(c));
    add_answer_cells(out, c, a);
    csv_add_bool(out, !a->never_started);
    add_warnings_cell(out, c);
    csv_add_string(out, a->is_failed ? problem_detail(problem_of(c)) : NULL);
    add_meta_cells(out, c);
    put(out, "\r\n");
}

const batch_format *batch_format_of(const puzzle_descriptor *puzzle, reply_format format) {
    static const batch_format formats[] = {
        [REPLY_JSON] = {.content_type = JSON_TYPE,
                        .holds_warnings = true,
                        .write_start = start_json,
                        .write_item = write_json_item,
                        .separator = ",",
                        .end = "]}\n"},
        [REPLY_TEXT] = {.content_type = TEXT_TYPE, .write_item = write_text_item},
        [REPLY_NDJSON] = {.content_type = NDJSON_TYPE,
                          .is_streamed = true,
                          .holds_warnings = true,
                          .write_item = write_ndjson_item},
        [REPLY_CSV] = {
            .content_type = CSV_TYPE, .write_start = start_csv, .write_item = write_csv_item}};
    return format == REPLY_PACK ? puzzle->pack_format : &formats[format];
}

const char *document_type(pz_budget *budget, const batch_format *format, const call *batch) {
    if (!format->charset_of) {
        return format->content_type;
    }
    buffer type = {.budget = budget};
    put_format(&type, "%s; charset=%s", format->content_type, format->charset_of(batch));
    return buffer_string(&type);
}

void finish_document(buffer *out, size_t start, const batch_format *format, const call *batch) {
    if (format->charset_of) {
        widen_text(out, start, format->charset_of(batch));
    }
}

const char *content_type_of(const api_route *route, reply_format format) {
    if (route->operation->split) {
        const batch_format *found = batch_format_of(route->puzzle, format);
        return found ? found->content_type : NULL;
    }
    if (is_generate(route->operation) && (format == REPLY_CSV || format == REPLY_NDJSON)) {
        return format == REPLY_CSV ? CSV_TYPE : NDJSON_TYPE;
    }
    if (format == REPLY_TEXT && route->operation->is_search) {
        return TEXT_TYPE;
    }
    return format == REPLY_JSON ? JSON_TYPE : NULL;
}
