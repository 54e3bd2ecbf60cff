/* Local search by exchanging two neighbouring stretches of runs, as Or-opt does for a tour. If all
 * their pushes can be made in the new order, the boxes end where they did before. */
#include "sokoban/engines/optimiser/reorder.h"

enum { MAX_STRETCH_RUNS = 6 };

/* Indices of steps. The stretches are from `first` to `middle`, and from `middle` to `end`. */
typedef struct {
    size_t first, middle, end;
} exchange;

/* The Manhattan distance from where the player is before step `from` to where he makes step `to`.
 */
static int least_walk(const working_solution *d, size_t from, size_t to) {
    const board *b = d->board;
    if (to == d->steps.count) {
        return 0;
    }
    int player = player_at(d, from);
    int cell = destination_at(d, to);
    if (b->tiles == 1) {
        return manhattan((pz_pos){player / TILE_SIDE, player % TILE_SIDE},
                         (pz_pos){cell / TILE_SIDE, cell % TILE_SIDE});
    }
    return manhattan(pz_board_pos(b, player), pz_board_pos(b, cell));
}

static int walk_before(const working_solution *d, size_t index) {
    return index < d->steps.count ? d->steps.items[index].walk : 0;
}

/* A quick test, which looks only at the three walks that the exchange replaces. */
static bool may_save(const working_solution *d, exchange e) {
    int spare = walk_before(d, e.first) + walk_before(d, e.middle) + walk_before(d, e.end);
    spare -= least_walk(d, e.first, e.middle);
    return spare > 0 && least_walk(d, e.end, e.first) + least_walk(d, e.middle, e.end) < spare;
}

static bool saves(const working_solution *d, const position *before, exchange e) {
    const board *b = d->board;
    int spare = walk_before(d, e.end) - 1;
    for (size_t i = e.first; i < e.end; i++) {
        spare += d->steps.items[i].walk + 1;
    }
    DECLARE_POSITION(p, b);
    place_boxes(b, &p, before->boxes);
    p.player = before->player;
    int early = pz_play_steps(d, &p, e.middle, e.end, spare);
    int late = early == NO_WALK ? NO_WALK : pz_play_steps(d, &p, e.first, e.middle, spare - early);
    if (late == NO_WALK) {
        return false;
    }
    int onward = pz_walk_to(d, &p, destination_at(d, e.end));
    return onward != NO_WALK && early + late + onward <= spare;
}

/* Looks for an exchange that starts at a run, before which the position is `before`. */
static bool find_exchange(const working_solution *d, const position *before, int run,
                          exchange *found) {
    const size_t *starts = d->run_starts.items;
    for (int middle = run + 1; middle < run_count(d) && middle <= run + MAX_STRETCH_RUNS;
         middle++) {
        /* The box that would go first must be in place already. */
        if (!has(before->boxes, d->steps.items[starts[middle]].cell)) {
            continue;
        }
        for (int end = middle + 1; end <= run_count(d) && end <= middle + MAX_STRETCH_RUNS; end++) {
            *found = (exchange){starts[run], starts[middle], starts[end]};
            pz_count_steps(d->ctx->budget, 16);
            if (may_save(d, *found) && saves(d, before, *found)) {
                return true;
            }
        }
    }
    return false;
}

static bool apply(working_solution *d, exchange e) {
    step *steps = d->steps.items;
    pz_reverse(steps + e.first, e.middle - e.first, sizeof *steps);
    pz_reverse(steps + e.middle, e.end - e.middle, sizeof *steps);
    pz_reverse(steps + e.first, e.end - e.first, sizeof *steps);
    return pz_working_measure(d);
}

bool pz_reorder(working_solution *d, int64_t until) {
    pz_budget *budget = d->ctx->budget;
    DECLARE_POSITION(p, d->board);
    /* It goes round the runs until a whole round has found nothing. */
    for (int run = 0, tried = 0; tried < run_count(d) && pz_work_done(budget) < until; tried++) {
        run = run < run_count(d) ? run : 0;
        pz_position_before(d, d->run_starts.items[run], &p);
        exchange e;
        if (!find_exchange(d, &p, run, &e)) {
            run++;
        } else if (apply(d, e)) {
            tried = -1;
        } else {
            return false;
        }
        if (!pz_spend(budget, 8)) {
            return false;
        }
    }
    return pz_working_offer(d);
}
