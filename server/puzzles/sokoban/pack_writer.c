/* Writes each item of a batch as a level of a .sok file.
 *
 * A level from a pack is copied with all the text around it, in the bytes that it came with, even
 * if it has an error or was never started. A new solution goes after the last of that text: a blank
 * line, a heading, and the moves. What is added to a pack is ASCII, and so fits its charset. */
#include "puzzles/sokoban/pack_writer.h"

#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "api/puzzle.h"
#include "puzzles/sokoban/shared_pack.h"
#include "puzzles/sokoban/slc.h"
#include "puzzles/sokoban/sokoban_puzzle.h"
#include "text/lines.h"

enum { MOVES_PER_LINE = 70 };

typedef struct {
    buffer *out;
    call *call;
    const sokoban_puzzle *puzzle; /* NULL if the level was not read */
    const char *moves;            /* NULL if there is no solution */
    bool is_proven;               /* a search has proven that the moves are the best */
    pz_text line_end;             /* as in the level's own text */
} level_writer;

static void copy(const level_writer *w, pz_text text) {
    put_bytes(w->out, text.bytes, text.size);
}

static void put_line(const level_writer *w, pz_text line) {
    copy(w, line);
    copy(w, w->line_end);
}

/* Ends the last line, if it has no end. */
static void end_line(const level_writer *w) {
    if (w->out->size > 0 && !is_one_of(w->out->bytes[w->out->size - 1], "\r\n")) {
        copy(w, w->line_end);
    }
}

/* Adds what is lacking for the text to end in a blank line. */
static void end_paragraph(const level_writer *w) {
    end_line(w);
    pz_text written = buffer_text(w->out);
    pz_text last_line;
    if (pz_previous_line(&written, &last_line) && trim(last_line).size > 0) {
        copy(w, w->line_end);
    }
}

static void put_rows(const level_writer *w) {
    const char *rows = pz_sokoban_write(w->call->budget, w->puzzle->level, PZ_NOTATION_XSB);
    w->out->failed = w->out->failed || !rows;
    pz_text row;
    for (pz_text rest = pz_text_of(rows ? rows : ""); pz_next_line(&rest, &row);) {
        put_line(w, row);
    }
}

/* The item's `id` as it was written, on one line. */
static void put_id_as_title(const level_writer *w) {
    const char *string = json_string_value(json_object_get(w->call->item, "id"));
    pz_text id =
        string ? pz_text_of(string) : numeric_id_of(&w->call->prescan, w->call->item_index);
    if (!w->call->item || id.size == 0) {
        return;
    }
    end_line(w);
    put(w->out, "Title: ");
    for (size_t i = 0; i < id.size; i++) {
        put_char(w->out, (char)((unsigned char)id.bytes[i] < ' ' ? ' ' : id.bytes[i]));
    }
    end_line(w);
}

/* The moves of the answer's solution, from the level's start; NULL if it has none. */
static const char *solution_of(call *c, const answer *a) {
    if (c->operation->takes_solution) {
        return c->game->played.replay.solved ? c->game->played.moves.letters : NULL;
    }
    if (a->result.status != PZ_SOLVED) {
        return NULL;
    }
    buffer moves = {.budget = c->budget};
    put(&moves, c->game && !c->operation->input_has_solution ? c->game->played.moves.letters : "");
    put(&moves, a->result.solution);
    return buffer_string(&moves);
}

/* The heading names what the solution is best in only if that is proven. */
static const char *heading_for(const level_writer *w) {
    pz_objective objective = w->puzzle->options.objective;
    if (!w->is_proven || objective == PZ_OBJECTIVE_ANY) {
        return "Solution";
    }
    return pz_objective_counts_pushes(objective) ? "Solution/Pushes" : "Solution/Moves";
}

/* A solution is added unless the pack already has one that is as good in both counts. Returns
 * whether it was. */
