#include "sokoban/corral.h"

#include "sokoban/freeze.h"

enum { NOT_PI = INT32_MAX };

typedef struct {
    const way *way;
    const position *position;
    uint64_t *inside;    /* its floor and its boxes */
    uint64_t *unchecked; /* boxes among them */
    int pushes;
} corral;

static void take_box(corral *c, int box) {
    set_add(c->inside, box);
    set_add(c->unchecked, box);
}

static void take_area(corral *c, const uint64_t *area) {
    const board *b = c->way->board;
    for (int tile = 0; tile < b->tiles; tile++) {
        uint64_t fence = touching(b, area, tile) & c->position->boxes[tile] & ~c->inside[tile];
        c->unchecked[tile] |= fence;
        c->inside[tile] |= fence | area[tile];
    }
}

/* Joins to the corral a box, or an area, that the player can't reach now. */
static void take_cell(corral *c, int cell) {
    if (has(c->position->boxes, cell)) {
        take_box(c, cell);
    } else if (!has(c->inside, cell)) {
        CELL_SET(area, c->way->board);
        pz_flood(c->way->board, c->position->open, cell, area);
        take_area(c, area);
    }
}

/* Only the corral's own boxes may be blamed, as others may have left by the time of the push. */
static bool is_fatal(const corral *c, int box, int to) {
    const board *b = c->way->board;
    CELL_SET(boxes, b);
    SET_EACH(b, boxes, c->inside[tile] & c->position->boxes[tile])
    set_remove(boxes, box);
    set_add(boxes, to);
    return freezes_dead(c->way, boxes, to);
}

/* Grows the corral until the push is ruled out or goes inward. False if it can't be. */
static bool check_push(corral *c, int box, int direction) {
    const position *p = c->position;
    int behind = stand_for(c->way, box, direction);
    int to = c->way->board->next[box][direction];
    if (!has(c->way->movable[direction], box) || has(c->inside, behind) ||
        (has(c->inside, to) && has(p->boxes, to))) {
        return true;
    }
    if (!has(p->region, behind)) {
        take_cell(c, behind);
    } else if (has(p->region, to)) {
        return is_fatal(c, box, to);
    } else {
        take_cell(c, to);
        c->pushes += has(p->open, to);
    }
    return true;
}

static int count_pushes(corral *c, bool all_boxes) {
    const board *b = c->way->board;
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
        uint64_t wrong = c->position->boxes[tile] ^ c->way->targets[tile];
        unfinished |= c->inside[tile] & wrong & (all_boxes ? wrong : c->position->boxes[tile]);
    }
    return unfinished ? c->pushes : NOT_PI;
}

void pz_boxes_to_try(const way *w, const position *p, bool all_boxes, uint64_t *boxes) {
    const board *b = w->board;
    CELL_SET(left, b);
    CELL_SET(area, b);
    CELL_SET(inside, b);
    CELL_SET(unchecked, b);
    SET_EACH(b, boxes, p->boxes[tile])
    SET_EACH(b, left, p->open[tile] & ~p->region[tile])
    int fewest = NOT_PI;
    for (int cell = first_cell(b, left); cell != NO_CELL && fewest > 1;
         cell = first_cell(b, left)) {
        pz_flood(b, left, cell, area);
        SET_EACH(b, left, left[tile] & ~area[tile])
        SET_EACH(b, inside, unchecked[tile] = 0)
        corral c = {w, p, inside, unchecked, 0};
        take_area(&c, area);
        int pushes = count_pushes(&c, all_boxes);
        if (pushes < fewest) {
            fewest = pushes;
            SET_EACH(b, boxes, p->boxes[tile] & inside[tile])
        }
    }
}
