/* Vicinity search, after the optimisers of YASS and JSoko, done as a beam search.
 *
 * It has one layer for each run of the working solution. The layer's *reference* is the working
 * solution's position before that run, and a box is *displaced* if the reference has none on its
 * cell. From a position the search can push any box, and stay in the layer; play the run, and move
 * on to the next layer; or move on without playing it. Each layer is searched best first, up to a
 * fixed number of positions for each count of displaced boxes. The working solution itself is
 * always kept, so the result is no worse.
 *
 * A position that has left out a run looks cheap, but only until that work is made up. So it
 * carries what the run added to the working solution's estimate as a *debt*, which counts in its
 * priority.
 *
 * Backward, all of this holds for pulls. */
#include "sokoban/engines/optimiser/vicinity.h"

#include "core/heap.h"
#include "sokoban/board/find_walks.h"
#include "sokoban/bounds/min_cost_matching.h"
#include "sokoban/engines/moves/walks.h"

enum { NO_LINK = -1 };

/* How a position was reached: by the working solution's steps from `first` to before `end` or, if
 * those are equal, by the push of `box` (NO_CELL for no push). */
typedef struct {
    int previous; /* the link of the position before */
    int box, direction;
    int first, end;
} link;

typedef struct {
    link link;
    int cost;
    int estimate; /* the cost plus the potentials */
    int debt;
    uint8_t displaced;
    bool is_expanded;
} node;

typedef struct {
    pz_state_table states;
    pz_heap open;
    uint64_t *reference;

    /* By the number of displaced boxes. `leaders` has the `width` best priorities, worst on top. */
    int expanded[MAX_DISPLACED + 1];
    pz_heap leaders[MAX_DISPLACED + 1];
} layer;

typedef struct vicinity_search {
    working_solution *original;
    working_solution working; /* a copy, in the direction of the search */
    uint8_t *directions;      /* by cell: a bit for each one in which a box may leave it */
    const board *board;
    const search_direction *search_dir;
    pz_arena *arena;
    const cost_potentials *potentials;
    vicinity limits;
    pz_random *random;
    layer now, next;
    int run;              /* that leads from `now` to `next` */
    int run_rise;         /* what it adds to the estimate, as the working solution plays it */
    PZ_ARRAY(link) links; /* of the expanded positions */
    visit *visits;
    node best; /* the cheapest solution */
} search;

/* Whether the layer before this run may still expand a position with so many displaced boxes. */
static bool has_room(const search *s, const layer *l, int run, int displaced) {
    if (displaced == 0) {
        return true;
    }
    const vicinity *limits = &s->limits;
    return run >= limits->first_run && run <= limits->end_run &&
           displaced <= limits->max_displaced && l->expanded[displaced] < limits->width;
}

static int count_displaced(const board *b, const uint64_t *boxes, const uint64_t *reference) {
    int count = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        for (uint64_t cells = boxes[tile] & ~reference[tile]; cells; cells &= cells - 1) {
            count++;
        }
    }
    return count;
}

static uint64_t priority_of(const node *n) {
    return (uint64_t)((int64_t)n->estimate + (n->displaced > 0 ? n->debt : 0) - INT32_MIN);
}

/* Whether enough better positions are queued to use up the room. That spares most children their
 * deadlock test and their place in the table. */
static bool is_outranked(const search *s, const layer *l, const node *n) {
    const pz_heap *leaders = &l->leaders[n->displaced];
    return leaders->count == (size_t)s->limits.width &&
           priority_of(n) > ~leaders->items[0].priority;
}

static bool add_leader(search *s, layer *l, const node *n) {
    pz_heap *leaders = &l->leaders[n->displaced];
    if (leaders->count == (size_t)s->limits.width) {
        heap_pop(leaders);
    }
    return n->displaced == 0 || heap_push(s->arena, leaders, (heap_entry){~priority_of(n), 0});
}

/* Queues a position in a layer, unless it is there at a lower cost. Ties are decided at random, so
 * that repeated searches drift among solutions of equal cost. */
