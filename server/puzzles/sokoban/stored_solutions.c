/* Replays the solutions that a pack stores with a level. */
#include "puzzles/sokoban/stored_solutions.h"

#include "puzzles/sokoban/shared_pack.h"
#include "json/writer.h"

enum { MAX_WARNINGS = 20 };

/* The replays may run this far past the deadline, so that a very short time limit still gives an
 * answer no worse than the stored one. */
#define GRACE_NS (100 * NS_PER_MS)

typedef struct {
    call *call;
    const pz_sokoban_level *level;
    pz_objective objective;
    stored_solution *best;
    const pz_sokoban_level *best_game; /* holds the moves of `best` */
    size_t failures;
} replayer;

/* Returns false if there is no memory. */
static bool warn_of_failure(replayer *r, size_t number, const char *cause) {
    pz_budget *budget = r->call->budget;
    pz_faults *warnings = &r->call->problem.report.warnings;
    r->failures++;
    if (r->failures > MAX_WARNINGS) {
        return true;
    }
    return pz_faults_add(
        budget, warnings, "stored_solution", PZ_NO_CELL,
        "Solution %zu of those stored with the level is not used. %s%s", number, cause,
        r->failures == MAX_WARNINGS ? " Later ones that fail are not listed." : "");
}

static bool warn_of_replay(replayer *r, size_t number, const pz_replay *replay) {
    buffer cause = {.budget = r->call->budget};
    if (replay->legal) {
        put(&cause, "It does not replay to the end: it leaves a box off its goal.");
    } else {
        put_format(&cause, "It does not replay: move %zu, counted from 0, is not legal.",
                   replay->step);
    }
    return buffer_string(&cause) && warn_of_failure(r, number, cause.bytes);
}

static bool is_better(const stored_solution *one, const stored_solution *other,
                      pz_objective objective) {
    if (!one->is_solved || !other->is_solved) {
        return one->is_solved;
    }
    if (one->move_count == other->move_count ||
        (pz_objective_counts_pushes(objective) && one->push_count != other->push_count)) {
        return one->push_count < other->push_count;
    }
    return one->move_count < other->move_count;
}

/* `number` counts from 1. Returns false if the budget stops it. */
static bool replay_one(replayer *r, pz_text text, size_t number, stored_solution *solution) {
    pz_budget *budget = r->call->budget;
    pz_report report = {0};
    const char *letters = pz_moves_read(budget, text, &report);
    if (!letters) {
        return report.errors.count > 0 && warn_of_failure(r, number, report.errors.items[0].detail);
    }
    size_t count = strlen(letters);
    pz_sokoban_game game = pz_sokoban_play(budget, r->level, letters, count);
    pz_budget_release(budget, (void *)letters);
    if (!game.level) {
        return false;
    }
    stored_solution replayed = {.is_solved = game.replay.solved,
                                .move_count = (size_t)game.replay.cost,
                                .push_count = game.pushes};
    const pz_sokoban_level *unused = game.level;
    if (is_better(&replayed, r->best, r->objective)) {
        unused = r->best_game;
        r->best->moves = NULL;
        r->best = solution;
        r->best_game = game.level;
        replayed.moves = game.moves;
    }
    *solution = replayed;
    pz_budget_release(budget, (void *)unused);
    pz_pos size = pz_sokoban_size(r->level);
    return (replayed.is_solved || warn_of_replay(r, number, &game.replay)) &&
           pz_budget_spend(budget, count + (size_t)size.row * (size_t)size.col / 8);
}

bool read_stored_solutions(call *c, const pz_sokoban_level *level, pz_objective objective,
                           stored_solutions *stored) {
    *stored = (stored_solutions){0};
    const pz_sokoban_pack_entry *entry = pack_entry_of(c);
    if (!entry || entry->solution_count == 0) {
        return true;
    }
    stored_solution *items = call_allocate(c, entry->solution_count * sizeof *items);
    replayer r = {.call = c, .level = level, .objective = objective, .best = items};
    call_move_deadline(c, GRACE_NS);
    bool is_read = items != NULL;
    for (size_t i = 0; is_read && i < entry->solution_count; i++) {
        is_read = replay_one(&r, entry->solutions[i], i + 1, &items[i]);
    }
    call_move_deadline(c, -GRACE_NS);
    *stored = (stored_solutions){items, entry->solution_count, r.best};
    return is_read;
}

bool stores_as_good(const stored_solutions *stored, size_t moves, size_t pushes) {
    for (size_t i = 0; i < stored->count; i++) {
        const stored_solution *one = &stored->items[i];
        if (one->is_solved && one->move_count <= moves && one->push_count <= pushes) {
            return true;
        }
    }
    return false;
}

bool stores_better(const stored_solutions *stored, pz_objective objective,
                   const pz_result *result) {
    const char *moves = result->status == PZ_SOLVED ? result->solution : "";
    stored_solution found = {.is_solved = result->status == PZ_SOLVED,
                             .move_count = strlen(moves),
                             .push_count = pz_sokoban_count_pushes(moves)};
    return stored->best && is_better(stored->best, &found, objective);
}

void write_stored_solution(buffer *out, const stored_solutions *stored) {
    if (stored->best) {
        json_add_raw(out, "stored", "{");
        json_add_bool(out, "solved", stored->best->is_solved);
        json_add_int(out, "moves", (int64_t)stored->best->move_count);
        json_add_int(out, "pushes", (int64_t)stored->best->push_count);
        put_char(out, '}');
    }
}
