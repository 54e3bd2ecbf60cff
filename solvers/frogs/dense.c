/* Breadth-first search over a table with a byte for every possible row of frogs. It takes a few
 * nanoseconds a jump, so it is the quickest method while that table is small.
 *
 * To solve, it searches from both ends (Pohl, 1971), a whole layer at a time. The first meeting is
 * a shortest solution, since a shorter one would have met in an earlier layer. To fill a table of
 * distances, it searches from one end until it has reached every row.
 *
 * A row is the order of its frogs and the place of the empty cup. A jump over k frogs rotates k + 1
 * neighbours in the packed order, so it is a few shifts. */
#include "frogs/dense.h"

#include <stdlib.h>

#include "core/result_builder.h"

/* A byte of the table is 0 until its row is reached. In a solve it is then the side that reached
 * the row, with where the empty cup was before. In a table of distances it is the distance plus 1.
 */
enum { GAP_MASK = 63, FORWARD = 64, BACKWARD = 128, BATCH = 768 };

enum { PAGE_BYTES = 4096, FRESH_PAGE_STEPS = 256 };

/* A row in a word: its order, and below it the list of the jumps worth trying from it. */
typedef uint64_t dense_row;
enum { LIST_BITS = 16, LIST_MASK = (1 << LIST_BITS) - 1 };

typedef PZ_ARRAY(dense_row) row_list;

typedef struct {
    uint64_t moved;   /* the bits of the frogs that rotate */
    uint16_t list;    /* of the row it leads to */
    uint8_t down, up; /* the two shifts that make the rotation */
    uint8_t from, to; /* the gap before and after */
} jump;

typedef struct {
    uint8_t mark;       /* what it writes in the table */
    uint8_t gap_mask;   /* GAP_MASK if it writes the earlier gap too, else 0 */
    uint8_t other_mark; /* the other side's, or 0 */
    int depth;
    row_list layer, next;
} side;

typedef struct {
    const frog_puzzle *puzzle;
    pz_arena *arena;
    frog_ranking ranking;
    uint8_t *table;
    /* A list for each gap and the gap before it: every jump but the one back. Jumps off the ends
     * of the row change nothing, and keep the lists equally long. */
    jump *jumps;
    size_t list_size;
    int64_t fresh_pages; /* of the table, roughly: the first rows each wait for one to be zeroed */
    dense_row met_near, met_far;
} dense;

/* The number of the list of jumps for a gap and the gap before it. */
static int list_of(const dense *d, int now, int before) {
    int max_jump = d->puzzle->max_jump;
    return now * (2 * max_jump + 1) + before - now + max_jump;
}

static int gap_of(const dense *d, dense_row row) {
    return (int)(row & LIST_MASK) / (2 * d->puzzle->max_jump + 1);
}

static jump jump_to(const dense *d, int gap, int cup) {
    cup = cup < 0 || cup >= d->puzzle->cups ? gap : cup;
    int bits = d->ranking.bits;
    int first = cup < gap ? cup : gap;
    int width = abs(gap - cup) * bits;
    int rest = width ? width - bits : 0;
    return (jump){.moved = ((UINT64_C(1) << width) - 1) << first * bits,
                  .list = (uint16_t)list_of(d, cup, gap),
                  .down = (uint8_t)(cup < gap ? bits : rest),
                  .up = (uint8_t)(cup < gap ? rest : bits),
                  .from = (uint8_t)gap,
                  .to = (uint8_t)cup};
}

static bool list_jumps(dense *d) {
    int max_jump = d->puzzle->max_jump;
    d->list_size = 2 * (size_t)max_jump - 1;
    size_t lists = (size_t)d->puzzle->cups * (2 * (size_t)max_jump + 1);
    d->jumps = PZ_NEW(d->arena, jump, lists * d->list_size);
    for (int gap = 0; d->jumps && gap < d->puzzle->cups; gap++) {
        for (int before = gap - max_jump; before <= gap + max_jump; before++) {
            jump *next = d->jumps + (size_t)list_of(d, gap, before) * d->list_size;
            for (int cup = gap - max_jump; before != gap && cup <= gap + max_jump; cup++) {
                if (cup != gap && cup != before) {
                    *next++ = jump_to(d, gap, cup);
                }
            }
        }
    }
    return d->jumps != NULL;
}

static inline uint64_t order_after(uint64_t order, const jump *j) {
    uint64_t frogs = order & j->moved;
    return (order ^ frogs) | ((frogs >> j->down | frogs << j->up) & j->moved);
}

