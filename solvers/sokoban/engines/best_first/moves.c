/* Evaluates the positions of a best-first search, and queues their moves. Every single push is
 * queued, with the penalty of the position before it. Of each box's macro moves only the most
 * promising is, with its own penalty: it takes a box past cells on which it would look bad. */
#include "sokoban/deadlocks/freeze.h"
#include "sokoban/engines/best_first/best_first.h"
#include "sokoban/engines/best_first/stuck_boxes.h"

/* A queue's rank is the priority, shifted to give the start this rank. */
enum { START_RANK = MAX_RANK / 4 * 3 };

/* A macro move that seems to split the floor is taken to close this many cells. */
enum { CELLS_PER_SPLIT = 4 };

/* The position that is being expanded. */
typedef struct {
    best_first *search;
    uint32_t id;
    const position *position;
    int bound;
} parent;

static int penalty_of(const best_first *f, const position *p) {
    const best_first_config *c = &f->config;
    const search_direction *sd = f->matched.search.search_dir;
    pz_budget *budget = f->matched.search.ctx->budget;
    const board *b = sd->board;
    DECLARE_CELL_SET(closed, b);
    set_difference(b, closed, p->open, p->region);
    int penalty = c->per_closed_cell * set_size(b, closed);
    if (c->per_region > 0) {
        penalty += c->per_region * pz_count_regions(b, closed);
    }
    if (c->per_box_off_target > 0) {
        penalty += c->per_box_off_target * (b->box_count - count_common(b, p->boxes, sd->targets));
    }
    if (c->per_box_on_source > 0) {
        penalty += c->per_box_on_source * count_common(b, p->boxes, sd->sources);
    }
    if (c->per_stuck_box > 0) {
        penalty += c->per_stuck_box * pz_count_stuck_boxes(budget, sd, p);
    }
    pz_count_steps(budget, 50 + 16 * (size_t)b->tiles);
    return penalty;
}

bool pz_admit_position(best_first *f, uint32_t id, const position *p, int moved) {
    push_search *s = &f->matched.search;
    pz_position_prefetch(s->ctx->reached.set, state_key(&s->states, id));
    int penalty = penalty_of(f, p);
    sighting seen = pz_record_state(s->ctx, s->search_dir, &s->states, id);
    best_first_node *n = node_in(f, id);
    n->penalty = penalty + (seen == SEEN_BEFORE && moved != NO_CELL ? f->config.if_seen : 0);
    n->moved = moved;
    n->is_unplayed = false;
    return seen != DIRECTIONS_MET;
}

/* least_change for a box whose last step is in `direction`. Many boxes can reach the same cells. */
static int bound_change_to(best_first *f, int box, int to, int direction) {
    const matching_bound *lb = &f->matched.bound;
    const matching *m = &lb->matching;
    known_potential *known = &f->potentials[to * DIRECTIONS + direction];
    if (known->expansion != (uint32_t)f->expansions) {
        const distance *row = row_after(lb->table, lb->search_dir, to, direction);
        *known = (known_potential){box_potential(m->target_potential, row, m->size),
                                   (uint32_t)f->expansions};
    }
    return known->potential - matched_potential(m, box);
}

/* The priority after a move, without any penalty. */
static int priority_after(const parent *from, int box, int to, int bound_change) {
    best_first *f = from->search;
    const best_first_config *c = &f->config;
    const board *b = f->matched.search.search_dir->board;
    int score = pz_score_after_move(&f->scorer, box, to);
    return priority_of(f, max_int(from->bound + bound_change, 0), score, 0) +
           c->per_familiarity * familiarity(&f->played, b, from->position->boxes, box, to) +
           (c->noise > 0 ? random_between(&f->random, 0, c->noise) : 0);
}

static int rank_of(const best_first *f, int priority) {
    return max_int(START_RANK + priority - f->start_priority, 0);
}

static bool queue_single_push(const parent *from, int box, int direction) {
    best_first *f = from->search;
    int to = f->matched.search.search_dir->board->next[box][direction];
    int change = bound_change_to(f, box, to, direction);
    if (change >= NO_MATCHING / 4) {
        return true;
    }
    int priority = priority_after(from, box, to, change | 1) + node_in(f, from->id)->penalty;
    return queue_push(&f->matched.search, 0, from->id, box, direction, rank_of(f, priority));
}

