/* Computes features. Those after a move are derived from those before it, by taking away what
 * the box contributed on its old cell and adding what it contributes on its new one. */
#include "sokoban/engines/fess/evaluator.h"

#include "sokoban/deadlocks/freeze.h"

/* The most that one box adds to the DISTANCE feature. */
enum { FAR = 60 };

bool pz_evaluator_open(evaluator *e, solve_context *ctx, pz_arena *arena,
                       const search_direction *sd) {
    size_t squares = (size_t)sd->square_count;
    *e = (evaluator){.ctx = ctx,
                     .arena = arena,
                     .number_of = PZ_NEW(arena, int, squares),
                     .hotspots_at = PZ_NEW(arena, int16_t, squares)};
    return e->number_of && e->hotspots_at && pz_bipartite_open(&e->assignment, arena, sd->board);
}

/* Whether the box is on a cell of the stage that the plan is working on. */
static bool is_placed(const plan *pl, plan_progress progress, int box) {
    const stage *now = &pl->stages.items[progress.stage];
    const stage *next = stage_after(pl, progress.stage);
    return has(next->size > now->size ? next->boxes : now->boxes, box);
}

static int count_out_of_plan(evaluator *e, const uint64_t *boxes) {
    const plan *pl = &e->plan;
    bipartite_matching *pairs = &e->assignment;
    bipartite_clear(pairs);
    memset(pairs->offered, 0, pairs->words * sizeof *pairs->offered);
    int next_size = stage_after(pl, e->progress.stage)->size;
    for (int slot = pl->stages.items[e->progress.stage].size;
         slot < pl->search_dir->board->box_count; slot++) {
        if (slot >= next_size || !has(boxes, pl->slot_cell[slot])) {
            set_add(pairs->offered, slot);
        }
    }
    memcpy(pairs->vacant, pairs->offered, pairs->words * sizeof *pairs->offered);
    FOR_EACH_CELL (box, pl->search_dir->board, boxes) {
        if (!is_placed(pl, e->progress, box)) {
            e->number_of[pl->search_dir->square_of[box]] =
                bipartite_add(pairs, slots_from(pl, box));
        }
    }
    return pz_bipartite_maximise(pairs);
}

/* Whether a box that has been lifted off the board would be out of plan on `cell`. */
static bool is_out_of_plan(const evaluator *e, const uint64_t *spare, plan_progress progress,
                           int cell) {
    const plan *pl = &e->plan;
    if (progress.placed <= e->progress.placed) {
        return !slots_intersect(&e->assignment, slots_from(pl, cell), spare);
    }
    int slot = pl->stages.items[e->progress.stage].size;
    while (slot + 1 < pl->search_dir->board->box_count && pl->slot_cell[slot] != cell) {
        slot++;
    }
    return !has(spare, slot);
}

static int blocked_passages_at(const board *b, const uint64_t *open, int cell) {
    return max_int(pz_count_side_groups(b, open, cell) - 1, 0);
}

static int distance_at(const evaluator *e, int cell) {
    const stage *now = &e->plan.stages.items[e->progress.stage];
    return min_int(now->to_next[e->plan.search_dir->square_of[cell]], FAR);
}

static void add_hotspots(evaluator *e, int box) {
    size_t squares = (size_t)e->plan.search_dir->square_count;
    const uint8_t *row = e->hotspots + (size_t)e->plan.search_dir->square_of[box] * squares;
    int16_t *hotspots_at = e->hotspots_at;
    for (size_t square = 0; square < squares; square++) {
        hotspots_at[square] = (int16_t)(hotspots_at[square] + row[square]);
    }
}

static int16_t capped(int value) {
    return (int16_t)min_int(value, INT16_MAX / 2);
}

void pz_evaluate_position(evaluator *e, const position *p) {
    const search_direction *sd = e->plan.search_dir;
    const board *b = sd->board;
    e->progress = pz_plan_progress(&e->plan, p->boxes);
    int sums[FEATURES] = {[STEPS_LEFT] = plan_steps_left(&e->plan, e->progress),
                          [OUT_OF_PLAN] = count_out_of_plan(e, p->boxes),
                          [REGIONS] = pz_count_regions(b, p->open)};
    if (e->hotspots) {
        memset(e->hotspots_at, 0, (size_t)sd->square_count * sizeof *e->hotspots_at);
    }
    FOR_EACH_CELL (box, b, p->boxes) {
        if (!is_placed(&e->plan, e->progress, box)) {
            sums[BLOCKED_PASSAGES] += blocked_passages_at(b, p->open, box);
            sums[DISTANCE] += distance_at(e, box);
            if (e->hotspots) {
                sums[HOTSPOTS] += e->hotspots_at[sd->square_of[box]];
                add_hotspots(e, box);
            }
        }
    }
    for (int i = 0; i < FEATURES; i++) {
        e->now.of[i] = capped(sums[i]);
    }
    int work = b->box_count * (8 + (e->hotspots ? sd->square_count / 32 : 0)) +
               b->tiles * (8 + sums[REGIONS]);
    pz_count_steps(e->ctx->budget, (size_t)work);
}

