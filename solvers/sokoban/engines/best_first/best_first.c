/* Greedy best-first search (Doran and Michie, 1966) over single pushes or pulls: an engine that
 * finds solutions to crowded levels, where few macro moves exist and a packing plan can't be
 * followed.
 *
 * It always expands the position with the lowest *priority*: the weighted sum of its matching
 * bound, the score of its patterns, and a *penalty* for such things as floor that is closed to the
 * player. Pushes that it has often made are put off (move_counts.h). A search ends soon after it
 * has stopped improving, and the next one learns from its history (history.h). It discards only
 * dead positions, so an empty queue proves the level unsolvable, unless it aimed at a waypoint. */
#include "sokoban/board/move_counts.h"
#include "sokoban/engines/best_first/best_first_config.h"
#include "sokoban/engines/best_first/history.h"
#include "sokoban/engines/engines.h"
#include "sokoban/engines/pushes/push_optimal.h"

enum { TABLE_CREDIT = 200000 };

/* After a new best position, a search may go on for half as many expansions as it has made, plus
 * its *patience*. Each restart has more, so that in the end one search can exhaust a level. */
enum { FIRST_PATIENCE = 500, PATIENCE_PER_RESTART = 10 };

/* A queue's rank is the priority, shifted to give the start this rank. */
enum { START_RANK = MAX_RANK / 4 * 3 };

/* The most of the path to a waypoint that a search may aim short of it, in percent. */
enum { MAX_PERCENT_SHORT = 60 };

typedef struct {
    push_node base;
    int penalty;
    int moved; /* the cell of the box that moved last, or NO_CELL */
} node;

typedef struct {
    matched_search matched;
    best_first_config config;
    pz_random random;
    pattern_scorer scorer;
    int start_priority, best_priority;
    int64_t expansions, patience;
    int64_t last_expansion; /* it ends after this one, unless it finds a better position first */
    waypoint *own_waypoint; /* NULL until it has set one */
    move_counts played;
} best_first;

static node *node_in(const best_first *f, uint32_t id) {
    return (node *)node_of(&f->matched.search, id);
}

static int count_boxes_on(const board *b, const position *p, const uint64_t *cells) {
    DECLARE_CELL_SET(boxes, b);
    set_intersection(b, boxes, p->boxes, cells);
    return set_size(b, boxes);
}

static int penalty_of(const best_first *f, const position *p) {
    const best_first_config *c = &f->config;
    const search_direction *sd = f->matched.search.search_dir;
    const board *b = sd->board;
    DECLARE_CELL_SET(closed, b);
    set_difference(b, closed, p->open, p->region);
    int penalty = c->per_closed_cell * set_size(b, closed);
    if (c->per_region > 0) {
        penalty += c->per_region * pz_count_regions(b, closed);
    }
    if (c->per_box_off_target > 0) {
        penalty += c->per_box_off_target * (b->box_count - count_boxes_on(b, p, sd->targets));
    }
    if (c->per_box_on_source > 0) {
        penalty += c->per_box_on_source * count_boxes_on(b, p, sd->sources);
    }
    pz_count_steps(f->matched.search.ctx->budget, 50 + 16 * (size_t)b->tiles);
    return penalty;
}

static int priority_of(const best_first *f, int left, int pattern_score, int penalty) {
    return f->config.per_push * left + pattern_score / PATTERN_SCORE_UNIT + penalty;
}

/* A push is queued with the penalty of the position before it. */
static bool queue_pushes(best_first *f, uint32_t id, const position *p, int left) {
    push_search *s = &f->matched.search;
    const search_direction *sd = s->search_dir;
    int penalty = node_in(f, id)->penalty;
    DECLARE_CELL_SET(boxes, sd->board);
    choose_boxes(s->ctx, sd, p, true, boxes);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL_WHERE (
            box, tile, sd->board,
            boxes[tile] ? boxes[tile] & movable_boxes(sd, p->boxes, p->region, tile, direction)
                        : 0) {
            int change = bound_change(&f->matched.bound, box, direction);
            if (change >= NO_MATCHING / 4) {
                continue;
            }
            int to = sd->board->next[box][direction];
            int score = pz_score_after_move(&f->scorer, box, to);
            int priority = priority_of(f, max_int(left + (change | 1), 0), score, penalty);
            priority +=
                f->config.per_familiarity * familiarity(&f->played, sd->board, p->boxes, box, to);
            priority += f->config.noise > 0 ? random_between(&f->random, 0, f->config.noise) : 0;
            int rank = max_int(START_RANK + priority - f->start_priority, 0);
            if (!queue_push(s, 0, id, box, direction, rank)) {
                return false;
            }
        }
    }
    return true;
}

/* Tests a position for deadlocks, and queues its pushes. False when the engine must end. */
static bool expand(best_first *f, uint32_t id, const position *p) {
    push_search *s = &f->matched.search;
    const search_direction *sd = s->search_dir;
    const node *n = node_in(f, id);
    pz_count_steps(s->ctx->budget, 100 + 16 * (size_t)(sd->board->box_count + sd->board->tiles));
    if (n->moved != NO_CELL && is_corral_deadlock(s->ctx, sd, p, n->moved)) {
        return true;
    }
    int left = pz_bound_of(&f->matched.bound, p);
    if (left == NO_MATCHING) {
        return pz_spend(s->ctx->budget, 1);
    }
    if (left == 0 && f->config.aim != TO_WAYPOINT && is_finished(sd, p)) {
        pz_offer_state(s->ctx, sd, &s->states, id);
        return false;
    }
    int priority = priority_of(f, left, pz_score_patterns(&f->scorer, p->boxes), n->penalty);
    if (f->expansions++ == 0) {
        f->start_priority = priority;
    }
    if (priority < f->best_priority) {
        f->best_priority = priority;
        f->last_expansion = f->expansions * 3 / 2 + f->patience;
        pz_note_best_position(s->ctx, sd, p->boxes, state_key(&s->states, id), &f->own_waypoint);
    }
    s->ctx->budget->progress.expanded++;
    return f->expansions <= f->last_expansion && queue_pushes(f, id, p, left);
}

