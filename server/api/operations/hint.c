/* The operation `hint`: how to go on from the moves that a user has played, or how many of them to
 * take back. */
#include "api/input/moves_input.h"
#include "api/output/console_notes.h"
#include "api/output/csv.h"
#include "api/output/game_output.h"
#include "json/writer.h"

static const void *read_hint(call *c) {
    c->include_solution = true;
    return read_puzzle_and_played(c);
}

static bool run_hint(call *c, answer *a) {
    const pz_played *played = &c->game->played;
    pz_hint *hint = a->output = call_allocate(c, sizeof *hint);
    if (!hint) {
        return false;
    }
    *hint = pz_find_hint(c->budget, &c->game->game, played->moves);
    a->result = hint->result;
    if (hint->undo > 0) { /* it is to be taken off the list as it was sent */
        hint->undo = played->moves.count + played->skipped_count -
                     pz_place_in_list(played, played->moves.count - hint->undo);
    }
    return true;
}

/* Letters are in the result's own `solution`. */
static void write_next(buffer *out, const call *c, const pz_hint *hint) {
    pz_moves rest = pz_moves_of(&c->game->game, &hint->result);
    if (rest.letters) {
        json_add_text(out, "next", (pz_text){rest.letters, hint->next});
        return;
    }
    if (rest.count > 0) {
        write_move(out, "next", c, pz_move_at(rest, 0));
    }
    json_add_raw(out, "solution", "[");
    for (size_t i = 0; i < rest.count; i++) {
        write_move(out, NULL, c, pz_move_at(rest, i));
    }
    put_char(out, ']');
}

static bool write_json(buffer *out, call *c, const answer *a) {
    const pz_hint *hint = a->output;
    if (a->result.status == PZ_SOLVED) {
        write_next(out, c, hint);
    }
    if (hint->undo > 0) {
        json_add_int(out, "undo", (int64_t)hint->undo);
    }
    if (c->puzzle->writes_any_result) {
        c->puzzle->write_result(out, a->input, &a->result);
    }
    write_skipped(out, c);
    write_position(out, c, a->input);
    return true;
}

static void write_console(console_text *text, call *c, const answer *a) {
    (void)c;
    const pz_hint *hint = a->output;
    if (hint->undo > 0) {
        add_note(text, "the game is lost: take back %zu moves", hint->undo);
    }
}

static void write_csv(buffer *out, call *c, const answer *a) {
    const pz_hint *hint = a->output;
    buffer next = {.budget = c->budget};
    for (size_t i = 0; i < hint->next; i++) {
        put_move(&next, c, pz_move_at(pz_moves_of(&c->game->game, &hint->result), i), i);
    }
    out->failed = out->failed || next.failed;
    csv_add_string(out, buffer_string(&next));
    if (hint->undo > 0) {
        csv_add_int(out, (int64_t)hint->undo);
    } else {
        csv_add_string(out, NULL);
    }
}

const operation HINT = {.method = "POST",
                        .name = "hint",
                        .fields = (const char *const[]){"played", "on_illegal", NULL},
                        .time_field = "time_limit_ms",
                        .default_time_ms = 1000,
                        .may_be_job = true,
                        .may_be_batched = true,
                        .is_search = true,
                        .read = read_hint,
                        .run = run_hint,
                        .write_json = write_json,
                        .write_console = write_console,
                        .csv_columns = ",next,undo",
                        .write_csv = write_csv};
