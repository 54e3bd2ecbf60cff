/* Dijkstra's search (1959), with a byte for each cell and no table of costs.
 *
 * A step's cost depends only on the cell entered, and on whether the step is diagonal. Cells are
 * settled in the order of their costs. So of the straight steps into a cell the first is the
 * cheapest, as is the first of the diagonal ones, and no diagonal one beats an earlier straight
 * one. A cell is therefore queued at most twice, and its cost travels with it in the queue.
 *
 * A backward sweep pays for the cell that it leaves. It queues a settled cell once for each kind of
 * step, at the cost that its neighbours will have, and settles those when the cell's turn comes.
 *
 * No move from an arrival can beat another that is less than the cheapest move behind it. So such
 * arrivals are taken as a batch, and each stage is a short loop over the batch. The processor can't
 * predict whether a neighbour is new, so no branch depends on that. */
#include "grid/dijkstra/ordered_dijkstra.h"

#include <math.h>

#include "grid/dijkstra/arrival_queue.h"
#include "grid/dijkstra/growing_window.h"

enum { BATCH = 64, ALL_HEADINGS = (1 << HEADINGS) - 1 };

/* The bits of a cell's byte. A wall has none. Above them, a settled cell of a forward search has
 * the heading on which it was reached. */
enum {
    WANTS_STRAIGHT = 1, /* a straight step into it would be queued */
    WANTS_DIAGONAL = 2,
    IS_UNSETTLED = 4,
    IS_OPEN = 8,
    UNTOUCHED = 15
};

typedef struct {
    pz_arena *arena;
    const terrain *terrain;
    const sweep *sweep;
    arrival_queue queue;
    double least_move;
    growing_window cells;
    uint64_t moves[2][HEADINGS];      /* by whether a cell is pushed: what a step adds to `what` */
    uint8_t corners[1 << DIRECTIONS]; /* see clear_corners; by a bit for each open side */
    unsigned hex_steps;               /* a bit for the heading of each */
    cell_values link_ends;            /* those that a link settled, and its index */
    uint64_t *is_beside_one_way;      /* in a backward sweep with such cells: a bit for each cell */
    bool is_ended;                    /* by the visitor */
} engine;

/* An arrival's `what` is a cell and a heading. With ALONG_LINK the cell's column is instead the
 * link's index, until the arrival is taken. */
enum { HEADING_BITS = 4 };

static inline uint64_t what_of(pz_pos cell, int heading) {
    return cell_key(cell) << HEADING_BITS | (uint64_t)heading;
}

static inline pz_pos cell_in(const arrival *a) {
    return cell_of_key(a->what >> HEADING_BITS);
}

static inline int heading_in(const arrival *a) {
    return (int)(a->what % (1 << HEADING_BITS));
}

static inline double rounded_down(double step, double unit) {
    return unit > 0 ? floor(step / unit) * unit : step;
}

/* ---- The stages of a batch ---- */

/* Makes room for a cell and its neighbours. */
static inline bool cover(engine *e, pz_pos cell) {
    if (window_surrounds(&e->cells, cell) ||
        pz_grow_window(&e->cells, e->arena, e->terrain, cell)) {
        return true;
    }
    e->queue.failed = true;
    return false;
}

static const pz_grid_link *links_followed(const engine *e) {
    const passages *p = e->terrain->passages;
    return (e->sweep->backward ? p->reversed_links : p->links).all.items;
}

static __attribute__((noinline)) arrival end_of_link(engine *e, arrival a) {
    int index = cell_in(&a).col;
    pz_pos end = links_followed(e)[index].to;
    if (!cell_values_find(&e->link_ends, end)) {
        cell_values_set(&e->link_ends, end, index);
    }
    return (arrival){a.cost, what_of(end, ALONG_LINK)};
}

/* Settles the cells of some arrivals, and lists those that were not settled before. */
static size_t settle(engine *e, const arrival *taken, size_t count, arrival *restrict settled) {
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        arrival a = heading_in(&taken[i]) == ALONG_LINK ? end_of_link(e, taken[i]) : taken[i];
        if (!cover(e, cell_in(&a))) {
            return 0;
        }
        uint8_t *byte = window_byte(&e->cells.window, cell_in(&a));
        unsigned is_new = (*byte & IS_UNSETTLED) != 0;
        *byte = (uint8_t)((*byte & ~(unsigned)(UNTOUCHED - IS_OPEN)) |
                          (is_new * (unsigned)heading_in(&a)) << TRAIL_SHIFT);
        settled[listed] = a;
        listed += is_new;
    }
    return listed;
}

