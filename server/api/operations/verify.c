/* The operation `verify`: replays a user's solution under the rules, and reports its cost. */
#include "api/operations/verify.h"

#include "api/input/fields.h"
#include "api/input/moves_input.h"
#include "api/output/console_notes.h"
#include "api/output/csv.h"
#include "api/output/game_output.h"
#include "api/output/search_result.h"
#include "json/writer.h"

const void *read_verify(call *c) {
    bool includes_position = false;
    get_bool(c, "include_position", &includes_position);
    const void *puzzle = read_puzzle_and_solution(c);
    if (!puzzle) {
        return NULL;
    }
    c->game->includes_position = includes_position;
    buffer *members = &c->game->own_members;
    members->budget = c->budget;
    bool is_shown = !c->puzzle->show_replay || c->puzzle->show_replay(members, c, puzzle);
    return is_shown && !members->failed ? puzzle : NULL;
}

static bool write_json(buffer *out, call *c, const answer *a) {
    const pz_replay *replay = &c->game->played.replay;
    json_add_string(out, "puzzle", c->puzzle->name);
    json_add_bool(out, "legal", replay->legal);
    json_add_bool(out, "solved", replay->solved);
    write_cost(out, "cost", c, replay->cost);
    if (c->puzzle->write_replay) {
        c->puzzle->write_replay(out, a->input, c->game);
    }
    if (!replay->legal) {
        json_add_raw(out, "error", "{");
        json_add_int(out, "step", (int64_t)replay->step);
        json_add_string(out, "code", replay->code);
        json_add_string(out, "detail", explain_illegal_move(c, replay));
        put_char(out, '}');
    }
    write_skipped(out, c);
    if (c->game->own_members.size > 0) {
        json_add_key(out, NULL);
        put_bytes(out, c->game->own_members.bytes, c->game->own_members.size);
    }
    if (c->game->includes_position) {
        write_position(out, c, a->input);
    }
    return true;
}

static void write_console(console_text *text, call *c, const answer *a) {
    (void)a;
    const pz_replay *replay = &c->game->played.replay;
    if (replay->legal) {
        put(&text->out, replay->solved ? "solved " : "unfinished ");
    } else {
        put(&text->out, "illegal ");
        add_note(text, "step %zu, counted from 0, is not legal. %s", replay->step,
                 explain_illegal_move(c, replay));
    }
    if (c->game->played.skipped_count > 0) {
        add_note(text, "illegal moves that were skipped: %zu", c->game->played.skipped_count);
    }
    put_cost(&text->out, c, replay->cost);
    put_char(&text->out, '\n');
    text->verdict = replay->solved ? VERDICT_SUCCESS : VERDICT_UNSOLVED;
}

static void write_csv(buffer *out, call *c, const answer *a) {
    (void)a;
    const pz_replay *replay = &c->game->played.replay;
    csv_add_bool(out, replay->legal);
    csv_add_bool(out, replay->solved);
    put_char(out, ',');
    put_cost(out, c, replay->cost);
    if (replay->legal) {
        put(out, ",,");
    } else {
        csv_add_int(out, (int64_t)replay->step);
        csv_add_string(out, replay->code);
    }
}

const operation VERIFY = {.method = "POST",
                          .name = "verify",
                          .fields = (const char *const[]){"include_position", NULL},
                          .takes_solution = true,
                          .time_field = "time_limit_ms",
                          .default_time_ms = DEFAULT_TIME_MS,
                          .may_be_batched = true,
                          .read = read_verify,
                          .write_json = write_json,
                          .write_console = write_console,
                          .csv_columns = VERIFY_CSV_COLUMNS,
                          .write_csv = write_csv};
