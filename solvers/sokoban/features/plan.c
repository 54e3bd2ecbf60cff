#include "sokoban/features/plan.h"

bool pz_plan_add(plan *pl, pz_arena *arena, const uint64_t *boxes, int player) {
    const board *b = pl->way->board;
    stage next = {.player = player, .boxes = set_new(arena, b), .size = set_size(b, boxes)};
    if (!next.boxes) {
        return false;
    }
    SET_EACH(b, next.boxes, boxes[tile])
    SET_EACH(b, pl->used, pl->used[tile] | boxes[tile])
    if (pl->stages.count > 0) {
        const stage *last = &pl->stages.items[pl->stages.count - 1];
        next.steps = last->steps + max_int(next.size - last->size, 1);
    }
    return PZ_APPEND(arena, &pl->stages, next);
}

bool pz_plan_begin(plan *pl, pz_arena *arena, const way *w) {
    *pl = (plan){.way = w,
                 .used = set_new(arena, w->board),
                 .slot_cell = PZ_NEW(arena, int, (size_t)w->board->box_count),
                 .slots_from = PZ_NEW_ZEROED(arena, uint64_t,
                                             (size_t)w->square_count * slot_words(w->board))};
    return pl->used && pl->slot_cell && pl->slots_from && pz_plan_add(pl, arena, pl->used, NO_CELL);
}

static void measure_from(plan *pl, const distances *d, stage *now, bool adds, int cell) {
    distance *least = &now->to_next[pl->way->square_of[cell]];
    int only = now->player == NO_CELL || now->player == cell
                   ? NO_STANCE
                   : stance_of(&d->sides, cell, now->player);
    for (int side = 0; side < DIRECTIONS; side++) {
        int stance = d->sides.of[cell].stance[side];
        for (int column = 0;
             stance != NO_STANCE && (only == NO_STANCE || only == stance) && column < d->width;
             column++) {
            distance pushes = stance_row(d, stance)[column];
            *least = pushes < *least ? pushes : *least;
            if (adds && pushes != UNREACHABLE) {
                set_add(slots_from(pl, cell), now->size + column);
            }
        }
    }
}

static bool measure_stage(plan *pl, pz_arena *scratch, stage *now, const stage *next) {
    const board *b = pl->way->board;
    CELL_SET(staying, b);
    CELL_SET(added, b);
    SET_EACH(b, staying, now->boxes[tile] & next->boxes[tile])
    SET_EACH(b, added, next->boxes[tile] & ~now->boxes[tile])
    way toward = *pl->way;
    toward.targets = added;
    distances d;
    if (!pz_distances_open(&d, scratch, &toward, staying, NULL)) {
        return false;
    }
    bool adds = next->size > now->size;
    FOR_EACH_CELL (cell, b, adds ? added[tile] : 0) {
        pl->slot_cell[now->size + d.target_of[cell]] = cell;
        set_add(slots_from(pl, cell), now->size + d.target_of[cell]);
    }
    for (int square = 0; square < toward.square_count; square++) {
        now->to_next[square] = UNREACHABLE;
        if (!has(staying, toward.cell_of[square])) {
            measure_from(pl, &d, now, adds, toward.cell_of[square]);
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
        now->to_next = PZ_NEW_ZEROED(arena, distance, (size_t)pl->way->square_count);
        measured = now->to_next &&
                   (i + 1 == pl->stages.count || measure_stage(pl, &scratch, now, now + 1));
        pz_arena_close(&scratch);
    }
    return measured;
}

bool pz_plan_without_order(plan *pl, pz_arena *arena, const way *w) {
    return pz_plan_begin(pl, arena, w) && pz_plan_add(pl, arena, w->targets, NO_CELL) &&
           pz_plan_finish(pl, arena);
}

plan_progress pz_plan_progress(const plan *pl, const uint64_t *boxes) {
    const board *b = pl->way->board;
    int index = (int)pl->stages.count - 1;
    while (!set_within(b, pl->stages.items[index].boxes, boxes)) {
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
