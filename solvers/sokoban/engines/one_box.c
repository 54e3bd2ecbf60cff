/* The one-box engine: A* (Hart, Nilsson and Raphael, 1968) over the box's cell and the direction
 * of its last push, which together fix the player's cell.
 *
 * The only expensive step is the player's walk around the box to another side. Most such walks
 * pass right beside the box, and their length follows from the cells around it. The others are
 * queued at the least that they could cost, and are measured only when they reach the front of
 * the queue. The heuristic is consistent and nothing is pruned, so the first solution is
 * optimal, and an empty queue proves that there is none. */
#include "sokoban/engines/one_box.h"

#include <string.h>

#include "core/budget_internal.h"
#include "core/heap.h"

/* A cost has the objective's count in its high half and the other count in its low half. */
typedef uint64_t cost;
#define HIGH (UINT64_C(1) << 32)

enum { NO_ROUTE = UINT16_MAX, FIRST_PUSH = DIRECTIONS + 1 };

/* The steps of a walk to the next side of the box, to its far side, and of any longer way round. */
enum { TURN = 2, HALF_TURN = 4, DETOUR = 6 };

/* A push of the box on `box`, which was last pushed in the direction `before`. */
typedef struct {
    int32_t box;
    uint8_t before, direction;
    bool measured;
} candidate;

typedef struct {
    walk_finder *walks;
    const uint8_t *cells;
    const int *step;
    int goal, goal_row; /* `goal_row` is the first cell of the goal's row */
    cost per_step, per_push;
    uint16_t
        *pushes_left;   /* by cell: the pushes to the goal, if the player could reach every side */
    uint8_t *came_from; /* by state: 0, or the direction before plus one, or FIRST_PUSH */
    cost *spent;        /* by state, once it is reached */
    pz_heap open;
} search;

static int state_of(int box, int direction) {
    return box * DIRECTIONS + direction;
}

static bool is_floor(const search *s, int cell) {
    return !(s->cells[cell] & PZ_SOKOBAN_WALL);
}

/* Fills `pushes_left` by pulling the box from the goal until it reaches `box`. The cells not yet
 * reached are at least as far, and get that distance. False if the box can't get to the goal. */
static bool measure_pushes(search *s, int box) {
    int size = s->walks->level->frame.size;
    uint16_t *left = memset(s->pushes_left, UINT8_MAX, (size_t)size * sizeof *left);
    int *queue = s->walks->queues[0];
    int count = 0;
    queue[count++] = s->goal;
    left[s->goal] = 0;
    for (int done = 0; done < count && left[box] == NO_ROUTE; done++) {
        int cell = queue[done];
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int from = cell + s->step[direction];
            if (left[from] == NO_ROUTE && is_floor(s, from) &&
                is_floor(s, from + s->step[direction])) {
                queue[count++] = from;
                left[from] = (uint16_t)(left[cell] + 1);
            }
        }
    }
    uint16_t farthest = left[box];
    for (int cell = 0; cell < size; cell++) {
        left[cell] = left[cell] < farthest ? left[cell] : farthest;
    }
    return farthest != NO_ROUTE;
}

static bool heads_for_goal(const search *s, int box, int direction) {
    int stride = s->step[DOWN];
    int ahead = (direction == LEFT || direction == UP ? -1 : 1) * (s->goal - box);
    bool in_line = direction == UP || direction == DOWN
                       ? ahead % stride == 0
                       : (unsigned)(box - s->goal_row) < (unsigned)stride;
    return ahead >= 0 && in_line;
}

/* A box that is not heading straight for the goal must turn at least once. */
static cost estimate(const search *s, int box, int direction) {
    cost turn = heads_for_goal(s, box, direction) ? 0 : TURN * s->per_step;
    return s->pushes_left[box] * s->per_push + turn;
}

static bool offer(search *s, candidate c, cost before_push) {
    int to = c.box + s->step[c.direction];
    heap_entry entry = {.priority = before_push + s->per_push + estimate(s, to, c.direction)};
    memcpy(&entry.value, &c, sizeof c);
    return heap_push(s->walks->arena, &s->open, entry);
}

static bool can_push(const search *s, int box, int direction) {
    int to = box + s->step[direction];
    return is_floor(s, to) && is_floor(s, box - s->step[direction]) &&
           !s->came_from[state_of(to, direction)];
}

/* The length of the walk right beside the box to another side, or 0 if a wall is in its way. */
static int short_walk(const search *s, int box, int before, int direction) {
    int behind = box - s->step[before];
    if (direction != opposite(before)) {
        return is_floor(s, behind - s->step[direction]) ? TURN : 0;
    }
    for (int aside = -1; aside <= 1; aside += 2) {
        int offset = aside * s->step[before ^ 1];
        if (is_floor(s, behind + offset) && is_floor(s, box + offset) &&
            is_floor(s, box + s->step[before] + offset)) {
            return HALF_TURN;
        }
    }
    return 0;
}