/* What can be told of a placement's penalty from the cells around it. `lifted` lacks the box. */
static int likely_penalty(const best_first *f, const position *lifted, const box_placement *at) {
    const best_first_config *c = &f->config;
    const search_direction *sd = f->matched.search.search_dir;
    bool splits = sides_in(sd->board, lifted->open, at->cell) != at->sides;
    return (splits ? c->per_region + CELLS_PER_SPLIT * c->per_closed_cell : 0) -
           (has(sd->targets, at->cell) ? c->per_box_off_target : 0);
}

static bool freezes(const search_direction *sd, position *lifted, int to) {
    set_flip(lifted->boxes, to);
    bool is_dead = is_freeze_deadlock(sd, lifted->boxes, to);
    set_flip(lifted->boxes, to);
    return is_dead;
}

/* The best placement of a box that is two or more pushes away, or NULL. Sets `priority` to its
 * priority without the penalty. */
static const box_placement *best_placement(const parent *from, position *lifted, int box,
                                           int *priority) {
    best_first *f = from->search;
    const search_direction *sd = f->matched.search.search_dir;
    box_paths *paths = &f->matched.search.ctx->paths;
    pz_find_box_paths(paths, sd, from->position, box, (path_limits){0});
    const box_placement *best = NULL;
    int least = INT32_MAX;
    for (const box_placement *at = paths->placements; at < paths->placements + paths->count; at++) {
        int change =
            at->pushes < 2 ? NO_MATCHING : bound_change_to(f, box, at->cell, at->direction);
        if (change >= NO_MATCHING / 4) {
            continue;
        }
        int known = priority_after(from, box, at->cell, change);
        int estimate = known + likely_penalty(f, lifted, at);
        if (estimate < least && !freezes(sd, lifted, at->cell)) {
            least = estimate;
            best = at;
            *priority = known;
        }
    }
    pz_count_steps(paths->budget, (size_t)paths->count * 16);
    return best;
}

/* The position is entered at once, since a queue entry has no room for a macro move. */
static bool queue_macro_move(const parent *from, int box) {
    best_first *f = from->search;
    push_search *s = &f->matched.search;
    const board *b = s->search_dir->board;
    DECLARE_POSITION(p, b);
    place_boxes(b, &p, from->position->boxes);
    flip_box(&p, box);
    int priority = 0;
    const box_placement *best = best_placement(from, &p, box, &priority);
    if (!best) {
        return true;
    }
    int to = best->cell;
    flip_box(&p, to);
    normalise_player(b, &p, player_at_placement(s->search_dir, best));
    uint32_t id = NO_STATE;
    if (!pz_spend(s->ctx->budget, 48 + 12 * (size_t)b->tiles) ||
        !pz_enter_position(s, &p, from->id, 0, &id)) {
        return false;
    }
    if (id == NO_STATE || !pz_admit_position(f, id, &p, to)) {
        return id == NO_STATE;
    }
    node_in(f, id)->is_unplayed = true;
    return queue_push(s, 0, id, 0, NO_PUSH, rank_of(f, priority + node_in(f, id)->penalty));
}

bool pz_queue_moves(best_first *f, uint32_t id, const position *p, int bound) {
    const search_direction *sd = f->matched.search.search_dir;
    const parent from = {f, id, p, bound};
    DECLARE_CELL_SET(boxes, sd->board);
    DECLARE_CELL_SET(movable, sd->board);
    choose_boxes(f->matched.search.ctx, sd, p, true, boxes);
    set_clear(sd->board, movable);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL_WHERE (
            box, tile, sd->board,
            boxes[tile] ? boxes[tile] & movable_boxes(sd, p->boxes, p->region, tile, direction)
                        : 0) {
            set_add(movable, box);
            if (!queue_single_push(&from, box, direction)) {
                return false;
            }
        }
    }
    FOR_EACH_CELL_WHERE (box, tile, sd->board, f->config.makes_macro_moves ? movable[tile] : 0) {
        if (!queue_macro_move(&from, box)) {
            return false;
        }
    }
    return true;
}
