/* Turns the weights that move_flow.h suggests into proven potentials.
 *
 * The highest weights for the player that meet the conditions are shortest distances, where a step
 * is as long as one move less its fall. They exist unless some cycle of steps is shorter than
 * nothing. If one is, the boxes' weights are scaled down a little, and tried again. */
#include "sokoban/bounds/move_potentials.h"

#include <math.h>

#include "core/budget_internal.h"
#include "sokoban/bounds/move_flow.h"

enum { MOVE_WEIGHT = 1 << MOVE_WEIGHT_BITS, MAX_BOX_WEIGHT = 1 << 30 };

/* The flow is improved in rounds, until one gains less than a part in LEAST_GAIN. */
enum { FIRST_ITERATIONS = 200, MAX_ITERATIONS = 3000, LEAST_GAIN = 100 };

/* That of a typical level, in all its rounds. */
enum { WORK_PER_WEIGHT = 500 };

/* The most weights. At that size an iteration takes some milliseconds, and 100 bytes for each. */
enum { MAX_WEIGHTS = 1 << 19 };

#define NO_WAY (INT64_MAX / 2)

/* In a refit, the samples take this share of the supply. */
static const float SAMPLES_SHARE = 0.35F;
enum { REFIT_ITERATIONS = 250 };

typedef struct fitting {
    step_graph graph;
    move_flow flow;
    int round_end; /* the count of iterations at which the next trial is made */
    move_potentials trial;
    int64_t *lengths; /* by step */
    int *squares;     /* by box */

    /* Forward and backward. The sums have a row for each spot. */
    float *sample_sums[2];
    int sample_counts[2];
} fitting;

/* A weight is the mean of its images, which is summed in integers so that they all get the same. */
static int32_t box_weight(const fitting *f, int spot, int square, float scale) {
    const step_graph *g = &f->graph;
    const search_direction *sd = g->search_dir;
    int64_t sum = 0;
    for (int i = 0; i <= g->symmetries->count; i++) {
        int row = g->spot_of[image_number(g->symmetries, i, g->cell_at[spot])];
        int column = sd->square_of[image_number(g->symmetries, i, sd->cell_of[square])];
        float weight = f->flow.mean_weights[(size_t)row * g->width + (size_t)column] * scale;
        sum += fabsf(weight) < (float)MAX_BOX_WEIGHT ? (int32_t)weight : 0;
    }
    return (int32_t)(sum / (g->symmetries->count + 1));
}

static void set_box_weights(fitting *f, float scale) {
    const step_graph *g = &f->graph;
    for (int spot = 0; spot < g->spot_count; spot++) {
        for (int square = 0; square < g->player_column; square++) {
            f->trial.box_weights[(size_t)spot * g->width + (size_t)square] =
                box_weight(f, spot, square, scale * MOVE_WEIGHT);
        }
    }
}

static int64_t fall_of(const fitting *f, size_t index) {
    const step_graph *g = &f->graph;
    step s = g->steps.items[index];
    const int32_t *before = box_weights_at(&f->trial, g->cell_at[s.from]);
    const int32_t *after = box_weights_at(&f->trial, g->cell_at[s.to]);
    const float *bystanders = g->bystanders + index * g->width;
    int64_t fall = s.box_to == NO_SQUARE ? 0 : before[s.box_from] - after[s.box_to];
    for (int square = 0; square < g->player_column; square++) {
        int own = max_int(before[square] - after[square], 0);
        fall += bystanders[square] > 0 ? own : 0;
    }
    return fall;
}

static void set_end_weights(fitting *f) {
    const step_graph *g = &f->graph;
    int64_t *weights = f->trial.player_weights;
    for (int spot = 0; spot < g->spot_count; spot++) {
        weights[spot] = NO_WAY;
    }
    list_squares(g->search_dir, g->search_dir->targets, f->squares);
    for (const int *end = g->ends.items; end < g->ends.items + g->ends.count; end++) {
        weights[*end] = 0;
        weights[*end] = -weight_of(&f->trial, f->squares, g->cell_at[*end]);
    }
}

/* The Bellman-Ford algorithm, in sweeps up and down the spots. False unless it has settled after
 * many more than that usually takes. */
static bool set_player_weights(fitting *f) {
    const step_graph *g = &f->graph;
    int64_t *weights = f->trial.player_weights;
    for (size_t i = 0; i < g->steps.count; i++) {
        f->lengths[i] = MOVE_WEIGHT - fall_of(f, i);
    }
    set_end_weights(f);
    bool has_changed = true;
    for (int sweep = 0; has_changed && sweep < 2 + g->spot_count / 2; sweep++) {
        has_changed = false;
        for (size_t i = 0; i < g->steps.count; i++) {
            size_t index = sweep % 2 ? i : g->steps.count - 1 - i;
            step s = g->steps.items[index];
            if (weights[s.to] != NO_WAY && weights[s.to] + f->lengths[index] < weights[s.from]) {
                weights[s.from] = weights[s.to] + f->lengths[index];
                has_changed = true;
            }
        }
        pz_count_steps(f->flow.budget, g->steps.count / 2);
    }
    return !has_changed;
}

