/* Generates many distinct puzzles, on as many threads as the budget can lend.
 *
 * The work goes in rounds. A round draws some seeds, and every thread takes the next seed that no
 * other has taken, until none is left. The solving thread then goes through the round's puzzles in
 * the order of their seeds and keeps the new ones, so the number of threads changes nothing. */
#include "core/child_budget.h"
#include "core/direction.h"
#include "core/random.h"
#include "core/state_table.h"
#include "play/generate/one_seed.h"

enum {
    MAX_THREADS = 64,
    MAX_ROUND = 256, /* seeds */
    NS_BETWEEN_LOANS = 1000000,

    /* It gives up after so many seeds in a row with no new puzzle. The last few of a large set are
     * the hardest to hit, so each puzzle that it has made adds to that number. */
    MAX_MISSES = 1000,
    MISSES_PER_PUZZLE = 10,

    /* A seed that gives nothing has used all its candidates, and counts as many misses: more while
     * there is no sign that the options can be met at all. */
    MISSES_PER_FAILURE = 50,
    MISSES_PER_EARLY_FAILURE = 250
};

typedef struct set_builder set_builder;

typedef struct {
    set_builder *builder;
    pz_arena results; /* of this round, under the worker's own child budget */
} worker;

struct set_builder {
    pz_budget *budget;
    const pz_generator *generator;
    pz_generate_options options;
    size_t wanted, most_seeds;
    pz_random seeds;
    size_t seeds_drawn, misses;
    pz_state_table forms; /* hashes, of the puzzles that were kept; a collision only loses one */
    PZ_ARRAY(pz_generated) kept;

    worker workers[MAX_THREADS]; /* the first is the solving thread */
    int threads;
    int64_t next_loan_ns;

    uint64_t round_seeds[MAX_ROUND];
    seed_outcome *round;
    size_t round_size;
    atomic_size_t next_in_round;
};

/* Returns false if the budget stopped it. */
static bool try_seed(worker *w, size_t index) {
    set_builder *b = w->builder;
    pz_generate_options options = b->options;
    options.seed = b->round_seeds[index];
    b->round[index] = pz_try_seed(w->results.budget, &w->results, b->generator, options);
    return b->round[index].is_done;
}

/* Returns false when the round has no seed left, or the budget stops it. */
static bool try_next_seed(worker *w) {
    size_t index = atomic_fetch_add(&w->builder->next_in_round, 1);
    return index < w->builder->round_size && try_seed(w, index) && pz_poll(w->results.budget);
}

static void try_seeds(pz_budget *child, void *w) {
    (void)child;
    while (try_next_seed(w)) {
    }
}

static void borrow_idle_threads(set_builder *b) {
    for (int i = 1; i < b->threads && b->next_in_round + 1 < b->round_size; i++) {
        pz_budget *child = b->workers[i].results.budget;
        if (pz_now_ns() < b->next_loan_ns) {
            return;
        }
        if (!pz_child_is_running(child) && !pz_child_start(child, try_seeds, &b->workers[i])) {
            b->next_loan_ns = pz_now_ns() + NS_BETWEEN_LOANS;
        }
    }
}

static uint64_t draw_seed(pz_random *random) {
    return random_bits(random) >> (64 - PZ_SEED_BITS);
}

/* The first rounds are small, so that options that can't be met are noticed early. */
static void draw_round(set_builder *b) {
    size_t largest = b->seeds_drawn + 4 < MAX_ROUND ? b->seeds_drawn + 4 : MAX_ROUND;
    size_t missing = b->wanted - b->kept.count;
    b->round_size = missing < largest ? missing : largest;
    b->next_in_round = 0;
    for (size_t i = 0; i < b->round_size; i++) {
        b->round_seeds[i] = b->seeds_drawn++ == 0 ? b->options.seed : draw_seed(&b->seeds);
        b->round[i] = (seed_outcome){0};
    }
}

/* Returns the limit that left some seeds undone, if one did. */
static pz_stop run_round(set_builder *b) {
    pz_budget *own = b->workers[0].results.budget;
    do {
        borrow_idle_threads(b);
    } while (try_next_seed(&b->workers[0]));
    for (int i = 1; i < b->threads; i++) {
        pz_budget *child = b->workers[i].results.budget;
        while (own->stopped_by == PZ_NOT_STOPPED && pz_child_is_running(child) &&
               pz_child_wait(child)) {
        }
        pz_child_recall(child);
    }
    /* A thread that its lender took back has left its seed undone. */
    for (size_t i = 0; i < b->round_size; i++) {
        if (!b->round[i].is_done && !(pz_poll(own) && try_seed(&b->workers[0], i))) {
            return own->stopped_by;
        }
    }
    return PZ_NOT_STOPPED;
}

