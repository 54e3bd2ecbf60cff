/* Pac-Man walks to a cell that has the bean in sight and shoots, or first walks to the prop. So two
 * breadth-first walks settle it: one from him, and one from the prop at the quicker pace.
 *
 * He never gains by stepping onto the bean: he could shoot from the cell before for less. The first
 * walk may cross the prop and so be priced too high, but then the second has the same way at its
 * true price, and wins. */
#include <string.h>

#include "core/budget_internal.h"
#include "core/result_builder.h"
#include "pacman/map.h"

/* What a walk knows of a cell. The first two are the map's own values. */
enum { CLOSED, OPEN, ENTERED_BY /* plus the direction of the step */ };

#define NEVER INT64_MAX

typedef struct {
    uint8_t *cells;
    int origin;
    int64_t start_time;
    int step_time;
    int steps_to_prop; /* -1 unless the walk came by it */
} walk;

typedef struct {
    pz_budget *budget;
    const pz_pacman_map *map;
    int *queue;
    uint8_t *in_sight; /* 1 where the tongue reaches the bean */
    int64_t best_time;
    const walk *best_walk;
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

static void consider_shot(search *s, const walk *w, int cell, int steps) {
    int reach = (s->map->bean - cell) / s->map->frame.step[direction_to_bean(s->map, cell)];
    int64_t time =
        w->start_time + (int64_t)steps * w->step_time + (int64_t)reach * TONGUE_TIME_PER_CELL;
    if (time < s->best_time) {
        s->best_time = time;
        s->best_walk = w;
        s->best_cell = cell;
        s->best_steps = steps;
    }
}

static size_t enter_neighbours(search *s, walk *w, int cell, size_t queued) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int next = cell + s->map->frame.step[direction];
        bool fresh = w->cells[next] == OPEN;
        w->cells[next] = fresh ? (uint8_t)(ENTERED_BY + direction) : w->cells[next];
        s->queue[queued] = next;
        queued += fresh;
    }
    return queued;
}

/* Ends once walking alone takes as long as the best way known. False when the budget stops it. */
static bool explore(search *s, pz_arena *arena, walk *w) {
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
        /* A way by the prop may be quicker than this walk, but not before it gets there. */
        int sure_steps = w->steps_to_prop < 0 ? steps : w->steps_to_prop;
        pz_report_bound(s->budget, (double)(w->start_time + (int64_t)sure_steps * w->step_time));
        for (size_t layer_end = queued; done < layer_end; done++) {
            int cell = s->queue[done];
            if (s->in_sight[cell]) {
                consider_shot(s, w, cell, steps);
            }
            w->steps_to_prop = cell == s->map->prop && steps > 0 ? steps : w->steps_to_prop;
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
} trail;

/* Follows a walk back from `cell`. False when the budget stops it. */
static bool write_steps(const search *s, const walk *w, int cell, size_t steps, trail to) {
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

static pz_result best_way(const search *s, const walk *slow) {
    const pz_pacman_map *map = s->map;
    size_t to_prop = s->best_walk == slow ? 0 : (size_t)slow->steps_to_prop;
    size_t steps = to_prop + (size_t)s->best_steps;
    trail way = {PZ_NEW_ZEROED(&s->budget->kept, char, steps + 2),
                 PZ_NEW(&s->budget->kept, pz_pos, steps + 1)};
    if (!way.letters || !way.cells ||
        (to_prop > 0 && !write_steps(s, slow, map->prop, to_prop, way)) ||
        !write_steps(s, s->best_walk, s->best_cell, steps - to_prop,
                     (trail){way.letters + to_prop, way.cells + to_prop})) {
        return pz_stopped(s->budget);
    }
    way.letters[steps] = capital_letter(direction_to_bean(map, s->best_cell));

    pz_result result = pz_solved(s->budget, (double)s->best_time);
    result.solution = way.letters;
    result.path = way.cells;
    result.path_length = steps + 1;
    pz_replay replay = pz_pacman_replay(s->budget, map, way.letters);
    return pz_was_stopped(replay) ? pz_stopped(s->budget) : pz_checked_by_replay(result, replay);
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
    walk slow = {.origin = map->pacman, .step_time = STEP_TIME, .steps_to_prop = -1};
    if (!explore(&s, arena, &slow)) {
        return pz_stopped(s.budget);
    }
    if (s.best_time == NEVER) {
        return pz_unsolvable(s.budget, "no_path", "Obstacles shut Pac-Man off from the bean.");
    }
    walk quick = {.origin = map->prop,
                  .start_time = (int64_t)slow.steps_to_prop * STEP_TIME,
                  .step_time = QUICK_STEP_TIME,
                  .steps_to_prop = -1};
    if (slow.steps_to_prop >= 0 && !explore(&s, arena, &quick)) {
        return pz_stopped(s.budget);
    }
    return best_way(&s, &slow);
}

pz_result pz_pacman_solve(pz_budget *budget, const pz_pacman_map *map) {
    pz_arena scratch = pz_arena_open(budget);
    pz_result result = pz_begin_search(budget) ? solve(&scratch, map) : pz_stopped(budget);
    pz_arena_close(&scratch);
    return result;
}