static bool expand(search *s, int box, int before) {
    cost spent = s->spent[state_of(box, before)];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (!can_push(s, box, direction)) {
            continue;
        }
        int walk = direction == before ? 0 : short_walk(s, box, before, direction);
        candidate c = {box, (uint8_t)before, (uint8_t)direction, walk > 0 || direction == before};
        if (!offer(s, c, spent + (cost)(c.measured ? walk : DETOUR) * s->per_step)) {
            return false;
        }
    }
    return true;
}

static bool measure_walk(search *s, candidate c) {
    bool first = c.before == FIRST_PUSH - 1;
    int player = first ? s->walks->level->player : c.box - s->step[c.before];
    walk_finder_set_box(s->walks, c.box, true);
    int walk = pz_walk_length(s->walks, player, c.box - s->step[c.direction]);
    walk_finder_set_box(s->walks, c.box, false);
    c.measured = true;
    return walk == NO_WALK ||
           offer(s, c,
                 (first ? 0 : s->spent[state_of(c.box, c.before)]) + (cost)walk * s->per_step);
}

static bool offer_first_pushes(search *s, int box) {
    const pz_frame *frame = &s->walks->level->frame;
    pz_pos player = frame_pos(frame, s->walks->level->player);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        candidate c = {box, FIRST_PUSH - 1, (uint8_t)direction, false};
        int least_walk = manhattan(player, frame_pos(frame, box - s->step[direction]));
        if (can_push(s, box, direction) && !offer(s, c, (cost)least_walk * s->per_step)) {
            return false;
        }
    }
    return true;
}

static bool trace(const search *s, int direction, push_list *pushes) {
    for (int box = s->goal; direction != FIRST_PUSH - 1;) {
        int before = s->came_from[state_of(box, direction)] - 1;
        box -= s->step[direction];
        if (!PZ_APPEND(s->walks->arena, pushes, ((push){box, direction}))) {
            return false;
        }
        direction = before;
    }
    PZ_REVERSE(pushes)
    return true;
}

static pz_result run(search *s, push_list *pushes) {
    pz_budget *budget = s->walks->arena->budget;
    while (s->open.count > 0) {
        heap_entry entry = heap_pop(&s->open);
        candidate c;
        memcpy(&c, &entry.value, sizeof c);
        int box = c.box + s->step[c.direction];
        int state = state_of(box, c.direction);
        if (s->came_from[state]) {
            continue;
        }
        pz_report_bound(budget, (double)(entry.priority >> 32));
        if (c.measured) {
            s->came_from[state] = c.before + 1;
            s->spent[state] = entry.priority - estimate(s, box, c.direction);
            budget->progress.expanded++;
        }
        if (c.measured && box == s->goal) {
            return trace(s, c.direction, pushes) ? pz_solved(budget, (double)(entry.priority >> 32))
                                                 : pz_stopped(budget);
        }
        if (!pz_spend(budget, 16)) {
            return pz_stopped(budget);
        }
        bool queued = c.measured ? expand(s, box, c.direction) : measure_walk(s, c);
        if (!queued) {
            return pz_stopped(budget);
        }
    }
    return pz_unsolvable(budget, "exhausted",
                         "The player can't get round the box to push it to the goal.");
}

static int find_cell(const pz_sokoban_level *level, uint8_t flag, uint8_t or_with) {
    size_t size = (size_t)level->frame.size;
    const uint8_t *found = memchr(level->cells, flag, size);
    return (int)((found ? found : (const uint8_t *)memchr(level->cells, flag | or_with, size)) -
                 level->cells);
}

pz_result pz_solve_one_box(walk_finder *walks, pz_objective objective, push_list *pushes) {
    pz_budget *budget = walks->arena->budget;
    size_t size = (size_t)walks->level->frame.size;
    bool by_pushes = pz_objective_counts_pushes(objective);
    search s = {.walks = walks,
                .cells = walks->level->cells,
                .step = walks->level->frame.step,
                .goal = find_cell(walks->level, PZ_SOKOBAN_GOAL, PZ_SOKOBAN_PLAYER),
                .per_step = by_pushes ? 1 : HIGH,
                .per_push = HIGH + 1,
                .pushes_left = PZ_NEW(walks->arena, uint16_t, size),
                .came_from = PZ_NEW_ZEROED(walks->arena, uint8_t, size * DIRECTIONS),
                .spent = PZ_NEW(walks->arena, cost, size * DIRECTIONS)};
    if (!s.pushes_left || !s.came_from || !s.spent) {
        return pz_stopped(budget);
    }
    s.goal_row = s.goal - s.goal % s.step[DOWN];
    int box = find_cell(walks->level, PZ_SOKOBAN_BOX, 0);
    if (!measure_pushes(&s, box)) {
        pz_pos cell = frame_pos(&walks->level->frame, box);
        pz_result dead =
            pz_unsolvable(budget, "dead_square",
                          "The box is on a dead square: no pushes lead from there to the goal.");
        return pz_with_reason_cells(budget, dead, &cell, 1);
    }
    return offer_first_pushes(&s, box) ? run(&s, pushes) : pz_stopped(budget);
}
