/* The A* search of one neighbourhood of a solution. */
#include "sokoban/engines/optimiser/reroute.h"

#include "core/heap.h"
#include "core/result_builder.h"
#include "sokoban/board/find_walks.h"
#include "sokoban/bounds/min_cost_matching.h"
#include "sokoban/deadlocks/freeze.h"

/* A run of a box that is not free. The free boxes move only between such runs. */
typedef struct {
    size_t first, end;
    int least_left;  /* of the cost, from its first push to the end of the stretch */
    uint64_t *boxes; /* those that are not free, before it */
} run;

typedef struct {
    uint32_t parent;
    int cost, left;
    int box, direction; /* the push that led here; NO_CELL for a run */
} node;

typedef struct {
    solve_context *ctx;
    pz_arena *arena;
    const neighbourhood *near;
    const board *board;
    working_solution *working;
    const step *steps;
    weights weights;
    PZ_ARRAY(run) runs; /* followed by one with no pushes, for the end */
    int old_cost;
    int last_push_cell; /* where the player must be able to go at the end; NO_CELL for anywhere */

    /* The free boxes as a level of their own. */
    board free_board;
    search_direction free_direction;
    distances distances;
    matching matching;

    pz_state_table states; /* a key is that of the free boxes, and then the next run */
    pz_heap open;
    visit *visits;
} rerouting;

static node *node_of(const rerouting *r, uint32_t id) {
    return state_data(&r->states, id);
}

/* The cost of the walk to a cell, or NO_WALK. NO_CELL stands for any cell. */
static int walk_to(rerouting *r, const position *p, int cell) {
    if (cell == p->player || cell == NO_CELL) {
        return 0;
    }
    if (r->near->ignores_walks) {
        pz_count_steps(r->ctx->budget, 8 * (size_t)r->board->tiles);
        pz_flood(r->board, p->open, p->player, p->region);
        return has(p->region, cell) ? 0 : NO_WALK;
    }
    int steps = pz_walk_to(r->working, p, cell);
    return steps == NO_WALK ? NO_WALK : steps * r->weights.move;
}

static int push_cost(const rerouting *r) {
    return r->weights.move + r->weights.push;
}

/* Returns the cost, or NO_WALK if a box is in the way. */
static int play_steps(rerouting *r, position *p, size_t first, size_t end) {
    int cost = 0;
    for (const step *s = r->steps + first; s < r->steps + end; s++) {
        int to = r->board->next[s->cell][s->direction];
        int walk = has(p->open, to) ? walk_to(r, p, cell_before(r->working, s)) : NO_WALK;
        if (walk == NO_WALK) {
            return NO_WALK;
        }
        cost += walk + push_cost(r);
        move_box(p, s->cell, to);
        p->player = s->cell;
    }
    return cost;
}

static bool add_run(rerouting *r, size_t first, const position *fixed) {
    run next = {first, first, 0, set_new(r->arena, r->board)};
    if (!next.boxes) {
        return false;
    }
    set_copy(r->board, next.boxes, fixed->boxes);
    return PZ_APPEND(r->arena, &r->runs, next);
}

/* Plays the stretch without its free boxes. Until the end, `least_left` is the cost so far. */
static bool list_runs(rerouting *r, position *fixed) {
    const neighbourhood *near = r->near;
    int cost = 0;
    for (size_t i = near->first; i < near->end; i++) {
        if (near->is_free[r->steps[i].box]) {
            continue;
        }
        bool starts_run = i == near->first || r->steps[i - 1].box != r->steps[i].box;
        if (starts_run && !add_run(r, i, fixed)) {
            return false;
        }
        cost += play_steps(r, fixed, i, i + 1);
        run *current = &r->runs.items[r->runs.count - 1];
        current->least_left = starts_run ? cost - push_cost(r) : current->least_left;
        current->end = i + 1;
    }
    for (size_t i = 0; i < r->runs.count; i++) {
        r->runs.items[i].least_left = cost - r->runs.items[i].least_left;
    }
    return add_run(r, near->end, fixed);
}

