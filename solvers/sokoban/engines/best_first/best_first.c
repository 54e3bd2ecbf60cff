/* Greedy best-first search (Doran and Michie, 1966): the engine that finds solutions to crowded
 * levels, and to those where a packing plan can't be followed.
 *
 * It always expands the position with the lowest *priority*: the weighted sum of its matching
 * bound, the score of its patterns, and a *penalty* for such things as floor that is closed to the
 * player. Moves that it has often made are put off (move_counts.h). A search ends soon after it
 * has stopped improving, and the next one learns from its history (history.h). It discards only
 * dead positions, so an empty queue proves the level unsolvable, unless it aimed at a waypoint. */
#include "sokoban/engines/best_first/best_first.h"

#include "sokoban/engines/engines.h"

enum { TABLE_CREDIT = 200000 };

/* After a new best position, a search may go on for half as many expansions as it has made, plus
 * its *patience*. Each restart has more, so that in the end one search can exhaust a level. An
 * expansion with macro moves takes about three times as long. */
enum { FIRST_PATIENCE = 500, PATIENCE_PER_RESTART = 30, MACRO_SLOWDOWN = 3 };

/* The patterns of one expanded position in this many are counted. */
enum { SAMPLE_INTERVAL = 8 };

/* A history can hold the searches to a dead end, so it is forgotten after this many backward ones.
 */
enum { SEARCHES_PER_HISTORY = 70 };

/* Tests a position for deadlocks, and queues its moves. False when the engine must end. */
static bool expand(best_first *f, uint32_t id, const position *p) {
    push_search *s = &f->matched.search;
    const search_direction *sd = s->search_dir;
    const best_first_node *n = node_in(f, id);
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
    if (f->expansions % SAMPLE_INTERVAL == 0) {
        pz_count_patterns(&s->ctx->history->patterns, sd, p->boxes);
    }
    s->ctx->budget->progress.expanded++;
    return f->expansions <= f->last_expansion && pz_queue_moves(f, id, p, left);
}

/* A position whose penalty has risen goes back into the queue before its costly tests. Most such
 * positions never come out again. */
static bool examine(push_search *s, uint32_t id, position *p) {
    best_first *f = (best_first *)s;
    bool is_back_from_the_queue = s->moved == NO_CELL;
    if (is_back_from_the_queue) {
        if (node_in(f, id)->is_unplayed) {
            count_move(&f->played, s->search_dir->board, p->boxes, node_in(f, id)->moved);
        }
        return expand(f, id, p);
    }
    count_move(&f->played, s->search_dir->board, p->boxes, s->moved);
    if (!pz_admit_position(f, id, p, s->moved)) {
        return false;
    }
    const best_first_node *n = node_in(f, id);
    int rise = n->penalty - node_in(f, n->base.parent)->penalty;
    return rise > f->config.per_push
               ? queue_push(s, 0, id, 0, NO_PUSH, (int)s->open.best_rank + rise)
               : expand(f, id, p);
}

static bool enter_start(void *self, position *start) {
    best_first *f = self;
    uint32_t id = NO_STATE;
    return pz_enter_position(&f->matched.search, start, NO_STATE, 0, &id) &&
           (id == NO_STATE || (pz_admit_position(f, id, start, NO_CELL) && expand(f, id, start)));
}

/* Enters the positions on the path to one that an earlier search has reached. Then it expands
 * them, which may enter others by macro moves. */
static bool resume(best_first *f, pz_arena *arena, const position_record *end) {
    push_search *s = &f->matched.search;
    const search_direction *sd = s->search_dir;
    record_list path = {0};
    if (!pz_path_to(arena, end, &path)) {
        return false;
    }
    f->patience += (int64_t)path.count;
    uint32_t id = NO_STATE;
    for (size_t i = 0; i < path.count; i++) {
        if (!pz_enter_key(s, path.items[i]->key, id, 0, &id) || !pz_spend(s->ctx->budget, 16)) {
            return false;
        }
        if (id == NO_STATE) {
            break; /* two threads recorded this position at once, so the path has it twice */
        }
    }
    DECLARE_POSITION(p, sd->board);
    for (uint32_t each = 0, count = s->states.count; each < count; each++) {
        unpack_with_region(sd, state_key(&s->states, each), &p);
        if (!pz_admit_position(f, each, &p, NO_CELL) || !expand(f, each, &p)) {
            return false;
        }
    }
    return true;
}

static bool open_tables(best_first *f, solve_context *ctx, pz_arena *arena,
                        const search_direction *sd) {
    static const push_hooks to_the_end = {.node_size = sizeof(best_first_node),
                                          .proves = true,
                                          .never_reopens = true,
                                          .examine = examine};
    static const push_hooks to_a_waypoint = {
        .node_size = sizeof(best_first_node), .never_reopens = true, .examine = examine};
    const best_first_config *c = &f->config;
    const push_hooks *hooks = c->aim == TO_WAYPOINT ? &to_a_waypoint : &to_the_end;
    if (!pz_push_search_open(&f->matched.search, hooks, ctx, arena, sd) ||
        !pz_bound_open(&f->matched.bound, ctx, arena, sd)) {
        return false;
    }
    f->matched.bound.credit = TABLE_CREDIT;
    f->potentials = PZ_NEW_ZEROED(arena, known_potential, cell_count(sd->board) * DIRECTIONS);
    return f->potentials && pz_scorer_open(&f->scorer, arena, &ctx->history->patterns, sd,
                                           c->per_own_pattern, c->per_other_pattern);
}

static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    best_first *f = PZ_NEW_ZEROED(arena, best_first, 1);
    if (!f || !pz_open_history(ctx)) {
        return NULL;
    }
    f->random = (pz_random){(uint64_t)variant * 2 + sd->pulls};
    int restarts = variant % VARIANTS_PER_THREAD;
    if (sd->pulls && restarts % SEARCHES_PER_HISTORY == 0) {
        pz_forget_history(ctx->history);
    }
    f->best_priority = INT32_MAX;
    bool can_aim = ctx->history->waypoints[!sd->pulls].added > 0;
    f->config = pz_best_first_config(&f->random, can_aim);
    f->patience = FIRST_PATIENCE + (int64_t)PATIENCE_PER_RESTART * restarts;
    f->patience /= f->config.makes_macro_moves ? MACRO_SLOWDOWN : 1;
    leg chosen = {0};
    if (f->config.resumes || f->config.aim == TO_WAYPOINT) {
        chosen = pz_draw_leg(ctx->history->waypoints, sd, f->config.pairs_drawn, &f->random);
    }
    if (f->config.aim == TO_WAYPOINT && chosen.to) {
        sd = pz_aim_at(arena, sd, chosen.to);
    }
    bool is_ready = sd && open_tables(f, ctx, arena, sd) &&
                    (!f->config.resumes || resume(f, arena, chosen.from)) &&
                    pz_visit_starts(sd, enter_start, f);
    return is_ready ? f : NULL;
}

const engine pz_best_first = {.open = open_search, .run = pz_push_search_run};
