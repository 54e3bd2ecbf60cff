/* Draws and tests the candidates of one seed. A solve supplies nothing but the least cost, and only
 * the budget limits it, so how it searches never changes the puzzle. */
#include "play/generate/one_seed.h"

#include <math.h>
#include <string.h>

#include "core/budget_internal.h"
#include "core/random.h"

enum { STEPS_PER_CANDIDATE = 2000 };

/* FNV-1a, with its bits mixed. Seeds and parts depend on it, so it must never change. */
static uint64_t hash_of(pz_text text) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < text.size; i++) {
        hash = (hash ^ (uint8_t)text.bytes[i]) * UINT64_C(0x100000001B3);
    }
    return random_bits(&(pz_random){hash});
}

uint64_t pz_seed_of_text(pz_text text) {
    return hash_of(text) >> (64 - PZ_SEED_BITS);
}

/* The copy has a NUL after it. */
static const void *copy_in(pz_arena *arena, const void *bytes, size_t size) {
    void *copy = pz_alloc_zeroed(arena, size + 1, 1);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

bool pz_copy_outcome(pz_arena *arena, seed_outcome *outcome) {
    pz_generated *p = &outcome->puzzle;
    p->text = copy_in(arena, p->text, strlen(p->text));
    p->canonical_form.bytes = copy_in(arena, p->canonical_form.bytes, p->canonical_form.size);
    p->details = outcome->details_size ? copy_in(arena, p->details, outcome->details_size) : NULL;
    return p->text && p->canonical_form.bytes && (p->details || !outcome->details_size);
}

static bool is_in_part(const pz_generate_options *options, uint64_t form_hash) {
    return options->parts == 0 || (int)(form_hash % (uint64_t)options->parts) == options->part - 1;
}

/* Sets the draw's `last_cost` if the candidate is in the part, and proven solvable. */
static seed_outcome test_candidate(pz_budget *budget, pz_draw *draw, const pz_candidate *c) {
    void *start = c->game.rules ? pz_new_position(budget, &c->game, NULL) : NULL;
    pz_text form = start ? c->game.rules->canonical_form(budget, &c->game, start) : (pz_text){0};
    uint64_t hash = hash_of(form);
    if (!form.bytes || !is_in_part(&draw->options, hash)) {
        return (seed_outcome){0};
    }
    draw->last_cost = c->cost;
    if (c->cost < 0) {
        pz_result proof = c->game.rules->solve(budget, &c->game, start, PZ_BEST_SOLUTION);
        draw->last_cost = proof.status == PZ_SOLVED && proof.optimal ? proof.cost : -1;
        budget->stopped_by = proof.optimal ? PZ_NOT_STOPPED : proof.stopped_by;
    }
    double cost = draw->last_cost;
    bool fits = cost > 0 && cost >= draw->options.min_cost && cost <= draw->options.max_cost;
    return (seed_outcome){{fits ? c->text : NULL, form, cost, draw->options.seed, c->details},
                          c->details_size,
                          hash,
                          .is_done = true};
}

seed_outcome pz_try_seed(pz_budget *child, pz_arena *results, const pz_generator *generator,
                         pz_generate_options options) {
    options.max_cost = options.max_cost > 0 ? options.max_cost : INFINITY;
    pz_draw draw = {.options = options, .random = options.seed, .last_cost = -1};
    int64_t parts = options.parts > 0 ? options.parts : 1;
    seed_outcome outcome = {0};
    child->stopped_by = PZ_NOT_STOPPED;
    /* A candidate in another part takes no solve, so it uses up less of the seed's allowance. */
    for (int64_t left = generator->most_candidates * parts; left > 0; draw.earlier++) {
        pz_candidate candidate = {.cost = -1};
        pz_draw_outcome drawn = generator->draw(child, generator, &draw, &candidate);
        draw.last_cost = -1;
        outcome = drawn == PZ_DRAWN ? test_candidate(child, &draw, &candidate) : (seed_outcome){0};
        left -= drawn == PZ_DRAWN && !outcome.is_done ? 1 : parts;
        bool is_kept = outcome.puzzle.text && pz_copy_outcome(results, &outcome);
        pz_arena_close(&child->kept);
        if (is_kept) {
            return outcome;
        }
        if (drawn == PZ_DRAW_NO_MORE || child->stopped_by != PZ_NOT_STOPPED ||
            !pz_spend(child, STEPS_PER_CANDIDATE)) {
            break;
        }
    }
    return (seed_outcome){.is_done = child->stopped_by == PZ_NOT_STOPPED};
}
