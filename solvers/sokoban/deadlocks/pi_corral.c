/* Finds PI-corrals. Each closed area is grown, by the boxes and areas that decide whether its
 * boxes can be pushed, until it either qualifies or has a push that leads outward. */
#include "sokoban/deadlocks/pi_corral.h"

#include "sokoban/deadlocks/freeze.h"

enum { NOT_PI = INT32_MAX };

typedef struct {
    const search_direction *search_dir;
    const position *position;
    uint64_t *inside;    /* the corral's floor and boxes */
    uint64_t *unchecked; /* its boxes whose pushes have not been checked yet */
    int pushes;
} corral;

static void take_box(corral *c, int box) {
    set_add(c->inside, box);
    set_add(c->unchecked, box);
}

static void take_area(corral *c, const uint64_t *area) {
    const board *b = c->search_dir->board;
    for (int tile = 0; tile < b->tiles; tile++) {
        uint64_t border = adjacent_to(b, area, tile) & c->position->boxes[tile] & ~c->inside[tile];
        c->unchecked[tile] |= border;
        c->inside[tile] |= border | area[tile];
    }
}

/* take_area for a closed area of one cell. Most are, and this needs no flood fill. */
static void take_lone_cell(corral *c, int cell) {
    const board *b = c->search_dir->board;
    set_add(c->inside, cell);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int side = b->next[cell][direction];
        uint64_t border = bit_of(side) & c->position->boxes[side >> 6] & ~c->inside[side >> 6];
        c->unchecked[side >> 6] |= border;
        c->inside[side >> 6] |= border;
    }
}

/* Adds to the corral the box on `cell`, or the closed area that holds `cell`. */
static void take_cell(corral *c, int cell) {
    if (has(c->position->boxes, cell)) {
        take_box(c, cell);
    } else if (has(c->inside, cell)) {
        return;
    } else if (sides_in(c->search_dir->board, c->position->open, cell) == 0) {
        take_lone_cell(c, cell);
    } else {
        DECLARE_CELL_SET(area, c->search_dir->board);
        pz_flood(c->search_dir->board, c->position->open, cell, area);
        take_area(c, area);
    }
}

/* Whether the push freezes a box off its goal. Only the corral's own boxes count, since the
 * others may have moved away by the time of the push. */
static bool causes_deadlock(const corral *c, int box, int to) {
    const board *b = c->search_dir->board;
    DECLARE_CELL_SET(boxes, b);
    set_intersection(b, boxes, c->inside, c->position->boxes);
    set_remove(boxes, box);
    set_add(boxes, to);
    return is_freeze_deadlock(c->search_dir, boxes, to);
}

/* Grows the corral until the push is impossible or goes inward. False if it goes outward. */
static bool check_push(corral *c, int box, int direction) {
    const position *p = c->position;
    int behind = player_before(c->search_dir, box, direction);
    int to = c->search_dir->board->next[box][direction];
    if (!has(c->search_dir->movable[direction], box) || has(c->inside, behind) ||
        (has(c->inside, to) && has(p->boxes, to))) {
        return true;
    }
    if (!has(p->region, behind)) {
        take_cell(c, behind);
    } else if (has(p->region, to)) {
        return causes_deadlock(c, box, to);
    } else {
        take_cell(c, to);
        c->pushes += has(p->open, to);
    }
    return true;
}

/* The number of pushes into the corral, or NOT_PI if it does not qualify. */
static int count_pushes(corral *c, bool all_boxes) {
    const board *b = c->search_dir->board;
    for (int box = first_cell(b, c->unchecked); box != NO_CELL; box = first_cell(b, c->unchecked)) {
        set_remove(c->unchecked, box);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            if (!check_push(c, box, direction)) {
                return NOT_PI;
            }
        }
    }
    uint64_t unfinished = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        uint64_t wrong = c->position->boxes[tile] ^ c->search_dir->targets[tile];
        unfinished |= c->inside[tile] & wrong & (all_boxes ? wrong : c->position->boxes[tile]);
    }
    return unfinished ? c->pushes : NOT_PI;
}

void pz_boxes_to_try(const search_direction *sd, const position *p, bool all_boxes,
                     uint64_t *boxes) {
    const board *b = sd->board;
    set_copy(b, boxes, p->boxes);
    if (is_subset(b, p->open, p->region)) {
        return;
    }
    DECLARE_CELL_SET(left, b);
    DECLARE_CELL_SET(inside, b);
    DECLARE_CELL_SET(unchecked, b);
    set_difference(b, left, p->open, p->region);
    int fewest = NOT_PI;
    for (int cell = first_cell(b, left); cell != NO_CELL && fewest > 1;
         cell = first_cell(b, left)) {
        set_clear(b, inside);
        set_clear(b, unchecked);
        corral c = {sd, p, inside, unchecked, 0};
        take_cell(&c, cell);
        set_difference(b, left, left, inside);
        int pushes = count_pushes(&c, all_boxes);
        if (pushes < fewest) {
            fewest = pushes;
            set_intersection(b, boxes, p->boxes, inside);
        }
    }
}