static bool reach(search *s, layer *l, const uint64_t *key, node n) {
    uint32_t known = l->states.count;
    uint32_t id = pz_state_table_enter(&l->states, key);
    if (id == NO_STATE) {
        return false;
    }
    pz_count_steps(s->arena->budget, 20);
    node *stored = state_data(&l->states, id);
    if (id < known && stored->cost <= n.cost) {
        if (stored->cost == n.cost && random_chance(s->random, 50)) {
            stored->link = n.link;
        }
        return true;
    }
    n.debt = n.displaced > 0 ? n.debt : 0;
    n.is_expanded = false;
    *stored = n;
    return (id < known || add_leader(s, l, &n)) &&
           heap_push(s->arena, &l->open, (heap_entry){priority_of(&n), id});
}

/* `n` after some moves and pushes that take a box and the player to new cells. */
static node after_moving(const search *s, node n, int moves, int pushes, const int box[2],
                         const int player[2]) {
    const cost_potentials *pt = s->potentials;
    int cost = moves * s->working.weights.move + pushes * s->working.weights.push;
    n.cost += cost;
    n.estimate += cost + s->limits.greed * (pt->of_box[box[1]] - pt->of_box[box[0]]) / 2 +
                  pt->of_player[player[1]] - pt->of_player[player[0]];
    return n;
}

static bool try_push(search *s, const node *from, const uint64_t *key, position *p,
                     const visit *stand, int side) {
    const search_direction *sd = s->search_dir;
    int box = s->board->next[stand->cell][side];
    int direction = sd->pulls ? opposite(side) : side;
    int to = s->board->next[box][direction];
    int player = player_after(sd, box, direction);
    if (!(s->directions[box] >> direction & 1) || !has(p->open, sd->pulls ? player : to)) {
        return true;
    }
    bool was_displaced = !has(s->now.reference, box);
    int displaced = from->displaced - was_displaced + !has(s->now.reference, to);
    if (!has_room(s, &s->now, s->run, displaced)) {
        return true;
    }
    node n =
        after_moving(s, *from, stand->steps + 1, 1, (int[]){box, to}, (int[]){p->player, player});
    n.link.box = box;
    n.link.direction = direction;
    n.displaced = (uint8_t)displaced;
    if (was_displaced) {
        n.debt = max_int(n.debt - max_int(n.estimate - from->estimate, 0), 0);
    } else {
        n.debt += random_between(s->random, 0, s->limits.noise);
    }
    pz_count_steps(s->arena->budget, 4);
    if (is_outranked(s, &s->now, &n) || freezes(s->working.ctx, sd, p, box, to)) {
        return true;
    }
    uint64_t child[sd->key_words];
    copy_key_moving(sd, child, key, box, to, player);
    return reach(s, &s->now, child, n);
}

/* The first step of the run that a position can play: the last one whose box is displaced, since
 * that box is already part of the way, or else the run's first. */
static size_t first_playable(const search *s, const position *p) {
    const working_solution *d = &s->working;
    size_t first = d->run_starts.items[s->run];
    for (size_t i = d->run_starts.items[s->run + 1] - 1; i > first; i--) {
        int cell = d->steps.items[i].cell;
        if (has(p->boxes, cell) && !has(s->now.reference, cell)) {
            return i;
        }
    }
    return first;
}

static bool reach_next_layer(search *s, const position *p, node n) {
    int displaced = count_displaced(s->board, p->boxes, s->next.reference);
    if (!has_room(s, &s->next, s->run + 1, displaced)) {
        return true;
    }
    n.displaced = (uint8_t)displaced;
    n.debt += s->limits.ageing;
    if (is_outranked(s, &s->next, &n)) {
        return true;
    }
    uint64_t key[s->search_dir->key_words];
    pack_key(s->search_dir, p->boxes, p->player, key);
    return reach(s, &s->next, key, n);
}

/* Leaving out the run and then pushing reaches all that pushing and then leaving it out does. So a
 * position that was just pushed leaves it out only if that displaces no more boxes. */
