/* Reads the fields that Sokoban's operations have in common. */
#include "puzzles/sokoban/sokoban_puzzle.h"

#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "puzzles/sokoban/level_input.h"
#include "puzzles/sokoban/shared_pack.h"
#include "puzzles/sokoban/slc.h"
#include "json/writer.h"

const char *const OBJECTIVE_NAMES[] = {
    "moves", "pushes", "any", "moves_then_pushes", "pushes_then_moves", NULL};
const char *const DIFFICULTY_NAMES[] = {"easy", "medium", "hard", NULL};

sokoban_puzzle *read_sokoban_puzzle(call *c) {
    int objective = PZ_OBJECTIVE_MOVES;
    int notation = PZ_NOTATION_DETECT;
    apply_threads_field(c);
    get_choice(c, "objective", OBJECTIVE_NAMES, &objective);
    get_choice(c, "notation", NOTATION_NAMES, &notation);
    sokoban_puzzle puzzle = {.level = read_level(c, (pz_notation)notation),
                             .options = {.objective = (pz_objective)objective}};
    const pack_source *pack = c->request->format == REPLY_PACK ? pack_source_of(c) : NULL;
    if (pack && pack->is_from_xml && c->position == 0) {
        pz_faults_add(c->budget, &c->problem.report.warnings, "converted", PZ_NO_CELL,
                      SLC_IS_CONVERTED);
    }
    if (!puzzle.level || has_problem(c) ||
        !read_stored_solutions(c, puzzle.level, puzzle.options.objective, &puzzle.stored)) {
        return NULL;
    }
    /* An earlier try of this search has itself started from the stored solution. */
    if (!c->best_solution && puzzle.stored.best && puzzle.stored.best->is_solved) {
        c->best_solution = puzzle.stored.best->moves;
    }
    return call_keep(c, &puzzle, sizeof puzzle);
}

/* The objective "any" is met by the solution as it is, so the search gets no time. */
pz_result improve_sokoban(pz_budget *budget, const void *puzzle, const char *solution) {
    const sokoban_puzzle *p = puzzle;
    if (p->options.objective != PZ_OBJECTIVE_ANY) {
        return pz_sokoban_optimize(budget, p->level, solution, &p->options);
    }
    int64_t deadline = pz_budget_deadline(budget);
    pz_budget_set_deadline(budget, 0);
    pz_result result = pz_sokoban_optimize(budget, p->level, solution, &p->options);
    pz_budget_set_deadline(budget, deadline);
    if (result.status == PZ_SOLVED) {
        result.stopped_by = PZ_NOT_STOPPED;
    }
    return result;
}

digest canonical_id_of(const char *form) {
    return digest_of(&(pz_text){form, strlen(form)}, 1);
}

void write_level_rows(buffer *out, const char *text) {
    json_add_raw(out, "level", "[");
    for (const char *row = text; *row; row += strcspn(row, "\n") + 1) {
        json_add_text(out, NULL, (pz_text){row, strcspn(row, "\n")});
    }
    put_char(out, ']');
}