/* Adds (`sign` 1) or subtracts (-1) the share of a box on `cell` in the features that are sums
 * over boxes. `mover` is that box's cell in the position that was evaluated. */
static void count_box(const evaluator *e, features *f, const uint64_t *open, int cell, int mover,
                      int sign) {
    const search_direction *sd = e->plan.search_dir;
    int square = sd->square_of[cell];
    int hotspots_at = e->hotspots ? e->hotspots_at[square] : 0;
    if (e->hotspots && !is_placed(&e->plan, e->progress, mover)) {
        hotspots_at -= e->hotspots[sd->square_of[mover] * sd->square_count + square];
    }
    f->of[BLOCKED_PASSAGES] =
        capped(f->of[BLOCKED_PASSAGES] + sign * blocked_passages_at(sd->board, open, cell));
    f->of[HOTSPOTS] = capped(f->of[HOTSPOTS] + sign * hotspots_at);
    f->of[DISTANCE] = capped(f->of[DISTANCE] + sign * distance_at(e, cell));
}

/* `p` has the box on its new cell, and `lifted` are the features with it off the board. */
static features features_after(evaluator *e, position *p, int box, const box_placement *placement,
                               features lifted, const uint64_t *spare) {
    const plan *pl = &e->plan;
    const search_direction *sd = pl->search_dir;
    int to = placement->cell;
    features f = lifted;
    bool bears_on_plan = has(pl->used, box) || has(pl->used, to);
    plan_progress progress = bears_on_plan ? pz_plan_progress(pl, p->boxes) : e->progress;
    f.of[STEPS_LEFT] = capped(plan_steps_left(pl, progress));
    f.of[OUT_OF_PLAN] =
        capped(f.of[OUT_OF_PLAN] + (spare && is_out_of_plan(e, spare, progress, to)));
    f.of[REGIONS] =
        capped(f.of[REGIONS] - 1 +
               pz_count_adjacent_regions(&e->ctx->paths, sd->board, p->open, to, placement->sides));
    if (!bears_on_plan || !is_placed(pl, progress, to)) {
        count_box(e, &f, p->open, to, box, 1);
    }
    pz_count_steps(e->ctx->budget, bears_on_plan ? 24 + pl->stages.count : 12);
    return f;
}

/* Every push moves a box to the other colour of a chessboard, so excess is always even. */
static int excess_of(const evaluator *e, int box, const box_placement *placement) {
    if (!e->bound) {
        return 0;
    }
    const distance *row =
        row_after(e->bound->table, e->plan.search_dir, placement->cell, placement->direction);
    pz_count_steps(e->ctx->budget, 2 + (size_t)e->bound->matching.size / 4);
    return (max_int(placement->pushes + least_change(&e->bound->matching, box, row), 0) + 1) & ~1;
}

static bool evaluate_moves_of(evaluator *e, position *p, int box) {
    const search_direction *sd = e->plan.search_dir;
    box_paths *paths = &e->ctx->paths;
    pz_find_box_paths(paths, sd, p, box, (path_limits){0});
    if (paths->count == 1 || !PZ_RESERVE(e->arena, &e->moves, (size_t)paths->count)) {
        return paths->count == 1;
    }
    features lifted = e->now;
    lifted.of[REGIONS] = capped(
        lifted.of[REGIONS] + 1 -
        pz_count_adjacent_regions(paths, sd->board, p->open, box, paths->placements[0].sides));
    uint64_t spare[e->assignment.words];
    bool placed = is_placed(&e->plan, e->progress, box);
    if (!placed) {
        count_box(e, &lifted, p->open, box, box, -1);
        int number = e->number_of[sd->square_of[box]];
        pz_bipartite_change(&e->assignment, number, NULL);
        lifted.of[OUT_OF_PLAN] = capped(pz_bipartite_maximise(&e->assignment));
        pz_bipartite_spare_slots(&e->assignment, spare);
        pz_bipartite_change(&e->assignment, number, slots_from(&e->plan, box));
    }
    flip_box(p, box);
    for (const box_placement *placement = paths->placements + 1;
         placement < paths->placements + paths->count; placement++) {
        int excess = excess_of(e, box, placement);
        flip_box(p, placement->cell);
        if ((!e->bound || excess <= e->spare_pushes) &&
            !is_freeze_deadlock(sd, p->boxes, placement->cell)) {
            lifted.of[EXCESS_PUSHES] = capped(e->now.of[EXCESS_PUSHES] + excess);
            e->moves.items[e->moves.count++] = (box_move){
                box, placement->cell, placement->direction, placement->pushes,
                .after = features_after(e, p, box, placement, lifted, placed ? NULL : spare)};
        }
        flip_box(p, placement->cell);
    }
    flip_box(p, box);
    return true;
}

bool pz_evaluate_moves(evaluator *e, position *p, const uint64_t *boxes) {
    const board *b = e->plan.search_dir->board;
    e->moves.count = 0;
    FOR_EACH_CELL_WHERE (box, tile, b, boxes[tile] & adjacent_to(b, p->region, tile)) {
        if (!evaluate_moves_of(e, p, box) || !pz_spend(e->ctx->budget, 16)) {
            return false;
        }
    }
    return true;
}
