/* Writes each item of a batch as a level of a .sok file.
 *
 * A level from a pack is copied with all the text around it, so nothing of the pack is lost, even
 * for a level that has an error or was never started. A new solution goes at the end of that text:
 * a blank line, a heading, and the moves. */
#include "puzzles/sokoban/pack_writer.h"

#include "api/puzzle.h"
#include "puzzles/sokoban/shared_pack.h"
#include "puzzles/sokoban/sokoban_puzzle.h"

enum { MOVES_PER_LINE = 70 };

typedef struct {
    buffer *out;
    call *call;
    const char *newline; /* as in the level's own text */
} level_writer;

/* Writes a user's text so that it stays on one line. */
static void put_within_line(buffer *out, const char *text) {
    for (; *text; text++) {
        put_char(out, (char)((unsigned char)*text < ' ' ? ' ' : *text));
    }
}

static void put_rows(const level_writer *w, const pz_sokoban_level *level) {
    const char *rows = pz_sokoban_write(w->call->budget, level, PZ_NOTATION_XSB);
    w->out->failed = w->out->failed || !rows;
    for (const char *row = rows; row && *row; row += strcspn(row, "\n") + 1) {
        put(w->out, row == rows ? "" : w->newline);
        put_bytes(w->out, row, strcspn(row, "\n"));
    }
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

/* Ends the last line that has any text, and leaves one empty line after it. */
static void end_paragraph(const level_writer *w) {
    while (w->out->size > 0 && is_blank(w->out->bytes[w->out->size - 1])) {
        w->out->size--;
    }
    put(w->out, w->newline);
    put(w->out, w->newline);
}

/* The entry of a level from an .slc file holds only its notes. */
static void put_rows_before_notes(const level_writer *w, pz_text notes,
                                  const pz_sokoban_level *level) {
    if (level) {
        put_rows(w, level);
        put(w->out, w->newline);
    } else {
        put_bytes(w->out, w->call->board->rows.bytes, w->call->board->rows.size);
    }
    put_bytes(w->out, notes.bytes, notes.size);
}

/* Other programs read only xsb, so rows in any other notation are replaced. */
static void copy_entry(const level_writer *w, pz_text text, const pz_sokoban_level *level) {
    pz_text rows = w->call->board->rows;
    const char *end = text.bytes + text.size;
    bool has_rows = (uintptr_t)rows.bytes - (uintptr_t)text.bytes < text.size;
    if (!has_rows) {
        put_rows_before_notes(w, text, level);
        return;
    }
    if (!level || pz_sokoban_notation(level) == PZ_NOTATION_XSB) {
        put_bytes(w->out, text.bytes, text.size);
        return;
    }
    const char *rows_end = rows.bytes + rows.size;
    while (rows_end > rows.bytes && (rows_end[-1] == '\n' || rows_end[-1] == '\r')) {
        rows_end--;
    }
    put_bytes(w->out, text.bytes, (size_t)(rows.bytes - text.bytes));
    put_rows(w, level);
    put_bytes(w->out, rows_end, (size_t)(end - rows_end));
}

/* A level that was sent as rows has no text but the item's `id`, which becomes its title. */
static void put_bare_level(const level_writer *w, const pz_sokoban_level *level) {
    put_rows(w, level);
    const json_t *id = json_object_get(w->call->item, "id");
    if (json_is_string(id)) {
        put(w->out, "\nTitle: ");
        put_within_line(w->out, json_string_value(id));
    } else if (json_is_number(id)) {
        put_format(w->out, "\nTitle: %.17g", json_number_value(id));
    }
}

/* The moves of the answer's solution, from the level's start; NULL if it has none. */
static const char *solution_of(call *c, const answer *a) {
    if (c->operation == &VERIFY) {
        const user_solution *sent = a->output;
        return sent->replay.solved ? sent->letters : NULL;
    }
    if (a->result.status != PZ_SOLVED) {
        return NULL;
    }
    buffer moves = {.budget = c->budget};
    put(&moves, ((const sokoban_puzzle *)a->input)->played);
    put(&moves, a->result.solution);
    return buffer_string(&moves);
}

static const char *heading_for(const call *c, pz_objective objective) {
    if (!c->operation->is_search || objective == PZ_OBJECTIVE_ANY) {
        return "Solution";
    }
    return pz_objective_counts_pushes(objective) ? "Solution/Pushes" : "Solution/Moves";
}

/* A solution is added unless the pack already has one that is as good in both counts. */
static void add_solution(const level_writer *w, const sokoban_puzzle *puzzle, const char *moves) {
    size_t count = strlen(moves);
    pz_sokoban_game game = pz_sokoban_play(w->call->budget, puzzle->level, moves, count);
    w->out->failed = w->out->failed || !game.level;
    if (!game.level || count == 0 || stores_as_good(&puzzle->stored, count, game.replay.pushes)) {
        return;
    }
    end_paragraph(w);
    put_format(w->out, "%s %zu/%zu", heading_for(w->call, puzzle->options.objective), count,
               game.replay.pushes);
    for (size_t at = 0; at < count; at += MOVES_PER_LINE) {
        put(w->out, w->newline);
        put_bytes(w->out, game.moves + at,
                  count - at < MOVES_PER_LINE ? count - at : MOVES_PER_LINE);
    }
    end_paragraph(w);
}

/* `puzzle` is NULL if the level was not read, and `moves` if there is no solution. */
static void write_level(buffer *out, call *c, const sokoban_puzzle *puzzle, const char *moves) {
    const pz_sokoban_pack_entry *entry = pack_entry_of(c);
    bool has_crlf = entry && memmem(entry->text.bytes, entry->text.size, "\r\n", 2);
    level_writer w = {.out = out, .call = c, .newline = has_crlf ? "\r\n" : "\n"};
    if (entry) {
        pz_text preamble = c->position == 0 ? pack_of(c)->preamble : (pz_text){0};
        put_bytes(out, preamble.bytes, preamble.size);
        copy_entry(&w, entry->text, puzzle ? puzzle->level : NULL);
    } else if (puzzle) {
        put_bare_level(&w, puzzle->level);
    } else {
        put_format(out, "; Item %zu has no level that can be read.", c->position);
    }
    if (moves) {
        add_solution(&w, puzzle, moves);
    }
    /* An item's level may have been the last of its text, or have had a title right after it. */
    if (c->item || !entry) {
        end_paragraph(&w);
    }
}

/* The item failed or was stopped before its level was known, so that is read again, without the
 * item's time limit. */
static void write_unread_level(buffer *out, const call *c) {
    call again = *c;
    again.problem = (problem){0};
    again.budget = new_budget_in(c->request->service->memory);
    if (again.budget) {
        write_level(out, &again, read_sokoban_puzzle(&again), NULL);
    }
    out->failed =
        out->failed || !again.budget || pz_budget_stopped_by(again.budget) == PZ_STOPPED_BY_MEMORY;
    pz_budget_free(again.budget);
}

static void write_item(buffer *out, call *c, const answer *a) {
    if (a->input) {
        write_level(out, c, a->input, a->is_failed ? NULL : solution_of(c, a));
    } else if (pack_entry_of(c)) {
        write_level(out, c, NULL, NULL);
    } else {
        write_unread_level(out, c);
    }
}

const batch_format SOK_FORMAT = {.content_type = "text/x-sok; charset=utf-8",
                                 .write_item = write_item};
