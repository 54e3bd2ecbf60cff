/* Finds the macro moves of one box, by a breadth-first search over its cell and the player's
 * side. */
#include "sokoban/board/box_paths.h"

#include "core/budget_internal.h"

bool pz_box_paths_open(box_paths *paths, pz_arena *arena, const board *b) {
    *paths =
        (box_paths){.budget = arena->budget,
                    .placements = PZ_NEW(arena, box_placement, (size_t)b->floor_count * DIRECTIONS),
                    .sides_seen = PZ_NEW_ZEROED(arena, uint8_t, cell_count(b))};
    return paths->placements && paths->sides_seen && pz_obstacles_open(&paths->obstacles, arena, b);
}

/* Rotates a mask of directions by quarter turns. */
static inline unsigned turned(unsigned sides, int quarters) {
    return (sides << quarters | sides >> (DIRECTIONS - quarters)) & 15;
}

/* Bit d: whether the free sides d and d + 1 of a cell are joined by the corner between them. */
static inline unsigned corner_links(const board *b, const uint64_t *open, int cell,
                                    unsigned free_sides) {
    unsigned corners = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        corners |= (unsigned)has(open, b->next[b->next[cell][direction]][(direction + 1) & 3])
                   << direction;
    }
    return corners & free_sides & turned(free_sides, 3);
}

int pz_count_side_groups(const board *b, const uint64_t *open, int cell) {
    static const uint8_t BITS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    unsigned free_sides = sides_in(b, open, cell);
    unsigned links = corner_links(b, open, cell, free_sides);
    return BITS[free_sides] - BITS[links] + (links == 15);
}

/* Those of a box's free sides that the eight cells around it join to `side`. They are all of them
 * in most cases, and then nothing need be searched. */
static inline unsigned locally_joined(const board *b, const uint64_t *open, int box, int side,
                                      unsigned free_sides) {
    unsigned links = corner_links(b, open, box, free_sides);
    unsigned joined = 1U << side;
    for (int round = 0; round < 3; round++) {
        joined |= turned(joined & links, 1) | (turned(joined, 3) & links);
    }
    return joined;
}

/* The sides of a box that the player can walk to from `side`. */
static unsigned flooded_sides(pz_budget *budget, const board *b, uint64_t *open, int box,
                              int side) {
    DECLARE_CELL_SET(region, b);
    uint64_t word = open[box >> 6];
    set_remove(open, box);
    pz_flood(b, open, b->next[box][side], region);
    open[box >> 6] = word;
    pz_count_steps(budget, 8 * (size_t)b->tiles);
    return sides_in(b, region, box);
}

int pz_count_adjacent_regions(box_paths *paths, const board *b, uint64_t *open, int cell,
                              unsigned joined) {
    int parts = joined != 0;
    for (unsigned left = sides_in(b, open, cell) & ~joined; left; parts++) {
        int side = __builtin_ctz(left);
        if (locally_joined(b, open, cell, side, left) == left) {
            return parts + 1;
        }
        left &= ~flooded_sides(paths->budget, b, open, cell, side);
    }
    return parts;
}

/* The sides that the player can walk to from `side`, once the box has reached the cell `to`. */
static unsigned joined_sides(box_paths *paths, const board *b, uint64_t *open, int to, int side) {
    unsigned free_sides = sides_in(b, open, to) & ~(unsigned)paths->sides_seen[to];
    unsigned joined = locally_joined(b, open, to, side, free_sides);
    if (joined == free_sides) {
        return joined;
    }
    if (!paths->obstacles.on) {
        return flooded_sides(paths->budget, b, open, to, side);
    }
    pz_count_steps(paths->budget, 16);
    int from = paths->placements[0].cell;
    set_remove(open, from);
    pz_set_obstacles(&paths->obstacles, open);
    set_add(open, from);
    return joined | pz_sides_joined_to(&paths->obstacles, from, to, side, free_sides & ~joined);
}

static bool is_allowed(const path_limits *limits, int from, int to, int side) {
    const cell_box_states *of = limits->potential ? limits->box_states->of : NULL;
    return !of ||
           limits->potential[of[to].by_side[side]] == limits->potential[of[from].by_side[side]] - 1;
}

/* Adds the placements that are one push from that at `index`. True on reaching one of the ends. */
static bool extend_placement(box_paths *paths, const search_direction *sd, uint64_t *open,
                             const path_limits *limits, int index) {
    const board *b = sd->board;
    box_placement from = paths->placements[index];
    for (unsigned sides = from.sides; sides; sides &= sides - 1) {
        int side = __builtin_ctz(sides);
        int direction = sd->pulls ? side : opposite(side);
        int to = b->next[from.cell][direction];
        if (!has(sd->movable[direction], from.cell) || paths->sides_seen[to] >> side & 1 ||
            !has(open, sd->pulls ? b->next[to][direction] : to) ||
            (limits->directions && !(limits->directions[from.cell] >> direction & 1)) ||
            !is_allowed(limits, from.cell, to, side)) {
            continue;
        }
        uint8_t joined = (uint8_t)joined_sides(paths, b, open, to, side);
        paths->sides_seen[to] |= joined;
        paths->placements[paths->count++] =
            (box_placement){to, from.pushes + 1, index, (uint8_t)direction, joined};
        if (limits->ends && has(limits->ends, to)) {
            return true;
        }
    }
    return false;
}

bool pz_find_box_paths(box_paths *paths, const search_direction *sd, const position *p, int box,
                       path_limits limits) {
    const board *b = sd->board;
    DECLARE_CELL_SET(open, b);
    set_copy(b, open, p->open);
    set_add(open, box);
    paths->placements[0] =
        (box_placement){.cell = box, .sides = (uint8_t)sides_in(b, p->region, box)};
    paths->sides_seen[box] = paths->placements[0].sides;
    paths->count = 1;
    bool ended = false;
    for (int done = 0; done < paths->count && !ended; done++) {
        if (!pz_spend(paths->budget, 8)) {
            break;
        }
        ended = extend_placement(paths, sd, open, &limits, done);
    }
    for (int i = 0; i < paths->count; i++) {
        paths->sides_seen[paths->placements[i].cell] = 0;
    }
    return ended;
}
