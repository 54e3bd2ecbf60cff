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
 * priority. */
#include "sokoban/engines/optimiser/vicinity.h"

#include "core/heap.h"
#include "sokoban/board/walk_distances.h"
#include "sokoban/bounds/min_cost_matching.h"
#include "sokoban/deadlocks/freeze.h"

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
    int expanded[MAX_DISPLACED + 2]; /* by the number of displaced boxes */
} layer;

typedef struct vicinity_search {
    working_solution *working;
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
    uint64_t priority = (uint64_t)((int64_t)n.estimate + n.debt - INT32_MIN);
    return heap_push(s->arena, &l->open, (heap_entry){priority, id});
}

/* `n` after some moves and pushes that take a box and the player to new cells. */
static node after_moving(const search *s, node n, int moves, int pushes, const int box[2],
                         const int player[2]) {
    const cost_potentials *pt = s->potentials;
    int cost = moves * s->working->weights.move + pushes * s->working->weights.push;
    n.cost += cost;
    n.estimate += cost + pt->of_box[box[1]] - pt->of_box[box[0]] + pt->of_player[player[1]] -
                  pt->of_player[player[0]];
    return n;
}

static bool try_push(search *s, const node *from, const uint64_t *key, position *p,
                     const visit *stand, int direction) {
    const search_direction *sd = s->search_dir;
    int box = s->board->next[stand->cell][direction];
    int to = s->board->next[box][direction];
    if (!has(sd->movable[direction], box) || !has(p->open, to)) {
        return true;
    }
    bool was_displaced = !has(s->now.reference, box);
    int displaced = from->displaced - was_displaced + !has(s->now.reference, to);
    if (!has_room(s, &s->now, s->run, displaced)) {
        return true;
    }
    move_box(p, box, to);
    bool is_dead = is_freeze_deadlock(sd, p->boxes, to);
    move_box(p, to, box);
    if (is_dead) {
        return true;
    }
    node n = after_moving(s, *from, stand->steps + 1, 1, (int[]){box, to}, (int[]){p->player, box});
    n.link.box = box;
    n.link.direction = direction;
    n.displaced = (uint8_t)displaced;
    if (was_displaced) {
        n.debt = max_int(n.debt - max_int(n.estimate - from->estimate, 0), 0);
    } else {
        n.debt += random_between(s->random, 0, s->limits.noise);
    }
    uint64_t child[sd->key_words];
    copy_key_moving(sd, child, key, box, to, box);
    return reach(s, &s->now, child, n);
}

/* The first step of the run that a position can play: the last one whose box is displaced, since
 * that box is already part of the way, or else the run's first. */
