/* The rules of the frogs: checks a path row by row, as text. It shares no code with the searches,
 * so it can check their solutions as well as users'. */
#include <stdlib.h>
#include <string.h>

#include "core/budget_internal.h"
#include "core/result_builder.h"
#include "frogs/frog_row.h"

/* The code of the rule that going from `before` to `after` breaks; NULL if it is one legal jump. */
static const char *fault_in_jump(const char *before, const char *after, int max_jump) {
    const char *landing = strchr(before, EMPTY_CUP);
    const char *left_empty = strchr(after, EMPTY_CUP);
    if (!landing || !left_empty || strlen(before) != strlen(after)) {
        return "not_a_jump";
    }
    ptrdiff_t to = landing - before;
    ptrdiff_t from = left_empty - after;
    for (ptrdiff_t cup = 0; before[cup]; cup++) {
        if (from == to || (cup != from && after[cup] != before[cup == to ? from : cup])) {
            return "not_a_jump";
        }
    }
    return labs(from - to) > max_jump ? "too_far" : NULL;
}

pz_replay pz_frogs_replay_within(pz_budget *budget, const pz_frogs *frogs, const char *const *rows,
                                 size_t row_count) {
    pz_replay replay = {.legal = true};
    if (row_count == 0 || strcmp(rows[0], frogs->start) != 0) {
        return pz_illegal(replay, 0, "wrong_start");
    }
    int max_jump = frogs->max_jump ? frogs->max_jump : PZ_FROGS_DEFAULT_JUMP;
    for (size_t step = 0; step + 1 < row_count; step++) {
        if (!pz_spend(budget, PZ_FROGS_MAX_CUPS)) {
            return (pz_replay){0};
        }
        const char *fault = fault_in_jump(rows[step], rows[step + 1], max_jump);
        if (fault) {
            return pz_illegal(replay, step, fault);
        }
        replay.cost++;
    }
    replay.solved = strcmp(rows[row_count - 1], frogs->goal) == 0;
    return replay;
}

pz_replay pz_frogs_replay(const pz_frogs *frogs, const char *const *rows, size_t row_count) {
    pz_budget unlimited;
    pz_budget_init(&unlimited, NULL);
    return pz_frogs_replay_within(&unlimited, frogs, rows, row_count);
}
