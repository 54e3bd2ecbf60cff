/* The operation `validate`: lists all that is wrong with a puzzle, or with each puzzle of a
 * collection, and all that the reader had to tidy. */
#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "api/output/console_notes.h"
#include "api/output/csv.h"
#include "api/puzzle.h"
#include "text/lines.h"
#include "json/writer.h"

/* An error or a warning, with the board of the collection that it is in. */
typedef struct {
    pz_fault fault;
    const pz_board_text *board; /* NULL unless the text is a collection and the fault has no line */
    size_t item;                /* the position of that board, from 0 */
} finding;

typedef struct {
    buffer errors, warnings; /* arrays of findings */
    bool includes_boards;
    buffer boards; /* the elements of the JSON array "boards" */
    size_t count, valid_count;
    const void *puzzle; /* the last that was read; NULL if it is not valid */
} validation;

static const finding *findings_in(const buffer *array) {
    return (const finding *)(const void *)array->bytes;
}

static size_t count_findings(const buffer *array) {
    return array->size / sizeof(finding);
}

static void add_findings(buffer *array, const pz_faults *faults, const pz_board_text *board,
                         size_t item) {
    for (size_t i = 0; i < faults->count; i++) {
        finding found = {faults->items[i], faults->items[i].line ? NULL : board, item};
        put_bytes(array, (const char *)&found, sizeof found);
    }
}

/* Moves the call's errors and warnings into the validation. False if an error is in the request
 * and not in the board, or if the budget has stopped the reader, which may have missed some. */
static bool take_findings(call *c, bool is_valid, size_t item, validation *v) {
    bool is_board_error = is_fault_of_board(&c->problem);
    if (pz_budget_stopped_by(c->budget) != PZ_NOT_STOPPED) {
        if (is_board_error) {
            c->problem = (problem){0};
        }
        return false;
    }
    if (!is_valid && !is_board_error) {
        return false;
    }
    add_findings(&v->errors, &c->problem.report.errors, c->board, item);
    add_findings(&v->warnings, &c->problem.report.warnings, c->board, item);
    c->problem = (problem){0};
    return !v->errors.failed && !v->warnings.failed;
}

static void write_lines(buffer *out, const pz_board_text *board) {
    int64_t count = 0;
    pz_text rest = board->rows;
    for (pz_text line; pz_next_line(&rest, &line);) {
        count++;
    }
    json_add_int(out, "line", (int64_t)board->line);
    json_add_int(out, "line_count", count);
}

/* Adds the board that was just read. The hook may read it again, under a copy of the call, so that
 * its faults are not listed twice. */
static bool add_board(const call *c, validation *v) {
    call copy = *c;
    json_add_raw(&v->boards, NULL, "{");
    json_add_bool(&v->boards, "valid", v->puzzle != NULL);
    if (c->board && c->board->title.size > 0) {
        json_add_text(&v->boards, "title", c->board->title);
    }
    if (c->board) {
        write_lines(&v->boards, c->board);
    }
    bool is_written =
        !c->puzzle->write_board || c->puzzle->write_board(&v->boards, &copy, v->puzzle);
    put_char(&v->boards, '}');
    return is_written && !v->boards.failed;
}

static bool check_board(call *c, validation *v) {
    v->puzzle = c->puzzle->read(c);
    v->valid_count += v->puzzle != NULL;
    if (!take_findings(c, v->puzzle != NULL, v->count++, v)) {
        return false;
    }
    return (!v->includes_boards || add_board(c, v)) && pz_budget_spend(c->budget, 256);
}

static bool run_validate(call *c, answer *a) {
    validation *v = a->output = call_allocate(c, sizeof *v);
    if (!v) {
        return false;
    }
    v->errors.budget = v->warnings.budget = v->boards.budget = c->budget;
    get_bool(c, "include_board", &v->includes_boards);
    if (has_problem(c)) {
        return false;
    }
    c->reading.notes_tidying = true;
    pz_collection boards = {0};
    if (!c->board && !find_boards(c, &boards)) {
        return take_findings(c, false, 0, v);
    }
    if (boards.count == 0) {
        return check_board(c, v);
    }
    for (size_t i = 0; i < boards.count; i++) {
        c->board = &boards.boards[i];
        if (!check_board(c, v)) {
            return false;
        }
    }
    return true;
}

