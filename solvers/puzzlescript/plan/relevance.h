/* Works back from the win conditions and the commands to what can affect them. Shadows and trims
 * then leave a position, and objects that no rule of consequence tells apart, such as a player's
 * four facings, become one *kind*. That merges positions as well as shrinking them.
 *
 * A turn on the kinds that matter goes as it does on all facts, with two exceptions, which an
 * engine must watch for if `is_reduced`: a change that was left out may start an `again` turn, and
 * may use up one of a phase's jumps at each loop. */
#ifndef PZ_PUZZLESCRIPT_RELEVANCE_H
#define PZ_PUZZLESCRIPT_RELEVANCE_H

#include "puzzlescript/plan/effects.h"

/* Facts of one family that are treated alike. */
typedef struct {
    size_t size;
    bool matters;
    size_t seen, split_to; /* scratch */
} fact_kind;

typedef struct {
    const ps_effects *effects;
    size_t
        *kind_of; /* for each fact. Those that are not possible are kind 0, which never matters */
    fact_kind *kinds;
    size_t kind_count;
    bool *rule_matters; /* for each live rule */
    bool *layer_moves;  /* for each layer, whether it matters how its objects move */
    bool is_reduced;    /* something that can change was left out, or merged */
    bool has_grown;     /* scratch */
} ps_relevance;

/* Without `reduces`, everything possible matters. False if the budget stops it. */
bool pz_ps_find_relevance(ps_relevance *relevance, pz_arena *arena, const ps_effects *effects,
                          bool reduces);

/* Whether adding, or removing, one of the facts that a rule's cell writes can change a kind that
 * matters. */
bool pz_ps_addition_matters(const ps_relevance *relevance, const live_rule *rule,
                            const live_cell *cell, ps_fact fact);
bool pz_ps_removal_matters(const ps_relevance *relevance, const live_cell *cell, ps_fact fact);

#endif
