/* A cheapest tour by dynamic programming over sets of stops (Bellman; Held and Karp, 1962), and a
 * good one by iterated local search. */
#include "grid/tours/tour.h"

#include <math.h>

#include "core/random.h"
#include "grid/terrain/cells.h"

/* ---- The cheapest ---- */

enum { SETS_BETWEEN_CLOCKS = 1024 };

/* The nodes to which a tour can go next, and the cost from each. */
typedef struct {
    size_t count;
    size_t nodes[PZ_GRID_MAX_PROVEN_STOPS * HEADINGS];
    double to_go[PZ_GRID_MAX_PROVEN_STOPS * HEADINGS];
} choices;

/* The costs of a stop's nodes. The stop's own bit is cut out of the set, which halves the table. */
static double *place_of(const cheapest_tours *s, size_t stop, size_t set) {
    size_t below = ((size_t)1 << stop) - 1;
    size_t others = (set & below) | (set >> 1 & ~below);
    return s->to_go + ((stop << (s->table->stops - 1)) + others) * s->table->nodes_per_stop;
}

static void list_choices(const cheapest_tours *s, size_t set, choices *c) {
    size_t nodes = s->table->nodes_per_stop;
    c->count = set == 0;
    c->nodes[0] = s->width - 1;
    c->to_go[0] = 0;
    for (size_t left = set; left; left &= left - 1) {
        size_t stop = (size_t)__builtin_ctzll(left);
        for (size_t i = 0; i < nodes; i++, c->count++) {
            c->nodes[c->count] = stop * nodes + i;
            c->to_go[c->count] = place_of(s, stop, set)[i];
        }
    }
}

static double cost_by(const cheapest_tours *s, size_t from, const choices *c, size_t choice) {
    return s->table->costs[from * s->width + c->nodes[choice]] + c->to_go[choice];
}

static void fill_set(const cheapest_tours *s, size_t set, const choices *c) {
    size_t nodes = s->table->nodes_per_stop;
    for (size_t left = ~set & (((size_t)1 << s->table->stops) - 1); left; left &= left - 1) {
        size_t stop = (size_t)__builtin_ctzll(left);
        for (size_t i = 0; i < nodes; i++) {
            double least = INFINITY;
            for (size_t choice = 0; choice < c->count; choice++) {
                least = min_double(cost_by(s, stop * nodes + i, c, choice), least);
            }
            place_of(s, stop, set)[i] = least;
        }
    }
}

static size_t best_choice(const cheapest_tours *s, size_t from, const choices *c) {
    size_t best = 0;
    for (size_t choice = 1; choice < c->count; choice++) {
        best = cost_by(s, from, c, choice) < cost_by(s, from, c, best) ? choice : best;
    }
    return best;
}

bool pz_find_tours(cheapest_tours *tours, pz_arena *arena, const tour_costs *table,
                   int64_t give_up_ns) {
    size_t nodes = table->stops * table->nodes_per_stop;
    size_t sets = (size_t)1 << table->stops;
    *tours = (cheapest_tours){table, nodes + 1, PZ_NEW(arena, double, 1 + sets / 2 * nodes)};
    choices c;
    for (size_t set = 0; set < sets; set++) {
        if (!tours->to_go || !pz_spend(arena->budget, 8 + nodes * nodes / 8) ||
            (set % SETS_BETWEEN_CLOCKS == SETS_BETWEEN_CLOCKS - 1 && pz_now_ns() > give_up_ns)) {
            return false;
        }
        list_choices(tours, set, &c);
        fill_set(tours, set, &c);
    }
    return true;
}

double pz_cost_of_tour(const cheapest_tours *tours, size_t start, size_t set) {
    size_t row = tours->width - 1 + start;
    choices c;
    list_choices(tours, set, &c);
    return cost_by(tours, row, &c, best_choice(tours, row, &c));
}

double pz_cheapest_tour(pz_arena *arena, const tour_costs *table, int64_t give_up_ns,
                        size_t *order) {
    cheapest_tours tours;
    if (!pz_find_tours(&tours, arena, table, give_up_ns)) {
        return -1;
    }
    size_t all = ((size_t)1 << table->stops) - 1;
    double cost = pz_cost_of_tour(&tours, 0, all);
    choices c;
    for (size_t at = tours.width - 1, set = all; set && cost < INFINITY; order++) {
        list_choices(&tours, set, &c);
        at = c.nodes[best_choice(&tours, at, &c)];
        *order = at / table->nodes_per_stop;
        set ^= (size_t)1 << *order;
    }
    return cost;
}

/* ---- A good one ---- */

enum { KICKS = 400, LONGEST_MOVED = 3, LONGEST_KICKED = 30 };

