/* Makes a level from a template, by two methods that get equal work.
 *
 * Shuffling all the things is enough for a roomy template, but few shuffles of a tight one can be
 * won. So beside that it climbs: it moves a thing or two of the most promising arrangement, the
 * *base*, and keeps what is no worse. That leads first to a win, and then to costlier ones.
 *
 * A candidate gets only a trial, so that one that is hard to decide can't take all the time. */
#include <limits.h>
#include <math.h>
#include <string.h>

#include "core/budget_internal.h"
#include "puzzlescript/design/shuffle.h"
#include "puzzlescript/design/trial.h"
#include "puzzlescript/program.h"

enum {
    VERSION = 2,
    MOST_CLIMBS = 20, /* for one seed */

    /* In trials. */
    FIRST_SHUFFLES = 16, /* before the climb starts */
    MOST_SHUFFLES = 2000,
    TEMPLATE_INTERVAL = 4, /* of the shuffles, so many go by for each trial of the template */
    PATIENCE = 100,        /* with no gain, once there is a level that will do */

    /* In positions. */
    SHORTEST_TRIAL = 1 << 9,
    FIRST_SHUFFLE_TRIAL = 1 << 12,
    LONGEST_TRIAL = 1 << 22,
    COST_OF_A_TRIAL = 1 << 8, /* beside its search */

    USUAL_COST = 10, /* that a climb aims for, as far as the range allows */
    STEP_DOWN_PERCENT = 10,
    LARGEST_STEP_DOWN = 3,
    NOT_WON = 1 << 20 /* a part of a score */
};

/* A score is how far an arrangement is from what is wanted: 0 is best. */
typedef struct {
    int *cells;
    int score;
} arrangement;

typedef struct {
    pz_budget *budget;
    const pz_puzzlescript *game;
    const ps_shuffler *shuffler;
    const pz_generate_options *range;
    pz_random random;
    size_t thing_count;
    arrangement tried, base;
    arrangement best;      /* of those that are new, and in the range of costs */
    int idle_trials;       /* since that got better */
    ps_trial trial;        /* of `tried` */
    size_t base_positions; /* that its trial took, if it is won */

    int shuffles;
    size_t shuffle_positions; /* the limit of their trials, which doubles as they reach it */
    int64_t shuffling_lead;   /* how much more work they have had than the climb */
    bool is_template_decided;
} climb;

static void copy(const climb *c, arrangement *to, const arrangement *from) {
    memcpy(to->cells, from->cells, c->thing_count * sizeof *to->cells);
    to->score = from->score;
}

static bool has_best(const climb *c) {
    return c->best.score < NOT_WON;
}

/* False if the budget stops it. A level that never waits for a key is not won. */
static bool run_trial(climb *c, size_t most_positions) {
    const char *rows = pz_ps_arranged_rows(c->shuffler, c->tried.cells);
    pz_puzzlescript_level level = {0};
    c->trial = (ps_trial){.nearest = NOT_WON};
    if (rows &&
        pz_puzzlescript_read_level(c->budget, c->game, pz_text_of(rows), &level, &(pz_report){0})) {
        ps_trial_limits limits = {c->range->max_cost, most_positions,
                                  c->base.score >= NOT_WON ? SHORTEST_TRIAL : 0};
        pz_ps_try_level(c->budget, &level, limits, &c->trial);
    }
    const void *blocks[] = {rows, level.text.bytes, level.drawn,
                            level.start == level.drawn ? NULL : level.start};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        pz_budget_release(c->budget, (void *)blocks[i]);
    }
    return pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED;
}

/* A level should cost enough, and have at least half of its things in new places. */
static int score_of(const climb *c, const ps_trial *trial, size_t unmoved) {
    if (!trial->is_won) {
        return NOT_WON + (int)trial->nearest;
    }
    double aim = fmax(c->range->min_cost, fmin(USUAL_COST, floor(c->range->max_cost)));
    int missing_cost = (int)fmin(fmax(ceil(aim) - trial->presses, 0), (double)NOT_WON / 4);
    size_t half = c->thing_count / 2;
    return 2 * missing_cost + (int)(unmoved > half ? unmoved - half : 0);
}

/* Scores `tried`, and keeps it if it is good enough. False if the budget stops it. */
static bool judge(climb *c, size_t most_positions) {
    if (!run_trial(c, most_positions)) {
        return false;
    }
    const ps_trial *trial = &c->trial;
    size_t unmoved = pz_ps_count_unmoved(c->shuffler, c->tried.cells);
    int score = c->tried.score = score_of(c, trial, unmoved);
    c->idle_trials++;
    if (trial->is_won && trial->presses >= fmax(c->range->min_cost, 1) &&
        unmoved < c->thing_count && score < c->best.score) {
        c->idle_trials = 0;
        copy(c, &c->best, &c->tried);
    }
    if (score <= c->base.score || (score - LARGEST_STEP_DOWN <= c->base.score &&
                                   random_chance(&c->random, STEP_DOWN_PERCENT))) {
        copy(c, &c->base, &c->tried);
        c->base_positions = trial->is_won ? trial->positions : 0;
    }
    return true;
}