static void visit(engine *e, const arrival *settled, size_t count) {
    const sweep *s = e->sweep;
    size_t visited = 0;
    for (; visited < count; visited++) {
        const arrival *a = &settled[visited];
        if (!s->visit(s->context, cell_in(a), a->cost.rounded)) {
            e->is_ended = true;
            break;
        }
        if (s->headings) {
            s->headings[grid_index(&e->terrain->grid, cell_in(a))] = (uint8_t)heading_in(a);
        }
    }
    e->arena->budget->progress.expanded += visited;
}

/* Returns 1 if a cell has the bit `wanted`, and takes the bits `ended` from it. */
static inline unsigned claim(uint8_t *cell, unsigned wanted, unsigned ended) {
    unsigned before = *cell;
    *cell = (uint8_t)(before & ~ended);
    return (before & wanted) != 0;
}

/* Claims the neighbours on those headings that have a bit in `allowed`. A forward search may still
 * want a straight step after a diagonal one; in a backward sweep, a claim settles the cell. */
static inline unsigned claim_steps(uint8_t *cell, const int *offsets, int count, unsigned allowed,
                                   unsigned wanted, bool backward) {
    unsigned ended = backward ? UNTOUCHED - IS_OPEN : wanted | WANTS_DIAGONAL;
    unsigned claimed = 0;
    for (int i = 0; i < count; i++) {
        claimed |= claim(cell + offsets[i], wanted, (allowed >> i & 1) * ended) << i;
    }
    return claimed & allowed;
}

/* A bit for each of the four diagonal steps from a cell that the rule allows. */
static inline unsigned clear_corners(const engine *e, const uint8_t *cell, const int *offsets) {
    unsigned open_sides = 0;
    for (int side = 0; side < DIRECTIONS; side++) {
        open_sides |= (unsigned)((cell[offsets[side]] & IS_OPEN) != 0) << side;
    }
    return e->corners[open_sides];
}

static inline unsigned claim_forward(const engine *e, pz_pos at, uint8_t *cell, unsigned allowed) {
    const terrain *t = e->terrain;
    if (t->hex) {
        return claim_steps(cell, e->cells.offsets[is_pushed(t->hex, at)], HEADINGS,
                           allowed & e->hex_steps, WANTS_STRAIGHT, false);
    }
    const int *offsets = e->cells.offsets[0];
    unsigned corners = t->diagonal ? clear_corners(e, cell, offsets) & allowed >> DIRECTIONS : 0;
    unsigned claimed = claim_steps(cell, offsets, DIRECTIONS, allowed, WANTS_STRAIGHT, false);
    if (t->diagonal) {
        claimed |=
            claim_steps(cell, offsets + DIRECTIONS, DIRECTIONS, corners, WANTS_DIAGONAL, false)
            << DIRECTIONS;
    }
    return claimed;
}

/* A bit for the heading of each neighbour, but for one-way cells that don't point back. */
static __attribute__((noinline)) unsigned neighbours_leading_to(const terrain *t, pz_pos cell) {
    step_list steps = steps_of(t);
    unsigned leading = 0;
    for (int i = 0; i < steps.count; i++) {
        int heading = steps.headings[i];
        leading |= (unsigned)may_leave(t, step_on(t->hex, cell, heading), opposite(heading))
                   << heading;
    }
    return leading;
}