/* The line of the text that a finding is on. Rows that "|" has joined are all on one line. */
static int64_t line_of(const finding *found) {
    const pz_text *rows = &found->board->rows;
    bool has_own_line = found->fault.cell.row > 0 && !memchr(rows->bytes, '|', rows->size);
    return (int64_t)found->board->line + (has_own_line ? found->fault.cell.row : 0);
}

static void write_findings(buffer *out, const char *key, const buffer *array) {
    json_add_raw(out, key, "[");
    for (size_t i = 0; i < count_findings(array); i++) {
        const finding *found = &findings_in(array)[i];
        json_add_raw(out, NULL, "{");
        write_fault(out, &found->fault);
        if (found->board) {
            json_add_int(out, "item", (int64_t)found->item);
            json_add_int(out, "line", line_of(found));
        }
        if (found->board && found->board->title.size > 0) {
            json_add_text(out, "title", found->board->title);
        }
        put_char(out, '}');
    }
    put_char(out, ']');
}

static bool write_json(buffer *out, call *c, const answer *a) {
    const validation *v = a->output;
    json_add_string(out, "puzzle", c->puzzle->name);
    json_add_bool(out, "valid", v->errors.size == 0);
    json_add_int(out, "count", (int64_t)v->count);
    json_add_int(out, "valid_count", (int64_t)v->valid_count);
    if (v->count == 1 && v->puzzle) {
        c->puzzle->describe(out, v->puzzle);
    }
    if (v->includes_boards) {
        json_add_raw(out, "boards", "[");
        put_bytes(out, v->boards.bytes, v->boards.size);
        put_char(out, ']');
    }
    if (v->includes_boards && c->puzzle->write_common_to_boards) {
        c->puzzle->write_common_to_boards(out, c);
    }
    write_findings(out, "errors", &v->errors);
    write_findings(out, "warnings", &v->warnings);
    return true;
}

static void add_finding_notes(console_text *text, const buffer *array, const char *prefix) {
    enum { LONGEST_TITLE = 80 };
    for (size_t i = 0; i < count_findings(array); i++) {
        const finding *found = &findings_in(array)[i];
        const char *detail = found->fault.detail;
        pz_text title = found->board ? found->board->title : (pz_text){0};
        if (title.size > 0) {
            add_note(text, "line %ld (%.*s): %s%s", (long)line_of(found),
                     title.size < LONGEST_TITLE ? (int)title.size : LONGEST_TITLE, title.bytes,
                     prefix, detail);
        } else if (found->board) {
            add_note(text, "line %ld: %s%s", (long)line_of(found), prefix, detail);
        } else {
            add_note(text, "%s%s", prefix, detail);
        }
    }
}

static void write_console(console_text *text, call *c, const answer *a) {
    (void)c;
    const validation *v = a->output;
    add_finding_notes(text, &v->errors, "");
    add_finding_notes(text, &v->warnings, "warning: ");
    if (v->count > 1) {
        put_format(&text->out, "%zu of %zu valid\n", v->valid_count, v->count);
    } else {
        put(&text->out, v->errors.size == 0 ? "valid\n" : "invalid\n");
    }
    text->verdict = v->errors.size == 0 ? VERDICT_SUCCESS : VERDICT_BAD_INPUT;
}

static void add_findings_cell(buffer *out, call *c, const buffer *array) {
    buffer details = {.budget = c->budget};
    for (size_t i = 0; i < count_findings(array); i++) {
        put(&details, i > 0 ? " " : "");
        put(&details, findings_in(array)[i].fault.detail);
    }
    csv_add_text(out, buffer_text(&details));
    out->failed = out->failed || details.failed;
}

static void write_csv(buffer *out, call *c, const answer *a) {
    const validation *v = a->output;
    csv_add_bool(out, v->errors.size == 0);
    add_findings_cell(out, c, &v->errors);
    add_findings_cell(out, c, &v->warnings);
}

const operation VALIDATE = {.method = "POST",
                            .name = "validate",
                            .fields = (const char *const[]){"include_board", NULL},
                            .board_is_enough = true,
                            .time_field = "time_limit_ms",
                            .default_time_ms = DEFAULT_TIME_MS,
                            .may_be_batched = true,
                            .run = run_validate,
                            .write_json = write_json,
                            .write_console = write_console,
                            .csv_columns = ",valid,board_errors,board_warnings",
                            .write_csv = write_csv};