static dense_row row_after(const dense *d, dense_row row, int cup) {
    jump j = jump_to(d, gap_of(d, row), cup);
    return order_after(row >> LIST_BITS, &j) << LIST_BITS | j.list;
}

static uint8_t *entry_of(const dense *d, dense_row row) {
    return d->table + rank_of(&d->ranking, row >> LIST_BITS) * (size_t)d->puzzle->cups +
           gap_of(d, row);
}

/* The rows one jump from a few rows of a layer. They are worked through in three passes, each free
 * of branches and of waits on the pass before, so that the table's cache misses overlap. */
typedef struct {
    size_t count;
    dense_row rows[BATCH];
    uint8_t *entries[BATCH];
    uint8_t marks[BATCH]; /* to write; after `claim`, what was there */
} batch;

static void list_successors(const dense *d, const side *s, const dense_row *rows, size_t count,
                            batch *b) {
    const frog_ranking ranking = d->ranking;
    uint8_t *table = d->table;
    const jump *jumps = d->jumps;
    size_t cups = (size_t)d->puzzle->cups;
    size_t list_size = d->list_size;
    unsigned mark = s->mark;
    unsigned gap_mask = s->gap_mask;
    size_t n = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t order = rows[i] >> LIST_BITS;
        const jump *j = jumps + (rows[i] & LIST_MASK) * list_size;
        for (const jump *end = j + list_size; j < end; j++, n++) {
            uint64_t next = order_after(order, j);
            uint8_t *entry = table + rank_of(&ranking, next) * cups + j->to;
            __builtin_prefetch(entry);
            b->rows[n] = next << LIST_BITS | j->list;
            b->entries[n] = entry;
            b->marks[n] = (uint8_t)(mark | (j->from & gap_mask));
        }
    }
    b->count = n;
}

/* Marks the rows that were not reached before. Returns the OR of the bytes that it found. */
static unsigned claim(batch *b) {
    unsigned found = 0;
    for (size_t i = 0, count = b->count; i < count; i++) {
        uint8_t *entry = b->entries[i];
        unsigned known = *entry;
        unsigned ones_if_new = (known - 1) >> 8;
        *entry = (uint8_t)(known | (b->marks[i] & ones_if_new));
        b->marks[i] = (uint8_t)known;
        found |= known;
    }
    return found;
}

static size_t keep_fresh(const batch *b, dense_row *kept) {
    size_t fresh = 0;
    for (size_t i = 0, count = b->count; i < count; i++) {
        kept[fresh] = b->rows[i];
        fresh += b->marks[i] == 0;
    }
    return fresh;
}

/* Returns true when it meets the other side. */
static bool expand_rows(dense *d, side *s, const dense_row *rows, size_t count) {
    unsigned other = s->other_mark;
    batch b;
    list_successors(d, s, rows, count, &b);
    bool met = claim(&b) & other;
    for (size_t i = 0; met && i < b.count; i++) {
        if (b.marks[i] & other) {
            d->met_near = rows[i / d->list_size];
            d->met_far = b.rows[i];
        }
    }
    s->next.count += keep_fresh(&b, s->next.items + s->next.count);
    return met;
}

/* Expands one layer. SEARCH_EXHAUSTED means that it did so without meeting the other side. */
static search_end advance(dense *d, side *s) {
    pz_budget *budget = d->arena->budget;
    size_t at_a_time = BATCH / d->list_size;
    s->next.count = 0;
    for (size_t done = 0; done < s->layer.count; done += at_a_time) {
        size_t count = s->layer.count - done < at_a_time ? s->layer.count - done : at_a_time;
        size_t successors = count * d->list_size;
        if (!pz_spend(budget, successors * (d->fresh_pages > 0 ? FRESH_PAGE_STEPS : 1)) ||
            !PZ_RESERVE(d->arena, &s->next, successors)) {
            return SEARCH_STOPPED;
        }
        d->fresh_pages -= (int64_t)count;
        budget->progress.expanded += count;
        if (expand_rows(d, s, s->layer.items + done, count)) {
            return SEARCH_FOUND;
        }
    }
    row_list finished = s->layer;
    s->layer = s->next;
    s->next = finished;
    s->depth++;
    return SEARCH_EXHAUSTED;
}

