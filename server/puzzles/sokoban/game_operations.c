/* The operations on a game that has been played: a hint, and shortening a solution. Each is a solve
 * with hooks of its own. */
#include "api/board_input.h"
#include "api/fields.h"
#include "api/verify.h"
#include "puzzles/sokoban/sokoban_descriptor.h"
#include "json/writer.h"

typedef struct {
    sokoban_puzzle puzzle;
    const char *moves;
    bool has_solution;         /* the reply has it anyway */
    pz_sokoban_advice *advice; /* for a hint */
} game;

static bool check_moves(call *c, const char *field, const game *g, bool must_solve) {
    pz_replay replay = pz_sokoban_replay(c->budget, g->puzzle.level, g->moves);
    if (!require_legal(c, field, &replay)) {
        return false;
    }
    return replay.solved || !must_solve ||
           refuse(
               c, INVALID_REQUEST, field,
               "The %s is legal, but leaves a box off its goal. To finish a game, ask for a hint.",
               field);
}

static game *read_game(call *c, const char *field, bool must_solve) {
    const sokoban_puzzle *puzzle = SOKOBAN.read(c);
    game g = {.moves = "", .has_solution = c->include_path};
    bool has_moves = must_solve ? require(c, field, "the moves in LURD") : is_given(c, field);
    if ((has_moves && !get_moves(c, field, &g.moves)) || !puzzle || has_problem(c)) {
        return NULL;
    }
    g.puzzle = *puzzle;
    return check_moves(c, field, &g, must_solve) ? call_keep(c, &g, sizeof g) : NULL;
}

static void write_game(buffer *out, const void *self, const pz_result *result) {
    const game *g = self;
    SOKOBAN.write(out, &g->puzzle, result);
    if (result->status == PZ_SOLVED && !g->has_solution) {
        json_add_string(out, "solution", result->solution);
    }
    if (g->advice && result->status == PZ_SOLVED) {
        json_add_text(out, "next", (pz_text){result->solution, g->advice->next});
    }
    if (g->advice && g->advice->undo > 0) {
        json_add_int(out, "undo", (int64_t)g->advice->undo);
    }
}

static const void *read_hint(call *c) {
    game *g = read_game(c, "played", false);
    return g && (g->advice = pz_budget_resize(c->budget, NULL, sizeof *g->advice)) ? g : NULL;
}

static pz_result give_hint(pz_budget *budget, const void *self) {
    const game *g = self;
    *g->advice = pz_sokoban_hint(budget, g->puzzle.level, g->moves, &g->puzzle.options);
    return g->advice->result;
}

static const void *read_solution(call *c) {
    game *g = read_game(c, "solution", true);
    if (g && g->puzzle.options.objective == PZ_OBJECTIVE_ANY) {
        g->puzzle.options.objective = PZ_OBJECTIVE_MOVES;
    }
    return g;
}

static pz_result optimize(pz_budget *budget, const void *self) {
    const game *g = self;
    return pz_sokoban_optimize(budget, g->puzzle.level, g->moves, &g->puzzle.options);
}

static bool answer_game(call *c, bool opened, api_reply *reply) {
    bool is_hint = c->request->route.operation == &HINT;
    puzzle_descriptor kind = SOKOBAN;
    kind.read = is_hint ? read_hint : read_solution;
    kind.solve = is_hint ? give_hint : optimize;
    kind.write = write_game;
    c->puzzle = &kind;
    bool answered = SOLVE.answer(c, opened, reply);
    c->puzzle = &SOKOBAN;
    return answered;
}

const operation HINT = {.method = "POST",
                        .name = "hint",
                        .fields = (const char *const[]){"played", NULL},
                        .time_field = "time_limit_ms",
                        .default_time_ms = 1000,
                        .answer = answer_game};

const operation OPTIMIZE = {.method = "POST",
                            .name = "optimize",
                            .fields = (const char *const[]){"solution", NULL},
                            .may_be_job = true,
                            .time_field = "time_limit_ms",
                            .default_time_ms = DEFAULT_TIME_MS,
                            .answer = answer_game};
