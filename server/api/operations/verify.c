/* The operation `verify`: replays a user's solution under the rules, and reports its cost. */
#include "api/operations/verify.h"

#include "api/input/fields.h"
#include "api/output/console_notes.h"
#include "api/output/csv.h"
#include "api/output/search_result.h"
#include "json/writer.h"

static const move_error COMMON_MOVE_ERRORS[] = {
    {"unknown_move", "It is none of the letters l, u, r and d."},
    {"blocked", "It runs into a wall, or off the board."},
    {"wrong_start", "The path does not begin at the start."},
    {"not_adjacent", "It does not go to a neighbouring cell."},
    {0}};

static const char *sentence_for(const move_error *errors, const char *code) {
    for (const move_error *error = errors; error && error->code; error++) {
        if (strcmp(error->code, code) == 0) {
            return error->sentence;
        }
    }
    return NULL;
}

static const char *explain(const call *c, const pz_replay *replay) {
    const char *own = sentence_for(c->puzzle->move_errors, replay->code);
    const char *sentence = own ? own : sentence_for(COMMON_MOVE_ERRORS, replay->code);
    return sentence ? sentence : "It breaks the rules.";
}

/* A replay that is not legal and has no code was stopped by its budget. */
static bool is_judged(const pz_replay *replay) {
    return replay->legal || replay->code;
}

bool read_user_solution(call *c, const void *puzzle, user_solution *solution) {
    *solution = (user_solution){0};
    if (!c->best_solution && !require(c, c->puzzle->solution_field, "it as a solve reply has it")) {
        return false;
    }
    return c->puzzle->replay(c, puzzle, solution) && is_judged(&solution->replay);
}

bool require_legal(call *c, const char *field, const pz_replay *replay) {
    if (!replay->legal && is_judged(replay)) {
        refuse(c, INVALID_REQUEST, field, "Move %zu of %s, counted from 0, is not legal. %s",
               replay->step, field, explain(c, replay));
    }
    return replay->legal;
}

static bool run_verify(call *c, answer *a) {
    a->output = call_allocate(c, sizeof(user_solution));
    return a->output && read_user_solution(c, a->input, a->output);
}

static bool write_json(buffer *out, call *c, const answer *a) {
    const user_solution *solution = a->output;
    const pz_replay *replay = &solution->replay;
    json_add_string(out, "puzzle", c->puzzle->name);
    json_add_bool(out, "legal", replay->legal);
    json_add_bool(out, "solved", replay->solved);
    write_cost(out, "cost", c, replay->cost);
    if (c->puzzle->write_replay) {
        c->puzzle->write_replay(out, a->input, solution);
    }
    if (!replay->legal) {
        json_add_raw(out, "error", "{");
        json_add_int(out, "step", (int64_t)replay->step);
        json_add_string(out, "code", replay->code);
        json_add_string(out, "detail", explain(c, replay));
        put_char(out, '}');
    }
    return true;
}

static void write_console(console_text *text, call *c, const answer *a) {
    const pz_replay *replay = &((const user_solution *)a->output)->replay;
    if (replay->legal) {
        put(&text->out, replay->solved ? "solved " : "unfinished ");
    } else {
        put(&text->out, "illegal ");
        add_note(text, "step %zu, counted from 0, is not legal. %s", replay->step,
                 explain(c, replay));
    }
    put_cost(&text->out, c, replay->cost);
    put_char(&text->out, '\n');
    text->verdict = replay->solved ? VERDICT_SUCCESS : VERDICT_UNSOLVED;
}

static void write_csv(buffer *out, call *c, const answer *a) {
    const pz_replay *replay = &((const user_solution *)a->output)->replay;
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
                          .takes_solution = true,
                          .time_field = "time_limit_ms",
                          .default_time_ms = DEFAULT_TIME_MS,
                          .may_be_batched = true,
                          .read = read_puzzle_input,
                          .run = run_verify,
                          .write_json = write_json,
                          .write_console = write_console,
                          .csv_columns = ",legal,solved,cost,illegal_step,illegal_code",
                          .write_csv = write_csv};
