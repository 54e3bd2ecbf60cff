/* Counts patterns, and keeps a position's score up to date as its boxes move. */
#include "sokoban/engines/best_first/patterns.h"

#include <math.h>
#include <string.h>

#include "core/budget_internal.h"

/* The counts take 2 KiB a window, and each search 1 KiB more. */
enum { MAX_WINDOWS = 2048 };

/* One sighting by the other direction already shows that a pattern is possible, so it counts as
 * this many. */
enum { OTHER_SIGHTING = 3 };

/* Numbers the window around `centre`, and enters it in the lists of its floor cells. */
static void add_window(pattern_counts *counts, const board *b, pz_pos centre) {
    for (int bit = 0; bit < WINDOW_CELLS; bit++) {
        int cell = pz_board_cell(b, (pz_pos){centre.row - 1 + bit / 3, centre.col - 1 + bit % 3});
        if (cell != NO_CELL) {
            counts->windows_of[cell][bit] = (uint16_t)counts->windows;
        }
    }
    counts->windows++;
}

bool pz_pattern_counts_open(pattern_counts *counts, pz_arena *arena, const board *b) {
    *counts = (pattern_counts){
        .windows = 1,
        .windows_of = (void *)PZ_NEW_ZEROED(arena, uint16_t, cell_count(b) * WINDOW_CELLS)};
    if (!counts->windows_of) {
        return false;
    }
    if (b->floor_count < MAX_WINDOWS) {
        FOR_EACH_CELL (cell, b, b->floor) {
            add_window(counts, b, pz_board_pos(b, cell));
        }
    }
    for (int pulls = 0; pulls < 2; pulls++) {
        counts->seen[pulls] =
            PZ_NEW_ZEROED(arena, _Atomic uint16_t, (size_t)counts->windows *PATTERNS);
    }
    return counts->seen[0] && counts->seen[1];
}

static int times_seen(const pattern_counts *counts, bool pulls, int entry) {
    return atomic_load_explicit(&counts->seen[pulls][entry], memory_order_relaxed);
}

/* Two threads that count one entry at once may lose a count, which does no harm. */
void pz_count_patterns(pattern_counts *counts, const search_direction *sd, const uint64_t *boxes) {
    uint16_t pattern_of[counts->windows];
    memset(pattern_of, 0, sizeof pattern_of);
    FOR_EACH_CELL (box, sd->board, boxes) {
        for (int bit = 0; bit < WINDOW_CELLS; bit++) {
            pattern_of[counts->windows_of[box][bit]] |= (uint16_t)(1 << bit);
        }
    }
    for (int window = 1; window < counts->windows; window++) {
        int entry = window * PATTERNS + pattern_of[window];
        int count = min_int(times_seen(counts, sd->pulls, entry) + 1, UINT16_MAX);
        atomic_store_explicit(&counts->seen[sd->pulls][entry], (uint16_t)count,
                              memory_order_relaxed);
    }
}

static int weighted_log(int weight, int count) {
    return count > 0 ? (int)((float)weight * log2f((float)count + 1)) : 0;
}

bool pz_scorer_open(pattern_scorer *s, pz_arena *arena, const pattern_counts *counts,
                    const search_direction *sd, int own_weight, int other_weight) {
    int entries = counts->windows * PATTERNS;
    *s = (pattern_scorer){.counts = counts,
                          .search_dir = sd,
                          .weight = PZ_NEW(arena, int16_t, (size_t)entries),
                          .boxes = set_new(arena, sd->board),
                          .entry_of = PZ_NEW(arena, int, (size_t)counts->windows)};
    if (!s->weight || !s->boxes || !s->entry_of) {
        return false;
    }
    for (int window = 0; window < counts->windows; window++) {
        s->entry_of[window] = window * PATTERNS;
    }
    for (int entry = 0; entry < entries; entry++) {
        int own = times_seen(counts, sd->pulls, entry);
        int other = OTHER_SIGHTING * times_seen(counts, !sd->pulls, entry);
        s->weight[entry] =
            (int16_t)(weighted_log(own_weight, own) - weighted_log(other_weight, other));
    }
    return pz_spend(arena->budget, (size_t)entries / 4);
}

/* Adds a box on a cell, or removes the one that is there. Returns the change of the score. */
static inline int flip_cell(pattern_scorer *s, int cell) {
    const uint16_t *windows = s->counts->windows_of[cell];
    int change = 0;
#pragma GCC unroll 9
    for (int bit = 0; bit < WINDOW_CELLS; bit++) {
        int entry = s->entry_of[windows[bit]];
        change += s->weight[entry ^ 1 << bit] - s->weight[entry];
        s->entry_of[windows[bit]] = entry ^ 1 << bit;
    }
    return change;
}

int pz_score_patterns(pattern_scorer *s, const uint64_t *boxes) {
    const board *b = s->search_dir->board;
    FOR_EACH_CELL_WHERE (cell, tile, b, s->boxes[tile] ^ boxes[tile]) {
        s->score += flip_cell(s, cell);
    }
    set_copy(b, s->boxes, boxes);
    return s->score;
}

int pz_score_after_move(pattern_scorer *s, int from, int to) {
    int score = s->score + flip_cell(s, from);
    const uint16_t *windows = s->counts->windows_of[to];
#pragma GCC unroll 9
    for (int bit = 0; bit < WINDOW_CELLS; bit++) {
        int entry = s->entry_of[windows[bit]];
        score += s->weight[entry ^ 1 << bit] - s->weight[entry];
    }
    flip_cell(s, from);
    return score;
}