/* Now and then it tries the template instead, which is a good base once it is won. */
static bool try_shuffle(climb *c) {
    bool is_template = ++c->shuffles % TEMPLATE_INTERVAL == 0 && !c->is_template_decided;
    pz_ps_first_arrangement(c->shuffler, c->tried.cells);
    for (size_t thing = 0;
         !is_template && thing < c->thing_count && pz_spend(c->budget, c->thing_count); thing++) {
        pz_ps_move_thing(c->shuffler, c->tried.cells, thing, &c->random);
    }
    bool goes_on = judge(c, c->shuffle_positions);
    bool is_decided = c->trial.positions <= c->shuffle_positions;
    c->is_template_decided |= is_template && is_decided;
    if (!is_decided && c->shuffles > FIRST_SHUFFLES && c->shuffle_positions < LONGEST_TRIAL) {
        c->shuffle_positions *= 2;
    }
    c->shuffling_lead += COST_OF_A_TRIAL + (int64_t)c->trial.positions;
    return goes_on;
}

static bool try_neighbour(climb *c) {
    copy(c, &c->tried, &c->base);
    for (int left = random_between(&c->random, 1, 2); left > 0; left--) {
        int thing = random_between(&c->random, 0, (int)c->thing_count - 1);
        pz_ps_move_thing(c->shuffler, c->tried.cells, (size_t)thing, &c->random);
    }
    size_t positions = SHORTEST_TRIAL + 2 * c->base_positions;
    bool goes_on = judge(c, positions < LONGEST_TRIAL ? positions : LONGEST_TRIAL);
    c->shuffling_lead -= COST_OF_A_TRIAL + (int64_t)c->trial.positions;
    return goes_on;
}

/* False if there is no best, or the budget stops it. */
static bool find_best(climb *c) {
    bool goes_on = true;
    while (goes_on && !has_best(c) && c->shuffles < MOST_SHUFFLES) {
        bool shuffles = c->shuffles < FIRST_SHUFFLES || c->shuffling_lead <= 0;
        goes_on = shuffles ? try_shuffle(c) : try_neighbour(c);
        if (goes_on && shuffles && has_best(c)) {
            return true;
        }
    }
    while (goes_on && has_best(c) && c->best.score > 0 && c->idle_trials < PATIENCE) {
        goes_on = try_neighbour(c);
    }
    return goes_on && has_best(c);
}

/* NULL if it finds none, or the budget stops it. */
static const char *find_rows(pz_arena *arena, const pz_puzzlescript_template *original,
                             pz_draw *draw) {
    const ps_shuffler *shuffler = pz_ps_new_shuffler(arena, original);
    size_t count = shuffler ? pz_ps_count_things(shuffler) : 0;
    int *cells = count > 0 ? PZ_NEW(arena, int, 3 * count) : NULL;
    if (!cells) {
        return NULL;
    }
    climb c = {arena->budget,
               original->level->game,
               shuffler,
               &draw->options,
               {draw->random},
               count,
               .tried = {cells, 0},
               .base = {cells + count, INT_MAX},
               .best = {cells + 2 * count, NOT_WON},
               .shuffle_positions = FIRST_SHUFFLE_TRIAL};
    bool is_found = find_best(&c);
    draw->random = c.random.state;
    return is_found ? pz_ps_arranged_rows(shuffler, c.best.cells) : NULL;
}

/* It leaves the cost to a solve, which replays its solution. */
static pz_draw_outcome draw_level(pz_budget *budget, const pz_generator *generator, pz_draw *draw,
                                  pz_candidate *candidate) {
    const pz_puzzlescript_template *original = generator->context;
    if (original->level->game->summary.chance_line) {
        return PZ_DRAW_NO_MORE;
    }
    pz_arena scratch = pz_arena_open(budget);
    candidate->text = find_rows(&scratch, original, draw);
    pz_arena_close(&scratch);
    pz_puzzlescript_level *level = PZ_NEW(&budget->kept, pz_puzzlescript_level, 1);
    if (!candidate->text || !level ||
        !pz_puzzlescript_read_level(budget, original->level->game, pz_text_of(candidate->text),
                                    level, &(pz_report){0})) {
        return PZ_DRAW_NO_MORE;
    }
    candidate->game = pz_puzzlescript_as_game(level, NULL);
    return PZ_DRAWN;
}

pz_generator pz_puzzlescript_generator(const pz_puzzlescript_template *original) {
    return (pz_generator){draw_level, VERSION, MOST_CLIMBS,
                          .size = {original->level->rows, original->level->cols},
                          .context = (void *)original};
}
