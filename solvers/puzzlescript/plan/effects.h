/* What a game's rules can really do in one level, from one position on: which facts can ever hold,
 * which rules can ever match, which of their writes can change a cell, and which objects stay as
 * they are. It errs only towards "can". */
#ifndef PZ_PUZZLESCRIPT_EFFECTS_H
#define PZ_PUZZLESCRIPT_EFFECTS_H

#include "core/budget_internal.h"
#include "puzzlescript/program.h"

enum { NO_FAMILY = -1 };

/* A rule's cell, with only the writes that can change it. */
typedef struct {
    const ps_cell *cell;
    int pattern;
    ps_facts removed, added;
} live_cell;

/* A rule that may match. */
typedef struct {
    const ps_rule *rule;
    const ps_group *group;
    bool is_in_loop;
    live_cell *cells; /* of all its patterns, in order */
    size_t cell_count;
    size_t size; /* about the number of facts that its cells list */
} live_rule;

typedef struct {
    bool is_possible;
    bool is_fixed; /* an object that never appears, vanishes or moves */

    /* A family is a layer's objects, or its movements, if no cell can ever have two of them. */
    int family;
} fact_effects;

typedef struct {
    const pz_puzzlescript_level *level;
    const pz_puzzlescript *game;
    const uint64_t *position;
    fact_effects *facts;
    PZ_ARRAY(live_rule) rules; /* in order, the early ones first */
    unsigned commands;         /* that they give */
} ps_effects;

/* False if the budget stops it, or a live rule is too large to analyse. */
bool pz_ps_find_effects(ps_effects *effects, pz_arena *arena, const pz_puzzlescript_level *level,
                        const uint64_t *position);

/* Whether a layer can ever be given a direction to move in. */
bool pz_ps_layer_can_move(const ps_effects *effects, int layer);

/* Examining a rule may compare each of its facts with each other one. */
static inline size_t steps_to_examine(const live_rule *rule) {
    return rule->size + rule->size * rule->size / 64;
}

static inline bool has_fact(ps_facts facts, ps_fact fact) {
    for (size_t i = 0; i < facts.count && facts.items[i] <= fact; i++) {
        if (facts.items[i] == fact) {
            return true;
        }
    }
    return false;
}

static inline bool is_object(const pz_puzzlescript *game, size_t fact) {
    return fact < game->summary.object_count;
}

/* An object's plane in the position. */
static inline const uint64_t *current_plane(const ps_effects *effects, size_t object) {
    return effects->position + PS_FIRST_PLANE_WORD + object * ps_plane_words(effects->level);
}

/* An object's plane in the board that `restart` would go back to. */
static inline const uint64_t *restart_plane(const ps_effects *effects, size_t object) {
    if (effects->game->keeps_checkpoint) {
        return current_plane(effects, effects->game->summary.object_count + object);
    }
    const uint64_t *drawn = effects->level->drawn;
    return drawn + PS_FIRST_PLANE_WORD + object * ps_plane_words(effects->level);
}

#endif
