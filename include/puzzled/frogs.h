/* Frogs in a row of cups, one of them empty: the fewest jumps from one row to another. */
#ifndef PUZZLED_FROGS_H
#define PUZZLED_FROGS_H

#include "puzzled/result.h"
#include "puzzled/text.h"

PZ_BEGIN_DECLS

#define PZ_FROGS_MAX_CUPS 64
#define PZ_FROGS_DEFAULT_JUMP 3

typedef struct {
    /* Rows of equal length: a capital for each frog's colour, and one `*` for the empty cup. */
    const char *start, *goal;
    int max_jump; /* how many cups away a frog may jump from; 0 for the default */
} pz_frogs;

/* Each sets `start` and `goal`, in capitals. False on failure. A text holds the two rows, with a
 * line break or a blank between. */
bool pz_frogs_read_rows(pz_budget *budget, pz_text start, pz_text goal,
                        const pz_read_options *options, pz_frogs *frogs, pz_report *report);
bool pz_frogs_read(pz_budget *budget, pz_text text, const pz_read_options *options, pz_frogs *frogs,
                   pz_report *report);

/* Finds the puzzles in a text of many. Read the `rows` of each with pz_frogs_read. */
bool pz_frogs_find(pz_budget *budget, pz_text text, pz_collection *collection);

pz_result pz_frogs_solve(pz_budget *budget, const pz_frogs *frogs);

pz_replay pz_frogs_replay(const pz_frogs *frogs, const char *const *rows, size_t row_count);

PZ_END_DECLS

#endif