/* `first` is the first heading of the kind of step. */
static inline unsigned claim_backward(const engine *e, pz_pos at, uint8_t *cell, int first) {
    const terrain *t = e->terrain;
    size_t index = grid_index(&t->grid, at);
    bool is_beside = e->is_beside_one_way && e->is_beside_one_way[index / 64] >> index % 64 & 1;
    unsigned allowed = is_beside ? neighbours_leading_to(t, at) : ALL_HEADINGS;
    if (t->hex) {
        return claim_steps(cell, e->cells.offsets[is_pushed(t->hex, at)], HEADINGS,
                           allowed & e->hex_steps, IS_UNSETTLED, true);
    }
    const int *offsets = e->cells.offsets[0];
    if (!t->diagonal) {
        return claim_steps(cell, offsets, DIRECTIONS, allowed, IS_UNSETTLED, true);
    }
    unsigned corners = clear_corners(e, cell, offsets) | (unsigned)(first == 0) * ALL_HEADINGS;
    return claim_steps(cell, offsets + first, DIRECTIONS, corners & allowed >> first, IS_UNSETTLED,
                       true)
           << first;
}

/* A bit for the heading of each neighbour that a step from an arrival is the first to reach. */
static inline uint64_t claim_neighbours(const engine *e, const arrival *from, bool backward) {
    pz_pos at = cell_in(from);
    uint8_t *cell = window_byte(&e->cells.window, at);
    if (backward) {
        return claim_backward(e, at, cell, heading_in(from));
    }
    int only = only_heading(e->terrain, at);
    return only == NO_HEADING ? claim_forward(e, at, cell, ALL_HEADINGS)
                              : claim_forward(e, at, cell, 1U << only);
}

/* Lists an arrival at each neighbour that is claimed, whose step is yet to be paid for. The claims
 * of eight cells share a word, and so one loop over its bits. */
static inline size_t step_out(const engine *restrict e, const arrival *from, size_t count,
                              bool backward, arrival *restrict reached) {
    enum { IN_WORD = 8 };
    pz_hex hex = e->terrain->hex;
    size_t listed = 0;
    for (size_t first = 0; first < count; first += IN_WORD) {
        size_t end = first + IN_WORD < count ? first + IN_WORD : count;
        uint64_t claims = 0;
        for (size_t i = first; i < end; i++) {
            claims |= claim_neighbours(e, &from[i], backward) << (i - first) * HEADINGS;
        }
        for (; claims; claims &= claims - 1) {
            size_t bit = (size_t)__builtin_ctzll(claims);
            const arrival *a = &from[first + bit / HEADINGS];
            uint64_t move = e->moves[hex && is_pushed(hex, cell_in(a))][bit % HEADINGS];
            reached[listed++] = (arrival){a->cost, what_of(cell_in(a), 0) + move};
        }
    }
    return listed;
}

/* Starts to load the costs above and below a cell, which are needed when its turn comes. Unless
 * it is inlined early, GCC takes this function for one that does nothing. */
static inline __attribute__((always_inline)) void prefetch_beside(const pz_grid *grid,
                                                                  pz_pos cell) {
    if (grid->costs && cell.row > 0 && cell.row + 1 < grid->rows) {
        const double *own = grid->costs + grid_index(grid, cell);
        __builtin_prefetch(own - grid->cols, 0, 2);
        __builtin_prefetch(own + grid->cols, 0, 2);
    }
}

/* Adds the cost of each arrival's cell, for a step on its heading, and queues them. */
static void pay_and_queue(engine *e, arrival *restrict arrivals, size_t count) {
    const terrain *t = e->terrain;
    const double lengths[] = {step_cost(t, 1, LEFT), step_cost(t, 1, DIRECTIONS)};
    double unit = e->sweep->unit;
    double steps[BATCH * HEADINGS];
    for (size_t i = 0; i < count; i++) {
        pz_pos cell = cell_in(&arrivals[i]);
        double cost = t->changes.count > 0 ? cost_at(t, cell) : grid_cost(&t->grid, cell);
        prefetch_beside(&t->grid, cell);
        steps[i] = cost * lengths[heading_in(&arrivals[i]) >= DIRECTIONS];
    }
    for (size_t i = 0; i < count; i++) {
        arrivals[i].cost = sum_with(arrivals[i].cost, rounded_down(steps[i], unit));
    }
    pz_queue_arrivals(&e->queue, arrivals, count);
}

static void follow_links(engine *e, const arrival *from) {
    const pz_grid_link *all = links_followed(e);
    link_list links = pz_links_at(e->terrain, cell_in(from), e->sweep->backward);
    for (size_t i = 0; i < links.count; i++) {
        pz_pos index = {0, (int)(&links.items[i] - all)};
        arrival a = {sum_with(from->cost, links.items[i].cost), what_of(index, ALONG_LINK)};
        pz_queue_arrivals(&e->queue, &a, 1);
    }
    pz_count_steps(e->arena->budget, 8 * links.count);
}

