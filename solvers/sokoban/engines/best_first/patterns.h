/* A heuristic for best_first.c that is learnt during a solve, from the two directions' searches.
 *
 * A *window* is the 3 by 3 cells around a floor cell, and its *pattern* is which of them hold
 * boxes. In each best position of a search, and in a sample of its others, the pattern of every
 * window is counted for that direction. Later searches prefer the patterns that the other direction
 * has had often, and avoid those that their own has had often.
 *
 * Every position that the backward search reaches can be solved. So its patterns are free of
 * deadlocks, and show the order in which goals can be filled; and likewise in reverse. The patterns
 * of a direction's own dead ends are counted again and again, until its searches go elsewhere.
 * The score only orders a search, and never prunes it. A level of 2,048 floor cells or more has
 * no patterns. */
#ifndef PZ_SOKOBAN_PATTERNS_H
#define PZ_SOKOBAN_PATTERNS_H

#include "sokoban/board/search_direction.h"

enum { WINDOW_CELLS = 9, PATTERNS = 1 << WINDOW_CELLS };

/* All the threads of a solve share one. A table by *entry* has PATTERNS entries for each window.
 * Window 0 stands for those around walls, and is never counted. */
typedef struct {
    int windows;
    uint16_t (*windows_of)[WINDOW_CELLS]; /* by cell: the window in which it is each bit */
    _Atomic uint16_t *seen[2];            /* forward and backward, by entry */
} pattern_counts;

/* A level too large for the tables gets no windows, so that every score is 0. False if there is no
 * memory. */
bool pz_pattern_counts_open(pattern_counts *counts, pz_arena *arena, const board *b);

/* Counts the patterns of a position for a direction. */
void pz_count_patterns(pattern_counts *counts, const search_direction *sd, const uint64_t *boxes);

/* Scores the positions of one search, by the counts as they were when the search began. */
typedef struct {
    const pattern_counts *counts;
    const search_direction *search_dir;
    int16_t *weight; /* by entry */

    /* The position that was scored last. */
    uint64_t *boxes;
    int *entry_of; /* by window */
    int score;
} pattern_scorer;

/* An entry weighs `own_weight` times the logarithm of its count in this direction, less
 * `other_weight` times that of the other. False if there is no memory. */
bool pz_scorer_open(pattern_scorer *s, pz_arena *arena, const pattern_counts *counts,
                    const search_direction *sd, int own_weight, int other_weight);

/* The sum of the weights of a position's patterns, less that of an empty floor. Lower is better. */
int pz_score_patterns(pattern_scorer *s, const uint64_t *boxes);

/* The score that the last position would have with one box moved. */
int pz_score_after_move(pattern_scorer *s, int from, int to);

#endif
