/* The steps of the stretch are *tasks*, numbered in their old order. An *order* is a state: the set
 * of tasks that are left, which decides where the boxes are, and the player's cell. The beam has a
 * layer for each number of tasks done. The old order is always kept, so the result is no worse.
 *
 * Most orders that walk little at first are dead, since they put a box in the way of a later task.
 * All the later tasks are known, so the test for that is far sharper than any for a whole level. */
#include "sokoban/engines/optimiser/order_beam.h"

#include "core/heap.h"
#include "sokoban/board/find_walks.h"

enum { SET_WORDS = MAX_ORDERED_STEPS / 64, KEY_WORDS = SET_WORDS + 1, NONE = -1 };

/* At most one in this many orders of a layer may have the player on the same cell. */
enum { SPREAD = 8 };

typedef struct {
    uint64_t words[SET_WORDS];
} task_set;

typedef struct {
    task_set leaving;  /* the tasks that take a box off this cell */
    task_set needing;  /* that need it to be free */
    task_set starting; /* for which the player stands on it */
} cell_tasks;

typedef union {
    struct {
        task_set left;
        int64_t player;
    };
    uint64_t words[KEY_WORDS];
} order_key;

typedef struct {
    int previous; /* the link of the order before, or NONE */
    int task;
} link;

typedef struct {
    int link, moves;
    int age; /* the tasks done since it left the old order */
    uint64_t boxes[];
} order;

/* An order of the next layer. */
typedef union {
    struct {
        uint16_t parent, task;
        int32_t moves;
    };
    uint64_t value;
} candidate;

typedef struct order_beam {
    working_solution *original;
    working_solution working; /* a copy, in the direction of the search */
    const board *board;
    pz_arena *arena;
    order_limits limits;
    const step *tasks;
    int task_count, tasks_done;
    int twin[MAX_ORDERED_STEPS]; /* by task: the last equal one before it, which goes first */
    cell_tasks *on_cell;
    task_set old_left; /* what the old order has left in the present layer */
    pz_state_table now, next;
    pz_heap candidates;
    candidate old; /* the cheapest that goes on as the old order does */
    int *crowd;    /* by cell: the orders of the next layer that have the player there */
    PZ_ARRAY(link) links;
    visit visits[MAX_ORDERED_STEPS];
} search;

/* NOLINTBEGIN(bugprone-macro-parentheses): `task` is a name to declare */
#define FOR_EACH_TASK(task, set)                                                                   \
    FOR_EACH_CELL_WHERE (task, task##_word, &(board){.tiles = SET_WORDS}, (set).words[task##_word])
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool share_a_task(const task_set *one, const task_set *other) {
    uint64_t shared = 0;
    for (int i = 0; i < SET_WORDS; i++) {
        shared |= one->words[i] & other->words[i];
    }
    return shared != 0;
}

static order_key key_of(const pz_state_table *layer, uint32_t id) {
    order_key key;
    memcpy(key.words, state_key(layer, id), sizeof key.words);
    return key;
}

/* Those of `left` that have their box and room to move it, wherever the player is. */
static task_set ready_tasks(const search *s, const uint64_t *boxes, const task_set *left) {
    task_set ready = {0};
    task_set blocked = {0};
    FOR_EACH_CELL (box, s->board, boxes) {
        for (int i = 0; i < SET_WORDS; i++) {
            ready.words[i] |= s->on_cell[box].leaving.words[i];
            blocked.words[i] |= s->on_cell[box].needing.words[i];
        }
    }
    for (int i = 0; i < SET_WORDS; i++) {
        ready.words[i] &= left->words[i] & ~blocked.words[i];
    }
    pz_count_steps(s->arena->budget, 4 + (size_t)s->board->box_count / 2);
    return ready;
}

/* Removes each box that the player can move by a task of `left`. False if there is none. */
static bool remove_movable_boxes(const search *s, position *p, const task_set *left) {
    task_set ready = ready_tasks(s, p->boxes, left);
    bool has_removed = false;
    FOR_EACH_TASK(task, ready) {
        const step *t = &s->tasks[task];
        if (has(p->boxes, t->cell) && has(p->region, cell_before(&s->working, t))) {
            flip_box(p, t->cell);
            set_add(p->region, t->cell);
            has_removed = true;
        }
    }
    return has_removed;
}

/* Whether a task is out of the player's reach even if every box vanishes as soon as it can move. */
static bool is_task_cut_off(const search *s, const position *from, const task_set *left) {
    const board *b = s->board;
    DECLARE_POSITION(p, b);
    place_boxes(b, &p, from->boxes);
    pz_flood(b, p.open, from->player, p.region);
    while (remove_movable_boxes(s, &p, left)) {
        pz_extend_region(b, p.open, p.region);
        pz_count_steps(s->arena->budget, 20 + 8 * (size_t)b->tiles);
    }
    FOR_EACH_CELL_WHERE (cell, tile, b, b->floor[tile] & ~p.region[tile]) {
        const cell_tasks *own = &s->on_cell[cell];
        if (share_a_task(left, &own->needing) || share_a_task(left, &own->leaving)) {
            return true;
        }
    }
    int destination = destination_at(&s->working, s->limits.end);
    return destination != NO_CELL && !has(p.region, destination);
}

/* The costly test is left out while the box that has moved has room to move on. */
static bool is_dead(const search *s, const position *p, const task_set *left, int moved) {
    const cell_tasks *own = &s->on_cell[moved];
    if (!share_a_task(left, &own->leaving)) {
        return share_a_task(left, &own->needing) || is_task_cut_off(s, p, left);
    }
    task_set ready = ready_tasks(s, p->boxes, left);
    return !share_a_task(&ready, &own->leaving) && is_task_cut_off(s, p, left);
}

static bool is_old_order(const search *s, const order_key *key) {
    return memcmp(&key->left, &s->old_left, sizeof key->left) == 0;
}

/* Lists the cells from which tasks can be done. Before the first pull the player is on any. */
static int visit_tasks(search *s, const position *p, const task_set *ready) {
    const board *b = s->board;
    DECLARE_CELL_SET(cells, b);
    set_clear(b, cells);
    FOR_EACH_TASK(task, *ready) {
        set_add(cells, cell_before(&s->working, &s->tasks[task]));
    }
    if (p->player != NO_CELL) {
        return find_walks(b, s->arena->budget, p, cells, s->visits);
    }
    int count = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        count = note_visits(cells[tile] & p->open[tile], tile, 0, s->visits, count);
    }
    return count;
}

