/* A game's rules, specialised to one level and one position of it, in terms of planes.
 *
 * There is a plane for each kind of object and each movement that matters, with a *place* for each
 * cell: place = plane * stride + cell. A plane is named by its first place. Plane 0 is always
 * empty, and stands for whatever can't occur. Then come the objects; their copies at the
 * checkpoint, if a rule can restart; and last what lasts only a turn: movements and rigid tags.
 *
 * A plan never changes, so threads may share it. */
#ifndef PZ_PUZZLESCRIPT_PLAN_H
#define PZ_PUZZLESCRIPT_PLAN_H

#include "puzzlescript/plan/relevance.h"

typedef uint32_t ps_place;

typedef struct {
    const ps_place *items;
    size_t count;
} ps_places;

/* The cells of a pattern between its ellipses. Its places are for a match at cell 0; add the cell.
 * `any_of` and `tags` are lists of lists, each of which starts with its length. */
typedef struct {
    const uint64_t *starts; /* the cells where it fits, and the fixed objects allow it */
    ps_places required, forbidden, any_of;
    ps_places removed, added, tags;
    int length;
} plan_segment;

enum { MAX_SEGMENTS = 3 };

typedef struct {
    const plan_segment *segments;
    int segment_count;
    bool is_condition; /* it writes nothing, and the rule's writes can't stop it matching */
} plan_pattern;

typedef struct {
    const plan_pattern *patterns;
    int pattern_count;
    int direction;
    int first_writer;     /* the first pattern that is no condition; else `pattern_count` */
    bool needs_row_order; /* it is horizontal, and the order of the rows can matter */
    unsigned commands;
} plan_rule;

typedef struct {
    const plan_rule *rules;
    size_t rule_count;
    const ps_group *source;
} plan_group;

/* It has the same groups as the game's phase, though some may be empty. */
typedef struct {
    plan_group *groups;
    size_t group_count;
    int loop_count;
} plan_phase;

/* A layer whose objects' movement matters. */
typedef struct {
    ps_places objects; /* without the fixed ones */
    ps_place movements[PS_MOVEMENTS];
    ps_place tags; /* whether there is a tag, then a plane for each of its bits; or 0 */
    const uint64_t
        *open[DIRECTIONS]; /* the cells from which no edge or fixed object is in the way */
} plan_layer;

typedef struct {
    ps_places planes;
    bool needs_all;
} plan_test;

typedef struct {
    ps_quantifier quantifier;
    plan_test subject, on;
    bool subject_is_fixed;
} plan_condition;

typedef struct {
    const pz_puzzlescript *game;
    int rows, cols;
    size_t cells, words; /* `words` hold a bit for each cell */
    size_t stride;
    int steps[DIRECTIONS];               /* what a step adds to a cell */
    ps_place objects_end, kept_end, end; /* the ends of the three ranges of planes */
    ps_place to_checkpoint;              /* from an object's place to its copy's */
    const ps_place *plane_of_object;
    const uint64_t *start;              /* a bit for each place */
    const uint64_t *every_cell, *walls; /* a wall is a fixed object in a player's layer */
    uint32_t (*neighbours)[DIRECTIONS]; /* of each cell; at an edge, the cell itself */

    plan_phase early, late;
    size_t most_patterns; /* in a rule */
    unsigned commands;    /* that any rule gives */
    const plan_layer *layers;
    size_t layer_count;
    int tag_bits; /* 0 if no rigid rule can match */

    int key_count;
    plan_test player;
    const ps_place *player_movements; /* PS_MOVEMENTS for each of the player's planes */
    const plan_condition *conditions;
    size_t condition_count;

    bool may_omit_movements, may_omit_objects; /* see relevance.h */
} ps_plan;

/* False if the budget stops it, or a rule is too large. */
bool pz_ps_make_plan(ps_plan *plan, pz_arena *arena, const pz_puzzlescript_level *level,
                     const uint64_t *position, bool reduces);

/* The size of a set with a bit for each place, with room for bits_at to read past its end. */
static inline size_t place_set_words(const ps_plan *plan) {
    return (plan->end + plan->stride) / 64 + 3;
}

static inline bool has_bit(const uint64_t *set, size_t bit) {
    return set[bit / 64] >> bit % 64 & 1;
}

static inline void add_bit(uint64_t *set, size_t bit) {
    set[bit / 64] |= UINT64_C(1) << bit % 64;
}

/* The 64 bits from `first` on. */
static inline uint64_t bits_at(const uint64_t *set, size_t first) {
    return set[first / 64] >> first % 64 | set[first / 64 + 1] << 1 << (63 - first % 64);
}

static inline void add_bits_at(uint64_t *set, size_t first, uint64_t bits) {
    set[first / 64] |= bits << first % 64;
    set[first / 64 + 1] |= bits >> 1 >> (63 - first % 64);
}

static inline size_t lowest_bit(uint64_t bits) {
    return (size_t)__builtin_ctzll(bits);
}

#endif
