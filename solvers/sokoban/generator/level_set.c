/* Generates many distinct levels, on as many threads as the budget can lend.
 *
 * The work goes in rounds. A round draws some seeds, and every thread takes the next seed that no
 * other has taken, until none is left. The solving thread then goes through the round's levels in
 * the order of their seeds and keeps the new ones, so the number of threads changes nothing. */
#include "core/child_budget.h"
#include "core/state_table.h"
#include "puzzled/sokoban_analysis.h"
#include "puzzled/sokoban_level_set.h"
#include "sokoban/generator/sketch.h"

enum {
    MAX_THREADS = 64,
    MAX_ROUND = 256,                                      /* seeds */
    TEXT_WORDS = SKETCH_SIDE * (SKETCH_SIDE + 1) / 8 + 1, /* room for a level and its NUL */

    /* It gives up after this many seeds in a row with no new level. A seed that gives no level at
     * all has used all of the generator's tries, and counts as many. */
    MAX_MISSES = 1000,
    MISSES_PER_FAILURE = 250
};

/* One seed, and what it gave. It holds no pointer, so it outlives the budget that worked on it. */
typedef struct {
    pz_sokoban_set_member member; /* without its two strings */
    bool is_done;
    char text[TEXT_WORDS * sizeof(uint64_t)]; /* empty if there is no level */
    uint64_t canonical_form[TEXT_WORDS];      /* a string padded with zeroes, as a key */
} attempt;

typedef struct {
    pz_budget *budget;
    pz_sokoban_generator_options options;
    size_t wanted;
    pz_random seeds;
    size_t seeds_drawn;
    int misses;
    pz_state_table forms; /* of the levels that were kept */
    PZ_ARRAY(pz_sokoban_set_member) kept;

    pz_budget *children[MAX_THREADS]; /* the first is for the solving thread */
    int threads;

    attempt *round;
    size_t round_size;
    atomic_size_t next_in_round;
} set_builder;

/* Returns false if the budget stopped it. Either way it frees all that the generator allocated. */
static bool make_attempt(pz_budget *child, pz_sokoban_generator_options options, attempt *a) {
    options.seed = a->member.seed;
    pz_sokoban_generated made = pz_sokoban_generate(child, &options);
    const char *text = made.level ? pz_sokoban_write(child, made.level, PZ_NOTATION_XSB) : NULL;
    const char *form = text ? pz_sokoban_canonical_form(child, made.level) : NULL;
    if (form) {
        a->member = (pz_sokoban_set_member){
            .seed = options.seed, .moves = made.moves, .pushes = made.pushes, .score = made.score};
        memcpy(a->text, text, strlen(text) + 1);
        memcpy(a->canonical_form, form, strlen(form) + 1);
    }
    a->is_done = form || child->stopped_by == PZ_NOT_STOPPED;
    pz_arena_close(&child->kept);
    child->best_solution = NULL; /* it was in that arena */
    return a->is_done;
}

/* Returns false when the round has no seed left, or the budget stops it. */
static bool attempt_next_seed(pz_budget *child, set_builder *b) {
    size_t index = atomic_fetch_add(&b->next_in_round, 1);
    return index < b->round_size && make_attempt(child, b->options, &b->round[index]);
}

static void attempt_seeds(pz_budget *child, void *builder) {
    while (attempt_next_seed(child, builder)) {
    }
}

static void borrow_idle_threads(set_builder *b) {
    for (int i = 1; i < b->threads && b->next_in_round + 1 < b->round_size; i++) {
        if (!pz_child_is_running(b->children[i]) &&
            !pz_child_start(b->children[i], attempt_seeds, b)) {
            return;
        }
    }
}

/* 52 bits, so that a JavaScript number holds it exactly. */
static uint64_t draw_seed(pz_random *random) {
    enum { HALF_BITS = 26 };
    uint64_t high = (uint64_t)random_between(random, 0, (1 << HALF_BITS) - 1);
    return high << HALF_BITS | (uint64_t)random_between(random, 0, (1 << HALF_BITS) - 1);
}

