/* The matching bound, with its cache of distance tables for sets of frozen boxes. */
#include "sokoban/engines/matching_bound.h"

#include "sokoban/deadlocks/freeze.h"

/* Each position adds to `credit`, and building a table subtracts its work. So tables take only a
 * fraction of a search's time, and a search of under TRIAL_POSITIONS builds none. */
enum { CREDIT_PER_POSITION = 64, TRIAL_POSITIONS = 2000 };

bool pz_bound_open(matching_bound *lb, solve_context *ctx, pz_arena *arena,
                   const search_direction *sd) {
    *lb = (matching_bound){.ctx = ctx, .arena = arena, .search_dir = sd};
    lb->credit =
        ctx->parts & USE_DELAYED_START ? -CREDIT_PER_POSITION * TRIAL_POSITIONS : INT32_MAX;
    return pz_distances_open(&lb->bare, arena, sd, NULL, NULL) &&
           pz_matching_open(&lb->matching, arena, sd) &&
           pz_state_table_init(&lb->with_fixed, arena, (size_t)sd->board->tiles,
                               sizeof(distances *));
}

static const distances *build_table(matching_bound *lb, const uint64_t *frozen, uint32_t hash) {
    const board *b = lb->search_dir->board;
    int64_t work_before = pz_work_done(lb->ctx->budget);
    uint64_t *fixed = set_new(lb->arena, b);
    distances *table = PZ_NEW(lb->arena, distances, 1);
    uint32_t id = NO_STATE;
    if (fixed && table) {
        set_copy(b, fixed, frozen);
        if (pz_distances_open(table, lb->arena, lb->search_dir, fixed, NULL)) {
            id = pz_state_table_add(&lb->with_fixed, fixed, hash);
        }
    }
    if (id == NO_STATE) {
        lb->credit = INT64_MIN / 2;
        return &lb->bare;
    }
    lb->credit -= pz_work_done(lb->ctx->budget) - work_before;
    *(const distances **)state_data(&lb->with_fixed, id) = table;
    return table;
}

static const distances *table_for(matching_bound *lb, const uint64_t *frozen) {
    uint32_t hash = state_hash(&lb->with_fixed, frozen);
    uint32_t id = state_find(&lb->with_fixed, frozen, hash);
    if (id != NO_STATE) {
        return *(const distances **)state_data(&lb->with_fixed, id);
    }
    return lb->credit > 0 ? build_table(lb, frozen, hash) : &lb->bare;
}

int pz_bound_of(matching_bound *lb, const position *p) {
    const search_direction *sd = lb->search_dir;
    DECLARE_CELL_SET(frozen, sd->board);
    lb->table = &lb->bare;
    lb->credit += CREDIT_PER_POSITION;
    if (lb->ctx->parts & USE_FIXED_BOXES && (lb->credit > 0 || lb->with_fixed.count > 0) &&
        sets_intersect(sd->board, p->boxes, sd->targets) && find_frozen(sd, p->boxes, frozen)) {
        if (!is_subset(sd->board, frozen, sd->targets)) {
            return NO_MATCHING;
        }
        lb->table = table_for(lb, frozen);
    }
    return pz_match(&lb->matching, lb->table, p->boxes, p->player);
}