static bool skip_run(search *s, node n, const position *p, bool was_pushed) {
    if (count_displaced(s->board, p->boxes, s->next.reference) > n.displaced) {
        if (was_pushed) {
            return true;
        }
        n.debt += max_int(s->run_rise, 0);
    }
    return reach_next_layer(s, p, n);
}

/* The player has `walk` steps to go to the step `first`. */
static bool play_run(search *s, node n, position *p, size_t first, int walk) {
    const working_solution *d = &s->working;
    size_t end = d->run_starts.items[s->run + 1];
    int player = p->player;
    p->player = destination_at(d, first);
    int moves = pz_play_steps(d, p, first, end, MAX_WORKING_MOVES);
    if (moves == NO_WALK) {
        return true;
    }
    const step *last = &d->steps.items[end - 1];
    int box[] = {d->steps.items[first].cell, s->board->next[last->cell][last->direction]};
    n = after_moving(s, n, walk + moves, (int)(end - first), box, (int[]){player, p->player});
    n.link.first = (int)first;
    n.link.end = (int)end;
    return reach_next_layer(s, p, n);
}

/* Finds the boxes that are worth pushing, and the cells beside them. */
static void find_boxes_to_try(const search *s, const node *n, const position *p, uint64_t *boxes,
                              uint64_t *cells) {
    const board *b = s->board;
    if (has_room(s, &s->now, s->run, n->displaced + 1)) {
        set_copy(b, boxes, p->boxes);
    } else {
        set_difference(b, boxes, p->boxes, s->now.reference);
    }
    for (int tile = 0; tile < b->tiles; tile++) {
        cells[tile] = adjacent_to(b, boxes, tile) & p->open[tile];
    }
}

/* After the last pull, the player has still to walk to his start. */
static void note_solution(search *s, node n, const position *p) {
    const working_solution *d = &s->working;
    int walk = pz_walk_to(d, p, destination_at(d, d->steps.count));
    if (walk != NO_WALK && n.cost + walk * d->weights.move < s->best.cost) {
        s->best = n;
        s->best.cost += walk * d->weights.move;
    }
}

static bool expand(search *s, uint32_t id) {
    const board *b = s->board;
    const working_solution *d = &s->working;
    node n = *(node *)state_data(&s->now.states, id);
    bool was_pushed = n.link.box != NO_CELL;
    if (!PZ_APPEND(s->arena, &s->links, n.link)) {
        return false;
    }
    n.link = (link){.previous = (int)s->links.count - 1, .box = NO_CELL};
    uint64_t key[s->search_dir->key_words];
    memcpy(key, state_key(&s->now.states, id), sizeof key);
    DECLARE_POSITION(p, b);
    unpack_key(s->search_dir, key, &p);
    bool is_last = s->run == run_count(d);
    if (is_last && n.displaced == 0) {
        note_solution(s, n, &p);
        return true;
    }

    DECLARE_CELL_SET(boxes, b);
    DECLARE_CELL_SET(wanted, b);
    find_boxes_to_try(s, &n, &p, boxes, wanted);
    size_t first = is_last ? 0 : first_playable(s, &p);
    int run_cell = is_last ? NO_CELL : destination_at(d, first);
    if (run_cell != NO_CELL && has(p.open, run_cell)) {
        set_add(wanted, run_cell);
    }
    int walk_to_run = NO_WALK;
    int count = find_walks(b, s->arena->budget, &p, wanted, s->visits);
    for (const visit *v = s->visits; v < s->visits + count; v++) {
        walk_to_run = v->cell == run_cell ? v->steps : walk_to_run;
        for (unsigned beside = sides_in(b, boxes, v->cell); beside; beside &= beside - 1) {
            if (!try_push(s, &n, key, &p, v, __builtin_ctz(beside))) {
                return false;
            }
        }
    }
    if (!is_last && !skip_run(s, n, &p, was_pushed)) {
        return false;
    }
    return walk_to_run == NO_WALK || play_run(s, n, &p, first, walk_to_run);
}

