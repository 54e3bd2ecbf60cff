/* The operation `analyze`: a solve of the position after any played moves, with that position's
 * best first moves and canonical id. */
#include "api/operations/analyze.h"

#include "api/input/moves_input.h"
#include "api/output/console_notes.h"
#include "api/output/csv.h"
#include "api/output/game_output.h"
#include "json/writer.h"

digest identify_position(call *c, const void *puzzle) {
    (void)puzzle;
    const pz_game *game = &c->game->game;
    if (!game->rules->canonical_form) {
        return (digest){0};
    }
    pz_text form = game->rules->canonical_form(c->budget, game, c->game->played.position);
    return form.bytes ? digest_under(c->budget, &form, 1) : (digest){0};
}

void add_best_moves(call *c, const pz_game *game, const pz_result *best, pz_result *result,
                    analysis *found) {
    if (result->stopped_by != PZ_NOT_STOPPED || result->status == PZ_INVALID ||
        result->status == PZ_FAILED_REPLAY) {
        return;
    }
    found->best_moves = pz_find_best_moves(c->budget, game, c->game->played.position,
                                           result->status == PZ_UNSOLVABLE ? result : best);
    if (!found->best_moves.items) {
        result->stopped_by = pz_budget_stopped_by(c->budget);
    }
}

static bool run_analyze(call *c, answer *a) {
    const pz_game *game = &c->game->game;
    analysis *found = a->output = call_allocate(c, sizeof *found);
    if (!found) {
        return false;
    }
    found->canonical_id = identify_position(c, a->input);
    pz_stop stop = pz_budget_stopped_by(c->budget);
    a->result = game->rules->solve(c->budget, game, c->game->played.position, PZ_BEST_SOLUTION);
    found->own_members.budget = c->budget;
    if (c->puzzle->analyze && !c->puzzle->analyze(&found->own_members, c, a->input, &a->result)) {
        found->own_members.size = 0;
        stop = pz_budget_stopped_by(c->budget);
    }
    add_best_moves(c, game, &a->result, &a->result, found);
    a->result.stopped_by = stop != PZ_NOT_STOPPED ? stop : a->result.stopped_by;
    return !has_problem(c) && !found->own_members.failed;
}

bool write_analysis(buffer *out, call *c, const answer *a) {
    const analysis *found = a->output;
    if (c->puzzle->writes_any_result) {
        c->puzzle->write_result(out, a->input, &a->result);
    }
    if (*found->canonical_id.text) {
        json_add_string(out, "canonical_id", found->canonical_id.text);
    }
    if (found->best_moves.items) {
        json_add_raw(out, "best_moves", "[");
        for (size_t i = 0; i < found->best_moves.count; i++) {
            write_move(out, NULL, c, found->best_moves.items[i]);
        }
        put_char(out, ']');
    }
    if (found->own_members.size > 0) {
        json_add_key(out, NULL);
        put_bytes(out, found->own_members.bytes, found->own_members.size);
    }
    write_skipped(out, c);
    write_position(out, c, a->input);
    return true;
}

/* Goes on with the line that has the cost. Moves that are not letters have ";" between them. */
void write_analysis_console(console_text *text, call *c, const answer *a) {
    const analysis *found = a->output;
    text->out.size -= text->out.size > 0;
    put(&text->out, found->best_moves.count > 0 ? " " : " -");
    for (size_t i = 0; i < found->best_moves.count; i++) {
        put(&text->out, i > 0 && !found->best_moves.items[i].letter ? ";" : "");
        put_move(&text->out, c, found->best_moves.items[i], 0);
    }
    put_format(&text->out, " %s\n", *found->canonical_id.text ? found->canonical_id.text : "-");
    if (a->is_duplicate) {
        add_note(text, "it is the same level as puzzle %zu", a->duplicate_of + 1);
    }
}

void add_best_moves_cell(buffer *out, call *c, const answer *a) {
    const analysis *found = a->output;
    buffer moves = {.budget = c->budget};
    for (size_t i = 0; i < found->best_moves.count; i++) {
        put_move(&moves, c, found->best_moves.items[i], i);
    }
    csv_add_string(out, buffer_string(&moves));
    out->failed = out->failed || moves.failed;
}

static void write_csv(buffer *out, call *c, const answer *a) {
    add_best_moves_cell(out, c, a);
    csv_add_string(out, ((const analysis *)a->output)->canonical_id.text);
}

const operation ANALYZE = {ANALYZE_MEMBERS,
                           .run = run_analyze,
                           .write_json = write_analysis,
                           .write_console = write_analysis_console,
                           .csv_columns = ",best_moves,canonical_id",
                           .write_csv = write_csv};