static bool add_candidate(search *s, candidate c, bool follows_old, int age) {
    if (follows_old && c.task == s->tasks_done && c.moves <= s->old.moves) {
        s->old = c;
    }
    uint64_t priority = 16 * (uint64_t)c.moves + (uint64_t)(age * s->limits.ageing);
    return heap_push(s->arena, &s->candidates, (heap_entry){priority, c.value});
}

static bool expand(search *s, uint32_t id) {
    const order *o = state_data(&s->now, id);
    order_key key = key_of(&s->now, id);
    DECLARE_POSITION(p, s->board);
    place_boxes(s->board, &p, o->boxes);
    p.player = (int)key.player;
    task_set ready = ready_tasks(s, p.boxes, &key.left);
    bool is_old = is_old_order(s, &key);
    int count = visit_tasks(s, &p, &ready);
    for (const visit *v = s->visits; v < s->visits + count; v++) {
        FOR_EACH_TASK(task, s->on_cell[v->cell].starting) {
            int twin = s->twin[task];
            candidate c = {{(uint16_t)id, (uint16_t)task, o->moves + v->steps + 1}};
            if (has(ready.words, task) && (twin == NONE || !has(key.left.words, twin)) &&
                !add_candidate(s, c, is_old, is_old ? 0 : o->age)) {
                return false;
            }
        }
    }
    s->arena->budget->progress.expanded++;
    return pz_spend(s->arena->budget, 60 + 10 * (size_t)count);
}

static void keep_cheaper(search *s, order *known, link last, int moves) {
    if (moves < known->moves) {
        known->moves = moves;
        s->links.items[known->link] = last;
    }
}

/* Adds a candidate to the next layer, unless it is crowded out or dead, or is there already at no
 * greater cost. */
static bool admit(search *s, candidate c) {
    const step *t = &s->tasks[c.task];
    const order *parent = state_data(&s->now, c.parent);
    order_key key = key_of(&s->now, c.parent);
    int age = is_old_order(s, &key) ? 0 : parent->age + 1;
    set_remove(key.left.words, c.task);
    key.player = cell_after(&s->working, t);
    uint32_t hash = state_hash(&s->next, key.words);
    pz_count_steps(s->arena->budget, 20);
    link last = {parent->link, c.task};
    uint32_t id = state_find(&s->next, key.words, hash);
    if (id != NO_STATE) {
        keep_cheaper(s, state_data(&s->next, id), last, c.moves);
        return true;
    }
    if (s->crowd[key.player] > s->limits.width / SPREAD) {
        return true;
    }
    int to = s->board->next[t->cell][t->direction];
    DECLARE_POSITION(p, s->board);
    place_boxes(s->board, &p, parent->boxes);
    move_box(&p, t->cell, to);
    p.player = (int)key.player;
    if (is_dead(s, &p, &key.left, to)) {
        return true;
    }
    id = pz_state_table_add(&s->next, key.words, hash);
    if (id == NO_STATE || !PZ_APPEND(s->arena, &s->links, last)) {
        return false;
    }
    order *o = state_data(&s->next, id);
    *o = (order){(int)s->links.count - 1, c.moves, age};
    set_copy(s->board, o->boxes, p.boxes);
    s->crowd[p.player]++;
    return true;
}

