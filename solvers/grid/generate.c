/* Draws weighted grids: walls, patches of costly ground and a goal, and then a start from which a
 * detour is cheaper than every straight way. A straight way is one whose steps all lead nearer to
 * the goal. */
#include <math.h>

#include "core/budget_internal.h"
#include "play/generate/walls.h"
#include "puzzled/grid.h"

enum { VERSION = 1, HIGHEST_COST = 9, CELLS_PER_PATCH = 12, LONGEST_PATCH = 4 };

/* The costs are row after row, as in a pz_grid. */
typedef struct {
    pz_grid grid;
    pz_grid_query query;
    pz_grid_ends ends;
    uint8_t costs[];
} drawn_grid;

static int index_of(const drawn_grid *g, pz_pos cell) {
    return cell.row * g->grid.cols + cell.col;
}

static void draw_patch(pz_random *random, drawn_grid *g, int roughness) {
    pz_pos first;
    pz_pos last;
    first.row = random_between(random, 0, g->grid.rows - 1);
    first.col = random_between(random, 0, g->grid.cols - 1);
    last.row = min_int(first.row + random_between(random, 1, LONGEST_PATCH), g->grid.rows) - 1;
    last.col = min_int(first.col + random_between(random, 1, LONGEST_PATCH), g->grid.cols) - 1;
    int cost = random_between(random, 2 + 5 * roughness / MAX_ROUGHNESS, HIGHEST_COST);
    for (pz_pos at = first; at.row <= last.row; at.row++) {
        for (at.col = first.col; at.col <= last.col; at.col++) {
            g->costs[index_of(g, at)] = g->costs[index_of(g, at)] ? (uint8_t)cost : 0;
        }
    }
}

/* All but the start. NULL if the budget stops it. */
static drawn_grid *draw_terrain(pz_arena *arena, pz_random *random, const pz_frame *frame,
                                int roughness) {
    int cells = frame->rows * frame->cols;
    drawn_grid *g = pz_alloc_zeroed(arena, 1, sizeof *g + (size_t)cells);
    const uint8_t *open = pz_draw_walls(arena, random, frame, roughness);
    if (!g || !open) {
        return NULL;
    }
    g->grid = (pz_grid){frame->rows, frame->cols, NULL, g->costs};
    for (int i = 0; i < cells; i++) {
        g->costs[i] = open[frame_index(frame, (pz_pos){i / frame->cols, i % frame->cols})];
    }
    for (int patches = (cells / CELLS_PER_PATCH + 1) * (4 + roughness) / 4; patches > 0;
         patches--) {
        draw_patch(random, g, roughness);
    }
    g->query.goal = frame_pos(frame, pz_random_open_cell(random, frame, open));
    g->costs[index_of(g, g->query.goal)] = 1;
    return g;
}

static double cost_by_way_of(const drawn_grid *g, const double *straight, pz_pos next) {
    int entered = g->costs[index_of(g, next)];
    return entered ? entered + straight[index_of(g, next)] : INFINITY;
}

/* Finds the cost of the cheapest straight way, for the cells in one quarter round the goal. */
static void find_straight_costs(const drawn_grid *g, pz_pos away, double *straight) {
    pz_pos goal = g->query.goal;
    for (pz_pos at = goal; at.row >= 0 && at.row < g->grid.rows; at.row += away.row) {
        for (at.col = goal.col; at.col >= 0 && at.col < g->grid.cols; at.col += away.col) {
            double least = same_cell(at, goal) ? 0 : INFINITY;
            if (at.row != goal.row) {
                least = cost_by_way_of(g, straight, (pz_pos){at.row - away.row, at.col});
            }
            if (at.col != goal.col) {
                least =
                    fmin(least, cost_by_way_of(g, straight, (pz_pos){at.row, at.col - away.col}));
            }
            straight[index_of(g, at)] = least;
        }
    }
}

/* Returns the start's index; -1 if no cell will do, or the budget stops it. */
static int choose_start(pz_arena *arena, pz_random *random, const drawn_grid *g, pz_draw *draw) {
    int cells = g->grid.rows * g->grid.cols;
    double *least = PZ_NEW(arena, double, (size_t)cells);
    double *straight = PZ_NEW_ZEROED(arena, double, (size_t)cells);
    char *directions = PZ_NEW(arena, char, (size_t)cells + 1);
    int *merits = PZ_NEW_ZEROED(arena, int, (size_t)cells);
    if (!least || !straight || !directions || !merits ||
        pz_grid_field(arena->budget, &g->grid, &g->query, INFINITY, least, directions) !=
            PZ_SOLVED) {
        return -1;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        find_straight_costs(g, (pz_pos){quarter & 1 ? 1 : -1, quarter & 2 ? 1 : -1}, straight);
    }
    double highest = 0;
    for (int i = 0; i < cells; i++) {
        if (g->costs[i] && least[i] < straight[i] && least[i] >= draw->options.min_cost &&
            least[i] <= draw->options.max_cost) {
            merits[i] = manhattan((pz_pos){i / g->grid.cols, i % g->grid.cols}, g->query.goal);
        }
        highest = fmax(highest, least[i]);
    }
    steer_roughness(draw, highest);
    return pz_choose_among_best(random, merits, cells);
}

static const char *grid_text(pz_arena *arena, const pz_frame *frame, const drawn_grid *g) {
    char *symbols = PZ_NEW(arena, char, (size_t)frame->size);
    if (!symbols) {
        return NULL;
    }
    for (pz_pos at = {0, 0}; at.row < frame->rows; at.row++) {
        for (at.col = 0; at.col < frame->cols; at.col++) {
            symbols[frame_index(frame, at)] = (char)('0' + g->costs[index_of(g, at)]);
        }
    }
    return pz_map_text(arena, frame, symbols);
}

static pz_draw_outcome draw_grid(pz_budget *budget, const pz_generator *generator, pz_draw *draw,
                                 pz_candidate *candidate) {
    pz_random random = {draw->random};
    pz_frame frame = frame_around(generator->size.row, generator->size.col);
    drawn_grid *g = draw_terrain(&budget->kept, &random, &frame, roughness_of(draw));
    int start = g ? choose_start(&budget->kept, &random, g, draw) : -1;
    draw->random = random.state;
    if (start < 0) {
        return PZ_DRAW_AGAIN;
    }
    g->query.start = (pz_pos){start / frame.cols, start % frame.cols};
    g->costs[start] = 1; /* no cheapest path enters it */
    g->ends = (pz_grid_ends){g->query.start, g->query.goal};
    candidate->details = &g->ends;
    candidate->details_size = sizeof g->ends;
    candidate->game = pz_grid_as_game(budget, &g->grid, &g->query);
    candidate->text = grid_text(&budget->kept, &frame, g);
    return candidate->text ? PZ_DRAWN : PZ_DRAW_NO_MORE;
}

pz_generator pz_grid_generator(int rows, int cols) {
    return (pz_generator){is_generated_size(rows, cols) ? draw_grid : NULL, VERSION, MAP_CANDIDATES,
                          .size = {rows, cols}};
}