static bool set_up(rerouting *r) {
    const board *b = r->board;
    const neighbourhood *near = r->near;
    DECLARE_POSITION(start, b);
    DECLARE_POSITION(fixed, b);
    DECLARE_POSITION(end, b);
    pz_position_before(r->working, near->first, &start);
    place_boxes(b, &end, start.boxes);
    end.player = start.player;
    r->old_cost = play_steps(r, &end, near->first, near->end);
    r->last_push_cell = destination_at(r->working, near->end);
    r->old_cost += walk_to(r, &end, r->last_push_cell);

    uint64_t *sources = set_new(r->arena, b);
    uint64_t *targets = set_new(r->arena, b);
    bool *seen = PZ_NEW_ZEROED(r->arena, bool, (size_t)b->box_count);
    if (!sources || !targets || !seen) {
        return false;
    }
    for (const step *s = r->steps + near->first; s < r->steps + near->end; s++) {
        if (near->is_free[s->box] && !seen[s->box]) {
            set_add(sources, s->cell);
            seen[s->box] = true;
        }
    }
    set_difference(b, targets, start.boxes, sources);
    place_boxes(b, &fixed, targets);
    fixed.player = start.player;
    if (!list_runs(r, &fixed)) {
        return false;
    }
    set_difference(b, targets, end.boxes, fixed.boxes);
    r->free_board = *b;
    r->free_board.box_count = set_size(b, sources);
    r->free_direction = r->ctx->prepared->forward;
    r->free_direction.board = &r->free_board;
    r->free_direction.sources = sources;
    r->free_direction.targets = targets;
    r->visits = PZ_NEW(r->arena, visit, DIRECTIONS * (size_t)r->free_board.box_count);
    return r->visits &&
           pz_distances_open(&r->distances, r->arena, &r->free_direction, NULL, NULL) &&
           pz_matching_open(&r->matching, r->arena, &r->free_direction) &&
           pz_state_table_init(&r->states, r->arena, r->free_direction.key_words + 1, sizeof(node));
}

/* `p` has all the boxes, and `n.left` is the bound of the free ones. */
static bool reach(rerouting *r, position *p, size_t next_run, node n) {
    const board *b = r->board;
    const run *next = &r->runs.items[next_run];
    DECLARE_CELL_SET(free_boxes, b);
    set_difference(b, free_boxes, p->boxes, next->boxes);
    n.left = n.box == NO_CELL && n.parent != NO_STATE
                 ? n.left
                 : pz_match(&r->matching, &r->distances, free_boxes, p->player);
    pz_count_steps(r->ctx->budget, 24 + 8 * (size_t)b->tiles);
    if (n.left == NO_MATCHING) {
        return true;
    }
    int left = n.left * push_cost(r) + next->least_left;
    if (n.cost + left >= r->old_cost) {
        return true;
    }
    if (r->near->ignores_walks) {
        normalise_player(b, p, p->player);
    }
    uint64_t key[r->states.key_words];
    pack_key(&r->free_direction, free_boxes, p->player, key);
    key[r->free_direction.key_words] = next_run;
    uint32_t known = r->states.count;
    uint32_t id = pz_state_table_enter(&r->states, key);
    if (id == NO_STATE || (id < known && node_of(r, id)->cost <= n.cost)) {
        return id != NO_STATE;
    }
    *node_of(r, id) = n;
    return heap_push(r->arena, &r->open,
                     (heap_entry){(uint64_t)(n.cost + left) << 32 | (uint64_t)left,
                                  (uint64_t)n.cost << 32 | id});
}

static bool try_push(rerouting *r, uint32_t id, const position *p, int box, int direction,
                     int walk) {
    const board *b = r->board;
    int to = b->next[box][direction];
    DECLARE_POSITION(next, b);
    place_boxes(b, &next, p->boxes);
    move_box(&next, box, to);
    next.player = box;
    return is_freeze_deadlock(&r->ctx->prepared->forward, next.boxes, to) ||
           reach(r, &next, state_key(&r->states, id)[r->free_direction.key_words],
                 (node){id, node_of(r, id)->cost + walk * r->weights.move + push_cost(r), 0, box,
                        direction});
}

static bool push_free_boxes(rerouting *r, uint32_t id, position *p, const uint64_t *free_boxes) {
    const board *b = r->board;
    DECLARE_CELL_SET(push_cells, b);
    for (int tile = 0; tile < b->tiles; tile++) {
        push_cells[tile] = adjacent_to(b, free_boxes, tile) & p->open[tile];
    }
    int count = 0;
    if (!r->near->ignores_walks) {
        count = find_walks(b, r->ctx->budget, p, push_cells, r->visits);
    } else {
        pz_flood(b, p->open, p->player, p->region);
        FOR_EACH_CELL_WHERE (push_cell, tile, b, push_cells[tile] & p->region[tile]) {
            r->visits[count++] = (visit){push_cell, 0};
        }
    }
    for (const visit *v = r->visits; v < r->visits + count; v++) {
        for (unsigned beside = sides_in(b, free_boxes, v->cell); beside; beside &= beside - 1) {
            int direction = __builtin_ctz(beside);
            int box = b->next[v->cell][direction];
            if (has(r->free_direction.movable[direction], box) &&
                has(p->open, b->next[box][direction]) &&
                !try_push(r, id, p, box, direction, v->steps)) {
                return false;
            }
        }
    }
    return true;
}

