/* Solves Pac-Man with two breadth-first searches (Moore, 1959).
 *
 * A solution walks to a cell from which the tongue reaches the bean, either directly or by way of
 * the speed prop. So one search starts from Pac-Man at the slow pace, and the other from the prop
 * at the quick pace. Each finds the fewest steps to every cell, and the best shot of the two wins.
 *
 * That is a proof, because no other kind of solution is quicker. Stepping onto the bean is slower
 * than shooting from the cell before it. A path of the first search that crosses the prop is timed
 * too slow, but the second search has the same path at its true time. */
#include <string.h>

#include "core/budget_internal.h"
#include "pacman/pacman_map.h"
#include "play/replay.h"

/* What a search knows of a cell. The first two are the map's own values. */
enum { CLOSED, OPEN, ENTERED_BY /* plus the direction of the step */ };

#define NEVER INT64_MAX

typedef struct {
    uint8_t *cells;
    int origin;
    int64_t start_time;
    int step_time;
    int steps_to_prop; /* -1 until the search reaches the prop */
} bfs;

typedef struct {
    pz_budget *budget;
    const pz_pacman_map *map;
    int *queue;
    uint8_t *in_sight; /* 1 where the tongue reaches the bean */
    int64_t best_time;
    const bfs *best_bfs;
    int best_cell, best_steps;
} search;

static void mark_sight_lines(search *s) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int step = s->map->frame.step[direction];
        for (int cell = s->map->bean + step; s->map->open[cell]; cell += step) {
            s->in_sight[cell] = 1;
        }
    }
}

static int direction_to_bean(const pz_pacman_map *map, int cell) {
    if (frame_pos(&map->frame, cell).row == frame_pos(&map->frame, map->bean).row) {
        return cell < map->bean ? RIGHT : LEFT;
    }
    return cell < map->bean ? DOWN : UP;
}

static void consider_shot(search *s, const bfs *w, int cell, int steps) {
    int reach = (s->map->bean - cell) / s->map->frame.step[direction_to_bean(s->map, cell)];
    int64_t time =
        w->start_time + (int64_t)steps * w->step_time + (int64_t)reach * TONGUE_TIME_PER_CELL;
    if (time < s->best_time) {
        s->best_time = time;
        s->best_bfs = w;
        s->best_cell = cell;
        s->best_steps = steps;
    }
}

/* Queues the neighbours not yet seen, without a branch, and returns the new length of the queue. */
static size_t enter_neighbours(search *s, bfs *w, int cell, size_t queued) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int next = cell + s->map->frame.step[direction];
        bool fresh = w->cells[next] == OPEN;
        w->cells[next] = fresh ? (uint8_t)(ENTERED_BY + direction) : w->cells[next];
        s->queue[queued] = next;
        queued += fresh;
    }
    return queued;
}

/* Searches until walking alone takes as long as the best solution. False if the budget stops it. */
static bool run_bfs(search *s, pz_arena *arena, bfs *w) {
    w->cells = PZ_NEW(arena, uint8_t, (size_t)s->map->frame.size);
    if (!w->cells) {
        return false;
    }
    memcpy(w->cells, s->map->open, (size_t)s->map->frame.size);
    w->cells[s->map->bean] = w->cells[w->origin] = CLOSED;
    s->queue[0] = w->origin;
    size_t queued = 1;
    size_t done = 0;
    for (int steps = 0;
         done < queued && w->start_time + (int64_t)steps * w->step_time < s->best_time; steps++) {
        /* Beyond the prop the quick pace may do better, so the bound stops rising there. */
        int proven_steps = w->steps_to_prop < 0 ? steps : w->steps_to_prop;
        pz_report_bound(s->budget, (double)(w->start_time + (int64_t)proven_steps * w->step_time));
        for (size_t layer_end = queued; done < layer_end; done++) {
            int cell = s->queue[done];
            if (s->in_sight[cell]) {
                consider_shot(s, w, cell, steps);
            }
            if (cell == s->map->prop && steps > 0) {
                w->steps_to_prop = steps;
            }
            queued = enter_neighbours(s, w, cell, queued);
            s->budget->progress.expanded++;
            if (!pz_spend(s->budget, 3)) {
                return false;
            }
        }
    }
    return true;
}

