/* The search behind corral_deadlock.h. It is best-first, with the fewest remaining boxes first. */
#include "sokoban/deadlocks/corral_deadlock.h"

#include "core/budget_internal.h"
#include "sokoban/deadlocks/freeze.h"
#include "sokoban/deadlocks/pi_corral.h"

enum { MAX_VISITED = 200, MAX_CACHED = 1 << 21 };

/* A new table entry is UNDECIDED, and VISITED marks those of the search in progress.
 * NOT_PROVEN_DEAD means that the corral can be opened, or that the search gave up. */
typedef enum { UNDECIDED, VISITED, NOT_PROVEN_DEAD, DEAD } verdict;

typedef struct {
    uint32_t parent;
    verdict verdict;
} subproblem;

static subproblem *subproblem_of(const corral_detector *s, uint32_t id) {
    return state_data(&s->subproblems, id);
}

/* Removes all boxes but those adjacent to `closed` and those adjacent to such boxes. */
static void keep_border_boxes(const board *b, position *p, const uint64_t *closed) {
    DECLARE_CELL_SET(inner, b);
    for (int tile = 0; tile < b->tiles; tile++) {
        inner[tile] = p->boxes[tile] & adjacent_to(b, closed, tile);
    }
    uint64_t dropped = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        uint64_t far =
            p->boxes[tile] ? p->boxes[tile] & ~(inner[tile] | adjacent_to(b, inner, tile)) : 0;
        p->boxes[tile] ^= far;
        p->open[tile] ^= far;
        dropped |= far;
    }
    if (dropped) {
        normalise_player(b, p, p->player);
    }
}

/* Returns the cached verdict on a subproblem, or queues it and returns VISITED. */
static verdict visit(corral_detector *s, const position *p, uint32_t parent) {
    const search_direction *sd = s->search_dir;
    if (is_subset(sd->board, p->boxes, sd->targets)) {
        return NOT_PROVEN_DEAD;
    }
    uint64_t key[sd->key_words];
    pack_key(sd, p->boxes, p->player, key);
    uint32_t id = pz_state_table_enter(&s->subproblems, key);
    if (id == NO_STATE || subproblem_of(s, id)->verdict != UNDECIDED) {
        return id == NO_STATE ? NOT_PROVEN_DEAD : subproblem_of(s, id)->verdict;
    }
    if (parent == NO_STATE && s->shared.set && pz_position_find(s->shared.set, key)) {
        subproblem_of(s, id)->verdict = DEAD;
        return DEAD;
    }
    if (!PZ_APPEND(s->arena, &s->visited, id)) {
        return NOT_PROVEN_DEAD;
    }
    *subproblem_of(s, id) = (subproblem){parent, VISITED};
    heap_entry entry = {(uint64_t)set_size(sd->board, p->boxes), id};
    return heap_push(s->arena, &s->open, entry) ? VISITED : NOT_PROVEN_DEAD;
}

static verdict try_push(corral_detector *s, const position *from, uint32_t parent, int box,
                        int direction) {
    const board *b = s->search_dir->board;
    DECLARE_POSITION(p, b);
    place_boxes(b, &p, from->boxes);
    move_box(&p, box, b->next[box][direction]);
    pz_count_steps(s->arena->budget, 16 + 10 * (size_t)b->tiles);
    if (is_freeze_deadlock(s->search_dir, p.boxes, b->next[box][direction])) {
        return DEAD;
    }
    normalise_player(b, &p, box);
    DECLARE_CELL_SET(closed, b);
    set_difference(b, closed, p.open, p.region);
    keep_border_boxes(b, &p, closed);
    return visit(s, &p, parent);
}

static bool has_live_child(corral_detector *s, uint32_t id) {
    const search_direction *sd = s->search_dir;
    DECLARE_POSITION(p, sd->board);
    unpack_key(sd, state_key(&s->subproblems, id), &p);
    pz_flood(sd->board, p.open, p.player, p.region);
    DECLARE_CELL_SET(boxes, sd->board);
    pz_boxes_to_try(sd, &p, false, boxes);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL_WHERE (
            box, tile, sd->board,
            boxes[tile] ? boxes[tile] & movable_boxes(sd, p.boxes, p.region, tile, direction) : 0) {
            if (try_push(s, &p, id, box, direction) == NOT_PROVEN_DEAD) {
                return true;
            }
        }
    }
    return !pz_spend(s->arena->budget, 16 * (size_t)sd->board->tiles);
}

