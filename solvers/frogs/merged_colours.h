/* A pattern database for frogs of many colours, which frog_proof.c uses as a lower bound.
 *
 * It merges the colours into a few, which leaves few enough rows to store each one's distance from
 * the merged target. Every solution also solves the merged puzzle, so that distance is a lower
 * bound. It is an exact distance under the same jumps, so it is consistent too. */
#ifndef PZ_FROGS_MERGED_COLOURS_H
#define PZ_FROGS_MERGED_COLOURS_H

#include "frogs/dense.h"

typedef struct {
    int cups;
    uint8_t merged[MAX_COLOURS + 1]; /* by colour: the merged colour, from 0 */
    frog_distances distances;
} merged_database;

/* The rows in the largest database of at most `most_rows` for a target. 0 if there is none that
 * merges anything and keeps two colours. */
size_t pz_merged_database_rows(const frog_puzzle *puzzle, const frog_row *target, size_t most_rows);

/* Builds that database in `arena`. Returns false if the budget stops it. */
bool pz_merged_database_build(merged_database *database, pz_arena *arena, const frog_puzzle *puzzle,
                              const frog_row *target, size_t most_rows);

/* The bound on the jumps from a row to the target. */
static inline int merged_bound(const merged_database *database, const frog_row *row) {
    const frog_ranking *ranking = &database->distances.ranking;
    uint64_t order = 0;
    for (int frog = database->cups - 2; frog >= 0; frog--) {
        order = order << ranking->bits | database->merged[row->cups[frog + (frog >= row->gap)]];
    }
    size_t entry = rank_of(ranking, order) * (size_t)database->cups + (size_t)row->gap;
    return database->distances.jumps_plus_one[entry] - 1;
}

#endif
