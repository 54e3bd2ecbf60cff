/* A two-sided search whose bounds are minimum-cost matchings: of the boxes to the goals, and of the
 * boxes to the cells where they started. */
#ifndef PZ_SOKOBAN_MATCHED_SIDES_H
#define PZ_SOKOBAN_MATCHED_SIDES_H

#include "sokoban/bounds/min_cost_matching.h"
#include "sokoban/engines/two_sided/two_sided.h"

/* The tables of one side's bound. The first worker builds them, and then all only read them. */
typedef struct {
    const int *height; /* see push_distances.h; NULL if walks are not counted */
    int last_height;   /* of the cell where the player ends */
    distances distances;
} side_tables;

typedef struct {
    side_tables tables;
    matching matching;
    int matched; /* the cost of the current position's matching */
} matched_side;

typedef struct {
    two_sided search;
    matched_side sides[SIDES];
} matched_sides;

/* The `open` function of such an engine, given its hooks but for `rank_of_start`. */
matched_sides *pz_matched_sides_open(solve_context *ctx, pz_arena *arena, two_sided_hooks hooks);

/* Its `join` function. */
void *pz_matched_sides_join(solve_context *ctx, pz_arena *arena, const void *opened);

static inline int first_count_left(const matched_side *d, int matched, int player) {
    return matched + (d->tables.height ? d->tables.last_height - d->tables.height[player] : 0);
}

/* Matches the position for both sides. False if it is dead, or the budget has expired. */
static inline bool match_both(matched_sides *m, const position *p, int first) {
    for (int i = 0; i < SIDES; i++) {
        matched_side *d = &m->sides[first ^ i];
        d->matched = pz_match(&d->matching, &d->tables.distances, p->boxes, p->player);
        if (d->matched == NO_MATCHING) {
            return false;
        }
    }
    return true;
}

/* The rank of a state with the boxes that were matched last. */
static inline int matched_rank(const matched_sides *m, int side, int first_count, int player) {
    const matched_side *own = &m->sides[side];
    const matched_side *other = &m->sides[!side];
    return 2 * first_count + first_count_left(own, own->matched, player) -
           first_count_left(other, other->matched, player);
}

/* Whether a state is worth reaching at this cost, if `left` of the first count remains. */
static inline bool is_promising(const two_sided *s, counts cost, int left, int rank) {
    counts least = {cost.first + left,
                    cost.second + (s->pushes_first && s->worker.breaks_ties ? left : 0)};
    return may_improve(&s->worker, least) && !is_too_late(&s->worker, rank);
}

/* Ranks the listed children of the position that was matched last, and drops the hopeless ones.
 * They are not matched themselves: a child's own bound is at least what the potentials give, and
 * its other bound at most what the parent's assignment would cost. */
static inline void estimate_ranks(matched_sides *m) {
    two_sided *s = &m->search;
    const search_direction *sd = direction_of_side(s, s->worker.side);
    const matched_side *ahead = &m->sides[s->worker.side];
    const matched_side *behind = &m->sides[!s->worker.side];
    int kept = 0;
    for (int i = 0; i < s->children.count; i++) {
        child c = s->children.items[i];
        int change = least_change(&ahead->matching, c.box,
                                  row_after(&ahead->tables.distances, sd, c.to, c.direction));
        int back = most_change(&behind->matching, c.box,
                               row_after(&behind->tables.distances, sd, c.to, c.direction));
        int left = first_count_left(ahead, ahead->matched + change, c.player);
        counts cost = cost_of_child(s, &c);
        c.rank = 2 * cost.first + left - first_count_left(behind, behind->matched + back, c.player);
        s->children.items[kept] = c;
        kept += change < NO_MATCHING / 4 && is_promising(s, cost, left, c.rank);
    }
    s->children.count = kept;
}

/* Matches the parent, which was queued on an estimate. If it is dead or its true rank is higher,
 * this deals with it, sets `went_well`, and returns false. */
static inline bool confirm_rank(matched_sides *m, const position *p, bool *went_well) {
    two_sided *s = &m->search;
    layer_worker *w = &s->worker;
    if (!match_both(m, p, w->side)) {
        *went_well = layer_close(w, s->parent);
        return false;
    }
    int rank = matched_rank(m, w->side, s->parent_cost.first, p->player);
    if (is_for_later(w, rank, s->parent_cost)) {
        *went_well = layer_postpone(w, s->parent, rank, s->parent_cost);
        return false;
    }
    return true;
}

#endif