/* A change must save this share of what it replaces, so that rounding can't undo it. */
#define LEAST_GAIN 1e-12

typedef struct {
    const tour_costs *table;
    size_t at[PZ_GRID_MAX_STOPS + 2]; /* the start, the stops and the end */
} tour;

/* The cost between two places of the tour. */
static double hop(const tour *t, size_t from, size_t to) {
    return t->table->costs[t->at[from] * (t->table->stops + 1) + t->at[to]];
}

static double cost_of(const tour *t) {
    double cost = 0;
    for (size_t place = 0; place <= t->table->stops; place++) {
        cost += hop(t, place, place + 1);
    }
    return cost;
}

static bool gains(double after, double before) {
    return after < before * (1 - LEAST_GAIN);
}

static void reverse(tour *t, size_t first, size_t end) {
    pz_reverse(t->at + first, end - first, sizeof *t->at);
}

/* Exchanges the stretch from `first` with the one from `middle`, which stops before `end`. */
static void exchange(tour *t, size_t first, size_t middle, size_t end) {
    reverse(t, first, middle);
    reverse(t, middle, end);
    reverse(t, first, end);
}

static bool try_exchange(tour *t, size_t first, size_t middle, size_t end) {
    double before = hop(t, first - 1, first) + hop(t, middle - 1, middle) + hop(t, end - 1, end);
    double after = hop(t, first - 1, middle) + hop(t, end - 1, first) + hop(t, middle - 1, end);
    if (gains(after, before)) {
        exchange(t, first, middle, end);
    }
    return gains(after, before);
}

/* Looks for a stretch from `first` that is cheaper reversed, or with one end moved to the other. */
static bool improve_from(tour *t, size_t first) {
    double along = 0;
    double against = 0;
    for (size_t last = first + 1; last <= t->table->stops; last++) {
        along += hop(t, last - 1, last);
        against += hop(t, last, last - 1);
        if (gains(hop(t, first - 1, last) + against + hop(t, first, last + 1),
                  hop(t, first - 1, first) + along + hop(t, last, last + 1))) {
            reverse(t, first, last + 1);
            return true;
        }
        for (size_t size = 1; size <= LONGEST_MOVED && size <= last - first; size++) {
            if (try_exchange(t, first, first + size, last + 1) ||
                try_exchange(t, first, last + 1 - size, last + 1)) {
                return true;
            }
        }
    }
    return false;
}

static bool improve(pz_budget *budget, tour *t) {
    for (bool has_improved = true; has_improved;) {
        has_improved = false;
        for (size_t first = 1; first < t->table->stops; first++) {
            has_improved |= improve_from(t, first);
            if (!pz_spend(budget, 4 * t->table->stops)) {
                return false;
            }
        }
    }
    return true;
}

/* Goes to the nearest stop from which all the others can still be reached. */
static void begin_greedily(tour *t) {
    size_t stops = t->table->stops;
    size_t unreachable[PZ_GRID_MAX_STOPS] = {0};
    for (size_t stop = 0; stop < stops; stop++) {
        t->at[stop + 1] = stop;
        for (size_t to = 0; to < stops; to++) {
            unreachable[stop] += t->table->costs[stop * (stops + 1) + to] == INFINITY;
        }
    }
    t->at[0] = t->at[stops + 1] = stops;
    for (size_t place = 1; place < stops; place++) {
        for (size_t other = place + 1; other <= stops; other++) {
            size_t own = t->at[place];
            size_t rival = t->at[other];
            if (unreachable[rival] < unreachable[own] ||
                (unreachable[rival] == unreachable[own] &&
                 hop(t, place - 1, other) < hop(t, place - 1, place))) {
                t->at[place] = rival;
                t->at[other] = own;
            }
        }
    }
}

static void kick(tour *t, pz_random *random) {
    int stops = (int)t->table->stops;
    int first = random_between(random, 1, stops - 1);
    int middle = random_between(random, first + 1, min_int(first + LONGEST_KICKED, stops));
    int end = random_between(random, middle + 1, min_int(middle + LONGEST_KICKED, stops + 1));
    exchange(t, (size_t)first, (size_t)middle, (size_t)end);
}

double pz_good_tour(pz_budget *budget, const tour_costs *table, size_t *order) {
    tour best = {.table = table};
    pz_random random = {0};
    begin_greedily(&best);
    bool going = cost_of(&best) < INFINITY && improve(budget, &best);
    for (int kicks = 0; going && table->stops > 1 && kicks < KICKS; kicks++) {
        tour other = best;
        kick(&other, &random);
        going = improve(budget, &other);
        if (cost_of(&other) < cost_of(&best)) {
            best = other;
        }
    }
    memcpy(order, best.at + 1, table->stops * sizeof *order);
    return cost_of(&best);
}
