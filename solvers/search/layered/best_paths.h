/* What a layered search stores with each state: the cheapest known path to it from each of the two
 * sides. Any thread may read or improve them at any time. */
#ifndef PZ_SEARCH_BEST_PATHS_H
#define PZ_SEARCH_BEST_PATHS_H

#include <sched.h>

#include "core/state_table.h"
#include "search/incumbent.h"

/* The first count of a side that has no path. */
enum { UNREACHED = (1 << 27) - 1 };

typedef struct {
    uint32_t parent; /* NO_STATE for a start */
    counts cost;     /* the second count is 0 without a tie-break */
    unsigned note;   /* the puzzle's own, from 0 to 7 */
    bool is_closed;  /* the state has been expanded, or is dead */
} path;

typedef struct {
    /* From the top bits down: the parent, the first count, the note, CLOSED and LOCKED. */
    _Atomic uint64_t words[2];
    atomic_int second[]; /* by side; there only with a tie-break */
} best_paths;

enum { PATH_LOCKED = 1, PATH_CLOSED = 2, NOTE_SHIFT = 2, FIRST_SHIFT = 5, PARENT_SHIFT = 32 };

static inline size_t best_paths_size(bool breaks_ties) {
    return sizeof(best_paths) + (breaks_ties ? 2 * sizeof(atomic_int) : 0);
}

static inline uint64_t path_word(path p) {
    return (uint64_t)p.parent << PARENT_SHIFT | (uint64_t)p.cost.first << FIRST_SHIFT |
           p.note << NOTE_SHIFT;
}

/* While another thread improves the path, this may pair the old first count with the new second.
 * That is never less than the new cost, so nothing is wrongly pruned by it. */
static inline path read_path(const best_paths *paths, int side, bool breaks_ties) {
    uint64_t word = atomic_load_explicit(&paths->words[side], memory_order_acquire);
    int second = breaks_ties ? atomic_load_explicit(&paths->second[side], memory_order_relaxed) : 0;
    return (path){.parent = (uint32_t)(word >> PARENT_SHIFT),
                  .cost = {(int)((uint32_t)word >> FIRST_SHIFT), second},
                  .note = word >> NOTE_SHIFT & 7,
                  .is_closed = word & PATH_CLOSED};
}

/* For a record that no other thread can see yet. */
static inline void set_first_path(best_paths *paths, int side, bool breaks_ties, path p) {
    atomic_store_explicit(&paths->words[side], path_word(p), memory_order_relaxed);
    atomic_store_explicit(&paths->words[!side], path_word((path){.cost.first = UNREACHED}),
                          memory_order_relaxed);
    if (breaks_ties) {
        atomic_store_explicit(&paths->second[side], p.cost.second, memory_order_relaxed);
        atomic_store_explicit(&paths->second[!side], 0, memory_order_relaxed);
    }
}

/* Stores a path if it is cheaper than the known one, and returns whether it is. */
static inline bool improve_path(best_paths *paths, int side, bool breaks_ties, path p) {
    _Atomic uint64_t *word = &paths->words[side];
    while (atomic_fetch_or_explicit(word, PATH_LOCKED, memory_order_acquire) & PATH_LOCKED) {
        sched_yield();
    }
    path known = read_path(paths, side, breaks_ties);
    bool is_cheaper = is_less(p.cost, known.cost);
    if (is_cheaper && breaks_ties) {
        atomic_store_explicit(&paths->second[side], p.cost.second, memory_order_relaxed);
    }
    uint64_t unlocked = path_word(is_cheaper ? p : known) | (known.is_closed ? PATH_CLOSED : 0);
    atomic_store_explicit(word, unlocked, memory_order_release);
    return is_cheaper;
}

/* The mark is lost if another thread has the path locked. The state may then be expanded twice. */
static inline void close_path(best_paths *paths, int side) {
    atomic_fetch_or_explicit(&paths->words[side], PATH_CLOSED, memory_order_relaxed);
}

#endif
