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
 * The search that is behind in time goes next, so neither runs far past the best solution. The
 * first drops any cell that the second has taken, since he has then been there as soon, and
 * quicker. */
#include "core/budget_internal.h"
#include "pacman/flood.h"
#include "play/replay.h"

#define NEVER INT64_MAX

typedef struct {
    flood flood;
    int64_t start_time;
    int step_time;
} walk;

typedef struct {
    pz_arena *arena;
    const pz_pacman_map *map;
    pz_pacman_layout layout;
    pz_pos sight_low, sight_high; /* how far the bean's row and column are open */
    walk first, second;
    const walk *moving;
    int steps_to_prop; /* 0 until the first walk reaches it */
    int64_t best_time;
    const walk *best_walk;
    pz_pos best_cell;
    int best_steps;
} solver;

/* When a walk gets to its next layer. */
static int64_t time_of(const walk *w) {
    return has_layer(&w->flood) ? w->start_time + (int64_t)w->flood.steps * w->step_time : NEVER;
}

static bool sees_bean(const solver *s, pz_pos cell) {
    return (cell.row == s->layout.bean.row || cell.col == s->layout.bean.col) &&
           cell.row >= s->sight_low.row && cell.row <= s->sight_high.row &&
           cell.col >= s->sight_low.col && cell.col <= s->sight_high.col;
}

static void visit(void *context, pz_pos cell) {
    solver *s = context;
    const walk *w = s->moving;
    if (w == &s->first && same_cell(cell, s->layout.prop)) {
        s->steps_to_prop = w->flood.steps;
    }
    int64_t time = time_of(w) + (int64_t)manhattan(cell, s->layout.bean) * TONGUE_TIME_PER_CELL;
    if (sees_bean(s, cell) && time < s->best_time) {
        s->best_time = time;
        s->best_walk = w;
        s->best_cell = cell;
        s->best_steps = w->flood.steps;
    }
}

/* Watches the cells that see the bean from one direction, and returns the furthest. */
static pz_pos watch_line(const solver *s, flood *f, int direction) {
    int step = s->map->frame.step[direction];
    pz_pos last = s->layout.bean;
    for (int cell = s->map->bean + step; s->map->open[cell]; cell += step) {
        last = neighbour(last, direction);
        pz_watch_cell(f, last);
    }
    return last;
}

static bool start_walk(solver *s, walk *w, pz_pos origin, int64_t time, int step_time) {
    flood *f = &w->flood;
    w->start_time = time;
    w->step_time = step_time;
    if (!pz_start_flood(f, s->arena, s->map, origin)) {
        return false;
    }
    f->visit = visit;
    f->context = s;
    s->sight_low = (pz_pos){watch_line(s, f, UP).row, watch_line(s, f, LEFT).col};
    s->sight_high = (pz_pos){watch_line(s, f, DOWN).row, watch_line(s, f, RIGHT).col};
    if (s->map->prop != NO_PROP) {
        pz_watch_cell(f, s->layout.prop);
    }
    return true;
}

/* The second walk must not get ahead of the first, which counts on that to drop cells. */
static int layers_in_turn(const solver *s, const walk *w) {
    enum { MOST_LAYERS = 32 };
    int64_t limit = s->best_time - 1;
    if (w == &s->second && time_of(&s->first) < limit) {
        limit = time_of(&s->first);
    }
    int64_t layers = (limit - time_of(w)) / w->step_time + 1;
    return layers < MOST_LAYERS ? (int)layers : MOST_LAYERS;
}

/* Searches until walking alone takes as long as the best solution. False if the budget stops it. */
static bool run_walks(solver *s) {
    int pace = s->map->starts_quick ? QUICK_STEP_TIME : STEP_TIME;
    bool going = start_walk(s, &s->first, s->layout.pacman, 0, pace);
    while (going) {
        walk *w = time_of(&s->first) < time_of(&s->second) ? &s->first : &s->second;
        if (time_of(w) >= s->best_time) {
            return true;
        }
        pz_report_bound(s->arena->budget, (double)time_of(w));
        s->moving = w;
        going = pz_take_layers(&w->flood, layers_in_turn(s, w));
        if (going && s->steps_to_prop > 0 && !s->first.flood.rival) {
            s->first.flood.rival = &s->second.flood;
            going = start_walk(s, &s->second, s->layout.prop, (int64_t)s->steps_to_prop * STEP_TIME,
                               QUICK_STEP_TIME);
        }
    }
    return false;
}

static int direction_between(pz_pos from, pz_pos to) {
    if (from.row == to.row) {
        return from.col < to.col ? RIGHT : LEFT;
    }
    return from.row < to.row ? DOWN : UP;
}

static pz_result best_result(const solver *s) {
    pz_budget *budget = s->arena->budget;
    int to_prop = s->best_walk == &s->first ? 0 : s->steps_to_prop;
    size_t steps = (size_t)to_prop + (size_t)s->best_steps;
    char *letters = PZ_NEW_ZEROED(&budget->kept, char, steps + 2);
    pz_pos *cells = PZ_NEW(&budget->kept, pz_pos, steps + 1);
    if (!letters || !cells ||
        (to_prop > 0 &&
         !pz_trace_flood(&s->first.flood, s->layout.prop, to_prop, letters, cells)) ||
        !pz_trace_flood(&s->best_walk->flood, s->best_cell, s->best_steps, letters + to_prop,
                        cells + to_prop)) {
        return pz_stopped(budget);
    }
    letters[steps] = capital_letter(direction_between(s->best_cell, s->layout.bean));

    pz_result result = pz_solved(budget, (double)s->best_time);
    result.solution = letters;
    result.path = cells;
    result.path_length = steps + 1;
    return pz_checked_by_replay(budget, result, pz_pacman_replay(budget, s->map, letters));
}

static pz_result solve(pz_arena *arena, const pz_pacman_map *map) {
    solver s = {.arena = arena, .map = map, .layout = pz_pacman_layout_of(map), .best_time = NEVER};
    if (!run_walks(&s)) {
        return pz_stopped(arena->budget);
    }
    arena->budget->progress.expanded =
        pz_count_taken(&s.first.flood) + pz_count_taken(&s.second.flood);
    if (s.best_time == NEVER) {
        return pz_unsolvable(arena->budget, "no_path", "Obstacles shut Pac-Man off from the bean.");
    }
    return best_result(&s);
}

pz_result pz_pacman_solve(pz_budget *budget, const pz_pacman_map *map) {
    pz_arena scratch = pz_arena_open(budget);
    pz_result result = pz_begin_search(budget) ? solve(&scratch, map) : pz_stopped(budget);
    pz_arena_close(&scratch);
    return result;
}