/* False if the budget stops the work. */
static bool search_layer(search *s, int64_t until) {
    layer *l = &s->now;
    while (l->open.count > 0 && pz_work_done(s->arena->budget) < until) {
        uint32_t id = (uint32_t)heap_pop(&l->open).value;
        node *n = state_data(&l->states, id);
        pz_count_steps(s->arena->budget, 10);
        if (n->is_expanded || !has_room(s, l, s->run, n->displaced)) {
            continue;
        }
        n->is_expanded = true;
        l->expanded[n->displaced]++;
        s->arena->budget->progress.expanded++;
        if (!expand(s, id) || !pz_spend(s->arena->budget, 40 + 8 * (size_t)s->board->tiles)) {
            return false;
        }
    }
    return true;
}

/* Empties the next layer, and sets its reference and `run_rise` from the present run. */
static void prepare_next_layer(search *s) {
    const working_solution *d = &s->working;
    const board *b = s->board;
    pz_state_table_clear(&s->next.states);
    for (int displaced = 0; displaced <= MAX_DISPLACED; displaced++) {
        s->next.expanded[displaced] = 0;
        s->next.leaders[displaced].count = 0;
    }
    const step *first = &d->steps.items[d->run_starts.items[s->run]];
    const step *last = &d->steps.items[d->run_starts.items[s->run + 1] - 1];
    int box[] = {first->cell, b->next[last->cell][last->direction]};
    int before = player_at(d, d->run_starts.items[s->run]);
    int player[] = {before == NO_CELL ? cell_before(d, first) : before, cell_after(d, last)};
    set_copy(b, s->next.reference, s->now.reference);
    set_remove(s->next.reference, box[0]);
    set_add(s->next.reference, box[1]);
    int moves = 0;
    for (const step *each = first; each <= last; each++) {
        moves += each->walk + 1;
    }
    s->run_rise = after_moving(s, (node){0}, moves, (int)(last - first) + 1, box, player).estimate;
}

static bool replace_solution(const search *s) {
    working_solution *d = s->original;
    step_list steps = {0};
    for (int at = s->best.link.previous; at != NO_LINK; at = s->links.items[at].previous) {
        const link *l = &s->links.items[at];
        if (!PZ_RESERVE(d->arena, &steps, (size_t)(l->end - l->first) + 1)) {
            return false;
        }
        for (int i = l->end - 1; i >= l->first; i--) {
            steps.items[steps.count++] = s->working.steps.items[i];
        }
        if (l->box != NO_CELL) {
            steps.items[steps.count++] = (step){.cell = l->box, .direction = l->direction};
        }
    }
    pz_reverse(steps.items, steps.count, sizeof(step));
    if (s->limits.pulls) {
        pz_reverse_steps(s->board, steps.items, steps.count);
    }
    return pz_working_replace(d, steps);
}

static bool open_layer(search *s, layer *l) {
    l->reference = set_new(s->arena, s->board);
    return l->reference &&
           pz_state_table_init(&l->states, s->arena, s->search_dir->key_words, sizeof(node));
}

static void allow_directions(search *s) {
    const step_list *steps = &s->working.steps;
    for (const step *each = steps->items; each < steps->items + steps->count; each++) {
        s->directions[each->cell] |= (uint8_t)(1 << each->direction);
    }
    for (int direction = 0; !s->limits.keeps_to_paths && direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL (cell, s->board, s->search_dir->movable[direction]) {
            s->directions[cell] |= (uint8_t)(1 << direction);
        }
    }
}

static bool reach_starts(search *s) {
    const search_direction *sd = s->search_dir;
    DECLARE_POSITION(p, s->board);
    DECLARE_CELL_SET(cells, s->board);
    place_boxes(s->board, &p, sd->sources);
    find_exact_starts(sd, &p, cells);
    uint64_t key[sd->key_words];
    FOR_EACH_CELL (cell, s->board, cells) {
        pack_key(sd, p.boxes, cell, key);
        node start = {.link = {.previous = NO_LINK, .box = NO_CELL},
                      .estimate = s->potentials->of_player[cell]};
        if (!reach(s, &s->now, key, start)) {
            return false;
        }
    }
    return true;
}