static dense_row row_before(const dense *d, dense_row row) {
    return row_after(d, row, *entry_of(d, row) & GAP_MASK);
}

/* Offers the path through the meeting, which joins the two sides' deepest layers. */
static bool offer_path(dense *d, const side *forward, const side *backward, pz_incumbent *best) {
    bool near_is_forward = *entry_of(d, d->met_near) & FORWARD;
    size_t jumps = (size_t)forward->depth + (size_t)backward->depth + 1;
    uint8_t *path = PZ_NEW(d->arena, uint8_t, jumps);
    if (!path) {
        return false;
    }
    dense_row row = near_is_forward ? d->met_near : d->met_far;
    for (size_t i = (size_t)forward->depth; i-- > 0; row = row_before(d, row)) {
        path[i] = (uint8_t)gap_of(d, row);
    }
    row = near_is_forward ? d->met_far : d->met_near;
    for (size_t i = (size_t)forward->depth; i < jumps; i++, row = row_before(d, row)) {
        path[i] = (uint8_t)gap_of(d, row);
    }
    return pz_offer_solution(best, path, jumps, (int)jumps);
}

/* No jump led to the first row, so it goes in with two lists that together hold all its jumps. */
static bool start_side(dense *d, side *s, const frog_row *from) {
    dense_row order = pack_order(&d->ranking, from, d->puzzle->cups) << LIST_BITS;
    dense_row from_left = order | (unsigned)list_of(d, from->gap, from->gap - 1);
    dense_row from_right = order | (unsigned)list_of(d, from->gap, from->gap + 1);
    *entry_of(d, from_left) = (uint8_t)(s->mark | (from->gap & s->gap_mask));
    return PZ_APPEND(d->arena, &s->layer, from_left) && PZ_APPEND(d->arena, &s->layer, from_right);
}

/* The table and the ranking go in `lasting`, and the rest in the search's own arena. */
static bool make_tables(dense *d, pz_arena *lasting) {
    size_t rows = pz_frogs_count_orders(d->puzzle) * (size_t)d->puzzle->cups;
    d->table = PZ_NEW_ZEROED(lasting, uint8_t, rows);
    d->fresh_pages = (int64_t)(rows / PAGE_BYTES);
    return d->table && pz_frogs_rank_orders(lasting, d->puzzle, &d->ranking) && list_jumps(d);
}

static bool search_bidirectionally(dense *d, pz_incumbent *best) {
    side forward = {.mark = FORWARD, .gap_mask = GAP_MASK, .other_mark = BACKWARD};
    side backward = {.mark = BACKWARD, .gap_mask = GAP_MASK, .other_mark = FORWARD};
    if (!start_side(d, &forward, &d->puzzle->start) ||
        !start_side(d, &backward, &d->puzzle->goal)) {
        return false;
    }
    for (;;) {
        pz_offer_bound(best, forward.depth + backward.depth + 1);
        if (pz_is_proven(best)) {
            return true;
        }
        search_end end =
            advance(d, forward.layer.count <= backward.layer.count ? &forward : &backward);
        if (end != SEARCH_EXHAUSTED) {
            return end == SEARCH_FOUND && offer_path(d, &forward, &backward, best);
        }
    }
}

bool pz_frogs_dense_solve(const frog_puzzle *puzzle, pz_incumbent *best) {
    pz_arena arena = pz_arena_open(best->arena->budget);
    dense d = {.puzzle = puzzle, .arena = &arena};
    bool finished = make_tables(&d, &arena) && search_bidirectionally(&d, best);
    pz_arena_close(&arena);
    return finished;
}

static bool search_from_goal(dense *d) {
    side only = {.mark = 1};
    if (!start_side(d, &only, &d->puzzle->goal)) {
        return false;
    }
    while (only.layer.count > 0) {
        if (only.mark < UINT8_MAX) {
            only.mark++; /* greater distances are stored as this one, which is still a bound */
        }
        if (advance(d, &only) == SEARCH_STOPPED) {
            return false;
        }
    }
    return true;
}

bool pz_frogs_dense_distances(pz_arena *arena, const frog_puzzle *puzzle,
                              frog_distances *distances) {
    pz_arena scratch = pz_arena_open(arena->budget);
    dense d = {.puzzle = puzzle, .arena = &scratch};
    bool finished = make_tables(&d, arena) && search_from_goal(&d);
    *distances = (frog_distances){d.ranking, d.table};
    pz_arena_close(&scratch);
    return finished;
}