/* Appends the working solution's steps from `first` to before `end`, the last one first. */
static bool add_old_steps(rerouting *r, step_list *steps, size_t first, size_t end) {
    for (; end > first; end--) {
        if (!PZ_APPEND(r->working->arena, steps, r->steps[end - 1])) {
            return false;
        }
    }
    return true;
}

static bool replace_solution(rerouting *r, uint32_t id) {
    step_list steps = {0};
    bool added = add_old_steps(r, &steps, r->near->end, r->working->steps.count);
    for (const node *n = node_of(r, id); added && n->parent != NO_STATE;
         n = node_of(r, n->parent)) {
        const run *played =
            &r->runs.items[state_key(&r->states, n->parent)[r->free_direction.key_words]];
        step own = {.cell = n->box, .direction = n->direction};
        added = n->box == NO_CELL ? add_old_steps(r, &steps, played->first, played->end)
                                  : PZ_APPEND(r->working->arena, &steps, own);
    }
    if (!added || !add_old_steps(r, &steps, 0, r->near->first)) {
        return false;
    }
    pz_reverse(steps.items, steps.count, sizeof(step));
    return pz_working_replace(r->working, steps);
}

static search_end expand(rerouting *r, uint32_t id) {
    const board *b = r->board;
    const node n = *node_of(r, id);
    size_t next_run = state_key(&r->states, id)[r->free_direction.key_words];
    const run *next = &r->runs.items[next_run];
    DECLARE_POSITION(p, b);
    DECLARE_CELL_SET(free_boxes, b);
    unpack_key(&r->free_direction, state_key(&r->states, id), &p);
    set_copy(b, free_boxes, p.boxes);
    set_union(b, p.boxes, free_boxes, next->boxes);
    set_difference(b, p.open, b->floor, p.boxes);
    bool is_last = next_run + 1 == r->runs.count;
    int walk = is_last && is_subset(b, free_boxes, r->free_direction.targets)
                   ? walk_to(r, &p, r->last_push_cell)
                   : NO_WALK;
    if (walk != NO_WALK && n.cost + walk < r->old_cost) {
        return replace_solution(r, id) ? SEARCH_FOUND : SEARCH_STOPPED;
    }
    if (!push_free_boxes(r, id, &p, free_boxes)) {
        return SEARCH_STOPPED;
    }
    int cost = is_last ? NO_WALK : play_steps(r, &p, next->first, next->end);
    if (cost == NO_WALK) {
        return SEARCH_EXHAUSTED;
    }
    return reach(r, &p, next_run + 1, (node){id, n.cost + cost, n.left, NO_CELL, 0})
               ? SEARCH_EXHAUSTED
               : SEARCH_STOPPED;
}

static bool search(rerouting *r) {
    pz_budget *budget = r->ctx->budget;
    int64_t until = pz_work_done(budget) + r->near->max_work;
    DECLARE_POSITION(start, r->board);
    pz_position_before(r->working, r->near->first, &start);
    search_end end = reach(r, &start, 0, (node){.parent = NO_STATE, .box = NO_CELL})
                         ? SEARCH_EXHAUSTED
                         : SEARCH_STOPPED;
    while (end == SEARCH_EXHAUSTED && r->open.count > 0 && pz_work_done(budget) < until) {
        heap_entry entry = heap_pop(&r->open);
        if (!pz_spend(budget, 32 + 8 * (size_t)r->board->tiles)) {
            return false;
        }
        if ((int)(entry.value >> 32) == node_of(r, (uint32_t)entry.value)->cost) {
            budget->progress.expanded++;
            end = expand(r, (uint32_t)entry.value);
        }
    }
    return end != SEARCH_STOPPED;
}

bool pz_reroute(working_solution *d, const neighbourhood *near) {
    solve_context *ctx = d->ctx;
    pz_arena scratch = pz_arena_open(ctx->budget);
    rerouting r = {.ctx = ctx,
                   .arena = &scratch,
                   .near = near,
                   .board = &ctx->prepared->board,
                   .working = d,
                   .steps = d->steps.items,
                   .weights = near->ignores_walks ? (weights){0, 1} : d->weights};
    bool went_well = set_up(&r) && pz_spend(ctx->budget, 1000 + near->end) && search(&r);
    pz_arena_close(&scratch);
    return went_well;
}