vicinity_search *pz_vicinity_open(pz_arena *arena, working_solution *d,
                                  const cost_potentials *potentials, vicinity limits,
                                  pz_random *random) {
    const board *b = d->board;
    search *s = PZ_NEW(arena, search, 1);
    if (!s) {
        return NULL;
    }
    *s = (search){.original = d,
                  .directions = PZ_NEW_ZEROED(arena, uint8_t, cell_count(b)),
                  .board = b,
                  .search_dir = limits.pulls ? d->search_dir->reverse : d->search_dir,
                  .arena = arena,
                  .potentials = potentials,
                  .limits = limits,
                  .random = random,
                  .visits = PZ_NEW(arena, visit, DIRECTIONS * (size_t)b->box_count + 1),
                  .best = {.cost = INT32_MAX}};
    if (!s->visits || !s->directions || !pz_working_copy(&s->working, d, arena, limits.pulls) ||
        !open_layer(s, &s->now) || !open_layer(s, &s->next)) {
        return NULL;
    }
    allow_directions(s);
    set_copy(b, s->now.reference, s->search_dir->sources);
    prepare_next_layer(s);
    return reach_starts(s) ? s : NULL;
}

beam_status pz_vicinity_run(vicinity_search *s, int64_t until) {
    while (search_layer(s, until)) {
        if (s->now.open.count > 0) {
            return BEAM_PAUSED;
        }
        if (s->run == run_count(&s->working)) {
            return s->best.cost == INT32_MAX || replace_solution(s) ? BEAM_FINISHED : BEAM_STOPPED;
        }
        layer finished = s->now;
        s->now = s->next;
        s->next = finished;
        if (++s->run < run_count(&s->working)) {
            prepare_next_layer(s);
        }
    }
    return BEAM_STOPPED;
}

/* Adds `weight` times each cell's potential in the start's matching: the least over its box states.
 */
static bool add_box_potentials(const working_solution *d, const search_direction *sd,
                               pz_arena *scratch, const int *height, int weight, int *of_box) {
    int player = player_at(d, sd->pulls ? d->steps.count : 0);
    distances table;
    matching m;
    if (!pz_distances_open(&table, scratch, sd, NULL, height) ||
        !pz_matching_open(&m, scratch, sd) ||
        pz_match(&m, &table, sd->sources, player) == NO_MATCHING) {
        return false;
    }
    FOR_EACH_CELL (cell, sd->board, sd->live) {
        int least = UINT16_MAX;
        for (int side = 0; side < DIRECTIONS; side++) {
            int state = sd->box_states->of[cell].by_side[side];
            if (state != NO_BOX_STATE) {
                least = min_int(
                    least, box_potential(m.target_potential, box_state_row(&table, state), m.size));
            }
        }
        of_box[cell] += weight * least;
        if (!pz_spend(scratch->budget, 4 + (size_t)m.size)) {
            return false;
        }
    }
    return true;
}

/* The potentials of moves charge for the walk back out to fetch a box, as in move_optimal.c. */
bool pz_cost_potentials_open(cost_potentials *potentials, const working_solution *d,
                             const search_direction *sd) {
    const board *b = d->board;
    int *of_box = PZ_NEW_ZEROED(d->arena, int, cell_count(b));
    int *height = pz_steps_from(d->arena, b, sd->targets);
    pz_arena scratch = pz_arena_open(d->ctx->budget);
    bool built = of_box && height &&
                 add_box_potentials(d, sd, &scratch, height, d->weights.move, of_box) &&
                 add_box_potentials(d, sd, &scratch, NULL, d->weights.push, of_box);
    pz_arena_close(&scratch);
    if (!built) {
        return false;
    }
    FOR_EACH_CELL (cell, b, b->floor) {
        height[cell] *= -d->weights.move;
    }
    *potentials = (cost_potentials){of_box, height};
    return true;
}