/* If the search runs out, all that it visited is dead. If not, only the path to the way out is
 * cached as alive. */
static bool is_dead(corral_detector *s, const position *root) {
    s->open.count = s->visited.count = 0;
    verdict found = visit(s, root, NO_STATE);
    uint32_t last = NO_STATE;
    while (found == VISITED && s->open.count > 0) {
        last = (uint32_t)heap_pop(&s->open).value;
        if (s->visited.count > MAX_VISITED) {
            last = s->visited.items[0];
            found = NOT_PROVEN_DEAD;
        } else if (has_live_child(s, last)) {
            found = NOT_PROVEN_DEAD;
        }
    }
    for (size_t i = 0; i < s->visited.count; i++) {
        subproblem_of(s, s->visited.items[i])->verdict =
            found == NOT_PROVEN_DEAD ? UNDECIDED : DEAD;
    }
    for (; found == NOT_PROVEN_DEAD && last != NO_STATE; last = subproblem_of(s, last)->parent) {
        subproblem_of(s, last)->verdict = NOT_PROVEN_DEAD;
    }
    if (found == VISITED && s->shared.set) {
        pz_position_add(&s->shared, state_key(&s->subproblems, s->visited.items[0]), NULL, false);
    }
    return found != NOT_PROVEN_DEAD;
}

static bool border_is_dead(corral_detector *s, const position *whole, const uint64_t *closed) {
    const board *b = s->search_dir->board;
    DECLARE_POSITION(p, b);
    place_boxes(b, &p, whole->boxes);
    p.player = whole->player;
    keep_border_boxes(b, &p, closed);
    pz_count_steps(s->arena->budget, 16 + 10 * (size_t)b->tiles);
    return is_dead(s, &p);
}

/* Adds the closed areas that share a box with `area`. False if there are none. */
static bool add_neighbours(const board *b, const position *p, uint64_t *area) {
    DECLARE_CELL_SET(border_boxes, b);
    DECLARE_CELL_SET(other, b);
    for (int tile = 0; tile < b->tiles; tile++) {
        border_boxes[tile] = p->boxes[tile] & adjacent_to(b, area, tile);
    }
    bool added = false;
    FOR_EACH_CELL_WHERE (cell, tile, b,
                         adjacent_to(b, border_boxes, tile) & p->open[tile] & ~p->region[tile]) {
        if (!has(area, cell)) {
            pz_flood(b, p->open, cell, other);
            set_union(b, area, area, other);
            added = true;
        }
    }
    return added;
}

/* Each corral is tried alone before their union, since small ones are quick and often cached. */
bool pz_has_corral_deadlock(corral_detector *s, const position *p, int moved) {
    const board *b = s->search_dir->board;
    if (!s->subproblems.slots &&
        !pz_state_table_init(&s->subproblems, s->arena, s->search_dir->key_words,
                             sizeof(subproblem))) {
        return false;
    }
    if (s->subproblems.count > MAX_CACHED) {
        pz_state_table_clear(&s->subproblems);
    }
    DECLARE_CELL_SET(area, b);
    DECLARE_CELL_SET(all, b);
    set_clear(b, all);
    int count = 0;
    for (int i = 0; i < 2 * DIRECTIONS; i++) {
        int side = b->next[moved][i % DIRECTIONS];
        int cell = i < DIRECTIONS ? side : b->next[side][(i + 1) % DIRECTIONS];
        if (has(p->open, cell) && !has(p->region, cell) && !has(all, cell)) {
            pz_flood(b, p->open, cell, area);
            set_union(b, all, all, area);
            count++;
            if (border_is_dead(s, p, area)) {
                return true;
            }
        }
    }
    return count > 0 && (add_neighbours(b, p, all) || count > 1) && border_is_dead(s, p, all);
}