/* Returns false if the budget stops it. */
static bool keep_if_new(set_builder *b, seed_outcome *outcome) {
    if (!outcome->puzzle.text) {
        b->misses += b->kept.count > 0 ? MISSES_PER_FAILURE : MISSES_PER_EARLY_FAILURE;
        return true;
    }
    uint32_t known = b->forms.count;
    uint32_t id = pz_state_table_enter(&b->forms, &outcome->form_hash);
    if (id == NO_STATE || id < known) {
        b->misses++;
        return id != NO_STATE;
    }
    b->misses = 0;
    return pz_copy_outcome(&b->budget->kept, outcome) &&
           PZ_APPEND(&b->budget->kept, &b->kept, outcome->puzzle);
}

static bool is_exhausted(const set_builder *b) {
    return b->misses >= MAX_MISSES + MISSES_PER_PUZZLE * b->kept.count;
}

static pz_stop fill_set(set_builder *b) {
    pz_stop stop = PZ_NOT_STOPPED;
    while (stop == PZ_NOT_STOPPED && b->kept.count < b->wanted && !is_exhausted(b) &&
           b->seeds_drawn < b->most_seeds) {
        draw_round(b);
        stop = run_round(b);
        for (size_t i = 0; i < b->round_size && !is_exhausted(b); i++) {
            if (b->round[i].is_done && !keep_if_new(b, &b->round[i])) {
                return b->budget->stopped_by;
            }
        }
        for (int i = 0; i < b->threads; i++) {
            pz_arena_close(&b->workers[i].results);
        }
        b->budget->progress.expanded = b->kept.count;
    }
    return stop;
}

static bool open_builder(set_builder *b, pz_arena *scratch) {
    for (int i = 0; i < b->threads; i++) {
        b->workers[i] = (worker){b, pz_arena_open(pz_child_new(b->budget))};
        if (!b->workers[i].results.budget) {
            return false;
        }
    }
    b->round = PZ_NEW(scratch, seed_outcome, MAX_ROUND);
    return b->round && pz_state_table_init(&b->forms, scratch, 1, 0);
}

static bool are_valid(const pz_generate_options *options) {
    bool has_no_part = options->part == 0 && options->parts == 0;
    return options->min_cost >= 0 &&
           (options->max_cost == 0 || options->min_cost <= options->max_cost) &&
           (has_no_part || (options->part >= 1 && options->part <= options->parts &&
                            options->parts <= PZ_MAX_PARTS));
}

static pz_generated_set generate(pz_budget *budget, const pz_generator *generator,
                                 const pz_generate_options *options, size_t count,
                                 size_t most_seeds) {
    pz_arena scratch = pz_arena_open(budget);
    set_builder b = {.budget = budget,
                     .generator = generator,
                     .options = *options,
                     .wanted = count,
                     .most_seeds = most_seeds,
                     .seeds = {options->seed},
                     .threads = count > 1 ? min_int(pz_most_threads(budget), MAX_THREADS) : 1};
    if (pz_begin_search(budget) && generator->draw && are_valid(options) &&
        open_builder(&b, &scratch)) {
        budget->stopped_by = fill_set(&b);
    }
    for (int i = 0; i < b.threads && b.workers[i].results.budget; i++) {
        pz_arena_close(&b.workers[i].results);
        pz_child_free(b.workers[i].results.budget);
    }
    pz_arena_close(&scratch);
    return (pz_generated_set){b.kept.items, b.kept.count, budget->stopped_by};
}

pz_generated_set pz_generate_set(pz_budget *budget, const pz_generator *generator,
                                 const pz_generate_options *options, size_t count) {
    return generate(budget, generator, options, count, SIZE_MAX);
}

pz_generated pz_generate(pz_budget *budget, const pz_generator *generator,
                         const pz_generate_options *options) {
    pz_generated_set set = generate(budget, generator, options, 1, 1);
    return set.count > 0 ? set.items[0] : (pz_generated){0};
}
