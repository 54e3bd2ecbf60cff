/* Breadth-first search from both ends, over a table with a byte for every possible row.
 *
 * A row is the order of its frogs and the place of the empty cup. A jump over k frogs rotates k + 1
 * neighbours in the packed order, so it is a few shifts. */
#include <stdlib.h>

#include "core/budget_internal.h"
#include "frogs/ranking.h"

/* A byte of the table is 0, or the side that reached the row and where the empty cup was before. */
enum { GAP_MASK = 63, FORWARD = 64, BACKWARD = 128, BATCH = 768 };

enum { PAGE_BYTES = 4096, FRESH_PAGE_STEPS = 256 };

/* A row in a word: its order, and below it the list of the jumps worth trying from it. */
typedef uint64_t dense_row;
enum { LIST_BITS = 16, LIST_MASK = (1 << LIST_BITS) - 1 };

typedef struct {
    uint64_t moved; /* the bits of the frogs that rotate */
    uint16_t list;  /* of the row it leads to */
    uint8_t down, up;
    uint8_t from, to; /* the gap before and after */
} jump;

typedef struct {
    uint8_t mark;
    int depth;
    PZ_ARRAY(dense_row) layer, next;
} side;

typedef struct {
    frog_search *search;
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

static int list_of(const dense *d, int now, int before) {
    int max_jump = d->search->max_jump;
    return now * (2 * max_jump + 1) + before - now + max_jump;
}

static int gap_of(const dense *d, dense_row row) {
    return (int)(row & LIST_MASK) / (2 * d->search->max_jump + 1);
}

static jump jump_to(const dense *d, int gap, int cup) {
    cup = cup < 0 || cup >= d->search->cups ? gap : cup;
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
    int max_jump = d->search->max_jump;
    d->list_size = 2 * (size_t)max_jump - 1;
    size_t lists = (size_t)d->search->cups * (2 * (size_t)max_jump + 1);
    d->jumps = PZ_NEW(d->arena, jump, lists * d->list_size);
    for (int gap = 0; d->jumps && gap < d->search->cups; gap++) {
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
    return d->table + rank_of(&d->ranking, row >> LIST_BITS) * (size_t)d->search->cups +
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

static void list_successors(const dense *d, unsigned own, const dense_row *rows, size_t count,
                            batch *b) {
    const frog_ranking ranking = d->ranking;
    uint8_t *table = d->table;
    const jump *jumps = d->jumps;
    size_t cups = (size_t)d->search->cups;
    size_t list_size = d->list_size;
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
            b->marks[n] = (uint8_t)(own | j->from);
        }
    }
    b->count = n;
}

/* Marks the fresh rows. Returns all the bits that it found in the table. */
static unsigned claim(batch *b) {
    unsigned found = 0;
    for (size_t i = 0, count = b->count; i < count; i++) {
        uint8_t *entry = b->entries[i];
        unsigned known = *entry;
        *entry = (uint8_t)(known | (b->marks[i] & (known - 1) >> 8));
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

/* True when it meets the other side. */
static bool expand_rows(dense *d, side *s, const dense_row *rows, size_t count) {
    unsigned other = s->mark ^ (FORWARD | BACKWARD);
    batch b;
    list_successors(d, s->mark, rows, count, &b);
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
    __typeof__(s->layer) finished = s->layer;
    s->layer = s->next;
    s->next = finished;
    s->depth++;
    return SEARCH_EXHAUSTED;
}

static dense_row row_before(const dense *d, dense_row row) {
    return row_after(d, row, *entry_of(d, row) & GAP_MASK);
}

/* The first meeting joins the two sides' deepest layers: a shallower one would have met earlier. */
static bool join(dense *d, const side *forward, const side *backward) {
    bool near_is_forward = *entry_of(d, d->met_near) & FORWARD;
    size_t jumps = (size_t)forward->depth + (size_t)backward->depth + 1;
    frog_search *search = d->search;
    if (!PZ_RESERVE(search->arena, &search->gaps, jumps)) {
        return false;
    }
    search->gaps.count = jumps;
    dense_row row = near_is_forward ? d->met_near : d->met_far;
    for (size_t i = (size_t)forward->depth; i-- > 0; row = row_before(d, row)) {
        search->gaps.items[i] = (uint8_t)gap_of(d, row);
    }
    row = near_is_forward ? d->met_far : d->met_near;
    for (size_t i = (size_t)forward->depth; i < jumps; i++, row = row_before(d, row)) {
        search->gaps.items[i] = (uint8_t)gap_of(d, row);
    }
    return true;
}

/* No jump led to the first row, so it goes in with two lists that together hold all its jumps. */
static bool start_side(dense *d, side *s, const frog_row *from) {
    dense_row order = pack_order(&d->ranking, from, d->search->cups) << LIST_BITS;
    dense_row from_left = order | (unsigned)list_of(d, from->gap, from->gap - 1);
    dense_row from_right = order | (unsigned)list_of(d, from->gap, from->gap + 1);
    *entry_of(d, from_left) = (uint8_t)(s->mark | from->gap);
    return PZ_APPEND(d->arena, &s->layer, from_left) && PZ_APPEND(d->arena, &s->layer, from_right);
}

search_end pz_frogs_dense(pz_arena *arena, frog_search *search) {
    dense d = {.search = search, .arena = arena};
    side forward = {.mark = FORWARD};
    side backward = {.mark = BACKWARD};
    size_t rows = pz_frogs_count_orders(search) * (size_t)search->cups;
    d.table = PZ_NEW_ZEROED(arena, uint8_t, rows);
    d.fresh_pages = (int64_t)(rows / PAGE_BYTES);
    if (!d.table || !pz_frogs_rank_orders(arena, search, &d.ranking) || !list_jumps(&d) ||
        !start_side(&d, &forward, &search->start) || !start_side(&d, &backward, &search->goal)) {
        return SEARCH_STOPPED;
    }
    search_end end = SEARCH_EXHAUSTED;
    while (end == SEARCH_EXHAUSTED && forward.layer.count > 0 && backward.layer.count > 0) {
        pz_report_bound(arena->budget, forward.depth + backward.depth + 1);
        end = advance(&d, forward.layer.count <= backward.layer.count ? &forward : &backward);
    }
    return end == SEARCH_FOUND && !join(&d, &forward, &backward) ? SEARCH_STOPPED : end;
}