/* The first rounds are small, so that options that can't be met are noticed early. */
static void draw_round(set_builder *b) {
    size_t largest = b->seeds_drawn + 4 < MAX_ROUND ? b->seeds_drawn + 4 : MAX_ROUND;
    size_t missing = b->wanted - b->kept.count;
    b->round_size = missing < largest ? missing : largest;
    b->next_in_round = 0;
    for (size_t i = 0; i < b->round_size; i++) {
        uint64_t seed = b->seeds_drawn++ == 0 ? b->options.seed : draw_seed(&b->seeds);
        b->round[i] = (attempt){.member.seed = seed};
    }
}

/* Returns the limit that left some attempts undone, if one did. */
static pz_stop run_round(set_builder *b) {
    pz_budget *own = b->children[0];
    do {
        borrow_idle_threads(b);
    } while (attempt_next_seed(own, b));
    for (int i = 1; i < b->threads; i++) {
        while (own->stopped_by == PZ_NOT_STOPPED && pz_child_is_running(b->children[i]) &&
               pz_child_wait(b->children[i])) {
        }
        pz_child_recall(b->children[i]);
    }
    /* A thread that its lender took back has left its seed undone. */
    for (size_t i = 0; i < b->round_size; i++) {
        if (!b->round[i].is_done && !make_attempt(own, b->options, &b->round[i])) {
            return own->stopped_by;
        }
    }
    return PZ_NOT_STOPPED;
}

static const char *keep_string(pz_budget *budget, const char *string) {
    char *copy = PZ_NEW(&budget->kept, char, strlen(string) + 1);
    return copy ? memcpy(copy, string, strlen(string) + 1) : NULL;
}

/* Adds the attempt's level to the set if it is new. Returns false if the budget stops it. */
static bool keep_if_new(set_builder *b, const attempt *a) {
    if (!a->text[0]) {
        b->misses += MISSES_PER_FAILURE;
        return true;
    }
    uint32_t known = b->forms.count;
    uint32_t id = pz_state_table_enter(&b->forms, a->canonical_form);
    if (id == NO_STATE || id < known) {
        b->misses++;
        return id != NO_STATE;
    }
    b->misses = 0;
    pz_sokoban_set_member member = a->member;
    member.text = keep_string(b->budget, a->text);
    member.canonical_form = keep_string(b->budget, (const char *)a->canonical_form);
    return member.text && member.canonical_form && PZ_APPEND(&b->budget->kept, &b->kept, member);
}

static pz_stop fill_set(set_builder *b) {
    pz_stop stop = PZ_NOT_STOPPED;
    while (stop == PZ_NOT_STOPPED && b->kept.count < b->wanted && b->misses < MAX_MISSES) {
        draw_round(b);
        stop = run_round(b);
        for (size_t i = 0; i < b->round_size && b->misses < MAX_MISSES; i++) {
            if (b->round[i].is_done && !keep_if_new(b, &b->round[i])) {
                return b->budget->stopped_by;
            }
        }
        b->budget->progress.expanded = b->kept.count;
    }
    return stop;
}

static bool open_builder(set_builder *b, pz_arena *scratch) {
    for (int i = 0; i < b->threads; i++) {
        b->children[i] = pz_child_new(b->budget);
        if (!b->children[i]) {
            return false;
        }
    }
    b->round = PZ_NEW(scratch, attempt, MAX_ROUND);
    return b->round && pz_state_table_init(&b->forms, scratch, TEXT_WORDS, 0);
}

pz_sokoban_level_set pz_sokoban_generate_set(pz_budget *budget,
                                             const pz_sokoban_generator_options *options,
                                             size_t count) {
    pz_arena scratch = pz_arena_open(budget);
    set_builder b = {.budget = budget,
                     .options = *options,
                     .wanted = count,
                     .seeds = {options->seed},
                     .threads = min_int(pz_most_threads(budget), MAX_THREADS)};
    if (pz_begin_search(budget) && open_builder(&b, &scratch)) {
        budget->stopped_by = fill_set(&b);
    }
    for (int i = 0; i < b.threads; i++) {
        pz_child_free(b.children[i]);
    }
    pz_arena_close(&scratch);
    return (pz_sokoban_level_set){
        .levels = b.kept.items, .count = b.kept.count, .stopped_by = budget->stopped_by};
}
