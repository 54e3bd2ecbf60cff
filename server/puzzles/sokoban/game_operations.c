/* The two searches that start from moves that a user has made: `hint` finds how to go on from them,
 * and `optimize` shortens a whole solution. */
#include "api/board_input.h"
#include "api/console_notes.h"
#include "api/fields.h"
#include "api/verify.h"
#include "puzzles/sokoban/sokoban_descriptor.h"
#include "json/writer.h"

typedef struct {
    sokoban_puzzle puzzle;
    const char *moves;
} game;

static bool check_moves(call *c, const char *field, const game *g, bool must_solve) {
    pz_replay replay = pz_sokoban_replay(c->budget, g->puzzle.level, g->moves);
    if (!require_legal(c, field, &replay)) {
        return false;
    }
    if (must_solve && !replay.solved) {
        return refuse(
            c, INVALID_REQUEST, field,
            "The %s is legal, but leaves a box off its goal. To finish a game, ask for a hint.",
            field);
    }
    return true;
}

static game *read_game(call *c, const char *field, bool must_solve) {
    const sokoban_puzzle *puzzle = SOKOBAN.read(c);
    game g = {.moves = ""};
    bool has_moves = must_solve ? require(c, field, "the moves in LURD") : is_given(c, field);
    if ((has_moves && !get_moves(c, field, &g.moves)) || !puzzle || has_problem(c)) {
        return NULL;
    }
    g.puzzle = *puzzle;
    c->include_solution = true;
    return check_moves(c, field, &g, must_solve) ? call_keep(c, &g, sizeof g) : NULL;
}

static bool write_game(buffer *out, call *c, const answer *a) {
    const game *g = a->input;
    c->puzzle->write_result(out, &g->puzzle, &a->result);
    return true;
}

static const void *read_hint(call *c) {
    return read_game(c, "played", false);
}

static bool run_hint(call *c, answer *a) {
    const game *g = a->input;
    pz_sokoban_advice *advice = a->output = call_allocate(c, sizeof *advice);
    if (advice) {
        *advice = pz_sokoban_hint(c->budget, g->puzzle.level, g->moves, &g->puzzle.options);
        a->result = advice->result;
    }
    return advice != NULL;
}

static bool write_hint(buffer *out, call *c, const answer *a) {
    const pz_sokoban_advice *advice = a->output;
    if (a->result.status == PZ_SOLVED) {
        json_add_text(out, "next", (pz_text){a->result.solution, advice->next});
    }
    if (advice->undo > 0) {
        json_add_int(out, "undo", (int64_t)advice->undo);
    }
    return write_game(out, c, a);
}

static void write_hint_console(console_text *text, call *c, const answer *a) {
    (void)c;
    const pz_sokoban_advice *advice = a->output;
    if (advice->undo > 0) {
        add_note(text, "the game is lost: take back %zu moves", advice->undo);
    }
}

static const void *read_solution(call *c) {
    game *g = read_game(c, "solution", true);
    if (g && g->puzzle.options.objective == PZ_OBJECTIVE_ANY) {
        g->puzzle.options.objective = PZ_OBJECTIVE_MOVES;
    }
    return g;
}

static bool run_optimize(call *c, answer *a) {
    const game *g = a->input;
    const char *start = c->best_solution ? c->best_solution : g->moves;
    a->result = pz_sokoban_optimize(c->budget, g->puzzle.level, start, &g->puzzle.options);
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
                        .write_console = write_hint_console};

const operation OPTIMIZE = {.method = "POST",
                            .name = "optimize",
                            .fields = (const char *const[]){"solution", NULL},
                            .time_field = "time_limit_ms",
                            .default_time_ms = DEFAULT_TIME_MS,
                            .may_be_job = true,
                            .may_be_batched = true,
                            .is_search = true,
                            .read = read_solution,
                            .run = run_optimize,
                            .write_json = write_game};
