/* Solves Pac-Man with two breadth-first searches (Moore, 1959).
 *
 * A solution walks to a cell from which the tongue reaches the bean, either directly or by way of
 * the speed prop. So one search starts from Pac-Man at the slow pace, and the other from the prop
 * at the quick pace. Each finds the fewest steps to every cell, and the best shot of the two wins.
 *
 * That is a proof, because no other kind of solution is quicker. Stepping onto the bean is slower
 * than shooting from the cell before it. A path of the first search that crosses the prop is timed
 * too slow, but the second search has the same path at its true time.
 *
 * The search that is behind in time goes next, so neither runs far past the best solution. */
#include <string.h>

#include "core/budget_internal.h"
#include "pacman/pacman_map.h"
#include "play/replay.h"

/* The bits of a cell's byte. Each search has one that is set until it reaches the cell, and two for
 * the direction of the step by which it did. */
enum { SLOW, QUICK, SEARCHES };
enum { IN_SIGHT = 1 << SEARCHES, IS_PROP = 2 * IN_SIGHT, FIRST_DIRECTION_BIT = 4 };

enum { CELLS_PER_TURN = 256 };

#define NEVER INT64_MAX

typedef struct {
    int64_t start_time;
    int step_time;
    PZ_ARRAY(int) queue;
    size_t done;          /* of the queue */
    size_t left_in_layer; /* cells after those, that are `steps` from the origin */
    int steps;
} bfs;

typedef struct {
    pz_arena *arena;
    const pz_pacman_map *map;
    uint8_t *cells;
    bfs searches[SEARCHES];
    int steps_to_prop;
    int64_t best_time;
    int best_search, best_cell, best_steps;
} solver;

static bool mark_cells(solver *s) {
    const pz_pacman_map *map = s->map;
    size_t size = (size_t)map->frame.size;
    const uint8_t *open = map->open;
    uint8_t *cells = s->cells = PZ_NEW(s->arena, uint8_t, size);
    if (!cells) {
        return false;
    }
    for (size_t cell = 0; cell < size; cell++) {
        cells[cell] = open[cell] ? 1 << SLOW | 1 << QUICK : 0;
    }
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int step = map->frame.step[direction];
        for (int cell = map->bean + step; open[cell]; cell += step) {
            cells[cell] |= IN_SIGHT;
        }
    }
    if (map->prop != NO_PROP) {
        cells[map->prop] |= IS_PROP;
    }
    cells[map->bean] = 0;
    return true;
}

static bool start_search(solver *s, int search, int origin, int64_t time, int step_time) {
    bfs *b = &s->searches[search];
    *b = (bfs){.start_time = time, .step_time = step_time, .left_in_layer = 1};
    s->cells[origin] &= (uint8_t) ~(1 << search);
    return PZ_APPEND(s->arena, &b->queue, origin);
}

/* When the search gets to its next cell. */
static int64_t time_of(const bfs *b) {
    return b->done < b->queue.count ? b->start_time + (int64_t)b->steps * b->step_time : NEVER;
}

static int direction_to_bean(const pz_pacman_map *map, int cell) {
    if (frame_pos(&map->frame, cell).row == frame_pos(&map->frame, map->bean).row) {
        return cell < map->bean ? RIGHT : LEFT;
    }
    return cell < map->bean ? DOWN : UP;
}

/* Deals with a cell that sees the bean, or has the prop. */
static __attribute__((noinline)) void arrive_at(solver *s, int search, int cell, int steps) {
    const bfs *b = &s->searches[search];
    if (search == SLOW && cell == s->map->prop) {
        s->steps_to_prop = steps;
    }
    if (s->cells[cell] & IN_SIGHT) {
        int reach = (s->map->bean - cell) / s->map->frame.step[direction_to_bean(s->map, cell)];
        int64_t time =
            b->start_time + (int64_t)steps * b->step_time + (int64_t)reach * TONGUE_TIME_PER_CELL;
        if (time < s->best_time) {
            s->best_time = time;
            s->best_search = search;
            s->best_cell = cell;
            s->best_steps = steps;
        }
    }
}

static inline int direction_bit(int search) {
    return FIRST_DIRECTION_BIT + 2 * search;
}

/* Queues the neighbours not yet seen, and returns the new end of the queue. It has no branch, and
 * reads all four before it writes, so that no read has to wait for a write's address. */
static inline int *enter_neighbours(uint8_t *cells, int stride, int search, int cell, int *end) {
    const int next[DIRECTIONS] = {cell - 1, cell - stride, cell + 1, cell + stride};
    unsigned bytes[DIRECTIONS];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        bytes[direction] = cells[next[direction]];
    }
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        unsigned is_new = bytes[direction] >> search & 1;
        unsigned change = 1U << search | direction << direction_bit(search);
        cells[next[direction]] = (uint8_t)(bytes[direction] ^ is_new * change);
        *end = next[direction];
        end += is_new;
    }
    return end;
}

/* Drops the part of the queue that is done once it is the larger, and makes room for a turn. */
static bool make_room(pz_arena *arena, bfs *b) {
    if (b->done > b->queue.count / 2) {
        b->queue.count -= b->done;
        memcpy(b->queue.items, b->queue.items + b->done, b->queue.count * sizeof(int));
        b->done = 0;
    }
    return PZ_RESERVE(arena, &b->queue, (size_t)DIRECTIONS * CELLS_PER_TURN + 1);
}

