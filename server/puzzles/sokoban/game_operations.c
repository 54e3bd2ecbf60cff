/* The two searches that start from moves that a user has made: `hint` finds how to go on from them,
 * and `optimize` shortens a whole solution. */
#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "api/operations/verify.h"
#include "api/output/console_notes.h"
#include "api/output/csv.h"
#include "puzzles/sokoban/sokoban_descriptor.h"
#include "json/writer.h"

static bool write_result(buffer *out, call *c, const answer *a) {
    c->puzzle->write_result(out, a->input, &a->result);
    return true;
}

static const void *read_hint(call *c) {
    c->include_solution = true;
    return read_sokoban_game(c);
}

static bool run_hint(call *c, answer *a) {
    const sokoban_puzzle *puzzle = a->input;
    pz_hint *hint = a->output = call_allocate(c, sizeof *hint);
    if (hint) {
        *hint = pz_sokoban_hint(c->budget, puzzle->level, puzzle->played, &puzzle->options);
        a->result = hint->result;
    }
    return hint != NULL;
}

static bool write_hint(buffer *out, call *c, const answer *a) {
    const pz_hint *hint = a->output;
    if (a->result.status == PZ_SOLVED) {
        json_add_text(out, "next", (pz_text){a->result.solution, hint->next});
    }
    if (hint->undo > 0) {
        json_add_int(out, "undo", (int64_t)hint->undo);
    }
    return write_result(out, c, a);
}

static void write_hint_console(console_text *text, call *c, const answer *a) {
    (void)c;
    const pz_hint *hint = a->output;
    if (hint->undo > 0) {
        add_note(text, "the game is lost: take back %zu moves", hint->undo);
    }
}

static void write_hint_csv(buffer *out, call *c, const answer *a) {
    (void)c;
    const pz_hint *hint = a->output;
    csv_add_text(out, (pz_text){a->result.solution, hint->next});
    if (hint->undo > 0) {
        csv_add_int(out, (int64_t)hint->undo);
    } else {
        csv_add_string(out, NULL);
    }
}

static bool check_solution(call *c, const sokoban_puzzle *puzzle, const char *moves) {
    pz_replay replay = pz_sokoban_replay(c->budget, puzzle->level, moves);
    if (!require_legal(c, "solution", &replay)) {
        return false;
    }
    return replay.solved ||
           refuse(c, INVALID_REQUEST, "solution",
                  "The solution is legal, but leaves a box off its goal. To finish a game, ask for "
                  "a hint.");
}

/* Leaves the solution to start from in the call's `best_solution`. That is the best of an earlier
 * try if there was one, or else the field `solution`, or else the best that the pack stores. */
static const void *read_optimize(call *c) {
    const char *earlier_try = c->best_solution;
    sokoban_puzzle *puzzle = read_sokoban_puzzle(c);
    if (is_given(c, "solution") || !c->best_solution) {
        const char *moves = NULL;
        bool has_moves =
            require(c, "solution", "the moves in LURD") && get_moves(c, "solution", &moves);
        if (!has_moves || !puzzle || !check_solution(c, puzzle, moves)) {
            return NULL;
        }
        c->best_solution = earlier_try ? earlier_try : moves;
    }
    if (puzzle && puzzle->options.objective == PZ_OBJECTIVE_ANY) {
        puzzle->options.objective = PZ_OBJECTIVE_MOVES;
    }
    c->include_solution = true;
    return puzzle;
}

static bool run_optimize(call *c, answer *a) {
    a->result = improve_sokoban(c->budget, a->input, c->best_solution);
    return true;
}

const operation HINT = {.method = "POST",
                        .name = "hint",
                        .fields = (const char *const[]){"played", NULL},
                        .time_field = "time_limit_ms",
                        .default_time_ms = 1000,
                        .may_be_batched = true,
                        .is_search = true,
                        .read = read_hint,
                        .run = run_hint,
                        .write_json = write_hint,
                        .write_console = write_hint_console,
                        .csv_columns = ",next,undo",
                        .write_csv = write_hint_csv};

const operation OPTIMIZE = {.method = "POST",
                            .name = "optimize",
                            .fields = (const char *const[]){"solution", NULL},
                            .time_field = "time_limit_ms",
                            .default_time_ms = DEFAULT_TIME_MS,
                            .may_be_job = true,
                            .may_be_batched = true,
                            .is_search = true,
                            .input_has_solution = true,
                            .read = read_optimize,
                            .run = run_optimize,
                            .write_json = write_result};