/* Completes the node of a new position, and records it. False if the two directions meet there. */
static bool admit(best_first *f, uint32_t id, const position *p, int moved) {
    push_search *s = &f->matched.search;
    node *n = node_in(f, id);
    n->moved = moved;
    n->penalty = penalty_of(f, p);
    return !pz_meet(s->ctx, s->search_dir, &s->states, id);
}

/* A position whose penalty has risen goes back into the queue before its costly tests. Most such
 * positions never come out again. */
static bool examine(push_search *s, uint32_t id, position *p) {
    best_first *f = (best_first *)s;
    bool is_back_from_the_queue = s->moved == NO_CELL;
    if (is_back_from_the_queue) {
        return expand(f, id, p);
    }
    count_move(&f->played, s->search_dir->board, p->boxes, s->moved);
    if (!admit(f, id, p, s->moved)) {
        return false;
    }
    const node *n = node_in(f, id);
    int rise = n->penalty - node_in(f, n->base.parent)->penalty;
    return rise > f->config.per_push
               ? queue_push(s, 0, id, 0, NO_PUSH, (int)s->open.best_rank + rise)
               : expand(f, id, p);
}

/* Enters and expands a position that does not come from the queue. */
static bool enter(best_first *f, const position *p, uint32_t parent, uint32_t *id) {
    return pz_enter_position(&f->matched.search, p, parent, 0, id) &&
           (*id == NO_STATE || (admit(f, *id, p, NO_CELL) && expand(f, *id, p)));
}

static bool enter_start(void *self, position *start) {
    return enter(self, start, NO_STATE, &(uint32_t){0});
}

/* Enters the path to a waypoint of the search's own direction, up to a random point that is more
 * often late than early. */
static bool resume(best_first *f, pz_arena *arena) {
    push_search *s = &f->matched.search;
    const search_direction *sd = s->search_dir;
    const position_record *end =
        pz_draw_waypoint(&s->ctx->history->waypoints[sd->pulls], &f->random);
    record_list path = {0};
    if (!pz_path_to(arena, end, &path)) {
        return false;
    }
    int count = random_between(&f->random, 0, (int)path.count);
    count = max_int(count, random_between(&f->random, 0, (int)path.count));
    f->patience += count;
    DECLARE_POSITION(p, sd->board);
    uint32_t id = NO_STATE;
    for (int i = 0; i < count; i++) {
        unpack_with_region(sd, path.items[i]->key, &p);
        if (!enter(f, &p, id, &id) || !pz_spend(s->ctx->budget, 16)) {
            return false;
        }
        if (id == NO_STATE) {
            break; /* two threads recorded this position at once, so the path has it twice */
        }
    }
    return true;
}

/* Draws the settings, and returns the direction with the targets that they aim at. NULL if there is
 * no memory. */
static const search_direction *draw_settings(best_first *f, search_history *history,
                                             pz_arena *arena, const search_direction *sd) {
    const position_record *aim = pz_draw_waypoint(&history->waypoints[!sd->pulls], &f->random);
    f->config = pz_best_first_config(&f->random, aim != NULL);
    if (!aim || f->config.aim != TO_WAYPOINT) {
        return sd;
    }
    int percent_short = f->config.aims_short ? MAX_PERCENT_SHORT : 0;
    return pz_aim_at(arena, sd, pz_draw_ancestor(aim, percent_short, &f->random));
}

static bool open_tables(best_first *f, solve_context *ctx, pz_arena *arena,
                        const search_direction *sd) {
    static const push_hooks to_the_end = {
        .node_size = sizeof(node), .proves = true, .never_reopens = true, .examine = examine};
    static const push_hooks to_a_waypoint = {
        .node_size = sizeof(node), .never_reopens = true, .examine = examine};
    const best_first_config *c = &f->config;
    const push_hooks *hooks = c->aim == TO_WAYPOINT ? &to_a_waypoint : &to_the_end;
    if (!pz_push_search_open(&f->matched.search, hooks, ctx, arena, sd) ||
        !pz_bound_open(&f->matched.bound, ctx, arena, sd)) {
        return false;
    }
    f->matched.bound.credit = TABLE_CREDIT;
    return pz_scorer_open(&f->scorer, arena, &ctx->history->patterns, sd, c->per_own_pattern,
                          c->per_other_pattern);
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    best_first *f = PZ_NEW_ZEROED(arena, best_first, 1);
    if (!f || !pz_open_history(ctx)) {
        return NULL;
    }
    f->random = (pz_random){(uint64_t)variant * 2 + sd->pulls};
    f->best_priority = INT32_MAX;
    f->patience = FIRST_PATIENCE + (int64_t)PATIENCE_PER_RESTART * (variant % VARIANTS_PER_THREAD);
    sd = draw_settings(f, ctx->history, arena, sd);
    bool is_ready = sd && open_tables(f, ctx, arena, sd) &&
                    (!f->config.resumes || resume(f, arena)) && pz_visit_starts(sd, enter_start, f);
    return is_ready ? f : NULL;
}

const engine pz_best_first = {.open = open_search, .run = pz_push_search_run};
