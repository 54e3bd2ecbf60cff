#include "api/verify.h"

#include "api/fields.h"
#include "api/solve.h"
#include "json/writer.h"

static const char *explain(const char *code) {
    static const char *const sentences[][2] = {
        {"unknown_move", "It is none of the letters l, u, r and d."},
        {"blocked", "It runs into a wall, or off the board."},
        {"box_blocked", "It pushes a box against a wall or another box."},
        {"tongue_missed", "The tongue does not reach the bean."},
        {"after_the_end", "It comes after the bean has been eaten."},
        {"wrong_start", "The path does not begin at the start."},
        {"not_adjacent", "It does not go to a neighbouring cell."},
        {"cuts_corner", "The diagonal rule does not let it pass between those cells."},
        {"not_a_jump", "The next row does not come of one frog's jump into the empty cup."},
        {"too_far", "The frog jumps further than max_jump."},
    };
    for (size_t i = 0; i < sizeof sentences / sizeof *sentences; i++) {
        if (strcmp(code, sentences[i][0]) == 0) {
            return sentences[i][1];
        }
    }
    return "It breaks the rules.";
}

bool read_user_solution(call *c, const void *puzzle, user_solution *a) {
    *a = (user_solution){0};
    return require(c, c->puzzle->solution_field, "it as a solve reply has it") &&
           c->puzzle->replay(c, puzzle, a) && (a->replay.legal || a->replay.code);
}

bool require_legal(call *c, const char *field, const pz_replay *replay) {
    return replay->legal ||
           (replay->code &&
            refuse(c, INVALID_REQUEST, field, "Move %zu of %s, counted from 0, is not legal. %s",
                   replay->step, field, explain(replay->code)));
}

static bool answer_verify(call *c, bool opened, api_reply *reply) {
    const void *puzzle = opened && call_apply_options(c, c->request->received_ns, INT64_MAX)
                             ? c->puzzle->read(c)
                             : NULL;
    user_solution a;
    if (!puzzle || !read_user_solution(c, puzzle, &a)) {
        return false;
    }
    buffer *out = &reply->body;
    put_char(out, '{');
    json_add_string(out, "puzzle", c->puzzle->name);
    json_add_bool(out, "legal", a.replay.legal);
    json_add_bool(out, "solved", a.replay.solved);
    write_cost(out, "cost", c, a.replay.cost);
    if (c->puzzle == &SOKOBAN) {
        json_add_int(out, "moves", (int64_t)a.count);
        json_add_int(out, "pushes", (int64_t)a.replay.pushes);
    }
    if (!a.replay.legal) {
        json_add_raw(out, "error", "{");
        json_add_int(out, "step", (int64_t)a.replay.step);
        json_add_string(out, "code", a.replay.code);
        json_add_string(out, "detail", explain(a.replay.code));
        put_char(out, '}');
    }
    if (c->problem.report.warnings.count > 0) {
        write_faults(out, "warnings", &c->problem.report.warnings);
    }
    put(out, "}\n");
    return true;
}

const operation VERIFY = {.method = "POST",
                          .name = "verify",
                          .takes_solution = true,
                          .time_field = "time_limit_ms",
                          .default_time_ms = DEFAULT_TIME_MS,
                          .answer = answer_verify};