typedef struct {
    char *letters;
    pz_pos *cells;
} solution_arrays;

/* Writes the steps that led to `cell`, from the last to the first. False when the budget stops it.
 */
static bool write_steps(const search *s, const bfs *w, int cell, size_t steps, solution_arrays to) {
    to.cells[steps] = frame_pos(&s->map->frame, cell);
    while (steps-- > 0) {
        int direction = w->cells[cell] - ENTERED_BY;
        to.letters[steps] = step_letter(direction);
        to.cells[steps] = neighbour(to.cells[steps + 1], opposite(direction));
        cell -= s->map->frame.step[direction];
        if (!pz_spend_in_loop(s->budget, steps)) {
            return false;
        }
    }
    return true;
}

static pz_result best_result(const search *s, const bfs *slow) {
    const pz_pacman_map *map = s->map;
    size_t to_prop = s->best_bfs == slow ? 0 : (size_t)slow->steps_to_prop;
    size_t steps = to_prop + (size_t)s->best_steps;
    solution_arrays solution = {PZ_NEW_ZEROED(&s->budget->kept, char, steps + 2),
                                PZ_NEW(&s->budget->kept, pz_pos, steps + 1)};
    if (!solution.letters || !solution.cells ||
        (to_prop > 0 && !write_steps(s, slow, map->prop, to_prop, solution)) ||
        !write_steps(s, s->best_bfs, s->best_cell, steps - to_prop,
                     (solution_arrays){solution.letters + to_prop, solution.cells + to_prop})) {
        return pz_stopped(s->budget);
    }
    solution.letters[steps] = capital_letter(direction_to_bean(map, s->best_cell));

    pz_result result = pz_solved(s->budget, (double)s->best_time);
    result.solution = solution.letters;
    result.path = solution.cells;
    result.path_length = steps + 1;
    return pz_checked_by_replay(s->budget, result,
                                pz_pacman_replay(s->budget, map, result.solution));
}

static pz_result solve(pz_arena *arena, const pz_pacman_map *map) {
    search s = {.budget = arena->budget,
                .map = map,
                .queue = PZ_NEW(arena, int, (size_t)map->frame.rows *(size_t)map->frame.cols + 1),
                .in_sight = PZ_NEW_ZEROED(arena, uint8_t, (size_t)map->frame.size),
                .best_time = NEVER};
    if (!s.queue || !s.in_sight) {
        return pz_stopped(s.budget);
    }
    mark_sight_lines(&s);
    bfs slow = {.origin = map->pacman,
                .step_time = map->starts_quick ? QUICK_STEP_TIME : STEP_TIME,
                .steps_to_prop = -1};
    if (!run_bfs(&s, arena, &slow)) {
        return pz_stopped(s.budget);
    }
    if (s.best_time == NEVER) {
        return pz_unsolvable(s.budget, "no_path", "Obstacles shut Pac-Man off from the bean.");
    }
    bfs quick = {.origin = map->prop,
                 .start_time = (int64_t)slow.steps_to_prop * STEP_TIME,
                 .step_time = QUICK_STEP_TIME,
                 .steps_to_prop = -1};
    if (slow.steps_to_prop >= 0 && !run_bfs(&s, arena, &quick)) {
        return pz_stopped(s.budget);
    }
    return best_result(&s, &slow);
}

pz_result pz_pacman_solve(pz_budget *budget, const pz_pacman_map *map) {
    pz_arena scratch = pz_arena_open(budget);
    pz_result result = pz_begin_search(budget) ? solve(&scratch, map) : pz_stopped(budget);
    pz_arena_close(&scratch);
    return result;
}
