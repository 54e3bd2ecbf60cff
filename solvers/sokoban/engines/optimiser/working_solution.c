/* Measures and replays the optimiser's working solution. */
#include "sokoban/engines/optimiser/working_solution.h"

#include "sokoban/board/find_walks.h"

int pz_walk_to(const working_solution *d, const position *p, int cell) {
    const board *b = d->board;
    if (cell == p->player || cell == NO_CELL) {
        return 0;
    }
    if (!has(p->open, cell)) {
        return NO_WALK;
    }
    if (p->player == NO_CELL) {
        return 0;
    }
    DECLARE_CELL_SET(wanted, b);
    set_clear(b, wanted);
    set_add(wanted, cell);
    pz_count_steps(d->ctx->budget, 8 + 2 * (size_t)b->tiles);
    visit found;
    return find_walks(b, d->ctx->budget, p, wanted, &found) ? found.steps : NO_WALK;
}

int pz_play_steps(const working_solution *d, position *p, size_t first, size_t end, int max_moves) {
    int moves = 0;
    for (const step *s = d->steps.items + first; s < d->steps.items + end; s++) {
        int to = d->board->next[s->cell][s->direction];
        int after = cell_after(d, s);
        if (!has(p->boxes, s->cell) || !has(p->open, d->search_dir->pulls ? after : to)) {
            return NO_WALK;
        }
        int walk = pz_walk_to(d, p, cell_before(d, s));
        moves += walk + 1;
        if (walk == NO_WALK || moves > max_moves) {
            return NO_WALK;
        }
        move_box(p, s->cell, to);
        p->player = after;
    }
    pz_count_steps(d->ctx->budget, 2 * (end - first));
    return moves;
}

void pz_position_before(const working_solution *d, size_t index, position *p) {
    const board *b = d->board;
    place_boxes(b, p, d->search_dir->sources);
    p->player = player_at(d, index);
    for (const step *s = d->steps.items; s < d->steps.items + index; s++) {
        move_box(p, s->cell, b->next[s->cell][s->direction]);
    }
    pz_count_steps(d->ctx->budget, index);
}

bool pz_working_measure(working_solution *d) {
    const board *b = d->board;
    int number = 0;
    FOR_EACH_CELL (cell, b, d->search_dir->sources) {
        d->box_on[cell] = number++;
    }
    DECLARE_POSITION(p, b);
    pz_position_before(d, 0, &p);
    d->run_starts.count = 0;
    int moves = 0;
    for (size_t i = 0; i < d->steps.count; i++) {
        step *s = &d->steps.items[i];
        s->box = d->box_on[s->cell];
        d->box_on[b->next[s->cell][s->direction]] = s->box;
        int played = pz_play_steps(d, &p, i, i + 1, MAX_WORKING_MOVES - moves);
        if (played == NO_WALK || !pz_spend(d->ctx->budget, 4)) {
            return false;
        }
        s->walk = played - 1;
        moves += played;
        bool starts_run = i == 0 || d->steps.items[i - 1].box != s->box;
        if (starts_run && !PZ_APPEND(d->arena, &d->run_starts, i)) {
            return false;
        }
    }
    d->cost = counts_for(d->ctx->objective, moves, (int)d->steps.count);
    return PZ_APPEND(d->arena, &d->run_starts, d->steps.count);
}

bool pz_working_load(working_solution *d) {
    const pz_sokoban_level *level = d->board->level;
    d->steps.count = 0;
    if (!PZ_RESERVE(d->arena, &d->steps, (size_t)best_pushes(d->ctx))) {
        return false;
    }
    int player = level->player;
    for (const char *letter = (const char *)d->ctx->best.moves.items; *letter; letter++) {
        int direction = direction_of(*letter);
        player += level->frame.step[direction];
        if (*letter == capital_letter(direction)) {
            int cell = pz_board_cell(d->board, frame_pos(&level->frame, player));
            d->steps.items[d->steps.count++] = (step){.cell = cell, .direction = direction};
        }
    }
    return pz_working_measure(d);
}

bool pz_working_open(working_solution *d, solve_context *ctx, pz_arena *arena) {
    const board *b = &ctx->prepared->board;
    bool pushes_first = pz_objective_counts_pushes(ctx->objective);
    *d = (working_solution){
        .ctx = ctx,
        .arena = arena,
        .board = b,
        .search_dir = &ctx->prepared->forward,
        .weights = {pushes_first ? 1 : FIRST_COUNT_WEIGHT, pushes_first ? FIRST_COUNT_WEIGHT : 1},
        .box_on = PZ_NEW(arena, int, cell_count(b))};
    return d->box_on && pz_working_load(d);
}

void pz_reverse_steps(const board *b, step *steps, size_t count) {
    pz_reverse(steps, count, sizeof *steps);
    for (step *s = steps; s < steps + count; s++) {
        *s = (step){.cell = b->next[s->cell][s->direction], .direction = opposite(s->direction)};
    }
}

bool pz_working_copy(working_solution *copy, const working_solution *d, pz_arena *arena,
                     bool pulls) {
    *copy = (working_solution){d->ctx,     arena,
                               d->board,   pulls ? d->search_dir->reverse : d->search_dir,
                               d->weights, .box_on = d->box_on};
    if (!PZ_RESERVE(arena, &copy->steps, d->steps.count)) {
        return false;
    }
    copy->steps.count = d->steps.count;
    memcpy(copy->steps.items, d->steps.items, d->steps.count * sizeof *d->steps.items);
    if (pulls) {
        pz_reverse_steps(d->board, copy->steps.items, copy->steps.count);
    }
    return pz_working_measure(copy);
}

bool pz_working_offer(const working_solution *d) {
    if (!is_less(d->cost, counts_of(&d->ctx->best))) {
        return true;
    }
    push_list pushes = {0};
    if (!PZ_RESERVE(d->ctx->arena, &pushes, d->steps.count)) {
        return false;
    }
    for (const step *s = d->steps.items; s < d->steps.items + d->steps.count; s++) {
        pushes.items[pushes.count++] = push_at(d->board, s->cell, s->direction);
    }
    return pz_offer_pushes(d->ctx, &pushes);
}

bool pz_working_replace(working_solution *d, step_list steps) {
    pz_release(d->arena, d->steps.items);
    d->steps = steps;
    return pz_working_measure(d) && pz_working_offer(d);
}
