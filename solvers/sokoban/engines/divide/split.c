/* The splitting engine, for levels of several rooms. A search of the whole level tries every
 * combination of what can be done in each room. This engine cuts the level in two parts (cuts.h),
 * finds *plans* that solve each without the other's boxes, and interleaves them (interleave.h).
 * Each part is a sublevel, and may be split again.
 *
 * Whether two plans fit together depends mostly on where each leaves the player, and on the boxes
 * that each finds in its way. So the plans of a part are made under different conditions, drawn at
 * random. The engine proves nothing, and ends at once if the level has no narrow cut. */
#include "sokoban/engines/divide/cuts.h"
#include "sokoban/engines/divide/interleave.h"
#include "sokoban/engines/divide/sublevel.h"
#include "sokoban/engines/engines.h"

/* A cut gets this many searches for a plan. Giving up on a part with no plan counts as several. */
enum { SEARCHES_PER_CUT = 8, SEARCHES_PER_FAILURE = 4 };

/* A search may take the first allowance, and this fraction of the engine's work so far. */
enum { FIRST_ALLOWANCE = 10000000, ALLOWANCE_DIVISOR = 6 };

enum { PERCENT_WITH_WALLS = 40, PERCENT_WITH_FINISH = 60 };

typedef struct {
    uint64_t *cells;
    push_list plans[SEARCHES_PER_CUT];
    int plan_count;
} part;

typedef struct {
    solve_context *ctx;
    pz_arena *arena;
    pz_random random;
    cutter cutter;
    int64_t work;

    part parts[2];
    int searches;      /* since the cut was made */
    part *own, *other; /* of the present search */
    sublevel_search search;
} splitter;

static bool cut_again(splitter *s) {
    const board *b = &s->ctx->prepared->board;
    if (!pz_cut_part(&s->cutter, &s->random, s->parts[0].cells)) {
        return false;
    }
    set_difference(b, s->parts[1].cells, b->floor, s->parts[0].cells);
    s->searches = s->parts[0].plan_count = s->parts[1].plan_count = 0;
    return true;
}

/* The other part's boxes may be in the way: as they start, as they end, or where those agree. */
static void draw_walls(splitter *s, uint64_t *walls) {
    const board *b = &s->ctx->prepared->board;
    int choice = random_between(&s->random, 0, 2);
    set_intersection(b, walls, choice == 0 ? b->goals : b->boxes,
                     choice == 1 ? b->boxes : b->goals);
    set_intersection(b, walls, walls, s->other->cells);
    set_remove(walls, b->player);
}

static void start_search(splitter *s) {
    const board *b = &s->ctx->prepared->board;
    bool second_has_fewer = s->parts[1].plan_count < s->parts[0].plan_count;
    s->own = &s->parts[second_has_fewer];
    s->other = &s->parts[!second_has_fewer];
    DECLARE_CELL_SET(boxes, b);
    DECLARE_CELL_SET(goals, b);
    DECLARE_CELL_SET(walls, b);
    DECLARE_CELL_SET(other_work, b);
    set_intersection(b, boxes, b->boxes, s->own->cells);
    set_intersection(b, goals, b->goals, s->own->cells);
    set_clear(b, walls);
    if (random_chance(&s->random, PERCENT_WITH_WALLS)) {
        draw_walls(s, walls);
    }
    for (int tile = 0; tile < b->tiles; tile++) {
        other_work[tile] = s->other->cells[tile] & (b->boxes[tile] ^ b->goals[tile]) & ~walls[tile];
    }
    int finish = random_chance(&s->random, PERCENT_WITH_FINISH)
                     ? draw_cell(b, other_work, &s->random)
                     : b->finish;
    pz_sublevel_start(&s->search, s->ctx, (sublevel){boxes, goals, walls, b->player, finish},
                      &s->random);
}

static bool has_plan(const part *p, const push_list *plan) {
    for (const push_list *each = p->plans; each < p->plans + p->plan_count; each++) {
        if (each->count == plan->count &&
            (plan->count == 0 || !memcmp(each->items, plan->items, plan->count * sizeof(push)))) {
            return true;
        }
    }
    return false;
}

static void go_on_with_search(splitter *s) {
    solve_context *ctx = s->ctx;
    push_list *plan = &s->own->plans[s->own->plan_count];
    plan->count = 0;
    int64_t allowance = FIRST_ALLOWANCE + s->work / ALLOWANCE_DIVISOR;
    sublevel_status status = pz_sublevel_step(&s->search, allowance, s->arena, plan);
    if (status == GAVE_UP && s->own->plan_count == 0) {
        s->searches += SEARCHES_PER_FAILURE - 1;
    }
    if (status != SUBLEVEL_SOLVED || has_plan(s->own, plan)) {
        return;
    }
    s->own->plan_count++;
    for (int i = 0; i < s->other->plan_count && !has_solution(ctx); i++) {
        pz_interleave(ctx, &ctx->prepared->forward, plan, &s->other->plans[i]);
        pz_interleave(ctx, &ctx->prepared->backward, plan, &s->other->plans[i]);
    }
}

static void step(void *self, int64_t until) {
    (void)until;
    splitter *s = self;
    if (s->search.solve) {
        go_on_with_search(s);
    } else if (s->searches < SEARCHES_PER_CUT) {
        s->searches++;
        start_search(s);
    } else {
        cut_again(s);
    }
}

static slice_end run(void *self, int64_t until) {
    splitter *s = self;
    return pz_run_steps(s->ctx, until, &s->work, step, s);
}

static void *open_splitter(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                           int variant) {
    splitter *s = PZ_NEW(arena, splitter, 1);
    if (!s) {
        return NULL;
    }
    *s =
        (splitter){.ctx = ctx, .arena = arena, .random = {(uint64_t)variant + (uint64_t)ctx->seed}};
    s->parts[0].cells = set_new(arena, sd->board);
    s->parts[1].cells = set_new(arena, sd->board);
    bool is_ready = s->parts[0].cells && s->parts[1].cells &&
                    pz_cutter_open(&s->cutter, arena, sd) && cut_again(s);
    return is_ready ? s : NULL;
}

static void close_splitter(void *self) {
    pz_sublevel_stop(&((splitter *)self)->search);
}

static int64_t opening_work(const search_direction *sd) {
    return (int64_t)CUTTING_WORK_PER_SQUARE * sd->square_count;
}

const engine pz_splitting = {
    .open = open_splitter, .run = run, .close = close_splitter, .opening_work = opening_work};