/* Expands some cells. A maze has only a few in each layer, so the end of one is no branch either.
 * `search` is a constant in each call. False if the budget stops it. */
static inline __attribute__((always_inline)) bool take_turn(solver *s, int search) {
    bfs *b = &s->searches[search];
    if (!make_room(s->arena, b)) {
        return false;
    }
    uint8_t *cells = s->cells;
    int stride = s->map->frame.stride;
    const int *first = b->queue.items + b->done;
    const int *layer_end = first + b->left_in_layer;
    int *end = b->queue.items + b->queue.count;
    int steps = b->steps;
    const int *next = first;
    while (next < end && next < first + CELLS_PER_TURN) {
        int cell = *next++;
        if (cells[cell] & (IN_SIGHT | IS_PROP)) {
            arrive_at(s, search, cell, steps);
        }
        end = enter_neighbours(cells, stride, search, cell, end);
        ptrdiff_t is_last = next == layer_end;
        steps += (int)is_last;
        layer_end += (end - layer_end) & -is_last;
    }
    size_t count = (size_t)(next - first);
    b->done += count;
    b->queue.count = (size_t)(end - b->queue.items);
    b->left_in_layer = (size_t)(layer_end - next);
    b->steps = steps;
    s->arena->budget->progress.expanded += count;
    return pz_spend(s->arena->budget, 8 + 2 * count);
}

/* Searches until walking alone takes as long as the best solution. False if the budget stops it. */
static bool run_searches(solver *s) {
    int pace = s->map->starts_quick ? QUICK_STEP_TIME : STEP_TIME;
    bool going = start_search(s, SLOW, s->map->pacman, 0, pace);
    while (going) {
        int64_t slow = time_of(&s->searches[SLOW]);
        int64_t quick = time_of(&s->searches[QUICK]);
        if (slow >= s->best_time && quick >= s->best_time) {
            return true;
        }
        pz_report_bound(s->arena->budget, (double)(slow < quick ? slow : quick));
        going = slow < quick ? take_turn(s, SLOW) : take_turn(s, QUICK);
        if (going && s->steps_to_prop > 0 && !s->searches[QUICK].queue.items) {
            going = start_search(s, QUICK, s->map->prop, (int64_t)s->steps_to_prop * STEP_TIME,
                                 QUICK_STEP_TIME);
        }
    }
    return false;
}

typedef struct {
    char *letters;
    pz_pos *cells;
} solution_arrays;

/* Writes the steps that led to `cell`, from the last to the first. False when the budget stops it.
 */
static bool write_steps(const solver *s, int search, int cell, size_t steps, solution_arrays to) {
    const pz_frame frame = s->map->frame;
    const uint8_t *cells = s->cells;
    pz_pos at = to.cells[steps] = frame_pos(&frame, cell);
    while (steps-- > 0) {
        int direction = cells[cell] >> direction_bit(search) & (DIRECTIONS - 1);
        to.letters[steps] = step_letter(direction);
        to.cells[steps] = at = neighbour(at, opposite(direction));
        cell -= frame.step[direction];
        if (!pz_spend_in_loop(s->arena->budget, steps)) {
            return false;
        }
    }
    return true;
}

static pz_result best_result(const solver *s) {
    const pz_pacman_map *map = s->map;
    pz_budget *budget = s->arena->budget;
    size_t to_prop = s->best_search == SLOW ? 0 : (size_t)s->steps_to_prop;
    size_t steps = to_prop + (size_t)s->best_steps;
    solution_arrays solution = {PZ_NEW_ZEROED(&budget->kept, char, steps + 2),
                                PZ_NEW(&budget->kept, pz_pos, steps + 1)};
    if (!solution.letters || !solution.cells ||
        (to_prop > 0 && !write_steps(s, SLOW, map->prop, to_prop, solution)) ||
        !write_steps(s, s->best_search, s->best_cell, steps - to_prop,
                     (solution_arrays){solution.letters + to_prop, solution.cells + to_prop})) {
        return pz_stopped(budget);
    }
    solution.letters[steps] = capital_letter(direction_to_bean(map, s->best_cell));

    pz_result result = pz_solved(budget, (double)s->best_time);
    result.solution = solution.letters;
    result.path = solution.cells;
    result.path_length = steps + 1;
    return pz_checked_by_replay(budget, result, pz_pacman_replay(budget, map, result.solution));
}

static pz_result solve(pz_arena *arena, const pz_pacman_map *map) {
    solver s = {.arena = arena, .map = map, .best_time = NEVER};
    if (!mark_cells(&s) || !run_searches(&s)) {
        return pz_stopped(arena->budget);
    }
    return s.best_time == NEVER ? pz_unsolvable(arena->budget, "no_path",
                                                "Obstacles shut Pac-Man off from the bean.")
                                : best_result(&s);
}

pz_result pz_pacman_solve(pz_budget *budget, const pz_pacman_map *map) {
    pz_arena scratch = pz_arena_open(budget);
    pz_result result = pz_begin_search(budget) ? solve(&scratch, map) : pz_stopped(budget);
    pz_arena_close(&scratch);
    return result;
}
