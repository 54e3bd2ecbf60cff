#include "sokoban/features/features.h"

#include "sokoban/freeze.h"

enum { FAR = 60 };

bool pz_judge_open(judge *j, task *t, pz_arena *arena, const way *w) {
    size_t squares = (size_t)w->square_count;
    *j = (judge){.task = t,
                 .arena = arena,
                 .number_of = PZ_NEW(arena, int, squares),
                 .heat = PZ_NEW(arena, int16_t, squares)};
    return j->number_of && j->heat && pz_pairing_open(&j->pairing, arena, w->board);
}

static bool is_placed(const plan *pl, plan_progress progress, int box) {
    const stage *now = &pl->stages.items[progress.stage];
    const stage *next = stage_after(pl, progress.stage);
    return has(next->size > now->size ? next->boxes : now->boxes, box);
}

static int count_late(judge *j, const uint64_t *boxes) {
    const plan *pl = &j->plan;
    pairing *pairs = &j->pairing;
    pairing_clear(pairs);
    memset(pairs->offered, 0, pairs->words * sizeof *pairs->offered);
    int next_size = stage_after(pl, j->progress.stage)->size;
    for (int slot = pl->stages.items[j->progress.stage].size; slot < pl->way->board->box_count;
         slot++) {
        if (slot >= next_size || !has(boxes, pl->slot_cell[slot])) {
            set_add(pairs->offered, slot);
        }
    }
    memcpy(pairs->vacant, pairs->offered, pairs->words * sizeof *pairs->offered);
    FOR_EACH_CELL (box, pl->way->board, boxes[tile]) {
        if (!is_placed(pl, j->progress, box)) {
            j->number_of[pl->way->square_of[box]] = pairing_add(pairs, slots_from(pl, box));
        }
    }
    return pz_pairing_complete(pairs);
}

/* Whether a box that has been lifted off the board would be late, were it put on `cell`. */
static bool is_late(const judge *j, const uint64_t *spare, plan_progress progress, int cell) {
    const plan *pl = &j->plan;
    if (progress.placed <= j->progress.placed) {
        return !slots_meet(&j->pairing, slots_from(pl, cell), spare);
    }
    int slot = pl->stages.items[j->progress.stage].size;
    while (slot + 1 < pl->way->board->box_count && pl->slot_cell[slot] != cell) {
        slot++;
    }
    return !has(spare, slot);
}

static int pinches_at(const board *b, const uint64_t *open, int cell) {
    return max_int(pz_count_gaps(b, open, cell) - 1, 0);
}

static int distance_at(const judge *j, int cell) {
    const stage *now = &j->plan.stages.items[j->progress.stage];
    return min_int(now->to_next[j->plan.way->square_of[cell]], FAR);
}

static int steps_left(const plan *pl, plan_progress progress) {
    return pl->stages.items[pl->stages.count - 1].steps - progress.steps;
}

static void add_heat(judge *j, int box) {
    size_t squares = (size_t)j->plan.way->square_count;
    const uint8_t *row = j->hotspots + (size_t)j->plan.way->square_of[box] * squares;
    int16_t *heat = j->heat;
    for (size_t square = 0; square < squares; square++) {
        heat[square] = (int16_t)(heat[square] + row[square]);
    }
}

static int16_t capped(int value) {
    return (int16_t)min_int(value, INT16_MAX / 2);
}

void pz_judge_position(judge *j, const position *p) {
    const way *w = j->plan.way;
    const board *b = w->board;
    j->progress = pz_plan_progress(&j->plan, p->boxes);
    int sums[FEATURES] = {[STEPS_LEFT] = steps_left(&j->plan, j->progress),
                          [LATE_BOXES] = count_late(j, p->boxes),
                          [REGIONS] = pz_count_regions(b, p->open)};
    if (j->hotspots) {
        memset(j->heat, 0, (size_t)w->square_count * sizeof *j->heat);
    }
    FOR_EACH_CELL (box, b, p->boxes[tile]) {
        if (!is_placed(&j->plan, j->progress, box)) {
            sums[PINCHES] += pinches_at(b, p->open, box);
            sums[DISTANCE] += distance_at(j, box);
            if (j->hotspots) {
                sums[HOTSPOTS] += j->heat[w->square_of[box]];
                add_heat(j, box);
            }
        }
    }
    for (int i = 0; i < FEATURES; i++) {
        j->now.of[i] = capped(sums[i]);
    }
    int work = b->box_count * (8 + (j->hotspots ? w->square_count / 32 : 0)) +
               b->tiles * (8 + sums[REGIONS]);
    pz_count_steps(j->task->budget, (size_t)work);
}

