/* The operation `optimize`: a search that starts from a user's solution, and shortens it. */
#include "api/input/fields.h"
#include "api/input/moves_input.h"
#include "puzzles/sokoban/sokoban_descriptor.h"

static bool write_result(buffer *out, call *c, const answer *a) {
    c->puzzle->write_result(out, a->input, &a->result);
    return true;
}

static bool read_whole_solution(call *c, const sokoban_puzzle *puzzle) {
    if (!read_solution(c, puzzle) || !require_legal(c, "solution")) {
        return false;
    }
    return c->game->played.replay.solved ||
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
        if (!require(c, "solution", "the moves in LURD") || !puzzle ||
            !read_whole_solution(c, puzzle)) {
            return NULL;
        }
        c->best_solution = earlier_try ? earlier_try : c->game->played.moves.letters;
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
