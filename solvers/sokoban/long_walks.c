/* A solution walks to some cell from which a box can be pushed, and goes on from there. So a solve
 * from each of those cells gives the cost from all the cells that the player can walk to. That pays
 * only where he has been to many more cells, without a push, than there are such starts. */
#include "sokoban/long_walks.h"

#include <math.h>
#include <string.h>

#include "core/budget_internal.h"
#include "play/aside.h"
#include "sokoban/game_position.h"
#include "sokoban/level/walk_finder.h"

/* A solve from a cell of a walk settles about so many of its cells. */
enum { CELLS_PER_SOLVE = 8 };

typedef struct {
    pz_arena arena;
    const pz_game *game;
    const pz_frame *frame;
    const void *const *positions;
    pz_bounds *bounds;
    int *steps, *queue;       /* of the latest flood; `steps` is by cell */
    int *starts;              /* the cells from which a push can be made */
    double *costs;            /* for each position, by the starts that have been solved */
    sokoban_position *moving; /* at one of those */
} walk_grader;

/* Positions from `first` up to `end`, which have the same boxes. */
typedef struct {
    size_t first, end;
} walk;

static const sokoban_position *position_at(const walk_grader *g, size_t index) {
    return g->positions[index];
}

static bool have_same_boxes(const walk_grader *g, size_t one, size_t other) {
    const uint8_t *a = position_at(g, one)->cells;
    const uint8_t *b = position_at(g, other)->cells;
    uint8_t difference = 0;
    for (int cell = 0; cell < g->frame->size; cell++) {
        difference |= a[cell] ^ b[cell];
    }
    return !(difference & PZ_SOKOBAN_BOX);
}

static bool is_free(const sokoban_position *at, int cell) {
    return !(at->cells[cell] & (PZ_SOKOBAN_WALL | PZ_SOKOBAN_BOX));
}

/* Counts the cells that the player can walk to, and leaves them in the queue. */
static int flood(walk_grader *g, const sokoban_position *at) {
    for (int cell = 0; cell < g->frame->size; cell++) {
        g->steps[cell] = NO_WALK;
    }
    int count = 1;
    g->queue[0] = at->player;
    g->steps[at->player] = 0;
    for (int i = 0; i < count; i++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = g->queue[i] + g->frame->step[direction];
            if (is_free(at, next) && g->steps[next] == NO_WALK) {
                g->steps[next] = g->steps[g->queue[i]] + 1;
                g->queue[count++] = next;
            }
        }
    }
    pz_count_steps(g->arena.budget, 4 * (size_t)g->frame->size);
    return count;
}

static size_t list_starts(walk_grader *g, const sokoban_position *at) {
    size_t count = 0;
    for (int i = flood(g, at); i-- > 0;) {
        bool can_push = false;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int step = g->frame->step[direction];
            can_push |= at->cells[g->queue[i] + step] & PZ_SOKOBAN_BOX &&
                        is_free(at, g->queue[i] + 2 * step);
        }
        g->starts[count] = g->queue[i];
        count += can_push;
    }
    return count;
}

/* The least cost from a position: INFINITY if there is no solution, and NAN without a proof. */
static double proven_cost(walk_grader *g, const void *position) {
    pz_result result = pz_solve_aside(g->arena.budget, g->game, position, PZ_BEST_SOLUTION, NULL);
    return result.status == PZ_UNSOLVABLE ? INFINITY : result.optimal ? result.cost : NAN;
}

static bool is_settled(const walk_grader *g, size_t index) {
    return g->bounds[index].lower >= g->bounds[index].upper;
}

static bool settle(walk_grader *g, size_t index, double cost) {
    if (!isnan(cost)) {
        g->bounds[index] = (pz_bounds){cost, cost};
    }
    return !isnan(cost);
}

/* Solves from a start, and floods from it. False without a proof. */
static bool add_start(walk_grader *g, walk w, int start, double *cost) {
    g->moving->cells[g->moving->player] ^= PZ_SOKOBAN_PLAYER;
    g->moving->cells[start] ^= PZ_SOKOBAN_PLAYER;
    g->moving->player = start;
    *cost = proven_cost(g, g->moving);
    flood(g, g->moving);
    for (size_t i = w.first; i < w.end; i++) {
        g->costs[i] = fmin(g->costs[i], *cost + g->steps[position_at(g, i)->player]);
    }
    return !isnan(*cost);
}

/* The game's first position has the first claim on the time. False if a proof is missing. */
static bool settle_walk(walk_grader *g, walk w) {
    size_t starts = list_starts(g, position_at(g, w.first));
    if (w.end - w.first <= CELLS_PER_SOLVE * starts || is_settled(g, w.first)) {
        return true;
    }
    if (!is_settled(g, 0) && !settle(g, 0, proven_cost(g, position_at(g, 0)))) {
        return false;
    }
    memcpy(g->moving, position_at(g, w.first), g->game->position_size);
    for (size_t i = w.first; i < w.end; i++) {
        g->costs[i] = INFINITY;
    }
    double cost = 0;
    for (size_t i = 0; i < starts && cost < INFINITY; i++) {
        if (!add_start(g, w, g->starts[i], &cost)) {
            return false;
        }
    }
    for (size_t i = w.first; i < w.end; i++) {
        if (g->steps[position_at(g, i)->player] != NO_WALK) {
            settle(g, i, g->costs[i]);
        }
    }
    return true;
}

static bool settle_walks(walk_grader *g, size_t count) {
    size_t cells = (size_t)g->frame->size;
    g->steps = PZ_NEW(&g->arena, int, cells);
    g->queue = PZ_NEW(&g->arena, int, cells);
    g->starts = PZ_NEW(&g->arena, int, cells);
    g->costs = PZ_NEW(&g->arena, double, count);
    g->moving = pz_resize(&g->arena, NULL, g->game->position_size, 1);
    bool goes_on = g->steps && g->queue && g->starts && g->costs && g->moving;
    for (walk w = {0, 1}; goes_on && w.end <= count; w.end++) {
        if (w.end == count || !have_same_boxes(g, w.first, w.end)) {
            goes_on = w.end - w.first <= CELLS_PER_SOLVE || settle_walk(g, w);
            w.first = w.end;
        }
        goes_on = goes_on && pz_spend(g->arena.budget, 1 + cells / 32);
    }
    return goes_on;
}

bool pz_bound_long_walks(pz_budget *budget, const pz_game *game, const void *const *positions,
                         size_t count, pz_bounds *bounds) {
    const pz_sokoban_options *options = game->options;
    if (count <= CELLS_PER_SOLVE || (options && pz_objective_counts_pushes(options->objective))) {
        return true;
    }
    walk_grader g = {.arena = pz_arena_open(budget),
                     .game = game,
                     .frame = &((const pz_sokoban_level *)game->puzzle)->frame,
                     .positions = positions};
    g.bounds = bounds;
    bool is_done = settle_walks(&g, count);
    pz_arena_close(&g.arena);
    return is_done;
}
