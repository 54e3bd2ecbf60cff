#include "sokoban/box_paths.h"

#include "core/budget.h"

bool pz_box_paths_open(box_paths *paths, pz_arena *arena, const board *b) {
    *paths = (box_paths){.budget = arena->budget,
                         .stops = PZ_NEW(arena, box_stop, (size_t)b->floor_count * DIRECTIONS),
                         .sides_seen = PZ_NEW_ZEROED(arena, uint8_t, cell_count(b))};
    return paths->stops && paths->sides_seen;
}

static inline unsigned turned(unsigned sides, int quarters) {
    return (sides << quarters | sides >> (DIRECTIONS - quarters)) & 15;
}

/* The sides of a box that are joined to `side`. The eight cells around it settle most cases. */
static unsigned joined_sides(box_paths *paths, const board *b, uint64_t *open, int box, int side) {
    unsigned free_sides = sides_in(b, open, box);
    unsigned corners = 0; /* bit d: between side d and the next */
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        corners |= (unsigned)has(open, b->next[b->next[box][direction]][(direction + 1) & 3])
                   << direction;
    }
    unsigned links = corners & free_sides & turned(free_sides, 3);
    unsigned joined = 1U << side;
    for (int round = 0; round < 3; round++) {
        joined |= turned(joined & links, 1) | (turned(joined, 3) & links);
    }
    if (joined == free_sides) {
        return joined;
    }
    CELL_SET(region, b);
    set_remove(open, box);
    pz_flood(b, open, b->next[box][side], region);
    set_add(open, box);
    pz_count_steps(paths->budget, 8 * (size_t)b->tiles);
    return sides_in(b, region, box);
}

static bool is_allowed(const path_limits *limits, int from, int to, int side) {
    const cell_sides *of = limits->price ? limits->sides->of : NULL;
    return !of || limits->price[of[to].stance[side]] == limits->price[of[from].stance[side]] - 1;
}

static bool leave_stop(box_paths *paths, const way *w, uint64_t *open, const path_limits *limits,
                       int index) {
    const board *b = w->board;
    box_stop from = paths->stops[index];
    for (unsigned sides = from.sides; sides; sides &= sides - 1) {
        int side = __builtin_ctz(sides);
        int direction = w->pulls ? side : opposite(side);
        int to = b->next[from.cell][direction];
        if (!has(w->movable[direction], from.cell) || paths->sides_seen[to] >> side & 1 ||
            !has(open, w->pulls ? b->next[to][direction] : to) ||
            !is_allowed(limits, from.cell, to, side)) {
            continue;
        }
        uint8_t joined = (uint8_t)joined_sides(paths, b, open, to, side);
        paths->sides_seen[to] |= joined;
        paths->stops[paths->count++] =
            (box_stop){to, from.pushes + 1, index, (uint8_t)direction, joined};
        if (limits->ends && has(limits->ends, to)) {
            return true;
        }
    }
    return false;
}

bool pz_find_box_paths(box_paths *paths, const way *w, const position *p, int box,
                       path_limits limits) {
    const board *b = w->board;
    CELL_SET(open, b);
    SET_EACH(b, open, p->open[tile])
    set_add(open, box);
    paths->stops[0] = (box_stop){.cell = box, .sides = (uint8_t)sides_in(b, p->region, box)};
    paths->sides_seen[box] = paths->stops[0].sides;
    paths->count = 1;
    bool ended = false;
    for (int done = 0; done < paths->count && !ended; done++) {
        if ((limits.max_pushes && paths->stops[done].pushes == limits.max_pushes) ||
            !pz_spend(paths->budget, 8)) {
            break;
        }
        ended = leave_stop(paths, w, open, &limits, done);
    }
    for (int i = 0; i < paths->count; i++) {
        paths->sides_seen[paths->stops[i].cell] = 0;
    }
    return ended;
}