static __attribute__((flatten)) void advance_forward(engine *e, const arrival *taken,
                                                     size_t count) {
    arrival settled[BATCH];
    arrival reached[BATCH * HEADINGS];
    count = settle(e, taken, count, settled);
    visit(e, settled, count);
    pay_and_queue(e, reached, step_out(e, settled, count, false, reached));
    for (size_t i = 0; e->terrain->passages && i < count; i++) {
        follow_links(e, &settled[i]);
    }
}

/* Visits cells that a backward sweep has settled, and queues each for each kind of step. Its
 * heading is then the first of that kind. */
static void depart_from(engine *e, const arrival *settled, size_t count) {
    arrival leaving[BATCH * HEADINGS];
    visit(e, settled, count);
    for (int first = 0; first < (e->terrain->diagonal ? HEADINGS : 1); first += DIRECTIONS) {
        for (size_t i = 0; i < count; i++) {
            leaving[i] = (arrival){settled[i].cost, what_of(cell_in(&settled[i]), first)};
        }
        pay_and_queue(e, leaving, count);
    }
    for (size_t i = 0; e->terrain->passages && i < count; i++) {
        follow_links(e, &settled[i]);
    }
}

static __attribute__((flatten)) void advance_backward(engine *e, const arrival *taken,
                                                      size_t count) {
    arrival reached[BATCH * HEADINGS];
    size_t listed = 0;
    size_t first = 0; /* of the steps since the latest link, which must keep their turn */
    for (size_t i = 0; i < count; i++) {
        if (heading_in(&taken[i]) == ALONG_LINK) {
            listed += step_out(e, taken + first, i - first, true, reached + listed);
            listed += settle(e, &taken[i], 1, reached + listed);
            first = i + 1;
        } else if (!cover(e, cell_in(&taken[i]))) {
            return;
        }
        if (e->queue.failed) {
            return;
        }
    }
    listed += step_out(e, taken + first, count - first, true, reached + listed);
    depart_from(e, reached, listed);
}

/* ---- The search ---- */

/* The cost that a quarter of some open cells do not exceed, so that a few very cheap or very dear
 * ones have no effect. */
static double typical_cost(const terrain *t) {
    enum { SAMPLES = 16 };
    double sorted[SAMPLES] = {t->least};
    size_t count = 0;
    for (uint64_t i = 1; i <= SAMPLES; i++) {
        double cost = pz_grid_cost(&t->grid, i * UINT32_C(2654435761) % grid_cells(&t->grid));
        if (cost > 0) {
            size_t at = count++;
            for (; at > 0 && sorted[at - 1] > cost; at--) {
                sorted[at] = sorted[at - 1];
            }
            sorted[at] = cost;
        }
    }
    return sorted[count / 4];
}

/* In a bucket that is a little narrower than the cheapest cell, no step ends where it began. But
 * much narrower buckets than a typical step would mostly be empty. */
static double bucket_width(const terrain *t) {
    enum { BUCKETS_PER_STEP = 16 };
    bool is_even = t->greatest <= BUCKETS_PER_STEP * t->least;
    return max_double(0.999 * t->least, is_even ? 0 : typical_cost(t) / BUCKETS_PER_STEP);
}

static void learn_steps(engine *e) {
    pz_hex hex = e->terrain->hex;
    for (int i = 1; i <= 2; i++) {
        pz_pos cell = {i, i}; /* on hexagons, just one of the two is pushed */
        uint64_t *moves = e->moves[hex && is_pushed(hex, cell)];
        for (int heading = 0; heading < HEADINGS; heading++) {
            moves[heading] = what_of(step_on(hex, cell, heading), heading) - what_of(cell, 0);
        }
    }
    step_list steps = steps_of(e->terrain);
    for (int i = 0; i < steps.count; i++) {
        e->hex_steps |= 1U << steps.headings[i];
    }
    for (int open = 0; e->terrain->diagonal && open < 1 << DIRECTIONS; open++) {
        for (int side = 0; side < DIRECTIONS; side++) {
            int open_sides = (open >> side & 1) + (open >> (side + 1) % DIRECTIONS & 1);
            e->corners[open] |=
                (uint8_t)(allows_diagonal(e->terrain->diagonal, open_sides) << side);
        }
    }
}