static bool go_to_next_layer(search *s) {
    s->candidates.count = 0;
    s->old.moves = INT32_MAX;
    for (uint32_t id = 0; id < s->now.count; id++) {
        if (!expand(s, id)) {
            return false;
        }
    }
    pz_state_table_clear(&s->next);
    bool goes_on = admit(s, s->old);
    while (goes_on && s->candidates.count > 0 && s->next.count < (uint32_t)s->limits.width) {
        goes_on = admit(s, (candidate){.value = heap_pop(&s->candidates).value});
    }
    for (uint32_t id = 0; id < s->next.count; id++) {
        s->crowd[key_of(&s->next, id).player] = 0;
    }
    pz_state_table finished = s->now;
    s->now = s->next;
    s->next = finished;
    set_remove(s->old_left.words, s->tasks_done++);
    return goes_on;
}

/* The link of the cheapest order of the last layer, with the walk that follows the stretch. */
static int best_link(const search *s) {
    int best = NONE;
    int least = INT32_MAX;
    DECLARE_POSITION(p, s->board);
    for (uint32_t id = 0; id < s->now.count; id++) {
        const order *o = state_data(&s->now, id);
        place_boxes(s->board, &p, o->boxes);
        p.player = (int)key_of(&s->now, id).player;
        int walk = pz_walk_to(&s->working, &p, destination_at(&s->working, s->limits.end));
        if (walk != NO_WALK && o->moves + walk <= least) {
            least = o->moves + walk;
            best = o->link;
        }
    }
    return best;
}

static bool replace_solution(search *s) {
    working_solution *d = s->original;
    int at = best_link(s);
    if (at == NONE) {
        return false; /* the budget has cut the walks short */
    }
    memcpy(d->steps.items, s->working.steps.items, d->steps.count * sizeof(step));
    for (size_t index = s->limits.end; at != NONE; at = s->links.items[at].previous) {
        d->steps.items[--index] = s->tasks[s->links.items[at].task];
    }
    if (s->limits.pulls) {
        pz_reverse_steps(s->board, d->steps.items, d->steps.count);
    }
    return pz_working_measure(d) && pz_working_offer(d);
}

beam_status pz_order_beam_run(order_beam *s, int64_t until) {
    while (s->tasks_done < s->task_count) {
        if (pz_work_done(s->arena->budget) >= until) {
            return BEAM_PAUSED;
        }
        if (!go_to_next_layer(s)) {
            return BEAM_STOPPED;
        }
    }
    return replace_solution(s) ? BEAM_FINISHED : BEAM_STOPPED;
}

static void add_task(search *s, int task) {
    const step *t = &s->tasks[task];
    int before = cell_before(&s->working, t);
    s->twin[task] = NONE;
    FOR_EACH_TASK(other, s->on_cell[t->cell].leaving) {
        s->twin[task] = s->tasks[other].direction == t->direction ? other : s->twin[task];
    }
    int ahead =
        s->limits.pulls ? cell_after(&s->working, t) : s->board->next[t->cell][t->direction];
    set_add(s->on_cell[t->cell].leaving.words, task);
    set_add(s->on_cell[before].starting.words, task);
    set_add(s->on_cell[before].needing.words, task);
    set_add(s->on_cell[ahead].needing.words, task);
    set_add(s->old_left.words, task);
}

static bool add_first_order(search *s) {
    DECLARE_POSITION(p, s->board);
    pz_position_before(&s->working, s->limits.first, &p);
    order_key key = {{s->old_left, p.player}};
    if (pz_state_table_enter(&s->now, key.words) == NO_STATE) {
        return false;
    }
    order *o = state_data(&s->now, 0);
    o->link = NONE;
    set_copy(s->board, o->boxes, p.boxes);
    return true;
}

order_beam *pz_order_beam_open(pz_arena *arena, working_solution *d, order_limits limits) {
    const board *b = d->board;
    search *s = PZ_NEW(arena, search, 1);
    if (!s) {
        return NULL;
    }
    *s = (search){.original = d,
                  .board = b,
                  .arena = arena,
                  .limits = limits,
                  .task_count = (int)(limits.end - limits.first),
                  .on_cell = PZ_NEW_ZEROED(arena, cell_tasks, cell_count(b)),
                  .crowd = PZ_NEW_ZEROED(arena, int, cell_count(b))};
    size_t order_size = sizeof(order) + (size_t)b->tiles * sizeof(uint64_t);
    if (!s->on_cell || !s->crowd || !pz_working_copy(&s->working, d, arena, limits.pulls) ||
        !pz_state_table_init(&s->now, arena, KEY_WORDS, order_size) ||
        !pz_state_table_init(&s->next, arena, KEY_WORDS, order_size)) {
        return NULL;
    }
    pz_count_steps(arena->budget, cell_count(b));
    s->tasks = s->working.steps.items + limits.first;
    for (int task = 0; task < s->task_count; task++) {
        add_task(s, task);
    }
    return add_first_order(s) ? s : NULL;
}
