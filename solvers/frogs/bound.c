/* A lower bound on the jumps left, from the traffic that must cross each gap between two cups.
 *
 * Compare the frogs left of such a boundary with those that belong there: the surplus must cross
 * to the right, and the lack must be made up by crossings to the left. A frog that crosses takes
 * the empty cup the other way, so crossings alternate; and the empty cup must go out to the
 * farthest unfinished cup on either side, and come back. A jump crosses at most `max_jump`
 * neighbouring boundaries in one direction, so the jumps of each direction must cover that
 * direction's crossings, which a greedy sweep does with the fewest. */
#include "frogs/frog_row.h"

typedef struct {
    uint8_t started[2 * PZ_FROGS_MAX_CUPS]; /* jumps, by their first boundary plus `max_jump` */
    int crossing;                           /* those that cross the present boundary */
    int jumps;
} cover;

static inline void cover_boundary(cover *c, int boundary, int max_jump, int needed) {
    c->crossing -= c->started[boundary];
    int added = needed > c->crossing ? needed - c->crossing : 0;
    c->started[boundary + max_jump] = (uint8_t)added;
    c->crossing += added;
    c->jumps += added;
}

int pz_frogs_bound(const frog_search *search, const frog_row *row) {
    const frog_row *goal = &search->goal;
    int first = 0;
    int last = search->cups - 1;
    while (first < row->gap && row->cups[first] == goal->cups[first]) {
        first++;
    }
    while (last > row->gap && row->cups[last] == goal->cups[last]) {
        last--;
    }
    int8_t excess[MAX_COLOURS + 1] = {0}; /* by colour, left of the boundary; the empty cup too */
    int misplaced = 0;                    /* the sum of those that are positive */
    cover rightward = {0};
    cover leftward = {0};
    for (int cup = first; cup < last; cup++) {
        misplaced += excess[row->cups[cup]]++ >= 0;
        misplaced -= --excess[goal->cups[cup]] >= 0;
        int crossings = misplaced > 0 ? misplaced : 1;
        cover_boundary(&rightward, cup, search->max_jump, crossings - (excess[0] > 0));
        cover_boundary(&leftward, cup, search->max_jump, crossings - (excess[0] < 0));
    }
    return rightward.jumps + leftward.jumps;
}
