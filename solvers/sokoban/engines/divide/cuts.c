/* Finds a part by local clustering (Spielman and Teng, 2004). Heat spreads from one box along the
 * possible pushes, and is slow to pass a door. So the hottest cells fill the box's room first. Of
 * the sets of hottest cells that have as many boxes as goals, the best has the fewest links to the
 * other cells for the number of boxes that it parts from the others. */
#include "sokoban/engines/divide/cuts.h"

#include <string.h>

#include "core/budget_internal.h"

enum { TRIES = 12, FEWEST_BOXES = 2, FEWEST_ROUNDS = 16, ROUND_DOUBLINGS = 4 };

/* A part is refused unless it parts this many boxes from the others for each link. */
#define LEAST_BOXES_PER_LINK 1.5F

static void link_squares(cutter *c) {
    const search_direction *sd = c->forward;
    for (int square = 0; square < sd->square_count; square++) {
        int cell = sd->cell_of[square];
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = sd->board->next[cell][direction];
            bool is_linked =
                has(sd->movable[direction], cell) || has(sd->movable[opposite(direction)], next);
            c->linked[square][direction] = is_linked ? sd->square_of[next] : square;
        }
    }
}

bool pz_cutter_open(cutter *c, pz_arena *arena, const search_direction *forward) {
    size_t squares = (size_t)forward->square_count;
    *c = (cutter){.arena = arena,
                  .forward = forward,
                  .linked = pz_resize(arena, NULL, squares, sizeof *c->linked),
                  .heat = PZ_NEW(arena, float, squares),
                  .next_heat = PZ_NEW(arena, float, squares)};
    if (!c->linked || !c->heat || !c->next_heat || !PZ_RESERVE(arena, &c->by_heat, squares)) {
        return false;
    }
    link_squares(c);
    return true;
}

static bool spread_heat(cutter *c, int seed, int rounds) {
    size_t squares = (size_t)c->forward->square_count;
    memset(c->heat, 0, squares * sizeof *c->heat);
    c->heat[c->forward->square_of[seed]] = 0x1p100F;
    for (int round = 0; round < rounds; round++) {
        float *heat = c->heat;
        for (size_t square = 0; square < squares; square++) {
            const int *to = c->linked[square];
            float sum = heat[square] + heat[to[0]] + heat[to[1]] + heat[to[2]] + heat[to[3]];
            c->next_heat[square] = sum < 1 ? 0 : sum * 0.2F;
        }
        c->heat = c->next_heat;
        c->next_heat = heat;
        if (!pz_spend(c->arena->budget, squares / 3)) {
            return false;
        }
    }
    return true;
}

/* The bits of positive floats are in the order of their values. */
static void sort_by_heat(cutter *c) {
    pz_count_steps(c->arena->budget, 16 * (size_t)c->forward->square_count);
    c->by_heat.count = 0;
    for (int square = 0; square < c->forward->square_count; square++) {
        uint32_t bits = 0;
        memcpy(&bits, &c->heat[square], sizeof bits);
        if (bits) {
            heap_sift_up(c->by_heat.items, c->by_heat.count++,
                         (heap_entry){~bits, (uint64_t)square});
        }
    }
}

/* How many more links leave `cells` once the square is among them. */
static int added_links(const cutter *c, const uint64_t *cells, int square) {
    int added = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int other = c->linked[square][direction];
        if (other != square) {
            added += has(cells, c->forward->cell_of[other]) ? -1 : 1;
        }
    }
    return added;
}

static bool sweep(cutter *c, pz_random *random, uint64_t *part) {
    const board *b = c->forward->board;
    DECLARE_CELL_SET(cells, b);
    set_clear(b, cells);
    float best = 0;
    for (int links = 0, inside = 0, goals = 0; c->by_heat.count > 0;) {
        int square = (int)heap_pop(&c->by_heat).value;
        int cell = c->forward->cell_of[square];
        links += added_links(c, cells, square);
        inside += has(b->boxes, cell);
        goals += has(b->goals, cell);
        set_add(cells, cell);
        int parted = min_int(inside, b->box_count - inside);
        float merit = (float)parted / ((float)links + 0.5F);
        if (inside != goals || parted < FEWEST_BOXES || merit < LEAST_BOXES_PER_LINK) {
            continue;
        }
        merit *= (float)random_between(random, 4, 8);
        if (merit > best) {
            best = merit;
            set_copy(b, part, cells);
        }
    }
    return best > 0;
}

bool pz_cut_part(cutter *c, pz_random *random, uint64_t *part) {
    const board *b = c->forward->board;
    DECLARE_CELL_SET(off_goals, b);
    set_difference(b, off_goals, b->boxes, b->goals);
    for (int i = 0; i < TRIES; i++) {
        int seed = draw_cell(b, off_goals, random);
        int rounds = FEWEST_ROUNDS << random_between(random, 0, ROUND_DOUBLINGS);
        if (seed == NO_CELL || !spread_heat(c, seed, rounds)) {
            return false;
        }
        sort_by_heat(c);
        if (sweep(c, random, part)) {
            return true;
        }
    }
    return false;
}
