/* Writes a sublevel as a level of the same size, so that its pushes are those of the whole, and
 * solves it with a context and a scheduler of its own. */
#include "sokoban/engines/divide/sublevel.h"

#include "search/scheduler.h"
#include "sokoban/engines/engines.h"

enum { MAX_SEED = 1000 };

typedef struct nested_solve {
    pz_sokoban_level level;
    walk_finder walks;
    prepared_level prepared;
    position_set reached;
    solve_context ctx;
    pz_engine engines[MAX_PORTFOLIO_ENGINES];
    pz_portfolio portfolio;
    scheduler scheduler;
} nested_solve;

static bool write_level(pz_sokoban_level *level, pz_arena *arena, const board *b, sublevel sub) {
    *level = *b->level;
    level->player = frame_index(&level->frame, pz_board_pos(b, sub.player));
    level->box_count = set_size(b, sub.boxes);
    level->cells = PZ_NEW(arena, uint8_t, (size_t)level->frame.size);
    if (!level->cells) {
        return false;
    }
    memset(level->cells, PZ_SOKOBAN_WALL, (size_t)level->frame.size);
    FOR_EACH_CELL_WHERE (cell, tile, b, b->floor[tile] & ~(sub.walls ? sub.walls[tile] : 0)) {
        level->cells[frame_index(&level->frame, pz_board_pos(b, cell))] =
            (has(sub.boxes, cell) ? PZ_SOKOBAN_BOX : 0) |
            (has(sub.goals, cell) ? PZ_SOKOBAN_GOAL : 0);
    }
    return true;
}

/* Whether every cell that must gain or lose a box is a live square of the sublevel. */
static bool has_live_ends(const search_direction *own, const board *b, sublevel sub) {
    FOR_EACH_CELL_WHERE (cell, tile, b, sub.boxes[tile] ^ sub.goals[tile]) {
        int own_cell = pz_board_cell(own->board, pz_board_pos(b, cell));
        if (own_cell == NO_CELL || !has(own->live, own_cell)) {
            return false;
        }
    }
    return true;
}

static bool prepare(nested_solve *s, pz_arena *arena, const board *b, sublevel sub) {
    board *own = &s->prepared.board;
    if (!write_level(&s->level, arena, b, sub) ||
        !pz_prepare_level(&s->prepared, arena, &s->level) || own->box_count == 0 ||
        !has_live_ends(&s->prepared.forward, b, sub)) {
        return false;
    }
    if (sub.finish != NO_CELL) {
        own->finish = pz_board_cell(own, pz_board_pos(b, sub.finish));
        if (own->finish == NO_CELL || has(own->goals, own->finish)) {
            return false;
        }
    }
    return pz_walk_finder_open(&s->walks, arena, &s->level);
}

static bool open_context(nested_solve *s, pz_arena *arena, unsigned parts, int seed) {
    s->reached = (position_set){.key_words = s->prepared.forward.key_words};
    s->ctx = (solve_context){.arena = arena,
                             .budget = arena->budget,
                             .objective = PZ_OBJECTIVE_ANY,
                             .parts = parts & ~(unsigned)(USE_DIVE | USE_PARKING),
                             .seed = seed,
                             .prepared = &s->prepared,
                             .walks = &s->walks,
                             .reached = {.set = &s->reached, .arena = arena}};
    bool is_open = pz_context_open(&s->ctx);
    s->ctx.best.reports = false;
    return is_open;
}

void pz_sublevel_start(sublevel_search *search, const solve_context *whole, sublevel sub,
                       pz_random *random) {
    *search = (sublevel_search){.arena = pz_arena_open(whole->budget)};
    nested_solve *s = PZ_NEW(&search->arena, nested_solve, 1);
    if (!s || !prepare(s, &search->arena, &whole->prepared->board, sub) ||
        !open_context(s, &search->arena, whole->parts, random_between(random, 1, MAX_SEED))) {
        pz_arena_close(&search->arena);
        return;
    }
    s->portfolio = pz_portfolio_of(&s->ctx, s->engines);
    pz_scheduler_open(&s->scheduler, &s->portfolio);
    search->solve = s;
}

sublevel_status pz_sublevel_step(sublevel_search *search, int64_t most_work, pz_arena *arena,
                                 push_list *pushes) {
    nested_solve *s = search->solve;
    const pz_incumbent *best = &s->ctx.best;
    int64_t work_before = pz_work_done(s->ctx.budget);
    bool has_run = pz_run_slice(&s->scheduler);
    search->work += pz_work_done(s->ctx.budget) - work_before;
    sublevel_status status = GAVE_UP;
    if (has_solution(&s->ctx)) {
        if (pz_read_pushes(arena, &s->level, (const char *)best->moves.items, pushes)) {
            status = SUBLEVEL_SOLVED;
        }
    } else if (pz_is_decided(best)) {
        status = SUBLEVEL_UNSOLVABLE;
    } else if (has_run && search->work < most_work) {
        return STILL_SEARCHING;
    }
    pz_sublevel_stop(search);
    return status;
}

void pz_sublevel_stop(sublevel_search *search) {
    nested_solve *s = search->solve;
    if (s) {
        pz_scheduler_close(&s->scheduler);
        pz_release(s->ctx.best.arena, s->ctx.best.moves.items);
        pz_arena_close(&search->arena);
        search->solve = NULL;
    }
}

slice_end pz_run_steps(const solve_context *ctx, int64_t until, int64_t *work,
                       void (*step)(void *self, int64_t until), void *self) {
    while (slice_continues(ctx, until) && !has_solution(ctx)) {
        int64_t work_before = pz_work_done(ctx->budget);
        step(self, until);
        if (!pz_spend(ctx->budget, 64) || ctx->budget->stopped_by != PZ_NOT_STOPPED) {
            return ENGINE_ENDED;
        }
        *work += pz_work_done(ctx->budget) - work_before;
    }
    return SLICE_USED;
}
