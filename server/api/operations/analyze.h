/* The parts of the operation `analyze`, from which a puzzle can make a larger one of its own. All
 * work on the position of the call's `game`. */
#ifndef API_ANALYZE_H
#define API_ANALYZE_H

#include "api/puzzle.h"

/* A member is empty if a limit came before it was known. */
typedef struct {
    digest canonical_id;
    pz_best_moves best_moves;
    buffer own_members; /* from the puzzle's `analyze` hook */
} analysis;

/* The position's canonical id. It is the operation's `identify` hook. */
digest identify_position(call *c, const void *puzzle);

/* Finds the best moves in `game` after a search. `best` is its result if that was in the same game.
 * If a limit stops this, it sets the `stopped_by` of `result`. */
void add_best_moves(call *c, const pz_game *game, const pz_result *best, pz_result *result,
                    analysis *found);

/* These take an answer whose `output` begins with an analysis. */
bool write_analysis(buffer *out, call *c, const answer *a);
void write_analysis_console(console_text *text, call *c, const answer *a);
void add_best_moves_cell(buffer *out, call *c, const answer *a);

/* The members that every `analyze` has. */
#define ANALYZE_MEMBERS                                                                            \
    .method = "POST", .name = "analyze",                                                           \
    .fields = (const char *const[]){"played", "on_illegal", NULL}, .time_field = "time_limit_ms",  \
    .default_time_ms = DEFAULT_TIME_MS, .may_be_job = true, .may_be_batched = true,                \
    .is_search = true, .read = read_puzzle_and_played, .identify = identify_position

#endif
