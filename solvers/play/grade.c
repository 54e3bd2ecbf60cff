/* pz_grade_moves: the cost to go at every position of a game, from a graph of those positions.
 *
 * A solve from the start settles every position on a cheapest way. What is left lies round the
 * mistakes. A solve in the middle of the stretch with the widest bounds either settles one half of
 * it, or is at the far end of a detour and settles both. If a few such solves leave much open, the
 * game may have one search for all of it. */
#include <math.h>

#include "core/budget_internal.h"
#include "play/cost_graph.h"

typedef struct {
    pz_cost_graph graph;
    uint32_t *nodes; /* the start, and then the position after each move */
    double *costs;   /* of the move to each node */
    size_t count;    /* of the nodes that have been added */
} game_line;

static bool add_moves(game_line *line, pz_moves moves) {
    const pz_game *game = line->graph.game;
    void *start = pz_resize(line->graph.arena, NULL, game->position_size, 1);
    if (!start) {
        return false;
    }
    game->rules->set_start(game, start);
    pz_step step = {0};
    for (uint32_t node = pz_add_position(&line->graph, start); node != NO_STATE;) {
        line->costs[line->count] = step.cost;
        line->nodes[line->count++] = node;
        if (line->count > moves.count) {
            return true;
        }
        node = pz_add_move(&line->graph, node, pz_move_at(moves, line->count - 1), &step);
    }
    return false;
}

static double gap_at(const game_line *line, size_t index) {
    pz_bounds bounds = pz_bounds_of(&line->graph, line->nodes[index]);
    return pz_is_settled(&line->graph, line->nodes[index]) ? 0 : bounds.upper - bounds.lower;
}

/* The middle of the last stretch with the widest gap; `count` if all is settled. The last position
 * goes first if no solution is known from it, since one from there bounds all the others. */
static size_t choose_position(const game_line *line) {
    size_t first = line->count;
    size_t last = line->count;
    double widest = 0;
    for (size_t i = 0; i < line->count; i++) {
        double gap = gap_at(line, i);
        if (gap > 0 && gap >= widest) {
            first = gap == widest && last == i - 1 ? first : i;
            last = i;
            widest = gap;
        }
    }
    pz_count_steps(line->graph.arena->budget, 4 * line->count);
    return widest == INFINITY && last == line->count - 1 ? last : first + (last - first + 1) / 2;
}

static bool settle_start_first(game_line *line) {
    enum { SOLVES_ALONE = 2 };
    if (!pz_settle(&line->graph, line->nodes[0]) ||
        !pz_add_cross_moves(&line->graph, line->nodes, line->count)) {
        return false;
    }
    for (size_t index, solves = 1; (index = choose_position(line)) < line->count; solves++) {
        if (!pz_settle(&line->graph, line->nodes[index])) {
            return false;
        }
        if (solves == SOLVES_ALONE) {
            pz_solve_together(&line->graph);
        }
    }
    return true;
}

/* The last part of the time is kept for the last moves, whose solves are likely to be quick. */
static void settle_all(game_line *line) {
    enum { KEPT_PART = 8 };
    pz_budget *budget = line->graph.arena->budget;
    int64_t deadline = pz_budget_deadline(budget);
    int64_t left = deadline == INT64_MAX ? 0 : deadline - pz_now_ns();
    int64_t kept = left > 0 ? left / KEPT_PART : 0;
    pz_budget_set_deadline(budget, deadline - kept);
    bool is_done = pz_bound_together(&line->graph) && settle_start_first(line);
    pz_budget_set_deadline(budget, pz_budget_deadline(budget) + kept);
    pz_stop stop = budget->stopped_by;
    for (size_t i = line->count; !is_done && i-- > 0;) {
        is_done =
            line->graph.failure.status != PZ_UNKNOWN || !pz_settle(&line->graph, line->nodes[i]);
    }
    budget->stopped_by = budget->stopped_by ? budget->stopped_by : stop;
}

static double cost_to_go(const game_line *line, size_t index) {
    if (index >= line->count || !pz_is_settled(&line->graph, line->nodes[index])) {
        return NAN;
    }
    double cost = pz_bounds_of(&line->graph, line->nodes[index]).upper;
    return cost == INFINITY ? -1 : cost;
}

/* By how much a cost is above the least. NAN unless both are known, and the game is not lost. */
static double excess_of(double spent, double to_go, double least) {
    if (!(to_go >= 0 && least >= 0)) {
        return NAN;
    }
    return pz_is_at_most(spent + to_go, least) ? 0 : spent + to_go - least;
}

static void fill_in(pz_grade *grade, pz_graded_move *moves, const game_line *line,
                    const pz_played *played) {
    grade->optimal_cost = cost_to_go(line, 0);
    grade->excess =
        excess_of(played->replay.cost, played->replay.solved ? 0 : NAN, grade->optimal_cost);
    bool is_proven = !isnan(grade->optimal_cost);
    for (size_t i = 0; i < played->moves.count; i++) {
        double after = cost_to_go(line, i + 1);
        moves[i] = (pz_graded_move){
            after, isnan(after) ? NAN : excess_of(line->costs[i + 1], after, cost_to_go(line, i))};
        if (after < 0 && pz_bounds_of(&line->graph, line->nodes[i]).upper < INFINITY) {
            grade->lost_at = pz_place_in_list(played, i);
        }
        is_proven = is_proven && !isnan(after);
    }
    grade->stopped_by = is_proven ? PZ_NOT_STOPPED : grade->stopped_by;
    grade->moves = moves;
}

pz_grade pz_grade_moves(pz_budget *budget, const pz_game *game, const pz_played *played) {
    size_t count = played->moves.count + 1;
    pz_graded_move *moves = PZ_NEW(&budget->kept, pz_graded_move, count);
    pz_arena scratch = pz_arena_open(budget);
    game_line line = {.nodes = PZ_NEW(&scratch, uint32_t, count),
                      .costs = PZ_NEW(&scratch, double, count)};
    bool has_room = moves && line.nodes && line.costs;
    if (has_room && pz_cost_graph_open(&line.graph, &scratch, game) &&
        add_moves(&line, played->moves)) {
        settle_all(&line);
    }
    pz_grade grade = {
        .lost_at = PZ_NO_MOVE, .stopped_by = budget->stopped_by, .failure = line.graph.failure};
    if (has_room && grade.failure.status == PZ_UNKNOWN) {
        fill_in(&grade, moves, &line, played);
    }
    pz_arena_close(&scratch);
    return grade;
}