static bool add_solution(const level_writer *w) {
    if (!w->moves) {
        return false;
    }
    size_t count = strlen(w->moves);
    pz_sokoban_game game = pz_sokoban_play(w->call->budget, w->puzzle->level, w->moves, count);
    w->out->failed = w->out->failed || !game.level;
    if (!game.level || count == 0 || stores_as_good(&w->puzzle->stored, count, game.pushes)) {
        return false;
    }
    end_paragraph(w);
    put_format(w->out, "%s %zu/%zu", heading_for(w), count, game.pushes);
    end_line(w);
    for (size_t at = 0; at < count; at += MOVES_PER_LINE) {
        put_line(w, first_bytes((pz_text){game.moves + at, count - at}, MOVES_PER_LINE));
    }
    return true;
}

/* Whether the level has the same one after it as in its pack, or is the last of both. */
static bool keeps_its_place(const call *c, size_t place) {
    if (!c->item) {
        return true;
    }
    const json_t *next = json_array_get(field_in_json(c, "items"), c->position + 1);
    if (!next) {
        return place + 1 == pack_of(c)->collection.count;
    }
    return !item_has(c, "level") && !json_object_get(next, "level") &&
           json_number_value(json_object_get(next, "index")) == (double)(place + 2);
}

static void write_level_of_pack(level_writer *w, const pack_source *pack) {
    const call *c = w->call;
    size_t place = (size_t)(c->board - pack_of(c)->collection.boards);
    const level_source_text *level = &pack->levels[place];
    w->line_end = line_end_in(level->rows, pack->line_end);
    if (c->position == 0) {
        copy(w, pack->mark);
        copy(w, pack->preamble);
    }
    copy(w, level->above);
    copy(w, level->rows);
    if (item_has(c, "level") && c->board->title.size == 0) {
        put_id_as_title(w);
    }
    copy(w, level->notes);
    pz_text gap = trim_start(level->gap);
    if (add_solution(w) && !(gap.size > 0 && is_one_of(gap.bytes[0], "\r\n"))) {
        end_paragraph(w);
    }
    copy(w, level->gap);
    if (!keeps_its_place(c, place)) {
        end_paragraph(w);
    }
}

static bool is_sent_as_file(const call *c) {
    return has_text_body(c) && !is_xml(c->text);
}

/* A file in which no level is found may be about to replace itself, so it too is kept. */
static void copy_body(const level_writer *w) {
    pz_text mark;
    pz_text text = body_as_sent(w->call, &mark);
    copy(w, mark);
    copy(w, text);
}

static void write_level(level_writer w) {
    const pack_source *pack = pack_source_of(w.call);
    if (pack) {
        write_level_of_pack(&w, pack);
        return;
    }
    if (!w.puzzle && is_sent_as_file(w.call)) {
        copy_body(&w);
        return;
    }
    w.line_end = pz_text_of("\n");
    if (w.puzzle) {
        put_rows(&w);
        put_id_as_title(&w);
        add_solution(&w);
    } else {
        put_format(w.out, "; Item %zu has no level that can be read.", w.call->position);
    }
    end_paragraph(&w);
}

/* The item failed or was stopped before its level was known, so that is read again, without the
 * item's time limit. */
static void write_unread_level(buffer *out, const call *c) {
    call again = *c;
    again.problem = (problem){0};
    again.budget = new_budget_in(c->request->service->memory);
    if (again.budget) {
        write_level(
            (level_writer){.out = out, .call = &again, .puzzle = read_sokoban_puzzle(&again)});
    }
    out->failed =
        out->failed || !again.budget || pz_budget_stopped_by(again.budget) == PZ_STOPPED_BY_MEMORY;
    pz_budget_free(again.budget);
}

static void write_item(buffer *out, call *c, const answer *a) {
    if (!a->input && !pack_of(c)) {
        write_unread_level(out, c);
        return;
    }
    write_level((level_writer){.out = out,
                               .call = c,
                               .puzzle = a->input,
                               .moves = a->input && !a->is_failed ? solution_of(c, a) : NULL,
                               .is_proven = c->operation->is_search && a->result.optimal});
}

/* What is made from JSON or XML is a new file. */
static const char *charset_of(const call *batch) {
    return is_sent_as_file(batch) ? batch->file.charset : UTF8_CHARSET;
}

const batch_format SOK_FORMAT = {
    .content_type = "text/x-sok", .write_item = write_item, .charset_of = charset_of};