/* Sets `trial` from the flow. The weights lose a little at first, then twice as much each time. At
 * last the boxes weigh nothing. False if the budget stops the work. */
static bool fit_trial(fitting *f) {
    const step_graph *g = &f->graph;
    for (int divisor = 1024; divisor > 0 && pz_spend(f->flow.budget, g->steps.count * g->width);
         divisor /= 2) {
        set_box_weights(f, 1 - 1 / (float)divisor);
        if (set_player_weights(f)) {
            list_squares(g->search_dir, g->search_dir->sources, f->squares);
            f->trial.at_start =
                in_moves(weight_of(&f->trial, f->squares, g->search_dir->board->player));
            return true;
        }
    }
    return false;
}

static bool allocate_weights(move_potentials *mp, pz_arena *arena, fitting *f) {
    const step_graph *g = &f->graph;
    size_t spots = (size_t)g->spot_count;
    *mp = (move_potentials){.search_dir = g->search_dir,
                            .spot_of = g->spot_of,
                            .width = g->width,
                            .box_weights = PZ_NEW(arena, int32_t, spots * g->width),
                            .player_weights = PZ_NEW(arena, int64_t, spots),
                            .at_start = INT32_MIN,
                            .fitting = f};
    return mp->box_weights && mp->player_weights;
}

static void keep_trial(fitting *f, move_potentials *mp) {
    move_potentials spare = *mp;
    *mp = f->trial;
    f->trial = spare;
}

/* Keeps the best trial in `mp`. */
static bool end_round(fitting *f, move_potentials *mp) {
    if (!fit_trial(f)) {
        return false;
    }
    int64_t gain = (int64_t)f->trial.at_start - mp->at_start;
    if (gain >= 0) {
        keep_trial(f, mp);
    }
    mp->is_fitted =
        f->round_end >= MAX_ITERATIONS || (gain >= 0 && gain <= mp->at_start / LEAST_GAIN);
    f->round_end += f->round_end / 2;
    return true;
}

bool pz_fit_potentials(move_potentials *mp, int64_t until) {
    fitting *f = mp->fitting;
    while (!mp->is_fitted && pz_work_done(f->flow.budget) < until) {
        if (!pz_move_flow_iterate(&f->flow, 1) ||
            (f->flow.iterations == f->round_end && !end_round(f, mp))) {
            return false;
        }
    }
    return true;
}

static int64_t weight_count(const search_direction *sd) {
    return (int64_t)sd->board->floor_count * (int64_t)row_width(sd);
}

int64_t pz_move_potentials_work(const search_direction *sd) {
    return WORK_PER_WEIGHT * weight_count(sd);
}

bool pz_move_potentials_open(move_potentials *mp, pz_arena *arena, const search_direction *sd,
                             const symmetry_group *symmetries) {
    if (weight_count(sd) > MAX_WEIGHTS || !is_subset(sd->board, sd->sources, sd->live) ||
        !is_subset(sd->board, sd->targets, sd->live)) {
        return false;
    }
    fitting *f = PZ_NEW_ZEROED(arena, fitting, 1);
    if (!f || !pz_step_graph_open(&f->graph, arena, sd, symmetries) || f->graph.ends.count == 0) {
        return false;
    }
    f->round_end = FIRST_ITERATIONS;
    f->lengths = PZ_NEW(arena, int64_t, f->graph.steps.count);
    f->squares = PZ_NEW(arena, int, (size_t)sd->board->box_count);
    f->sample_sums[0] = PZ_NEW_ZEROED(arena, float, (size_t)weight_count(sd));
    f->sample_sums[1] = PZ_NEW_ZEROED(arena, float, (size_t)weight_count(sd));
    return f->lengths && f->squares && f->sample_sums[0] && f->sample_sums[1] &&
           allocate_weights(mp, arena, f) && allocate_weights(&f->trial, arena, f) &&
           pz_move_flow_open(&f->flow, arena, &f->graph);
}

void pz_note_sample(move_potentials *mp, bool is_backward, const position *p) {
    fitting *f = mp->fitting;
    pz_add_supply(&f->graph, f->sample_sums[is_backward], p->boxes, p->player);
    f->sample_counts[is_backward]++;
}

/* A share of the flows now leads from the forward samples to the backward ones. */
bool pz_refit_potentials(move_potentials *mp) {
    fitting *f = mp->fitting;
    if (f->sample_counts[0] == 0 || f->sample_counts[1] == 0) {
        return true;
    }
    for (int64_t i = 0; i < weight_count(mp->search_dir); i++) {
        float sampled = f->sample_sums[0][i] / (float)f->sample_counts[0] -
                        f->sample_sums[1][i] / (float)f->sample_counts[1];
        f->flow.supply[i] += SAMPLES_SHARE * (sampled - f->flow.supply[i]);
        f->sample_sums[0][i] = f->sample_sums[1][i] = 0;
    }
    f->flow.iterations = f->sample_counts[0] = f->sample_counts[1] = 0;
    if (!pz_move_flow_iterate(&f->flow, REFIT_ITERATIONS) || !fit_trial(f)) {
        return false;
    }
    keep_trial(f, mp);
    return true;
}
