/* The optimiser: an engine that shortens the best solution by large neighbourhood search (Shaw,
 * 1998). It frees each box alone for the whole solution, and then random groups of boxes in
 * random stretches. The longer it finds nothing, the larger the groups and the searches become,
 * until it gives up. It proves nothing. */
#include "core/random.h"
#include "sokoban/engines.h"
#include "sokoban/optimiser/reroute.h"

/* The largest group and the work of a search at first. Both grow after so many failures. */
enum { FIRST_GROUP = 4, FIRST_WORK = 500000, PATIENCE = 200 };

typedef struct {
    solve_context *ctx;
    pz_arena *arena;
    pz_random random;
    int cost; /* of the solution in `steps` */
    step_list steps;
    PZ_ARRAY(size_t) run_starts; /* where the box changes, and then the end */
    int *box_on;                 /* by cell */
    bool *is_free;
    int lone_boxes_tried, failures;
} optimiser;

static bool read_solution(optimiser *o) {
    const solve_context *ctx = o->ctx;
    const board *b = &ctx->prepared->board;
    int number = 0;
    FOR_EACH_CELL (cell, b, b->boxes) {
        o->box_on[cell] = number++;
    }
    o->steps.count = o->run_starts.count = 0;
    for (size_t i = 0; i < ctx->best.count; i++) {
        int cell = pz_board_cell(b, frame_pos(&b->level->frame, ctx->best.items[i].box));
        step s = {cell, ctx->best.items[i].direction, o->box_on[cell]};
        o->box_on[b->next[cell][s.direction]] = s.box;
        bool starts_run = i == 0 || o->steps.items[i - 1].box != s.box;
        if (!PZ_APPEND(o->arena, &o->steps, s) ||
            (starts_run && !PZ_APPEND(o->arena, &o->run_starts, i))) {
            return false;
        }
    }
    o->cost = ctx->cost.first;
    o->failures /= 2;
    return PZ_APPEND(o->arena, &o->run_starts, o->steps.count) &&
           pz_spend(ctx->budget, 8 * o->steps.count);
}

/* Boxes that move close together in time are the likeliest to be in each other's way. */
static void draw_neighbourhood(optimiser *o, neighbourhood *near) {
    int runs = (int)o->run_starts.count - 1;
    int boxes = random_between(&o->random, 1, FIRST_GROUP + o->failures / PATIENCE);
    int length = min_int(boxes << random_between(&o->random, 1, 5), runs);
    int centre = random_between(&o->random, 0, runs - 1);
    int first = min_int(max_int(centre - length / 2, 0), runs - length);
    near->first = o->run_starts.items[first];
    near->end = o->run_starts.items[first + length];
    int run = random_between(&o->random, first, first + length - 1);
    for (int i = 0; i < boxes; i++) {
        o->is_free[o->steps.items[o->run_starts.items[run]].box] = true;
        run = random_chance(&o->random, 70)
                  ? min_int(max_int(run + random_between(&o->random, -2, 2), first),
                            first + length - 1)
                  : random_between(&o->random, first, first + length - 1);
    }
}

static bool try_next(optimiser *o) {
    int box_count = o->ctx->prepared->board.box_count;
    neighbourhood near = {
        o->steps.items, o->steps.count, 0,
        o->steps.count, o->is_free,     FIRST_WORK * (int64_t)(1 + o->failures / PATIENCE)};
    memset(o->is_free, 0, (size_t)box_count * sizeof *o->is_free);
    if (o->lone_boxes_tried < box_count) {
        o->is_free[o->lone_boxes_tried++] = true;
    } else {
        draw_neighbourhood(o, &near);
    }
    o->failures++;
    return pz_reroute(o->ctx, &near);
}

static slice_end run(void *self, int64_t until) {
    optimiser *o = self;
    while (slice_continues(o->ctx, until)) {
        if ((o->cost != o->ctx->cost.first && !read_solution(o)) || !try_next(o) ||
            (size_t)o->failures >
                4 * o->run_starts.count * (size_t)o->ctx->prepared->board.box_count) {
            return ENGINE_ENDED;
        }
    }
    return SLICE_USED;
}

static void *open_optimiser(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                            int variant) {
    optimiser *o = PZ_NEW(arena, optimiser, 1);
    if (o) {
        *o = (optimiser){.ctx = ctx,
                         .arena = arena,
                         .random = {(uint64_t)variant},
                         .box_on = PZ_NEW(arena, int, cell_count(sd->board)),
                         .is_free = PZ_NEW(arena, bool, (size_t)sd->board->box_count)};
    }
    return o && o->box_on && o->is_free ? o : NULL;
}

const engine pz_optimiser = {open_optimiser, run};
