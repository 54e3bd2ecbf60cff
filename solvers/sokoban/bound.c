#include "sokoban/bound.h"

#include "sokoban/freeze.h"

/* Each position earns some credit and each table spends it, so that the tables never take more than
 * a part of a search's time, and a short search builds none. */
enum { CREDIT_PER_POSITION = 64, TRIAL_POSITIONS = 2000 };

bool pz_bound_open(bound *lb, task *t, pz_arena *arena, const way *w, const int *height) {
    *lb = (bound){.task = t, .arena = arena, .way = w, .height = height};
    lb->credit = t->parts & USE_SHORT_TRIAL ? -CREDIT_PER_POSITION * TRIAL_POSITIONS : INT32_MAX;
    return pz_distances_open(&lb->bare, arena, w, NULL, height) &&
           pz_matching_open(&lb->matching, arena, w) &&
           pz_state_table_init(&lb->with_fixed, arena, (size_t)w->board->tiles,
                               sizeof(distances *));
}

static const distances *build_table(bound *lb, const uint64_t *frozen, uint32_t hash) {
    const board *b = lb->way->board;
    int64_t work_before = pz_work_done(lb->task->budget);
    uint64_t *fixed = set_new(lb->arena, b);
    distances *table = PZ_NEW(lb->arena, distances, 1);
    uint32_t id = NO_STATE;
    if (fixed && table) {
        SET_EACH(b, fixed, frozen[tile])
        id = pz_distances_open(table, lb->arena, lb->way, fixed, lb->height)
                 ? pz_state_table_add(&lb->with_fixed, fixed, hash)
                 : NO_STATE;
    }
    if (id == NO_STATE) {
        lb->credit = INT64_MIN / 2;
        return &lb->bare;
    }
    lb->credit -= pz_work_done(lb->task->budget) - work_before;
    return *(const distances **)state_data(&lb->with_fixed, id) = table;
}

static const distances *table_for(bound *lb, const uint64_t *frozen) {
    uint32_t hash = state_hash(&lb->with_fixed, frozen);
    uint32_t id = state_find(&lb->with_fixed, frozen, hash);
    if (id != NO_STATE) {
        return *(const distances **)state_data(&lb->with_fixed, id);
    }
    return lb->credit > 0 ? build_table(lb, frozen, hash) : &lb->bare;
}

int pz_bound_of(bound *lb, const position *p) {
    const way *w = lb->way;
    CELL_SET(frozen, w->board);
    lb->table = &lb->bare;
    lb->credit += CREDIT_PER_POSITION;
    if (lb->task->parts & USE_FIXED_BOXES && (lb->credit > 0 || lb->with_fixed.count > 0) &&
        sets_meet(w->board, p->boxes, w->targets) && find_frozen(w, p->boxes, frozen)) {
        if (!set_within(w->board, frozen, w->targets)) {
            return NO_MATCHING;
        }
        lb->table = table_for(lb, frozen);
    }
    return pz_match(&lb->matching, lb->table, p->boxes, p->player);
}