static bool mark_beside_one_way(engine *e) {
    const terrain *t = e->terrain;
    const cell_values *one_way = &t->passages->one_way;
    step_list steps = steps_of(t);
    e->is_beside_one_way = PZ_NEW_ZEROED(e->arena, uint64_t, grid_cells(&t->grid) / 64 + 1);
    bool going = e->is_beside_one_way != NULL;
    for (size_t i = 0; going && i < one_way->count; i++) {
        for (int step = 0; step < steps.count; step++) {
            pz_pos cell = step_on(t->hex, one_way->items[i].at, steps.headings[step]);
            if (grid_holds(&t->grid, cell)) {
                size_t index = grid_index(&t->grid, cell);
                e->is_beside_one_way[index / 64] |= UINT64_C(1) << index % 64;
            }
        }
        going = pz_spend(e->arena->budget, 8);
    }
    return going;
}

static bool open_engine(engine *e, pz_arena *arena, const terrain *t, const sweep *s) {
    pz_pos first = s->from.count > 0 ? s->from.items[0] : (pz_pos){0};
    *e = (engine){.arena = arena,
                  .terrain = t,
                  .sweep = s,
                  .least_move = rounded_down(t->least, s->unit),
                  .cells = window_growing_from(first, UNTOUCHED)};
    learn_steps(e);
    link_list links = t->passages ? t->passages->links.all : (link_list){0};
    for (size_t i = 0; i < links.count; i++) {
        e->least_move = min_double(e->least_move, links.items[i].cost);
    }
    if (s->backward && t->passages && t->passages->one_way.count > 0 && !mark_beside_one_way(e)) {
        return false;
    }
    return pz_open_arrival_queue(&e->queue, arena, bucket_width(t), SQRT_2 * t->greatest) &&
           (links.count == 0 || cell_values_open(&e->link_ends, arena, links.count));
}

static void start_from(engine *e, pz_pos cell) {
    arrival start = {.what = what_of(cell, NO_HEADING)};
    arrival settled;
    if (e->sweep->backward) {
        depart_from(e, &settled, settle(e, &start, 1, &settled));
    } else {
        pz_queue_arrivals(&e->queue, &start, 1);
    }
}

/* `search` may be NULL. False if it gives up, or the budget stops it. */
static bool run(engine *e, path_search *search) {
    enum { STEPS_PER_ARRIVAL = 6, STEPS_PER_BATCH = 12 };
    pz_budget *budget = e->arena->budget;
    for (size_t i = 0; i < e->sweep->from.count && !e->is_ended; i++) {
        start_from(e, e->sweep->from.items[i]);
        if (e->queue.failed || !pz_spend(budget, STEPS_PER_BATCH)) {
            return false;
        }
    }
    const arrival *taken = NULL;
    size_t count = 0;
    while (!e->is_ended && (count = pz_take_arrivals(&e->queue, e->least_move, BATCH, &taken))) {
        pz_report_bound(budget, search ? taken->cost.rounded : 0);
        if (e->sweep->backward) {
            advance_backward(e, taken, count);
        } else {
            advance_forward(e, taken, count);
        }
        size_t steps = STEPS_PER_BATCH + STEPS_PER_ARRIVAL * count;
        if (!(search && !e->is_ended ? spend_on_search(search, steps) : pz_spend(budget, steps))) {
            return false;
        }
    }
    return !e->queue.failed;
}

bool pz_ordered_sweep(pz_arena *arena, const terrain *t, const sweep *s) {
    engine e;
    return open_engine(&e, arena, t, s) && run(&e, NULL);
}

bool pz_ordered_sweep_for(path_search *search, const sweep *s, sweep_trail *trail) {
    engine e;
    bool is_swept = open_engine(&e, search->arena, search->terrain, s) && run(&e, search);
    *trail = (sweep_trail){e.cells.window, e.link_ends};
    return is_swept;
}
