/* What planner.c and plan_rules.c share while they make a plan. */
#ifndef PZ_PUZZLESCRIPT_PLANNER_H
#define PZ_PUZZLESCRIPT_PLANNER_H

#include "puzzlescript/plan/plan.h"

typedef PZ_ARRAY(ps_place) place_list;

typedef struct {
    ps_plan *plan;
    pz_arena *arena; /* the plan's */
    pz_arena scratch;
    bool has_failed; /* the budget refused something; what was made since is not to be used */
    ps_effects effects;
    ps_relevance relevance;
    ps_place *plane_of_kind;
    ps_place tags_of_layer[PZ_PUZZLESCRIPT_MAX_LAYERS];
    place_list list; /* the one that is being made */
} planner;

/* Fills in the plan's two phases. */
void pz_ps_plan_rules(planner *p);

static inline ps_place plane_of(const planner *p, size_t fact) {
    return p->plane_of_kind[p->relevance.kind_of[fact]];
}

static inline bool is_fixed(const planner *p, size_t fact) {
    return p->effects.facts[fact].is_fixed;
}

/* Whether each of the facts is fixed, or can't occur. */
static inline bool are_fixed(const planner *p, ps_facts facts) {
    bool all = true;
    for (size_t i = 0; i < facts.count; i++) {
        all = all && (is_fixed(p, facts.items[i]) || !plane_of(p, facts.items[i]));
    }
    return all;
}

/* Zeroed memory that lasts as long as the plan. */
static inline void *plan_memory(planner *p, size_t count, size_t size) {
    void *memory = p->has_failed ? NULL : pz_alloc_zeroed(p->arena, count, size);
    p->has_failed = !memory;
    return memory;
}

static inline void append_place(planner *p, ps_place place) {
    p->has_failed = p->has_failed || !PZ_APPEND(&p->scratch, &p->list, place);
}

/* Appends a place unless the list has it from `first` on. */
static inline void append_new_place(planner *p, size_t first, ps_place place) {
    for (size_t i = first; i < p->list.count; i++) {
        if (p->list.items[i] == place) {
            return;
        }
    }
    append_place(p, place);
}

/* Moves the list into the plan. */
static inline ps_places take_list(planner *p) {
    size_t count = p->list.count;
    ps_place *items = count > 0 ? plan_memory(p, count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < count; i++) {
        items[i] = p->list.items[i];
    }
    p->list.count = 0;
    return (ps_places){items, items ? count : 0};
}

/* Sets the cells from which `steps` steps in a direction stay on the board. */
static inline void set_cells_with_room(const ps_plan *plan, int direction, int steps,
                                       uint64_t *cells) {
    pz_pos step = neighbour((pz_pos){0, 0}, direction);
    int first_row = max_int(0, -step.row * steps);
    int end_row = plan->rows - max_int(0, step.row * steps);
    int end_col = plan->cols - max_int(0, step.col * steps);
    for (int col = max_int(0, -step.col * steps); col < end_col; col++) {
        size_t column = (size_t)col * (size_t)plan->rows;
        for (int row = first_row; row < end_row;) {
            size_t cell = column + (size_t)row;
            int count = min_int(end_row - row, 64 - (int)(cell % 64));
            cells[cell / 64] |= UINT64_MAX >> (64 - count) << cell % 64;
            row += count;
        }
    }
}

#endif