/* Adds to the features, or takes away, what a box on `cell` has of those that are sums over boxes.
 * `mover` is where that box is in the position that was judged. */
static void count_box(const judge *j, features *f, const uint64_t *open, int cell, int mover,
                      int sign) {
    const way *w = j->plan.way;
    int square = w->square_of[cell];
    int heat = j->hotspots ? j->heat[square] : 0;
    if (j->hotspots && !is_placed(&j->plan, j->progress, mover)) {
        heat -= j->hotspots[w->square_of[mover] * w->square_count + square];
    }
    f->of[PINCHES] = capped(f->of[PINCHES] + sign * pinches_at(w->board, open, cell));
    f->of[HOTSPOTS] = capped(f->of[HOTSPOTS] + sign * heat);
    f->of[DISTANCE] = capped(f->of[DISTANCE] + sign * distance_at(j, cell));
}

/* `p` has the box on its new cell, and `lifted` are the features with it off the board. */
static features features_after(judge *j, position *p, int box, const box_stop *stop,
                               features lifted, const uint64_t *spare) {
    const plan *pl = &j->plan;
    const way *w = pl->way;
    int to = stop->cell;
    features f = lifted;
    bool bears_on_plan = has(pl->used, box) || has(pl->used, to);
    plan_progress progress = bears_on_plan ? pz_plan_progress(pl, p->boxes) : j->progress;
    f.of[STEPS_LEFT] = capped(steps_left(pl, progress));
    f.of[LATE_BOXES] = capped(f.of[LATE_BOXES] + (spare && is_late(j, spare, progress, to)));
    f.of[REGIONS] = capped(f.of[REGIONS] - 1 +
                           pz_count_parts(&j->task->paths, w->board, p->open, to, stop->sides));
    if (!bears_on_plan || !is_placed(pl, progress, to)) {
        count_box(j, &f, p->open, to, box, 1);
    }
    pz_count_steps(j->task->budget, bears_on_plan ? 24 + pl->stages.count : 12);
    return f;
}

/* A box changes colour on a chessboard with every push, so waste comes in twos. */
static int waste_of(const judge *j, int box, const box_stop *stop) {
    if (!j->bound) {
        return 0;
    }
    const distance *row = row_after(j->bound->table, j->plan.way, stop->cell, stop->direction);
    pz_count_steps(j->task->budget, 2 + (size_t)j->bound->matching.size / 4);
    return (max_int(stop->pushes + least_change(&j->bound->matching, box, row), 0) + 1) & ~1;
}

static bool judge_moves_of(judge *j, position *p, int box) {
    const way *w = j->plan.way;
    box_paths *paths = &j->task->paths;
    pz_find_box_paths(paths, w, p, box, (path_limits){0});
    if (paths->count == 1 || !PZ_RESERVE(j->arena, &j->moves, (size_t)paths->count)) {
        return paths->count == 1;
    }
    features lifted = j->now;
    lifted.of[REGIONS] =
        capped(lifted.of[REGIONS] + 1 -
               pz_count_parts(paths, w->board, p->open, box, paths->stops[0].sides));
    uint64_t spare[j->pairing.words];
    bool placed = is_placed(&j->plan, j->progress, box);
    if (!placed) {
        count_box(j, &lifted, p->open, box, box, -1);
        int number = j->number_of[w->square_of[box]];
        pz_pairing_change(&j->pairing, number, NULL);
        lifted.of[LATE_BOXES] = capped(pz_pairing_complete(&j->pairing));
        pz_pairing_spare(&j->pairing, spare);
        pz_pairing_change(&j->pairing, number, slots_from(&j->plan, box));
    }
    flip_box(p, box);
    for (const box_stop *stop = paths->stops + 1; stop < paths->stops + paths->count; stop++) {
        int waste = waste_of(j, box, stop);
        flip_box(p, stop->cell);
        if ((!j->bound || waste <= j->spare_pushes) && !freezes_dead(w, p->boxes, stop->cell)) {
            lifted.of[WASTE] = capped(j->now.of[WASTE] + waste);
            j->moves.items[j->moves.count++] =
                (box_move){box, stop->cell, stop->direction, stop->pushes,
                           .after = features_after(j, p, box, stop, lifted, placed ? NULL : spare)};
        }
        flip_box(p, stop->cell);
    }
    flip_box(p, box);
    return true;
}

bool pz_judge_moves(judge *j, position *p, const uint64_t *boxes) {
    const board *b = j->plan.way->board;
    j->moves.count = 0;
    FOR_EACH_CELL (box, b, boxes[tile] & touching(b, p->region, tile)) {
        if (!judge_moves_of(j, p, box) || !pz_spend(j->task->budget, 16)) {
            return false;
        }
    }
    return true;
}
