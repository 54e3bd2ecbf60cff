/* Generates many different Sokoban levels in one call, for building a data set or a pack. For one
 * level, see pz_sokoban_generate in sokoban.h. */
#ifndef PUZZLED_SOKOBAN_LEVEL_SET_H
#define PUZZLED_SOKOBAN_LEVEL_SET_H

#include "puzzled/sokoban.h"

PZ_BEGIN_DECLS

typedef struct {
    uint64_t seed;              /* pz_sokoban_generate gives this level for this seed */
    const char *text;           /* in xsb, a line for each row */
    const char *canonical_form; /* see sokoban_analysis.h */
    size_t moves, pushes;       /* the fewest of each, proven */
    int score;
} pz_sokoban_set_member;

typedef struct {
    const pz_sokoban_set_member *levels;
    size_t count;

    /* With fewer levels than were asked for: the limit that ended the work. PZ_NOT_STOPPED then
     * means that the options are out of range, or that the seeds had stopped giving new levels. */
    pz_stop stopped_by;
} pz_sokoban_level_set;

/* Generates up to `count` levels, no two with the same canonical form. The first seed is that
 * of `options`, and the others are drawn from it, each below 2^36. It uses the threads that the
 * budget can lend. Unless the budget stops it, the levels are the same for any number of threads,
 * and a larger count only adds to them. */
pz_sokoban_level_set pz_sokoban_generate_set(pz_budget *budget,
                                             const pz_sokoban_generator_options *options,
                                             size_t count);

PZ_END_DECLS

#endif
