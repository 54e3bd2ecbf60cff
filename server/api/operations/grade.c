/* The operation `grade`: `verify`, with the least cost, and what each move lost against it. */
#include <math.h>

#include "api/operations/verify.h"
#include "api/output/console_notes.h"
#include "api/output/csv.h"
#include "api/output/game_output.h"
#include "api/output/search_result.h"
#include "json/writer.h"

static bool run_grade(call *c, answer *a) {
    pz_grade *grade = a->output = call_allocate(c, sizeof *grade);
    if (!grade) {
        return false;
    }
    *grade = pz_grade_moves(c->budget, &c->game->game, &c->game->played);
    pz_budget_limit_memory(c->budget, SIZE_MAX); /* it must not keep the grade from being written */
    return check_search_status(c, &grade->failure) && grade->moves;
}

static void write_figure(buffer *out, const char *key, const call *c, double cost) {
    if (isnan(cost)) {
        json_add_raw(out, key, "null");
    } else {
        write_cost(out, key, c, cost);
    }
}

static void write_steps(buffer *out, const call *c, const pz_grade *grade) {
    pz_moves moves = c->game->played.moves;
    json_add_raw(out, "steps", "[");
    for (size_t i = 0; i < moves.count; i++) {
        json_add_raw(out, NULL, "{");
        write_move(out, "move", c, pz_move_at(moves, i));
        write_figure(out, "cost_to_go", c, grade->moves[i].cost_to_go);
        write_figure(out, "regret", c, grade->moves[i].regret);
        put_char(out, '}');
    }
    put_char(out, ']');
}

static bool write_json(buffer *out, call *c, const answer *a) {
    const pz_grade *grade = a->output;
    if (!VERIFY.write_json(out, c, a)) {
        return false;
    }
    write_figure(out, "optimal_cost", c, grade->optimal_cost);
    write_figure(out, "excess", c, grade->excess);
    if (grade->lost_at == PZ_NO_MOVE) {
        json_add_raw(out, "lost_at", "null");
    } else {
        json_add_int(out, "lost_at", (int64_t)grade->lost_at);
    }
    if (grade->stopped_by != PZ_NOT_STOPPED) {
        json_add_string(out, "stopped_by", stop_name(c, grade->stopped_by));
    }
    write_steps(out, c, grade);
    return true;
}

static void put_figure(buffer *out, const call *c, char before, double cost, const char *unknown) {
    put_char(out, before);
    if (isnan(cost)) {
        put(out, unknown);
    } else {
        put_cost(out, c, cost);
    }
}

/* Goes on with the line of `verify`. */
static void write_console(console_text *text, call *c, const answer *a) {
    const pz_grade *grade = a->output;
    VERIFY.write_console(text, c, a);
    text->out.size -= text->out.size > 0;
    put_figure(&text->out, c, ' ', grade->optimal_cost, "-");
    put_figure(&text->out, c, ' ', grade->excess, "-");
    put_char(&text->out, '\n');
    if (grade->lost_at != PZ_NO_MOVE) {
        add_note(text, "move %zu, counted from 0, loses the game", grade->lost_at);
    }
    if (grade->stopped_by != PZ_NOT_STOPPED) {
        add_note(text, "stopped by %s before every figure was proven",
                 stop_name(c, grade->stopped_by));
        text->verdict = text->verdict == VERDICT_SUCCESS ? VERDICT_UNKNOWN : text->verdict;
    }
}

static void write_csv(buffer *out, call *c, const answer *a) {
    const pz_grade *grade = a->output;
    VERIFY.write_csv(out, c, a);
    put_figure(out, c, ',', grade->optimal_cost, "");
    put_figure(out, c, ',', grade->excess, "");
    if (grade->lost_at == PZ_NO_MOVE) {
        csv_add_string(out, NULL);
    } else {
        csv_add_int(out, (int64_t)grade->lost_at);
    }
    csv_add_int(out, (int64_t)c->game->played.skipped_count);
    csv_add_string(out, stop_name(c, grade->stopped_by));
}

const operation GRADE = {.method = "POST",
                         .name = "grade",
                         .fields = (const char *const[]){"include_position", NULL},
                         .takes_solution = true,
                         .time_field = "time_limit_ms",
                         .default_time_ms = DEFAULT_TIME_MS,
                         .may_be_job = true,
                         .may_be_batched = true,
                         .read = read_verify,
                         .run = run_grade,
                         .write_json = write_json,
                         .write_console = write_console,
                         .csv_columns = VERIFY_CSV_COLUMNS
                         ",optimal_cost,excess,lost_at,skipped_count,stopped_by",
                         .write_csv = write_csv};