static size_t first_playable(const search *s, const position *p) {
    const working_solution *d = s->working;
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
    const working_solution *d = s->working;
    size_t end = d->run_starts.items[s->run + 1];
    int player = p->player;
    p->player = cell_behind(s->board, &d->steps.items[first]);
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

/* Finds the cells from which the position's pushes are worth trying. */
static void find_push_cells(const search *s, const node *n, const position *p, uint64_t *boxes,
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

static bool expand(search *s, uint32_t id) {
    const board *b = s->board;
    const working_solution *d = s->working;
    node n = *(node *)state_data(&s->now.states, id);
    bool was_pushed = n.link.box != NO_CELL;
    if (!PZ_APPEND(s->arena, &s->links, n.link)) {
        return false;
    }
    n.link = (link){.previous = (int)s->links.count - 1, .box = NO_CELL};
    bool is_last = s->run == run_count(d);
    if (is_last && n.displaced == 0) {
        s->best = n.cost < s->best.cost ? n : s->best;
        return true;
    }
    uint64_t key[s->search_dir->key_words];
    memcpy(key, state_key(&s->now.states, id), sizeof key);
    DECLARE_POSITION(p, b);
    unpack_key(s->search_dir, key, &p);

    DECLARE_CELL_SET(boxes, b);
    DECLARE_CELL_SET(wanted, b);
    find_push_cells(s, &n, &p, boxes, wanted);
    size_t first = is_last ? 0 : first_playable(s, &p);
    int run_cell = is_last ? NO_CELL : cell_behind(b, &d->steps.items[first]);
    if (run_cell != NO_CELL && has(p.open, run_cell)) {
        set_add(wanted, run_cell);
    }
    int walk_to_run = NO_WALK;
    int count = walk_distances_to(b, s->arena->budget, &p, wanted, s->visits);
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
    const working_solution *d = s->working;
    const board *b = s->board;
    pz_state_table_clear(&s->next.states);
    memset(s->next.expanded, 0, sizeof s->next.expanded);
    const step *first = &d->steps.items[d->run_starts.items[s->run]];
    const step *last = &d->steps.items[d->run_starts.items[s->run + 1] - 1];
    int box[] = {first->cell, b->next[last->cell][last->direction]};
    int player[] = {s->run == 0 ? b->player : first[-1].cell, last->cell};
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
    working_solution *d = s->working;
    step_list steps = {0};
    for (int at = s->best.link.previous; at != NO_LINK; at = s->links.items[at].previous) {
        const link *l = &s->links.items[at];
        if (!PZ_RESERVE(d->arena, &steps, (size_t)(l->end - l->first) + 1)) {
            return false;
        }
        for (int i = l->end - 1; i >= l->first; i--) {
            steps.items[steps.count++] = d->steps.items[i];
        }
        if (l->box != NO_CELL) {
            steps.items[steps.count++] = (step){.cell = l->box, .direction = l->direction};
        }
    }
    pz_reverse(steps.items, steps.count, sizeof(step));
    return pz_working_replace(d, steps);
}

static bool open_layer(search *s, layer *l) {
    l->reference = set_new(s->arena, s->board);
    return l->reference &&
           pz_state_table_init(&l->states, s->arena, s->search_dir->key_words, sizeof(node));
}

vicinity_search *pz_vicinity_open(pz_arena *arena, working_solution *d,
                                  const cost_potentials *potentials, vicinity limits,
                                  pz_random *random) {
    const board *b = d->board;
    search *s = PZ_NEW(arena, search, 1);
    if (!s) {
        return NULL;
    }
    *s = (search){.working = d,
                  .board = b,
                  .search_dir = &d->ctx->prepared->forward,
                  .arena = arena,
                  .potentials = potentials,
                  .limits = limits,
                  .random = random,
                  .visits = PZ_NEW(arena, visit, DIRECTIONS * (size_t)b->box_count + 1),
                  .best = {.cost = INT32_MAX}};
    if (!s->visits || !open_layer(s, &s->now) || !open_layer(s, &s->next)) {
        return NULL;
    }
    set_copy(b, s->now.reference, b->boxes);
    prepare_next_layer(s);
    uint64_t key[s->search_dir->key_words];
    pack_key(s->search_dir, b->boxes, b->player, key);
    return reach(s, &s->now, key, (node){.link = {.previous = NO_LINK, .box = NO_CELL}}) ? s : NULL;
}

vicinity_status pz_vicinity_run(vicinity_search *s, int64_t until) {
    while (search_layer(s, until)) {
        if (s->now.open.count > 0) {
            return VICINITY_PAUSED;
        }
        if (s->run == run_count(s->working)) {
            return s->best.cost == INT32_MAX || replace_solution(s) ? VICINITY_FINISHED
                                                                    : VICINITY_STOPPED;
        }
        layer finished = s->now;
        s->now = s->next;
        s->next = finished;
        if (++s->run < run_count(s->working)) {
            prepare_next_layer(s);
        }
    }
    return VICINITY_STOPPED;
}

/* Adds `weight` times each cell's potential in the start's matching: the least over its box states.
 */
static bool add_box_potentials(const working_solution *d, pz_arena *scratch, const int *height,
                               int weight, int *of_box) {
    const search_direction *sd = &d->ctx->prepared->forward;
    distances table;
    matching m;
    if (!pz_distances_open(&table, scratch, sd, NULL, height) ||
        !pz_matching_open(&m, scratch, sd) ||
        pz_match(&m, &table, d->board->boxes, d->board->player) == NO_MATCHING) {
        return false;
    }
    FOR_EACH_CELL (cell, d->board, sd->live) {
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
bool pz_cost_potentials_open(cost_potentials *potentials, const working_solution *d) {
    const board *b = d->board;
    int *of_box = PZ_NEW_ZEROED(d->arena, int, cell_count(b));
    int *height = pz_steps_from(d->arena, b, b->goals);
    pz_arena scratch = pz_arena_open(d->ctx->budget);
    bool built = of_box && height &&
                 add_box_potentials(d, &scratch, height, d->weights.move, of_box) &&
                 add_box_potentials(d, &scratch, NULL, d->weights.push, of_box);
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
