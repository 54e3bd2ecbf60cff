/* An anytime search: it alternates between an exact search, which raises the lower bound, and beam
 * searches of growing width, which shorten the solution. A beam can't pause, so each takes a whole
 * turn. Turns are measured in steps, so a run repeats exactly. */
#ifndef PZ_SEARCH_ANYTIME_H
#define PZ_SEARCH_ANYTIME_H

#include "search/incumbent.h"

typedef struct {
    /* Goes on with the exact search until the incumbent is proven, or pz_work_done reaches
     * `pause_at`. It allocates from `arena`. Returns false if the budget stops it. */
    bool (*prove)(void *context, pz_arena *arena, int64_t pause_at);

    /* Runs one beam. Returns false if the budget stops it. */
    bool (*improve)(void *context, size_t width);

    void *context;
    int64_t first_turn; /* the steps that `prove` gets before any beam runs */
} pz_anytime_searches;

/* Runs the searches until `best` is proven or the budget stops them. If the exact search runs out
 * of memory, the beams go on for as long as they still shorten the solution. */
void pz_run_anytime(const pz_anytime_searches *searches, pz_incumbent *best);

#endif
