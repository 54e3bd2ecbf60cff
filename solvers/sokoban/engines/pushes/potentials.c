/* Tabulates the potentials of a matching. */
#include "sokoban/engines/pushes/potentials.h"

void pz_update_potentials(potentials *pr, const search_direction *sd, const distances *table,
                          const matching *m) {
    pr->box_states = &table->box_states;
    for (int box_state = 0; box_state < table->box_states.state_count; box_state++) {
        pr->of[box_state] =
            box_potential(m->target_potential, box_state_row(table, box_state), m->size);
    }
    set_clear(sd->board, pr->tight);
    FOR_EACH_CELL_WHERE (target, tile, sd->board,
                         sd->targets[tile] & ~(table->fixed ? table->fixed[tile] : 0)) {
        pr->target_potential[target] = m->target_potential[table->target_of[target]];
        for (int side = 0; side < DIRECTIONS; side++) {
            int box_state = table->box_states.of[target].by_side[side];
            if (box_state != NO_BOX_STATE && pr->of[box_state] == -pr->target_potential[target]) {
                set_add(pr->tight, target);
            }
        }
    }
    pz_count_steps(m->budget, (size_t)table->box_states.state_count * (size_t)(2 + m->size / 4));
}

typedef struct {
    potentials *potentials;
    const search_direction *search_dir;
    distances table;
    matching matching;
} start_matcher;

static bool keep_if_cheapest(void *context, position *start) {
    start_matcher *p = context;
    int total = pz_match(&p->matching, &p->table, start->boxes, start->player);
    if (total < p->potentials->total) {
        p->potentials->total = total;
        pz_update_potentials(p->potentials, p->search_dir, &p->table, &p->matching);
    }
    return pz_spend(p->matching.budget, 1);
}

/* `of` has room for any floor: a cell has at most one box state more than it has sides. */
bool pz_potentials_open(potentials *pr, pz_arena *arena, const search_direction *sd) {
    const board *b = sd->board;
    *pr = (potentials){.of = PZ_NEW(arena, int, (DIRECTIONS + 1) * (size_t)b->floor_count),
                       .tight = set_new(arena, b),
                       .target_potential = PZ_NEW(arena, int, cell_count(b)),
                       .total = NO_MATCHING};
    pz_arena scratch = pz_arena_open(arena->budget);
    start_matcher p = {.potentials = pr, .search_dir = sd};
    bool succeeded = pr->of && pr->tight && pr->target_potential &&
                     pz_distances_open(&p.table, &scratch, sd, NULL, NULL) &&
                     pz_matching_open(&p.matching, &scratch, sd) &&
                     pz_visit_starts(sd, keep_if_cheapest, &p);
    pr->box_states = sd->box_states;
    pz_arena_close(&scratch);
    return succeeded;
}
