/* Stores a packing plan, builds the distance tables of its stages, and measures progress along
 * it. */
#include "sokoban/engines/fess/packing_plan.h"

bool pz_plan_add(plan *pl, pz_arena *arena, const uint64_t *boxes, int player) {
    const board *b = pl->search_dir->board;
    stage next = {.player = player, .boxes = set_new(arena, b), .size = set_size(b, boxes)};
    if (!next.boxes) {
        return false;
    }
    set_copy(b, next.boxes, boxes);
    set_union(b, pl->used, pl->used, boxes);
    if (pl->stages.count > 0) {
        const stage *last = &pl->stages.items[pl->stages.count - 1];
        next.steps = last->steps + max_int(next.size - last->size, 1);
    }
    return PZ_APPEND(arena, &pl->stages, next);
}

bool pz_plan_begin(plan *pl, pz_arena *arena, const search_direction *sd) {
    *pl = (plan){.search_dir = sd,
                 .used = set_new(arena, sd->board),
                 .slot_cell = PZ_NEW(arena, int, (size_t)sd->board->box_count),
                 .slots_from = PZ_NEW_ZEROED(arena, uint64_t,
                                             (size_t)sd->square_count * slot_words(sd->board))};
    return pl->used && pl->slot_cell && pl->slots_from && pz_plan_add(pl, arena, pl->used, NO_CELL);
}

/* Sets the stage's `to_next` for one cell and, if the next stage `adds` boxes, the cell's slots. */
static void measure_from(plan *pl, const distances *d, stage *now, bool adds, int cell) {
    distance *least = &now->to_next[pl->search_dir->square_of[cell]];
    int only = now->player == NO_CELL || now->player == cell
                   ? NO_BOX_STATE
                   : box_state_of(&d->box_states, cell, now->player);
    for (int side = 0; side < DIRECTIONS; side++) {
        int box_state = d->box_states.of[cell].by_side[side];
        for (int column = 0; box_state != NO_BOX_STATE &&
                             (only == NO_BOX_STATE || only == box_state) && column < d->width;
             column++) {
            distance pushes = box_state_row(d, box_state)[column];
            *least = pushes < *least ? pushes : *least;
            if (adds && pushes != UNREACHABLE) {
                set_add(slots_from(pl, cell), now->size + column);
            }
        }
    }
}

static bool measure_stage(plan *pl, pz_arena *scratch, stage *now, const stage *next) {
    const board *b = pl->search_dir->board;
    DECLARE_CELL_SET(staying, b);
    DECLARE_CELL_SET(added, b);
    set_intersection(b, staying, now->boxes, next->boxes);
    set_difference(b, added, next->boxes, now->boxes);
    search_direction to_next_stage = *pl->search_dir;
    to_next_stage.targets = added;
    distances d;
    if (!pz_distances_open(&d, scratch, &to_next_stage, staying, NULL)) {
        return false;
    }
    bool adds = next->size > now->size;
    FOR_EACH_CELL_WHERE (cell, tile, b, adds ? added[tile] : 0) {
        pl->slot_cell[now->size + d.target_of[cell]] = cell;
        set_add(slots_from(pl, cell), now->size + d.target_of[cell]);
    }
    for (int square = 0; square < to_next_stage.square_count; square++) {
        now->to_next[square] = UNREACHABLE;
        if (!has(staying, to_next_stage.cell_of[square])) {
            measure_from(pl, &d, now, adds, to_next_stage.cell_of[square]);
        }
        if (!pz_spend(scratch->budget, 2 + (size_t)d.width)) {
            return false;
        }
    }
    return true;
}

bool pz_plan_finish(plan *pl, pz_arena *arena) {
    bool measured = true;
    for (size_t i = 0; measured && i < pl->stages.count; i++) {
        stage *now = &pl->stages.items[i];
        pz_arena scratch = pz_arena_open(arena->budget);
        now->to_next = PZ_NEW_ZEROED(arena, distance, (size_t)pl->search_dir->square_count);
        measured = now->to_next &&
                   (i + 1 == pl->stages.count || measure_stage(pl, &scratch, now, now + 1));
        pz_arena_close(&scratch);
    }
    return measured;
}

bool pz_plan_without_order(plan *pl, pz_arena *arena, const search_direction *sd) {
    return pz_plan_begin(pl, arena, sd) && pz_plan_add(pl, arena, sd->targets, NO_CELL) &&
           pz_plan_finish(pl, arena);
}

plan_progress pz_plan_progress(const plan *pl, const uint64_t *boxes) {
    const board *b = pl->search_dir->board;
    int index = (int)pl->stages.count - 1;
    while (!is_subset(b, pl->stages.items[index].boxes, boxes)) {
        index--;
    }
    const stage *now = &pl->stages.items[index];
    const stage *next = stage_after(pl, index);
    int ahead = 0;
    for (int tile = 0; next->size > now->size && tile < b->tiles; tile++) {
        for (uint64_t cells = boxes[tile] & next->boxes[tile] & ~now->boxes[tile]; cells;
             cells &= cells - 1) {
            ahead++;
        }
    }
    return (plan_progress){index, now->steps + ahead, now->size + ahead};
}
